# SPDX-License-Identifier: GPL-3.0-or-later
"""Packing a tree for its players."""

import os
import shutil
import subprocess

import pytest
from snapshots import snapshot


@pytest.fixture
def mod(cli, own_home, tmp_path):
    cli("new", "tree", tmp_path / "work/mod")
    return tmp_path / "work/mod"


def unpack(archive):
    """Gives the one folder that it holds."""
    folder = archive.with_name("unpacked")
    folder.mkdir()
    subprocess.run(["bsdtar", "-xf", archive, "-C", folder], check=True)
    assert not any(path.is_symlink() for path in folder.rglob("*"))
    [tree] = folder.iterdir()
    return tree


def read_files(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def add(path, text="x"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.mark.parametrize("name", ["out.7z", "OUT.ZIP"])
def test_only_what_players_need_is_packed(cli, mod, tmp_path, name):
    add(mod / "Grüße & <more>.txt")
    add(mod / "empty.txt", "")
    wanted, hall = read_files(mod), "factions/people/units/town_hall"
    junk = {
        ".git": "version-control",
        f"{hall}/Hall.BLEND": "source-art",
        f"{hall}/muster-art.ini": "muster",
        "old.7z": "clutter",
    }
    for path in junk:
        add(mod / path / "HEAD" if path == ".git" else mod / path)
    add(mod.with_name("private.txt"))
    for link, target in (("up", ".."), ("lost", "nowhere")):
        (mod / link).symlink_to(target)
        junk[link] = "broken-link"
    before = snapshot(mod)

    cli("pack", "--dry-run", mod, tmp_path / name)
    assert not (tmp_path / name).exists()
    result = cli("pack", "--json", mod, tmp_path / name, env=os.environ | {"LC_ALL": "C"}).json
    tree = unpack(tmp_path / name)
    assert (tree.name, read_files(tree), result["files"]) == ("mod", wanted, len(wanted))
    assert {each["path"]: each["reason"] for each in result["left_out"]} == junk
    assert snapshot(mod) == before


def test_what_is_borrowed_or_hidden_comes_along(cli, mod, tmp_path):
    lender, hall = mod.with_name("lender"), mod / "factions/people/units/town_hall/town_hall.xml"
    cli("new", "tree", lender)
    cli("new", "faction", lender, "guests")
    add(mod / "factions/guests/guests.xml", '<link><techtree name="lender"/></link>')
    shutil.rmtree(mod / "resources/gold")
    (mod / "resources/gold").symlink_to(lender / "resources/gold")
    (hall.parent / ".art").mkdir()
    (hall.parent / "images/cancel.png").rename(hall.parent / ".art/cancel.png")
    far = "../../../../../lender/factions/people/units/town_hall/models/rising.g3d"
    text = hall.read_text().replace("models/rising.g3d", far)
    hall.write_text(text.replace("images/cancel.png", ".art/cancel.png"))

    cli("pack", mod, tmp_path / "mod.zip")
    shutil.rmtree(mod.parent)
    tree = unpack(tmp_path / "mod.zip")
    cli("check", "--strict", tree)
    assert (tree / "factions/guests/units/villager/villager.xml").is_file()


def test_a_checkout_is_packed_under_the_name_of_its_tree(cli, mod, tmp_path):
    cli("pack", mod.rename(mod.with_name("mod-main")), tmp_path / "out.zip")
    assert unpack(tmp_path / "out.zip").name == "mod"


def test_a_refusal_keeps_the_old_archive(cli, mod, tmp_path):
    add(tmp_path / "mod.7z", "old")
    cli("pack", mod, tmp_path / "mod.rar", status=2)
    (mod / "factions/people/units/town_hall/models/rising.g3d").unlink()
    assert "rising.g3d" in cli("pack", mod, tmp_path / "mod.7z", status=1).stderr
    assert (tmp_path / "mod.7z").read_text() == "old"


def test_megapack_loads_alone_under_another_name(cli, own_home, game_data, tmp_path):
    cli("pack", game_data / "techs/megapack", tmp_path / "out.zip")
    tree = unpack(tmp_path / "out.zip").rename(tmp_path / "unpacked/other")
    (tree / "megapack.xml").rename(tree / "other.xml")
    codes = {problem["code"] for problem in cli("check", "--json", tree).json["problems"]}
    assert not codes & {"missing-file", "missing-texture", "outside-path"}
    shutil.rmtree(tree)
    (tmp_path / "out.zip").unlink()

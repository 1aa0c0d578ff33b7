"""Trees that borrow from each other. No edit changes or breaks another tree unasked."""

import os
import shutil

import pytest
from snapshots import snapshot

FACTION = "factions/settlers"
GUARD = f"{FACTION}/units/guard/guard.xml"

pytestmark = pytest.mark.usefixtures("own_home")


@pytest.fixture
def other(outpost):
    """A second tree beside the first."""
    tree = shutil.copytree(outpost, outpost.with_name("other"))
    (tree / "outpost.xml").rename(tree / "other.xml")
    return tree


def link(tree, name, target):
    (shutil.rmtree if (tree / name).is_dir() else os.unlink)(tree / name)
    (tree / name).symlink_to(os.path.relpath(target, (tree / name).parent))


def link_faction(tree, name):
    shutil.rmtree(tree / FACTION)
    (tree / FACTION).mkdir()
    (tree / FACTION / "settlers.xml").write_text(f'<link><techtree name="{name}"/></link>')


def replace(path, before, after):
    assert before in path.read_text()
    path.write_text(path.read_text().replace(before, after))


def assert_refused(cli, folder, victim, *command):
    before = snapshot(folder)
    for options in ([], ["--dry-run"]):
        assert f"tech tree “{victim}”" in cli(*command, *options, status=1).stderr
    assert snapshot(folder) == before
    cli(*command, "--force")
    assert snapshot(folder) != before


def test_hard_links_are_two_files(cli, outpost, guard):
    twin = guard.parent.with_name("twin") / "twin.xml"
    twin.parent.mkdir()
    os.link(guard, twin)
    os.link(guard, outpost.parent / "outside.xml")
    before = guard.read_text()
    cli("set", outpost, "--no-assets", "--xpath", "//skill[speed/@value='220']", "speed*=2")
    assert guard.read_text() == twin.read_text() == before.replace('"220"', '"440"')
    assert (outpost.parent / "outside.xml").read_text() == before


@pytest.mark.parametrize(
    "linked, command",
    [
        (FACTION, f"rename {FACTION} --unit cart wagon"),
        (FACTION, f"new unit {FACTION} scout"),
        (FACTION, "rename . --attack-type slashing sharp"),
        (f"{FACTION}/units/cart", f"rename {FACTION} --unit cart wagon"),
        ("resources", "rename . --resource wood timber"),
        (GUARD, f"set {GUARD} --skill move_skill speed=1"),
        (None, "set . --kind unit max-hp*=2"),
    ],
)
def test_an_edit_through_a_link_is_refused(cli, outpost, other, monkeypatch, linked, command):
    if linked:
        link(other, linked, outpost / linked)
    else:
        link_faction(other, "outpost")
    monkeypatch.chdir(other)
    assert_refused(cli, outpost.parent, "outpost", *command.split())


def test_deleting_through_a_link_is_refused(cli, outpost, other):
    cli("new", "unit", outpost / FACTION, "spare")
    link(other, FACTION, outpost / FACTION)
    assert_refused(cli, outpost.parent, "outpost", "delete", other / FACTION, "--unit", "spare")


def test_a_linked_unit_can_be_unlinked(cli, outpost, other):
    cli("new", "unit", outpost / FACTION, "spare")
    (other / FACTION / "units/spare").symlink_to(outpost / FACTION / "units/spare")
    before = snapshot(outpost)
    cli("delete", other / FACTION, "--unit", "spare")
    assert snapshot(outpost) == before and not (other / FACTION / "units/spare").is_symlink()


def test_a_type_that_another_tree_reads(cli, outpost, other):
    link(other, "other.xml", outpost / "outpost.xml")
    assert_refused(
        cli, outpost.parent, "other", "rename", outpost, "--attack-type", "slashing", "x"
    )


@pytest.mark.parametrize("command", ["delete --unit spare", "rename --unit spare extra"])
@pytest.mark.parametrize("way", ["path", "link", "unused-link"])
def test_a_unit_that_another_tree_borrows_from(cli, outpost, other, command, way):
    cli("new", "unit", outpost / FACTION, "spare")
    model = outpost / FACTION / "units/spare/models/walking.g3d"
    if way == "path":
        replace(other / GUARD, "models/walking.g3d", os.path.relpath(model, (other / GUARD).parent))
    elif way == "link":
        link(other, f"{FACTION}/units/guard/models/walking.g3d", model)
    else:
        (other / "keepsake.g3d").symlink_to(model)
    name, *rest = command.split()
    assert_refused(cli, outpost.parent, "other", name, outpost / FACTION, *rest)


def test_an_own_file_is_edited_and_its_borrower_named(cli, outpost, other, guard):
    link_faction(other, "outpost")
    result = cli("set", "--json", guard, "--skill", "move_skill", "speed=1")
    assert result.json["shared"] == [{"tree": str(other), "file": str(guard)}]
    assert "“other” shares" in result.stderr
    cli("rename", outpost / FACTION, "--unit", "cart", "wagon")


def test_a_folder_in_no_tree_is_shared(cli, outpost, other, tmp_path):
    common = (outpost / FACTION).rename(tmp_path / "settlers")
    (outpost / FACTION).symlink_to(common)
    link(other, FACTION, common)
    assert "“other” shares" in cli("rename", outpost / FACTION, "--unit", "cart", "wagon").stderr
    assert (common / "units/wagon/wagon.xml").is_file()
    cli("check", outpost, other)


def test_naming_both_trees_edits_a_shared_file_once(cli, outpost, other, guard):
    link(other, GUARD, guard)
    cli("set", outpost.parent, "--xpath", "//skill[speed/@value='220']", "speed+=1")
    assert '"221"' in guard.read_text() and (other / GUARD).is_symlink()


def test_debians_layout(cli, debian_techs):
    command = ["set", debian_techs / "megapack", "--kind", "resource", "display=false"]
    assert_refused(cli, debian_techs / "magitech", "magitech", *command)


def assert_copy_stands_alone(cli, tree, tmp_path):
    def list_faults(folder):
        problems = cli("check", "--json", folder, status=None).json["problems"]
        faults = [problem["code"] for problem in problems if problem["severity"] != "note"]
        return sorted(code for code in faults if code != "hidden-tree")

    faults, copy = list_faults(tree), tmp_path / "far/away/copy"
    cli("new", "tree", copy, "--from", tree)
    shutil.rmtree(tree.parent)
    assert not any(path.is_symlink() for path in copy.rglob("*"))
    cli("check", copy)
    assert list_faults(copy) == faults
    assert not any(path.read_bytes().count(b"<link>") for path in copy.rglob("*.xml"))


@pytest.mark.parametrize("way", ["unit", "paths"])
def test_a_copy_brings_what_is_borrowed(cli, outpost, other, tmp_path, way):
    units = f"{FACTION}/units"
    if way == "unit":
        # Behind the link, ".." leads to a file that only the first tree has.
        shutil.copytree(outpost / units / "guard/models", outpost / FACTION / "art")
        replace(outpost / GUARD, "models/walking.g3d", "../../art/walking.g3d")
        link(other, f"{units}/guard", outpost / units / "guard")
    else:
        slinger = other / units / "slinger/slinger.xml"
        replace(slinger, '"fireball.xml', f'"../../../../../outpost/{units}/slinger/fireball.xml')
        replace(
            slinger, "models/walking.g3d", f"../../../../../outpost/{units}/cart/models/walking.g3d"
        )
        replace(slinger, '"icon.png', f'"../../../../../other/{units}/cart/icon.png')
    assert_copy_stands_alone(cli, other, tmp_path)


def test_a_copy_brings_its_linked_factions(cli, debian_techs, tmp_path):
    assert_copy_stands_alone(cli, debian_techs / "magitech", tmp_path)

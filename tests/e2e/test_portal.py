"""Files as a sandbox's document portal hands them over: each choice in a folder of its own."""

import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest
from driver import wait_for

SANDBOX = {"FLATPAK_ID": "io.example.Muster"}


@pytest.fixture
def hand_over(desktop, tmp_path, monkeypatch):
    portal = tmp_path / "run/doc"
    portal.mkdir(mode=0o700, parents=True)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(portal.parent))

    def copy(path, tells_path=False):
        """From its version 1.19 on, the portal tells where the file really is."""
        place = Path(tempfile.mkdtemp(dir=portal)) / path.name
        (shutil.copytree if path.is_dir() else shutil.copy)(path, place)
        if tells_path:
            os.setxattr(place, "user.document-portal.host-path", os.fsencode(path) + b"\0")
        return place

    return copy


def test_settings_of_a_file_alone_are_kept(start, hand_over, patrol):
    alone = hand_over(patrol)
    app = start(alone)
    app.find("The sandbox hides this file’s .muster file*")
    app.choose("Add", "Cue")
    app.pick("Whose State", "sentry")
    app.fill("State", "alarm\n")
    app.wait_for_title("• patrol.xml")
    app.stop(signal.SIGTERM)

    app = start()
    app.answer("Recover")
    app.save("patrol.xml")
    app.stop()
    assert os.listdir(alone.parent) == ["patrol.xml"]
    start(alone).find("courier: Waits for sentry.alarm*")


def test_a_unit_alone_has_no_false_problems(start, hand_over, megapack):
    app = start(hand_over(megapack / "factions/tech/units/archer/archer.xml"))
    app.find("The sandbox hides this unit’s models*")
    app.keys("ctrl+2")
    app.find("*Note · archer.xml*")
    assert app.lookup("Problems") and not app.lookup("Problems (*")


def test_a_chosen_file_is_found_in_the_tree(start, hand_over, guard, patrol):
    tree = guard.parents[4]
    unit = hand_over(tree) / guard.relative_to(tree)
    model = shutil.copy(guard.parent / "models/striking.g3d", tree / "outside.g3d")
    app = start(unit)
    app.click("Model", "push button")
    app.click("Choose a File", "push button")
    app.answer("Other File…")
    app.choose_file(hand_over(model))
    app.wait_for_text("Model", "models/outside.g3d")

    app.click("Choose a File", "push button")
    app.answer("Other File…")
    app.choose_file(hand_over(guard.parent.parent / "worker/models/striking.g3d"))
    wait_for(lambda: app.text("Model") == "../worker/models/striking.g3d")


def test_the_real_path_is_shown_and_used(start, hand_over, outpost, guard):
    model = Path(shutil.copy(guard.parent / "models/striking.g3d", outpost.parent / "far.g3d"))
    app = start(hand_over(outpost, tells_path=True) / guard.relative_to(outpost))
    app.find("~/.megaglest/outpost/factions/settlers/units/guard")
    app.click("Model", "push button")
    app.click("Choose a File", "push button")
    app.answer("Other File…")
    app.choose_file(hand_over(model, tells_path=True))
    app.wait_for_text("Model", "models/far.g3d")
    app.save("guard.xml")
    app.keys("ctrl+w")
    app.find("Recent*")
    app.find("~/.megaglest/outpost*")


def test_the_chosen_mod_folder_is_written_to(start, hand_over, cli, mods, tmp_path):
    cli("new", "tree", mods / "shipped")
    unit = mods / "shipped/factions/people/units/recruit/recruit.xml"
    unit.chmod(0o444)
    (tmp_path / "my mods").mkdir()
    chosen = hand_over(tmp_path / "my mods", tells_path=True)
    app = start(**SANDBOX)
    app.choose("Main Menu", "Preferences")
    app.wait_for_dialog()
    app.click("Choose the Mod Folder", "push button")
    app.choose_file(chosen)
    app.find(str(tmp_path / "my mods"))
    app.stop()

    app = start(unit, **SANDBOX)
    app.click("Copy Tree", "push button")
    app.answer("Copy")
    app.find("~/my mods/techs/my_shipped*")
    app.find("3D Preview")
    app.keys("F12")
    app.find(f"*The scenario is in “{tmp_path}/my mods”*")
    assert (
        chosen / "techs/my_shipped" / unit.relative_to(mods / "shipped")
    ).read_bytes() == unit.read_bytes()
    assert (chosen / "scenarios/muster_trial/muster_trial.xml").exists()


def test_nothing_is_written_beside_a_chosen_folder(start, hand_over, prefer, guard, mods):
    (mods / "techs").mkdir()
    chosen = hand_over(mods / "techs")
    prefer(mod_folder=f"b'{chosen}'")
    guard.chmod(0o444)
    app = start(guard, **SANDBOX)
    app.click("Copy Unit", "push button")
    app.find("The sandbox hides what is beside “techs”*")
    assert os.listdir(chosen.parent) == ["techs"]


def test_a_mod_folder_out_of_sight_is_not_made(start, prefer, guard, tmp_path):
    prefer(mod_folder=f"b'{tmp_path}/gone'")
    guard.chmod(0o444)
    app = start(guard, **SANDBOX)
    app.click("Copy Tree", "push button")
    app.find("The sandbox cannot see your mod folder*")
    assert not (tmp_path / "gone").exists()


def test_a_link_out_of_sight_is_not_checked(hand_over, cli, mods):
    def find_codes(tree, **environment):
        result = cli("check", "--json", tree, status=None, env=os.environ | environment)
        return {p["code"] for p in result.json["problems"]} & {"broken-link", "not-checked"}

    tree = mods / "techs/mod"
    cli("new", "tree", tree)
    (tree / "factions/allies").mkdir()
    (tree / "factions/allies/allies.xml").write_text('<link><techtree name="other"/></link>')
    assert find_codes(tree) == {"broken-link"}
    assert find_codes(hand_over(tree)) == {"not-checked"}
    cli("check", hand_over(tree))

    (mods / "techs/other").symlink_to("/out/of/sight")
    assert find_codes(tree) == {"broken-link"}
    assert find_codes(tree, **SANDBOX) == {"not-checked"}

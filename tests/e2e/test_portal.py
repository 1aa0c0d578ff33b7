"""Files as a sandbox's document portal hands them over: each choice in a folder of its own."""

import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest
from driver import wait_for


@pytest.fixture
def hand_over(desktop, tmp_path, monkeypatch):
    portal = tmp_path / "run/doc"
    portal.mkdir(mode=0o700, parents=True)
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(portal.parent))

    def copy(path):
        place = Path(tempfile.mkdtemp(dir=portal)) / path.name
        return (shutil.copytree if path.is_dir() else shutil.copy)(path, place)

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
    app.find("The sandbox hides the way*")
    app.answer("Close")

    app.click("Choose a File", "push button")
    app.answer("Other File…")
    app.choose_file(hand_over(guard.parent.parent / "worker/models/striking.g3d"))
    wait_for(lambda: app.text("Model") == "../worker/models/striking.g3d")

"""Nothing is lost: kills, second writers, and a long walk at random."""

import os
import random
import re
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest
from accessible import Gone
from driver import wait_for, xdotool


def test_asks_before_closing(start, guard):
    before = guard.read_bytes()
    app = start(guard)
    app.fill("Speed", "77")
    app.keys("ctrl+w")
    app.answer("Cancel")
    app.wait_for_title("• guard.xml")
    assert guard.read_bytes() == before
    app.keys("ctrl+q")
    app.answer("Save")
    assert app.process.wait(20) == 0 and b'"77"' in guard.read_bytes()


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=["kill", "logout"])
def test_recovers_unsaved_work(start, guard, how):
    before = guard.read_text()
    app = start(guard)
    app.fill("Speed", "77")
    app.keys("ctrl+n")
    app.click("Canvas", x=100, y=100, count=2)
    app.find("path1_1")
    if how == signal.SIGKILL:
        app.wait_for_journal('"77"')
        app.wait_for_journal("path1_1")
    app.stop(how)
    guard.write_text(before + "\n")

    app = start()
    assert "guard.xml – the file has changed since" in app.find("Muster ended before*").name
    app.answer("Recover")
    app.save("guard.xml")
    assert guard.read_text() == before.replace('"250"', '"77"')
    app.keys("ctrl+w")
    app.find("path1_1")


def leave_speed_behind(start, guard, skill, speed, later):
    app = start(guard)
    if later:
        app.answer("Decide Later")
    app.wait_for_title("guard.xml")
    app.click(skill, "label")
    app.fill("Speed", speed)
    app.wait_for_journal(f'"{speed}"')
    app.stop(signal.SIGKILL)


def test_recovers_the_work_of_two_runs(start, guard):
    before = guard.read_text()
    leave_speed_behind(start, guard, "stop_skill", "77", later=False)
    leave_speed_behind(start, guard, "move_skill", "88", later=True)
    app = start(guard)
    app.answer("Recover")
    app.save("guard.xml")
    assert guard.read_text() == before.replace('"250"', '"77"').replace('"220"', '"88"')


def test_clashing_recoveries_are_shown_together(start, guard):
    leave_speed_behind(start, guard, "stop_skill", "77", later=False)
    leave_speed_behind(start, guard, "stop_skill", "88", later=True)
    app = start(guard)
    app.answer("Recover")
    diff = app.text("Unsaved Changes")
    assert '-\t\t\t<speed value="77"/>' in diff and '+\t\t\t<speed value="88"/>' in diff
    app.answer("Take Second")
    app.save("guard.xml")
    assert '"88"' in guard.read_text()


def test_recovers_text_that_was_being_typed(start, guard):
    before = guard.read_text()
    app = start(guard)
    app.find("Speed", "text")
    app.keys("F2")
    app.wait_for_text("Name", "stop_skill")
    app.type("resting")
    app.wait_for_text("Name", "resting")
    app.stop()
    app = start()
    app.answer("Recover")
    app.save("guard.xml")
    assert guard.read_text() == before.replace('"stop_skill"', '"resting"')


def test_save_as_asks_about_other_settings(start, patrol):
    theirs = patrol.with_name("other.muster")
    theirs.write_text("[Muster]\nVersion=1\n# theirs\n")
    patrol.with_suffix(".muster").write_text("[Muster]\nVersion=1\nLoop=true\n")
    app = start(patrol)
    app.keys("ctrl+shift+s")
    app.choose_file(patrol.with_name("other.waypoints"))
    app.find("Replace Preview Settings?")
    assert "theirs" in theirs.read_text()
    app.answer("Replace")
    app.wait_for_title("other.waypoints")
    assert "Loop=true" in theirs.read_text()


def test_units_that_are_gone(start, guard, tmp_path):
    units = guard.parent.parent
    app = start(guard)
    app.fill("Speed", "77")
    app.click("worker", "label")
    app.fill("Speed", "88")
    app.click("cart", "label")
    app.wait_for_title("• cart.xml")
    (units / "cart").rename(tmp_path / "cart")
    wait_for(lambda: not app.lookup("cart", "label"), "the unedited unit to leave")
    guard.unlink()
    app.wait_for_dialog()
    app.answer("Decide Later")
    app.wait_for_title("• guard.xml")
    app.keys("ctrl+alt+s")
    app.find("No Longer on Disk")
    assert '"88"' in (units / "worker/worker.xml").read_text() and not guard.exists()
    app.answer("Put It Back")
    app.wait_for_title("guard.xml")
    assert '"77"' in guard.read_text() and not (units / "cart").exists()


def test_looks_again_on_gaining_focus(start, patrol, tmp_path):
    """A write through a hard link in another folder reaches no monitor, as in the portal."""
    os.link(patrol, tmp_path / "link.xml")
    app = start(patrol)
    app.find("well")
    (tmp_path / "link.xml").write_text(patrol.read_text().replace('"well"', '"pond"'))
    xdotool("windowminimize", "--sync", app.window)
    xdotool("windowactivate", "--sync", app.window)
    app.find("pond")


def test_second_writer(start, guard):
    before = guard.read_text()
    app = start(guard)
    app.click("move_skill", "label")
    guard.write_text(before.replace('"220"', '"221"'))
    wait_for(lambda: app.text("Speed") == "221")
    app.fill("Speed", "222")
    guard.write_text(before.replace('"220"', '"223"'))
    assert '+\t\t\t<speed value="223"/>' in app.text("Unsaved Changes")
    app.answer("Keep Mine")
    assert '"223"' in guard.read_text()
    app.save("guard.xml")
    assert guard.read_text() == before.replace('"220"', '"222"')


def test_read_only_tree_is_copied(start, guard, mods):
    (guard.parent / "link.png").symlink_to("icon.png")
    guard.chmod(0o444)
    app = start(guard)
    app.click("Copy Tree", "push button")
    app.answer("Copy")
    wait_for(lambda: app.lookup("*techs/my_outpost/*"), "the copy")
    app.fill("Speed", "77")
    app.save("guard.xml")
    copy = mods / "techs/my_outpost" / guard.relative_to(mods / "outpost")
    assert '"77"' in copy.read_text() and not (copy.parent / "link.png").is_symlink()


def test_says_why_a_file_does_not_open(start, tmp_path):
    (tmp_path / "empty.xml").touch()
    start(tmp_path / "empty.xml").find("The file is empty")


@pytest.fixture
def run_program(desktop, build_dir, tmp_path):
    """Runs one of the C programs beside this file, with warnings fatal."""
    environment = os.environ | {
        "G_DEBUG": "fatal-warnings",
        "GSETTINGS_BACKEND": "memory",
        "GTK_USE_PORTAL": "0",
        "ASAN_OPTIONS": "detect_leaks=0",
        "XDG_STATE_HOME": str(tmp_path),
    }

    def run(name, *arguments):
        command = [build_dir / "tests/e2e" / name, *arguments]
        return subprocess.run(command, env=environment, timeout=120).returncode

    return run


def test_closing_leaks_nothing(run_program, guard, patrol):
    assert run_program("leaks", guard, patrol) == 0


def test_a_file_chooser_is_drawn_before_a_slow_disk_answers(run_program):
    assert run_program("chooser") == 0


def is_asleep(app):
    """Whether the main thread is never woken for two seconds."""

    def wakeups():
        status = Path(f"/proc/{app.process.pid}/status").read_text()
        return [line for line in status.splitlines() if "ctxt_switches" in line]

    before = wakeups()
    for _ in range(20):
        time.sleep(0.1)
        if wakeups() != before:
            return False
    return True


def test_idle_window_sleeps(start, megapack, patrol):
    app = start(megapack / "factions/tech/units/worker/worker.xml", patrol)
    app.wait_for_title("patrol.xml")
    wait_for(lambda: is_asleep(app), "a window that sleeps after opening")
    app.keys("F5")
    assert not is_asleep(app)
    app.keys("ctrl+Page_Up")
    app.wait_for_title("worker.xml")
    wait_for(lambda: is_asleep(app), "a window that sleeps while a hidden tab plays")


KEYS = """Delete Return Escape Tab Up Down Left Right space BackSpace F2 F5 Insert ctrl+d ctrl+z
ctrl+f ctrl+shift+z ctrl+c ctrl+v ctrl+x ctrl+a ctrl+b ctrl+1 ctrl+2 ctrl+3 ctrl+4 ctrl+5 alt+Up
alt+Down F6 shift+Tab shift+Left ctrl+Right ctrl+t ctrl+g Page_Up Page_Down Home p o v l r s m f g a
c 0 1 7 comma period slash minus less quotedbl""".split()
ACCEPTING = re.compile("_?(Delete|Duplicate|C_?reate|Apply|Rename|Remove|Import|One at a Time)")
# These would start other programs.
LEFT_ALONE = ("Try in Game", "Open Its Folder")


def count_windows(app):
    """A menu is a window too."""
    return len(xdotool("search", "--onlyvisible", "--pid", app.process.pid).split())


def act_at_random(app, chance):
    """Clicks, drags or types below the header bar, picks from any menu, and ends any dialog."""
    kind = chance.random()
    xdotool(
        "mousemove", "--window", app.window, chance.randrange(16, 1264), chance.randrange(110, 784)
    )
    if kind < 0.4:
        count, button = chance.choice([1, 1, 2]), chance.choice([1, 1, 1, 3, 3, 4, 5])
        if button != 1:
            # GTK 4.8 warns of a list that is scrolled within the frame in which its rows change.
            app.settle()
        xdotool("click", "--repeat", count, "--delay", 40, button)
    elif kind < 0.55:
        to = (
            "mousemove",
            "--window",
            app.window,
            chance.randrange(16, 1264),
            chance.randrange(110, 784),
        )
        xdotool("mousedown", 1, "sleep", 0.03, *to, "sleep", 0.03, "mouseup", 1)
    else:
        xdotool("key", chance.choice(KEYS))
    app.settle()
    # Listing the controls takes seconds once a few balance tables are open.
    nodes = app.nodes() if count_windows(app) > 1 else []
    items = [n for n in nodes if n.role == "menu item" and n.name not in LEFT_ALONE]
    if items:
        with suppress(Gone):
            chance.choice(items).activate()
        app.settle()
    # Whatever a dialog is accepted with, Undo must take it back.
    if xdotool("getactivewindow") != app.window and chance.random() < 0.5:
        for node in app.nodes():
            if node.role == "push button" and ACCEPTING.match(node.name):
                app.answer(node.name)
                break
    dismiss_dialogs(app)


def dismiss_dialogs(app):
    wait_for(
        lambda: app.is_alive()
        and (xdotool("getactivewindow") == app.window or xdotool("key", "Escape", "sleep", 0.3)),
        "the main window",
    )


@pytest.mark.parametrize("kind", ["tree", "waypoints"])
def test_random_walk(start, megapack, fort, kind):
    """MUSTER_WALK says how many actions to take in all."""
    folder = megapack if kind == "tree" else fort.parent
    first = megapack / "factions/tech/units/worker/worker.xml" if kind == "tree" else fort
    before = {path: path.read_bytes() for path in folder.rglob("*.xml")}
    chance = random.Random(int(os.environ.get("MUSTER_SEED", 1)))
    app = start(first, PATH="/usr/bin")  # The game is not on it.
    app.wait_for_title(first.name)
    if kind == "waypoints":
        app.click("Both", "push button")
    app.click("stop_skill" if kind == "tree" else "gate", "label")
    app.fill("Speed" if kind == "tree" else "X", "77\n")
    app.save(first.name)
    for _ in range(int(os.environ.get("MUSTER_WALK", 100)) // 2):
        act_at_random(app, chance)

    app.keys("Escape", "Escape", "Escape")
    dismiss_dialogs(app)
    undo = app.find("Undo", "push button")
    while "sensitive" in undo.states():
        app.keys("ctrl+z")
    app.keys("ctrl+alt+s")
    wait_for(
        lambda: all(path.read_bytes() == old for path, old in before.items()), "the original bytes"
    )

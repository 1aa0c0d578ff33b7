"""The window among other programs."""

import shutil
import subprocess
import sys
from pathlib import Path

from driver import wait_for, xdotool
from pixels import measure_brightness


def drop(app, *paths):
    with subprocess.Popen(
        [sys.executable, Path(__file__).with_name("drag_source.py"), *paths]
    ) as source:
        try:
            window = wait_for(lambda: xdotool("search", "--onlyvisible", "--name", "^Drag source$"))
            xdotool("windowmove", "--sync", window, 0, 0)
            for step in ("mousemove 50 50", "mousedown 1", "mousemove 80 80"):
                xdotool(*step.split())
                app.settle(source)
            for x in range(300, 800, 50):
                xdotool("mousemove", x, 400)
                app.settle(source)
            xdotool("mouseup", 1)
            wait_for(lambda: xdotool("getwindowname", app.window) != "Muster", "the drop")
        finally:
            source.terminate()


def test_dropped_files_and_folders_open(start, guard, patrol):
    app = start()
    app.find("New Waypoint File", "push button")
    drop(app, patrol, guard.parents[4])
    app.find("patrol.xml", "label")
    app.find("hall.xml", "label")


def test_an_example_opens_as_a_copy_that_is_kept(start, examples):
    original = (examples / "patrol.xml").read_bytes()
    app = start()
    app.click("Patrol", "label")
    app.click("stairs", "label")
    app.fill("Y", "7")
    app.save("patrol.xml")
    app.stop()
    assert (examples / "patrol.xml").read_bytes() == original

    app = start()
    app.click("Patrol", "label")
    app.click("stairs", "label")
    assert app.text("Y") == "7"


def test_welcome_lists_the_installed_trees(start, outpost, game_data, tmp_path):
    flathub = tmp_path / ".var/app/org.megaglest.MegaGlest/.megaglest"
    shutil.copytree(outpost, flathub / "techs/own & <mod>")
    shutil.copytree(outpost, tmp_path / "game/techs/elsewhere")
    app = start()
    app.find("own & <mod>", "label")
    app.find("megapack", "label")

    app.choose("Main Menu", "Preferences")
    app.wait_for_dialog()
    app.window = xdotool("getactivewindow")
    for button in ("Choose the Game’s Data", "Choose the Mod Folder"):
        app.answer(button)
        app.choose_file(tmp_path / "game")
        app.find(str(tmp_path / "game"), "label")
    app.answer("Find the Mod Folder Automatically")
    app.find(str(flathub), "label")
    app.keys("Escape")
    app.wait_until_gone("megapack")
    app.click("elsewhere", "label")
    app.find("*/elsewhere/factions/settlers/units/hall")


def test_the_menus_of_the_header_bar(start, guard, patrol):
    app = start(guard)
    form = app.find("Speed", "text")
    for style in ("Dark Style", "Light Style", "Dark Style", "Follow the System"):
        app.choose("Main Menu", "Style", style)
        is_dark = style == "Dark Style"
        wait_for(lambda: (measure_brightness(app.screenshot(form)) < 128) == is_dark, style)
    app.fill("Speed", "77\n")
    app.choose("Main Menu", "Save All")
    app.wait_for_title("guard.xml")
    assert '"77"' in guard.read_text()

    app.choose("Recent Files and More", "New Waypoint File")
    app.wait_for_title("Untitled")
    app.choose("Main Menu", "Close Tab")
    app.wait_for_title("guard.xml")
    app.choose("Recent Files and More", "New Tech Tree…")
    app.wait_for_dialog()
    app.find("New Tech Tree")
    app.answer("Cancel")
    app.wait_until_gone("New Tech Tree")
    app.choose("Recent Files and More", "Open Folder…")
    app.choose_file(guard.parents[2])
    app.wait_for_title("hall.xml")


def test_save_as_stays_in_the_tab_of_the_tree(start, guard):
    before = guard.read_text()
    knight = guard.parent.parent / "knight/knight.xml"
    knight.parent.mkdir()
    app = start(guard)
    app.fill("Speed", "77\n")
    app.choose("Main Menu", "Save As…")
    app.choose_file(knight)
    app.wait_for_title("knight.xml")
    assert (guard.read_text(), knight.read_text()) == (before, before.replace('"250"', '"77"'))
    app.keys("ctrl+w")
    app.find("Examples", "label")

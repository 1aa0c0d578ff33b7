"""The window among other programs."""

import subprocess
import sys
from pathlib import Path

from driver import wait_for, xdotool


def drop(app, *paths):
    with subprocess.Popen(
        [sys.executable, Path(__file__).with_name("drag_source.py"), *paths]
    ) as source:
        try:
            window = wait_for(lambda: xdotool("search", "--onlyvisible", "--name", "^Drag source$"))
            xdotool("windowmove", "--sync", window, 0, 0)
            for step in ("mousemove 50 50", "mousedown 1", "mousemove 80 80"):
                xdotool(*step.split())
                app.settle()
            for x in range(300, 800, 50):
                xdotool("mousemove", x, 400)
                app.settle()
            xdotool("mouseup", 1)
            wait_for(lambda: xdotool("getwindowname", app.window) != "Muster", "the drop")
        finally:
            source.terminate()


def test_dropped_files_and_folders_open(start, guard, patrol):
    app = start()
    app.find("New Waypoint File", "push button")
    drop(app, patrol, guard.parents[4])
    app.find("patrol.xml", "label")
    app.find("outpost", "label")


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

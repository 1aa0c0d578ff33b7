"""Drags files from a stand-in for a file manager."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from driver import wait_for, xdotool


@contextmanager
def dropping(app, node, *paths):
    """Drops the files on the control. The source stays until the block has seen them arrive."""
    app.point(node)
    place = dict(line.split("=") for line in xdotool("getmouselocation", "--shell").split())
    with subprocess.Popen(
        [sys.executable, Path(__file__).with_name("drag_source.py"), *paths]
    ) as source:
        try:
            window = wait_for(lambda: xdotool("search", "--onlyvisible", "--name", "^Drag source$"))
            xdotool("windowmove", "--sync", window, 0, 0)
            moves = [f"mousemove {int(place['X']) + gap} {place['Y']}" for gap in (20, 10, 0)]
            for step in ("mousemove 50 50", "mousedown 1", "mousemove 80 80", *moves):
                xdotool(*step.split())
                app.settle(source)
            xdotool("mouseup", 1)
            yield
        finally:
            source.terminate()


def drop_model(app, target, path, role="label"):
    with dropping(app, app.find(target, role), path):
        app.find("*All files: *", "label")
    app.wait_for_dialog()

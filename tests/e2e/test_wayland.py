"""Both editors start and draw on Wayland. Weston without a screen takes no input."""

import os
import subprocess

import pytest
from accessible import Program
from driver import launch, wait_for
from PIL import Image


@pytest.fixture
def wayland(desktop, tmp_path):
    """The environment of a compositor's clients."""
    folder = tmp_path / "run"
    folder.mkdir(mode=0o700)
    environment = {"XDG_RUNTIME_DIR": str(folder), "WAYLAND_DISPLAY": "wl", "DISPLAY": ""}
    command = "weston --backend=headless-backend.so --use-pixman --debug --no-config --socket=wl"
    with subprocess.Popen(
        [*command.split(), "--width=1400", "--height=900"],
        env=os.environ | environment,
        stderr=subprocess.DEVNULL,
    ) as weston:
        try:
            wait_for((folder / "wl").exists, "the compositor")
            yield environment
        finally:
            weston.terminate()


def count_pixels(folder, wayland, is_wanted):
    subprocess.run(["weston-screenshooter"], cwd=folder, env=os.environ | wayland, check=True)
    path = next(folder.glob("wayland-screenshot*.png"))
    colors = Image.open(path).convert("RGB").getcolors(1400 * 900)
    path.replace(folder / "shot.png")
    return sum(count for count, color in colors if is_wanted(*color))


def is_stage_ground(red, green, blue):
    return 80 < red < green - 10 and blue < red


def is_orange_path(red, green, blue):
    return red > 220 and 85 < green < 115 and blue < 30


@pytest.mark.parametrize(
    "file, label, is_wanted",
    [("guard", "attack_skill", is_stage_ground), ("fort", "gatehouse", is_orange_path)],
)
def test_the_editor_draws(request, wayland, tmp_path, file, label, is_wanted):
    path = request.getfixturevalue(file)
    with launch(tmp_path, [path], GDK_BACKEND="wayland", GSK_RENDERER="gl", **wayland) as editor:
        try:
            program = Program()
            wait_for(program.connect, "the editor")
            wait_for(lambda: label in [node.name for node in program.list_nodes()], label)
            wait_for(lambda: count_pixels(tmp_path, wayland, is_wanted) > 300, "its picture")
            assert editor.poll() is None, (tmp_path / "log").read_text()
        finally:
            editor.terminate()

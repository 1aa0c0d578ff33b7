# SPDX-License-Identifier: GPL-3.0-or-later
"""Pictures and videos of the stage, the canvas and the 3D view."""

import array

import gi
import pytest
from driver import wait_for
from PIL import Image
from pixels import count_pixels, find_bounds, is_orange, is_red, measure_brightness, measure_change

gi.require_version("Gst", "1.0")
from gi.repository import Gst  # noqa: E402


def decode(path, conversion):
    """Gives the bytes of each buffer of the stream that the conversion takes."""
    Gst.init(None)
    pipeline = Gst.parse_launch(
        f'filesrc location="{path}" ! matroskademux ! {conversion} ! appsink name=sink sync=false'
    )
    pipeline.set_state(Gst.State.PLAYING)
    buffers = []
    while sample := pipeline.get_by_name("sink").emit("try-pull-sample", 10 * Gst.SECOND):
        buffers.append(sample.get_buffer().extract_dup(0, sample.get_buffer().get_size()))
    pipeline.set_state(Gst.State.NULL)
    return buffers


def decode_frames(path, size):
    frames = decode(path, "vp8dec ! videoconvert ! video/x-raw,format=RGB")
    return [Image.frombytes("RGB", size, frame) for frame in frames]


def export(app, item, path, *numbers):
    app.choose("Export*", item)
    app.wait_for_dialog()
    app.keys("ctrl+a")
    app.type("\t".join(map(str, numbers)) + "\n")
    app.wait_until_gone("Width, in Pixels")
    app.choose_file(path)


def export_whole(app, item, path, *numbers):
    export(app, item, path, *numbers)
    app.find(f"Exported to “{path.name}”")
    return path


def start_with_guard(start, guard, **environment):
    app = start(guard, **environment)
    wait_for(lambda: app.count(app.find("3D Preview"), is_red) > 5000, "the guard's shirt")
    return app


@pytest.mark.parametrize("debug", ["", "gl-gles"])
def test_a_picture_of_the_stage(start, guard, tmp_path, debug):
    app = start_with_guard(start, guard, GDK_DEBUG=debug)
    view = app.find("3D Preview")
    width, height = app.screenshot(view).size
    size = 2 * width, 2 * height
    picture = Image.open(export_whole(app, "Picture…", tmp_path / "guard.png", *size))
    assert picture.size == size
    shown, small = app.look(view), picture.convert("RGB").resize((width, height))
    assert find_bounds(small, is_red) == pytest.approx(find_bounds(shown, is_red), abs=7)
    assert measure_brightness(small) == pytest.approx(measure_brightness(shown), abs=5)


def test_a_size_is_chosen_by_its_name(start, patrol, tmp_path):
    app = start(patrol)
    app.choose("Export*", "Canvas as PNG…")
    app.wait_for_dialog()
    app.find("As the View", "label")
    app.keys("ctrl+a")
    app.type("500")
    app.find("Custom", "label")
    app.keys("shift+Tab", "space", "Home", "Down", "Return")
    app.wait_for_text("Width, in Pixels", "1280")
    app.keys("Tab", "Return")
    app.wait_until_gone("Width, in Pixels")
    app.choose_file(tmp_path / "plan.png")
    app.find("Exported to “plan.png”")
    assert Image.open(tmp_path / "plan.png").size == (1280, 720)


def test_the_toast_opens_what_was_exported(start, patrol, tmp_path):
    applications = tmp_path / ".local/share/applications"
    applications.mkdir(parents=True)
    (applications / "viewer.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Viewer\nExec=ln -s %f {tmp_path}/opened\n"
    )
    (applications / "mimeapps.list").write_text(
        "[Default Applications]\nimage/png=viewer.desktop\n"
    )
    app = start(patrol)
    path = export_whole(app, "Canvas as PNG…", tmp_path / "my plan.png", 320, 240)
    # The header bar has an Open button too, which is higher up.
    buttons = [node for node in app.nodes() if node.role == "push button" and "Open" in node.name]
    max(filter(app.is_placed, buttons), key=lambda node: node.box().y).activate()
    wait_for((tmp_path / "opened").exists, "the viewer")
    assert (tmp_path / "opened").resolve() == path


def test_a_video_with_its_sound(start, guard, tmp_path):
    app = start_with_guard(start, guard)
    app.click("attack_skill", "label")
    app.click("Step Forward", "push button")
    path = export_whole(app, "Video…", tmp_path / "blow.webm", 160, 120, 0.25, 1)
    app.find("0.03 s · frame 1")
    frames = decode_frames(path, (160, 120))
    assert len(frames) == 30
    assert count_pixels(frames[0], is_red) > 20 and measure_change(frames[0], frames[10]) > 0.005
    sound = decode(path, "vorbisdec ! audioconvert ! audio/x-raw,format=S16LE,channels=1")
    loud = [i for i, sample in enumerate(array.array("h", b"".join(sound))) if abs(sample) > 1000]
    # The clash starts in frame 25.
    assert loud[0] / 48000 == pytest.approx(25 / 40 - 0.25, abs=0.03)


def test_a_video_is_of_the_stretch_in_view(start, patrol):
    def read_proposal():
        app.choose("Export*", "Canvas as Video…")
        app.wait_for_dialog()
        stretch = float(app.text("Start, in Seconds")), float(app.text("End, in Seconds"))
        app.answer("Cancel")
        app.wait_until_gone("Start, in Seconds")
        return stretch

    app = start(patrol)
    first, last = read_proposal()
    assert first == 0 and last > 20
    timeline = app.find("Timeline", "image")
    app.click(timeline, x=app.box(timeline).width * 0.6, y=8, button=4, count=4, holding="ctrl")
    first_zoomed, last_zoomed = read_proposal()
    assert first + 1 < first_zoomed < last_zoomed < last - 1


def test_a_cancelled_video_changes_nothing(start, guard, tmp_path):
    app = start_with_guard(start, guard)
    (tmp_path / "out").mkdir()
    export(app, "Video…", tmp_path / "out/long.webm", 1600, 900, 0, 5)
    app.find("Recording the Video")
    wait_for(lambda: app.find("Progress of the Recording").value() > 0, "a first frame")
    app.answer("Cancel")
    app.wait_until_gone("Recording the Video")
    app.find("0.00 s · frame 0")
    assert not list((tmp_path / "out").iterdir())


def test_a_missing_encoder_is_named(start, guard, tmp_path):
    app = start(guard, GST_PLUGIN_SYSTEM_PATH_1_0="/none", GST_REGISTRY=str(tmp_path / "registry"))
    app.choose("Export*", "Video…")
    app.find("GStreamer lacks “vp8enc”*")


def test_the_views_of_paths(start, patrol, tmp_path):
    app = start(patrol)
    plan = export_whole(app, "Canvas as Video…", tmp_path / "plan.webm", 320, 240, 0, 0.5)
    frames = decode_frames(plan, (320, 240))
    assert len(frames) == 20 and min(frames[0].getpixel((3, 3))) > 200
    app.click("3D", "push button")
    wait_for(lambda: app.count(app.find("3D Preview"), is_orange) > 300, "the courier's path")
    picture = Image.open(export_whole(app, "3D View as PNG…", tmp_path / "view.png", 600, 400))
    assert count_pixels(picture, is_orange) > 200 and max(picture.getpixel((3, 3))) < 200
    video = export_whole(app, "3D View as Video…", tmp_path / "view.webm", 160, 120, 3, 3.1)
    assert len(decode_frames(video, (160, 120))) == 4

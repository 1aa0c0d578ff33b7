# SPDX-License-Identifier: GPL-3.0-or-later
"""The frame, the stage and the timeline."""

import time

import pytest
from driver import wait_for

WINDOW = 1280 * 800


def area(app, node):
    return app.box(node).width * app.box(node).height


def is_in_view(app, name):
    box = app.box(app.find(name, "text"))
    return 0 < box.y and box.y + box.height < 790


@pytest.mark.parametrize("stored", [None, 40, 900])
def test_the_stage_has_a_third_of_the_window(start, prefer, megapack, patrol, stored):
    if stored:
        keys = "sidebar_width outline_width preview_width form_width inspector_height"
        prefer(**dict.fromkeys(keys.split(), stored))
    app = start(patrol)
    app.click("gate", "label")
    assert WINDOW / 3 <= area(app, app.find("Canvas")) < WINDOW / 2
    assert all(is_in_view(app, name) for name in ("X", "Z", "Speed", "Wait"))
    app.stop()
    app = start(megapack / "factions/tech/units/archer/archer.xml")
    app.click("attack_skill", "label")
    assert WINDOW / 3 <= area(app, app.find("3D Preview")) < WINDOW / 2
    assert all(is_in_view(app, name) for name in ("Strength", "Range", "Animation Speed"))


def test_a_dragged_pane_keeps_its_size(start, patrol):
    app = start(patrol)
    canvas = app.find("Canvas")
    width = app.box(canvas).width
    app.drag(canvas, (width + 1, 100), (width - 99, 100))
    wait_for(lambda: app.box(canvas).width < width - 90, "a wider form")
    width = app.box(canvas).width
    app.stop()
    app = start(patrol)
    wait_for(lambda: app.box(app.find("Canvas")).width == width, "the same form")


def test_one_key_gives_the_stage_the_window(start, guard):
    app = start(guard)
    view = app.find("3D Preview")
    before = area(app, view)
    app.keys("F9")
    app.wait_until_gone("Search the Tree")
    app.keys("F9", "F11")
    wait_for(lambda: area(app, view) > 0.85 * WINDOW, "the whole window")
    with app.changing(view, share=0.004):
        app.keys("F5")
    app.keys("F5")
    app.keys("Escape")
    app.find("Search the Tree")
    app.keys("F11")
    app.click("Stage Only", "push button")
    wait_for(lambda: area(app, view) == before, "the panes")


def test_a_skill_plays_at_once_and_silently(start, guard):
    app = start(guard, animated=True)
    app.find("Pause", "push button")
    assert app.is_on("Mute")
    app.answer("Pause")
    app.click("attack_skill", "label")
    time.sleep(0.5)
    app.find("0.00 s · frame 0")
    app.answer("Play")
    app.find("Pause", "push button")
    assert not app.is_on("Mute")
    app.answer("Mute")
    assert app.is_on("Mute")
    app.keys("ctrl+b")
    app.wait_until_gone("Timeline")


def test_nothing_plays_without_animations(start, guard):
    app = start(guard)
    app.click("attack_skill", "label")
    time.sleep(0.5)
    app.find("0.00 s · frame 0")


def test_the_camera(start, guard):
    app = start(guard)
    view = app.find("3D Preview")
    app.click(view)
    home = app.look(view)
    with app.changing(view, share=0.1):
        app.drag(view, (200, 200), (300, 220))
    with app.changing(view, share=0.04):
        app.click(view, button=4)
    for button in ("Reset the View", "The Game’s Camera Angle", "Footprint and Height"):
        with app.changing(view, share=0.002):
            app.click(button, "push button")
    app.click("The Game’s Camera Angle", "push button")
    app.click("Footprint and Height", "push button")
    app.click(view)
    assert app.look(view) == home


def test_match_the_stride(start, megapack):
    worker = megapack / "factions/tech/units/worker/worker.xml"
    app = start(worker)
    app.click("move_skill", "label")
    app.fill("Animation Speed", "20\n")
    app.find("The feet slide: *")
    offer = app.find("Use *", "push button")
    speed = offer.name.split()[1]
    app.click(offer)
    app.find("The feet keep pace with the ground")
    assert app.text("Animation Speed") == speed


def test_canvas_scene_or_both(start, patrol):
    app = start(patrol)
    app.find("Canvas")
    app.click("3D", "push button")
    app.wait_until_gone("Canvas")
    scene = app.find("3D Preview")
    with app.changing(scene, share=0.08):
        app.drag(scene, (100, 100), (200, 120))
    with app.changing(scene, share=0.06):
        app.click(scene, button=5)
    app.click("Both", "push button")
    app.find("Canvas")
    assert app.lookup("3D Preview")
    app.click("2D", "push button")
    app.wait_until_gone("3D Preview")


def test_the_timeline(start, guard):
    app = start(guard)
    app.click("move_skill", "label")
    app.find("Drag to scrub.")
    app.click("attack_skill", "label")
    app.find("Drag to scrub, or drag a marker to retime it.")
    for button, frame in [
        ("Step Forward", 1),
        ("Step Forward", 2),
        ("Step Back", 1),
        ("Go to the Start", 0),
    ]:
        app.click(button, "push button")
        app.find(f"{frame / 40:.2f} s · frame {frame}")
    for rate in ("0.1×", "0.25×", "0.5×", "2×", "10×", "1×"):
        app.choose("Playback Speed", rate)
        app.find(rate, "label")

    timeline = app.find("Timeline", "image")
    with app.changing(timeline, share=0.04):
        app.click(timeline, button=4, holding="ctrl")
    for button in ("Zoom the Timeline Out", "Zoom the Timeline In"):
        with app.changing(timeline, share=0.04):
            app.click(button, "push button")

    app.keys("ctrl+1", "Down", "Down", "shift+Right")
    wait_for(lambda: app.text("Hit Time") != "0.5", "a later hit")
    app.keys("Home", "Right", "Right", "Return")
    app.find("Hits: Hit, at 0.05 s")


def test_the_selected_agents_lane_scrolls_into_view(start, mods):
    paths = (f'<path name="p{i}"><agent name="a{i}"/><node name="n{i}"/></path>' for i in range(30))
    (mods / "crowd.xml").write_text(f"<waypoints>{''.join(paths)}</waypoints>")
    app = start(mods / "crowd.xml")
    app.keys("ctrl+f")
    app.type("a29\n")
    app.wait_for_text("Name", "a29")
    timeline = app.find("Timeline", "image")
    app.click(timeline, x=150, y=app.box(timeline).height - 8)
    app.find("a29: *", "label")


def test_drag_a_cue(start, patrol):
    sidecar = patrol.with_suffix(".muster")
    sidecar.write_text("[Muster]\nVersion=1\n[Cue 1]\nAgent=sentry\nState=go\nLevel=1\nTime=0\n")
    app = start(patrol)
    app.drag(app.find("Timeline", "image"), (152, 42), (300, 42))
    app.click("Loop", "push button")
    app.save("patrol.xml")
    assert "Loop=true" in sidecar.read_text()
    assert 7 < float(sidecar.read_text().split("Time=")[1].split()[0]) < 12

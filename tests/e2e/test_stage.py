# SPDX-License-Identifier: GPL-3.0-or-later
"""The frame, the stage and the timeline."""

import time
from pathlib import Path

import pytest
from driver import wait_for
from pixels import count_pixels, find_bounds, find_pixels, is_blue, is_orange, is_red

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


def test_the_pane_has_room_for_five_lanes_and_six_problems(start, guard):
    for path in guard.parent.parent.glob("*/*.xml"):
        path.write_text(path.read_text().replace('-skill value="', '-skill value="no_', 2))
    app = start(guard)
    timeline = app.box(app.find("Timeline", "image"))
    assert timeline.height >= 30 + 5 * 20
    app.keys("ctrl+2")

    def count_whole_problems():
        bottom = app.box(app.find("Filter Problems", "entry")).y
        labels = [node for node in app.nodes() if node.role == "label" and app.is_placed(node)]
        boxes = [node.box() for node in labels if node.name.startswith("No skill is called")]
        return sum(timeline.y <= box.y < bottom - box.height for box in boxes)

    wait_for(lambda: count_whole_problems() >= 6, "six problems")
    assert not app.lookup("cart.xml", "label")
    # A high pane has room for the headings.
    view = app.find("3D Preview")
    edge = app.box(view).height
    app.drag(view, (300, edge), (300, edge - 250))
    app.find("cart.xml", "label")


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


def is_sky(pixel):
    return pixel[2] > max(pixel[0] + 50, 150)


def is_footprint(pixel):
    return pixel[0] > 170 and min(pixel[:2]) > pixel[2] + 60 and abs(pixel[0] - pixel[1]) < 30


def test_the_camera(start, guard):
    app = start(guard)
    view = app.find("3D Preview")
    app.click(view)
    wait_for(lambda: app.count(view, is_red) > 5000, "the guard's shirt")
    home = app.look(view)
    assert app.count(view, is_sky) > 10000
    app.drag(view, (200, 200), (300, 220))
    wait_for(lambda: app.count(view, is_sky) == 0, "a view from higher up")
    shirt = count_pixels(app.look(view), is_red)
    app.click(view, button=4)
    wait_for(lambda: app.count(view, is_red) > 1.2 * shirt, "a nearer view")
    app.choose("View", "Reset the View")
    app.wait_for_picture(view, home, "the first view")
    app.choose("View", "The Game’s Camera Angle")
    wait_for(lambda: app.count(view, is_sky) == 0, "a view from above")
    assert app.count(view, is_footprint) > 300
    app.choose("View", "Footprint")
    wait_for(lambda: app.count(view, is_footprint) == 0, "the footprint to go")
    app.choose("View", "The Game’s Camera Angle")
    app.choose("View", "Footprint")
    app.click(view)
    app.wait_for_picture(view, home, "the first view")


def test_the_height_shows_while_it_is_edited(start, guard):
    app = start(guard)
    view = app.find("3D Preview")

    def count_above_the_ground():
        picture = app.look(view)
        return count_pixels(picture.crop((0, 0, picture.width, picture.height // 2)), is_box)

    def is_box(pixel):
        return min(pixel[:2]) > 205 and 110 < pixel[2] < 150

    app.click("Parameters", "label")
    app.click("Size", "text")
    wait_for(lambda: count_above_the_ground() > 500, "the box")
    app.click("Sight", "text")
    wait_for(lambda: count_above_the_ground() < 50, "the box to go")


def test_a_clean_picture(start, guard):
    app = start(guard)
    view = app.find("3D Preview")

    def is_health(pixel):
        return pixel[0] < 70 and pixel[1] > 190

    app.click("attack_skill", "label")
    wait_for(lambda: app.count(view, is_health) > 200, "the target's health bar")
    app.choose("View", "Ranges and Health Bars")
    wait_for(lambda: app.count(view, is_health) == 0, "the bar to go")


def test_follow_an_actor(start, guard):
    app = start(guard)
    view = app.find("3D Preview")
    app.click("attack", "label")
    app.find("Target Dies: *")

    def is_in_the_middle():
        left, _, right, _ = find_bounds(app.look(view), is_red)
        return left < app.box(view).width / 2 < right

    wait_for(lambda: app.count(view, is_red) > 100, "the guard")
    assert not is_in_the_middle()
    app.choose("View", "Follow", "guard")
    wait_for(is_in_the_middle, "the guard in the middle")
    app.click(app.find("Timeline", "image"), x=190, y=10)
    assert is_in_the_middle()


def test_a_paused_stage_draws_nothing(start, guard):
    app = start(guard, animated=True)
    view = app.find("3D Preview")

    def count_ticks():
        """Gives the processor time that the editor takes in half a second."""
        stat = Path(f"/proc/{app.process.pid}/stat")
        before = sum(map(int, stat.read_text().split()[13:15]))
        time.sleep(0.5)
        return sum(map(int, stat.read_text().split()[13:15])) - before

    wait_for(lambda: count_ticks() > 3, "a stage that plays")
    app.answer("Pause")
    app.look(view)
    wait_for(lambda: count_ticks() == 0, "rest")


def test_the_gizmo_turns_the_view(start, patrol):
    app = start(patrol)
    app.click("3D", "push button")

    def locate(name):
        box = app.box(app.find(name, "push button"))
        return box.x, box.y

    app.click("Look from Above", "push button")
    wait_for(
        lambda: abs(locate("Look from Above")[1] - locate("Look Along the X Axis")[1]) < 2,
        "a view from above",
    )
    app.click("Look Along the X Axis", "push button")
    wait_for(lambda: app.count(app.find("3D Preview"), is_sky) > 50000, "a level view")
    assert locate("Look Along the Z Axis")[0] < locate("Look from Above")[0]
    app.click("Look Along the X Axis", "push button")
    wait_for(
        lambda: locate("Look Along the Z Axis")[0] > locate("Look from Above")[0], "the other side"
    )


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

    def measure_width(is_path):
        beside_the_gizmo = app.look(scene).crop((0, 0, 630, app.box(scene).height))
        left, _, right, _ = find_bounds(beside_the_gizmo, is_path)
        return right - left

    wait_for(lambda: app.count(scene, is_orange) > 1000, "the paths")
    across = measure_width(is_orange)
    app.drag(scene, (100, 100), (200, 120))
    wait_for(lambda: measure_width(is_orange) < across / 2, "a view along the orange path")
    near = measure_width(is_blue)
    app.click(scene, button=5)
    wait_for(lambda: measure_width(is_blue) < 0.95 * near, "a view from farther off")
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
    app.find("Drag to scrub, or drag a mark to retime it.")
    for button, frame in [
        ("Step Forward", 1),
        ("Step Forward", 2),
        ("Step Back", 1),
        ("Go to the Start", 0),
    ]:
        app.click(button, "push button")
        app.find(f"{frame / 40:.2f} s · frame {frame}")
    for rate in ("0.1×", "0.25×", "0.5×", "2×", "4×", "10×", "32×", "1×"):
        app.choose("Playback Speed", rate)
        app.find(rate, "label")

    timeline = app.find("Timeline", "image")

    def measure_cycle():
        """How many pixels lie between the markers of the first two hits."""
        xs = sorted({x for x, _ in find_pixels(app.look(timeline), is_orange)})
        return max(b - a for a, b in zip(xs, xs[1:]))

    whole = measure_cycle()
    app.click(timeline, button=4, holding="ctrl")
    wait_for(lambda: measure_cycle() > 1.2 * whole, "hits that are farther apart")
    zoomed = app.look(timeline)
    app.click("Zoom the Timeline Out", "push button")
    wait_for(lambda: measure_cycle() < 0.8 * whole, "hits that are nearer")
    app.click("Zoom the Timeline In", "push button")
    app.wait_for_picture(timeline, zoomed, "the zoom before")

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


def test_a_resource_shows_its_model(start, outpost):
    def is_pale(pixel):
        return min(pixel) > 190

    def is_grass(pixel):
        return pixel[1] > max(pixel[0] + 10, pixel[2] + 25)

    app = start(outpost / "resources/stone/stone.xml")
    view = app.find("3D Preview")
    wait_for(lambda: 10000 < app.count(view, is_pale) < 150000, "the stone")
    app.find("Used By")
    app.pick("Type", "static")
    wait_for(lambda: app.count(view, is_grass) < 10000, "the list of users instead")
    app.keys("ctrl+z")
    wait_for(lambda: app.count(view, is_grass) > 100000, "the stage again")


@pytest.mark.parametrize("folder", [".", "factions/settlers"])
def test_a_folder_opens_on_a_starting_unit(start, outpost, folder):
    app = start(outpost / folder)
    app.wait_for_title("hall.xml")
    app.find("3D Preview")

# SPDX-License-Identifier: GPL-3.0-or-later
"""Every gesture and menu item of the waypoint editor."""

import re
from xml.etree import ElementTree

import pytest
from driver import held, wait_for, xdotool
from PIL import Image
from pixels import find_bounds, is_blue, is_magenta
from square import NODES


def test_select(square):
    app = square.app
    square.click(10, 0)
    app.wait_for_text("Name", "b")
    square.click(10, 10, holding="shift")
    app.find("Editing 2 at once")
    square.click(5, 0)
    app.wait_for_text("Name", "square")
    square.drag((-1, 9), (11, 11))
    app.find("Editing 2 at once")
    app.keys("Escape", "period", "period", "comma")
    app.wait_for_text("Name", "a")

    square.drag((10, 0), (0, 0))
    square.click(3, 3)
    square.click(0, 0)
    first = app.text("Name")
    square.click(3, 3, button=2)
    square.click(0, 0)
    wait_for(lambda: {first, app.text("Name")} == {"a", "b"}, "the point underneath")


def test_add_and_move(square):
    square.click(5, 0, count=2)
    square.click(2, 7, count=2)
    square.drag((10, 0), (13, 1), holding="shift")
    square.drag((0, 0), (3, 3), last_key="Escape")
    assert square.rough_points() == [(0, 0), (5, 0), (13, 0), (10, 10), (0, 10), (2, 7)]
    square.drag((10, 10), (8.2, 7.8), holding="ctrl")
    square.app.keys("Right", "shift+Down", "Page_Up")
    assert square.points("xyz")[3] == (8.1, 0.1, 9)


def test_snapping(square):
    square.app.choose("View", "Snap to the Grid")
    square.drag((0, 0), (2.2, 1.8))
    square.app.choose("View", "Snap to the Grid")
    square.app.choose("View", "Snap to Other Points")
    square.drag((10, 0), (5.15, 5.1))
    square.drag((10, 10), (2.15, 2.1))
    assert square.points()[0:3:2] == [(2, 2), (2, 2)]


def test_tool_keys_work_from_any_focus(square):
    app = square.app
    app.click("b", "label")
    app.keys("p")
    for place in [(0, 10), (-2, 8), (-2, 6), (-2, 4)]:
        square.click(*place)
    app.keys("BackSpace", "Return", "p")
    square.click(13, 2)
    square.click(13, 5)
    app.keys("Escape")
    assert square.rough_points() == [*NODES.values(), (-2, 8), (-2, 6)]

    app.keys("ctrl+1", "l")
    square.drag((5, 5), (10, 10))
    assert square.save().find("path/agent").get("curwaypoint") == "c"
    app.click("walker", "label")
    square.click(10, 0)
    assert square.save().find("path/agent").get("curwaypoint") == "b"
    app.keys("v")
    app.find("Drag to move or select.*")
    app.fill("Name", "plrs\n")
    assert square.save().find("path/agent").get("name") == "plrs"


def test_rotate_and_scale(square):
    app = square.app
    app.keys("ctrl+a", "r")
    square.drag((9, 5), (5.3, 9), holding="shift")
    assert square.points() == [(10, 0), (10, 10), (0, 10), (0, 0)]
    app.keys("s")
    square.drag((9, 5), (7.05, 5), holding="shift")
    assert square.points()[0] == (7.5, 2.5)


def read_view(square):
    """The X and Z in the middle of the canvas, and its zoom, by what it says of the pointer."""
    readings = []
    for x in (3, 7):
        square.app.point(square.canvas, *square.at(x, 5))
        square.app.settle()
        readings.append(map(float, re.findall(r"-?[\d.]+", square.app.find("X *, Z *").name)))
    (left, z), (right, _) = readings
    return (left + right) / 2, z, 4 / max(right - left, 0.01)


def test_the_view(square):
    app, canvas = square.app, square.canvas
    square.click(10, 0)
    for act, view in [
        (lambda: square.drag((3, 3), (4, 4), button=2), (4, 4, 1)),
        (lambda: square.drag((3, 3), (4, 4), button=3), (3, 3, 1)),
        (lambda: square.click(3, 3, button=4), (2.6, 2.6, 1.25)),
        (lambda: app.keys("Home"), (5, 5, 1)),
        (lambda: app.keys("ctrl+Left"), (3.66, 5, 1)),
        (lambda: app.keys("minus"), (3.66, 5, 0.8)),
        (lambda: app.keys("f"), (10, 0, 1)),
        (lambda: app.click("Fit All", "push button"), (5, 5, 1)),
        (lambda: app.choose("View", "Zoom In"), (5, 5, 1.5)),
        (lambda: app.choose("View", "Fit Selection"), (10, 0, 1)),
        (lambda: app.choose("View", "Zoom Out"), (10, 0, 0.67)),
        (lambda: app.choose_at("d", "Fit Selection"), (0, 10, 1)),
        (lambda: app.choose("View", "Reset the View"), (5, 5, 1)),
    ]:
        with app.changing(canvas, share=0.006):
            act()
        wait_for(lambda: read_view(square) == pytest.approx(view, abs=0.06), f"the view {view}")
    app.wait_for_title("square.xml")


def test_color_by_speed(square):
    def is_fast(pixel):
        return pixel[0] > pixel[2] + 100

    assert square.app.count(square.canvas, is_fast) == 0
    square.app.choose("View", "Color by Speed")
    wait_for(lambda: square.count_around(10, 4, is_fast) > 20, "a yellow leg from b to c")
    assert square.count_around(1.5, 0, is_fast) == 0


def test_the_ruler_and_the_figures_of_a_drag(square):
    app = square.app
    app.keys("m")
    with held("ctrl"):
        square.drag((0, 0), (10, 10))
    app.find("14.14 m at 45.0° · X 10.00, Z 10.00")
    app.keys("v")
    app.approach(square.canvas, *square.at(10, 0))
    app.find("X *, Z *")
    xdotool("mousedown", 1)
    for x in (11, 12, 12.5):
        app.settle()
        app.point(square.canvas, *square.at(x, 0))
    app.find("2.* m at *")
    wait_for(lambda: 12.4 < float(app.text("X")) < 12.6, "the form to follow")
    app.keys("Escape")
    xdotool("mouseup", 1)
    app.wait_for_text("X", "10")


def test_loops(square):
    app = square.app
    app.keys("p")
    for place in [(12, 2), (14, 2), (14, 6), (12, 2)]:
        square.click(*place)
    assert "LoopingPaths=path" in square.settings()
    assert len(ElementTree.parse(square.path).findall("path[2]/node")) == 3
    app.click("square", "label")
    assert square.count_around(0, 4, is_blue) == 0
    app.click("Loops", "check box")
    wait_for(lambda: square.count_around(0, 4, is_blue) > 10, "a leg from d back to a")
    assert re.search("LoopingPaths=.*square", square.settings())


def test_a_click_selects_an_agent_under_way(square):
    square.app.keys("ctrl+1", "End")
    square.click(0, 10)
    first = square.app.text("Name")
    square.click(3, 3, button=2)
    square.click(0, 10)
    wait_for(lambda: {first, square.app.text("Name")} == {"walker", "d"}, "the agent")


def test_the_backdrop(square, tmp_path):
    app = square.app

    def saved(*keys):
        text = square.settings()
        return [float(re.search(f"^{key}=(.*)", text, re.M)[1]) for key in keys]

    Image.new("RGB", (100, 100), "magenta").save(tmp_path / "map.png")
    app.choose("View", "Backdrop…")
    app.choose_file(tmp_path / "map.png")
    app.find("Metres a Pixel")
    app.wait_for_dialog()
    app.keys(*["Tab"] * 4, "ctrl+a")
    app.type("40\n")
    assert saved("Opacity", "Scale") == [0.4, 0.1]

    app.choose("View", "Calibrate the Backdrop")
    square.drag((0, 0), (4, 0))
    app.wait_for_dialog()
    app.keys("ctrl+a")
    app.type("8\n")
    assert saved("Scale") == pytest.approx([0.2], abs=0.005)

    app.choose("View", "Move and Turn the Backdrop")
    square.drag((3, 3), (5, 4))
    assert saved("X", "Z") == pytest.approx([2, 1], abs=0.1)
    with held("shift"):
        square.drag((12, 7), (8, 11))
    assert saved("Angle") == pytest.approx([-90], abs=5)

    def is_whole():
        picture = app.screenshot(square.canvas)
        left, top, right, bottom = find_bounds(picture, is_magenta)
        return min(left, top, picture.width - right, picture.height - bottom) > 20

    assert not is_whole()
    app.keys("Escape", "Home")
    wait_for(is_whole, "all of the backdrop")


def test_exports(square, tmp_path):
    app = square.app

    def export(name):
        app.choose_file(tmp_path / name)
        app.find(f"Exported to “{name}”")
        return (tmp_path / name).read_bytes()

    app.choose("Export", "Timetable as CSV…")
    assert export("times.csv").startswith(b"agent,time,kind,node,outcome,x,y,z\r\n")
    app.choose("Export", "Path as CSV…")
    assert export("route.csv").splitlines()[2] == b"b,10,0,0,11,0"
    for item, name in [("Canvas as PNG…", "out.png"), ("Canvas as SVG…", "out.svg")]:
        app.choose("Export", item)
        app.wait_for_dialog()
        app.keys("ctrl+a")
        app.type("2000\t900\n")
        app.wait_until_gone("Export a Picture")
        export(name)
    assert Image.open(tmp_path / "out.png").size == (2000, 900)
    assert ElementTree.parse(tmp_path / "out.svg").getroot().get("viewBox") == "0 0 2000 900"


def test_the_height_profile(square):
    app = square.app
    square.click(0, 0)
    profile = app.find("Height Profile", "image")
    picture = app.look(profile)
    dot = [
        (x, y)
        for x in range(40)
        for y in range(picture.height)
        if all(is_blue(picture.getpixel((x, row))) for row in range(y - 3, y + 1))
    ]
    x, y = dot[len(dot) // 2]
    app.drag(profile, (x, y), (x, y - 25))
    assert square.points("y")[0][0] > 0
    app.choose("View", "Height Profile")
    app.wait_until_gone("Height Profile", "image")


def test_the_menu_of_the_canvas(square):
    app = square.app

    def choose(x, z, item):
        app.choose_at(square.canvas, item, *square.at(x, z))

    choose(10, 10, "Split Path Here")
    assert len(square.names()) == 2
    app.choose("Edit", "Select All")
    choose(3, 3, "Join Paths")
    app.keys("Escape")
    choose(0, 0, "Reverse Path")
    app.keys("Escape")
    choose(10, 0, "Delete")
    choose(0, 0, "Rename")
    app.type("home\n")
    assert square.names() == ["d c home"]
    app.keys("Escape")
    choose(3, 7, "Add a Waypoint Here")
    assert (3, 7) in square.rough_points()


def test_the_menu_of_the_outline(square):
    app = square.app
    app.choose_at("a", "Cut")
    app.choose_at("c", "Paste")
    assert square.names() == ["b c a d"]
    app.choose_at("b", "Copy")
    app.choose_at("d", "Paste")
    app.choose_at("c", "Duplicate")
    app.choose_at("a", "Add a Waypoint")
    app.choose("Add", "Waypoint")
    app.keys("Insert")
    app.choose_at("a", "Add an Agent")
    app.choose_at("a", "Add a Path")
    app.choose("Add", "Path")
    saved = square.save()
    assert [len(saved.findall(tags)) for tags in ("path", "path/agent", "path/node")] == [3, 2, 9]


def test_keys_and_search_in_the_outline(square):
    app = square.app
    app.click("a", "label")
    app.keys("ctrl+Down", "Delete")
    app.click("d", "label")
    app.keys("alt+Up", "ctrl+x")
    app.click("c", "label")
    app.keys("ctrl+v", "ctrl+2", "Delete")
    assert square.names() == ["a c d"]
    app.click("Search Names")
    app.type("WALK")
    app.wait_until_gone("c", "label")
    app.keys("Return")
    app.wait_for_text("Name", "walker")


def test_the_file_is_summed_up_while_nothing_is_selected(square):
    square.app.find("30.0 m", "label")
    square.click(0, 10)
    square.app.find("Speed", "text")
    square.app.keys("Delete")
    square.click(13, 5)
    square.app.find("20.0 m", "label")

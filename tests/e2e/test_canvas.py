# SPDX-License-Identifier: GPL-3.0-or-later
"""Every gesture and menu item of the waypoint editor."""

from xml.etree import ElementTree

import pytest
from driver import wait_for
from PIL import Image

NODES = {"a": (0, 0), "b": (10, 0), "c": (10, 10), "d": (0, 10)}


class Square:
    """An open file with one path round a square, and what is saved of it."""

    def __init__(self, start, path):
        nodes = "".join(
            f'<node name="{name}"><position x="{x}" y="0" z="{z}"/>'
            f'<waypoint speed="{x + 1}"/></node>'
            for name, (x, z) in NODES.items()
        )
        agent = '<agent name="walker" curwaypoint="a"><startpos x="5" y="0" z="5"/></agent>'
        path.write_text(f'<waypoints><path name="square">{agent}{nodes}</path></waypoints>')
        self.path, self.app = path, start(path)
        self.canvas = self.app.find("Canvas")

    def at(self, x, z):
        box = self.app.box(self.canvas)
        scale = (box.height - 112) / 10
        return box.width / 2 + (x - 5) * scale, box.height / 2 + (z - 5) * scale

    def click(self, x, z, **options):
        self.app.click(self.canvas, None, *self.at(x, z), **options)

    def drag(self, start, end, **options):
        self.app.drag(self.canvas, self.at(*start), self.at(*end), **options)

    def save(self):
        self.app.save(self.path.name)
        return ElementTree.parse(self.path)

    def points(self, axes="xz"):
        places = self.save().iterfind("path/node/position")
        return [tuple(round(float(place.get(axis)), 1) for axis in axes) for place in places]

    def rough_points(self):
        return [(round(x), round(z)) for x, z in self.points()]

    def names(self):
        paths = self.save().iterfind("path")
        return [" ".join(node.get("name") for node in path.iterfind("node")) for path in paths]


@pytest.fixture
def square(start, mods):
    return Square(start, mods / "square.xml")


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


def test_the_view(square, tmp_path):
    app, canvas = square.app, square.canvas
    square.click(10, 0)
    for act in [
        lambda: square.drag((3, 3), (4, 4), button=2),
        lambda: square.drag((3, 3), (4, 4), button=3),
        lambda: square.click(3, 3, button=4),
        lambda: app.keys("Home"),
        lambda: app.keys("ctrl+Left"),
        lambda: app.keys("minus"),
        lambda: app.keys("f"),
        lambda: app.click("Fit All", "push button"),
        lambda: app.choose("View", "Color by Speed"),
        lambda: app.choose("View", "Zoom In"),
        lambda: app.choose("View", "Fit Selection"),
        lambda: app.choose("View", "Zoom Out"),
        lambda: app.choose_at("d", "Show on the Canvas"),
    ]:
        with app.changing(canvas):
            act()
    app.wait_for_title("square.xml")

    Image.new("RGB", (64, 64), "magenta").save(tmp_path / "map.png")
    app.keys("Home")
    app.choose("View", "Backdrop…")
    app.choose_file(tmp_path / "map.png")
    app.answer("Apply")
    app.save("square.xml")
    assert "map.png" in square.path.with_suffix(".muster").read_text()


def test_exports(square, tmp_path):
    for item, name, start in [
        ("Timetable as CSV…", "out.csv", b"agent,"),
        ("Canvas as PNG…", "out.png", b"\x89PNG"),
        ("Canvas as SVG…", "out.svg", b"<?xml"),
    ]:
        square.app.choose("View", item)
        square.app.choose_file(tmp_path / name)
        square.app.find(f"Exported to “{name}”")
        assert (tmp_path / name).read_bytes().startswith(start)


def is_blue(pixel):
    return pixel[2] > pixel[0] + 100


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
    choose(3, 3, "Select All")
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

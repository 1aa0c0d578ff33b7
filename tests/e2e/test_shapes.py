# SPDX-License-Identifier: GPL-3.0-or-later
"""Every item of the Shape menu. tests/waypoints/test-shapes.c has their arithmetic."""

from driver import wait_for
from square import NODES


def shape(square, item, amount):
    square.app.choose("Shape", item)
    square.app.find("Waypoints: *")
    square.app.type(f"{amount}\n")
    square.app.wait_until_gone("Waypoints: *")


def is_preview(pixel):
    return max(pixel) < 90


def test_the_preview_follows_the_slider(square):
    app = square.app
    app.click("square", "label")
    app.choose("Shape", "Round Corners")
    slider = app.find("Drag the Amount")
    # The line of the preview draws back from the corner at b, towards the middle.
    wait_for(lambda: square.count_around(9.3, 0.7, is_preview) > 10, "a tight bend")
    assert square.count_around(8.4, 1.6, is_preview) == 0
    app.drag(slider, (80, 15), (160, 15))
    wait_for(lambda: square.count_around(8.4, 1.6, is_preview) > 10, "a wide bend")
    app.keys("Escape")
    app.wait_until_gone("Drag the Amount")
    app.wait_for_title("square.xml")

    app.choose("Shape", "Offset")
    app.type("-1")
    app.click("As a Copy", "check box")
    app.click("Apply", "push button")
    assert square.points() == [*NODES.values(), (0, -1), (11, -1), (11, 11), (0, 11)]


def test_shapes_that_add_and_drop_waypoints(square):
    square.app.click("square", "label")
    shape(square, "Subdivide", 5)
    assert len(square.points()) == 7
    shape(square, "Simplify", 0.1)
    assert square.points() == list(NODES.values())
    shape(square, "Smooth", 1)
    shape(square, "Renumber", 5)
    assert square.names() == ["a " + " ".join(f"square_{n}" for n in range(5, 11))]


def test_shapes_that_change_values(square):
    square.app.click("square", "label")
    shape(square, "Mirror", 90)
    shape(square, "Even Grade", "1\t7")
    assert square.points("xy") == [(10, 1), (0, 3), (0, 5), (10, 7)]
    shape(square, "Align", 100)
    shape(square, "Space Evenly", 100)
    assert square.points("x") == [(10,)] * 4
    shape(square, "Set the Path’s Speed", 2.5)
    shape(square, "Spread Agents", 3)
    saved = square.save()
    assert {float(way.get("speed")) for way in saved.iter("waypoint")} == {2.5}
    assert len(saved.findall("path/agent")) == 3

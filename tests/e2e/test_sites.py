# SPDX-License-Identifier: GPL-3.0-or-later
"""Paths that fit their scene, taking turns and results, in the real window."""

import csv
import math
import re
from xml.etree import ElementTree

import gltf
import pytest
import yard
from driver import wait_for
from pixels import find_bounds, find_pixels, is_red, measure_change
from square import Square

LANE = "out_west", "out_east", "back_east", "back_west"


def select(app, first, *others):
    app.click(first, "label")
    for name in others:
        app.click(name, "label", holding="ctrl")


def count_loads(cli, site):
    nodes = cli("simulate", "--json", site).json["summary"]["nodes"]
    return next(node["per_hour"] for node in nodes if node["name"] == "load")


def codes(cli, site):
    return [problem["code"] for problem in cli("check", "--json", site).json["problems"]]


def remove_turns(quarry):
    settings = quarry.with_suffix(".muster")
    quarry.write_text(re.sub(r'<waitstate [^>]*state="(lane|at_)[^>]*>', "", quarry.read_text()))
    groups = settings.read_text().split("\n\n")
    settings.write_text("\n\n".join(g for g in groups if not re.search("State=(lane|at_)", g)))


def write_slow_lane(site):
    """Two agents spend most of each lap in one lane, head on, so that a wait only puts it off."""

    def path(name, side):
        places = (-20, 9, 30), (-10, 0, 1), (10, 0, 1), (20, 9, 30)
        nodes = "".join(
            f'<node name="{name}{i}"><position x="{x * side}" y="0" z="{z * side}"/>'
            f'<waypoint speed="{speed}"/></node>'
            for i, (x, z, speed) in enumerate(places)
        )
        return f'<path name="{name}"><agent name="{name}_truck"/>{nodes}</path>'

    site.write_text(f"<waypoints>{path('east', 1)}{path('west', -1)}</waypoints>")
    site.with_suffix(".muster").write_text(
        "[Muster]\nVersion=1\nLoop=true\n[Body 1]\nAgent=east_truck\nRadius=1\n"
    )


@pytest.fixture
def walled(start, mods):
    """The square, two legs of which go through the yard's wall."""
    yard.build_around(mods / "site.xml")
    return Square(start, mods / "site.xml", span=30)


def test_the_quarrys_rules_and_a_fourth_truck(start, prefer, quarry, cli, mods):
    prefer(window_width=1280, window_height=800)
    remove_turns(quarry)
    assert cli("simulate", "--json", quarry, status=1).json["conflicts"]
    app = start(quarry)
    select(app, *LANE)
    app.choose("Edit", "One at a Time")
    app.find("Agents now take turns*")
    app.save("quarry.xml")
    with_three = count_loads(cli, quarry)

    app.keys("ctrl+5")
    app.click("Waypoints", "push button")
    app.find(f"{with_three:.0f}", "label")
    app.click("Compare", "label")
    app.click("truck3", "label")
    app.keys("ctrl+d")
    app.save("quarry.xml")
    with_four = count_loads(cli, quarry)
    assert with_four > with_three > 100
    app.find(f"{with_four:.0f} +{with_four - with_three:.0f}", "label")

    app.click("Agents", "push button")
    table = app.box(app.find("Results of the Agents"))
    assert table.x + table.width <= app.box(app.find("Name", "label")).x
    blocked = app.box(app.find("Blocked", "label"))
    assert blocked.x + 2 * blocked.width < table.x + table.width

    app.choose("Export", "Results as CSV…")
    app.choose_file(mods / "results.csv")
    wait_for((mods / "results.csv").exists, "the results")
    rows = {row["name"]: row for row in csv.DictReader((mods / "results.csv").open())}
    assert float(rows["load"]["per_hour_change"]) == with_four - with_three
    assert int(rows["truck4"]["laps"]) > 20


def test_the_results_show_where_time_is_lost(start):
    app = start()
    app.click("Quarry", "label")
    app.wait_for_title("quarry.xml")
    with app.changing(app.find("Canvas"), 0.002):
        app.click("Results", "label")
    app.find("All Agents", "label")


def test_turns_are_offered_for_a_conflict_that_no_wait_ends(start, quarry, cli, mods):
    remove_turns(quarry)
    write_slow_lane(mods / "lane.xml")
    app = start(quarry, mods / "lane.xml")
    app.wait_for_title("lane.xml")
    timeline = app.find("Timeline", "image")
    # The playhead is red too, but it is at the start.
    lanes = app.look(timeline).crop((170, 0, app.box(timeline).width, 200))
    x, y = find_pixels(lanes, is_red)[0]
    app.click(timeline, x=170 + x + 2, y=y + 2)
    app.click("Add the Shortest Wait", "push button")
    app.find("No Wait Keeps Them Apart")
    app.answer("One at a Time")
    app.find("Agents now take turns*")
    app.save("lane.xml")
    assert cli("simulate", "--json", mods / "lane.xml").json["conflicts"] == []

    app.keys("ctrl+w")
    app.wait_for_title("quarry.xml")
    app.click("Problems (*", "label")
    app.click("One at a Time", "push button")
    app.find("No problems found")
    app.save("quarry.xml")
    assert count_loads(cli, quarry) > 100


def test_route_around_is_the_fix(walled, cli):
    app = walled.app
    app.click("Problems (2)", "label")
    for left in ("Problems (1)", "No problems found"):
        app.click("Route Around", "push button")
        app.find(left)
    points = walled.points()
    assert codes(cli, walled.path) == []
    assert 2 <= sum(math.dist(point, yard.GATE) < 1.5 for point in points) == len(points) - 4


def test_a_tolerance_that_cuts_a_corner_is_lowered(start, mods, examples, cli):
    site = mods / "site.xml"
    agent = '<agent name="a" curwaypoint="n0"><startpos x="-9"/><tolerance x="2" z="2"/></agent>'
    nodes = [
        f'<node name="n{i}"><position x="{x}"/><waypoint speed="2"/></node>'
        for i, x in enumerate((-9, 9))
    ]
    site.write_text(f'<waypoints><path name="p">{agent}{"".join(nodes)}</path></waypoints>')
    scene = examples / "patrol/house.mesh"
    site.with_suffix(".muster").write_text(f"[Muster]\nVersion=1\nScene={scene}\n")
    app = start(site)
    app.click("Problems (1)", "label")
    app.click("Route Around", "push button")
    app.click("Lower the Tolerance to 0.15 m", "push button")
    app.find("No problems found")
    app.save("site.xml")
    assert '<tolerance x="0.15" z="0.15"/>' in site.read_text() and codes(cli, site) == []


def test_a_path_has_figures_of_its_own(walled, cli):
    app = walled.app
    app.click("square", "label")
    app.click("Flies", "check box")
    app.fill("Distance from Walls", "0.5\n")
    settings = walled.settings()
    assert "FlyingPaths=square;" in settings and "Path=square\nRadius=0.5" in settings


def test_drawing_finds_its_way(walled, cli):
    app = walled.app
    app.keys("o")
    assert app.is_on("Draw a Path")
    box = app.find("Find a Way Round Walls*", "check box")
    assert "checked" in box.states()
    with app.changing(walled.canvas, 0.3):
        app.click(box)
    app.keys("o")
    walled.click(2, 8)
    walled.click(8, 8)
    app.wait_for_timers()
    app.keys("Return")
    first, *bends, last = walled.points()[4:]
    assert first[0] < 4 < 6 < last[0]
    assert bends and all(math.dist(point, yard.GATE) < 1.5 for point in bends)
    assert codes(cli, walled.path) == ["through-wall"] * 2


def test_drawing_in_3d(start, mods):
    site = mods / "site.xml"
    site.write_text("<waypoints>\n</waypoints>\n")
    yard.build_around(site)
    yard.write_obj(mods / "yard.obj", [((0, 0, 0), (30, 2, 30))])
    app = start(site)
    app.click("3D", "push button")
    view = app.find("3D Preview")
    app.click("Draw a Path", "push button")
    box = app.box(view)
    for share in (0.4, 0.5, 0.6):
        app.click(view, x=share * box.width, y=box.height / 2)
    app.keys("Return")
    app.save("site.xml")
    assert [float(each.get("y")) for each in ElementTree.parse(site).iter("position")] == [2] * 3
    app.choose("Shape", "Smooth")
    app.find("Canvas")  # Only that shows what a shape will do.


def test_the_walkable_surface_and_the_cut(walled):
    app, canvas = walled.app, walled.canvas
    with app.changing(canvas, 0.3):
        app.choose("View", "Walkable Surface")
    with app.changing(canvas, 0.3):
        app.choose("View", "Walkable Surface")

    def is_open():
        """The gate has the floor's color once the lintel is cut off."""
        picture = app.look(canvas)
        return picture.getpixel(walled.at(5.2, 3.4)) == picture.getpixel(walled.at(7.2, 2.4))

    assert not is_open()
    app.choose("View", "Cut the Scene at a Height")
    app.click("Height of the Cut*", "spin button", x=15)
    app.keys("ctrl+a")
    app.type("2\n")
    wait_for(is_open, "the gate to show")
    slider = app.find("Drag the Height of the Cut", "slider")
    box = app.box(slider)
    # The slider spans from 1 m under the floor to 1 m above the walls.
    top, gate = (box.width - 15, box.height / 2), (box.width * 0.55, box.height / 2)
    app.drag(slider, gate, top)
    wait_for(lambda: not is_open(), "the lintel to come back")
    app.drag(slider, top, gate)
    wait_for(is_open, "the lintel to go")
    app.click("Show the Whole Scene", "push button")
    wait_for(lambda: not is_open(), "the lintel to show")


def test_a_model_walks_and_idles(start, mods):
    site = mods / "site.xml"
    (mods / "art").mkdir()
    gltf.knight().write(mods / "art/knight.glb")
    site.write_text(
        '<waypoints><path name="p"><agent name="sir" curwaypoint="a"/>'
        '<node name="a"><waypoint speed="1"><wait duration="9"/></waypoint></node>'
        '<node name="b"><position x="2" y="0" z="0"/><waypoint speed="1"/></node>'
        "</path></waypoints>"
    )
    app = start(site)
    app.click("sir", "label")
    app.click("Agent", "label")  # Folded, it leaves room for the preview's settings.
    app.pick("Dressed As", "Other File")
    app.choose_file(mods / "art/knight.glb")
    app.wait_for_text("Scale of the Body", "0.0225")
    app.click("3D", "push button")
    app.click("Follow the Selected Agent", "push button")
    view, timeline = app.find("3D Preview"), app.find("Timeline", "image")

    def look_at(time):
        app.click(timeline, x=150 + (app.box(timeline).width - 150) * time / 14.14, y=8)
        return app.look(view)

    app.wait_for_timers()
    resting = app.look(view)
    # It still waits at its first waypoint then, so only its clip can change the picture.
    wait_for(lambda: measure_change(resting, look_at(3)) > 0.0005, "another pose")
    # The camera follows it along the ground, and only its walk lifts it.
    idle, walking = (find_bounds(look_at(time), is_red)[1] for time in (3, 10.5))
    assert walking < idle - 8
    app.save("site.xml")
    assert "MeshFolders=art;" in site.with_suffix(".muster").read_text()


def test_renaming_by_a_pattern(square):
    select(square.app, "a", "b", "c")
    square.app.keys("F2")
    square.app.wait_for_dialog()
    square.app.fill("Pattern", "stop_##")
    square.app.find("*stop_03*", "label")
    square.app.answer("Rename")
    assert square.names() == ["stop_01 stop_02 stop_03 d"]
    assert ElementTree.parse(square.path).find("path/agent").get("curwaypoint") == "stop_01"


def test_a_cue_for_anyone_on_a_path(start, patrol):
    app = start(patrol)
    app.choose("Add", "Cue")
    app.pick("Fires", "On an Arrival")
    app.pick("Of the Agent", "Anyone on wall")
    app.pick("At the Waypoint", "stairs")
    app.save("patrol.xml")
    assert "WhenNode=stairs\nWhenPath=wall" in patrol.with_suffix(".muster").read_text()


def test_mapping_the_columns_of_a_survey(square, mods):
    app = square.app
    (mods / "survey.csv").write_text("A,B,C\n100,10,1\n200,30,2\n")
    app.choose("Add", "Path From a File…")
    app.choose_file(mods / "survey.csv")
    app.wait_for_dialog()
    for name, position in (("Column 1*", 5), ("Column 2*", 6), ("Column 3*", 9), ("Unit*", 5)):
        app.click(name, "combo box")
        app.keys("Home", *["Down"] * position, "Return")
    app.find("60.96", "label")
    plan = app.look(app.find("The Path From Above")).convert("L")
    inner = plan.crop((4, 4, plan.width - 4, plan.height - 4))
    _, top, _, bottom = inner.point(lambda level: 255 * (level < 128)).getbbox()
    assert bottom - top > 10
    app.answer("Import")
    assert square.points("xyz")[4:] == [(30.5, 0.3, -3), (61, 0.6, -9.1)]


def test_exporting_the_animation(start, fort, cli, mods):
    app = start(fort)
    app.choose("Export", "Animation as glTF…")
    app.choose_file(mods / "window.glb")
    wait_for((mods / "window.glb").exists, "the animation")
    cli("export", fort, mods / "command.glb")
    assert (mods / "window.glb").read_bytes() == (mods / "command.glb").read_bytes()

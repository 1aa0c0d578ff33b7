# SPDX-License-Identifier: GPL-3.0-or-later
"""Legs against their scene, routes round its walls, and a site's results, on the command line."""

import math
from xml.etree import ElementTree

import gltf
import pytest
import yard


def make_site(folder, *places, settings="", extra=""):
    nodes = "".join(
        f'<node name="n{i}"><position x="{x}" y="{y}" z="{z}"/>{extra}<waypoint speed="2"/></node>'
        for i, (x, y, z) in enumerate(places)
    )
    site = folder / "site.xml"
    agent = '<agent name="a" curwaypoint="n0"/>'
    site.write_text(f'<waypoints><path name="p">{agent}{nodes}</path></waypoints>')
    yard.build_around(site, settings)
    return site


def problems(cli, site):
    return [
        (each["code"], each["message"]) for each in cli("check", "--json", site).json["problems"]
    ]


def places(site):
    positions = ElementTree.parse(site).iterfind("path/node/position")
    return [tuple(float(position.get(axis)) for axis in "xyz") for position in positions]


WALKER = "[Walker 1]\nPath=p\n"


@pytest.mark.parametrize(
    "start, end, settings, code, words",
    [
        ((0, 0, 4), (10, 0, 4), "", None, ""),
        ((0, 0, 10), (10, 0, 10), "", "through-wall", "goes through a wall"),
        ((0, 0, 4.8), (10, 0, 4.8), "", "through-wall", "within 0.20 m"),
        ((0, 0, 4), (10, 0, 4), WALKER + "Radius=1.5", "through-wall", "within 1.00 m"),
        ((0, 0, 4), (10, 0, 4), "[Body 1]\nAgent=a\nRadius=1.5", "through-wall", "within 1.00 m"),
        ((0, 0, 4), (10, 0, 4), WALKER + "Height=2.5", "through-wall", "low ceiling"),
        ((0, 0, 0), (0, 0.5, 9), "", None, ""),
        ((0, 0, 0), (0, 12, 9), "", "off-ground", "12.00 m above"),
        ((0, 0, 0), (0, 12, 9), "FlyingPaths=p;", None, ""),
        ((0, 1, 10), (10, 1, 10), "FlyingPaths=p;", "through-wall", "goes through a wall"),
        ((0, 0, 0), (-15, 0, 0), "", "off-ground", "leaves the scene"),
    ],
)
def test_a_leg_must_fit_its_scene(cli, tmp_path, start, end, settings, code, words):
    found = problems(cli, make_site(tmp_path, start, end, settings=settings))
    assert [(each, words in message) for each, message in found] == ([(code, True)] if code else [])


def test_a_route_goes_through_the_gate(cli, tmp_path):
    site = make_site(tmp_path, (0, 0, 10), (10, 0, 10))
    before = site.read_text()
    cli("route", site, "--node", "n1", "--dry-run")
    assert "no way" in cli("route", site, "--node", "n1", "--radius", "1.1", status=1).stderr
    cli("route", site, "--node", "n0", status=None)
    assert site.read_text() == before

    cli("route", site, "--node", "n1")
    way = places(site)
    assert problems(cli, site) == []
    assert (way[0], way[-1]) == ((0, 0, 10), (10, 0, 10)) and 3 <= len(way) <= 6
    assert all(y == 0 and math.dist((x, z), yard.GATE) < 1.5 for x, y, z in way[1:-1])


@pytest.mark.parametrize(
    "tolerance, is_cut",
    [('x="2" z="2"', True), ('y="0.1" z="1"', True), ('x="0.15" z="0.15"', False), ("", False)],
)
def test_a_tolerance_must_not_cut_through_a_corner(cli, examples, tmp_path, tolerance, is_cut):
    site = make_site(tmp_path, (-9, 0, 0), (9, 0, 0))
    mesh = examples / "patrol/house.mesh"
    site.with_suffix(".muster").write_text(f"[Muster]\nVersion=1\nScene={mesh}\n")
    cli("route", site, "--node", "n1")
    parts = f'"n0"><startpos x="-9"/><tolerance {tolerance}/></agent>'
    site.write_text(site.read_text().replace('"n0"/>', parts))
    assert [(code, "“a” turns early" in text) for code, text in problems(cli, site)] == [
        ("through-wall", True)
    ] * is_cut


def test_a_building_without_terrain_is_gone_round(cli, examples, tmp_path):
    site = make_site(tmp_path, (-9, 0, 0), (9, 0, 0))
    mesh = examples / "patrol/house.mesh"
    site.with_suffix(".muster").write_text(f"[Muster]\nVersion=1\nScene={mesh}\n")
    assert [code for code, _ in problems(cli, site)] == ["through-wall"]
    cli("route", site, "--node", "n1")
    assert problems(cli, site) == []
    assert all(y == 0 and 2.29 < abs(z) < 3.2 for _, y, z in places(site)[1:-1])


FLAT_ROOF = [(-3, 4, -3), (-3, 4, 3), (3, 4, 3), (3, 4, -3)]
UNDERSIDE = [(x, 3.8, z) for x, _, z in reversed(FLAT_ROOF)]
STEEP_ROOF = [(x, 8 + x * 1.5, z) for x, _, z in FLAT_ROOF]


def use_scene(site, *faces):
    site.with_name("hall.obj").write_text(
        "".join(
            "".join(f"v {x} {y} {z}\n" for x, y, z in face) + "f -4 -3 -2 -1\n" for face in faces
        )
    )
    site.with_suffix(".muster").write_text("[Muster]\nVersion=2\nScene=hall.obj\n")


@pytest.mark.parametrize(
    "faces, goes_under",
    [([FLAT_ROOF], False), ([STEEP_ROOF], False), ([FLAT_ROOF, UNDERSIDE], True)],
)
def test_a_way_without_terrain_agrees_with_the_check(cli, tmp_path, faces, goes_under):
    """A roof with no underside cannot be told from a hill. An arch can, and is walked under."""
    site = make_site(tmp_path, (-9, 0, 0), (9, 0, 0))
    post = [(0, 0, -0.5), (0, 0, 0.5), (0, 3, 0.5), (0, 3, -0.5)]
    use_scene(site, *faces, post, post[::-1])
    cli("route", site, "--node", "n1")
    assert problems(cli, site) == []
    assert (max(abs(z) for _, _, z in places(site)) < 3) == goes_under


def test_a_leg_under_a_steep_slope_is_inside(cli, tmp_path):
    site = make_site(tmp_path, (-1, 0, 0), (1, 0, 0))
    use_scene(site, STEEP_ROOF)
    assert problems(cli, site) == [
        ("through-wall", "The leg to “n1” lies inside a solid part of the scene")
    ]


def test_a_model_is_a_marker_only_in_the_preview(cli, tmp_path):
    gltf.knight().write(tmp_path / "knight.glb")
    site = make_site(tmp_path, (0, 0, 0), extra='<entity meshFile="knight.glb"/>')
    assert [code for code, _ in problems(cli, site)] == ["foreign-mesh"]


def test_settings_that_are_not_used_are_named(cli, tmp_path):
    site = make_site(tmp_path, (0, 0, 10), (10, 0, 10))
    site.with_suffix(".muster").write_text("[Muster]\nVersion=99\nScene=yard.obj\n")
    assert [code for code, _ in problems(cli, site)] == ["bad-settings"]


def test_the_quarry_runs_for_an_hour(cli, examples):
    result = cli("simulate", "--json", examples / "quarry.xml").json
    agents, nodes = (
        {row["name"]: row for row in result["summary"][table]} for table in ("agents", "nodes")
    )
    assert result["conflicts"] == [] and problems(cli, examples / "quarry.xml") == []
    assert list(agents) == ["truck1", "truck2", "truck3", "loader"]
    for agent in agents.values():
        assert agent["moving"] + agent["waiting"] + agent["blocked"] == pytest.approx(3600)
    tipped = sum(
        (event["node"], event["kind"]) == ("crusher", "arrive")
        for agent in result["agents"]
        for event in agent["events"]
    )
    assert nodes["crusher"]["per_hour"] == nodes["crusher"]["arrivals"] == tipped > 100

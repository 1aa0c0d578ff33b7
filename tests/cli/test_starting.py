# SPDX-License-Identifier: GPL-3.0-or-later
"""New trees, units with a role, resources and cell maps, on the command line."""

from xml.etree import ElementTree

import pytest
from snapshots import snapshot

ENGINES = "megaglest", "gae", "gae-0.3.2"


@pytest.fixture
def people(cli, own_home, tmp_path):
    cli("new", "tree", tmp_path / "mod")
    return tmp_path / "mod/factions/people"


def values(path, query, attribute="name"):
    return [element.get(attribute) for element in ElementTree.parse(path).iterfind(query)]


def unit_of(faction, name):
    return faction / f"units/{name}/{name}.xml"


def test_a_new_tree_can_be_played(cli, people):
    assert cli("check", "--json", people.parents[1]).json["problems"] == []
    for engine in ENGINES:
        cli("check", "--strict", "--engine", engine, people.parents[1])
    items = cli("tech", "--json", people).json["items"]
    assert {item["name"] for item in items} == {"town_hall", "recruit", "training", "villager"}
    assert all(item["earliest"] is not None for item in items)
    assert (
        cli("duel", "--json", unit_of(people, "recruit"), unit_of(people, "town_hall")).json[
            "winner"
        ]
        == "a"
    )
    for command in ("harvest", "build"):
        cli("play", unit_of(people, "villager"), "--command", command)


@pytest.mark.parametrize(
    "role, maker, commands",
    [
        ("worker", "town_hall", "stop move harvest build repair"),
        ("building", "villager", "produce"),
        ("soldier", "town_hall", "stop move attack"),
        ("archer", "town_hall", "stop move attack"),
    ],
)
def test_a_unit_with_a_role(cli, people, role, maker, commands):
    cli("new", "unit", people, "new", "--role", role, "--made-by", maker)
    assert values(unit_of(people, "new"), "commands/command/type", "value") == commands.split()
    assert ("true" in values(unit_of(people, "new"), ".//projectile", "value")) == (
        role == "archer"
    )
    assert cli("check", "--json", people.parents[1]).json["problems"] == []
    for engine in ENGINES:
        cli("check", "--strict", "--engine", engine, people.parents[1])
    assert cli("tech", "--json", people, "--goal", "new").json["steps"][-1]["by"] == maker


def test_a_role_fits_another_trees_resources(cli, own_home, outpost):
    settlers = outpost / "factions/settlers"
    for role in ("worker", "building"):
        cli("new", "unit", settlers, f"new_{role}", "--role", role)
    worker, building = unit_of(settlers, "new_worker"), unit_of(settlers, "new_building")
    assert values(worker, ".//harvested-resources/*") == ["stone", "wood"]
    assert values(worker, ".//buildings/*") == ["hall"]
    assert values(worker, "parameters/resource-requirements/*") == ["stone"]
    assert values(building, "parameters/resources-stored/*") == ["stone", "wood"]
    cli("check", outpost)


@pytest.mark.parametrize(
    "options, status",
    [("--role wizard", 2), ("--role building --made-by town_hall", 1), ("--made-by nobody", 1)],
)
def test_a_refused_unit_leaves_nothing(cli, people, options, status):
    before = snapshot(people)
    cli("new", "unit", people, "new", *options.split(), status=status)
    assert snapshot(people) == before


def test_a_new_deposit_gets_a_free_number(cli, people):
    resources = people.parents[1] / "resources"
    cli("new", "resource", people.parents[1], "iron")
    cli("new", "resource", people.parents[1], "silver", "--from", resources / "gold")
    cli("new", "resource", people.parents[1], "iron", status=1)
    numbers = [
        values(path, ".//resource-number", "value") for path in sorted(resources.glob("*/*.xml"))
    ]
    assert numbers == [["1"], ["3"], ["4"], ["2"], []]
    cli("check", "--strict", people.parents[1])


def test_a_size_carries_its_cell_map_along(cli, people):
    hall = unit_of(people, "town_hall")
    before = hall.read_bytes()
    cli("set", hall, "--xpath", "//parameters", "size=6")
    assert values(hall, ".//cellmap/row", "value") == ["111111"] * 4 + ["110011"] * 2
    cli("set", hall, "--xpath", "//parameters", "size=3")
    assert hall.read_bytes() == before

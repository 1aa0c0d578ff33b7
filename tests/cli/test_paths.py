# SPDX-License-Identifier: GPL-3.0-or-later
"""Conflicts, retiming and importing on the command line."""

import math
from xml.etree import ElementTree

import pytest

CLEAN = "name,x,y,z,speed,wait\nTür,1.5,0,-2,2,0\nb,1234.25,1,4,3,0.5\n"


def crossing(path, speed):
    """Both are at the origin after 10 m."""
    paths = "".join(
        f'<path name="{name}"><agent name="{name}" curwaypoint="{name}-10"/>'
        + "".join(
            f'<node name="{name}{at}"><position {axis}="{at}"/><waypoint speed="{speed}"/></node>'
            for at in (-10, 10)
        )
        + "</path>"
        for name, axis in (("truck", "x"), ("walker", "z"))
    )
    path.write_text(f"<waypoints>{paths}</waypoints>")
    return path


@pytest.mark.parametrize("speed", [1, 100_000])
def test_conflicts(cli, tmp_path, speed):
    site, half = crossing(tmp_path / "site.xml", speed), math.sqrt(0.5)
    assert "conflicts" not in cli("simulate", "--json", site).json
    [conflict] = cli("simulate", "--json", "--clearance", "1", site, status=1).json["conflicts"]
    assert conflict["agents"] == ["truck", "walker"]
    assert [conflict[key] * speed for key in ("from", "time", "to")] == pytest.approx(
        [10 - half, 10, 10 + half]
    )
    assert conflict["distance"] == pytest.approx(0, abs=1e-6)

    site.with_suffix(".muster").write_text("[Muster]\nVersion=1\n[Body 1]\nAgent=truck\nRadius=1\n")
    assert cli("simulate", "--json", site, status=1).json["conflicts"] == [conflict]
    assert "too-near" in cli("check", site).stdout
    assert cli("simulate", "--json", "--clearance", "0", site).json["conflicts"] == []
    cli("simulate", "--clearance", "-1", site, status=2)


def arrival(cli, path, agent, node):
    agents = {agent["name"]: agent for agent in cli("simulate", "--json", path).json["agents"]}
    return next(event["time"] for event in agents[agent]["events"] if event["node"] == node)


@pytest.mark.parametrize("means, attribute", [("speed", "speed="), ("wait", "duration=")])
def test_retime(cli, patrol, means, attribute):
    before = patrol.read_text().splitlines()
    retime = ["retime", patrol, "--agent", "sentry", "--node", "stairs", "--by", means, "--at"]
    assert "at the earliest" in cli(*retime, "1", status=1).stderr
    assert patrol.read_text().splitlines() == before
    assert cli(*retime, "42.5", "--json").json["moved"] == ["captain"]
    assert arrival(cli, patrol, "sentry", "stairs") == pytest.approx(42.5, abs=0.01)
    after = patrol.read_text().splitlines()
    assert all(old == new or attribute in new for old, new in zip(before, after, strict=True))


@pytest.mark.parametrize(
    "agent, node, cause",
    [
        ("captain", "gatehouse", "starts further on"),
        ("courier", "stairs", "not on the path"),
        ("nobody", "stairs", "no agent"),
    ],
)
def test_retime_refuses(cli, patrol, agent, node, cause):
    assert (
        cause
        in cli("retime", patrol, "--agent", agent, "--node", node, "--at", "9", status=1).stderr
    )


def test_retime_names_the_state_that_holds_an_agent(cli, patrol):
    patrol.write_text(patrol.read_text().replace('level="0.0"', 'level="1"'))
    patrol.with_suffix(".muster").write_text(
        "[Muster]\nVersion=1\n[Cue 1]\nAgent=sentry\nState=alarm\nLevel=1\nTime=12\n"
    )
    result = cli("retime", patrol, "--agent", "courier", "--node", "well", "--at", "9", status=1)
    assert "waits for a state at gate, and so reaches well at 12.0" in result.stderr


@pytest.fixture
def imported(cli, tmp_path):
    def run(content, status=0):
        route, site = tmp_path / "route.csv", tmp_path / "site.xml"
        site.unlink(missing_ok=True)
        route.write_bytes(content if isinstance(content, bytes) else content.encode())
        result = cli("import", site, route, "--path", "way", status=status)
        assert site.exists() == (status == 0)
        return site.read_text() if status == 0 else result.stderr

    return run


def positions(text):
    places = ElementTree.fromstring(text.encode()).iterfind("path/node/position")
    return [tuple(float(place.get(axis)) for axis in "xyz") for place in places]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        "Survey, north side\n\n" + CLEAN.replace("\n", "\n,,,,,\n"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace("1234.25", '"1,234.25"'),
        'Wait (s); Z; Y; X [m]; Note; Speed; NAME\n;-2;0;1,5;"a;b";2;Tür\n0,5;4;1;1.234,25;;3;b',
    ],
)
def test_import_as_spreadsheets_save(imported, content):
    assert imported(content) == imported(CLEAN)


@pytest.mark.parametrize(
    "content, point",
    [("1,2", (1, 0, 2)), ("1,2,3", (1, 2, 3)), ("x,y\n1,2", (1, 0, 2)), ("1,5;2", (1.5, 0, 2))],
)
def test_import_axes(imported, content, point):
    assert positions(imported(content)) == [point]


@pytest.mark.parametrize(
    "content, cause",
    [
        ("x,z\n1,2\n3,four", "Row 3: “four” is not a number"),
        ("x,z\n1,2\n\n3,", "Row 4: the coordinate in column 2 is missing"),
        ("x,z\n1,5,2,5", "Row 2: it has more cells"),
        ("x\tz\n1,234\t2", "Row 2: “1,234” is ambiguous"),
        ("x,z,wait\n1,2,-1", "Row 2: the wait “-1” is negative"),
        ("x (ft),z\n1,2", "is not in metres"),
        ("x,z\nnan,2", "Row 2"),
        ("name,x,z\na,1,2\nb,5,4\nTotal,6,6", "Row 4: “Total” adds up"),
        ("x,z\n", "no rows"),
    ],
)
def test_import_names_the_bad_row(imported, content, cause):
    assert cause in imported(content, status=1)


def test_import_adds_to_a_path(cli, patrol, tmp_path):
    (tmp_path / "more.csv").write_text("name,x,z\nwell,1,2\n<&>,3,4\n")
    result = cli("import", "--json", patrol, tmp_path / "more.csv", "--path", "delivery").json
    assert (result["added"], result["renamed"]) == (2, 1)
    nodes = ElementTree.parse(patrol).iterfind("path[2]/node")
    assert [node.get("name") for node in nodes][-3:] == ["storehouse", "well_2", "<&>"]
    cli("check", patrol)


def import_positions(cli, tmp_path, text, *options):
    (tmp_path / "route.csv").write_text(text)
    cli("import", tmp_path / "new.xml", tmp_path / "route.csv", "--path", "p", *options)
    positions = ElementTree.parse(tmp_path / "new.xml").iter("position")
    (tmp_path / "new.xml").unlink()
    return [tuple(position.get(axis) for axis in "xyz") for position in positions]


def test_a_survey_needs_its_height_named(cli, tmp_path):
    survey = "X,Y,Z\n1,0,5\n4,30,6\n"
    (tmp_path / "route.csv").write_text(survey)
    arguments = ("import", tmp_path / "new.xml", tmp_path / "route.csv", "--path", "p")
    assert "--up" in cli(*arguments, status=1).stderr
    assert "--up" in cli(*arguments, "--up", "x", status=2).stderr
    assert not (tmp_path / "new.xml").exists()
    (tmp_path / "route.csv").write_text("X,Y,Z\n500100,6100200,31\n500190,6100201,32\n")
    assert "--up" in cli(*arguments, status=1).stderr
    assert import_positions(cli, tmp_path, survey, "--up", "z") == [
        ("1.0", "5.0", "0.0"),
        ("4.0", "6.0", "-30.0"),
    ]
    assert import_positions(cli, tmp_path, survey, "--up", "y")[1] == ("4.0", "30.0", "6.0")
    assert import_positions(cli, tmp_path, "x,y\n1,2\n", "--up", "z") == [("1.0", "0.0", "-2.0")]


@pytest.mark.parametrize("head", ["# x,y", "#x_m,y_m", "// X (m),Y (m)", "# from a drone, 2 rows"])
def test_a_header_may_be_a_comment(cli, tmp_path, head):
    assert import_positions(cli, tmp_path, f"{head}\n0,0\n4,1.5\n")[1] == ("4.0", "0.0", "1.5")


def test_waiting_ones_turn_is_not_being_blocked(cli, tmp_path):
    site = crossing(tmp_path / "site.xml", 1)
    wait = '<waypoint speed="1"><waitstate agent="walker" state="past" level="1"/></waypoint>'
    site.write_text(site.read_text().replace('<waypoint speed="1"/>', wait, 1))

    def simulate(cue, status):
        agents = cli("simulate", "--json", site, "--until", "5", "--cue", cue, status=status).json[
            "agents"
        ]
        return agents[0]["outcome"], max(event["time"] for event in agents[0]["events"]) <= 5

    assert simulate("walker.past=1@walker:walker10", 0) == ("running", True)
    assert simulate("walker.past=1@60", 0) == ("running", True)
    assert simulate("walker.past=2@walker:walker10", 1) == ("blocked", True)
    assert simulate("walker.past=1@truck:truck10", 1) == ("blocked", True)

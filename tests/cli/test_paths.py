# SPDX-License-Identifier: GPL-3.0-or-later
"""Conflicts and retiming on the command line."""

import math

import pytest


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

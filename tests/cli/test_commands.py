"""The contract of muster-cli, on the examples."""

import math
import os

import pytest


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_examples_have_no_problem(cli, examples):
    assert cli("check", "--strict", "--json", examples).json == {"files": 7, "problems": []}


def test_check_names_the_place(cli, guard):
    guard.write_text(guard.read_text().replace('<speed value="220"', '<speed value="2.5"'))
    line = guard.read_text().split("2.5")[0].count("\n") + 1
    first = cli("check", "guard.xml", status=1, cwd=guard.parent).stdout.splitlines()[0]
    assert first.startswith(f"guard.xml:{line}:4: error: ") and first.endswith(" [bad-value]")
    (problem,) = cli("check", "--json", guard, status=1).json["problems"]
    assert (problem["severity"], problem["stage"], problem["line"]) == ("error", "load", line)


def test_strict_and_no_assets(cli, guard):
    (guard.parent / "models/walking.g3d").unlink()
    cli("check", guard)
    cli("check", "--strict", guard, status=1)
    cli("check", "--strict", "--no-assets", guard)


@pytest.mark.parametrize(
    "text, cause", [("", "empty"), ("<scene/>", "neither"), (None, "No such file")]
)
def test_unusable_files(cli, tmp_path, text, cause):
    if text is not None:
        (tmp_path / "a.xml").write_text(text)
    assert cause in cli("check", "--json", tmp_path / "a.xml", status=2).json["error"]


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "frobnicate",
        "check",
        "check --engine x FILE",
        "get FILE speed",
        "set FILE --type move speed",
        "simulate FILE",
        "get FILE --xpath [ speed",
    ],
)
def test_wrong_usage(cli, guard, arguments):
    assert cli(*(guard if word == "FILE" else word for word in arguments.split()), status=2).stderr


def test_get(cli, guard, patrol):
    output = cli("get", guard, "--type", "attack", "speed", "sound/@start-time", "min-range").stdout
    assert output == f"{guard}\tattack_skill\t100\t0.5\t1\n"
    assert cli("get", patrol, "--node", "well", "position/@x").stdout.endswith("\twell\t-2.0\n")
    assert len(cli("get", patrol, "--xpath", "//agent", "@curwaypoint").stdout.splitlines()) == 3
    cli("get", guard, "--skill", "absent", "speed", status=1)


def test_set_changes_only_the_value(cli, guard):
    before = guard.read_text()
    diff = cli("set", "--dry-run", guard, "--skill", "move_skill", "speed*=1.125").stdout
    assert '+\t\t\t<speed value="248"/>' in diff and guard.read_text() == before
    cli("set", guard, "--skill", "move_skill", "speed+=20", "anim-speed=0140")
    assert guard.read_text() == before.replace('<speed value="220"', '<speed value="240"')


def test_set_adds_a_known_element(cli, patrol):
    before = patrol.read_text()
    cli("set", patrol, "--node", "storehouse", "waypoint/wait/@duration=2")
    added = '<waypoint speed="1.0">\n\t\t\t\t<wait duration="2" />\n\t\t\t</waypoint>'
    assert patrol.read_text() == before.replace('<waypoint speed="1.0" />', added)


@pytest.mark.parametrize(
    "assignment",
    [
        "speed=1.5",
        "sped=1",
        "attack-type=magic",
        "sound/sound-file/@path=absent.wav",
        "name=die_skill",
    ],
)
def test_set_refuses_and_writes_nothing(cli, outpost, assignment):
    before = snapshot(outpost)
    assert cli("set", outpost, "--type", "attack", "ep-cost=1", assignment, status=1).stderr
    assert snapshot(outpost) == before


def test_rename(cli, guard, patrol):
    before = guard.read_text()
    cli("rename", guard, "--skill", "move_skill", "die_skill", status=1)
    cli("rename", guard, "--skill", "move_skill", "No Way", status=1)
    cli("rename", guard, "--skill", "move_skill", "march")
    assert guard.read_text() == before.replace('"move_skill"', '"march"')
    before = patrol.read_text()
    cli("rename", patrol, "--agent", "sentry", 'a<"b">')
    assert patrol.read_text() == before.replace('"sentry"', '"a&lt;&quot;b&quot;&gt;"')
    assert sorted(path.name for path in patrol.parent.iterdir()) == ["outpost", "patrol.xml"]


def test_timing(cli, guard):
    result = cli("timing", "--json", "--engine", "megaglest", guard).json
    assert (result["engine"], result["frames_per_second"]) == ("megaglest", 40)
    assert result["skills"][2] == {
        "name": "attack_skill",
        "type": "attack",
        "cycle_frames": 40,
        "animation_frames": 51,
        "sound_frames": [27],
        "hit_frames": [27],
        "damage": 120,
        "damage_per_second": pytest.approx(120 * 40 / 51),
    }
    commands = cli("timing", "--json", guard.parent.parent / "hall/hall.xml").json["commands"]
    assert commands[1]["jobs"] == [{"target": "steel", "frames": 40 * 13}]


def test_simulate(cli, patrol):
    result = cli("simulate", "--json", patrol, "--cue", "sentry.alarm=1@0", status=1).json
    sentry, _, courier = result["agents"]
    assert sentry["outcome"] == "finished"
    assert sentry["events"][0]["time"] == pytest.approx(2.5 * math.sqrt(2) / 2, abs=1e-12)
    assert courier["waiting_for"] == [{"agent": "sentry", "state": "alarm", "level": 0}]
    cli("simulate", patrol, "--cue", "sentry.alarm=1@0", "--cue", "sentry.alarm=0@captain:stairs")
    assert (
        cli("simulate", "--json", "--loop", "--until", "90", patrol).json["agents"][0]["outcome"]
        == "running"
    )
    patrol.with_suffix(".muster").write_text(
        "[Muster]\nVersion=1\n[Cue 1]\nAgent=sentry\nState=alarm\nLevel=1\nTime=0\n"
    )
    cli("simulate", patrol, status=1)


def test_level_that_is_no_number(cli, patrol):
    patrol.write_text(patrol.read_text().replace('level="0.0"', 'level="STATE_LEVEL"'))
    assert "STATE_LEVEL" in cli("check", patrol, status=1).stdout
    assert "STATE_LEVEL" in cli("simulate", patrol, status=1).stdout


def test_names_cannot_steer_a_terminal(cli, patrol):
    patrol.write_text(patrol.read_text().replace('"well"', '"a&#155;2J&#10;b"'))
    for arguments in (["simulate"], ["simulate", "--json"], ["get", "--xpath", "//node"]):
        keys = ["@name"] if "get" in arguments else []
        assert "\x9b" not in cli(*arguments, patrol, *keys).stdout


@pytest.mark.parametrize("name", ["de_DE", "tr_TR"])
def test_locale_changes_no_byte(cli, patrol, locales, name):
    before = patrol.read_text()
    environment = os.environ | locales(name)
    cli("set", patrol, "--node", "battlement", "position/@x*=1.25", env=environment)
    assert patrol.read_text() == before.replace('x="2.0"', 'x="2.5"')
    assert (
        cli("simulate", "--json", patrol, env=environment).json
        == cli("simulate", "--json", patrol).json
    )

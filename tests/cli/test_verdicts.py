"""Verdicts that depend on more than the faulty line."""

import re


def problems_of(cli, *arguments):
    return cli("check", "--json", *arguments, status=None).json["problems"]


def test_stuck_skill_is_a_note_unless_a_command_uses_it(cli, megapack):
    unit = megapack / "factions/tech/units/swordman/swordman.xml"
    text = re.sub(r'("move_skill"/>.*?<speed value=")\d+', r"\g<1>0", unit.read_text(), 1, re.S)

    def severities(text):
        unit.write_text(text)
        return [p["severity"] for p in problems_of(cli, unit) if p["code"] == "stuck-skill"]

    assert severities(text) == ["warning"]
    assert severities(text.replace('<move-skill value="move_skill"', '<move-skill value="x"')) == [
        "note"
    ]


def test_last_waypoint_needs_no_speed(cli, patrol):
    nodes = (
        '<node name="a"><waypoint speed="{}"/></node><node name="b"><waypoint speed="{}"/></node>'
    )
    for speeds, count in (((1, 0), 0), ((0, 1), 1)):
        patrol.write_text(f'<waypoints><path name="p">{nodes.format(*speeds)}</path></waypoints>')
        assert [p["code"] for p in problems_of(cli, patrol)].count("zero-speed") == count


def test_deadlock_is_a_problem(cli, patrol):
    def path(name, other):
        return (
            f'<path name="{name}"><agent name="{name}" curwaypoint="{name}1"/>'
            f'<node name="{name}1"><waypoint speed="1">'
            f'<waitstate agent="{other}" state="go" level="1"/></waypoint></node>'
            f'<node name="{name}2"><position x="5"/><waypoint speed="1"/></node></path>'
        )

    def cue(number, name):
        return f"[Cue {number}]\nAgent={name}\nState=go\nLevel=1\nWaypoint={name}2\n"

    patrol.write_text(f'<waypoints>{path("a", "b")}{path("b", "a")}</waypoints>')
    patrol.with_suffix(".muster").write_text("[Muster]\nVersion=1\n" + cue(1, "a") + cue(2, "b"))
    assert "deadlock" in [p["code"] for p in problems_of(cli, patrol)]


def test_object_names_are_unique(cli, patrol):
    node = '<node name="{}"><light name="lamp"/><waypoint speed="1"/></node>'
    patrol.write_text(
        f'<waypoints><path name="p">{node.format(1)}{node.format(2)}</path></waypoints>'
    )
    assert "duplicate-object-name" in [p["code"] for p in problems_of(cli, patrol)]


def test_cue_that_nobody_hears(cli, patrol):
    warnings = cli("simulate", "--json", patrol, "--cue", "sentyr.ready=1@2").json["warnings"]
    assert any("sentyr" in warning for warning in warnings)


def test_discount_is_deprecated(cli, guard):
    worker = guard.parents[1] / "worker/worker.xml"
    assert problems_of(cli, worker) == []
    worker.write_text(worker.read_text().replace("cost-modifier discount=", "discount value="))
    assert [problem["code"] for problem in problems_of(cli, worker)] == ["deprecated"]


def test_particle_verdict_depends_on_the_overrides(cli, megapack):
    """The first reference replaces the texture that is missing, and the second does not."""
    unit = megapack / "factions/tech/units/swordman/swordman.xml"
    smoke = megapack / "factions/tech/units/blacksmith/smoke_particles.xml"
    text = re.sub(r'(<texture [^>]*path=")[^"]*', r"\1none.bmp", smoke.read_text())
    unit.with_name("smoke.xml").write_text(text)
    overridden = '<particle-file path="smoke.xml"><texture value="false"/></particle-file>'
    original = unit.read_text()
    for rest, count in (("", 0), ('<particle-file path="smoke.xml"/>', 1)):
        particles = f'<particles value="true">{overridden}{rest}</particles></skill>'
        unit.write_text(original.replace("</skill>", particles, 1))
        assert sum("none.bmp" in p["message"] for p in problems_of(cli, unit)) == count

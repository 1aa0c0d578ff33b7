# SPDX-License-Identifier: GPL-3.0-or-later
"""Duels and upgrades, against the fights that were measured in MegaGlest 3.13.0 and GAE."""

import csv
import re
from pathlib import Path

import pytest


def measured(name):
    with open(Path(__file__).parents[1] / "engine" / name) as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


FIGHTS, GAE_FIGHTS = measured("duels.tsv"), measured("gae-duels.tsv")

USUAL = dict(
    size=1,
    height=2,
    max_hp=1000,
    hp_regeneration=0,
    max_ep=0,
    ep_regeneration=0,
    armor=0,
    stop_speed=1000,
    strength=100,
    multiplier=1,
    range=1,
    speed=100,
    anim_speed=100,
    start_time=0.5,
    ep_cost=0,
    splash_radius="",
    trajectory="",
    flight_speed="",
    offset="0 0 0",
    upgrades="",
    levels=0,
    boost="",
    variance=0,
    effects="",
    emanations="",
)


def values(**settings):
    return "".join(f'<{key.replace("_", "-")} value="{value}"/>' for key, value in settings.items())


def bonuses(text):
    """From the table's spelling, such as max-hp=20%/3."""
    return "".join(
        f'<{name} value="{value}" value-percent-multiplier="{str(bool(percent)).lower()}"'
        + (f' regeneration="{regeneration}"/>' if regeneration else "/>")
        for name, value, percent, regeneration in re.findall(r"([\w-]+)=(-?\d+)(%?)/?(-?\d*)", text)
    )


def gae_bonuses(text):
    """From the table's spelling, in which armor=20% is a multiplier of 1.2."""
    pairs = re.findall(r"([\w-]+)=(-?\d+)(%?)", text)
    flat = {name: value for name, value, percent in pairs if not percent}
    scaled = {name: f"{1 + int(value) / 100:.2f}" for name, value, percent in pairs if percent}
    return (
        f"<static-modifiers>{values(**flat)}</static-modifiers>"
        f"<multipliers>{values(**scaled)}</multipliers>"
    )


def section(name, content):
    return f"<{name}>{content}</{name}>" if content else ""


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def attack_skill(name, side):
    flies = str(bool(side["trajectory"])).lower()
    splashes = str(side["splash_radius"] != "").lower()
    return (
        "<skill>"
        + values(type="attack", name="hit", ep_cost=side["ep_cost"], speed=side["speed"])
        + values(anim_speed=side["anim_speed"], attack_strenght=side["strength"], attack_type=name)
        + values(attack_var=side["variance"], attack_range=side["range"])
        + values(attack_start_time=side["start_time"])
        + '<attack-fields><field value="land"/></attack-fields>'
        + f'<projectile value="{flies}"><particle value="true" path="shot.xml"/></projectile>'
        + f'<splash value="{splashes}">'
        + values(radius=side["splash_radius"], damage_all=side.get("hurts_all", "false"))
        + f'</splash>{section("effects", side["effects"])}</skill>'
    )


def make_side(faction, name, side):
    """Gives the unit's file, and its options."""
    boost = (
        f'<attack-boost>{values(radius=9, target="ally")}{bonuses(side["boost"])}</attack-boost>'
    )
    unit = write(
        faction / f"units/{name}/{name}.xml",
        "<unit><parameters>"
        + values(size=side["size"], height=side["height"], armor=side["armor"], armor_type=name)
        + f'<max-hp value="{side["max_hp"]}" regeneration="{side["hp_regeneration"]}"/>'
        + f'<max-ep value="{side["max_ep"]}" regeneration="{side["ep_regeneration"]}"/>'
        + "<levels>"
        + '<level name="elite" kills="9"/>' * int(side["levels"] or 0)
        + "</levels>"
        + section("emanations", side["emanations"])
        + "</parameters><skills><skill>"
        + values(type="stop", name="stop", speed=side["stop_speed"])
        + f'</skill><skill>{values(type="move", name="aura")}{boost}</skill>'
        + (attack_skill(name, side) if side["strength"] else "")
        + "</skills></unit>",
    )
    x, y, z = (side["offset"] or "0 0 0").split()
    write(
        unit.with_name("shot.xml"),
        f'<p><offset x="{x}" y="{y}" z="{z}"/><trajectory type="{side["trajectory"]}">'
        + f'{values(speed=side["flight_speed"])}</trajectory></p>',
    )
    options = [f"--{name}-level={side['levels'] or 0}"] + [f"--{name}-boost={name}/aura"] * bool(
        side["boost"]
    )
    for number, text in enumerate(filter(None, side["upgrades"].split("|"))):
        write(
            faction / f"upgrades/{name}{number}/{name}{number}.xml",
            f'<upgrade><effects><unit name="{name}"/></effects>'
            f'{side.get("markup", bonuses)(text)}</upgrade>',
        )
        options.append(f"--{name}-upgrade={name}{number}")
    return unit, options


@pytest.fixture
def fight(cli, tmp_path):
    def fight(a, b, *options, engine="megaglest"):
        a, b, tree = USUAL | a, USUAL | b, tmp_path / "arena"
        multipliers = "".join(
            f'<damage-multiplier attack="{own}" armor="{other}" value="{side["multiplier"] or 1}"/>'
            for own, other, side in (("a", "b", a), ("b", "a", b))
        )
        write(
            tree / "arena.xml",
            f"<tech-tree><damage-multipliers>{multipliers}</damage-multipliers></tech-tree>",
        )
        write(tree / "factions/both/both.xml", "<faction/>")
        first, a_options = make_side(tree / "factions/both", "a", a)
        second, b_options = make_side(tree / "factions/both", "b", b)
        return cli(
            "duel", "--json", f"--engine={engine}", first, second, *a_options, *b_options, *options
        ).json

    return fight


def figures(result):
    return [result[key] for key in ("winner", "death_frame", "end_frame", "winner_hp")]


def fight_row(fight, row, engine, **more):
    a, b = (
        {key[2:]: value for key, value in row.items() if key.startswith(side)} | more
        for side in ("a_", "b_")
    )
    return list(map(str, figures(fight(a, b, f"--at={row['dx']},{row['dy']}", engine=engine))))


@pytest.mark.parametrize("row", FIGHTS, ids=range(2, len(FIGHTS) + 2))
def test_measured_fight(fight, row):
    assert fight_row(fight, row, "megaglest") == figures(row)


@pytest.mark.parametrize("row", GAE_FIGHTS, ids=range(2, len(GAE_FIGHTS) + 2))
def test_measured_fight_of_gae(fight, row):
    assert fight_row(fight, row, "gae", markup=gae_bonuses) == figures(row)


def effect(body, tag="effect", stacking="overwrite", target="foe", duration=3, more=""):
    return (
        f'<{tag} name="own" bias="neutral" stacking="{stacking}" duration="{duration}" '
        f'target="{target}" {more}>{body}</{tag}>'
    )


POISON = section("static-modifiers", values(hp_regeneration=-10))
UNARMED = dict(strength="")


@pytest.mark.parametrize(
    "a, b, expected",
    [
        (dict(effects=effect(POISON, stacking="stack")), UNARMED, ["a", 320, 320, 1000]),
        (dict(effects=effect(POISON)), UNARMED, ["a", 380, 380, 1000]),
        (dict(effects=effect(gae_bonuses("attack-strength=-50%"))), {}, ["a", 380, 380, 550]),
        (dict(effects=effect(gae_bonuses("attack-speed=-50%"))), {}, ["a", 380, 380, 500]),
        (
            dict(effects=effect(gae_bonuses("attack-speed=-50 attack-strength=-50"))),
            {},
            ["a", 380, 380, 100],
        ),
        (
            dict(
                emanations=effect(
                    gae_bonuses("attack-strength=50%"),
                    "emanation",
                    target="ally",
                    more='radius="3"',
                )
            ),
            UNARMED,
            ["a", 260, 260, 1000],
        ),
    ],
)
def test_measured_effects(fight, a, b, expected):
    assert figures(fight(a, b, "--at=1,0", engine="gae")) == expected


@pytest.mark.parametrize("at, winner", [("3,2", "a"), ("4,0", "none")])
def test_reach_of_an_emanation(fight, at, winner):
    aura = dict(emanations=effect(POISON, "emanation", more='radius="3"'))
    assert fight(aura, UNARMED, f"--at={at}", engine="gae")["winner"] == winner


def test_a_winner_of_gae_stays_in_the_line_of_fire(fight):
    shooter = dict(max_hp=300, range=7, trajectory="linear")
    fast, slow = shooter | dict(flight_speed=21), shooter | dict(flight_speed=13)
    assert figures(fight(fast, slow, "--at=7,0", engine="gae")) == ["draw", 112, 120, 0]


def test_a_splash_of_gae_centres_on_the_nearest_cell(fight):
    large = UNARMED | dict(size=2, max_hp=300)
    result = fight(dict(splash_radius=1), large, "--at=-2,0", engine="gae")
    assert figures(result) == ["a", 100, 100, 850]


def test_melee_twins_that_draw(fight):
    twin = dict(max_hp=327, strength=152, speed=53, anim_speed=47, start_time=0.64)
    assert figures(fight(twin, twin)) == ["draw", 228, 228, 0]


def test_twins(fight):
    twin = dict(max_hp=300)
    late, shooter = twin | dict(start_time=0.53), twin | dict(range=7, trajectory="linear")
    assert figures(fight(twin, twin)) == ["draw", 104, 104, 0]
    assert figures(fight(twin, late)) == ["a", 104, 104, 100]
    assert figures(fight(late, twin)) == ["draw", 104, 105, 0]
    fast = shooter | dict(flight_speed=21)
    assert figures(fight(fast, shooter | dict(flight_speed=17))) == ["draw", 116, 119, 0]
    assert figures(fight(fast, shooter | dict(flight_speed=13))) == ["a", 116, 116, 100]
    assert figures(fight(twin, twin, "--at=1,0", engine="gae")) == ["a", 100, 100, 100]


def test_range_and_no_end(fight):
    archer, dummy = dict(range=5), dict(strength="")
    assert fight(archer, dummy)["at"] == [5, 0]
    assert fight(archer, dummy, "--at=5,4")["winner"] == "a"
    beyond = fight(archer, dummy, "--at=5,5")
    assert (figures(beyond), beyond["out_of_range"]) == (["none", None, None, None], ["a"])
    assert fight(archer, dummy | dict(hp_regeneration=200))["winner"] == "none"
    assert fight(archer | dict(trajectory="linear", flight_speed=60), dummy)["winner"] == "none"
    assert fight(dict(strength=1), dummy | dict(max_hp=20000))["death_frame"] == 22 + 19999 * 41


def test_a_splash_can_hurt_its_own_unit(fight):
    bomber = dict(splash_radius=1, hurts_all="true")
    assert fight(bomber, dict(strength=""))["winner_hp"] == 1000 - 10 * 50


def test_odds_are_seeded(fight):
    gambler = dict(variance=60)
    rolls = fight(gambler, gambler)["rolls"]
    assert rolls == fight(gambler, gambler)["rolls"] and sum(rolls.values()) == 200
    assert min(rolls["a"], rolls["b"], rolls["draw"]) > 20
    assert "rolls" not in fight({}, {})


@pytest.mark.parametrize(
    "upgrades, expected",
    [
        ("attack-strenght=20%|attack-strenght=30%", dict(damage=150)),
        ("attack-strenght=10|attack-strenght=20%", dict(damage=120)),
        ("attack-strenght=20%|attack-strenght=10", dict(damage=110)),
        ("attack-strenght=20%|armor=5", dict(damage=100)),
        ("attack-strenght=29%", dict(damage=128)),
        ("attack-speed=50", dict(hit_frames=[20], animation_frames=37)),
        ("attack-speed=50 attack-range=10%", dict(hit_frames=[24], animation_frames=45)),
        ("attack-speed=50%", dict(cycle_frames=27, damage_per_second=100 * 40 / 67)),
    ],
)
def test_timing_with_upgrades(cli, tmp_path, upgrades, expected):
    write(tmp_path / "t/t.xml", "<tech-tree/>")
    unit, options = make_side(
        tmp_path / "t/factions/f", "a", USUAL | dict(upgrades=upgrades, anim_speed=60)
    )
    options = [option.replace("--a-", "--") for option in options]
    attack = cli("timing", "--json", "--engine=megaglest", unit, *options).json["skills"][-1]
    assert {key: attack[key] for key in expected} == pytest.approx(expected)


def test_percent_of_the_current_hit_points(fight):
    healer = dict(hp_regeneration=10000)
    assert fight(dict(upgrades="max-hp=20%"), dict(strength=""))["winner_hp"] == 1020
    assert (
        fight(healer | dict(upgrades="max-hp=20%|max-hp=20%"), dict(strength=""))["winner_hp"]
        == 1404
    )


def test_upgrades_of_gae(fight):
    def multipliers(text):
        return (
            f'<multipliers>{values(**dict(pair.split("=") for pair in text.split()))}</multipliers>'
        )

    quick = dict(
        upgrades="attack_speed=2 attack_strength=1.2|attack_strength=1.2",
        markup=multipliers,
        levels=1,
    )
    # Each 1.2 acts as 1.1875, so 137 a hit, at frames 10, 30 and so on.
    assert figures(fight(quick, dict(strength=""), engine="gae")) == ["a", 150, 150, 1500]


@pytest.mark.parametrize(
    "option, words",
    [
        ("--a-upgrade=gold", "no upgrade called “gold”"),
        ("--b-level=1", "must be from 0 to 0"),
        ("--a-skill=move_skill", "no attack skill"),
        ("--a-boost=guard/stop_skill", "has a boost"),
        ("--at=1", "two whole numbers"),
        ("--at=0,0", "same cell"),
    ],
)
def test_refusals(cli, guard, option, words):
    assert words in cli("duel", guard, guard, option, status=2).stderr


def test_in_words(cli, guard):
    text = cli("duel", guard, guard.parents[1] / "worker/worker.xml", "--a-upgrade=steel").stdout
    assert "guard (a) wins after" in text and "other units are left out" in text
    assert (
        "140.0 a hit, 112.0 a second [base 120.0 a hit, 96.0]"
        in cli("timing", guard, "--upgrade=steel").stdout
    )


def test_checks_count_upgrades(cli, megapack):
    def replace(path, before, after):
        path = megapack / "factions" / path
        text = path.read_text()
        assert before in text
        path.unlink()
        path.write_text(text.replace(before, after, 1))

    def messages(code):
        problems = cli("check", "--json", "--no-assets", megapack).json["problems"]
        return [problem["message"] for problem in problems if problem["code"] == code]

    mage = "magic/units/battlemage/battlemage.xml"
    replace(mage, '<ep-cost value="40"/>', '<ep-cost value="520"/>')
    assert messages("unaffordable-skill") == []
    replace(mage, '<ep-cost value="520"/>', '<ep-cost value="9000"/>')
    assert len(messages("unaffordable-skill")) == 1

    model = '<animation path="models/snake_standing.g3d"'
    replace("egypt/units/snake/snake.xml", model, f'{model} minHp="0" maxHp="450"')
    assert (
        "With power_of_ra, this unit has 525 hit points, and no model covers 451 to 525, "
        "so the engine then picks one at random" in messages("hp-gap")
    )

    before = len(messages("percent-switched-off")), len(messages("percent-attack-speed"))
    replace(
        "tech/upgrades/piercing_weapons/piercing_weapons.xml",
        '<attack-strenght value="20"/>',
        bonuses("attack-strenght=20% attack-speed=10%"),
    )
    assert len(messages("percent-switched-off")) == before[0] + 2
    assert len(messages("percent-attack-speed")) == before[1] + 1

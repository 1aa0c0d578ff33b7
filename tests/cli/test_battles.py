# SPDX-License-Identifier: GPL-3.0-or-later
"""Battles, against those that were measured in MegaGlest 3.13.0."""

import csv
from pathlib import Path
from statistics import median

import pytest

with open(Path(__file__).parents[1] / "engine/battles.tsv") as table:
    BATTLES = list(csv.DictReader(table, delimiter="\t"))


def unit_in(tree, faction, name):
    return tree / "factions" / faction / "units" / name / f"{name}.xml"


def fight_row(cli, tree, row):
    units = [unit_in(tree, row[f"{side}_faction"], row[f"{side}_unit"]) for side in "ab"]
    keys = ("a_count", "b_count", "a_width", "b_width", "gap")
    options = [f"--{key.replace('_', '-')}={row[key]}" for key in keys]
    return cli("battle", "--json", *units, *options).json


def measured(row, figure):
    return median(int(row[f"{figure}_{play}"]) for play in (1, 2, 3))


def test_measured_battles(cli, megapack):
    """docs/balance.md gives the figures that this prints."""
    rows = [row for row in BATTLES if row["winner_1"] == row["winner_2"] == row["winner_3"]]
    fought = [(row, fight_row(cli, megapack, row)) for row in rows]
    right = sum(result["winner"] == row["winner_1"] for row, result in fought)
    hp = median(abs(result["hp_left"] - measured(row, "hp_left")) for row, result in fought)
    frames = median(abs(result["frames"] / measured(row, "frames") - 1) for row, result in fought)
    print(f"{right} of {len(rows)} winners; {hp} points of hp_left; {frames:.1%} of frames")
    assert right >= 0.9 * len(rows) and hp <= 7 and frames <= 0.1


def values(**settings):
    return "".join(f'<{key.replace("_", "-")} value="{value}"/>' for key, value in settings.items())


@pytest.fixture
def arena(cli, tmp_path):
    """Makes units that deal 100 a second without chance, and fights two kinds of them."""

    def make(name, hp=300, parameters="", boost="", field="land", price=0):
        path = unit_in(tmp_path / "arena", "both", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            f"<unit><parameters>{values(size=1, height=2, max_hp=hp, sight=30)}{parameters}"
            f'<fields><field value="{field}"/></fields><resource-requirements>'
            f'<resource name="gold" amount="{price}"/></resource-requirements></parameters><skills>'
            f'<skill>{values(type="stop", name="stop", speed=1000)}</skill>'
            f'<skill>{values(type="move", name="move", speed=200)}</skill>'
            f'<skill>{values(type="attack", name="hit", speed=100, anim_speed=100)}{boost}'
            f"{values(attack_strenght=100, attack_var=0, attack_range=9, attack_start_time=0.5)}"
            '<attack-fields><field value="land"/></attack-fields></skill></skills><commands>'
            f'<command>{values(type="attack", name="go", move_skill="move", attack_skill="hit")}'
            "</command></commands></unit>"
        )
        return path

    def fight(a, b, *options, status=0):
        a, b = make("a", **a), make("b", **b)
        (tmp_path / "arena/arena.xml").write_text("<tech-tree/>")
        (a.parents[2] / "both.xml").write_text("<faction/>")
        return cli("battle", "--json", "--engine=megaglest", a, b, *options, status=status).json

    return fight


ONE_EACH = ("--a-count=1", "--b-count=1", "--gap=3")


def test_twins_draw(arena):
    result = arena({}, {}, *ONE_EACH)
    assert result["rolls"] == {"a": 0, "b": 0, "draw": 20, "none": 0}
    assert (result["survivors"], result["hp_left"]) == (0, 0)


def test_units_that_cannot_hit_each_other(arena):
    result = arena({"field": "air"}, {"field": "air"}, *ONE_EACH)
    assert (result["winner"], result["frames"]) == ("none", None)


def test_a_long_siege_is_fought_to_its_end(arena):
    result = arena({"field": "air"}, {"hp": 20000}, *ONE_EACH)
    assert (result["winner"], round(result["frames"] / 40, -1)) == ("a", 200)


def test_a_side_that_decides_is_named(cli, megapack):
    horseman, worker = (unit_in(megapack, "tech", name) for name in ("horseman", "worker"))
    counts = ("--a-count=8", "--b-count=8")
    assert "With the sides swapped" in cli("battle", horseman, horseman, *counts).stdout
    assert "With the sides swapped" not in cli("battle", horseman, worker, *counts).stdout


def test_a_kill_brings_a_level(arena):
    level = '<levels><level name="elite" kills="1"/></levels>'
    assert arena({"hp": 1000}, {"hp": 100}, *ONE_EACH)["hp_left"] == 90
    assert arena({"hp": 1000, "parameters": level}, {"hp": 100}, *ONE_EACH)["hp_left"] == 140
    given = arena({"hp": 1000, "parameters": level}, {"hp": 100}, *ONE_EACH, "--a-level=1")
    assert given["hp_left"] == round(100 * 1400 / 1500)


@pytest.mark.parametrize(
    "target, adds_up, blows",
    [
        ('value="faction"', "false", 4),
        ('value="faction" include-self="true"', "false", 4),
        ('value="faction" include-self="true"', "true", 3),
        ('value="foe"', "false", 6),
    ],
)
def test_units_boost_each_other(arena, target, adds_up, blows):
    """Two units each deal 100, and 50 more for each boost, to one with 1,200 hit points."""
    boost = (
        f"<attack-boost><target {target}/>"
        f"{values(radius=9, attack_strenght=50, allow_multiple_boosts=adds_up)}</attack-boost>"
    )
    sides = ("--a-count=2", "--b-count=1", "--gap=3")
    one_blow = arena({"hp": 9000}, {"hp": 200}, *sides)["frames"]
    result = arena({"hp": 9000, "boost": boost}, {"hp": 1200}, *sides)
    assert round((result["frames"] - one_blow) / 41) + 1 == blows


def test_a_budget_sets_the_counts(arena):
    result = arena({"price": 100}, {"price": 300}, "--budget=1000")
    assert (result["a_count"], result["b_count"], result["winner"]) == (10, 3, "a")


@pytest.mark.parametrize(
    "price, options, words",
    [
        (100, [], "Give either"),
        (100, ["--budget=500", "--a-count=2"], "Give either"),
        (100, ["--a-count=201", "--b-count=1"], "from 1 to 200"),
        (100, ["--a-count=1", "--b-count=1", "--b-width=0"], "--b-width"),
        (100, ["--a-count=1", "--b-count=1", "--gap=100"], "--gap"),
        (100, ["--budget=lots"], "needs a price"),
        (100, ["--budget=50"], "buys no “a”"),
        (100, ["--budget=1e9"], "at most 200"),
        (0, ["--budget=500"], "costs nothing"),
    ],
)
def test_refusals(arena, price, options, words):
    assert words in arena({"price": price}, {"price": 100}, *options, status=2)["error"]

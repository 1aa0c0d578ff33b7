# SPDX-License-Identifier: GPL-3.0-or-later
"""Battles, against those that were measured in MegaGlest 3.13.0."""

import csv
from pathlib import Path
from statistics import median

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

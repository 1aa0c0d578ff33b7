# SPDX-License-Identifier: GPL-3.0-or-later
"""Whole commands, against the jobs that were measured in MegaGlest 3.13.0."""

import csv
from pathlib import Path

import pytest

with open(Path(__file__).parents[1] / "engine/jobs.tsv") as table:
    JOBS = list(csv.DictReader(table, delimiter="\t"))

FIGURES = ["start", "first_hit", "end", "delivery_1", "delivery_2", "delivery_3", "amount"]


def play_job(cli, tree, job):
    """Gives the figures of the job in the order of FIGURES, with None for those that it lacks."""
    unit = tree / "factions" / job["faction"] / "units" / job["unit"] / f"{job['unit']}.xml"
    options = [f"--at={cell}" for cell in job["at"].split()] + [
        f"--{key.replace('_', '-')}={job[key]}"
        for key in ("command", "target", "target_at", "target_hp", "store", "store_at")
        if job[key]
    ]
    result = cli("play", "--json", unit, *options).json
    deliveries = result["deliveries"] or [None] * 3
    return [result["start"], result["first_hit"], result["end"], *deliveries, result["amount"]]


def test_measured_jobs(cli, megapack):
    """Where the game broke a tie by chance, its results lie `spread` frames apart."""
    wrong = []
    for line, job in enumerate(JOBS, 2):
        played = play_job(cli, megapack, job)
        expected = [int(job[key]) if job[key] else None for key in FIGURES]
        if played != pytest.approx(expected, abs=int(job["spread"])):
            wrong.append((line, played, expected))
    assert not wrong


@pytest.mark.parametrize("engine", ["megaglest", "gae", "gae-0.3.2"])
@pytest.mark.parametrize(
    "unit, command",
    [("worker", "build"), ("worker", "repair"), ("worker", "morph"), ("hall", "upgrade")],
)
def test_the_formulas_agree_with_the_match(cli, outpost, engine, unit, command):
    path = outpost / f"factions/settlers/units/{unit}/{unit}.xml"
    timing = cli("timing", "--json", f"--engine={engine}", path).json
    jobs = next(entry["jobs"] for entry in timing["commands"] if entry["name"] == command)
    assert jobs
    for job in jobs:
        options = [f"--command={command}", f"--target={job['target']}"]
        options += ["--target-hp=1"] * (command == "repair")
        played = cli("play", "--json", f"--engine={engine}", path, *options).json
        assert played["end"] - played["start"] == job["frames"]


def test_the_formulas_agree_on_megapack(cli, megapack):
    compared = 0
    for path in sorted(megapack.glob("factions/tech/units/*/*.xml")):
        if path.stem != path.parent.name:
            continue
        commands = cli("timing", "--json", path).json["commands"]
        names = [command["name"] for command in commands]
        for command in commands:
            if command["type"] in ("produce", "build") and names.count(command["name"]) == 1:
                job = command["jobs"][0]
                options = f"--command={command['name']}", f"--target={job['target']}"
                played = cli("play", "--json", path, *options).json
                assert played["end"] - played["start"] == job["frames"], (path, options)
                compared += 1
    assert compared > 10


def test_in_words(cli, outpost):
    worker = outpost / "factions/settlers/units/worker/worker.xml"
    assert "Income: 33 wood a minute" in cli("play", worker, "--command=harvest").stdout


@pytest.mark.parametrize(
    "options, words",
    [
        ("", "with --command"),
        ("--command=dig", "no command called “dig”"),
        ("--command=harvest --target=gold", "It can take: wood"),
        ("--command=harvest --store=cart", "It can take: hall"),
        ("--command=harvest --target-at=3,3", "even coordinates"),
        ("--command=harvest --store-at=0,0", "same cell"),
        ("--command=move --at=1", "two whole numbers"),
        ("--command=move --store-at=5,5", "nothing to place"),
        ("--command=morph --at=0,0 --at=2,2", "give --at once"),
        ("--command=repair --target-hp=3001", "so many hit points"),
    ],
)
def test_refusals(cli, outpost, options, words):
    worker = outpost / "factions/settlers/units/worker/worker.xml"
    assert words in cli("play", worker, *options.split(), status=2).stderr

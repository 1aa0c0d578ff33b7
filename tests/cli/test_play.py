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

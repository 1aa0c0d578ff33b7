# SPDX-License-Identifier: GPL-3.0-or-later
"""Try in Game, with a script in the game's place."""

import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from driver import wait_for

TRIAL = ".megaglest/scenarios/muster_trial"


@pytest.fixture
def game(tmp_path):
    """Installs a stand-in, which notes its home and its arguments and then runs `then`."""

    def install(then=""):
        program = tmp_path / "bin/megaglest"
        program.parent.mkdir()
        program.write_text(f'#!/bin/sh\necho "$HOME $*" >> "{tmp_path}/starts"\n{then}\n')
        program.chmod(0o755)
        return {"PATH": f"{program.parent}:{os.environ['PATH']}"}

    return install


def wait_for_starts(tmp_path, count):
    starts = tmp_path / "starts"
    wait_for(lambda: starts.exists() and starts.read_text().count("\n") == count, "the game")
    home, argument = starts.read_text().splitlines()[-1].split()
    assert argument == "--load-scenario=muster_trial"
    return Path(home) / TRIAL


def list_files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_unsaved_edits_are_played(start, game, outpost, guard, tmp_path):
    shutil.copytree(outpost, outpost.with_name("neighbour"))
    (outpost.with_name("neighbour") / "outpost.xml").rename(
        outpost.with_name("neighbour") / "neighbour.xml"
    )
    before = list_files(outpost.parent)
    app = start(guard, **game())
    app.click("attack_skill", "label")
    for count, strength in enumerate(("345", "456"), 1):
        app.fill("Strength", f"{strength}\n")
        app.keys("F6")
        trial = wait_for_starts(tmp_path, count)
        assert f'"{strength}"' in (trial / guard.relative_to(outpost.parent)).read_text()
    scenario = ElementTree.parse(trial / "muster_trial.xml")
    assert scenario.find("tech-tree").get("value") == "outpost"
    assert "createUnitNoSpacing('guard', 0," in scenario.findtext(".//startup")
    assert (trial / "neighbour/neighbour.xml").exists()
    assert list_files(outpost.parent) == before


def test_names_stay_text(start, game, outpost, guard, tmp_path):
    name = "g')<&\"d"
    guard.rename(guard.with_name(f"{name}.xml"))
    guard.parent.rename(guard.parent.with_name(name))
    (outpost / "outpost.xml").rename(outpost / "a&b.xml")
    tree = outpost.rename(outpost.with_name("a&b"))
    app = start(tree / f"factions/settlers/units/{name}/{name}.xml", **game())
    app.click("Try in Game", "push button")
    scenario = ElementTree.parse(wait_for_starts(tmp_path, 1) / "muster_trial.xml")
    assert scenario.find("tech-tree").get("value") == "a&b"
    assert r"('g\039\041\060\038\034d', 0," in scenario.findtext(".//startup")


def test_the_games_words_are_shown(start, game, guard):
    app = start(guard, **game("echo loading; echo '*ERROR* no <b>such</b> model'; sleep 3"))
    app.find("3D Preview")
    app.keys("F6")
    app.find("?ERROR? no <b>such</b> model")


def test_without_a_game(start, guard, tmp_path):
    app = start(guard, PATH=str(tmp_path))
    app.find("3D Preview")
    app.keys("F6")
    app.find("MegaGlest was not found. Install*")


def test_the_sandbox_writes_the_scenario(start, game, guard, outpost, tmp_path):
    app = start(guard, FLATPAK_ID="io.example.Muster", **game())
    app.find("3D Preview")
    app.keys("F6")
    app.find("*choose New Game, Scenario*")
    copy = tmp_path / TRIAL / guard.relative_to(outpost.parent)
    assert copy.read_bytes() == guard.read_bytes() and not copy.is_symlink()
    assert not (tmp_path / "starts").exists()

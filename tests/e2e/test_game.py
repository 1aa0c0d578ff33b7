# SPDX-License-Identifier: GPL-3.0-or-later
"""Try in Game, with a script in the game's place."""

import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from driver import wait_for
from test_balance import tick

TRIAL = ".megaglest/scenarios/muster_trial"


@pytest.fixture
def tree(cli, mods):
    """One for MegaGlest, as the example is for GAE."""
    cli("new", "tree", mods / "mod")
    return mods / "mod"


@pytest.fixture
def unit(cli, tree):
    faction = next(tree.glob("factions/*"))
    cli("new", "unit", faction, "guard")
    return faction / "units/guard/guard.xml"


@pytest.fixture
def game(tmp_path):
    """Installs a stand-in, which notes its home and its arguments and then runs `then`."""

    def install(then="", name="megaglest"):
        program = tmp_path / "bin" / name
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


def test_unsaved_edits_are_played(start, game, tree, unit, tmp_path):
    shutil.copytree(tree, tree.with_name("neighbour"))
    (tree.with_name("neighbour") / "mod.xml").rename(tree.with_name("neighbour") / "neighbour.xml")
    before = list_files(tree.parent)
    app = start(unit, **game())
    app.click("move_skill", "label")
    for count, speed in enumerate(("345", "456"), 1):
        app.fill("Speed", f"{speed}\n")
        app.keys("F12")
        trial = wait_for_starts(tmp_path, count)
        assert f'"{speed}"' in (trial / unit.relative_to(tree.parent)).read_text()
    scenario = ElementTree.parse(trial / "muster_trial.xml")
    assert scenario.find("tech-tree").get("value") == "mod"
    assert "createUnitNoSpacing('guard', 0," in scenario.findtext(".//startup")
    assert (trial / "neighbour/neighbour.xml").exists()
    assert list_files(tree.parent) == before


def test_names_stay_text(start, game, tree, unit, tmp_path):
    name = "g')<&\"d"
    unit.rename(unit.with_name(f"{name}.xml"))
    unit.parent.rename(unit.parent.with_name(name))
    (tree / "mod.xml").rename(tree / "a&b.xml")
    tree = tree.rename(tree.with_name("a&b"))
    app = start(next(tree.glob("factions/*")) / f"units/{name}/{name}.xml", **game())
    app.click("Try in Game", "push button")
    scenario = ElementTree.parse(wait_for_starts(tmp_path, 1) / "muster_trial.xml")
    assert scenario.find("tech-tree").get("value") == "a&b"
    assert r"('g\039\041\060\038\034d', 0," in scenario.findtext(".//startup")


def test_a_linked_faction_is_played_as_it_is_edited(start, game, cli, mods, tmp_path):
    cli("new", "tree", mods / "techs/lender")
    cli("new", "tree", tmp_path / "work/borrower")
    faction = tmp_path / "work/borrower/factions/people"
    shutil.rmtree(faction)
    faction.mkdir()
    (faction / "people.xml").write_text('<link><techtree name="lender"/></link>')
    app = start(faction, **game())
    app.find("Link to “lender”", "label")
    app.click("recruit", "label")
    app.click("move_skill", "label")
    app.keys("F12")
    played = wait_for_starts(tmp_path, 1) / "lender/factions/people/units/recruit/recruit.xml"
    assert '"200"' in played.read_text()
    app.fill("Speed", "777\n")
    app.keys("F12")
    wait_for_starts(tmp_path, 2)
    assert '"777"' in played.read_text()


def test_the_games_words_are_shown(start, game, unit):
    sound = "echo '*ERROR* In [sound_player.cpp]'\\\\n\"Couldn't open audio device.\"; sleep 1"
    app = start(unit, **game(f"{sound}; echo '*ERROR* no <b>such</b> model'; sleep 3"))
    app.find("3D Preview")
    app.keys("F12")
    app.find("*ERROR* no <b>such</b> model")


@pytest.fixture
def bare_system(tmp_path):
    """An environment in which the real game is neither on the PATH nor in a folder of games."""
    (tmp_path / "usr/bin").mkdir(parents=True)
    (tmp_path / "usr/share").symlink_to("/usr/share")
    (tmp_path / "usr/bin/stdbuf").symlink_to(shutil.which("stdbuf"))
    return {"PATH": str(tmp_path / "usr/bin"), "XDG_DATA_DIRS": str(tmp_path / "usr/share")}


def test_a_game_that_is_not_on_the_path(start, game, bare_system, unit, tmp_path):
    game()
    (tmp_path / "bin").rename(tmp_path / "usr/games")
    app = start(unit, **bare_system)
    app.find("3D Preview")
    app.keys("F12")
    assert (wait_for_starts(tmp_path, 1) / "muster_trial.xml").exists()


def test_without_a_game(start, bare_system, unit):
    app = start(unit, **bare_system)
    app.find("3D Preview")
    app.keys("F12")
    app.find("MegaGlest was not found. Install*")


def test_the_sandbox_writes_the_scenario(start, game, unit, tree, tmp_path):
    app = start(unit, FLATPAK_ID="io.example.Muster", **game())
    app.find("3D Preview")
    app.keys("F12")
    app.find("*choose New Game, Scenario*")
    copy = tmp_path / TRIAL / unit.relative_to(tree.parent)
    assert copy.read_bytes() == unit.read_bytes() and not copy.is_symlink()
    assert not (tmp_path / "starts").exists()


def test_work_in_the_trials_copy_is_kept(start, game, unit, tree, tmp_path):
    environment = game() | {"FLATPAK_ID": "io.example.Muster"}
    app = start(unit, **environment)
    app.find("3D Preview")
    app.keys("F12")
    app.find("*choose New Game, Scenario*")
    app.stop()
    copy = tmp_path / TRIAL / unit.relative_to(tree.parent)
    copy.with_name("notes.txt").write_text("mine")
    before = list_files(tmp_path / TRIAL)

    app = start(copy, **environment)
    app.find("3D Preview")
    app.keys("F12")
    app.find("This tree is the copy*")
    assert list_files(tmp_path / TRIAL) == before
    app.stop()

    app = start(unit, **environment)
    app.find("3D Preview")
    app.keys("F12")
    app.find("*choose New Game, Scenario*")
    assert [path.read_text() for path in tmp_path.glob(".local/share/Trash/**/notes.txt")] == [
        "mine"
    ]


def test_a_battle_is_played_with_its_upgrades(start, game, megapack, tmp_path):
    upgrade = Path("factions/tech/upgrades/piercing_weapons/piercing_weapons.xml")
    before = (megapack / upgrade).read_bytes()
    app = start(megapack / "factions/tech/units/archer/archer.xml", **game())
    app.click("attack_skill", "label")
    app.click("Upgrades*", "push button")
    tick(app, "piercing_weapons*")
    app.keys("Escape")
    app.click("Battle")
    app.keys("F12")
    trial = wait_for_starts(tmp_path, 1)
    script = "".join(ElementTree.parse(trial / "muster_trial.xml").find("scripts").itertext())
    assert script.count("('archer', 0,") == script.count("'attack', {72, 64}") > 1
    assert "giveUpgradeCommand(scholars[1], 'piercing_weapons')" in script
    assert '<time value="0"/>' in (trial / megapack.name / upgrade).read_text()
    assert (megapack / upgrade).read_bytes() == before


def test_a_refused_battle_is_not_started(start, game, guard, tmp_path):
    guard.write_text(re.sub('amount="[0-9]+"', 'amount="0"', guard.read_text()))
    app = start(guard, **game(name="glestadv"))
    app.click("attack_skill", "label")
    app.click("Battle")
    app.click("Equal Budget", "check box")
    app.find("*costs nothing*")
    app.keys("F12")
    app.find("Trouble With the Game")
    assert not (tmp_path / "starts").exists()


def test_a_linked_factions_upgrade_changes_only_in_the_copy(start, game, cli, mods, tmp_path):
    cli("new", "tree", mods / "techs/lender")
    cli("new", "upgrade", mods / "techs/lender/factions/people", "steel")
    cli("new", "tree", tmp_path / "work/borrower")
    faction = tmp_path / "work/borrower/factions/people"
    shutil.rmtree(faction)
    faction.mkdir()
    (faction / "people.xml").write_text('<link><techtree name="lender"/></link>')
    before = list_files(mods / "techs")
    app = start(faction, **game())
    app.click("recruit", "label")
    app.click("move_skill", "label")
    app.click("Upgrades*", "push button")
    tick(app, "steel*")
    app.keys("Escape", "F12")
    copy = wait_for_starts(tmp_path, 1) / "lender/factions/people"
    assert '<time value="0"/>' in (copy / "upgrades/steel/steel.xml").read_text()
    assert (copy / "units/muster_scholar/muster_scholar.xml").exists()
    assert list_files(mods / "techs") == before


def test_gae_is_started_without_levels(start, game, guard, tmp_path):
    levels = '<parameters><levels><level name="old" kills="3"/></levels>'
    guard.write_text(guard.read_text().replace("<parameters>", levels))
    app = start(guard, **game(name="glestadv"))
    app.click("Upgrades*", "push button")
    app.find("Levels Gained", "spin button").set_value(1)
    app.keys("Escape", "F12")
    app.find("Levels are left out*")
    starts = tmp_path / "starts"
    wait_for(lambda: starts.exists() and starts.read_text().endswith("\n"), "the game")
    _, option, folder, *scenario = starts.read_text().split()
    assert [option, *scenario] == ["-configdir", "-scenario", "muster", "muster_trial"]
    assert Path(folder, "gae/scenarios/muster/muster_trial/muster_trial.xml").exists()
    assert "DisplayWindowed=true" in Path(folder, "glestadv.ini").read_text()


def test_gaes_words_are_shown(start, game, guard):
    log = 'echo "XML Error in guard.xml" > "$2/glestadv-error.log"'
    refusal = f"{log}; echo 'The techtree could not be loaded.'; sleep 3"
    app = start(guard, **game(refusal, "glestadv"))
    app.click("Try in Game", "push button")
    app.find("The techtree could not be loaded*XML Error in guard.xml")


def test_without_gae(start, bare_system, guard):
    app = start(guard, **bare_system)
    app.click("Try in Game", "push button")
    app.find("This tree is for GAE, whose program*")

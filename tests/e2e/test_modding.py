# SPDX-License-Identifier: GPL-3.0-or-later
"""From an empty folder to an archive, in the real window."""

import zipfile
from xml.etree import ElementTree

import gltf
import pytest
from snapshots import snapshot


@pytest.fixture
def mod(cli, own_home, mods):
    cli("new", "tree", mods / "techs/mod")
    return mods / "techs/mod"


def name_it(app, name):
    app.wait_for_dialog()
    app.keys("ctrl+a")
    app.type(name + "\n")


def test_from_a_new_tree_to_an_archive(start, mods, cli, tmp_path):
    knight = gltf.knight().write(mods / "art/knight.glb")
    app = start()
    app.click("New Tech Tree…", "push button")
    name_it(app, "realm")
    app.find("recruit", "label")

    app.choose("New", "New Unit From a Model…")
    app.choose_file(knight)
    app.find("*All files: *", "label")
    app.wait_for_dialog()
    app.answer("Import")
    app.wait_for_title("• knight.xml")
    app.choose("New", "New Unit…")
    app.wait_for_dialog()
    app.click("Building", "push button")
    app.fill("Name", "keep\n")
    app.wait_for_title("• keep.xml")
    app.choose("New", "New Resource…")
    name_it(app, "iron")
    app.wait_for_title("• iron.xml")

    app.fill("Text of ResourceTypeName_iron in default", "Iron Ore\n")
    app.choose("New", "New Language…")
    name_it(app, "german")
    app.fill("Text of ResourceTypeName_iron in german", "Eisenerz\n")
    app.choose("Main Menu", "Pack the Mod…")
    app.choose_file(mods / "realm.zip")
    app.find("*It includes your unsaved changes.*")
    app.find("*muster-art.ini*")

    zipfile.ZipFile(mods / "realm.zip").extractall(tmp_path / "player")
    tree = tmp_path / "player/realm"
    assert (tree / "lang/realm_default.lng").read_text() == "ResourceTypeName_iron=Iron Ore\n"
    assert (tree / "lang/realm_german.lng").read_text() == "ResourceTypeName_iron=Eisenerz\n"
    worker = ElementTree.parse(tree / "factions/people/units/villager/villager.xml")
    assert [each.get("name") for each in worker.iter("building")] == ["town_hall", "keep"]
    assert (tree / "factions/people/units/knight/knight.xml").is_file()
    cli("check", tree)


def test_the_table_of_texts(start, mod):
    (mod / "lang").mkdir()
    (mod / "lang/mod_default.lng").write_text(
        "UnitTypeName_town_hall=Keep\nUnitTypeName_gone=Gone\n"
    )
    german = mod / "lang/mod_german.lng"
    german.write_bytes(b"; Deutsch\r\nUnitTypeName_town_hall=Halle\r\n")
    app = start(mod)
    app.click("Languages", "label", count=2)
    app.click("german", "label")
    app.fill("Search the Texts", "unittype")
    app.find("UnitTypeName_gone · Unused")
    app.click("Gone")
    app.find("UnitTypeName_gone in default")
    app.click("Halle")
    app.type("Burg\t")
    app.find("UnitTypeName_villager in german")
    app.type("Wache\n")
    app.click("Only Gaps", "push button")
    app.wait_until_gone("Wache")
    app.find("UnitTypeName_recruit")
    app.click("Search the Texts", "entry")
    app.keys("Escape")
    app.find("ResourceTypeName_*")
    app.save("mod_german.lng")
    assert german.read_bytes() == (
        b"; Deutsch\r\nUnitTypeName_town_hall=Burg\r\nUnitTypeName_villager=Wache\r\n"
    )

    app.fill("Search the Tree", "wache\n")
    app.wait_for_title("villager.xml")
    app.wait_for_text("Text of UnitTypeName_villager in german", "Wache")
    app.keys("ctrl+z")
    app.wait_for_text("Text of UnitTypeName_villager in german", "")


def test_gaps_and_unused_keys_are_rows_of_their_own(start, mod):
    (mod / "lang").mkdir()
    (mod / "lang/mod_default.lng").write_text("UnitTypeName_gone=Gone\n")
    app = start(mod / "mod.xml")
    app.click("Problems*", "label")
    app.find("* names and tips that lack a translation")
    app.find("1 translation that nothing uses")
    assert not app.lookup("Move All to Trash")


def test_a_typed_text_stays_with_its_key(start, mod):
    app = start(mod / "factions/people/units/villager/villager.xml")
    app.click("Parameters", "label")
    app.fill("Text of UnitTypeName_villager in default", "Peasant")
    app.wait_for_journal("UnitTypeName_villager=Peasant")
    app.click("recruit", "label")
    app.save("recruit.xml")
    assert (mod / "lang/mod_default.lng").read_text() == "UnitTypeName_villager=Peasant\n"


def test_a_tree_that_does_not_load_is_not_packed(start, mod):
    (mod / "factions/people/units/town_hall/models/rising.g3d").unlink()
    app = start(mod)
    app.choose("Main Menu", "Pack the Mod…")
    app.find("The game would not load this tree*rising.g3d*")


def test_a_battle_is_kept_as_a_scenario(start, mod, mods):
    before = snapshot(mod)
    app = start(mod / "factions/people/units/recruit/recruit.xml")
    app.click("attack_skill", "label")
    app.click("Battle")
    app.choose("Export*", "Fight as a Scenario…")
    app.choose_file(mods / "clash")
    app.find("The Scenario Is Kept")
    scenario = ElementTree.parse(mods / "clash/clash.xml")
    assert [scenario.find(name).get("value") for name in ("tech-tree", "map")] == ["mod", "clash"]
    assert scenario.find("scripts/startup").text.count("('recruit', 0,") > 1
    assert "unitCount(1) == 0 then setPlayerAsWinner(0)" in scenario.find("scripts/unitDied").text
    assert (mods / "clash/clash.gbm").is_file() and snapshot(mod) == before

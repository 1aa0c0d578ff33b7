# SPDX-License-Identifier: GPL-3.0-or-later
"""Making a mod in the window: every kind of file, and making, renaming and deleting."""

import shutil
from xml.etree import ElementTree

from driver import wait_for
from snapshots import snapshot


def values(path, query, attribute="name"):
    return [element.get(attribute) for element in ElementTree.parse(path).iterfind(query)]


def go_to(app, name, title=None):
    app.fill("Search the Tree", name)
    app.click(name, "label")
    app.wait_for_title(title or f"{name}.xml")


def give_name(app, name):
    app.wait_for_dialog()
    app.keys("ctrl+a")
    app.type(name + "\n")


def add(app, *items, choice):
    """The new row opens its list of choices by itself."""
    app.choose("Add a Field", *items)
    app.find("Names")
    app.settle()
    app.type(choice + "\n")


def test_a_modders_job(start, game_data, mods, cli):
    tree = shutil.copytree(game_data / "techs/megapack", mods / "techs/megapack")
    tech, before = tree / "factions/tech", snapshot(tree)
    app = start(tech / "units/archer/archer.xml")
    app.choose_at("archer", "Duplicate…")
    give_name(app, "fire_archer")
    app.wait_for_title("• fire_archer.xml")
    app.click("Parameters", "label")
    add(app, "Costs › Resource", choice="stone")
    app.keys("Tab")
    app.type("35\n")
    add(app, "Required Units › Unit", choice="blacksmith")

    app.choose("New", "New Upgrade…")
    give_name(app, "pitch")
    app.wait_for_title("• pitch.xml")
    add(app, "Affected Units", "Unit", choice="fire")
    app.fill("Search the Tree", "upgrade_blade\n")
    app.wait_for_title("• blacksmith.xml")
    app.choose("Add a Command", "Upgrade")
    app.pick("Researches", "pitch")

    app.fill("Search the Tree", "ornithopter")
    app.choose_at("ornithopter", "Rename…")
    give_name(app, "glider")
    app.wait_until_gone("ornithopter", "label")
    assert snapshot(tree) == before
    app.save("blacksmith.xml")

    archer = tech / "units/fire_archer/fire_archer.xml"
    assert "fire_archer" in values(tech / "units/barracks/barracks.xml", ".//produced-unit")
    assert "glider" in values(tech / "units/aerodrome/aerodrome.xml", ".//produced-unit")
    assert values(archer, "parameters/resource-requirements/*[@name='stone']", "amount") == ["35"]
    assert values(archer, "parameters/unit-requirements/unit")[-1] == "blacksmith"
    assert values(tech / "upgrades/pitch/pitch.xml", "effects/unit") == ["fire_archer"]
    assert "pitch" in values(tech / "units/blacksmith/blacksmith.xml", ".//produced-upgrade")
    assert (tech / "units/glider/glider.xml").exists()
    cli("check", tree)

    while "sensitive" in app.find("Undo", "push button").states():
        app.answer("Undo")
    app.keys("ctrl+s")
    wait_for(lambda: not archer.parent.exists(), "the save")
    assert snapshot(tree) == before


def test_a_new_tree_and_its_things(start, mods, cli, tmp_path):
    app = start()
    app.click("New Tech Tree…", "push button")
    app.wait_for_dialog()
    app.type("My Mod")
    app.find("The engine allows only*")
    give_name(app, "mine")
    app.wait_for_title("town_hall.xml")
    app.choose("New", "New Faction…")
    give_name(app, "elves")
    app.wait_for_title("• elves.xml")
    app.choose_at("people", "New Unit…")
    app.wait_for_dialog()
    app.type("recruit")
    app.find("The name “recruit” is taken")
    give_name(app, "scout")
    app.wait_for_title("• scout.xml")

    app.click("scout", "label")
    app.keys("ctrl+d")
    app.wait_for_dialog()
    app.click("Where It Goes*", "combo box")
    app.keys("Up", "Return")
    app.answer("Duplicate")
    app.wait_for_title("• scout_2.xml")
    app.click("people", "label")
    app.keys("F2")
    give_name(app, "fairies")
    app.save("scout_2.xml")
    assert sorted(path.stem for path in mods.glob("techs/mine/factions/*/units/*/*.xml")) == [
        *["recruit"] * 2,
        "scout",
        "scout_2",
        *["town_hall"] * 2,
        *["villager"] * 2,
    ]
    assert (mods / "techs/mine/factions/elves/units/scout_2/models/walking.g3d").is_file()
    assert (mods / "techs/mine/factions/fairies/fairies.xml").is_file()
    cli("check", "--strict", mods / "techs/mine")


def test_delete_and_the_trash(start, outpost, guard, cli, tmp_path):
    app = start(guard)
    app.click("cart", "label")
    app.keys("Delete")
    app.find("hall · *", "label")
    app.answer("Delete and Remove References")
    app.wait_for_title("• outpost")
    assert not app.lookup("cart", "label")
    app.keys("ctrl+z")
    app.find("cart", "label")
    app.keys("ctrl+shift+z", "ctrl+s")
    wait_for((tmp_path / ".local/share/Trash/files/cart/cart.xml").exists, "the trash")
    cli("check", outpost)

    shutil.rmtree(tmp_path / ".local/share/Trash")
    (tmp_path / ".local/share/Trash").write_text("")
    app.click("guard", "label")
    app.choose_at("guard", "Delete…")
    app.answer("Delete and Remove References")
    app.wait_for_title("• outpost")
    before = snapshot(outpost)
    app.keys("ctrl+s")
    app.find("Delete for Good?")
    app.answer("Cancel")
    app.wait_for_title("• outpost")
    assert snapshot(outpost) == before
    app.keys("ctrl+s")
    app.answer("Delete for Good")
    wait_for(lambda: not guard.parent.exists(), "the deletion")
    cli("check", outpost)


def test_the_matrix_and_the_types(start, outpost, guard):
    tech_file = outpost / "outpost.xml"
    app = start(guard)
    go_to(app, "Attack and Armor", "outpost.xml")
    attack, armor = values(tech_file, "attack-types/*")[0], values(tech_file, "armor-types/*")[0]
    cell = f"{attack} against {armor}"
    app.fill(cell, "1,25\n")
    app.fill(cell, "abc\n")
    app.keys("Escape")
    app.wait_for_text(cell, "1.25")
    app.fill(cell, "*2\n")
    app.fill(f"{attack} against timber", "\b\n")
    app.click(attack, "push button")
    app.find("guard · attack_skill · Attack Type", "label")
    app.answer("Close")
    app.fill("Attack Type", "sharp\n")
    app.wait_for_text(f"sharp against {armor}", "2.5")
    app.save("outpost.xml")
    assert values(tech_file, f".//*[@attack='sharp'][@armor='{armor}']", "value") == ["2.5"]
    assert values(tech_file, ".//damage-multiplier", "armor") == [armor]
    assert values(guard, ".//attack-type", "value") == ["sharp"]


def test_the_cell_map_and_a_color(start, outpost, guard):
    hall = guard.parents[1] / "hall/hall.xml"
    app = start(hall)
    app.click("Parameters", "label")
    for group in ("Parameters", "Cost", "Body"):
        app.click(group, "push button")
    app.click("Cell Map", "check box")
    app.click("Cell 2 of row 1 is blocked")
    app.click("Light", "check box")
    app.click("Pick a Color")
    app.wait_for_dialog()
    app.type("#ff0033\n")
    app.answer("Select")
    app.save("hall.xml")
    assert [row[:2] for row in values(hall, ".//cellmap/row", "value")][:2] == ["10", "11"]
    assert ElementTree.parse(hall).find(".//light").attrib == dict(
        enabled="true", red="1", green="0", blue="0.2"
    )


def test_a_particle_file_from_its_skill(start, megapack):
    archer = megapack / "factions/tech/units/archer"
    app = start(archer / "archer.xml")
    app.click("attack_skill", "label")
    for group in ("Attack", "Timing", "Projectile"):
        app.click(group, "push button")
    app.click("Edit the Particle File", "push button")
    app.fill("Flight Speed", "25")
    app.save("particle_proj.xml")
    assert values(archer / "particle_proj.xml", "trajectory/speed", "value") == ["25"]
    app.click("archer · attack_skill · *", "label")
    app.wait_for_title("archer.xml")


def test_search_and_find_uses(start, guard):
    app = start(guard)
    app.fill("Search the Tree", "clash\n")
    app.click("guard · attack_skill · *", "label")
    app.wait_for_title("guard.xml")
    app.click("Choose a File", "push button")
    app.answer("Find Uses")
    app.find("Uses of “clash.wav”")
    app.answer("Close")
    go_to(app, "steel")
    app.click("Go to “guard”", "push button")
    app.wait_for_title("guard.xml")
    app.choose_at("steel", "Find Uses")
    app.click("hall · *", "label")
    app.wait_for_title("hall.xml")

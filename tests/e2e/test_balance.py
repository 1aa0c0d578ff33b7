# SPDX-License-Identifier: GPL-3.0-or-later
"""Upgrades, duels, the table of units and the charts."""

import csv
from xml.etree import ElementTree

from driver import wait_for
from PIL import Image
from pixels import is_blue

NAMES_WIDTH, NAMES_HEIGHT = 160, 110


def open_balance(app, page):
    app.keys("ctrl+b")
    app.click(page, "label")


def open_duels(app):
    open_balance(app, "Matchups")
    app.click("Kind of Fight")
    app.keys("Down", "Return")
    app.find("Click a cell to play its duel*")


def tick(app, name):
    """By the keyboard, as popovers report places wrongly."""
    box = app.find(name, "check box")
    for _ in range(30):
        if "focused" in box.states():
            break
        app.keys("Tab")
    app.keys("space")


def test_win_a_lost_matchup(start, megapack):
    path = megapack / "factions/tech/units/archer/archer.xml"
    before = path.read_bytes()
    app = start(path)
    open_duels(app)
    app.point(app.find("Chart"), NAMES_WIDTH + 5, NAMES_HEIGHT + 5)
    app.find("air_ballista against air_pyramid*")
    app.click("Chart", "image", x=30, y=30)
    app.keys("Down", "Down", "Right")
    app.find("archer against anubis_warrior: anubis_warrior wins*")
    app.keys("Return")
    app.find("anubis_warrior wins after*")
    app.find("archer: 700 of 700 hit points*")
    app.find("Of 200 fights with rolled damage, archer wins 0 *Walking and other units*")

    app.fill("Strength", "900\n")
    app.find("archer wins after*")
    app.keys("ctrl+b")
    app.find("archer against anubis_warrior: archer wins*")
    app.keys("ctrl+b")
    app.save("archer.xml")
    assert path.read_bytes() == before.replace(b'strenght value="100"', b'strenght value="900"')


def test_a_click_plays_the_duel_to_the_death(start, guard):
    app = start(guard)
    open_duels(app)
    app.click("Chart", "image", x=NAMES_WIDTH + 72 + 5, y=NAMES_HEIGHT + 5)
    app.find("guard wins after*")
    assert app.is_on("Duel")
    view = app.find("3D Preview")
    wait_for(lambda: app.count(view, is_blue) > 1000, "the slinger in its team's blue")
    app.keys("ctrl+1", "End")
    wait_for(lambda: app.count(view, is_blue) < 50, "no more blue than the legend has")
    app.find("*slinger: 0 of * hit points")
    app.click("Duel", "push button")
    app.wait_until_gone("guard: * hit points*")


def test_a_particle_file_ends_the_duel(start, megapack):
    app = start(megapack / "factions/tech/units/archer/archer.xml")
    app.click("attack_skill", "label")
    app.click("Duel", "push button")
    wait_for(lambda: app.is_on("Duel"), "the duel")
    for group in ("Attack", "Timing", "Projectile"):
        app.click(group, "push button")
    app.click("Edit the Particle File", "push button")
    app.wait_for_title("particle_proj.xml")
    wait_for(lambda: not app.is_on("Duel"), "the end of the duel")


def test_figures_follow_the_upgrade_control(start, megapack):
    app = start(megapack / "factions/tech/units/archer/archer.xml")
    app.click("attack_skill", "label")
    app.find("49 damage/s")
    app.click("Upgrades*", "push button")
    tick(app, "piercing_weapons*")
    app.keys("Escape")
    app.find("59 damage/s*49*")
    open_balance(app, "Units")
    app.find("59.26*49.38*")
    # The stage, which is behind the table, has the same button.
    app.click([node for node in app.nodes() if node.name == "Upgrades, Levels and Boosts"][-1])
    app.answer("Reset All Factions")
    app.find("49.38")
    app.answer("Research All")
    app.find("*[base 49.38]")


def test_an_upgrade_shows_what_it_does(start, megapack):
    app = start(megapack / "factions/tech/upgrades/piercing_weapons/piercing_weapons.xml")
    app.find("*Strength 100 → 120*")
    app.fill("Strength", "35\n")
    app.find("*Strength 100 → 135*")


def test_the_table_of_units(start, guard, cli, tmp_path):
    app = start(guard)
    open_balance(app, "Units")
    app.click("Select All", "push button")
    app.fill("Amount", "77\n")
    app.wait_for_timers()
    app.click(app.find("77", "label"), count=2)
    app.find("*", "text")
    app.type("78\n")
    app.find("78", "label")
    app.click("Export as CSV…", "push button")
    app.choose_file(tmp_path / "units.csv")
    wait_for((tmp_path / "units.csv").exists, "the export")
    rows = list(csv.DictReader((tmp_path / "units.csv").read_text().splitlines()))
    assert [row["Unit"] for row in rows] == ["cart", "guard", "hall", "slinger", "worker"]
    assert sorted(row["stone"] for row in rows) == ["77"] * 4 + ["78"]


def test_names_and_values_scroll_together(start, megapack):
    app = start(megapack / "factions/tech/units/archer/archer.xml")
    app.keys("ctrl+b")
    name, value = app.find("produce_airship*", "label"), app.find("206.90", "label")
    for leader, follower in ((value, name), (name, value)):
        app.click(leader)
        app.keys("Home")
        at_the_top = app.look(follower)
        with app.changing(follower, share=0.09):
            app.keys("End")
        app.keys("Home")
        assert app.look(follower) == at_the_top


def test_sort_by_a_text_that_a_row_lacks(start, guard, tmp_path):
    guard.write_text(guard.read_text().replace('<type value="die"/>', "", 1))
    app = start(guard)
    app.keys("ctrl+b")
    app.click("Type", "label")
    app.click("Export as CSV…", "push button")
    app.choose_file(tmp_path / "skills.csv")
    wait_for((tmp_path / "skills.csv").exists, "the export")
    rows = csv.DictReader((tmp_path / "skills.csv").read_text().splitlines())
    assert [row["Type"] for row in rows][:2] == ["", "attack"]


def test_export_the_charts(start, guard, tmp_path):
    app = start(guard)
    open_duels(app)
    app.choose("Export", "As PNG…")
    app.choose_file(tmp_path / "grid.png")
    wait_for((tmp_path / "grid.png").exists, "the grid")
    assert len(Image.open(tmp_path / "grid.png").getcolors(1 << 20)) > 100

    app.click("Value for Cost", "label")
    app.find("Click a unit to open it*")
    app.choose("Export", "As SVG…")
    app.choose_file(tmp_path / "plot.svg")
    wait_for((tmp_path / "plot.svg").exists, "the plot")
    assert ElementTree.parse(tmp_path / "plot.svg").find(".//{*}image") is not None
    app.click("Chart", "image", x=30, y=30)
    app.keys("Right", "Right")
    app.find("slinger has a strength of*")
    app.keys("Return")
    app.wait_for_title("slinger.xml")

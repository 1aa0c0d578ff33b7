# SPDX-License-Identifier: GPL-3.0-or-later
"""What forms and the balance table can do."""

from xml.etree import ElementTree

from driver import wait_for
from PIL import Image
from pixels import count_pixels, is_magenta


def test_numbers(start, guard):
    app = start(guard)
    for typed, result in [("*1.1", "275"), ("+=5", "280"), ("/2", "140"), ("-=40", "100")]:
        app.fill("Speed", typed + "\n")
        app.wait_for_text("Speed", result)
    app.keys("Up", "Up", "Down")
    app.save("guard.xml")
    assert '<speed value="101"/>' in guard.read_text()


def test_a_whole_selection_and_a_mixed_one(start, patrol):
    app = start(patrol)
    app.click("captain", "label")
    app.click("north_tower", "label", holding="shift")
    app.find("Mixed selection")
    app.find("Agent (1)", "push button")
    app.click("Waypoint (2)", "push button")
    app.fill("Speed", "*2\n")
    app.click("east_tower", "label")
    app.fill("Wait", "")
    app.keys("BackSpace", "Return")
    app.save("patrol.xml")
    nodes = ElementTree.parse(patrol).findall("path/node/waypoint")
    assert [float(node.get("speed")) for node in nodes[:3]] == [4, 6, 4]
    assert 'duration="1.5"' not in patrol.read_text()


def test_groups_files_and_the_add_menu(start, megapack):
    archer = megapack / "factions/tech/units/archer/archer.xml"
    app = start(archer)
    app.click("attack_skill", "label")
    app.find("4 files, at 1.05 s")
    for group in ("Attack", "Timing", "Sound"):
        app.click(group, "push button")
    app.wait_until_gone("Strength", "text")
    assert len([node for node in app.nodes() if node.name == "Listen" and app.is_placed(node)]) == 4
    app.pick("Choose a File", "archer_die1")
    wait_for(lambda: "archer_die1" in app.text("Sound File"), "the picked file")

    app.click("stop_skill", "label")
    app.choose("Add a Field", "Particles")
    app.click("hold_position", "label")
    app.find("Thumbnail")
    app.save("archer.xml")
    assert ElementTree.parse(archer).find("skills/skill/particles") is not None


def test_a_new_selection_starts_at_the_top(start, prefer, guard):
    prefer(window_height=500)
    app = start(guard)
    app.click("Parameters", "label")
    app.keys("Down", "Down", "Down", "Down")
    top = app.box(app.find("Strength", "text")).y
    app.click("Range", "label", count=8, button=5)
    wait_for(lambda: app.box(app.find("Strength", "text")).y < top, "a scrolled form")
    app.keys("Up", "Down")
    wait_for(lambda: app.box(app.find("Strength", "text")).y == top, "the top of the form")


def test_preview_options(start, guard, patrol):
    app = start(guard, patrol)
    app.click("courier", "label")
    app.click("Template", "label", button=5, count=9)
    app.pick("Dressed As", "guard")
    app.save("patrol.xml")
    assert "guard" in patrol.with_suffix(".muster").read_text()


def test_the_balance_table(start, prefer, guard, tmp_path):
    prefer(window_width=1000)
    app = start(guard)
    app.click("Balance Table", "push button")
    app.wait_for_title("outpost")
    name, value = app.find("die_skill", "label"), app.find("220", "label")
    places = app.box(name).x, app.box(value).x
    app.click(value, button=7, count=5)
    wait_for(lambda: app.box(value).x < places[1], "the values to scroll")
    assert app.box(name).x == places[0]
    app.click("Variance", "label", button=6, count=9)

    app.find("Strength", "label")
    app.click("Type*", "combo box")
    app.keys("Down", "Down", "Return")
    app.wait_until_gone("Strength", "label")
    app.choose_at("220", "Edit the Value")
    app.type("*2\n")
    app.find("440", "label")
    app.keys("F2")
    app.type("230\n")
    app.choose_at("230", "Select All")
    app.click("Export as CSV…", "push button")
    app.choose_file(tmp_path / "moves.csv")
    wait_for((tmp_path / "moves.csv").exists, "the export")
    assert ",guard,move_skill,move,230," in (tmp_path / "moves.csv").read_text()

    app.choose_at("230", "Open")
    app.wait_for_title("• guard.xml")
    app.keys("ctrl+b")
    app.wait_for_timers()
    app.click("move_skill", "label", count=2)
    app.wait_for_title("• cart.xml")


def test_an_image_picker_has_thumbnails(start, outpost):
    Image.new("RGB", (64, 64), "magenta").save(outpost / "resources/wood/sample.png")
    app = start(outpost / "resources/wood/wood.xml")
    app.click("Choose a File", "push button")
    wait_for(lambda: count_pixels(app.screenshot(), is_magenta) > 900, "the thumbnail")


def test_an_empty_list_has_its_own_add_button(start, outpost):
    upgrade = next(outpost.glob("factions/settlers/upgrades/*/*.xml"))
    upgrade.write_text(upgrade.read_text().replace("<effects>", "<upgrade-requirements/><effects>"))
    app = start(upgrade)
    app.find("Add: Upgrade", "push button").activate()
    app.wait_until_gone("Add: Upgrade", "push button")
    app.find("Names")
    app.keys("Escape")
    app.save(upgrade.name)
    assert ElementTree.parse(upgrade).find("upgrade-requirements/upgrade") is not None


def test_a_drag_from_the_line_numbers_may_leave_the_source(start, guard):
    app = start(guard)
    app.keys("ctrl+3")
    app.click("XML Source", "text")
    app.keys("ctrl+End")
    app.settle()
    app.drag(app.find("XML Source", "text"), (20, 40), (20, -90))
    app.keys("ctrl+End")
    app.type("<!---->")
    app.wait_for_title("• guard.xml")

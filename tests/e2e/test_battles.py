# SPDX-License-Identifier: GPL-3.0-or-later
"""Armies on the stage and in the grid, openings, and the earliest times in the table."""

from driver import wait_for
from test_authoring import give_name
from test_balance import NAMES_HEIGHT, NAMES_WIDTH, open_balance
from test_graph import SETTLERS, select


def test_put_two_armies_together(start, guard):
    before = guard.read_bytes()
    app = start(guard)
    app.click("attack_skill", "label")
    app.click("Battle", "push button")
    app.find("In * of 20 fights: *")
    app.find("How Many: guard", "spin button").set_value(2)
    app.find("How Many: slinger", "spin button").set_value(12)
    app.find("In 20 of 20 fights: 12 × slinger wins*")

    app.pick("Add to the First Army", "settlers/cart")
    app.find("guard: 2*cart: 1*slinger: 12")
    app.pick("Unit of the Second Army", "settlers/worker")
    app.find("guard: 2*cart: 1*worker: 12")
    app.pick("Unit of the Second Army", "settlers/slinger")
    app.click("Remove: cart")
    app.click("Equal Budget", "check box")
    app.find("Budget", "spin button").set_value(200)
    app.find("guard: 5*slinger: 4")
    app.find("Budget", "spin button").set_value(90000)
    app.find("An army can have at most 200 units")
    app.find("Budget", "spin button").set_value(200)
    near = app.find("5 × guard wins after*").name
    app.find("Gap Between the Armies", "spin button").set_value(1)
    wait_for(lambda: app.find("5 × guard wins after*").name != near, "a battle of another length")

    app.click("Battle", "push button")
    app.wait_until_gone("First Army")
    app.click("Battle", "push button")
    app.find("Price 200: 5 × guard")
    assert guard.read_bytes() == before


def test_a_battle_outlasts_a_new_name(start, guard):
    app = start(guard)
    app.click("attack_skill", "label")
    app.click("Battle", "push button")
    app.pick("Add to the First Army", "settlers/cart")
    app.find("guard: 10*cart: 1*against*slinger: 8")
    app.choose_at("guard", "Rename…")
    give_name(app, "warden")
    app.find("warden: 10*cart: 1*against*slinger: 8")


def test_a_cell_of_the_grid_plays_its_armies(start, guard):
    app = start(guard)
    open_balance(app, "Matchups")
    app.find("Click a cell to play its battle*")
    app.point(app.find("Chart"), NAMES_WIDTH + 72 + 5, NAMES_HEIGHT + 5)
    verdict = app.find("10 × guard against 8 × slinger: *").name.partition(": ")[2]
    app.click("Chart", "image", x=NAMES_WIDTH + 72 + 5, y=NAMES_HEIGHT + 5)
    app.find(verdict)
    assert app.is_on("Battle")


def test_the_earliest_time_follows_an_edit(start, guard):
    app = start(guard)
    open_balance(app, "Units")
    app.find("Earliest (s)")
    app.find("20.90")
    guard.write_text(guard.read_text().replace('<time value="40"', '<time value="400"'))
    app.find("200.90")


def test_change_the_steps_of_an_opening(start, outpost):
    app = start(outpost / SETTLERS)
    select(app, "slinger")
    app.click("Play the Opening", "push button")
    app.find("slinger at 0:17, by the best opening found")
    app.pick("Add a Step Before the Selected One", "cart")
    app.find("slinger at 0:27 with your steps, and at 0:17 with the best found")
    app.click("Order It Later")
    app.find("by hall, 0:00 to 0:27")
    app.find("slinger at 0:17 with your steps*")
    app.click("by hall, 0:00 to 0:27")
    app.keys("alt+Up")
    app.find("slinger at 0:27 with your steps*")
    app.keys("Down", "Delete")
    app.find("No step makes slinger*")
    app.click("Use the Best Found")
    app.find("slinger at 0:17, by the best opening found")

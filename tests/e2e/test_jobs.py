# SPDX-License-Identifier: GPL-3.0-or-later
"""Whole commands on the stage."""

from driver import wait_for


def unit_file(outpost, name):
    return outpost / f"factions/settlers/units/{name}/{name}.xml"


def read_income(app):
    return int(app.find("Income: *", "label").name.split()[1])


def wait_for_more_income(app, before):
    wait_for(lambda: read_income(app) > before, "a higher income")
    return read_income(app)


def test_tune_a_harvest(start, outpost):
    worker = unit_file(outpost, "worker")
    before = worker.read_text()
    app = start(worker)
    app.click("harvest", "label")
    income = read_income(app)
    app.drag_handle("Drag to Move “hall”", 200, -70)
    income = wait_for_more_income(app, income)

    app.click(app.find("Timeline", "image"), x=215, y=42)
    app.wait_for_text("Speed", "200")
    app.fill("Speed", "400\n")
    income = wait_for_more_income(app, income)
    app.find("Workers", "spin button").set_value(2)
    wait_for_more_income(app, income)
    app.click("Back to “harvest”", "push button")
    app.wait_for_text("Full Load", "10")
    app.save("worker.xml")
    head, tail = before.split('"harvest_skill"', 1)
    assert worker.read_text() == head + '"harvest_skill"' + tail.replace('"200"', '"400"', 1)


def test_move_a_spot_by_keyboard(start, outpost):
    app = start(unit_file(outpost, "worker"))
    app.click("harvest", "label")
    income = read_income(app)
    app.click("Drag to Move “wood”")
    app.keys("Left", "Left")
    wait_for_more_income(app, income)


def test_choose_the_product_and_the_store(start, outpost):
    cart = unit_file(outpost, "cart")
    stores = '<resources-stored><resource name="wood" amount="50"/></resources-stored>'
    cart.write_text(cart.read_text().replace("</parameters>", stores + "</parameters>"))
    app = start(unit_file(outpost, "hall"))
    app.click("produce", "label")
    first = app.find("First Done: *", "label").name
    app.pick("The Target", "slinger")
    app.wait_until_gone(first)
    app.click("worker", "label")
    app.click("harvest", "label")
    app.pick("The Store", "cart")
    app.find("Drag to Move “cart”")


def test_add_a_poison_and_an_aura(start, guard):
    app = start(guard)
    app.click("attack", "label")
    plain = app.find("Target Dies: *", "label").name
    app.choose("New Effect", "Poison")
    app.wait_for_text("Duration", "5")
    app.find("Target Dies: *", "label")
    app.wait_until_gone(plain)
    app.choose("New Effect", "Aura")
    app.wait_for_text("Radius", "5")
    app.save("guard.xml")
    assert '<effect name="poison"' in guard.read_text()
    assert '<emanation name="aura"' in guard.read_text()

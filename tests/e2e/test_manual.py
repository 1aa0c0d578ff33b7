# SPDX-License-Identifier: GPL-3.0-or-later
"""The manual's walk-throughs, step by step. build-aux/pictures runs them to take its pictures."""

import csv
import os
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import gltf
import pytest
from driver import wait_for, xdotool
from dropping import drop_model
from PIL import Image

DOCS = Path(__file__).parents[2] / "docs"
PICTURES = os.environ.get("MUSTER_PICTURES")
EXAMPLES = ".local/share/muster/examples"
GUTTER, FIT_MARGIN = 150, 56
# Parts of the window at its default size.
WHOLE, LEFT, RIGHT = (5, 5, 1275, 795), (5, 52, 950, 590), (221, 52, 1275, 795)


@pytest.fixture
def start(start):
    """The walk-throughs and their pictures are drawn by the renderer that users have."""
    return partial(start, GSK_RENDERER="gl")


def shoot(app, name, part=WHOLE):
    """Saves a picture, if MUSTER_PICTURES names a folder for it."""
    if not PICTURES:
        return
    xdotool("mousemove", 0, 0)
    # Taken from the screen, so that it has the dialogs too.
    picture = app.look(None)
    x, y = picture.getbbox()[:2]
    picture = picture.crop((x + part[0], y + part[1], x + part[2], y + part[3]))
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE).save(
        Path(PICTURES, f"{name}.png"), optimize=True
    )


def expect(app, page, text):
    """The window says this, and the page quotes it."""
    app.find(f"{text}*")
    assert text in (DOCS / page).read_text()


def scrub(app, share, y=10):
    timeline = app.find("Timeline", "image")
    app.click(timeline, x=GUTTER + share * (app.box(timeline).width - GUTTER), y=y)


def locate_in_fort(box, x, z):
    """From the metres of data/examples/plan.py to a canvas's box, with the fort fitted."""
    scale = (box.height - 2 * FIT_MARGIN) / 36
    return box.width / 2 + (x + 2) * scale, box.height / 2 + (z - 1) * scale


def test_a_first_unit(start, tmp_path, cli):
    app = start()
    app.click("Outpost", "label")
    app.click("slinger", "label")
    app.wait_for_title("slinger.xml")
    app.find("stop_skill", "label")
    app.keys("ctrl+d")
    app.wait_for_dialog()
    app.keys("ctrl+a")
    app.type("frost_slinger")
    shoot(app, "unit-duplicate", LEFT)
    app.keys("Return")
    app.wait_for_title("• frost_slinger.xml")

    app.click("attack_skill", "label")
    scrub(app, 0.315)
    shoot(app, "stage")

    app.click("Duel", "push button")
    expect(app, "first-unit.md", "guard wins after 5.62 s, with 520 hit points left")
    app.fill("Strength", "160\n")
    app.find("guard wins after 5.62 s, with 250 hit points left")
    app.fill("Animation Speed", "90\n")
    expect(app, "first-unit.md", "frost_slinger wins")
    scrub(app, 0.3)
    shoot(app, "unit-duel", RIGHT)

    app.click("Duel", "push button")
    scrub(app, 0.37)
    for group in ("Attack", "Timing", "Projectile"):
        app.click(group, "push button")
    app.click("Edit the Particle File", "push button")
    app.click("Color at Birth", "push button")
    app.find("Hue")
    app.keys("ctrl+a")
    app.type("#3080ff\n")
    app.keys("Escape")
    shoot(app, "effect", RIGHT)
    app.click("Back to the Skill", "push button")

    app.click("Problems", "label")
    app.find("No problems found")
    app.save("frost_slinger.xml")
    units = tmp_path / EXAMPLES / "outpost/factions/settlers/units"
    assert "frost_slinger" in (units / "hall/hall.xml").read_text()
    balls = [(units / name / "fireball.xml").read_text() for name in ("slinger", "frost_slinger")]
    assert ['blue="1"' in ball for ball in balls] == [False, True]
    fighters = units / "frost_slinger/frost_slinger.xml", units / "guard/guard.xml"
    assert cli("duel", "--json", *fighters).json["winner"] == "a"
    cli("check", "--strict", units.parents[2])

    drop_model(app, "settlers", gltf.knight().write(tmp_path / "knight.glb"))
    app.answer("Import")
    app.wait_for_title("• knight.xml")
    app.save("knight.xml")
    assert len(list((units / "knight/models").glob("*.g3d"))) == 4
    assert "knight" in (units / "hall/hall.xml").read_text()
    cli("check", "--strict", units.parents[2])


def test_a_first_graph(start, outpost):
    app = start(outpost / "factions/settlers/settlers.xml")
    app.fill("Search the Graph", "guard\n")
    app.find("Earliest at*", "label")
    app.click("Tech Graph*", x=20, y=20)
    shoot(app, "graph", (505, 228, 1045, 608))


def test_a_first_harvest(start, outpost):
    app = start(outpost / "factions/settlers/units/worker/worker.xml")
    app.click("harvest", "label")
    app.find("Workers", "spin button").set_value(2)
    app.find("Income: * wood a minute at this distance")
    scrub(app, 0.115)
    shoot(app, "harvest", RIGHT)


def test_a_first_site(start, tmp_path, cli):
    app = start()
    app.click("Patrol", "label")
    app.wait_for_title("patrol.xml")
    if PICTURES:
        app.click("well", "label")
        scrub(app, 0.44)
        shoot(app, "canvas")
        app.click("3D", "push button")
        app.click("3D Preview", x=365, y=240, button=4)
        shoot(app, "scene")
        app.click("2D", "push button")
    app.keys("ctrl+w")

    app.click("New Waypoint File", "push button")
    app.choose("View", "Backdrop…")
    app.choose_file(tmp_path / EXAMPLES / "patrol/plan.png")
    app.find("Metres a Pixel")
    app.wait_for_dialog()
    app.keys("Return")
    app.wait_for_title("• Untitled")
    canvas = app.find("Canvas")

    def at(x, z):
        return locate_in_fort(app.box(canvas), x, z)

    def draw(agent, *spots):
        app.click("Draw a Path", "push button")
        for spot in spots:
            app.click(canvas, None, *at(*spot))
        app.keys("Return")
        app.choose("Add", "Agent")
        app.fill("Name", agent + "\n")

    app.choose("View", "Calibrate the Backdrop")
    shoot(app, "site-plan", (221, 52, 950, 590))
    app.drag(canvas, at(9, 17), at(19, 17))
    app.wait_for_dialog()
    app.type("10\n")
    app.wait_for_title("• Untitled")

    draw("cook", (3, 11), (-2.5, 0))
    draw("courier", (-8.5, 8), (4, 2), (8, -3))
    app.click("Agent", "label")
    app.fill("Radius", "2\n")
    app.find("Problems (1)")
    app.click("Select and Move", "push button")
    scrub(app, 0.29, y=105)  # On the courier's lane.
    app.find("Add the Shortest Wait", "push button")
    shoot(app, "site-conflict")
    app.click("Add the Shortest Wait", "push button")
    app.wait_until_gone("Problems (1)")

    app.click("path2_3", "label")
    app.fill("Name", "store\n")
    app.click("By Wait", "push button")
    app.fill("Arrival of courier, in Seconds", "15\n")
    app.keys("ctrl+s")
    app.choose_file(tmp_path / "site.xml")
    app.wait_for_title("site.xml")
    if PICTURES:
        app.wait_until_gone("Added * s of waiting at *")
        app.wait_until_gone("The wait at * is now *")
    shoot(app, "site-times", RIGHT)
    app.choose("Export", "Timetable as CSV…")
    app.choose_file(tmp_path / "times.csv")
    wait_for((tmp_path / "times.csv").exists, "the timetable")
    rows = list(csv.DictReader((tmp_path / "times.csv").read_text().splitlines()))
    assert (rows[-1]["agent"], rows[-1]["node"]) == ("courier", "store")
    assert float(rows[-1]["time"]) == pytest.approx(15, abs=0.01)
    # The plan has its scale, and the clicks have hit it.
    assert float(rows[-1]["x"]) - float(rows[0]["x"]) == pytest.approx(5, abs=0.3)
    cli("check", "--strict", tmp_path / "site.xml")


def test_a_first_route(start, tmp_path, cli):
    app = start()
    app.click("Patrol", "label")
    app.wait_for_title("patrol.xml")
    canvas = app.find("Canvas")
    app.click(canvas, x=20, y=20)
    box = app.box(canvas)
    app.keys("o")
    for spot in (-9, 15), (9, 15):
        app.click(canvas, None, *locate_in_fort(box, *spot))
    app.wait_for_timers()
    app.keys("Return")
    app.wait_for_title("• patrol.xml")
    shoot(app, "site-route", RIGHT)
    app.click("3D", "push button")
    app.click("Problems", "label")
    app.find("No problems found")
    app.save("patrol.xml")
    site = tmp_path / EXAMPLES / "patrol.xml"
    assert len(ElementTree.parse(site).findall("path")[-1].findall("node")) > 2
    cli("check", "--strict", site)


def test_help_shows_the_steps_and_the_pictures(start):
    app = start()
    app.keys("F1")
    app.wait_for_dialog()
    app.find("2.", "label")
    box = app.box(app.find("The dialog that duplicates*", "image"))
    width, height = Image.open(DOCS / "pictures/unit-duplicate.png").size
    assert 500 < box.width <= width and box.height == pytest.approx(
        box.width * height / width, abs=2
    )
    app.click("Your first site", "label")
    app.find("The floor plan*", "image")
    # Markup that is wrong would be a fatal warning.
    pages = "window trees skills art effects balance timing waypoints scenes traffic exchange files"
    for page in *pages.split(), "publishing", "cli", "ci":
        app.click((DOCS / f"{page}.md").read_text().splitlines()[0].removeprefix("# "), "label")
    app.find("Setting it up", "label")


def test_a_link_in_help_opens_its_page(start):
    app = start()
    app.keys("F1")
    app.wait_for_dialog()
    app.click("Checking a mod in CI", "label")
    app.click("muster-cli check runs the same checks*", "label", x=263, y=10)
    app.find("New, duplicate, rename, delete", "label")

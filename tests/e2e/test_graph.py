# SPDX-License-Identifier: GPL-3.0-or-later
"""A faction's tech graph."""

import re
import shutil
from xml.etree import ElementTree

import pytest
from driver import wait_for, xdotool
from PIL import Image
from snapshots import snapshot

SETTLERS = "factions/settlers/settlers.xml"
STEEL = "factions/settlers/upgrades/steel/steel.xml"


@pytest.fixture
def outpost(outpost):
    """The example, with steel that requires a guard."""
    requirement = '<unit-requirements><unit name="guard"/></unit-requirements>'
    text = (outpost / STEEL).read_text().replace("<unit-requirements/>", "")
    (outpost / STEEL).write_text(text.replace("<upgrade>", f"<upgrade>{requirement}"))
    return outpost


@pytest.fixture
def app(start, outpost):
    return start(outpost / SETTLERS)


def get_canvas(app):
    return app.find("Tech Graph*")


def select(app, name):
    """Gives the marker that lies over the item."""
    app.fill("Search the Graph", name + "\n")
    return app.find(name, "image")


def select_arrow(app, item, words):
    select(app, item)
    for _ in range(20):
        app.keys("a")
        if app.lookup(words, "image"):
            return app.find(words, "image")
    raise AssertionError(f"no arrow says {words}")


def locate(app, marker):
    box, canvas = marker.box(), get_canvas(app).box()
    return box.x + box.width / 2 - canvas.x, box.y + box.height / 2 - canvas.y


def locate_items(app, *names):
    """Points at each item of a graph that is wholly in view."""
    return [locate(app, select(app, name)) for name in names]


def read_earliest(app):
    minutes, seconds = re.search(r"(\d+):(\d+)", app.find("Earliest at*", "label").name).groups()
    return int(minutes) * 60 + int(seconds)


def list_changed(before, folder):
    after = snapshot(folder)
    return [name for name in before | after if before.get(name) != after.get(name)]


def test_the_three_questions(start, megapack):
    before, horseman = snapshot(megapack), "factions/tech/units/horseman/horseman.xml"
    app = start(megapack / "factions/tech/units/archer/archer.xml")
    app.click("attack_skill", "label")
    app.pick("The Target", "tech/guard")
    app.click("Battle", "push button")
    for name, count in (("archer", 10), ("guard", 6)):
        app.click(f"How Many: {name}", x=15)
        app.keys("ctrl+a")
        app.type(f"{count}\n")
    app.find("archer: 10*guard: 6", "label")
    app.find("*In * of * fights: 6 × guard wins after*", "label")
    app.stop()

    app = start(megapack / "factions/tech/tech.xml")
    select(app, "horseman")
    app.find("Made by barracks. Requires blacksmith, farm, stables.*", "label")
    app.find("*by the best opening found. Total cost: * gold*", "label")
    earliest = read_earliest(app)
    select_arrow(app, "horseman", "“horseman” requires “stables”")
    app.keys("Delete")
    app.find("Made by barracks. Requires blacksmith, farm.*", "label")
    wait_for(lambda: read_earliest(app) < earliest, "an earlier horseman")
    app.save("tech.xml")
    assert list_changed(before, megapack) == [horseman]
    line = rb'\t*<upgrade name="stables"/>\r?\n'
    assert (megapack / horseman).read_bytes() == re.sub(line, b"", before[horseman])


def test_an_offer_keeps_the_underscores_of_names(start, megapack):
    app = start(megapack / "factions/tech/tech.xml")
    select(app, "shield_level_2")
    app.keys("c")
    select(app, "air_ballista")
    app.keys("Return")
    wait_for(lambda: app.search(lambda node: node.role == "menu item"), "the offer")
    app.find("“air_ballista” requires “shield_level_2”", "label")
    app.keys("Return")
    app.find("*Requires*shield_level_2*", "label")


def test_new_commands_load_in_every_engine(start, megapack, cli):
    def list_errors():
        return [
            (engine, problem["code"], problem["message"])
            for engine in ("megaglest", "gae", "gae-0.3.2")
            for problem in cli(
                "check", megapack / "factions/tech", "--engine", engine, "--json", status=None
            ).json["problems"]
            if problem["severity"] not in ("note", "warning")
        ]

    errors, worker = list_errors(), megapack / "factions/tech/units/worker/worker.xml"
    builds = worker.read_text().count("<build-skill")
    app = start(megapack / "factions/tech/tech.xml")
    for maker, verb, product in [
        ("worker", "builds", "aerodrome"),
        ("cow", "builds", "farm"),
        ("cow", "produces", "pig"),
        ("cow", "researches", "stables"),
        ("cow", "morphs into", "horseman"),
    ]:
        select(app, maker)
        app.keys("c")
        select(app, product)
        app.keys("Return")
        app.activate(f"“{maker}” {verb} “{product}”")
        app.find(f"Made by*{maker}*", "label")
    app.save("tech.xml")
    assert worker.read_text().count("<build-skill") == builds
    assert list_errors() == errors


def test_a_click_selects_and_a_double_click_opens(app):
    cart, guard = locate_items(app, "cart", "guard")
    with app.changing(get_canvas(app), 0.002):
        app.click(get_canvas(app), None, *cart)
    app.find("Tech Graph: cart")
    app.click(get_canvas(app), None, 30, 20)
    app.find("Nothing Selected")
    app.click(get_canvas(app), None, *guard, count=2)
    app.wait_for_title("guard.xml")


def test_a_drag_adds_one_step_that_is_undone_on_the_graph(app, outpost):
    before = snapshot(outpost)
    steel, guard = locate_items(app, "steel", "guard")
    app.drag(get_canvas(app), steel, guard, last_key="Escape")
    assert not app.search(lambda node: node.role == "menu item")
    app.drag(get_canvas(app), steel, guard)
    app.activate("“guard” requires “steel”")
    app.find("It can never be had. It requires “steel”*", "label")
    app.keys("ctrl+z")
    app.find("Earliest at*", "label")
    app.wait_for_title("settlers.xml")
    app.keys("ctrl+shift+z")
    app.save("settlers.xml")
    assert list_changed(before, outpost) == ["factions/settlers/units/guard/guard.xml"]


def test_an_arrow_is_clicked_and_deleted(app, outpost):
    words = "“steel” requires “guard”"
    place = locate(app, select_arrow(app, "steel", words))
    app.keys("Escape")
    app.wait_until_gone(words)
    app.click(get_canvas(app), None, *place)
    app.find(words, "image")
    app.click(get_canvas(app), None, *place, button=3)
    app.activate("Delete the Arrow")
    app.save("settlers.xml")
    assert (outpost / STEEL).read_text().count('"guard"') == 1


def test_the_keys_move_draw_and_open(app):
    select(app, "guard")
    app.keys("shift+a")
    app.find("“steel” requires “guard”", "image")
    app.keys("Left", "Escape", "Right", "c", "Right")
    app.find("Choose the item that the new arrow leads to*", "label")
    first = get_canvas(app).name
    app.keys("Escape", "Down")
    if get_canvas(app).name == first:
        app.keys("Up")
    assert get_canvas(app).name != first
    app.keys("slash")
    app.type("r")
    first = get_canvas(app).name
    app.keys("ctrl+g")
    assert get_canvas(app).name != first
    select(app, "cart")
    app.keys("Return")
    app.wait_for_title("cart.xml")


def test_the_menu_of_an_item(app):
    cart, guard = locate_items(app, "cart", "guard")
    app.click(get_canvas(app), None, *cart, button=3)
    app.activate("Draw an Arrow From Here")
    app.click(get_canvas(app), None, *guard)
    app.activate("“cart” produces “guard”")
    app.find("Made by cart, worker.*", "label")
    app.keys("shift+F10")
    app.activate("Open")
    app.wait_for_title("• guard.xml")


@pytest.mark.parametrize("way", ["button", "key", "menu"])
def test_the_selection_outlasts_the_opening(app, way):
    select(app, "steel")
    if way == "button":
        app.click("Play the Opening", "push button")
    elif way == "key":
        app.keys("p")
    else:
        app.keys("shift+F10")
        app.activate("Play the Opening")
    if way == "key":
        app.find("Pause*")
        app.keys("ctrl+1", "Escape")
    else:
        app.click("Back to the Tech Graph", "push button")
    app.find("Tech Graph: steel")
    app.keys("Return")
    app.wait_for_title("steel.xml")


def test_zoom_pan_and_fit(app):
    marker = select(app, "guard")
    width = marker.box().width
    for change in [
        lambda: app.click("Zoom In", "push button"),
        lambda: app.click(get_canvas(app), None, 30, 20, button=4, holding="ctrl"),
        lambda: select(app, "guard") and app.keys("plus", "plus"),
    ]:
        before = marker.box().width
        change()
        wait_for(lambda: marker.box().width > before, "a larger item")
    x = marker.box().x
    app.drag(get_canvas(app), (100, 100), (160, 100), button=2)
    wait_for(lambda: marker.box().x > x, "the view to move")
    app.keys("Home")
    wait_for(lambda: marker.box().width == width, "the whole graph")
    app.click("Zoom Out", "push button")
    wait_for(lambda: marker.box().width < width, "a smaller item")
    app.click("Show the Whole Graph", "push button")
    wait_for(lambda: marker.box().width == width, "the whole graph")


def test_a_drag_past_the_edge_scrolls(app):
    select(app, "worker")
    app.keys(*["plus"] * 4)
    marker, canvas = select(app, "worker"), get_canvas(app)
    x = marker.box().x
    app.approach(marker)
    xdotool("mousedown", 1)
    app.point(canvas, canvas.box().width + 20, 4)
    wait_for(lambda: marker.box().x < x - 50, "the view to move")
    xdotool("mouseup", 1)


def test_export(app, mods):
    for kind in ("PNG", "SVG"):
        app.choose("Export", f"As {kind}…")
        app.choose_file(mods / f"graph.{kind.lower()}")
        wait_for((mods / f"graph.{kind.lower()}").exists, "the file")
        app.wait_for_title("settlers.xml")
    assert len(Image.open(mods / "graph.png").getcolors(1 << 20)) > 100
    assert ElementTree.parse(mods / "graph.svg").getroot().tag.endswith("svg")


def test_the_form_and_the_starting_units_are_at_hand(app):
    app.find("Refers To")
    width = get_canvas(app).box().width
    app.click("Form", "push button")
    app.find("Starting Units*")
    wait_for(lambda: get_canvas(app).box().width < width, "room for the form")


def test_a_linked_faction_is_saved_only_after_a_question(start, outpost):
    other, before = shutil.copytree(outpost, outpost.with_name("other")), snapshot(outpost)
    (other / "outpost.xml").rename(other / "other.xml")
    shutil.rmtree(other / "factions/settlers")
    (other / "factions/settlers").symlink_to(outpost / "factions/settlers")
    app = start(other)
    app.click("Graph and Settings", "label")
    app.find("This file belongs to the tech tree “outpost”.")
    select_arrow(app, "steel", "“steel” requires “guard”")
    app.keys("Delete", "ctrl+s")
    app.find("Change Another Tech Tree?")
    app.answer("Make a Private Copy")
    app.wait_for_title("settlers.xml")
    assert snapshot(outpost) == before
    assert (other / STEEL).read_text().count('"guard"') == 1
    get_canvas(app)

"""A simulation author's jobs, in the real window."""

import re
from xml.etree import ElementTree

import pytest
from driver import wait_for
from pixels import is_blue

GUTTER = 150


def place_on_canvas(app, canvas, x, z):
    """Where a point of the patrol is, while the view fits all of it."""
    box = app.box(canvas)
    scale = min((box.width - 112) / 40, (box.height - 112) / 28)
    return box.width / 2 + (x + 2) * scale, box.height / 2 + (z - 2) * scale


def is_agent(pixel):
    return pixel[0] > 200 and 80 < pixel[1] < 115 and pixel[2] < 30


def test_drag_play_and_save(start, patrol):
    before = patrol.read_text()
    app = start(patrol)
    canvas = app.find("Canvas")
    x, y = (round(value) for value in place_on_canvas(app, canvas, 8, -3))
    app.drag(canvas, (x, y), (x, y + 60))
    still = app.screenshot(canvas)
    app.click("Play", "push button")
    wait_for(lambda: app.screenshot(canvas) != still, "the agents to move")
    app.keys("F5")
    app.keys("ctrl+1", "End")

    # At the end the courier rests within its tolerance of the new place.
    around = (x - 16, y + 44, x + 16, y + 76)
    before_walking = sum(map(is_agent, still.crop(around).getdata()))
    wait_for(
        lambda: sum(map(is_agent, app.screenshot(canvas).crop(around).getdata()))
        > before_walking + 20,
        "the courier",
    )
    app.save("patrol.xml")
    assert re.fullmatch(
        re.escape(before).replace(re.escape('z="-3.0"'), r'z="[12]\.\d+"'), patrol.read_text()
    )


def test_from_a_new_file_to_a_timetable(start, tmp_path, cli):
    app = start()
    app.click("New Waypoint File", "push button")
    canvas = app.find("Canvas")
    for y in (110, 240):
        app.click("Draw a Path", "push button")
        for x in (100, 250, 400):
            app.click(canvas, x=x, y=y)
        app.keys("Return")
        app.choose("Add", "Agent")
    app.click("Link Waypoints and Agents", "push button")
    app.drag(canvas, (250, 240), (100, 110))
    app.find("agent2: Waits for agent1.ready = 1.0*")
    app.click("Add the Cue That Releases It", "push button")
    wait_for(lambda: not app.lookup("Add the Cue That Releases It"))

    app.keys("ctrl+1", *["ctrl+Right"] * 6)
    shown = app.find("agent2: path2_3, at*").name
    app.keys("ctrl+s")
    app.choose_file(tmp_path / "new.xml")
    app.wait_for_title("new.xml")

    agents = cli("simulate", "--json", tmp_path / "new.xml").json["agents"]
    assert [agent["outcome"] for agent in agents] == ["finished", "finished"]
    assert shown.endswith(f"at {agents[1]['events'][-1]['time']:.2f} s")
    path = ElementTree.parse(tmp_path / "new.xml").getroot()[1]
    agent, node = "agent startpos tolerance agentstate", "node position waypoint"
    tags = " ".join(element.tag for element in path.iter())
    assert tags == f"path {agent} {node} {node} waitstate {node}"
    cli("check", "--strict", tmp_path / "new.xml")


def test_outline_and_form(start, patrol):
    app = start(patrol)
    app.click("Canvas", x=12, y=12)
    app.keys("F2")
    app.find("Select what to rename first")
    row = app.find("stairs", "label")
    app.drag(row, (30, 8), (30, 8 - 2 * 28 - 8))
    app.click("gatehouse", "label")
    app.keys("shift+Down")
    app.find("Editing 2 at once")
    app.fill("Y", "7")
    app.save("patrol.xml")
    nodes = ElementTree.parse(patrol).getroot()[0].findall("node")
    assert [node.get("name") for node in nodes][1:4] == ["north_tower", "stairs", "battlement"]
    assert [node[0].get("y") for node in nodes][:3] == ["7", "7", "0.0"]


@pytest.mark.parametrize("pane", ["Height Profile", "Timeline", "Canvas"])
def test_a_click_elsewhere_keeps_what_was_typed(start, patrol, pane):
    before = patrol.read_text()
    app = start(patrol)
    app.click("stairs", "label")
    app.fill("Name", "ladder")
    app.click(pane, "image", x=200, y=20)
    app.save("patrol.xml")
    assert patrol.read_text() == before.replace('"stairs"', '"ladder"')


def test_dialogs_open_without_a_warning(start, patrol):
    app = start(patrol)
    app.click("gate", "label")
    for open_dialog, label in [
        (lambda: app.keys("ctrl+question"), "Open Folder"),
        (lambda: app.keys("F1"), "Waypoint paths"),
        (lambda: app.choose("Main Menu", "About Muster"), "The Muster project"),
        (lambda: app.choose("Main Menu", "Keyboard Shortcuts"), "Open Folder"),
        (lambda: app.choose("Main Menu", "Help"), "Waypoint paths"),
        (lambda: app.keys("ctrl+comma"), "Your Mods"),
        (lambda: app.keys("ctrl+t"), "Transform Selection"),
        (lambda: app.choose("Edit", "Transform…"), "Transform Selection"),
    ]:
        open_dialog()
        app.find(label, "label")
        app.wait_for_dialog()
        app.keys("Escape")
        app.wait_for_title("patrol.xml")


def test_every_control_has_a_name(start, patrol, guard):
    app = start(guard, patrol)
    app.click("gate", "label")
    controls = [
        node
        for node in app.nodes()
        if node.role in ("push button", "check box", "text", "entry", "image")
        and app.is_placed(node)
    ]
    assert len(controls) > 40
    # The buttons in the row of tabs are libadwaita's.
    assert [
        (node.name, node.parent.role, app.box(node).x, app.box(node).y)
        for node in controls
        if (not node.name or node.name.startswith("Gtk")) and not 50 < app.box(node).y < 70
    ] == []


def test_the_list_hides_and_locks_paths(start, patrol):
    app = start(patrol)
    timeline = app.find("Timeline", "image")
    wait_for(lambda: app.count(timeline, is_blue) > 0, "the lanes of the blue path")
    app.click("Hide “wall”", "push button")
    wait_for(lambda: app.count(timeline, is_blue) == 0, "those lanes to go")
    app.click("Lock “delivery”", "push button")
    app.click("well", "label")
    app.keys("Delete")
    app.find("What is in a locked path cannot be deleted")
    app.save("patrol.xml")
    assert "Locked" in patrol.with_suffix(".muster").read_text()
    app.keys("ctrl+z")
    wait_for(lambda: not app.is_on("Lock “delivery”"), "the lock to open")
    assert app.is_on("Hide “wall”")
    app.click("wall", "label")
    app.click("delivery", "label", holding="ctrl")
    app.click("Lock “wall”", "push button")
    wait_for(lambda: app.is_on("Lock “delivery”"), "the lock of the other selected path")


def test_hints_wrap_beside_each_other(start, patrol):
    app = start(patrol)
    line = app.box(app.find("Drag to move or select*", "label")).height
    app.click("Both*", "push button")
    app.click("Link Waypoints and Agents", "push button")
    for hint in ("Drag from a waypoint*", "Drag a waypoint to move it*"):
        wait_for(lambda: app.box(app.find(hint, "label")).height > 1.4 * line, "a second line")

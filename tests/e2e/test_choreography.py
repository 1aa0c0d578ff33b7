# SPDX-License-Identifier: GPL-3.0-or-later
"""Who meets whom, and when: importing, conflicts, retiming and cues in the window."""

import math
from xml.etree import ElementTree

import pytest
from driver import wait_for

GUTTER, RULER = 150, 30


class Lanes:
    """The timeline of a file as it is saved."""

    def __init__(self, app, cli, path):
        self.app, self.node = app, app.find("Timeline", "image")
        self.agents = cli("simulate", "--json", path, status=None).json["agents"]

    def events(self, agent):
        return next(each["events"] for each in self.agents if each["name"] == agent)

    def time(self, agent, node, kind="arrive"):
        return next(e["time"] for e in self.events(agent) if (e["node"], e["kind"]) == (node, kind))

    def at(self, agent, time):
        """The lane of the cues is that of the agent None."""
        box = self.app.box(self.node)
        names = [None] + [each["name"] for each in self.agents]
        end = max(event["time"] for each in self.agents for event in each["events"])
        span = math.ceil(max(end * 1.15, end + 3)) * 1.01
        height = min(max((box.height - RULER) // len(names), 20), 40)
        return GUTTER + time / span * (box.width - GUTTER), RULER + height * (
            names.index(agent) + 0.5
        )

    def click(self, agent, time):
        self.app.click(self.node, None, *self.at(agent, time))

    def drag(self, agent, start, end):
        self.app.drag(self.node, self.at(agent, start), self.at(agent, end))


def test_an_authors_job(start, mods, cli, tmp_path):
    site = mods / "site.xml"
    site.write_text("<waypoints>\n</waypoints>\n")
    (tmp_path / "haul.csv").write_text("Haul road\n\nName;X;Y;Speed\npit;-20;0;1,5\ntip;20;0;1,5\n")
    app = start(site)
    app.choose("Add", "Path From a File…")
    app.choose_file(tmp_path / "haul.csv")
    app.find("2 waypoints.")
    app.answer("Import")
    app.choose("Add", "Agent")
    app.click("Agent", "label")  # Folded, it leaves room for the preview's settings.
    app.fill("Radius", "4\n")

    # The second starts as far from the crossing as the first, at the same speed.
    canvas = app.find("Canvas")
    box = app.box(canvas)
    metre = (box.width - 112) / 40
    app.click("Draw a Path", "push button")
    for x, z in [(-10, -10), (0, -10), (0, 10)]:
        app.click(canvas, None, box.width / 2 + x * metre, box.height / 2 + z * metre)
    app.keys("Return")
    for item, amount in [("Round Corners", 3), ("Set the Path’s Speed", 1.5)]:
        app.click("path1", "label")
        app.choose("Shape", item)
        app.type(f"{amount}\n")
    app.click("path1", "label")
    app.choose("Add", "Agent")
    app.find("Problems (1)")
    app.save("site.xml")
    assert len(ElementTree.parse(site).findall("path[2]/node")) > 5
    [conflict] = cli("simulate", "--json", site, status=1).json["conflicts"]

    Lanes(app, cli, site).click("agent1", conflict["time"] + 0.8)
    app.find(f"{conflict['time']:.2f} s*")
    app.find(f"agent1: Comes within * m of agent2, at {conflict['time']:.2f} s")
    app.click("Add the Shortest Wait", "push button")
    app.find("Added * s of waiting at *")
    app.wait_until_gone("Problems (1)")
    app.save("site.xml")

    lanes = Lanes(app, cli, site)
    lanes.drag("agent1", lanes.time("agent1", "tip"), 30)
    app.save("site.xml")
    assert Lanes(app, cli, site).time("agent1", "tip") == pytest.approx(30, abs=0.01)


def test_typing_and_dragging_times(start, patrol, cli):
    before = patrol.read_text()
    app = start(patrol)
    app.click("stairs", "label")
    app.fill("Arrival of sentry, in Seconds", "1\n")
    app.find("Even at the highest speed, sentry reaches stairs at *")
    app.keys("Escape")
    app.wait_until_gone("Even at the highest speed*")
    app.click("By Wait", "push button")
    app.fill("Arrival of sentry, in Seconds", "29\n")
    app.find("The wait at * is now * s. This also moves captain")
    app.save("patrol.xml")
    lanes = Lanes(app, cli, patrol)
    assert lanes.time("sentry", "stairs") == pytest.approx(29, abs=0.01)

    # Near another agent's event, it snaps to that.
    meeting = lanes.time("sentry", "east_tower")
    lanes.drag("courier", lanes.time("courier", "well", "depart"), meeting + 0.2)
    app.save("patrol.xml")
    assert Lanes(app, cli, patrol).time("courier", "well", "depart") == pytest.approx(
        meeting, abs=0.001
    )
    app.keys("ctrl+z", "ctrl+z")
    app.save("patrol.xml")
    assert patrol.read_text() == before


def test_a_click_goes_to_a_conflict(start, patrol, cli):
    patrol.with_suffix(".muster").write_text(
        "[Muster]\nVersion=1\n[Body 1]\nAgent=sentry\nRadius=1\n"
    )
    [conflict] = cli("simulate", "--json", patrol, status=1).json["conflicts"]
    app = start(patrol)
    canvas = app.find("Canvas")
    picture = app.look(canvas)
    pin = [
        divmod(i, picture.width)
        for i, (red, green, _) in enumerate(picture.getdata())
        if red > 200 and green < 40
    ]
    y, x = pin[len(pin) // 2]
    app.click(canvas, None, x, y)
    app.find(f"{conflict['time']:.2f} s*")
    app.keys("ctrl+1", "Home")
    app.find("0.00 s*")
    app.click("Problems (1)")
    app.click("sentry and captain are too near*", "label")
    app.find(f"{conflict['time']:.2f} s*")


def test_a_cue_is_edited_in_place(start, patrol, cli):
    app = start(patrol)
    app.choose("Add", "Cue")
    app.pick("Whose State", "captain")
    app.fill("State", "ready\n")
    app.pick("Whose State", "sentry")
    app.pick("States in Use", "alarm")
    app.fill("Level", "2\n")
    app.fill("At This Second", "4\n")
    app.find("It fires at 4.00 s")
    app.click("Close the Cue", "push button")
    app.save("patrol.xml")

    lanes = Lanes(app, cli, patrol)
    lanes.click(None, 4)
    app.pick("Fires", "On a Departure")
    app.pick("Of the Agent", "captain")
    app.pick("At the Waypoint", "north_tower")
    app.fill("Seconds Later", "1.5\n")
    app.find(f"It fires at {lanes.time('captain', 'north_tower', 'depart') + 1.5:.2f} s")
    app.save("patrol.xml")
    cli("simulate", patrol, status=1)
    app.click("Remove the Cue", "push button")
    app.save("patrol.xml")
    cli("simulate", patrol)


def test_pasting_rows(square):
    app = square.app
    app.click("a", "label")
    app.fill("Name", "7,5;2")
    app.keys("ctrl+a", "ctrl+c", "Escape", "ctrl+1", "ctrl+v")
    app.find("1 waypoint.")
    app.wait_for_dialog()
    app.keys("BackSpace", "Return")  # Without a name, the dialog stays.
    app.type("square\n")
    wait_for(lambda: not app.lookup("Import a Path"))
    assert square.points()[-1] == (7.5, 2)


def test_a_survey_asks_for_its_height(start, mods, tmp_path):
    site = mods / "site.xml"
    site.write_text("<waypoints>\n</waypoints>\n")
    (tmp_path / "survey.csv").write_text("X,Y,Z\n1,2,0\n4,30,1\n")
    app = start(site)
    app.choose("Add", "Path From a File…")
    app.choose_file(tmp_path / "survey.csv")
    app.find("*Which column is the height?")
    app.wait_for_dialog()
    app.keys("Return")
    app.click("Z Is the Height, and Y Is North", "label")
    app.answer("Import")
    app.save("site.xml")
    assert '<position x="4.0" y="1.0" z="-30.0"/>' in site.read_text()

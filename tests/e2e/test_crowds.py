# SPDX-License-Identifier: GPL-3.0-or-later
"""Many agents and paths at once."""

import pytest
from driver import wait_for


@pytest.fixture
def crowd(mods):
    """Twenty paths of ten agents each."""

    def path(number):
        agents = "".join(f'<agent name="agent{number * 10 + i}"/>' for i in range(10))
        nodes = "".join(
            f'<node name="n{number}_{x}"><position x="{x}" z="{number}"/>'
            '<waypoint speed="1"/></node>'
            for x in (0, 9)
        )
        return f'<path name="path{number}">{agents}{nodes}</path>\n'

    (mods / "crowd.xml").write_text(f"<waypoints>\n{''.join(map(path, range(20)))}</waypoints>\n")
    return mods / "crowd.xml"


def search(app, text):
    app.keys("ctrl+f", "ctrl+a")
    app.type(text)


def list_rows(app):
    rows = [node for node in app.nodes() if node.role == "label" and app.is_placed(node)]
    rows = [node for node in rows if node.name.startswith(("path", "agent")) and node.box().x < 250]
    return [node.name for node in sorted(rows, key=lambda node: node.box().y)]


def test_only_what_a_search_finds_is_deleted(start, crowd):
    app = start(crowd)
    app.find("agent3", "label")
    found = ["path1", "agent15", "path15", *(f"agent{number}" for number in range(150, 160))]
    search(app, "agent19")
    app.click("agent190", "label")
    search(app, "agent1")
    wait_for(lambda: list_rows(app)[:3] == ["path0", "agent1", "path1"], "the first heading")
    search(app, "agent15")
    wait_for(lambda: list_rows(app) == found, "the matches")
    app.click("agent15", "label")
    app.keys("ctrl+a", "Delete")
    app.save("crowd.xml")
    assert (crowd.read_text().count("<path "), crowd.read_text().count("<agent ")) == (20, 189)


def has_dot(app):
    """The dot is blue, and stands out over the corner of its label."""
    pixels = app.screenshot(app.find("Changes"), margin=14).getdata()
    return any(blue > red + 100 for red, _, blue in pixels)


def test_a_radius_goes_to_every_selected_agent(start, crowd):
    app = start(crowd)
    app.click("agent1", "label")
    app.click("agent3", "label", holding="shift")
    app.fill("Radius", "2\n")
    wait_for(lambda: has_dot(app), "the dot")
    app.save("crowd.xml")
    wait_for(lambda: not has_dot(app), "the dot to go")
    assert crowd.with_suffix(".muster").read_text().count("Radius=2") == 3

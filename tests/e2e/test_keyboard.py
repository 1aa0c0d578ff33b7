# SPDX-License-Identifier: GPL-3.0-or-later
"""Getting about by keyboard: the focus is never lost, and never trapped."""

import pytest
from accessible import Gone
from driver import wait_for, xdotool


def name_focus(app):
    try:
        return next((node.name for node in app.nodes() if "focused" in node.states()), "")
    except Gone:
        return ""


def has_focus(app, name):
    wait_for(lambda: name in name_focus(app), f"the focus on “{name}”")


def open_and_close_levels(app):
    """With the stage's first control. A button opens its popover some time after the key."""
    app.keys("Return")
    app.find("Levels*")
    app.keys("Escape")
    app.wait_until_gone("Levels*")


def test_f6_goes_round_the_parts(start, guard):
    app = start(guard)
    app.find("3D Preview")
    app.keys("ctrl+f", "F6")
    open_and_close_levels(app)
    app.keys("F6", "F6", "F6", "F6", "F6", "shift+F6")
    open_and_close_levels(app)
    app.keys("shift+F6")
    app.type("cart\n")
    app.wait_for_title("cart.xml")


def test_f6_comes_back_to_where_it_was(start, guard):
    app = start(guard)
    app.click("die_skill", "label")
    app.keys("F6", "shift+F6")
    has_focus(app, "die_skill")


def test_space_plays_a_unit_that_was_just_opened(start, guard):
    app = start(guard)
    app.find("3D Preview")
    app.keys("space")
    app.find("Pause*")


def test_tab_enters_the_list_at_the_open_file(start, megapack):
    app = start(megapack / "factions/tech/units/worker/worker.xml")
    app.find("3D Preview")
    app.keys("ctrl+f", "Tab", "Tab", "Tab", "F2")
    app.wait_for_dialog()
    app.find("Rename*worker*")


def test_tab_enters_the_skills_at_the_selected_one(start, guard):
    app = start(guard)
    app.click("die_skill", "label")
    app.keys("ctrl+f", "Tab", "Tab", "Tab")
    for _ in range(4):
        app.keys("Tab")
        if "_skill" in name_focus(app):
            break
    has_focus(app, "die_skill")


def test_the_problems_open_on_a_row(start, guard):
    guard.write_text(guard.read_text().replace("<sight ", "<sihgt "))
    app = start(guard)
    app.find("3D Preview")
    app.keys("ctrl+2", "Return")
    app.wait_for_title("guard.xml")
    app.keys("ctrl+2", "Tab")
    has_focus(app, "sight")
    app.keys("Return")
    app.find("No problems found")
    assert "Filter" not in name_focus(app)


def test_undoing_a_duplicate_goes_back_to_the_original(start, guard):
    app = start(guard)
    app.click("guard", "label")
    app.keys("ctrl+d")
    app.wait_for_dialog()
    app.type("warden\n")
    app.wait_for_title("• warden.xml")
    app.keys("ctrl+z")
    app.wait_for_title("guard.xml")
    has_focus(app, "guard")
    app.keys("ctrl+shift+z")
    app.wait_for_title("• warden.xml")


def test_a_search_names_a_faction_and_starts_anew(start, guard):
    app = start(guard)
    app.keys("ctrl+f")
    app.type("settlers/cart\n")
    app.wait_for_title("cart.xml")
    app.keys("ctrl+f")
    app.type("hall\n")
    app.wait_for_title("hall.xml")
    app.keys("ctrl+f", "Escape")
    app.find("slinger", "label")


def test_enter_on_a_change_does_not_revert_it(start, guard):
    app = start(guard)
    app.fill("Speed", "80")
    app.keys("ctrl+4")
    app.find("Revert")
    app.keys("ctrl+4", "Return", "Tab")
    has_focus(app, "Revert")
    app.wait_for_title("• guard.xml")
    app.keys("Return")
    app.wait_for_title("guard.xml")


def test_the_first_diff_is_drawn(start, guard):
    """GTK warns, which is fatal here, if the text view leaves a widget without an allocation."""
    app = start(guard)
    app.find("3D Preview")
    app.keys("ctrl+4", "Return", "F6", "Tab", "Tab")
    app.type("80")
    app.keys("Tab")
    app.find("Unsaved Changes")


def test_search_duplicate_and_go_on(start, guard):
    app = start(guard)
    app.keys("ctrl+f")
    app.type("slinger\n")
    app.wait_for_title("slinger.xml")
    has_focus(app, "slinger")
    app.keys("ctrl+d")
    app.wait_for_dialog()
    app.type("hurler\n")
    app.wait_for_title("• hurler.xml")
    app.find("guard", "label")
    has_focus(app, "hurler")
    app.keys("F2")
    app.wait_for_dialog()
    app.keys("ctrl+a")
    app.type("thrower\n")
    app.wait_for_title("• thrower.xml")
    has_focus(app, "thrower")


def test_tab_passes_a_list_in_one_step(start, guard):
    app = start(guard)
    app.click("cart", "label")
    app.wait_for_title("cart.xml")
    app.keys("Tab", "Tab")
    has_focus(app, "Add a Skill")
    app.keys("shift+Tab", "shift+Tab", "shift+Tab")
    has_focus(app, "Balance")


def test_the_focus_stays_in_the_form_when_its_control_goes(start, guard):
    app = start(guard.parents[1] / "slinger/slinger.xml")
    app.click("attack_skill", "label")
    for heading in ("Attack", "Timing", "Projectile"):
        app.click(heading, "push button")
    app.click("Edit the Particle File", "push button")
    app.wait_for_title("fireball.xml")
    app.keys("Tab")
    has_focus(app, "Add a Field")


def test_shift_tab_leaves_a_field(start, guard):
    app = start(guard)
    app.click("attack_skill", "label")
    app.click("Variance", "text")
    app.keys("shift+Tab")
    app.type("77\n")
    app.wait_for_text("Strength", "77")


@pytest.mark.parametrize("view", ["2D", "3D"])
def test_shift_tab_leaves_the_view_and_its_menu_closes_cleanly(start, view):
    app = start()
    app.keys("ctrl+n")
    app.click(view, "push button")
    app.click("Canvas" if view == "2D" else "3D Preview")
    app.keys("shift+F10")
    app.find("Rename", "menu item")
    app.keys("Escape", "shift+Tab")
    has_focus(app, "Stage Only" if view == "2D" else "Look")
    app.keys("ctrl+w")
    app.find("New Waypoint File", "push button")
    app.keys("Tab")
    has_focus(app, "Open")


def test_the_timeline_keys_start_on_the_selected_agent(start, patrol):
    app = start(patrol)
    app.click("courier", "label")
    app.keys("ctrl+1", "ctrl+Right")
    app.find("courier: *")


def test_help_opens_on_the_walk_through_for_the_file(start, patrol):
    app = start(patrol)
    app.keys("F1")
    app.wait_for_dialog()
    app.find("The floor plan*", "image")


def test_a_key_as_the_source_pane_hides_does_not_shift_later_edits(start, guard):
    before = guard.read_text()
    app = start(guard)
    app.keys("ctrl+3")
    app.click("XML Source", "text")
    app.keys("ctrl+Home")
    xdotool("key", "--delay", 0, "F11", "Return", "F11")
    app.click("XML Source", "text")
    app.keys("ctrl+End")
    app.type("<!---->")
    app.save("guard.xml")
    assert guard.read_text() == before + "<!---->"


def test_the_arrow_keys_cross_the_welcome_page(start):
    app = start()
    app.find("Open File…", "push button")
    app.keys("Down")
    has_focus(app, "Open File…")
    app.keys(*["Down"] * 7)
    has_focus(app, "None Found")
    app.keys("Up")
    has_focus(app, "Quarry")


def test_down_in_the_timeline_starts_on_the_selected_agent(start, patrol):
    app = start(patrol)
    app.click("courier", "label")
    app.keys("ctrl+1", "Down")
    app.find("courier: *")
    app.keys("Up")
    app.wait_until_gone("courier: *")


def test_a_preview_option_is_one_tab_stop(start, patrol):
    app = start(patrol)
    app.click("courier", "label")
    app.click("Agent", "label")
    app.fill("Radius", "2\n")
    app.keys("Tab")
    has_focus(app, "Dressed As")
    app.keys("shift+Tab")
    app.type("1.5\n")
    app.wait_for_text("Radius", "1.5")


def test_search_results_have_no_folds(start, guard):
    app = start(guard)
    app.find("Collapse", "push button")
    app.keys("ctrl+f")
    app.type("cart")
    app.wait_until_gone("Collapse", "push button")
    app.keys("Escape")
    app.find("Collapse", "push button")


def test_escape_empties_the_search_of_problems(start, guard):
    guard.write_text(guard.read_text().replace("<sight ", "<sihgt "))
    app = start(guard)
    app.keys("ctrl+2")
    app.find("*sight*", "label")
    app.click("Filter Problems", "entry")
    app.type("nothing")
    app.wait_until_gone("*sight*", "label")
    app.keys("Escape")
    app.find("*sight*", "label")


def test_escape_empties_the_search_of_paths(start, patrol):
    app = start(patrol)
    app.find("courier", "label")
    app.keys("ctrl+f")
    app.type("nobody")
    app.wait_until_gone("courier", "label")
    app.keys("Escape")
    app.find("courier", "label")


def test_a_new_cue_has_the_focus(start, patrol):
    app = start(patrol)
    app.choose("Add", "Cue")
    has_focus(app, "Whose State")


def test_broken_text_is_mended_where_it_was_left(start, guard):
    app = start(guard)
    app.keys("ctrl+3")
    app.click("XML Source", "text")
    app.keys("ctrl+End")
    app.type("<a")
    app.find("Line *, column *")
    app.keys("ctrl+2", "ctrl+3", "BackSpace", "BackSpace")
    app.wait_until_gone("Line *, column *")


def test_both_buttons_lead_to_a_fault(start, guard):
    guard.write_text(guard.read_text().replace("</skills>", "</skils>"))
    app = start(guard)
    app.find("Show in Source", "push button")
    buttons = [
        node for node in app.nodes() if node.name == "Show in Source" and node.role == "push button"
    ]
    assert ["sensitive" in button.states() for button in buttons] == [True, True]


def test_a_slip_in_the_root_tag_is_named(start, patrol):
    app = start(patrol)
    app.keys("ctrl+3")
    app.click("XML Source", "text")
    app.keys("ctrl+Home")
    app.type("<<")
    app.find("Line 1, column 1: *neither a tag nor a comment*")


def test_tab_crosses_a_cost_from_left_to_right(start, guard):
    app = start(guard)
    app.click("Parameters", "label")
    app.click("Parameters", "push button")
    app.click("Amount*", "text")
    app.keys("shift+Tab")
    has_focus(app, "Resource Resource")
    app.keys("Tab", "Tab")
    has_focus(app, "Remove")

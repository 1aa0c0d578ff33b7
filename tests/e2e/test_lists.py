# SPDX-License-Identifier: GPL-3.0-or-later
"""The units, the skills, the problems, the changes and the source: their menus and keys."""

import signal
from xml.etree import ElementTree

from driver import wait_for, xdotool


def skills_of(path):
    return [name.get("value") for name in ElementTree.parse(path).iterfind("skills/skill/name")]


def break_commands(units):
    for name in ("guard", "worker", "cart"):
        path = units / name / f"{name}.xml"
        path.write_text(
            path.read_text().replace(
                '<stop-skill value="stop_skill"', '<stop-skill value="stop-skill"'
            )
        )


def test_the_menu_of_a_skill(start, guard):
    app = start(guard)
    app.choose_at("die_skill", "Duplicate")
    app.choose_at("die_skill_2", "Rename")
    app.type("fall\n")
    app.choose_at("fall", "Move Up")
    app.choose_at("stop_skill", "Move Down")
    app.click("die_skill", "label")
    app.keys("shift+F10")
    app.activate("Delete")
    app.save("guard.xml")
    assert skills_of(guard) == ["move_skill", "stop_skill", "attack_skill", "fall"]
    app.choose_at("fall", "Show in Source")
    app.find("XML Source")


def test_keys_act_on_what_has_the_focus(start, guard):
    app = start(guard)
    app.click("die_skill", "label")
    app.keys("ctrl+d", "alt+Up", "alt+Up", "alt+Down")
    app.click("guard", "label")
    app.keys("Delete")
    app.find("Delete “guard”?")
    app.answer("Cancel")
    app.wait_for_title("• guard.xml")
    app.click("attack_skill", "label")
    app.keys("ctrl+Down", "F2")
    app.type("copy\n")
    app.keys("ctrl+Down", "Delete")
    app.save("guard.xml")
    assert skills_of(guard) == ["stop_skill", "move_skill", "attack_skill", "copy"]


def press_at_once(app, *keys):
    """They all come before the next frame."""
    app.process.send_signal(signal.SIGSTOP)
    xdotool("key", *keys)
    app.process.send_signal(signal.SIGCONT)
    app.settle()


def test_quick_keys_act_on_the_new_skill(start, guard):
    app = start(guard)
    app.click("die_skill", "label")
    press_at_once(app, "ctrl+d", "alt+Up", "alt+Up", "alt+Up")
    app.save("guard.xml")
    assert skills_of(guard)[1:] == ["die_skill_2", "move_skill", "attack_skill", "die_skill"]


def test_quick_keys_move_on_after_a_rename(start, guard):
    app = start(guard)
    app.click("move_skill", "label")
    press_at_once(app, "ctrl+Down", "F2", "a", "Return", "ctrl+Down")
    app.wait_for_title("• guard.xml")
    app.keys("ctrl+d")
    app.save("guard.xml")
    assert skills_of(guard)[2:] == ["a", "die_skill", "die_skill_2"]


def test_quick_keys_act_on_the_new_waypoint(start, patrol):
    before = patrol.read_text()
    app = start(patrol)
    app.click("stairs", "label")
    press_at_once(app, "ctrl+d", "Delete")
    app.keys("ctrl+s")
    app.wait_for_title("patrol.xml")
    assert patrol.read_text() == before
    # Undo shows that both keys arrived, since it brings back the copy that Delete took away.
    app.keys("ctrl+z")
    app.save("patrol.xml")
    assert patrol.read_text().count("<node ") == before.count("<node ") + 1


def test_new_items_work_and_come_into_view(start, megapack, cli):
    worker = megapack / "factions/tech/units/worker/worker.xml"
    app = start(worker)
    button = app.find("Add a Skill", "push button")
    place = app.box(button)
    app.choose("Add a Skill", "Attack")
    app.choose("Add a Command", "Attack")
    wait_for(lambda: 0 < app.box(app.find("attack", "label")).y < place.y, "the new command")
    assert app.box(button).y == place.y
    app.save("worker.xml")
    assert "missing-file" not in cli("check", worker, status=None).stdout


def test_the_menu_of_a_unit(start, guard, tmp_path):
    applications = tmp_path / ".local/share/applications"
    applications.mkdir(parents=True)
    (applications / "files.desktop").write_text(
        f"[Desktop Entry]\nType=Application\nName=Files\nExec=ln -s %f {tmp_path}/opened\n"
    )
    (applications / "mimeapps.list").write_text(
        "[Default Applications]\ninode/directory=files.desktop\n"
    )
    app = start(guard)
    app.choose_at("settlers", "Open Its Folder")
    wait_for((tmp_path / "opened").exists, "the file manager")
    assert (tmp_path / "opened").resolve() == guard.parents[2]
    app.choose_at("cart", "Copy Its Path")
    app.keys("ctrl+f", "ctrl+v")
    app.find("Nothing has such a name")
    app.keys("ctrl+a")
    app.type("hal\n")
    app.wait_for_title("hall.xml")
    app.keys("ctrl+f", "ctrl+a", "BackSpace")
    app.choose_at("worker", "Open in a New Tab")
    app.wait_for_title("worker.xml")
    app.keys("ctrl+w")
    app.wait_for_title("hall.xml")


def test_filter_and_fix_all(start, outpost, guard):
    before = {path: path.read_bytes() for path in outpost.rglob("*.xml")}
    break_commands(guard.parent.parent)
    app = start(outpost)
    app.click("Problems*", "label")
    app.find("Problems (3)")
    app.find("stop · Stop Skill · Will not load · cart.xml:*")
    app.find("* · guard.xml:*", "label")
    app.click("Errors", "push button")
    app.find("No problem matches the filter")
    app.click("Errors", "push button")
    app.find("* · guard.xml:*", "label")
    app.keys("ctrl+f")
    app.type("cart")
    app.wait_until_gone("* · guard.xml:*", "label")
    app.choose("Fix All of a Kind", "No skill is called “stop-skill”; those that fit are “stop_sk…")
    app.find("Problems (2)")
    app.keys("ctrl+2", "ctrl+f", "ctrl+a", "BackSpace")

    app.click("No skill is called*", "label")
    app.wait_for_title("• guard.xml")
    app.find("* · worker.xml:*", "label")
    app.choose_at("No skill is called*", "Fix All of This Kind")
    app.find("Problems fixed: 2")
    app.keys("ctrl+z")
    app.find("Problems (2)")
    app.keys("ctrl+shift+z", "ctrl+alt+s")
    wait_for(lambda: all(path.read_bytes() == old for path, old in before.items()), "all cured")


def test_the_menu_of_a_problem(start, outpost, guard):
    break_commands(guard.parent.parent)
    app = start(outpost)
    app.click("Problems*", "label")
    app.choose_at("No skill is called*", "Fix")
    app.find("Problems (2)")
    app.choose_at("No skill is called*", "Copy the Message")
    app.choose_at("No skill is called*", "Show in Source")
    app.wait_for_title("• guard.xml")
    app.keys("ctrl+v")
    wait_for(lambda: "No skill is called" in app.text("XML Source"), "the pasted message")


def test_changes_are_listed_and_reverted_alone(start, guard):
    before = guard.read_text()
    app = start(guard)
    app.click("attack_skill", "label")
    app.fill("Strength", "121\n")
    app.fill("Range", "3\n")
    app.fill("Variance", "5\n")
    app.click("worker", "label")
    app.wait_for_title("• worker.xml")
    app.keys("ctrl+4")
    app.find("guard · attack_skill · Strength 120 → 121")
    app.click("Revert", "push button")
    app.choose_at("guard · attack_skill · Range 1 → 3", "Revert")
    app.click("guard · attack_skill · Variance 20 → 5", "label")
    app.wait_for_title("• guard.xml")
    app.click("Show the Diff", "push button")
    assert '+\t\t\t<attack-var value="5"/>' in app.text("Unsaved Changes")
    app.save("guard.xml")
    assert guard.read_text() == before.replace('<attack-var value="20"', '<attack-var value="5"')


def test_search_the_source(start, mods):
    """Of so large a file, the pane holds only an excerpt."""
    nodes = "".join(f'<node name="n{i}"><waypoint speed="1"/></node>\n' for i in range(3))
    padding = f"<!-- {'x' * 70} -->\n" * 30000
    path = mods / "large.xml"
    path.write_text(f"<waypoints><path>\n{nodes}</path>\n{padding}<!-- needle -->\n</waypoints>")
    app = start(path)
    app.keys("ctrl+3", "ctrl+f")
    app.type("NODE name")
    app.wait_for_text("Name", "n0")
    app.keys("Return", "Return")
    app.wait_for_text("Name", "n2")
    app.click("Previous Match", "push button")
    app.wait_for_text("Name", "n1")
    app.keys("ctrl+f")
    app.type("needle")
    app.wait_for_timers()
    app.keys("Escape")
    app.type("pin")
    app.save("large.xml")
    assert path.read_text().endswith("<!-- pin -->\n</waypoints>")


def test_unused_files_are_one_row(start, outpost, tmp_path):
    spare = [outpost / f"resources/wood/spare{number}.png" for number in range(3)]
    for path in spare:
        path.write_text("spare")
    app = start(outpost)
    app.click("Problems*", "label")
    app.click("3 files that the game never loads", "label")
    app.find("*spare2.png*", "label")
    app.click("Move to Trash", "push button")
    app.find("2 files that the game never loads", "label")
    app.click("Move All to Trash", "push button")
    app.find("No problems found")
    assert all(path.exists() for path in spare)
    app.keys("ctrl+s")
    wait_for(lambda: len(list(tmp_path.glob(".local/share/Trash/files/spare*"))) == 3, "the trash")


def test_changes_call_a_renamed_unit_by_its_new_name(start, guard):
    app = start(guard)
    app.click("attack_skill", "label")
    app.fill("Strength", "121\n")
    app.click("guard", "label")
    app.keys("F2")
    app.wait_for_dialog()
    app.type("warden\n")
    app.wait_for_title("• warden.xml")
    app.keys("ctrl+4")
    app.find("warden · attack_skill*121*")

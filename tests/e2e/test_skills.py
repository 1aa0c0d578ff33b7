"""A modder's jobs, in the real window."""

import difflib
import re

import pytest
from driver import wait_for
from PIL import ImageChops
from pixels import count_pixels, is_red

GUTTER, RULER = 150, 30


def unit(tree, name):
    return tree / f"factions/tech/units/{name}/{name}.xml"


def added_lines(before, after):
    changes = difflib.unified_diff(before.decode().splitlines(), after.decode().splitlines(), n=0)
    return [line[1:].strip() for line in changes if line.startswith("+") and line[:3] != "+++"]


def test_change_save_undo_save(start, megapack):
    archer = unit(megapack, "archer")
    before = archer.read_bytes()
    app = start(archer)
    app.click("move_skill", "label")
    old = app.text("Speed")
    app.fill("Speed", "240")
    app.find("2.35 cells a second")
    app.save("archer.xml")
    assert archer.read_bytes() == before.replace(
        f'<speed value="{old}"'.encode(), b'<speed value="240"'
    )
    app.keys("ctrl+z")
    app.save("archer.xml")
    assert archer.read_bytes() == before


def test_retime_an_attack(start, megapack, cli):
    swordman = unit(megapack, "swordman")
    before = swordman.read_bytes()
    attack = next(
        s for s in cli("timing", "--json", swordman).json["skills"] if s["type"] == "attack"
    )
    app = start(swordman)
    app.click(attack["name"], "label")
    timeline = app.find("Timeline", "image")
    box = app.box(timeline)
    lane_height = min((box.height - RULER) // 4, 40)
    hits, sounds = (RULER + (lane + 0.5) * lane_height for lane in (2, 3))

    def x_of(frame):
        return GUTTER + frame / (2 * attack["animation_frames"] * 1.01) * (box.width - GUTTER)

    def find_peak():
        """The line on the loudest moment is the first thing in the lane that is nearly black."""
        picture = app.screenshot(timeline)
        return next(
            (
                x
                for x in range(GUTTER + 4, box.width - 5)
                if max(picture.getpixel((x, int(sounds)))) < 95
            ),
            None,
        )

    peak = wait_for(find_peak, "the waveform")
    app.drag(timeline, (x_of(5), 15), (x_of(20), 15))
    app.find("0.50 s · frame 20")
    app.drag(timeline, (x_of(attack["hit_frames"][0]), hits), (x_of(20), hits))
    app.drag(timeline, (peak, sounds), (x_of(20), sounds))
    app.save("swordman.xml")

    assert sorted(line.split()[0] for line in added_lines(before, swordman.read_bytes())) == [
        "<attack-start-time",
        "<sound",
    ]
    after = next(
        s for s in cli("timing", "--json", swordman).json["skills"] if s["type"] == "attack"
    )
    assert after["hit_frames"] == [20]
    assert x_of(after["sound_frames"][0]) - x_of(attack["sound_frames"][0]) == pytest.approx(
        x_of(20) - peak, abs=x_of(1) - x_of(0)
    )


def test_give_a_unit_repair(start, megapack, cli):
    app = start(unit(megapack, "worker"))
    app.click("repair_skill", "label")
    app.choose("More", "Copy to Another Unit…")
    app.pick("Choose a Unit", "tech/swordman")
    app.answer("Copy")
    app.save("swordman.xml")
    assert "../worker/models/" in unit(megapack, "swordman").read_text()
    assert "repair" in [
        c["type"] for c in cli("timing", "--json", unit(megapack, "swordman")).json["commands"]
    ]
    cli("check", "--strict", unit(megapack, "swordman"))


def test_rename_a_skill(start, megapack):
    path = next(
        p
        for p in sorted(megapack.glob("factions/*/units/*/*.xml"))
        if b'"attack_skill"' in p.read_bytes() and re.search(rb'"\w+attack_skill"', p.read_bytes())
    )
    before = path.read_bytes()
    app = start(path)
    app.click("attack_skill", "label")
    app.keys("F2")
    app.type("strike\n")
    app.save(path.name)
    assert path.read_bytes() == before.replace(b'"attack_skill"', b'"strike"')


def test_all_move_speeds(start, megapack):
    before = {path: path.read_bytes() for path in megapack.glob("factions/*/units/*/*.xml")}
    app = start(megapack / "factions/tech")
    app.click("Balance Table", "push button")
    app.click("Type*", "combo box")
    app.keys("Down", "Down", "Return")
    app.click("Select All", "push button")
    app.find("21 of 21 selected")
    app.click("Operation*", "combo box")
    app.keys("Down", "Return")
    app.fill("Amount", "1.1\n")
    app.save("megapack")
    lines = [line for path, old in before.items() for line in added_lines(old, path.read_bytes())]
    assert len(lines) == 21 and all(re.fullmatch(r'<speed value="\d+" ?/>', line) for line in lines)
    app.keys("ctrl+z")
    app.save("megapack")
    assert all(path.read_bytes() == old for path, old in before.items())


@pytest.mark.parametrize("finish", ["enter", "save", "quit"])
def test_edit_a_cell_of_the_balance_table(start, guard, finish):
    before = guard.read_text()
    app = start(guard)
    app.keys("ctrl+b")
    app.wait_for_timers()
    app.click("220", "label", count=2)
    app.find("Speed", "text")
    app.type("231\n" if finish == "enter" else "231")
    if finish == "quit":
        app.keys("ctrl+q")
        app.answer("Save")
        assert app.process.wait(20) == 0
    else:
        app.keys("ctrl+s")
    wait_for(lambda: guard.read_text() == before.replace('"220"', '"231"'), "the saved value")


def test_a_particle_fault_marks_the_field_that_names_it(start, megapack):
    unit = megapack / "factions/tech/units/swordman/swordman.xml"
    smoke = megapack / "factions/tech/units/blacksmith/smoke_particles.xml"
    smoke.write_text(smoke.read_text().replace("</unit-particle-system>", "</unit"))
    borrowed = '<particles value="true"><particle-file path="../blacksmith/smoke_particles.xml"/>'
    unit.write_text(unit.read_text().replace("</skill>", borrowed + "</particles></skill>", 1))
    app = start(unit)
    assert app.find("*smoke_particles.xml:*", "label")
    app.click("Parameters", "label")
    wait_for(lambda: not app.lookup("*smoke_particles.xml:*", "label"), "a form with no mark")


def test_find_why_a_tree_will_not_load(start, megapack):
    archer = unit(megapack, "archer")
    before = archer.read_bytes()
    archer.write_bytes(
        before.replace(b'<stop-skill value="stop_skill"', b'<stop-skill value="stop_skil"', 1)
    )
    app = start(megapack)
    app.click("Problems*", "label")
    app.click("No skill is called “stop_skil”*", "label")
    app.wait_for_title("archer.xml")
    app.find("Fix All of a Kind")
    app.click("Fix", "push button")
    app.save("archer.xml")
    assert archer.read_bytes() == before


def test_source_and_form_are_in_step(start, guard):
    guard.write_bytes(guard.read_bytes().replace(b"\n", b"\r\n"))
    before = guard.read_bytes()
    app = start(guard)
    app.click("move_skill", "label")
    app.keys("ctrl+3", *["Down"] * 4, "End", *["Left"] * 3)
    app.type("5")
    wait_for(lambda: app.text("Speed") == "2205")
    app.keys("End", "Return")
    app.type("<x")
    app.find("Line *", "label")
    app.type("/>")
    app.fill("Animation Speed", "1.5")
    app.find("“1.5” is not a whole number")
    app.keys("Escape")
    app.save("guard.xml")
    assert guard.read_bytes() == before.replace(b'"220"/>', b'"2205"/>\r\n\t\t\t<x/>')


def test_add_choose_a_file_and_delete(start, guard, cli):
    app = start(guard)
    app.choose("Add a Skill", "Harvest")
    app.click("Model", "push button")
    assert app.text("Model") == "models/standing.g3d"
    app.click("Choose a File", "push button")
    app.answer("Other File…")
    app.choose_file(guard.parent.parent / "worker/models/striking.g3d")
    app.save("guard.xml")
    assert cli("get", guard, "--type", "harvest", "animation").stdout.endswith(
        "\t../worker/models/striking.g3d\n"
    )
    app.click("move_skill", "label")
    app.keys("Delete")
    app.find("The commands “move”, “attack” use it*")


def test_a_model_reloads_when_it_changes_on_disk(start, guard):
    model = guard.parent / "models/striking.g3d"
    whole = model.read_bytes()
    model.unlink()
    app = start(guard)
    app.click("attack_skill", "label")
    app.find("striking.g3d: No such file or directory")
    model.write_bytes(whole)
    wait_for(lambda: not app.lookup("striking.g3d: *"), "the model")


@pytest.mark.parametrize(
    "environment",
    [{"MESA_GL_VERSION_OVERRIDE": "3.3"}, {"GDK_DEBUG": "gl-gles"}],
    ids=["gl", "gles"],
)
def test_pose_and_team_color(start, guard, environment):
    app = start(guard, GSK_RENDERER="gl", **environment)
    app.click("move_skill", "label")
    view = app.find("3D Preview")

    def look():
        picture = app.look(view)
        return picture.crop((0, 46, *picture.size))

    wait_for(lambda: count_pixels(look(), is_red) > 500, "the model")
    first = look()
    app.click("Timeline", "image", x=GUTTER + 40, y=10)
    wait_for(lambda: ImageChops.difference(look(), first).getbbox(), "another pose")
    red = look()
    app.choose("View", "Team Color", "Blue")
    wait_for(
        lambda: count_pixels(look(), is_red) == 0
        and count_pixels(look(), lambda p: sum(p) == 0) == 0,
        "another team",
    )
    changed = [old for old, new in zip(red.getdata(), look().getdata()) if old != new]
    assert len(changed) > 500 and sum(map(is_red, changed)) > 0.9 * len(changed)
    for color, is_of_team in [
        ("Green", lambda p: p[1] > max(2.5 * p[0], p[2])),
        ("Yellow", lambda p: min(p[0], p[1]) > max(60, 2 * p[2])),
        ("Red", is_red),
    ]:
        before = count_pixels(look(), is_of_team)
        app.choose("View", "Team Color", color)
        wait_for(lambda: count_pixels(look(), is_of_team) > before + 400, color)


def test_without_opengl_and_in_german(start, guard, locales, build_dir):
    app = start(
        guard, GDK_DEBUG="gl-disable", MUSTER_LOCALE_DIR=str(build_dir / "po"), **locales("de_DE")
    )
    app.find("Ohne OpenGL*")
    app.click("attack_skill", "label")
    app.click("Ton", "push button")
    app.fill("Startzeit des Tons", "0,25")
    app.save("guard.xml")
    assert 'start-time="0.25"' in guard.read_text()


def test_a_file_from_outside_is_copied_in(start, guard, cli, tmp_path):
    (tmp_path / "art").mkdir()
    (tmp_path / "art/Run.g3d").write_bytes((guard.parent / "models/walking.g3d").read_bytes())
    app = start(guard)
    app.click("Model", "push button")
    app.click("Choose a File", "push button")
    app.answer("Other File…")
    app.choose_file(tmp_path / "art/Run.g3d")
    app.wait_for_text("Model", "models/run.g3d")
    app.save("guard.xml")
    (tmp_path / "art/Run.g3d").unlink()
    cli("check", "--strict", guard)

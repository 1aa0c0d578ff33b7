"""A modder's own models, which become skills and units."""

import shutil
from xml.etree import ElementTree

import gltf
import pytest
from driver import wait_for, xdotool
from dropping import drop_model, dropping
from g3d import find_box, read_meshes
from PIL import Image
from pixels import count_pixels, is_red
from snapshots import snapshot
from sounds import write_tone

GUTTER, RULER = 150, 30


@pytest.fixture
def knight(mods):
    return gltf.knight().write(mods / "art/My Knight.glb")


def pick(app, row, position):
    app.click(row, "label")
    app.keys("Home", *["Down"] * position, "Return")


def set_number(app, name, number):
    app.click(name, "spin button", x=15)
    app.keys("ctrl+a")
    app.type(f"{number}\t")


def read_skill(unit, name, key, attribute="value"):
    skill = ElementTree.parse(unit).find(f"skills/skill/name[@value='{name}']/..")
    return skill.find(key).get(attribute)


def read_model(unit, name):
    return read_meshes(unit.parent / read_skill(unit, name, "animation", "path"))


def test_from_a_dropped_model_to_a_unit_that_strikes(start, guard, outpost, knight, cli):
    before, source = snapshot(outpost), knight.read_bytes()
    unit = outpost / "factions/settlers/units/my_knight/my_knight.xml"
    app = start(guard)
    drop_model(app, "settlers", knight)
    app.answer("Import")
    app.wait_for_title("• my_knight.xml")

    app.click("attack_skill", "label")
    for group in ("Attack", "Timing"):
        app.click(group, "push button")
    app.wait_until_gone("Hit Time", "text")
    app.click("Sound", "check box")
    app.click("Add: Sound File", "push button")
    app.answer("Other File…")
    app.choose_file(write_tone(knight.with_name("Blow.mp3"), "mp3"))
    app.wait_for_text("Sound File", "sounds/blow.wav")

    # The sword falls for 0.4 s of a clip of 0.5 s, and the timeline shows three of those.
    timeline = app.find("Timeline", "image")
    box = app.box(timeline)
    hits = RULER + 2.5 * min((box.height - RULER) // 4, 40)
    frame = (box.width - GUTTER) / (60 * 1.01)
    app.drag(timeline, (GUTTER + 10 * frame, hits), (GUTTER + 16 * frame, hits))
    assert snapshot(outpost) == before
    app.save("my_knight.xml")

    skills = {skill["type"]: skill for skill in cli("timing", "--json", unit).json["skills"]}
    assert skills["attack"]["hit_frames"][0] == 16
    assert [
        read_skill(unit, f"{name}_skill", "animation", "path")
        for name in ("stop", "move", "attack", "die")
    ] == [f"models/my_knight_{clip}.g3d" for clip in ("idle", "walk", "attack", "death")]
    icon = Image.open(unit.parent / "images/icon.png").convert("RGB")
    assert icon.size == (64, 64) and count_pixels(icon, is_red) > 100
    cli("check", outpost)

    app.keys(*["ctrl+z"] * 5, "ctrl+s")
    wait_for(lambda: snapshot(outpost) == before, "the original files")
    assert knight.read_bytes() == source


def test_a_model_dropped_on_a_skill_is_fitted(start, guard, outpost, knight):
    before = snapshot(outpost)
    app = start(guard)
    drop_model(app, "move_skill", knight)
    app.find("Length: 1.00 s*")
    set_number(app, "Frames", 5)
    set_number(app, "Height in Cells", 4)
    pick(app, "Facing", 1)
    pick(app, "Team Color", 1)
    app.click("Sword", "label")
    app.answer("Import")
    app.save("guard.xml")

    (body,) = read_model(guard, "move_skill")
    box = find_box([body], 0)
    assert [b - a for a, b in zip(box, box[3:])] == pytest.approx([1, 4, 1.5], abs=0.01)
    record = (guard.parent / "muster-art.ini").read_text()
    assert "Frames=5\n" in record and "Team=#" in record
    assert read_skill(guard, "move_skill", "anim-speed") == "100"
    app.keys("ctrl+z")
    app.save("guard.xml")
    assert snapshot(outpost) == before


def test_a_chosen_model_is_imported_again_when_it_changes(start, guard, knight):
    app = start(guard)
    app.click("move_skill", "label")
    app.click("Model", "push button")
    app.click("Choose a File", "push button")
    app.answer("Other File…")
    app.choose_file(knight)
    app.find("*All files: *", "label")
    app.answer("Import")
    app.wait_for_title("• guard.xml")
    app.wait_for_text("Animation Speed", "100")

    # A dialog takes the focus as another program would.
    app.choose("New", "New Upgrade…")
    app.wait_for_dialog()
    gltf.knight(walk_seconds=2).write(knight)
    app.answer("Cancel")
    app.find("“My Knight.glb” has changed since it was imported.")
    app.answer("Import Again")
    app.wait_for_text("Animation Speed", "50")
    app.wait_until_gone("Import Again")
    app.keys("ctrl+z")
    app.wait_for_text("Animation Speed", "100")
    app.find("Import Again", "push button")

    app.choose("New", "New Upgrade…")
    app.wait_for_dialog()
    moved = knight.rename(knight.with_name("moved.glb"))
    app.answer("Cancel")
    app.find("“My Knight.glb” has moved since it was imported*")
    app.answer("Locate…")
    app.choose_file(moved)
    app.wait_for_text("Animation Speed", "50")
    app.wait_until_gone("Locate…")
    app.keys("ctrl+z")
    app.answer("Ignore")
    app.wait_until_gone("Locate…")


def test_a_unit_from_the_menu_with_other_clips(start, guard, outpost, knight):
    unit = outpost / "factions/settlers/units/squire/squire.xml"
    app = start(guard)
    app.choose("New", "New Unit From a Model…")
    app.choose_file(knight)
    app.find("*All files: *", "label")
    app.wait_for_dialog()
    app.fill("Name", "guard")
    wait_for(lambda: "sensitive" not in app.find("Import", "push button").states(), "a refusal")
    app.fill("Name", "squire")
    app.click("Preview “Die”")
    app.find("Length: 1.25 s*")
    pick(app, "Stop", 2)
    app.find("Length: 1.00 s*")
    app.answer("Import")
    app.save("squire.xml")
    assert read_skill(unit, "stop_skill", "animation", "path") == "models/my_knight_walk.g3d"


def test_a_missing_texture_and_a_damaged_model_are_named(start, guard, outpost, knight):
    model = gltf.Model()
    model.add_box((1, 1, 1), model.add_material("Bark", image="<b>lost_bark.png"))
    app = start(guard)
    app.click("Graph and Settings", "label")
    drop_model(app, "Tech Graph*", model.write(knight.with_name("stump.glb")), None)
    app.find("*<b>lost_bark.png*", "label")
    app.keys("Escape")
    app.wait_until_gone("Import", "push button")

    knight.write_bytes(knight.read_bytes()[:300])
    with dropping(app, app.find("settlers", "label"), knight):
        app.find("Could Not Import the Model", "label")
    assert "sensitive" not in app.find("Import", "push button").states()
    app.answer("Cancel")
    with dropping(app, app.find("Resources", "label"), knight):
        app.find("Drop a model on a skill, or on a faction for a new unit")
    assert not xdotool("getwindowname", app.window).startswith("•")


def test_a_unit_that_goes_while_the_dialog_is_open(start, guard, knight):
    app = start(guard)
    drop_model(app, "3D Preview", knight, None)
    app.find("Import Into “stop_skill”", "label")
    shutil.rmtree(guard.parent)
    wait_for(lambda: "guard" not in xdotool("getwindowname", app.window), "the unit to go")
    app.answer("Import")
    app.find("The skill is gone, or its XML is not well-formed")
    assert not guard.parent.exists()

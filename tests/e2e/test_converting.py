"""Sounds and images that are converted as they are chosen, dropped, fixed or rendered."""

import subprocess
import sys
from pathlib import Path

from driver import wait_for, xdotool
from PIL import Image
from snapshots import snapshot
from sounds import measure_error, read_sound, write_tone


def show_death_sound(app):
    app.click("die_skill", "label")
    app.click("Sound", "push button")
    app.wait_for_text("Sound File", "../../sounds/fall.wav")


def choose_other_file(app, path):
    app.click("Choose a File", "push button")
    app.answer("Other File…")
    app.choose_file(path)


def drop_on(app, node, path):
    command = [sys.executable, Path(__file__).with_name("drag_source.py"), path]
    with subprocess.Popen(command) as source:
        try:
            window = wait_for(lambda: xdotool("search", "--onlyvisible", "--name", "^Drag source$"))
            xdotool("windowmove", "--sync", window, 0, 0)
            for step in ("mousemove 50 50", "mousedown 1", "mousemove 80 80", "mousemove 600 400"):
                xdotool(*step.split())
                app.settle(source)
            for x in (10, 20, 30):
                app.point(node, x)
                app.settle(source)
            xdotool("mouseup", 1)
            wait_for(lambda: xdotool("getwindowname", app.window).startswith("•"), "the drop")
        finally:
            source.terminate()


def test_a_chosen_mp3_becomes_a_wav(start, guard, outpost, cli, tmp_path):
    before = snapshot(outpost)
    app = start(guard)
    show_death_sound(app)
    choose_other_file(app, write_tone(tmp_path / "Big Hit.mp3", "mp3"))
    app.wait_for_text("Sound File", "sounds/big_hit.wav")
    assert snapshot(outpost) == before
    app.save("guard.xml")
    assert measure_error(read_sound(guard.parent / "sounds/big_hit.wav")[1]) < 0.03
    cli("check", "--strict", guard)
    app.keys("ctrl+z")
    app.save("guard.xml")
    assert snapshot(outpost) == before


def test_a_dropped_flac_becomes_a_wav(start, guard, tmp_path):
    app = start(guard)
    show_death_sound(app)
    drop_on(app, app.find("Sound File", "text"), write_tone(tmp_path / "hit.flac", "flac"))
    app.wait_for_text("Sound File", "sounds/hit.wav")


def test_a_damaged_sound_is_refused(start, guard, tmp_path):
    (tmp_path / "hit.mp3").write_bytes(b"ID3 and no more")
    app = start(guard)
    show_death_sound(app)
    choose_other_file(app, tmp_path / "hit.mp3")
    app.find("It cannot be decoded as a sound: it has no MP3 frames")


def test_a_chosen_picture_becomes_an_icon(start, guard, tmp_path):
    Image.new("RGB", (300, 200), "red").save(tmp_path / "face.gif")
    app = start(guard)
    app.click("stop", "label")
    choose_other_file(app, tmp_path / "face.gif")
    app.wait_for_text("Icon", "images/face.png")
    app.save("guard.xml")
    assert Image.open(guard.parent / "images/face.png").getcolors() == [(64 * 64, (255, 0, 0))]


def test_a_long_conversion_is_cancelled(start, guard):
    faction = guard.parents[2] / "settlers.xml"
    write_tone(faction.with_name("theme.flac"), "flac", channels=2, seconds=330)
    music = '<music value="true" path="theme.flac"/>'
    faction.write_text(faction.read_text().replace('<music value="false"/>', music))
    app = start(guard)
    app.click("Problems*", "label")
    # The driver's own actions would wait for the conversion's thread to rest.
    app.find("Convert to Ogg Vorbis", "push button").activate()
    app.find("Converting the File")
    app.answer("Cancel")
    app.wait_until_gone("Converting the File")
    app.settle()
    app.wait_for_title("settlers.xml")


def test_the_fixes_convert(start, guard, outpost, cli):
    for name in ("clash", "fall"):
        write_tone(guard.parents[2] / f"sounds/{name}.wav", "wav24")
    app = start(guard)
    app.click("Problems*", "label")
    app.choose_at("The engine cannot use*clash.wav*", "Fix")
    wait_for(lambda: xdotool("getwindowname", app.window).startswith("•"), "the fix")
    app.choose_at("The engine cannot use*fall.wav*", "Fix All of This Kind")
    app.find("Problems fixed: *")
    app.keys("ctrl+alt+s")
    wait_for(lambda: "fall_2.wav" in guard.read_text(), "the save")
    assert "clash_2.wav" in guard.read_text()
    cli("check", "--strict", guard)


def test_an_icon_is_rendered_from_the_stage(start, guard, outpost):
    before = snapshot(outpost)
    app = start(guard)
    app.find("3D Preview")
    app.choose("Export*", "Use as the Unit’s Icon")
    app.save("guard.xml")
    assert guard.read_text().count('<image path="images/guard.png"/>') == 1
    icon = Image.open(guard.parent / "images/guard.png")
    # The ground is green, and the guard wears the team's red.
    reds = sum(red > 1.5 * green for red, green, _ in icon.getdata())
    assert icon.size == (64, 64) and reds > 100
    assert (
        guard.with_name("icon.png").read_bytes() == before["factions/settlers/units/guard/icon.png"]
    )
    app.keys("ctrl+z")
    app.save("guard.xml")
    assert snapshot(outpost) == before

# SPDX-License-Identifier: GPL-3.0-or-later
"""Particles, projectiles and the target on the stage, and editing them by eye."""

import os
import subprocess
from xml.etree import ElementTree

import pytest
from driver import wait_for
from pixels import is_magenta, measure_brightness, measure_change

GUTTER, RULER = 150, 30


def is_flame(pixel):
    return pixel[0] > 200 and pixel[2] < 110 < pixel[1]


def is_roof(pixel):
    return pixel[0] > max(50, 2 * pixel[1])


def is_smoke(pixel):
    return min(pixel) > 120 and pixel[0] >= max(pixel[1:])


def go_to_frame(app, frame):
    app.click("Timeline", "image", x=GUTTER + 1, y=10)
    app.keys("Home")
    for _ in range(frame):
        app.press("Right")
    app.find(f"* frame {frame}")


@pytest.mark.parametrize("debug, api", [("", "desktop GL"), ("gl-gles", "GLES")])
@pytest.mark.parametrize("program", ["sprites", "studio"])
def test_what_is_drawn(desktop, build_dir, debug, api, program):
    environment = os.environ | {"GDK_DEBUG": debug, "ASAN_OPTIONS": "detect_leaks=0"}
    result = subprocess.run(
        [build_dir / "tests/e2e" / program], env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0 and api in result.stdout, result.stdout + result.stderr


def test_a_flaming_arrow(start, megapack, cli):
    archer = megapack / "factions/tech/units/archer"
    before = (archer / "archer.xml").read_text()
    app = start(archer / "archer.xml")
    app.click("attack_skill", "label")
    go_to_frame(app, 52)
    plain = app.count(app.find("3D Preview"), is_flame)
    app.choose("New Effect", "Arrow Trail")
    app.wait_for_title("• arrow_trail.xml")
    wait_for(lambda: app.count(app.find("3D Preview"), is_flame) > plain + 50, "the flame")

    app.click("Color at Birth", "push button")
    app.find("Hue")
    app.keys("ctrl+a")
    app.type("#ff00ff\n")
    app.keys("Escape")
    wait_for(lambda: app.count(app.find("3D Preview"), is_magenta) > 50, "the new colour")
    assert not (archer / "arrow_trail.xml").exists()
    app.save("arrow_trail.xml")

    assert (archer / "archer.xml").read_text() == before.replace("particle_proj", "arrow_trail")
    trail = ElementTree.parse(archer / "arrow_trail.xml")
    assert [trail.find("color").get(name) for name in ("red", "green", "blue")] == ["1", "0", "1"]
    assert trail.find("model").get("path") == "models/archer_arrow.g3d"
    assert trail.find("trajectory/speed").get("value") == "20"
    cli("check", megapack)


def test_the_target(start, guard):
    app = start(guard.parents[1] / "slinger/slinger.xml")
    app.click("attack_skill", "label")
    app.find("guard: 700 of 700 hit points")
    go_to_frame(app, 55)
    app.find("guard: 640 of 700 hit points")
    app.pick("The Target", "cart")
    app.find("cart: 8* of 900 hit points")
    app.drag_handle("Drag to Move the Target", 45, 0)
    distance = app.find("Distance in Cells", "spin button")
    assert distance.value() == 7
    app.find("cart: 900 of 900 hit points")
    distance.set_value(12)
    app.find("The target is out of range*")


def test_every_preset(start, guard):
    app = start(guard)
    for preset in ("Fireball", "Burst", "Smoke", "Glow"):
        app.click("attack_skill", "label")
        app.choose("New Effect", preset)
        app.wait_for_title(f"• {preset.lower()}.xml")
        app.click("Back to the Skill", "push button")
        app.wait_for_title("• guard.xml")
    app.save("guard.xml")
    named = [element.get("path") for element in ElementTree.parse(guard).iterfind(".//*[@path]")]
    for name in ("fireball.xml", "burst.xml", "smoke.xml", "glow.xml"):
        assert name in named and (guard.parent / name).exists()


def test_a_file_alone(start, guard):
    smoke = guard.parents[1] / "hall/smoke.xml"
    app = start(smoke)
    view = app.find("3D Preview")
    go_to_frame(app, 40)
    wait_for(lambda: 2000 < app.count(view, is_smoke) < 3500, "thin smoke")
    app.fill("Rate", "9")
    wait_for(lambda: app.count(view, is_smoke) > 4000, "thick smoke")
    app.find("It needs * particles at once, and the engine holds 400*")
    app.keys("ctrl+z")
    app.wait_until_gone("It needs *")

    app.drag_handle("Drag to Move “smoke.xml”", 0, -40)
    app.save("smoke.xml")
    assert float(ElementTree.parse(smoke).find("offset").get("y")) > 1.6
    app.keys("ctrl+z")
    app.save("smoke.xml")
    assert ElementTree.parse(smoke).find("offset").get("y") == "1.4"


def test_a_bar_the_hit_points_and_the_night(start, megapack):
    blacksmith = megapack / "factions/tech/units/blacksmith/blacksmith.xml"
    named = '<particle-file path="smoke_particles.xml"'
    wound = f'{named}><offset x="0" y="1" z="3"/><isVisibleAtNight value="false"/></particle-file>'
    blacksmith.write_text(
        blacksmith.read_text().replace(
            "<parameters>", f'<parameters><damage-particles value="true">{wound}</damage-particles>'
        )
    )
    app = start(blacksmith)
    view, timeline = app.find("3D Preview"), app.find("Timeline", "image")

    def look_at_the_wound():
        return app.look(view).crop((160, 240, 260, 370))

    wait_for(lambda: app.count(view, is_roof) > 500, "the roof")
    clear = look_at_the_wound()
    app.click("The Unit’s Hit Points", "slider", x=20)
    wait_for(
        lambda: measure_brightness(look_at_the_wound()) < measure_brightness(clear) - 3,
        "black smoke",
    )
    app.click("Night", "push button")
    wait_for(
        lambda: measure_brightness(look_at_the_wound()) < 0.75 * measure_brightness(clear), "night"
    )

    def look_with_health(share):
        app.find("The Unit’s Hit Points", "slider").set_value(share)
        app.leave()  # The handles show while the pointer is on the stage.
        return look_at_the_wound()

    wait_for(
        lambda: measure_change(look_with_health(0.1), look_with_health(1)) == 0, "no smoke at night"
    )

    box = app.box(timeline)
    y = RULER + 3.5 * min((box.height - RULER) // 4, 40)

    def x_of(frame):
        return GUTTER + frame / (2 * 81 * 1.01) * (box.width - GUTTER)

    app.drag(timeline, (x_of(81), y), (x_of(61), y))
    app.drag(timeline, (x_of(2), y), (x_of(21), y))
    app.save("blacksmith.xml")
    assert f'{named} start-time="0.25" end-time="0.75"/>' in blacksmith.read_text()

#!/usr/bin/env python3
"""Makes the starter, which new trees, factions, units and upgrades are copied from. It is CC0.

It has all that any of the three engines needs. The presets of effects go with it. The arguments are
the folder to write them in, and the file that lists them for glib-compile-resources.
"""

import sys
from pathlib import Path

import effects
import media
import models
from make_examples import write
from markup import document, tag, values

FACTION = "factions/people"
UNIT = f"{FACTION}/units/recruit"
UPGRADE = f"{FACTION}/upgrades/training"
REQUIREMENTS = tag("unit-requirements") + tag("upgrade-requirements")
PICTURES = tag("image", path="images/icon.png") + tag("image-cancel", path="images/cancel.png")
ANIMATIONS = {"stop": "standing", "move": "walking", "die": "dying"}


def skill(kind: str, speed: int, anim_speed: int, *rest: str) -> str:
    common = values(type=kind, name=f"{kind}_skill", ep_cost=0, speed=speed, anim_speed=anim_speed)
    model = tag("animation", path=f"models/{ANIMATIONS[kind]}.g3d")
    return tag("skill", common, model, tag("sound", enabled="false"), *rest)


def command(kind: str) -> str:
    return tag(
        "command",
        values(type=kind, name=kind),
        tag("image", path="images/icon.png"),
        REQUIREMENTS,
        tag(f"{kind}-skill", value=f"{kind}_skill"),
    )


def unit() -> str:
    parameters = tag(
        "parameters",
        values(size=1, height=2),
        tag("max-hp", value=500, regeneration=0),
        tag("max-ep", value=0, regeneration=0),
        values(armor=0, armor_type="plain", sight=10, time=50, multi_selection="true"),
        values(count_in_victory_conditions="true", cellmap="false"),
        tag("levels"),
        tag("fields", values(field="land")),
        tag("properties"),
        tag("light", enabled="false"),
        REQUIREMENTS,
        tag("resource-requirements", tag("resource", name="gold", amount=50)),
        tag("resources-stored"),
        PICTURES,
        values(meeting_point="false"),
        tag("selection-sounds", enabled="false"),
        tag("command-sounds", enabled="false"),
    )
    skills = (
        skill("stop", 250, 40),
        skill("move", 200, 92),
        skill("die", 300, 80, values(fade="true")),
    )
    return document(
        "unit",
        parameters,
        tag("skills", *skills),
        tag("commands", command("stop"), command("move")),
    )


def texts() -> dict[str, str]:
    deposit = tag("model", path="models/deposit.g3d") + values(
        default_amount=1000, resource_number=1
    )
    return {
        "starter.xml": document(
            "tech-tree",
            tag("attack-types", tag("attack-type", name="blunt")),
            tag("armor-types", tag("armor-type", name="plain")),
            tag("damage-multipliers"),
        ),
        "resources/gold/gold.xml": document(
            "resource", tag("image", path="images/icon.png"), tag("type", deposit, value="tech")
        ),
        f"{FACTION}/people.xml": document(
            "faction",
            tag("starting-resources"),
            tag("starting-units", tag("unit", name="recruit", amount=3)),
            values(music="false"),
        ),
        f"{UNIT}/recruit.xml": unit(),
        f"{UPGRADE}/training.xml": document(
            "upgrade",
            PICTURES,
            values(time=50),
            REQUIREMENTS,
            tag("resource-requirements"),
            tag("effects"),
        ),
    }


def files() -> dict[str, bytes]:
    poses = models.person("straw")
    return {
        **{name: text.encode() for name, text in texts().items()},
        **{
            f"{UNIT}/models/{name}.g3d": models.animate(poses[name]) for name in ANIMATIONS.values()
        },
        f"{UNIT}/models/{models.TEXTURE}": media.palette(),
        f"{UNIT}/images/icon.png": media.icon("worker"),
        f"{UNIT}/images/cancel.png": media.icon("cancel"),
        f"{UPGRADE}/images/icon.png": media.icon("guard"),
        f"{UPGRADE}/images/cancel.png": media.icon("cancel"),
        "resources/gold/images/icon.png": media.icon("stone"),
        "resources/gold/models/deposit.g3d": models.animate(models.deposit),
        f"resources/gold/models/{models.TEXTURE}": media.palette(),
    }


def main(folder: Path, listing: Path) -> None:
    entries = []
    for top, contents in (("starter", files()), ("presets", effects.files())):
        for name, content in contents.items():
            write(folder / top / name, content)
            entries.append(f'<file compressed="true">{top}/{name}</file>')
    listing.write_text(
        f'<gresources><gresource prefix="/muster">{"".join(entries)}' "</gresource></gresources>"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))

#!/usr/bin/env python3
"""Makes the two trees that are built into Muster. All that it writes is CC0.

New trees and factions are copies from the starter, and new units, upgrades and resources from the
blanks. The presets of effects go with them. The arguments are the folder to write them in, and the
file that lists them for glib-compile-resources.
"""

import shutil
import sys
from pathlib import Path

import blanks
import effects
import media
import models
from blanks import PICTURES, REQUIREMENTS, Files, amounts
from make_examples import write
from markup import document, names, tag, values


def below(folder: str, files: Files) -> Files:
    return {f"{folder}/{name}": content for name, content in files.items()}


def resource(name: str, *kind: str, source: str = "tech") -> Files:
    text = document(
        "resource", tag("image", path="images/icon.png"), tag("type", *kind, value=source)
    )
    return below(
        f"resources/{name}", {f"{name}.xml": text.encode(), "images/icon.png": media.icon(name)}
    )


def deposit(name: str, number: int, pose: models.Pose) -> Files:
    """A map places it by its number."""
    art = {"deposit.g3d": models.animate(pose), models.TEXTURE: media.palette()}
    kind = tag("model", path="models/deposit.g3d"), values(
        default_amount=1000, resource_number=number
    )
    return resource(name, *kind) | below(f"resources/{name}/models", art)


def upgrade(*rest: str) -> Files:
    text = document("upgrade", PICTURES, values(time=50), REQUIREMENTS, *rest)
    return {
        "training.xml": text.encode(),
        "images/icon.png": media.icon("upgrade"),
        "images/cancel.png": media.icon("cancel"),
    }


def tree(name: str, faction: str, units: dict[str, Files], training: Files) -> Files:
    tech = document(
        "tech-tree",
        names("attack-types", "attack-type", "blunt"),
        names("armor-types", "armor-type", "plain"),
        tag("damage-multipliers"),
    )
    files = {f"{name}.xml": tech.encode(), "factions/people/people.xml": faction.encode()}
    for unit, contents in units.items():
        files |= below(f"factions/people/units/{unit}", contents)
    return (
        files
        | below("factions/people/upgrades/training", training)
        | deposit("gold", 1, models.ore)
        | deposit("stone", 2, models.deposit)
        | resource("wood", values(default_amount=300, tileset_object=1), source="tileset")
    )


def wanted(element: str, unit: str, minimum: int) -> str:
    return tag(element, tag("unit", name=unit, minimum=minimum))


def starter() -> Files:
    faction = document(
        "faction",
        amounts("starting-resources", gold=500, stone=200, wood=300),
        tag(
            "starting-units",
            tag("unit", name="town_hall", amount=1),
            tag("unit", name="villager", amount=3),
            tag("unit", name="recruit", amount=1),
        ),
        values(music="false"),
        tag(
            "ai-behavior",
            wanted("worker-units", "villager", 6),
            wanted("warrior-units", "recruit", 10),
            wanted("building-units", "town_hall", 2),
            names("upgrades", "upgrade", "training"),
        ),
    )
    units = {
        "town_hall": blanks.building(
            "town_hall", {"villager": "worker", "recruit": "guard"}, "training"
        ),
        "recruit": blanks.soldier("recruit"),
        "villager": blanks.worker("villager", "town_hall"),
    }
    training = upgrade(
        amounts("resource-requirements", gold=100, stone=50),
        names("effects", "unit", "recruit"),
        values(attack_strength=20),
    )
    return tree("starter", faction, units, training)


def blank_tree() -> Files:
    faction = document(
        "faction", tag("starting-resources"), tag("starting-units"), values(music="false")
    )
    units = {
        "archer": blanks.archer(),
        "building": blanks.building("building", {"worker": "worker"}),
        "recruit": blanks.recruit(),
        "soldier": blanks.soldier("soldier"),
        "worker": blanks.worker("worker", "building"),
    }
    return tree("blanks", faction, units, upgrade(tag("resource-requirements"), tag("effects")))


def main(folder: Path, listing: Path) -> None:
    entries = []
    shutil.rmtree(folder, ignore_errors=True)
    for top, contents in (
        ("starter", starter()),
        ("blanks", blank_tree()),
        ("presets", effects.files()),
    ):
        for name, content in contents.items():
            write(folder / top / name, content)
            entries.append(f'<file compressed="true">{top}/{name}</file>')
    listing.write_text(
        f'<gresources><gresource prefix="/muster">{"".join(entries)}' "</gresource></gresources>"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))

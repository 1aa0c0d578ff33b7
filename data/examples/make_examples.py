#!/usr/bin/env python3
"""Makes the examples in the folder that is named. All that it writes is CC0."""

import shutil
import sys
from pathlib import Path

import effects
import fort
import media
import models
import outpost
import plan
import quarry


def write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def main(destination: Path) -> None:
    tree = destination / "outpost"
    faction = tree / "factions" / "settlers"
    shutil.rmtree(destination, ignore_errors=True)
    for name in ("patrol.xml", "quarry.xml", "quarry.muster"):
        write(destination / name, (Path(__file__).parent / name).read_bytes())
    for name, content in quarry.files().items():
        write(destination / "quarry" / name, content)
    write(destination / "patrol.muster", b"[Muster]\nVersion=1\nScene=patrol/fort.scene\n")
    for name, content in fort.files().items():
        write(destination / "patrol" / name, content)
    write(destination / "patrol" / "plan.png", plan.png())
    for name, text in outpost.files().items():
        write(tree / name, text.encode())

    for unit, animations in models.ANIMATIONS.items():
        folder = faction / "units" / unit
        write(folder / "models" / models.TEXTURE, media.palette())
        write(folder / "icon.png", media.icon(unit))
        for name, pose in animations.items():
            write(folder / "models" / f"{name}.g3d", models.animate(pose))
    art = effects.art()
    for unit, texture in (("slinger", "puff"), ("slinger", "spark"), ("hall", "puff")):
        name = f"{effects.FOLDER}/{texture}.bmp"
        write(faction / "units" / unit / name, art[name])
    for name, sound in media.SOUNDS.items():
        write(faction / "sounds" / f"{name}.wav", media.wav(sound))
    write(faction / "cancel.png", media.icon("cancel"))
    write(faction / "upgrades" / "steel" / "icon.png", media.icon("guard"))
    write(tree / "resources" / "wood" / "icon.png", media.icon("cart"))
    stone = tree / "resources" / "stone"
    write(stone / "icon.png", media.icon("stone"))
    write(stone / models.TEXTURE, media.palette())
    write(stone / "deposit.g3d", models.animate(models.deposit))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

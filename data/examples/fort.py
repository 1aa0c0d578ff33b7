"""The patrol example's scene, with its materials and meshes."""

import math

from ogre import PLAIN, Face, block, drum, node, rising, scene_files, span


def tower(height: float) -> list[Face]:
    """The merlons are on the far side alone, so that the patrol does not walk through them."""
    places = (-1.9, -0.63, 0.63, 1.9)
    merlons = [face for x in places for face in block(x, -1.9, 0.7, 0.7, height, height + 0.8)]
    return block(0, 0, 4.5, 4.5, 0, height) + merlons


# The colours are pale, so that the paths and their agents stand out.
MATERIALS = {
    "Fort/Earth": (0.74, 0.70, 0.62),
    "Fort/Grass": (0.58, 0.67, 0.53),
    "Fort/Plaster": (0.88, 0.85, 0.78),
    "Fort/Roof": (0.66, 0.54, 0.52),
    "Fort/Stone": (0.76, 0.76, 0.74),
    "Fort/Wood": (0.64, 0.58, 0.50),
}

MESHES = {
    "banner": {PLAIN: block(0, 0, 0.1, 0.1, 0, 2.6) + block(0.6, 0, 1.1, 0.05, 1.8, 2.5)},
    "gate": {
        "Fort/Stone": block(-2, 0, 1, 1.4, 0, 3) + block(2, 0, 1, 1.4, 0, 3),
        "Fort/Roof": block(0, 0, 5.4, 1.6, 3, 3.8),
    },
    "ground": {"Fort/Grass": block(0, 0, 46, 36, -0.2, 0)},
    "house": {
        "Fort/Plaster": block(0, 0, 5, 4, 0, 2.2),
        "Fort/Roof": block(0, -1.15, 5.6, 2.3, 2.2, 2.25, 3.5)
        + block(0, 1.15, 5.6, 2.3, 2.2, 3.5, 2.25),
    },
    "ramp": {"Fort/Earth": rising(0, 1)},
    "rampart": {"Fort/Stone": rising(3, 4)},
    "torch": {PLAIN: drum(0.06, 0, 1.5, 6) + drum(0.16, 1.5, 1.8, 6)},
    "tower": {"Fort/Stone": tower(3)},
    "wall": {"Fort/Stone": rising(1, 1)},
    "well": {"Fort/Stone": drum(1, 0, 0.8)},
}


def files() -> dict[str, bytes]:
    nodes = [
        node("meadow", "ground", (-2, 1)),
        span("west_ramp", "ramp", (-14, 6), (-12, -9), 4, 3),
        node("north_keep", "tower", (-12.4, -11)),
        span("north_wall", "wall", (-12, -9), (2.2, -12.04), 2, 3),
        span("east_wall", "rampart", (2, -12), (15, -7), 2, 1),
        node("east_keep", "tower", (17, -9.1), scale=(1, 4 / 3, 1)),
        span("east_ramp", "ramp", (14, 7), (15, -7), 2.4, 4),
        node("main_gate", "gate", (-8.5, 8), math.radians(125)),
        span("west_palisade", "wall", (-12, 3), (-9.9, 6), 0.5, 2, "Fort/Wood"),
        span("south_palisade", "wall", (-7.1, 10), (-3, 16), 0.5, 2, "Fort/Wood"),
        node("old_well", "well", (-3.2, -1.4)),
        node("granary", "house", (8.5, -5.6)),
        node("quarters", "house", (3, 13.8)),
    ]
    return scene_files("fort", nodes, MATERIALS, MESHES)

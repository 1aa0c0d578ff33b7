"""The quarry example's scene: a pit and a crusher, and a cut of one lane between them."""

from ogre import PLAIN, Face, block, drum, node, scene_files


def benches(width: float, depth: float, step: float) -> list[Face]:
    """Three terraces of rock, each set back from the one below."""
    return [
        face
        for i in range(3)
        for face in block(0, 0, width - i * step, depth - i * step, 3 * i, 3 * i + 3)
    ]


def wheels(track: float, base: float) -> list[Face]:
    places = [(x * track / 2, z * base / 2) for x in (-1, 1) for z in (-1, 1)]
    return [face for x, z in places for face in block(x, z, 0.5, 1, 0, 1)]


MATERIALS = {
    "Quarry/Floor": (0.80, 0.76, 0.68),
    "Quarry/Rock": (0.66, 0.63, 0.60),
    "Quarry/Steel": (0.55, 0.62, 0.68),
    "Quarry/Tyre": (0.20, 0.20, 0.22),
}

MESHES = {
    "bank": {"Quarry/Rock": benches(30, 26, 6)},
    "crusher": {"Quarry/Steel": block(0, 0, 7, 9, 0, 5) + drum(2.5, 5, 9)},
    "face": {"Quarry/Rock": benches(14, 60, 4)},
    "floor": {"Quarry/Floor": block(0, 0, 156, 60, -0.3, 0)},
    "loader": {
        PLAIN: block(0, -0.3, 1.6, 2, 0.5, 2.2) + block(0, 1.3, 2, 0.8, 0.1, 0.9, 0.2),
        "Quarry/Tyre": wheels(1.8, 1.4),
    },
    "truck": {
        PLAIN: block(0, -0.6, 2.4, 2.8, 0.9, 2, 2.3) + block(0, 1.45, 2, 1.1, 0.6, 2.2, 1.9),
        "Quarry/Tyre": wheels(2.1, 2.6),
    },
}


def files() -> dict[str, bytes]:
    nodes = [
        node("floor", "floor", (-8, 0)),
        node("rock_face", "face", (-79, 0)),
        node("north_bank", "bank", (0, -17)),
        node("south_bank", "bank", (0, 17)),
        node("crusher_house", "crusher", (62, 0)),
    ]
    return scene_files("quarry", nodes, MATERIALS, MESHES)

# SPDX-License-Identifier: GPL-3.0-or-later
"""A yard as an OBJ file: a floor of 30 m, and a wall across it with a gate off to one side."""

from gltf import CORNERS, FACES

# Each is the middle of its base, and its size.
FLOOR = (5, -1, 5), (30, 1, 30)
WALLS = [((5, 0, -3.5), (1, 3, 13)), ((5, 0, 12.5), (1, 3, 15))]
LINTEL = (5, 2.2, 4), (1, 0.8, 2)
GATE = (5, 4)


def write_obj(path, boxes):
    lines = []
    for i, (base, size) in enumerate(boxes):
        for corner in CORNERS:
            shares = corner[0] / 2, corner[1], corner[2] / 2
            lines.append("v " + " ".join(str(b + s * k) for b, s, k in zip(base, size, shares)))
        lines += ["f " + " ".join(str(8 * i + k + 1) for k in face) for face in FACES]
    path.write_text("\n".join(lines) + "\n")


def build_around(site, settings=""):
    """Makes the yard the scene of a waypoint file."""
    write_obj(site.with_name("yard.obj"), [FLOOR, *WALLS, LINTEL])
    site.with_suffix(".muster").write_text(f"[Muster]\nVersion=2\nScene=yard.obj\n{settings}")

# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads a G3D file of version 4, for tests of what was baked."""

import struct
from pathlib import Path
from types import SimpleNamespace


def read_meshes(path):
    data, at = Path(path).read_bytes(), 0

    def take(layout):
        nonlocal at
        at += struct.calcsize("<" + layout)
        return struct.unpack_from("<" + layout, data, at - struct.calcsize("<" + layout))

    def take_frames(n_frames, n_vertices, width):
        return [[take(f"{width}f") for _ in range(n_vertices)] for _ in range(n_frames)]

    magic, version, n_meshes, kind = take("3sBHB")
    assert (magic, version, kind) == (b"G3D", 4, 0)
    meshes = []
    for _ in range(n_meshes):
        name, n_frames, n_vertices, n_indices, *color, properties, textures = take("64s3I8f2I")
        assert name.endswith(b"\0")
        meshes.append(
            SimpleNamespace(
                color=(*color[:3], color[7]),
                has_team_color=bool(properties & 1),
                is_two_sided=bool(properties & 2),
                texture=take("64s")[0].rstrip(b"\0").decode() if textures else None,
                positions=take_frames(n_frames, n_vertices, 3),
                normals=take_frames(n_frames, n_vertices, 3),
                uvs=take_frames(1, n_vertices, 2)[0] if textures else None,
                indices=take(f"{n_indices}I"),
            )
        )
    assert at == len(data)
    return meshes


def find_box(meshes, frame):
    """Gives the least x, y and z and then the largest. A mesh that never moves has one frame."""
    axes = list(zip(*(p for mesh in meshes for p in mesh.positions[frame % len(mesh.positions)])))
    return [min(axis) for axis in axes] + [max(axis) for axis in axes]

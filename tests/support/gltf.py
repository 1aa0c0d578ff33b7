# SPDX-License-Identifier: GPL-3.0-or-later
"""Makes small glTF models for the tests. Run it with a path to write the knight there."""

import json
import math
import struct
import sys
import zlib
from pathlib import Path

CORNERS = [(x, y, z) for x in (-1, 1) for y in (0, 1) for z in (-1, 1)]
FACES = [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
TRIANGLES = [face[i] for face in FACES for i in (0, 1, 2, 0, 2, 3)]
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
RED, GREY = (200, 30, 30, 255), (130, 130, 140, 255)


def png(rows):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + bytes(sum(row, ())) for row in rows))
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    )


def about_x(degrees):
    return (math.sin(math.radians(degrees) / 2), 0, 0, math.cos(math.radians(degrees) / 2))


class Model:
    def __init__(self):
        self.data, self.json = b"", {"asset": {"version": "2.0"}, "scenes": [{"nodes": []}]}

    def add(self, table, **row):
        self.json.setdefault(table, []).append(row)
        return len(self.json[table]) - 1

    def add_view(self, data):
        view = self.add("bufferViews", buffer=0, byteOffset=len(self.data), byteLength=len(data))
        self.data += data + bytes(-len(data) % 4)
        return view

    def add_rows(self, rows, kind="f"):
        rows = [row if isinstance(row, tuple) else (row,) for row in rows]
        data = b"".join(struct.pack(f"<{len(row)}{kind}", *row) for row in rows)
        return self.add(
            "accessors",
            bufferView=self.add_view(data),
            componentType={"f": 5126, "H": 5123}[kind],
            count=len(rows),
            type=TYPES[len(rows[0])],
            min=[min(axis) for axis in zip(*rows)],
            max=[max(axis) for axis in zip(*rows)],
        )

    def add_material(self, name, color=(1, 1, 1, 1), image=None, **more):
        """The image is the bytes of a PNG, or a path."""
        look = {"baseColorFactor": color}
        if image is not None:
            place = (
                {"uri": image} if isinstance(image, str) else {"bufferView": self.add_view(image)}
            )
            source = self.add("images", mimeType="image/png", **place)
            look["baseColorTexture"] = {"index": self.add("textures", source=source)}
        return self.add("materials", name=name, pbrMetallicRoughness=look, **more)

    def add_node(self, parent=None, **node):
        position = self.add("nodes", **node)
        if parent is None:
            self.json["scenes"][0]["nodes"].append(position)
        else:
            self.json["nodes"][parent].setdefault("children", []).append(position)
        return position

    def add_box(self, size, material, attributes=(), primitive=(), **node):
        """It stands on the origin, and its top has the top of the texture."""
        points = [(x * size[0] / 2, y * size[1], z * size[2] / 2) for x, y, z in CORNERS]
        uvs = [(0.5, 0.9 - 0.8 * y) for _, y, _ in CORNERS]
        rows = {
            "POSITION": self.add_rows(points),
            "TEXCOORD_0": self.add_rows(uvs),
            **dict(attributes),
        }
        shape = {"attributes": rows, "indices": self.add_rows(TRIANGLES, "H"), "material": material}
        return self.add_node(mesh=self.add("meshes", primitives=[shape | dict(primitive)]), **node)

    def add_clip(self, name, node, path, times, values, interpolation="LINEAR"):
        sampler = {"input": self.add_rows(times), "output": self.add_rows(values)}
        channel = {"sampler": 0, "target": {"node": node, "path": path}}
        sampler["interpolation"] = interpolation
        self.add("animations", name=name, samplers=[sampler], channels=[channel])

    def write(self, path):
        text = json.dumps(self.json | {"buffers": [{"byteLength": len(self.data)}]}).encode()
        text += b" " * (-len(text) % 4)
        body = struct.pack("<I4s", len(text), b"JSON") + text
        body += struct.pack("<I4s", len(self.data), b"BIN") + self.data
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)
        return Path(path)


def knight(walk_seconds=1.0):
    """A body 80 high, red above and grey below, with a sword and four clips. Its walk travels."""
    model = Model()
    armor = model.add_material("Armor", image=png([[RED] * 4] * 2 + [[GREY] * 4] * 2))
    steel = model.add_material("Steel", (0.8, 0.8, 0.9, 1))
    body = model.add_box((30, 80, 20), armor, name="Body")
    sword = model.add_box((4, 35, 4), steel, name="Sword", parent=body, translation=(20, 40, 0))
    model.add_clip("Idle", body, "scale", [0, 1, 2], [(1, 1, 1), (1.05, 1, 1.05), (1, 1, 1)])
    steps = [(0, 0, 0), (0, 8, 50), (0, 0, 100)]
    model.add_clip("Walk", body, "translation", [0, walk_seconds / 2, walk_seconds], steps)
    model.add_clip("Attack", sword, "rotation", [0, 0.4, 0.5], [about_x(a) for a in (0, 90, 0)])
    model.add_clip("Death", body, "rotation", [0, 1.25], [about_x(0), about_x(-90)])
    return model


if __name__ == "__main__":
    knight(*map(float, sys.argv[2:])).write(sys.argv[1])

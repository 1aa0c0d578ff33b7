"""The patrol example's scene, its materials, and its meshes in OGRE's format, version 1.40."""

import math
import struct

Vector = tuple[float, float, float]
Face = list[Vector]  # Convex, and anticlockwise from outside.
Spot = tuple[float, float]  # X and Z.


def prism(outline: list[Spot], bottom: float, tops: list[float]) -> list[Face]:
    """The outline goes anticlockwise as seen from above, and each corner has its own top."""
    low = [(x, bottom, z) for x, z in outline]
    high = [(x, top, z) for (x, z), top in zip(outline, tops)]
    sides = [[low[i - 1], low[i], high[i], high[i - 1]] for i in range(len(outline))]
    return [high, low[::-1], *sides]


def block(
    x: float, z: float, width: float, depth: float, bottom: float, *tops: float
) -> list[Face]:
    """With two tops, it rises from the first at -Z to the second at +Z."""
    left, right, far, near = x - width / 2, x + width / 2, z - depth / 2, z + depth / 2
    outline = [(left, far), (left, near), (right, near), (right, far)]
    return prism(outline, bottom, [tops[0], tops[-1], tops[-1], tops[0]])


def drum(radius: float, bottom: float, top: float, sides: int = 12) -> list[Face]:
    angles = [math.tau * i / sides for i in range(sides)]
    return prism(
        [(radius * math.sin(a), radius * math.cos(a)) for a in angles], bottom, [top] * sides
    )


def tower(height: float) -> list[Face]:
    """The merlons are on the far side alone, so that the patrol does not walk through them."""
    places = (-1.9, -0.63, 0.63, 1.9)
    merlons = [face for x in places for face in block(x, -1.9, 0.7, 0.7, height, height + 0.8)]
    return block(0, 0, 4.5, 4.5, 0, height) + merlons


def rising(start: float, end: float) -> list[Face]:
    """From the origin to Z = 1. A node stretches it to its length."""
    return block(0, 0.5, 1, 1, 0, start, end)


# The colours are pale, so that the paths and their agents stand out.
MATERIALS = {
    "Fort/Earth": (0.74, 0.70, 0.62),
    "Fort/Grass": (0.58, 0.67, 0.53),
    "Fort/Plaster": (0.88, 0.85, 0.78),
    "Fort/Roof": (0.66, 0.54, 0.52),
    "Fort/Stone": (0.76, 0.76, 0.74),
    "Fort/Wood": (0.64, 0.58, 0.50),
}
# No script defines this material, so a marker takes the colour of its path.
PLAIN = "BaseWhite"

# Each mesh has a submesh for each of its materials.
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


def chunk(kind: int, data: bytes) -> bytes:
    return struct.pack("<HI", kind, len(data) + 6) + data


def submesh(material: str, faces: list[Face]) -> bytes:
    vertices: list[Vector] = []
    indices: list[int] = []
    for face in faces:
        first = len(vertices)
        vertices += face
        for i in range(1, len(face) - 1):
            indices += [first, first + i, first + i + 1]

    declaration = chunk(0x5100, chunk(0x5110, struct.pack("<5H", 0, 2, 1, 0, 0)))
    positions = chunk(0x5210, b"".join(struct.pack("<3f", *vertex) for vertex in vertices))
    buffer = chunk(0x5200, struct.pack("<HH", 0, 12) + positions)
    geometry = chunk(0x5000, struct.pack("<I", len(vertices)) + declaration + buffer)
    listed = struct.pack(f"<?I?{len(indices)}I", False, len(indices), True, *indices)
    return chunk(0x4000, f"{material}\n".encode() + listed + geometry)


def mesh(parts: dict[str, list[Face]]) -> bytes:
    vertices = [vertex for faces in parts.values() for face in faces for vertex in face]
    corners = [extreme(axis) for extreme in (min, max) for axis in zip(*vertices)]
    bounds = struct.pack("<7f", *corners, max(math.hypot(*vertex) for vertex in vertices))
    body = b"\0" + b"".join(submesh(*part) for part in parts.items()) + chunk(0x9000, bounds)
    return struct.pack("<H", 0x1000) + b"[MeshSerializer_v1.40]\n" + chunk(0x3000, body)


def material_script() -> str:
    blocks = [
        f"material {name}\n{{\n\ttechnique\n\t{{\n\t\tpass\n\t\t{{\n"
        f"\t\t\tdiffuse {red:g} {green:g} {blue:g}\n\t\t}}\n\t}}\n}}\n"
        for name, (red, green, blue) in MATERIALS.items()
    ]
    return "\n".join(["// An example for Muster. CC0-1.0\n", *blocks])


def node(
    name: str, shape: str, at: Spot, turn: float = 0, scale: Vector = (1, 1, 1), material: str = ""
) -> str:
    """The turn is in radians, from +Z towards +X. A material replaces those of the mesh."""
    attribute = f' material="{material}"' if material else ""
    return f"""\t\t<node name="{name}">
\t\t\t<position x="{at[0]:g}" y="0" z="{at[1]:g}" />
\t\t\t<rotation qw="{math.cos(turn / 2):g}" qx="0" qy="{math.sin(turn / 2):g}" qz="0" />
\t\t\t<scale x="{scale[0]:g}" y="{scale[1]:g}" z="{scale[2]:g}" />
\t\t\t<entity name="{name}" meshFile="{shape}.mesh"{attribute} />
\t\t</node>
"""


def span(
    name: str, shape: str, start: Spot, end: Spot, width: float, height: float, material: str = ""
) -> str:
    dx, dz = end[0] - start[0], end[1] - start[1]
    return node(
        name, shape, start, math.atan2(dx, dz), (width, height, math.hypot(dx, dz)), material
    )


def scene() -> str:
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
    credit = "<!-- An example for Muster. CC0-1.0 -->"
    return f"<scene>\n\t{credit}\n\t<nodes>\n{''.join(nodes)}\t</nodes>\n</scene>\n"


def files() -> dict[str, bytes]:
    meshes = {f"{name}.mesh": mesh(parts) for name, parts in MESHES.items()}
    return {"fort.scene": scene().encode(), "fort.material": material_script().encode(), **meshes}

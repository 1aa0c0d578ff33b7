"""The patrol example's scene, and its meshes in OGRE's format, version 1.40."""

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
    corners = [(x, z) for x in (-1.9, 1.9) for z in (-1.9, 1.9)]
    merlons = [face for x, z in corners for face in block(x, z, 0.7, 0.7, height, height + 0.8)]
    return block(0, 0, 4.5, 4.5, 0, height) + merlons


def rising(start: float, end: float) -> list[Face]:
    """From the origin to Z = 1. A node stretches it to its length."""
    return block(0, 0.5, 1, 1, 0, start, end)


MESHES = {
    "banner": block(0, 0, 0.1, 0.1, 0, 2.6) + block(0.6, 0, 1.1, 0.05, 1.8, 2.5),
    "gate": block(-2, 0, 1, 1.4, 0, 3) + block(2, 0, 1, 1.4, 0, 3) + block(0, 0, 5.4, 1.6, 3, 3.8),
    "ground": block(0, 0, 46, 36, -0.2, 0),
    "house": block(0, 0, 5, 4, 0, 2.2)
    + block(0, -1.15, 5.6, 2.3, 2.2, 2.25, 3.5)
    + block(0, 1.15, 5.6, 2.3, 2.2, 3.5, 2.25),
    "ramp": rising(0, 1),
    "rampart": rising(3, 4),
    "torch": drum(0.06, 0, 1.5, 6) + drum(0.16, 1.5, 1.8, 6),
    "tower": tower(3),
    "wall": rising(1, 1),
    "well": drum(1, 0, 0.8),
}


def chunk(kind: int, data: bytes) -> bytes:
    return struct.pack("<HI", kind, len(data) + 6) + data


def mesh(faces: list[Face]) -> bytes:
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
    corners = [extreme(axis) for extreme in (min, max) for axis in zip(*vertices)]
    bounds = struct.pack("<7f", *corners, max(math.hypot(*vertex) for vertex in vertices))
    body = b"\0" + chunk(0x4000, b"BaseWhite\n" + listed + geometry) + chunk(0x9000, bounds)
    return struct.pack("<H", 0x1000) + b"[MeshSerializer_v1.40]\n" + chunk(0x3000, body)


def node(name: str, shape: str, at: Spot, turn: float = 0, scale: Vector = (1, 1, 1)) -> str:
    """The turn is in radians, from +Z towards +X."""
    return f"""\t\t<node name="{name}">
\t\t\t<position x="{at[0]:g}" y="0" z="{at[1]:g}" />
\t\t\t<rotation qw="{math.cos(turn / 2):g}" qx="0" qy="{math.sin(turn / 2):g}" qz="0" />
\t\t\t<scale x="{scale[0]:g}" y="{scale[1]:g}" z="{scale[2]:g}" />
\t\t\t<entity name="{name}" meshFile="{shape}.mesh" />
\t\t</node>
"""


def span(name: str, shape: str, start: Spot, end: Spot, width: float, height: float) -> str:
    dx, dz = end[0] - start[0], end[1] - start[1]
    return node(name, shape, start, math.atan2(dx, dz), (width, height, math.hypot(dx, dz)))


def scene() -> str:
    nodes = [
        node("meadow", "ground", (-2, 1)),
        span("west_ramp", "ramp", (-14, 6), (-12, -9), 4, 3),
        node("north_keep", "tower", (-12.4, -11)),
        span("north_wall", "wall", (-12, -9), (2.2, -12.04), 2, 3),
        span("east_wall", "rampart", (2, -12), (15, -7), 2, 1),
        node("east_keep", "tower", (17, -8.4), scale=(1, 4 / 3, 1)),
        span("east_ramp", "ramp", (14, 7), (15, -7), 2.4, 4),
        node("main_gate", "gate", (-8.5, 8), math.radians(125)),
        span("west_palisade", "wall", (-12, 3), (-9.9, 6), 0.5, 2),
        span("south_palisade", "wall", (-7.1, 10), (-3, 16), 0.5, 2),
        node("old_well", "well", (-3.2, -1.4)),
        node("granary", "house", (8.5, -5.6)),
        node("quarters", "house", (3, 13.8)),
    ]
    credit = "<!-- An example for Muster. CC0-1.0 -->"
    return f"<scene>\n\t{credit}\n\t<nodes>\n{''.join(nodes)}\t</nodes>\n</scene>\n"


def files() -> dict[str, bytes]:
    meshes = {f"{name}.mesh": mesh(faces) for name, faces in MESHES.items()}
    return {"fort.scene": scene().encode(), **meshes}

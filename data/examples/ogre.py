"""Simple solids, and the meshes (version 1.40), materials and scenes of OGRE that hold them."""

import math
import struct

Vector = tuple[float, float, float]
Face = list[Vector]  # Convex, and anticlockwise from outside.
Spot = tuple[float, float]  # X and Z.
Parts = dict[str, list[Face]]  # A mesh has a submesh for each of its materials.

# No script defines this material, so a marker or a body takes the colour of its path.
PLAIN = "BaseWhite"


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


def rising(start: float, end: float) -> list[Face]:
    """From the origin to Z = 1. A node stretches it to its length."""
    return block(0, 0.5, 1, 1, 0, start, end)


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


def mesh(parts: Parts) -> bytes:
    vertices = [vertex for faces in parts.values() for face in faces for vertex in face]
    corners = [extreme(axis) for extreme in (min, max) for axis in zip(*vertices)]
    bounds = struct.pack("<7f", *corners, max(math.hypot(*vertex) for vertex in vertices))
    body = b"\0" + b"".join(submesh(*part) for part in parts.items()) + chunk(0x9000, bounds)
    return struct.pack("<H", 0x1000) + b"[MeshSerializer_v1.40]\n" + chunk(0x3000, body)


def material_script(materials: dict[str, Vector]) -> str:
    blocks = [
        f"material {name}\n{{\n\ttechnique\n\t{{\n\t\tpass\n\t\t{{\n"
        f"\t\t\tdiffuse {red:g} {green:g} {blue:g}\n\t\t}}\n\t}}\n}}\n"
        for name, (red, green, blue) in materials.items()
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


def scene_files(
    name: str, nodes: list[str], materials: dict[str, Vector], meshes: dict[str, Parts]
) -> dict[str, bytes]:
    credit = "<!-- An example for Muster. CC0-1.0 -->"
    scene = f"<scene>\n\t{credit}\n\t<nodes>\n{''.join(nodes)}\t</nodes>\n</scene>\n"
    return {
        f"{name}.scene": scene.encode(),
        f"{name}.material": material_script(materials).encode(),
        **{f"{shape}.mesh": mesh(parts) for shape, parts in meshes.items()},
    }

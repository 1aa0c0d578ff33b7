"""A floor plan of the patrol's fort, which the manual's walk-through draws its paths on."""

import math
from xml.etree import ElementTree

import fort
import media
from ogre import Spot
from media import Color

# The plan's top left corner and its size, in the metres of the scene.
LEFT, TOP, WIDTH, DEPTH = -25, -17, 46, 36
PIXELS_A_METRE = 20
PAPER, INK = (250, 247, 238, 255), (70, 64, 58, 255)
STONE, TIMBER, WATER = (190, 184, 172, 255), (226, 204, 160, 255), (150, 190, 220, 255)
FILLS = {"house": TIMBER, "ramp": (222, 217, 206, 255), "well": WATER}
LABELS = {"GATE": (-14, 10), "WELL": (-3.2, -3.6), "STORE": (8.5, -5.6), "QUARTERS": (9.5, 12.6)}
# The ends of the scale bar, which are 10 m apart.
BAR = (9, 17), (19, 17)
GLYPHS = {
    " ": "... ... ... ... ...",
    "0": ".##. #..# #..# #..# .##.",
    "1": ".#. ##. .#. .#. ###",
    "A": ".#. #.# ### #.# #.#",
    "E": "### #.. ##. #.. ###",
    "G": ".### #... #.## #..# .##.",
    "L": "#.. #.. #.. #.. ###",
    "O": ".##. #..# #..# #..# .##.",
    "Q": ".##. #..# #..# #.#. .#.#",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "W": "#...# #...# #.#.# #.#.# .#.#.",
    "m": "..... ####. #.#.# #.#.# #.#.#",
}
DOT = 4

Rows = list[list[Color]]


def to_pixels(spot: Spot) -> Spot:
    return (spot[0] - LEFT) * PIXELS_A_METRE, (spot[1] - TOP) * PIXELS_A_METRE


def fill(rows: Rows, outline: list[Spot], color: Color) -> None:
    """The outline is convex and anticlockwise, and gets a rim of ink."""
    corners = [to_pixels(spot) for spot in outline]
    edges = [(a, b, math.dist(a, b)) for a, b in zip(corners, corners[1:] + corners[:1])]
    xs, ys = zip(*corners)
    for y in range(int(min(ys)), int(max(ys)) + 1):
        for x in range(int(min(xs)), int(max(xs)) + 1):
            depth = min(
                ((x - a[0]) * (b[1] - a[1]) - (y - a[1]) * (b[0] - a[0])) / length
                for a, b, length in edges
            )
            if depth >= 0:
                rows[y][x] = color if depth > 2 else INK


def footprints(node: ElementTree.Element, shape: str) -> list[list[Spot]]:
    """Where the mesh touches the ground, so that a gate is open."""

    def read(tag: str, *names: str) -> list[float]:
        return [float(node.findall(tag)[0].attrib[name]) for name in names]

    (left, top), (wide, long) = read("position", "x", "z"), read("scale", "x", "z")
    turn = 2 * math.atan2(*read("rotation", "qy", "qw"))
    cos, sin = math.cos(turn), math.sin(turn)
    return [
        [
            (left + x * wide * cos + z * long * sin, top - x * wide * sin + z * long * cos)
            for x, _, z in reversed(face)
        ]
        for faces in fort.MESHES[shape].values()
        for face in faces
        if all(y == 0 for _, y, _ in face) and len(set(face)) == len(face)
    ]


def write(rows: Rows, text: str, middle: Spot) -> None:
    lines = [".".join(line) for line in zip(*(GLYPHS[letter].split() for letter in text))]
    width, height = len(lines[0]) * DOT, len(lines) * DOT
    x, y = to_pixels(middle)
    for down in range(height):
        for right in range(width):
            if lines[down // DOT][right // DOT] == "#":
                rows[int(y - height / 2) + down][int(x - width / 2) + right] = INK


def png() -> bytes:
    rows = [[PAPER] * (WIDTH * PIXELS_A_METRE) for _ in range(DEPTH * PIXELS_A_METRE)]
    for node in ElementTree.fromstring(fort.files()["fort.scene"]).iter("node"):
        shape = node.findall("entity")[0].attrib["meshFile"].removesuffix(".mesh")
        for outline in footprints(node, shape) if shape != "ground" else []:
            fill(rows, outline, FILLS.get(shape, STONE))
    for text, middle in LABELS.items():
        write(rows, text, middle)

    (start, z), (end, _) = BAR
    for left, color in ((start, INK), (start + 5, PAPER)):
        fill(
            rows,
            [(left, z - 0.3), (left, z + 0.3), (left + 5, z + 0.3), (left + 5, z - 0.3)],
            color,
        )
    write(rows, "10 m", ((start + end) / 2, z - 1.1))
    return media.png(rows, 1)

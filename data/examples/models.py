"""The examples' animated models: boxes that turn about hinges, written as G3D version 4."""

import math
import struct
from typing import Callable, NamedTuple

import media

TEXTURE = "palette.png"
FRAMES = 16
TEAM_COLORED = 1

Vector = tuple[float, float, float]


class Hinge(NamedTuple):
    """A turn about an axis that runs along X."""

    y: float
    z: float
    angle: float


class Box(NamedTuple):
    color: str
    center: Vector
    size: Vector
    hinges: tuple[Hinge, ...] = ()


Pose = Callable[[float], list[Box]]


def turn(point: Vector, hinges: tuple[Hinge, ...], is_direction: bool = False) -> Vector:
    x, y, z = point
    for hinge in hinges:
        pivot_y, pivot_z = (0.0, 0.0) if is_direction else (hinge.y, hinge.z)
        sine, cosine = math.sin(hinge.angle), math.cos(hinge.angle)
        y, z = y - pivot_y, z - pivot_z
        y, z = pivot_y + y * cosine - z * sine, pivot_z + y * sine + z * cosine
    return x, y, z


def corners(box: Box) -> list[tuple[Vector, Vector]]:
    """A position and a normal for each corner of each face, counter-clockwise from outside."""
    result = []
    for axis in range(3):
        for side in (1, -1):
            for u, v in ((-1, -1), (1, -1), (1, 1), (-1, 1)):
                signs = {axis: side, (axis + 1) % 3: u * side, (axis + 2) % 3: v}
                x, y, z = (box.center[i] + signs[i] * box.size[i] / 2 for i in range(3))
                normal = (side * (axis == 0), side * (axis == 1), side * (axis == 2))
                result.append((turn((x, y, z), box.hinges), turn(normal, box.hinges, True)))
    return result


def floats(values: list[float]) -> bytes:
    return struct.pack(f"<{len(values)}f", *values)


def animate(pose: Pose) -> bytes:
    frames = [[c for box in pose(i / FRAMES) for c in corners(box)] for i in range(FRAMES)]
    columns = [(list(media.COLORS).index(box.color) + 0.5) / len(media.COLORS) for box in pose(0)]
    count = len(frames[0])
    indices = [face + i for face in range(0, count, 4) for i in (0, 1, 2, 0, 2, 3)]
    return b"".join(
        [
            struct.pack("<3sBHB64s3I", b"G3D", 4, 1, 0, b"body", FRAMES, count, len(indices)),
            floats([1, 1, 1, 0, 0, 0, 1, 1]),
            struct.pack("<2I64s", TEAM_COLORED, 1, TEXTURE.encode()),
            floats([value for frame in frames for position, _ in frame for value in position]),
            floats([value for frame in frames for _, normal in frame for value in normal]),
            floats([value for column in columns for value in (column, 0.5) * 24]),
            struct.pack(f"<{len(indices)}I", *indices),
        ]
    )


def wave(progress: float) -> float:
    return math.sin(math.tau * progress)


def swing(progress: float) -> float:
    """The arm rises slowly, and the blow lands halfway through."""
    if progress < 0.375:
        return -0.3 - 2.4 * progress / 0.375
    if progress < 0.5:
        return -2.7 + 2.1 * (progress - 0.375) / 0.125
    return -0.6 + 0.6 * (progress - 0.5)


def figure(hat: str, stride: float = 0, arm: float = -0.3, lean: float = 0) -> list[Box]:
    body = Hinge(0, 0, lean)
    hand = (Hinge(1.2, 0, arm), body)
    tool = (0.05, 0.1, 0.8) if hat == "steel" else (0.06, 0.06, 0.6)
    return [
        Box("cloth", (0.11, 0.33, 0), (0.18, 0.66, 0.2), (Hinge(0.66, 0, stride), body)),
        Box("cloth", (-0.11, 0.33, 0), (0.18, 0.66, 0.2), (Hinge(0.66, 0, -stride), body)),
        Box("team", (0, 0.96, 0), (0.46, 0.62, 0.28), (body,)),
        Box("skin", (0, 1.42, 0), (0.28, 0.28, 0.28), (body,)),
        Box("dark", (0, 1.45, 0.14), (0.18, 0.04, 0.02), (body,)),
        Box(hat, (0, 1.6, 0), (0.34, 0.16, 0.34) if hat == "steel" else (0.5, 0.1, 0.5), (body,)),
        Box("skin", (0.3, 0.97, 0), (0.13, 0.54, 0.14), (Hinge(1.2, 0, -stride), body)),
        Box("skin", (-0.3, 0.97, 0), (0.13, 0.54, 0.14), hand),
        Box("steel" if hat == "steel" else "wood", (-0.3, 0.72, 0.3), tool, hand),
        Box("steel", (-0.3, 0.7, 0.1 if hat == "steel" else 0.55), (0.08, 0.26, 0.1), hand),
    ]


def hall(height: float = 1, flag: float = 0) -> list[Box]:
    boxes = [
        Box("stone", (0, 0.6, 0), (2.2, 1.2, 1.8)),
        Box("dark", (0, 0.4, 0.9), (0.5, 0.8, 0.06)),
        Box("wood", (0, 1.35, 0), (2.5, 0.3, 2.1)),
        Box("wood", (0, 1.65, 0), (2.5, 0.3, 1.3)),
        Box("wood", (0, 1.9, 0), (2.5, 0.2, 0.5)),
        Box("stone", (-0.7, 1.95, -0.3), (0.3, 0.7, 0.3)),
        Box("steel", (0.8, 2.4, 0), (0.05, 0.9, 0.05)),
        Box("team", (0.5, 2.65, 0), (0.55, 0.36, 0.04), (Hinge(2.83, 0, flag),)),
    ]
    return [
        Box(color, (x, y * height, z), (width, tall * height, depth), hinges)
        for color, (x, y, z), (width, tall, depth), hinges in boxes
    ]


def cart(roll: float = 0, gate: float = 0, lean: float = 0) -> list[Box]:
    body = Hinge(0, -0.6, lean)
    wheels = [
        Box("dark", (x, 0.24, z), (0.1, 0.36, 0.36), (Hinge(0.24, z, roll + twist), body))
        for x in (-0.5, 0.5)
        for z in (-0.4, 0.4)
        for twist in (0, math.pi / 4)
    ]
    return wheels + [
        Box("wood", (0, 0.5, 0), (0.85, 0.3, 1.4), (body,)),
        Box("team", (0, 0.95, 0.1), (0.8, 0.6, 1.1), (body,)),
        Box("wood", (0, 0.75, -0.72), (0.8, 0.7, 0.06), (Hinge(0.4, -0.72, gate), body)),
    ]


def deposit(_progress: float) -> list[Box]:
    return [
        Box("stone", (-0.1, 0.25, 0), (0.6, 0.5, 0.7)),
        Box("steel", (0.25, 0.15, 0.2), (0.4, 0.3, 0.4)),
    ]


def ore(progress: float) -> list[Box]:
    return [box._replace(color="straw") for box in deposit(progress)]


def arrow(_progress: float) -> list[Box]:
    return [
        Box("wood", (0, 0, 0), (0.03, 0.03, 0.8)),
        Box("steel", (0, 0, 0.42), (0.07, 0.07, 0.12)),
        Box("straw", (0, 0, -0.33), (0.01, 0.12, 0.16)),
    ]


def person(hat: str) -> dict[str, Pose]:
    return {
        "standing": lambda p: figure(hat, arm=-0.3 + 0.06 * wave(p), lean=0.015 * wave(p)),
        "walking": lambda p: figure(hat, stride=0.6 * wave(p), arm=-0.3 + 0.4 * wave(p)),
        "striking": lambda p: figure(hat, stride=0.25, arm=swing(p), lean=0.06 * (swing(p) + 1.5)),
        "dying": lambda p: figure(hat, arm=-2 * p, lean=-1.5 * min(1.5 * p, 1) ** 2),
    }


def with_bow(boxes: list[Box]) -> list[Box]:
    """Replaces the tool, which is the last two boxes of a figure."""
    hand = boxes[-1].hinges
    return [
        *boxes[:-2],
        Box("wood", (-0.3, 0.66, 0), (0.05, 0.06, 1.1), hand),
        Box("straw", (-0.3, 0.8, 0), (0.02, 0.02, 1.05), hand),
        *(Box("wood", (-0.3, 0.74, z), (0.05, 0.16, 0.06), hand) for z in (-0.54, 0.54)),
    ]


def bowman() -> dict[str, Pose]:
    def armed(pose: Pose) -> Pose:
        return lambda progress: with_bow(pose(progress))

    poses = person("cloth")
    poses["striking"] = lambda p: figure("cloth", stride=0.25, arm=-1.5 + 0.1 * wave(p))
    return {name: armed(pose) for name, pose in poses.items()}


ANIMATIONS: dict[str, dict[str, Pose]] = {
    "worker": person("straw"),
    "guard": person("steel"),
    "slinger": person("cloth"),
    "hall": {
        "standing": lambda p: hall(flag=0.4 * wave(p)),
        "rising": lambda p: hall(height=0.1 + 0.95 * p),
        "dying": lambda p: hall(height=1 - 0.9 * p),
    },
    "cart": {
        "standing": lambda p: cart(),
        "walking": lambda p: cart(roll=math.pi / 2 * p, lean=0.01 * wave(p)),
        "opening": lambda p: cart(gate=-1.9 * math.sin(math.pi * p)),
        "dying": lambda p: cart(gate=-1.9 * p, lean=-0.9 * p),
    },
}

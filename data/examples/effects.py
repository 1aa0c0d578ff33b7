"""The particle files that New Effect starts from, and their art. They suit all three engines."""

import math
import random
import struct
from typing import Callable

import media
import models
from markup import document, tag, values

SIDE = 64
FOLDER = "effects"

Rgba = tuple[float, float, float, float]


def bitmap(brightness: Callable[[float, float], float]) -> bytes:
    """A grey BMP. The function gets each place from -1 to 1."""
    places = [(2 * i + 1) / SIDE - 1 for i in range(SIDE)]
    greys = [round(255 * min(max(brightness(x, y), 0), 1)) for y in places for x in places]
    pixels = b"".join(bytes([grey] * 3) for grey in greys)
    header = struct.pack("<2sI4xIIiiHH24x", b"BM", 54 + len(pixels), 54, 40, SIDE, SIDE, 1, 24)
    return header + pixels


def spark(x: float, y: float) -> float:
    return max(1 - math.hypot(x, y), 0) ** 2 * 1.4


def make_puff() -> Callable[[float, float], float]:
    chance = random.Random(3)
    lumps = [(chance.uniform(-0.35, 0.35), chance.uniform(-0.35, 0.35)) for _ in range(9)]
    return lambda x, y: 0.3 * sum(spark((x - a) / 0.6, (y - b) / 0.6) for a, b in lumps)


def art() -> dict[str, bytes]:
    return {
        f"{FOLDER}/spark.bmp": bitmap(spark),
        f"{FOLDER}/puff.bmp": bitmap(make_puff()),
        f"{FOLDER}/arrow.g3d": models.animate(models.arrow),
        f"{FOLDER}/{models.TEXTURE}": media.palette(),
    }


def color(element: str, rgba: Rgba) -> str:
    return tag(element, **dict(zip(("red", "green", "blue", "alpha"), rgba)))


def look(texture: str, first: Rgba, last: Rgba, sizes: tuple[float, float], model: str = "") -> str:
    return "".join(
        [
            tag("texture", value="true", path=f"{FOLDER}/{texture}.bmp", luminance="true"),
            tag("model", value="true", path=f"{FOLDER}/{model}.g3d")
            if model
            else values(model="false"),
            values(primitive="quad"),
            color("color", first),
            color("color-no-energy", last),
            values(size=sizes[0], size_no_energy=sizes[1]),
        ]
    )


def flow(speed: float, gravity: float, rate: int, life: int) -> str:
    return values(
        speed=speed, gravity=gravity, emission_rate=rate, energy_max=life, energy_var=life // 5
    )


def offset(x: float = 0, y: float = 0, z: float = 0) -> str:
    return tag("offset", x=x, y=y, z=z)


def rising(radius: float, drift: float = 0) -> str:
    return tag("direction", x=drift, y=1, z=0) + values(
        radius=radius, relative="true", relativeDirection="false", fixed="false"
    )


def smoke(place: str = offset()) -> str:
    return document(
        "unit-particle-system",
        look("puff", (0.62, 0.6, 0.58, 0.7), (0.85, 0.85, 0.85, 0), (0.6, 1.7)),
        values(mode="black"),
        place,
        flow(1.1, 0, 1, 90),
        rising(0.1, drift=0.3),
    )


def texts() -> dict[str, str]:
    return {
        "arrow_trail.xml": document(
            "projectile-particle-system",
            look("spark", (1, 0.55, 0.1, 0.9), (0.9, 0.1, 0, 0), (0.45, 0.15), model="arrow"),
            offset(y=0.3, z=0.4),
            flow(4, -0.04, 8, 12),
            tag("trajectory", values(speed=14, scale=1), type="parabolic"),
        ),
        "fireball.xml": document(
            "projectile-particle-system",
            look("puff", (1, 0.5, 0.12, 0.8), (0.7, 0.05, 0, 0), (1.5, 0.1)),
            offset(y=0.3, z=0.4),
            flow(14, -0.1, 7, 7),
            tag("trajectory", values(speed=9), type="linear"),
        ),
        "burst.xml": document(
            "splash-particle-system",
            look("spark", (1, 0.8, 0.3, 0.9), (1, 0.2, 0, 0), (0.5, 0.15)),
            offset(),
            flow(3.5, 0.12, 30, 22),
            values(emission_rate_fade=10),
            tag("vertical-spread", a=1, b=0.4),
            tag("horizontal-spread", a=1, b=0),
        ),
        "smoke.xml": smoke(),
        "glow.xml": document(
            "unit-particle-system",
            look("spark", (0.4, 0.8, 1, 0.7), (0.1, 0.2, 1, 0), (0.4, 0.1)),
            offset(),
            flow(0.9, 0, 3, 45),
            rising(0.7),
        ),
    }


def files() -> dict[str, bytes]:
    return {**{name: text.encode() for name, text in texts().items()}, **art()}

"""The examples' textures, icons and sounds."""

import io
import math
import random
import struct
import wave
import zlib
from typing import Callable

Color = tuple[int, int, int, int]

# A transparent texel shows the team's colour.
COLORS: dict[str, Color] = {
    "team": (255, 255, 255, 0),
    "skin": (236, 190, 150, 255),
    "wood": (150, 102, 60, 255),
    "steel": (200, 206, 214, 255),
    "cloth": (80, 84, 100, 255),
    "stone": (205, 196, 176, 255),
    "straw": (226, 190, 90, 255),
    "dark": (52, 42, 38, 255),
}
BACKGROUND = (62, 110, 150, 255)
ICONS = {
    "worker": "........ ..6666.. .666666. ..1111.. ..1111.. .444444. .444444. .444444.",
    "guard": "......33 .....333 ....333. .6.333.. ..633... ..26.... .2..6... 2.......",
    "slinger": "....66.. ...6666. ...6666. ..2.66.. .2...... .2...... 11...... 11......",
    "hall": "...22... ..2222.. .222222. 22222222 .555555. .557755. .557755. .557755.",
    "cart": "........ ........ 2......2 22222222 22222222 .77..77. .77..77. ........",
    "stone": "........ ........ ...55... ..5555.. .555535. .5555555 55355555 ........",
    "archer": "...22... ...3.2.. ...3..2. 66222223 ...3..2. ...3.2.. ...22... ........",
    "gold": "........ ........ ...66... ..6666.. .666616. .6666666 66166666 ........",
    "wood": "........ ........ .222226. .222226. ........ 2222226. 2222226. ........",
    "move": "........ ....3... ....33.. .333333. .333333. ....33.. ....3... ........",
    "stop": "........ .333333. .333333. .333333. .333333. .333333. .333333. ........",
    "repair": "..3333.. ..3333.. ...22... ...22... ...22... ...22... ...22... ........",
    "upgrade": "...66... ..6666.. .66..66. ...66... ..6666.. .66..66. ........ ........",
    "cancel": "........ .3....3. ..3..3.. ...33... ...33... ..3..3.. .3....3. ........",
}
RATE = 22050


def png(rows: list[list[Color]], zoom: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        checksum = struct.pack(">I", zlib.crc32(kind + data))
        return struct.pack(">I", len(data)) + kind + data + checksum

    lines = [b"\0" + b"".join(bytes(color) * zoom for color in row) for row in rows]
    header = struct.pack(">IIBBBBB", len(rows[0]) * zoom, len(rows) * zoom, 8, 6, 0, 0, 0)
    pixels = zlib.compress(b"".join(line * zoom for line in lines))
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    )


def palette() -> bytes:
    return png([list(COLORS.values())] * len(COLORS), 8)


def icon(name: str) -> bytes:
    colors = list(COLORS.values())
    rows = ICONS[name].split()
    return png([[BACKGROUND if c == "." else colors[int(c)] for c in row] for row in rows], 8)


def ring(time: float, pitch: float, decay: float) -> float:
    return math.sin(math.tau * pitch * time) * math.exp(-decay * time)


# Each gives the level at a time, with some noise to use.
SOUNDS: dict[str, Callable[[float, float], float]] = {
    "clash": lambda t, noise: 0.35 * (ring(t, 1900, 11) + ring(t, 2750, 16))
    + 0.25 * noise * math.exp(-40 * t),
    "chop": lambda t, noise: 0.6 * ring(t, 210, 30) + 0.3 * noise * math.exp(-60 * t),
    "knock": lambda t, noise: 0.7 * ring(t, 520, 45),
    "fall": lambda t, noise: 0.7 * ring(t, 110 - 70 * t, 8) + 0.1 * noise * math.exp(-12 * t),
}


def wav(level: Callable[[float, float], float]) -> bytes:
    noise = random.Random(1)
    samples = [int(32000 * level(i / RATE, noise.uniform(-1, 1))) for i in range(RATE * 2 // 5)]
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))
    return buffer.getvalue()

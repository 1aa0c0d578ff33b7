# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes a tone in the formats that modders have, and reads sounds back, with libsndfile."""

import ctypes
import math
import os
import struct

RATE = 48000
FORMATS = {
    "wav": 0x010002,
    "wav24": 0x010003,
    "float": 0x010006,
    "ulaw": 0x010010,
    "aiff": 0x020002,
    "flac": 0x170002,
    "vorbis": 0x200060,
    "opus": 0x200064,
    "mp3": 0x230082,
}


class Info(ctypes.Structure):
    _fields_ = [("frames", ctypes.c_int64)] + [
        (name, ctypes.c_int) for name in ("rate", "channels", "format", "sections", "seekable")
    ]


library = ctypes.CDLL("libsndfile.so.1")
library.sf_open.restype = ctypes.c_void_p


def make_tone(seconds=0.5):
    return [0.5 * math.sin(2 * math.pi * 440 * i / RATE) for i in range(int(seconds * RATE))]


def write_tone(path, kind, channels=1, seconds=0.5):
    samples = [sample for sample in make_tone(0.5) for _ in range(channels)]
    block = (ctypes.c_float * len(samples))(*samples)
    info = Info(rate=RATE, channels=channels, format=FORMATS[kind])
    file = ctypes.c_void_p(library.sf_open(os.fsencode(path), 0x20, ctypes.byref(info)))
    assert file, f"libsndfile cannot write {kind}"
    for _ in range(round(seconds / 0.5)):
        library.sf_write_float(file, block, ctypes.c_int64(len(samples)))
    library.sf_close(file)
    return path


def add_metadata(path):
    """Puts a chunk before the samples of a plain WAV, where it hides them from the engines."""
    data, chunk = path.read_bytes(), b"LIST" + struct.pack("<I", 62) + b"INFO".ljust(62, b"\0")
    size = struct.pack("<I", len(data) - 8 + len(chunk))
    path.write_bytes(b"RIFF" + size + data[8:36] + chunk + data[36:])
    return path


def read_sound(path):
    """Gives the file's Info, and the samples of its first channel."""
    info = Info()
    file = ctypes.c_void_p(library.sf_open(os.fsencode(path), 0x10, ctypes.byref(info)))
    assert file, f"{path} is no sound"
    block = (ctypes.c_float * (info.frames * info.channels))()
    library.sf_read_float(file, block, ctypes.c_int64(len(block)))
    library.sf_close(file)
    return info, list(block)[:: info.channels]


def measure_error(samples):
    """Gives the root mean square of the difference from the tone."""
    tone = make_tone()
    assert len(samples) == len(tone)
    return math.sqrt(sum((a - b) ** 2 for a, b in zip(samples, tone)) / len(tone))

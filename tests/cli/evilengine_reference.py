"""A second reader of Heavy Iron's formats, which shares no code with troupe, and helpers for audio."""

import struct
import wave
from typing import NamedTuple

import numpy as np


class Asset(NamedTuple):
    type: str
    name: str
    flags: int
    alignment: int
    checksum: int
    data: bytes


def asset_id(name):
    value = 0
    for byte in name.upper().encode():
        value = (value * 131 + byte) % 2**32
    return value


def blocks(data, tag):
    at = 0
    while at < len(data):
        found, size = struct.unpack_from(">4sI", data, at)
        if found == tag:
            yield data[at + 8 : at + 8 + size]
        at += 8 + size


def assets(path):
    """By ID."""
    data = path.read_bytes()
    found = {}
    for header in blocks(next(blocks(next(blocks(data, b"DICT")), b"ATOC")), b"AHDR"):
        key, kind, offset, size, _, flags, _, _, alignment = struct.unpack_from(">I4s4I4sIi", header)
        name = header[36:].split(b"\0")[0].decode("latin-1")
        checksum = int.from_bytes(header[-4:], "big")
        found[key] = Asset(kind.decode(), name, flags, alignment, checksum, data[offset : offset + size])
    return found


def changed_assets(before, after):
    """The names of the assets that differ in anything but their place."""
    old, new = assets(before), assets(after)
    return {(new.get(key) or old[key]).name for key in old.keys() | new.keys() if old.get(key) != new.get(key)}


def table_curves(table, order=">", header=4):
    """By sound ID. The records with speakers have a header of 8 bytes."""
    (count,) = struct.unpack_from(order + "I", table)
    records = table[4 + 12 * count :]
    found = {}
    for sound, start, length in struct.iter_unpack(order + "3I", table[4 : 4 + 12 * count]):
        assert struct.unpack_from("<I" if header == 4 else order + "I", records, start) == (length - header,)
        found[sound] = list(records[start + header : start + length])
    return found


def curves(path, order=">", header=4):
    tables = [asset.data for asset in assets(path).values() if asset.type == "JAW "]
    return {sound: curve for table in tables for sound, curve in table_curves(table, order, header).items()}


def read_wav(path):
    with wave.open(str(path)) as sound:
        return sound.getframerate(), np.frombuffer(sound.readframes(sound.getnframes()), "<i2")


def write_wav(path, rate, samples):
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, rate, 0, "NONE", ""))
        sound.writeframes(np.asarray(samples).astype("<i2").tobytes())


def syllables(rate, seconds, level=12000):
    """A tone that swells and fades three times a second."""
    time = np.arange(round(rate * seconds)) / rate
    return np.round(level * np.sin(2 * np.pi * 220 * time) * np.sin(3 * np.pi * time) ** 2)


def snr(original, decoded):
    original = np.asarray(original, float)
    noise = np.sum((original - decoded[: len(original)]) ** 2)
    return 10 * np.log10(np.sum(original**2) / max(noise, 1e-9))

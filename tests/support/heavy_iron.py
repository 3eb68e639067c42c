"""Builds Heavy Iron archives with voice lines and cutscenes, from the formats' layout and with no code of troupe's."""

import struct
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import numpy.typing as npt

Asset = tuple[str, str, bytes]  # Its name, type and data.

SECTOR = 2048
LAYERS = {"SNDS": "SRAM", "SNDI": "SNDTOC", "CSN ": "CUTSCENE", "CTOC": "CUTSCENETOC"}
PREDICTORS = (0, 0, 2048, 0, 4096, -2048, 3800, -1900, 3000, -1500, 1024, 0, 2048, -1024, 3500, -1600)


def asset_id(name: str) -> int:
    value = 0
    for byte in name.upper().encode():
        value = (value * 131 + byte) % 2**32
    return value


def checksum(data: bytes) -> int:
    """CRC-32/MPEG-2 is zip's CRC with every bit the other way round, and not inverted at the end."""
    mirrored = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))
    return int(f"{zlib.crc32(data.translate(mirrored)) ^ 0xFFFFFFFF:032b}"[::-1], 2)


def padded(data: bytes, multiple: int) -> bytes:
    return data + bytes(-len(data) % multiple)


def block(tag: str, *parts: bytes | int | str) -> bytes:
    body = b""
    for part in parts:
        if isinstance(part, str):
            body += padded(part.encode() + b"\0", 2)
        else:
            body += struct.pack(">I", part) if isinstance(part, int) else part
    return tag.encode() + struct.pack(">I", len(body)) + body


@dataclass(frozen=True)
class Build:
    """A game on a console."""

    game: str
    console: str

    @property
    def order(self) -> str:
        return ">" if self.console == "gamecube" else "<"

    def pack(self, fields: str, *values: object) -> bytes:
        return struct.pack(self.order + fields, *values)

    def archive(self, assets: Sequence[Asset]) -> bytes:
        """The gaps hold a filler that no packer writes, so that a new layout shows."""
        assets = sorted(assets, key=lambda asset: list(LAYERS).index(asset[1]) if asset[1] in LAYERS else -1)
        code, console = {"gamecube": ("GC", "GameCube"), "xbox": ("XB", "Xbox"), "ps2": ("P2", "PlayStation 2")}[
            self.console
        ]
        platform: tuple[str, ...]
        if self.game == "bfbb":
            platform, date = (code, console, "NTSC", "US Common", "Sponge Bob"), "Mon Sep 01 00:00:00 2003"
        else:
            code = {"XB": "BX", "P2": "PS2"}.get(code, code)
            platform, date = (code, "US", "NTSC", "Incredibles"), "Wed Sep 01 00:00:00 2004"
        seconds = 1062374400 if self.game == "bfbb" else 1093996800
        numbers = {"DEFAULT": 0, "SRAM": 6, "SNDTOC": 7, "CUTSCENE": 8, "CUTSCENETOC": 9}
        layers: dict[int, list[int]] = {}
        for name, kind, _ in assets:
            number = numbers[LAYERS.get(kind, "DEFAULT")]
            layers.setdefault(number + (number > 0 and self.game != "bfbb"), []).append(asset_id(name))
        stored = [data.ljust(len(padded(data, SECTOR)), b"\x77") for _, _, data in assets]

        def head(start: int) -> bytes:
            entries, at = {}, start
            for (name, kind, data), whole in zip(assets, stored, strict=True):
                debug = block("ADBG", 0, name, "", checksum(data))
                fields = (asset_id(name), kind.encode(), at, len(data), len(whole) - len(data), 2)
                entries[asset_id(name)] = block("AHDR", *fields, debug)
                at += len(whole)
            lists = [block("LHDR", kind, len(ids), *ids, block("LDBG", 2**32 - 1)) for kind, ids in layers.items()]
            counts = block("PCNT", len(assets), len(layers), 0, 0, 0)
            dates = block("PCRT", seconds, date), block("PMOD", seconds)
            pack = block(
                "PACK", block("PVER", 2, 0xA000F, 1), block("PFLG", 0x2E), counts, *dates, block("PLAT", *platform)
            )
            table = block("ATOC", block("AINF", 0), *(entries[key] for key in sorted(entries)))
            return block("HIPA") + pack + block("DICT", table, block("LTOC", block("LINF", 0), *lists))

        size = len(head(0)) + len(block("STRM", block("DHDR", 0), block("DPAK", 0)))
        gap = -size % SECTOR
        return head(size + gap) + block(
            "STRM", block("DHDR", 2**32 - 1), block("DPAK", gap, b"\x33" * gap, b"".join(stored))
        )

    def text(self, name: str, words: str) -> Asset:
        return name, "TEXT", padded(self.pack("I", len(words)) + words.encode() + b"\0", 4)

    def entry(self, key: int, rate: int, size: int, channels: int = 1) -> bytes:
        """The sound table's entry for `size` bytes: DSP-ADPCM on the GameCube, and PCM elsewhere."""
        if self.console == "gamecube":
            counts = struct.pack(">3I2H3I", size // 8 * 14, size * 2, rate, 0, 0, 2, size * 2 - 1, 2)
            state = struct.pack(">16h4h", *PREDICTORS, 0, 0x0B, 0, 0)
            return (counts + state).ljust(96, b"\0") + struct.pack(">I", key)
        wave = struct.pack("<2H2I4H", 1, channels, rate, rate * 2 * channels, 2 * channels, 16, 0, 0)
        return wave + struct.pack("<2I16x", size, key)

    def sound_table(self, streams: Sequence[bytes] = (), tracks: Sequence[bytes] = ()) -> Asset:
        if self.console != "gamecube":
            counts = (len(streams), len(tracks)) if self.game == "bfbb" else (len(streams) + len(tracks), 0)
            head = struct.pack("<3I", 0, *counts)
        elif self.game == "bfbb":
            head = struct.pack(">4I", 0, 0xCDCDCDCD, len(streams), len(tracks))
        else:
            head = struct.pack(">I27xB", asset_id("sound_info"), len(tracks))
        return "sound_info", "SNDI", head + b"".join([*streams, *tracks])


def pcm_level(lines: Mapping[str, npt.ArrayLike], texts: Mapping[str, str] | None = None, rate: int = 22050) -> bytes:
    """A level of Battle for Bikini Bottom on the Xbox, which stores its lines as plain samples."""
    build = Build("bfbb", "xbox")
    sounds = [(name, "SNDS", np.asarray(samples).astype("<i2").tobytes()) for name, samples in lines.items()]
    table = build.sound_table([build.entry(asset_id(name), rate, len(data)) for name, _, data in sounds])
    return build.archive([*sounds, table, *(build.text(*text) for text in (texts or {}).items())])


def adpcm_level(console: str, names: Sequence[str], rate: int = 22050) -> bytes:
    """A level of Battle for Bikini Bottom, with one conversation of silent lines in the console's own codec."""
    build, size, keys = Build("bfbb", console), 288, list(map(asset_id, names))
    if console == "gamecube":
        table = build.sound_table([build.entry(key, rate, size) for key in keys])
    elif console == "xbox":
        wave = struct.pack("<2H2I4H", 0x69, 1, rate, rate * 36 // 64, 36, 4, 2, 64)
        table = build.sound_table([wave + struct.pack("<2I16x", size, key) for key in keys])
    else:
        entries = b"".join(struct.pack("<4s4I28x", b"VAGp", 0, key, size, rate) for key in keys)
        table = "sound_info", "SNDI", struct.pack("<2I", 0, len(keys)) + entries
    text = build.text("talk", "{pb}".join(f"{{sound:{name}}}{{i:mate_name_text}}Hello!" for name in names))
    return build.archive([text, *((name, "SNDS", bytes(size)) for name in names), table])


def decode_dsp(data: bytes, entry: bytes) -> npt.NDArray[np.int64]:
    weights = struct.unpack_from(">16h", entry, 0x1C)
    y1, y2 = struct.unpack_from(">2h", entry, 0x40)
    samples = []
    for at in range(0, len(data) - 7, 8):
        a, b = weights[(data[at] >> 4) * 2 :][:2]
        for byte in data[at + 1 : at + 8]:
            for nibble in (byte >> 4, byte & 15):
                step = ((nibble ^ 8) - 8) << (data[at] & 15)
                y1, y2 = max(-32768, min(32767, (step * 2048 + a * y1 + b * y2 + 1024) >> 11)), y1
                samples.append(y1)
    return np.array(samples)


@dataclass
class Cutscene:
    """A `CSN ` asset. `rows` has the left and the right track's names for each language number."""

    build: Build
    name: str
    rows: dict[int, list[str]]
    sizes: tuple[int, ...] = (0x1000, 0x800, 0x800, 0x400)  # Of each track's slices.
    seconds: float = 0.6
    slices: dict[str, list[tuple[int, int]]] = field(default_factory=dict)  # By track: starts and sizes.

    def __post_init__(self) -> None:
        pack = self.build.pack
        tracks = [track for row in self.rows.values() for track in row]
        if self.build.game == "bfbb":
            table = b"".join(track.encode().ljust(16, b"\0") for track in tracks).ljust(32, b"\0")
        else:
            pairs = [[*self.rows.get(language, ()), "", ""][:2] for language in range(32)]
            table = b"".join(pack("2I28s28s", *map(asset_id, pair), *map(str.encode, pair)) for pair in pairs)
        model, visibility, breaks = b"model" * 500, pack("3I", 1, 2, 3), pack("fi", 0.25, 1)
        size = 0x30 + len(table) + 16 + 4 * (len(self.sizes) + 1) + len(visibility) + len(breaks)
        model_offset = len(padded(bytes(size), SECTOR))
        self.offsets, body = [model_offset + len(padded(model, SECTOR))], padded(model, SECTOR)
        for index in range(len(self.sizes)):
            body += self.chunk(index, tracks)
            self.offsets.append(model_offset + len(body))
        counts = (1, len(self.sizes), 4096, 0x8000, 0x8000, size, 1, len(visibility) // 4, 1, 0)
        magic = b"NSTC" if self.build.order == ">" else b"CTSN"
        self.header = (
            magic + pack("11I", asset_id(self.name), *counts) + table + pack("4I", 1, 7, len(model), model_offset)
        )
        self.header += pack(f"{len(self.offsets)}I", *self.offsets) + visibility + breaks
        self.data = padded(self.header, SECTOR) + body

    def chunk(self, index: int, tracks: Sequence[str]) -> bytes:
        """Animation of another length comes first in each, so that only some slices need their 16 zeros."""
        pack, random = self.build.pack, np.random.default_rng([index, asset_id(self.name)])
        step = self.seconds / len(self.sizes)
        data = pack("2f2I", index * step, (index + 1) * step, len(tracks) + 2, index)
        data += padded(pack("4I", 2, 7, 20 + 16 * index, 0) + random.bytes(20 + 16 * index), 16)
        for track in tracks:
            lead = -(len(data) + 16) % 32
            sound = bytearray(random.bytes(self.sizes[index]))
            if self.build.console == "gamecube":
                sound[::8] = bytes(byte & 0x77 for byte in sound[::8])
            data += pack("4I", 5, asset_id(track), lead + len(sound), lead) + bytes(lead)
            self.slices.setdefault(track, []).append((self.offsets[-1] + len(data), len(sound)))
            data = padded(data + sound, 16)
        return padded(data + pack("4I", 3, 0, 48, 0) + random.bytes(48), SECTOR)

    def track(self, name: str, data: bytes) -> bytes:
        """The slices of a track, from the bytes of this asset as they are now."""
        return b"".join(data[start : start + size] for start, size in self.slices[name])


def cutscene_assets(cutscenes: Sequence[Cutscene], rate: int, channels: int = 1) -> list[Asset]:
    build = cutscenes[0].build
    sizes = {track: sum(scene.sizes) for scene in cutscenes for track in scene.slices}
    entries = [build.entry(asset_id(track), rate, size, channels) for track, size in sizes.items()]
    contents = build.pack("I", len(cutscenes)) + b"".join(scene.header for scene in cutscenes)
    scenes = [(scene.name, "CSN ", scene.data) for scene in cutscenes]
    return [*scenes, ("cutscene_toc", "CTOC", contents), build.sound_table(tracks=entries)]

"""Makes and reads disc images, with no code of troupe's. The tests, the benchmarks and the example disc use it."""

import struct
import subprocess
from collections.abc import Iterator, Mapping
from pathlib import Path

import numpy as np
import numpy.typing as npt

FULL_SIZE = 1_459_978_240
BLOCK = 0x8000
PROGRAM, TABLE = 0x2500, 0x2700
DOLPHIN_TOOL = "/usr/games/dolphin-tool"

Words = npt.NDArray[np.uint32]


def junk_seeds(game: str, blocks: range) -> Words:
    d = game.encode()
    mixed = int.from_bytes(bytes([d[2], d[1], (d[3] + d[2]) % 256, (d[0] + d[1]) % 256]), "big")
    n = np.uint32(mixed * 0x0260BCD5 % 2**32) ^ (np.array(blocks, np.uint32) * np.uint32(0x1EF29123))
    seeds = np.zeros((17, len(blocks)), np.uint32)
    for word in seeds:
        for bit in range(32):
            n = n * np.uint32(0x5D588B65) + np.uint32(1)
            word |= (n >> np.uint32(31)) << np.uint32(bit)
    seeds[16] ^= (seeds[0] >> np.uint32(9)) ^ (seeds[16] << np.uint32(23))
    return seeds


def junk(game: str, blocks: range) -> bytes:
    """What a real disc has in these blocks where no file lies."""
    state = np.zeros((521, len(blocks)), np.uint32)
    state[:17] = junk_seeds(game, blocks)
    for i in range(17, 521):
        state[i] = (state[i - 17] << np.uint32(23)) ^ (state[i - 16] >> np.uint32(9)) ^ state[i - 1]
    rounds = []
    for _ in range(19):
        state[:32] ^= state[-32:]
        for i in range(32, 521, 32):
            state[i : i + 32] ^= state[i - 32 : min(i, 489)]
        rounds.append(state.copy())
    words = np.concatenate(rounds[3:])[: BLOCK // 4]
    return bytes(
        ((words & np.uint32(0xFF00FFFF)) | ((words >> np.uint32(2)) & np.uint32(0xFF0000))).T.astype(">u4").tobytes()
    )


def file_table(places: Mapping[str, tuple[int, int]]) -> bytes:
    entries = [[1 << 24, 0, 0]]
    names = bytearray()

    def add(folder: str, parent: int) -> None:
        below = {path[len(folder) :].split("/")[0] for path in places if path.startswith(folder)}
        for name in sorted(below, key=str.lower):
            index = len(entries)
            entries.append([len(names), *places.get(folder + name, (parent, 0))])
            names.extend(name.encode() + b"\0")
            if folder + name not in places:
                entries[index][0] |= 1 << 24
                add(f"{folder}{name}/", index)
        entries[parent][2] = len(entries)

    add("", 0)
    return b"".join(struct.pack(">3I", *entry) for entry in entries) + names


def system_area(game: str, title: str, size: int, table: bytes) -> bytes:
    """With a loader and a program that do nothing."""
    area = bytearray(TABLE)
    area[:6] = game.encode()
    area[0x1C : 0x20 + len(title)] = bytes.fromhex("C2339F3D") + title.encode()
    address = (0x80400000 - len(table)) & ~31
    struct.pack_into(">7I", area, 0x420, PROGRAM, TABLE, len(table), len(table), address, BLOCK, max(size - BLOCK, 0))
    struct.pack_into(">I", area, 0x458, {"J": 0, "E": 1}.get(game[3], 2))
    struct.pack_into(">16s2I", area, 0x2440, b"2003/09/01", 0x81200000, 0x20)
    for field, value in [(0, 0x100), (0x48, 0x80003100), (0x90, 0x20), (0xE0, 0x80003100)]:
        struct.pack_into(">I", area, PROGRAM + field, value)
    return bytes(area) + table


def make_gamecube(
    path: Path,
    files: Mapping[str, bytes | int],
    size: int = 1 << 20,
    offsets: Mapping[str, int] | None = None,
    junk_bytes: int | None = None,
    game: str = "GTRE01",
    title: str = "Test Disc",
) -> Path:
    """A file that is given as a number is that many bytes of whatever lies there. Files follow each other, unless
    `offsets` places one. Junk fills the first `junk_bytes`, by default all, and the rest takes no space on the disk."""
    places = {}
    at = (TABLE + len(file_table(dict.fromkeys(files, (0, 0)))) + BLOCK - 1) // BLOCK * BLOCK
    for name, data in files.items():
        at = (offsets or {}).get(name, at)
        places[name] = (at, data if isinstance(data, int) else len(data))
        at = (at + places[name][1] + 3) & ~3
    with path.open("wb") as image:
        blocks = range((size if junk_bytes is None else junk_bytes) // BLOCK)
        for first in blocks[::256]:
            image.write(junk(game, blocks[first : first + 256]))
        image.seek(0)
        image.write(system_area(game, title, size, file_table(places)))
        for name, data in files.items():
            if isinstance(data, bytes):
                image.seek(places[name][0])
                image.write(data)
        image.truncate(size)
    return path


def gamecube_places(path: Path) -> dict[str, tuple[int, int]]:
    """Each file's offset and size."""
    with path.open("rb") as image:
        offset, size = struct.unpack_from(">2I", image.read(0x440), 0x424)
        image.seek(offset)
        table = image.read(size)
    (count,) = struct.unpack_from(">I", table, 8)

    def walk(folder: str, index: int, end: int) -> Iterator[tuple[str, tuple[int, int]]]:
        while index < end:
            kind_and_name, first, second = struct.unpack_from(">3I", table, 12 * index)
            name = folder + table[12 * count + (kind_and_name & 0xFFFFFF) :].split(b"\0")[0].decode()
            if kind_and_name >> 24:
                yield from walk(name + "/", index + 1, second)
                index = second
            else:
                yield name, (first, second)
                index += 1

    return dict(walk("", 1, count))


def dolphin_tool(command: str, image: Path, *options: object) -> str:
    words = [DOLPHIN_TOOL, command, "-u", image.parent / ".dolphin", "-i", image, *options]
    return subprocess.run([str(word) for word in words], check=True, capture_output=True, text=True).stdout


def make_rvz(image: Path, output: Path) -> Path:
    """With the settings that Dolphin suggests."""
    dolphin_tool("convert", image, "-o", output, "-f", "rvz", "-b", 131072, "-c", "zstd", "-l", 5)
    return output

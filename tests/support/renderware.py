"""The smallest models, textures, clips and tables of Heavy Iron's games, from the formats' layout."""

import struct
from collections.abc import Mapping, Sequence

from support.heavy_iron import asset_id

Numbers = Sequence[float]

TRIANGLE = (0, 0, 0, 1, 0, 0, 0, 1, 0)
UNMOVED = (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0)
STRIP = b"\x98\0\3\0\1\2"


def chunk(kind: int, *content: bytes) -> bytes:
    return struct.pack("<3I", kind, sum(map(len, content)), 0x1400FFFF) + b"".join(content)


def fields(layout: str, *values: object) -> bytes:
    return chunk(1, struct.pack(layout, *values))


def floats(numbers: Numbers, order: str = "<") -> bytes:
    return struct.pack(f"{order}{len(numbers)}f", *numbers)


def model(geometry: bytes, parts: Sequence[int] = (0,)) -> bytes:
    atomics = (chunk(0x14, fields("<2I", 0, part)) for part in parts)
    return chunk(16, fields("<I", len(parts)), chunk(14), chunk(0x1A, fields("<I", 1), geometry), *atomics)


def materials(texture: str = "", repeats: Sequence[int] = ()) -> bytes:
    """One material, and then those that repeat an earlier one."""
    picture = chunk(6, fields("<2B2x", 2, 0x11), chunk(2, texture.encode())) if texture else b""
    listed = fields(f"<I{1 + len(repeats)}i", 1 + len(repeats), -1, *repeats)
    return chunk(8, listed, chunk(7, fields("<2I", 0, 0xFFFFFFFF), picture))


def plain(
    points: Numbers = TRIANGLE,
    uvs: Numbers = (0, 0, 1, 0, 0, 1),
    face: Sequence[int] = (1, 0, 0, 2),
    looks: bytes = materials(),
    skin: bytes = b"",
) -> bytes:
    """One triangle. A face has its second and first corner, its material, and its third corner."""
    header = struct.pack("<4I", 0x80 if len(uvs) > 6 else 4, 1, 3, 1)
    rest = floats(uvs) + struct.pack("<4H16x2I", *face, bool(points), 0) + floats(points)
    return chunk(15, chunk(1, header, rest), looks, chunk(3, skin))


def plain_skin(
    bones: int = 2, used: bytes = b"\1\0\0\0", weights: Numbers = (1, 0, 0, 0), bind: Numbers = UNMOVED
) -> bytes:
    return chunk(0x116, bytes([bones, 0, 4, 0]), used * 3, floats(weights) * 3, floats(bind) * bones)


def native(
    arrays: Sequence[tuple[int, int, int]] = ((9, 12, 2),),
    commands: bytes = STRIP,
    platform: int = 6,
    skin: bytes = b"",
    list_bytes: int = 32,
) -> bytes:
    """The GameCube's kind. Each array has its attribute, the bytes of an element, and its kind of index."""
    data = floats(TRIANGLE, ">") + commands.ljust(32, b"\0")
    header = struct.pack(">8xI", len(arrays)) + b"".join(struct.pack(">4x3Bx", *array) for array in arrays)
    header += struct.pack(">2I", 36, list_bytes)
    stored = chunk(0x510, chunk(1, struct.pack("<3I", platform, len(header), len(data)), header, data))
    meshes = chunk(0x50E, struct.pack("<5I", 1, 1, 3, 3, 0))
    return chunk(15, fields("<4I", 0x1000000, 1, 3, 1), materials(), chunk(3, meshes, stored, skin))


def native_skin(weights: int, used: bytes = b"\0") -> bytes:
    each = b"" if weights == 1 else bytes(3 * weights) + b"\x40" * 3 * weights
    return chunk(0x116, chunk(1, b"\6\0\0\0", bytes([1, len(used), weights, 0]), used, each, floats(UNMOVED, ">")))


def xbox_texture(
    size: tuple[int, int], pixels: bytes, flags: int = 0x500, depth: int = 32, compression: int = 0, levels: int = 1
) -> bytes:
    header = struct.pack("<I68xI4x2H4BI", 5, flags, *size, depth, levels, 4, compression, len(pixels))
    return chunk(0x16, chunk(0x15, chunk(1, header, pixels)))


def key(time: int, height: int = 0, w: int = 32767) -> bytes:
    return struct.pack(">H7h", time, 0, 0, 0, w, 0, height, 0)


def clip(
    times: Numbers = (0, 1),
    keys: Sequence[bytes] = (key(0), key(1)),
    rows: Sequence[int] = (0,),
    scale: float = 1,
    bones: int = 1,
) -> bytes:
    """For each interval between two times, a row has the key of each bone that is in force."""
    header = struct.pack(">4sI2HI3f", b"1BKS", 0, bones, len(times), len(keys), scale, scale, scale)
    return header + b"".join(keys) + floats(times, ">") + struct.pack(f">{len(rows)}H", *rows)


def pose(height: int) -> bytes:
    """A clip of one moment, in which the second bone is that high."""
    return clip([0], [key(0), key(0, height)], [], bones=2)


def animation_table(clips: Sequence[str], states: Mapping[str, Sequence[int]], kind: int = 38) -> bytes:
    head = struct.pack(
        f">4s4I{len(clips)}I", b"LBTA", len(clips), len(states), len(states), kind, *map(asset_id, clips)
    )
    records = named = grids = b""
    for number, (name, grid) in enumerate(states.items()):
        records += struct.pack(">12x2HI12x", len(grid), 1, len(head) + 60 * len(states) + len(grids))
        named += struct.pack(">2I20x", asset_id(name), number)
        grids += struct.pack(f">{len(grid)}I", *grid)
    return head + records + named + grids


def model_info(table: str, *models: str) -> bytes:
    head = struct.pack(">4s2I8x", b"FNIM", len(models), asset_id(table))
    return head + b"".join(struct.pack(">I52x", asset_id(name)) for name in models)

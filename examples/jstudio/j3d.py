"""Writes small J3D models and clips, and the archives that hold them. It shares no code with troupe."""

import math
import struct
from collections.abc import Sequence
from dataclasses import dataclass, field

Point = tuple[float, float, float]
Color = tuple[int, int, int]
Keys = dict[int, float]  # Values by frame.
NONE = 0xFFFF


@dataclass
class Joint:
    name: str
    parent: int = -1
    at: Point = (0, 0, 0)


@dataclass
class Part:
    """Triangles, anticlockwise from the front, that follow one joint and have one colour."""

    name: str
    joint: int
    color: Color
    corners: list[Point]
    tile: float = 0  # If it isn't 0, the model's picture repeats over the ground at this distance.


@dataclass
class Model:
    joints: list[Joint]
    parts: list[Part]
    picture: list[list[int]] = field(default_factory=list)  # Rows of grey values, in whole tiles of 8 by 4.


def padded(data: bytes) -> bytes:
    return data + bytes(-len(data) % 32)


def section(tag: bytes, head: bytes, tables: Sequence[bytes | None]) -> bytes:
    """The head is followed by an offset for each table."""
    body = bytearray(padded(bytes(8 + len(head) + 4 * len(tables))))
    offsets = []
    for table in tables:
        offsets.append(0 if table is None else len(body))
        body += padded(table or b"")
    header = struct.pack(f">4sI{len(head)}s{len(tables)}I", tag, len(body), head, *offsets)
    return header + bytes(body[len(header) :])


def j3d_file(signature: bytes, sections: Sequence[bytes]) -> bytes:
    return (
        struct.pack(">8sII", signature, 32 + sum(map(len, sections)), len(sections)) + b"\xff" * 16 + b"".join(sections)
    )


def words(values: Sequence[int]) -> bytes:
    return struct.pack(f">{len(values)}H", *values)


def count(items: Sequence[object]) -> bytes:
    return words([len(items), NONE])


def name_hash(name: str) -> int:
    value = 0
    for byte in name.encode():
        value = (3 * value + byte) & 0xFFFF
    return value


def name_table(names: Sequence[str]) -> bytes:
    rows, text = b"", b""
    for name in names:
        rows += words([name_hash(name), 4 + 4 * len(names) + len(text)])
        text += name.encode() + b"\0"
    return count(names) + rows + text


def normal_of(a: Point, b: Point, c: Point) -> Point:
    u, v = ([q - p for p, q in zip(a, end, strict=True)] for end in (b, c))
    x, y, z = (u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3))
    length = math.hypot(x, y, z) or 1
    return x / length, y / length, z / length


def tree(model: Model, joint: int = 0) -> list[int]:
    inside = [n for i, part in enumerate(model.parts) if part.joint == joint for n in (0x11, i, 1, 0, 0x12, i, 2, 0)]
    inside += [n for i, child in enumerate(model.joints) if child.parent == joint for n in tree(model, i)]
    return [0x10, joint, *([1, 0, *inside, 2, 0] if inside else [])]


def geometry(model: Model) -> tuple[bytes, bytes]:
    """VTX1 and SHP1. Each part is one list of triangles, whose corners name a position, a normal and a UV."""
    lists: list[dict[tuple[float, ...], int]] = [{}, {}, {}]
    entries = drawings = matrices = records = b""
    for i, part in enumerate(model.parts):
        drawing = struct.pack(">BH", 0x90, len(part.corners))
        for first in range(0, len(part.corners), 3):
            triangle = part.corners[first : first + 3]
            for point in reversed(triangle):
                uv = (point[0] / part.tile, point[2] / part.tile) if part.tile else (0, 0)
                values = [tuple(round(n, 2) + 0.0 for n in value) for value in (point, normal_of(*triangle), uv)]
                drawing += words([known.setdefault(v, len(known)) for known, v in zip(lists, values, strict=True)])
        entries += struct.pack(">BBHHHHH7f", 0, 0xFF, 1, 0, i, i, NONE, 0, *[0] * 6)
        matrices += struct.pack(">HHI", part.joint, 0, 0)
        records += struct.pack(">II", len(padded(drawing)), len(drawings))
        drawings += padded(drawing)
    positions, normals, uvs = (b"".join(struct.pack(f">{len(v)}f", *v) for v in known) for known in lists)
    formats = b"".join(struct.pack(">4I", *row, 0) for row in [(9, 1, 4), (10, 0, 4), (13, 1, 4), (0xFF, 1, 0)])
    layout = struct.pack(">8I", 9, 3, 10, 3, 13, 3, 0xFF, 0)
    order = words(range(len(model.parts)))
    return (
        section(b"VTX1", b"", [formats, positions, normals, None, None, None, uvs, *[None] * 7]),
        section(b"SHP1", count(model.parts), [entries, order, None, layout, b"", drawings, matrices, records]),
    )


def materials(model: Model) -> bytes:
    """Each is the light times the register C0, doubled, and then times the picture if it has one."""
    entries = b""
    for i, part in enumerate(model.parts):
        entry = bytearray(b"\xff" * 0x14C)
        entry[:7] = bytes([1, 0, 0, 0, 1 if part.tile else 0, 0, 0])
        for at, indices in {0x08: [0], 0x0C: [0, 0], 0xBC: [0, 1], 0xDC: [i], 0xE4: [0, 1], 0x146: [0, 0]}.items():
            entry[at : at + 2 * len(indices)] = words(indices)
        if part.tile:
            entry[0x28:0x2A] = entry[0x84:0x86] = words([0])
        entries += bytes(entry)
    opaque = [7, 7, 7, 5, 0, 0, 0, 1, 0, 0xFF]
    tables = {
        0x0C: entries,
        0x10: words(range(len(model.parts))),
        0x14: name_table([part.name for part in model.parts]),
        0x1C: struct.pack(">I", 2),
        0x20: b"\xff" * 4,
        0x24: b"\1",
        0x28: bytes([1, 0, 3, 2, 1, 0, 0xFF, 0xFF]),
        0x34: b"\1",
        0x38: bytes([1, 4, 60, 0xFF]),
        0x48: words([0]),
        0x4C: bytes([0xFF, 0xFF, 4, 0xFF, 0, 0, 4, 0xFF]),
        0x50: b"".join(words([*part.color, 255]) for part in model.parts),
        0x58: bytes([1, 2]),
        0x5C: bytes([0xFF, 15, 2, 10, 15, 0, 0, 1, 1, 0, *opaque, 0xFF, 15, 0, 8, 15, 0, 0, 0, 1, 0, *opaque]),
        0x6C: bytes([7, 0, 1, 7, 0, 0xFF, 0xFF, 0xFF]),
        0x70: bytes([0, 1, 0, 3]),
        0x74: bytes([1, 3, 1, 0xFF]),
    }
    return section(b"MAT3", count(model.parts), [tables.get(at) for at in range(0x0C, 0x84, 4)])


def bti(picture: list[list[int]]) -> bytes:
    """In the format I8, repeating."""
    width, height = len(picture[0]), len(picture)
    tiles = [row[x : x + 8] for y in range(0, height, 4) for x in range(0, width, 8) for row in picture[y : y + 4]]
    return struct.pack(">BBHHBB12xBB2xB3xI", 1, 0, width, height, 1, 1, 1, 1, 1, 32) + b"".join(map(bytes, tiles))


def bmd(model: Model) -> bytes:
    joints = model.joints
    vertices, shapes = geometry(model)
    rests = b"".join(struct.pack(">HBB3f8x3f28x", 0, 0, 0xFF, 1, 1, 1, *joint.at) for joint in joints)
    pictures = ["grain"] if model.picture else []
    return j3d_file(
        b"J3D2bmd3",
        [
            section(b"INF1", struct.pack(">HHII", 0, NONE, len(model.parts), 0), [words([*tree(model), 0, 0])]),
            vertices,
            section(b"EVP1", count([]), [None] * 4),
            section(b"DRW1", count(joints), [bytes(len(joints)), words(range(len(joints)))]),
            section(b"JNT1", count(joints), [rests, words(range(len(joints))), name_table([j.name for j in joints])]),
            shapes,
            materials(model),
            section(b"TEX1", count(pictures), [bti(model.picture) if pictures else None, name_table(pictures)]),
        ],
    )


def clip(joints: Sequence[Joint], frames: int, moves: dict[str, Keys], keyed: bool = True) -> bytes:
    """A BCK, or a BCA. `moves` has keys for tracks such as "head rotation x", in degrees, or as offsets from rest."""
    pools: list[list[float]] = [[1], [0], [0]]
    tracks = b""
    for joint in joints:
        for axis, pool in ((axis, pool) for axis in range(3) for pool in range(3)):
            keys = moves.get(f"{joint.name} {['scale', 'rotation', 'translation'][pool]} {'xyz'[axis]}")
            rest, unit = [(1, 1), (0, 32768 / 180), (joint.at[axis], 1)][pool]
            if not keys:
                length, numbers = 1, [rest]
            elif keyed:
                length, numbers = len(keys), [n for at, value in keys.items() for n in (at, rest + value * unit, 0)]
            else:
                length, numbers = frames, [rest + eased(keys, frame) * unit for frame in range(frames)]
            is_known = length == 1 and rest in pools[pool]
            tracks += words([length, pools[pool].index(rest) if is_known else len(pools[pool]), *[0] * keyed])
            pools[pool] += [] if is_known else numbers
    scales, angles, places = pools
    head = struct.pack(">BB5H", 0, 0 if keyed else 0xFF, frames, len(joints), *map(len, pools))
    tables = [
        tracks,
        struct.pack(f">{len(scales)}f", *scales),
        struct.pack(f">{len(angles)}h", *(round(a) for a in angles)),
    ]
    body = section(b"ANK1" if keyed else b"ANF1", head, [*tables, struct.pack(f">{len(places)}f", *places)])
    return j3d_file(b"J3D1bck1" if keyed else b"J3D1bca1", [body])


def eased(keys: Keys, frame: int) -> float:
    start = max(at for at in keys if at <= frame)
    end = min((at for at in keys if at > frame), default=start)
    share = (frame - start) / (end - start) if end > start else 0
    return round(keys[start] + (keys[end] - keys[start]) * share * share * (3 - 2 * share), 3)


def grid(corners: Sequence[Point]) -> bytes:
    """The ground, less the table for looking triangles up."""
    triangles = b""
    for first in range(0, len(corners), 3):
        a, b, c = corners[first : first + 3]
        planes = [(normal_of(a, b, c), a)]
        planes += [(normal_of(p, q, (p[0], p[1] + 1, p[2])), p) for p, q in ((a, b), (b, c), (c, a))]
        triangles += struct.pack(">3I", first, first + 1, first + 2)
        triangles += b"".join(struct.pack(">4f", *n, sum(i * j for i, j in zip(n, p, strict=True))) for n, p in planes)
    points = b"".join(struct.pack(">3f", *corner) for corner in corners)
    return struct.pack(">I", len(corners)) + points + struct.pack(">I", len(corners) // 3) + triangles


def rarc(files: dict[str, bytes]) -> bytes:
    """An archive whose paths have at most one folder."""
    folders = ["", *sorted({path.partition("/")[0] for path in files if "/" in path})]
    strings, data, nodes = bytearray(b".\0..\0"), b"", b""
    entries: list[bytes] = []

    def stored(name: str) -> int:
        at = {".": 0, "..": 2}.get(name, len(strings))
        strings.extend(name.encode() + b"\0" if at > 2 else b"")
        return at

    for number, folder in enumerate(folders):
        first, name_at = len(entries), stored(folder or "arc")
        for path, content in files.items():
            if path.rpartition("/")[0] == folder:
                name = path.rpartition("/")[2]
                place = (0x11 << 24 | stored(name), len(data), len(content))
                entries.append(struct.pack(">HH3I4x", len(entries), name_hash(name), *place))
                data += padded(content)
        below = [] if folder else [(name, i) for i, name in enumerate(folders) if name]
        for name, target in [*below, (".", number), ("..", 0 if folder else 0xFFFFFFFF)]:
            entries.append(struct.pack(">HH3I4x", NONE, name_hash(name), 2 << 24 | stored(name), target, 16))
        tag = (folder.upper() or "ROOT").ljust(4)[:4].encode()
        nodes += struct.pack(">4sIHHI", tag, name_at, name_hash(folder or "arc"), len(entries) - first, first)
    parts = [padded(nodes), padded(b"".join(entries)), padded(bytes(strings))]
    entries_at, strings_at, data_at = (32 + sum(map(len, parts[:i])) for i in (1, 2, 3))
    info = struct.pack(
        ">6IHB5x", len(folders), 32, len(entries), entries_at, len(parts[2]), strings_at, len(entries), 1
    )
    header = struct.pack(">4s5I8x", b"RARC", 32 + data_at + len(data), 32, data_at, len(data), len(data))
    return header + info + b"".join(parts) + data

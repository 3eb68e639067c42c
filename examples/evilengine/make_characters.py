"""Makes demo.HIP, with the two sailors who speak the lines of demo.HOP: `make_characters.py PATH_TO_TROUPE`.

The captain's geometry is plain and his texture compressed. The mate's geometry is the GameCube's native kind.
"""

import math
import struct
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from make import HERE, empty_archive, run
from support.heavy_iron import asset_id

Point = tuple[float, float, float]

# Each bone's parent, its flags in RenderWare's hierarchy, and where it lies in the bind pose.
BONES: list[tuple[int, int, Point]] = [
    (0, 0, (0, 0, 0)),
    (0, 0, (0, 0.2, 0)),
    (1, 2, (0, 0.56, 0)),
    (2, 3, (0, 0.7, -0.1)),
    (2, 1, (0, 0.87, 0.17)),
    (1, 3, (0.2, 0.5, 0)),
    (1, 1, (-0.2, 0.5, 0)),
]
ROOT, BODY, HEAD, JAW, BROWS, LEFT_ARM, RIGHT_ARM = range(len(BONES))

# The texture has a column for each of these, which runs from the top of a part to its bottom.
SKIN, HAIR, MOUTH, EYE, SHIRT, HAT, DARK, NOSE = range(8)
TEXTURE_SIZE = 64
WHITE, INK = 0xF8F8F0, 0x202838


class Sailor(NamedTuple):
    name: str
    skin: int
    hair: int
    stripe: int
    hat: int
    is_captain: bool


SAILORS = [
    Sailor("captain", 0xF0B088, 0xD8D8E0, 0x284888, 0x203868, True),
    Sailor("mate", 0xB87850, 0x482818, 0x209880, 0xE04838, False),
]


class Vertex(NamedTuple):
    position: Point
    normal: Point
    uv: tuple[float, float]
    bone: int
    jaw: int  # The jaw's share of it, in 128ths.


Grid = list[list[Vertex]]


def ball(
    bone: int,
    paint: int,
    centre: Point,
    size: Point,
    *,
    rows: tuple[float, float] = (0, 1),
    detail: int = 4,
    jaw: Callable[[float, float], float] = lambda _around, _down: 0,
) -> Grid:
    """An ellipsoid, or a band of one, as rings from the top. A whole eye has its top, the pupil, in front."""

    def vertex(around: float, down: float) -> Vertex:
        ring, height = math.sin(math.pi * down), math.cos(math.pi * down)
        x, y, z = ring * math.sin(around), height, ring * math.cos(around)
        x, y, z = (x, -z, y) if paint == EYE and rows[0] == 0 else (x, y, z)
        position = (centre[0] + x * size[0], centre[1] + y * size[1], centre[2] + z * size[2])
        length = math.hypot(x / size[0], y / size[1], z / size[2])
        normal = (x / size[0] / length, y / size[1] / length, z / size[2] / length)
        return Vertex(position, normal, ((paint + 0.5) / 8, 0.02 + 0.96 * down), bone, round(128 * jaw(around, down)))

    steps = 2 * detail + 2
    return [
        [
            vertex(math.pi * (2 * step / steps - 1), rows[0] + (rows[1] - rows[0]) * row / detail)
            for step in range(steps + 1)
        ]
        for row in range(detail + 1)
    ]


def chin(around: float, down: float) -> float:
    """The lower lip follows the jaw fully in front, and not at all at the corners of the mouth."""
    return (
        math.pow(math.cos(min(abs(around) * 1.7, math.pi / 2)), 0.7) * math.sqrt(math.sin(math.pi * down)) * (down < 1)
    )


def parts(sailor: Sailor) -> Iterator[Grid]:
    head, lip = ((0, 0.75, 0), (0.23, 0.22, 0.21)), 0.61
    yield ball(HEAD, SKIN, *head, rows=(0, lip), detail=9)
    yield ball(HEAD, HAIR if sailor.is_captain else SKIN, *head, rows=(lip, 1), detail=9, jaw=chin)
    yield ball(HEAD, MOUTH, (0, 0.68, 0), (0.185, 0.12, 0.17))
    yield ball(HEAD, EYE, (0, 0.674, 0.15), (0.06, 0.016, 0.04), rows=(0.25, 1), detail=3)
    yield ball(JAW, NOSE, (0, 0.655, 0.12), (0.06, 0.018, 0.06), detail=3)
    yield ball(HEAD, NOSE, (0, 0.755, 0.215), (0.045, 0.038, 0.045) if sailor.is_captain else (0.028, 0.024, 0.03))
    yield ball(HEAD, HAT, (0, 0.885, -0.01), (0.2, 0.13, 0.2), rows=(0, 0.5), detail=7)
    if sailor.is_captain:
        yield ball(HEAD, HAIR, (0, 0.99, -0.01), (0.23, 0.045, 0.23), detail=6)
        yield ball(HEAD, DARK, (0, 0.9, 0.12), (0.15, 0.012, 0.14))
    yield ball(BODY, SHIRT, (0, 0.35, 0), (0.21, 0.24, 0.17), detail=8)
    for side, arm in ((1, LEFT_ARM), (-1, RIGHT_ARM)):
        yield ball(HEAD, EYE, (0.075 * side, 0.805, 0.175), (0.042, 0.045, 0.035), detail=6)
        yield ball(BROWS, HAIR, (0.08 * side, 0.862, 0.175), (0.05, 0.012, 0.02), detail=3)
        if sailor.is_captain:
            yield ball(HEAD, HAIR, (0.06 * side, 0.708, 0.195), (0.075, 0.024, 0.03), detail=4)
        else:
            yield ball(HEAD, HAIR, (0.23 * side, 0.78, -0.05), (0.065, 0.11, 0.08), detail=4)
        yield ball(arm, SHIRT, (0.22 * side, 0.39, 0), (0.055, 0.14, 0.055), detail=4)
        yield ball(arm, SKIN, (0.22 * side, 0.24, 0), (0.05, 0.05, 0.05), detail=4)
        yield ball(ROOT, DARK, (0.09 * side, 0.07, 0.03), (0.075, 0.07, 0.11), detail=4)


def chunk(kind: int, *content: bytes) -> bytes:
    return struct.pack("<3I", kind, sum(map(len, content)), 0x1400FFFF) + b"".join(content)


def fields(layout: str, *values: object) -> bytes:
    return chunk(1, struct.pack(layout, *values))


def floats(order: str, rows: Sequence[Sequence[float]]) -> bytes:
    return b"".join(struct.pack(f"{order}{len(row)}f", *row) for row in rows)


def skin(order: str, most_weights: int, weights: bytes) -> bytes:
    binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 0) for _, _, (x, y, z) in BONES]
    header = bytes([len(BONES), len(BONES), most_weights, 0, *range(len(BONES))])
    return header + weights + floats(order, binds) + bytes(12)


def native_data(vertices: list[Vertex], strips: list[list[int]]) -> bytes:
    commands = b"".join(
        struct.pack(f">BH{3 * len(strip)}H", 0x98, len(strip), *(i for i in strip for _ in "pnt")) for strip in strips
    )
    data, arrays = commands + bytes(-len(commands) % 32), b""
    attributes: dict[int, Sequence[Sequence[float]]] = {
        9: [v.position for v in vertices],
        10: [v.normal for v in vertices],
        13: [v.uv for v in vertices],
    }
    for attribute, rows in attributes.items():
        arrays += struct.pack(">I4B", len(data), attribute, 4 * len(rows[0]), 3, 0)
        data += floats(">", rows)
    header = struct.pack(">8xI", 3) + arrays + struct.pack(">2I", 0, len(commands))
    return chunk(0x510, chunk(1, struct.pack("<3I", 6, len(header), len(data)), header, data))


def geometry(sailor: Sailor, shapes: Iterable[Grid]) -> bytes:
    vertices: list[Vertex] = []
    strips = []
    for grid in shapes:
        width = len(grid[0])
        for top in range(len(vertices), len(vertices) + width * (len(grid) - 1), width):
            strips.append([top + step + below for step in range(width) for below in (0, width)])
        vertices += [vertex for ring in grid for vertex in ring]
    triangles = [(s[i + i % 2], s[i + 1 - i % 2], s[i + 2]) for s in strips for i in range(len(s) - 2)]

    name = f"{sailor.name}_skin".encode().ljust(16, b"\0")
    texture = chunk(6, fields("<4B", 2, 0x11, 0, 0), chunk(2, name), chunk(2, bytes(4)), chunk(3))
    material = chunk(7, fields("<4I3f", 0, 0xFFFFFFFF, 0, 1, 1, 1, 1), texture, chunk(3))
    header = struct.pack("<4I", 0x10036 if sailor.is_captain else 0x1010036, len(triangles), len(vertices), 1)
    sphere = struct.pack("<4f2I", 0, 0.5, 0, 0.6, sailor.is_captain, sailor.is_captain)
    meshes = struct.pack("<5I", not sailor.is_captain, 1, 3 * len(triangles), 3 * len(triangles), 0)
    if sailor.is_captain:
        faces = b"".join(struct.pack("<4H", b, a, 0, c) for a, b, c in triangles)
        header += floats("<", [v.uv for v in vertices]) + faces + sphere
        header += floats("<", [v.position for v in vertices] + [v.normal for v in vertices])
        meshes += b"".join(struct.pack("<3I", *corners) for corners in triangles)
        weights = b"".join(bytes([v.bone, JAW, 0, 0]) for v in vertices)
        weights += floats("<", [(1 - v.jaw / 128, v.jaw / 128, 0, 0) for v in vertices])
        plugins = chunk(0x116, skin("<", 2, weights))
    else:
        header += sphere
        weights = b"".join([bytes([v.bone, JAW]) for v in vertices] + [bytes([128 - v.jaw, v.jaw]) for v in vertices])
        plugins = native_data(vertices, strips) + chunk(0x116, chunk(1, struct.pack("<I", 6), skin(">", 2, weights)))
    return chunk(
        15, chunk(1, header), chunk(8, fields("<Ii", 1, -1), material), chunk(3, chunk(0x50E, meshes), plugins)
    )


def model(sailor: Sailor, shapes: Iterable[Grid]) -> bytes:
    nodes = b"".join(struct.pack("<3I", bone, bone, flags) for bone, (_, flags, _) in enumerate(BONES))
    hierarchy = chunk(0x11E, struct.pack("<5I", 0x100, 0, len(BONES), 0, 36), nodes)
    frames = chunk(14, fields("<I12fiI", 1, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, -1, 0), chunk(3, hierarchy))
    geometries = chunk(0x1A, fields("<I", 1), geometry(sailor, shapes))
    return chunk(
        16, fields("<3I", 1, 0, 0), frames, geometries, chunk(0x14, fields("<4I", 0, 0, 5, 0), chunk(3)), chunk(3)
    )


def colour(sailor: Sailor, x: int, y: int) -> int:
    """In RGB565. It is the same over each block of 4 × 4 pixels."""
    shirt = sailor.stripe if y // 4 % 2 else WHITE
    columns = [sailor.skin, sailor.hair, 0x681828, INK if y < 8 else WHITE, shirt, sailor.hat, INK, 0xE07868]
    rgb = columns[x // 8]
    return (rgb >> 19) << 11 | (rgb >> 10 & 63) << 5 | (rgb >> 3 & 31)


def texture(sailor: Sailor) -> bytes:
    tile = 8 if sailor.is_captain else 4
    corners = [(x, y) for y in range(0, TEXTURE_SIZE, tile) for x in range(0, TEXTURE_SIZE, tile)]
    if sailor.is_captain:
        blocks = [colour(sailor, x + right, y + down) for x, y in corners for down in (0, 4) for right in (0, 4)]
        pixels = b"".join(struct.pack(">2HI", block, 0, 0) for block in blocks)
    else:
        pixels = b"".join(struct.pack(">H", colour(sailor, x, y)) * 16 for x, y in corners)
    depth, layout = (4, 14) if sailor.is_captain else (16, 4)
    header = struct.pack(
        ">2I80xI2H4B2I", 6, 0x1102, 0x204, TEXTURE_SIZE, TEXTURE_SIZE, depth, 1, layout, 255, 0, len(pixels)
    )
    return chunk(0x16, fields("<2H", 1, 6), chunk(0x15, chunk(1, header, pixels), chunk(3)), chunk(3))


def clip(is_open: bool, waves: bool) -> bytes:
    """Two seconds of swaying. Each bone turns about one axis."""
    steps, scale, keys = 16, 1 / 32767, b""
    for bone, (parent, _, place) in enumerate(BONES):
        for step in range(steps + 1):
            sway = math.sin(2 * math.pi * step / steps)
            wave = -2.2 + 0.35 * math.sin(4 * math.pi * step / steps) if waves else -0.25 - 0.1 * sway
            turns = {BODY: (2, 0.03 * sway), HEAD: (1, 0.12 * sway), JAW: (0, 0.25 * is_open)}
            axis, angle = {**turns, LEFT_ARM: (2, 0.25 - 0.1 * sway), RIGHT_ARM: (2, wave)}.get(bone, (0, 0))
            rotation = [math.sin(angle / 2) * (i == axis) for i in range(3)] + [math.cos(angle / 2)]
            offset = [own - above for own, above in zip(place, BONES[parent][2], strict=True)]
            offset[1] += 0.012 * (is_open and bone == BROWS)
            keys += struct.pack(">H7h", step, *(round(value / scale) for value in rotation + offset))
    header = struct.pack(">4sI2HI3f", b"1BKS", 0, len(BONES), steps + 1, len(keys) // 16, scale, scale, scale)
    starts = b"".join(
        struct.pack(">H", bone * (steps + 1) + step) for step in range(steps) for bone in range(len(BONES))
    )
    return header + keys + floats(">", [[2 * step / steps for step in range(steps + 1)]]) + starts


CLIPS = ["sailor_talk01_closed.anm", "sailor_talk01_open.anm", "sailor_talk02_closed.anm", "sailor_talk02_open.anm"]
STATES = {"Idle01": [0], "Talk01": [0, 1], "Talk02": [2, 3]}


def animation_table() -> bytes:
    head = struct.pack(f">4s4I{len(CLIPS)}I", b"LBTA", len(CLIPS), len(STATES), len(STATES), 38, *map(asset_id, CLIPS))
    records = states = grids = b""
    for number, (name, grid) in enumerate(STATES.items()):
        records += struct.pack(
            ">I2f2HI3i", 0xF0, 2, -1, len(grid), 1, len(head) + 60 * len(STATES) + len(grids), -1, -1, -1
        )
        states += struct.pack(">4If2I", asset_id(name), number, 0, 0, 1, 0, 0)
        grids += struct.pack(f">{len(grid)}I", *grid)
    return head + records + states + grids


def level_object(name: str, kind: int, size: int, words: dict[int, int]) -> bytes:
    """Only the fields that tell who speaks are filled."""
    data = bytearray(struct.pack(">IB", asset_id(name), kind).ljust(size, b"\0"))
    for offset, word in words.items():
        struct.pack_into(">I", data, offset, word)
    return bytes(data)


def assets() -> Iterator[tuple[str, str, bytes]]:
    for sailor in SAILORS:
        name = f"{sailor.name}_bind"
        yield f"{sailor.name}_skin.RW3", "RWTX", texture(sailor)
        yield f"{name}.dff", "MODL", model(sailor, parts(sailor))
        yield (
            f"{name}.MINF",
            "MINF",
            struct.pack(">4s2I8xI52x", b"FNIM", 1, asset_id("sailor.ATBL"), asset_id(f"{name}.dff")),
        )
    for number, name in enumerate(CLIPS):
        yield name, "ANIM", clip(is_open=number % 2 == 1, waves=number >= 2)
    yield "sailor.ATBL", "ATBL", animation_table()
    visible = {8: 0x01000000}
    captain = {**visible, 0x4C: asset_id("captain_bind.MINF"), 0x64: asset_id("CAPTAIN_TASKBOX")}
    yield "CAPTAIN_NPC", "VIL", level_object("CAPTAIN_NPC", 0x2B, 108, captain)
    yield "MATE", "PLYR", level_object("MATE", 3, 88, {**visible, 0x4C: asset_id("mate_bind.MINF")})
    yield (
        "CAPTAIN_TASKBOX",
        "DYNA",
        level_object("CAPTAIN_TASKBOX", 0, 0x34, {8: 0xE9D2C1BB, 0x20: asset_id("dock_text")}),
    )


def main(troupe: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "demo.HIP")
        archive.write_bytes(empty_archive())
        for name, kind, data in assets():
            Path(folder, name).write_bytes(data)
            run(troupe, "put", archive, Path(folder, name), "--type", kind, "-o", archive)
        (HERE / "demo.HIP").write_bytes(archive.read_bytes())


if __name__ == "__main__":
    main(sys.argv[1])

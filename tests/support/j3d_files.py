"""J3D files with the layouts that the example lacks, and Pikmin 2's folder with more in it."""

import runpy
import struct
from pathlib import Path
from types import SimpleNamespace

# The example's writer, which shares no code with troupe.
j3d = SimpleNamespace(**runpy.run_path(str(Path(__file__).resolve().parents[2] / "examples/jstudio/j3d.py")))
words, section = j3d.words, j3d.section

POSITION, NORMAL, COLOR, UV = 9, 10, 11, 13
SQUARE = [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0]

# For each part of a material: where its indices stand, their size, and where its table's offset stands.
LOOKUPS = {
    "cull": (0x01, 1, 0x1C),
    "stage_count": (0x04, 1, 0x58),
    "depth": (0x06, 1, 0x74),
    "color": (0x08, 2, 0x20),
    "channels": (0x0C, 2, 0x28),
    "coordinates": (0x28, 2, 0x38),
    "matrices": (0x48, 2, 0x40),
    "textures": (0x84, 2, 0x48),
    "constants": (0x94, 2, 0x54),
    "inputs": (0xBC, 2, 0x4C),
    "registers": (0xDC, 2, 0x50),
    "stages": (0xE4, 2, 0x5C),
    "swizzle_choices": (0x104, 2, 0x60),
    "swizzles": (0x124, 2, 0x64),
    "test": (0x146, 2, 0x6C),
    "blend": (0x148, 2, 0x70),
}


def floats(*values):
    return struct.pack(f">{len(values)}f", *values)


def drawing(opcode, *corners):
    """Each corner is its stored bytes, or the one-byte index of its position."""
    return struct.pack(">BH", opcode, len(corners)) + b"".join(bytes([c] if isinstance(c, int) else c) for c in corners)


def stage(color, alpha=(7, 7, 7, 6), *, operation=0, bias=0, scale=0, clamp=1, output=0):
    """The inputs a, b, c and d of the colour and of the alpha, which is the constant's unless it is given."""
    return [0xFF, *color, operation, bias, scale, clamp, output, *alpha, 0, 0, 0, 1, 0, 0xFF]


def bti(width, height, pixels, kind=1, levels=1):
    return struct.pack(">BBHHBB16xB3xI", kind, 0, width, height, 1, 1, levels, 32) + pixels


def material_section(parts, name, count):
    """`parts` has a list of table elements for each of LOOKUPS, and may have the `selector` of the first constant."""
    entry, tables = bytearray(b"\xff" * 0x14C), {0x10: words([0] * count), 0x14: j3d.name_table([name])}
    entry[0x9C:0xBC] = bytes([parts.get("selector", 0)] * 16 + [0] * 16)
    parts = {"stage_count": [[len(parts.get("stages", []))]], **parts}
    for key, (at, size, table) in LOOKUPS.items():
        for index, element in enumerate(parts.get(key, [])):
            entry[at + index * size : at + (index + 1) * size] = index.to_bytes(size, "big")
            tables[table] = tables.get(table, b"") + bytes(element)
    tables[0x0C] = bytes(entry)
    return section(b"MAT3", words([count, 0xFFFF]), [tables.get(at) for at in range(0x0C, 0x84, 4)])


def texture_section(textures):
    headers, pixels = b"", b""
    for number, whole in enumerate(textures.values()):
        headers += whole[:28] + struct.pack(">I", 32 * (len(textures) - number) + len(pixels))
        pixels += whole[32:]
    return section(b"TEX1", j3d.count(textures), [headers + pixels, j3d.name_table(list(textures))])


def vertex_section(lists):
    formats = b"".join(struct.pack(">3IB3x", code, *form) for code, (*form, _) in lists.items())
    arrays = [lists.get(code, [None])[-1] for code in (9, 10, 25, *range(11, 21))]
    return section(b"VTX1", b"", [formats + struct.pack(">4I", 0xFF, 0, 0, 0), *arrays])


def shape_section(kind, layout, groups):
    records = draws = table = lists = b""
    for slots, commands in groups:
        records += struct.pack(">HHI", slots[0], len(slots), len(table) // 2)
        draws += struct.pack(">II", len(commands), len(lists))
        table, lists = table + words(slots), lists + commands
    entry = struct.pack(">BB5H28x", kind, 0xFF, len(groups), 0, 0, 0, 0xFFFF)
    attributes = b"".join(struct.pack(">II", *pair) for pair in [*layout, (0xFF, 0)])
    return section(b"SHP1", words([1, 0xFFFF]), [entry, None, None, attributes, table, lists, records, draws])


def skin_sections(envelopes, binds, matrices):
    joints, weights = ([pair[i] for envelope in envelopes for pair in envelope] for i in (0, 1))
    tables = [bytes(map(len, envelopes)), words(joints), floats(*weights), b"".join(floats(*bind) for bind in binds)]
    kinds, values = zip(*matrices, strict=True)
    return [
        section(b"EVP1", j3d.count(envelopes), tables),
        section(b"DRW1", j3d.count(matrices), [bytes(kinds), words(values)]),
    ]


def bmd(**changes):
    """One triangle on one joint, unless the changes say otherwise. A joint is a name, its scale and its place.

    Without a `tree`, each joint is the child of the one before, and the shape is drawn `uses` times.
    """
    plain = {
        "signature": b"J3D2bmd3",
        "rule": 0,
        "joints": [("root", (1, 1, 1), (0, 0, 0))],
        "tree": None,
        "uses": 1,
        "lists": {},
        "kind": 0,
        "layout": [(POSITION, 2)],
        "groups": [([0], drawing(0x90, 0, 1, 2))],
        "envelopes": [],
        "binds": [],
        "matrices": [(0, 0)],
        "material": {},
        "material_name": "body",
        "textures": {},
    }
    assert changes.keys() <= plain.keys()
    m = SimpleNamespace(**plain | changes)
    chain = [word for joint in range(len(m.joints)) for word in (0x10, joint, 1, 0)]
    tree = m.tree or chain + [0x11, 0, 0x12, 0] * m.uses
    rests = b"".join(struct.pack(">HBB3f8x3f28x", 0, 1, 0xFF, *scale, *at) for _, scale, at in m.joints)
    sections = [
        section(b"INF1", struct.pack(">HHII", m.rule, 0xFFFF, 1, 0), [words([*tree, 0, 0])]),
        vertex_section({POSITION: (1, 4, 0, floats(*SQUARE))} | m.lists),
        *skin_sections(m.envelopes, m.binds, m.matrices),
        section(b"JNT1", j3d.count(m.joints), [rests, None, j3d.name_table([joint[0] for joint in m.joints])]),
        shape_section(m.kind, m.layout, m.groups),
        material_section(m.material, m.material_name, 1),
        texture_section(m.textures),
    ]
    return j3d.j3d_file(m.signature, sections)


def chain_of(count, scale=(1, 1, 1)):
    return [(f"j{number}", scale, (1, 0, 0)) for number in range(count)]


def still_clip(joints, frames, keyed=True):
    return j3d.clip([j3d.Joint(str(number)) for number in range(joints)], frames, {}, keyed)


def textured(**changes):
    """A square with UVs, whose one stage shows its first texture."""
    material = {
        "stages": [stage((15, 15, 15, 8), (7, 7, 7, 4))],
        "inputs": [[0, 0, 4, 0xFF]],
        "coordinates": [[1, 4, 60, 0xFF]],
        "textures": [words([0])],
    }
    square = {
        "lists": {UV: (1, 0, 0, bytes([0, 0, 1, 0, 1, 1, 0, 1]))},
        "layout": [(POSITION, 2), (UV, 2)],
        "groups": [([0], drawing(0x80, *([i, i] for i in range(4))))],
        "textures": {"skin": bti(8, 4, bytes([51] * 32))},
    }
    return bmd(**square | changes | {"material": material | changes.get("material", {})})

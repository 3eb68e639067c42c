"""The smallest TrueType and OpenType fonts, from the specifications. They have a blank glyph, H and Ж."""

import struct
from collections.abc import Mapping, Sequence
from itertools import pairwise

Box = tuple[int, int, int, int]

H_BOXES = [(0, 0, 100, 700), (400, 0, 500, 700), (100, 300, 400, 400)]
ZHE_BOXES = [*H_BOXES, *((left + 400, bottom, right + 400, top) for left, bottom, right, top in H_BOXES)]


def steps_around(boxes: Sequence[Box]) -> list[tuple[int, int]]:
    corners = [(0, 0)]
    for left, bottom, right, top in boxes:
        corners += [(left, bottom), (left, top), (right, top), (right, bottom)]
    return [(x - last_x, y - last_y) for (last_x, last_y), (x, y) in pairwise(corners)]


def simple_glyph(boxes: Sequence[Box]) -> bytes:
    steps = steps_around(boxes)
    head = struct.pack(f">5h{len(boxes)}H2x", len(boxes), 0, 0, 500, 700, *range(3, len(steps), 4))
    return head + b"\1" * len(steps) + b"".join(struct.pack(">h", step[axis]) for axis in (0, 1) for step in steps)


def joined_glyph(parts: Sequence[bytes]) -> bytes:
    """Each part has its flags, its glyph, and its place and scale."""
    return struct.pack(">5h", -1, 0, 0, 900, 700) + b"".join(parts)


def index(*items: bytes) -> bytes:
    ends = [1 + sum(map(len, items[:count])) for count in range(len(items) + 1)]
    return struct.pack(f">HB{len(ends)}H", len(items), 2, *ends) + b"".join(items) if items else bytes(2)


def charstring(boxes: Sequence[Box]) -> bytes:
    steps = enumerate(steps_around(boxes))
    return b"".join(struct.pack(">BhBhB", 28, x, 28, y, 5 if i % 4 else 21) for i, (x, y) in steps) + b"\x0e"


def cff_table(has_subfonts: bool = False, outlines_at: int = 80) -> bytes:
    top = struct.pack(">BiB", 29, outlines_at, 17)
    subfonts = index(b"") + bytes(4)
    if has_subfonts:
        top += struct.pack(">Bi2BBi2B", 29, 60, 12, 36, 29, 67, 12, 37)
    head = b"\1\0\4\2" + index(b"Tiny") + index(top) + index() + index()
    return (head.ljust(60, b"\0") + subfonts).ljust(80, b"\0") + index(*map(charstring, ([], H_BOXES, ZHE_BOXES)))


def character_map(letters: Mapping[str, int]) -> bytes:
    groups = b"".join(struct.pack(">3I", ord(letter), ord(letter), glyph) for letter, glyph in sorted(letters.items()))
    return struct.pack(">4HI2H3I", 0, 1, 3, 10, 12, 12, 0, 16 + len(groups), 0, len(letters)) + groups


def outlines(*glyphs: bytes) -> dict[str, bytes]:
    ends = [sum(map(len, glyphs[:count])) for count in range(len(glyphs) + 1)]
    return {"loca": struct.pack(f">{len(ends)}I", *ends), "glyf": b"".join(glyphs)}


def tables(is_cff: bool = False) -> dict[str, bytes]:
    two_hs = joined_glyph([struct.pack(">2H2b", 0x22, 1, 0, 0), struct.pack(">2H2h", 0x03, 1, 400, 0)])
    return {
        "cmap": character_map({"H": 1, "Ж": 2}),
        "head": struct.pack(">18xH30xH2x", 1000, 1),
        "hhea": struct.pack(">34xH", 1),
        "hmtx": bytes(8),
        "maxp": struct.pack(">IH", 0x5000, 3),
        **({"CFF ": cff_table()} if is_cff else outlines(b"", simple_glyph(H_BOXES), two_hs)),
    }


def font(parts: Mapping[str, bytes], start: int = 0, checked: bool = True) -> bytes:
    """Unless it is `checked`, it lists each table as empty, so that any checksum fits."""
    head = (b"OTTO" if "CFF " in parts else b"\0\1\0\0") + struct.pack(">H6x", len(parts))
    body = b""
    for tag, part in parts.items():
        whole = part + bytes(-len(part) % 4)
        total = sum(struct.unpack(f">{len(whole) // 4}I", whole)) % 2**32
        offset = start + 12 + 16 * len(parts) + len(body)
        head += struct.pack(">4s3I", tag.encode(), total * checked, offset, len(part) * checked)
        body += whole
    return head + body

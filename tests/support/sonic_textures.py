"""Sonic Adventure's texture files, laid out as they are documented to be."""

import struct


def chunk(tag, body):
    return tag + struct.pack("<I", len(body)) + body


def pvr(pixels, layout, width, height, data):
    return chunk(b"PVRT", struct.pack("<2B2x2H", pixels, layout, width, height) + data)


def gvr(flags, kind, width, height, data):
    return chunk(b"GVRT", struct.pack(">2x2B2H", flags, kind, width, height) + data)


def plain(word, side=8):
    return pvr(1, 9, side, side, struct.pack("<H", word) * side * side)


def archive(textures, tag=b"PVMH"):
    """A PVM or GVM of (name, chunk) pairs. Its global indices count from 500."""
    order = "<" if tag == b"PVMH" else ">"
    entries = [struct.pack(order + "H28s4xI", i, name.encode(), 500 + i) for i, (name, _) in enumerate(textures)]
    header = struct.pack(order + "2H", 0xF, len(textures)) + b"".join(entries)
    return chunk(tag, header) + b"".join(data for _, data in textures)


def prs(data):
    """Literals only."""
    whole = len(data) // 8 * 8
    rest = data[whole:]
    bits = (1 << len(rest)) - 1 | 2 << len(rest)
    ending = bytes([bits & 255]) + rest + (bytes([bits >> 8]) if len(rest) == 7 else b"") + bytes(2)
    return b"".join(b"\xff" + data[at : at + 8] for at in range(0, whole, 8)) + ending


def dds(width, height, data, code=b"", bits=0, masks=(0, 0, 0, 0)):
    flags = 4 if code else 0x40 | bool(masks[3])
    return struct.pack("<4s4I56x2I4s5I20x", b"DDS ", 124, 0x1007, height, width, 32, flags, code, bits, *masks) + data

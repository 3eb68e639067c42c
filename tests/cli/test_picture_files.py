"""TGA, JPEG and PNG files of unusual kinds, and damaged ones."""

import io
import struct
import zlib

from PIL import Image
from support.damage import changed, check_files


def tga(kind=2, bits=24, size=(1, 1), data=bytes(4), has_map=0, entries=0, entry_bits=0):
    return struct.pack("<3B2HB4x2H2B", 0, has_map, kind, 0, entries, entry_bits, *size, bits, 0) + data


def saved(kind):
    file = io.BytesIO()
    Image.new("RGB", (8, 8), "red").save(file, kind)
    return file.getvalue()


def test_damage_is_named(troupe):
    jpeg, png = saved("JPEG"), saved("PNG")
    vast = changed(png, 16, ">2I", 8000, 8000)
    cases = [
        ("", tga()),
        ("", jpeg),  # Its name is wrong, but its content tells.
        *(("TGA header is damaged", each) for each in (tga(4), tga(bits=8), tga(size=(0, 1)), tga(size=(1, 0)))),
        ("TGA header is damaged", tga(1, 8)),
        ("TGA header is damaged", tga(1, 8, has_map=1, entry_bits=7)),
        ("not in the picture's table of colours", tga(1, 8, data=b"rgb\1", has_map=1, entries=1, entry_bits=24)),
        ("the picture's header is damaged", jpeg[:4]),
        ("the picture is damaged", jpeg[: jpeg.index(b"\xff\xda") + 4]),
        ("its data is cut short", changed(vast, 29, ">I", zlib.crc32(vast[12:29]))),
        ("the picture is damaged: ", changed(png, png.index(b"IDAT") + 4, ">I", 0xFFFFFFFF)),
    ]
    assert check_files(troupe, "tga", cases) == {}

"""Letters from a font file of each kind, and damaged ones whose checksums are right."""

import shutil
import struct

import numpy as np
import pytest
from PIL import Image
from support import fonts
from support.sheets import EXAMPLE, make, write_rows
from test_limits import cap_memory

APPLY = ("convert", "text.csv", "--base", "game", "--font", "x.ttf", "-o", "mod")
TRUETYPE, CFF = fonts.tables(), fonts.tables(is_cff=True)


def with_zhe(*parts):
    return fonts.font(TRUETYPE | fonts.outlines(b"", fonts.simple_glyph(fonts.H_BOXES), fonts.joined_glyph(parts)))


def part(flags, glyph, left=0, scales=()):
    return struct.pack(f">2H{2 + len(scales)}h", flags | 3, glyph, left, 0, *(16384 * each for each in scales))


GOOD = {
    "TrueType": fonts.font(TRUETYPE),
    "collection": b"ttcf" + struct.pack(">3I", 0x10000, 1, 16) + fonts.font(TRUETYPE, start=16),
    "Apple's": b"true" + fonts.font(TRUETYPE)[4:],
    "scaled parts": with_zhe(part(0x28, 0, 0, [1]), part(0x60, 1, 0, [1, 1]), part(0x80, 1, 400, [1, 0, 0, 1])),
    "CFF": fonts.font(CFF),
    "subfonts": fonts.font(CFF | {"CFF ": fonts.cff_table(has_subfonts=True)}),
}
BAD = {
    "wrong checksum": fonts.font(TRUETYPE).replace(b"\1" * 12, b"\3" * 12),
    "no outlines of Unicode letters": fonts.font({tag: data for tag, data in TRUETYPE.items() if tag != "loca"}),
    "neither an H nor a 0": fonts.font(TRUETYPE | {"cmap": fonts.character_map({"H": 0, "Н": 3, "0": 2**31})}),
    "past the end of the font": fonts.font(TRUETYPE | {"loca": struct.pack(">4I", 0, 2**30, 0, 0)}),
    "ranges of letters can't fit": fonts.font(TRUETYPE | {"cmap": TRUETYPE["cmap"][:24] + b"\x7f\0\0\0"}),
    "parts of one letter is past troupe's limit": with_zhe(part(0, 2)),
    "the font is damaged": fonts.font(CFF | {"CFF ": fonts.cff_table(outlines_at=1 << 28)}),
}


@pytest.fixture(autouse=True)
def game(tmp_path):
    shutil.copytree(EXAMPLE / "game", tmp_path / "game")
    write_rows(tmp_path / "text.csv", [{"id": f"{make.asset_id('gate_text'):08X}", "translation": "Ж"}])


@pytest.mark.parametrize("kind", GOOD)
def test_a_letter_has_the_shape_of_its_outline(troupe, tmp_path, kind):
    (tmp_path / "x.ttf").write_bytes(GOOD[kind])
    troupe(*APPLY)
    cells = troupe.json("convert", "mod/font.HIP", "--to", "font", "-o", "font.png")["font"]["cells"]
    (cell,) = (cell for cell in cells if cell["letter"] == "Ж")
    ink = np.array(Image.open(tmp_path / "font.png"))[cell["y"] :, cell["x"] :, 3][:22, :18] > 127
    strokes = (np.diff(ink.astype(int)) == 1).sum(axis=1)[ink.any(axis=1)]
    assert (strokes[1], strokes[len(strokes) // 2], strokes[-2]) == (3, 1, 3), "three stems, joined by a bar"


@pytest.mark.parametrize("cause", BAD)
def test_damage_is_named(troupe, tmp_path, cause):
    (tmp_path / "x.ttf").write_bytes(BAD[cause])
    message = troupe.error(*APPLY)
    assert "x.ttf: " in message and cause in message


@pytest.mark.unsanitized
@pytest.mark.parametrize(("parts", "status"), [(1, 0), (4, 1)])
def test_a_letter_is_drawn_in_8_mb(troupe, tmp_path, parts, status):
    specks = fonts.simple_glyph([(0, row % 600, 100, row % 600 + 9) for row in range(16_000)])
    glyphs = b"", fonts.simple_glyph(fonts.H_BOXES), fonts.joined_glyph([part(0x20, 3)] * (parts - 1) + [part(0, 3)])
    tables = TRUETYPE | fonts.outlines(*glyphs, specks) | {"maxp": struct.pack(">IH", 0x5000, 4)}
    (tmp_path / "x.ttf").write_bytes(fonts.font(tables))
    message = troupe(*APPLY, status=status, preexec_fn=cap_memory).stderr
    assert ("bytes for one letter is past troupe's limit" in message) == status

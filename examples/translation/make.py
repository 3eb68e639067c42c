"""Makes this folder's game: a level with texts and their boxes, and a font. It needs Pillow and the DejaVu fonts."""

import struct
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont  # type: ignore[import]

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parents[1] / "tests"))
from support.heavy_iron import asset_id, block, checksum  # noqa: E402

TYPEFACE = "/usr/share/fonts/truetype/dejavu/DejaVuSansCondensed-Bold.ttf"
FONT_0 = "™   ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789?!.,-:®\"'&()<>/%ÜÛÙÂÄÀÊÈÉÎÖÔÇß+"
DIALOG_TEXTBOX, MESSAGE_02_TEXTBOX = 0x6DD61873, 0xB4D5D6F5


class Asset(NamedTuple):
    name: str
    kind: str
    data: bytes


def archive(assets: Sequence[Asset]) -> bytes:
    """For Battle for Bikini Bottom on the GameCube, with one layer."""
    ordered = sorted(assets, key=lambda asset: asset_id(asset.name))
    sums = [checksum(asset.data) for asset in ordered]
    data = b"".join(asset.data + b"3" * (-len(asset.data) % 16) for asset in ordered)
    largest = max(len(asset.data) for asset in ordered)

    def directory(offset: int) -> bytes:
        headers = []
        for asset, crc in zip(ordered, sums, strict=True):
            size, plus = len(asset.data), -len(asset.data) % 16
            label = block("ADBG", 0, asset.name[:31], "", crc)
            headers.append(block("AHDR", asset_id(asset.name), asset.kind.encode(), offset, size, plus, 2, label))
            offset += size + plus
        ids = [asset_id(asset.name) for asset in ordered]
        layer = block("LHDR", 0, len(ids), *ids, block("LDBG", 0xFFFFFFFF))
        facts = [
            block("PVER", 2, 0x000A000F, 1),
            block("PFLG", 0x0229002E),
            block("PCNT", len(ids), 1, largest, len(data), 0),
            block("PCRT", 1062374400, "Mon Sep 01 00:00:00 2003"),
            block("PMOD", 1062374400),
            block("PLAT", "GC", "GameCube", "NTSC", "US Common", "Sponge Bob"),
        ]
        tables = block("ATOC", block("AINF", 0), *headers), block("LTOC", block("LINF", 0), layer)
        return block("HIPA") + block("PACK", *facts) + block("DICT", *tables)

    start = len(directory(0)) + 32
    padding = -start % 32
    stream = block("DHDR", 0xFFFFFFFF), block("DPAK", padding, b"3" * padding, data, b"3" * (-len(data) % 32))
    return directory(start + padding) + block("STRM", *stream)


def text(name: str, words: str) -> Asset:
    stored = words.encode("cp1252")
    return Asset(name, "TEXT", struct.pack(">I", len(stored)) + stored + bytes(4 - len(stored) % 4))


def talk_box(name: str, text_box: int, waits_for_button: bool, shown: Sequence[str]) -> list[Asset]:
    """With a dispatcher whose links show those texts in it."""
    fields = struct.pack(">I4xI4xI20x4Bf", asset_id(name), 0x0934B196, text_box, 0, waits_for_button, 0, 0, 0)
    links = b"".join(struct.pack(">2H2I20x", 1, 335, asset_id(name), asset_id(each)) for each in shown)
    sender = struct.pack(">I2B2x", asset_id(f"{name}_SENDER"), 0x1E, len(shown))
    return [Asset(name, "DYNA", fields), Asset(f"{name}_SENDER", "DPAT", sender + links)]


def font_texture(alpha: bytes) -> bytes:
    """256 × 256 white pixels, in the GameCube's 8-bit format with eight levels of alpha."""
    palette = struct.pack(">256H", *(min(level, 7) << 12 | 0xFFF for level in range(256)))
    tiles = ((left, top) for top in range(0, 256, 4) for left in range(0, 256, 8))
    pixels = bytes(alpha[(top + i // 8) * 256 + left + i % 8] >> 5 for left, top in tiles for i in range(32))
    fields = struct.pack(">I88x2H4BI", 6, 256, 256, 8, 1, 9, 2, 1) + palette + struct.pack(">I", len(pixels)) + pixels

    def chunk(kind: int, body: bytes) -> bytes:
        return struct.pack("<3I", kind, len(body), 0x1400FFFF) + body

    return chunk(0x16, chunk(1, struct.pack("<2H", 1, 0)) + chunk(0x15, chunk(1, fields) + chunk(3, b"")))


def font() -> bytes:

    typeface = ImageFont.truetype(TYPEFACE, 17)
    picture = Image.new("L", (256, 256))
    for index, letter in enumerate(FONT_0):
        drawn = Image.new("L", (20, 22))
        ImageDraw.Draw(drawn).text((10, 18), letter, fill=255, font=typeface, anchor="ms")
        picture.paste(drawn.resize((16, 22)), (index % 14 * 18 + 1, index // 14 * 22))
    return archive([Asset("font1_sb", "RWTX", font_texture(picture.tobytes()))])


def level() -> bytes:
    greeting = (
        "{sound:CAPT001}{i:captain_name_text}Ahoy! Another year, another voyage.{pb}"
        "Find my {i:keyword}map{reset:c}, and I will open the gate.{signal:1}"
    )
    return archive(
        [
            text("keyword", "{c=ffc03010}"),
            text("captain_name_text", "{red=.3}{green=0}{blue=0}Captain: {reset:color}"),
            text("greeting_text", greeting),
            text("gate_text", "The gate is locked."),
            text("back_gate_text", "The gate is locked."),
            *talk_box("CAPTAIN_TALKBOX", DIALOG_TEXTBOX, True, ["greeting_text"]),
            *talk_box("GATE_TALKBOX", MESSAGE_02_TEXTBOX, False, ["gate_text", "back_gate_text"]),
        ]
    )


if __name__ == "__main__":
    (HERE / "game").mkdir(exist_ok=True)
    (HERE / "game/font.HIP").write_bytes(font())
    (HERE / "game/dock.HIP").write_bytes(level())

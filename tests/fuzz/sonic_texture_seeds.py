"""Seeds for each layout of Sonic Adventure's textures, each kind of archive, and a dub's data."""

import io
import struct
import sys
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from support.sonic_dub_data import ALWAYS, HAPPY, JAPANESE, TAILS, data_file, voice
from support.sonic_textures import archive, chunk, dds, gvr, plain, prs, pvr


def make_sonic_texture_seeds(folder):
    pixels = bytes(i % 16 for i in range(2400))
    png = io.BytesIO()
    Image.new("RGBA", (8, 8), "red").save(png, "PNG")
    pvm = archive([("fur", chunk(b"MDLN", b"name") + plain(0xF800)), ("eye", pvr(2, 2, 8, 8, pixels[:172]))])
    entry = b"PVMX\1\1" + bytes(4) + b"\2a.png\0\3" + struct.pack("<2I", 8, 8) + b"\0"
    seeds = {
        "a.pvm": pvm,
        "a.gvm": archive([("fur", gvr(0, 14, 8, 8, pixels[:32]))], b"GVMH"),
        "a.pvmx": entry + struct.pack("<2Q", len(entry) + 17, len(png.getvalue())) + b"\0" + png.getvalue(),
        "a.prs": prs(pvm),
        "copies.prs": b"\xa3ab\xfe\xda\xff\x0a\xf8\xff\x0a\0\0",
        "index.txt": b"# A pack\r\n1,a.png,8x8\r\n2,hd\\b.dds\r\n",
        "masks.dds": dds(4, 4, pixels[:32], bits=16, masks=(0x7C00, 0x3E0, 0x1F, 0x8000)),
        "dub.bin": data_file(
            voice(400, ([(4, 7), (1, 0)], [(127, 14)], [])),
            voice(400, language=JAPANESE, speaker=TAILS, policy=ALWAYS, mood=HAPPY),
            speakers=bytes(range(6)),
        ),
    }
    for layout in (1, 2, 3, 4, 9, 0x0B, 0x0D, 0x10, 0x11, 0x12):
        seeds[f"{layout}.pvr"] = chunk(b"GBIX", bytes(8)) + pvr(layout % 3, layout, 8, 8, pixels)
    for kind in (0, 1, 2, 3, 4, 5, 6, 8, 9, 14):
        seeds[f"{kind}.gvr"] = chunk(b"GCIX", bytes(8)) + gvr(kind % 3 << 4 | 8, kind, 8, 8, pixels[:800])
    for code in (b"DXT1", b"DXT3", b"DXT5"):
        seeds[f"{code.decode()}.dds"] = dds(4, 4, pixels[:16], code)
    folder.mkdir(exist_ok=True)
    for name, data in seeds.items():
        (folder / name).write_bytes(data)

"""Seeds for discs, patches, fonts, pictures, recordings and Heavy Iron's levels, each within a fuzzer's 64 KB."""

import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "tests"), str(ROOT / "examples/evilengine")]
import make_characters as sailors  # noqa: E402
from support import fonts, renderware  # noqa: E402
from support.disc_images import dolphin_tool, make_gamecube  # noqa: E402
from support.heavy_iron import Build  # noqa: E402
from support.sheets import make  # noqa: E402

SECTOR = 2048


def xbox_tables():
    """From the descriptor on: a program and a folder, which has one file."""

    def entry(name, sector, size, right=0, kind=0x20):
        return struct.pack("<2H2I2B", 0, right, sector, size, kind, len(name)) + name.ljust(18, b"\xff")

    program = struct.pack("<4s256xI16xI100xI80s72xI", b"XBEH", 0x10000, 0x10178, 0x54510001, b"T\0", 5)
    sectors = [
        b"MICROSOFT*XBOX*MEDIA" + struct.pack("<2I", 33, SECTOR),
        entry(b"default.xbe", 35, SECTOR, right=8) + entry(b"dock", 34, SECTOR, kind=0x10),
        entry(b"a.txt", 36, 5),
        program,
        b"Ahoy!",
    ]
    return b"".join(sector.ljust(SECTOR, b"\0") for sector in sectors)


def make_discs(folder, scratch):
    files = {"dock/a.txt": b"Ahoy!" * 20, "empty": b"", "b.txt": b"Aye."}
    small = make_gamecube(folder / "small.iso", files, size=0x3000, offsets={"dock/a.txt": 0x2800})
    (folder / "small.ciso").write_bytes(struct.pack("<4sI3s32757x", b"CISO", 0x1000, b"\1\1\1") + small.read_bytes())
    junky = make_gamecube(scratch / "junky.iso", files, size=0x20000)
    for name, source, options in [
        ("zstd.rvz", junky, "-b 32768 -c zstd -l 5"),
        ("none.rvz", small, "-b 32768 -c none"),
        ("none.wia", small, "-b 2097152 -c none"),
        ("small.gcz", make_gamecube(scratch / "blank.iso", files, size=0x10000, junk_bytes=0), "-b 32768"),
    ]:
        dolphin_tool("convert", source, "-o", folder / name, "-f", name[-3:], *options.split())

    (folder / "tables.xiso").write_bytes(xbox_tables())
    (scratch / "ps2/dock").mkdir(parents=True)
    (scratch / "ps2/SYSTEM.CNF").write_text("BOOT2 = cdrom0:\\SLES_519.68;1\n")
    (scratch / "ps2/dock/a.txt").write_text("Ahoy!")
    image = subprocess.run(["genisoimage", "-quiet", "-no-pad", scratch / "ps2"], capture_output=True, check=True)
    (folder / "tables.iso").write_bytes(image.stdout[0x8000:])

    (scratch / "new").write_bytes(small.read_bytes()[0x2400:0x2900] + b"abcab" * 30 + bytes(range(60)) * 3)
    subprocess.run(["xdelta3", "-efn", "-S", "none", "-s", small, scratch / "new", folder / "a.xdelta"], check=True)


def make_fonts(folder):
    for name, tables in [
        ("a.ttf", fonts.tables()),
        ("a.otf", fonts.tables(is_cff=True)),
        ("subfonts.otf", fonts.tables(is_cff=True) | {"CFF ": fonts.cff_table(has_subfonts=True)}),
    ]:
        (folder / name).write_bytes(fonts.font(tables, checked=False))


def make_pictures(folder):
    picture = Image.frombytes("RGBA", (8, 4), bytes(range(128)))
    for mode in ("RGBA", "RGB", "LA", "L", "P"):
        picture.convert(mode).save(folder / f"{mode}.png")
        picture.convert(mode).save(folder / f"{mode}.tga", rle=len(mode) != 3)
    for progressive in (False, True):
        picture.convert("RGB").save(folder / f"{progressive}.jpg", progressive=progressive)


def make_recordings(folder):
    kinds = {
        "a.adx": "",
        "a.aiff": "",
        "rf64.wav": "-rf64 always",
        "mpeg.wav": "-c:a libmp3lame",
        "float.wav": "-c:a pcm_f32le",
        "tagged.mp3": "-metadata title=Ahoy -write_id3v1 1",
    }
    outputs = [word for name, more in kinds.items() for word in ("-t", "0.03", *more.split(), folder / name)]
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", ROOT / "examples/evilengine/hello.wav", *outputs], check=True)


def make_levels(folder):
    """Who speaks and in which box, in one archive that has small models."""
    shape = sailors.ball(sailors.HEAD, sailors.SKIN, (0, 1, 0), (1, 1, 1), detail=2, jaw=sailors.chin)
    models = {f"{sailor.name}_bind.dff": sailors.model(sailor, [shape]) for sailor in sailors.SAILORS}
    assets = [(name, kind.ljust(4), models.get(name, data)) for name, kind, data in sailors.assets() if kind != "ANIM"]
    talk = "{sound:CAPT001}{i:captain_name_text}Ahoy!{wait:2}{pb}{sound:g;speaker=MATE;anim=2}{c=ff102030}Aye."
    group = struct.pack(">12xB19xI12x", 1, make.asset_id("MATE001"))
    box = struct.pack(">8xI4xI4fI2f44x", 0x442E1337, make.asset_id("dock_text"), 0, 0, 0.7, 0.2, 0, 0.03, 0.05)
    subtitles = struct.pack(">8x2H2fI", 1, 8, 0.5, 2, 0) + b"Ahoy!\0\0\0"
    assets += [
        Build("bfbb", "gamecube").text("dock_text", talk),
        ("g", "SGRP", group),
        ("BOX", "DYNA", box),
        ("scene", "SUBT", subtitles),
        *make.talk_box("TALK", make.asset_id("BOX"), True, ["dock_text"]),
    ]
    (folder / "level.HIP").write_bytes(make.archive([make.Asset(*asset) for asset in assets]))
    (folder / "scene.subt").write_bytes(subtitles)


def make_models(folder):
    """The kinds that the example's sailors lack."""
    seeds = {
        "one-bone.dff": renderware.model(
            renderware.native(commands=b"\x98\0\3\0\0\0\1\0\2", skin=renderware.native_skin(1))
        ),
        "prop.dff": renderware.model(renderware.plain(uvs=[0] * 12, looks=renderware.materials("a", [0])), [0, 0]),
        "pose.anm": renderware.pose(1),
        "font.rw3": renderware.xbox_texture((4, 2), bytes(range(32))),
    }
    for name, data in seeds.items():
        (folder / name).write_bytes(data)


def make_dub_seeds(folder):
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        make_discs(folder, Path(scratch))
    for maker in (make_fonts, make_pictures, make_recordings, make_levels, make_models):
        maker(folder)

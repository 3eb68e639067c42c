"""Past a limit of discs, sheets or takes, troupe refuses within 1 GB of memory. Just below it, the job fits in that."""

import math
import shutil
import struct
import zipfile
import zlib

import pytest
from PIL import Image
from support.disc_images import TABLE, make_gamecube, system_area
from support.heavy_iron import Build, Cutscene, cutscene_assets
from support.renderware import xbox_texture
from support.sheets import EXAMPLE, make
from test_limits import cap_memory, wav_header

pytestmark = pytest.mark.unsanitized

MB = 1 << 20
APPLY = "convert {} --base game -o mod"


def disc_of(files, depth=0):
    """Empty files, in one folder that lies `depth` deep."""
    count = 1 + depth + files
    table = struct.pack(">3I", 1 << 24, 0, count) + struct.pack(">3I", 1 << 24, 0, count) * depth
    table += b"".join(struct.pack(">3I", 2 + 7 * i, 0, 0) for i in range(files))
    table += b"a\0" + b"".join(b"%06d\0" % i for i in range(files))
    return system_area("GTRE01", "Many", TABLE + len(table), table)


def gcz(blocks, block_bytes, image_bytes):
    """Only its first block is there."""
    first = zlib.compress(disc_of(1).ljust(block_bytes, b"\0"), 1)
    offsets = bytes(8) + struct.pack("<Q", len(first)) * (blocks - 1)
    head = struct.pack("<2I2Q2I", 0xB10BC001, 0, len(first), image_bytes, block_bytes, blocks)
    return head + offsets + struct.pack("<I", zlib.adler32(first)) * blocks + first


def number(value):
    return bytes(value >> shift & 0x7F | (0x80 if shift else 0) for shift in (21, 14, 7, 0))


def window(data, run=0):
    """It adds the data, and repeats a zero."""
    codes = b"\1" + number(len(data)) + b"\0" + number(run)
    body = number(len(data) + run) + b"\0" + number(len(data) + 1) + number(len(codes)) + b"\0" + data + b"\0" + codes
    return b"\0" + number(len(body)) + body


def patch(windows, run=0, comment=0):
    head = b"\xd6\xc3\xc4\0\4" + number(comment) + b" " * comment
    return head + window(disc_of(1), run - len(disc_of(1)) if run else 0) + window(b"") * (windows - 1)


def sheet(rows, columns=4, translation="", blank_columns=0):
    header = "id,text,translation" + "".join(f",c{i}" for i in range(3, columns)) + "," * blank_columns
    row = f"{make.asset_id('gate_text'):08X},,{translation}" + ",x" * (columns - 3) + "," * blank_columns
    return f"{header}\n{f'{row}{chr(10)}' * rows}".encode()


def po(entries):
    return b'msgctxt "A dock.HIP"\nmsgid "a"\nmsgstr ""\n' * entries


def level(lines):
    build = Build("bfbb", "gamecube")
    return build.archive([build.text("talk", "{sound:a}" * lines)])


def crowd(villagers):
    """All share one task box, which shows a group of 400 texts."""
    group = struct.pack(">8xH2x400I", 400, *range(1, 401))
    tasks = struct.pack(">8xI16xI20x", 0xE9D2C1BB, make.asset_id("texts"))
    villager = struct.pack(">100xI4x", make.asset_id("tasks"))
    people = [(f"v{number}", "VIL ", villager) for number in range(villagers)]
    return Build("bfbb", "gamecube").archive([("texts", "GRUP", group), ("tasks", "DYNA", tasks), *people])


def game_font(height):
    return make.archive([make.Asset("font1_sb", "RWTX", xbox_texture((1024, height), bytes(4096 * 1025)))])


def recording(parts):
    return (wav_header(8000, 80) + bytes(range(80))) * parts


# The file, what makes it from a number, the highest number that fits, the command, and the name of the limit.
LIMITS = [
    ("x.iso", disc_of, 200_000, "info {} --json", "files and folders"),
    ("x.iso", lambda depth: disc_of(1, depth), 199, "extract {} -o out", "folders inside one another"),
    ("x.iso", lambda files: disc_of(files, 194), 41_846, "info {} --json", "bytes of paths"),
    ("x.gcz", lambda size: gcz(275_000, 1 << 15, size), 9_000_000_000, "extract {} -o out", "bytes of disc image"),
    ("x.gcz", lambda blocks: gcz(blocks, 1 << 14, 1 << 14), 1_000_000, "convert {} -o x.iso", "blocks"),
    ("x.gcz", lambda size: gcz(1, size, 1 << 14), 48 * MB, "convert {} -o x.iso", "bytes in a block"),
    ("x.xdelta", patch, 1_000_000, "put game.iso {} -o x.iso", "windows"),
    ("x.xdelta", lambda size: patch(1, size), 16 * MB, "put game.iso {} -o x.iso", "bytes in a window"),
    ("x.xdelta", lambda size: patch(1, comment=size), MB, "put game.iso {} -o x.iso", "bytes of comment"),
    ("x.csv", lambda rows: sheet(rows, 20), 200_000, APPLY, "cells"),
    ("x.csv", sheet, 200_000, "convert game --to text -o {}", "rows"),
    ("x.csv", lambda columns: sheet(9, columns), 256, "convert game --to text -o {}", "columns"),
    ("x.csv", lambda size: sheet(1, 4, " " * size), 32 << 10, APPLY, "bytes, which"),
    ("x.po", po, 200_000, APPLY, "entries"),
    ("x.HIP", level, 20_000, "info {} --speaker", "spoken lines in a level"),
    ("x.HIP", crowd, 500, "info {} --speaker", "texts that a level's characters show"),
    ("x.HIP", game_font, 1024, "convert {} --to font -o x.png", "pixels along a font's side"),
    ("x.wav", recording, 1_000, "convert {} -o y.wav", "joined recordings"),
]


@pytest.fixture(autouse=True)
def game(tmp_path):
    shutil.copytree(EXAMPLE / "game", tmp_path / "game")
    make_gamecube(tmp_path / "game.iso", {str(i): b"old" for i in range(5)}, size=1 << 16)
    yield
    shutil.rmtree(tmp_path)


@pytest.mark.parametrize(("name", "maker", "most", "command", "limit"), LIMITS, ids=[row[-1] for row in LIMITS])
def test_both_sides_of_a_limit(troupe, tmp_path, name, maker, most, command, limit):
    (tmp_path / name).write_bytes(maker(most + 1))
    message = troupe(*command.format(name).split(), status=1, preexec_fn=cap_memory).stderr
    assert message.startswith(f"error: {name}")
    assert f"{limit} is past troupe's limit" in message
    (tmp_path / name).write_bytes(maker(most))
    troupe(*command.format(name).split(), preexec_fn=cap_memory)


def test_both_sides_of_the_limit_on_labels(troupe, tmp_path, examples):
    (tmp_path / "takes").mkdir()
    shutil.copy(examples / "evilengine/hello.wav", tmp_path / "takes/all.wav")
    command = ["dub", examples / "evilengine/demo.HOP", "takes", "--pick", "newest", "-o", "x.HOP"]
    (tmp_path / "takes/all.txt").write_text("0\t3\tCAPT001\n" * 10_001)
    assert "10001 labels is past troupe's limit" in troupe(*command, status=1, preexec_fn=cap_memory).stderr
    (tmp_path / "takes/all.txt").write_text("0\t3\tCAPT001\n" * 10_000)
    troupe(*command, preexec_fn=cap_memory)


@pytest.mark.parametrize("more", [0, 1])
def test_past_their_limits_subtitles_and_cutscenes_are_left_alone(troupe, tmp_path, more):
    build = Build("tssm", "gamecube")
    subtitles = struct.pack(">8xH2x", 1024 + more) + bytes(12 * (1024 + more)) + b" " * 1024 + b"\0"
    scene = Cutscene(build, "scene", {row: [f"l{row}", f"r{row}"] for row in range(32 + more)}, sizes=(32,))
    (tmp_path / "x.HOP").write_bytes(build.archive([("lines", "SUBT", subtitles), *cutscene_assets([scene], 22050)]))
    said = troupe("check", "x.HOP", preexec_fn=cap_memory).stdout
    assert [f"{limit} is past troupe's limit" in said for limit in ("bytes of subtitles", "sounds")] == [more] * 2


def test_blank_columns_count_for_nothing(troupe, tmp_path):
    """Excel saves all of its 16,384 columns once a whole row has a colour."""
    (tmp_path / "x.csv").write_bytes(sheet(300, translation="Cerrado.", blank_columns=16_380))
    troupe(*APPLY.format("x.csv").split(), preexec_fn=cap_memory)
    assert b"Cerrado." in (tmp_path / "mod/dock.HIP").read_bytes()


def test_a_zip_may_hold_more_than_the_memory(troupe, tmp_path):
    with zipfile.ZipFile(tmp_path / "mod.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
        for name in range(5):
            packed.writestr(str(name), bytes(40 * MB))
    troupe("put", "game.iso", "mod.zip", "-o", "x.xdelta", preexec_fn=lambda: cap_memory(200 * MB))


def test_many_copies_of_a_level_are_read_in_one_pass(troupe, tmp_path):
    for copy in range(100):
        (tmp_path / f"game/{copy}").mkdir()
        (tmp_path / f"game/{copy}/x.HIP").write_bytes(make.archive([make.text(f"t{copy}", f"{{sound:SQXX{copy}}}Hm")]))
    texts = troupe.json("convert", "game", "--to", "text", "-o", "x.csv")["texts"]
    assert [text["speaker"] for text in texts if text["archive"].endswith("x.HIP")] == ["Squidward"] * 100


def test_both_sides_of_the_limit_on_a_picture_of_text_boxes(troupe, tmp_path):
    def draw(pages, status=0):
        (tmp_path / "x.csv").write_bytes(sheet(1, translation="{pb}".join("a" * pages)))
        command = f"convert x.csv --base game --to pages --select {make.asset_id('gate_text'):08X} -o x.png"
        return troupe(*command.split(), status=status, preexec_fn=cap_memory).stderr

    draw(1)
    most = 4096 * 4096 // math.prod(Image.open(tmp_path / "x.png").size)
    assert "troupe's limit" not in draw(most, status=1), "only the game has no room for so long a text"
    assert math.prod(Image.open(tmp_path / "x.png").size) > 4000 * 4096
    assert "pixels is past troupe's limit" in draw(most + 1, status=1)

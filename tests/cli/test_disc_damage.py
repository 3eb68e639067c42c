"""Disc images and patches that are made by hand, with one fault or oddity each."""

import struct
import zlib

from support.damage import changed, check_files
from support.disc_images import BLOCK, PROGRAM, TABLE, file_table, system_area

SECTOR = 2048


def gamecube(places=None, title="Tiny"):
    return system_area("GTRE01", title, BLOCK, file_table(places or {"a": (0x3000, 4)})).ljust(BLOCK, b"\0")


IMAGE = gamecube()
DEFLATED = zlib.compress(IMAGE)


def gcz(stored=DEFLATED, start=0, blocks=1, is_plain=False):
    head = struct.pack("<2I2Q2I", 0xB10BC001, 0, len(stored), BLOCK, BLOCK, blocks)
    offsets = [is_plain << 63, start][:blocks] if blocks != 1 else [start | is_plain << 63]
    return head + struct.pack(f"<{blocks}Q{blocks}I", *offsets, *[zlib.adler32(stored)] * blocks) + stored


def rvz(stored=IMAGE, packed_bytes=0):
    """With no compression. Its one region is at 0x124, and its one group at 0x13C."""
    head = struct.pack(">4s2I24x2Q20x2I4xI", b"RVZ\1", 1 << 24, 3 << 16, BLOCK, 0x148 + len(stored), 1, 0, BLOCK)
    tables = struct.pack(">36xIQIIQI8x", 1, 0x124, 24, 1, 0x13C, 12)
    return (
        head
        + IMAGE[:0x80]
        + tables
        + struct.pack(">2Q5I", 0x80, BLOCK - 0x80, 0, 1, 0x52, len(stored), packed_bytes)
        + stored
    )


def test_damage_to_a_compressed_image_is_named(troupe):
    cases = [
        ("", gcz()),
        ("", rvz()),
        ("", rvz(struct.pack(">I", BLOCK) + IMAGE, BLOCK + 4)),
        ("its place in the table is damaged", gcz(start=9999)),
        ("its place in the table is damaged", gcz(start=9999, blocks=2)),
        ("its place in the table is damaged", gcz(bytes(3 * BLOCK))),
        ("zlib can't unpack it", gcz(IMAGE)),
        ("it holds 9 bytes, but 32768 are needed", gcz(IMAGE[:9], is_plain=True)),
        ("0 blocks of 32768 bytes can't hold an image", gcz(blocks=0)),
        ("no image of a GameCube, Xbox or PS2 disc", changed(gcz(b"", blocks=0), 16, "<Q", 0)),
        ("the map of blocks holds 2", struct.pack("<4sIB", b"CISO", BLOCK, 2).ljust(BLOCK, b"\0")),
        ("a newer version", changed(rvz(), 8, ">I", 2 << 24)),
        ("compressed with an unknown method", changed(rvz(), 0x4C, ">I", 6)),
        ("a group has 16 bytes", changed(rvz(), 0x54, ">I", 16)),
        ("the table of groups at 0xffffff: it lies past the end", changed(rvz(), 0x110, ">Q", 0xFFFFFF)),
        ("group 0 at 0x148: it lies past the end", changed(rvz(), 0x140, ">I", BLOCK + 1)),
        ("it holds 16 bytes, but 32768 are needed", rvz(IMAGE[:16])),
        ("a run of 32769 bytes reaches past its end", rvz(struct.pack(">I", BLOCK + 1), 4)),
        ("it claims 99999 bytes", rvz(packed_bytes=99_999)),
        ("nothing holds the image from 0x0 on", changed(rvz(), 0x124, ">Q", BLOCK)),
        ("nothing holds the image from 0x0 on", changed(rvz(), 0x12C, ">Q", BLOCK)),
    ]
    assert check_files(troupe, "iso", cases) == {}


def record(name, sector, size, flags=0):
    return struct.pack("<2BI4xI11xB6xB", 33 + len(name), 0, sector, size, flags, len(name)) + name


def ps2(*records, file=b""):
    """The top folder is in sector 17, and the file in sector 18."""
    descriptor = struct.pack("<6s74xI72x", b"\1CD001", 19) + record(b"\0", 17, SECTOR, 2)
    return bytes(16 * SECTOR) + b"".join(part.ljust(SECTOR, b"\0") for part in (descriptor, b"".join(records), file))


def xbox(program, name=b"default.xbe", size=None, attributes=0x20):
    entry = struct.pack("<2H2I2B", 0, 0, 34, len(program) if size is None else size, attributes, len(name)) + name
    parts = b"MICROSOFT*XBOX*MEDIA" + struct.pack("<2I", 33, SECTOR), entry, program
    return bytes(32 * SECTOR) + b"".join(part.ljust(SECTOR, b"\0") for part in parts)


def test_damage_to_a_table_or_a_patch_is_named(troupe):
    header = b"\xd6\xc3\xc4\0\0"
    cases = [
        ("can't hold 0 entries", changed(IMAGE, TABLE + 8, ">I", 0)),
        ('".." can\'t be a name', gamecube({"..": (0x3000, 4)})),
        ("a Wii disc", changed(bytes(BLOCK), 0x18, ">I", 0x5D1C9EA3)),
        ("a raw CD image", changed(bytes(17 * 2352), 16 * 2352 + 16, "6s", b"\1CD001")),
        ("BIG is stored in several parts", ps2(record(b"BIG;1", 18, 1, 0x80))),
        ("it overlaps other folders", ps2(record(b"A", 0, 19 * SECTOR, 2))),
        ("", ps2(record(b"A", 17, 0, 2))),
        ("", xbox(b"", b"empty", attributes=0x10)),
        ("a number is too long", header + b"\0" + b"\x80" * 9),
        ("its flags are 0x8", header + b"\x08" + bytes(9)),
    ]
    assert check_files(troupe, "iso", cases) == {}


def test_a_disc_is_named_by_as_much_as_it_tells(troupe, tmp_path):
    def program(certificate_at, title):
        return struct.pack("<4s256xI16xI100xI80s72x", b"XBEH", 0, certificate_at, 7, title).ljust(1024, b"\0")

    def boots(line):
        return ps2(record(b"SYSTEM.CNF;1", 18, len(line)), file=line)

    discs = [
        (changed(changed(IMAGE, 6, "2B", 1, 2), 0x20, "5s", b"Caf\xe9"), ("GTRE01", "Café", "America", 2, 2)),
        (boots(b"VMODE = PAL"), (None, None, None, 1, 0)),
        (boots(b"BOOT2 = cdrom0:\\A;1"), ("A", None, None, 1, 0)),
        (xbox(b"XBEH"), (None, None, None, 1, 0)),
        (xbox(bytes(1024)), (None, None, None, 1, 0)),
        (xbox(program(1000, b"")), (None, None, None, 1, 0)),
        (
            xbox(program(0x178, ("A" * 37 + "\U0001f600\uff21").encode("utf-16le"))),
            ("00000007", "A" * 37 + "??\uff21", None, 1, 0),
        ),
    ]
    for number, (image, _) in enumerate(discs):
        (tmp_path / f"{number}.iso").write_bytes(image)
    files = troupe.json("info", *(f"{number}.iso" for number in range(len(discs))))["files"]
    keys = "id", "title", "region", "disc", "revision"
    assert [tuple(file[key] for key in keys) for file in files] == [told for _, told in discs]


def test_a_program_that_is_also_listed_as_a_file_is_replaced_under_one_name(troupe, tmp_path):
    (tmp_path / "game.iso").write_bytes(gamecube({"start.dol": (PROGRAM, 0x120)}))
    for name in ("start.dol", "main.dol"):
        (tmp_path / name).write_bytes(IMAGE[PROGRAM : PROGRAM + 0x11F] + b"!")
    assert "share their place on the disc" in troupe.error("put", "game.iso", "start.dol", "main.dol", "-o", "new.iso")
    troupe("put", "game.iso", "start.dol", "-o", "new.iso")
    assert (tmp_path / "new.iso").read_bytes()[PROGRAM + 0x11F] == ord("!")


def test_a_wrong_system_file_is_refused(troupe, tmp_path):
    (tmp_path / "game.iso").write_bytes(gamecube())
    for name, size in {"boot.bin": 0x440, "apploader.img": 64, "main.dol": 0x200}.items():
        (tmp_path / name).write_bytes(b"x" * size)
        message = troupe.error("put", "game.iso", name, "-o", "new.iso")
        assert name in message and "couldn't be read with this in its system area" in message


def test_a_game_whose_id_spells_the_mark_of_a_compressed_image_is_read(troupe, tmp_path):
    for mark in (b"CISO", b"WBFS"):
        (tmp_path / "game.iso").write_bytes(mark + IMAGE[4:])
        assert f"{mark.decode()}01" in troupe("info", "game.iso").stdout

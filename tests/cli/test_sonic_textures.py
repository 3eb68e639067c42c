"""Texture archives and packs."""

import hashlib
import io
import json
import struct

import numpy as np
import pytest
from PIL import Image
from support.sonic_textures import archive, chunk, dds, gvr, plain, prs, pvr

RED, BLUE = 0xF800, 0x001F
NOISE = np.random.default_rng(1).bytes(40_000)


def pixels(path):
    return np.array(Image.open(path).convert("RGBA"))


def save_png(path, colour, size=(8, 8)):
    path.parent.mkdir(parents=True, exist_ok=True)
    Image.new("RGBA", size, colour).save(path)


def index_of(folder):
    return [line.split(",") for line in (folder / "index.txt").read_bytes().decode().split("\r\n")[:-1]]


def decoded(troupe, tmp_path, textures, tag=b"PVMH"):
    (tmp_path / "in.bin").write_bytes(archive([(f"t{i}", data) for i, data in enumerate(textures)], tag))
    troupe("convert", "in.bin", "-o", "out")
    return [pixels(tmp_path / f"out/t{i}.png") for i in range(len(textures))]


@pytest.fixture
def two(tmp_path):
    data = archive([("fur", plain(RED)), ("eye", plain(BLUE, 16))])
    (tmp_path / "TWO.PVM").write_bytes(data)
    (tmp_path / "TWO.PVM.PRS").write_bytes(prs(data))
    return data


def test_samples_agree_with_a_separate_decoder(troupe, tmp_path, samples):
    folder = samples / "sonic-dubbing"
    expected = json.loads((folder / "expected/textures.json").read_text())
    packed = "textures/MIW_B001_DC.PVR.PRS"
    troupe("convert", folder / packed, "-o", "unpacked.pvm")
    digest = hashlib.sha256((tmp_path / "unpacked.pvm").read_bytes()).hexdigest()
    assert digest == expected.pop(f"{packed}#unpacked")["sha256"]
    assert len(expected) >= 6
    for number, (name, textures) in enumerate(expected.items()):
        pack = tmp_path / str(number)
        troupe("convert", folder / name, "-o", pack)
        for (index, file, *_), texture in zip(index_of(pack), textures, strict=True):
            assert (int(index), file) == (texture["gbix"], texture["name"].removesuffix(".png") + ".png")
            picture = pixels(pack / file)
            assert picture.shape == (texture["height"], texture["width"], 4)
            assert hashlib.sha256(picture.tobytes()).hexdigest()[:16] == texture["rgba_sha256"], file
    assert troupe.json("check", folder / "textures")["findings"] == []


def test_a_sample_survives_a_pack_and_an_unchanged_put(troupe, tmp_path, samples):
    source = samples / "sonic-dubbing/textures/SONIC_blaze_dc.pvm"
    assert troupe.json("info", source)["files"][0]["release"] == "dreamcast"
    troupe("convert", source, "-o", "pack")
    troupe("convert", "pack", "-o", "new.pvm.prs")
    troupe("convert", "new.pvm.prs", "-o", "again")
    for _, name, _ in index_of(tmp_path / "pack"):
        if not name.startswith("blaze"):
            assert (pixels(tmp_path / "pack" / name) == pixels(tmp_path / "again" / name)).all(), name
    troupe("extract", source, "-o", "members")
    troupe("put", source, "members", "-o", "same.pvm")
    assert (tmp_path / "same.pvm").read_bytes() == source.read_bytes()


def twiddled(x, y):
    return sum((y >> k & 1) << 2 * k | (x >> k & 1) << 2 * k + 1 for k in range(10))


def pvr_reference(layout, width, height):
    """The colour words that NOISE stands for, by the format's description."""
    side, smaller = min(width, height), (width * width - 1) // 3
    codes = {3: 256, 4: 256, 0x10: {16: 16, 32: 32, 64: 128}, 0x11: {16: 16, 32: 64}}.get(layout, 0)
    codes = codes.get(width, 256) if isinstance(codes, dict) else codes
    start = {2: 2 + 2 * smaller, 0x12: 6 + 2 * smaller}.get(layout, 8 * codes)
    start += 1 + (width * width // 4 - 1) // 3 if layout in (4, 0x11) else 0
    data = NOISE[:start] + bytes(byte % (codes or 256) for byte in NOISE[start : start + 2 * width * height])

    def word(x, y):
        if codes:
            at = 8 * data[start + twiddled(x // 2, y // 2)] + 2 * [(0, 0), (0, 1), (1, 0), (1, 1)].index((x % 2, y % 2))
        elif layout in (9, 0x0B):
            at = start + 2 * (y * width + x)
        else:
            at = start + 2 * ((x // side + y // side) * side * side + twiddled(x % side, y % side))
        return struct.unpack_from("<H", data, at)[0]

    return data, np.array([[word(x, y) for x in range(width)] for y in range(height)])


def test_every_dreamcast_layout(troupe, tmp_path):
    cases = [(1, 8, 8), (2, 16, 16), (0x12, 16, 16), (9, 16, 8), (0x0B, 24, 5), (0x0D, 32, 8), (0x0D, 8, 16)]
    cases += [(3, 16, 16), (4, 32, 32), *((layout, side, side) for layout in (0x10, 0x11) for side in (16, 32, 64))]
    made = [pvr_reference(*case) for case in cases]
    textures = [pvr(2, *case, data) for case, (data, _) in zip(cases, made, strict=True)]
    for case, (_, words), picture in zip(cases, made, decoded(troupe, tmp_path, textures), strict=True):
        assert (picture == 17 * (words[..., None] >> np.array([8, 4, 0, 12]) & 15)).all(), case


def test_gamecube_textures(troupe, tmp_path):
    palette = struct.pack(">16H", RED, BLUE, *[0] * 14)
    cases = [
        (gvr(0, 0, 8, 8, b"\xf3" * 32), [255, 255, 255, 255], [51, 51, 51, 255]),
        (gvr(1, 1, 8, 4, b"\x10\x20" * 24), [16, 16, 16, 255], [32, 32, 32, 255]),
        (gvr(0, 3, 4, 4, b"\x80\x10\xff\x20" * 8), [16, 16, 16, 128], [32, 32, 32, 255]),
        (gvr(0, 4, 4, 4, struct.pack(">2H", RED, BLUE) * 8), [255, 0, 0, 255], [0, 0, 255, 255]),
        (gvr(0x18, 8, 8, 8, palette + b"\x10" * 32), [0, 0, 255, 255], [255, 0, 0, 255]),
        (gvr(0, 14, 8, 8, (struct.pack(">2H", RED, BLUE) + b"\x60" * 4) * 4), [0, 0, 255, 255], [170, 0, 85, 255]),
    ]
    pictures = decoded(troupe, tmp_path, [case[0] for case in cases], b"GVMH")
    assert [picture[0, :2].tolist() for picture in pictures] == [list(case[1:]) for case in cases]
    assert index_of(tmp_path / "out")[1] == ["501", "t1.png", "8x4"]
    (tmp_path / "lone.gvr").write_bytes(chunk(b"GCIX", struct.pack(">I4x", 77)) + cases[3][0])
    assert troupe.json("info", "lone.gvr")["files"][0]["textures"][0]["global_index"] == 77


def test_dds_pictures_agree_with_pillow(troupe, tmp_path):
    files = [dds(16, 8, NOISE[:128], code) for code in (b"DXT1", b"DXT3", b"DXT5")]
    files += [dds(3, 2, NOISE[:24], bits=32, masks=(0xFF0000, 0xFF00, 0xFF, 0xFF000000))]
    files += [dds(3, 2, NOISE[:18], bits=24, masks=(0xFF0000, 0xFF00, 0xFF, 0))]
    for i, data in enumerate(files):
        (tmp_path / f"{i}.dds").write_bytes(data)
    (tmp_path / "index.txt").write_text("".join(f"{i},{i}.dds\n" for i in range(len(files))))
    troupe("convert", "index.txt", "-o", "all.pvmx")
    assert files[2] in (tmp_path / "all.pvmx").read_bytes()
    troupe("convert", "all.pvmx", "-o", "out")
    for i, data in enumerate(files):
        assert (pixels(tmp_path / f"out/{i}.png") == pixels(io.BytesIO(data))).all(), i


@pytest.mark.parametrize("name", ["TWO.PVM", "TWO.PVM.PRS"])
def test_a_path_reads_and_writes_a_member(troupe, tmp_path, two, name):
    troupe("convert", f"{name}/eye.pvr", "-o", "eye.png")
    assert pixels(tmp_path / "eye.png")[0, 0].tolist() == [0, 0, 255, 255]
    before = (tmp_path / name).read_bytes()
    troupe("convert", f"{name}/eye.pvr", "-o", f"{name}/eye.pvr")
    assert (tmp_path / name).read_bytes() == before

    save_png(tmp_path / "green.png", (0, 255, 0, 136), (8, 16))
    troupe("convert", "green.png", "-o", f"{name}/fur.pvr")
    assert (tmp_path / name).read_bytes().startswith(b"PVMH") == (name == "TWO.PVM")
    troupe("convert", name, "-o", "pack")
    assert index_of(tmp_path / "pack") == [["500", "fur.png", "8x16"], ["501", "eye.png", "16x16"]]
    assert pixels(tmp_path / "pack/fur.png")[9, 0].tolist() == [0, 255, 0, 136]
    troupe("extract", name, "--select", "eye", "-o", "members")
    assert (tmp_path / "members/eye.pvr").read_bytes() == chunk(b"GBIX", struct.pack("<I4x", 501)) + plain(BLUE, 16)


@pytest.mark.parametrize("kind", ["pvm", "gvm", "pvmx", "prs", "gvm.prs"])
def test_put_replaces_and_adds(troupe, tmp_path, two, kind):
    name = f"a.{kind}"
    troupe("convert", "TWO.PVM", "-o", name)
    save_png(tmp_path / "new/EYE.png", "white")
    save_png(tmp_path / "new/furr.png", "black")
    (finding,) = troupe.json("put", name, "new", "-o", name)["findings"]
    assert (finding["code"], finding["message"][-20:]) == ("texture.added", 'did you mean "fur"?'.rjust(20))
    troupe("put", name, "new/furr.png", "--as", 0, "-o", name)
    troupe("convert", name, "--to", "png", "-o", "out")
    lines = index_of(tmp_path / "out")
    assert [line[:2] for line in lines[:2]] == [["500", "fur.png"], ["501", "eye.png"]]
    assert int(lines[2][0]) > 1 << 24
    assert [pixels(tmp_path / "out" / line[1])[0, 0, 0] for line in lines] == [0, 255, 0]


def test_an_index_as_people_save_it(troupe, tmp_path):
    save_png(tmp_path / "p/Глаз.PNG", "red")
    save_png(tmp_path / "p/hd/fur.png", "blue", (32, 32))
    text = "# Mine\r\n\r\n 7 , глаз.png ,\r\n4294967295,hd\\fur.png,8X16"
    for encoding in ("utf-8-sig", "utf-16"):
        (tmp_path / "p/INDEX.TXT").write_bytes(text.encode(encoding))
        troupe("convert", "p", "-o", encoding)
        assert index_of(tmp_path / encoding) == [["7", "глаз.png"], ["4294967295", "fur.png", "8x16"]]


def test_names_stay_inside_the_pack_and_apart(troupe, tmp_path, two):
    (tmp_path / "odd.pvm").write_bytes(archive([(name, plain(RED)) for name in ("../up", "a,b\n1,c", "A", "a", "")]))
    (tmp_path / "code.prs").write_bytes(prs(b"no texture"))
    (tmp_path / "lone.pvr").write_bytes(plain(RED))
    assert troupe.codes("convert", ".", "-o", "all") == ["input.left-out"]
    assert sorted(path.name for path in (tmp_path / "all").iterdir()) == ["TWO", "TWO~2", "lone", "odd"]
    names = [line[1] for line in index_of(tmp_path / "all/odd")]
    assert names == [".._up.png", "a_b_1_c.png", "A.png", "a~2.png", "4.png"]
    assert "replacetex" in troupe("convert", "TWO.PVM", "--select", 1, "-o", "part").stdout
    assert index_of(tmp_path / "part") == [["501", "eye.png", "16x16"]]
    assert "of 10 bytes" in troupe("info", "code.prs").stdout
    assert troupe.codes("check", "code.prs") == []
    troupe("extract", "code.prs", "-o", "code")
    assert (tmp_path / "code/code.bin").read_bytes() == b"no texture"


GOOD = archive([("fur", plain(RED)), ("eye", plain(BLUE))])


def pvmx(data, offset=29):
    return b"PVMX\x01\x02a.png\0\0" + struct.pack("<2Q", offset + 1, len(data)) + b"\0" + data


DAMAGED = {
    "cut.pvm": (GOOD[:-1], 'texture 1 of 2: at 0xe8: the chunk "PVRT" needs 144 bytes, but only 143 are left'),
    "less.pvm": (GOOD[:-144], "texture 1 of 2: at 0xe8: a chunk should start here"),
    "other.pvm": (b"nothing of the kind", 'expected "PVMH"'),
    "short.pvm": (archive([("a", pvr(1, 2, 8, 8, bytes(128)))]), "need 128 bytes, but it has 84"),
    "sides.pvr": (pvr(1, 1, 12, 8, bytes(200)), "power of two"),
    "tall.pvr": (pvr(1, 1, 8, 12, bytes(200)), "power of two"),
    "dot.pvr": (pvr(1, 3, 1, 1, bytes(2100)), "power of two"),
    "mipmaps.pvr": (pvr(1, 2, 16, 8, bytes(900)), "is square"),
    "layout.pvr": (pvr(1, 99, 8, 8, b""), "data format is 99"),
    "code.pvr": (pvr(1, 0x10, 8, 8, b"\x10" * 144), "uses code 16"),
    "huge.pvr": (pvr(1, 9, 8192, 4096, b""), "limit of 16777216"),
    "empty.gvr": (gvr(0, 4, 0, 8, b""), "is empty"),
    "cut.prs": (prs(GOOD)[:-2], "no end mark"),
    "bomb.prs": (b"\xff" + GOOD[:8] + (b"\xaa" + b"\xf8\xff\xff" * 4) * 65_540, "limit of 67108864"),
    "version.pvmx": (b"PVMX\x02", "version is 2"),
    "field.pvmx": (b"PVMX\x01\x09", "type 9"),
    "past.pvmx": (pvmx(b"x", 900), "past the end"),
    "cut.pvmx": (pvmx(b"text")[:-1], "past the end"),
    "hollow.pvmx": (pvmx(b""), "it is empty"),
    "other.pvmx": (b"nothing of the kind", 'expected "PVMX"'),
    "luminance.pvmx": (pvmx(dds(4, 4, bytes(32), bits=16).replace(b"\x40", b"\0")), "Save it as PNG"),
    "text.pvmx": (pvmx(b"text"), "no PNG, DDS, PVR or GVR"),
    "bc7.pvmx": (pvmx(dds(4, 4, bytes(36), b"DX10")), "Save it as PNG"),
    "grey.pvmx": (pvmx(dds(4, 4, bytes(16), bits=8)), "Save it as PNG"),
    "many.pvm": (archive([("a", b"")] * 4097), "limit of 4096"),
    "pixels.pvm": (archive([("a", pvr(1, 9, 4096, 4096, b""))] * 65), "limit of 1073741824"),
    "missing/index.txt": (b"1,a.png", "no such file"),
    "outside/index.txt": (b"1,../a.png", 'line 1: "../a.png" lies outside'),
    "excel/index.txt": (b"\n1;a.png", 'line 2: "1;a.png" should be a number, a comma'),
    "height/index.txt": (b"1,a.png,x64", "is no size"),
    "cells/index.txt": (b"1,a.png,8x8,more", "should be a number"),
    "nameless/index.txt": (b"1,", "should be a number"),
    "index/index.txt": (b"4294967296,a.png", "should be a number"),
    "size/index.txt": (b"1,a.png,64", "is no size"),
}


@pytest.mark.parametrize("name", DAMAGED)
def test_damage_is_named(troupe, tmp_path, name):
    data, cause = DAMAGED[name]
    (tmp_path / name).parent.mkdir(exist_ok=True)
    (tmp_path / name).write_bytes(data)
    message = troupe.error("convert", name, "-o", "out")
    assert f"{name}: " in message
    assert cause in message
    (finding,) = troupe.json("check", name, status=1)["findings"]
    assert cause in finding["message"]


def test_a_texture_that_is_not_read_is_listed_and_can_be_replaced(troupe, tmp_path):
    textures = [("palette", pvr(1, 5, 8, 8, bytes(32))), ("broken", pvr(9, 1, 8, 8, b""))]
    (tmp_path / "a.pvm").write_bytes(archive(textures))
    (tmp_path / "b.gvr").write_bytes(gvr(2, 9, 8, 4, bytes(32)))
    listed = [t["format"] for file in troupe.json("info", "a.pvm", "b.gvr")["files"] for t in file["textures"]]
    assert listed == ["RGB565, 4-bit palette", "damaged or missing", "C8, palette in another file"]
    assert troupe.codes("check", "a.pvm", status=1) == ["texture.not-checked", "texture.unreadable"]
    assert "doesn't read its format" in troupe.error("convert", "b.gvr", "-o", "x.png")
    save_png(tmp_path / "broken.png", "red")
    troupe("put", "a.pvm", "broken.png", "-o", "a.pvm")
    assert troupe.codes("check", "a.pvm") == ["texture.not-checked"]


def test_a_pack_s_link_may_not_lead_outside(troupe, tmp_path):
    save_png(tmp_path / "private.png", "red")
    (tmp_path / "p").mkdir()
    (tmp_path / "p/a.png").symlink_to(tmp_path / "private.png")
    for name, cause in {"a.png": "lies outside", "A.PNG": "no such file"}.items():
        (tmp_path / "p/index.txt").write_text(f"1,{name}")
        assert cause in troupe.error("convert", "p/index.txt", "-o", "a.pvmx")


def test_a_pack_goes_back_into_its_archive(troupe, tmp_path, two):
    troupe("convert", "TWO.PVM.PRS", "--select", "eye", "-o", "replacetex/TWO")
    assert "1 texture, matched by name" in troupe("info", "replacetex/TWO").stdout
    save_png(tmp_path / "replacetex/TWO/eye.png", "lime")
    (tmp_path / "own.pvr").write_bytes(chunk(b"GBIX", struct.pack("<I4x", 77)) + pvr(3, 1, 8, 8, bytes(128)))
    for output in ("new.pvm", "new.bin"):
        assert troupe.codes("put", "TWO.PVM.PRS", "replacetex/TWO", "own.pvr", "-o", output) == ["texture.added"]
        report = troupe.json("info", output)["files"][0]
        assert report["format"] == ("pvm" if output == "new.pvm" else "prs")
        assert [texture["global_index"] for texture in report["textures"]] == [500, 501, 77]
    troupe("convert", "new.bin", "--select", "eye", "-o", "eye.gvr")
    troupe("convert", "eye.gvr", "-o", "eye.png")
    assert pixels(tmp_path / "eye.png")[0, 0].tolist() == [0, 255, 0, 255]


def test_mistakes_change_nothing(troupe, tmp_path, two):
    save_png(tmp_path / "fur.png", "red", (10, 8))
    save_png(tmp_path / "b/fur.png", "red")
    save_png(tmp_path / f"{'n' * 29}.png", "red")
    (tmp_path / "eye.pvr").write_bytes(pvr(1, 1, 8, 8, b""))
    for arguments, status, cause in [
        (["put", "TWO.PVM", "fur.png"], 1, "fur.png: it has 10 × 8 pixels"),
        (["put", "TWO.PVM", "eye.pvr"], 1, "cut short"),
        (["put", "TWO.PVM", f"{'n' * 29}.png"], 1, "room for 28"),
        (["put", "TWO.PVM", "fur.png", "b"], 2, "both for one texture"),
        (["put", "TWO.PVM", "fur.png", "b", "--as", "eye"], 2, "one picture"),
    ]:
        assert cause in troupe.error(*arguments, "-o", "TWO.PVM", status=status)
    for size in ((4, 8), (8, 2048)):
        save_png(tmp_path / "odd.png", "red", size)
        assert "Resize it" in troupe.error("convert", "odd.png", "-o", "x.pvr")
    assert 'no texture "2"' in troupe.error("convert", "TWO.PVM", "--select", 2, "-o", "x.png")
    (tmp_path / "code.prs").write_bytes(prs(b"no texture"))
    assert "`troupe extract` unpacks it" in troupe.error("convert", "code.prs", "-o", "x")
    assert "can't be added" in troupe.error("convert", "b/fur.png", "-o", "code.prs/a.pvr")
    assert "pick one with --select" in troupe.error("convert", "TWO.PVM", "-o", "x.png", status=2)
    assert 'did you mean "eye"' in troupe.error("convert", "TWO.PVM", "--select", "eyes", "-o", "x.png")
    assert (tmp_path / "TWO.PVM").read_bytes() == two

"""The limits of Sonic Adventure's dubs and textures: refused past them, and met just below, within 1 GB of memory."""

import struct

import pytest
from PIL import Image
from support.sonic_textures import archive, plain, prs
from test_limits import cap_memory, sparse, wav_header

pytestmark = pytest.mark.unsanitized


def write_take(path, seconds, rate):
    path.parent.mkdir(exist_ok=True)
    sparse(wav_header(rate, seconds * rate), 44 + seconds * rate)(path)


def test_a_take_may_last_five_minutes(troupe, tmp_path):
    """Nobody's face is in these voices."""
    for number in range(1730, 1738):
        write_take(tmp_path / f"hours/{number}.wav", 3600, 16000)
    arguments = ["--game", "sonic", "--jobs", 8, "-o", "MyDub"]
    assert troupe("dub", "hours", *arguments, status=1, preexec_fn=cap_memory).stderr.count("lasts over 300 s") == 8
    write_take(tmp_path / "takes/1730.wav", 300, 48000)
    troupe("dub", "takes", *arguments, preexec_fn=cap_memory)
    assert (tmp_path / "MyDub/system/sounddata/voice_us/wma/1730.wav").stat().st_size == 44 + 2 * 300 * 48000


def test_the_largest_texture_and_prs_file(troupe, tmp_path):
    start = archive([("a", b"PVRT" + struct.pack("<I2B2x2H", 8 + (32 << 20), 1, 9, 4096, 4096))]).ljust(72, b"\0")
    (tmp_path / "big.prs").write_bytes(prs(start)[:-3] + (b"\xaa" + b"\xf8\xff\xff" * 4) * 65_535 + b"\x02\0\0")
    assert troupe("check", "big.prs", preexec_fn=cap_memory).stdout.endswith("nothing found.\n")


def test_the_most_textures(troupe, tmp_path):
    (tmp_path / "a.pvm").write_bytes(archive([("a", plain(0, 1))] * 4096))
    (tmp_path / "index.txt").write_text("1,a.png\n" * 4097)
    (tmp_path / "b.pvmx").write_bytes(b"PVMX\1" + (b"\2a.png\0" + bytes(17)) * 4097 + b"\0")
    assert "4096 textures" in troupe("info", "a.pvm", preexec_fn=cap_memory).stdout
    for name in ("index.txt", "b.pvmx"):
        assert "limit of 4096" in troupe("info", name, status=1, preexec_fn=cap_memory).stderr


def test_the_largest_index(troupe, tmp_path):
    (tmp_path / "index.txt").write_text("1,a.png\n#".ljust(2 << 20))
    assert "1 texture" in troupe("info", "index.txt", preexec_fn=cap_memory).stdout
    sparse(b"1,a.png\n", 2 << 30)(tmp_path / "index.txt")
    assert "limit of 2097152" in troupe("info", "index.txt", status=1, preexec_fn=cap_memory).stderr


def test_the_most_pixels_on_a_head(troupe, examples, tmp_path):
    """The example head has nine textures."""
    for name, height in {"full": 4095, "over": 4096}.items():
        (tmp_path / name).mkdir()
        Image.new("RGB", (4096, height)).save(tmp_path / name / "large.png", compress_level=1)
        Image.new("RGB", (8, 8)).save(tmp_path / name / "small.png")
        (tmp_path / name / "index.txt").write_text("1,large.png\n" * 2 + "2,small.png\n" * 7)
    head = examples / "sonic/pip.sa1mdl"
    assert "9 textures" in troupe("convert", head, "full", "-o", "a.glb", preexec_fn=cap_memory).stdout
    (tmp_path / "a.glb").unlink()
    assert "limit of 33554432" in troupe("convert", head, "over", "-o", "a.glb", status=1, preexec_fn=cap_memory).stderr


def test_the_most_pixels_in_an_archive(troupe, tmp_path):
    Image.new("1", (4096, 4096)).save(tmp_path / "a.png")
    command = ("convert", "index.txt", "--select", 0, "-o", "out")
    (tmp_path / "index.txt").write_text("1,a.png\n" * 64)
    assert "1 texture" in troupe(*command, preexec_fn=cap_memory).stdout
    (tmp_path / "index.txt").write_text("1,a.png\n" * 65)
    assert "pixels in all the textures is past" in troupe(*command, status=1, preexec_fn=cap_memory).stderr


def test_the_largest_new_archive(troupe, tmp_path):
    Image.new("RGB", (8, 8)).save(tmp_path / "a.png")
    sparse((tmp_path / "a.png").read_bytes(), 15 << 20)(tmp_path / "a.png")
    command = ("convert", "index.txt", "-o", "x.pvmx")
    (tmp_path / "index.txt").write_text("1,a.png\n" * 17)
    troupe(*command, preexec_fn=cap_memory)
    assert (tmp_path / "x.pvmx").stat().st_size > 255 << 20
    (tmp_path / "x.pvmx").unlink()
    (tmp_path / "index.txt").write_text("1,a.png\n" * 18)
    assert "bytes in a new archive is past" in troupe(*command, status=1, preexec_fn=cap_memory).stderr

"""Discs and patches against Dolphin, wit and xdelta3."""

import filecmp
import hashlib
import shutil
import subprocess

import numpy as np
import pytest
from conftest import ROOT
from support.disc_images import FULL_SIZE, dolphin_tool, make_gamecube, make_rvz

LEVEL = ROOT / "examples/evilengine/demo.HOP"


@pytest.fixture
def run(tmp_path):
    """Runs another program. The images that it leaves are too large to keep."""
    yield lambda *command: subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    shutil.rmtree(tmp_path)


def sha1_of(path):
    digest = hashlib.sha1()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


@pytest.mark.unsanitized
def test_a_full_size_disc_from_rvz_to_patch(troupe, tmp_path, run):
    random = np.random.default_rng(14)
    # Models before and after the sounds, so that the dub moves assets within the archive.
    for number in range(300):
        (tmp_path / f"model{number}.dff").write_bytes(random.bytes(int(random.integers(20, 9000))))
    troupe("put", LEVEL, *tmp_path.glob("*.dff"), "-o", "demo.HOP")
    files = {
        "dock/demo.HOP": (tmp_path / "demo.HOP").read_bytes(),
        "game.ini": b"x",
        "fmv/end.bik": random.bytes(99_999),
    }
    offsets = {"fmv/end.bik": FULL_SIZE - 100_000}
    image = make_gamecube(tmp_path / "game.iso", files, FULL_SIZE, offsets, junk_bytes=16 << 20)
    make_rvz(image, tmp_path / "game.rvz")

    takes = tmp_path / "takes"
    shutil.copytree(ROOT / "examples/evilengine/takes", takes)
    shutil.copy(ROOT / "examples/evilengine/hello.wav", takes / "MATE002.wav")
    troupe("dub", "demo.HOP", takes, "-o", "dubbed.HOP")
    assert troupe.json("dub", "game.rvz", takes, "-o", "dubbed.iso")["disc"]["moved_files"] == 1
    troupe("dub", "game.rvz", takes, "-o", "dub.xdelta")

    run("wit", "extract", "dubbed.iso", "out")
    for name, data in {**files, "dock/demo.HOP": (tmp_path / "dubbed.HOP").read_bytes()}.items():
        assert (tmp_path / "out/P-GTRE/files" / name).read_bytes() == data
    report = dolphin_tool("verify", tmp_path / "dubbed.iso")
    assert "Problems Found: No" in report

    run("xdelta3", "-d", "-s", "game.iso", "dub.xdelta", "theirs.iso")
    assert f"SHA1: {sha1_of(tmp_path / 'theirs.iso')}" in report
    (tmp_path / "theirs.iso").unlink()
    troupe("put", "game.rvz", "dub.xdelta", "-o", "ours.iso")
    assert filecmp.cmp(tmp_path / "ours.iso", tmp_path / "dubbed.iso", shallow=False)

    troupe("extract", "dubbed.HOP", "-o", "assets")
    made = sum(path.stat().st_size for path in (tmp_path / "assets").iterdir() if path.suffix != ".dff")
    assert (tmp_path / "dub.xdelta").stat().st_size <= made + 64_000 < len(files["dock/demo.HOP"]) / 4


@pytest.mark.parametrize(
    "options",
    ["-f rvz -b 32768 -c zstd -l 1", "-f rvz -b 2097152 -c none", "-f wia -b 2097152 -c none", "-f gcz -b 16384"],
)
def test_reads_what_dolphin_compresses(troupe, tmp_path, run, options):
    files = {"a": np.random.default_rng(1).bytes(70_001), "b": bytes(200_000), "c": b"text " * 9000}
    image = make_gamecube(tmp_path / "game.iso", files, size=0x238000, offsets={"c": 0x1FFFFC})
    dolphin_tool("convert", image, "-o", tmp_path / "packed", *options.split())
    troupe("convert", "packed", "-o", "plain.iso")
    assert (tmp_path / "plain.iso").read_bytes() == image.read_bytes()


def test_applies_what_xdelta3_makes(troupe, tmp_path, run):
    random = np.random.default_rng(2)
    words = [random.bytes(int(random.integers(1, 9))) for _ in range(300)]
    old, new = (b"".join(words[i] for i in random.integers(0, 300, 40_000)) for _ in range(2))
    make_gamecube(tmp_path / "old.iso", {"a": old})
    image = make_gamecube(tmp_path / "new.iso", {"a": new + bytes(999) + old})
    for name, options, codes in [
        ("a", ["-9"], []),
        ("b", ["-W", "16384"], []),
        ("c", ["-n"], ["disc.unchecked-patch"]),
    ]:
        run("xdelta3", "-e", "-S", "none", *options, "-s", "old.iso", "new.iso", f"{name}.xdelta")
        assert troupe.codes("put", "old.iso", f"{name}.xdelta", "-o", f"{name}.iso") == codes
        assert (tmp_path / f"{name}.iso").read_bytes() == image.read_bytes()
    run("xdelta3", "-e", "-S", "lzma", "-s", "old.iso", "new.iso", "packed.xdelta")
    assert "-S none" in troupe.error("put", "old.iso", "packed.xdelta", "-o", "x.iso")

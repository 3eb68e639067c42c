"""Disc images as inputs and outputs, and patches, on small images."""

import hashlib
import json
import re
import shutil
import subprocess
import wave
import xml.etree.ElementTree as ElementTree
import zipfile

import numpy as np
import pytest
from conftest import ROOT
from evilengine_reference import assets
from support.disc_images import FULL_SIZE, TABLE, file_table, gamecube_places, make_gamecube

GAME = ROOT / "examples/disc/game.rvz"
LEVEL = ROOT / "examples/evilengine/demo.HOP"
TAKES = ROOT / "examples/evilengine/takes"
AUDIO_MEMORY = 16_563_200


@pytest.fixture
def discs(samples):
    return samples / "heavy-iron-dubbing/discs"


@pytest.fixture
def game(tmp_path):
    files = {"dock/demo.HOP": LEVEL.read_bytes(), "dock/notes.txt": b"dock", "notes.txt": b"top", "R&D <1>.txt": b"x"}
    return make_gamecube(tmp_path / "game.iso", files)


def tree(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def files_on(image):
    data = image.read_bytes()
    return {name: data[offset : offset + size] for name, (offset, size) in gamecube_places(image).items()}


def write(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def noise(size, seed=0):
    return np.random.default_rng(seed).bytes(size)


@pytest.mark.parametrize(
    "name",
    [
        "tiny.iso",
        "tiny-grown.iso",
        "tiny-zstd.rvz",
        "tiny-none.rvz",
        "tiny.gcz",
        "tiny.ciso",
        "tiny.xiso",
        "tiny-9660.iso",
    ],
)
def test_each_image_gives_its_files(troupe, tmp_path, discs, name):
    expected = json.loads((discs.parent / "expected/discs/homemade.json").read_text())
    top = "" if name in ("tiny.xiso", "tiny-9660.iso") else "files/"
    rows = [row for row in expected[name].get("entries", expected["tiny.iso"]["entries"]) if len(row) > 1]
    rows = [(top + path.removesuffix(";1"), *rest) for path, *rest in rows]

    troupe("extract", discs / name, "-o", "out")
    found = {path: data for path, data in tree(tmp_path / "out").items() if not path.startswith("sys/")}
    assert {path: hashlib.sha256(data).hexdigest() for path, data in found.items()} == {row[0]: row[3] for row in rows}
    members = troupe.json("info", discs / name)["files"][0]["members"]
    assert [tuple(member.values()) for member in members[-len(rows) :]] == [row[:3] for row in rows]
    if name != "tiny.ciso":  # That one would have the full size.
        troupe("convert", discs / name, "-o", "plain.iso")
        assert hashlib.sha256((tmp_path / "plain.iso").read_bytes()).hexdigest() == expected[name]["image_sha256"]


@pytest.mark.parametrize(
    ("name", "method"), [("tiny-lzma.rvz", "LZMA"), ("tiny-lzma2.rvz", "LZMA2"), ("tiny-bzip2.wia", "bzip2")]
)
def test_other_methods_are_refused_by_name(troupe, discs, name, method):
    for command in (["info", discs / name], ["dub", discs / name, TAKES, "-o", "x.iso"]):
        message = troupe.error(*command)
        assert f"compressed with {method}," in message
        assert "Convert File" in message


def test_info_names_the_game_and_its_free_space(troupe, game):
    info = troupe.json("info", game)["files"][0]
    assert [info[key] for key in ("title", "id", "region", "scrubbed")] == ["Test Disc", "GTRE01", "America", False]
    free = FULL_SIZE - TABLE - len(file_table(gamecube_places(game))) - sum(map(len, files_on(game).values()))
    assert info["free_bytes"] == free
    assert all(word in troupe("info", game).stdout for word in ("Test Disc", "America", f"{free:,} bytes"))


def test_info_names_a_ps2_game(troupe, tmp_path):
    write(tmp_path / "disc", {"SYSTEM.CNF": b"BOOT2 = cdrom0:\\SLES_519.68;1\r\n", "README": b"old"})
    subprocess.run(["genisoimage", "-quiet", "-udf", "-V", "SPONGE", "-o", "ps2.iso", "disc"], cwd=tmp_path, check=True)
    info = troupe.json("info", "ps2.iso")["files"][0]
    assert [info[key] for key in ("title", "id", "region", "console")] == ["SPONGE", "SLES-51968", "Europe", "ps2"]

    write(tmp_path / "new", {"readme": noise(5000)})
    assert troupe.codes("put", "ps2.iso", "new", "-o", "new.iso") == ["disc.udf"]
    read = subprocess.run(["bsdtar", "-xOf", "new.iso", "README"], cwd=tmp_path, check=True, capture_output=True)
    assert read.stdout == noise(5000)


def test_a_disc_stands_for_a_game_folder(troupe, tmp_path):
    troupe("extract", GAME, "-o", "folder")
    assert (tmp_path / "folder/files/dock/demo.HOP").read_bytes()[:4] == b"HIPA"
    for verb, *rest in (["convert"], ["dub", TAKES], ["lipsync", "--style", "natural"]):
        for source, output in ((GAME, "from-disc"), ("folder", "from-folder")):
            troupe(verb, source, *rest, "-o", f"{output}/{verb}")
        assert tree(tmp_path / "from-disc" / verb) == tree(tmp_path / "from-folder" / verb) != {}
    assert troupe.codes("check", GAME) == troupe.codes("check", "folder")
    play = ["--select", "MATE001", "--json"]
    expected = troupe("play", "folder/files/dock/demo.HOP", *play).stdout
    assert troupe("play", GAME / "FILES/Dock/DEMO.hop", *play).stdout == expected


def test_every_output_holds_the_same_dub(troupe, tmp_path, game):
    before = game.read_bytes()
    troupe("dub", LEVEL, TAKES, "-o", "dubbed.HOP")
    dubbed = (tmp_path / "dubbed.HOP").read_bytes()
    for output in ("mod", "mod.zip", "dubbed.iso", "dub.xdelta"):
        troupe("dub", game, TAKES, "-o", output)
    assert game.read_bytes() == before

    assert tree(tmp_path / "mod") == {"files/dock/demo.HOP": dubbed}
    with zipfile.ZipFile(tmp_path / "mod.zip") as packed:
        assert {name: packed.read(name) for name in packed.namelist()} == tree(tmp_path / "mod")
    assert files_on(tmp_path / "dubbed.iso") == {**files_on(game), "dock/demo.HOP": dubbed}
    for number, given in enumerate(["dub.xdelta", "mod", "mod/files", "mod.zip", "mod/files/dock/demo.HOP"]):
        troupe("put", game, given, "-o", f"{number}.iso")
        assert (tmp_path / f"{number}.iso").read_bytes() == (tmp_path / "dubbed.iso").read_bytes()
    troupe("put", game, "dub.xdelta", "-o", "unpacked")
    assert tree(tmp_path / "unpacked") == tree(tmp_path / "mod")
    troupe("dub", game / "files/dock/demo.HOP", TAKES, "-o", "one.xdelta")
    assert (tmp_path / "one.xdelta").read_bytes() == (tmp_path / "dub.xdelta").read_bytes()


def test_an_image_changes_only_in_the_file_and_its_entry(troupe, tmp_path, game):
    write(tmp_path / "new", {"DOCK/Notes.TXT": noise(100)})
    troupe("put", game, "new", "-o", "new.iso")
    old, new = (np.frombuffer(path.read_bytes(), np.uint8) for path in (game, tmp_path / "new.iso"))
    offset, size = gamecube_places(tmp_path / "new.iso")["dock/notes.txt"]
    assert (offset % 0x8000, size) == (0, 100)
    elsewhere = [at for at in np.flatnonzero(old != new) if not offset <= at < offset + size]
    assert 0 < elsewhere[-1] - elsewhere[0] < 8


@pytest.mark.parametrize("source", ["game.iso", "folder"])
def test_a_dolphin_mod_finds_its_game_and_its_files(troupe, tmp_path, game, source):
    troupe("extract", game, "-o", "folder")
    changed = {"dock/notes.txt": b"new", "R&D <1>.txt": b"y"}
    write(tmp_path / "new", {"dock/notes.txt": b"new", "R&D _1_.txt": b"y"} if source == "folder" else changed)
    mod = tmp_path / "mods/Spanish"
    troupe("put", source, "new", "--to", "dolphin", "-o", mod)

    descriptor = json.loads((mod / "dub.json").read_text())
    assert descriptor["base-file"] == {"game.iso": "../../game.iso", "folder": "../../folder/sys/main.dol"}[source]
    (patch,) = descriptor["riivolution"]["patches"]
    root = ElementTree.parse(mod / patch["xml"]).getroot()
    (option,) = patch["options"]
    chosen = root.find(
        f"options/section[@name='{option['section-name']}']/option[@id='{option['option-id']}']/choice/patch"
    )
    assert root.find("id").get("game") == "GTRE01"
    files = root.findall(f"patch[@id='{chosen.get('id')}']/file")
    found = {file.get("disc")[1:]: (mod / patch["root"] / file.get("external")[1:]).read_bytes() for file in files}
    assert found == (tree(tmp_path / "new"))


def test_a_wrong_output_is_refused_before_the_work(troupe, tmp_path):
    assert "is not dolphin, iso" in troupe.error("dub", GAME, TAKES, "--to", "dolfin", "-o", "mod", status=2)
    assert "must name a folder" in troupe.error("dub", GAME, TAKES, "--to", "dolphin", status=2)
    assert "only as .xdelta" in troupe.error("dub", GAME, TAKES, "-o", "dub.bps", status=2)
    assert "no GameCube game" in troupe.error("dub", LEVEL, TAKES, "--to", "dolphin", "-o", "mod", status=2)
    troupe("dub", GAME, TAKES, "--to", "dolphin", "--dry-run")
    assert not tree(tmp_path)


def test_a_zipped_dolphin_mod_goes_beside_the_players_image(troupe, tmp_path):
    troupe("dub", GAME, TAKES, "--to", "dolphin", "-o", "Spanish.zip")
    with zipfile.ZipFile(tmp_path / "Spanish.zip") as packed:
        assert sorted(packed.namelist()) == ["dub.json", "dub.xml", "files/dock/demo.HOP"]
        assert json.loads(packed.read("dub.json"))["base-file"] == "../game.rvz"


def test_a_patch_holds_no_asset_that_was_kept(troupe, tmp_path, samples):
    archive = samples / "heavy-iron/bfbb-gamecube/db06.HOP"
    make_gamecube(tmp_path / "game.iso", {"db/db06.HOP": archive.read_bytes(), "end": b"x"}, size=8 << 20)
    for output in ("mod", "dub.xdelta"):
        troupe("dub", "game.iso", ROOT / "examples/evilengine/hello.wav", "--as", "SBDB027", "-o", output)
    old, new = assets(archive), assets(tmp_path / "mod/files/db/db06.HOP")
    patch = (tmp_path / "dub.xdelta").read_bytes()
    made = [asset.data for key, asset in new.items() if asset.data != old[key].data]
    assert len(patch) < sum(map(len, made)) + 8000
    kept = [asset.data for key, asset in new.items() if asset.data == old[key].data]
    parts = [part for data in kept for part in (data[:16], data[len(data) // 2 :][:16]) if len(set(part)) > 8]
    assert len(parts) > 100
    assert not [part for part in parts if part in patch]


def test_a_released_patch_still_applies(troupe, tmp_path):
    fixtures = ROOT / "tests/fixtures/disc"
    troupe("put", fixtures / "source.rvz", fixtures / "patch-1.xdelta", "-o", "new.iso")
    assert files_on(tmp_path / "new.iso") == {"a.txt": b"A longer text, in place of the first.", "b.txt": b"Second."}
    assert "Fixture (GTRE01, America, revision 0)" in troupe("info", fixtures / "patch-1.xdelta").stdout


def test_a_patch_that_does_not_fit_is_refused(troupe, tmp_path, game):
    troupe("dub", game, TAKES, "-o", "dub.xdelta")
    make_gamecube(tmp_path / "europe.iso", files_on(game), game="GTRP01")
    message = troupe.error("put", "europe.iso", "dub.xdelta", "-o", "x.iso")
    assert all(word in message for word in ("another release", "GTRE01, America", "GTRP01, Europe"))
    make_gamecube(tmp_path / "scrubbed.iso", files_on(game), junk_bytes=0)
    assert "not the whole disc" in troupe.error("put", "scrubbed.iso", "dub.xdelta", "-o", "x.iso")
    (tmp_path / "cut.xdelta").write_bytes((tmp_path / "dub.xdelta").read_bytes()[:-9])
    assert "cut short" in troupe.error("put", game, "cut.xdelta", "-o", "x.iso")
    assert "disc image" in troupe.error("put", LEVEL.parent, "dub.xdelta", "-o", "x.iso", status=2)
    assert "first" in troupe.error("put", "dub.xdelta", game, "-o", "x.iso")


def test_patches_of_other_programs(troupe, tmp_path, discs):
    troupe("put", discs / "tiny-zstd.rvz", discs / "tiny-grown.xdelta", "-o", "grown.iso")
    assert (tmp_path / "grown.iso").read_bytes() == (discs / "tiny-grown.iso").read_bytes()
    assert "doesn't fit" in troupe.error("put", GAME, discs / "tiny-grown.xdelta", "-o", "x.iso")
    assert "BPS" in troupe.error("put", discs / "tiny.iso", discs / "tiny-grown.bps", "-o", "x.iso")


def test_a_scrubbed_image_warns_only_for_a_patch(troupe, tmp_path, game):
    make_gamecube(tmp_path / "scrubbed.iso", files_on(game), junk_bytes=0)
    assert troupe.codes("dub", "scrubbed.iso", TAKES, "-o", "a.xdelta") == ["disc.scrubbed"]
    assert troupe.codes("dub", "scrubbed.iso", TAKES, "-o", "a.iso") == []
    assert troupe.codes("dub", GAME, TAKES, "-o", "b.xdelta") == []


def test_the_source_changes_only_if_it_is_named(troupe, tmp_path, game):
    before = game.read_bytes()
    troupe("dub", game, TAKES, "-o", "dubbed.iso")
    troupe("dub", game, TAKES, "-o", game)
    assert game.read_bytes() == (tmp_path / "dubbed.iso").read_bytes()
    assert (tmp_path / "game.iso.bak").read_bytes() == before

    (tmp_path / "inner.iso").write_bytes(before)
    troupe("dub", "inner.iso/files/dock/demo.HOP", TAKES, "-o", "inner.iso/files/dock/demo.HOP")
    assert (tmp_path / "inner.iso").read_bytes() == game.read_bytes()

    shutil.copy(GAME, tmp_path)
    assert "only plain" in troupe.error("dub", "game.rvz", TAKES, "-o", "game.rvz", status=2)
    assert "compressed" in troupe.error("dub", LEVEL, TAKES, "-o", "game.rvz/files/dock/demo.HOP")


def test_put_says_what_it_cannot_use(troupe, tmp_path, game):
    write(tmp_path / "new", {"notes.txt": b"new", "dock/demo.HOB": b"?"})
    assert 'did you mean "demo.HOP"' in troupe.error("put", game, "new", "-o", "x.iso")
    assert troupe.codes("put", game, "new", "--skip-unmatched", "-o", "x.iso") == ["disc.skipped"]
    assert files_on(tmp_path / "x.iso") == {**files_on(game), "notes.txt": b"new"}
    write(tmp_path / "twice", {"notes.txt": b"1", "files/notes.txt": b"2"})
    assert "both meant for" in troupe.error("put", game, "twice", "-o", "y.iso")

    troupe("extract", game, "-o", "same")
    assert "no file of the game changes" in troupe.error("put", game, "same", "-o", "x.xdelta")
    assert "disc image" in troupe.error("put", "same", "new/notes.txt", "-o", "y.iso", status=2)
    troupe("extract", "x.iso", "-o", "changed")
    assert troupe.codes("put", game, "changed", "-o", "y.iso") == []
    assert (tmp_path / "y.iso").read_bytes() == (tmp_path / "x.iso").read_bytes()


def test_damage_is_named_with_its_place(troupe, tmp_path, game):
    (tmp_path / "cut.iso").write_bytes(game.read_bytes()[:0x10000])
    assert re.search(r"cut\.iso: .*ends at 0x10000, but files/dock/demo\.HOP", troupe.error("info", "cut.iso"))
    packed = bytearray(GAME.read_bytes())
    frames = [found.start() for found in re.finditer(rb"\x28\xb5\x2f\xfd", packed)]
    packed[frames[-1]] = 0
    (tmp_path / "bad.rvz").write_bytes(packed)
    assert f"at {frames[-1]:#x}: it is damaged" in troupe.error("convert", "bad.rvz", "-o", "x.iso")
    assert "damaged" in troupe("check", "cut.iso", status=1).stdout


def test_a_disc_that_would_overflow_says_by_how_much(troupe, tmp_path):
    make_gamecube(tmp_path / "full.iso", {"a": 0x8000, "b": FULL_SIZE - 0x10000}, size=FULL_SIZE, junk_bytes=0)
    write(tmp_path / "new", {"a": bytes(0x8000 + 70_000)})
    assert "98,304 bytes too large" in troupe.error("put", "full.iso", "new", "-o", "x.xdelta")


def sound_span(path):
    data = path.read_bytes()
    places = [(data.rindex(asset.data), len(asset.data)) for asset in assets(path).values() if asset.type == "SNDS"]
    return max(start + size for start, size in places) - min(start for start, _ in places)


def test_sounds_must_fit_into_audio_memory(troupe, tmp_path):
    write(tmp_path, {"MATE002": noise(AUDIO_MEMORY - 100_000)})
    troupe("put", LEVEL, "MATE002", "-o", "boot.HIP")
    files = {"boot.HIP": (tmp_path / "boot.HIP").read_bytes(), "dock/demo.HOP": LEVEL.read_bytes()}
    make_gamecube(tmp_path / "over.iso", files, size=17 << 20, junk_bytes=0)
    excess = sound_span(tmp_path / "boot.HIP") + sound_span(LEVEL) - AUDIO_MEMORY
    assert f"are {excess} bytes too large" in troupe("check", "over.iso", status=1).stdout

    make_gamecube(tmp_path / "game.iso", {**files, "boot.HIP": LEVEL.read_bytes()})
    assert f"are {excess} bytes too large" in troupe.error("put", "game.iso", "boot.HIP", "-o", "x.iso")

    # Each archive has room for the take, but the two together don't.
    write(tmp_path, {"MATE002": noise(AUDIO_MEMORY - 200_000)})
    write(tmp_path / "game", {"dock/demo.HOP": LEVEL.read_bytes()})
    troupe("put", LEVEL, "MATE002", "-o", "game/boot.HIP")
    with wave.open(str(tmp_path / "CAPT001.wav"), "wb") as take:
        take.setparams((1, 2, 22050, 0, "NONE", ""))
        take.writeframes(noise(2 * 22050 * 8))
    for options in (["-o", "mod"], ["--dry-run"]):
        assert "too large for the game's audio memory" in troupe.error("dub", "game", "CAPT001.wav", *options)
    troupe("dub", "game", TAKES, "-o", "mod")

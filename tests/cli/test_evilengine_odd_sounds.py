"""Sounds and cutscenes whose tables are damaged, or say what no shipped game does."""

import struct

import numpy as np
import pytest
from evilengine_reference import assets, curves, syllables, write_wav
from support.damage import changed, check_files, wrong_causes
from support.heavy_iron import Build, Cutscene, asset_id, cutscene_assets
from support.sheets import read_rows

CUBE, XBOX, MOVIE = Build("bfbb", "gamecube"), Build("bfbb", "xbox"), Build("tssm", "xbox")
RATE = 22050


def scene_archive(build=CUBE, tracks=("mix",), sizes=(64, 64), chunk=None, entries=None):
    """`chunk` has an offset into the last time chunk, and new fields. `entries` makes the table's from the usual."""
    scene = Cutscene(build, "scene", {0: list(tracks)}, sizes=sizes)
    if chunk:
        scene.data = changed(scene.data, scene.offsets[-2] + chunk[0], build.order + chunk[1], *chunk[2:])
    parts = cutscene_assets([scene], RATE)
    if entries:
        parts[-1] = build.sound_table(tracks=entries(build.entry(asset_id(tracks[0]), RATE, sum(sizes))))
    return build.archive(parts)


def test_a_cutscene_in_doubt_is_named_with_the_cause(troupe):
    sound = 16 + 16 + 32  # In the first chunk, after its header and the animation.
    cases = [
        ("time chunk 1: it ends at 0.25 s", scene_archive(chunk=(0, "2f", 0, 0.25))),
        ("time chunk 1: it ends at 1 s", scene_archive(chunk=(0, "2f", 2, 1))),
        ("time chunk 1: it ends at 1000000 s", scene_archive(chunk=(4, "f", 1e6))),
        ("ends outside it", scene_archive(chunk=(8, "I", 1000))),
        ("it has no time chunk", scene_archive(sizes=())),
        ("has the track", scene_archive(MOVIE, ("mix", "mix"))),
        ("several entries", scene_archive(entries=lambda entry: [entry, entry])),
        ("a GameCube sound of format 10", scene_archive(entries=lambda entry: [changed(entry, 14, ">H", 10)])),
        ("1 channel at 800000 Hz", scene_archive(entries=lambda entry: [changed(entry, 8, ">I", 800_000)])),
        ("65 channels", scene_archive(XBOX, entries=lambda entry: [changed(entry, 2, "<H", 65)])),
        ("it holds no sound", scene_archive(XBOX, sizes=(0,))),
        ("it isn't known how this game", scene_archive(MOVIE).replace(b"2004", b"2005")),
        ("doesn't start on a multiple of 32", scene_archive(XBOX, sizes=(64,), chunk=(sound + 8, "2I", 8, 0))),
        ("doesn't start on a multiple of 32", scene_archive(XBOX, sizes=(64,), chunk=(sound + 16, "I", 1))),
        ("", scene_archive(Build("tssm", "gamecube"), chunk=(8, "I", 1))),  # The sound ends before the scene does.
        ("", scene_archive(chunk=(8, "I", 1))),
    ]
    assert check_files(troupe, "HOP", cases, status=0) == {}


def test_an_adpcm_track_holds_whole_blocks(troupe, tmp_path):
    adpcm = lambda entry: [changed(entry, 0, "<H", 0x69)]  # noqa: E731
    (tmp_path / "x.HOP").write_bytes(scene_archive(XBOX, ("left",), (96, 64), entries=adpcm))
    (level,) = troupe.json("info", "x.HOP", "--select", f"{asset_id('left'):08X}")["files"]
    ((track,),) = (scene["tracks"] for scene in level["cutscenes"])
    assert track["samples"] == 160 // 36 * 64
    assert troupe.json("info", "x.HOP", "--select", "cutscene_toc")["files"][0]["cutscenes"] == []


@pytest.mark.parametrize("build", [XBOX, MOVIE], ids=["bfbb", "tssm"])
def test_any_tracks_read_back_and_nothing_else_changes(troupe, tmp_path, build):
    random = np.random.default_rng(1)
    scenes, takes = [], {}
    for number in range(12):
        sizes = tuple(2 * random.integers(1, 300, random.integers(1, 6)))
        scenes.append(Cutscene(build, f"scene{number}", {0: [f"mix{number}"]}, sizes))
        takes[number] = random.integers(-32768, 32768, sum(sizes) // 2).astype("<i2")
        write_wav(tmp_path / f"takes/scene{number}.wav", RATE, takes[number])
    (tmp_path / "x.HOP").write_bytes(build.archive(cutscene_assets(scenes, RATE)))
    troupe("dub", "x.HOP", "takes", "-o", "y.HOP")
    stored = assets(tmp_path / "y.HOP")
    for number, scene in enumerate(scenes):
        expected, rest = bytearray(scene.data), takes[number].tobytes()
        for start, size in scene.slices[f"mix{number}"]:
            expected[start : start + size], rest = rest[:size], rest[size:]
        assert stored[asset_id(scene.name)].data == expected


@pytest.fixture
def odd_level(tmp_path):
    """Its lines are streamed, and have no curves."""
    fields = {"good": (2, "<H", 1), "bytes": (14, "<H", 8), "mute": (2, "<H", 0), "still": (4, "<I", 0)}
    entries = [changed(XBOX.entry(asset_id(name), RATE, 4410), *change) for name, change in fields.items()]
    sounds = [(name, "SNDS", syllables(RATE, 0.1).astype("<i2").tobytes()) for name in fields]
    talk = XBOX.text("talk", "".join(f"{{sound:{name}}}Hm." for name in fields))
    (tmp_path / "x.HOP").write_bytes(XBOX.archive([*sounds, XBOX.sound_table(entries), talk]))


def test_exports_go_on_past_a_sound_that_cannot_be_decoded(troupe, tmp_path, odd_level):
    report = troupe.json("convert", "x.HOP", "-o", "voices")
    said = " ".join(finding["message"] for finding in report["findings"])
    assert report["sounds"] == 1 and all(cause in said for cause in ("8 bits", "0 channels", "sample rate of 0"))
    assert {row["name"]: row["file"] for row in read_rows(tmp_path / "voices/lines.csv") if row["file"]} == {
        "good": "good.wav"
    }
    assert "8 bits" in troupe.error("convert", "x.HOP", "--select", "bytes", "-o", "one")

    findings = troupe.json("convert", "x.HOP", "--to", "script", "-o", "scripts")["findings"]
    assert wrong_causes({"good": "", "bytes": "8 bits", "still": "sample rate of 0"}, findings, "member") == {}
    assert [path.name for path in (tmp_path / "scripts").rglob("*.wav")] == ["good.wav"]


def test_a_take_for_such_a_sound_is_refused_unless_it_mends_it(troupe, tmp_path, odd_level):
    for name in ("bytes", "still"):
        write_wav(tmp_path / f"{name}.wav", RATE, syllables(RATE, 0.2))
    assert "8 bits and 1 channels, whose layout is unknown" in troupe.error("dub", "x.HOP", "bytes.wav", "-o", "y.HOP")
    assert "has no sample rate; give --rate" in troupe.error("dub", "x.HOP", "still.wav", "-o", "y.HOP")
    troupe("dub", "x.HOP", "still.wav", "--rate", RATE, "-o", "y.HOP")
    assert len(assets(tmp_path / "y.HOP")[asset_id("still")].data) == 2 * 4410


def test_lipsync_gives_a_level_without_curves_one_for_each_streamed_line(troupe, tmp_path):
    entries = [XBOX.entry(asset_id(name), RATE, 4410) for name in ("good", "bytes", "absent")]
    entries[1] = changed(entries[1], 14, "<H", 8)
    sounds = [(name, "SNDS", bytes(4410)) for name in ("good", "bytes")]
    (tmp_path / "é.HOP").write_bytes(XBOX.archive([*sounds, XBOX.sound_table(entries), XBOX.text("__.jaw data", "")]))
    assert troupe.codes("lipsync", "é.HOP", "-o", "y.HOP") == ["sound.unknown-layout"]
    assert curves(tmp_path / "y.HOP", "<") == {asset_id("good"): [0] * 6}
    assert assets(tmp_path / "y.HOP")[asset_id("___2.jaw data")].type == "JAW ", "a name that is plain, and free"
    assert "whose layout is unknown" in troupe.error("lipsync", "é.HOP", "--select", "bytes", "-o", "z.HOP")

    (tmp_path / "x.HOP").write_bytes(XBOX.archive([XBOX.text("talk", "Hm.")]))
    assert "holds no curve and no streamed voice line" in troupe.error("lipsync", "x.HOP", "-o", "z.HOP")
    assert "holds no sound" in troupe.error("convert", "x.HOP", "-o", "z.wav")
    assert "holds no voice line; give the whole game" in troupe.error("convert", "x.HOP", "--to", "script", "-o", "z")


def test_the_ps2s_table_must_follow_its_layer(troupe):
    build = Build("bfbb", "ps2")

    def level(*names):
        entries = b"".join(struct.pack("<4s4I28x", b"VAGp", 0, asset_id(name), 32, RATE) for name in names)
        table = "sound_info", "SNDI", struct.pack("<2I", 0, 2) + entries
        return build.archive([("a", "SNDS", bytes(32)), ("b", "SNDS", bytes(32)), table])

    assert check_files(troupe, "HOP", [("", level("a", "b")), ("out of the order", level("b", "a"))], status=0) == {}


def test_each_copy_of_a_line_is_dubbed_in_its_own_format(troupe, tmp_path):
    for name, rate in {"a": RATE, "b": 11025, "c": RATE}.items():
        (tmp_path / f"game/{name}").mkdir(parents=True)
        table = XBOX.sound_table([XBOX.entry(asset_id("line"), rate, 400)])
        (tmp_path / f"game/{name}/{name}.HOP").write_bytes(XBOX.archive([("line", "SNDS", bytes(400)), table]))
    write_wav(tmp_path / "takes/line.wav", RATE, syllables(RATE, 0.2))
    write_wav(tmp_path / "takes/c/c.HOP/line.wav", RATE, syllables(RATE, 0.4))
    troupe("dub", "game", "takes", "--match-loudness", "-o", "mod")
    stored = [assets(tmp_path / f"mod/{name}/{name}.HOP")[asset_id("line")].data for name in "abc"]
    assert list(map(len, stored)) == [8820, 4410, 17640]
    assert max(struct.unpack("<4410h", stored[0])) == syllables(RATE, 0.2).max(), "silence has no loudness to match"

    report = troupe.json("dub", "game/c", "takes", "--dry-run")
    assert [line["new_seconds"] for line in report["lines"]] == [0.4]
    assert [take["take"] for take in report["not_chosen"]] == ["takes/line.wav"]

    (tmp_path / "mod/a/a.HOP").write_bytes(CUBE.archive([CUBE.text("talk", "")]))
    assert "is for another game or platform" in troupe.error("dub", "game", "takes", "-o", "mod")
    (tmp_path / "mod/a/a.HOP").write_bytes(b"HIPA")
    assert "Remove it to start again" in troupe.error("dub", "game", "takes", "-o", "mod")

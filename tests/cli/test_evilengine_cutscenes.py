"""Cutscene speech, on assets that support/heavy_iron.py builds. No real cutscene was available."""

import csv
import struct

import numpy as np
import pytest
import soundfile
from evilengine_reference import assets, read_wav, snr, syllables, write_wav
from support.heavy_iron import Build, Cutscene, asset_id, checksum, cutscene_assets, decode_dsp

RATE = 22050
BUILDS = [Build(game, console) for game in ("bfbb", "tssm") for console in ("gamecube", "xbox")]
CUBE, XBOX = BUILDS[0], BUILDS[3]


def scene_of(build, rows=None, name="cin_dock", **options):
    """It has room for 0.65 s on the GameCube and 0.74 s on the Xbox, and lasts 0.6 s."""
    scale = 1 if build.console == "gamecube" else 4
    sizes = tuple(size * scale for size in (0x1000, 0x800, 0x600, 0x200))
    return Cutscene(build, name, rows or {0: ["dock_mix"]}, **{"sizes": sizes, **options})


def save(path, *scenes, channels=1):
    path.write_bytes(scenes[0].build.archive(cutscene_assets(scenes, RATE, channels)))


def entry_of(path, build, track):
    table = assets(path)[asset_id("sound_info")].data
    at = table.rindex(build.pack("I", asset_id(track)))
    return table[at - 96 : at] if build.console == "gamecube" else table[at - 24 : at]


def heard(path, scene, track):
    data = scene.track(track, assets(path)[asset_id(scene.name)].data)
    if scene.build.console == "gamecube":
        return decode_dsp(data, entry_of(path, scene.build, track))
    return np.frombuffer(data, "<i2")


def assert_only_tracks_differ(before, after, scene, tracks, entry_bytes):
    """No byte differs outside the tracks' slices, these bytes of their entries, and two checksums, which are right."""
    old, new = before.read_bytes(), after.read_bytes()
    assert len(old) == len(new)
    may_differ = np.zeros(len(old), bool)
    for track in tracks:
        for start, size in scene.slices[track]:
            may_differ[old.index(scene.data) + start :][:size] = True
        table = assets(before)[asset_id("sound_info")].data
        entry = old.index(table) + table.rindex(scene.build.pack("I", asset_id(track))) - 96
        may_differ[[entry + offset for offset in entry_bytes]] = True
    for name in (scene.name, "sound_info"):
        may_differ[old.index(struct.pack(">I", assets(before)[asset_id(name)].checksum)) :][:4] = True
        assert assets(after)[asset_id(name)].checksum == checksum(assets(after)[asset_id(name)].data)
    assert not np.any((np.frombuffer(old, np.uint8) != np.frombuffer(new, np.uint8)) & ~may_differ)


@pytest.mark.parametrize("build", BUILDS, ids=str)
def test_a_track_is_listed_exported_and_replaced_in_place(troupe, tmp_path, build):
    scene, old, new = scene_of(build), tmp_path / "old.HOP", tmp_path / "new.HOP"
    assert {scene.data[start - 16 : start] == bytes(16) for start, _ in scene.slices["dock_mix"]} == {True, False}
    save(old, scene)
    (listed,) = troupe.json("info", old)["files"][0]["cutscenes"]
    (track,) = listed["tracks"]
    assert (track["name"], track["id"], track["rate"]) == ("cin_dock", f"{asset_id('dock_mix'):08X}", RATE)
    assert track["limit"] == pytest.approx(0.6)

    troupe("convert", old, "-o", "voices")
    assert np.array_equal(read_wav(tmp_path / "voices/cin_dock.wav")[1], heard(old, scene, "dock_mix"))
    with (tmp_path / "voices/lines.csv").open() as work_list:
        assert [row["kind"] for row in csv.DictReader(work_list)] == ["cutscene"]
    troupe("dub", old, "voices", "-o", new)
    assert new.read_bytes() == old.read_bytes()

    write_wav(tmp_path / "cin_dock final mix.wav", 48000, np.append(np.zeros(4800), syllables(48000, 1 / 3)))
    summary = troupe("dub", old, "cin_dock final mix.wav", "--trim", "--rate", 8000, "-o", new).stdout
    assert "no real cutscene" in summary
    sound = heard(new, scene, "dock_mix")
    assert snr(np.append(np.zeros(2205), syllables(RATE, 1 / 3)), sound) > 35
    assert np.abs(sound[10000:]).max() <= 1
    is_dsp = build.console == "gamecube"
    assert_only_tracks_differ(old, new, scene, ["dock_mix"], [*range(0x1C, 0x3C), *range(0x3E, 0x44)] * is_dsp)
    if is_dsp:
        first = scene.track("dock_mix", assets(new)[asset_id("cin_dock")].data)[0]
        assert entry_of(new, build, "dock_mix")[0x3E:0x44] == bytes([0, first, 0, 0, 0, 0])


@pytest.mark.parametrize("build", [CUBE, XBOX], ids=str)
def test_a_stereo_take_fills_a_left_and_a_right_track(troupe, tmp_path, build):
    scene = scene_of(build, {0: ["dock_l", "dock_r"]})
    save(tmp_path / "old.HOP", scene)
    sides = {"dock_l": syllables(RATE, 1 / 3), "dock_r": syllables(RATE, 1 / 3, -3000)}
    soundfile.write(tmp_path / "cin_dock.wav", np.column_stack([*sides.values()]).astype("i2"), RATE)
    report = troupe.json("dub", "old.HOP", "cin_dock.wav", "-o", "new.HOP")
    assert [line["name"] for line in report["lines"]] == ["cin_dock_left", "cin_dock_right"]
    for track, samples in sides.items():
        assert snr(samples, heard(tmp_path / "new.HOP", scene, track)) > 35


def test_one_language_of_several_is_replaced_and_the_bare_name_is_not_guessed(troupe, tmp_path):
    scene = scene_of(XBOX, {0: ["dock_us"], 8: ["dock_fr"]})
    save(tmp_path / "old.HOP", scene, channels=2)
    write_wav(tmp_path / "cin_dock_FR.wav", RATE, syllables(RATE, 1 / 3))
    assert "2 assets" in troupe.error("dub", "old.HOP", "cin_dock_FR.wav", "--as", "cin_dock", "-o", "new.HOP")
    troupe("dub", "old.HOP", "cin_dock_FR.wav", "-o", "new.HOP")
    assert_only_tracks_differ(tmp_path / "old.HOP", tmp_path / "new.HOP", scene, ["dock_fr"], [])
    assert np.array_equal(heard(tmp_path / "new.HOP", scene, "dock_fr")[:14700], syllables(RATE, 1 / 3).repeat(2))


def test_an_entry_that_two_cutscenes_share_keeps_its_predictors(troupe, tmp_path):
    scene, other = scene_of(CUBE), scene_of(CUBE, name="cin_ship")
    save(tmp_path / "old.HOP", scene, other)
    write_wav(tmp_path / "cin_dock.wav", RATE, syllables(RATE, 1 / 3))
    report = troupe.json("dub", "old.HOP", "cin_dock.wav", "-o", "new.HOP")
    assert [line["name"] for line in report["undubbed"]] == ["cin_ship"]
    assert_only_tracks_differ(tmp_path / "old.HOP", tmp_path / "new.HOP", scene, ["dock_mix"], [0x3F])
    assert snr(syllables(RATE, 1 / 3), heard(tmp_path / "new.HOP", scene, "dock_mix")) > 35


def test_the_picture_limits_the_length(troupe, tmp_path):
    save(tmp_path / "old.HOP", scene_of(XBOX))
    write_wav(tmp_path / "cin_dock.wav", RATE, syllables(RATE, 2 / 3))
    assert "room for 0.60 s" in troupe.error("dub", "old.HOP", "cin_dock.wav", "-o", "new.HOP")
    assert 1 < troupe.json("dub", "old.HOP", "cin_dock.wav", "--fit", "-o", "new.HOP")["lines"][0]["speed"] < 1.15
    write_wav(tmp_path / "cin_dock.wav", RATE, np.append(syllables(RATE, 1 / 3), np.zeros(3 * RATE)))
    assert troupe.codes("dub", "old.HOP", "cin_dock.wav", "-o", "new.HOP") == []


def test_a_mod_keeps_its_cutscene_and_a_new_layout_keeps_it_aligned(troupe, tmp_path):
    scene, other = scene_of(CUBE), scene_of(CUBE, {0: ["ship_mix"]}, "cin_ship")
    scene.data += bytes(8)
    save(tmp_path / "old.HOP", scene, other)
    for name in ("cin_dock", "cin_ship"):
        write_wav(tmp_path / f"{name}.wav", RATE, syllables(RATE, 1 / 3))
        report = troupe.json("dub", "old.HOP", f"{name}.wav", "-o", "mod/")
    assert report["undubbed"] == []
    troupe("convert", "mod/old.HOP", "--repack", "-o", "packed.HOP")
    packed = troupe.json("info", "packed.HOP")["files"][0]["assets"]
    assert [asset["offset"] % 32 for asset in packed if asset["type"] == "CSN "] == [0, 0]
    assert snr(syllables(RATE, 1 / 3), heard(tmp_path / "packed.HOP", scene, "dock_mix")) > 35


@pytest.mark.parametrize("seed", range(6))
def test_any_slices_take_a_track_and_give_it_back(troupe, tmp_path, seed):
    random = np.random.default_rng(seed)
    sizes = tuple(int(size) for size in random.integers(1, 1500, random.integers(1, 7)) * 2)
    scene = Cutscene(BUILDS[1 + seed % 2 * 2], "cin_dock", {0: ["dock_mix"]}, sizes, seconds=9)
    save(tmp_path / "old.HOP", scene)
    samples = random.integers(-9000, 9000, sum(sizes) // 2)
    write_wav(tmp_path / "cin_dock.wav", RATE, samples)
    troupe("dub", "old.HOP", "cin_dock.wav", "-o", "new.HOP")
    assert np.array_equal(heard(tmp_path / "new.HOP", scene, "dock_mix"), samples)
    assert_only_tracks_differ(tmp_path / "old.HOP", tmp_path / "new.HOP", scene, ["dock_mix"], [])


def with_word(at, value):
    def damage(scene):
        start = at(scene)
        scene.data = scene.data[:start] + scene.build.pack("I", value) + scene.data[start + 4 :]
        scene.header = scene.data[: len(scene.header)]

    return damage


def chunk_offset(index):
    return lambda scene: len(scene.header) - 20 - 4 * (len(scene.offsets) - index)


DOUBTS = {
    "doesn't open with CTSN": with_word(lambda _: 0, 0),
    "not its own": with_word(lambda _: 4, 1),
    "doesn't fit its counts": with_word(lambda _: 8, 2**32 - 1),
    "first time chunk": with_word(chunk_offset(0), 2048),
    "offset 1 is 0x3010": with_word(chunk_offset(1), 0x3010),
    "offset 2 is 0x800": with_word(chunk_offset(2), 0x800),
    "offset 4 is 0x800000": with_word(chunk_offset(4), 0x800000),
    "has the number 7": with_word(lambda scene: scene.offsets[1] + 12, 7),
    "it ends at nan": with_word(lambda scene: scene.offsets[1] + 4, 0x7FC00000),
    "record 0 ends outside": with_word(lambda scene: scene.offsets[2] + 24, 2**32 - 1),
    "CTOC": lambda scene: setattr(scene, "header", scene.header[:-1] + b"\x09"),
    "no entry": lambda scene: setattr(scene, "slices", {"another": []}),
}


@pytest.mark.parametrize("build", [CUBE, XBOX], ids=str)
@pytest.mark.parametrize("cause", DOUBTS)
def test_any_doubt_refuses_the_cutscene(troupe, tmp_path, build, cause):
    scene = scene_of(build)
    DOUBTS[cause](scene)
    save(tmp_path / "old.HOP", scene)
    write_wav(tmp_path / "cin_dock.wav", RATE, syllables(RATE, 1 / 3))
    assert cause in troupe.error("dub", "old.HOP", "cin_dock.wav", "-o", "new.HOP")


@pytest.mark.parametrize(
    ("scene", "cause"),
    [(scene_of(CUBE, sizes=(0x804, 0x800)), "middle of a frame"), (scene_of(Build("tssm", "ps2")), "isn't known")],
)
def test_every_command_says_why_it_leaves_a_cutscene_out(troupe, tmp_path, scene, cause):
    parts = cutscene_assets([scene], RATE)
    (tmp_path / "old.HOP").write_bytes(scene.build.archive(parts if scene.build == CUBE else parts[:-1]))
    assert cause in troupe("info", "old.HOP").stdout
    assert "cutscene.unknown-layout" in troupe.codes("check", "old.HOP")
    assert cause in troupe("convert", "old.HOP", "-o", "voices").stderr
    assert cause in troupe.error("convert", "old.HOP", "--select", "cin_dock", "-o", "x.wav")


@pytest.mark.parametrize("build", BUILDS, ids=str)
def test_a_track_is_not_reported_as_a_missing_sound(troupe, tmp_path, build):
    save(tmp_path / "old.HOP", scene_of(build))
    assert "sound.no-asset" not in troupe.codes("check", "old.HOP")


def test_the_entry_of_a_track_whose_cutscene_is_gone_is_reported(troupe, tmp_path):
    (tmp_path / "old.HOP").write_bytes(XBOX.archive(cutscene_assets([scene_of(XBOX)], RATE)[-1:]))
    assert "sound.no-asset" in troupe.codes("check", "old.HOP")


def test_films_are_named_and_a_finished_one_is_put(troupe, examples, tmp_path):
    for folder, film in [("game", b"BIKi old"), ("films", b"BIKi new")]:
        (tmp_path / folder / "FMV").mkdir(parents=True)
        (tmp_path / folder / "FMV/story1.BIK").write_bytes(film + bytes(64))
    (tmp_path / "game/demo.HOP").write_bytes((examples / "evilengine/demo.HOP").read_bytes())
    takes = examples / "evilengine/takes"
    assert "These stay as they are:\n  FMV/story1.BIK\n" in troupe("dub", "game", takes, "-o", "mod").stdout
    assert "troupe put" in troupe("dub", "game", takes, "films", "-o", "mod").stderr
    troupe("put", "game", "films", "-o", "mod")
    assert (tmp_path / "mod/FMV/story1.BIK").read_bytes().startswith(b"BIKi new")
    assert (tmp_path / "mod/demo.HOP").exists()

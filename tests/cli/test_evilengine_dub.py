"""dub, on one archive and on a game folder."""

import shutil
import struct

import numpy as np
import pytest
from evilengine_reference import (
    asset_id,
    assets,
    changed_assets,
    curves,
    read_wav,
    snr,
    syllables,
    write_wav,
)


@pytest.fixture
def takes(examples):
    return examples / "evilengine/takes"


def exported(troupe, archive, sound):
    troupe("convert", archive, "--select", sound, "-o", "exported.wav")
    return read_wav(troupe.folder / "exported.wav")


def without(archive, asset):
    """The archive's bytes, with an asset turned into a type that troupe passes over."""
    key = struct.pack(">I", asset_id(asset))
    kind = assets(archive)[asset_id(asset)].type.encode()
    return archive.read_bytes().replace(key + kind, key + b"GONE")


@pytest.mark.parametrize(
    ("archive", "order", "header", "options"),
    [
        ("bfbb-gamecube/db06.HOP", ">", 4, []),
        ("bfbb-xbox/chuck.HIP", "<", 4, []),
        ("tssm-gamecube/crate_hover.hip", ">", 4, ["--game", "tssm"]),
        ("tssm-gamecube/anemone.HIP", ">", 8, ["--game", "rotu", "--rate", 24000]),
        ("tssm-xbox/fb03.HOP", "<", 4, []),
        ("scooby-gamecube/bat.hip", None, None, []),
    ],
)
def test_dubs_a_real_archive_and_nothing_else(troupe, samples, tmp_path, archive, order, header, options):
    original = samples / "heavy-iron" / archive
    sounds = troupe.json("info", original)["files"][0]["sounds"]
    old = [sound for sound in sounds if sound["has_audio"]][-2]
    rate = options[-1] if "--rate" in options else old["rate"]
    write_wav(tmp_path / f"{old['id'].lower()}.WAV", 48000, syllables(48000, 0.71))
    troupe("dub", original, f"{old['id'].lower()}.WAV", *options, "-o", "out.HIP")
    if order and not old["streamed"]:  # A sound effect gets a curve only on request.
        assert "JAW " not in {asset.type for asset in assets(tmp_path / "out.HIP").values()}
        troupe("lipsync", "out.HIP", "--select", old["id"], *options[:2], "-o", "out.HIP")

    troupe("convert", original, "-o", "before")
    troupe("convert", "out.HIP", "-o", "after")
    before, after = (
        {path.stem: path.read_bytes() for path in (tmp_path / x).glob("*.wav")} for x in ("before", "after")
    )
    assert {name for name in before if before[name] != after[name]} == {old["name"]}
    new_rate, heard = read_wav(tmp_path / "after" / f"{old['name']}.wav")
    assert new_rate == rate
    assert snr(syllables(rate, 0.7), heard) > 35

    kinds = {asset.name: asset.type for asset in assets(tmp_path / "out.HIP").values()}
    changed = changed_assets(original, tmp_path / "out.HIP") - {old["name"]}
    assert sorted(kinds[name] for name in changed) == (["JAW ", "SNDI"] if order else ["SNDI"])
    if order:
        curve = curves(tmp_path / "out.HIP", order, header)[int(old["id"], 16)]
        assert len(curve) == 60 * len(heard) // rate
        assert max(curve) == (255 if header == 4 else 63)
    findings = troupe.json("check", "out.HIP", *options[:2])["findings"]
    assert not [each for each in findings if each["code"].startswith("jaw.") or each["member"] == old["name"]]


def test_the_curve_is_that_of_lipsync_whatever_the_threads(troupe, demo, takes, tmp_path):
    troupe("dub", demo, takes, "--gain", 0.5, "--jobs", 1, "-o", "one.HOP")
    troupe("dub", demo, takes, "--gain", 0.5, "--jobs", 3, "-o", "three.HOP")
    troupe("lipsync", takes, "--gain", 0.5, "--base", demo, "-o", "curves.HOP")
    assert (tmp_path / "one.HOP").read_bytes() == (tmp_path / "three.HOP").read_bytes()
    assert curves(tmp_path / "one.HOP") == curves(tmp_path / "curves.HOP") != curves(demo)


def test_the_summary_names_what_is_left_and_what_is_long(troupe, demo, tmp_path):
    write_wav(tmp_path / "takes/mate002.wav", 8000, syllables(8000, 2))
    write_wav(tmp_path / "takes/act 1/CAPT001.wav", 8000, syllables(8000, 2))
    (tmp_path / "takes/lines.csv").write_text("name\n")
    text = troupe("dub", demo, "takes", "--dry-run", "-o", "out.HOP").stdout
    assert not (tmp_path / "out.HOP").exists()
    assert "Would dub 2 lines" in text
    assert "  MATE002 (2.0 s, was 1.0 s)\n" in text
    assert "  CAPT002, MATE001\n" in text
    assert "can't dub films" in text
    report = troupe.json("dub", demo, "takes", "--dry-run")
    assert {line["name"]: line["much_longer"] for line in report["lines"]} == {"MATE002": True, "CAPT001": False}


@pytest.mark.parametrize(
    ("name", "cause"),
    [("CAPT01.wav", 'did you mean "CAPT001"'), ("CAPT002.wav", "cut short"), ("CAPT002.m4a", "can't be read")],
)
def test_a_bad_take_stops_everything_unless_skipped(troupe, demo, tmp_path, name, cause):
    write_wav(tmp_path / "takes/MATE001.wav", 8000, syllables(8000, 1))
    good = (tmp_path / "takes/MATE001.wav").read_bytes()
    (tmp_path / "takes" / name).write_bytes(good[:4000] if name.endswith(".wav") else b"nothing that decodes")
    message = troupe.error("dub", demo, "takes", "-o", "out.HOP")
    assert f"takes/{name}: " in message
    assert cause in message
    assert name in troupe("dub", demo, "takes", "--skip-unmatched", "-o", "out.HOP").stderr
    assert changed_assets(demo, tmp_path / "out.HOP") == {"MATE001", "sound_info", "DEMO.jaw data"}


def test_two_takes_of_one_line_are_refused(troupe, demo, takes, tmp_path):
    shutil.copy(takes / "CAPT001.opus", tmp_path / "AEED0C9B.opus")
    assert "both takes" in troupe.error("dub", demo, takes, "AEED0C9B.opus", "-o", "out.HOP")


def test_loudness_is_matched_only_on_request(troupe, demo, tmp_path):
    rate, old = exported(troupe, demo, "MATE002")
    write_wav(tmp_path / "quiet.wav", rate, old / 8)
    for options, ratio in [([], 1 / 8), (["--match-loudness"], 1)]:
        troupe("dub", demo, "quiet.wav", "--as", "MATE002", *options, "-o", "out.HOP")
        assert np.std(exported(troupe, "out.HOP", "MATE002")[1]) == pytest.approx(np.std(old) * ratio, rel=0.03)


def test_a_game_folder_gets_every_copy_and_only_what_changed(troupe, demo, takes, tmp_path):
    game = tmp_path / "game"
    (game / "aa").mkdir(parents=True)
    shutil.copy(demo, game / "whole.HOP")
    (game / "aa/aa01.HOP").write_bytes(without(demo, "DEMO.jaw data"))
    (game / "aa/aa01.HIP").write_bytes(without(demo, "sound_info"))
    (game / "other.HIP").write_bytes(without(game / "aa/aa01.HOP", "sound_info"))
    troupe("dub", "game", takes / "CAPT001.opus", "-o", "mod")

    written = [path.relative_to(tmp_path / "mod") for path in (tmp_path / "mod").rglob("*.H*")]
    assert {path.as_posix(): changed_assets(game / path, tmp_path / "mod" / path) for path in written} == {
        "whole.HOP": {"CAPT001", "sound_info", "DEMO.jaw data"},
        "aa/aa01.HOP": {"CAPT001", "sound_info"},
        "aa/aa01.HIP": {"DEMO.jaw data"},
    }
    assert curves(tmp_path / "mod/aa/aa01.HIP") == curves(tmp_path / "mod/whole.HOP")

    troupe("dub", "mod", takes / "CAPT001.opus", "-o", "again")
    assert not (tmp_path / "again").exists()
    assert "folder" in troupe.error("dub", "game", takes, "-o", "one.HOP", status=2)


def test_a_take_can_be_aimed_at_one_archive(troupe, demo, tmp_path):
    (tmp_path / "game").mkdir()
    for name in ["a.HOP", "b.HOP"]:
        shutil.copy(demo, tmp_path / "game" / name)
    write_wav(tmp_path / "takes/MATE001.wav", 22050, syllables(22050, 1))
    write_wav(tmp_path / "takes/b.HOP/MATE001.wav", 22050, syllables(22050, 2))
    troupe("dub", "game", "takes", "-o", "game")
    assert [len(curves(tmp_path / "game" / name)[asset_id("MATE001")]) for name in ["a.HOP", "b.HOP"]] == [60, 120]

    troupe("convert", "game", "--select", "MATE001", "--select", "MATE002", "-o", "voices")
    files = {path.relative_to(tmp_path / "voices").as_posix() for path in (tmp_path / "voices").rglob("*.wav")}
    assert files == {"MATE001.wav", "MATE002.wav", "b.HOP/MATE001.wav"}


def test_a_new_table_avoids_the_id_of_its_companion_s(troupe, demo, takes, tmp_path):
    shutil.copy(demo, tmp_path / "demo.HOP")
    renamed = struct.pack(">I", asset_id("DEMO.jaw data")), struct.pack(">I", 1)
    (tmp_path / "demo.HIP").write_bytes(without(demo, "DEMO.jaw data").replace(*renamed))
    troupe("dub", "demo.HIP", takes, "-o", "out.HIP")
    assert assets(tmp_path / "out.HIP")[asset_id("DEMO_2.jaw data")][:4] == ("JAW ", "DEMO_2.jaw data", 2, 0)


def test_an_archive_is_never_ported(troupe, demo, takes):
    assert "GameCube" in troupe.error("dub", demo, takes, "--platform", "xbox", "-o", "out.HOP", status=2)


def test_warns_of_a_curve_in_boot_that_it_can_t_reach(troupe, demo, takes, tmp_path):
    (tmp_path / "aa").mkdir()
    shutil.copy(demo, tmp_path / "aa/aa01.HOP")
    shutil.copy(demo, tmp_path / "boot.HIP")
    findings = troupe.json("dub", "aa/aa01.HOP", takes / "MATE001.opus", "-o", "out.HOP")["findings"]
    assert [each["code"] for each in findings] == ["dub.shadowed"]


def test_several_archives_stand_for_a_game_and_a_missing_one_is_named(troupe, demo, takes, tmp_path):
    (tmp_path / "aa01.HOP").write_bytes(without(demo, "DEMO.jaw data"))
    (tmp_path / "aa01.HIP").write_bytes(without(demo, "sound_info"))
    assert "it is in aa01.HOP" in troupe.error("dub", "aa01.HIP", takes, "-o", "out.HIP")
    troupe("dub", "aa01.HIP", "aa01.HOP", takes / "CAPT001.opus", "-o", "mod")
    assert changed_assets(tmp_path / "aa01.HIP", tmp_path / "mod/aa01.HIP") == {"DEMO.jaw data"}
    assert changed_assets(tmp_path / "aa01.HOP", tmp_path / "mod/aa01.HOP") == {"CAPT001", "sound_info"}


@pytest.mark.parametrize("name", ["MATE001.wav.wav", "mate001.wav.opus", "MATE001 .wav", "0x021b7044.wav", "MATE001"])
def test_takes_match_as_people_name_them(troupe, demo, takes, tmp_path, name):
    shutil.copy(takes / "MATE001.opus", tmp_path / name)
    assert [line["name"] for line in troupe.json("dub", demo, name, "--dry-run")["lines"]] == ["MATE001"]


@pytest.mark.parametrize("output", ["MATE001.opus", "out.json", "out.jaw"])
def test_an_archive_never_takes_another_kind_of_file_s_name(troupe, demo, takes, tmp_path, output):
    shutil.copy(takes / "MATE001.opus", tmp_path)
    assert ".HOP" in troupe.error("dub", demo, "MATE001.opus", "-o", output, status=2)


def test_a_damaged_archive_in_the_game_stops_it_unless_skipped(troupe, demo, takes, tmp_path):
    (tmp_path / "game").mkdir()
    shutil.copy(demo, tmp_path / "game")
    (tmp_path / "game/cut.HOP").write_bytes(demo.read_bytes()[:5000])
    assert "game/cut.HOP: at 0x" in troupe.error("dub", "game", takes, "-o", "mod")
    findings = troupe.json("dub", "game", takes, "--skip-unmatched", "-o", "mod")["findings"]
    assert [(each["code"], each["file"]) for each in findings] == [("dub.skipped", "game/cut.HOP")]
    assert [path.name for path in (tmp_path / "mod").iterdir()] == ["demo.HOP"]


def test_the_summary_names_exports_that_weren_t_changed(troupe, demo, tmp_path):
    troupe("convert", demo, "--select", "MATE001", "--select", "MATE002", "-o", "voices")
    write_wav(tmp_path / "voices/MATE001.wav", 8000, syllables(8000, 1))
    assert "remove these from the takes:\n  MATE002\n" in troupe("dub", demo, "voices", "--dry-run").stdout


def test_a_new_table_takes_its_variant_from_the_game_s_other_archives(troupe, samples, tmp_path):
    (tmp_path / "game").mkdir()
    shutil.copy(samples / "heavy-iron/tssm-gamecube/crate_hover.hip", tmp_path / "game")
    sound = troupe.json("info", "game")["files"][0]["sounds"][0]["id"]
    write_wav(tmp_path / f"{sound}.wav", 8000, syllables(8000, 1))
    assert "jaw.unknown-game" in troupe("lipsync", "game", "--select", sound, "-o", "guess").stderr

    blank = samples / "heavy-iron/tssm-gamecube/blank.HOP"
    troupe("lipsync", f"{sound}.wav", "--as", "other", "--game", "rotu", "--base", blank, "-o", "game/boot.HIP")
    assert not troupe("lipsync", "game", "--select", sound, "-o", "mod").stderr
    assert max(curves(tmp_path / "mod/crate_hover.hip", header=8)[int(sound, 16)]) == 63


def test_dubbing_a_modded_archive_brings_no_new_warning(troupe, samples, tmp_path):
    original = samples / "heavy-iron/bfbb-gamecube/tiki_floating.HIP"
    troupe("convert", original, "-o", "voices")
    troupe("dub", original, "voices", "-o", "out.HIP")
    assert {each["severity"] for each in troupe.json("check", "out.HIP")["findings"]} == {"note"}

"""Ordinary work on a Heavy Iron mod loses nothing, and its summary is true."""

import shutil
import struct

import pytest

LONG = "dub.much-longer"  # The takes here say more than the lines do.


@pytest.fixture
def game(examples, tmp_path):
    (tmp_path / "game").mkdir()
    shutil.copy(examples / "evilengine/demo.HOP", tmp_path / "game")
    for name in ("CAPT001", "MATE001"):
        shutil.copy(examples / "evilengine/hello.wav", tmp_path / f"{name}.wav")


def assets_of(troupe, archive):
    folder = troupe.folder / "assets"
    shutil.rmtree(folder, ignore_errors=True)
    troupe("extract", archive, "-o", folder)
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def names(items):
    return {item["name"] for item in items}


@pytest.mark.parametrize("source", ["game", "game/demo.HOP"])
def test_one_more_line_keeps_the_others_of_a_mod(troupe, game, source):
    troupe("dub", "game", "CAPT001.wav", "MATE001.wav", "-o", "together")
    troupe("dub", source, "CAPT001.wav", "-o", "mod/")
    report = troupe.json("dub", source, "MATE001.wav", "-o", "mod")
    assert assets_of(troupe, "mod/demo.HOP") == assets_of(troupe, "together/demo.HOP")
    assert names(report["undubbed"])
    assert not names(report["undubbed"]) & {"CAPT001", "MATE001"}


def test_put_and_curves_add_to_a_mod_too(troupe, game, tmp_path):
    troupe("dub", "game", "CAPT001.wav", "-o", "mod")
    dubbed = assets_of(troupe, "mod/demo.HOP")["CAPT001"]
    (tmp_path / "hint.txt").write_text("Jump!")
    troupe("put", "game/demo.HOP", "hint.txt", "--type", "TEXT", "-o", "mod")
    troupe("lipsync", "MATE001.wav", "--base", "game/demo.HOP", "-o", "mod")
    assets = assets_of(troupe, "mod/demo.HOP")
    assert assets["CAPT001"] == dubbed
    assert b"Jump!" in assets["hint.txt"]


def test_a_named_output_says_which_lines_it_loses_and_the_advice_keeps_them(troupe, game):
    troupe("dub", "game/demo.HOP", "CAPT001.wav", "-o", "out.HOP")
    assert troupe.codes("dub", "game/demo.HOP", "CAPT001.wav", "-o", "out.HOP") == [LONG]
    assert troupe.codes("dub", "game/demo.HOP", "MATE001.wav", "-o", "out.HOP") == [LONG, "dub.replaces-dub"]
    mate = assets_of(troupe, "out.HOP")["MATE001"]
    assert troupe.codes("dub", "out.HOP", "CAPT001.wav", "-o", "out.HOP") == [LONG]
    assert assets_of(troupe, "out.HOP")["MATE001"] == mate


def test_exported_lines_that_nobody_recorded_are_still_undubbed(troupe, game, tmp_path):
    troupe("convert", "game", "-o", "voices")
    everything = {path.stem for path in (tmp_path / "voices").glob("*.wav")}
    shutil.copy(tmp_path / "MATE001.wav", tmp_path / "voices")
    left = names(troupe.json("dub", "game", "voices", "--dry-run")["undubbed"])
    assert "CAPT001" in left
    assert left <= everything - {"MATE001"}


def test_one_run_names_both_unmatched_and_unreadable_takes(troupe, game, tmp_path):
    (tmp_path / "CAPT001.wav").write_text("Not a recording.")
    shutil.copy(tmp_path / "MATE001.wav", tmp_path / "nobody.wav")
    message = troupe.error("dub", "game", "CAPT001.wav", "MATE001.wav", "nobody.wav", "-o", "mod")
    assert "CAPT001.wav: " in message
    assert "nobody.wav: " in message


def test_a_sound_effect_gets_no_curve_until_it_is_asked_for(troupe, samples, examples):
    boot = samples / "heavy-iron-dubbing/bfbb-gamecube/boot.HIP"
    before = troupe.json("info", boot)["files"][0]
    effect = next(sound["name"] for sound in before["sounds"] if not sound["streamed"] and not sound["words"])
    report = troupe.json("dub", boot, examples / "evilengine/hello.wav", "--as", effect, "-o", "boot.HIP")
    assert report["lines"][0]["curve"] == "none"
    assert troupe.json("info", "boot.HIP")["files"][0]["tables"] == before["tables"]
    troupe("lipsync", "boot.HIP", "--select", effect, "-o", "boot.HIP")
    assert effect in names(troupe.json("info", "boot.HIP")["files"][0]["tables"][0]["curves"])


@pytest.mark.parametrize(
    "saved",
    [
        "¡Salta, señor!".encode(),
        "¡Salta, señor!\r\n".encode("utf-8-sig"),
        "¡Salta, señor!".encode("utf-16"),
        struct.pack(">I", 5) + "¡Salta, señor!\0\0".encode("cp1252"),
        struct.pack(">I", 40) + "¡Salta, señor!\0".encode("cp1252"),
    ],
)
def test_a_text_gets_its_length(troupe, game, tmp_path, saved):
    (tmp_path / "hint").write_bytes(saved)
    troupe("put", "game/demo.HOP", "hint", "--type", "TEXT", "-o", "out.HOP")
    assert assets_of(troupe, "out.HOP")["hint"] == struct.pack(">I", 14) + "¡Salta, señor!\0\0".encode("cp1252")
    assert troupe.codes("check", "out.HOP") == []


def test_check_finds_a_wrong_text_length_and_the_advice_repairs_it(troupe, game, tmp_path):
    (tmp_path / "hint").write_text("Jump now")
    troupe("put", "game/demo.HOP", "hint", "--type", "TEXT", "-o", "out.HOP")
    whole = (tmp_path / "out.HOP").read_bytes()
    (tmp_path / "out.HOP").write_bytes(whole.replace(b"\x08Jump now", b"\x04Jump now"))
    assert "text.wrong-length" in troupe.codes("check", "out.HOP")
    troupe("extract", "out.HOP", "--select", "hint", "-o", "texts")
    troupe("put", "out.HOP", "texts/hint", "-o", "out.HOP")
    assert (tmp_path / "out.HOP").read_bytes() == whole
    assert "troupe extract" in troupe.error("convert", "out.HOP", "--select", "hint", "-o", "hint.json")


def test_put_checks_the_sounds_that_it_puts(troupe, game, tmp_path):
    (tmp_path / "CAPT001").write_bytes(assets_of(troupe, "game/demo.HOP")["CAPT001"][:64])
    assert troupe.codes("put", "game/demo.HOP", "CAPT001", "-o", "out.HOP") == ["sound.short-data"]


def test_put_writes_no_archive_with_more_sound_tables_than_troupe_reads(troupe, game, tmp_path):
    (tmp_path / "tables").mkdir()
    for number in range(64):
        (tmp_path / f"tables/{number}").write_bytes(bytes(16))
    assert "65 sound tables" in troupe.error("put", "game/demo.HOP", "tables", "--type", "SNDI", "-o", "out.HOP")

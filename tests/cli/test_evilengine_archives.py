"""info, check, extract, put and the export of sounds."""

import csv
import hashlib
import json
import shutil
import struct

import pytest
from evilengine_reference import asset_id, assets, changed_assets, curves, read_wav

PLATFORMS = {"GameCube": "gamecube", "Xbox": "xbox", "PS2": "ps2", "Unknown": "gamecube"}
GAMES = {"BFBB": "bfbb", "Incredibles": "tssm", "RatProto": "ratatouille", "Scooby": "scooby", "Unknown": None}


@pytest.fixture
def heavy_iron(samples):
    return samples / "heavy-iron"


def work_list(folder):
    with (folder / "lines.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_every_sample_agrees_with_hiphopfile(troupe, heavy_iron):
    archives = [file for file in troupe.json("info", heavy_iron)["files"] if file["format"] == "hip"]
    assert len(archives) == 137
    for archive in archives:
        relative = archive["path"].removeprefix(f"{heavy_iron}/")
        expected = json.loads((heavy_iron / "expected" / f"{relative}.assets.json").read_text())
        keys = ["id", "type", "offset", "size", "plus", "flags", "alignment", "name", "checksum"]
        for row in expected["assets"]:
            row[5] %= 2**32  # HipHopFile prints the flags signed.
        assert sorted([asset[key] for key in keys] for asset in archive["assets"]) == sorted(expected["assets"])
        assert [{key: layer[key] for key in ("type", "assets")} for layer in archive["layers"]] == expected["layers"]
        assert archive["platform"] == PLATFORMS[expected["platform"]]
        # Without a date nothing tells the later games apart, and there HipHopFile only guesses.
        is_guess = expected["game"] == "Incredibles" and archive["created"] == ""
        assert archive["game"] == (None if is_guess else GAMES[expected["game"]])


def test_every_sound_agrees_with_vgmstream(troupe, heavy_iron, tmp_path):
    troupe("convert", heavy_iron, "-o", "voices")
    files = {(row["archive"], row["id"]): row["file"] for row in work_list(tmp_path / "voices")}
    checked = 0
    for listing in (heavy_iron / "expected").rglob("*.sounds.json"):
        archive = listing.relative_to(heavy_iron / "expected").as_posix().removesuffix(".sounds.json")
        for sound in json.loads(listing.read_text()):
            rate, samples = read_wav(tmp_path / "voices" / files[archive, sound["id"]])
            assert (rate, hashlib.sha256(samples.tobytes()).hexdigest()) == (sound["rate"], sound["pcm_sha256"])
            checked += 1
    assert checked == 222


def test_no_sample_has_an_error(troupe, heavy_iron):
    report = troupe.json("check", heavy_iron)
    assert (report["checked"], report["errors"]) == (138, 0)
    unlisted = {finding["file"] for finding in report["findings"] if finding["code"] == "hip.no-layer"}
    assert unlisted == {str(heavy_iron / "bfbb-gamecube/db06.HOP")}


def test_the_work_list_takes_words_from_the_level_s_other_archive(troupe, heavy_iron, tmp_path):
    shutil.copy(heavy_iron / "bfbb-gamecube/db06.HOP", tmp_path)
    shutil.copy(heavy_iron / "bfbb-xbox/db06.HIP", tmp_path)
    troupe("convert", "db06.HOP", "-o", "voices")
    rows = {row["name"]: row for row in work_list(tmp_path / "voices")}
    sounds = json.loads((heavy_iron / "expected/bfbb-gamecube/db06.HOP.sounds.json").read_text())
    (length,) = (sound["samples"] / sound["rate"] for sound in sounds if sound["id"] == "B4CB1801")
    assert rows["PSDB06011"] == {
        "name": "PSDB06011",
        "id": "B4CB1801",
        "archive": "db06.HOP",
        "seconds": f"{length:.3f}",
        "curve": "yes",
        "speaker": "patrick",
        "words": "Yes?",
        "character": "patrick",
        "file": "PSDB06011.wav",
        "kind": "speech",
        "take": "",
    }
    assert (rows["SBDB027"]["speaker"], rows["DB_amb_loop"]["curve"]) == ("pc", "no")
    assert sum(row["curve"] == "yes" for row in rows.values()) == 17


@pytest.mark.parametrize("name", ["bfbb-gamecube/mnu3.HIP", "bfbb-xbox/hb00.HIP", "tssm-xbox/bb02.HIP"])
def test_putting_the_old_asset_back_restores_a_studio_archive(troupe, heavy_iron, tmp_path, name):
    original = heavy_iron / name
    key, asset = next(iter(assets(original).items()))
    (tmp_path / "junk").write_bytes(b"x" * 5001)
    troupe("put", original, "junk", "--as", f"{key:08x}", "-o", "edited.HIP")
    assert changed_assets(original, tmp_path / "edited.HIP") == {asset.name}
    troupe("extract", original, "-o", "assets")
    troupe("put", "edited.HIP", "assets", "-o", "restored.HIP")
    assert (tmp_path / "restored.HIP").read_bytes() == original.read_bytes()


def test_extract_writes_assets_as_stored(troupe, demo, tmp_path):
    troupe("extract", demo, "-o", "assets")
    files = {path.name: path.read_bytes() for path in (tmp_path / "assets").iterdir()}
    assert files == {asset.name: asset.data for asset in assets(demo).values()}


def test_put_adds_an_asset_of_the_type_that_it_can_tell(troupe, demo, tmp_path):
    (tmp_path / "crate.dff").write_bytes(b"123456789")
    (tmp_path / "hint").write_bytes(b"x")
    troupe("put", demo, "crate.dff", "-o", "one.HOP")
    troupe("put", "one.HOP", "hint", "--type", "text", "-o", "two.HOP")
    added = assets(tmp_path / "two.HOP")
    assert added[asset_id("crate.dff")] == ("MODL", "crate.dff", 5, 0, 0x0376E6E7, b"123456789")
    assert added[asset_id("hint")].type == "TEXT"
    assert changed_assets(demo, tmp_path / "two.HOP") == {"crate.dff", "hint"}
    assert troupe.json("check", "two.HOP")["findings"] == []


def test_put_stops_at_a_misspelt_name_and_warns_of_raw_audio(troupe, demo, examples, tmp_path):
    (tmp_path / "dock_txt").write_bytes(b"x")
    assert 'did you mean "dock_text"' in troupe.error("put", demo, "dock_txt", "-o", "out.HOP")
    assert "troupe dub" in troupe("put", demo, examples / "evilengine/takes/CAPT001.opus", "-o", "out.HOP").stderr


def test_one_sound_needs_a_name(troupe, demo):
    assert "--select" in troupe.error("convert", demo, "-o", "x.wav", status=2)
    assert '"CAPT001"' in troupe.error("convert", demo, "--select", "CAPT01", "-o", "x.wav")


def test_an_unedited_export_changes_no_byte(troupe, demo, tmp_path):
    troupe("convert", demo, "-o", "demo.json")
    troupe("convert", demo, "--select", "capt001", "-o", "CAPT001.wav")
    troupe("convert", demo, "--select", "capt001", "-o", "CAPT001.csv")
    troupe("convert", demo, "-o", "demo.jaw")
    for export in ["demo.json", "CAPT001.wav", "CAPT001.csv", "demo.jaw"]:
        troupe("convert", export, "--base", demo, "-o", "out.HOP")
        assert (tmp_path / "out.HOP").read_bytes() == demo.read_bytes(), export


@pytest.mark.parametrize("name", ["scooby-gamecube/bat.hip", "bfbb-gamecube/db06.HOP", "tssm-xbox/mnuc.HIP"])
def test_unedited_json_leaves_a_modded_archive_as_it_is(troupe, heavy_iron, tmp_path, name):
    troupe("convert", heavy_iron / name, "-o", "listing.json")
    troupe("convert", "listing.json", "--base", heavy_iron / name, "-o", "out.HIP")
    assert (tmp_path / "out.HIP").read_bytes() == (heavy_iron / name).read_bytes()


def test_repack_mends_a_modded_archive(troupe, heavy_iron):
    modded = heavy_iron / "bfbb-gamecube/bb01.HIP"
    assert "hip.layer-gap" in {finding["code"] for finding in troupe.json("check", modded)["findings"]}
    troupe("convert", modded, "--repack", "-o", "out.HIP")
    assert troupe.json("check", "out.HIP")["findings"] == []


def test_check_compares_curves_with_their_sounds(troupe, demo, tmp_path):
    (tmp_path / "CAPT001.csv").write_text("time,opening\n0,0\n0.5,255\n")
    (tmp_path / "STRANGER.csv").write_text("time,opening\n0,0\n0.5,255\n")
    troupe("convert", "CAPT001.csv", "STRANGER.csv", "--base", demo, "-o", "out.HOP")
    findings = troupe.json("check", "out.HOP")["findings"]
    index = list(curves(tmp_path / "out.HOP")).index(asset_id("CAPT001"))
    assert [(each["severity"], each["code"], each["member"], each["pointer"]) for each in findings] == [
        ("warning", "jaw.length-mismatch", "DEMO.jaw data", f"/curves/{index}"),
        ("note", "jaw.no-sound", "DEMO.jaw data", "/curves/4"),
    ]
    assert len(troupe.json("check", "out.HOP", "--select", "STRANGER")["findings"]) == 1


def test_boot_shadows_a_level_s_curve(troupe, demo, tmp_path):
    shutil.copy(demo, tmp_path / "a.HOP")
    table = struct.pack(">4I", 1, asset_id("MATE002"), 0, 60) + struct.pack("<I", 56) + bytes([51] * 56)
    (tmp_path / "boot.jaw").write_bytes(table)
    findings = troupe.json("check", "a.HOP", "boot.jaw")["findings"]
    assert [(each["code"], each["file"]) for each in findings] == [("jaw.shadowed-id", "a.HOP")]
    take = troupe.json("play", "a.HOP", "boot.jaw", "--select", "MATE002")
    assert take["channels"]["021B7045/jaw"][:55] == pytest.approx([0.2] * 55)


def test_levels_meet_only_when_named_together(troupe, demo, tmp_path):
    for name in ["a.HOP", "b.HOP"]:
        shutil.copy(demo, tmp_path / name)
    assert "jaw.shadowed-table" in {each["code"] for each in troupe.json("check", "a.HOP", "b.HOP")["findings"]}
    assert [each["severity"] for each in troupe.json("check", ".")["findings"]] == ["note"]


def test_a_table_for_another_platform_is_an_error(troupe, demo):
    troupe("convert", demo, "--platform", "xbox", "-o", "xbox.jaw")
    assert "jaw.wrong-format" in troupe("put", demo, "xbox.jaw", "--as", "DEMO.jaw data", "-o", "out.HOP").stderr
    assert [each["code"] for each in troupe.json("check", "out.HOP", status=1)["findings"]] == ["jaw.wrong-format"]


@pytest.mark.parametrize(
    "arguments",
    [["info"], ["play"], ["extract", "-o", "out"], ["convert", "-o", "out.json"], ["lipsync", "-o", "out.HOP"]],
)
def test_a_truncated_archive_is_refused(troupe, demo, tmp_path, arguments):
    (tmp_path / "cut.HOP").write_bytes(demo.read_bytes()[:30000])
    message = troupe.error(*arguments, "cut.HOP")
    assert "cut.HOP: at 0x" in message
    assert "past the end of the file at 0x7530" in message


def test_an_altered_table_is_refused_with_its_place(troupe, demo, examples, tmp_path):
    data = bytearray(demo.read_bytes())
    struct.pack_into(">I", data, data.index(assets(demo)[asset_id("DEMO.jaw data")].data) + 20, 0x1000)
    (tmp_path / "bad.HOP").write_bytes(data)
    message = troupe.error("dub", "bad.HOP", examples / "evilengine/takes", "-o", "out.HOP")
    assert "bad.HOP: DEMO.jaw data: entry 1 starts at 0x1034, past the end of the table" in message
    assert troupe.json("check", "bad.HOP", status=1)["errors"] == 1

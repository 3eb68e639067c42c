"""Picking lines and tables, and sending curves to each kind of output."""

import csv
import json
import shutil

import pytest
from evilengine_reference import asset_id, assets, changed_assets, curves, syllables, table_curves, write_wav

MATE001, MATE002 = asset_id("MATE001"), asset_id("MATE002")
TABLE = "DEMO.jaw data"


@pytest.fixture(autouse=True)
def demo(examples, tmp_path):
    shutil.copytree(examples / "evilengine", tmp_path, dirs_exist_ok=True)
    return tmp_path / "demo.HOP"


def write_curve(path, *openings):
    path.parent.mkdir(exist_ok=True)
    path.write_text("time,opening\n" + "".join(f"{frame / 60},{opening}\n" for frame, opening in enumerate(openings)))


def test_info_shows_only_what_is_selected(troupe):
    text = troupe("info", "demo.HOP", "--select", "mate001").stdout
    assert "Only me, with the map." in text
    assert "CAPT001" not in text
    assert "CAPT001" in troupe("info", "demo.HOP", "--select", TABLE).stdout


def test_extract_and_member_paths_take_a_name_in_any_case_or_an_id(troupe, demo, tmp_path):
    troupe("extract", "demo.HOP", "--select", "mate001", "--select", f"{MATE002:08X}", "-o", "out")
    stored = {path.read_bytes() for path in (tmp_path / "out").iterdir()}
    assert stored == {assets(demo)[sound].data for sound in (MATE001, MATE002)}
    assert len(troupe.json("play", "demo.HOP/demo.JAW data")["channels"]) == 4


def test_a_selected_curve_is_remade_alone(troupe, demo, tmp_path):
    write_curve(tmp_path / "flat/MATE001.csv", 9, 9)
    write_curve(tmp_path / "flat/MATE002.csv", 9, 9)
    troupe("convert", "flat", "--base", "demo.HOP", "-o", "flat.HOP")
    troupe("lipsync", "flat.HOP", "--select", "MATE001", "-o", "remade.HOP")
    remade = curves(tmp_path / "remade.HOP")
    assert remade[MATE002] == [9, 9]
    assert len(remade[MATE001]) == len(curves(demo)[MATE001])


def test_an_archive_s_remade_curves_reach_every_output(troupe, demo, tmp_path, validate_gltf):
    (tmp_path / "game").mkdir()
    shutil.copy(demo, tmp_path / "game")
    troupe("lipsync", "game", "-o", "mod")
    expected = curves(tmp_path / "mod/demo.HOP")
    for output in ("x.jaw", "x.json", "x.glb", "x.svg"):
        troupe("lipsync", "demo.HOP", "-o", output)
    troupe("lipsync", "demo.HOP", "--select", "MATE001", "-o", "x.csv")
    troupe("lipsync", "demo.HOP", "--base", "x.jaw", "-o", "merged.jaw")

    assert table_curves((tmp_path / "x.jaw").read_bytes()) == expected
    assert (tmp_path / "merged.jaw").read_bytes() == (tmp_path / "x.jaw").read_bytes()
    listed = json.loads((tmp_path / "x.json").read_text())["curves"]
    assert {int(curve["sound"], 16): curve["openings"] for curve in listed} == expected
    with (tmp_path / "x.csv").open() as table:
        assert [int(row["opening"]) for row in csv.DictReader(table)] == expected[MATE001]
    assert len(troupe.json("lipsync", "demo.HOP")["channels"]) == 4
    validate_gltf(tmp_path / "x.glb")


def test_the_gate_is_the_user_s_to_set(troupe, tmp_path):
    write_wav(tmp_path / "line.wav", 22050, syllables(22050, 1, level=300))

    def open_frames(gate):
        troupe("lipsync", "line.wav", "--gate", gate, "-o", "line.jaw")
        return sum(map(bool, table_curves((tmp_path / "line.jaw").read_bytes())[asset_id("line")]))

    # The tone peaks at -41 dB.
    assert open_frames("OFF") > open_frames(-50) > open_frames(-30) == 0


def test_what_else_lies_among_the_takes_picks_no_engine(troupe, examples, tmp_path):
    for name in ("cutscene.cpp", "cues.json"):
        shutil.copy(examples / "sonic" / name, tmp_path / "takes")
    assert len(troupe.json("lipsync", "takes")["channels"]) == 3
    assert len(troupe.json("dub", ".", "takes/MATE001.opus", "--dry-run")["lines"]) == 1


def test_curves_merge_into_json_and_into_a_named_table(troupe, demo, tmp_path):
    write_curve(tmp_path / "MATE001.csv", 0, 200, 0)
    troupe("convert", "demo.HOP", "--select", TABLE, "-o", "table.json")
    troupe("convert", "MATE001.csv", "--base", "table.json", "-o", "merged.json")
    troupe("convert", "merged.json", "--base", "demo.HOP", "--as", TABLE, "-o", "out.HOP")
    assert curves(tmp_path / "out.HOP") == curves(demo) | {MATE001: [0, 200, 0]}
    assert changed_assets(demo, tmp_path / "out.HOP") == {TABLE}

    troupe("convert", "MATE001.csv", "--base", "demo.HOP", "-o", "archive.json")
    troupe("convert", "archive.json", "--select", "MATE001", "-o", "one.jaw")
    assert table_curves((tmp_path / "one.jaw").read_bytes()) == {MATE001: [0, 200, 0]}


def test_of_two_curves_for_one_sound_the_first_counts(troupe, tmp_path):
    write_curve(tmp_path / "a/MATE001.csv", 0, 10)
    write_curve(tmp_path / "b/MATE001.csv", 0, 20)
    assert troupe.codes("convert", "a", "b", "-o", "x.jaw") == ["jaw.left-out"]
    assert table_curves((tmp_path / "x.jaw").read_bytes()) == {MATE001: [0, 10]}


def test_a_folder_gets_a_table_for_each_curve(troupe, demo, tmp_path):
    troupe("extract", "demo.HOP", "--select", TABLE, "-o", ".")
    troupe("convert", TABLE, "--select", "MATE001", "--select", "MATE002", "-o", "each/")
    for name in ("MATE001", "MATE002"):
        table = table_curves((tmp_path / f"each/{name}.jaw").read_bytes())
        assert table == {asset_id(name): curves(demo)[asset_id(name)]}


def test_a_folder_as_the_output_gets_the_archive_by_name(troupe, demo, tmp_path):
    (tmp_path / "there").mkdir()
    for folder in ("there", "new/"):
        troupe("dub", "demo.HOP", "takes", "-o", folder)
        assert changed_assets(demo, tmp_path / folder / "demo.HOP") > {TABLE, "MATE001"}


def test_put_tells_a_table_by_its_content_and_warns_of_a_bad_one(troupe, tmp_path):
    troupe("lipsync", "hello.wav", "-o", "extra.bin", "--to", ".JAW")
    assert troupe.codes("put", "demo.HOP", "extra.bin", "--layer", 0, "-o", "out.HOP") == []
    assert assets(tmp_path / "out.HOP")[asset_id("extra.bin")].type == "JAW "
    (tmp_path / "zzz").write_text("No table, this.")
    assert troupe.codes("put", "demo.HOP", "zzz", "--as", TABLE, "-o", "out.HOP") == ["jaw.unreadable"]
    assert troupe.codes("put", "demo.HOP", "zzz", "-o", "out.HOP") == ["hip.unknown-type"]


def test_a_silent_or_empty_take_is_named(troupe, tmp_path):
    write_wav(tmp_path / "silent/MATE001.wav", 22050, [0] * 22050)
    assert troupe.codes("dub", "demo.HOP", "silent", "-o", "out.HOP") == ["dub.silent"]
    write_wav(tmp_path / "empty/MATE001.wav", 22050, [])
    assert "holds no audio" in troupe.error("dub", "demo.HOP", "empty", "-o", "out.HOP")


def test_many_unmatched_takes_are_counted(troupe, tmp_path):
    for number in range(110):
        write_wav(tmp_path / f"other/line{number}.wav", 8000, [0] * 80)
    assert "and 90 more" in troupe.error("dub", "demo.HOP", "other", "-o", "out.HOP")


def test_scooby_doo_takes_no_curves(troupe, samples):
    bat = samples / "heavy-iron/scooby-gamecube/bat.hip"
    sound = next(each["id"] for each in troupe.json("info", bat)["files"][0]["sounds"] if each["has_audio"])
    assert "has no lip-sync" in troupe.error("lipsync", bat, "--select", sound, "-o", "out.hip")
    assert "has no lip-sync" in troupe.error("lipsync", "hello.wav", "--base", bat, "-o", "out.hip")
    assert "no mouth moves" in troupe.error("play", bat)
    assert "holds no JAW table" in troupe.error("convert", bat, "-o", "x.jaw")


def test_curves_without_their_sounds_are_kept(troupe, samples, tmp_path):
    menu = samples / "heavy-iron/tssm-xbox/mnuc.HIP"
    assert troupe.codes("lipsync", menu, "-o", "out.HIP") == ["jaw.no-sound"]
    assert (tmp_path / "out.HIP").read_bytes() == menu.read_bytes()

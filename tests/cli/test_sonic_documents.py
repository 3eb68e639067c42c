"""Cue sheets, tables, voice lines and heads, as JSON that one verb writes and another reads."""

import json
import shutil

import pytest


@pytest.fixture(autouse=True)
def folder(examples, root, tmp_path):
    shutil.copytree(examples / "sonic", tmp_path, dirs_exist_ok=True)
    shutil.copytree(root / "tests/fixtures/sonic", tmp_path, dirs_exist_ok=True)
    return tmp_path


def as_json(troupe, *arguments):
    return json.loads(troupe("convert", *arguments, "--to", "json").stdout)


def save(path, document):
    path.write_text(json.dumps(document))


def steps_of(table):
    return {row["letter"]: row.get("steps") for row in table["animations"]}


@pytest.mark.parametrize("words", [["--face", "CDE0", "--character", "amy"], ["--gameplay", "hurt"]])
def test_options_become_a_sheet_that_plays_the_same(troupe, words):
    troupe("convert", *words, "-o", "sheet.json")
    typed, stored = troupe.json("play", *words), troupe.json("play", "sheet.json")
    assert (typed["rate"], [*typed["channels"].values()]) == (stored["rate"], [*stored["channels"].values()])


def test_a_partial_table_is_filled_from_the_stock_one_or_from_a_base(troupe, folder):
    save(folder / "edit.json", {"schema": "troupe.face-table/1", "animations": [{"letter": "Y", "steps": [[3, 2]]}]})
    stock, example = steps_of(as_json(troupe, "--game", "sonic")), steps_of(as_json(troupe, "table.json"))
    assert stock["E"] == [[4, 7], [6, 6], [6, 5]] != example["E"]
    assert steps_of(as_json(troupe, "edit.json")) == stock | {"Y": [[3, 2]]}
    assert steps_of(as_json(troupe, "edit.json", "--base", "table.json")) == example | {"Y": [[3, 2]]}
    assert "3:2" in troupe("info", "edit.json").stdout
    assert troupe.json("play", "--face", "Y0", "edit.json") == troupe.json(
        "play", "--face", "Y0", "--table", "edit.json"
    )


def test_a_table_past_the_heads_expressions_is_warned_of(troupe, folder):
    save(folder / "edit.json", {"schema": "troupe.face-table/1", "animations": [{"letter": "Y", "steps": [[3, 20]]}]})
    assert (
        troupe.codes("check", "--table", "edit.json") == troupe.codes("check", "edit.json") == ["face-table.past-keys"]
    )


def test_info_spells_out_calls_and_lines(troupe):
    assert "2 steps" in troupe("info", "face-cues-1.json").stdout
    assert "hum.wav" in troupe("info", "face-lines-1.json").stdout


def test_a_sheet_s_voices_are_checked_where_they_are_found(troupe, folder):
    cue = {"tick": 0, "call": "steps", "steps": [[2, 4], [2, 0]], "voice": "voices/0001.wav"}
    cues = [cue, cue | {"tick": 9, "voice": "gone.wav"}, {"tick": 20, "call": "clear", "voice": cue["voice"]}]
    save(folder / "sheet.json", {"schema": "troupe.face-cues/1", "cues": cues})
    found = {finding["pointer"]: finding["code"] for finding in troupe.json("check", "sheet.json")["findings"]}
    assert found == {"/cues/0": "face.too-short", "/cues/1/voice": "face-cues.no-voice"}


def test_a_single_line_is_checked_in_its_own_form(troupe, folder):
    troupe("lipsync", "voices/0001.wav", "--game", "sonic", "-o", "line.json")
    save(folder / "line.json", json.loads((folder / "line.json").read_text()) | {"string": "Ex0"})
    assert "/string" in [finding["pointer"] for finding in troupe.json("check", "line.json", status=1)["findings"]]


def test_lines_are_picked_by_id_or_name(troupe):
    for name, picked in (("7", "0007.wav"), ("HUM", "hum.wav"), ("hum.wav", "hum.wav")):
        assert [line["name"] for line in as_json(troupe, "face-lines-1.json", "--select", name)["voices"]] == [picked]


def test_a_voice_s_face_is_plotted_or_put_in_a_c_plus_plus_header(troupe, folder):
    troupe("lipsync", "voices/0001.wav", "--game", "sonic", "-o", "plot.svg")
    assert "steps/mouth" in (folder / "plot.svg").read_text()
    for header in ("faces.h", "faces.hpp"):
        troupe("convert", "--face", "CDE0", "-o", header)
        assert '"CDE0"' in (folder / header).read_text()


def test_a_base_lends_its_layout_to_json_without_one(troupe, folder, samples):
    original = min((samples / "sonic-adventure/containers").rglob("*.sa1mdl"))
    document = as_json(troupe, original)
    del document["layout"]
    save(folder / "model.json", document)
    troupe("convert", "model.json", "--base", original, "-o", "back.sa1mdl")
    assert (folder / "back.sa1mdl").read_bytes() == original.read_bytes()


def test_an_edit_that_outgrows_the_layout_is_laid_out_anew(troupe, folder):
    document = json.loads((folder / "sa1mdl-1.json").read_text())
    attach = document["nodes"][0]["attach"]
    attach["points"].append([2.0, 2.0, 2.0])
    attach["normals"].append([0.0, 1.0, 0.0])
    save(folder / "more.json", document)
    troupe("convert", "more.json", "-o", "more.sa1mdl")
    assert as_json(troupe, "more.sa1mdl")["nodes"] == document["nodes"]


def test_a_mod_gets_labels_that_its_ini_file_can_hold(troupe, folder):
    model, motion = as_json(troupe, "pip.sa1mdl"), as_json(troupe, "pip.saanim")
    model["nodes"][0]["label"], motion["label"] = "my head;=", "amy_head"
    save(folder / "model.json", model)
    save(folder / "motion.json", motion)
    troupe("convert", "pip.sa1mdl", "-o", "pip.glb")
    troupe("convert", "model.json", "motion.json", "pip.glb", "--character", "amy", "-o", "Mod/mod.ini")
    (head,), (face,) = ((folder / "Mod").rglob(pattern) for pattern in ("*.sa1mdl", "*.saanim"))
    assert (as_json(troupe, head)["nodes"][0]["label"], as_json(troupe, face)["label"]) == ("amy_head", "amy_head_face")


def test_a_model_without_its_motion_has_no_face_to_play_or_sculpt(troupe, folder):
    troupe("convert", "pip.sa1mdl", "-o", "pip.glb")
    (folder / "pip.saanim").unlink()
    assert "no expressions" in troupe.error("convert", "pip.sa1mdl", "--face", "E0", "-o", "x.glb", status=2)
    assert ".saanim is missing" in troupe.error(
        "convert", "pip.glb", "--base", "pip.sa1mdl", "-o", "x.saanim", status=2
    )

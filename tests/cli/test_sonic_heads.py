"""Models and motions, as files and as glTF."""

import csv
import hashlib
import json
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from support.glb import Glb


def rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def as_json(troupe, path):
    return json.loads(troupe("convert", path, "--to", "json").stdout)


def test_every_sample_survives_json(troupe, tmp_path, samples):
    files = sorted((samples / "sonic-adventure").rglob("*.sa*"))
    assert len(files) == 96
    for file in files:
        (tmp_path / "text.json").write_text(troupe("convert", file, "--to", "json").stdout, encoding="utf-8")
        troupe("convert", "text.json", "-o", f"back{file.suffix}")
        assert (tmp_path / f"back{file.suffix}").read_bytes() == file.read_bytes(), file.name


def test_counts_agree_with_sa_tools(troupe, samples):
    folder = samples / "sonic-adventure"
    found = {entry["path"]: entry for entry in troupe.json("info", folder / "containers")["files"]}
    expected = rows(folder / "expected/containers.tsv")
    assert len(expected) >= 82
    for row in (row for row in expected if row["file"].startswith("containers")):
        entry = found[str(folder / row["file"])]
        if entry["format"] == "sa1mdl":
            sets, polygons = (sum(node[key] for node in entry["nodes"]) for key in ("mesh_sets", "polygons"))
            counts = f"points={entry['points']} meshsets={sets} polys={polygons}"
        else:
            counts = f"frames={entry['frames']} keys={entry['keys']}"
        assert f"nodes={len(entry['nodes'])} {counts}" == row["counts"], row["file"]
    assert troupe.json("check", folder / "containers", folder / "heads")["errors"] == 0


def test_heads_agree_with_their_source_arrays(troupe, samples):
    folder = samples / "sonic-adventure"
    heads = {
        path.stem: (as_json(troupe, path), as_json(troupe, path.with_suffix(".saanim")), troupe.json("info", path))
        for path in (folder / "heads").glob("*.sa1mdl")
    }
    assert len(heads) == 7
    for row in rows(folder / "expected/heads.tsv"):
        model, motion, info = heads[row["head"]]
        node = model["nodes"][int(row["node"])]
        keys = motion["nodes"][int(row["node"])].get("points")
        points = node["attach"]["points"] if row["key"] == "model" else keys[int(row["key"])]["value"]
        assert hashlib.sha256(np.array(points, "<f4").tobytes()).hexdigest()[:16] == row["sha256_16"], row
        assert (-1 if node["parent"] is None else node["parent"]) == int(row["parent"])
        assert info["files"][0]["nodes"][int(row["node"])]["triangles"] == int(row["triangles"])


@pytest.mark.parametrize("character", ["sonic", "tails", "amy", "big"])
def test_shipped_mouth_openings_are_the_measured_ones(troupe, tmp_path, root, samples, character):
    for kind in ("sa1mdl", "saanim"):
        troupe("convert", samples / f"sonic-adventure/heads/{character}_dx.{kind}", "-o", f"{kind}.json")
    command = [sys.executable, root / "tools/sonic/measure_mouths.py", "sa1mdl.json", "saanim.json"]
    measured = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    shipped = troupe.json("info", "--face", "--character", character)["expressions"]
    assert [expression["opening"] for expression in shipped] == json.loads(f"[{measured}]")


def test_exports_are_valid_and_come_back_unchanged(troupe, tmp_path, samples, validate_gltf):
    for model in (samples / "sonic-adventure").rglob("*.sa1mdl"):
        troupe("convert", model, "-o", f"{model.stem}.glb")
        if model.parent.name == "heads":
            for half in (model, model.with_suffix(".saanim")):
                report = troupe.json("convert", f"{model.stem}.glb", "--base", half, "-o", half.name)
                assert (report["moved"], report["findings"]) == ([], [])
                assert (tmp_path / half.name).read_bytes() == half.read_bytes()
    sonic = samples / "sonic-adventure/heads/sonic_dx.saanim"
    troupe("convert", sonic, "--expression", 9, "-o", "posed.gltf")
    troupe("convert", sonic, "--face", "CDE", "-o", "string.gltf")
    validate_gltf(*tmp_path.glob("*.gl*"))


def test_export_is_upright_with_expression_0_as_the_base(troupe, tmp_path, samples):
    head = samples / "sonic-adventure/heads/sonic_dx.saanim"
    keys = np.array([key["value"] for key in as_json(troupe, head)["nodes"][0]["points"]], "<f4")
    keys = keys[:, :, ::-1] * [1, -1, 1]
    troupe("convert", head, "-o", "head.glb")
    glb = Glb(tmp_path / "head.glb")
    mesh = glb.json["meshes"][0]
    assert mesh["extras"]["targetNames"][3:5] == ["04_eh", "05_ee"]
    assert [clip["name"] for clip in glb.json["animations"]] == list("ABCDEFGHIJKLMNOPRSTUVWXYZabcde")
    for primitive in mesh["primitives"]:
        points = (glb.array(primitive["attributes"]["TEXCOORD_1"])[:, 0] * 131072).astype(int)
        base = glb.array(primitive["attributes"]["POSITION"])
        assert (base == keys[0, points]).all()
        assert base + glb.array(primitive["targets"][8]["POSITION"]) == pytest.approx(keys[9, points], abs=1e-5)


def test_a_strings_clip_shows_every_tick_as_played(troupe, tmp_path, examples):
    troupe("convert", examples / "sonic/pip.sa1mdl", "--face", "EHE0", "-o", "pip.glb")
    glb = Glb(tmp_path / "pip.glb")
    (clip,) = glb.json["animations"]
    times = glb.array(clip["samplers"][0]["input"])[:, 0]
    weights = glb.array(clip["samplers"][0]["output"]).reshape(len(times), 19)
    played = troupe.json("play", "--face", "EHE0")["channels"]
    for tick, (start, end, weight) in enumerate(zip(*list(played.values())[:3], strict=True)):
        expected = np.zeros(20)
        np.add.at(expected, [int(start), int(end)], [1 - weight, weight])
        assert [np.interp(tick / 30, times, column) for column in weights.T] == pytest.approx(expected[1:], abs=1e-4)


def test_voices_and_sheets_become_clips(troupe, tmp_path, examples, validate_gltf):
    folder = examples / "sonic"
    troupe("lipsync", folder / "voices", "--base", folder / "pip.sa1mdl", "-o", "voices.glb")
    troupe("convert", folder / "pip.sa1mdl", folder / "cues.json", "--character", "tails", "-o", "sheet.glb")
    names = [clip["name"] for file in ("voices.glb", "sheet.glb") for clip in Glb(tmp_path / file).json["animations"]]
    assert names == ["0001", "0001 string", "0002", "0002 string", "cues"]
    validate_gltf(*tmp_path.glob("*.glb"))


def test_a_motion_must_fit_its_head(troupe, samples):
    heads = samples / "sonic-adventure/heads"
    wrong = [heads / "sonic_dx.sa1mdl", heads / "sonic_dc.saanim"]
    assert {f["code"] for f in troupe.json("check", *wrong, status=1)["findings"]} == {"head.point-count"}
    assert "sonic_dc.saanim: /nodes/0: its keys have 222 points" in troupe.error("convert", *wrong, "-o", "x.glb")
    assert "needs expression 15" in troupe.error("convert", heads / "big_dx.sa1mdl", "--face", "F0", "-o", "x.glb")
    assert "no expression 8" in troupe.error("convert", heads / "big_dx.sa1mdl", "--expression", 8, "-o", "x.glb")
    assert "--character" in troupe.error("convert", wrong[0], "--to", "mod", "-o", "mod", status=2)
    assert "uses 20" in troupe.error("convert", heads / "big_dx.sa1mdl", "--character", "amy", "-o", "m/mod.ini")


def test_an_import_needs_only_the_motion_but_the_right_one(troupe, tmp_path, samples):
    heads = samples / "sonic-adventure/heads"
    troupe("convert", heads / "amy_dx.sa1mdl", "-o", "amy.glb")
    shutil.copy(heads / "amy_dx.saanim", tmp_path / "alone.saanim")
    assert troupe.json("convert", "amy.glb", "--base", "alone.saanim", "-o", "back.saanim")["findings"] == []
    assert (tmp_path / "back.saanim").read_bytes() == (heads / "amy_dx.saanim").read_bytes()
    wrong = troupe.error("convert", "amy.glb", "--base", heads / "tails_dx.saanim", "-o", "x.saanim")
    assert "aren't this head's points" in wrong


def test_a_string_is_checked_against_the_head_that_is_given(troupe, samples):
    big = samples / "sonic-adventure/heads/big_dx.saanim"
    assert troupe.json("check", big, "--face", "CDE0")["findings"] == []
    assert [f["code"] for f in troupe.json("check", big, "--face", "CF0", status=1)["findings"]] == ["face.past-keys"]


def test_a_head_becomes_a_mod(troupe, tmp_path, examples):
    troupe("convert", examples / "sonic/pip.sa1mdl", "--character", "tails", "--to", "mod", "-o", "Pip/")
    assert (tmp_path / "Pip/mod.ini").read_text().splitlines()[::3] == ["Name=Pip", "CHRMODELSData=chrmodels.ini"]
    data = (tmp_path / "Pip/chrmodels.ini").read_text()
    assert data.startswith("name=CHRMODELS_orig\n")
    assert "Export=___MILES_OBJECTS\nIndex=70\nLabel=pip_head\n" in data
    assert "Export=___MILES_MOTIONS\nIndex=0\nLabel=pip_face\n" in data
    files = re.findall(r"^(\S+\.(\w+))=(?:basicdxmodel|animation)$", data, re.MULTILINE)
    assert len(files) == 2
    for name, kind in files:
        assert (tmp_path / "Pip" / name).read_bytes() == (examples / f"sonic/pip.{kind}").read_bytes()


def test_the_example_head_is_what_its_script_makes(troupe, tmp_path, examples):
    shutil.copy(examples / "sonic/make_head.py", tmp_path)
    subprocess.run([sys.executable, tmp_path / "make_head.py"], env={"PATH": troupe.path.parent}, check=True)
    for name in ("pip.sa1mdl", "pip.saanim", "pip.pvm"):
        assert (tmp_path / name).read_bytes() == (examples / "sonic" / name).read_bytes()
    assert troupe.json("check", "pip.sa1mdl", "pip.saanim", "--character", "sonic")["findings"] == []


def test_released_documents_and_exports_still_open(troupe, root):
    folder = root / "tests/fixtures/sonic"
    halves = [folder / "sa1mdl-1.json", "--base", folder / "saanim-1.json"]
    report = troupe.json("convert", folder / "head-1.gltf", *halves, "-o", "moved.json")
    assert report["moved"] == [{"expression": 1, "points": 1}]
    assert as_json(troupe, "moved.json")["nodes"][0]["points"][1]["value"] == [[0, 0, 0], [0, 1, 0], [0.5, 2, 1]]

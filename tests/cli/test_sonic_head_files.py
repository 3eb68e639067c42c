"""Which of a head's files a job takes, and what it says of the others."""

import json
import shutil
import struct

import pytest
from support.glb import Glb
from support.sonic_programs import chrmodels

SQUARE = [[0, 1, 1], [0, 2, 1], [0, 1, 2]]


def write(path, schema, **members):
    path.write_text(json.dumps({"schema": f"troupe.{schema}/1", **members}))


@pytest.fixture
def head(troupe, tmp_path):
    """Two triangles, of which the second has 20 expressions."""
    attach = {"points": SQUARE, "mesh_sets": [{"type": "triangles", "polygons": [[0, 1, 2]]}]}
    write(tmp_path / "model.json", "sa1mdl", nodes=[{"attach": attach}, {"parent": 0, "attach": attach}])
    keys = [{"frame": frame, "value": SQUARE} for frame in range(20)]
    write(tmp_path / "motion.json", "saanim", frames=20, channels=["points", "normals"], nodes=[{}, {"points": keys}])
    troupe("convert", "model.json", "-o", "a.sa1mdl")
    troupe("convert", "motion.json", "-o", "a.saanim")


@pytest.mark.usefixtures("head")
def test_an_edit_to_the_other_half_is_named(troupe, tmp_path):
    troupe("convert", "a.saanim", "-o", "a.glb")
    glb = Glb(tmp_path / "a.glb")
    for mesh in glb.json["meshes"]:
        glb.array(mesh["primitives"][0]["attributes"]["POSITION"])[0, 2] = 4
    glb.save(tmp_path / "a.glb")
    for base, output, other in (("a.sa1mdl", "m.json", ".saanim"), ("a.saanim", "b.saanim", ".sa1mdl")):
        assert f"Convert it again, to a {other}" in troupe("convert", "a.glb", "--base", base, "-o", output).stderr
    assert json.loads((tmp_path / "m.json").read_text())["nodes"][0]["attach"]["points"][0] == [4, 1, 1]
    assert "both sa1mdl files" in troupe.error("convert", "a.sa1mdl", "m.json", "-o", "x.glb", status=2)


@pytest.mark.usefixtures("head")
def test_a_motion_of_nodes_is_no_face_unless_a_character_is_named(troupe, tmp_path):
    nodes = [{"position": [{"frame": 0, "value": [1, 2, 3]}]}] * 3
    write(tmp_path / "walk.json", "saanim", label={"hex": "ff"}, frames=1, channels=["position"], nodes=nodes)
    assert troupe.json("info", "walk.json")["files"][0]["label"] == "\\xff"
    assert troupe.codes("check", "a.sa1mdl", "walk.json") == ["saanim.other-model"]
    assert troupe.codes("check", "a.sa1mdl", "walk.json", "--character", "amy", status=1) == ["head.no-expressions"]
    described = troupe.json("info", "a.saanim")["files"][0]
    assert (described["expressions"], described["nodes"][1]["points"]) == (20, 3)


def test_a_program_says_what_it_holds(troupe, examples, tmp_path):
    (tmp_path / "CHRMODELS.dll").write_bytes(chrmodels())
    files = troupe.json("info", "CHRMODELS.dll", examples / "sonic/game/sonic.exe")["files"]
    assert [(each["heads"], each["has_subtitles"]) for each in files] == [(["amy"], False), ([], True)]
    assert "table_address" not in files[0]


def test_a_voice_goes_only_with_what_can_show_it(troupe, examples, tmp_path):
    voice = shutil.copy(examples / "sonic/voices/0002.wav", tmp_path)
    assert "not with gameplay" in troupe.error("play", voice, "--gameplay", "I", status=2)
    assert "face/nbFrame" in troupe.json("play", voice, "--face", "E0", "--state")["channels"]
    (tmp_path / "one").mkdir()
    shutil.copy(voice, tmp_path / "one")
    assert "several voices" in troupe.error("lipsync", "one", "--game", "sonic", "-o", "x.svg", status=2)


@pytest.mark.parametrize(
    ("kind", "pointer"),
    [
        ("saanim", "/label"),
        ("saanim", "/layout/blocks/0/3"),
        ("sa1mdl", "/nodes/0/label"),
        ("sa1mdl", "/nodes/0/attach/label"),
    ],
)
def test_a_label_that_the_file_cannot_hold_is_refused_with_its_place(troupe, root, tmp_path, kind, pointer):
    def save(label):
        holder = document = json.loads((root / f"tests/fixtures/sonic/{kind}-1.json").read_text(encoding="utf-8"))
        *parents, key = (int(part) if part.isdigit() else part for part in pointer.split("/")[1:])
        for parent in parents:
            holder = holder[parent]
        holder[key] = label
        (tmp_path / "x.json").write_text(json.dumps(document), encoding="utf-8")

    save("a" * 1024)
    troupe("convert", "x.json", "-o", f"x.{kind}")
    assert b"a" * 1024 + b"\0" in (tmp_path / f"x.{kind}").read_bytes()
    for label, cause in (("a" * 1025, "limit of 1024"), ("a\0b", "holds a NUL")):
        save(label)
        message = troupe.error("info", "x.json")
        assert pointer in message
        assert cause in message


def test_the_label_of_an_old_motion_may_be_longer(troupe, tmp_path):
    header = b"SAANIM\0\1" + struct.pack("<3I", 20, 32, 0)
    motion = header + struct.pack("<2I2H", 0, 1, 1, 1) + b"a" * 1027 + b"\0"
    (tmp_path / "old.saanim").write_bytes(motion)
    troupe("convert", "old.saanim", "-o", "x.json")
    troupe("convert", "x.json", "-o", "back.saanim")
    assert json.loads((tmp_path / "x.json").read_text(encoding="utf-8"))["label"] == "a" * 1027
    assert (tmp_path / "back.saanim").read_bytes() == motion

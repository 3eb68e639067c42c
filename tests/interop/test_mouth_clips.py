"""One voice reaches any rig: morph clips, read back by hand and by Khronos' validator."""

import base64
import json
import struct

import pytest
from PIL import Image


@pytest.fixture
def voice(examples):
    return examples / "evilengine/hello.wav"


@pytest.fixture
def head(tmp_path):
    """A model with a second target at rest at 0.25, outside files, and things that troupe has no idea of."""
    (tmp_path / "model").mkdir()
    (tmp_path / "model/points.bin").write_bytes(struct.pack("<9f", 0, 0, 0, 1, 0, 0, 0, 1, 0))
    Image.new("RGB", (2, 2), "red").save(tmp_path / "model/my skin.png")
    primitive = {"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}, {"POSITION": 0}]}
    points = {"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}
    model = {
        "asset": {"version": "2.0", "copyright": "mine"},
        "extensionsUsed": ["KHR_materials_unlit"],
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "face", "mesh": 0, "extras": {"note": [1, 2]}}],
        "meshes": [{"primitives": [primitive], "weights": [0.25, 0], "extras": {"targetNames": ["smile", "Aah"]}}],
        "materials": [{"extensions": {"KHR_materials_unlit": {}}}],
        "images": [{"uri": "my%20skin.png"}],
        "accessors": [points],
        "bufferViews": [{"buffer": 0, "byteLength": 36}],
        "buffers": [{"uri": "points.bin", "byteLength": 36}],
    }
    (tmp_path / "model/head.gltf").write_text(json.dumps(model))
    return model


def floats(gltf, accessor):
    data = base64.b64decode(gltf["buffers"][0]["uri"].split(",")[1])
    view = gltf["bufferViews"][gltf["accessors"][accessor]["bufferView"]]
    return list(struct.unpack_from(f"<{view['byteLength'] // 4}f", data, view["byteOffset"]))


def openings(troupe, voice):
    return [int(row.split(",")[1]) / 255 for row in troupe("lipsync", voice, "--to", "csv").stdout.splitlines()[1:]]


def test_a_voice_becomes_a_jaw_open_clip(troupe, voice, tmp_path, validate_gltf):
    troupe("lipsync", voice, "-o", "line.glb")
    troupe("lipsync", voice, "-o", "line.gltf")
    validate_gltf(tmp_path / "line.glb", tmp_path / "line.gltf")

    gltf = json.loads((tmp_path / "line.gltf").read_text())
    assert gltf["meshes"][0]["extras"]["targetNames"] == ["jawOpen"]
    (sampler,) = gltf["animations"][0]["samplers"]
    assert floats(gltf, sampler["input"])[:61:30] == [0, 0.5, 1]
    expected = openings(troupe, voice)
    assert floats(gltf, sampler["output"])[: len(expected) - 1] == pytest.approx(expected[:-1], abs=1e-4)


def test_a_clip_joins_the_users_model_and_all_else_is_kept(troupe, voice, head, tmp_path, validate_gltf):
    troupe("lipsync", voice, "--base", "model/head.gltf", "--as", "aah", "-o", "once.glb")
    troupe("lipsync", voice, "--base", "once.glb", "--as", "Aah", "-o", "twice.gltf")
    validate_gltf(tmp_path / "once.glb", tmp_path / "twice.gltf")

    gltf = json.loads((tmp_path / "twice.gltf").read_text())
    for kept in ("asset", "extensionsUsed", "scenes", "nodes", "meshes", "materials"):
        assert gltf[kept] == head[kept]
    (clip,) = gltf["animations"]
    weights = floats(gltf, clip["samplers"][0]["output"])
    expected = openings(troupe, voice)
    assert set(weights[::2]) == {0.25}
    assert weights[1::2][: len(expected) - 1] == pytest.approx(expected[:-1], abs=1e-4)


def test_a_missing_target_lists_those_there_are(troupe, voice, head):
    assert '"smile" and "Aah"' in troupe.error("lipsync", voice, "--base", "model/head.gltf", "-o", "x.glb")


def test_a_model_cannot_pull_in_a_file_through_a_link(troupe, voice, head, tmp_path):
    (tmp_path / "model/points.bin").rename(tmp_path / "private.bin")
    (tmp_path / "model/points.bin").symlink_to(tmp_path / "private.bin")
    assert "lies outside" in troupe.error("lipsync", voice, "--base", "model/head.gltf", "--as", "Aah", "-o", "x.glb")

"""Cutscenes against Khronos' validator and real Blender."""

import json
import shutil
import struct
from pathlib import Path

import numpy as np
import pytest

EDIT = Path(__file__).with_name("jstudio_edit.py")
TOLERANCE = 0.05


def points(take, name):
    return np.array([take["channels"][f"{name}.{axis}"] for axis in "xyz"]).T


def degrees_between(a, b):
    return np.degrees(np.arctan2(np.linalg.norm(np.cross(a, b), axis=1), (a * b).sum(axis=1)))


def assert_shows(take, frames, ticks=slice(None)):
    """The game's view matrix is Rz(−roll) · lookAt(position, target, +Y)."""
    eye = points(take, "camera/position")[ticks]
    forward = points(take, "camera/target")[ticks] - eye
    forward /= np.linalg.norm(forward, axis=1, keepdims=True)
    right = np.cross(forward, [0, 1, 0])
    right /= np.linalg.norm(right, axis=1, keepdims=True)
    roll = np.radians(take["channels"]["camera/roll"])[ticks, None]
    up = np.cross(right, forward) * np.cos(roll) - right * np.sin(roll)

    def seen(key):
        return np.array([frame[key] for frame in frames])

    assert np.linalg.norm(eye - seen("eye"), axis=1).max() <= TOLERANCE
    assert degrees_between(forward, seen("forward")).max() <= 2 * TOLERANCE
    assert degrees_between(up, seen("up")).max() <= 2 * TOLERANCE
    assert np.abs(np.array(take["channels"]["camera/fov"])[ticks] - seen("fov")).max() <= TOLERANCE


def blocks_of(troupe, archive):
    """The STB's blocks, less the curves and the camera."""
    troupe("convert", archive, "-o", "blocks.stb")
    data, at, blocks = (troupe.folder / "blocks.stb").read_bytes(), 32, []
    while at < len(data):
        size, tag = struct.unpack_from(">I4s", data, at)
        blocks += [] if tag in (b"JFVB", b"JCMR") else [data[at : at + size]]
        at += size
    return blocks


def cuts_of(troupe, path):
    return troupe.json("info", path)["files"][0]["scenes"][0]["cuts"]


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def test_every_export_is_valid_and_changes_nothing(troupe, tmp_path, samples, examples, validate_gltf):
    scenes = [*sorted((samples / "jstudio/pikmin2").glob("*.szs")), examples / "jstudio/shrine.stb"]
    for scene in scenes:
        troupe("convert", scene, "--hold", 4, "-o", f"{scene.stem}.glb")
        troupe("convert", f"{scene.stem}.glb", "--base", scene, "-o", "back" + scene.suffix)
        assert (tmp_path / f"back{scene.suffix}").read_bytes() == scene.read_bytes(), scene.name
    troupe("convert", examples / "jstudio/landing.szs", "--with", examples / "jstudio/stage.glb", "-o", "staged.glb")
    validate_gltf(*tmp_path.glob("*.glb"))


@pytest.mark.parametrize("name", ["landing", "g33_camera_demo"])
def test_a_camera_moved_in_blender_comes_back(troupe, blender, tmp_path, examples, request, name):
    if name == "landing":
        scene, place = examples / "jstudio/landing.szs", ["--origin", "100,0,-200,30"]
        shutil.copy(examples / "jstudio/stage.glb", tmp_path)
    else:
        scene, place = request.getfixturevalue("samples") / f"jstudio/pikmin2/{name}.szs", []
    options = ["--hold", "20", *place]
    blender(EDIT, "move", scene, *options, *(["--with", "stage.glb"] if place else []))

    before, after = troupe.json("play", scene, *options), troupe.json("play", "moved.szs", *options)
    imported = load(tmp_path / "imported.json")
    assert imported["fps"] == 30
    assert sum(name == "cut" for _, name in imported["timeline"]) == len(cuts_of(troupe, scene)) > 1
    assert_shows(before, imported["frames"])
    assert (tmp_path / "same.szs").read_bytes() == scene.read_bytes()

    assert_shows(after, load(tmp_path / "moved.json")["frames"])
    assert cuts_of(troupe, "moved.szs") == cuts_of(troupe, scene)
    assert blocks_of(troupe, "moved.szs") == blocks_of(troupe, scene)
    assert after["cues"] == before["cues"]
    for channel in (channel for channel in before["channels"] if not channel.startswith("camera/")):
        assert after["channels"][channel] == before["channels"][channel]

    # A player who reads for longer than Blender's timeline allowed still sees the camera move on.
    slow, slow_moved = (
        points(troupe.json("play", it, "--hold", 150), "camera/position") for it in (scene, "moved.szs")
    )
    assert np.abs(slow_moved - slow - [0, 25, 0]).max() <= TOLERANCE


def test_a_scene_made_in_blender_becomes_an_stb(troupe, blender, tmp_path):
    blender(EDIT, "scratch")
    take, frames = troupe.json("play", "scratch.stb"), load(tmp_path / "scratch.json")["frames"]
    assert take["ticks"] == 61
    # Every fourth frame at 24 a second is every fifth tick.
    assert_shows(take, frames[::4], slice(None, None, 5))
    hero = np.array([frame["markers"][0] for frame in frames[::4]])
    assert np.abs(points(take, "*orima/translation")[::5] - hero).max() <= TOLERANCE
    assert points(take, "*orima/rotation")[-1] == pytest.approx([0, 200, 0], abs=TOLERANCE)
    assert {name.split("/")[0] for name in take["channels"]} == {"camera", "*orima"}

    # Frame 27 falls between ticks 33 and 34, and no tick lies between the two cameras.
    assert cuts_of(troupe, "scratch.stb") == [34]
    assert points(take, "camera/position")[32:34] == pytest.approx(
        np.array([frames[25]["eye"], frames[26]["eye"]]), abs=TOLERANCE
    )
    assert troupe.json("check", "scratch.stb")["findings"] == []


def test_a_missed_setting_is_named(troupe, blender, tmp_path, examples):
    scene = examples / "jstudio/landing.szs"
    troupe("convert", scene, "--hold", 30, "-o", "scene.glb")
    blender(EDIT, "plain", "scene.glb")
    message = troupe.error("convert", "defaults.glb", "--base", scene, "-o", "out.szs")
    assert "Include > Cameras" in message
    assert "Include > Custom Properties" in message
    assert "Frame Rate to 30" in troupe.error("convert", "24fps.glb", "--base", scene, "-o", "out.szs")
    assert troupe("convert", "30fps.glb", "--base", scene, "-o", "out.szs").stderr == ""
    assert (tmp_path / "out.szs").read_bytes() == scene.read_bytes()


def test_moved_markers_move_their_objects(troupe, tmp_path, examples):
    scene = examples / "jstudio/landing.szs"
    troupe("convert", scene, "-o", "scene.gltf")
    document = load(tmp_path / "scene.gltf")
    names = [node["name"] for node in document["nodes"]]
    lifted = [names.index("*orima"), names.index("camera.target")]
    document["nodes"].append({"name": "Empty", "translation": [0, 7, 0], "children": lifted})
    document["scenes"][0]["nodes"] = [i for i in range(len(names) + 1) if i not in lifted]
    (tmp_path / "scene.gltf").write_text(json.dumps(document))

    report = troupe.json("convert", "scene.gltf", "--base", scene, "--tolerance", 0.01, "-o", "moved.szs")
    assert report["changed"] == ["camera", "*orima"]
    assert report["keys"] < 16
    before, after = troupe.json("play", scene), troupe.json("play", "moved.szs")
    for name, lift in [
        ("*orima/translation", 7),
        ("camera/target", 7),
        ("camera/position", 0),
        ("*ufo/translation", 0),
    ]:
        assert np.abs(points(after, name) - points(before, name) - [0, lift, 0]).max() <= (0.01 if lift else 0)


def test_the_frozen_export_still_imports(troupe, root):
    troupe("convert", root / "tests/fixtures/jstudio/export-1.gltf", "-o", "scene.stb")
    take = troupe.json("play", "scene.stb")
    assert points(take, "camera/position") == pytest.approx(
        np.array([[0, 50, 200]] * 2 + [[90, 50, 0]] * 3), abs=TOLERANCE
    )
    assert take["channels"]["camera/fov"] == pytest.approx([40, 40, 30, 30, 30], abs=TOLERANCE)

"""`lipsync --base AVATAR` on every kind of rig, read back by hand, by Khronos' validator and by three-vrm."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from support.avatars import Model, tracks
from support.glb import Glb

OCULUS = ["sil", "PP", "FF", "TH", "DD", "kk", "CH", "SS", "nn", "RR", "aa", "E", "ih", "oh", "ou"]
READY_PLAYER_ME = [f"viseme_{name}" for name in [*OCULUS[:-3], "I", "O", "U"]]
VROID = [f"Face.M_F00_000_00_Fcl_MTH_{name}" for name in ("Angry", "Up", "A", "I", "U", "E", "O")]
ARKIT = ["jawOpen", "mouthClose", "mouthFunnel", "mouthPucker", "mouthStretch_L", "mouthStretch_R", "jawLeft"]


@pytest.fixture(scope="module")
def voice(tmp_path_factory):
    """Synthetic speech that has every viseme, and that is cut off in its last word."""
    folder = tmp_path_factory.mktemp("voice")
    words = "Papa, my mother saw the blue moon. She feels every cheerful rock is too far"
    subprocess.run(["espeak-ng", "-s", "140", "-w", folder / "whole.wav", words], check=True)
    subprocess.run(["sox", folder / "whole.wav", folder / "line.wav", "trim", "0", "-0.5"], check=True)
    return folder / "line.wav"


@pytest.fixture
def dot(examples):
    return examples / "avatar/dot.vrm"


@pytest.fixture
def speak(troupe, voice, tmp_path):
    """Returns what troupe said, and the tracks of the last clip."""

    def run(model, *options):
        base = model.save(tmp_path / "model.gltf") if isinstance(model, Model) else model
        said = troupe("lipsync", voice, "--base", base, "-o", "out.glb", *options).stdout
        return said, tracks(tmp_path / "out.glb")

    return run


def vrm_0(groups):
    """Two nodes share the mesh, whose names are in its primitive."""
    model = Model(["x", "y", "z"])
    mesh = model.json["meshes"][0]
    mesh["primitives"][0]["extras"] = mesh.pop("extras")
    model.json["nodes"] = [{"name": "empty"}, {"mesh": 0}, {"mesh": 0}]
    model.json |= {"extensionsUsed": ["VRM"], "extensions": {"VRM": {"blendShapeMaster": {"blendShapeGroups": groups}}}}
    return model


@pytest.mark.parametrize(
    ("names", "title", "still"),
    [
        (READY_PLAYER_ME + ARKIT, "Oculus visemes", ["viseme_sil", *ARKIT]),
        (OCULUS, "Oculus visemes", ["sil"]),
        ([f"vrc.v_{name.lower()}" for name in OCULUS], "VRChat visemes", ["vrc.v_sil"]),
        (VROID, "VRoid shape keys", VROID[:2]),
        (["あ２", "あ", "い", "う", "え", "お", "まばたき"], "MMD shape keys", ["あ２", "まばたき"]),
        (["Brow_A", "A", "I", "U", "E", "O"], "MMD shape keys", ["Brow_A"]),
        (["Ah", "Ch", "U", "E", "Oh"], "MMD shape keys", []),
        (list("ABCDEFX"), "Rhubarb's letters", ["X"]),
        (ARKIT, "ARKit shape keys", ["jawLeft"]),
        (["mouthSmile", "mouthOpen"], "one shape key", ["mouthSmile"]),
    ],
)
def test_one_rig_is_found_and_only_its_keys_move(speak, names, title, still):
    said, clip = speak(Model(["eyeBlinkLeft"], [*names, "eyeBlinkLeft"]))
    assert title in said
    assert list(clip) == [(1, "weights")]
    _, weights = clip[1, "weights"]
    assert [name for name, key in zip(names, weights.T, strict=False) if not key.any()] == still
    assert not weights[:, -1].any()
    assert not weights[[0, -1]].any(), "it begins and ends at rest"
    assert weights.min() >= 0
    assert 0.5 < weights.max() <= 1
    assert "ARKit" in title or weights.sum(axis=1).max() <= 1.001


def test_every_rig_shuts_its_lips_when_the_natural_style_does(troupe, speak, voice):
    shut = speak(Model(READY_PLAYER_ME))[1][0, "weights"][1][:, 1] > 0.99
    assert shut.sum() >= 5
    curve = troupe("lipsync", voice, "--style", "natural", "--to", "csv").stdout.splitlines()[1:]
    assert max(int(row.split(",")[1]) for row in np.array(curve)[shut]) <= 25
    assert speak(Model(VROID))[1][0, "weights"][1][shut].max() < 0.1

    jaw, close = speak(Model(ARKIT))[1][0, "weights"][1].T[:2]
    assert (close <= jaw).all()
    assert close[shut] == pytest.approx(jaw[shut], abs=0.05)
    assert jaw[shut].max() > 0.05, "the jaw and the lips are apart"


@pytest.mark.parametrize(("word", "key"), [("la", "A"), ("si", "I"), ("tu", "U"), ("no", "O")])
def test_a_vowel_gets_its_own_key(troupe, tmp_path, word, key):
    subprocess.run(["espeak-ng", "-v", "es", "-s", "110", "-w", tmp_path / "word.wav", word], check=True)
    troupe("lipsync", "word.wav", "--base", Model(list("AIUEO")).save(tmp_path / "m.gltf"), "-o", "x.glb")
    assert "AIUEO"[tracks(tmp_path / "x.glb")[0, "weights"][1].sum(axis=0).argmax()] == key


def test_the_teeth_move_too_and_another_rig_can_be_chosen(troupe, speak, voice, validate_gltf, tmp_path):
    model = Model(READY_PLAYER_ME + ARKIT, ["jawOpen"])
    assert "--rig arkit" in speak(model)[0]
    _, clip = speak(model, "--rig", "arkit")
    validate_gltf(tmp_path / "out.glb")
    assert (clip[0, "weights"][1][:, 15] == clip[1, "weights"][1][:, 0]).all()
    assert not clip[0, "weights"][1][:, :15].any()
    assert "oculus" in troupe.error("lipsync", voice, "--base", "model.gltf", "--rig", "mmd", "-o", "x.glb")


def test_vrm_0_binds_meshes_with_weights_out_of_100(speak):
    groups = [
        {"name": "O", "presetName": "a", "binds": [{"mesh": 0, "index": 2, "weight": 50}]},
        {"name": "A", "presetName": "unknown", "binds": [{"mesh": 0, "index": 1, "weight": 100}]},
        {"presetName": "i", "isBinary": True, "binds": [{"mesh": 0, "index": 0, "weight": 100}]},
        {"presetName": "e", "binds": []},
    ]
    said, clip = speak(vrm_0(groups))
    assert "VRM 0.x" in said
    assert list(clip) == [(1, "weights"), (2, "weights")]
    binary, other, half = clip[2, "weights"][1].T
    assert set(binary) == {0, 1}
    assert not other.any()
    assert 0.4 < half.max() <= 0.5


def test_a_mouth_of_textures_needs_a_vrma(troupe, voice, tmp_path):
    base = vrm_0([{"presetName": "a", "materialValues": [{"materialName": "mouth"}]}]).save(tmp_path / "m.gltf")
    assert ".vrma" in troupe.error("lipsync", voice, "--base", base, "-o", "x.glb")
    troupe("lipsync", voice, "--base", base, "-o", "x.vrma")
    assert list(Glb(tmp_path / "x.vrma").json["extensions"]["VRMC_vrm_animation"]["expressions"]["preset"]) == ["aa"]


def turned(rotation, vector):
    axis, w = rotation[..., :3], rotation[..., 3:]
    return vector + 2 * np.cross(axis, np.cross(axis, vector) + w * vector)


@pytest.mark.parametrize("head", [{}, {"rotation": [0.5, 0.5, 0.5, 0.5]}, {"scale": [-1, 1, 1]}])
def test_a_jaw_bone_drops_the_chin_however_its_parent_lies(speak, validate_gltf, tmp_path, head):
    model = Model()
    model.json["nodes"] = [
        {"name": "Head", "children": [1, 2]} | head,
        {"name": "CC_Base_UpperJaw"},
        {"name": "CC_Base_JawRoot", "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0.1, 0, 1]},
    ]
    said, clip = speak(model)
    validate_gltf(tmp_path / "out.glb")
    assert "a jaw bone: CC_Base_JawRoot" in said
    parent = np.array(head.get("rotation", [0, 0, 0, 1.0]))
    chin = turned(parent, turned(clip[2, "rotation"][1], turned(parent * [-1, -1, -1, 1], np.array([0, 0, 1.0]))))
    assert chin[[0, -1]] == pytest.approx(np.array([[0, 0, 1]] * 2), abs=1e-6)
    assert np.abs(chin[:, 0]).max() < 1e-6
    assert chin[:, 1].max() < 1e-6
    assert np.degrees(np.arcsin(-chin[:, 1].min())) == pytest.approx(16, abs=0.5)


@pytest.mark.parametrize("interpolation", ["LINEAR", "STEP", "CUBICSPLINE"])
def test_speech_joins_a_clip_and_the_blinks_stay(speak, validate_gltf, tmp_path, interpolation):
    model = Model(["blink", "あ"])
    keys = [[0, 0.5], [1, 0.5], [0, 0.5]]
    values = [[[0, 0], key, [0, 0]] for key in keys] if interpolation == "CUBICSPLINE" else keys
    sampler = {"input": model.add([0, 2, 12]), "output": model.add(values), "interpolation": interpolation}
    walk = {"input": model.add([0, 1]), "output": model.add([[0, 0, 0], [1, 2, 3]], "VEC3")}
    targets = [{"node": 0, "path": "weights"}, {"node": 0, "path": "translation"}]
    channels = [{"sampler": index, "target": target} for index, target in enumerate(targets)]
    model.json["animations"] = [{"name": "Idle", "samplers": [sampler, walk], "channels": channels}]

    alone_times, alone = speak(model)[1][0, "weights"]
    _, clip = speak(model, "--clip", "idle", "--at", 1)
    validate_gltf(tmp_path / "out.glb")
    assert len(Glb(tmp_path / "out.glb").json["animations"]) == 1
    assert clip[0, "translation"][1].tolist() == [[0, 0, 0], [1, 2, 3]]

    times, weights = clip[0, "weights"]
    when = np.arange(0.005, 12, 0.01)
    line = np.interp(when, [0, 2, 12], [0, 1, 0])
    blink = {"LINEAR": line, "STEP": when >= 2, "CUBICSPLINE": line**2 * (3 - 2 * line)}[interpolation]
    assert np.interp(when, times, weights[:, 0]) == pytest.approx(blink * 1.0, abs=1e-3)
    assert np.interp(alone_times + 1, times, weights[:, 1]) == pytest.approx(alone[:, 1], abs=1e-3)
    assert np.interp([0.9, 11], times, weights[:, 1]).tolist() == [0.5, 0.5]


def test_a_wrong_clip_lists_those_there_are(troupe, voice, dot):
    assert '"Idle"' in troupe.error("lipsync", voice, "--base", dot, "--clip", "Walk", "-o", "x.glb")


def test_keys_come_at_any_rate_and_strength(speak, dot):
    ((times, weights),) = speak(dot)[1].values()
    ((slow_times, slow),) = speak(dot, "--fps", 30)[1].values()
    assert slow_times[:-1] == pytest.approx(times[::2][: len(slow) - 1])
    assert (slow[:-1] == weights[::2][: len(slow) - 1]).all()
    assert not slow[-1].any()
    ((_, weak),) = speak(dot, "--gain", 0.3)[1].values()
    assert weak.sum() < weights.sum() / 2


def test_three_vrm_plays_the_vrma_as_the_glb_moves(troupe, speak, voice, dot, validate_gltf, tmp_path):
    said, clip = speak(dot)
    assert "VRM 1.0 expressions" in said
    troupe("lipsync", voice, "--base", dot, "-o", "x.vrma")
    troupe("lipsync", voice, "-o", "any.vrma")
    assert (tmp_path / "x.vrma").read_bytes() == (tmp_path / "any.vrma").read_bytes()
    validate_gltf(tmp_path / "x.vrma", tmp_path / "out.glb")

    command = ["node", Path(__file__).with_name("play_vrma.mjs"), dot, tmp_path / "x.vrma"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    ((_, weights),) = clip.values()
    assert np.array(json.loads(done.stdout)) == pytest.approx(weights[:-1], abs=1e-3)
    assert weights[:, :5].max(axis=0).min() > 0.3

    # UniVRM needs the skeleton first, and then the expressions in the order of their channels.
    gltf = Glb(tmp_path / "x.vrma").json
    assert len(gltf["extensions"]["VRMC_vrm_animation"]["humanoid"]["humanBones"]) == 15
    assert [node for node, _ in tracks(tmp_path / "x.vrma")] == [15, 16, 17, 18, 19]
    assert gltf["scenes"][0]["nodes"] == [0, 15, 16, 17, 18, 19]


def test_speech_joins_a_real_vrma(troupe, voice, samples, tmp_path, validate_gltf):
    base = samples / "oni-levels/retarget/test.vrma"
    troupe("lipsync", voice, "--base", base, "-o", "once.vrma")
    troupe("lipsync", voice, "--base", "once.vrma", "--at", 20, "-o", "twice.vrma")
    old, once, twice = tracks(base), tracks(tmp_path / "once.vrma"), tracks(tmp_path / "twice.vrma")
    assert len(twice) == len(once) == len(old) + 5
    for track, (_, values) in once.items():
        assert twice[track][1].sum() == pytest.approx(values.sum() * (1 if track in old else 2), abs=1e-3)


def test_a_vrm_output_needs_its_avatar(troupe, voice, dot, tmp_path):
    assert ".vrma" in troupe.error("lipsync", voice, "-o", "t.vrm", status=2)
    assert ".vrma" in troupe("lipsync", voice, "--base", dot, "-o", "t.vrm").stderr
    assert Glb(tmp_path / "t.vrm").json["extensions"] == Glb(dot).json["extensions"]


def test_a_natural_clip_ends_at_rest_though_the_sound_is_cut_off(troupe, voice, tmp_path):
    troupe("lipsync", voice, "--style", "natural", "-o", "x.glb")
    weights = tracks(tmp_path / "x.glb")[0, "weights"][1][:, 0]
    assert weights[-5] > 0.25
    assert weights[0] == weights[-1] == 0


def test_a_forgotten_step_is_named(troupe, voice, dot):
    assert "--base" in troupe.error("lipsync", voice, "--rig", "arkit", "-o", "x.glb", status=2)
    assert ".glb, .gltf or .vrma" in troupe.error("lipsync", voice, "--base", dot, "-o", "x.fbx", status=2)


def test_several_voices_give_several_clips_or_files(troupe, examples, dot, tmp_path):
    takes = examples / "evilengine/takes"
    names = sorted(path.stem for path in takes.iterdir())
    assert troupe.json("lipsync", takes, "--base", dot, "-o", "all.glb")["rig"]["others"] == ["arkit", "vroid"]
    assert [clip["name"] for clip in Glb(tmp_path / "all.glb").json["animations"]] == ["Idle", *names]
    assert troupe.codes("lipsync", takes, "--base", "all.glb", "-o", "again.glb") == ["gltf.replaced-clip"] * 3
    troupe("lipsync", takes, "--base", dot, "-o", "each")
    assert sorted(path.name for path in (tmp_path / "each").iterdir()) == [f"{name}.glb" for name in names]

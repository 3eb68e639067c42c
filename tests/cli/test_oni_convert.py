"""The example character on its ways to glTF, PNG and plug-ins, and back."""

import json
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from support.oni_reference import BONES, degrees_between, document, multiply, played, pose_errors, subject

BODY, PUNCH = "rivet/TRBSrivet.oni", "rivet/TRAMrivet_punch.oni"

pytestmark = pytest.mark.usefixtures("rivet")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.oni")}


def test_the_examples_script_makes_it_from_rigid_parts(troupe, rivet, tmp_path):
    subprocess.run([sys.executable, rivet / "make.py", troupe.path, tmp_path], check=True, capture_output=True)
    assert contents(tmp_path).keys() == contents(rivet).keys()
    bones = troupe.json("info", "TRBSrivet.oni")["files"][0]["bones"]
    assert np.allclose([bone["translation"] for bone in bones[1:4]], [[0, 0, 1.1], [4.4, 0, 0], [4.2, 0, 0]], atol=1e-4)
    fist = played(troupe, "TRBSrivet.oni", "TRAMrivet_punch.oni")[0][BONES.index("right_handfist")]
    assert fist[18, 2] > fist[0, 2] + 3


def test_the_export_stands_in_a_t_pose(glb, tmp_path, validate_gltf):
    validate_gltf(tmp_path / "rivet.glb")
    points = np.concatenate([glb.array(each["attributes"]["POSITION"]) for each in glb.json["meshes"][0]["primitives"]])
    assert np.allclose([points.min(axis=0)[:2], points.max(axis=0)[:2]], [[-0.94, 0], [0.94, 1.85]], atol=0.01)
    assert [glb.json["nodes"][joint]["name"] for joint in glb.json["skins"][0]["joints"]] == BONES
    assert len(glb.json["animations"]) == 5


def test_an_unedited_export_changes_no_byte(troupe, glb, rivet, tmp_path):
    troupe("convert", "rivet.glb", "--base", "rivet", "-o", "out")
    assert contents(tmp_path / "out") == {
        name: data for name, data in contents(rivet).items() if name.startswith("TRAM")
    }
    for base in (BODY, PUNCH):
        troupe("convert", "rivet.glb", "--base", base, "-o", "one.oni")
        assert (tmp_path / "one.oni").read_bytes() == (tmp_path / base).read_bytes()


def test_an_edit_keeps_combat_data_and_other_bones(troupe, glb, tmp_path):
    keys = glb.track("TRAMrivet_punch", "right_biceps", "rotation")
    keys[:] = multiply(keys, np.array([0, np.sin(0.3), 0, np.cos(0.3)]))
    glb.save(tmp_path / "edited.glb")
    troupe("convert", "edited.glb", "--base", PUNCH, "-o", "new.oni")
    old, new = subject(troupe, PUNCH), subject(troupe, "new.oni")
    assert [bone for bone in BONES if new["rotations"][bone] != old["rotations"][bone]] == ["right_biceps"]
    assert all(new[key] == old[key] for key in ("attacks", "type", "flags", "heights", "velocities"))
    assert new["extents"] != old["extents"] and new["attack_ring"] != old["attack_ring"]
    assert degrees_between(played(troupe, BODY, "new.oni")[1][BONES.index("right_biceps")], keys).max() < 0.1


def test_the_tolerance_bounds_the_error_and_thins_the_keys(troupe, glb):
    keys = []
    for tolerance in (0.05, 5):
        troupe("convert", "rivet.glb", "--select", "rivet_punch", "--tolerance", tolerance, "-o", "TRAMnew.oni")
        before, after = (played(troupe, BODY, path)[2] for path in (PUNCH, "TRAMnew.oni"))
        assert degrees_between(before, after).max() <= tolerance
        keys.append(sum(troupe.json("info", "TRAMnew.oni")["files"][0]["keys_per_bone"]))
    assert keys[1] < keys[0] * 0.7


def test_a_clip_is_sampled_by_time(troupe, glb, tmp_path):
    for index in {sampler["input"] for clip in glb.json["animations"] for sampler in clip["samplers"]}:
        glb.array(index)[:] *= 2
    glb.save(tmp_path / "slow.glb")
    troupe("convert", "slow.glb", "--base", PUNCH, "-o", "slow.oni")
    assert np.abs(played(troupe, BODY, "slow.oni")[0][:, ::2] - played(troupe, BODY, PUNCH)[0]).max() < 0.02


def test_a_new_move_joins_a_collection(troupe, glb):
    arguments = ("convert", "rivet.glb", "--select", "rivet_kick", "--like", PUNCH, "--trac", "rivet/TRACrivet.oni")
    troupe(*arguments, "--weight", 30, "-o", "mod/TRAMnew.oni")
    new, model = subject(troupe, "mod/TRAMnew.oni"), subject(troupe, PUNCH)
    assert all(new[key] == model[key] for key in ("type", "from_state", "to_state", "variant", "flags"))
    assert np.less(pose_errors(troupe, BODY, "mod/TRAMnew.oni", "rivet/TRAMrivet_kick.oni"), [0.02, 0.1]).all()
    assert subject(troupe, "mod/TRACrivet.oni")["animations"][5:] == [{"animation": "TRAMnew", "weight": 30}]
    assert "would be replaced" in troupe.error(*arguments, "-o", "rivet/TRAMnew.oni", status=2)
    troupe("put", "rivet/TRACrivet.oni", "mod/TRAMnew.oni", PUNCH, "-o", "put.oni")
    assert subject(troupe, "put.oni")["animations"][5:] == [{"animation": "TRAMnew", "weight": 100}]


def test_a_moved_attack_is_measured_again(troupe, tmp_path):
    punch = document(troupe, PUNCH)
    old = punch["instances"][0]["extents"]
    punch["instances"][0]["attacks"][0].update(start=15, end=21)
    (tmp_path / "punch.json").write_text(json.dumps(punch))
    assert "tram.stale-extents" in troupe("check", "punch.json").stdout
    troupe("convert", "punch.json", "--measure", BODY, "-o", "new.oni")
    new = subject(troupe, "new.oni")["extents"]
    assert [extent["frame"] for extent in new] == list(range(15, 22)) and new[:5] == old[2:]


def test_parts_with_onis_own_axes_may_rest_in_any_pose(troupe, glb, tmp_path):
    """As OniSplit's COLLADA has them, on the first frame of an animation."""
    del glb.json["skins"], glb.json["nodes"][-1]["mesh"], glb.json["nodes"][-1]["skin"]
    for node in glb.json["nodes"][1:20]:
        node["rotation"] = glb.track("TRAMrivet_kick", node["name"], "rotation")[20].tolist()
    glb.save(tmp_path / "posed.glb")
    troupe("convert", "posed.glb", BODY, "--select", "rivet_punch", "-o", "TRAMnew.oni")
    assert np.less(pose_errors(troupe, BODY, PUNCH, "TRAMnew.oni"), [0.02, 0.1]).all()


def test_an_a_pose_is_straightened(troupe, glb, tmp_path):
    del glb.json["skins"], glb.json["nodes"][-1]["mesh"], glb.json["nodes"][-1]["skin"]
    nodes = {node["name"]: node for node in glb.json["nodes"]}
    for node in nodes.values():
        node.pop("rotation", None)
    for side, x in (("left", 1), ("right", -1)):
        for bone, offset in {"thigh": (0.1, 0), "calf": (0, -0.4), "foot": (0, -0.4), "biceps": (0.2, 0)}.items():
            nodes[f"{side}_{bone}"]["translation"] = [x * offset[0], offset[1], 0]
        nodes[f"{side}_wrist"]["translation"] = nodes[f"{side}_handfist"]["translation"] = [x * 0.3, -0.4, 0]
    nodes["head"]["mesh"] = 0
    glb.save(tmp_path / "a.glb")
    troupe("convert", "a.glb", "-o", "TRBSa.oni")
    bones = troupe.json("info", "TRBSa.oni")["files"][0]["bones"]
    assert np.allclose([bones[i]["translation"] for i in (13, 14, 17, 18)], [5, 0, 0], atol=1e-4)


def test_a_skinned_triangle_goes_to_its_dominant_bone(troupe, glb, tmp_path):
    for primitive in glb.json["meshes"][0]["primitives"]:
        joints, weights = (glb.array(primitive["attributes"][key]) for key in ("JOINTS_0", "WEIGHTS_0"))
        joints[:, 1] = 9
        weights[:, :2] = np.where(joints[:, :1] == 10, [0.4, 0.6], [0.6, 0.4])
    glb.save(tmp_path / "soft.glb")
    assert "no triangle belongs to head" in troupe("convert", "soft.glb", "-o", "new/TRBSsoft.oni").stderr
    old, new = (
        [bone["triangles"] for bone in troupe.json("info", path)["files"][0]["bones"]]
        for path in (BODY, "new/TRBSsoft.oni")
    )
    assert new == [*old[:9], old[9] + old[10], 0, *old[11:]]
    assert troupe.json("check", "new")["errors"] == 0
    assert subject(troupe, "new/TRMAsoft.oni")["textures"][8] == "TXMPrivet_chest"


def test_a_texture_that_a_body_replaces_keeps_a_backup(troupe, glb, rivet):
    before = (rivet / "TXMPrivet_head.oni").read_bytes()
    for _ in range(2):
        troupe("convert", "rivet.glb", "--pixel-format", "bgr", "-o", "rivet/TRBSnew.oni")
    assert [path.read_bytes() for path in rivet.glob("TXMPrivet_head*.bak")] == [before]


def test_one_level_of_detail_is_replaced(troupe, glb, tmp_path):
    glb.array(glb.json["meshes"][0]["primitives"][0]["attributes"]["POSITION"])[:, 0] *= 1.5
    glb.save(tmp_path / "wide.glb")
    troupe("convert", "wide.glb", "--base", BODY, "--lod", 1, "-o", "TRBSwide.oni")
    levels = subject(troupe, "TRBSwide.oni")["levels"]
    assert [level == levels[0] for level in levels] == [True, False, True, True, True]


def test_a_missing_bone_is_named(troupe, glb, tmp_path):
    next(node for node in glb.json["nodes"] if node["name"] == "left_calf")["name"] = "shin"
    glb.save(tmp_path / "renamed.glb")
    assert "it has no left_calf" in troupe.error("convert", "renamed.glb", "-o", "TRBSx.oni")


def test_an_overlay_moves_only_its_bones(troupe):
    plain, waving = (played(troupe, BODY, PUNCH, *more)[1] for more in ((), ("--overlay", "rivet/TRAMrivet_wave.oni")))
    assert [bone for bone, a, b in zip(BONES, plain, waving, strict=True) if (a != b).any()] == [
        "head",
        "right_biceps",
        "right_wrist",
    ]
    assert "no overlay" in troupe.error("play", BODY, PUNCH, "--overlay", PUNCH)
    assert [
        (cue["tick"], cue["kind"])
        for cue in troupe.json("play", "rivet/ONCCrivet.oni", "--select", "rivet_punch")["cues"]
    ] == [(13, "attack")]


@pytest.mark.parametrize(
    ("name", "error"), {"rgba": 0, "bgr": 0, "bgr555": 4, "bgra5551": 4, "bgra4444": 8, "dxt1": 16}.items()
)
def test_a_picture_survives_each_format(troupe, tmp_path, name, error):
    x, y = np.meshgrid(np.arange(16), np.arange(8))
    pixels = np.dstack([x * 16, 255 - x * 8, y * 2, np.full_like(x, 255)]).astype(np.uint8)
    Image.fromarray(pixels).save(tmp_path / "in.png")
    troupe("convert", "in.png", "--pixel-format", name, "-o", "TXMPx.oni")
    for mipmap, wanted in enumerate([pixels, pixels.reshape(4, 2, 8, 2, 4).mean(axis=(1, 3))]):
        troupe("convert", "TXMPx.oni", "--mipmap", mipmap, "-o", f"{mipmap}.png")
        assert np.abs(np.array(Image.open(tmp_path / f"{mipmap}.png").convert("RGBA"), float) - wanted).max() <= error
    troupe("convert", "0.png", "--base", "TXMPx.oni", "-o", "same.oni")
    assert (tmp_path / "same.oni").read_bytes() == (tmp_path / "TXMPx.oni").read_bytes()


def test_links_reach_into_the_levels_beside_a_plug_in(troupe):
    troupe("convert", "rivet", "-o", "game/level0_Final.dat", "--layout", "mac")
    troupe("convert", "rivet/ONCCrivet.oni", "-o", "game/level3_mod.dat")
    assert troupe.json("convert", "game/level3_mod.dat", "-o", "x.glb")["animations"] == 5
    troupe(
        "put", "game/level0_Final.dat", "rivet/TRAMrivet_kick.oni", "--as", "TRAMrivet_punch", "-o", "level0_Final.dat"
    )
    assert troupe.json("info", "level0_Final.dat", "--select", "rivet_punch")["files"][0]["type"] == "Kick"
    assert "level0_Addon.dat" in troupe.error("convert", "rivet", "-o", "mymod.dat", status=2)


def test_a_level_without_its_raw_is_listed_but_not_opened(troupe, tmp_path):
    troupe("convert", PUNCH, "-o", "level0_x.dat")
    (tmp_path / "level0_x.raw").unlink()
    assert (
        json.loads(troupe("convert", "level0_x.dat", "--to", "json").stdout)["listing"][0]["name"] == "TRAMrivet_punch"
    )
    assert "level0_x.raw, which is missing" in troupe.error("extract", "level0_x.dat", "-o", "out")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("<Type>Punch<", "<Type>Pnuch<", 'line 5: <Type>: no type "Pnuch"; did you mean "Punch"'),
        ("FirstLevel>", "FristLevel>", "<FristLevel>: <Lookup> has no such element"),
        ("<EKey>2 ", "<EKey>3 ", "key gaps add up to 4"),
        ("Attack Atomic", "Attack\xa0Atmoic", 'line 9: <Flags>: no name "Atmoic"; did you mean "Atomic"'),
        ("9.5", "9,5", "write decimals with a point"),
        ("9.5", "high", '"high" is no number'),
        ("9.5", "1e39", '"1e39" is no number'),
        ("<EKey>2 0 72 0", "<EKey>2\t0\n72", "expected 4 numbers, but found 3"),
        ("<EKey>2 ", "<EKey>0 ", "a whole number from 1 to 255"),
        ("<EKey>2 ", "<EKey>256 ", "a whole number from 1 to 255"),
        ("<EKey>2 ", "<EKey>1.5 ", "a whole number from 1 to 255"),
        ("<EKey>1 0 0 144</EKey>", "<Key>1 0 0 144</Key>", "expected <EKey> or <QKey>"),
        ("<EKey>1 0 0 144</EKey>", "<QKey>1 0 0 0 0</QKey>", "this quaternion is no rotation"),
        ("<Bone>", "<Bone>pelvis", "expected elements, not text"),
        ("<Link />", "<Link /><Link />", "expected 2 elements, but found 3"),
        ("</Oni>", "", "well-formed"),
    ],
)
def test_a_mistake_in_xml_is_named(troupe, root, tmp_path, old, new, message):
    (tmp_path / "TRAMx.xml").write_text((root / "tests/fixtures/oni/TRAMnod.xml").read_text().replace(old, new))
    assert message in troupe.error("info", "TRAMx.xml")


def test_the_first_schemas_still_open(troupe, root):
    fixtures = root / "tests/fixtures/oni"
    for name in ("TRAMnod.xml", "oni-1.json"):
        keys = subject(troupe, fixtures / name)["rotations"]["bone_0"]
        assert keys == [[0, 0, 72, 0], [2, 0, 0, 144]]
    assert troupe.json("info", fixtures / "oni-level-1.json")["files"][0]["members"][0]["name"] == "TRAMnod"
    troupe("convert", fixtures / "oni-rig-1.gltf", "--game", "oni", "-o", "out")
    assert troupe.json("info", "out/TRBSfrozen.oni")["files"][0]["bones"][0]["translation"] == [0, 1, 0]

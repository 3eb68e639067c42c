"""Any person's clip as an Oni move."""

import json
import re
import shutil

import numpy as np
import pytest
from support.glb import Glb
from support.oni_reference import BONES, degrees_between, played, subject

BODY, WALK = "rivet/TRBSrivet.oni", "rivet/TRAMrivet_walk.oni"
LIMBS = [BONES.index(f"{side}_{bone}") for side in ("left", "right") for bone in ("thigh", "calf", "biceps", "wrist")]


@pytest.fixture(autouse=True)
def rivet(examples, tmp_path):
    shutil.copy(examples / "clips/step.bvh", tmp_path)
    return shutil.copytree(examples / "oni", tmp_path / "rivet")


def retarget(troupe, clip, *options, output="TRAMx.oni"):
    return troupe.json("convert", clip, "--retarget", BODY, "--like", WALK, *options, "-o", output)


def limb_errors(ours, theirs):
    a, b = (np.array([joints[bone + 1] - joints[bone] for bone in LIMBS]) for joints in (ours, theirs))
    return np.degrees(np.arctan2(np.linalg.norm(np.cross(a, b), axis=-1), (a * b).sum(-1)))


@pytest.mark.unsanitized
@pytest.mark.parametrize("name", ["rigify.glb", "unreal.glb", "mixamo.glb", "cmu.bvh", "test.vrma"])
def test_limbs_point_as_in_the_samples(troupe, samples, name):
    body, clip = samples / "oni/oni/TRBSTCTFsuper_agent_body.oni", samples / "oni-levels/retarget" / name
    wanted = json.loads((samples / "oni-levels/expected/retarget.json").read_text())[f"retarget/{name}"]["clips"]
    report = troupe.json("convert", clip, "--retarget", body, "-o", "out")
    worst = 0
    for move, expected in zip(report["animations"], wanted, strict=True):
        places = played(troupe, body, f"out/{move['name']}.oni")[0]
        for pose in expected["poses"]:
            theirs = np.array([pose["joints"][bone] for bone in BONES])
            worst = max(worst, limb_errors(places[:, round(pose["time"] * 60)], theirs).max())
        assert places[..., 1].min() > 0, "no joint is under the floor"
    print(name, "degrees:", worst)
    assert worst < 5
    assert ("tram.first-pose" in [finding["code"] for finding in report["findings"]]) == (name == "cmu.bvh")


@pytest.mark.parametrize("name", ["rigify.glb", "unreal.glb", "mixamo.glb", "cmu.bvh"])
def test_the_samples_are_matched_without_their_names(troupe, samples, tmp_path, name):
    clip = samples / "oni-levels/retarget" / name
    options = ["--end", "0.02"]
    if name.endswith(".glb"):
        glb = Glb(clip)
        names = [node["name"] for node in glb.json["nodes"]]
        for i, node in enumerate(glb.json["nodes"]):
            node["name"] = f"j{i}"
        glb.save(tmp_path / name)
        options += ["--select", glb.json["animations"][0]["name"]]
    else:
        names = re.findall(r"(?:ROOT|JOINT) (\w+)", clip.read_text())
        (tmp_path / name).write_text(
            re.sub(r"(ROOT|JOINT) (\w+)", lambda m: f"{m[1]} j{names.index(m[2])}", clip.read_text())
        )
    named, shaped = (retarget(troupe, each, *options) for each in (clip, name))
    assert "shape" in shaped["matched_by"]
    for bone in {BONES[limb + step] for limb in LIMBS for step in (0, 1)} | {"pelvis", "head"}:
        assert names[int(shaped["bones"][bone][1:])] == named["bones"][bone]


def test_a_walk_travels_steps_and_stays_on_the_floor(troupe):
    report = retarget(troupe, "step.bvh")
    assert (report["matched_by"], report["bones"]["left_wrist"], report["findings"]) == (
        "Mixamo names",
        "LeftForeArm",
        [],
    )
    move, places = subject(troupe, "TRAMx.oni"), played(troupe, BODY, "TRAMx.oni")[0]
    assert (move["frames"], move["type"]) == (60, "Walk")
    assert np.sum(move["velocities"], axis=0) == pytest.approx([0, 126 * 8.6 / 84], abs=0.01)
    assert sorted(step["foot"] for step in move["footsteps"]) == ["Left", "Right"]
    assert np.ptp([step["frame"] for step in move["footsteps"]]) == 30
    ankles = places[[BONES.index("left_foot"), BONES.index("right_foot")], :, 1].min(axis=0)
    assert np.ptp(ankles) < 0.02, "one flat foot is always on the floor"
    arm = places[BONES.index("left_wrist"), 15] - places[BONES.index("left_biceps"), 15]
    assert np.degrees(np.arctan2(-arm[1], arm[0])) == pytest.approx(45 + 35, abs=0.2), "the A-pose counts"


@pytest.mark.parametrize(("lift", "floats"), [(-50, False), (18, False), (80, True)])
def test_only_a_clip_high_in_the_air_leaves_the_floor(troupe, tmp_path, lift, floats):
    head, motion = (tmp_path / "step.bvh").read_text().split("0.0333333\n")
    rows = np.loadtxt(motion.splitlines())
    rows[:, 1] += lift
    (tmp_path / "high.bvh").write_text(head + "0.0333333\n" + "\n".join(" ".join(map(str, row)) for row in rows))
    heights = []
    for clip in ("step.bvh", "high.bvh"):
        retarget(troupe, clip, "--end", 0)
        heights += subject(troupe, "TRAMx.oni")["heights"]
    assert heights[1] - heights[0] == pytest.approx(lift * 8.6 / 84 if floats else 0, abs=0.6)


def test_a_clip_is_trimmed_turned_and_kept_in_place(troupe):
    retarget(troupe, "step.bvh")
    whole = played(troupe, BODY, "TRAMx.oni")
    retarget(troupe, "step.bvh", "--start", 0.25, "--end", 0.5, "--in-place")
    part = played(troupe, BODY, "TRAMx.oni")
    assert degrees_between(part[2], whole[2][:, 15:31]).max() < 0.2
    assert not part[0][0][:, [0, 2]].any()
    retarget(troupe, "step.bvh", "--turn", 90)
    assert np.sum(subject(troupe, "TRAMx.oni")["velocities"], axis=0) == pytest.approx([12.9, 0], abs=0.01)
    assert "1.00 s long" in troupe.error(
        "convert", "step.bvh", "--retarget", BODY, "--start", 2, "-o", "TRAMy.oni", status=2
    )


def test_units_axes_and_names_make_no_difference(troupe, tmp_path):
    retarget(troupe, "step.bvh")
    wanted = played(troupe, BODY, "TRAMx.oni")
    # In metres with Z up: (x, y, z) becomes (x, -z, y).
    head, motion = (tmp_path / "step.bvh").read_text().split("0.0333333\n")
    head = re.sub(
        r"OFFSET (\S+) (\S+) (\S+)",
        lambda m: f"OFFSET {float(m[1]) / 100} {-float(m[3]) / 100} {float(m[2]) / 100}",
        head,
    )
    head = head.replace("Zrotation Xrotation Yrotation", "Yrotation Xrotation Zrotation")
    rows = np.loadtxt(motion.splitlines())
    rows[:, :3] = rows[:, [0, 2, 1]] * [0.01, -0.01, 0.01]
    rows[:, 3::3] *= -1
    text = head + "0.0333333\n" + "\n".join(" ".join(map(str, row)) for row in rows)
    daz = {
        "Hips": "hip",
        "Spine2": "chest",
        "Spine": "abdomen",
        "Left": "l",
        "Right": "r",
        "UpLeg": "Thigh",
        "Leg": "Shin",
        "Shoulder": "Collar",
        "lArm": "lShldr",
        "rArm": "rShldr",
    }
    for old, new in daz.items():
        text = text.replace(old, new)
    count = iter(range(99))
    for means, clip in (("Daz", text), ("shape", re.sub(r"JOINT \w+", lambda _: f"JOINT bone {next(count)}", text))):
        (tmp_path / "other.bvh").write_text(clip)
        assert means in retarget(troupe, "other.bvh")["matched_by"]
        found = played(troupe, BODY, "TRAMx.oni")
        assert np.abs(found[0] - wanted[0]).max() < 0.02 and degrees_between(found[2], wanted[2]).max() < 0.2


def test_a_missing_bone_is_named_and_a_map_supplies_it(troupe, root, tmp_path):
    text = (tmp_path / "step.bvh").read_text()
    (tmp_path / "odd.bvh").write_text(
        text.replace("LeftForeArm", "Elbow").replace("OFFSET 18 -18 0", "OFFSET 50 -50 0")
    )
    message = troupe.error("convert", "odd.bvh", "--retarget", BODY, "-o", "TRAMx.oni")
    assert "in its skeleton: left_wrist." in message
    (tmp_path / "bones.txt").write_text(re.search(r'"(.*)ITS NAME"', message)[1] + "Elbow\n")
    assert retarget(troupe, "odd.bvh", "--bones", "bones.txt")["bones"]["left_wrist"] == "Elbow"
    assert (
        retarget(troupe, "step.bvh", "--bones", root / "tests/fixtures/oni/bones-1.txt")["bones"]["left_calf"]
        == "RightLeg"
    )
    (tmp_path / "bones.txt").write_text("\nleft_wrist = Elbw")
    assert 'bones.txt: line 2: no bone "Elbw"; did you mean "Elbow"' in troupe.error(
        "convert", "odd.bvh", "--retarget", BODY, "--bones", "bones.txt", "-o", "TRAMy.oni"
    )


def test_the_advice_on_a_clips_start_works(troupe, tmp_path):
    head, motion = (tmp_path / "step.bvh").read_text().split("0.0333333\n")
    rows = np.loadtxt(motion.splitlines())
    rows[:, 5] = 150
    rows[0, 3:] = 0
    (tmp_path / "late.bvh").write_text(head + "0.0333333\n" + "\n".join(" ".join(map(str, row)) for row in rows))
    pose, facing = retarget(troupe, "late.bvh")["findings"]
    assert (pose["code"], facing["code"]) == ("tram.first-pose", "tram.faces-away")
    advice = [word for each in (pose, facing) for word in re.search(r"(--\w+) (-?[\d.]*\d)", each["message"]).groups()]
    assert advice == ["--start", "0.034", "--turn", "-150"]
    assert retarget(troupe, "late.bvh", *advice)["findings"] == []
    thighs = played(troupe, BODY, "TRAMx.oni")[0][[1, 4], 0]
    assert thighs[0] - thighs[1] == pytest.approx([2.2, 0, 0], abs=0.01)


def test_a_long_clip_keeps_fewer_keys(troupe, tmp_path):
    head = (tmp_path / "step.bvh").read_text().split("MOTION")[0]
    rows = np.random.default_rng(1).normal(0, 0.02, (640, 3 + 3 * 21)) + 5 * np.sin(np.arange(640) / 20)[:, None]
    (tmp_path / "long.bvh").write_text(
        f"{head}MOTION\nFrames: 640\nFrame Time: .0166667\n" + "\n".join(" ".join(map(str, row)) for row in rows)
    )
    report = retarget(troupe, "long.bvh", "--tolerance", 0)
    assert "tram.fewer-keys" in [finding["code"] for finding in report["findings"]]
    assert troupe.json("check", "TRAMx.oni")["errors"] == 0


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Frames: 31", "Frames: 32", "ends after 31"),
        ("Frames: 31", "Frames: 30", "more numbers"),
        ("Frames: 31", "Frames: 999999999", "limit"),
        ("Xrotation", "Xrotaton", 'line 5: no channel "Xrotaton"'),
        ("0.0333333", "0,0333333", "decimals with a point"),
        ("}\nMOTION", "MOTION", "expected }"),
    ],
)
def test_a_mistake_in_bvh_is_named(troupe, tmp_path, old, new, cause):
    (tmp_path / "bad.bvh").write_text((tmp_path / "step.bvh").read_text().replace(old, new))
    assert cause in troupe.error("info", "bad.bvh")


def test_other_clips_get_the_way_on(troupe, tmp_path):
    (tmp_path / "walk.fbx").write_bytes(b"Kaydara FBX Binary  \0\x1a\0")
    assert "Blender" in troupe.error("convert", "walk.fbx", "--retarget", BODY, "-o", "TRAMx.oni")
    assert "--retarget" in troupe.error("convert", "step.bvh", "-o", "TRAMx.oni", status=2)

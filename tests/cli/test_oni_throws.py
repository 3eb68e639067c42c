"""Both sides of a throw, and the blend from one move into the next."""

import json
import shutil

import numpy as np
import pytest
from support.glb import Glb
from support.oni_reference import BONES, degrees_between, document, multiply, played, subject
from support.oni_throw import ANGLE, PLACE, make_throw

BODY, PUNCH, WALK = (f"rivet/{name}.oni" for name in ("TRBSrivet", "TRAMrivet_punch", "TRAMrivet_walk"))


@pytest.fixture(autouse=True)
def rivet(examples, tmp_path):
    return shutil.copytree(examples / "oni", tmp_path / "rivet")


def test_info_check_and_play_know_both_sides(troupe, rivet):
    source, target = make_throw(troupe, rivet)
    assert troupe.json("info", source)["files"][0]["throw"]["target_type"] == "Thrown3"
    assert "turned by 143.2°" in troupe("info", source).stdout
    assert troupe.codes("check", "rivet") == []

    take = troupe.json("play", "rivet/ONCCrivet.oni", source, "--victim")
    x, y, z = played(troupe, BODY, target)[0].transpose(2, 0, 1)
    wanted = np.stack([x * np.cos(ANGLE) + z * np.sin(ANGLE), y, z * np.cos(ANGLE) - x * np.sin(ANGLE)], -1) + PLACE
    found = np.array([[take["channels"][f"victim/{bone}/world.{axis}"] for axis in "xyz"] for bone in BONES])
    assert np.allclose(found.transpose(0, 2, 1), wanted, atol=1e-3)
    assert take["ticks"] == 52 == len(take["channels"]["head/world.y"])

    assert "Add that TRAM file" in troupe.error("play", BODY, source, "--victim")
    troupe("convert", BODY, "--offset", "head=9,0,0", "-o", "TRBStall.oni")
    tall = troupe.json("play", BODY, target, source, "--victim", "TRBStall.oni")["channels"]
    assert tall["head/world.y"] == take["channels"]["head/world.y"]
    assert tall["victim/head/world.y"][0] > take["channels"]["victim/head/world.y"][0] + 5
    assert "not a throw" in troupe.error("play", BODY, PUNCH, "--victim")


@pytest.mark.parametrize(
    ("source", "target", "code", "status"),
    [
        ({"throw": None}, {}, "throw.no-part", 1),
        ({}, {"type": "Thrown4"}, "throw.no-target", 0),
        ({}, {"variant": []}, "throw.target-not-combat", 0),
    ],
)
def test_a_broken_pair(troupe, rivet, source, target, code, status):
    make_throw(troupe, rivet, source, target)
    assert troupe.codes("check", "rivet", status=status) == [code]


def test_a_pair_that_cannot_be_checked_says_so(troupe, rivet):
    make_throw(troupe, rivet)[1].unlink()
    assert troupe.codes("check", "rivet") == ["throw.not-checked"]


def test_the_victims_place_comes_back(troupe, rivet, tmp_path, validate_gltf):
    source, target = make_throw(troupe, rivet)
    troupe("convert", BODY, source, target, "--victim", "-o", "throw.glb")
    validate_gltf(tmp_path / "throw.glb")
    assert troupe.codes("convert", "throw.glb", "--base", "rivet", "-o", "same") == []
    assert {path.name: path.read_bytes() for path in (tmp_path / "same").iterdir()} == {
        path.name: path.read_bytes() for path in (source, target)
    }

    glb = Glb(tmp_path / "throw.glb")
    victim = next(node for node in glb.json["nodes"] if node["name"] == "victim")
    victim.update(translation=[-0.2, 0, 1.2], rotation=[0, np.sin(0.5), 0, np.cos(0.5)])
    del victim["extras"]
    glb.save(tmp_path / "moved.glb")
    troupe("convert", "moved.glb", "--base", "rivet", "-o", "moved")
    assert (tmp_path / "moved" / target.name).read_bytes() == target.read_bytes()
    old, new = subject(troupe, source), subject(troupe, "moved/TRAMtoss.oni")
    assert new["throw"]["position"] == pytest.approx([-2, 0, 12], abs=1e-3)
    assert new["throw"]["angle"] == pytest.approx(1, abs=1e-4)
    assert new | {"throw": 0} == old | {"throw": 0}


@pytest.mark.parametrize(
    ("before", "after", "length"),
    [
        ({}, {}, 0),
        ({"to_state": "Crouch"}, {}, 8),
        ({"to_state": "Crouch"}, {"shortcuts": [{"from_state": "Crouch", "length": 5}]}, 5),
        ({"variant": ["Sprint"]}, {}, 8),
        ({"end_blend": 12}, {}, 12),
        ({"end_blend": 12, "direct_animations": ["TRAMnext", None]}, {}, 0),
        ({"end_blend": 12, "final_rotation": 1}, {"max_blend": 10, "flags": ["DontInterpolateVelocity"]}, 10),
    ],
)
def test_the_blend_from_the_move_before(troupe, tmp_path, before, after, length):
    plain = {
        "from_state": "Standing",
        "to_state": "Standing",
        "variant": [],
        "end_blend": 0,
        "max_blend": 65535,
        "shortcuts": [],
    }
    for name, model, fields in (("TRAMlast", WALK, before), ("TRAMnext", PUNCH, after)):
        edited = document(troupe, model)
        edited["instances"][0].update(plain | fields)
        (tmp_path / f"{name}.json").write_text(json.dumps(edited))
    old, new = played(troupe, BODY, WALK), played(troupe, BODY, PUNCH)
    places, rotations, _ = played(troupe, BODY, "TRAMnext.json", "--after", "TRAMlast.json")

    weight = np.maximum(1 - np.arange(new[1].shape[1]) / length, 0) if length else np.zeros(new[1].shape[1])
    frozen, turn = old[1][:, -1:].copy(), -before.get("final_rotation", 0) / 2
    frozen[0] = multiply(np.array([[0, np.sin(turn), 0, np.cos(turn)]]), frozen[0])
    wanted = new[1] * (1 - weight[:, None]) + frozen * weight[:, None] * np.sign(
        (frozen * new[1]).sum(-1, keepdims=True)
    )
    assert degrees_between(rotations, wanted / np.linalg.norm(wanted, axis=-1, keepdims=True)).max() < 0.01
    assert np.allclose(places[0, :, 1], new[0][0, :, 1] * (1 - weight) + old[0][0, -1, 1] * weight, atol=1e-3)
    speed = 0 if "flags" in after else subject(troupe, WALK)["velocities"][-1][1]
    assert np.allclose(
        np.diff(places[0, :, 2]), np.diff(new[0][0, :, 2]) * (1 - weight[:-1]) + speed * weight[:-1], atol=1e-3
    )

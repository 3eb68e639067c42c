"""What the bodies and actions of a scene become, and what they are named."""

import json
import shutil

import pytest
from PIL import Image
from support.oni_reference import BONES, subject
from support.oni_sources import People, channel, collada

TURN = [[0, 0, 0, 1], [0, 0.6, 0, 0.8]]
BODY, WALK = "rivet/TRBSrivet.oni", "rivet/TRAMrivet_walk.oni"


def made(troupe, *arguments):
    """What a conversion wrote, and its findings other than those that every made-up body gets."""
    report = troupe.json("convert", *arguments, "--game", "oni")
    usual = ("trbs.empty-bone", "txmp.no-picture", "tram.no-type")
    return report["written"], [each["code"] for each in report["findings"] if each["code"] not in usual]


def test_what_blender_adds_to_a_scene(troupe, tmp_path):
    person = People("rig.001")
    person.nodes.append({"name": "Camera"})
    person.json["asset"]["generator"] = "Khronos glTF Blender I/O"
    person.act("troupe view", (20, "rotation", TURN)).act("nod_rig")
    person.act("slow", (11, "rotation", [*TURN, TURN[0]]), times=[0, 1 / 24, 2 / 24]).save(tmp_path / "x.gltf")
    assert made(troupe, "x.gltf", "-o", "out/") == (["TRBSx", "TRAMnod", "TRAMslow"], ["tram.low-frame-rate"])

    both = ["--select", "nod", "--select", "slow"]
    assert "names several" in troupe.error("convert", "x.gltf", *both, "--game", "oni", "-o", "TRAMa.oni", status=2)
    shutil.copy(tmp_path / "out/TRAMnod.oni", tmp_path / "TRAMgone.oni")
    assert 'no animation "TRAMgone"' in troupe.error("convert", "x.gltf", "--base", "TRAMgone.oni", "-o", "a.oni")


def test_bodies_are_named_by_their_owners_and_a_second_namesake_is_left_out(troupe, tmp_path):
    people = People("one", "two", "two").act("nod", (11, "rotation", TURN), (31, "rotation", TURN[::-1]))
    people.save(tmp_path / "x.gltf")
    assert made(troupe, "x.gltf", "-o", "out/") == (["TRBSx_one", "TRBSx_two", "TRAMnod"], ["oni.shadowed-name"] * 2)

    People("one").act("nod").save(tmp_path / "y.gltf")
    written, codes = made(troupe, "y.gltf", "x.gltf", "--select", "nod", "-o", "level0_A.dat")
    assert (written, codes) == (["TRAMnod"], ["oni.shadowed-name"])


def test_like_changes_a_base_only_for_one_output(troupe, rivet, tmp_path):
    People("one").act("rivet_punch").save(tmp_path / "x.gltf")
    for output, kind in (("a/", "Punch"), ("b/TRAMrivet_punch.oni", "Walk")):
        made(troupe, "x.gltf", "--base", "rivet", "--like", WALK, "-o", output)
        assert subject(troupe, f"{output[0]}/TRAMrivet_punch.oni")["type"] == kind


def test_a_new_throw_gets_both_its_animations(troupe, tmp_path):
    people = People("victim", "hero").act("toss", (1, "rotation", TURN), (21, "rotation", TURN))
    people.nodes[0]["translation"] = [0.5, 0, 2]
    people.save(tmp_path / "x.gltf")
    assert made(troupe, "x.gltf", "-o", "all/")[0] == ["TRBSx_hero", "TRAMtoss_tgt", "TRAMtoss"]
    assert made(troupe, "x.gltf", "-o", "one/TRAMtoss.oni")[0] == ["TRAMtoss", "TRAMtoss_tgt"]
    assert subject(troupe, "one/TRAMtoss.oni")["throw"]["position"] == pytest.approx([5, 0, 20], abs=1e-4)

    # The victim's side is found by its name, and its body may be named too.
    sides = ["all/TRBSx_hero.oni", "all/TRAMtoss.oni", "--victim"]
    assert troupe.json("play", *sides, "x_hero")["cues"][0]["value"] == "TRAMtoss_tgt"
    assert troupe.json("convert", *sides, "x_hero", "-o", "throw.glb")["animations"] == 1
    assert "this is not a body" in troupe.error("play", *sides, "TRAMtoss")

    people.json["animations"] = []
    people.save(tmp_path / "still.gltf")
    assert made(troupe, "still.gltf", "-o", "still/")[0] == ["TRBSstill_hero"]


def test_the_first_export_of_a_throw_still_comes_back(troupe, root):
    written, _ = made(troupe, root / "tests/fixtures/oni/oni-rig-1-throw.gltf", "-o", "out/")
    assert sorted(written) == ["TRAMfall", "TRAMtoss", "TRBSpin", "TRMApin", "TXMPshiny"]
    throw, texture = subject(troupe, "out/TRAMtoss.oni")["throw"], subject(troupe, "out/TXMPshiny.oni")
    assert [*throw["position"], throw["angle"]] == pytest.approx([1.5, 0, 9, 2.5], abs=1e-3)
    assert texture["environment_map"] == "TXMPsky"


def test_in_a_folder_a_collada_file_is_what_its_name_says(troupe, tmp_path):
    (tmp_path / "src").mkdir()
    (tmp_path / "src/stray.dae").write_text(collada())
    assert troupe.json("info", "src/stray.dae")["files"][0]["seconds"] == 0
    assert troupe.json("convert", "src/stray.dae", "-o", "x.glb")["name"] == "TRBSstray"

    (tmp_path / "src/TRBSa.dae").write_text(collada())
    (tmp_path / "src/TRAMb.dae").write_text(collada(animations=channel("bone_0/at.X", INPUT="0 0.1", OUTPUT="0 6")))
    written, codes = made(troupe, "src", "-o", "out/")
    assert {"TRBSa", "TRAMb"} <= set(written) and "oni.unused-file" in codes
    assert subject(troupe, "out/TRAMb.oni")["velocities"] == [pytest.approx([1, 0], abs=1e-4)] * 6
    assert made(troupe, "src", "--select", "TRBSa", "-o", "one/")[0] == ["TRBSa"]


def test_put_takes_a_folder_and_names_the_pictures_that_no_xml_uses(troupe, rivet, tmp_path):
    troupe("convert", WALK, "-o", "level0_A.dat")
    (tmp_path / "src").mkdir()
    for name in ("used.png", "stray.png"):
        Image.new("RGB", (4, 4)).save(tmp_path / "src" / name)
    command = ["put", "level0_A.dat", "src", "-o", "level0_A.dat"]
    assert "no .oni file here" in troupe.error(*command)
    (tmp_path / "src/TXMPa.xml").write_text("<Oni><Texture><Image>used.png</Image></Texture></Oni>")
    assert [each["file"] for each in troupe.json(*command)["findings"]] == ["src/stray.png"]
    assert subject(troupe, "level0_A.dat/TXMPa.oni")["width"] == 4


def test_clips_for_retargeting_are_chosen_and_named(troupe, rivet, tmp_path):
    def retarget(*arguments):
        return made(troupe, *arguments, "--retarget", BODY)[0]

    def refusal(*arguments, status=2):
        return troupe.error("convert", *arguments, "--retarget", BODY, status=status)

    People("one").act("Armature|mixamo.com").act("big nod").save(tmp_path / "dance.gltf")
    People("one").act("").save(tmp_path / "bow.gltf")
    People("one").save(tmp_path / "still.gltf")
    assert retarget("dance.gltf", "bow.gltf", "-o", "out/") == ["TRAMdance", "TRAMbig_nod", "TRAMbow"]
    assert retarget("dance.gltf", "-o", "TRAMbig_nod.oni") == ["TRAMbig_nod"]
    assert retarget("dance.gltf", "--as", "dance", "-o", "again/") == ["TRAMdance"]
    assert "The clips are: Armature|mixamo.com, big nod" in refusal("dance.gltf", "-o", "TRAMx.oni")
    shutil.copy(tmp_path / "bow.gltf", tmp_path / "wave.gltf")
    assert "two clips would become TRAMx" in refusal("bow.gltf", "wave.gltf", "-o", "TRAMx.oni")
    assert "still.gltf: it has no animation" in refusal("still.gltf", "-o", "TRAMx.oni", status=1)

    retarget("bow.gltf", "--base", "rivet/TRAMrivet_kick.oni", "-o", "TRAMkick.oni")
    assert subject(troupe, "TRAMkick.oni")["type"] == "Kick"


def test_a_vrm_or_a_whole_map_needs_no_known_names(troupe, rivet, tmp_path):
    person = People("one").act("nod")
    for number, node in enumerate(person.nodes):
        node["name"] = f"n{number}"
    limbs = {"UpperLeg": (2, 5), "LowerLeg": (3, 6), "Foot": (4, 7), "UpperArm": (13, 17), "LowerArm": (14, 18)}
    roles = {"hips": {"node": 1}}
    for part, nodes in (limbs | {"Hand": (15, 19)}).items():
        roles |= {side + part: {"node": node} for side, node in zip(("left", "right"), nodes, strict=True)}
    person.json["extensions"] = {"VRMC_vrm_animation": {"humanoid": {"humanBones": roles}}}
    person.save(tmp_path / "x.gltf")
    command = ["convert", "x.gltf", "--retarget", BODY, "-o", "TRAMx.oni"]
    report = troupe.json(*command)
    assert (report["matched_by"], report["bones"]["right_wrist"], report["bones"]["head"]) == (
        "the file's VRM roles",
        "n18",
        None,
    )
    (tmp_path / "map.json").write_text(json.dumps({bone: f"n{number}" for number, bone in enumerate(BONES, 1)}))
    report = troupe.json(*command, "--bones", "map.json")
    assert (report["matched_by"], report["bones"]["head"]) == ("map.json", "n11")

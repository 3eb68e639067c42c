"""glTF as it really comes from Blender: all of it is used, or a finding says what wasn't."""

import copy
import json
import shutil

import numpy as np
import pytest
from PIL import Image
from support.glb import Glb
from support.oni_reference import document, pose_errors, subject

BODY, PUNCH, KICK = (f"rivet/{name}.oni" for name in ("TRBSrivet", "TRAMrivet_punch", "TRAMrivet_kick"))


@pytest.fixture(autouse=True)
def rivet(examples, tmp_path):
    return shutil.copytree(examples / "oni", tmp_path / "rivet")


@pytest.fixture
def glb(troupe, tmp_path):
    troupe("convert", BODY, PUNCH, KICK, "-o", "rivet.glb")
    return Glb(tmp_path / "rivet.glb")


def test_actions_on_different_bones_are_one_move(troupe, glb, tmp_path):
    punch = glb.json["animations"][0]
    glb.json["animations"] = [
        {"name": f"part{i}Action", "samplers": punch["samplers"], "channels": [channel]}
        for i, channel in enumerate(punch["channels"])
    ]
    glb.save(tmp_path / "parts.glb")
    for choice in ((), ("--select", "part3Action")):
        assert troupe.codes("convert", "parts.glb", *choice, "--base", KICK, "-o", "TRAMx.oni") == []
        assert np.less(pose_errors(troupe, BODY, PUNCH, "TRAMx.oni"), [0.02, 0.1]).all()


def test_actions_that_are_left_out_are_named(troupe, glb, tmp_path):
    punch, kick = glb.json["animations"]
    kick["name"] = "Wave"
    glb.json["nodes"].append({"name": "Lamp"})
    lamp = {"sampler": 0, "target": {"node": len(glb.json["nodes"]) - 1, "path": "translation"}}
    glb.json["animations"].append({"name": "LampAction", "samplers": punch["samplers"], "channels": [lamp]})
    punch["channels"].append({"sampler": 0, "target": {"node": 3, "path": "translation"}})
    glb.save(tmp_path / "x.glb")
    findings = troupe.json("convert", "x.glb", "--base", PUNCH, "-o", "x.oni")["findings"]
    assert [(each["code"], each["member"]) for each in findings] == [
        ("tram.unused-keys", "LampAction"),
        ("tram.unused-action", "Wave"),
        ("tram.unused-keys", "TRAMrivet_punch"),
    ]
    assert "left_calf" in findings[2]["message"]
    troupe("convert", "x.glb", "--base", "rivet", "-o", "all")
    assert sorted(path.stem for path in (tmp_path / "all").iterdir()) == ["TRAMWave", "TRAMrivet_punch"]


def test_two_bodies_in_one_scene_stay_apart(troupe, glb, rivet, tmp_path):
    shutil.copy(tmp_path / BODY, rivet / "TRBStwin.oni")
    nodes = glb.json["nodes"]
    count, twin = len(nodes), copy.deepcopy(nodes)
    for node in twin:
        if "children" in node:
            node["children"] = [child + count for child in node["children"]]
    twin[0].update(name="TRBStwin", translation=[2, 0, 0])
    twin[0]["extras"]["troupe"]["body"] = "TRBStwin"
    twin[-1]["skin"] = 1
    nodes += twin
    glb.json["scenes"][0]["nodes"] += [node + count for node in glb.json["scenes"][0]["nodes"]]
    glb.json["skins"].append(
        glb.json["skins"][0] | {"joints": [joint + count for joint in glb.json["skins"][0]["joints"]]}
    )
    for channel in glb.json["animations"][1]["channels"]:
        channel["target"]["node"] += count
    glb.save(tmp_path / "two.glb")

    assert troupe.codes("convert", "two.glb", "--base", "rivet", "-o", "out") == []
    assert {path.name: path.read_bytes() for path in (tmp_path / "out").iterdir()} == {
        path.name: path.read_bytes() for path in (tmp_path / PUNCH, tmp_path / KICK)
    }
    (finding,) = troupe.json("convert", "two.glb", "-o", "one/TRBStwin.oni")["findings"]
    assert (finding["code"], finding["member"]) == ("trbs.other-body", "TRBSrivet")
    assert troupe.json("info", "one/TRBStwin.oni")["files"][0]["lod_triangles"][0] == 1660


def test_materials_without_pictures_are_named(troupe, glb, tmp_path):
    glb.json["materials"][:2] = [{"name": "skin"}, {"name": "TXMPlost"}]
    del glb.json["meshes"][0]["primitives"][2]["material"]
    glb.save(tmp_path / "bare.glb")
    findings = troupe.json("convert", "bare.glb", "-o", "out/TRBSx.oni")["findings"]
    assert [(each["code"], each["member"]) for each in findings] == [
        ("txmp.no-picture", name) for name in ("skin", "TXMPlost", "TRBSx")
    ]


def test_a_scene_without_notes_finds_its_body_in_the_base(troupe, glb, tmp_path):
    del glb.json["nodes"][0]["extras"]
    glb.json["meshes"][0]["name"] = "Mesh"
    glb.array(glb.json["meshes"][0]["primitives"][0]["attributes"]["POSITION"])[:, 0] *= 1.5
    glb.save(tmp_path / "untitled.glb")
    assert troupe.codes("convert", "untitled.glb", "--base", "rivet", "-o", "out") == []
    assert (tmp_path / "out/TRBSrivet.oni").exists()
    (tmp_path / "out/TRBSrivet.oni").unlink()
    assert troupe.codes("convert", "untitled.glb", "--base", "out", "-o", "again") == ["trbs.not-in-base"]


@pytest.mark.parametrize("output", ["mod/{}.oni", "mod/", "level0_Addon.dat"])
def test_a_second_new_move_keeps_the_first_in_the_collection(troupe, glb, output):
    for name in ("TRAMone", "TRAMtwo", "TRAMtwo"):
        troupe(
            "convert",
            "rivet.glb",
            "--select",
            "rivet_kick",
            "--as",
            name,
            "--like",
            PUNCH,
            "--trac",
            "rivet/TRACrivet.oni",
            "-o",
            output.format(name),
        )
    folder = output if output.endswith(".dat") else "mod"
    assert [entry["animation"] for entry in subject(troupe, f"{folder}/TRACrivet.oni")["animations"][5:]] == [
        "TRAMone",
        "TRAMtwo",
    ]
    assert subject(troupe, f"{folder}/TRAMone.oni")["type"] == "Punch"


def test_a_shiny_texture_is_opaque_and_keeps_its_alpha(troupe, rivet, tmp_path):
    Image.new("RGBA", (8, 8), (255, 0, 0, 68)).save(tmp_path / "shiny.png")
    troupe("convert", "shiny.png", "--as", "rivet_head", "-o", "head.oni")
    head = document(troupe, "head.oni")
    head["instances"][0]["flags"].append("HasEnvMap")
    head["instances"][0]["environment_map"] = "TXMPsky"
    (tmp_path / "head.json").write_text(json.dumps(head))
    troupe("convert", "head.json", "-o", "rivet/TXMPrivet_head.oni")
    troupe("convert", BODY, "-o", "x.glb")
    glb = Glb(tmp_path / "x.glb")
    assert all(material.get("alphaMode", "OPAQUE") == "OPAQUE" for material in glb.json["materials"])
    troupe("convert", "x.glb", "-o", "new/TRBSx.oni")
    assert subject(troupe, "new/TXMPrivet_head.oni") == subject(troupe, "rivet/TXMPrivet_head.oni")

    # Painted green, and saved without alpha.
    Image.new("RGB", (8, 8), (0, 255, 0)).save(tmp_path / "green.png")
    index = next(i for i, image in enumerate(glb.json["images"]) if image["name"] == "TXMPrivet_head")
    glb.json["images"][index] = {"uri": "green.png"}
    glb.save(tmp_path / "x.glb")
    troupe("convert", "x.glb", "--base", "rivet", "-o", "painted")
    troupe("convert", "painted/TXMPrivet_head.oni", "-o", "result.png")
    assert Image.open(tmp_path / "result.png").getcolors() == [(64, (0, 255, 0, 68))]

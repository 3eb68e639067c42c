"""Where a conversion finds its bodies, textures and animations, and what it names them."""

import json
import shutil
import zlib

import numpy as np
import pytest
from PIL import Image
from support.glb import Glb
from support.oni_reference import descriptors, document, pose_errors, subject

BODY = "rivet/TRBSrivet.oni"
MOVES = [f"TRAMrivet_{move}" for move in ("idle", "kick", "punch", "walk", "wave")]

pytestmark = pytest.mark.usefixtures("rivet")


def exported(troupe, *arguments):
    report = troupe.json("convert", *arguments, "-o", "out.glb")
    return report["textures"], report["animations"]


def names(folder):
    return sorted(path.stem for path in folder.iterdir())


def test_a_body_finds_its_textures_by_name_by_file_or_through_a_character(troupe, rivet):
    assert exported(troupe, BODY) == (6, 0)
    (rivet / "TRMArivet.oni").rename(rivet / "TRMAother.oni")
    assert exported(troupe, BODY) == (0, 0)
    assert exported(troupe, BODY, "rivet/TRMAother.oni") == (6, 0)
    assert exported(troupe, BODY, "--select", "TRMAother") == (6, 0)
    character = document(troupe, "rivet/ONCCrivet.oni")
    (rivet / "ONCCrivet.oni").unlink()
    (rivet / "ONCCrivet.json").write_text(json.dumps(character).replace("TRMArivet", "TRMAother"))
    assert exported(troupe, "rivet", "--select", "TRBSrivet") == (6, 5)


def test_animations_come_from_a_collection_or_a_selection(troupe):
    assert exported(troupe, BODY, "rivet/TRACrivet.oni") == (6, 5)
    assert exported(troupe, BODY, "--select", "TRACrivet") == (6, 5)
    assert exported(troupe, "rivet", "--select", "RIVET_KICK") == (6, 1)
    assert exported(troupe, "rivet") == (6, 5)


def test_several_bodies_need_a_choice(troupe, rivet):
    (rivet / "ONCCrivet.oni").unlink()
    shutil.copy(rivet / "TRBSrivet.oni", rivet / "TRBStwin.oni")
    assert "several bodies" in troupe.error("convert", "rivet", "-o", "x.glb", status=2)
    assert troupe.json("play", "rivet", "--select", "twin", "--select", "rivet_kick")["ticks"] == 52


def test_an_overlay_may_be_named(troupe):
    played = [
        troupe.json("play", BODY, "rivet/TRAMrivet_idle.oni", "--overlay", each)
        for each in ("rivet_wave", "rivet/TRAMrivet_wave.oni")
    ]
    assert played[0] == played[1] != troupe.json("play", BODY, "rivet/TRAMrivet_idle.oni")


def test_info_lists_a_collection_textures_and_a_selection(troupe):
    assert all(move in troupe("info", "rivet/TRACrivet.oni").stdout for move in MOVES)
    assert "TXMPrivet_head" in troupe("info", "rivet/TRMArivet.oni").stdout
    assert "52" in troupe("info", "rivet/ONCCrivet.oni", "--select", "rivet_kick").stdout


def test_a_level_s_json_serves_as_the_level(troupe, tmp_path):
    troupe("convert", "rivet", "-o", "level0_a.dat")
    troupe("convert", "level0_a.dat", "-o", "level0_a.json")
    assert exported(troupe, "level0_a.json") == (6, 5)
    assert troupe.codes("check", "level0_a.json") == []
    assert troupe.codes("check", "level0_a.json", BODY) == ["oni.shadowed-name"]
    troupe("convert", "level0_a.dat", "--to", "json", "-o", "each/")
    assert names(tmp_path / "each") == [path.stem for path in sorted((tmp_path / "rivet").glob("*.oni"))]


def test_a_level_as_the_base_is_copied_or_gets_a_plug_in(troupe, glb, tmp_path):
    troupe("convert", "rivet", "-o", "level0_a.dat")
    (tmp_path / "copy").mkdir()
    troupe("convert", "rivet.glb", "--base", "level0_a.dat", "-o", "copy/level0_a.dat")
    assert (tmp_path / "copy/level0_a.dat").read_bytes() == (tmp_path / "level0_a.dat").read_bytes()
    troupe("convert", "rivet.glb", "--base", "level0_a.dat", "--select", "rivet_kick", "-o", "level0_b.dat")
    held = [name for _, name, _, size in descriptors((tmp_path / "level0_b.dat").read_bytes()) if size]
    assert held == ["TRAMrivet_kick"]


def test_a_misnamed_level_is_warned_of(troupe, tmp_path):
    troupe("convert", BODY, "-o", "level0_a.dat")
    (tmp_path / "level0_a.dat").rename(tmp_path / "mymod.dat")
    assert troupe.codes("check", "mymod.dat") == ["level.wrong-name"]


def test_a_copy_takes_a_new_name_and_a_second_namesake_is_left_out(troupe, rivet, tmp_path):
    troupe("convert", "rivet/TRAMrivet_kick.oni", "--as", "high_kick", "-o", "out/")
    assert subject(troupe, "out/TRAMhigh_kick.oni")["name"] == "TRAMhigh_kick"
    shutil.copy(rivet / "TRAMrivet_walk.oni", tmp_path / "TRAMrivet_kick.oni")
    assert troupe.codes("convert", "rivet/TRAMrivet_kick.oni", "TRAMrivet_kick.oni", "-o", "out") == [
        "oni.shadowed-name"
    ]
    assert (tmp_path / "out/TRAMrivet_kick.oni").read_bytes() == (rivet / "TRAMrivet_kick.oni").read_bytes()


def test_all_textures_become_pictures_and_a_see_through_one_keeps_its_alpha(troupe, rivet, tmp_path):
    troupe("convert", "rivet", "--to", "png", "-o", "pictures")
    assert names(tmp_path / "pictures") == sorted(path.stem for path in rivet.glob("TXMP*"))
    Image.new("RGBA", (8, 8), (255, 0, 0, 136)).save(tmp_path / "TXMPrivet_head.png")
    assert troupe.json("info", "TXMPrivet_head.png")["files"][0]["width"] == 8
    troupe("convert", "TXMPrivet_head.png", "--no-mipmaps", "-o", "rivet/TXMPrivet_head.oni")
    texture = subject(troupe, "rivet/TXMPrivet_head.oni")
    assert (texture["format"], len(texture["pixels"])) == ("bgra4444", 1)
    troupe("convert", BODY, "-o", "out.glb")
    materials = Glb(tmp_path / "out.glb").json["materials"]
    assert [each["name"] for each in materials if each.get("alphaMode", "OPAQUE") != "OPAQUE"] == ["TXMPrivet_head"]


def test_an_export_holds_the_same_pictures_in_streams_that_zlib_accepts(troupe, glb, tmp_path):
    troupe("convert", "rivet", "--to", "png", "-o", "pictures")
    assert len(glb.json["images"]) == 6
    for image in glb.json["images"]:
        view = glb.json["bufferViews"][image["bufferView"]]
        png = bytes(glb.binary[view["byteOffset"] :][: view["byteLength"]])
        stream, at = b"", 8
        while at < len(png):
            size = int.from_bytes(png[at : at + 4], "big")
            stream += png[at + 8 :][:size] if png[at + 4 : at + 8] == b"IDAT" else b""
            at += size + 12
        rows = zlib.decompress(stream)
        expected = np.array(Image.open(tmp_path / f"pictures/{image['name']}.png").convert("RGB"))
        assert rows == b"".join(b"\0" + row.tobytes() for row in expected)


def test_an_output_s_name_must_say_what_is_wanted(troupe, glb):
    for output in ("x.oni", "ONCCx.oni"):
        assert "name the output TRAM" in troupe.error("convert", "rivet.glb", "-o", output, status=2)
    assert "pick one with --select" in troupe.error("convert", "rivet.glb", "-o", "TRAMnew.oni")
    assert "rivet_kick" in troupe.error("convert", "rivet.glb", "--select", "rivet_kcik", "-o", "TRAMnew.oni")
    troupe("convert", "rivet.glb", "--select", "rivet_kick", "--as", "hop", "-o", "x.oni")
    assert subject(troupe, "x.oni")["name"] == "TRAMhop"
    troupe("convert", "rivet.glb", "-o", "TRCMx.oni")
    assert "1660 triangles" in troupe("info", "TRCMx.oni").stdout


def test_a_lone_clip_or_a_lone_body_needs_no_name(troupe, glb, tmp_path):
    kick = next(clip for clip in glb.json["animations"] if "kick" in clip["name"])
    glb.json["animations"] = [kick | {"name": "Armature|Action.001"}]
    glb.save(tmp_path / "one.glb")
    assert troupe.codes("convert", "one.glb", "-o", "x.oni") == ["tram.no-type"]
    assert subject(troupe, "x.oni")["name"] == "TRAMAction"
    assert pose_errors(troupe, BODY, "x.oni", "rivet/TRAMrivet_kick.oni")[1] < 0.1
    del glb.json["animations"]
    glb.save(tmp_path / "none.glb")
    troupe("convert", "none.glb", "-o", "y.oni")
    assert subject(troupe, "y.oni")["tag"] == "TRBS"


def test_bones_without_meshes_are_measured_on_a_body_that_is_given(troupe, glb, tmp_path):
    glb.track("TRAMrivet_kick", "right_thigh", "rotation")[:] = [0, 1, 0, 0]
    glb.save(tmp_path / "whole.glb")
    glb.json["nodes"] = [{key: node[key] for key in node.keys() - {"mesh"}} for node in glb.json["nodes"]]
    glb.save(tmp_path / "bones.glb")
    shutil.copy(tmp_path / "rivet/TRAMrivet_kick.oni", tmp_path)
    base = ["--base", "TRAMrivet_kick.oni"]
    assert troupe.codes("convert", "bones.glb", *base, "-o", "TRAMa.oni") == ["tram.no-body"]
    assert troupe.codes("convert", "bones.glb", BODY, *base, "-o", "TRAMb.oni") == []
    troupe("convert", "whole.glb", *base, "-o", "TRAMc.oni")
    bare, given, own = (subject(troupe, f"TRAM{each}.oni")["attack_reach"] for each in "abc")
    assert bare < given == pytest.approx(own, abs=0.01)
    assert "no mesh" in troupe.error("convert", "bones.glb", "-o", "TRBSx.oni")


def test_a_plain_material_becomes_a_flat_texture(troupe, glb, tmp_path):
    red = {"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}
    glb.json["materials"] = [red, {"name": "TXMPgame_s_own"}, *[red | {"name": "paint"}] * 4]
    glb.save(tmp_path / "plain.glb")
    troupe("convert", "plain.glb", "-o", "out/TRBSx.oni")
    assert names(tmp_path / "out") == ["TRBSx", "TRMAx", "TXMPx_0", "TXMPx_paint"]
    assert "TXMPgame_s_own" in subject(troupe, "out/TRMAx.oni")["textures"]
    troupe("convert", "out/TXMPx_paint.oni", "-o", "paint.png")
    assert Image.open(tmp_path / "paint.png").getcolors() == [(64, (255, 0, 0, 255))]

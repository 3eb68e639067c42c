"""Files that OniSplit wrote, against the values that it and an independent reader found in them."""

import hashlib
import json
import struct

import numpy as np
import pytest
from PIL import Image
from support.glb import Glb
from support.oni_reference import degrees_between, descriptors, document, played, pose_errors, subject

BODY = "oni/TRBSTCTFsuper_agent_body.oni"
LEVELS = ["level_pc/level0_alpha.dat", "level_pc/level3_Final.dat", "level_mac/level0_alpha.dat"]


@pytest.fixture
def oni(samples):
    return samples / "oni"


def expected(oni, name):
    return json.loads((oni / "expected" / f"{name}.json").read_text())


@pytest.mark.parametrize("folder", ["oni", "synthetic", "reexport"])
def test_every_file_survives_json(troupe, oni, tmp_path, folder):
    paths = sorted((oni / folder).glob("*.oni"))
    troupe("convert", *paths, "--to", "json", "-o", "json/")
    troupe("convert", "json", "-o", "back")
    for path in paths:
        assert (tmp_path / "back" / path.name).read_bytes() == path.read_bytes(), path.name


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_survives_json(troupe, oni, tmp_path, level):
    troupe("convert", oni / level, "-o", "level.json")
    troupe("convert", "level.json", "-o", (oni / level).name)
    troupe("convert", oni / level, "-o", "copy.dat")
    for path in (oni / level).parent.glob(f"{(oni / level).stem}.*"):
        assert (
            (tmp_path / path.name).read_bytes() == (tmp_path / f"copy{path.suffix}").read_bytes() == path.read_bytes()
        )


def test_xml_gives_what_onisplit_compiled(troupe, oni, tmp_path):
    paths = [*oni.glob("source/animations/*.xml"), *oni.glob("synthetic/input/*.xml"), *oni.glob("source/*.xml")]
    assert len(paths) == 30
    troupe("convert", *paths, "--to", "json", "-o", "xml/")
    compiled = [next(oni.glob(f"[os]*/{path.stem}.oni")) for path in paths]
    troupe("convert", *compiled, "--to", "json", "-o", "oni/")
    for path in paths:
        ours, theirs = (
            json.loads((tmp_path / kind / f"{path.stem}.json").read_text())["instances"] for kind in ("xml", "oni")
        )
        if ours[0]["tag"] == "TRAM":
            # OniSplit drops a footstep past the end, and rounds the bounds and π in its own way.
            ours[0]["footsteps"] = [step for step in ours[0]["footsteps"] if step["frame"] < ours[0]["frames"]]
            for key in ("first_attack", "farthest_attack", "final_rotation"):
                assert ours[0].pop(key) == pytest.approx(theirs[0].pop(key), abs=0.011), path.name
        assert ours == theirs, path.name


def test_xml_that_imports_collada_serves_as_a_base(troupe, oni):
    xml = oni / "source/blender/TRAMTCSCOMpunch_fw_fw.xml"
    troupe("convert", oni / BODY, oni / "oni/TRAMTCSCOMpunch_fw_fw.oni", "-o", "motion.glb")
    troupe("convert", "motion.glb", "--base", xml, "-o", "x.oni")
    assert subject(troupe, "x.oni")["attacks"] == subject(troupe, oni / "oni/TRAMTCSCOMpunch_fw_fw.oni")["attacks"]


def test_bodies(troupe, oni):
    for path, wanted in expected(oni, "bodies").items():
        info = troupe.json("info", oni / path)["files"][0]
        assert info["lod_triangles"] == wanted["lod_triangles"]
        assert [-1, *(bone["parent"] for bone in info["bones"][1:])] == wanted["lod4"]["parents"]
        for key in ("points", "triangles"):
            assert [bone[key] for bone in info["bones"]] == wanted["lod4"][key]
        assert np.allclose([bone["translation"] for bone in info["bones"]], wanted["lod4"]["translations"], atol=1e-5)


def test_exported_triangles_are_the_bodys(troupe, oni, tmp_path, validate_gltf):
    for path, wanted in expected(oni, "bodies").items():
        troupe("convert", oni / path, "-o", "body.glb")
        glb = Glb(tmp_path / "body.glb")
        primitive = glb.json["meshes"][0]["primitives"][0]
        corners = glb.array(primitive["indices"])[:3, 0]
        points, uvs = (glb.array(primitive["attributes"][key])[corners] for key in ("POSITION", "TEXCOORD_0"))
        to_pelvis = glb.array(glb.json["skins"][0]["inverseBindMatrices"])[0].reshape(4, 4)
        first = wanted["lod4"]["pelvis_first_triangle"]
        assert np.allclose(10 * (points @ to_pelvis[:3, :3] + to_pelvis[3, :3]), first["positions"], atol=1e-4)
        assert np.allclose(uvs, first["uv_as_stored"], atol=1e-5)
    validate_gltf(tmp_path / "body.glb")


def test_poses(troupe, oni):
    for path, wanted in expected(oni, "animations")["animations"].items():
        positions, local, _ = played(troupe, oni / BODY, oni / path)
        assert positions.shape[1] == wanted["frames"]
        for frame, pose in wanted.get("poses", {}).items():
            if "local_quaternions_xyzw" in pose:
                for bone, rotation in pose["local_quaternions_xyzw"].items():
                    assert degrees_between(local[int(bone), int(frame)], np.array(rotation)) < 0.01
            else:
                assert np.abs(positions[:, int(frame)] - pose.get("world_formula", pose["world_onisplit"])).max() < 0.01


def test_pixels(troupe, oni, tmp_path):
    for path, wanted in expected(oni, "textures").items():
        troupe("convert", oni / path, "-o", "out.png")
        image = Image.open(tmp_path / "out.png").convert("RGBA")
        assert image.size == (wanted["width"], wanted["height"])
        for place, color in wanted["rgba_onisplit"].items():
            pixel = image.getpixel(tuple(map(int, place.split(","))))
            assert np.abs(np.subtract(pixel[: len(color)], color)).max() <= {0: 15, 7: 0, 8: 0}.get(wanted["format"], 7)
        rows = "".join(row for level in subject(troupe, oni / path)["pixels"] for row in level)
        assert hashlib.sha256(bytes.fromhex(rows)).hexdigest() == wanted["pixel_sha256"]


def test_links(troupe, oni):
    wanted = expected(oni, "links")
    character = subject(troupe, oni / "oni/ONCCTCTFagent.oni")
    assert [character[key] for key in ("body_set", "body_textures", "animations", "aiming_screens")] == [
        wanted["ONCCTCTFagent"][key] for key in ("body", "textures", "animations", "aiming")
    ]
    assert subject(troupe, oni / "oni/TRMATCTFagent.oni")["textures"] == wanted["TRMATCTFagent"]
    entries = subject(troupe, oni / "oni/TRACTCTFagent_animations.oni")["animations"]
    assert [[entry["weight"], entry["animation"]] for entry in entries] == wanted["TRACTCTFagent_animations"]["entries"]
    for level, counts in wanted["levels"].items():
        info = troupe.json("info", oni / level)["files"][0]
        assert (info["instances"], len(info["placeholders"])) == (counts["instances"], counts["placeholders"])
        assert info["tags"] == {tag: count for tag, (_, count) in counts["templates"].items()}


@pytest.mark.parametrize("layout", ["pc", "mac"])
def test_a_packed_plug_in_agrees_with_onisplits(troupe, oni, tmp_path, layout):
    theirs = oni / f"level_{layout}/level0_alpha.dat"
    troupe("extract", theirs, "-o", "theirs")
    troupe("convert", "theirs", "-o", "level0_alpha.dat", "--layout", layout)
    troupe("extract", "level0_alpha.dat", "-o", "ours")
    assert len(list((tmp_path / "theirs").iterdir())) == 55
    for path in (tmp_path / "theirs").iterdir():
        assert (tmp_path / "ours" / path.name).read_bytes() == path.read_bytes()
    for name in ("TRAMTCSCOMcomb_p.oni", "TXMPIteration001%2FSTChead.oni"):
        assert document(troupe, f"ours/{name}") == document(troupe, oni / "oni" / name)

    data = (tmp_path / "level0_alpha.dat").read_bytes()
    instances = list(descriptors(data))
    count, names, templates = struct.unpack_from("<3I", data, 0x14)
    index = [instances[i][1] for i in struct.unpack_from("<" + "I4x" * names, data, 0x40 + 20 * count)]
    assert data[:0x14] == theirs.read_bytes()[:0x14]
    assert index == sorted(name for _, name, _, _ in descriptors(theirs.read_bytes()) if name)
    table = struct.iter_unpack("<Q4sI", data[0x40 + 20 * count + 8 * names :][: 16 * templates])
    wanted = expected(oni, "links")["levels"][f"level_{layout}/level0_alpha.dat"]["templates"]
    assert {tag[::-1].decode(): value for value, tag, _ in table} == {
        tag: int(row[0], 16) for tag, row in wanted.items()
    }
    for i, (_, _, start, size) in enumerate(instances):
        assert size == 0 or (start % 32, *struct.unpack_from("<2I", data, start)) == (0, i << 8 | 1, 0xDD)
    assert (tmp_path / "level0_alpha.sep").exists() == (layout == "mac")


def test_the_character_from_files_and_from_levels(troupe, oni, tmp_path, validate_gltf):
    report = troupe.json("convert", oni / "oni/ONCCTCTFagent.oni", "-o", "files.glb")
    assert (report["animations"], report["textures"]) == (21, 13)
    assert any("TRACTCTFswat_animations" in finding["message"] for finding in report["findings"])
    troupe("convert", oni / LEVELS[2], "--select", "ONCCTCTFagent", "-o", "level.glb")
    assert (tmp_path / "level.glb").read_bytes() == (tmp_path / "files.glb").read_bytes()
    troupe("convert", oni / LEVELS[1], "--lod", 0, "-o", "coarse.gltf")
    validate_gltf(tmp_path / "files.glb", tmp_path / "coarse.gltf")


def test_recomputed_data_is_close_to_the_games(troupe, oni, tmp_path):
    """The stored values were measured on another body of the same build."""
    original = oni / "oni/TRAMTCSCOMcomb_p.oni"
    troupe("convert", oni / BODY, original, "-o", "punch.glb")
    glb = Glb(tmp_path / "punch.glb")
    glb.track(original.stem, "pelvis", "translation")[:, 1] += 0.001
    glb.save(tmp_path / "punch.glb")
    troupe("convert", "punch.glb", "--base", original, "-o", "new.oni")
    old, new = subject(troupe, original), subject(troupe, "new.oni")
    assert new["rotations"] == old["rotations"] and new["heights"] != old["heights"]
    for key, slack in (
        ("positions", {"x": 1, "z": 1, "height": 150, "lowest": 60}),
        ("extents", {"frame": 0, "reach": 100, "min_y": 60, "max_y": 60}),
    ):
        for ours, theirs in zip(new[key], old[key], strict=True):
            assert all(abs(ours[name] - theirs[name]) <= most for name, most in slack.items()), (ours, theirs)
    assert new["attack_reach"] == pytest.approx(old["attack_reach"], abs=1)
    assert pose_errors(troupe, oni / BODY, original, "new.oni")[0] == pytest.approx(0.01, abs=1e-4)


def test_no_sample_has_an_error(troupe, oni):
    report = troupe.json("check", oni / "oni", oni / "synthetic", oni / "level_pc", oni / "level_mac", oni / "source")
    assert report["errors"] == 0
    assert (
        sum(
            finding["code"] == "tram.event-past-end" and "/footsteps/" in finding["pointer"]
            for finding in report["findings"]
        )
        == 4
    )

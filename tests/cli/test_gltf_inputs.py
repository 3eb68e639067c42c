"""glTF files as other programs write them: all of one is used, or a message says what wasn't."""

import json
import math

import numpy as np
import pytest
from support.glb import Glb


@pytest.fixture
def rivet(troupe, examples, tmp_path):
    troupe("convert", examples / "oni/TRBSrivet.oni", examples / "oni/TRAMrivet_kick.oni", "-o", "rivet.glb")
    return Glb(tmp_path / "rivet.glb")


@pytest.fixture
def pip(troupe, examples, tmp_path):
    troupe("convert", examples / "sonic/pip.saanim", "-o", "pip.glb")
    return Glb(tmp_path / "pip.glb")


def primitives(glb):
    return [primitive for mesh in glb.json["meshes"] for primitive in mesh["primitives"]]


def add_array(glb, values, component):
    view = {"buffer": 0, "byteOffset": len(glb.binary), "byteLength": values.nbytes}
    glb.binary = glb.binary + values.tobytes()
    glb.json["buffers"][0]["byteLength"] = len(glb.binary)
    glb.json["bufferViews"].append(view)
    accessor = {"componentType": component, "count": len(values), "type": "VEC4"}
    glb.json["accessors"].append(accessor | {"bufferView": len(glb.json["bufferViews"]) - 1})
    return len(glb.json["accessors"]) - 1


@pytest.mark.parametrize(
    ("extension", "advice"),
    [
        ("EXT_texture_webp", "PNG or JPEG"),
        ("KHR_texture_basisu", "PNG or JPEG"),
        ("EXT_meshopt_compression", "without compression"),
        ("VENDOR_anything", "without that extension"),
    ],
)
def test_an_unknown_required_extension_is_refused_by_name(troupe, rivet, tmp_path, extension, advice):
    rivet.json["extensionsRequired"] = ["KHR_lights_punctual", extension]
    rivet.save(tmp_path / "x.glb")
    message = troupe.error("convert", "x.glb", "-o", "TRBSx.oni")
    assert extension in message and advice in message


def test_meshopt_is_named_where_a_clip_is_added_too(troupe, pip, examples, tmp_path):
    pip.json["extensionsRequired"] = ["EXT_meshopt_compression"]
    pip.json["buffers"].append({"byteLength": 8, "extensions": {"EXT_meshopt_compression": {"fallback": True}}})
    pip.save(tmp_path / "x.glb")
    message = troupe.error("lipsync", examples / "evilengine/hello.wav", "--base", "x.glb", "-o", "out.glb")
    assert "EXT_meshopt_compression" in message and "export without compression" in message


@pytest.mark.parametrize("uri", ["C:/Users/me/skin.png", "/home/me/skin.png", "gone.png", None])
def test_a_missing_picture_stops_a_body_but_not_a_move(troupe, rivet, examples, tmp_path, uri):
    if uri:
        rivet.json["images"][0] = {"uri": uri}
    else:
        rivet.json["textures"][0] = {"extensions": {"EXT_texture_webp": {"source": 0}}}
    rivet.save(tmp_path / "x.glb")
    assert (uri or "EXT_texture_webp") in troupe.error("convert", "x.glb", "-o", "TRBSx.oni")
    kick = examples / "oni/TRAMrivet_kick.oni"
    assert troupe.codes("convert", "x.glb", "--base", kick, "-o", kick.name) == ["gltf.missing-picture"]
    assert (tmp_path / kick.name).read_bytes() == kick.read_bytes()


def test_a_texture_transform_moves_the_uvs(troupe, rivet, examples, tmp_path):
    """With a quarter turn, the extension's specification takes (u, v) to (v, -u)."""
    change = {"scale": [4, 2], "rotation": math.pi / 2, "offset": [0.5, 0.25]}
    for material in rivet.json["materials"]:
        material["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] = {"KHR_texture_transform": change}
    rivet.json["extensionsRequired"] = ["KHR_texture_transform"]
    rivet.save(tmp_path / "x.glb")
    troupe("convert", examples / "jstudio/landing.szs", "--with", "x.glb", "-o", "out.glb")
    out = Glb(tmp_path / "out.glb")
    for before, after in zip(primitives(rivet), primitives(out), strict=True):
        u, v = rivet.array(before["attributes"]["TEXCOORD_0"]).T
        assert np.allclose(out.array(after["attributes"]["TEXCOORD_0"]).T, [0.5 + 2 * v, 0.25 - 4 * u], atol=1e-5)


def test_the_strongest_four_of_five_bones_are_kept(troupe, rivet, examples, tmp_path, validate_gltf):
    attributes = primitives(rivet)[0]["attributes"]
    count = len(rivet.array(attributes["POSITION"]))
    for number, joints, weights in [(0, [0, 1, 2, 3], [0.3, 0.2, 0.15, 0.1]), (1, [4, 0, 0, 0], [0.25, 0, 0, 0])]:
        attributes[f"JOINTS_{number}"] = add_array(rivet, np.array([joints] * count, "<u2"), 5123)
        attributes[f"WEIGHTS_{number}"] = add_array(rivet, np.array([weights] * count, "<f4"), 5126)
    rivet.save(tmp_path / "x.glb")
    codes = troupe.codes("convert", examples / "jstudio/landing.szs", "--with", "x.glb", "-o", "out.glb")
    assert "gltf.many-weights" in codes
    validate_gltf(tmp_path / "out.glb")
    out = Glb(tmp_path / "out.glb")
    joints, weights = (out.array(primitives(out)[0]["attributes"][name])[0] for name in ("JOINTS_0", "WEIGHTS_0"))
    assert dict(zip(joints, weights * 0.9, strict=True)) == pytest.approx({0: 0.3, 1: 0.2, 2: 0.15, 4: 0.25})


def test_pointer_channels_move_nodes(troupe, examples, tmp_path):
    scene = examples / "jstudio/landing.szs"
    troupe("convert", scene, "-o", "scene.glb")
    glb = Glb(tmp_path / "scene.glb")
    channels = glb.json["animations"][0]["channels"]

    def point(channel, pointer):
        channel["target"] = {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": pointer}}}

    for channel in (channel for channel in channels if "node" in channel["target"]):
        point(channel, "/nodes/{node}/{path}".format(**channel["target"]))
    channels.append({"sampler": 0})
    point(channels[-1], "/materials/0/emissiveFactor")
    glb.save(tmp_path / "x.glb")
    assert troupe.codes("convert", "x.glb", "--base", scene, "-o", "out.szs") == ["gltf.unused-channel"]
    assert (tmp_path / "out.szs").read_bytes() == scene.read_bytes()


def test_a_head_without_shape_keys_names_the_setting(troupe, pip, examples, tmp_path):
    del pip.json["animations"]
    for item in [*pip.json["meshes"], *primitives(pip)]:
        for key in ("targets", "weights", "extras"):
            item.pop(key, None)
    pip.save(tmp_path / "x.glb")
    (finding,) = troupe.json("convert", "x.glb", "--base", examples / "sonic/pip.saanim", "-o", "x.saanim")["findings"]
    assert "expressions 1, 2, 3" in finding["message"] and "Apply Modifiers" in finding["fix"]


def test_a_target_of_several_meshes_is_listed_once(troupe, pip, examples, tmp_path):
    node = next(node for node in pip.json["nodes"] if "weights" in pip.json["meshes"][node.get("mesh", 0)])
    mesh = next(mesh for mesh in pip.json["meshes"] if "weights" in mesh)
    names = mesh["extras"]["targetNames"]
    pip.json["meshes"].append(mesh)
    pip.json["nodes"].append({"name": node["name"] + "2", "mesh": len(pip.json["meshes"]) - 1})
    pip.save(tmp_path / "x.glb")
    assert troupe.json("info", "x.glb")["files"][0]["morph_targets"] == names
    voice = examples / "evilengine/hello.wav"
    assert troupe.error("lipsync", voice, "--base", "x.glb", "--as", "04_ehh", "-o", "y.glb").count('"04_eh"') == 1


def test_replacing_a_clip_is_said(troupe, pip, examples, tmp_path):
    assert "C" in [clip["name"] for clip in pip.json["animations"]]
    (tmp_path / "C.wav").symlink_to(examples / "evilengine/hello.wav")
    talk = ["lipsync", "C.wav", "--as", "07_ah", "-o", "talk.glb", "--base"]
    assert troupe.codes(*talk, "pip.glb") == ["gltf.replaced-clip"]


@pytest.mark.unsanitized
def test_a_gltf_may_be_longer_than_other_text(troupe, tmp_path):
    buffer = {"byteLength": 51 << 20, "uri": "data:application/octet-stream;base64," + "A" * (68 << 20)}
    document = {"asset": {"version": "2.0"}, "nodes": [{"name": "one"}], "buffers": [buffer]}
    (tmp_path / "big.gltf").write_text(json.dumps(document))
    assert troupe.json("info", "big.gltf")["files"][0]["nodes"] == ["one"]

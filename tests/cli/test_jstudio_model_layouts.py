"""J3D files with layouts that the samples lack, damaged ones, and the ways to pick among them."""

import math
import struct

import numpy as np
import pytest
from PIL import Image
from support import j3d_files as models
from support.j3d_files import NORMAL, POSITION, UV, bmd, bti, chain_of, drawing, floats, j3d, textured, words
from support.pikmin2_files import assert_causes, patched, write
from support.posing import Posed
from test_jstudio_materials import GREY, HALVES, attribute, exported

IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]
ARM = [j3d.Joint("j0"), j3d.Joint("j1", 0, (1, 0, 0))]
SWING = j3d.clip(ARM, 4, {"j1 rotation z": {0: 0, 4: 90}})


def test_each_way_to_join_vertices_gives_its_triangles(troupe):
    """Point n is at x = n. Lines and points, leftover corners and whatever follows the padding give nothing."""
    runs = [(0x98, 5), (0xA1, 4), (0x80, 7), (0x90, 5), (0xA8, 4), (0xB8, 3)]
    commands = b"".join(drawing(opcode, *range(count)) for opcode, count in runs) + b"\0\x90\xff\xff"
    line = (0, 3, 1, words([value for n in range(7) for value in (2 * n, 0)]))
    glb = exported(troupe, bmd(lists={POSITION: line}, groups=[([0], commands)]))
    corners = attribute(glb, "POSITION")[glb.array(glb.json["meshes"][0]["primitives"][0]["indices"])[:, 0], 0]
    clockwise = [[0, 1, 2], [2, 1, 3], [2, 3, 4], [0, 1, 2], [0, 2, 3], [0, 1, 2], [0, 2, 3], [0, 1, 2]]
    assert corners.reshape(-1, 3)[:, ::-1].tolist() == clockwise


def test_a_vertex_is_read_in_the_hardwares_order(troupe):
    """The slot of a texture matrix and a tangent frame are passed over, and an absent attribute has no bytes."""
    layout = [(UV, 2), (25, 3), (NORMAL, 0), (POSITION, 2), (1, 1)]
    corners = ([99, i, 7, 7, 3 - i] for i in range(3))
    lists = {UV: (1, 0, 0, bytes([0, 0, 1, 0, 2, 0, 3, 0])), 25: (1, 4, 0, bytes(36))}
    glb = exported(troupe, textured(lists=lists, layout=layout, groups=[([0], drawing(0x90, *corners))]))
    assert attribute(glb, "POSITION").tolist() == [[0, 0, 0], [1, 0, 0], [1, 1, 0]]
    assert attribute(glb, "TEXCOORD_0")[:, 0].tolist() == [3, 2, 1]


def test_a_vertex_keeps_its_four_strongest_weights(troupe):
    envelope = [(0, 0.1), (1, 0.15), (2, 0.2), (3, 0.25), (4, 0.2), (4, 0.1)]
    binds = [[0] * 12, *[IDENTITY] * 4]
    glb = exported(troupe, bmd(joints=chain_of(5), envelopes=[envelope], binds=binds, matrices=[(1, 0)]))
    assert attribute(glb, "JOINTS_0")[0].tolist() == [4, 3, 2, 1]
    assert attribute(glb, "WEIGHTS_0")[0] == pytest.approx(np.array([0.3, 0.25, 0.2, 0.15]) / 0.9)


def test_a_joint_that_rests_at_no_size_can_grow(troupe, tmp_path, validate_gltf):
    joints = [("j0", (0, 0, 0), (0, 0, 0)), ("j1", (1, 1, 1), (1, 0, 0))]
    write(tmp_path, {"x.bmd": bmd(rule=2, joints=joints, matrices=[(0, 1)]), "swing.bck": SWING})
    troupe("convert", "x.bmd", "swing.bck", "-o", "x.glb")
    glb = Posed(tmp_path / "x.glb")
    assert glb.skinned(glb.world("swing", 4)) == pytest.approx(np.array([[1, 0, 0], [1, 1, 0], [0, 1, 0]]), abs=1e-3)
    validate_gltf(tmp_path / "x.glb")


def test_unusual_models_are_read_and_named(troupe, tmp_path):
    plain = bmd()
    files = {
        "bare.bmd": plain.replace(b"EVP1", b"MDL3").replace(b"TEX1", b"MDL4"),
        "billboard.bdl": bmd(signature=b"J3D2bdl4", kind=2, rule=9, groups=[([0], drawing(0xA8, 0, 1))]),
        "heavy.bmd": bmd(envelopes=[[(0, 2)]], binds=[IDENTITY], matrices=[(1, 0)]),
        "keys.bck": j3d.clip(ARM, 9, {"j1 translation y": {0: 0, 6: 1, 3: 2}}),
        "mural.bmd": textured(textures={"wall": bti(1032, 4, bytes(4128), levels=3)}),
        "old.bmd": plain.replace(b"MAT3", b"MAT2"),
        "packed.arc": j3d.rarc({"a.bck": b"Yay0" + bytes(60)}),
    }
    write(tmp_path, files)
    found = [(each["file"], each["code"], each["message"]) for each in troupe.json("check", *files)["findings"]]
    assert [each[:2] for each in found] == [
        ("heavy.bmd", "j3d.weights"),
        ("keys.bck", "j3d.key-order"),
        ("mural.bmd", "j3d.texture-size"),
        ("old.bmd", "j3d.old-materials"),
    ]
    assert "joint 1 has a key for frame 3 after one for frame 6" in found[1][2]
    assert 'the texture "wall" is 1032 by 4' in found[2][2]
    text = troupe("info", "billboard.bdl", "mural.bmd").stdout
    assert "BDL model, 1 joint, 0 triangles" in text
    assert "1032 by 4, I8, with 2 mipmaps" in text
    troupe("convert", "billboard.bdl", "-o", "x.glb")
    assert "meshes" not in Posed(tmp_path / "x.glb").json


DAMAGE = {
    "it has no joints": bmd(joints=[], tree=[0x11, 0]),
    "the tree's joint 5 is missing": bmd(tree=[0x10, 5]),
    "the tree's joint 0 is missing, stands twice": bmd(tree=[0x10, 0, 0x10, 0]),
    "joint 0 is missing, stands twice or comes before": bmd(joints=chain_of(2), tree=[0x10, 1, 1, 0, 0x10, 0]),
    "a node of type 0x2 here": bmd(tree=[0x10, 0, 2, 0]),
    "a node of type 0x13 here": bmd(tree=[0x13, 0]),
    "shape 0 uses material 3, but there are 1": bmd(tree=[0x11, 3, 0x12, 0]),
    "shape 4: the tree names it, but there are 1 shapes": bmd(tree=[0x12, 4]),
    "joint 7 moves a vertex, but there are 1": bmd(matrices=[(0, 7)]),
    "a matrix uses envelope 2, but there are 0": bmd(matrices=[(1, 2)]),
    "this is not an ordinary number": bmd(joints=[("root", (1, math.nan, 1), (0, 0, 0))]),
    "vertices can't have the data type 5": bmd(lists={NORMAL: (0, 5, 0, bytes(4))}),
    "attribute 26 in mode 2": bmd(layout=[(26, 2)]),
    "attribute 9 in mode 4": bmd(layout=[(POSITION, 4)]),
    "attribute 9 in mode 1": bmd(layout=[(POSITION, 1)]),
    "attribute 9 in mode 2": bmd(layout=[(POSITION, 2)] * 27),
    "its vertices have no positions": bmd(layout=[(NORMAL, 2)]),
    "element 1 of a list that has 0": bmd(lists={NORMAL: (0, 4, 0, None)}, layout=[(POSITION, 2), (NORMAL, 2)]),
    "element 200 of a list that has 5": bmd(groups=[([0], drawing(0x90, 0, 1, 200))]),
    "a vertex has a value that is not": bmd(lists={POSITION: (1, 4, 0, floats(*[math.inf] * 9))}),
    "a vertex uses matrix 3, but there are 1": bmd(groups=[([3], drawing(0x90, 0, 1, 2))]),
    "0x60 is no drawing command": bmd(groups=[([0], drawing(0x61, 0))]),
    "0xc0 is no drawing command": bmd(groups=[([0], drawing(0xC0, 0))]),
    "it uses texture 0, but there are 0": textured(textures={}),
    'texture "thin": at': textured(textures={"thin": bti(8, 0, b"")}),
    "the picture has no pixels": textured(textures={"a": bti(0, 8, b"")}),
    "a section can't be 4 bytes long": patched(bmd(), b"VTX1", 4, struct.pack(">I", 4)),
    "a table that is needed is missing": patched(bmd(), b"JNT1", 12, bytes(4)),
    "it has no MAT3 section": bmd().replace(b"MAT3", b"MAT9"),
    'expected "J3D2bmd"': b"J3D9" + bmd()[4:],
}


def test_each_kind_of_damage_has_its_own_message(troupe):
    assert_causes(troupe, "x.bmd", DAMAGE.items())


@pytest.fixture
def archive(tmp_path):
    """Two models, of which one is too large for a clip, and pictures that share their names."""
    members = {
        "arm.bmd": textured(joints=chain_of(2), textures={"skin": GREY, "eye": HALVES}),
        "more/tail.bdl": textured(signature=b"J3D2bdl4", joints=chain_of(3), textures={"skin": GREY, "eye": GREY}),
        "swing.bck": SWING,
        "rest.bca": models.still_clip(3, 2, keyed=False),
        "sign.bti": HALVES,
    }
    write(tmp_path, {"x.arc": j3d.rarc(members), "sign.bti": HALVES, "plain.bmd": bmd()})


def test_members_are_described_when_they_are_selected(troupe, archive):
    assert "models" not in troupe.json("info", "x.arc")["files"][0]
    text = troupe("info", "x.arc", "--select", "sign.bti", "--select", "rest.bca", "--select", "tail.bdl").stdout
    for line in ("sign.bti: BTI texture, 8 by 4, I8", "rest.bca: BCA clip, 2 frames", "more/tail.bdl: BDL model"):
        assert line in text
    assert "arm.bmd: " not in text


def test_a_model_gets_the_clips_that_it_can_play(troupe, tmp_path, archive):
    def clips(*names):
        codes = troupe.codes("convert", "x.arc", *(f"--select={name}" for name in names), "-o", "x.glb")
        return [each["name"] for each in Posed(tmp_path / "x.glb").json["animations"]], codes

    assert clips("ARM") == (["swing", "rest"], [])
    assert clips("more/tail.bdl") == (["rest"], ["j3d.other-model"])
    assert clips("arm.bmd", "swing.bck") == (["swing"], [])


def test_a_texture_that_stands_twice_is_written_once(troupe, tmp_path, archive):
    troupe("convert", "x.arc", "-o", "all")
    assert sorted(path.stem for path in (tmp_path / "all").iterdir()) == ["eye", "eye~2", "sign", "skin"]
    troupe("convert", "x.arc", "--select", "skin", "-o", "skin.png")
    assert Image.open(tmp_path / "skin.png").convert("RGBA").getcolors() == [(32, (153,) * 4)]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("x.arc -o x.glb", 2, "this takes one model, but there are arm.bmd, tail.bdl"),
        ("x.arc --select arn.bmd -o x.glb", 1, 'did you mean "arm.bmd"'),
        ("sign.bti --select sing -o x.png", 1, 'did you mean "sign"'),
        ("x.arc --select arm -o x.png", 2, "there are 2 textures"),
        ("plain.bmd -o x.png", 1, "plain.bmd: holds no texture"),
        ("x.arc -o x.bck", 2, "this takes one clip, but there are swing.bck, rest.bca"),
        ("plain.arc -o x.bck", 2, "holds no clip"),
    ],
)
def test_a_wrong_choice_is_named(troupe, tmp_path, archive, arguments, status, cause):
    write(tmp_path, {"plain.arc": j3d.rarc({"plain.bmd": bmd()})})
    assert cause in troupe.error("convert", *arguments.split(), status=status)


def test_an_action_comes_back_by_its_name_and_without_new_bones(troupe, tmp_path, archive):
    troupe("convert", "x.arc", "--select", "arm", "-o", "x.glb")
    glb = Posed(tmp_path / "x.glb")
    glb.nodes[glb.node("j1")]["children"] = [len(glb.nodes)]
    glb.json["skins"] = [{"joints": [*glb.joints(), len(glb.nodes)]}, {"joints": [glb.node("arm")]}]
    glb.nodes.append({"name": "finger"})
    glb.save(tmp_path / "x.glb")
    back = ["convert", "x.glb", "--base", "x.arc/arm.bmd"]
    (finding,) = troupe.json(*back, "--select", "swing", "-o", "new.bck")["findings"]
    assert finding["message"].endswith("left out: finger")
    assert troupe.json("info", "new.bck")["files"][0]["clips"][0]["frames"] == 4
    del glb.json["animations"]
    glb.save(tmp_path / "x.glb")
    assert "it has no animation" in troupe.error(*back, "-o", "none.bck", status=2)


def test_the_frozen_export_of_a_model_still_gives_its_clip(troupe, tmp_path, root):
    """Its second joint undoes the uneven scale of the first, and makes a quarter turn about Z in 4 frames."""
    write(tmp_path, {"arm.bmd": bmd(rule=2, joints=chain_of(2, (1, 2, 1)))})
    troupe("convert", root / "tests/fixtures/jstudio/model-1.gltf", "--base", "arm.bmd", "-o", "swing.bck")
    clip = (tmp_path / "swing.bck").read_bytes()
    count, index, _ = struct.unpack_from(">3H", clip, 0x60 + 6 * (9 + 7))
    (angles,) = struct.unpack_from(">I", clip, 0x20 + 0x1C)
    keys = np.frombuffer(clip, ">i2", 3 * count, 0x20 + angles + 2 * index).reshape(-1, 3)
    assert keys[[0, -1], :2].tolist() == [[0, 0], [4, 16384]]


def test_names_stay_text(troupe, tmp_path):
    """In a terminal, in file names and in glTF. A joint's name that Blender would cut is replaced."""
    name = '../\x1b[2J"<b>'
    joints = [(name, (1, 1, 1), (0, 0, 0)), ("n" * 64, (1, 1, 1), (0, 0, 0))]
    glb = exported(troupe, textured(joints=joints, material_name=name, textures={name: GREY, "CON": HALVES}))
    assert [glb.nodes[joint]["name"] for joint in glb.joints()] == [name, "joint 1"]
    assert glb.json["materials"][0]["name"] == name
    assert troupe.json("info", "x.bmd")["files"][0]["models"][0]["joints"][0] == name
    shown = troupe("info", "x.bmd").stdout + troupe("convert", "x.bmd", "-o", "out").stdout
    assert "\x1b" not in shown
    written = list(tmp_path.rglob("*.png"))
    assert [path.parent.name for path in written] == ["out"] * 2
    assert [path.name for path in written if set(path.name) & set('\x1b"<>') or path.stem == "CON"] == []


def test_a_track_may_be_empty_or_start_late(troupe, tmp_path):
    """An empty one gives a scale of 1 or else 0, whatever the rest pose has. A late one holds its first value."""
    clip = j3d.clip(ARM, 8, {"j1 translation y": {4: 3, 8: 5}})
    for track in (9, 11):
        clip = patched(clip, b"ANK1", 0x40 + 6 * track, words([0, 9999]))
    write(tmp_path, {"x.bmd": bmd(joints=chain_of(2, (2, 2, 2))), "late.bck": clip})
    troupe("convert", "x.bmd", "late.bck", "-o", "x.glb")
    glb = Posed(tmp_path / "x.glb")
    assert glb.world("late", 0)[glb.node("j1")][:3] == pytest.approx(
        np.array([[1, 0, 0, 0], [0, 1, 0, 3], [0, 0, 1, 0]])
    )


def test_a_bone_that_blender_turned_or_hid_comes_back_as_it_was(troupe, tmp_path):
    """Blender has given the last bone a quarter turn about X, at rest and in its keys. The first is flat on frame 1."""
    write(tmp_path, {"x.bmd": bmd(joints=chain_of(3))})
    troupe("convert", "x.bmd", "-o", "x.glb")
    glb, quarter = Posed(tmp_path / "x.glb"), [0.5**0.5, 0, 0, 0.5**0.5]
    glb.json["asset"]["generator"] = "Khronos glTF Blender I/O"
    glb.nodes[glb.node("j2")]["rotation"] = quarter
    glb.key("j1", "scale", [0, 1, 2], [[1, 1, 1], [0, 0, 0], [1, 1, 1]])
    glb.key("j2", "rotation", [0, 1, 2], [quarter, [0, 1, 0, 0], quarter])
    glb.save(tmp_path / "x.glb")
    troupe("convert", "x.glb", "--base", "x.bmd", "-o", "back.bck")
    troupe("convert", "x.bmd", "back.bck", "-o", "back.glb")
    back = Posed(tmp_path / "back.glb")
    channels = back.channels("back")
    assert channels[back.node("j1"), "scale"][1][:, 0].tolist() == [1, 0, 1]
    assert np.abs(channels[back.node("j2"), "rotation"][1] - [0, 0, 0, 1]).max() < 1e-4
    glb.key("j1", "translation", [0, 2], [[0, 0, 0], [4e9, 0, 0]])
    glb.key("j1", "scale", [0], [[1, 1, 1]])
    glb.save(tmp_path / "x.glb")
    assert "on frame 1, joint 1 has no usable place" in troupe.error(
        "convert", "x.glb", "--base", "x.bmd", "-o", "x.bck"
    )


def test_a_folder_gives_the_textures_of_its_models_and_pictures(troupe, tmp_path):
    with_palette = struct.pack(">BBHHBBBBHI8xB3xI", 9, 0, 8, 4, 0, 0, 1, 1, 2, 32, 1, 36) + words([0, 0xF800])
    write(tmp_path, {"in/a.bmd": textured(), "in/red.bti": with_palette + bytes([1] * 32)})
    assert troupe.codes("check", "in") == []
    troupe("convert", "in", "-o", "out")
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["red.png", "skin.png"]
    assert Image.open(tmp_path / "out/red.png").convert("RGBA").getcolors() == [(32, (255, 0, 0, 255))]

"""Damaged and unusual models, textures, clips and animation tables of Heavy Iron's games."""

from math import inf, nan

import numpy as np
from PIL import Image
from support import renderware as rw
from support.damage import changed, wrong_causes
from support.glb import Glb
from support.heavy_iron import Build

BUILD = Build("bfbb", "gamecube")


def moved(index, value):
    return [value if i == index else number for i, number in enumerate(rw.UNMOVED)]


GEOMETRIES = [
    ("", rw.plain(looks=rw.materials(repeats=[0]), uvs=[nan, 0, 0, inf, *[0] * 8])),
    ("", rw.native(skin=rw.native_skin(2))),
    ("repeats one that comes later", rw.plain(looks=rw.materials(repeats=[1]))),
    ("the vertices have no positions", rw.plain(points=[])),
    ("a vertex lies at no place", rw.plain(points=[nan, *[0] * 8])),
    ("a vertex lies at no place", rw.plain(points=[0, inf, *[0] * 7])),
    ("a vertex lies at no place", rw.plain(points=[*[0] * 8, -1e30])),
    ("uses vertex 3, but there are 3", rw.plain(face=[0, 1, 0, 3])),
    ("uses material 1, but there are 1", rw.plain(face=[0, 1, 1, 2])),
    ("the skin has no bones", rw.plain(skin=rw.plain_skin(bones=0))),
    ("follows bone 2 with the weight 1, and the skin has 2", rw.plain(skin=rw.plain_skin(used=b"\2\0\0\0"))),
    ("with the weight inf", rw.plain(skin=rw.plain_skin(weights=[inf, 0, 0, 0]))),
    ("bind pose is no place", rw.plain(skin=rw.plain_skin(bind=moved(0, nan)))),
    ("bind pose is no place", rw.plain(skin=rw.plain_skin(bind=moved(5, 0)))),
    ("bind pose is no place", rw.plain(skin=rw.plain_skin(bind=[1e5 * each for each in rw.UNMOVED]))),
    ("attribute 9 with 6 bytes and index type 2", rw.native([(9, 6, 2)])),
    ("attribute 9 with 12 bytes and index type 1", rw.native([(9, 12, 1)])),
    ("attribute is listed twice", rw.native([(9, 12, 2)] * 2)),
    ("the vertices have no positions", rw.native([(10, 12, 2)])),
    ("drawing command 0x90", rw.native(commands=b"\x90")),
    ("longer than the geometry's data", rw.native(list_bytes=69)),
    ("the Xbox's native form", rw.native(platform=5)),
    ("unknown platform 9", rw.native(platform=9)),
    ("has 0 weights", rw.native(skin=rw.native_skin(0))),
    ("has 5 weights", rw.native(skin=rw.native_skin(5))),
    ("a bone that the skin doesn't have", rw.native(commands=b"\x98\0\1\3\0", skin=rw.native_skin(1))),
    ("a bone that the skin doesn't have", rw.native(commands=b"\x98\0\1\0\0", skin=rw.native_skin(1, b"\1"))),
    ("uses position 3, but the skin has 3", rw.native(commands=b"\x98\0\1\3", skin=rw.native_skin(2))),
]
TABLE = rw.animation_table(["a"], {"Talk01": [0]})
PIECES = [
    *((cause, "MODL", rw.model(geometry)) for cause, geometry in GEOMETRIES),
    ("a part uses geometry 1, but there are 1", "MODL", rw.model(rw.plain(), parts=[1])),
    ("", "MODL", b""),  # No character uses it.
    ("", "ANIM", rw.clip(times=[0, 0])),
    ("", "ANIM", b"MPSQ" + bytes(20)),
    ("", "ANIM", b"QSPM" + bytes(20)),
    ("times don't rise", "ANIM", rw.clip(times=[1, 0.5])),
    ("times don't rise", "ANIM", rw.clip(times=[0, nan])),
    ("a key lies after the clip's last time", "ANIM", rw.clip(keys=[rw.key(0), rw.key(2)])),
    ("rotation is no rotation", "ANIM", rw.clip(keys=[rw.key(0), rw.key(1, w=9)])),
    ("doesn't fit its 1 bones, 2 times and 2 keys", "ANIM", rw.clip() + bytes(32)),
    ("scale is no number", "ANIM", rw.clip(scale=nan)),
    ("uses the keys 1 to 2, but the clip has 2 keys", "ANIM", rw.clip(rows=[1])),
    ("uses the keys 5 to 1", "ANIM", rw.clip(times=[0, 1, 2], rows=[5, 0])),
    ("uses the keys 0 to 8", "ANIM", rw.clip(times=[0, 1, 2], keys=[rw.key(0)] * 9, rows=[0, 7])),
    ("", "ATBL", rw.animation_table([], {"Idle01": [7]})),
    ("a grid of 0 clips", "ATBL", rw.animation_table(["a"], {"Talk01": []})),
    ("a grid of 65 clips", "ATBL", rw.animation_table(["a"], {"Talk01": [0] * 65})),
    ("uses record 1, but there are 1", "ATBL", changed(TABLE, 60, ">I", 1)),
]


def test_each_damaged_piece_is_named_with_its_cause(troupe, tmp_path):
    named = {f"piece{number}": piece for number, piece in enumerate(PIECES)}
    (tmp_path / "x.HIP").write_bytes(BUILD.archive([(name, kind, data) for name, (_, kind, data) in named.items()]))
    findings = troupe.json("check", "x.HIP")["findings"]
    assert wrong_causes({name: piece[0] for name, piece in named.items()}, findings, "member") == {}


def test_the_xboxs_textures_in_each_format(troupe, tmp_path):
    numbered = b"".join(bytes([number, 2, 3, 4]) for number in range(8))
    red_block = bytes.fromhex("00F8 0000 00000000")
    textures = {
        "wide": rw.xbox_texture((4, 2), numbered),
        "tall": rw.xbox_texture((2, 4), numbered, flags=0x600),
        "indexed": rw.xbox_texture((1, 1), (bytes(4) + b"\1\2\3\4").ljust(1024) + b"\1", flags=0x2600, depth=8),
        "dxt1": rw.xbox_texture((4, 4), red_block, compression=0x0C),
        "dxt3": rw.xbox_texture((4, 4), b"\x55" * 8 + red_block, compression=0x0E),
    }
    damaged = {
        "compression 15 and 32 bits": rw.xbox_texture((4, 4), bytes(64), compression=0x0F),
        "compression 0 and 16 bits": rw.xbox_texture((4, 4), bytes(64), depth=16),
        "3 × 2 pixels, but the Xbox needs powers of two": rw.xbox_texture((3, 2), numbered),
        "2 × 3 pixels, but the Xbox needs powers of two": rw.xbox_texture((2, 3), numbered),
    }
    good = [(f"{name}.RW3", "RWTX", data) for name, data in textures.items()]
    (tmp_path / "a.HIP").write_bytes(BUILD.archive(good))
    (tmp_path / "b.HIP").write_bytes(BUILD.archive([(f"{i}", "RWTX", data) for i, data in enumerate(damaged.values())]))
    findings = troupe.json("convert", "a.HIP", "b.HIP", "--to", "png", "-o", "out")["findings"]
    assert [cause in finding["message"] for cause, finding in zip(damaged, findings, strict=True)] == [True] * 4

    pictures = {name: np.array(Image.open(tmp_path / f"out/a.HIP/{name}.RW3.png")) for name in textures}
    assert pictures["wide"][..., 2].tolist() == [[0, 1, 4, 5], [2, 3, 6, 7]]
    assert pictures["tall"][..., 2].tolist() == [[0, 1], [2, 3], [4, 5], [6, 7]]
    corners = [picture[0, 0].tolist() for picture in pictures.values()]
    assert corners == [[3, 2, 0, 4], [3, 2, 0, 255], [3, 2, 1, 255], [255, 0, 0, 255], [255, 0, 0, 0x55]]

    troupe("convert", "a.HIP", "--select", "wide.RW3", "--select", "dxt1", "--to", "png", "-o", "two")
    assert sorted(path.name for path in (tmp_path / "two").iterdir()) == ["dxt1.RW3.png", "wide.RW3.png"]
    assert "needs powers of two" in troupe.error("convert", "b.HIP", "--to", "png", "-o", "none")


def test_a_props_alpha_is_drawn_as_its_picture_suggests(troupe, tmp_path):
    alphas = {"solid": [255] * 16, "fence": [0, 255] * 8, "glass": [128] * 16, "unseen": [0] * 16}
    pieces = []
    for name, values in alphas.items():
        pieces += [
            (f"{name}.RW3", "RWTX", rw.xbox_texture((4, 4), b"".join(bytes([9, 9, 9, alpha]) for alpha in values))),
            (f"{name}.dff", "MODL", rw.model(rw.plain(looks=rw.materials(name, repeats=[0])), parts=[0] * 9)),
        ]
    (tmp_path / "x.HIP").write_bytes(BUILD.archive(pieces))
    troupe("convert", "x.HIP", *(f"--select={name}.dff" for name in alphas), "--to", "glb", "-o", "out")
    scenes = [Glb(tmp_path / f"out/{name}.glb").json for name in alphas]
    assert [scene["materials"][0].get("alphaMode", "OPAQUE") for scene in scenes] == [
        "OPAQUE",
        "MASK",
        "BLEND",
        "OPAQUE",
    ]
    assert [node["mesh"] for node in scenes[0]["nodes"]] == [0] * 9, "its parts share one mesh"
    assert "skins" not in scenes[0]


def test_a_character_is_exported_without_its_missing_and_damaged_pieces(troupe, tmp_path):
    skin = rw.plain_skin(bones=3, used=b"\1\1\2\0", weights=[0.25, 0.25, 0.5, 0])
    pieces = [
        ("a.dff", "MODL", rw.model(rw.plain(skin=skin))),
        ("loose.dff", "MODL", rw.model(rw.plain(skin=rw.plain_skin(weights=[0] * 4)))),
        ("inner.MINF", "MINF", rw.model_info("", "a.dff")),
        ("outer.MINF", "MINF", rw.model_info("a.ATBL", "inner.MINF")),
        ("lost.MINF", "MINF", rw.model_info("lost.ATBL", "loose.dff")),
        ("cycle.MINF", "MINF", rw.model_info("", "cycle.MINF")),
        ("hollow.MINF", "MINF", rw.model_info("")),
        ("a.ATBL", "ATBL", rw.animation_table(["up", "broken", "absent"], {"Talk01": [0]})),
        ("up", "ANIM", rw.pose(3)),
        ("broken", "ANIM", rw.clip(scale=nan)),
    ]
    (tmp_path / "dock.HOP").write_bytes(BUILD.archive(pieces))
    report = troupe.json("convert", "dock.HOP", "--select", "outer", "--select", "lost", "--to", "glb", "-o", "out")
    causes = {
        "outer.MINF": "1 clip of it is missing",
        "broken": "scale is no number",
        "lost.MINF": "missing: add dock.HIP",
    }
    assert wrong_causes(causes, report["findings"], "member") == {}

    outer, lost = Glb(tmp_path / "out/outer.glb"), Glb(tmp_path / "out/lost.glb")
    assert outer.track("up", "bone01", "translation").tolist() == [[0, 3, 0]]
    assert outer.track("up", "bone02", "translation").tolist() == [[0, 0, 0]], "a bone without keys stays bound"
    for scene, bones, weights in [(outer, [1, 2, 0, 0], [0.5, 0.5, 0, 0]), (lost, [0] * 4, [1, 0, 0, 0])]:
        attributes = scene.json["meshes"][0]["primitives"][0]["attributes"]
        assert [scene.array(attributes[name])[0].tolist() for name in ("JOINTS_0", "WEIGHTS_0")] == [bones, weights]

    for options, cause in [
        ("--select cycle", "cycle.MINF: it leads to no model"),
        ("--select hollow", "hollow.MINF: it leads to no model"),
        ("--select outer --anim Talk02", 'no state "Talk02"'),
        ("--select plankton_bind", "plankton_bind.MINF is missing: add dock.HIP"),
    ]:
        assert cause in troupe.error("convert", "dock.HOP", *options.split(), "-o", "x.glb")

"""Small first inputs for the parts of JStudio, Oni and glTF that no example has."""

import base64
import json
import struct
import subprocess
from pathlib import Path

from PIL import Image
from support import j3d_files as models
from support.avatars import Model
from support.glb import Glb
from support.j3d_files import COLOR, NORMAL, POSITION, j3d
from support.oni_sources import MESH, VERTEX, People, channel, collada

ROOT = Path(__file__).resolve().parents[2]
WORLD = ROOT / "examples/jstudio/world"


def runner(troupe, folder):
    return lambda *words: subprocess.run([Path(troupe).resolve(), *words], cwd=folder, capture_output=True, check=True)


def as_text(glb, path):
    """A .glb states its sizes, so most changes to its JSON would only be refused."""
    model = Glb(glb)
    model.json["buffers"][0]["uri"] = "data:;base64," + base64.b64encode(model.binary).decode()
    path.write_text(json.dumps(model.json, separators=(",", ":")))


def make_jstudio_files(troupe, folder):
    run = runner(troupe, folder)
    identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]
    skinned = models.bmd(
        rule=2,
        joints=models.chain_of(2, (1, 2, 1)),
        lists={NORMAL: (0, 3, 14, bytes(6)), COLOR: (1, 3, 0, b"\x12\x34")},
        kind=3,
        layout=[(0, 1), (POSITION, 2), (NORMAL, 2), (COLOR, 2)],
        groups=[([0, 1], models.drawing(0x98, *([3 * (i % 2), i, 0, 0] for i in range(4))))],
        envelopes=[[(0, 0.5), (1, 0.5)]],
        binds=[identity] * 2,
        matrices=[(0, 1), (1, 0)],
        material={"channels": [[1, 1, 0, 0, 0, 0, 0, 0]] * 2, "blend": [[1, 4, 5, 0]], "test": [[4, 9, 0, 7] * 2]},
    )
    parts = {
        "coordinates": [[1, 4, 30, 0]],
        "matrices": [bytes(16) + models.floats(2, 2) + bytes(76)],
        "constants": [[9, 8, 7, 6]],
        "swizzle_choices": [[0, 0, 0, 0]],
        "swizzles": [[2, 1, 0, 3]],
    }
    files = {
        "skinned.bmd": skinned,
        "textured.bmd": models.textured(material=parts),
        "palette.bti": struct.pack(">BBHHBBBBHI8xB3xI", 8, 0, 8, 8, 0, 0, 1, 2, 4, 32, 1, 40) + bytes(range(40)),
        "blocks.bti": models.bti(8, 8, bytes(range(32)), 14),
        "layout.txt": b"2\n{ 0 1 2 3 4 5 6 7 }\n{ 7 10 0 20 90 5 1 1 } # the pod\n",
        "markup.txt": b"{size 120}One {button A} two{delay 30}\n{spacing -1}three {color 1}four{page}\nfive{page}",
        "spin.bck": j3d.clip([j3d.Joint("a"), j3d.Joint("b")], 4, {"b rotation y": {0: 0, 4: 90}}),
    }
    for name, content in files.items():
        (folder / name).write_bytes(content)

    steps = [
        {"set": {"model": "skinned.bmd", "translation.y": {"rate": 30}}},
        {"wait": 2},
        {"set": {"clip": "spin.bck"}},
    ]
    objects = [
        {"type": "actor", "name": "toy", "sequence": [*steps, {"wait": 3}]},
        {"type": "actor", "name": "*ufo", "sequence": [{"set": {"placement": 2, "clip": "spin.bck"}}, {"wait": 5}]},
    ]
    (folder / "toy.json").write_text(json.dumps({"schema": "troupe.stb/1", "version": 4, "objects": objects}))
    run("convert", "toy.json", "--with", "skinned.bmd", "--with", "spin.bck", "-o", "toy.arc")
    run("convert", "toy.arc", "--stage", WORLD, "--only", "poses", "-o", "toy.glb")
    as_text(folder / "toy.glb", folder / "toy.gltf")
    (folder / "figures.json").write_text(Glb(folder / "toy.glb").json["scenes"][0]["extras"]["troupe_figures"])
    run("convert", WORLD / "user/Kando/ufo/arc.szs/ufo.bmd", "spin.bck", "-o", "ship.glb")
    as_text(folder / "ship.glb", folder / "ship.gltf")
    for name, extras in {
        "blender": {},
        "addon": {"troupe_addon": 1, "troupe_cuts": [3], "troupe_rigging": ["a"]},
    }.items():
        shot = json.loads((ROOT / "tests/fixtures/jstudio/export-1.gltf").read_text())
        shot["asset"]["generator"] = "Blender"
        shot["scenes"][0]["extras"] |= extras
        (folder / f"{name}.gltf").write_text(json.dumps(shot, separators=(",", ":")))

    sheet = struct.pack(">4HI5H2x", 0, 15, 8, 8, 1024, 2, 4, 4, 32, 32) + bytes(range(256)) * 4
    maps = [(2, 0xA0, 0xA3, 4, 0, 1, 2, 3), (3, 0x20, 0xFF, 3, 0x4F, 4, 0x6F, 5, 0xE9, 6)]
    sections = [(b"GLY1", sheet), *((b"MAP1", j3d.words(each)) for each in maps), (b"WID1", b"\0\0\0\x0f" + bytes(32))]
    body = b"".join(tag + struct.pack(">I", 8 + len(part)) + part for tag, part in sections)
    font = struct.pack(">8s2I16x", b"FONTbfn1", 32 + len(body), len(sections)) + body
    (folder / "mapped.bfn").write_bytes(font)
    (folder / "font.arc").write_bytes(j3d.rarc({"font.bfn": font}))


def make_oni_files(troupe, folder):
    run = runner(troupe, folder)
    corners = '<input semantic="NORMAL" source="#up" offset="1"/><input semantic="TEXCOORD" source="#uv" offset="2"/>'
    curve = {"INTERPOLATION": "BEZIER STEP", "IN_TANGENT": "0 0 0.05 9", "OUT_TANGENT": "0.05 0 0.1 9"}
    matrix = "1 0 0 0 0 1 0 1 0 0 1 0 0 0 0 1"
    texts = {
        "curves.dae": collada(
            faces=f"<polygons>{VERTEX}{corners}<p>0 0 0 1 0 1 2 0 1 3 0 0</p></polygons>",
            node=f'<matrix sid="m">{matrix}</matrix><rotate sid="r">0 1 0 0</rotate>{MESH}',
            animations=channel("bone_0/r.ANGLE", INPUT="0 0.1", OUTPUT="0 90", **curve)
            + channel("bone_0/m", INPUT="0", OUTPUT=(matrix, 16)),
        ),
        "texture.xml": "<Oni><Texture><Flags>HasMipMaps</Flags><Format>RGBA</Format><Speed>2</Speed>"
        "<Image>a.tga</Image><Image>a.tga</Image><EnvMap>sky</EnvMap></Texture></Oni>",
        "import.xml": '<Oni><Animation><Import Path="two-bones.dae"><Start>1</Start><End>4</End></Import>'
        "</Animation></Oni>",
        "bones.json": '{"pelvis": "Hips", "left_thigh": "LeftUpLeg"}',
    }
    for name, text in texts.items():
        (folder / name).write_text(text)
    for mode in ("RGBA", "L", "P"):
        Image.new(mode, (5, 3), 1).save(folder / f"{mode}.tga", rle=mode != "L")

    throw = json.loads(run("convert", ROOT / "tests/fixtures/oni/TRAMnod.xml", "--to", "json").stdout)
    part = {"position": [1, 0, 9], "angle": 2, "distance": 12, "target_type": "Kick"}
    throw["instances"][0].update(flags=["ThrowSource"], throw=part)
    (folder / "TRAMthrow.json").write_text(json.dumps(throw))
    run("convert", "TRAMthrow.json", "-o", "TRAMthrow.oni")
    run("convert", "TRAMthrow.oni", "--to", "mod", "--readme", "One.\nTwo.", "-o", "24000Seed")
    run("convert", "TRAMthrow.oni", "--to", "mod", "-o", "24000Seed.zip")
    run("convert", "TRAMthrow.oni", ROOT / "examples/oni/TRACrivet.oni", "-o", "level0_Seed.dat")
    People("one").act("nod").save(folder / "person.gltf")
    turn = [[0, 0, 0, 1], [0, 0.6, 0, 0.8]]
    People("one", "victim").act("toss", (1, "rotation", turn), (21, "rotation", turn)).save(folder / "throw.gltf")


def make_scenes(troupe, folder):
    """Each kind of mouth rig that the example avatar lacks, with a clip for the speech to join."""
    run = runner(troupe, folder)
    model = Model(["viseme_aa", "viseme_PP", "viseme_O", "jawOpen", "mouthClose", "あ", "い", "A", "B", "C", "D"])
    model.json["nodes"] += [{"name": "Head", "children": [2]}, {"name": "Jaw", "translation": [0, -1, 1]}]
    model.json["skins"] = [{"joints": [1, 2]}]
    sampler = {"input": model.add([0, 1]), "output": model.add([0.5] * 22), "interpolation": "STEP"}
    target = {"node": 0, "path": "weights"}
    model.json["animations"] = [{"name": "Idle", "samplers": [sampler], "channels": [{"sampler": 0, "target": target}]}]
    model.save(folder / "rigs.gltf")
    as_text(ROOT / "examples/avatar/dot.vrm", folder / "dot.gltf")
    run("lipsync", ROOT / "examples/sonic/voices/0002.wav", "-o", "line.vrma")
    as_text(folder / "line.vrma", folder / "line.gltf")

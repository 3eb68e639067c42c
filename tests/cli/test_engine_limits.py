"""The limits of J3D, Pikmin 2's stage, Oni's sources and avatars: a job fits into 1 GB just below each one."""

import base64
import json
import shutil
import struct
import wave

import pytest
from PIL import Image
from support import j3d_files as models
from support.avatars import Model
from support.j3d_files import j3d
from support.oni_sources import MESH, VERTEX, People, channel, collada
from test_limits import cap_memory

pytestmark = pytest.mark.unsanitized


def flat(width, height):
    return models.bti(width, height, bytes(width * height // 2), kind=0)


def strip(points):
    """A model of this many points, with 8 in each run."""
    run = models.drawing(0x98, 0, 1, 2, 3, 0, 1, 2)
    return models.bmd(groups=[([0], run * (points // 8 - 1))])


def star(joints, frames):
    """A model with all its joints on the first, and a clip for it."""
    tree = [0x10, 0, 1, 0, *(word for joint in range(1, joints) for word in (0x10, joint)), 0x11, 0, 0x12, 0]
    return {"x.bmd": models.bmd(joints=models.chain_of(joints), tree=tree), "x.bck": models.still_clip(joints, frames)}


def cast(actors, ticks, *files):
    """Each actor has the model of its own number, or else the last one."""
    objects = [
        {"type": "actor", "name": f"a{i}", "sequence": [{"set": {"model": min(i, len(files) - 1)}}, {"wait": ticks}]}
        for i in range(actors)
    ]

    def build(troupe):
        (troupe.folder / "x.json").write_text(json.dumps({"schema": "troupe.stb/1", "version": 4, "objects": objects}))
        troupe("convert", "x.json", "-o", "x.stb")
        members = {f"{i}.bmd": file for i, file in enumerate(files)}
        return j3d.rarc(members | {"demo.stb": (troupe.folder / "x.stb").read_bytes()})

    return {"x.arc": build}


def murals(count):
    picture = flat(4096, 4088)  # It leaves room for the map's own picture.
    return [models.textured(textures={f"mural{i}": picture}) for i in range(count)]


def entries(size):
    entry = "{ v { folder a demo_name a end } 2 0 0 0 0 0 0 0 0 a }\n"
    count = size // len(entry) - 1
    return f"{count} # {{v0.5}} demo_name\n{entry * count}".ljust(size)


def grid(size):
    triangle = j3d.grid([(0, 0, 0), (0, 0, 900), (900, 0, 0)])
    count = (size - 44) // 76
    ground = (triangle[:40] + struct.pack(">I", count) + triangle[44:] * count).ljust(size, b"\0")
    return {"world/user/Kando/map/forest/texts.szs": j3d.rarc({"grid.bin": ground})}


def font(side, sections=1):
    sheet = struct.pack(">4HI5H2x", 0, 0, 8, 8, side * side, 2, 1, 1, side, side) + bytes(side * side)
    body = struct.pack(">4sI", b"GLY1", 8 + len(sheet)) + sheet + struct.pack(">4sI", b"NONE", 8) * (sections - 1)
    return {"x.arc": j3d.rarc({"x.bfn": struct.pack(">8s2I16x", b"FONTbfn1", 0, sections) + body})}


def bvh(joints, frames, depth=1):
    joint = "JOINT j { OFFSET 0 1 0 CHANNELS 1 Xposition\n"
    tree = f"{joint * depth}{'} ' * depth}" * ((joints - 1) // depth)
    motion = f"MOTION\nFrames: {frames}\nFrame Time: 0.01\n" + "0 " * (joints - 1) * frames
    return {"x.bvh": f"HIERARCHY\nROOT r {{ OFFSET 0 0 0 {tree} }}\n{motion}"}


def fans(corners, uses=1):
    faces = f"<polygons>{VERTEX}<p>{'0 1 2 3 ' * (corners // 4 // uses)}</p></polygons>"
    return {"x.dae": collada(faces=faces, node=MESH * uses)}


def keys(count):
    return {"x.dae": collada(animations=channel("bone_0/at.X", INPUT="0 " * count, OUTPUT="0 " * count))}


def movers(nodes, seconds):
    node = "".join(f'<node id="n{i}"><translate sid="at">0 0 0</translate></node>' for i in range(nodes))
    animations = "".join(channel(f"n{i}/at.X", INPUT=f"0 {seconds}", OUTPUT="0 1") for i in range(nodes))
    return {"x.dae": collada(node=node, animations=animations)}


def flip_book(pictures, side):
    def draw(troupe):
        Image.new("L", (side, side)).save(troupe.folder / "a.tga", rle=True)

    return {
        "a.tga": draw,
        "TXMPx.xml": f"<Oni><Texture><Format>RGBA</Format>{'<Image>a.tga</Image>' * pictures}</Texture></Oni>",
    }


def debug_names(count, length):
    """An AGDB, whose elements each name the same text twice."""
    data = struct.pack("<I24xI", 1, count) + struct.pack("<2I", 32, 32) * count
    header = struct.pack("<Q4s4H3I", 0x3BCDF33DC271F, b"23RV", 64, 20, 16, 8, 1, 0, 0)
    header += struct.pack("<6I8x", 128, 64, 96, 6, 192, 33 + length) + struct.pack("<4s4I", b"BDGA", 8, 0, 64, 0)
    return {
        "AGDBa.oni": header.ljust(96, b"\0") + b"AGDBa".ljust(32, b"\0") + data.ljust(96, b"\0") + b"a" * length + b"\0"
    }


def crowd(bodies, points=3, materials=0):
    def save(troupe):
        people = People(*map(str, range(bodies)))
        people.json["accessors"].append({"componentType": 5126, "type": "VEC3", "count": points})
        people.json["meshes"][0]["primitives"].append({"attributes": {"POSITION": 2}, "indices": 3})
        people.json["accessors"].append({"componentType": 5125, "type": "SCALAR", "count": 3})
        people.json["materials"] = [{}] * materials
        people.save(troupe.folder / "x.gltf")

    return {"x.gltf": save}


def face(targets, seconds, edit=lambda model: None):
    def save(troupe):
        model = Model(["jawOpen", *map(str, range(targets - 1))])
        edit(model)
        model.save(troupe.folder / "x.gltf")
        with wave.open(str(troupe.folder / "x.wav"), "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(int(16000 * seconds)))

    return {"x.gltf": save}


def binds(count):
    def edit(model):
        model.json["nodes"] *= 2000
        vowel = {"morphTargetBinds": [{"node": 0, "index": 0}] * count}
        model.json["extensions"] = {"VRMC_vrm": {"expressions": {"preset": {"aa": vowel}}}}

    return face(1, 0.1, edit)


def cubic_clip(seconds):
    def edit(model):
        sampler = {"input": model.add([0, seconds]), "output": model.add([0] * 6), "interpolation": "CUBICSPLINE"}
        channels = [{"sampler": 0, "target": {"node": 0, "path": "weights"}}]
        model.json["animations"] = [{"name": "Idle", "samplers": [sampler], "channels": channels}]

    return face(1, 0.1, edit)


def pictured(size, count=1):
    """An avatar with pictures of this size beside it."""

    def edit(model):
        model.json["images"] = [{"uri": "a.png"}] * count

    def draw(troupe):
        with (troupe.folder / "a.png").open("wb") as file:
            file.truncate(size)

    return face(1, 0.1, edit) | {"a.png": draw}


def slowed(ticks):
    """The export of an actor with 200 joints, whose last key is moved to a late tick."""
    scene = cast(1, 2, star(200, 1)["x.bmd"])["x.arc"]

    def export(troupe):
        (troupe.folder / "x.arc").write_bytes(scene(troupe))
        troupe("convert", "x.arc", "--stage", "world", "-o", "x.gltf")
        model = Model()
        model.json = json.loads((troupe.folder / "x.gltf").read_text())
        model.binary = base64.b64decode(model.json["buffers"][0]["uri"].partition(",")[2])
        model.binary += bytes(-len(model.binary) % 4)
        actor = [node["name"] for node in model.json["nodes"]].index("a0")
        sampler = {"input": model.add([0, (ticks - 1) / 30]), "output": model.add([0] * 6, "VEC3")}
        channels = [{"sampler": 0, "target": {"node": actor, "path": "translation"}}]
        model.json["animations"] = [{"samplers": [sampler], "channels": channels}]
        model.save(troupe.folder / "x.gltf")

    return {"x.gltf": export}


def lengthened(ticks):
    """The short export of an actor with 200 joints, and a longer scene to bring it back into."""
    return slowed(2) | cast(1, ticks, star(200, 1)["x.bmd"])


def weights(count):
    envelope = [(0, 1 / 250)] * 250
    identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]
    return {"x.bmd": models.bmd(envelopes=[envelope], binds=[identity], matrices=[(1, 0)] * (count // 250))}


STAGED, LANDING = "--stage world -o x.glb", "world/user/Mukki/movie/landing/demo.szs"
RETARGET = "convert x.bvh --retarget TRBSrivet.oni -o TRAMx.oni"
REWRITE = "convert AGDBa.oni -o AGDBb.oni"
FONT = "convert x.arc --to font -o x.png"

# A limit's words, the command, how its files are made, and amounts just below and just past the limit.
LIMITS = [
    ("pixels", "convert x.bti -o x.png", lambda n: {"x.bti": flat(4096, n)}, 4096, 4104),
    (
        "pixels",
        "convert x.bmd -o x.glb",
        lambda n: {"x.bmd": models.textured(textures=dict.fromkeys("abcde"[:n], flat(2048, 2048)))},
        4,
        5,
    ),
    (
        "pixels of materials",
        "convert x.bmd -o x.glb",
        lambda n: {"x.bmd": models.textured(textures={"a": flat(2048, 2048)}, uses=n)},
        16,
        17,
    ),
    ("pixels in one scene", f"convert x.arc {STAGED}", lambda n: cast(n, 1, *murals(n)), 2, 3),
    ("points", "convert x.bmd -o x.glb", lambda n: {"x.bmd": strip(n)}, 2_000_000, 2_000_016),
    ("weights", "convert x.bmd -o x.glb", weights, 2_000_000, 2_000_250),
    (
        "levels of joints",
        "convert x.bmd -o x.glb",
        lambda n: {"x.bmd": models.bmd(joints=models.chain_of(n))},
        100,
        101,
    ),
    ("values of joints", "convert x.bmd x.bck -o x.glb", lambda n: star(n, 44_000), 101, 102),
    (
        "values of joints",
        "convert x.bca -o x.bck",
        lambda n: {"x.bca": models.still_clip(n, 22_000, keyed=False)},
        101,
        102,
    ),
    ("points and poses of the cast", f"convert x.arc {STAGED}", lambda n: cast(n, 30_000, models.bmd()), 31, 32),
    ("points and poses of the cast", f"convert x.arc {STAGED}", lambda n: cast(n, 1, strip(200_000)), 11, 12),
    ("poses of joints", "convert x.gltf --base x.arc -o y.arc", slowed, 9_990, 10_010),
    ("poses of joints", "convert x.gltf --base x.arc -o y.arc", lengthened, 9_990, 10_010),
    (
        "bytes of J3D files",
        "convert in -o out",
        lambda n: {f"in/{i}.bti": flat(8, 8).ljust(n) for i in range(4)},
        64 << 20,
        (64 << 20) + 1,
    ),
    (
        "bytes of textures",
        "convert in -o out",
        lambda n: {f"in/{i}.bti": models.bti(4096, n, bytes(16384 * n), 6) for i in range(4)},
        2048,
        2052,
    ),
    ("bytes of text", "convert demos.txt -o x.json", lambda n: {"demos.txt": entries(n)}, 2 << 20, (2 << 20) + 1),
    ("bytes of ground", f"convert {LANDING} --only ground {STAGED}", grid, 32 << 20, (32 << 20) + 1),
    ("pixels in a font", FONT, font, 2048, 2056),
    ("sections", FONT, lambda n: font(8, n), 200, 201),
    ("joints", RETARGET, lambda n: bvh(n, 1), 2000, 2001),
    ("joints inside one another", RETARGET, lambda n: bvh(n + 1, 1, n), 200, 201),
    ("numbers in the motion", RETARGET, lambda n: bvh(1025, n), 8192, 8193),
    ("corners of triangles", "info x.dae", lambda n: fans(n, uses=2), 2_000_000, 2_000_008),
    ("numbers", "info x.dae", keys, 8_388_000, 8_388_609),
    ("nodes", "info x.dae", lambda n: {"x.dae": collada(node="<node/>" * (n - 1))}, 200_000, 200_001),
    (
        "nodes inside one another",
        "info x.dae",
        lambda n: {"x.dae": collada(node="<node>" * n + "</node>" * n)},
        198,
        199,
    ),
    ("transforms in one node", "info x.dae", lambda n: {"x.dae": collada(node="<scale>1 1 1</scale>" * n)}, 32, 33),
    ("frames of curves", "info x.dae", lambda n: movers(n, 1000), 69, 70),
    ("pictures", "convert TXMPx.xml -o TXMPx.oni", lambda n: flip_book(n, 4), 1024, 1025),
    ("pixels in its pictures", "convert TXMPx.xml -o TXMPx.oni", lambda n: flip_book(n, 2048), 4, 5),
    ("bytes of text", REWRITE, lambda n: debug_names(1, n), (64 << 20) - 1, 65 << 20),
    ("bytes of parts", REWRITE, lambda n: debug_names(4, n), (16 << 20) - 1, 16 << 20),
    ("bodies in one scene", "convert x.gltf --game oni -o out/", crowd, 64, 65),
    ("bytes in the scene's bodies", "convert x.gltf --game oni -o out/", lambda n: crowd(n, 300_000), 11, 12),
    ("materials", "convert x.gltf --game oni -o out/", lambda n: crowd(1, materials=n), 200_000, 200_001),
    ("XML tags and attributes", "info x.dae", lambda n: {"x.dae": collada(more="<a/>" * n)}, 3_999_000, 4_000_000),
    ("binds of one expression to try", "lipsync x.wav --base x.gltf -o x.glb", binds, 4000, 4001),
    ("seconds in a clip", "lipsync x.wav --base x.gltf --clip Idle -o x.glb", cubic_clip, 21_600, 21_601),
    ("bytes in a .glb file", "lipsync x.wav --base x.gltf -o x.glb", pictured, 255 << 20, 256 << 20),
    ("larger than a .glb,", "lipsync x.wav --base x.gltf -o y.gltf", pictured, 191 << 20, 192 << 20),
    ("bytes of pictures", "lipsync x.wav --base x.gltf -o x.glb", lambda n: pictured(n, 4), 63 << 20, 65 << 20),
    ("morph targets", "lipsync x.wav --base x.gltf -o x.glb", lambda n: face(n, 0.1), 200_000, 200_001),
    ("morph weights", "lipsync x.wav --base x.gltf -o x.glb", lambda n: face(n, 60), 18_000, 19_000),
]


@pytest.mark.parametrize("is_past", [False, True], ids=["below", "past"])
@pytest.mark.parametrize(("words", "command", "make", "below", "past"), LIMITS, ids=[row[0] for row in LIMITS])
def test_a_limit(troupe, examples, tmp_path, words, command, make, below, past, is_past):
    shutil.copytree(examples / "jstudio/world", tmp_path / "world")
    shutil.copy(examples / "oni/TRBSrivet.oni", tmp_path)
    for name, content in make(past if is_past else below).items():
        if stored := content(troupe) if callable(content) else content:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(stored.encode() if isinstance(stored, str) else stored)

    # Without its ground, a scene is still shown. The made-up skeletons are read whole, and then match no body.
    fails = "bvh" in command or (is_past and "ground" not in words)
    message = troupe(*command.split(), status=fails, preexec_fn=cap_memory).stderr
    assert (f" {words} is past troupe's limit" in message) == is_past, message
    assert is_past or not fails or "can't find these bones" in message
    shutil.rmtree(tmp_path)

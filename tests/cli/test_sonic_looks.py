"""Heads with their textures and pupils."""

import csv
import io
import json
import shutil
import struct
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from support.glb import Glb
from support.sonic_programs import chrmodels
from support.sonic_textures import archive, gvr, plain, prs

CLAMP, MIRROR = 33071, 33648


def image_of(glb, material):
    return glb.json["images"][
        glb.json["textures"][material["pbrMetallicRoughness"]["baseColorTexture"]["index"]]["source"]
    ]


def pictures(path):
    """The first pixel of each picture, by its name."""
    glb = Glb(path)
    views = {image["name"]: glb.json["bufferViews"][image["bufferView"]] for image in glb.json.get("images", [])}
    files = {name: glb.binary[view.get("byteOffset", 0) :][: view["byteLength"]] for name, view in views.items()}
    return {name: Image.open(io.BytesIO(data)).getpixel((0, 0))[:3] for name, data in files.items()}


def write_pack(folder, colours):
    folder.mkdir(parents=True)
    for name, colour in colours.items():
        Image.new("RGB", (4, 4), colour).save(folder / f"{name}.png")
    (folder / "index.txt").write_text("".join(f"{i},{name}.png\n" for i, name in enumerate(colours)))


@pytest.fixture
def game(examples, tmp_path):
    (tmp_path / "SADX/system").mkdir(parents=True)
    for name in ("CHRMODELS.dll", "SONIC.PVM", "MILES.PVM"):
        shutil.copy(examples / "sonic/game/system" / name, tmp_path / "SADX/system")
    return tmp_path / "SADX"


@pytest.mark.parametrize(("head", "textures"), [("sonic_dx", "SONIC"), ("sonic_dc", "SONIC_blaze_dc.pvm")])
def test_each_mesh_set_gets_its_own_picture(troupe, tmp_path, samples, validate_gltf, head, textures):
    folder, motion = samples / "sonic-dubbing", samples / f"sonic-adventure/heads/{head}.saanim"
    assert troupe.codes("convert", motion, folder / "textures" / textures, "-o", "head.glb") == []
    glb = Glb(tmp_path / "head.glb")
    with (folder / "expected/head-materials.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["head"] == head]
    primitives = [primitive for mesh in glb.json["meshes"] for primitive in mesh["primitives"]]
    for row, primitive in zip(rows, primitives, strict=True):
        material = glb.json["materials"][primitive["material"]]
        assert image_of(glb, material)["name"] == row["texture"]
        assert material["pbrMetallicRoughness"]["baseColorFactor"] == [1, 1, 1, 1]
        assert ("extensions" in material) == bool(int(row["flags"], 16) & 1 << 25)
        assert len(glb.array(primitive["indices"])) == 3 * int(row["triangles"])
    assert glb.json["samplers"] == [{"wrapS": CLAMP, "wrapT": CLAMP}]
    validate_gltf(tmp_path / "head.glb")
    assert troupe.codes("convert", "head.glb", "--base", motion, "-o", "back.saanim") == []
    assert (tmp_path / "back.saanim").read_bytes() == motion.read_bytes()


@pytest.mark.parametrize(
    ("head", "textures", "codes"),
    [
        ("sonic_dx", "SONIC_blaze_dc.pvm", ["head.other-release"]),
        ("sonic_dc", "SONIC", ["head.other-release", "head.missing-texture"]),
        ("tails_dx", "SONIC", ["head.other-character"]),
    ],
)
def test_another_heads_archive_gets_a_warning(troupe, samples, head, textures, codes):
    inputs = [samples / f"sonic-adventure/heads/{head}.sa1mdl", samples / "sonic-dubbing/textures" / textures]
    assert troupe.codes("convert", *inputs, "-o", "x.glb") == codes


def test_an_archive_without_known_names_has_the_release_of_its_game_or_format(troupe, tmp_path, samples, game):
    head = samples / "sonic-adventure/heads/tails_dc.sa1mdl"
    report = troupe.json("convert", head, game, "-o", "x.glb")
    assert (report["texture_archive"][-9:], report["findings"][0]["code"]) == ("MILES.PVM", "head.other-release")
    (tmp_path / "a.gvm").write_bytes(archive([("a", gvr(0, 4, 4, 4, bytes(32)))] * 21, b"GVMH"))
    assert troupe.codes("convert", head, "a.gvm", "-o", "y.glb") == ["head.other-release"]


@pytest.mark.parametrize(("name", "centre"), [("sonic", (1.9152, -1.2575, 0.3830)), ("amy", (1.4179, -1.2755, 0.3436))])
def test_real_pupils_land_where_they_were_measured(troupe, tmp_path, samples, name, centre):
    """No real CHRMODELS is at hand, so the real pupils hang on a made-up body by their real matrices."""
    pupils = json.loads((samples / f"sonic-dubbing/pupils/{name}_dx.json").read_text())
    (tmp_path / "CHRMODELS.dll").write_bytes(chrmodels(pupils))
    head = [samples / f"sonic-adventure/heads/{name}_dx.{kind}" for kind in ("sa1mdl", "saanim")]
    troupe("convert", "CHRMODELS.dll", *head, "--character", "amy", "-o", "head.glb")
    glb = Glb(tmp_path / "head.glb")
    places = [i for i, node in enumerate(glb.json["nodes"]) if node["name"].startswith("pupil")]
    for side, pupil, place in zip((-1, 1), pupils, places, strict=True):
        (primitive,) = glb.json["meshes"][glb.json["nodes"][place]["mesh"]]["primitives"]
        points = np.unique(glb.array(primitive["attributes"]["POSITION"]), axis=0).astype(float)
        for node in glb.json["nodes"][place - 2 : place + 1][::-1]:
            *axis, w = node.get("rotation", [0, 0, 0, 1])
            points += 2 * np.cross(axis, np.cross(axis, points) + w * points) + node.get("translation", 0)
        assert len(points) == len(pupil["points"])
        assert points.mean(axis=0) == pytest.approx([side * centre[2], -centre[1], centre[0]], abs=1e-3)


def test_the_games_folder_gives_each_head_its_looks(troupe, tmp_path, game, validate_gltf):
    (game / "system/CHRMODELS.dll").rename(game / "system/CHRMODELS_orig.dll")
    (game / "system/CHRMODELS.dll").write_bytes(b"MZ the Mod Loader")
    write_pack(game / "mods/Off/textures/SONIC", {"red": "red"})
    (game / "mods/Off/CHRMODELS.dll").write_bytes(chrmodels())
    for character, pupils, is_orange in [("sonic", 2, True), ("tails", 0, False)]:
        path = tmp_path / f"{character}.glb"
        assert troupe.codes("convert", "SADX", "--character", character, "-o", path) == []
        assert sum(node["name"].startswith("pupil") for node in Glb(path).json["nodes"]) == pupils
        red, _, blue = pictures(path)["pip_fur"]
        assert (red > blue) == is_orange
        troupe("convert", "SADX/system/CHRMODELS_orig.dll", "--character", character, "-o", "same.glb")
        assert (tmp_path / "same.glb").read_bytes() == path.read_bytes()
    validate_gltf(tmp_path / "sonic.glb")
    assert "no event head of Amy" in troupe.error("convert", "SADX", "--character", "amy", "-o", "x.glb")
    assert troupe.codes("convert", "SADX", "sonic.glb", "-o", "x.gltf") == ["input.left-out"]

    troupe("extract", "SADX/system/CHRMODELS_orig.dll", "-o", "heads")
    for half in ("sonic.sa1mdl", "sonic.saanim"):
        assert troupe.codes("convert", "sonic.glb", "--base", f"heads/{half}", "-o", half) == []
        assert (tmp_path / half).read_bytes() == (tmp_path / "heads" / half).read_bytes()
    assert troupe.json("convert", "sonic.sa1mdl", "SADX", "-o", "own.glb")["nodes"] == 6


def test_a_mods_textures_overrule_the_games(troupe, tmp_path, game):
    write_pack(tmp_path / "Mod/replacetex/SONIC", {"PIP_FUR": "lime", "pip_furr": "red"})
    write_pack(tmp_path / "Mod/textures/MILES", {f"m{i}": "blue" for i in range(9)})
    for inputs in (["SADX", "Mod"], ["Mod", "SADX"], ["SADX/system/CHRMODELS.dll", "Mod"]):
        assert troupe.codes("convert", *inputs, "-o", "sonic.glb") == ["texture.unknown-name"]
        assert (pictures(tmp_path / "sonic.glb")["pip_fur"], len(pictures(tmp_path / "sonic.glb"))) == ((0, 255, 0), 9)
        troupe("convert", *inputs, "--character", "tails", "-o", "tails.glb")
        assert set(pictures(tmp_path / "tails.glb").values()) == {(0, 0, 255)}


def test_missing_or_damaged_looks(troupe, tmp_path, examples, game):
    for half in ("pip.sa1mdl", "pip.saanim"):
        shutil.copy(examples / "sonic" / half, tmp_path)
    assert troupe.json("convert", "pip.sa1mdl", "-o", "x.glb")["textures"] == 0
    (tmp_path / "PIP.PVM.PRS").write_bytes(prs(archive([("only", plain(0))])))
    assert troupe.codes("convert", "pip.saanim", "-o", "x.glb") == ["head.missing-texture"]
    assert troupe.codes("convert", "pip.sa1mdl", "PIP.PVM.PRS", game / "system/MILES.PVM", "-o", "x.glb") == [
        "input.left-out"
    ]
    (tmp_path / "pip.pvm").write_bytes(b"PVMH")
    assert troupe.codes("convert", "pip.sa1mdl", "-o", "x.glb") == ["head.no-textures"]
    assert "pip.pvm: " in troupe.error("convert", "pip.sa1mdl", "pip.pvm", "-o", "y.glb")

    (game / "system/SONIC.PVM").unlink()
    assert troupe.codes("convert", game, "-o", "x.glb") == ["head.no-textures"]
    write_pack(tmp_path / "replacetex/SONIC", {"fur": "red"})
    assert "give the archive" in troupe.error("convert", game, "replacetex", "-o", "y.glb", status=2)
    dll = (game / "system/CHRMODELS.dll").read_bytes()
    at = dll.index(bytes(180), len(dll) // 2) + 180
    (tmp_path / "odd.dll").write_bytes(dll[:at] + struct.pack("<I", 4) + dll[at + 4 :])
    assert troupe.codes("convert", "odd.dll", "-o", "x.glb") == ["head.no-pupils"]


def test_a_materials_flags(troupe, tmp_path):
    flags = [0x200000, 0x240000 | 0x8000, 0x370000, 0x600000, 0]
    attach = {
        "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0]],
        "normals": [[0, 0, 1], [1, 0, 0], [0, 1, 0]],
        "materials": [{"diffuse": "80FF0000", "flags": f"{each:08X}"} for each in flags],
        "mesh_sets": [{"type": "triangles", "material": i, "polygons": [[0, 1, 2]]} for i in range(5)],
    }
    (tmp_path / "m.json").write_text(json.dumps({"schema": "troupe.sa1mdl/1", "nodes": [{"attach": attach}]}))
    (tmp_path / "t.pvr").write_bytes(plain(0))
    troupe("convert", "m.json", "t.pvr", "-o", "m.glb")
    glb = Glb(tmp_path / "m.glb")
    surfaces = [material["pbrMetallicRoughness"] for material in glb.json["materials"]]
    textures = [glb.json["textures"][surface["baseColorTexture"]["index"]] for surface in surfaces[:3]]
    wraps = [list(glb.json["samplers"][t["sampler"]].values()) if "sampler" in t else [] for t in textures]
    assert wraps == [[], [MIRROR, CLAMP], [CLAMP, MIRROR]]
    assert surfaces[2]["baseColorFactor"] == pytest.approx([1, 1, 1, 128 / 255])
    assert surfaces[4] == {"baseColorFactor": pytest.approx([1, 0, 0, 1]), "metallicFactor": 0}
    mirrored = glb.json["meshes"][0]["primitives"][3]["attributes"]["TEXCOORD_0"]
    assert glb.array(mirrored).tolist() == [[0.5, 0.5], [1, 0.5], [0.5, 0]]


def test_the_example_games_heads_are_what_their_script_makes(tmp_path, examples):
    for script in ("make_head.py", "make_game_heads.py"):
        shutil.copy(examples / "sonic" / script, tmp_path)
    subprocess.run([sys.executable, tmp_path / "make_game_heads.py"], check=True)
    for name in ("CHRMODELS.dll", "SONIC.PVM", "MILES.PVM"):
        assert (tmp_path / "game/system" / name).read_bytes() == (examples / "sonic/game/system" / name).read_bytes()

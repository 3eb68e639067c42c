"""Modders' sources as they are, and the package that ships a mod."""

import json
import shutil
import zipfile

import numpy as np
import pytest
from PIL import Image
from support.glb import Glb
from support.oni_reference import pose_errors, subject

PUNCH, KICK = "rivet/TRAMrivet_punch.oni", "rivet/TRAMrivet_kick.oni"
LEVEL = "oni/common/level0_Final"


@pytest.fixture(autouse=True)
def rivet(examples, tmp_path):
    return shutil.copytree(examples / "oni", tmp_path / "rivet")


def corners(troupe, tmp_path, body):
    """Each triangle's points and UVs, in an order that doesn't depend on the strips."""
    troupe("convert", body, "-o", "body.glb")
    glb = Glb(tmp_path / "body.glb")
    rows = []
    for primitive in glb.json["meshes"][0]["primitives"]:
        values = np.hstack([glb.array(primitive["attributes"][key]) for key in ("POSITION", "TEXCOORD_0")])
        triangles = values[glb.array(primitive["indices"]).reshape(-1, 3)]
        normals = np.cross(triangles[:, 1, :3] - triangles[:, 0, :3], triangles[:, 2, :3] - triangles[:, 0, :3])
        rows.append(np.hstack([triangles.sum(axis=1), (triangles**2).sum(axis=1), 100 * normals]))
    return np.vstack(rows)


@pytest.mark.unsanitized
def test_the_sample_mod_builds_as_onisplit_built_it(troupe, samples, tmp_path):
    source, compiled = samples / "oni/source", samples / "oni/oni"
    report = troupe.json("convert", source, "-o", "level0_Agent.dat")
    assert {finding["code"] for finding in report["findings"]} <= {"txmp.too-large", "tram.event-past-end"}
    troupe("extract", "level0_Agent.dat", "-o", "ours")
    assert sorted(path.name for path in (tmp_path / "ours").iterdir()) == sorted(
        path.name for path in compiled.iterdir()
    )

    for body in compiled.glob("TRBS*"):
        ours, theirs = (corners(troupe, tmp_path, each) for each in (f"ours/{body.name}", body))
        assert ours.shape == theirs.shape
        assert max(np.abs(theirs - triangle).max(axis=1).min() for triangle in ours) < 1e-3

    move = "TRAMTCSCOMpunch_fw_fw.oni"
    distance = pose_errors(troupe, compiled / "TRBSTCTFsuper_agent_body.oni", f"ours/{move}", compiled / move)[0]
    print("units:", distance)
    assert distance < 0.2
    assert subject(troupe, f"ours/{move}")["attacks"] == subject(troupe, compiled / move)["attacks"]

    name = "TXMPIteration001%2FSTCfist"
    ours, theirs = (troupe.json("info", each / f"{name}.oni")["files"][0] for each in (tmp_path / "ours", compiled))
    assert ours | {"path": 0, "pixel_format": "dxt1"} == theirs | {"path": 0} and ours["pixel_format"] == "rgba"
    troupe("convert", f"ours/{name}.oni", "-o", "fist.png")
    assert (
        Image.open(tmp_path / "fist.png").convert("RGBA").tobytes()
        == Image.open(source / f"textures/{name}.tga").tobytes()
    )


@pytest.mark.parametrize(
    ("mode", "options"),
    [("RGBA", {"rle": True}), ("RGB", {"orientation": 1}), ("L", {"rle": True}), ("LA", {}), ("P", {})],
)
def test_tga_in_each_form(troupe, tmp_path, mode, options):
    pixels = np.random.default_rng(1).integers(0, 256, (4, 4, 4), np.uint8).repeat(2, axis=1)
    picture = (
        Image.fromarray(pixels).convert("RGB").convert(mode) if mode == "P" else Image.fromarray(pixels).convert(mode)
    )
    picture.save(tmp_path / "x.tga", **options)
    troupe("convert", "x.tga", "--pixel-format", "rgba", "-o", "TXMPx.oni")
    troupe("convert", "TXMPx.oni", "-o", "x.png")
    assert Image.open(tmp_path / "x.png").convert("RGBA").tobytes() == picture.convert("RGBA").tobytes()
    (tmp_path / "x.tga").write_bytes((tmp_path / "x.tga").read_bytes()[:-30])
    assert "x.tga" in troupe.error("convert", "x.tga", "-o", "TXMPy.oni")


def test_collada_bodies_keys_and_pictures(troupe, root, tmp_path):
    shutil.copy(root / "tests/fixtures/oni/two-bones.dae", tmp_path / "x.dae")
    assert "txmp.missing-picture" in troupe.codes("convert", "x.dae", "-o", "TRBSx.oni")
    Image.new("RGB", (4, 4), "red").save(tmp_path / "red skin.tga")
    assert "txmp.missing-picture" not in troupe.codes("convert", "x.dae", "-o", "TRBSx.oni")
    assert subject(troupe, "TRMAx.oni")["textures"] == ["TXMPx_skin"] * 2
    bones = troupe.json("info", "TRBSx.oni")["files"][0]["bones"]
    assert [bone["triangles"] for bone in bones] == [2, 2]
    assert bones[1]["translation"] == pytest.approx([0, 3, 0], abs=1e-4)

    (tmp_path / "TRAMx.xml").write_text(
        '<Oni><Animation><Import Path="D:\\mods\\X.dae"><End>4</End></Import></Animation></Oni>'
    )
    channels = troupe.json("play", "TRBSx.oni", "TRAMx.xml")["channels"]
    assert channels["bone_0/world.y"] == pytest.approx([9, 10, 11, 12], abs=1e-3)
    assert channels["bone_1/world.x"] == pytest.approx([0] * 4, abs=1e-3)
    (tmp_path / "x.dae").unlink()
    assert "X.dae" in troupe.error("convert", "TRAMx.xml", "-o", "y.oni")


def test_what_a_folder_of_sources_leaves_out_is_named(troupe, tmp_path):
    (tmp_path / "src").mkdir()
    for name in ("a.tga", "b.tga", "stray.tga", "TXMPloose.tga"):
        Image.new("RGB", (4, 4)).save(tmp_path / "src" / name)
    (tmp_path / "src/TXMPfire.xml").write_text(
        "<Oni><Texture><Speed>3</Speed><Image>a.tga</Image><Image>b.tga</Image></Texture></Oni>"
    )
    (tmp_path / "src/weapon.xml").write_text("<Oni><ONWC /></Oni>")
    findings = troupe.json("convert", "src", "-o", "out")["findings"]
    assert [(each["code"], each["file"]) for each in findings] == [
        ("oni.unused-file", "src/stray.tga"),
        ("oni.foreign-xml", "src/weapon.xml"),
    ]
    assert "ONWC" in findings[1]["message"] and "OniSplit" in troupe.error("convert", "src/weapon.xml", "-o", "x.oni")
    assert sorted(path.stem for path in (tmp_path / "out").iterdir()) == ["TXMPfire", "TXMPloose"]
    fire = json.loads(troupe("convert", "out/TXMPfire.oni", "--to", "json").stdout)["instances"]
    assert sorted(each["tag"] for each in fire) == ["TXAN", "TXMP", "TXMP"]


def test_a_package_keeps_what_it_has(troupe, tmp_path):
    make = ("--game", "oni", "--to", "mod", "-o", "24000MyMod")
    assert troupe.codes("convert", PUNCH, "--creator", "Kim", "--readme", "One.\nTwo.", *make) == []
    info = tmp_path / "24000MyMod/Mod_Info.cfg"
    lines = [
        "AEInstallVersion -> 2.0",
        "NameOfMod -> MyMod",
        "Creator -> Kim",
        "ModVersion -> 1.0",
        r"Readme -> One. \n Two.",
    ]
    assert info.read_text().splitlines() == lines
    assert (tmp_path / f"24000MyMod/{LEVEL}/TRAMrivet_punch.oni").read_bytes() == (tmp_path / PUNCH).read_bytes()
    info.write_text(info.read_text() + "DependsOn -> 11100\n")
    troupe("convert", KICK, "--mod-version", "1.1", "--level", 3, *make)
    assert info.read_text().splitlines() == [*lines[:3], "ModVersion -> 1.1", lines[4], "DependsOn -> 11100"]
    assert len(list((tmp_path / "24000MyMod" / LEVEL).iterdir())) == 2
    assert troupe.codes("check", "24000MyMod") == []
    assert "five digits" in troupe.error("convert", PUNCH, *make[:-1], "My Mod", status=2)


def test_a_zip_has_one_folder_and_grows(troupe, tmp_path):
    (tmp_path / "EnvWarehouse").mkdir()
    (tmp_path / "EnvWarehouse/main.bsl").write_text("func main {}")
    troupe("convert", PUNCH, "EnvWarehouse", "--to", "mod", "-o", "50000Moves.zip")
    troupe("convert", KICK, "-o", "50000Moves.zip")
    names = [
        "Mod_Info.cfg",
        "bsl/common/EnvWarehouse/main.bsl",
        f"{LEVEL}/TRAMrivet_kick.oni",
        f"{LEVEL}/TRAMrivet_punch.oni",
    ]
    assert zipfile.ZipFile(tmp_path / "50000Moves.zip").namelist() == [f"50000Moves/{name}" for name in names]
    assert troupe.codes("check", "50000Moves.zip") == ["ae.not-checked"]
    assert troupe.json("info", "50000Moves.zip")["files"][0]["settings"]["NameOfMod"] == "Moves"


def test_faults_in_a_package(troupe, tmp_path):
    punch = (tmp_path / PUNCH).read_bytes()
    with zipfile.ZipFile(tmp_path / "00012Bad.zip", "w") as package:
        package.writestr("Mod_Info.cfg", "AEInstallVersion -> 2.0\nNameOfMod = x\nCreater -> y\nDependsOn -> Blood\n")
        for folder in (
            "oni/common/Level0_final/a",
            "oni/common/Level0_final/b/c",
            "oni/common/level3_Final",
            "level0_Final",
        ):
            package.writestr(f"{folder}/TRAMx.oni", punch)
        package.writestr(f"{LEVEL}/TRAMcut.oni", punch[:200])
    codes = troupe.codes("check", "00012Bad.zip", status=1)
    assert {code: codes.count(code) for code in codes if not code.startswith("oni.")} == {
        "ae.package-name": 1,
        "ae.mod-info": 7,
        "ae.duplicate-name": 1,
        "ae.misplaced-file": 2,
        "file.unreadable": 1,
    }
    for folder in "ab":
        (tmp_path / "twice" / folder).mkdir(parents=True)
        (tmp_path / "twice" / folder / "TRAMx.oni").write_bytes(punch)
    assert "same name" in troupe.error("convert", "twice", "--to", "mod", "-o", "24000Twice")

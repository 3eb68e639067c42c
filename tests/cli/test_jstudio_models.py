"""J3D models, textures and clips. The expected values of the samples come from noclip.website's loaders."""

import hashlib
import io
import json
import struct

import numpy as np
import pytest
from PIL import Image
from support.posing import Posed, degrees_apart

CAPTAIN = "jstudio/world/user/Kando/piki/pikis.szs/orima_model/orima1.bmd"


@pytest.fixture
def j3d(samples):
    return samples / "j3d"


def expected(j3d, name):
    return json.loads((j3d / "expected" / f"{name}.json").read_text())


def path_of(j3d, key):
    return j3d / key.replace("#", "/")


def pixels_of(png):
    return Image.open(png).convert("RGBA")


def fingerprint(png):
    picture = pixels_of(png)
    return [*picture.size, hashlib.sha256(picture.tobytes()).hexdigest()]


def assert_bounds(points, want, tolerance):
    assert np.abs([points.min(axis=0) - want["min"], points.max(axis=0) - want["max"]]).max() <= tolerance


def test_loose_textures_have_the_expected_pixels(troupe, j3d, tmp_path):
    troupe("convert", j3d / "textures", "-o", "out")
    for key, (_, *want) in expected(j3d, "textures").items():
        assert fingerprint(tmp_path / "out" / (j3d / key).with_suffix(".png").name) == want, key


@pytest.mark.unsanitized
def test_models_and_clips_agree_with_another_reader(troupe, j3d, tmp_path, validate_gltf):
    clips = expected(j3d, "clips")
    for number, (key, want) in enumerate(expected(j3d, "models").items()):
        own = {name: clip for name, clip in clips.items() if clip["model"] == key}
        paths = [path_of(j3d, name) for name in own]
        troupe("convert", path_of(j3d, key), *paths, "-o", f"{number}.glb")
        model = Posed(tmp_path / f"{number}.glb")
        joints = model.joints()
        assert [model.nodes[joint]["name"] for joint in joints] == want["joints"], key
        primitives = model.json["meshes"][0]["primitives"]
        assert sum(len(model.array(each["indices"])) for each in primitives) == 3 * want["triangles"], key
        assert_bounds(model.skinned(model.world()), want, want["tolerance"])

        for animation, (name, clip) in zip(model.json.get("animations", []), own.items(), strict=True):
            for frame, pose in clip["poses"].items():
                world = model.world(animation["name"], float(frame))
                assert np.abs(world[joints][:, :3, 3] - pose["joints"]).max() <= clip["tolerance"], (name, frame)
                assert_bounds(model.skinned(world), pose, clip["tolerance"])
    validate_gltf(*tmp_path.glob("*.glb"))


@pytest.mark.unsanitized
def test_the_textures_of_models_have_the_expected_pixels(troupe, j3d, tmp_path):
    models = expected(j3d, "models")
    described = troupe.json("info", *(path_of(j3d, key) for key in models))["files"]
    for number, ((key, want), file) in enumerate(zip(models.items(), described, strict=True)):
        (model,) = file["models"]
        assert [model["parents"], model["shapes"], len(model["materials"])] == [
            want[name] for name in ("parents", "shapes", "materials")
        ]
        # The other reader takes Shift-JIS names for Latin-1.
        names = [name.encode("latin-1").decode("cp932") for name, *_ in want["textures"]]
        assert [each["name"] for each in model["textures"]] == names
        if want["textures"]:
            troupe("convert", path_of(j3d, key), "-o", str(number))
            written = {tuple(fingerprint(png)) for png in (tmp_path / str(number)).iterdir()}
            assert written == {tuple(rest) for _, _, *rest in want["textures"]}, key


def test_the_cast_gets_its_colours_from_the_stages(troupe, j3d, tmp_path):
    """A red Pikmin's body has no texture: its colour is in a register."""
    troupe("convert", j3d / "pikmin2/user/Kando/piki/pikis.szs/piki_model/piki_p2_red.bmd", "-o", "x.glb")
    (material,) = (each for each in Posed(tmp_path / "x.glb").json["materials"] if each["name"] == "body1")
    assert material["pbrMetallicRoughness"]["baseColorFactor"] == pytest.approx([1, 0, 0, 1], abs=0.05)


def test_a_material_is_baked_into_its_picture(troupe, examples, tmp_path):
    """The example's grass is 0.6 of daylight, times its colour, doubled, times a grey picture."""
    model = examples / "jstudio/world/user/Kando/map/forest/arc.szs"
    troupe("convert", model, "-o", "map.glb")
    troupe("convert", model, "-o", "grain.png")
    glb = Posed(tmp_path / "map.glb")
    view = glb.json["bufferViews"][glb.json["images"][0]["bufferView"]]
    baked = pixels_of(io.BytesIO(glb.binary[view["byteOffset"] :][: view["byteLength"]]))
    grain = np.array([[200 + (y * 73 + x * 151 + y * x * 29) % 56 for x in range(16)] for y in range(16)])
    assert (np.array(pixels_of(tmp_path / "grain.png"))[..., 0] == grain).all()
    assert np.abs(np.array(baked)[..., :3] - grain[..., None] / 255 * 1.2 * [105, 150, 70]).max() <= 0.51
    # The ground's front faces are anticlockwise from above.
    ground = glb.json["meshes"][0]["primitives"][0]
    a, b, c = glb.array(ground["attributes"]["POSITION"])[glb.array(ground["indices"]).reshape(-1, 3).T]
    assert (np.cross(b - a, c - a)[:, 1] > 0).all()


def test_a_clip_goes_through_gltf_and_bca_into_bck(troupe, examples, tmp_path, validate_gltf):
    model, wave = examples / CAPTAIN, examples / "jstudio/wave.bck"
    walk = model.parents[1] / "motion/walk.bca"
    troupe("convert", model, wave, walk, "-o", "first.glb")
    troupe("convert", "first.glb", "--base", model, "-o", "wave.bck")
    troupe("convert", walk, "-o", "walk.bck")
    troupe("convert", model, "wave.bck", "walk.bck", "-o", "second.glb")
    first, second = Posed(tmp_path / "first.glb"), Posed(tmp_path / "second.glb")
    arm = first.node("right_arm")
    assert degrees_apart(first.world("wave", 8)[arm], first.world()[arm]) == pytest.approx(150, abs=0.01)
    for clip, frames in {"wave": 41, "walk": 20}.items():
        for frame in range(frames):
            assert max(map(degrees_apart, first.world(clip, frame), second.world(clip, frame))) < 0.1
    validate_gltf(tmp_path / "first.glb")
    assert "pick one with --select" in troupe.error("convert", "first.glb", "--base", model, "-o", "x.bck", status=2)
    assert "--base" in troupe.error("convert", "first.glb", "-o", "wave2.bck", status=2)


def test_a_clip_needs_its_model(troupe, examples):
    ship_clip = examples / "jstudio/world/user/Kando/ufo/arc.szs/spin.bck"
    assert "has 2 joints, but the model has 11" in troupe.error("convert", examples / CAPTAIN, ship_clip, "-o", "x.glb")
    assert "give its .bmd" in troupe.error("convert", ship_clip, "-o", "x.glb", status=2)
    assert "40 frames (1.33 s) for 11 joints" in troupe("info", examples / "jstudio/wave.bck").stdout


def test_damage_is_named(troupe, examples, tmp_path):
    troupe("extract", examples / "jstudio/world/user/Kando/map/forest/arc.szs", "-o", ".")
    good = (tmp_path / "model.bmd").read_bytes()
    texture = good.index(b"TEX1") + 32
    cases = {
        "past the end": good[:2000],
        "no JNT1 section": good.replace(b"JNT1", b"JUNK"),
        "pixels is past troupe's limit": good[: texture + 2] + struct.pack(">2H", 65535, 65535) + good[texture + 6 :],
    }
    for cause, content in cases.items():
        (tmp_path / "bad.bmd").write_bytes(content)
        message = troupe.error("convert", "bad.bmd", "-o", "x.glb")
        assert "bad.bmd" in message
        assert cause in message
        assert troupe.codes("check", "bad.bmd", status=1) == ["j3d.damaged"]
    (tmp_path / "wide.bti").write_bytes(struct.pack(">BBHH22xI", 8, 0, 2048, 8, 32) + bytes(8192))
    assert troupe.codes("check", "wide.bti") == ["j3d.texture-size", "j3d.no-palette"]

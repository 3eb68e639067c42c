"""Real models, textures, poses and speakers, against values from an independent reader."""

import hashlib
import json

import numpy as np
import pytest
from evilengine_reference import asset_id
from PIL import Image
from support.skinning import Figure, blend

TOLERANCE = 0.001
CHARACTERS = [
    "fish_a_bind01",
    "gary_bind",
    "larry_lobster_bind",
    "mermaid_man_bind",
    "mindy_shell_bind",
    "mspuffs_bind",
    "newscaster_bind",
    "patrick_bind",
    "patrick_npc_bind",
    "sandy_bind",
    "spongebob_bind",
]


@pytest.fixture(scope="module")
def expected(samples):
    return lambda name: json.loads((samples / f"heavy-iron-characters/expected/{name}.json").read_text())


def assert_near(ours, theirs):
    np.testing.assert_allclose(ours, theirs, atol=TOLERANCE, rtol=0)


def digest(picture):
    return hashlib.sha256(picture.convert("RGBA").tobytes()).hexdigest()


def mouth_of(figure, pose, vertex):
    part = figure.parts()[vertex["atomic"]]
    distances = np.linalg.norm(figure.corners(part, "POSITION") - vertex["bind"], axis=1)
    return figure.skinned(pose, part)[distances < 1e-4]


def assert_mouth(figure, pose, vertex, place):
    """Both lips may have a vertex at the one place."""
    assert np.abs(mouth_of(figure, pose, vertex) - place).max(axis=1).min() < TOLERANCE


@pytest.mark.unsanitized
def test_characters_have_their_parts_pictures_and_poses(troupe, tmp_path, samples, expected, validate_gltf):
    for name in CHARACTERS:
        wanted = expected(f"characters/{name}")
        archives = [samples / path for path in wanted["archives"]]
        troupe("convert", *archives, "--select", wanted["minf_name"], "-o", f"{name}.glb")
        figure = Figure(tmp_path / f"{name}.glb")

        parents = {child: bone for bone, node in enumerate(figure.json["nodes"]) for child in node.get("children", [])}
        assert [parents.get(bone, -1) for bone in figure.json["skins"][0]["joints"]] == wanted["model"]["parents"]
        assert list(figure.parts()) == wanted["shown_atomics"]
        for number, part in figure.parts().items():
            atomic, corners = wanted["model"]["atomics"][number], figure.skinned({}, part)
            assert len(corners) == 3 * atomic["triangles"]
            assert_near([corners.min(0), corners.max(0)], atomic["bind_box"])
            if any(atomic["textures"]):
                assert_near(figure.corners(part, "TEXCOORD_0").mean(0, dtype=float), atomic["mean_uv"])
        assert figure.pictures()
        for label, picture in figure.pictures().items():
            (texture,) = (each for each in wanted["textures"] if int(each["id"], 16) == asset_id(f"{label}.RW3"))
            # Mindy's alpha would hide her.
            assert np.mean(picture, (0, 1)) == pytest.approx([*texture["mean_rgba"][:3], 255], abs=0.01)
            assert digest(picture) == texture["rgba_sha256"] or name == "mindy_shell_bind"

        for grid in wanted["grids"]:
            clips = [figure.clip(each) for each in grid["clips"]]
            assert figure.duration(clips[0]) == pytest.approx(grid["duration"], abs=1e-4)
            for each in grid["poses"]:
                pose = blend(figure.pose(clips[0], each["time"]), figure.pose(clips[-1], each["time"]), each["jaw"])
                bones, corners = figure.bones(pose), figure.skinned(pose)
                assert_near(bones[:, :3, 3], each["bones"])
                assert_near((bones @ [0.1, 0.2, 0.3, 1])[:, :3], each["probes"])
                assert_near([corners.min(0), corners.max(0), corners.mean(0)], [*each["box"], each["mean_corner"]])
    validate_gltf(*tmp_path.glob("*.glb"))


@pytest.mark.unsanitized
@pytest.mark.parametrize("level", ["db06", "kf05"])
def test_each_line_moves_its_speaker_s_mouth(troupe, tmp_path, samples, expected, validate_gltf, level):
    wanted = expected("lines")[level]
    files = [samples / path for path in [*wanted["archives"], *([wanted["jaw"]] if "jaw" in wanted else [])]]
    mouths = {each["minf"]: each["mouth_vertex"] for each in (expected(f"characters/{name}") for name in CHARACTERS)}
    for line in wanted["lines"][:: 1 if level == "db06" else 2]:
        path = tmp_path / f"{line['sound']}.glb"
        report = troupe.json("convert", *files, "--select", line["sound"], "--speaker", "-o", path)
        assert (report["line"]["character"], report["findings"]) == (line["minf"], [])
        figure = Figure(path)
        (clip,) = figure.json["animations"]
        assert clip["name"] == "Talk01"
        assert figure.duration(clip) == pytest.approx(line["frames"] / 60, abs=1 / 60)
        for moment in line["talk01"]:
            if moment["time"] < line["frames"] / 60:
                assert_mouth(figure, figure.pose(clip, moment["time"]), mouths[line["minf"]], moment["mouth"])
    validate_gltf(*tmp_path.glob("*.glb"))


@pytest.mark.unsanitized
def test_every_model(troupe, tmp_path, samples, expected, validate_gltf):
    for number, (archive, models) in enumerate(expected("models").items()):
        chosen = [word for model in models for word in ("--select", model["id"])]
        report = troupe.json("convert", samples / archive, *chosen, "--to", "glb", "-o", f"{number}/")
        for model, made, output in zip(models, report["characters"], report["outputs"], strict=True):
            figure = Figure(tmp_path / output["path"])
            parts = [figure.corners(part, "POSITION") for part in figure.parts().values()]
            assert (made["id"], made["bones"]) == (model["id"], model["bones"])
            assert [len(part) // 3 for part in parts] == [count for count in model["triangles"] if count]
            assert_near([np.vstack(parts).min(0), np.vstack(parts).max(0)], model["bind_box"])
    validate_gltf(*tmp_path.rglob("*.glb"))


@pytest.mark.unsanitized
def test_every_texture(troupe, tmp_path, samples, expected):
    for number, (archive, textures) in enumerate(expected("textures").items()):
        troupe("convert", samples / archive, "--to", "png", "-o", number)
        ours = sorted(digest(Image.open(path)) for path in (tmp_path / str(number)).iterdir())
        assert ours == sorted(each["rgba_sha256"] for each in textures), archive


@pytest.mark.unsanitized
def test_no_real_asset_is_called_damaged(troupe, samples):
    folders = [samples / name for name in ("heavy-iron", "heavy-iron-characters", "heavy-iron-dubbing")]
    archives = [path for folder in folders for path in folder.glob("*/*") if path.suffix.lower() in (".hip", ".hop")]
    report = troupe.json("check", *archives)
    assert [each for each in report["findings"] if each["code"].startswith("character.")] == []


def test_a_missing_piece_names_its_archive(troupe, tmp_path, samples):
    (tmp_path / "db").mkdir()
    (tmp_path / "db/db06.HOP").symlink_to(samples / "heavy-iron/bfbb-gamecube/db06.HOP")
    patrick, spongebob = (["--select", line, "--speaker", "-o", "x.glb"] for line in ("PSDB06011", "SBDB027"))
    (guess,) = troupe.json("convert", "db/db06.HOP", *patrick)["findings"]
    assert guess["message"].startswith("Patrick is only a guess") and guess["message"].endswith("add db06.HIP")
    assert "add boot.HIP" in troupe.error("convert", "db/db06.HOP", *spongebob)
    level = samples / "heavy-iron-characters/bfbb-gamecube/db06.HIP"
    assert "add db06.HOP" in troupe.error("convert", level, *patrick)

    (tmp_path / "boot.HIP").symlink_to(level.with_name("boot.HIP"))
    assert troupe.codes("convert", "db/db06.HOP", *spongebob) == ["character.guessed"]
    (tmp_path / "db/db06.HIP").symlink_to(level)
    assert troupe.codes("convert", "db/db06.HOP", *patrick) == troupe.codes("convert", "db", *spongebob) == []
    troupe.folder = tmp_path / "db"
    assert troupe.codes("convert", "db06.HOP", *spongebob) == []


def test_a_fish_ignores_the_curve_and_sandy_s_helmet_is_glass(troupe, tmp_path, samples):
    folder, level = samples / "heavy-iron-characters/bfbb-gamecube", samples / "heavy-iron/bfbb-gamecube/db06.HOP"
    line = [level, folder / "fish_a_bind01.HIP", folder / "sandy.hip", "--select", "PSDB06011", "-o", "x.glb"]
    assert troupe.codes("convert", *line, "--speaker", "fish_a_bind01") == ["character.ignores-curve"]
    assert troupe.codes("convert", *line, "--speaker", "Sandy") == []
    materials = Figure(tmp_path / "x.glb").json["materials"]
    alphas = {each["alphaMode"]: each["pbrMetallicRoughness"]["baseColorFactor"][3] for each in materials}
    assert alphas == pytest.approx({"OPAQUE": 1, "BLEND": 118 / 255})

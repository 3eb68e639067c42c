"""The example's talking characters: export, speakers, exact playback, and damage."""

import shutil
import struct

import numpy as np
import pytest
from evilengine_reference import asset_id, assets, curves
from PIL import Image
from support.skinning import Figure, blend

LINE = ["--select", "CAPT001", "--speaker"]
CLOSED, OPEN = "sailor_talk01_closed.anm", "sailor_talk01_open.anm"


@pytest.fixture(autouse=True)
def level(examples, tmp_path):
    for name in ("demo.HOP", "demo.HIP"):
        shutil.copy(examples / "evilengine" / name, tmp_path)


@pytest.fixture
def change(troupe, tmp_path):
    def rewrite(name, edit):
        (tmp_path / name).write_bytes(edit(assets(tmp_path / "demo.HIP")[asset_id(name)].data))
        troupe("put", "demo.HIP", name, "-o", "demo.HIP")

    return rewrite


def clip_of(figure, name):
    return figure.clip(f"{asset_id(name):08X}")


def test_a_character_has_its_skeleton_picture_and_clips(troupe, tmp_path, validate_gltf):
    troupe("convert", "demo.HOP", "--select", "captain_bind", "--select", "MATE_BIND.minf", "--to", "glb", "-o", "cast")
    for name, skin in [("captain", (0xF7, 0xB2, 0x8C)), ("mate", (0xBD, 0x79, 0x52))]:
        figure = Figure(tmp_path / f"cast/{name}_bind.glb")
        assert [node.get("children") for node in figure.json["nodes"][:3]] == [[1], [2, 5, 6], [3, 4]]
        assert figure.bones({})[3, :3, 3] == pytest.approx([0, 0.7, -0.1], abs=1e-6)
        assert figure.pictures()[f"{name}_skin"].getpixel((0, 0)) == (*skin, 255)
        assert [clip["name"] for clip in figure.json["animations"]][:2] == [CLOSED, OPEN]
        jaw = figure.pose(clip_of(figure, OPEN), 1)[3, "rotation"]
        assert jaw == pytest.approx([np.sin(0.125), 0, 0, np.cos(0.125)], abs=1e-4)
        # The faces look outwards, as the normals do.
        (part,) = figure.parts().values()
        a, b, c = figure.corners(part, "POSITION").reshape(-1, 3, 3).transpose(1, 0, 2)
        assert (np.cross(b - a, c - a) * figure.corners(part, "NORMAL")[::3]).sum(1).min() > -1e-9
    report = troupe.json("convert", "demo.HIP", "--select", "mate_bind", "--anim", "Idle01", "-o", "idle.gltf")
    assert [clip["name"] for clip in report["characters"][0]["clips"]] == [CLOSED]
    validate_gltf(*tmp_path.glob("cast/*"), tmp_path / "idle.gltf")


def test_a_line_is_exact_between_keys_and_at_jumps(troupe, tmp_path, change, validate_gltf):
    # The open clip now ends in another pose than it begins in, and the curve ends wide open.
    last_key_of_body = 28 + 16 * 33
    change(
        OPEN,
        lambda data: (
            data[: last_key_of_body + 2] + struct.pack(">4h", 9000, 0, 0, 31507) + data[last_key_of_body + 10 :]
        ),
    )
    values = [*np.random.default_rng(1).integers(0, 256, 148), 255, 255]
    (tmp_path / "wild.csv").write_text("time,opening\n" + "".join(f"{i / 60},{v}\n" for i, v in enumerate(values)))
    troupe("convert", "demo.HOP", "wild.csv", *LINE, "-o", "line.glb")
    troupe("convert", "demo.HOP", "--select", "captain_bind", "-o", "clips.glb")
    line, clips = Figure(tmp_path / "line.glb"), Figure(tmp_path / "clips.glb")
    (talk,) = line.json["animations"]
    assert (talk["name"], line.duration(talk)) == ("Talk01", pytest.approx(2.5))
    for time in [*np.random.default_rng(2).uniform(0, 2.5, 30), *np.arange(1.88, 2, 0.011), 0, 1.9999, 2, 2.483, 2.484]:
        opening = np.interp(60 * time, range(150), values) / 255 if 60 * time < 149 else 0
        exact = blend(*(clips.pose(clip_of(clips, name), time % 2) for name in (CLOSED, OPEN)), opening)
        np.testing.assert_allclose(line.bones(line.pose(talk, time)), clips.bones(exact), atol=3e-4, err_msg=time)
    validate_gltf(tmp_path / "line.glb")


def test_the_speaker_follows_the_archive_s_curve_in_any_state(troupe, tmp_path):
    report = troupe.json("convert", "demo.HOP", *LINE, "MATE", "--anim", "talk02", "-o", "x.glb")
    assert (report["line"]["character"], report["findings"]) == (f"{asset_id('mate_bind.MINF'):08X}", [])
    figure = Figure(tmp_path / "x.glb")
    (talk,) = figure.json["animations"]
    assert talk["name"] == "Talk02"
    for frame, value in list(enumerate(curves(tmp_path / "demo.HOP")[asset_id("CAPT001")]))[:-1:9]:
        assert figure.pose(talk, frame / 60)[3, "rotation"][0] == pytest.approx(np.sin(0.125 * value / 255), abs=1e-4)


def test_info_lists_the_conversation_and_its_guesses(troupe):
    (level,) = troupe.json("info", "demo.HOP", "demo.HIP", "--speaker")["files"]
    assert [(line["name"], line["speaker"], line["guessed"]) for line in level["lines"]] == [
        ("CAPT001", "captain", False),
        ("MATE001", "mate", True),
        ("CAPT002", "captain", False),
        ("MATE002", "mate", True),
    ]
    assert {each["name"] for each in level["characters"]} == {"captain_bind", "mate_bind"}
    assert "CAPT001" not in troupe("info", "demo.HOP", "--speaker", "mate").stdout
    assert troupe.codes("convert", "demo.HOP", "--select", "MATE001", "--speaker", "-o", "x.glb") == [
        "character.guessed"
    ]


def test_textures_become_pictures(troupe, tmp_path):
    troupe("convert", "demo.HIP", "--select", "captain_skin", "-o", "skin.png")
    troupe("convert", "demo.HIP", "--to", "png", "-o", "all")
    assert Image.open(tmp_path / "skin.png").getpixel((16, 0)) == (0x6B, 0x18, 0x29, 255)
    assert (tmp_path / "all/captain_skin.RW3.png").read_bytes() == (tmp_path / "skin.png").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("demo.HOP --speaker -o x.glb", 2, "--speaker needs one line"),
        ("demo.HOP --select CAPT01 --speaker -o x.glb", 1, '"CAPT001"'),
        ("demo.HOP --select CAPT001 --speaker captian_bind -o x.glb", 1, 'did you mean "captain_bind"'),
        ("demo.HOP --select CAPT001 --speaker SpongeBob -o x.glb", 1, "spongebob_bind.MINF is missing: add boot.HIP"),
        ("demo.HOP --select CAPT001 --speaker --anim Talk03 -o x.glb", 1, "Talk02"),
        ("demo.HOP --select captian_bind.MINF -o x.glb", 1, 'did you mean "captain_bind.MINF"'),
        ("demo.HOP --select mate_bind --select captain_bind -o x.glb", 2, "-o DIR --to glb"),
        ("demo.HIP -o x.png", 2, "pick one with --select"),
    ],
)
def test_a_wrong_request_says_what_is_right(troupe, arguments, status, message):
    assert message in troupe.error("convert", *arguments.split(), status=status)


def test_a_level_without_its_other_half_names_it(troupe, tmp_path):
    (tmp_path / "demo.HIP").unlink()
    assert "add demo.HIP" in troupe.error("convert", "demo.HOP", *LINE, "-o", "x.glb")


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("captain_bind.dff", "bad-model"),
        (OPEN, "bad-clip"),
        ("sailor.ATBL", "bad-table"),
        ("captain_bind.MINF", "bad-table"),
    ],
)
def test_damage_is_a_finding_and_stops_no_dub(troupe, examples, change, name, code):
    change(name, lambda data: data[: len(data) // 2])
    (finding,) = troupe.json("check", "demo.HIP")["findings"]
    assert (finding["code"], finding["member"]) == (f"character.{code}", name)
    assert f"demo.HIP: {name}: " in troupe.error("convert", "demo.HOP", *LINE, "-o", "x.glb")
    assert "CAPT001" in troupe("info", "demo.HOP", "--speaker").stdout
    troupe("dub", "demo.HOP", "demo.HIP", examples / "evilengine/takes", "-o", "mod")


def test_a_character_s_model_that_is_no_model_is_a_finding(troupe, change):
    change("mate_bind.dff", lambda _: b"Kaydara FBX Binary")
    assert troupe.codes("check", "demo.HIP") == ["character.bad-model"]


def test_the_ps2_s_forms_are_refused_by_name(troupe, change):
    change("captain_skin.RW3", lambda data: data[:52] + b"PS2\0" + data[56:])
    assert "for the PS2" in troupe.error("convert", "demo.HIP", "--select", "captain_skin", "-o", "x.png")
    (finding,) = troupe.json("convert", "demo.HOP", *LINE, "-o", "plain.glb")["findings"]
    assert (finding["code"], "for the PS2" in finding["message"]) == ("character.no-texture", True)

    def for_ps2(data):
        platform = data.index(struct.pack("<I", 0x510)) + 24
        return data[:platform] + b"\4" + data[platform + 1 :]

    change("mate_bind.dff", for_ps2)
    assert "the PS2's native form" in troupe.error("convert", "demo.HIP", "--select", "mate_bind", "-o", "x.glb")


def test_a_clip_that_loops_too_fast_is_refused(troupe, change):
    times = 28 + 16 * 7 * 17
    change(CLOSED, lambda data: data[:times] + np.linspace(0, 1e-9, 17).astype(">f4").tobytes() + data[times + 68 :])
    assert "past troupe's limit" in troupe.error("convert", "demo.HOP", *LINE, "-o", "x.glb")

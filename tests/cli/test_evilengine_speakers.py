"""Who says a line, in a made-up level that leaves much unsaid."""

import struct

import pytest
from support import renderware as rw
from support.damage import changed
from support.glb import Glb
from support.heavy_iron import Build, asset_id

BUILD = Build("bfbb", "gamecube")
SOUNDS = ["ahoy", "hush", "whose", "PSXX001", "untold"]
TALK = (
    "{sound:ahoy;speaker=CAPTAIN;anim=2}Ahoy{newline}there!"
    "{sound:hush;speaker=none}{sound:whose}{sound:gone;speaker=FISH}"
)


def jaw_table(**curves):
    directory = records = b""
    for name, openings in curves.items():
        directory += struct.pack(">3I", asset_id(name), len(records), 4 + len(openings))
        records += struct.pack("<I", len(openings)) + bytes(openings)
    return struct.pack(">I", len(curves)) + directory + records


def villager(name, model):
    return name, "VIL ", changed(bytes(108), 0x4C, ">I", asset_id(model))


def character(name, states, kind=38):
    table = rw.animation_table(["shut", "open"], states, kind)
    return [(f"{name}.MINF", "MINF", rw.model_info(f"{name}.ATBL", "body.dff")), (f"{name}.ATBL", "ATBL", table)]


@pytest.fixture(autouse=True)
def level(tmp_path):
    (tmp_path / "game").mkdir()
    pieces = [
        *((name, "SNDS", bytes(800)) for name in SOUNDS),
        BUILD.sound_table([BUILD.entry(asset_id(name), 2800, 800) for name in SOUNDS]),
        ("curves", "JAW ", jaw_table(untold=[255] * 4)),
        BUILD.text("talk", TALK),
        ("body.dff", "MODL", rw.model(rw.plain(skin=rw.plain_skin()))),
        ("shut", "ANIM", rw.pose(0)),
        ("open", "ANIM", rw.pose(10)),
        *character("captain", {"Talk01": [0, 1]}),
        *character("fish", {"Talk01": [0], "Talk02": [0]}, kind=35),
        *character("statue", {"Idle01": [0]}),
        villager("CAPTAIN", "captain.MINF"),
        villager("FISH", "fish.MINF"),
    ]
    (tmp_path / "game/dock.HIP").write_bytes(BUILD.archive(pieces))


def lines_of(troupe, *options):
    (level,) = troupe.json("info", "game", *options)["files"]
    return {line["name"]: line for line in level["lines"]}, {each["name"]: each for each in level["characters"]}


def test_the_list_says_what_is_known_of_each_line(troupe):
    lines, characters = lines_of(troupe, "--speaker")
    assert list(lines) == ["ahoy", "hush", "whose", "gone", "PSXX001", "untold"]
    assert (lines["ahoy"]["state"], lines["ahoy"]["words"], lines["ahoy"]["problem"]) == ("Talk02", "Ahoy there!", "")
    assert lines["hush"]["problem"] == "its text says that no mouth moves"
    assert (lines["whose"]["character"], lines["whose"]["speaker"]) == (None, "")
    assert lines["gone"]["ignores_curve"] and not lines["ahoy"]["ignores_curve"]
    assert [lines["PSXX001"][key] for key in ("speaker", "guessed", "text")] == ["Patrick", True, None]
    assert [state["use"] for state in characters["fish"]["states"]] == ["random", "never"]
    assert "statue" not in characters


@pytest.mark.parametrize(
    ("options", "names"),
    [
        ("--speaker captain.MINF", ["ahoy"]),
        ("--speaker none", ["hush"]),
        (f"--select WHOSE --select {asset_id('untold'):08X} --speaker", ["whose", "untold"]),
        ("--speaker nobody", []),
    ],
)
def test_the_list_can_be_narrowed(troupe, options, names):
    assert list(lines_of(troupe, *options.split())[0]) == names


def test_a_line_without_a_curve_keeps_the_mouth_shut_for_as_long_as_its_sound(troupe, tmp_path):
    report = troupe.json("convert", "game", "--select", "ahoy", "--speaker", "--to", "glb", "-o", "out/")
    assert ([finding["code"] for finding in report["findings"]], report["line"]["seconds"]) == (
        ["character.no-curve"],
        0.5,
    )
    assert not Glb(tmp_path / "out/ahoy.glb").track("Talk01", "bone01", "translation").any()


def test_a_table_beside_the_level_gives_the_lines_own_curve(troupe, tmp_path):
    (tmp_path / "game/new.jaw").write_bytes(jaw_table(other=[255] * 4, ahoy=[51] * 4))
    troupe("convert", "game", "--select", "ahoy", "--speaker", "-o", "x.glb")
    assert Glb(tmp_path / "x.glb").track("Talk01", "bone01", "translation")[0, 1] == pytest.approx(10 * 51 / 255)


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        ("--select gone --speaker", 1, "the sound and the curve of gone are missing: add dock.HOP"),
        ("--select ahoy --speaker statue", 1, "it has no talk state"),
        ("--select hush --speaker", 1, "its text says that no mouth moves"),
        ("--select ahoy --anim Talk01 --anim Talk02 --speaker", 2, "--anim is given 2 times"),
        ("a.csv b.csv --select ahoy --speaker", 2, "at most one take or CSV curve"),
    ],
)
def test_a_line_that_cannot_be_shown_says_why(troupe, tmp_path, options, status, cause):
    for name in ("a.csv", "b.csv"):
        (tmp_path / name).write_text("time,opening\n0,0\n1,9\n")
    assert cause in troupe.error("convert", "game/dock.HIP", *options.split(), "-o", "x.glb", status=status)

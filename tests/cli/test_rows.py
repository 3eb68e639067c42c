"""Each job is a row: its options are checked, and what it doesn't use is named."""

import re
import shlex
import shutil

import pytest

SHARED = "--json --game"
# Every flag of release 0.1.0.
RELEASED_FLAGS = {
    "info": "--select --platform --messages --hold --timeline --max-ticks --face --character --table",
    "check": "--select --jobs --platform --messages --max-ticks --face --gameplay --character --table",
    "play": "--output --select --to --platform --fps --messages --hold --origin --demos --demo --clip-frames "
    "--max-ticks --overlay --face --gameplay --character --table --seed --ticks --state",
    "convert": "--output --select --as --base --to --tolerance --jobs --platform --repack --messages --hold --origin "
    "--demos --demo --max-ticks --with --lod --no-animations --offset --layout --like --trac --weight --measure "
    "--pixel-format --no-mipmaps --mipmap --face --gameplay --character --table --expression",
    "extract": "--output --select --platform",
    "put": "--output --as --platform --type --layer --layout --weight",
    "lipsync": "--output --select --as --base --to --style --gain --gate --jobs --platform --face --character --table "
    "--mood",
    "dub": "--output --as --style --gain --gate --jobs --platform --rate --match-loudness --skip-unmatched --dry-run",
}


@pytest.fixture
def files(examples, tmp_path):
    for engine in ("evilengine", "jstudio", "oni", "sonic"):
        shutil.copytree(examples / engine, tmp_path, dirs_exist_ok=True)


@pytest.fixture
def mixed(examples, tmp_path):
    (tmp_path / "mixed").mkdir()
    for name in ("evilengine/demo.HOP", "oni/TRBSrivet.oni", "oni/TRAMrivet_kick.oni", "jstudio/landing.szs"):
        shutil.copy(examples / name, tmp_path / "mixed")


@pytest.mark.parametrize("verb", RELEASED_FLAGS)
def test_every_released_flag_is_still_offered(troupe, verb):
    offered = set(re.findall(r"^  (?:-o, )?(--[a-z-]+)", troupe(verb, "--help").stdout, re.MULTILINE))
    assert set(f"{SHARED} {RELEASED_FLAGS[verb]}".split()) <= offered


@pytest.mark.parametrize(
    "command",
    [
        "convert TRBSrivet.oni --lod banana -o x.json",
        "convert TRBSrivet.oni --lod 5 -o x.glb",
        "convert TRBSrivet.oni --pixel-format jpeg -o x.json",
        "convert TRAMrivet_kick.oni --weight 0 -o x.json",
        "convert landing.szs --tolerance much -o x.json",
        "convert landing.szs --origin here -o x.json",
        "convert pip.sa1mdl --character mario -o x.json",
        "convert demo.HOP --jobs 0 -o x.json",
        "check demo.HOP --max-ticks never",
        "put demo.HOP hello.wav --as CAPT001 --layer top -o x.HOP",
        "extract landing.szs --platform wii -o x",
    ],
)
def test_a_wrong_value_is_wrong_usage_even_where_it_is_not_used(troupe, files, command):
    flag = re.findall(r"--[a-z-]+", command.replace("--as", ""))[0]
    assert flag in troupe.error(*shlex.split(command), status=2)


@pytest.mark.parametrize(
    ("command", "unused"),
    [
        ("convert TRBSrivet.oni --lod 2 -o x.json", ["--lod"]),
        ("convert TRBSrivet.oni --lod 2 -o x.glb", []),
        ("convert ONCCrivet.oni --base TRBSrivet.oni --mipmap 1 -o x.glb", ["--base", "--mipmap"]),
        ("convert landing.szs --tolerance 1 --origin 1,2,3 -o x.json", ["--origin", "--tolerance"]),
        ("convert demo.HOP --tolerance 1 --jobs 2 -o x.json", ["--tolerance"]),
        ("lipsync hello.wav --game sonic --as x -o x.json", ["--as"]),
        ("check demo.HOP --messages messages.szs", ["--messages"]),
        ("check demo.HOP landing.szs --messages messages.szs", []),
    ],
)
def test_an_option_that_the_job_does_not_use_is_named(troupe, files, command, unused):
    findings = troupe.json(*shlex.split(command))["findings"]
    assert [finding["file"] for finding in findings if finding["code"] == "option.unused"] == unused


def left_out(report):
    return [finding["file"] for finding in report["findings"] if finding["code"] == "input.left-out"]


def test_a_folder_of_several_games_is_done_for_each_that_can_fill_a_folder(troupe, mixed, tmp_path):
    assert left_out(troupe.json("convert", "mixed", "-o", "out")) == ["mixed/landing.szs"]
    assert {"CAPT001.wav", "TRBSrivet.oni", "TRAMrivet_kick.oni"} <= {
        path.name for path in (tmp_path / "out").iterdir()
    }


def test_the_output_or_the_game_picks_among_them_and_the_rest_is_named(troupe, mixed):
    others = ["mixed/TRAMrivet_kick.oni", "mixed/TRBSrivet.oni", "mixed/landing.szs"]
    assert left_out(troupe.json("convert", "mixed", "-o", "x.jaw")) == others
    message = troupe.error("convert", "mixed", "-o", "x.glb", status=2)
    games = re.findall(r"--game (\w+)", message)
    assert len(games) == 3
    for game in games:
        assert len(left_out(troupe.json("convert", "mixed", "--game", game, "-o", f"{game}.glb"))) >= 2


def test_a_scene_goes_to_a_game_only_by_its_parsed_notes(troupe, files, tmp_path):
    troupe("convert", "ONCCrivet.oni", "-o", "rivet.glb")
    troupe("convert", "rivet.glb", "-o", "back")
    assert (tmp_path / "back/TRAMrivet_kick.oni").exists()
    (tmp_path / "other.gltf").write_text('{"asset": {"version": "2.0", "copyright": "troupe.oni-rig/1"}}')
    assert "--game oni" in troupe.error("convert", "other.gltf", "-o", "out", status=2)


def test_help_groups_options_by_job(troupe):
    sections = troupe("convert", "--help").stdout.split("\n\n")
    (export,) = [text for text in sections if text.startswith("Export a character for Blender (Oni)")]
    assert "--lod" in export
    assert ".glb" in export
    assert "--mipmap" not in export

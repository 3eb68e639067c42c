"""What every verb shares: help, usage errors, exit statuses, streams and the terminal."""

import contextlib
import json
import os
import pty
import shutil
import subprocess

import pytest

VERBS = ["info", "check", "play", "convert", "extract", "put", "lipsync", "dub", "studio"]


@pytest.fixture
def demo(examples, tmp_path):
    return shutil.copy(examples / "evilengine/demo.HOP", tmp_path)


def on_terminal(troupe, *args, **variables):
    """Returns all that a run shows on a terminal."""
    ours, theirs = pty.openpty()
    environment = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    environment.update(TERM="xterm", **variables)
    with subprocess.Popen([troupe.path, *args], cwd=troupe.folder, stdout=theirs, stderr=theirs, env=environment):
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):
            while block := os.read(ours, 65536):
                shown += block
    os.close(ours)
    return shown.decode()


@pytest.mark.parametrize("verb", VERBS)
def test_every_command_has_help_with_examples(troupe, verb):
    assert f"\n  {verb} " in troupe("--help").stdout
    assert f"troupe {verb} " in troupe(verb, "--help").stdout.split("Examples:")[1]
    assert troupe("help", verb).stdout == troupe(verb, "-h").stdout
    assert f".SS \\&troupe {verb} " in troupe("--manual").stdout


def test_version(troupe, root):
    assert f"VERSION {troupe('--version').stdout.split()[1]}\n" in (root / "CMakeLists.txt").read_text()


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ([], "a command is missing"),
        (["covert"], 'did you mean "convert"?'),
        (["info"], "an input is missing"),
        (["dub", "demo.HOP", "-o", "x"], "an input is missing"),
        (["convert", "demo.HOP"], "-o is missing"),
        (["convert", "demo.HOP", "-o"], "--output"),
        (["play", "demo.HOP", "--selct", "x"], 'did you mean "--select"?'),
        (["play", "demo.HOP", "-o", "x.gif"], "can become .csv, .svg or .json, but not .gif"),
        (["play", "demo.HOP", "-o", "x"], "give the output an extension"),
        (["play", "demo.HOP", "--game", "bfb"], 'did you mean "bfbb"?'),
        (["play", "demo.HOP", "--game", "sonic"], "--game sonic is for Sonic Adventure"),
        (["play", "demo.HOP", "--character", "amy"], "--character is for Sonic Adventure"),
        (["lipsync", "demo.HOP", "--gain", "1,5", "-o", "x.HOP"], "write decimals with a point"),
        (["lipsync", "demo.HOP", "--gain", "1", "--gain", "2", "-o", "x.HOP"], "--gain is given 2 times"),
        (["lipsync", "demo.HOP", "--style", "natral", "-o", "x.HOP"], 'did you mean "natural"?'),
        (["lipsync", "demo.HOP", "--jobs", "none", "-o", "x.HOP"], "--jobs takes a whole number"),
        (["extract", ".", "-o", "x"], "not a folder"),
        (["extract", "demo.HOP", "-o", "-"], "several files"),
    ],
)
def test_wrong_usage_is_status_2(troupe, demo, args, message):
    assert message in troupe.error(*args, status=2)


def test_files_of_two_engines_mix_only_in_info_and_check(troupe, demo, examples):
    head = examples / "sonic/pip.sa1mdl"
    assert [file["path"] for file in troupe.json("info", demo, head)["files"]] == [demo, str(head)]
    assert troupe.json("check", demo, head)["checked"] == 2
    assert "can't be used together" in troupe.error("convert", demo, head, "-o", "x.json", status=2)


@pytest.mark.parametrize(
    ("content", "name", "message"),
    [
        (None, "demo.HIP", 'demo.HIP: no such file or folder; did you mean "demo.HOP"?'),
        (b"", "x.foo", "x.foo: the file is empty"),
        (b"some words", "x.foo", "x.foo: not a format that troupe knows"),
        (b"Kaydara FBX Binary", "x.FBX", "x.FBX: troupe doesn't read .fbx files; open it in Blender"),
        (b'{"a": 1\n "b": 2}', "x.json", "x.json: line 2"),
        (b'{"curves": []}', "x.json", 'x.json: has no "schema" key'),
        (b'{"schema": "troupe.jwa/1"}', "x.json", 'did you mean "troupe.jaw/1"'),
        (b'{"schema": "troupe.jaw/999"}', "x.json", "needs a newer troupe"),
        (b"some words", "x.wav", "x.wav: "),
    ],
)
@pytest.mark.parametrize("verb", ["info", "play"])
def test_bad_input_is_status_1_and_names_the_file(troupe, demo, tmp_path, verb, content, name, message):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    assert message in troupe.error(verb, name)


def test_check_goes_on_past_a_file_that_it_cannot_read(troupe, demo, tmp_path):
    (tmp_path / "cut.HOP").write_bytes(b"")
    (tmp_path / "readme.txt").write_text("Not a game file.")
    (tmp_path / "old.HOP.bak").write_bytes(b"HIPA")
    report = troupe.json("check", ".", status=1)
    assert report["checked"] == 2
    assert [(each["file"], each["code"]) for each in report["findings"]] == [("./cut.HOP", "file.unreadable")]
    (tmp_path / "empty").mkdir()
    assert "holds no game file" in troupe.error("check", "empty")


def test_formats_are_told_by_content_and_members_by_path(troupe, demo, tmp_path):
    shutil.copy(demo, tmp_path / "misnamed.wav")
    assert troupe.json("info", "misnamed.wav")["files"][0]["format"] == "hip"
    assert troupe.json("info", "demo.HOP/demo.jaw data")["files"][0]["format"] == "jaw"
    assert 'did you mean "DEMO.jaw data"' in troupe.error("info", "demo.HOP/DEMO.jaw dat")
    piped = f"'{troupe.path}' info <(cat demo.HOP) --json"
    assert json.loads(subprocess.check_output(["bash", "-c", piped], cwd=tmp_path))["files"][0]["format"] == "hip"


def test_info_describes_sounds_and_scenes(troupe, examples):
    troupe("lipsync", examples / "evilengine/hello.wav", "-o", "LINE.GLB")
    sound, scene = troupe.json("info", examples / "evilengine/hello.wav", "LINE.GLB")["files"]
    assert (sound["rate"], sound["channels"]) == (16000, 1)
    assert scene["morph_targets"] == ["jawOpen"]


def test_json_goes_alone_to_standard_output(troupe, demo, tmp_path):
    done = troupe("play", demo, "-o", "take.json", "--json")
    assert json.loads(done.stdout)["outputs"][0]["path"] == "take.json"
    assert done.stderr == "Wrote take.json\n"
    assert troupe.json("play", demo) == json.loads((tmp_path / "take.json").read_text())
    assert troupe("play", demo, "--to", "json").stdout == (tmp_path / "take.json").read_text()


def test_colour_and_progress_appear_only_on_a_terminal(troupe, demo):
    assert "\x1b[1;31merror" in on_terminal(troupe, "info", "missing")
    assert "\x1b" not in on_terminal(troupe, "info", "missing", NO_COLOR="1")
    assert "Extracting ░" in on_terminal(troupe, "extract", demo, "-o", "a")
    assert troupe("extract", demo, "-o", "b").stderr == ""
    assert "is binary" in on_terminal(troupe, "convert", demo, "--select", "CAPT001", "--to", "wav")


def test_control_characters_never_reach_the_terminal(troupe, demo, tmp_path):
    name = "\x1b[2J\x07.HOP"
    shutil.copy(demo, tmp_path / name)
    for shown in (troupe("info", name).stdout, troupe.error("info", name + "x"), troupe("info", name, "--json").stdout):
        assert "[2J" in shown
        assert not {"\x1b", "\x07"} & set(shown)


def test_git_diff_shows_game_files_as_text(troupe, demo, examples, tmp_path):
    def git(*args):
        return subprocess.run(["git", *args], cwd=tmp_path, check=True, capture_output=True, text=True).stdout

    git("init")
    (tmp_path / ".gitattributes").write_text("*.HOP diff=troupe\n")
    git("config", "diff.troupe.textconv", f"'{troupe.path}' convert --to json")
    git("add", "demo.HOP")
    troupe("dub", demo, examples / "evilengine/hello.wav", "--as", "CAPT001", "-o", demo)
    assert '-      "size": ' in git("diff")


@pytest.mark.parametrize(
    ("name", "start", "title"),
    [
        ("wii.arc", b"U\xaa8-", "a U8 archive"),
        ("mansion.szs", b"Yay0", "a Yay0 file"),
        ("switch.arc", b"CRAR", "a little-endian RARC"),
        ("chao.sa2mdl", b"SA2MDL\0\3", "An event head is a .sa1mdl"),
    ],
)
def test_a_foreign_format_is_named_alone_and_passed_over_in_a_folder(troupe, examples, tmp_path, name, start, title):
    troupe("convert", examples / "jstudio/landing.szs", "-o", "scene.arc")
    shutil.copy(examples / "jstudio/landing.szs", tmp_path)
    (tmp_path / name).write_bytes(start + bytes(60))
    assert title in troupe.error("info", name)
    assert troupe.json("check", ".")["checked"] == 2

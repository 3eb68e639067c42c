"""Mouth shapes in Rhubarb Lip Sync's four formats, from `lipsync` and from `rhubarb`."""

import json
import math
import re
import shutil
import subprocess
import wave
from itertools import pairwise
from xml.etree import ElementTree

import pytest


@pytest.fixture
def voice(examples, tmp_path):
    return shutil.copy(examples / "evilengine/hello.wav", tmp_path / "hello.wav")


def rows(text):
    assert re.fullmatch(r"(\d+\.\d\d\t[A-HX]\n)+", text)
    return [(float(line[:-2]), line[-1]) for line in text.splitlines()]


def write_silence(path, samples):
    with wave.open(str(path), "wb") as sound:
        sound.setparams((1, 2, 16000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * samples))


def status_lines(done):
    return [json.loads(line) for line in done.stderr.splitlines()]


def test_the_four_formats_have_the_same_cues(troupe, voice, tmp_path):
    for output in ("x.tsv", "x.xml", "x.dat"):
        troupe("lipsync", "hello.wav", "-o", output)
    troupe("lipsync", "hello.wav", "--to", "rhubarb-json", "-o", "x.json")

    table = rows((tmp_path / "x.tsv").read_text())
    with wave.open(str(voice)) as sound:
        assert table[-1] == (100 * sound.getnframes() // sound.getframerate() / 100, "X")
    cues = [(start, end, shape) for (start, shape), (end, _) in pairwise(table)]
    assert cues[0][0] == 0
    assert len({shape for _, _, shape in cues}) >= 5
    assert all(a[2] != b[2] for a, b in pairwise(cues))
    assert min(end - start for start, end, _ in cues) > 0.075

    document = json.loads((tmp_path / "x.json").read_text())
    assert "mouthCues" in troupe("lipsync", "hello.wav", "--to", "json", "--fps", 24).stdout
    assert "mouthCues" not in troupe("lipsync", "hello.wav", "--to", "json").stdout
    assert document["metadata"] == {"soundFile": "hello.wav", "duration": table[-1][0]}
    assert [tuple(cue.values()) for cue in document["mouthCues"]] == cues
    elements = ElementTree.parse(tmp_path / "x.xml").iter("mouthCue")
    assert [(float(cue.get("start")), float(cue.get("end")), cue.text) for cue in elements] == cues
    switches = [f"{1 + math.floor(24 * start)} {shape}" for start, shape in table]
    assert (tmp_path / "x.dat").read_text().splitlines() == ["MohoSwitch1", *switches]


@pytest.mark.parametrize("fps", [6, 12, 23.976, 30])
def test_every_shape_gets_a_frame_at_any_rate(troupe, voice, fps):
    switches = troupe("lipsync", voice, "--to", "dat", "--fps", fps).stdout.splitlines()[1:]
    assert int(switches[-1].split()[0]) == 1 + math.floor(3.15 * fps)
    assert all(a[-1] != b[-1] for a, b in pairwise(switches[:-1]))

    starts = [start for start, _ in rows(troupe("lipsync", voice, "--to", "tsv", "--fps", fps).stdout)[:-1]]
    assert all(0 <= start - math.floor(start * fps) / fps < 0.0101 for start in starts)
    assert len({math.floor(start * fps) for start in starts}) == len(starts) > 5


def test_missing_drawings_get_their_stand_ins(troupe, voice):
    full = rows(troupe("lipsync", voice, "--to", "tsv").stdout)
    swapped = [(start, {"G": "A", "H": "C", "X": "A"}.get(shape, shape)) for start, shape in full]
    expected = [swapped[0], *(b for a, b in pairwise(swapped[:-1]) if a[1] != b[1]), swapped[-1]]
    assert rows(troupe("lipsync", voice, "--to", "tsv", "--extra-shapes", "none").stdout) == expected
    assert rows(troupe("rhubarb", voice, "--extendedShapes", "").stdout) == expected
    assert "G, H and X" in troupe.error("lipsync", voice, "-o", "x.tsv", "--extra-shapes", "GQ", status=2)


@pytest.mark.parametrize(
    ("samples", "text"), [(16000, "0.00\tX\n1.00\tX\n"), (200, "0.00\tX\n0.01\tX\n"), (5, "0.00\tX\n")]
)
def test_silence_gives_rest(troupe, tmp_path, samples, text):
    write_silence(tmp_path / "quiet.wav", samples)
    done = troupe("lipsync", "quiet.wav", "--to", "tsv")
    assert done.stdout == text
    assert "no speech was heard" in done.stderr


def test_a_folder_gives_a_file_for_each_recording(troupe, examples, tmp_path):
    takes = examples / "evilengine/takes"
    troupe("lipsync", takes, "--to", "tsv", "-o", "shapes")
    assert sorted(path.stem for path in (tmp_path / "shapes").iterdir()) == sorted(
        path.stem for path in takes.iterdir()
    )
    assert "--to tsv" in troupe.error("lipsync", takes, "-o", "all.tsv", status=2)


def test_rhubarb_serves_blenders_add_ons_and_spine(troupe, voice, tmp_path):
    assert re.fullmatch(r"\ntroupe version \d+\.\d+\.\d+\n\n", troupe("rhubarb", "--version").stdout)
    (tmp_path / "words.txt").write_text("Hello!")
    options = ["-f", "JSON", "--machineReadable", "--extendedShapes", "GHX", "-r", "phonetic", "-d", "words.txt"]
    done = troupe("rhubarb", *options, "hello.wav")
    document = json.loads(done.stdout)
    assert document["metadata"]["soundFile"] == str(voice)
    table = rows(troupe("lipsync", voice, "--to", "tsv").stdout)
    assert [(cue["start"], cue["value"]) for cue in document["mouthCues"]] == table[:-1]

    lines = status_lines(done)
    assert [line["type"] for line in lines] == ["start", "progress", "progress", "success"]
    assert (lines[0]["file"], lines[1]["value"], lines[2]["value"]) == ("hello.wav", 0, 1)
    assert troupe("rhubarb", *options, "hello.wav", "-q").stderr == ""


def test_rhubarb_serves_opentoonz_through_the_launcher(troupe, voice, tmp_path):
    (tmp_path / "rhubarb").symlink_to(troupe.path)
    options = ["-o", "out.txt", "-f", "dat", "--datUsePrestonBlair", "--datFrameRate", "25", "--machineReadable"]
    done = subprocess.run(["./rhubarb", *options, voice], cwd=tmp_path, capture_output=True, text=True, check=True)
    assert '{ "type": "progress", "value": 1.00, "log": { "level": "Trace", "message": ' in done.stderr
    text = (tmp_path / "out.txt").read_text()
    assert re.fullmatch(r"MohoSwitch1\n(\d+ (MBP|etc|E|AI|O|U|FV|L|rest)\n)+79 rest\n", text)
    assert troupe("lipsync", voice, "--to", "dat", "--fps", 25, "--preston-blair").stdout == text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.wav"], "missing.wav"),
        (["notes.txt"], "notes.txt"),
        (["hello.wav", "-d", "missing.txt"], "missing.txt"),
        (["hello.wav", "-f", "csv"], "--exportFormat"),
        (["hello.wav", "-f", "dat", "--datFrameRate", "23.976"], "24 to 100"),
        (["hello.wav", "--extendedShapes", "A"], "G, H and X"),
        (["hello.wav", "--threads", "0"], "--threads"),
        (["hello.wav", "--loud"], "--loud"),
        ([], "inputFile"),
    ],
)
def test_rhubarb_fails_with_status_1_and_a_reason(troupe, voice, tmp_path, arguments, cause):
    (tmp_path / "notes.txt").write_text("This is no sound.")
    assert cause in troupe.error("rhubarb", *arguments)
    last = status_lines(troupe("rhubarb", "--machineReadable", *arguments, status=1))[-1]
    assert last["type"] == "failure"
    assert cause in last["reason"]


def test_rhubarb_logs_a_failure_for_after_effects(troupe, voice, tmp_path):
    options = ["--logFile", "log.txt", "--logLevel", "fatal", "--output", "x.json"]
    troupe("rhubarb", *options, voice)
    assert (tmp_path / "log.txt").read_text() == ""
    troupe("rhubarb", *options, "missing.wav", status=1)
    assert re.fullmatch(r"\[Fatal\] missing\.wav.*\n", (tmp_path / "log.txt").read_text())


def test_rhubarb_keeps_a_copy_of_what_it_overwrites(troupe, voice, tmp_path):
    (tmp_path / "x.tsv").write_text("mine")
    troupe("rhubarb", voice, "-o", "x.tsv")
    assert b"mine" in [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()]

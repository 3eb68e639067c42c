"""Recordings as FFmpeg encodes them."""

import subprocess
import wave

import numpy as np
import pytest


@pytest.fixture
def encode(examples, tmp_path):
    def run(name, options):
        source = examples / "evilengine/hello.wav"
        subprocess.run(["ffmpeg", "-v", "error", "-i", source, *options.split(), tmp_path / name], check=True)
        return tmp_path / name

    return run


def curve(troupe, path, style):
    rows = troupe("lipsync", path, "--style", style, "--to", "csv").stdout.splitlines()[1:]
    return np.array([float(row.split(",")[1]) for row in rows])


@pytest.mark.parametrize(
    "options",
    [
        "-f wav -c:a pcm_u8",
        "-f wav -c:a pcm_s24le -ar 96000 -ac 2",
        "-f wav -c:a pcm_s32le -ar 44100 -ac 6",
        "-f wav -c:a pcm_f32le -ar 48000",
        "-f wav -c:a pcm_f64le -rf64 always",
        "-f wav -c:a adpcm_ima_wav",
        "-f flac -ar 22050",
        "-f ogg -c:a libvorbis -q:a 6 -ar 44100",
        "-f opus -b:a 96k",
        "-f mp3 -ar 44100 -ac 2",
        "-f mp3 -id3v2_version 0",
        "-f aiff",
        "-f aiff -c:a pcm_f32be",
        "-f w64",
    ],
)
@pytest.mark.parametrize("style", ["game", "natural"])
def test_every_format_gives_the_same_curve_whatever_its_name(troupe, examples, encode, options, style):
    clean = curve(troupe, examples / "evilengine/hello.wav", style)
    other = curve(troupe, encode("take.xyz", options), style)
    assert 0 <= len(other) - len(clean) <= 8, "a codec may pad its last block"
    assert np.corrcoef(clean, other[: len(clean)])[0, 1] > 0.97


def test_flac_decodes_to_the_very_samples(troupe, examples, encode, tmp_path):
    troupe("convert", encode("take.flac", ""), "-o", "back.wav")
    with wave.open(str(examples / "evilengine/hello.wav")) as before, wave.open(str(tmp_path / "back.wav")) as after:
        assert before.readframes(10**6) == after.readframes(10**6)


@pytest.mark.parametrize("name", ["take.wav", "take.flac", "take.ogg", "take.opus", "take.mp3"])
def test_a_recording_that_was_cut_short_is_refused(troupe, encode, name):
    path = encode(name, "")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    assert f"{name}: at " in troupe.error("lipsync", name, "-o", "x.csv")


def test_samples_that_are_no_numbers_count_as_silence(troupe, encode):
    path = encode("take.wav", "-c:a pcm_f32le")
    clean = curve(troupe, path, "game")
    path.write_bytes(path.read_bytes()[:-12] + np.array([np.nan, np.inf, -np.inf], "<f4").tobytes())
    assert list(curve(troupe, path, "game")) == list(clean)

"""Recordings as they really come. Each must be as long as FFmpeg finds it."""

import json
import os
import struct
import subprocess

import pytest

RATE = 48000
ID3V1 = b"TAG" + b"A title".ljust(125, b"\0")
ID3V2 = b"ID3\4\0\0\0\0\x10\0" + bytes(2048)
APE_ITEM = struct.pack("<II", 2000, 0) + b"Comment\0" + b"x" * 2000
APE = APE_ITEM + b"APETAGEX" + struct.pack("<IIII8x", 2000, len(APE_ITEM) + 32, 1, 0)

CODECS = {
    "mp3": "-f mp3 -b:a 128k -ar 44100",
    "vbr.mp3": "-f mp3 -q:a 4 -ar 44100 -ac 2",
    "abr.mp3": "-f mp3 -abr 1 -b:a 48k -ar 22050",
    "mp2": "-f mp2 -ar 48000",
    "wav": "-f wav",
    "mp3.wav": "-f wav -c:a libmp3lame -q:a 4 -ar 44100",
    "flac": "-f flac",
    "ogg": "-f ogg -c:a libvorbis",
    "opus": "-f opus",
    "flac.ogg": "-f ogg -c:a flac",
    "aiff": "-f aiff",
    "rf64.wav": "-f wav -rf64 always",
    "w64": "-f w64",
    "m4a": "-f ipod",
    "aac": "-f adts",
    "wma": "-f asf -c:a wmav2 -b:a 64k -ar 44100",
    "webm": "-f webm",
    "spx": "-f ogg -c:a libspeex -ar 16000",
}
PIPED_M4A = "-movflags frag_keyframe+empty_moov"
FORMS = [(codec, piped) for codec in CODECS for piped in (False, True)]
COMMON = [(codec, piped) for codec, piped in FORMS if codec in ("mp3", "vbr.mp3", "wav", "flac", "ogg", "opus")]
# FFmpeg itself loses sound where WAVs or FLACs are joined, so those have a test of their own.
JOINS = [(form, form) for form in COMMON if form[0] not in ("wav", "flac")] + [(("mp3", False), ("abr.mp3", True))]


def ffmpeg(*arguments):
    subprocess.run(["ffmpeg", "-v", "fatal", *map(str, arguments)], check=True)


@pytest.fixture(scope="session")
def encoded(examples, tmp_path_factory):
    """The bytes of each form and join, and its length. FFmpeg is slow to start, so two runs do them all."""
    folder = tmp_path_factory.mktemp("encoded")
    paths = {key: folder / str(index) for index, key in enumerate(FORMS + JOINS)}
    encoding, reading, decoding = [], [], []
    for codec, piped in FORMS:
        options = f"{CODECS[codec]} {PIPED_M4A if piped and codec == 'm4a' else ''}"
        encoding += [*options.split(), *(["-seekable", 0] if piped else []), paths[codec, piped]]
    ffmpeg("-i", examples / "evilengine/hello.wav", *encoding)
    for first, second in JOINS:
        paths[first, second].write_bytes(paths[first].read_bytes() + paths[second].read_bytes())
    for index, (key, path) in enumerate(paths.items()):
        # FFmpeg can't read these as it pipes them, but they hold the same samples as the saved files.
        reading += ["-i", paths[key[0], False] if key[0] in ("aiff", "rf64.wav", "w64") else path]
        decoding += ["-map", index, "-ac", 1, "-ar", RATE, "-f", "u8", f"{path}.raw"]
    ffmpeg(*reading, *decoding)
    return {key: (path.read_bytes(), path.with_suffix(".raw").stat().st_size / RATE) for key, path in paths.items()}


def assert_lasts(troupe, data, seconds, name="take"):
    (troupe.folder / name).write_bytes(data)
    done = troupe("info", name, "--json")
    assert done.stderr == "", "no decoder may print anything"
    assert seconds > 0.5
    assert json.loads(done.stdout)["files"][0]["seconds"] == pytest.approx(seconds, abs=0.06)


@pytest.mark.parametrize("key", FORMS + JOINS, ids=str)
def test_a_recording_is_as_long_as_ffmpeg_finds_it(troupe, encoded, key):
    assert_lasts(troupe, *encoded[key])


@pytest.mark.parametrize("key", COMMON, ids=str)
def test_tags_and_padding_are_not_sound(troupe, encoded, key):
    data, seconds = encoded[key]
    assert_lasts(troupe, ID3V2 + data + APE + ID3V1, seconds)
    if key != ("wav", True):  # There, zeros are silence.
        assert_lasts(troupe, data + bytes(5000), seconds)


def test_an_mp3_may_start_with_padding(troupe, encoded):
    data, seconds = encoded["mp3", False]
    assert_lasts(troupe, bytes(3000) + data, seconds, "take.mp3")


@pytest.mark.parametrize("key", [("wav", False), ("flac", False), ("flac", True), ("flac.ogg", False)], ids=str)
def test_joined_files_are_all_read(troupe, encoded, key):
    data, seconds = encoded[key]
    assert_lasts(troupe, data * 3, seconds * 3)


def with_sizes(wav, size):
    at = wav.index(b"data") + 4
    return wav[:4] + struct.pack("<I", size) + wav[8:at] + struct.pack("<I", size) + wav[at + 4 :]


@pytest.mark.parametrize("size", [0, 10**9, 2 * 10**9, 0x7FFFF000, 0xFFFFFFFF])
def test_a_wav_with_made_up_sizes_runs_to_its_end(troupe, encoded, size):
    data, seconds = encoded["wav", False]
    assert_lasts(troupe, with_sizes(data, size), seconds)


def test_sound_after_a_wavs_stated_end_is_reported(troupe, encoded, tmp_path):
    (tmp_path / "take.wav").write_bytes(with_sizes(encoded["wav", False][0], 8000))
    assert troupe.codes("info", "take.wav") == ["audio.unread"]


def test_a_take_for_ffmpeg_may_have_any_name_and_leaves_nothing_behind(troupe, encoded, tmp_path):
    name = "$(touch x); -i 'a' \"b\".m4a"
    (tmp_path / name).write_bytes(encoded["m4a", False][0])
    (tmp_path / "temp").mkdir()
    troupe("lipsync", name, "-o", "x.csv", env={**os.environ, "TMPDIR": str(tmp_path / "temp")})
    assert sorted(path.name for path in tmp_path.rglob("*")) == [name, "temp", "x.csv"]


@pytest.mark.parametrize(("codec", "kind"), [("m4a", "MP4 or M4A"), ("wma", "WMA")])
def test_without_ffmpeg_the_message_says_what_to_install(troupe, encoded, tmp_path, codec, kind):
    (tmp_path / "take").write_bytes(encoded[codec, False][0])
    message = troupe("info", "take", status=1, env={**os.environ, "PATH": str(tmp_path)}).stderr
    assert f"is {kind} audio" in message
    assert "apt install ffmpeg" in " ".join(message.split())


@pytest.mark.parametrize("piped", [False, True])
def test_an_m4a_that_was_cut_short_is_refused(troupe, encoded, tmp_path, piped):
    data = encoded["m4a", piped][0]
    (tmp_path / "take.m4a").write_bytes(data[: len(data) * 3 // 4])
    assert "FFmpeg can't read it" in troupe.error("lipsync", "take.m4a", "-o", "x.csv")

"""Recordings with odd tags and chunks, and damaged ones."""

import io
import struct
import subprocess

import numpy as np
import pytest
import soundfile
from evilengine_reference import read_wav, syllables
from support.damage import changed, check_files

RATE = 8000
SAMPLES = syllables(RATE, 0.1).astype("<i2")


def chunk(name, body):
    return name + struct.pack("<I", len(body)) + body + bytes(len(body) % 2)


def wav(*chunks, rate=RATE):
    return chunk(
        b"RIFF", b"WAVE" + chunk(b"fmt ", struct.pack("<2H2I2H", 1, 1, rate, 2 * rate, 2, 16)) + b"".join(chunks)
    )


def encoded(kind, samples=SAMPLES, **options):
    file = io.BytesIO()
    soundfile.write(file, samples, RATE, format=kind, **options)
    return file.getvalue()


DATA = chunk(b"data", SAMPLES.tobytes())
APE_TAG = (b"APETAGEX" + struct.pack("<4I8x", 2000, 32, 0, 1 << 31)) * 2
SAME_SOUND = {
    "tag with a footer.wav": b"ID3\4\0\x10\0\0\0\0" + b"3DI\4\0\x10\0\0\0\0" + wav(DATA),
    "odd chunks after.wav": wav(DATA, chunk(b"note", b"a"), b"note\1\0\0\0a", chunk(b"LIST", bytes(2000))),
    "no size and a tag.wav": changed(wav(DATA), 40, "<I", 0) + APE_TAG,
    "many chunks before.wav": wav(*[chunk(b"JUNK", b"")] * 1001, DATA),
    "many chunks after.wav": wav(DATA, *[chunk(b"JUNK", b"")] * 1001),
    "big-endian.wav": encoded("WAV", endian="BIG"),
    "tagged aiff.mp3": b"ID3\4" + bytes(6) + encoded("AIFF"),
    "marked.flac": encoded("FLAC").replace(b"reference libFLAC", b"reference fLaC..."),
}


@pytest.mark.parametrize("name", SAME_SOUND)
def test_tags_and_chunks_change_no_sample(troupe, tmp_path, name):
    (tmp_path / name).write_bytes(SAME_SOUND[name])
    assert troupe.codes("convert", name, "-o", "out.wav") == []
    assert np.array_equal(read_wav(tmp_path / "out.wav")[1], SAMPLES)


def test_damage_is_named(troupe):
    adx = struct.pack(">2H4B2IH2B", 0x8000, 28, 3, 18, 4, 1, RATE, 0, 500, 3, 0) + bytes(6) + b"(c)CRI" + bytes(18)
    ogg, rf64 = encoded("OGG"), encoded("RF64")
    flac = encoded("FLAC", np.random.default_rng(1).integers(-9999, 9999, 40_000).astype("<i2"))
    cases = [
        ("", adx),
        ("in 19-byte blocks", changed(adx, 5, "B", 19)),
        ("with 8-bit samples", changed(adx, 6, "B", 8)),
        ("1 channels at 10 Hz", changed(adx, 8, ">I", 10)),
        ("header can't be read", changed(adx, 2, ">H", 4)),
        ("header can't be read", adx.replace(b"CRI", b"ABC")),
        ("the file is empty", b""),
        ("it holds no MP3 sound", b"ID3\4" + bytes(6) + b"words" * 9),
        ("a sample rate of 800000 Hz", wav(DATA, rate=800_000)),
        ("header can't be read", wav(DATA).replace(b"fmt ", b"junk")),
        ("header can't be read", rf64.replace(b"ds64", b"junk").replace(b"fmt ", b"junk")),
        ("should have 268435455 bytes", changed(wav(DATA), 40, "<I", (1 << 28) - 1)),
        ("the last 2008 bytes were not read", wav(DATA) + chunk(b"\x7fodd", b"a" * 2000)),
        ("the last page runs past the end", ogg[:20]),
        ("the last page runs past the end", ogg[:27]),
        ("the sound", changed(flac, len(flac) // 4, "64s", bytes(64))),
    ]
    assert check_files(troupe, "wav", cases) == {}


def test_mpeg_layer_2_inside_a_wav(troupe, tmp_path):
    source = ["-f", "lavfi", "-i", "sine=440:r=32000:d=0.36"]
    subprocess.run(["ffmpeg", "-v", "error", *source, "-c:a", "mp2", tmp_path / "x.wav"], check=True)
    (file,) = troupe.json("info", "x.wav")["files"]
    assert (file["rate"], file["samples"]) == (32000, 10 * 1152)

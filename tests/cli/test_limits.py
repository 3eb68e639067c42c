"""Past a limit, troupe refuses clearly, within 1 GB of memory."""

import json
import resource
import struct

import pytest

pytestmark = pytest.mark.unsanitized

JAW = '{"schema": "troupe.jaw/1", "curves": '


def cap_memory(most=1 << 30):
    resource.setrlimit(resource.RLIMIT_AS, (most, most))


def sparse(head, size):
    def write(path):
        with path.open("wb") as file:
            file.write(head)
            file.truncate(size)

    return write


def text(make):
    return lambda path: path.write_text(make())


def wav_header(rate, size):
    return b"RIFF" + struct.pack(
        "<I4s4sIHHIIHH4sI", size + 36, b"WAVE", b"fmt ", 16, 1, 1, rate, rate, 1, 8, b"data", size
    )


def gltf_of_empty_accessors():
    accessor = {"componentType": 5126, "type": "VEC3", "count": 2_000_000}
    mesh = {"primitives": [{"attributes": {"POSITION": 0}}] * 100}
    return json.dumps({"asset": {"version": "2.0"}, "accessors": [accessor], "meshes": [mesh]})


@pytest.mark.parametrize(
    ("name", "write", "command", "limit"),
    [
        ("x.HOP", sparse(b"HIPA\0\0\0\0PACK", 3 << 30), "info", "bytes"),
        ("x.json", sparse(b"{", 100 << 20), "info", "bytes of text"),
        ("x.json", text(lambda: JAW + "[" * 100_000), "info", "levels of nesting"),
        ("x.json", text(lambda: JAW + "[" + "{}," * 9_000_000), "info", "JSON values"),
        ("x.json", text(lambda: JAW + json.dumps(dict.fromkeys(range(50_000), 0))), "info", "keys in one object"),
        ("x.csv", text(lambda: "\n" * 30_000_000), "convert --as A -o x.jaw", "lines"),
        ("TRAMx.xml", text(lambda: "<Oni><Animation>" + "<a/>" * 15_000_000), "info", "XML tags and attributes"),
        ("x.gltf", text(gltf_of_empty_accessors), "info", "numbers in a glTF file"),
        ("x.wav", sparse(wav_header(1000, 30_000_000), 30_000_044), "lipsync -o x.csv", "seconds of sound"),
        ("x.wav", sparse(wav_header(48000, 90_000_000), 90_000_044), "convert -o y.wav", "samples in one sound"),
    ],
)
def test_a_limit_is_named(troupe, tmp_path, name, write, command, limit):
    write(tmp_path / name)
    message = troupe(*command.split(), name, status=1, preexec_fn=cap_memory).stderr
    assert message.startswith(f"error: {name}: ")
    assert f"{limit} is past troupe's limit" in message
    (tmp_path / name).unlink()


def test_a_row_of_millions_of_commas_is_refused(troupe, tmp_path):
    (tmp_path / "x.csv").write_text("time,opening\n0,1" + "," * 60_000_000)
    message = troupe("convert", "x.csv", "--as", "A", "-o", "x.jaw", status=1, preexec_fn=cap_memory).stderr
    assert "x.csv: line 2: the row has more than 20000 cells" in message
    (tmp_path / "x.csv").unlink()


def test_folders_that_go_too_deep_are_refused(troupe, tmp_path):
    (tmp_path / "top").joinpath(*"a" * 201).mkdir(parents=True)
    assert "201 levels of folders is past troupe's limit" in troupe("check", "top", status=1).stderr

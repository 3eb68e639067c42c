"""Past a Sonic Adventure limit, troupe refuses clearly, within 1 GB of memory."""

import json
import struct

import pytest
from test_limits import cap_memory, sparse, text

pytestmark = pytest.mark.unsanitized


def binary(make):
    return lambda path: path.write_bytes(make())


def chain_of_nodes(count, layout):
    nodes = (struct.pack(layout, 16 + 52 * (i + 1) if i + 1 < count else 0) for i in range(count))
    return b"SA1MDL\0\3" + struct.pack("<2I", 16, 0) + b"".join(nodes)


def keys_that_share_their_points():
    """A file of 2 MB that would unfold to 120 GB."""
    count = 100_000
    keys = 20 + 12 * count
    entries = keys + 8 * count
    data = bytes(12 * count) + struct.pack("<2I", 0, 20) * count + struct.pack("<4I", keys, 0, count, 0)
    return b"SAANIM\0\2" + struct.pack("<3I", entries + 16, 0, 1) + data + struct.pack("<2I2H", entries, 1, 0x30, 2)


def sheet(**cue):
    return text(lambda: json.dumps({"schema": "troupe.face-cues/1", "cues": [{"tick": 0, "call": "set", **cue}]}))


@pytest.mark.parametrize(
    ("name", "write", "command", "limit"),
    [
        ("x.sa1mdl", sparse(b"SA1MDL\0\3", 100 << 20), "info", "bytes is past troupe's limit"),
        ("x.sa1mdl", binary(lambda: chain_of_nodes(5000, "<48xI")), "info", "nodes is past troupe's limit"),
        ("x.sa1mdl", binary(lambda: chain_of_nodes(201, "<44xI4x")), "info", "201 levels of parents is past"),
        ("x.saanim", binary(keys_that_share_their_points), "info", "more than troupe's limit"),
        ("x.json", sheet(tick=19_000_000, string="E0"), "play", "played values is past troupe's limit"),
        ("x.json", sheet(string="e" * 1_000_000), "play", "played values is past troupe's limit"),
    ],
)
def test_a_limit_is_named(troupe, tmp_path, name, write, command, limit):
    write(tmp_path / name)
    message = troupe(command, name, status=1, preexec_fn=cap_memory).stderr
    assert message.startswith(f"error: {name}: ")
    assert limit in message
    (tmp_path / name).unlink()

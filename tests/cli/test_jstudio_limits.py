"""Past a cutscene's limits, troupe refuses clearly, within 1 GB of memory."""

import json
import struct

import pytest
from test_limits import cap_memory

pytestmark = pytest.mark.unsanitized

BLOCKS = 10_001


def stb_of_empty_blocks():
    header = struct.pack(">4sHHII8s6xH", b"STB", 0xFEFF, 3, 32 + 8 * BLOCKS, BLOCKS, b"jstudio", 4)
    return header + struct.pack(">I4s", 8, b"JXXX") * BLOCKS


def document(schema, **keys):
    return json.dumps({"schema": f"troupe.{schema}/1", **keys}).encode()


@pytest.mark.parametrize(
    ("name", "content", "limit"),
    [
        ("x.stb", stb_of_empty_blocks, "blocks"),
        ("x.json", lambda: document("stb", objects=[{"type": "actor", "sequence": []}] * BLOCKS), "blocks"),
        ("x.szs", lambda: struct.pack(">4sI8x", b"Yaz0", 0xF0000000) + bytes(50 << 20), "unpacked bytes"),
    ],
)
def test_a_limit_is_named(troupe, tmp_path, name, content, limit):
    (tmp_path / name).write_bytes(content())
    message = troupe("info", name, status=1, preexec_fn=cap_memory).stderr
    assert message.startswith(f"error: {name}: ")
    assert f"{limit} is past troupe's limit" in message
    (tmp_path / name).unlink()

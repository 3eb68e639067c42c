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


def rarc_of_nested_folders(count=202):
    folders = b"".join(struct.pack(">4sIHHI", b"A   ", 0, 97, i + 1 < count, i) for i in range(count))
    entries = b"".join(struct.pack(">HHIII4x", 0xFFFF, 97, 2 << 24, i + 1, 16) for i in range(count - 1))
    strings = 32 + len(folders + entries)
    tables = struct.pack(">6I8x", count, 32, count - 1, 32 + len(folders), 4, strings)
    header = struct.pack(">4s3I16x", b"RARC", 32 + strings + 4, 32, strings + 4)
    return header + tables + folders + entries + b"a\0\0\0"


def document(schema, **keys):
    return json.dumps({"schema": f"troupe.{schema}/1", **keys}).encode()


@pytest.mark.parametrize(
    ("name", "content", "limit"),
    [
        ("x.stb", stb_of_empty_blocks, "blocks"),
        ("x.json", lambda: document("stb", objects=[{"type": "actor", "sequence": []}] * BLOCKS), "blocks"),
        ("x.arc", rarc_of_nested_folders, "201 levels of folders"),
        ("x.szs", lambda: struct.pack(">4sI8x", b"Yaz0", 0xF0000000) + bytes(50 << 20), "unpacked bytes"),
    ],
)
def test_a_limit_is_named(troupe, tmp_path, name, content, limit):
    (tmp_path / name).write_bytes(content())
    message = troupe("info", name, status=1, preexec_fn=cap_memory).stderr
    assert message.startswith(f"error: {name}: ")
    assert f"{limit} is past troupe's limit" in message
    (tmp_path / name).unlink()

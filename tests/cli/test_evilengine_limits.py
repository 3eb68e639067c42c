"""Past one of Heavy Iron's limits, troupe refuses clearly, within 1 GB of memory."""

import struct

import pytest
from support.heavy_iron import block
from test_limits import cap_memory

pytestmark = pytest.mark.unsanitized


def archive(count, kind, size):
    """All of its assets share the same data."""

    def directory(offset):
        headers = (block("AHDR", struct.pack(">I4s4I", key, kind, offset, size, 0, 0)) for key in range(count))
        return block("HIPA", b"") + block("DICT", block("ATOC", b"".join(headers)) + block("LTOC", b""))

    return directory(len(directory(0)) + 20) + block("STRM", block("DPAK", bytes(4 + size)))


def table(lengths, shared=False):
    """Curves of silence, each with a record of its own or all with the first."""
    entries, records = bytearray(), bytearray()
    for sound, frames in enumerate(lengths):
        entries += struct.pack(">3I", sound, 0 if shared else len(records), frames + 4)
        if not (shared and records):
            records += struct.pack("<I", frames) + bytes(frames)
    return struct.pack(">I", len(lengths)) + entries + records


@pytest.mark.parametrize(
    ("name", "make", "verb", "limit"),
    [
        ("x.HOP", lambda: archive(200_001, b"TEXT", 0), "info", "assets"),
        ("x.HOP", lambda: archive(5000, b"TEXT", 1 << 20), "info", "bytes of overlapping assets"),
        ("x.HOP", lambda: archive(65, b"SNDI", 16), "info", "sound tables"),
        ("x.jaw", lambda: table([0] * 200_001), "info", "curves"),
        ("x.jaw", lambda: table([60_000] * 50_000, shared=True), "info", "frames in all"),
        ("x.jaw", lambda: table([60_000] + [4] * 5000), "play", "values to play"),
    ],
)
def test_a_limit_is_named(troupe, tmp_path, name, make, verb, limit):
    (tmp_path / name).write_bytes(make())
    message = troupe(verb, name, status=1, preexec_fn=cap_memory).stderr
    assert message.startswith(f"error: {name}: ")
    assert f"{limit} is past troupe's limit" in message

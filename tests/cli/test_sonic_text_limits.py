"""Both sides of each limit on Sonic Adventure's banks and subtitles, within 1 GB of memory."""

import shutil
import struct

import pytest
from support.sonic_game import EV1, hand_made_mod, make, program, put
from test_limits import cap_memory

pytestmark = pytest.mark.unsanitized

APPLY = "convert x.csv --base game -o mod"
FRENCH = "mod/Scenes/Intro/French.txt"
LIST = hand_made_mod()["data.ini"]


def empty_entries(count):
    return b"AFS\0" + struct.pack("<I", count) + bytes(8 * count)


def sharing(total):
    """A file of 1,000 bytes, whose entries all start at the same byte."""
    sizes = [800] * 20 + [total - 16_000]
    return (b"AFS\0" + struct.pack("<I", 21) + b"".join(struct.pack("<2I", 200, n) for n in sizes)).ljust(1000, b"x")


def packed_zeros(size):
    body = (b"\0" + b"\0\x0f" * 8) * (size // 144 + 1)
    return make.dat_bank({"A": struct.pack("<16sI", b"compress v1.0", size) + body})


def many_sections(size):
    sections = "".join(f"[{i:x}]\ntype=cutscenetext\n" for i in range(size // 400))
    return (LIST + sections).ljust(size, "\n")


def long_section_name(size):
    return f"{LIST}[{'n' * (size // 2)}]".ljust(size, "\n")


# The file, what makes it from a number, the highest number that fits, the command, and the limit's words.
LIMITS = [
    ("x.afs", empty_entries, 200_000, "check x.afs", "200001 members is past"),
    ("x.afs", sharing, 16_000, "extract x.afs -o out", "members that share their data is past"),
    ("mod/data.ini", many_sections, 1 << 20, APPLY, "bytes in an INI file is past"),
    ("mod/data.ini", long_section_name, 1 << 20, "info mod", "bytes in an INI file is past"),
    (FRENCH, lambda size: "a\n".ljust(size, "b"), 100_000, APPLY, "bytes of subtitles is past"),
    (FRENCH, lambda lines: "a\n" * lines, 1_000, APPLY, "lines of subtitles is past"),
    ("x.csv", lambda size: "id,translation\nEV0001_00," + "é" * size, 1_000, APPLY + " --wrap", "letters is past"),
    ("game/sonic.exe", lambda size: program({EV1: [("a" * (size - 1),) * 5] * 2}), 1_000, APPLY, "up to 1000 bytes"),
]


@pytest.fixture(autouse=True)
def files(tmp_path):
    put(tmp_path, {"game/sonic.exe": program(), "x.csv": "id,translation\nEV0001_00,Hi"})
    put(tmp_path / "mod", hand_made_mod())
    yield
    shutil.rmtree(tmp_path)


@pytest.mark.parametrize(("name", "maker", "most", "command", "limit"), LIMITS, ids=[row[-1] for row in LIMITS])
def test_both_sides_of_a_limit(troupe, tmp_path, name, maker, most, command, limit):
    put(tmp_path, {name: maker(most + 1)})
    done = troupe(*command.split(), status=1, preexec_fn=cap_memory)
    message = " ".join((done.stdout + done.stderr).split())
    assert (name in message, limit in message) == (True, True), message
    put(tmp_path, {name: maker(most)})
    troupe(*command.split(), preexec_fn=cap_memory)


def test_a_member_that_unpacks_past_the_limit_is_refused(troupe, tmp_path):
    put(tmp_path, {"x.dat": packed_zeros((256 << 20) + 1)})
    assert "unpacked bytes is past" in troupe("extract", "x.dat", "-o", "out", status=1, preexec_fn=cap_memory).stderr

"""Where a Heavy Iron finding recommends a command, that command removes the fault."""

import shlex
import shutil
import struct

import pytest
from evilengine_reference import asset_id, assets

CAPTAIN = asset_id("CAPT001")
TABLE = "DEMO.jaw data"


def patched(data, at, value):
    return data[:at] + value + data[at + len(value) :]


def directory_entry(data, name):
    """Where the asset's ID, type, offset, size and padding are."""
    return data.index(struct.pack(">I", asset_id(name)), data.index(b"AHDR"))


def place_of(data, name):
    return struct.unpack_from(">I", data, directory_entry(data, name) + 8)[0]


def sound_entry(data):
    """The 96 bytes of a GameCube sound's header come before its ID."""
    return data.index(struct.pack(">I", CAPTAIN), place_of(data, "sound_info")) - 96


def curve_entry(data):
    return data.index(struct.pack(">I", CAPTAIN), place_of(data, TABLE))


def with_frames(data, frames):
    start = struct.unpack_from(">I", data, curve_entry(data) + 4)[0]
    data = patched(data, place_of(data, TABLE) + 4 + 4 * 12 + start, struct.pack("<I", frames))
    return patched(data, curve_entry(data) + 8, struct.pack(">I", frames + 4))


def with_shared_record(data):
    return patched(data, curve_entry(data) + 16, data[curve_entry(data) + 4 : curve_entry(data) + 12])


def without_asset(data):
    return patched(data, directory_entry(data, "dock_text"), struct.pack(">I", 1))


def with_overlap(data):
    return patched(data, directory_entry(data, "CAPT002") + 8, struct.pack(">I", place_of(data, "CAPT001") + 32))


REPACK = ["convert bad.HOP --repack -o bad.HOP"]
REMAKE = ["lipsync bad.HOP -o bad.HOP"]
DUB = "dub bad.HOP hello.wav --as CAPT001 -o bad.HOP"

# The code, a word of its advice, the damage, and the commands that the advice means.
CASES = [
    ("hip.wrong-count", "--repack", lambda data: patched(data, data.index(b"PCNT") + 8, struct.pack(">I", 9)), REPACK),
    ("hip.stale-checksum", "--repack", lambda data: data.replace(b"Ahoy", b"Ohoy"), REPACK),
    (
        "hip.layer-gap",
        "--repack",
        lambda data: patched(data, directory_entry(data, "CAPT001") + 12, struct.pack(">I", 27776)),
        REPACK,
    ),
    ("hip.overlap", "troupe put", with_overlap, ["put bad.HOP good/CAPT001 good/CAPT002 -o bad.HOP"]),
    (
        "hip.missing-asset",
        "troupe put --as 0A680459",
        without_asset,
        ["put bad.HOP good/dock_text --as 0A680459 --type TEXT -o bad.HOP"],
    ),
    ("jaw.length-mismatch", "troupe lipsync", lambda data: with_frames(data, 50), REMAKE),
    ("jaw.too-short", "troupe lipsync", lambda data: with_frames(data, 1), REMAKE),
    ("jaw.overlap", "troupe lipsync", with_shared_record, REMAKE),
    (
        "sound.no-rate",
        "troupe dub --rate",
        lambda data: patched(data, sound_entry(data) + 8, bytes(4)),
        [f"{DUB} --rate 22050"],
    ),
    (
        "sound.short-data",
        "troupe dub",
        lambda data: patched(data, directory_entry(data, "CAPT001") + 12, struct.pack(">I", 64)),
        [DUB],
    ),
]


@pytest.fixture
def files(troupe, examples, tmp_path):
    for name in ("demo.HOP", "hello.wav"):
        shutil.copy(examples / "evilengine" / name, tmp_path)
    troupe("extract", "demo.HOP", "-o", "good")


def findings_of(troupe, status, *paths):
    return {finding["code"]: finding["fix"] for finding in troupe.json("check", *paths, status=status)["findings"]}


@pytest.mark.parametrize(("code", "advice", "damage", "commands"), CASES, ids=[case[0] for case in CASES])
def test_the_advice_of_check_removes_the_fault(troupe, files, tmp_path, code, advice, damage, commands):
    (tmp_path / "bad.HOP").write_bytes(damage((tmp_path / "demo.HOP").read_bytes()))
    assert advice in findings_of(troupe, int(code == "hip.missing-asset"), "bad.HOP")[code]
    for command in commands:
        troupe(*shlex.split(command))
    assert code not in findings_of(troupe, 0, "bad.HOP")


def test_both_ways_to_convert_a_table_of_another_console_work(troupe, files, tmp_path):
    troupe("convert", f"good/{TABLE}", "--platform", "xbox", "-o", "xbox.jaw")
    (warning,) = troupe.json("put", "demo.HOP", "xbox.jaw", "--as", TABLE, "-o", "bad.HOP")["findings"]
    assert "troupe convert TABLE --base ARCHIVE" in warning["fix"]
    troupe("convert", "xbox.jaw", "--base", "demo.HOP", "-o", "merged.HOP")
    assert assets(tmp_path / "merged.HOP") == assets(tmp_path / "demo.HOP")

    assert "--game and --platform" in findings_of(troupe, 1, "bad.HOP")["jaw.wrong-format"]
    troupe("extract", "bad.HOP", "--select", TABLE, "-o", "bad")
    troupe("convert", f"bad/{TABLE}", "--game", "bfbb", "--platform", "gamecube", "-o", "right.jaw")
    troupe("put", "bad.HOP", "right.jaw", "--as", TABLE, "-o", "bad.HOP")
    assert assets(tmp_path / "bad.HOP") == assets(tmp_path / "demo.HOP")


@pytest.mark.parametrize(
    ("command", "status", "advice", "followed"),
    [
        ("convert demo.HOP -o x.csv", 2, "-o DIR --to csv", "convert demo.HOP -o x --to csv"),
        ("convert demo.HOP -o x.wav", 2, "--select CAPT001", "convert demo.HOP --select CAPT001 -o x.wav"),
        (
            "lipsync hello.wav --as CAPT001 -o x.HOP",
            2,
            "--base",
            "lipsync hello.wav --as CAPT001 --base demo.HOP -o x.HOP",
        ),
        (
            "put demo.HOP hello.wav --as CAPT003 -o x.HOP",
            1,
            "--type",
            "put demo.HOP hello.wav --as CAPT003 --type RAW -o x.HOP",
        ),
        (
            "dub demo.HOP hello.wav CAPT001.wav -o x.HOP",
            1,
            "--skip-unmatched",
            "dub demo.HOP hello.wav CAPT001.wav --skip-unmatched -o x.HOP",
        ),
    ],
)
def test_the_advice_of_a_refusal_works(troupe, files, tmp_path, command, status, advice, followed):
    shutil.copy(tmp_path / "hello.wav", tmp_path / "CAPT001.wav")
    assert advice in troupe.error(*shlex.split(command), status=status)
    assert troupe.json(*shlex.split(followed))["outputs"]

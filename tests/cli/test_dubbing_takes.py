"""Takes as actors send them: loose names, labels, retakes, and the work list."""

import os
import shutil

import numpy as np
import pytest
from evilengine_reference import asset_id, assets, curves, syllables, write_wav
from support.heavy_iron import pcm_level

RATE = 22050
NAMES = ["SB01", "SB01_a", "SB010", "PS02", "MIN_010.wav"]


@pytest.fixture(autouse=True)
def game(tmp_path):
    (tmp_path / "a.HOP").write_bytes(pcm_level(dict.fromkeys(NAMES, syllables(RATE, 1))))


def record(tmp_path, name, thirds=3, saved=None):
    """Takes are told apart by their length, in thirds of a second."""
    write_wav(tmp_path / "takes" / name, RATE, syllables(RATE, thirds / 3, 9000))
    if saved:
        os.utime(tmp_path / "takes" / name, (1.7e9 + saved,) * 2)


def dubbed(troupe, *options):
    lines = troupe.json("dub", "a.HOP", "takes", "--dry-run", *options)["lines"]
    return {line["name"]: round(line["new_seconds"] * 3) for line in lines}


def refusal(troupe, *options):
    return troupe.error("dub", "a.HOP", "takes", "-o", "out.HOP", *options)


@pytest.mark.parametrize(
    ("file", "line"),
    [
        ("SpongeBob - SB01 take 2.wav", "SB01"),
        ("sb01_a_final.wav", "SB01_a"),
        ("03_SB010(1).wav", "SB010"),
        ("SB01 a bit louder.wav", "SB01"),
        ("Губка—SB01.wav", "SB01"),
        (f"new {asset_id('PS02'):08x}.wav", "PS02"),
        ("mindy MIN_010 final.wav", "MIN_010.wav"),
        ("PS02/third try.wav", "PS02"),
    ],
)
def test_a_line_s_name_is_found_in_a_longer_one(troupe, tmp_path, file, line):
    record(tmp_path, file)
    assert list(dubbed(troupe)) == [line]


@pytest.mark.parametrize(
    ("file", "cause"),
    [("SB011.wav", "has no sound"), ("xSB01.wav", "has no sound"), ("SB010 and PS02.wav", '"SB010" or "PS02"')],
)
def test_a_name_in_doubt_is_not_guessed(troupe, tmp_path, file, cause):
    record(tmp_path, file)
    assert cause in refusal(troupe)


def test_the_newest_take_goes_by_time_and_among_copies_by_number(troupe, tmp_path):
    record(tmp_path, "SB01 take 2.wav", 2, saved=100)
    record(tmp_path, "SB01 again.wav", 4, saved=200)
    record(tmp_path, "PS02 take 10.wav", 2, saved=100)
    record(tmp_path, "PS02 take 9.wav", 4, saved=101)
    record(tmp_path, "PS02.wav", 3, saved=101)
    message = refusal(troupe)
    assert all(name in message for name in ("--pick newest", "SB01 again.wav", "PS02 take 9.wav"))
    assert dubbed(troupe, "--pick", "newest") == {"SB01": 4, "PS02": 2}
    report = troupe.json("dub", "a.HOP", "takes", "--dry-run", "--pick", "newest")
    left = {"takes/SB01 take 2.wav", "takes/PS02 take 9.wav", "takes/PS02.wav"}
    assert {take["take"] for take in report["not_chosen"]} == left

    record(tmp_path, "SB01 other.wav", 4, saved=200)
    assert "nothing shows which is the newest" in refusal(troupe, "--pick", "newest")
    assert dubbed(troupe, "--pick", "newest", "--skip-unmatched") == {"PS02": 2}


@pytest.mark.parametrize(
    ("cell", "thirds"),
    [("SB01 take 1.wav", 2), ("sb01 TAKE 1", 2), ("1", 2), ("take 1", 2), ("monday\\SB01 take 2.wav", 4), ("rec7", 5)],
)
def test_the_work_list_chooses_before_the_rule(troupe, tmp_path, cell, thirds):
    for name, length in [("SB01 take 1", 2), ("SB01 take 2", 3), ("monday/SB01 take 2", 4), ("SB01 take 3", 1)]:
        record(tmp_path, f"{name}.wav", length)
    if cell == "rec7":
        record(tmp_path, "rec7.wav", 5)
    (tmp_path / "takes/lines.csv").write_text(f"name,take\nPS02,\nSB01,{cell}\n")
    assert dubbed(troupe, "--pick", "newest") == {"SB01": thirds}


@pytest.mark.parametrize(
    "saved",
    [
        'Our dub;;\r\n\r\nTake ;Notes;ID;Name\r\n 2 ;"é;\r\nx";1,2E+45;SB01\r\n;;;\r\n'.encode("utf-8-sig"),
        "name\ttake\nSB01\t2\n".encode("utf-16"),
        f"sep=;\nid;take\n{asset_id('SB01'):08X};2\n".encode(),
    ],
)
def test_a_work_list_is_read_as_spreadsheets_save_it(troupe, tmp_path, saved):
    record(tmp_path, "SB01_1.wav", 2)
    record(tmp_path, "SB01_2.wav", 4)
    (tmp_path / "list.csv").write_bytes(saved)
    assert dubbed(troupe, "list.csv") == {"SB01": 4}


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("SB01,7", 'lines.csv:2: there is no take "7" of "SB01"; it has takes/SB01.wav'),
        ("SB91,1", 'lines.csv:2: a.HOP has no sound "SB91"'),
        ("SB01,1\nSB01,original", "lines.csv:3: another row"),
        ('SB01,"1', "line 2: a cell starts with a quote"),
    ],
)
def test_a_wish_that_can_t_be_followed_stops_the_run(troupe, tmp_path, rows, cause):
    record(tmp_path, "SB01.wav")
    (tmp_path / "takes/lines.csv").write_text(f"name,take\n{rows}\n")
    assert cause in refusal(troupe)


def test_keeping_the_original_takes_a_line_out_of_the_mod_again(troupe, examples, tmp_path):
    demo = examples / "evilengine/demo.HOP"
    shutil.copytree(examples / "evilengine/takes", tmp_path / "takes")
    troupe("dub", demo, "takes", "-o", "mod/")
    (tmp_path / "takes/lines.csv").write_text("name,take\nCAPT001,Original\nMATE002,original\n")
    report = troupe.json("dub", demo, "takes", "-o", "mod")
    assert {line["name"] for line in report["kept"]} == {"CAPT001", "MATE002"}
    assert (report["undubbed"], report["progress"]["lines_done"]) == ([], 4)
    for read in (assets, curves):
        old, new = read(demo), read(tmp_path / "mod/demo.HOP")
        assert [old[asset_id(name)] == new[asset_id(name)] for name in ("CAPT001", "CAPT002")] == [True, False]


def session(tmp_path, labels, name="session.txt"):
    """Three lines of different levels, which start at 0.5, 2 and 3.5 s."""
    parts = [np.append(np.zeros(RATE // 2), syllables(RATE, 1, level)) for level in (4000, 8000, 12000)]
    write_wav(tmp_path / "takes/session.wav", RATE, np.concatenate(parts))
    (tmp_path / "takes" / name).write_bytes(labels if isinstance(labels, bytes) else labels.encode())


@pytest.mark.parametrize(
    ("labels", "name"),
    [
        ("0.5\t1.5\tSB01\n2\t3\tPatrick PS02 good\n3.5\t4.5\tSB010\n", "session.txt"),
        ("3,5\t4,6\tSB010\r\n\\\t100,0\t900,0\r\n0,5\t1,5\tsb01\r\n2,0\t3,0\tPS02".encode("utf-8-sig"), "Labels 1.txt"),
        ("0.5\t0.5\tSB01\n2\t2\tPS02\n3.5\t3.5\tSB010\n", "SESSION.wav.txt"),
    ],
)
def test_labels_split_a_recording(troupe, tmp_path, labels, name):
    session(tmp_path, labels, name)
    (tmp_path / "takes/notes.txt").write_bytes("Привет".encode("cp1251"))
    assert set(troupe.codes("dub", "a.HOP", "takes", "-o", "out.HOP")) <= {"dub.much-longer"}
    for line, level in [("SB01", 4000), ("PS02", 8000), ("SB010", 12000)]:
        stored = np.frombuffer(assets(tmp_path / "out.HOP")[asset_id(line)].data, "<i2")
        assert np.array_equal(stored[:RATE], syllables(RATE, 1, level))
        assert not stored[RATE:].any()


def test_a_later_label_is_a_retake_and_speech_without_one_is_named(troupe, tmp_path):
    session(tmp_path, "0.5\t1.5\tSB01\n2\t3.34\tSB01\n")
    assert "session.wav at 2.0 s are both takes" in refusal(troupe)
    assert dubbed(troupe, "--pick", "newest") == {"SB01": 4}
    (tmp_path / "takes/lines.csv").write_text("name,take\nSB01,1\n")
    assert dubbed(troupe) == {"SB01": 3}
    (finding,) = troupe.json("dub", "a.HOP", "takes", "--dry-run")["findings"]
    assert finding["code"] == "dub.unlabelled"
    assert "3.5 to 4.5 s" in finding["message"]


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ("0.5\t1.5\tSB01\n2\t3\tcough\n", 'label "cough" at 2.0 s: a.HOP has no sound'),
        ("0.5\t1.5\tSB01\n2\t9\tPS02\n", "past the recording's end at 4.5 s"),
        ("0.5\t1.5\tSB01\n2\t1\tPS02\n", "session.txt: line 2: a label can't last from 2 s to 1 s"),
        ("0.5\t1.5\tSB01\nPS02\n", "session.txt: line 2"),
        ("Our labels\n0.5\t1.5\tSB01\n", "session.txt: its first line is no label"),
    ],
)
def test_a_bad_label_is_named(troupe, tmp_path, labels, cause):
    session(tmp_path, labels)
    assert cause in refusal(troupe)


def test_labels_without_a_recording_are_named(troupe, tmp_path):
    record(tmp_path, "SB01.wav")
    (tmp_path / "takes/session.txt").write_text("0\t1\tPS02\n")
    assert "session.txt: these labels have no recording" in refusal(troupe)


def test_takes_that_are_still_packed_are_named(troupe, tmp_path):
    record(tmp_path, "SB01.wav")
    shutil.make_archive(tmp_path / "anna", "zip", tmp_path / "takes")
    assert "Unpack it" in refusal(troupe, "anna.zip")
    shutil.move(tmp_path / "anna.zip", tmp_path / "takes")
    assert troupe.codes("dub", "a.HOP", "takes", "--dry-run") == ["input.left-out"]


def test_the_game_s_own_audio_is_no_rival(troupe, tmp_path):
    troupe("convert", "a.HOP", "--select", "SB01", "-o", "takes")
    record(tmp_path, "SB01 mine.wav", 4)
    assert dubbed(troupe) == {"SB01": 4}

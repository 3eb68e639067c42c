"""Text that isn't UTF-8: it is read as --encoding says, and a guess is never silent."""

import csv
import json

import pytest


def write_messages(path, text, encoding):
    document = {"schema": "troupe.bmg/1", "encoding": "utf-8", "messages": [{"text": text}]}
    path.write_bytes(json.dumps(document, ensure_ascii=False, indent=1).encode(encoding))


@pytest.mark.parametrize(
    ("encoding", "text"),
    [("windows-1251", "Привет"), ("cp1250", "Cześć"), ("Shift_JIS", "表示"), ("gbk", "你好"), ("euc-kr", "안녕")],
)
def test_a_named_encoding_is_used(troupe, tmp_path, encoding, text):
    write_messages(tmp_path / "a.json", text, encoding)
    assert troupe.codes("convert", "a.json", "--encoding", encoding, "-o", "a.bmg") == []
    assert text.encode() in (tmp_path / "a.bmg").read_bytes()


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_stays_unicode(troupe, tmp_path, saved_as):
    write_messages(tmp_path / "a.json", "Привет", saved_as)
    assert troupe.codes("convert", "a.json", "--encoding", "windows-1251", "-o", "a.bmg") == []
    assert "Привет".encode() in (tmp_path / "a.bmg").read_bytes()


def test_windows_1252_is_read_with_one_warning_whose_advice_works(troupe, tmp_path):
    write_messages(tmp_path / "a.json", "Café", "cp1252")
    (finding,) = troupe.json("convert", "a.json", "-o", "a.bmg")["findings"]
    assert (finding["code"], finding["file"], finding["line"]) == ("text.not-utf-8", "a.json", 6)
    assert "--encoding" in finding["fix"]
    assert "Café".encode() in (tmp_path / "a.bmg").read_bytes()
    assert troupe.codes("check", "a.json", "--encoding", "windows-1252") == []


def test_a_csv_gets_the_warning_too(troupe, tmp_path):
    with (tmp_path / "a.csv").open("w", encoding="cp1251", newline="") as file:
        csv.writer(file).writerows([("time", "opening", "note"), (0, 9, 'Да,\n"нет"'), (1, 200, "")])
    assert troupe.codes("convert", "a.csv", "--as", "A", "-o", "a.jaw") == ["text.not-utf-8"]


def test_another_programs_file_in_a_folder_gets_no_warning(troupe, tmp_path):
    write_messages(tmp_path / "a.json", "Hello", "utf-8")
    (tmp_path / "other.json").write_bytes('{"name": "Привет"}'.encode("cp1251"))
    assert troupe.codes("check", ".") == []
    assert troupe.codes("check", ".", "--encoding", "utf-8") == []


def test_an_error_names_the_guess_that_may_have_caused_it(troupe, tmp_path):
    (tmp_path / "a.csv").write_bytes("time,opening\n0,много\n".encode("cp1251"))
    assert "--encoding" in troupe.error("convert", "a.csv", "--as", "A", "-o", "a.jaw")


def test_a_wrong_encoding_is_refused(troupe, tmp_path):
    write_messages(tmp_path / "a.json", "Привет", "cp1251")
    assert "line 6: the text is not utf-8" in troupe.error("info", "a.json", "--encoding", "utf-8")
    assert "windows-1251" in troupe.error("info", "a.json", "--encoding", "russian", status=2)

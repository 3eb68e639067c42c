"""Pikmin 2's rules, on made-up messages and the stock font's widths."""

import json

import pytest
from support.sheets import problems, read_rows, translate

APPLY = ("convert", "text.csv", "--base", "x.szs", "-o", "out.szs")


def write_messages(troupe, tmp_path, texts, encoding="shift-jis"):
    messages = [{"id": f"{1000 + i}_00", "text": text} for i, text in enumerate(texts)]
    document = {"schema": "troupe.bmg/1", "encoding": encoding, "id_form": 1, "messages": messages}
    (tmp_path / "x.json").write_text(json.dumps(document))
    troupe("convert", "x.json", "-o", "x.szs")


def written(troupe, path="out.szs"):
    document = json.loads(troupe("convert", path, "--to", "json").stdout)
    return document["encoding"], [message["text"] for message in document["messages"]]


@pytest.fixture
def sheet(troupe, tmp_path):
    write_messages(troupe, tmp_path, ["Press {tag 0 0 00}.{tag 2 0}", "Go on\nto the cave"])
    troupe("convert", "x.szs", "--to", "text", "-o", "text.csv")
    return tmp_path / "text.csv"


def test_tags_have_names_for_people_and_keep_their_numbers_in_json(troupe, tmp_path):
    named = "{button Pad}{delay 30}{delay normal}{effect hop}{color 1}{size 120}{spacing -1}{spacing normal}{page}"
    numbered = "{tag 0 0 0a}{tag 2 1 1e}{tag 2 1 ff}{tag 2 2 02}{color 1}{tag 255 1 0078}{tag 3 1 ff}{tag 3 0}{tag 2 0}"
    write_messages(troupe, tmp_path, [named, numbered, "{tag 1 0 0102}{{"])
    assert written(troupe, "x.szs")[1] == [numbered, numbered, "{tag 1 0 0102}{{"]
    troupe("convert", "x.szs", "--to", "text", "-o", "text.csv")
    assert [row["text"] for row in read_rows(tmp_path / "text.csv")] == [named, named, "{tag 1 0 0102}{{"]
    assert named in troupe("info", "x.szs").stdout


def test_accents_bring_their_encoding(troupe, sheet):
    translate(sheet, {"1000_00": "Pulsa {tag 0 0 00}, Ô niño.{page}"})
    assert problems(troupe.json(*APPLY)) == []
    # The font draws Ô at the code of Õ.
    assert written(troupe) == ("windows-1252", ["Pulsa {tag 0 0 00}, Õ niño.{tag 2 0}", "Go on\nto the cave"])


@pytest.mark.parametrize(
    ("translation", "severity", "code"),
    [
        ("{button A}\n" + "W" * 21 + "{page}", "warning", "text.overflow"),
        ("{button A}\n\n" + "W" * 20 + "{page}", "warning", "text.overflow"),
        ("{button A}\n\n\na{page}", "warning", "text.overflow"),
        ("{button A}{page}a\nb{page}", "warning", "text.after-page"),
        ("{button A}", "warning", "text.tag-dropped"),
        ("a{page}", "warning", "text.tag-dropped"),
        ("{button A}€{page}", "warning", "text.missing-letter"),
        ("{button A}Да{page}", "error", "text.missing-letter"),
        ("{button A}{page}\n" * 10, "error", "text.limit"),
        ("{button A}" + "\n" * 63 + "{page}", "error", "text.limit"),
        ("{button A}{button 11}{page}", "error", "bmg.halting-tag"),
        ("{botón A}{page}", "error", "text.unreadable"),
    ],
    ids=lambda value: value[-16:],
)
def test_a_fault_is_found(troupe, sheet, translation, severity, code):
    translate(sheet, {"1000_00": translation})
    assert problems(troupe.json("check", sheet, "--base", "x.szs", status=severity == "error")) == [(severity, code)]


def test_lines_and_pages_are_broken_on_request(troupe, sheet):
    # A W is 26 pixels wide and a space 11, so two of these words fit into 500, and three don't.
    word = "W" * 7
    translate(
        sheet,
        {
            "1000_00": "{button A}\nOk{page} " + f"{word} " * 3 + f"{word}\n" * 4 + "W" * 20,
            "1001_00": "Go on to the far cave",
        },
    )
    assert problems(troupe.json(*APPLY, "--wrap")) == []
    pair = f"{word} {word}"
    pages = ["{tag 0 0 00}\nOk", f"{pair}\n{pair}\n{pair}", f"{word}\n{'W' * 19}\nW"]
    assert written(troupe)[1] == ["{tag 2 0}\n".join(pages) + "{tag 2 0}", "Go on to\nthe far\ncave"]


def test_check_finds_what_halts_the_game(troupe, tmp_path):
    write_messages(troupe, tmp_path, ["a{page}\n" * 9, "a{page}\n" * 10, "{tag 2 3}", "Да"])
    findings = troupe.json("check", "x.szs", status=1)["findings"]
    assert [(each["pointer"], each["code"]) for each in findings] == [
        ("/messages/1/text", "text.limit"),
        ("/messages/2/text", "bmg.halting-tag"),
        ("/messages/3/text", "text.missing-letter"),
    ]
    write_messages(troupe, tmp_path, ["a"], "utf-8")
    assert troupe.codes("check", "x.szs", status=1) == ["bmg.halting-encoding"]


def test_another_games_text_goes_by_position_and_keeps_its_encoding(troupe, tmp_path):
    document = {"schema": "troupe.bmg/1", "encoding": "utf-16", "messages": [{"text": "No"}, {"text": "Yes{tag 2 0}"}]}
    (tmp_path / "x.json").write_text(json.dumps(document))
    troupe("convert", "x.json", "-o", "x.szs")
    troupe("convert", "x.szs", "--to", "text", "-o", "text.csv")
    translate(tmp_path / "text.csv", {"1": "Да{tag 2 0}"})
    assert troupe.codes(*APPLY) == []
    assert written(troupe) == ("utf-16", ["No", "Да{tag 2 0}"])

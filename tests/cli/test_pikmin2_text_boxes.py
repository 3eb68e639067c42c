"""Pikmin 2's text box and font, on made-up files. In the stock font a W is 26 pixels wide and a space 11."""

import json
import struct

import numpy as np
import pytest
from PIL import Image
from support.j3d_files import j3d, words
from support.pikmin2_files import actor, bfn, bmg, font_archive, glyphs, scene, write
from support.sheets import problems, read_rows, translate, write_rows

PAGE = b"\x1a\x05\x02\0\0"
W = "W" * 7


def messages(texts):
    items = [{"id": f"{number:04}_00", "text": text} for number, text in texts.items()]
    return {"schema": "troupe.bmg/1", "encoding": "windows-1252", "id_form": 1, "messages": items}


def sheet(folder, translations):
    write_rows(folder / "text.csv", [{"id": f"{key:04}_00", "translation": text} for key, text in translations.items()])


def texts_in(troupe, path):
    document = json.loads(troupe("convert", path, "--to", "json").stdout)
    return [message["text"].replace("{tag 2 0}", "{page}") for message in document["messages"]]


def test_tags_change_the_width_of_a_line(troupe, tmp_path):
    widths = {
        "{size 200}W{button A}{size 100}W": [[52 + 64 + 26]],
        "{width 50}WW{width normal}W": [[52]],
        "{spacing -1}WW{spacing 3}W\nW{spacing normal}WW": [[25 + 25 + 26, 29 + 26 + 26]],
        "W{x01}W\u00a0 {delay 9}": [[63]],
        "W{page}\n\nW W{page}\n": [[26], [0, 63]],
        "W{page}\nW{page}": [[26], [26]],
    }
    write(tmp_path, {"x.json": messages(dict(enumerate(widths, 1000))), "tight.bmg": bmg({1000: b"WW"}, spacing=-1)})
    troupe("convert", "x.json", "-o", "x.bmg")

    def measured(path):
        pages = troupe.json("convert", path, "--to", "pages", "-o", "pages.json")["pages"]
        return [[[line["width"] for line in screen] for screen in text["screens"]] for text in pages]

    assert measured("x.bmg") == list(widths.values())
    assert measured("tight.bmg") == [[[51]]]


def test_only_what_does_not_fit_is_broken_again(troupe, tmp_path):
    long = f"{W} {W} {W}"
    cases = {
        # The Piklopedia has no pages, and keeps its paragraphs.
        401: (b"a\nb" + PAGE, f"{long}\n\n{W}\n{W} \n", f"{W} {W}\n{W}\n\n{W} {W}{{page}}"),
        1000: (PAGE, f"{'W' * 10} {'W' * 8} ?{{page}}", f"{'W' * 10}\n{'W' * 8} ?{{page}}"),
        1001: (PAGE, f"a\nb{{page}}\n\n{long}{{page}} \nc{{page}}", f"a\nb{{page}}\n{W} {W}\n{W}{{page}} \nc{{page}}"),
        1002: (PAGE, "a\nb\nc{page}\n\n\n\n{page}", "a\nb\nc{page}\n\n\n\n{page}"),
        1003: (b"One line", long, long),
    }
    write(tmp_path, {"x.bmg": bmg({number: old for number, (old, _, _) in cases.items()})})
    sheet(tmp_path, {number: text for number, (_, text, _) in cases.items()})
    assert problems(troupe.json("convert", "text.csv", "--base", "x.bmg", "--wrap", "-o", "out.bmg")) == []
    assert texts_in(troupe, "out.bmg") == [want for _, _, want in cases.values()]


def test_each_fault_of_a_page_is_said_once(troupe, tmp_path):
    cases = {
        "a\nb\nc\nd\ne{page}": ["page 1 has more than 3 lines"],
        "a{page} {color 0}{page}": ["what follows {page} on the last line of page 1"],
        "a{page} {color 0}\nb{page}": [],
        "a{tag 2 0 01}": ["the game halts on {tag 2 0 01}"],
        "a{tag 0 0 0102}{page}": ["the game halts on {tag 0 0 0102}"],
        "a{}{page}": ["is neither a tag"],
    }
    write(tmp_path, {"x.bmg": bmg(dict.fromkeys(range(1000, 1000 + len(cases)), b"Old" + PAGE))})
    sheet(tmp_path, dict(enumerate(cases, 1000)))
    found = troupe.json("check", "text.csv", "--base", "x.bmg", status=1)["findings"]
    for number, causes in enumerate(cases.values(), 1000):
        said = [each["message"] for each in found if f"({number}_00)" in each["member"]]
        assert [cause in message for cause, message in zip(causes, said, strict=True)] == [True] * len(causes)


def lettered_font():
    """Cells of 16 by 24 for all codes, on two sheets. Letters are white blocks, and codes from 127 to 160 are blank."""
    picture = np.zeros((2 * 168, 256), np.uint8)
    for cell in (code - 32 for code in range(33, 256) if not 127 <= code <= 160):
        picture[cell // 16 * 24 + 9 :][:9, cell % 16 * 16 + 4 :][:, :8] = 0xFF
    tiles = picture.reshape(-1, 4, 32, 8).transpose(0, 2, 1, 3).tobytes()
    layout = {"cell_width": 16, "cell_height": 24, "across": 16, "down": 7, "width": 256, "height": 168}
    return font_archive(
        (b"INF1", words([0, 18, 6, 16, 24, 0])),
        (b"WID1", words([0, 223]) + bytes([1, 13] * 224)),
        (b"MAP1", words([0, 32, 255, 0])),
        glyphs(tiles, last=223, size=256 * 168, **layout),
    )


@pytest.fixture
def game(troupe, tmp_path):
    english = {1000: b"Hello" + PAGE, 1001: b"Shown by a scene", 1431: b"Menu" + PAGE, 4402: b"Ol\x82\x84"}
    files = {
        "game/message/mesRes_engUS.szs": j3d.rarc({"pikmin2.bmg": bmg(english)}),
        "game/message/mesRes_jpn.szs": j3d.rarc({"pikmin2.bmg": bmg({1000: "はい".encode("cp932") + PAGE})}),
        "game/message/font_foreign.szs": lettered_font(),
        "game/message/font_jpn.szs": font_archive(),
        "game/enemy/model.szs": b"Yaz0 that is never opened",
        "game/message/mesRes_notes.json": messages({}),
        "scene.json": scene(actor("m", {"set": {"message": 1}}, {"set": {"message": 99}}, kind="message")),
    }
    write(tmp_path, files)
    troupe("convert", "scene.json", "-o", "game/movie/s01_end/demo.szs")


def test_a_whole_game_is_translated_painted_and_put_right_again(troupe, tmp_path, game):
    troupe("convert", "game", "--to", "text", "-o", "text.csv")
    rows = read_rows(tmp_path / "text.csv")
    assert [(row["id"], row["context"]) for row in rows] == [
        ("1000_00", "The box of cutscenes, 3 lines."),
        ("1001_00", "The box of cutscenes, 3 lines. Scene s01_end."),
        ("1431_00", ""),
        ("4402_00", ""),
        ("1000_00", ""),
    ]
    rows[0]["translation"], rows[4]["translation"] = "Cze\u015b\u0107{page}", "いいえ{page}"
    write_rows(tmp_path / "text.csv", rows)
    report = troupe.json("convert", "text.csv", "--base", "game", "-o", "mod")
    assert problems(report) == []
    assert any(each["message"].endswith("plain letters in 4402_00") for each in report["findings"])
    assert "いいえ".encode("cp932") + PAGE in (tmp_path / "mod/message/mesRes_jpn.szs").read_bytes()

    # The new letters have cells that were blank, and widths of their own.
    cells = troupe.json("convert", "mod", "--to", "font", "-o", "font.png")["font"]["cells"]
    codes = [next(cell["code"] for cell in cells if cell["letter"] == letter) for letter in "\u015b\u0107"]
    assert all(127 <= code < 160 for code in codes)
    english = tmp_path / "mod/message/mesRes_engUS.szs"
    assert b"Cze" + bytes(codes) + PAGE + b"\0Shown by a scene\0Menu" + PAGE + b"\0Old\0" in english.read_bytes()

    rows[0]["translation"], rows[4]["translation"] = "", rows[4]["text"]
    write_rows(tmp_path / "text.csv", rows)
    troupe("convert", "text.csv", "--base", "game", "-o", "mod")
    assert b"\0Hello" + PAGE in english.read_bytes()
    assert "はい".encode("cp932") + PAGE in (tmp_path / "mod/message/mesRes_jpn.szs").read_bytes()
    english.write_bytes(j3d.rarc({"pikmin2.bmg": bmg({1000: b"Hello"})}))
    assert "it has 1 message, but the game's file has 4" in troupe.error(
        "convert", "text.csv", "--base", "game", "-o", "mod"
    )


def test_a_page_is_drawn_with_the_font_beside_it(troupe, tmp_path):
    red, button = b"\x1a\x06\xff\0\0\1", b"\x1a\x06\0\0\0\0"
    write(tmp_path, {"font_foreign.szs": lettered_font(), "x.bmg": bmg({1000: b"a" + red + b"bc" + button + PAGE})})
    (text,) = troupe.json("convert", "x.bmg", "--to", "pages", "-o", "page.png")["pages"]
    assert text["screens"] == [[{"text": "abc{button A}", "width": 3 * 13 + 32}]]
    colors = {color: count for count, color in Image.open(tmp_path / "page.png").convert("RGB").getcolors(1 << 16)}
    assert colors[255, 110, 90] >= 2 * 8 * 9


def test_codes_find_their_cells_in_every_way(troupe, tmp_path):
    """The first map whose range has a code decides. A cell without widths has those of INF1."""
    font = font_archive(
        (b"INF1", words([0, 6, 2, 7, 8, 0])),
        (b"MAP1", words([2, 65, 69, 4, 13, 10, 9, 14])),
        (b"MAP1", words([3, 66, 100, 4, 40, 10, 69, 10, 97, 11, 0x8140, 10])),
        (b"MAP1", words([1, 0x889F, 0x9872, 0])),
        (b"MAP1", words([2, 98, 101, 4, 12, 12, 12, 12])),
        (b"WID1", words([5, 4])),
        (b"WID1", words([11, 12]) + bytes([1, 5, 2, 6])),
        glyphs(b"\xff" * 256, first=10, last=13),
    )
    write(tmp_path, {"font.szs": font})
    cells = troupe.json("convert", "font.szs", "--to", "font", "-o", "font.png")["font"]["cells"]
    found = [(cell["letter"], cell["left"], cell["advance"]) for cell in cells]
    assert found == [("A", 0, 7), ("B", 0, 7), ("a", 1, 5), ("e", 2, 6)]


UNFIT = [{"across": 0}, {"first": 4}, {"cell_width": 0}, {"cell_height": 0}, {"cell_width": 129}, {"cell_height": 129}]
UNFIT += [{"across": 3}, {"down": 3}, {"size": 255}]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ([], "the font lacks its GLY1 section"),
        ([glyphs(), glyphs()], "several GLY1 sections"),
        ([glyphs(kind=0)], "the font's pixels are I4, but troupe paints only IA4"),
        *(([glyphs(**change)], "cells don't fit into its sheets") for change in UNFIT),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_font_that_cannot_be_painted_is_named(troupe, tmp_path, parts, cause):
    write(tmp_path, {"x.szs": j3d.rarc({"main.bfn": bfn(*parts)})})
    message = troupe.error("convert", "x.szs", "--to", "font", "-o", "x.png")
    assert "x.szs: main.bfn: " in message
    assert cause in message


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("in/x.bmg --to font -o x.png", 1, "Give font_foreign.szs, or the whole game"),
        ("jpn.bmg --to pages -o x.json", 1, "only of Pikmin 2's western languages"),
        ("text.csv --base x.json -o out.szs", 1, "Convert this JSON to .szs or .bmg first"),
        ("text.csv --base in -o out.szs", 2, "-o must name a folder"),
        ("text.csv --base in -o out.bmg", 2, "-o must name a folder"),
    ],
)
def test_a_wrong_file_for_a_translation_is_named(troupe, tmp_path, arguments, status, cause):
    write(
        tmp_path, {"in/x.bmg": bmg({1000: b"a"}), "jpn.bmg": bmg({1000: b"\x82\xa0"}), "x.json": messages({1000: "a"})}
    )
    sheet(tmp_path, {1000: "b"})
    assert cause in troupe.error("convert", *arguments.split(), status=status)


def test_texts_that_share_an_archive_are_told_apart(troupe, tmp_path):
    zelda = bmg({1: b"Two"}, encoding=1).replace(struct.pack(">H2B", 1, 0x10, 1), struct.pack(">H2B", 1, 0x10, 0))
    original = j3d.rarc({"a.bmg": bmg({1000: b"One"}), "b.bmg": zelda})
    write(tmp_path, {"x.arc": original})
    troupe("convert", "x.arc", "--to", "text", "-o", "text.csv")
    rows = translate(tmp_path / "text.csv", {"1000_00": "One"})
    assert [(row["archive"], row["id"]) for row in rows] == [("x.arc/a.bmg", "1000_00"), ("x.arc/b.bmg", "256")]
    troupe("convert", "text.csv", "--base", "x.arc", "-o", "same.arc")
    assert (tmp_path / "same.arc").read_bytes() == original
    translate(tmp_path / "text.csv", {"256": "Zwei"})
    troupe("convert", "text.csv", "--base", "x.arc", "-o", "mod/")
    assert [text in (tmp_path / "mod/x.arc").read_bytes() for text in (b"\0One\0", b"\0Zwei\0")] == [True, True]

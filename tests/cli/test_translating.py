"""Sheets out and back, on a small made-up Heavy Iron game."""

import re
import shutil
import struct
import zipfile

import numpy as np
import pytest
from evilengine_reference import asset_id, assets, changed_assets
from PIL import Image
from support.sheets import EXAMPLE, TYPEFACE, make, name_with_id, problems, read_rows, translate, write_rows

GREETING = "{sound:CAPT001}{i:captain_name_text}%s{pb}Busca mi mapa.{signal:1}"
APPLY = ("convert", "text.csv", "--base", "game", "-o", "mod")
CHECK = ("check", "text.csv", "--base", "game")


@pytest.fixture
def sheet(troupe, tmp_path):
    shutil.copytree(EXAMPLE / "game", tmp_path / "game")
    troupe("convert", "game", "--to", "text", "-o", "text.csv")
    return tmp_path / "text.csv"


def stored(path, name):
    data = assets(path)[asset_id(name)].data
    (count,) = struct.unpack_from(">I", data)
    assert data[4 + count :] == bytes(4 - count % 4)
    return data[4 : 4 + count]


def add_level(troupe, tmp_path, name, *contents):
    (tmp_path / "game" / name).write_bytes(make.archive(contents))
    troupe("convert", "game", "--to", "text", "-o", "text.csv")


def read_back(troupe, game="mod"):
    return {row["name"]: row["text"] for row in troupe.json("convert", game, "--to", "text", "-o", "back.csv")["texts"]}


def test_a_sheet_has_each_text_with_its_speaker_and_box(sheet):
    rows = {row["name"]: row for row in read_rows(sheet)}
    assert set(rows) == {"keyword", "captain_name_text", "greeting_text", "gate_text", "back_gate_text"}
    greeting = rows["greeting_text"]
    assert (greeting["archive"], greeting["id"]) == ("dock.HIP", f"{asset_id('greeting_text'):08X}")
    assert (greeting["speaker"], greeting["translation"]) == ("captain", "")
    assert "DIALOG_TEXTBOX, 3 lines" in greeting["context"]
    assert "No further screen comes" in rows["gate_text"]["context"]


def test_an_unedited_sheet_changes_nothing(troupe, sheet, tmp_path):
    assert troupe.codes(*APPLY) == []
    assert not (tmp_path / "mod").exists()
    assert troupe.codes("convert", sheet, "--base", "game/dock.HIP", "-o", "same.HIP") == []
    assert (tmp_path / "same.HIP").read_bytes() == (tmp_path / "game/dock.HIP").read_bytes()


def test_identical_texts_follow_one_row_unless_they_have_their_own(troupe, sheet, tmp_path):
    add_level(troupe, tmp_path, "fort.HIP", make.text("gate_text", "The gate is locked."))
    add_level(troupe, tmp_path, "mine.HIP", make.text("gate_text", "The gate is open."))
    rows = read_rows(sheet)
    assert sorted(row["archive"] for row in rows if row["name"] == "gate_text") == ["dock.HIP", "mine.HIP"]
    next(row for row in rows if row["name"] == "gate_text")["translation"] = "Cerrada."
    write_rows(sheet, rows)
    summary = troupe.json(*APPLY)["translation"]
    assert (summary["translated"], summary["texts"], summary["places"]) == (1, 4, 3)
    assert sorted(path.name for path in (tmp_path / "mod").iterdir()) == ["dock.HIP", "fort.HIP"]
    assert changed_assets(tmp_path / "game/dock.HIP", tmp_path / "mod/dock.HIP") == {"gate_text", "back_gate_text"}
    assert stored(tmp_path / "mod/fort.HIP", "gate_text") == b"Cerrada."

    next(row for row in rows if row["name"] == "back_gate_text")["translation"] = "Con llave."
    write_rows(sheet, rows)
    troupe(*APPLY)
    assert [stored(tmp_path / "mod/dock.HIP", name) for name in ("gate_text", "back_gate_text")] == [
        b"Cerrada.",
        b"Con llave.",
    ]

    translate(sheet, {})
    troupe(*APPLY)
    assert changed_assets(tmp_path / "game/dock.HIP", tmp_path / "mod/dock.HIP") == set()


def test_exporting_again_keeps_what_people_wrote(troupe, sheet, tmp_path):
    rows = translate(sheet, {"gate_text": '-Cerrada,\n"ya".'})
    rows = [{**row, "notes": f"on {row['name']}", "checked by": "Ana"} for row in reversed(rows)]
    rows.append({"archive": "dock.HIP", "id": "0BADF00D", "text": "Gone", "translation": "Ido"})
    write_rows(sheet, rows, delimiter=";")
    add_level(troupe, tmp_path, "fort.HIP", make.text("sum_text", "=1+1"))
    again = {row["id"]: row for row in read_rows(sheet, ";")}
    gate = again[f"{asset_id('gate_text'):08X}"]
    assert (gate["translation"], gate["notes"], gate["checked by"]) == ('\'-Cerrada,\n"ya".', "on gate_text", "Ana")
    assert again["0BADF00D"]["translation"] == "Ido"
    assert again[f"{asset_id('sum_text'):08X}"]["text"] == "'=1+1"
    assert problems(troupe.json(*APPLY)) == [("warning", "sheet.no-such-text")]
    assert stored(tmp_path / "mod/dock.HIP", "gate_text") == b'-Cerrada,\n"ya".'

    sheet.write_text('id,text,translation\n1,"open')
    assert "would be lost" in troupe.error("convert", "game", "--to", "text", "-o", sheet)


@pytest.mark.parametrize(
    "saving",
    [
        {"delimiter": ";", "encoding": "utf-8-sig"},
        {"delimiter": "\t", "encoding": "utf-16"},
        {"columns": ["translation", "", "id", "id2", "text", "name"]},
        {"columns": ["id", "translation"]},
    ],
    ids=str,
)
def test_a_sheet_works_however_it_was_saved(troupe, sheet, tmp_path, saving):
    rows = translate(sheet, {"gate_text": " Dit “non”,\r\nl’ami… "})
    write_rows(sheet, [{**row, "id": row["id"].lower()} for row in rows], **saving)
    assert problems(troupe.json(*APPLY)) == []
    assert stored(tmp_path / "mod/dock.HIP", "gate_text") == b' Dit "non",\nl\'ami... '


def test_a_damaged_sheet_is_refused_with_its_cause(troupe, sheet, tmp_path):
    rows = translate(sheet, {"gate_text": "Fermée"})
    write_rows(sheet, rows, encoding="cp1252")
    assert "CSV UTF-8" in troupe.error(*APPLY)
    write_rows(sheet, rows, columns=["id", "text", "name"])
    assert 'no column is named "translation"' in troupe.error(*APPLY)
    for text, cause in [("", "found no header"), ("id,text,translation\n", "no rows")]:
        sheet.write_text(text)
        assert cause in troupe.error(*APPLY)
    sheet.write_text("id,text,translation\n1,Yes,Sí, claro\n")
    assert "line 2: the row has 4 cells" in troupe.error(*APPLY)
    write_rows(sheet, rows, encoding="cp1252")
    troupe(*APPLY, "--encoding", "windows-1252")
    assert stored(tmp_path / "mod/dock.HIP", "gate_text") == b"Ferm\xe9e"
    write_rows(sheet, [{**row, "translation": row["translation"] and "#¿NOMBRE?"} for row in rows])
    assert ("error", "sheet.formula") in problems(troupe.json(*CHECK, status=1))


def test_an_id_that_became_a_number_is_recovered_by_its_name_or_refused(troupe, sheet, tmp_path):
    first, second = name_with_id(0x1234E004), name_with_id(0x12340000)
    add_level(troupe, tmp_path, "fort.HIP", make.text(first, "First"), make.text(second, "Second"))
    (row,) = [row for row in read_rows(sheet) if row["id"] == "1234E004"]
    for number in ("12340000", "1.23E+07", "1,23E+07"):
        write_rows(sheet, [{**row, "id": number, "translation": "Primero"}])
        assert problems(troupe.json(*APPLY)) == []
        assert [stored(tmp_path / "mod/fort.HIP", name) for name in (first, second)] == [b"Primero", b"Second"]
        write_rows(sheet, [{**row, "id": number, "name": "", "translation": "Primero"}])
        assert problems(troupe.json(*CHECK, status=1)) == [("error", "sheet.damaged-id")]


@pytest.mark.parametrize(
    ("name", "translation", "severity", "code"),
    [
        ("greeting_text", (GREETING % "Hola").replace("{signal:1}", ""), "error", "text.tag-dropped"),
        ("greeting_text", GREETING % "Hola{signal:2}", "error", "text.tag-added"),
        ("greeting_text", "{signal:1}{sound:CAPT001}{i:captain_name_text}Hola", "error", "text.tag-order"),
        ("greeting_text", (GREETING % "Hola").replace("{sound:CAPT001}", ""), "warning", "text.tag-dropped"),
        ("greeting_text", GREETING % "Hola {nombre}", "warning", "text.tag-added"),
        ("greeting_text", GREETING % ("{c=ff000000}a" * 260), "error", "text.limit"),
        ("greeting_text", GREETING % ("{n}" * 127), "error", "text.limit"),
        ("gate_text", "La puerta está cerrada. " * 5, "warning", "text.extra-screen"),
        ("gate_text", "Cerrada.{pb}Vuelve luego.", "warning", "text.extra-screen"),
        ("gate_text", "Закрыто", "error", "text.missing-letter"),
        ("gate_text", "Cerrada = no", "warning", "text.missing-letter"),
        ("gate_text", "Cerrada {pb", "warning", "text.missing-letter"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_fault_is_found_with_its_row(troupe, sheet, tmp_path, name, translation, severity, code):
    rows = translate(sheet, {name: translation})
    report = troupe.json(*APPLY, status=severity == "error")
    assert set(problems(report)) == {(severity, code)}
    number = 2 + [row["name"] for row in rows].index(name)
    assert (report["findings"][0]["line"], report["findings"][0]["file"]) == (number, "text.csv")
    assert report["findings"][0]["member"].startswith(f"row {number} ")
    assert (tmp_path / "mod").exists() == (severity != "error")


def test_what_the_game_allows_is_no_fault(troupe, sheet):
    free = "{ Sound : capt001 }{w*.8}{insert:captain_name_text}%s{page_break}{c=ff00ff00}Mapa{~:c}{signal:1}"
    translate(sheet, {"greeting_text": free % ("Un viaje muy largo. " * 20)})
    assert problems(troupe.json(*CHECK)) == []


def test_a_longer_name_is_blamed_for_the_text_that_it_overflows(troupe, sheet, tmp_path):
    sign = make.text("sign_text", "{i:who_text} has locked this gate, and it stays shut until the night is over.")
    box = make.talk_box("SIGN", make.MESSAGE_02_TEXTBOX, False, ["sign_text"])
    add_level(troupe, tmp_path, "fort.HIP", sign, make.text("who_text", "Al"), *box)
    translate(sheet, {"who_text": "Don Alberto de la Fortaleza del Norte"})
    (finding,) = troupe.json(*CHECK)["findings"]
    assert "who_text" in finding["member"]
    assert '"sign_text" inserts this text' in finding["message"]


def test_check_finds_the_hard_limits_in_an_archive(troupe, tmp_path):
    texts = {"loop": "{i:loop}", "talk": "{sound:A}" * 43, "fine": "{sound:A}" * 42, "bomb": "{i:talk}" * 100}
    (tmp_path / "x.HIP").write_bytes(make.archive([make.text(*each) for each in texts.items()]))
    findings = troupe.json("check", "x.HIP", status=1)["findings"]
    assert {(each["member"], each["code"]) for each in findings} == {
        (name, "text.limit") for name in ("loop", "talk", "bomb")
    }


def font_cell(troupe, tmp_path, game, code):
    """The alpha of the cell that a code draws, by the game's own list."""
    troupe("convert", game, "--to", "font", "-o", "font.png")
    index = "~{}#ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789?!.,-:_\"'&()<>/%üûùâäàêèéîöôçß+".encode("cp1252").index(code)
    return np.array(Image.open(tmp_path / "font.png"))[index // 14 * 22 :, index % 14 * 18 :, 3][:22, :18].astype(int)


def test_spanish_needs_no_font_file_and_reads_back(troupe, sheet, tmp_path):
    words = "¿Un año? ¡Sí, señor Ávila! Qué pingüino."
    translate(sheet, {"gate_text": words})
    assert troupe.codes(*APPLY) == ["font.painted"]
    codes = stored(tmp_path / "mod/dock.HIP", "gate_text")
    assert [codes[words.index(letter)] for letter in "éü"] == [0xE9, 0xFC]
    plain, with_tilde = (font_cell(troupe, tmp_path, "mod", code) for code in (b"N", codes[words.index("ñ")]))
    assert (with_tilde[12:] == plain[12:]).all()
    assert with_tilde[:5].sum() > 1000 > plain[:5].sum()
    assert read_back(troupe)["gate_text"] == words

    first = {path.name: path.read_bytes() for path in (tmp_path / "mod").iterdir()}
    assert "nothing was written" in troupe(*APPLY).stdout
    assert {path.name: path.read_bytes() for path in (tmp_path / "mod").iterdir()} == first
    assert "Write to a folder" in troupe("convert", sheet, "--base", "game/dock.HIP", "-o", "one.HIP").stderr


def test_russian_comes_from_a_font_file_and_reads_back(troupe, sheet, tmp_path):
    texts = {
        "greeting_text": GREETING.replace("Busca mi mapa", "Вот карта") % "Привет, Боб! ДА, он там.",
        "gate_text": "Нет",
    }
    translate(sheet, texts)
    assert "-o must be a folder" in troupe.error(
        *APPLY[:3], "game/dock.HIP", "--font", TYPEFACE, "-o", "x.HIP", status=2
    )
    assert problems(troupe.json(*APPLY, "--font", TYPEFACE)) == []
    assert stored(tmp_path / "mod/dock.HIP", "gate_text") == b"Het"
    assert texts.items() <= read_back(troupe).items()

    (tmp_path / "cut.ttf").write_bytes(TYPEFACE.read_bytes()[:90_000])
    assert "cut.ttf" in troupe.error(*APPLY, "--font", "cut.ttf")
    assert "no TrueType" in troupe.error(*APPLY, "--font", sheet)


def test_it_says_how_many_cells_are_missing(troupe, sheet, tmp_path):
    add_level(troupe, tmp_path, "fort.HIP", make.text("abc_text", "abcdefghijklmnopqrstuvwxyz ~_<>&+"))
    russian = "бгдёжзийлпуфцчшщъыьэюя"
    translate(sheet, {"gate_text": russian})
    (finding,) = troupe.json(*APPLY, "--font", TYPEFACE, status=1)["findings"]
    assert finding["message"].startswith("6 cells are missing")
    translate(sheet, {"abc_text": russian})
    assert problems(troupe.json(*APPLY, "--font", TYPEFACE)) == [("warning", "font.displaced")]
    assert read_back(troupe)["abc_text"].lower() == russian


def test_the_font_goes_to_an_artist_and_back(troupe, sheet, tmp_path):
    troupe("convert", "game/font.HIP", "--to", "font", "-o", "art.png")
    troupe("convert", "art.png", "--base", "game/font.HIP", "-o", "same.HIP")
    assert (tmp_path / "same.HIP").read_bytes() == (tmp_path / "game/font.HIP").read_bytes()

    picture = np.array(Image.open(tmp_path / "art.png"))
    picture[88:110, :18] = 0
    picture[92:106, 3:9] = 255
    Image.fromarray(picture).save(tmp_path / "art.png")
    assert troupe.json("convert", "art.png", "--base", "game", "--letter", "ж=ü", "-o", "mod")["changed_cells"] == [
        0xFC
    ]
    translate(sheet, {"gate_text": "ж"})
    assert troupe.codes(*APPLY, "--font", TYPEFACE) == []
    assert stored(tmp_path / "mod/dock.HIP", "gate_text") == b"\xfc"
    assert (font_cell(troupe, tmp_path, "mod", 0xFC) == picture[88:110, :18, 3]).all()

    Image.fromarray(picture[:100]).save(tmp_path / "art.png")
    assert "256 × 100" in troupe.error("convert", "art.png", "--base", "game", "-o", "mod")


def test_subtitles_keep_their_times(troupe, sheet, tmp_path):
    key = asset_id("scene")
    lines = struct.pack(">I4x2H", key, 2, 8) + struct.pack(">2fI2fI", 1, 2, 0, 3, 4.5, 3) + b"Hi\0Bye\0\0"
    add_level(troupe, tmp_path, "film.HIP", make.Asset("scene", "SUBT", lines))
    translate(sheet, {f"{key:08X}#1": "Buenas"})
    troupe(*APPLY)
    expected = struct.pack(">I4x2H", key, 2, 12) + struct.pack(">2fI2fI", 1, 2, 0, 3, 4.5, 7) + b"Buenas\0Bye\0\0"
    assert assets(tmp_path / "mod/film.HIP")[key].data == expected

    add_level(troupe, tmp_path, "film.HIP", make.Asset("scene", "SUBT", lines[:20]))
    assert troupe.codes("check", "game") == ["text.unread-subtitles"]


def test_a_po_file_keeps_comments_and_leaves_drafts_out(troupe, sheet, tmp_path):
    troupe("convert", "game", "-o", "text.po")
    po = tmp_path / "text.po"
    text = po.read_text().replace("#. name: gate_text", "# Ask Ana\n#. name: gate_text")
    text = re.sub(r'(name: gate_text.*?msgstr) ""', r'\1 ""\n"Di \\"no\\"\\n"\n"ya"', text, count=1, flags=re.DOTALL)
    text = re.sub(
        r'(name: greeting_text.*?)(msgctxt.*?msgstr) ""', r'\1#, fuzzy\n\2 "Hola"', text, count=1, flags=re.DOTALL
    )
    po.write_text(text)
    troupe("convert", "game", "-o", "text.po")
    assert all(kept in po.read_text() for kept in ("# Ask Ana\n", "#, fuzzy\n", '"Hola"'))
    assert problems(troupe.json("convert", po, "--base", "game", "-o", "mod")) == [("warning", "sheet.draft")]
    assert changed_assets(tmp_path / "game/dock.HIP", tmp_path / "mod/dock.HIP") == {"gate_text", "back_gate_text"}
    assert stored(tmp_path / "mod/dock.HIP", "gate_text") == b'Di "no"\nya'
    po.write_text(text[: text.index('"ya"') + 2])
    assert re.search(r"text\.po: line \d+", troupe.error("convert", po, "--base", "game", "-o", "other"))


@pytest.mark.parametrize("name", ["sheet-1.csv", "sheet-1.po"])
def test_a_stored_sheet_still_works(troupe, root, name):
    assert (
        problems(
            troupe.json("convert", root / "tests/fixtures/dubbing" / name, "--base", EXAMPLE / "game", "-o", "mod")
        )
        == []
    )
    assert read_back(troupe)["gate_text"] == "La puerta está cerrada."


def test_dub_takes_the_text_with_the_voices(troupe, sheet, examples, tmp_path):
    shutil.copy(examples / "evilengine/demo.HOP", tmp_path / "game")
    translate(sheet, {"gate_text": "Mañana"})
    troupe("dub", "game", examples / "evilengine/takes", "--text", sheet, "-o", "dub.zip")
    assert sorted(zipfile.ZipFile(tmp_path / "dub.zip").namelist()) == ["demo.HOP", "dock.HIP", "font.HIP"]
    translate(sheet, {"greeting_text": "Hola"})
    assert "{signal:1}" in troupe.error("dub", "game", examples / "evilengine/takes", "--text", sheet, "-o", "mod")


def test_a_disc_becomes_a_patch_and_its_sheet_fits_one_archive_too(troupe, examples, tmp_path):
    disc = examples / "disc/game.rvz"
    troupe("convert", disc, "--to", "text", "-o", "text.csv")
    words = read_rows(tmp_path / "text.csv")[0]["text"].replace("Aye aye!", "Sale!")
    translate(tmp_path / "text.csv", {"dock_text": words})
    troupe("convert", "text.csv", "--base", disc, "-o", "es.xdelta")
    troupe("put", disc, "es.xdelta", "-o", "es.iso")
    assert read_back(troupe, "es.iso")["dock_text"] == words
    assert (
        problems(troupe.json("convert", "text.csv", "--base", examples / "evilengine/demo.HOP", "-o", "one.HOP")) == []
    )
    assert stored(tmp_path / "one.HOP", "dock_text") == words.encode()
    assert problems(troupe.json("check", "text.csv", "--base", EXAMPLE / "game", status=1)) == [
        ("error", "sheet.other-archive")
    ]

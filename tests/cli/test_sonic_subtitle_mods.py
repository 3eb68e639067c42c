"""Mods that replace Sonic Adventure's subtitles already: what `check` finds, and what a translation keeps."""

import shutil

import pytest
from support.sheets import problems, read_rows
from support.sonic_game import EV1, EV2, glyph, hand_made_mod, loaded, put, read_ini, stock
from test_safe_writing import contents
from test_sonic_subtitles import FIRST, FONT, SECOND, STOCK_FONT, THIRD, apply, exported, game, mod  # noqa: F401

# ruff: noqa: F811

FRENCH = "Scenes/Intro/French.txt"
HAND_MADE = hand_made_mod()


def with_ini(old, new):
    return {"data.ini": HAND_MADE["data.ini"].replace(old, new)}


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, None),
        ({FRENCH: "\aUn\n\\\\a\\n"}, None),
        (with_ini("2812BD8", "0x2812bd8 ; The intro"), None),
        (with_ini("Scenes/Intro", "scenes\\\\INTRO"), None),
        (with_ini("; Ours", "[other]\r\ntype=stringarray"), None),
        ({FRENCH: None}, "error sonic-text.missing French.txt is missing"),
        ({FRENCH: "Un\r\n"}, "error sonic-text.missing it has 1 line, but the game reads 2"),
        ({FRENCH: "\ufeffUn\nDeux"}, "warning sonic-text.encoding"),
        ({FRENCH: "Thé\nDeux".encode("cp1252")}, "warning sonic-text.encoding"),
        ({FRENCH: "Un\nDeux".encode("utf-16-le")}, "warning sonic-text.encoding"),
        ({FRENCH: "\\aUn\nDeux"}, "warning text.escape"),
        ({FRENCH: "Да\nDeux"}, 'warning sonic-text.lost-letters code page 1252 lacks "Д", "а"'),
        ({"Scenes/Intro/English.txt": "Thé ～\nb"}, 'warning sonic-text.lost-letters code page 932 lacks "é", so'),
        (hand_made_mod(["Да", "é"], "codepage=1251"), None),
        (hand_made_mod(["Да", "é"], settings="CodepageFrench=1251"), None),
        (hand_made_mod(["Да", "é"], "codepage=866"), None),
        (with_ini("2812BD8", "2C12BD8"), 'warning sonic-text.no-such-table no event has its subtitles at "2C12BD8"'),
        (with_ini("cutscenetext", "CutsceneText"), "warning sonic-text.ini its type isn't"),
        (with_ini("\r\n", "\r"), "warning sonic-text.ini finds no subtitles"),
        (with_ini("type=", "type ="), "warning sonic-text.ini type has a space"),
        (with_ini("filename=", "filename= "), "warning sonic-text.ini filename has a space"),
        ({"data.ini": HAND_MADE["data.ini"] * 2}, "warning sonic-text.ini two sections have this name"),
        ({"mod.ini": "Name=Old"}, "warning sonic-text.ini mod.ini doesn't name it"),
        ({"mod.ini": "EXEData = data.ini"}, "warning sonic-text.ini mod.ini doesn't name it"),
        ({"mod.ini": None}, "warning sonic-text.ini mod.ini doesn't name it"),
        ({"mod.ini": "EXEData=in/a\\;b.ini", "data.ini": None, "in/a;b.ini": HAND_MADE["data.ini"]}, None),
    ],
)
def test_check_finds_what_the_loader_would_misread(troupe, mod, files, expected):
    put(mod, {place: data for place, data in (HAND_MADE | files).items() if data is not None})
    severity, code, cause = [*(expected or "").split(" ", 2), "", ""][:3]
    report = troupe.json("check", "mod", status=int(severity == "error"))
    assert problems(report) == ([(severity, code)] if expected else [])
    assert all(cause in found["message"] for found in report["findings"])


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (with_ini("Scenes/Intro", "../elsewhere"), 'data.ini: [intro]: filename is "../elsewhere", which is no place'),
        ({"mod.ini": "EXEData=C:/x.ini"}, 'mod.ini: EXEData is "C:/x.ini", which is no place'),
        ({"data.ini": HAND_MADE["data.ini"] + HAND_MADE["data.ini"].replace("intro", "b")}, "[intro] and [b] both"),
        ({"data.ini": HAND_MADE["data.ini"].encode("utf-16")}, "data.ini: this isn't plain text"),
        ({FRENCH: "Thé\nDeux".encode("cp1252")}, "French.txt: it is not UTF-8"),
        (hand_made_mod(section="codepage=866"), "data.ini: the mod's texts are in code page 866"),
        ({FONT: STOCK_FONT, "troupe_letters.json": "{"}, "troupe_letters.json"),
    ],
)
def test_a_mod_that_cannot_be_read_stays_as_it_is(troupe, tmp_path, mod, files, cause):
    put(mod, HAND_MADE | files)
    put(tmp_path, {"x.csv": f"id,translation\n{FIRST},Olá\n"})
    before = contents(mod)
    assert cause in " ".join(
        troupe.error("convert", "x.csv", "--base", "game", "--slot", "french", "-o", "mod").split()
    )
    assert contents(mod) == before


def test_a_translation_takes_a_free_slot_and_the_mod_keeps_all_that_it_had(apply, mod):
    other = b"[EV0002]\r\ntype=stringarray\r\nname=\xff\r\n"
    put(mod, HAND_MADE | {"data.ini": HAND_MADE["data.ini"].encode() + other, "text/EV0002/German.txt": "Notes"})
    before = contents(mod)
    report = apply({FIRST: "Olá", THIRD: "Mel"})
    assert (report["subtitles"]["slot"], problems(report)) == ("spanish", [])
    tables = loaded(mod)
    assert tables[EV1] == stock()[EV1] | {
        "French": [b"\aUn", b"\aDeux"],
        "Spanish": [b"\aOl\xe1", b"\aTime for a run\x85"],
    }
    assert (tables[EV2]["Spanish"][0], tables[EV2]["German"]) == (b"\aMel", stock()[EV2]["German"])
    after = contents(mod)
    assert {name for name in before if after[name] != before[name]} == {"data.ini", "Scenes/Intro/Spanish.txt"}
    assert set(before["data.ini"].split(b"\r\n")) < set(after["data.ini"].split(b"\r\n"))
    assert read_ini(mod / "data.ini")["EV0002"] == {"type": "stringarray", "name": "ÿ"}


def test_an_author_s_texts_go_to_a_sheet_and_back(troupe, apply, tmp_path, mod):
    put(mod, hand_made_mod(["Un ", "\aDeux"]))
    before = contents(mod)
    troupe("convert", "game", "--to", "text", "--translated", "mod", "-o", "all.csv")
    assert [row["translation"] for row in read_rows(tmp_path / "all.csv")][:3] == ["Un ", "Deux", ""]
    report = apply({FIRST: "Un ", SECOND: "Trois"})
    assert (report["subtitles"]["slot"], problems(report)) == ("french", [("warning", "text.replaced")])
    assert loaded(mod)[EV1]["French"] == [b"Un ", b"\aTrois"]
    assert (mod / f"{FRENCH}.bak").read_bytes() == before[FRENCH]


def test_an_author_s_line_stays_beside_a_translation_and_after_it(apply, mod):
    put(mod, hand_made_mod(["\aQuelle belle matinée !", ""]))
    apply({FIRST: "Thé"}, "--slot", "french")
    assert loaded(mod)[EV1]["French"] == [b"\aTh\xe9", None]
    apply({FIRST: ""})
    assert loaded(mod)[EV1]["French"] == [stock()[EV1]["French"][0], None]


def test_short_and_missing_files_are_filled_and_other_faults_are_named(apply, mod):
    put(mod, HAND_MADE | {FRENCH: "\ufeff\aUn", "Scenes/Intro/Spanish.txt": "\\aUno\nDos"})
    (mod / "Scenes/Intro/German.txt").unlink()
    assert problems(apply({THIRD: "Honey"})) == [("warning", "text.escape")]
    assert loaded(mod)[EV1]["French"] == [b"\aUn", b"\aAllons courir."]
    assert loaded(mod)[EV1]["German"] == stock()[EV1]["German"]


def test_a_sheet_says_what_it_could_not_take_from_a_mod(troupe, mod):
    put(mod, HAND_MADE | {FRENCH: "Un\rDeux"})
    report = troupe.json("convert", "game", "--to", "text", "--translated", "mod", "-o", "x.csv")
    assert problems(report) == [("warning", "sonic-text.missing")]


def test_a_list_that_the_mod_does_not_load_stays_out_of_use(apply, mod):
    put(mod, {"mod.ini": "Name=Old\nEXEData=\n", "text_data.ini": "[unused]\n"})
    apply({FIRST: "Hi"})
    assert (loaded(mod)[EV1]["English"][0], (mod / "text_data.ini").read_text()) == (b"\aHi", "[unused]\n")


def test_a_list_that_is_named_but_missing_is_made(apply, mod):
    put(mod, {"mod.ini": "EXEData=old.ini\nEXEData=mine.ini\n"})
    apply({FIRST: "Hi"})
    assert (loaded(mod)[EV1]["English"][0], (mod / "mine.ini").exists()) == (b"\aHi", True)


def test_two_events_stop_sharing_a_folder_when_one_changes(apply, mod):
    twin = "[twin]\r\ntype=cutscenetext\r\naddress=27F4044\r\nfilename=Scenes/Intro\r\n"
    put(mod, hand_made_mod(section=twin))
    before = loaded(mod)
    apply({FIRST: "Hi"})
    assert loaded(mod)[0x2BF4044] == before[0x2BF4044]
    assert loaded(mod)[EV1] == before[EV1] | {"English": [b"\aHi", before[EV1]["English"][1]]}


def with_block(font, code):
    return font[: 88 * code + 16] + b"\xf0\0\0" * 24 + font[88 * code + 88 :]


@pytest.mark.parametrize("where", [{"section": "codepage=1251"}, {"settings": "CodepageFrench=1251"}])
def test_a_mod_s_own_alphabet_is_used_as_it_is(apply, troupe, mod, where):
    font = with_block(with_block(STOCK_FONT, 0xC4), 0xE0)
    put(mod, hand_made_mod(["\aДа", "\aДа!"], **where) | {FONT: font})
    assert exported(troupe, "mod") == {FIRST: "Да", SECOND: "Да!"}
    assert problems(apply({THIRD: "аДа"}, "--slot", "french")) == []
    assert (loaded(mod)[EV2]["French"][0], (mod / FONT).read_bytes()) == (b"\a\xe0\xc4\xe0", font)
    assert problems(apply({FIRST: "żółw"}, "--slot", "german")) == []
    assert loaded(mod)[EV1]["French"] == [b"\a\xc4\xe0", b"\a\xc4\xe0!"]
    assert [glyph((mod / FONT).read_bytes(), code) for code in b"\xc4\xe0"] == [glyph(font, 0xC4)] * 2


def test_a_code_page_for_english_stays_in_force(apply, mod):
    english = {"Scenes/Intro/English.txt": "Да\nДа", FONT: with_block(with_block(STOCK_FONT, 0xC4), 0xE0)}
    put(mod, hand_made_mod(settings="CodepageEnglish=1251") | english)
    apply({FIRST: "аД"}, "--slot", "german")
    assert (loaded(mod)[EV1]["English"][0], loaded(mod)[EV1]["German"][0]) == (b"\xc4\xe0", b"\a\xe0\xc4")


def test_a_mod_s_painted_font_serves_without_the_game_s(apply, game, mod):
    apply({FIRST: "Żółw"})
    (game / FONT).unlink()
    assert problems(apply({SECOND: "Koń"})) == []
    assert glyph((mod / FONT).read_bytes(), 0xF1) != glyph(STOCK_FONT, 0xF1)


def test_the_mods_in_the_game_s_folder_are_not_the_game(troupe, game, tmp_path):
    put(game / "mods/Old", HAND_MADE | {"sonic.exe": (game / "sonic.exe").read_bytes().replace(b"fine", b"poor")})
    assert exported(troupe, "game")[FIRST] == "What a fine morning!"
    assert exported(troupe, "game", "game/mods/Old/data.ini")[FIRST] == "Un"
    shutil.copytree(game, tmp_path / "both/game")
    put(tmp_path / "both/mine", hand_made_mod(["Mine", "Too"]))
    (tmp_path / "out.csv").unlink()
    assert exported(troupe, "game", "--translated", "both", column="translation")[FIRST] == "Mine"


def test_a_stored_mod_is_still_read_and_continued(troupe, apply, root, mod):
    shutil.copytree(root / "tests/fixtures/sonic/subtitles-1", mod)
    assert exported(troupe, "game", "--translated", "mod", column="translation")[FIRST] == "Żółw\nĉ"
    assert problems(apply({SECOND: "Pędź"})) == []
    assert loaded(mod)[EV1]["French"][0].startswith("\aŻółw\n".encode("cp1250"))
    apply({FIRST: "", SECOND: ""})
    assert (loaded(mod), glyph((mod / FONT).read_bytes(), "Ż".encode("cp1250")[0])) == (stock(), set())

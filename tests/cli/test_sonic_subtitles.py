"""Sonic Adventure's subtitles go to a sheet, and a translation becomes a mod that a model of the Mod Loader reads."""

import json
import shutil
import struct

import pytest
from PIL import Image, ImageDraw, ImageFont
from support.sheets import TYPEFACE, problems, read_rows, write_rows
from support.sonic_game import EV1, EV2, EV3, EXAMPLE, LANGUAGES, glyph, loaded, make, program, put, read_ini, stock
from test_safe_writing import contents

FONT = "system/FONTDATA1.BIN"
STOCK_FONT = (EXAMPLE / "game" / FONT).read_bytes()
FIRST, SECOND, THIRD = "EV0001_00", "EV0001_01", "EV0002_00"


@pytest.fixture(autouse=True)
def game(tmp_path):
    put(tmp_path / "game", {"sonic.exe": program(), FONT: STOCK_FONT})
    return tmp_path / "game"


@pytest.fixture
def mod(tmp_path):
    return tmp_path / "mod"


@pytest.fixture
def apply(troupe, tmp_path):
    """Puts translations, by their IDs, into `mod`. Returns the report."""

    def run(translations, *options, status=0, source="English", output="mod"):
        rows = [{"archive": f"{source}/sonic.exe", "id": key, "translation": own} for key, own in translations.items()]
        write_rows(tmp_path / "x.csv", rows)
        return troupe.json("convert", "x.csv", "--base", "game", "-o", output, *options, status=status)

    return run


def exported(troupe, *args, column="text"):
    return {row["id"]: row[column] for row in troupe.json("convert", *args, "--to", "text", "-o", "out.csv")["texts"]}


def messages(report, code):
    return " ".join(found["message"] + " " + found["fix"] for found in report["findings"] if found["code"] == code)


@pytest.mark.parametrize("language", range(5), ids=LANGUAGES)
def test_a_sheet_has_every_entry_in_the_language_asked_for(troupe, tmp_path, language):
    troupe("convert", "game", "--to", "text", "--subtitles", LANGUAGES[language].lower(), "-o", "x.csv")
    rows = read_rows(tmp_path / "x.csv")
    assert [(row["id"], row["text"]) for row in rows] == [
        (f"EV000{event}_{index:02}", entry[language] or entry[1])
        for event, entries in enumerate(make.SUBTITLES.values(), 1)
        for index, entry in enumerate(entries)
    ]
    assert {row["archive"] for row in rows} == {f"{LANGUAGES[language]}/sonic.exe"}


def test_a_renewed_sheet_keeps_its_language_and_its_work(troupe, tmp_path):
    troupe("convert", "game", "--to", "text", "--subtitles", "german", "--select", "EV0001", "-o", "x.csv")
    rows = read_rows(tmp_path / "x.csv")
    write_rows(tmp_path / "x.csv", [rows[0] | {"translation": "Goeie môre!"}, rows[1]])
    troupe("convert", "game/sonic.exe", "--to", "text", "-o", "x.csv")
    rows = read_rows(tmp_path / "x.csv")
    assert (len(rows), rows[0]["translation"], rows[2]["text"]) == (10, "Goeie môre!", "Wo ist mein Honig?")


@pytest.mark.unsanitized
def test_all_180_tables_are_where_the_split_list_has_them(troupe, samples, game, mod, tmp_path):
    listed = read_rows(samples / "sonic-dubbing/voices/subtitle-tables.tsv", "\t")
    tables = {
        int(row["subtitle_table"], 16): [
            [f"{name} {row['event']} {i}" for name in ("日本", "en", "fré", "esñ", "deß")]
            for i in range(int(row["length"]))
        ]
        for row in listed
    }
    put(game, {"sonic.exe": program(tables)})
    troupe("convert", "game", "--to", "text", "-o", "x.csv")
    rows = read_rows(tmp_path / "x.csv")
    assert [row["text"] for row in rows] == [entry[1] for entries in tables.values() for entry in entries]
    stories = {row["event"]: row["title"].split(" ")[0].lower() for row in listed}
    assert [row["id"] for row in rows if stories[row["name"]] not in row["context"].lower()] == []

    write_rows(tmp_path / "x.csv", [row | {"translation": row["text"].replace("en", "é")} for row in rows])
    troupe("convert", "x.csv", "--base", "game", "-o", "mod")
    sections = list(read_ini(mod / "text_data.ini").values())[1:]
    assert [(keys["address"], keys["length"]) for keys in sections] == [(x["ini_address"], x["length"]) for x in listed]
    expected = stock(tables)
    for table in expected.values():
        table["French"] = [entry.replace(b"en", b"\xe9") for entry in table["English"]]
    assert loaded(mod) == expected


def test_plain_letters_replace_english_and_only_the_tables_that_change(apply, mod):
    report = apply({FIRST: "Pagi yang “cerah” – bukan…"})
    assert (report["subtitles"], report["findings"]) == ({"source": "english", "slot": "english", "code_page": 932}, [])
    expected = stock()[EV1]
    expected["English"][0] = '\aPagi yang "cerah" - bukan…'.encode("cp932")
    assert loaded(mod) == {EV1: expected}
    assert not (mod / "system").exists()


def test_accents_go_to_french_and_what_is_left_out_stays_english(apply, mod):
    assert problems(apply({FIRST: "Que manhã é esta?", "EV0002_02": "Adeus!"})) == []
    expected = stock()
    for table in expected.values():
        table["French"] = [entry.decode("cp932").encode("cp1252") for entry in table["English"]]
    expected[EV1]["French"][0] = b"\aQue manh\xe3 \xe9 esta?"
    expected[EV2]["French"][2] = expected[EV3]["French"][4] = b"\aAdeus!"
    assert loaded(mod) == expected


def test_a_sheet_from_another_language_corrects_that_one(apply, mod):
    assert apply({FIRST: "Guten Morgen!"}, source="German")["subtitles"]["slot"] == "german"
    expected = stock()[EV1]
    expected["German"][0] = b"\aGuten Morgen!"
    assert loaded(mod) == {EV1: expected}


def test_japanese_goes_to_its_own_slot(apply, mod):
    assert 'can\'t have "😀"' in messages(apply({FIRST: "はい😀"}, status=1), "text.missing-letter")
    assert "pixels wide" in messages(apply({FIRST: "あ" * 20}, output="long"), "text.overflow")
    assert problems(apply({FIRST: "あ" * 19, SECOND: "はしるぞ〜 OK"}, source="Japanese")) == []
    assert loaded(mod)[EV1]["Japanese"] == [b"\a" + b"\x82\xa0" * 19, "\aはしるぞ～ OK".encode("cp932")]


def test_a_sheet_from_japanese_falls_back_on_english(apply, mod):
    apply({FIRST: "Olá"}, source="Japanese")
    assert loaded(mod)[EV1]["French"] == [b"\aOl\xe1", b"\aTime for a run\x85"]


def test_english_has_no_accents_and_no_painted_letters(apply, game, mod):
    report = apply({FIRST: "Café"}, "--slot", "english", status=1)
    assert 'can\'t have "é" Give --slot french' in messages(report, "text.missing-letter")
    assert not mod.exists()
    at = 88 * ord("#") + 16
    put(game, {FONT: STOCK_FONT[:at] + bytes(72) + STOCK_FONT[at + 72 :]})
    assert problems(apply({FIRST: "No. #1"})) == [("warning", "text.missing-letter")]


def test_each_row_opens_as_the_game_s_own_does(apply, game, mod):
    tables = {
        EV1: [("あ", "\tAside", "a", "b", "c"), ("あ", "One\n\aTwo", "a", "b", "c")],
        EV2: [("", "", "a", "", "")] * 3,
    }
    put(game, {"sonic.exe": program(tables)})
    apply({FIRST: "Thé", SECOND: "  Un \r\n\r\n\tDeux\a\n"})
    assert loaded(mod)[EV1]["French"] == [b"\tTh\xe9", b"\aUn\n\aDeux"]
    assert EV2 not in loaded(mod)


def test_words_and_names_stay_text(apply, tmp_path):
    words = "[x];type=a\\b \\\\ %s {0}\nnew\\"
    name = "a;b=[c]"
    assert problems(apply({FIRST: words, SECOND: "\ufeffA\x1a\x1bB"}, output=name)) == []
    assert loaded(tmp_path / name)[EV1]["English"] == [f"\a{words}".encode(), b"\aAB"]
    assert read_ini(tmp_path / name / "mod.ini")[""]["Name"] == name


@pytest.mark.parametrize("words", ["One\\ntwo", "\\aOne"])
def test_a_typed_escape_is_shown_as_it_stands(apply, mod, words):
    assert problems(apply({FIRST: words})) == [("warning", "text.escape")]
    assert loaded(mod)[EV1]["English"][0] == f"\a{words}".encode()


def test_a_row_is_measured_with_the_font(apply):
    advance = max(x for x, _ in glyph(STOCK_FONT, ord("W"))) + 3
    report = apply({FIRST: "W" * (500 // advance), SECOND: "W" * (500 // advance + 1), THIRD: "a\nb\nc"})
    assert problems(report) == [("warning", "text.overflow")] * 2
    assert f"about {(500 // advance + 1) * advance} pixels wide" in report["findings"][0]["message"]
    assert "Shorten" in report["findings"][0]["fix"]
    assert ("3 rows" in report["findings"][1]["message"], "--wrap" in report["findings"][1]["fix"]) == (True, True)


def test_a_row_may_be_as_wide_as_the_game_s_widest(apply, game):
    put(game, {"sonic.exe": program({EV1: [("あ", "W" * 30, "a", "b", "c"), ("あ", "d", "e", "f", "g")]})})
    assert problems(apply({FIRST: "W" * 30 + "\nx", SECOND: "W" * 31})) == [("warning", "text.overflow")]


def test_wrap_makes_two_even_rows(apply, mod):
    texts = {FIRST: " ".join(["word"] * 14), SECOND: "a\nb\nc", THIRD: "stays\nas it is"}
    assert problems(apply(texts, "--wrap")) == []
    half = b" ".join([b"word"] * 7)
    assert loaded(mod)[EV1]["English"] == [b"\a" + half + b"\n" + half, b"\aa b c"]
    assert loaded(mod)[EV2]["English"][0] == b"\astays\nas it is"


def test_without_the_font_a_row_has_41_letters_and_nothing_is_painted(apply, game, mod):
    (game / FONT).unlink()
    report = apply({FIRST: "é " * 20 + "é", SECOND: "é " * 20 + "éé"})
    assert [found["code"] for found in report["findings"]] == ["text.overflow", "font.not-found"]
    assert not (mod / "system").exists()
    assert "Give the whole game" in messages(apply({FIRST: "Żółw"}, status=1), "text.missing-letter")
    put(game, {"FONTDATA1.BIN": STOCK_FONT})
    assert problems(apply({FIRST: "Żółw"})) == []


@pytest.mark.parametrize(
    ("page", "letters", "bases"),
    [(1250, "żśąęńčůđťľ", "zsaencudtl"), (1254, "ğş", "gs"), (1257, "ėūķ", "euk"), (1252, "ãõ", "ao")],
)
def test_an_accent_is_drawn_on_the_game_s_letter_at_the_code_of_its_page(apply, mod, page, letters, bases):
    report = apply({FIRST: letters})
    assert (problems(report), report["subtitles"]["code_page"]) == ([], page)
    codes = letters.encode(f"cp{page}")
    assert loaded(mod)[EV1]["French"][0] == b"\a" + codes
    font = (mod / FONT).read_bytes()
    for code, base in zip(codes, bases, strict=True):
        own, plain = glyph(font, code), glyph(STOCK_FONT, ord(base))
        assert min(x for x, _ in own) == 0
        assert any({(x + shift, y) for x, y in plain} < own for shift in range(4)), base
        assert 2 <= len(own) - len(plain) <= 30
    assert {at // 88 for at, byte in enumerate(font) if byte != STOCK_FONT[at]} == set(codes)
    assert all(font[at : at + 16] == STOCK_FONT[at : at + 16] for at in range(0, len(STOCK_FONT), 88))


def test_a_turkish_i_loses_its_dot(apply, mod):
    apply({FIRST: "ışık"})
    own, dotted = glyph((mod / FONT).read_bytes(), "ı".encode("cp1254")[0]), glyph(STOCK_FONT, ord("i"))
    top = min(y for _, y in glyph(STOCK_FONT, ord("n")))
    assert own == {(x, y) for x, y in dotted if y >= top}


def shape_of(picture):
    return list(picture.crop(picture.getbbox()).resize((10, 10), Image.Resampling.BOX).getdata())


@pytest.mark.parametrize(("page", "letters"), [(1251, "БГЖЛПФЧЯбдюя"), (1253, "ΓΔΘΛΞΣΩαβλπ")])
def test_another_alphabet_comes_from_a_font_file(apply, troupe, mod, page, letters):
    assert "--font" in messages(apply({FIRST: letters}, status=1), "text.missing-letter")
    report = apply({FIRST: letters}, "--font", TYPEFACE)
    assert (problems(report), '"ñ"' in messages(report, "text.code-page")) == ([], True)
    assert loaded(mod)[EV1]["French"][0] == f"\a{letters}".encode(f"cp{page}")

    models = {}
    for letter in letters:
        picture = Image.new("L", (100, 100))
        ImageDraw.Draw(picture).text((10, 10), letter, 255, ImageFont.truetype(str(TYPEFACE), 60))
        models[letter] = shape_of(picture)
    for letter in letters:
        picture = Image.new("L", (24, 24))
        ImageDraw.Draw(picture).point(list(glyph((mod / FONT).read_bytes(), letter.encode(f"cp{page}")[0])), 255)
        distances = {
            key: sum(abs(a - b) for a, b in zip(own, shape_of(picture), strict=True)) for key, own in models.items()
        }
        assert min(distances, key=distances.get) == letter
    assert exported(troupe, "game", "--translated", "mod", column="translation")[FIRST] == letters


def test_a_letter_of_no_code_page_takes_a_cell_that_no_text_needs(apply, troupe, mod):
    assert problems(apply({FIRST: "ĉĝŭ"})) == []
    codes = loaded(mod)[EV1]["French"][0][1:]
    assert [bool(glyph(STOCK_FONT, code)) for code in codes] == [False] * 3
    assert len({frozenset(glyph((mod / FONT).read_bytes(), code)) for code in codes} - {frozenset()}) == 3
    assert exported(troupe, "mod")[FIRST] == "ĉĝŭ"


def test_the_same_sheet_twice_changes_nothing(troupe, tmp_path):
    command = ["convert", EXAMPLE / "polish.csv", "--base", "game", "-o", "mod"]
    assert "Players must choose French" in troupe(*command).stdout
    before = contents(tmp_path)
    assert "No file changes" in troupe(*command).stdout
    assert contents(tmp_path) == before
    assert troupe.codes("check", "mod") == []
    assert troupe.json("info", "mod")["files"][0].items() >= {"events": 3, "slots": ["french"]}.items()


def test_a_later_sheet_keeps_the_lines_that_it_lacks_and_takes_them_along(apply, mod):
    apply({FIRST: "Halo", SECOND: "Biegnij"})
    apply({THIRD: "Miód"})
    assert loaded(mod)[EV1] == stock()[EV1] | {"French": [b"\aHalo", b"\aBiegnij"]}
    assert problems(apply({SECOND: "Pędź", FIRST: ""})) == []
    assert loaded(mod)[EV1]["French"] == [b"\aWhat a fine morning!", "\aPędź".encode("cp1250")]
    assert loaded(mod)[EV2]["French"][0] == "\aMiód".encode("cp1250")


def test_a_copied_line_with_plainer_signs_is_no_translation(apply, troupe, game, mod):
    put(game, {"sonic.exe": program({EV1: [("あ", "One", "a", "b", "c"), ("あ", "It’s ♪ two", "d", "e", "f")]})})
    assert problems(apply({FIRST: "Thé"})) == [("warning", "text.missing-letter")]
    assert loaded(mod)[EV1]["French"][1] == b"\aIt's  two"
    assert exported(troupe, "game", "--translated", "mod", column="translation") == {FIRST: "Thé", SECOND: ""}
    assert problems(apply({SECOND: "Deux"})) == []


@pytest.mark.parametrize("again", [{FIRST: ""}, {FIRST: "Mañana"}])
def test_another_code_page_gives_the_game_its_letters_back(apply, mod, again):
    apply({FIRST: "Dzień dobry, żółwiu"})
    apply(again)
    assert (mod / FONT).read_bytes() == STOCK_FONT
    assert loaded(mod)[EV1]["Spanish"] == stock()[EV1]["Spanish"]
    assert loaded(mod) == stock() or loaded(mod)[EV1]["French"][0] == b"\aMa\xf1ana"
    assert (loaded(mod) == stock()) == (again[FIRST] == "")


@pytest.mark.parametrize("slot", ["Spanish", "English"])
def test_slot_moves_a_translation(apply, mod, slot):
    apply({FIRST: "Hola", SECOND: "Vamos"}, "--slot", "french")
    apply({FIRST: "Hola", SECOND: "Corre"}, "--slot", slot.lower())
    assert loaded(mod)[EV1] == stock()[EV1] | {slot: [b"\aHola", b"\aCorre"]}
    assert loaded(mod)[EV2]["French"] == stock()[EV2]["French"]


def test_two_translations_share_a_mod_and_its_font(apply, troupe, mod):
    apply({FIRST: "Żółw", SECOND: "Pędź"})
    first = (mod / FONT).read_bytes()
    assert problems(apply({FIRST: "Manhã"}, "--slot", "german")) == []
    polish = loaded(mod)[EV1]["French"]
    assert polish == [f"\a{words}".encode("cp1250") for words in ("Żółw", "Pędź")]
    assert all(glyph((mod / FONT).read_bytes(), code) == glyph(first, code) for code in b"".join(polish))
    assert exported(troupe, "game", "mod", "--slot", "german")[FIRST] == "Manhã"
    assert apply({FIRST: "Manhã", SECOND: "Vá"})["subtitles"]["slot"] == "german"
    write_rows(mod.with_name("x.csv"), [{"id": FIRST, "translation": "Third"}])
    assert "French and German. Say which" in troupe.error("convert", "x.csv", "--base", "game", "-o", "mod", status=2)


def test_check_names_the_slot_and_writes_nothing(troupe, tmp_path):
    before = contents(tmp_path)
    report = troupe.json("check", EXAMPLE / "polish.csv", "--base", "game/sonic.exe", "--slot", "german")
    assert (problems(report), "must choose German" in messages(report, "text.slot")) == ([], True)
    assert contents(tmp_path) == before


def test_a_sheet_without_translations_makes_no_mod(apply, mod):
    assert apply({FIRST: " ", SECOND: "\a"})["findings"] == []
    assert not mod.exists()


def test_a_po_file_and_a_zip_give_the_same_mod(apply, troupe, tmp_path, mod):
    apply({FIRST: "Żółw\nśpi"})
    troupe("convert", "game", "--to", "text", "--translated", "mod", "-o", "x.po")
    troupe("convert", "x.po", "--base", "game", "-o", "out/mod.zip")
    shutil.unpack_archive(tmp_path / "out/mod.zip", tmp_path / "out")
    assert contents(tmp_path / "out/mod") == contents(mod)


def test_a_dub_has_the_same_subtitles_and_keeps_them(troupe, tmp_path, mod):
    sheet, take = EXAMPLE / "polish.csv", EXAMPLE / "takes/0400.opus"
    troupe("convert", sheet, "--base", "game", "--slot", "spanish", "-o", "alone")
    assert (
        "must choose Spanish" in troupe("dub", "game", take, "--text", sheet, "--slot", "spanish", "-o", "mod").stdout
    )
    troupe("dub", "game", take, "--gain", "0.5", "-o", "mod")
    assert (loaded(mod), (mod / FONT).read_bytes()) == (
        loaded(tmp_path / "alone"),
        (tmp_path / "alone" / FONT).read_bytes(),
    )
    assert loaded(mod)[EV2]["Spanish"][0] == "\aGdzie jest mój miód?".encode("cp1250")

    write_rows(tmp_path / "x.csv", [{"id": FIRST, "translation": "Привет"}])
    assert "the font lacks" in troupe.error("dub", "game", take, "--text", "x.csv", "-o", "new")
    assert "--text" in troupe.error("dub", "game", take, "--font", TYPEFACE, "-o", "new", status=2)


def test_a_script_has_the_translation(troupe):
    command = ["convert", "game", "--to", "script", "--select", "Sonic's story", "--text", EXAMPLE / "polish.csv"]
    assert [line["translation"] for line in troupe.json(*command)["lines"] if line["name"] == "0416"] == [
        "Zaczekaj na mnie! Żegnaj!"
    ]


def test_a_page_shows_the_font_s_pixels_in_the_middle_of_the_box(troupe, tmp_path):
    write_rows(tmp_path / "x.csv", [{"id": FIRST, "translation": "R"}, {"id": SECOND, "translation": "é\nb c"}])
    troupe("convert", "x.csv", "--base", "game", "--to", "pages", "--select", FIRST, "-o", "x.png")
    picture = Image.open(tmp_path / "x.png").convert("RGB")
    white = {divmod(at, picture.width)[::-1] for at, colour in enumerate(picture.getdata()) if min(colour) > 250}
    left, top = min(x for x, _ in white), min(y for _, y in white)
    letter = glyph(STOCK_FONT, ord("R"))
    assert {(x - left, y - top + min(y for _, y in letter)) for x, y in white} == letter
    assert abs(left + max(x for x, _ in white) - picture.width) < 6

    troupe("convert", "x.csv", "--base", "game", "-o", "mod")
    write_rows(tmp_path / "x.csv", [{"id": FIRST, "translation": "S"}])
    troupe("convert", "x.csv", "--base", "game", "--translated", "mod", "--to", "pages", "-o", "x.json")
    assert '"b c"' in json.dumps(json.loads((tmp_path / "x.json").read_text())["texts"][1])


def test_an_artist_s_letter_goes_into_the_font_and_stays(apply, troupe, tmp_path, mod):
    troupe("convert", "game", "--to", "font", "-o", "font.png")
    picture = Image.open(tmp_path / "font.png")
    x, y = 24 * (ord("A") % 16), 24 * (ord("A") // 16)
    assert {(i % 24, i // 24) for i in range(576) if picture.getpixel((x + i % 24, y + i // 24))[3]} == glyph(
        STOCK_FONT, 65
    )
    ImageDraw.Draw(picture).rectangle((24 * 14 + 3, 24 * 15 + 5, 24 * 14 + 4, 24 * 15 + 5), "white")
    picture.save(tmp_path / "font.png")
    troupe("convert", "font.png", "--base", "game", "--letter", "ж=0xFE", "-o", "mod")
    for words in ("ж", "żж"):
        assert problems(apply({FIRST: words})) == []
        assert loaded(mod)[EV1]["French"][0][-1] == 0xFE
        assert glyph((mod / FONT).read_bytes(), 0xFE) == {(3, 5), (4, 5)}


def test_a_character_that_code_page_932_lacks_is_reported(apply, game, mod):
    data = program({EV1: [("Xああああ", "a", "b", "c", "d"), ("い", "e", "f", "g", "h")]})
    put(game, {"sonic.exe": data.replace(b"\x82\xa0" * 4, b"\x85\x40\xb1\x87\x40\x81\x60X")})
    assert problems(apply({FIRST: "New"})) == [("warning", "text.unread-character")]
    assert (mod / "text/EV0001/Japanese.txt").read_text().splitlines()[0] == "\aX\ufffdｱ①～X"


def one_table(*pointers, texts=b""):
    return make.windows_program({EV1: struct.pack("<5I", *pointers), make.TEXTS: texts})


ARRAY = struct.pack("<2I", make.TEXTS + 8, 0)
OTHER_CODE = {0x789E50: b"\x90" * 8}


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"sonic.exe": program()[:-9]}, "sonic.exe: the file is cut short"),
        (
            {"sonic.exe": one_table(0, 0x1234, 0, 0, 0)},
            "EV0001, at 0x2c12bd8, point to 0x1234, which is not in the file",
        ),
        (
            {"sonic.exe": one_table(0, make.TEXTS, 0, 0, 0, texts=ARRAY + b"endless")},
            "have no text of up to 1000 bytes",
        ),
        ({"sonic.exe": one_table(0, 0, 0, 0, 0)}, "it has no subtitles where"),
        ({"sonic.exe": program(more=OTHER_CODE | {EV2: b"junk" * 5})}, "from the sonic.exe of the 2004 US release"),
        ({"sonic.exe": None, "Sonic Adventure DX.exe": one_table(0, 0, 0, 0, 0)}, "makes one from the Steam release"),
        ({FONT: STOCK_FONT[:-1]}, "FONTDATA1.BIN: it has 22527 bytes"),
    ],
    ids=["cut", "pointer", "string", "none", "other release", "steam", "font"],
)
def test_a_damaged_or_other_game_is_named(troupe, game, files, cause):
    put(game, {place: data for place, data in files.items() if data})
    if None in files.values():
        (game / "sonic.exe").unlink()
    assert cause in " ".join(troupe.error("convert", "game", "--to", "text", "-o", "x.csv").split())


def test_a_renamed_or_patched_program_still_serves(troupe, tmp_path):
    put(tmp_path, {"copy/backup.exe": program(more=OTHER_CODE), "copy/other.exe": program({EV1: [("a",) * 5] * 2})})
    assert exported(troupe, "copy/backup.exe")[FIRST] == "What a fine morning!"
    put(tmp_path, {"copy/SONIC.EXE": program({EV1: [("b",) * 5] * 2}, {0x789E50: bytes.fromhex("83EC285733")})})
    (tmp_path / "out.csv").unlink()
    assert exported(troupe, "copy") == {FIRST: "b", SECOND: "b"}


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("convert x.csv --base game -o game", 2, "is the game's own folder"),
        ("convert x.csv --base game -o x.iso", 2, "a folder or a .zip"),
        ("convert x.csv --base mod -o new", 2, "--base is a mod"),
        ("convert mod copy --to text -o y.csv", 2, "both have subtitles"),
        ("convert mod --to font -o y.png", 1, "the font is not among these files"),
        ("convert other --to text --slot french -o y.csv", 2, "only for Sonic Adventure"),
    ],
)
def test_a_mistake_is_named(apply, troupe, tmp_path, mod, command, status, cause):
    apply({FIRST: "Hi"})
    shutil.copytree(mod, tmp_path / "copy")
    shutil.copytree(EXAMPLE.parent / "translation/game", tmp_path / "other")
    assert cause in " ".join(troupe.error(*command.split(), status=status).split())

"""The real games' texts, fonts and boxes, against values from another reader."""

import hashlib
import json
import shutil
import struct

import numpy as np
import pytest
from evilengine_reference import assets, changed_assets
from PIL import Image
from support.sheets import TYPEFACE, problems, read_rows, translate, write_rows

pytestmark = pytest.mark.unsanitized


def expected_files(samples, ending):
    """Each with the sample that it describes."""
    folder = samples / "heavy-iron-dubbing"
    found = sorted((folder / "expected").rglob(f"*{ending}"))
    assert found
    for path in found:
        place = str(path.relative_to(folder / "expected")).removesuffix(ending)
        yield (samples if place.startswith("heavy-iron/") else folder) / place, json.loads(path.read_text())


def gather(tmp_path, *files):
    (tmp_path / "game").mkdir(exist_ok=True)
    for file in files:
        shutil.copyfile(file, tmp_path / "game" / file.name)


def test_every_text_agrees_and_comes_back_unchanged(troupe, samples, tmp_path):
    for archive, expected in expected_files(samples, ".text.json"):
        if not expected["texts"]:
            continue
        sheet = tmp_path / f"{archive.parent.name}-{archive.stem}.csv"
        rows = troupe.json("convert", archive, "--to", "text", "-o", sheet)["texts"]
        wanted = {text["id"]: text["text"].encode("latin-1").decode("cp1252") for text in expected["texts"]}
        assert {row["id"]: row["text"] for row in rows} == wanted
        # With a space added, each text that ends in words is encoded and checked afresh.
        rows = [row for row in rows if row["text"] and not row["text"].endswith("}")]
        for ending in ("", " "):
            write_rows(sheet, [{**row, "translation": row["text"] + ending} for row in rows])
            assert problems(troupe.json("convert", sheet, "--base", archive, "-o", f"out{len(ending)}.HIP")) == []
        assert (tmp_path / "out0.HIP").read_bytes() == archive.read_bytes()
        written = assets(tmp_path / "out1.HIP")
        for row in rows:
            assert not row["text"].strip() or written[int(row["id"], 16)].data[4:].rstrip(
                b"\0"
            ) == f"{row['text']} ".encode("cp1252")


def test_every_glyph_has_its_width(troupe, samples, tmp_path):
    for archive, expected in expected_files(samples, ".glyphs.json"):
        for number, texture in enumerate(["font1_sb", "font_sb", "font1_sb", "font_numbers"]):
            font = troupe.json("convert", archive, "--to", "font", "--select", number, "-o", "font.png")["font"]
            widths = {cell["code"]: cell["advance"] for cell in font["cells"]}
            assert widths == {code: width or 238 for code, width in expected[f"font{number}"]}
            alpha = np.array(Image.open(tmp_path / "font.png"))[:, :, 3]
            # The other reader widens three bits of alpha by division, and the console by repeating them.
            by_division = np.where(np.isin(alpha, [73, 146, 219]), alpha - 1, alpha)
            assert expected["alpha_sha256"][texture] in [
                hashlib.sha256(each.tobytes()).hexdigest() for each in (alpha, by_division)
            ]


def test_every_line_wraps_as_the_engine_does(troupe, samples, tmp_path):
    gather(tmp_path, samples / "heavy-iron/bfbb-xbox/font.HIP", samples / "heavy-iron-dubbing/bfbb-gamecube/boot.HIP")
    compared = 0
    for archive, expected in expected_files(samples, ".wrap.json"):
        gather(tmp_path, archive)
        pages = troupe.json("convert", "game", "--to", "pages", "--select", archive.name, "-o", "pages.json")["pages"]
        found = {text["id"]: text for text in pages}
        for text in expected:
            if found[text["id"]]["box"].startswith("DIALOG_TEXTBOX"):
                screens = [page[at : at + 3] for page in text["pages"] for at in range(0, len(page), 3) if any(page)]
                assert [[line["text"] for line in screen] for screen in found[text["id"]]["screens"]] == screens
                compared += 1
    assert compared >= 80


@pytest.mark.parametrize("font", ["heavy-iron/bfbb-xbox", "heavy-iron-dubbing/bfbb-gamecube"])
def test_spanish_and_russian_go_into_heavy_irons_real_files(troupe, samples, tmp_path, font):
    gather(tmp_path, samples / font / "font.HIP", samples / font / "hb01.HIP")
    troupe("convert", "game", "--to", "text", "-o", "text.csv")
    opening = "{sound:BOHB008_c6}{i:boattendant_name_text}"
    for mod, words, options in [
        ("es", "¿Qué año es, señor? ¡Sí!", []),
        ("ru", "Привет, Губка Боб!", ["--font", TYPEFACE]),
    ]:
        translate(tmp_path / "text.csv", {"0001A923": opening + words})
        assert problems(troupe.json("convert", "text.csv", "--base", "game", *options, "-o", mod)) == []
        assert changed_assets(tmp_path / "game/hb01.HIP", tmp_path / mod / "hb01.HIP") == {
            "boatattendant_original_begin_te"
        }
        before, after = assets(tmp_path / "game/font.HIP"), assets(tmp_path / mod / "font.HIP")
        assert {key for key in before if before[key] != after[key]} == {0xD4695054, 0x6B31F46F}
        assert all(len(before[key].data) == len(after[key].data) for key in before)
        (row,) = troupe.json("convert", mod, "--to", "text", "--select", "0001A923", "-o", f"{mod}.csv")["texts"]
        assert row["text"] == opening + words
        cells = troupe.json("convert", mod, "--to", "font", "-o", "font.png")["font"]["cells"]
        widths = {cell["letter"]: cell["advance"] for cell in cells}
        assert all(2 <= widths[letter] <= 17 for letter in ("¿¡ÑÍ" if mod == "es" else "ПИГУБ"))


def test_a_later_game_gets_two_bytes_for_an_accent(troupe, samples, tmp_path):
    archive = samples / "heavy-iron/tssm-xbox/mnuc_US.hip"
    rows = troupe.json("convert", archive, "--to", "text", "-o", "text.csv")["texts"]
    row = next(row for row in rows if row["text"].isalpha())
    translate(tmp_path / "text.csv", {row["id"]: "Été"})
    troupe("convert", "text.csv", "--base", archive, "-o", "out.hip")
    assert assets(tmp_path / "out.hip")[int(row["id"], 16)].data == struct.pack("<I", 5) + b"\x81\xc9t\x81\xe9\0\0\0"
    assert (
        troupe.json("convert", "out.hip", "--to", "text", "--select", row["id"], "-o", "back.csv")["texts"][0]["text"]
        == "Été"
    )


@pytest.fixture
def messages(samples):
    return samples / "jstudio/messages"


def messages_in(troupe, tmp_path, path):
    troupe("convert", path, "-o", "messages.json")
    document = json.loads((tmp_path / "messages.json").read_text())
    return document["encoding"], {message["id"]: message["text"] for message in document["messages"]}


def test_pikmin_2s_font_and_lines_have_their_widths(troupe, samples, messages, tmp_path):
    expected = json.loads((samples / "jstudio/expected/font.json").read_text())
    cells = troupe.json("convert", messages / "font_foreign.szs", "--to", "font", "-o", "font.png")["font"]["cells"]
    assert [[cell["left"], cell["advance"]] for cell in cells] == expected["widths"][:224]
    assert [cell["code"] for cell in cells if not cell["letter"].strip()] == expected["blank_codes"]
    sheets = np.array(Image.open(tmp_path / "font.png")).reshape(3, -1)
    assert [hashlib.sha256(sheet).hexdigest() for sheet in sheets] == [
        each["rgba_sha256"] for each in expected["sheets"]
    ]
    troupe("convert", "font.png", "--base", messages / "font_foreign.szs", "-o", "same.szs")
    assert (tmp_path / "same.szs").read_bytes() == (messages / "font_foreign.szs").read_bytes()

    gather(tmp_path, messages / "mesRes_fraUS.szs")  # Without its font, so that the carried widths count.
    for file in (messages / "mesRes_engUS.szs", tmp_path / "game/mesRes_fraUS.szs"):
        lines = [line for line in expected["lines"] if line["file"] == file.name]
        selection = [word for line in lines for word in ("--select", line["id"])]
        pages = {
            text["id"]: text["screens"]
            for text in troupe.json("convert", file, "--to", "pages", *selection, "-o", "p.json")["pages"]
        }
        widths = [pages[line["id"]][line["page"]][line["line"]]["width"] for line in lines]
        assert widths == pytest.approx([line["width"] for line in lines], abs=0.01)


def test_the_stock_french_is_a_good_translation(troupe, messages, tmp_path):
    english, french = messages / "mesRes_engUS.szs", messages / "mesRes_fraUS.szs"
    troupe("convert", english, "--to", "text", "--translated", french, "-o", "text.csv")
    assert next(row for row in read_rows(tmp_path / "text.csv") if row["id"] == "1001_00")["text"].endswith(
        "{size 120}{button A}.{page}"
    )
    findings = troupe.json("convert", "text.csv", "--base", english, "-o", "out.szs")["findings"]
    named = {finding["member"].split("(")[1][:7] for finding in findings if finding["severity"] != "note"}
    assert named == {"0598_00", "9996_00", "9998_00"}
    (encoding, written), (_, wanted) = (messages_in(troupe, tmp_path, path) for path in ("out.szs", french))
    translated = [row["id"] for row in read_rows(tmp_path / "text.csv") if row["translation"]]
    assert encoding == "windows-1252"
    assert [written[key] for key in translated] == [wanted[key] for key in translated]


def test_a_row_changes_only_its_message_and_russian_gets_cells(troupe, messages, tmp_path):
    gather(tmp_path, messages / "mesRes_engUS.szs", messages / "font_foreign.szs")
    troupe("convert", "game", "--to", "text", "--select", "1001_00", "-o", "text.csv")
    _, before = messages_in(troupe, tmp_path, "game/mesRes_engUS.szs")
    for words, options, changed in [("Louie!", [], set()), ("Привет, Луи! ¿Qué?", ["--font", TYPEFACE], {"4402_00"})]:
        translate(tmp_path / "text.csv", {"1001_00": words + " {button A}{page}"})
        assert problems(troupe.json("convert", "text.csv", "--base", "game", *options, "-o", "mod")) == []
        encoding, after = messages_in(troupe, tmp_path, "mod/mesRes_engUS.szs")
        assert {key for key in before if before[key] != after[key]} == {"1001_00", *changed}
        assert encoding == ("windows-1252" if changed else "shift-jis")
    assert after["4402_00"] == before["4402_00"].replace("ｄ", "d")
    (row,) = troupe.json("convert", "mod", "--to", "text", "--select", "1001_00", "-o", "back.csv")["texts"]
    assert row["text"] == "Привет, Луи! ¿Qué? {button A}{page}"
    cells = troupe.json("convert", "mod", "--to", "font", "-o", "font.png")["font"]["cells"]
    painted = {cell["code"]: cell["advance"] for cell in cells if cell["letter"] and cell["letter"] in "ПриветЛу"}
    assert set(painted) <= {0x7F, 0x80, 0x81, 0x8D, 0x8F, 0x90, 0x9D, 0xA4, 0xAA, 0xB8, 0xBC, 0xBD, 0xBE, 0xF0}
    assert len(painted) == 8
    assert all(14 <= advance <= 26 for advance in painted.values())

"""A translation in the boxes and fonts that a level brings itself."""

import json
import struct

import numpy as np
import pytest
from evilengine_reference import assets, changed_assets
from PIL import Image
from support import renderware as rw
from support.damage import changed, wrong_causes
from support.heavy_iron import Build, asset_id
from support.sheets import EXAMPLE, TYPEFACE, make, read_rows, write_rows

(FONT,) = (asset.data for asset in assets(EXAMPLE / "game/font.HIP").values())
LONG = "{n}".join("a" * 12)


def text_box(name, text, size=(0.5, 0.125), letter=(0.03125, 0.05), grows_to=None):
    growth = (3, 0) if grows_to is None else (2, grows_to)
    fields = struct.pack(">8xI4xI8x2f4x2f32xIf", 0x442E1337, asset_id(text), *size, *letter, *growth)
    return make.Asset(name, "DYNA", fields)


def timed_box(name, text, waits_at):
    box, sender = make.talk_box(name, asset_id("SIGN"), False, [text])
    return [box._replace(data=changed(box.data, waits_at, "B", 1)), sender]


def save(tmp_path, name, *contents):
    (tmp_path / "game").mkdir(exist_ok=True)
    (tmp_path / "game" / name).write_bytes(make.archive(contents))


def save_sheet(tmp_path, **translations):
    rows = [{"id": f"{asset_id(name):08X}", "name": name, "translation": text} for name, text in translations.items()]
    write_rows(tmp_path / "text.csv", rows)


def causes_by_text(report, causes):
    findings = [each | {"text": each["member"].rstrip(")").split(" ")[-1]} for each in report["findings"]]
    return wrong_causes(causes, findings, "text")


def test_each_kind_of_box_has_its_room_and_its_way_to_overflow(troupe, tmp_path):
    sizes = {
        "flat": {"size": (0.5, 0)},
        "huge": {"size": (9, 1)},
        "thin": {"letter": (0, 1)},
        "low": {"letter": (1, 0)},
    }
    save(tmp_path, "mnu3.HIP", make.text("shared", "a"), make.Asset("STUB", "DYNA", b"\0\0\0\0\0\x09"))
    save(
        tmp_path,
        "dock.HIP",
        *(make.text(name, "a") for name in ("sign", "grown", "timed", "voiced", *sizes)),
        make.text("long", LONG),
        text_box("SIGN_BOX", "sign"),
        text_box("SIGN", ""),
        text_box("LONG_BOX", "long"),
        text_box("GROWING", "grown", grows_to=0.22),
        text_box("SHARED_BOX", "shared"),
        *(text_box(f"{name}_BOX", name, **size) for name, size in sizes.items()),
        *timed_box("TIMED_TALK", "timed", 0x28),
        *timed_box("VOICED_TALK", "voiced", 0x2A),
        *make.talk_box("ALSO", make.DIALOG_TEXTBOX, True, ["sign", "grown"]),
    )
    troupe("convert", "game", "--to", "text", "-o", "all.csv")
    contexts = {row["name"]: row["context"] for row in read_rows(tmp_path / "all.csv")}
    assert contexts["sign"].startswith("SIGN_BOX, 2 lines. What doesn't fit is cut off.")
    assert contexts["grown"].startswith("GROWING, 4 lines.")
    assert contexts["shared"].startswith("SHARED_BOX, 2 lines.")
    assert not any("_BOX" in contexts[name] for name in sizes), "a box of no sane size is no box"

    save_sheet(tmp_path, long=LONG.replace("a", "b"), **dict.fromkeys(["sign", "timed", "voiced", "flat"], LONG))
    causes = {
        "long": "",
        "sign": "it takes 12 lines, but SIGN_BOX shows 2 and cuts off the rest",
        "timed": "it needs 6 screens of SIGN, and the original 1. TIMED_TALK turns the page by itself",
        "voiced": "VOICED_TALK turns the page by itself",
        "flat": "it takes about 12 lines, and the original 1",
    }
    assert causes_by_text(troupe.json("check", "text.csv", "--base", "game"), causes) == {}


def test_tags_that_matter_are_kept(troupe, tmp_path):
    texts = {
        "asks": ("Go?{wait:prompt=yesno}", "¿Ir?", "so the player is never asked"),
        "waits": ("a{auto_wait:2}", "b{auto_wait:3.5}", ""),
        "twice": ("{signal:1}a", "{signal:1}b{signal:1}", "{signal:1} more often than the original"),
        "by_id": (f"{{ih:{asset_id('acts'):08X}}}a", "{i:acts}b", ""),
        "inserts": ("{i:acts}a", "b", "lacks {i:acts}"),
        "foreign": ("a", "{tex:ж}b", "U+0436"),
    }
    save(
        tmp_path, "dock.HIP", make.text("acts", "{signal:2}"), *(make.text(name, row[0]) for name, row in texts.items())
    )
    save_sheet(tmp_path, **{name: row[1] for name, row in texts.items()})
    report = troupe.json("check", "text.csv", "--base", "game", status=1)
    assert causes_by_text(report, {name: row[2] for name, row in texts.items()}) == {}


def test_formats_change_the_widths_until_they_are_reset(troupe, tmp_path):
    lines = ["II", "{w*2}II", "{reset:all}II", "{w+0.03125}II{~:w}", "{f=2}I I{~:f}", "II", "{model:x}", "{c=ff}"]
    save(tmp_path, "dock.HIP", make.text("sign", "{n}".join(lines)), text_box("BOX", "sign", size=(0.5, 1)))
    troupe("convert", "game", "--to", "pages", "-o", "pages.json")
    ((screen,),) = (text["screens"] for text in json.loads((tmp_path / "pages.json").read_text())["texts"])
    plain = 2 * 20 * 5 / 18  # A character is 20 pixels wide, and an I fills 5 of its cell's 18 columns.
    assert [line["width"] for line in screen] == pytest.approx([plain, 2 * plain, plain, 2 * plain, 60, plain, 20])

    troupe("convert", "game", "--to", "pages", "-o", "page.png")
    colours = {tuple(pixel) for pixel in np.array(Image.open(tmp_path / "page.png")).reshape(-1, 4)}
    assert (70, 170, 110, 255) in colours, "a disc stands for the model"


def test_the_movie_games_loading_text_must_keep_its_length(troupe, tmp_path):
    build = Build("tssm", "gamecube")
    for size in (9, 10, 11):
        (tmp_path / f"l{size}.HIP").write_bytes(build.archive([build.text("startup_loading_text", "a" * size)]))
    findings = troupe.json("check", ".")["findings"]
    assert [(each["file"], each["code"]) for each in findings] == [("./l9.HIP", "text.limit")]


def test_new_letters_are_painted_into_the_second_font_too(troupe, tmp_path):
    save(tmp_path, "font.HIP", make.Asset("font1_sb", "RWTX", FONT), make.Asset("font_sb", "RWTX", FONT))
    save(tmp_path, "dock.HIP", make.text("sign", "a"), make.text("other", "b"))
    save_sheet(tmp_path, sign="Ñandú Ж")
    troupe("convert", "text.csv", "--base", "game/dock.HIP", "--font", TYPEFACE, "-o", "mod/")
    assert changed_assets(tmp_path / "game/font.HIP", tmp_path / "mod/font.HIP") == {
        "font1_sb",
        "font_sb",
        "troupe_letters",
    }

    # Another run keeps the first text, and draws the font file's letter again from the new file.
    first = assets(tmp_path / "mod/font.HIP")[asset_id("font1_sb")].data
    save_sheet(tmp_path, other="Ѝ", sign="Ñandú Ж")
    troupe(
        "convert", "text.csv", "--base", "game/dock.HIP", "--font", TYPEFACE.with_name("DejaVuSerif.ttf"), "-o", "mod"
    )
    assert assets(tmp_path / "mod/font.HIP")[asset_id("font1_sb")].data != first
    texts = troupe.json("convert", "game", "--to", "text", "--translated", "mod", "-o", "back.csv")["texts"]
    assert {row["name"]: row["translation"].upper() for row in texts} == {"sign": "ÑANDÚ Ж", "other": "Ѝ"}

    for name in ("1", "font_sb"):
        font = troupe.json("convert", "game", "--to", "font", "--select", name, "-o", "font.png")["font"]
        assert {"a", "A"} <= {cell["letter"] for cell in font["cells"]}
    put = ("convert", "font.png", "--base", "game", "--select", "1", "--letter", "ñ=0xFC", "-o", "art")
    assert "--letter is only for the font of the texts" in troupe.error(*put, status=2)


@pytest.mark.parametrize(
    ("texture", "cause"),
    [
        (rw.xbox_texture((4, 4), bytes(8), compression=0x0C), "texture is DXT1, but"),
        (changed(FONT, 149, "B", 2), "with mipmaps"),
        (rw.xbox_texture((64, 256), bytes(65536)), "too small for the font's cells"),
        (rw.xbox_texture((256, 64), bytes(65536)), "too small for the font's cells"),
    ],
    ids=["compressed", "mipmaps", "narrow", "low"],
)
def test_a_font_that_cannot_be_painted_stops_only_what_needs_it(troupe, tmp_path, texture, cause):
    save(tmp_path, "font.HIP", make.Asset("font1_sb", "RWTX", texture))
    save(tmp_path, "dock.HIP", make.text("sign", "a"))
    save_sheet(tmp_path, sign="b")
    (note,) = troupe.json("convert", "text.csv", "--base", "game", "-o", "mod")["findings"]
    assert note["code"] == "font.not-found" and cause in note["message"]
    assert cause in troupe.error("convert", "text.csv", "--base", "game", "--font", TYPEFACE, "-o", "mod")

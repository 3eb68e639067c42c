"""Any dialogue and any name reads back from each file that a dub writes, and is never markup or a formula there."""

import json
import random
import subprocess
import xml.etree.ElementTree as ElementTree

import pytest
from evilengine_reference import syllables, write_wav
from support.disc_images import make_gamecube
from support.heavy_iron import pcm_level
from support.sheets import read_rows
from test_dubbing_scripts import RATE, Page

PARTS = [
    *("<script>alert(1)</script>", "</td>", "<img src=x onerror=alert(1)>", "<!--", "]]>", "&amp;", "&#60;"),
    *("=1+1", "+A1", "-A1", "@SUM(1)", '"', "'", "\\", "\\n", "%s", "#~", "msgstr", ",", ";", "$(x)", "`x`", "a"),
]
PAGE_TAGS = {"html", "meta", "style", "title", "h1", "h2", "p", "small", "code", "br", "a", "div", "section", "button"}
PAGE_TAGS |= {"table", "tr", "th", "td", "audio"}


def odd_texts(seed, count, without=""):
    """Each part opens one of them."""
    parts = [part for part in PARTS if not set(part) & set(without)]
    choose = random.Random(seed).choices
    return [f"{parts[i % len(parts)]}{''.join(choose(parts, k=3))}{i}" for i in range(count)]


def as_typed(cell):
    assert cell[:1] not in set("=+-@"), "a spreadsheet would run this cell"
    return cell[1:] if cell[:1] == "'" and cell.lstrip("'")[:1] in set("=+-@") else cell


@pytest.fixture
def lines(tmp_path):
    """For each line, its name, its character and its words."""
    names = [name[:22] + f"x{i}" for i, name in enumerate(odd_texts(1, len(PARTS), without=";`~"))]
    characters = odd_texts(2, len(PARTS), without=";")
    lines = list(zip(names, characters, odd_texts(3, len(PARTS)), strict=True))
    texts = {f"t{i}": f"{{sound:{name}}}{{i:{who}_name_text}}{words}" for i, (name, who, words) in enumerate(lines)}
    (tmp_path / "game").mkdir()
    (tmp_path / "game/=a&<b>.HOP").write_bytes(pcm_level(dict.fromkeys(names, syllables(RATE, 0.1)), texts))
    return lines


def test_scripts_and_work_lists(troupe, tmp_path, lines):
    report = troupe.json("convert", "game", "--to", "script", "-o", "scripts")
    folders = {part["name"]: tmp_path / "scripts" / part["folder"] for part in report["characters"]}
    for name, who, words in lines:
        ((row,),) = map(read_rows, folders[who].glob("*.csv"))
        row = {column: as_typed(cell) for column, cell in row.items()}
        assert (row["name"], row["words"], row["level"]) == (name, words, "=a&<b>")
        (page,) = map(Page, folders[who].glob("*.html"))
        assert who in page.text and words in page.text and set(page.tags) <= PAGE_TAGS
        assert [sound.is_file() for sound in page.sounds] == [True]

    troupe("convert", "game", "-o", "voices")
    rows = [
        {column: as_typed(cell) for column, cell in row.items()} for row in read_rows(tmp_path / "voices/lines.csv")
    ]
    assert {(row["name"], row["words"]) for row in rows} == {(name, words) for name, _, words in lines}


def test_the_review(troupe, tmp_path, lines):
    folder = tmp_path / "takes/<img src=x>"
    folder.mkdir(parents=True)
    for line in troupe.json("convert", "game", "--to", "script")["lines"]:
        write_wav(folder / line["file"], RATE, syllables(RATE, 0.2))
    (folder / "<script>.zip").write_bytes(b"")
    troupe("dub", "game", "takes", "--dry-run", "--report", "a#<b>.html")
    page = Page(tmp_path / "a#<b>.html")
    assert all(text in page.text for line in lines for text in (*line, "<img src=x>", "<script>.zip"))
    assert [tag for tag in page.tags if tag not in PAGE_TAGS] == ["script"], "only the page's own player"
    assert [sound.is_file() for sound in page.sounds] == [True] * 2 * len(lines)


def test_sheets(troupe, tmp_path, lines):
    texts = {f"{{sound:{name}}}{{i:{who}_name_text}}{words}" for name, who, words in lines}
    for name in ("text.csv", "text.po"):
        troupe("convert", "game", "--to", "text", "-o", name)
    rows = [{column: as_typed(cell) for column, cell in row.items()} for row in read_rows(tmp_path / "text.csv")]
    assert {row["text"] for row in rows} == texts
    assert {row["speaker"] for row in rows} == {who for _, who, _ in lines}

    # gettext hands each entry's context and original to a program.
    show = ["sh", "-c", 'printf "%s\\0%s\\0" "$MSGEXEC_MSGCTXT" "$MSGEXEC_MSGID"']
    found = subprocess.run(["msgexec", "-i", tmp_path / "text.po", *show], capture_output=True, text=True, check=True)
    entries = found.stdout.split("\0")[2:-1]
    assert set(entries[1::2]) == texts
    assert {context[9:] for context in entries[::2]} == {"=a&<b>.HOP"}


def test_a_dolphin_mod(troupe, tmp_path):
    names = odd_texts(4, len(PARTS), without="/\\")
    make_gamecube(tmp_path / '"&.iso', dict.fromkeys(names, b"old"), size=1 << 16, game='<&"E01', title="</id>")
    troupe("extract", '"&.iso', "-o", "new")
    for path in (tmp_path / "new/files").iterdir():
        path.write_text(path.name)
    mod = tmp_path / """<a b="c">&'"""
    troupe("put", '"&.iso', "new", "--to", "dolphin", "-o", mod)

    descriptor = json.loads((mod / "dub.json").read_text())
    assert (descriptor["display-name"], descriptor["base-file"]) == (mod.name, '../"&.iso')
    root = ElementTree.parse(mod / "dub.xml").getroot()
    assert (root.find("id").get("game"), root.find("options/section/option").get("name")) == ('<&"E01', mod.name)
    files = {file.get("disc")[1:]: mod / file.get("external")[1:] for file in root.iter("file")}
    assert files.keys() == set(names)
    assert all(path.read_text() == path.name for path in files.values())

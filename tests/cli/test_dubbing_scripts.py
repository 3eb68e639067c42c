"""Scripts for the actors, the work list, and the review's page."""

import csv
import shutil
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pytest
from evilengine_reference import read_wav, syllables, write_wav
from support.heavy_iron import pcm_level

RATE = 22050
HOSTILE = '=1+1 <script>alert("x")</script> & co'


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.text, self.sounds, self.tags = "", [], []
        self.folder = path.parent
        self.feed(path.read_text())

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        if tag == "audio":
            self.sounds.append(self.folder / unquote(dict(attrs)["src"]))

    def handle_data(self, data):
        self.text += data


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def game(tmp_path):
    """Two levels, whose lines are spoken in another order than their names'."""
    (tmp_path / "game").mkdir()
    levels = {
        "aa01": {"ZED": ("ann", "Who is there?"), "MID #1": ("bob", HOSTILE), "ABE": ("ann", "Quick!{wait:1.5}")},
        "bb01": {"FAR": ("bob", "Hello.")},
    }
    for level, lines in levels.items():
        text = "{pb}".join(f"{{sound:{name}}}{{i:{who}_name_text}}{words}" for name, (who, words) in lines.items())
        sounds = {name: syllables(RATE, 1 + i / 3) for i, name in enumerate(sorted(lines))}
        (tmp_path / f"game/{level}.HOP").write_bytes(pcm_level(sounds, {"talk": text}))


def test_each_character_gets_a_sheet_a_page_and_the_old_lines(troupe, game, tmp_path):
    troupe("convert", "game", "--to", "script", "-o", "scripts")
    columns = ("name", "level", "cue", "words", "seconds", "limit", "file")
    assert [tuple(row[key] for key in columns) for row in rows_of(tmp_path / "scripts/ann/ann.csv")] == [
        ("ZED", "aa01", "", "Who is there?", "1.67", "", "ZED.wav"),
        ("ABE", "aa01", f"bob: {HOSTILE}", "Quick!", "1.00", "1.50", "ABE.wav"),
    ]
    assert rows_of(tmp_path / "scripts/bob/bob.csv")[0]["words"] == f"'{HOSTILE}"
    page = Page(tmp_path / "scripts/bob/bob.html")
    assert HOSTILE in page.text
    assert "script" not in page.tags
    assert [len(read_wav(sound)[1]) for sound in page.sounds] == [RATE * 4 // 3, RATE]
    assert "at most 1.5 s" in Page(tmp_path / "scripts/ann/ann.html").text


@pytest.mark.parametrize(
    ("words", "lines"),
    [(["ANN"], ["ZED", "ABE"]), (["bb01"], ["FAR"]), (["bob", "aa01"], ["MID #1"])],
)
def test_select_picks_characters_and_levels(troupe, game, words, lines):
    report = troupe.json("convert", "game", "--to", "script", *(f"--select={word}" for word in words))
    assert [line["name"] for line in report["lines"]] == lines


def test_a_wrong_selection_gets_a_hint(troupe, game):
    assert 'did you mean "ann"' in troupe.error("convert", "game", "--to", "script", "--select", "anne", "-o", "x")


def test_a_script_s_folder_comes_back_with_takes_and_keeps_what_people_wrote(troupe, game, tmp_path):
    troupe("convert", "game", "--to", "script", "-o", "scripts")
    assert "only the game's own lines" in troupe.error("dub", "game", "scripts", "-o", "mod")
    for number in (1, 2):
        write_wav(tmp_path / f"scripts/ann/ZED take {number}.wav", RATE, syllables(RATE, 1 + number / 3, 9000))
    (tmp_path / "scripts/ann/ann.csv").write_text("translation;name;file;take;notes\n¿Quién va?;ZED;ZED.wav;1;Angry\n")
    troupe("convert", "game", "--to", "script", "-o", "scripts")
    first, second = rows_of(tmp_path / "scripts/ann/ann.csv")
    assert (first["take"], first["notes"], first["translation"], second["name"]) == ("1", "Angry", "¿Quién va?", "ABE")
    assert "¿Quién va?" in Page(tmp_path / "scripts/ann/ann.html").text
    report = troupe.json("dub", "game", "scripts", "-o", "mod")
    assert [line["take"] for line in report["lines"]] == ["scripts/ann/ZED take 1.wav"]
    assert len(report["not_chosen"]) == 1


def test_a_translation_gives_its_words_and_its_longer_waits(troupe, game, tmp_path):
    troupe("convert", "game/aa01.HOP", "--to", "text", "-o", "text.csv")
    (row,) = rows_of(tmp_path / "text.csv")
    row["translation"] = row["text"].replace(HOSTILE, "Soy{n}yo.").replace("Quick!{wait:1.5}", "Corre!{wait:2.5}")
    with (tmp_path / "text.csv").open("w", newline="") as file:
        csv.writer(file).writerows([row.keys(), row.values()])
    troupe("convert", "game", "--to", "script", "--text", "text.csv", "-o", "scripts")
    line = rows_of(tmp_path / "scripts/ann/ann.csv")[1]
    assert (line["cue"], line["words"], line["translation"], line["limit"]) == (
        "bob: Soy yo.",
        "Quick!",
        "Corre!",
        "2.50",
    )

    write_wav(tmp_path / "ABE.wav", RATE, syllables(RATE, 2, 9000))
    assert "dub.cut-off" in troupe.codes("dub", "game", "ABE.wav", "--dry-run")
    for options in (["--text", "text.csv"], []):  # The second run finds the wait in the mod.
        assert "dub.cut-off" not in troupe.codes("dub", "game", "ABE.wav", *options, "-o", "mod")


def test_progress_and_the_page_cover_earlier_runs_too(troupe, game, tmp_path):
    write_wav(tmp_path / "FAR.wav", RATE, syllables(RATE, 1, 9000))
    write_wav(tmp_path / "takes/MID #1.wav", RATE, syllables(RATE, 3, 9000))
    troupe("dub", "game", "FAR.wav", "-o", "mod")
    for _ in range(2):  # The second time, the page's own sounds lie among the takes.
        progress = troupe.json("dub", "game", "takes", "--report", "takes/our dub.html", "-o", "mod")["progress"]
    tallies = [progress, *progress["characters"], *progress["levels"]]
    assert [(each.get("name"), each["lines_done"], each["lines"]) for each in tallies] == [
        (None, 2, 4),
        ("ann", 0, 2),
        ("bob", 2, 2),
        ("aa01", 1, 3),
        ("bb01", 1, 1),
    ]
    assert (progress["seconds_done"], progress["seconds"]) == pytest.approx((7 / 3, 5))

    page = Page(tmp_path / "takes/our dub.html")
    order = [(sound.parent.name, sound.stem) for sound in page.sounds]
    assert order == [
        ("old", "ZED"),
        ("old", "MID #1"),
        ("new", "MID #1"),
        ("old", "ABE"),
        ("old", "FAR"),
        ("new", "FAR"),
    ]
    assert np.array_equal(read_wav(page.sounds[2])[1], syllables(RATE, 3, 9000))
    assert np.array_equal(read_wav(page.sounds[5])[1], syllables(RATE, 1, 9000))
    assert HOSTILE in page.text
    assert "it lasts 3.0 s" in page.text
    assert page.tags.count("script") == 1


def test_a_dry_run_writes_only_the_page(troupe, game, tmp_path):
    write_wav(tmp_path / "FAR.wav", RATE, syllables(RATE, 1, 9000))
    before = set(tmp_path.rglob("*.*"))
    for options in (["--match-loudness"], []):
        troupe("dub", "game", "FAR.wav", "--dry-run", "--report", "r.html", *options)
    made = {path.relative_to(tmp_path).as_posix() for path in set(tmp_path.rglob("*.*")) - before}
    assert made == {"r.html", "r_files/old/FAR.wav", "r_files/new/FAR.wav"}
    assert ".html" in troupe.error("dub", "game", "FAR.wav", "--dry-run", "--report", "FAR.wav", status=2)


@pytest.mark.parametrize("frozen", ["lines-1.csv", "script-1.csv"])
def test_stored_work_lists_still_choose(troupe, root, examples, frozen):
    demo, takes = examples / "evilengine/demo.HOP", examples / "evilengine/takes"
    report = troupe.json("dub", demo, takes, root / "tests/fixtures/dubbing" / frozen, "--dry-run")
    assert [line["name"] for line in report["kept"]] == ["CAPT001"]
    assert [Path(line["take"]).name for line in report["lines"]] == ["CAPT002.opus", "MATE001.opus"]


def test_a_real_level_is_in_the_order_of_its_texts(troupe, samples, tmp_path):
    shutil.copy(samples / "heavy-iron/bfbb-gamecube/db06.HOP", tmp_path)
    assert troupe.codes("convert", "db06.HOP", "--to", "script") == ["script.no-words"]
    shutil.copy(samples / "heavy-iron-characters/bfbb-gamecube/db06.HIP", tmp_path)
    lines = troupe.json("convert", "db06.HIP", "--to", "script")["lines"]
    assert [line["character"] for line in lines] == ["Patrick"] * 10 + ["SpongeBob"] * 7
    assert {line["name"]: line["limit"] for line in lines if line["limit"]} == {"PSDB06009": 3}
    troupe("convert", "db06.HOP", "-o", "voices")
    rows = rows_of(tmp_path / "voices/lines.csv")
    assert [row["name"] for row in rows[:4]] == ["SBDB027", "PSDB06006", "SBDB028_a", "PSDB06007"]
    assert [row["kind"] for row in rows] == ["speech"] * 17 + ["effect"] * 11

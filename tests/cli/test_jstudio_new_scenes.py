"""Pikmin 2's demos.txt, and scenes that are added to it."""

import json
import re
import shutil

import pytest
from support.j3d_files import still_clip
from support.pikmin2_files import actor, assert_causes, counted, entry, scene, write

MOVIES = "user/Mukki/movie"


@pytest.fixture
def pikmin2(samples):
    return samples / "j3d/pikmin2"


@pytest.fixture
def game(examples, tmp_path):
    return shutil.copytree(examples / "jstudio/world", tmp_path / "game")


def entries(path):
    """The folder, the numbers and the map of each entry, split as the game splits them."""
    text = path.read_bytes()
    assert text.endswith(b"\n")
    count, *words = (word.decode("latin-1") for word in re.findall(rb"[^\s{}]+", re.sub(rb"#.*", b"", text)))
    starts = [i for i, word in enumerate(words) if word == "folder"]
    assert int(count) == len(starts)
    ends = [words.index("end", i) for i in starts]
    return [
        (words[i + 1], [*map(float, words[j + 1 : j + 10])], words[j + 10]) for i, j in zip(starts, ends, strict=True)
    ]


def test_the_games_list_comes_back_from_json(troupe, pikmin2, tmp_path):
    original = (pikmin2 / MOVIES / "demos.txt").read_bytes()
    troupe("convert", pikmin2 / MOVIES / "demos.txt", "-o", "demos.json")
    troupe("convert", "demos.json", "-o", "demos.txt")
    assert (tmp_path / "demos.txt").read_bytes() == original

    document = json.loads((tmp_path / "demos.json").read_text())
    document["entries"][0]["origin"][1] = 54.5
    (tmp_path / "demos.json").write_text(json.dumps(document))
    troupe("convert", "demos.json", "-o", "demos.txt")
    assert (tmp_path / "demos.txt").read_bytes() == original.replace(b" 53.000000 ", b" 54.500000 ", 1)


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace(b"\n", b"\r\n"),
        lambda text: b"\xef\xbb\xbf" + text.replace(b"(forest)", "_café".encode()),
        lambda text: text.rstrip(),
        lambda text: b"# \x83\x7b\n" + text.replace(b"(forest)", "_café".encode()),
        lambda text: text + text.partition(b"\n")[2] + b"# {the end} \x83\x7b\xff",
    ],
)
def test_a_list_comes_back_however_it_was_saved(troupe, examples, tmp_path, saved):
    text = saved((examples / "jstudio/demos.txt").read_bytes())
    (tmp_path / "in.txt").write_bytes(text)
    troupe("convert", "in.txt", "-o", "demos.json")
    troupe("convert", "demos.json", "-o", "out.txt")
    assert (tmp_path / "out.txt").read_bytes() == text


def test_the_frozen_list_still_opens(troupe, root, tmp_path):
    troupe("convert", root / "tests/fixtures/jstudio/demos-1.json", "-o", "demos.txt")
    assert entries(tmp_path / "demos.txt") == [("landing", [2, 100, 0, -200, 90, 0, 0, 3, 0], "forest")]


def test_a_scene_takes_over_a_trigger_on_one_course(troupe, pikmin2, tmp_path):
    stock, listed = pikmin2 / MOVIES / "s00_coursein/demo.szs", tmp_path / "mod" / MOVIES / "demos.txt"
    before = entries(pikmin2 / MOVIES / "demos.txt")
    for _ in range(2):
        troupe(
            "convert", stock, "--stage", pikmin2, "--add", "mine", "--trigger", "s00", "--demo", "forest", "-o", "mod"
        )
    first = [folder for folder, *_ in before].index("s00_coursein")
    (forest,) = (numbers for folder, numbers, course in before if (folder, course) == ("s00_coursein", "forest"))
    assert entries(listed) == [*before[:first], ("s00_coursein_mine", forest, "forest"), *before[first:]]
    assert (listed.parent / "s00_coursein_mine/demo.szs").read_bytes() == stock.read_bytes()
    # All of the old text is still there, comments included.
    new_entry = rb"\{\n\t\{v0.5\}\n\t\{\n\t\tfolder \ts00_coursein_mine\n.*?\n\}\n"
    rest = re.sub(new_entry, b"", listed.read_bytes(), flags=re.DOTALL).replace(b"169", b"168", 1)
    assert rest == (pikmin2 / MOVIES / "demos.txt").read_bytes()

    # A second scene joins the first. A cave's name is a trigger of its own.
    assert troupe.codes("convert", "--stage", pikmin2, "--add", "g05_find_cave_f_09", "-o", "mod") == []
    assert [folder for folder, *_ in entries(listed)][first :: len(before) + 1 - first] == [
        "s00_coursein_mine",
        "g05_find_cave_f_09",
    ]
    options = ["--add", "mine", "--trigger", "g01_pick_me", "--demo", "forest"]
    assert troupe.codes("convert", "--stage", pikmin2, *options, "-o", "mod") == ["demos.every-course"]


def test_a_new_scene_stands_on_its_map_and_is_never_overwritten_unasked(troupe, game, examples):
    add = ["--stage", "game", "--add", "mine", "--demo", "forest", "-o", "game"]
    assert troupe.codes("convert", *add) == ["demos.no-trigger"]
    assert entries(game / MOVIES / "demos.txt")[1] == ("mine", [2, 220, 0, -200, 90, 0, 15, 3, 0], "forest")
    assert troupe.codes("check", game / MOVIES / "mine", "--stage", "game") == []

    archive = game / MOVIES / "mine/demo.szs"
    troupe("convert", examples / "jstudio/landing.json", "--with", examples / "jstudio/wave.bck", *add)
    mine = archive.read_bytes()
    assert mine == (examples / "jstudio/landing.szs").read_bytes()
    assert "demos.scene-exists" in troupe.codes("convert", *add)
    assert [archive.read_bytes(), len(entries(game / MOVIES / "demos.txt"))] == [mine, 2]


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("--add mine -o mod", 2, "--stage"),
        ("--stage game --add ../up -o mod", 2, "only the letters"),
        ("--stage game --add mine --trigger landng -o mod", 2, 'did you mean "landing"'),
        ("--stage game --add mine --demo moon -o mod", 1, 'no course "moon"'),
        (f"--stage game --add {'x' * 24} --trigger landing -o mod", 1, "at most 31 bytes"),
        ("--stage game --add mine -o mod.iso", 2, "can't add files to a disc"),
    ],
)
def test_mistakes_are_named(troupe, game, arguments, status, cause):
    assert cause in troupe.error("convert", *arguments.split(), status=status)


LISTED = counted(
    entry("s00_in", "tutorial", 2, "1 0 0 0"),
    entry("s00_in", "forest", 2, "2 0 0 0"),
    entry("s01_out"),
    entry("g01_pick", "tutorial"),
    entry("g01_pick", "forest"),
)


@pytest.mark.parametrize(
    ("arguments", "want"),
    [
        ("s00_in-2", [("s00_in-2", 2, 1, "tutorial"), ("s00_in-2", 2, 2, "forest")]),
        ("a --trigger s00 --demo forest --origin 9,0,0", [("s00_in_a", 2, 9, "forest")]),
        ("a --trigger s01 --demo forest", [("s01_out_a", 4, 0, "nomap")]),
        ("a --trigger g01 --origin 9,0,0", [("g01_pick_a", 2, 9, "tutorial")]),
        ("a --demo nomap", [("a", 4, 0, "nomap")]),
        ("g05_find_cave_x --origin 9,0,0", [("g05_find_cave_x", 2, 9, "nomap")]),
    ],
)
def test_a_new_entry_follows_its_trigger(troupe, tmp_path, arguments, want):
    """The list has CRLF line ends, and none after its last entry."""
    write(tmp_path, {f"game/{MOVIES}/demos.txt": LISTED.replace("\n", "\r\n").rstrip()})
    troupe("convert", "--stage", "game", "--add", *arguments.split(), "-o", "mod")
    listed = tmp_path / "mod" / MOVIES / "demos.txt"
    assert re.findall(rb"[^\r]\n", listed.read_bytes()) == []
    listed.write_bytes(listed.read_bytes() + b"\n")
    added = [(folder, *numbers[:2], course) for folder, numbers, course in entries(listed) if folder == want[0][0]]
    assert added == want


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--add s01_out --trigger s01_out", "is the trigger's own folder"),
        ("--add a --trigger s0", "could mean s00_in or s01_out"),
        ("--add a --trigger s00 --demo last", 'plays on no map "last"'),
        ("--add a --trigger s00 --origin 1,2,3", "so --origin needs --demo MAP"),
        ("--add a~", "only the letters"),
        ("a.json a.json --add a", "--add takes one scene"),
    ],
)
def test_an_unclear_trigger_is_refused(troupe, tmp_path, arguments, cause):
    write(tmp_path, {f"game/{MOVIES}/demos.txt": LISTED, "a.json": scene()})
    assert cause in troupe.error("convert", *arguments.split(), "--stage", "game", "-o", "mod", status=2)


def test_a_new_scene_finds_its_clips_where_they_are_in_its_archive(troupe, tmp_path, game):
    """The JSON lists them in another order."""
    steps = [{"set": {"clip": "b.bck"}}, {"wait": 9}]
    document = scene(actor("*orima", *steps), files=["a.bck", "b.bck", "demo.stb"])
    write(tmp_path, {"x.json": document, "a.bck": still_clip(11, 1), "b.bck": still_clip(11, 2)})
    troupe("convert", "x.json", "--with", "b.bck", "--with", "a.bck", "--stage", "game", "--add", "mine", "-o", "mod")
    assert "plays b.bck" in troupe("info", f"mod/{MOVIES}/mine/demo.szs").stdout
    assert 'no file "b.bck"' in troupe.error("convert", "x.json", "--stage", "game", "--add", "mine", "-o", "mod")


def test_what_would_break_the_list_is_refused(troupe):
    """A name can't bring a word, a comment or a brace of its own into the game's file."""

    def listed(**fields):
        return {"schema": "troupe.demos/1", "entries": [{"folder": "a", **fields}]}

    names = ["", "a b", "a\nend", "a#", "{{a", "a}", "end", "folder", "demo_name"]
    cases = [("must be one word", listed(name=name)) for name in names]
    cases += [
        ("its origin is too far away", listed(origin=[2e9, 0, 0, 0])),
        ("its source holds more than one entry", listed(source=entry("a") * 2)),
        ('its source has no place for "16"', listed(source=entry("a").replace("0 15 3 0 ", ""), draw_flags=16)),
    ]
    assert_causes(troupe, "demos.json", cases)


def test_a_list_is_read_as_the_game_reads_it(troupe, tmp_path):
    """It stops at the number at the top, and passes over words that it doesn't know."""
    odd = (
        entry("a").replace("{ folder", "{ note folder").replace("a(nomap)", "two words").replace(" nomap", " 7 forest")
    )
    text = f"1 {odd}" + entry("b")
    saved = {f"{name}/demos.txt": f"\ufeff{text}".encode(name) for name in ("utf-8", "utf-16-le", "utf-16-be")}
    for file in troupe.json("info", *write(tmp_path, saved))["files"]:
        assert [(each["folder"], each["name"], each["map"]) for each in file["demos"]] == [("a", "two words", "forest")]

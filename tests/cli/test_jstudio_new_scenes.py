"""Pikmin 2's demos.txt, and scenes that are added to it."""

import json
import re
import shutil

import pytest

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

    scene = game / MOVIES / "mine/demo.szs"
    troupe("convert", examples / "jstudio/landing.json", "--with", examples / "jstudio/wave.bck", *add)
    mine = scene.read_bytes()
    assert mine == (examples / "jstudio/landing.szs").read_bytes()
    assert "demos.scene-exists" in troupe.codes("convert", *add)
    assert [scene.read_bytes(), len(entries(game / MOVIES / "demos.txt"))] == [mine, 2]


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

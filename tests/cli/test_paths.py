"""A path reaches into archives at any depth: as an input, in an option, and as the output."""

import json
import shutil

import pytest


def wrap(troupe, examples, name, *members):
    """Makes an archive with the example's scene and these files."""
    troupe("convert", examples / "jstudio/shrine.stb", *(w for m in members for w in ("--with", m)), "-o", name)


def unpack(troupe, *steps):
    """Reaches a member by extracting one archive after another, with no path into any."""
    path = steps[0]
    for number, name in enumerate(steps[1:]):
        folder = f"unpacked{number}"
        shutil.rmtree(troupe.folder / folder, ignore_errors=True)
        troupe("extract", path, "-o", folder)
        path = f"{folder}/{name}"
    return (troupe.folder / path).read_bytes()


@pytest.fixture
def nested(troupe, examples, tmp_path):
    """outer.szs holds inner.szs, which holds b.hop; beside inner.szs lie scene.szs and text.szs."""
    shutil.copy(examples / "evilengine/demo.HOP", tmp_path / "b.hop")
    shutil.copy(examples / "jstudio/landing.szs", tmp_path / "scene.szs")
    shutil.copy(examples / "jstudio/messages.szs", tmp_path / "text.szs")
    wrap(troupe, examples, "inner.szs", "b.hop")
    wrap(troupe, examples, "outer.szs", "inner.szs", "scene.szs", "text.szs")


def test_an_input_and_an_option_reach_any_depth(troupe, nested):
    plain = troupe.json("play", "scene.szs", "--messages", "text.szs")
    assert plain != troupe.json("play", "scene.szs")
    assert troupe.json("play", "outer.szs/scene.szs", "--messages", "outer.szs/text.szs") == plain
    assert troupe.json("play", "outer.szs/scene.szs/demo.stb") == troupe.json("play", "scene.szs/demo.stb")
    assert (
        troupe.json("play", "outer.szs/INNER.szs/b.hop/DEMO.jaw data")["ticks"] == troupe.json("play", "b.hop")["ticks"]
    )


def test_an_output_rebuilds_each_wrapper_and_keeps_the_outer_file(troupe, nested, examples, tmp_path):
    before = (tmp_path / "outer.szs").read_bytes()
    take = [examples / "evilengine/hello.wav", "--as", "CAPT001"]
    troupe("dub", "b.hop", *take, "-o", "expected.hop")
    troupe("dub", "outer.szs/inner.szs/b.hop", *take, "-o", "outer.szs/inner.szs/b.hop")
    assert unpack(troupe, "outer.szs", "inner.szs", "b.hop") == (tmp_path / "expected.hop").read_bytes()
    assert unpack(troupe, "outer.szs", "scene.szs") == (tmp_path / "scene.szs").read_bytes()
    assert (tmp_path / "outer.szs.bak").read_bytes() == before


def test_writing_what_is_there_changes_no_byte(troupe, nested, tmp_path):
    before = (tmp_path / "outer.szs").read_bytes()
    troupe("convert", "scene.szs", "-o", "scene.json")
    troupe("convert", "scene.json", "-o", "outer.szs/scene.szs/demo.stb")
    assert (tmp_path / "outer.szs").read_bytes() == before


def test_an_asset_and_a_new_member_can_be_outputs(troupe, nested, examples, tmp_path):
    voice = examples / "evilengine/hello.wav"
    troupe("lipsync", voice, "-o", "expected.jaw")
    troupe("lipsync", voice, "--to", "jaw", "-o", "outer.szs/inner.szs/b.hop/DEMO.jaw data")
    troupe("lipsync", voice, "-o", "outer.szs/new.jaw")
    expected = (tmp_path / "expected.jaw").read_bytes()
    assert unpack(troupe, "outer.szs", "inner.szs", "b.hop", "DEMO.jaw data") == expected
    assert unpack(troupe, "outer.szs", "new.jaw") == expected
    assert "troupe put" in troupe.error("lipsync", voice, "-o", "b.hop/new.jaw")


def test_an_instance_of_a_level_is_read_and_written_by_path(troupe, examples, tmp_path):
    troupe("convert", examples / "oni", "-o", "level0_Alpha.dat")
    member = "level0_Alpha.dat/TRAMrivet_kick.oni"
    frames = {
        name: troupe.json("play", examples / "oni/TRBSrivet.oni", examples / f"oni/TRAMrivet_{name}.oni")["ticks"]
        for name in ("kick", "walk")
    }
    assert frames["kick"] != frames["walk"]
    assert troupe.json("play", examples / "oni/TRBSrivet.oni", member)["ticks"] == frames["kick"]
    troupe("convert", examples / "oni/TRAMrivet_walk.oni", "-o", member)
    assert troupe.json("play", "level0_Alpha.dat", "--select", "TRAMrivet_kick")["ticks"] == frames["walk"]


def test_a_path_looks_through_compression(troupe, examples, tmp_path):
    plain = (examples / "evilengine/demo.HOP").read_bytes()
    literals = b"".join(b"\xff" + plain[at : at + 8] for at in range(0, len(plain), 8))
    (tmp_path / "packed.szs").write_bytes(b"Yaz0" + len(plain).to_bytes(4, "big") + bytes(8) + literals)
    assert troupe.json("info", "packed.szs/DEMO.jaw data")["files"][0]["format"] == "jaw"
    troupe("lipsync", examples / "evilengine/hello.wav", "--to", "jaw", "-o", "packed.szs/DEMO.jaw data")
    assert (tmp_path / "packed.szs").read_bytes().startswith(b"Yaz0")
    assert len(troupe.json("info", "packed.szs/DEMO.jaw data")["files"][0]["tables"][0]["curves"]) == 1


def test_the_inside_of_an_archive_is_a_folder(troupe, nested):
    report = troupe.json("check", "outer.szs/inner.szs/")
    assert report["checked"] == 2
    assert [file["path"] for file in troupe.json("info", "outer.szs")["files"]] == ["outer.szs"]


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("outer.szs/inner.szs/b.hip", 'did you mean "b.hop"'),
        ("outer.szs/iner.szs/b.hop", "no such file"),
        ("outer.szs/demo.stb/x", "outer.szs/demo.stb: this is not an archive"),
    ],
)
def test_a_wrong_path_is_named(troupe, nested, path, message):
    assert message in troupe.error("info", path)


def test_a_name_that_a_job_makes_never_leads_into_an_archive(troupe, nested, tmp_path):
    before = (tmp_path / "scene.szs").read_bytes()
    troupe.error("extract", "scene.szs", "text.szs", "-o", ".")
    assert (tmp_path / "scene.szs").read_bytes() == before


def test_nesting_past_the_limit_is_refused(troupe, examples, tmp_path):
    shutil.copy(examples / "jstudio/landing.szs", tmp_path / "0.arc")
    for depth in range(1, 9):
        wrap(troupe, examples, f"{depth}.arc", f"{depth - 1}.arc")
    deepest = [f"{depth}.arc" for depth in range(8, -1, -1)]
    assert (
        json.loads(troupe("info", "/".join([*deepest[1:], "demo.stb"]), "--json").stdout)["files"][0]["format"] == "stb"
    )
    assert "9 archives inside one another is past troupe's limit of 8" in troupe.error(
        "info", "/".join([*deepest, "demo.stb"])
    )

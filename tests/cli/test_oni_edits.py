"""Small edits from the command line, what is said of mistakes in them, and Oni's limits."""

import json
import shutil

import pytest
from support.glb import Glb
from support.oni_reference import BONES
from test_limits import cap_memory

BODY = "rivet/TRBSrivet.oni"


@pytest.fixture(autouse=True)
def rivet(examples, tmp_path):
    return shutil.copytree(examples / "oni", tmp_path / "rivet")


def write_document(path, *instances):
    path.write_text(json.dumps({"schema": "troupe.oni/1", "instances": instances}))


def test_an_offset_is_that_edit_to_the_json(troupe, tmp_path):
    body = json.loads(troupe("convert", BODY, "--to", "json").stdout)
    for instance in body["instances"]:
        if instance["tag"] == "TRTA":
            instance["translations"][BONES.index("head")] = [1.5, 0, -0.25]
            instance["translations"][BONES.index("mid")] = [2, 0, 0]
    (tmp_path / "edited.json").write_text(json.dumps(body))
    troupe("convert", "edited.json", "-o", "expected.oni")
    troupe("convert", BODY, "--offset", "Head=1.5, 0, -0.25", "--offset", "mid=2,0,0", "-o", "moved.oni")
    assert (tmp_path / "moved.oni").read_bytes() == (tmp_path / "expected.oni").read_bytes()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (f"{BODY} --offset head=1,2 -o x.oni", "three numbers"),
        (f"{BODY} --offset head=1,2,1e99 -o x.oni", "three numbers"),
        (f"{BODY} --offset 1,2,3 -o x.oni", "three numbers"),
        (f"{BODY} --offset haed=1,2,3 -o x.oni", "head"),
        (f"{BODY} --offset head=1,2,3 -o x.glb", "write that first"),
        ("rivet/ONCCrivet.oni --offset head=1,2,3 -o x.oni", "a TRBS or a TRCM"),
    ],
)
def test_a_bad_offset_is_explained(troupe, arguments, cause):
    assert cause in troupe.error("convert", *arguments.split(), status=2)


def test_an_export_without_animations_misses_none(troupe, tmp_path):
    report = troupe.json("convert", "rivet/ONCCrivet.oni", "--no-animations", "-o", "x.glb")
    assert (report["animations"], report["textures"], report["findings"]) == (0, 6, [])
    assert "animations" not in Glb(tmp_path / "x.glb").json


def test_an_export_finds_its_way_back_to_a_folder(troupe, tmp_path):
    troupe("convert", "rivet/ONCCrivet.oni", "--select", "rivet_kick", "-o", "x.glb")
    troupe("convert", "x.glb", "-o", "alone/")
    assert (tmp_path / "alone/TRAMrivet_kick.oni").exists()

    troupe("convert", "x.glb", "rivet/TRAMrivet_kick.oni", "-o", "with/")
    assert [path.name for path in (tmp_path / "with").glob("TRAM*")] == ["TRAMrivet_kick.oni"]


def test_a_misspelt_tag_is_named(troupe, tmp_path):
    write_document(tmp_path / "x.json", {"tag": "TRAK", "name": "TRACx", "animations": []})
    message = troupe.error("convert", "x.json", "-o", "x.oni")
    assert "/instances/0/tag" in message
    assert "TRAK" in message


@pytest.mark.parametrize(("name", "cause"), [("TRAC\0x", "holds a NUL"), ("TRACコノコ", "U+30B3")])
def test_a_name_that_the_game_cannot_hold_is_placed(troupe, tmp_path, name, cause):
    write_document(tmp_path / "x.json", {"name": name})
    write_document(tmp_path / "y.json", {"name": "TRACy", "parent": name})
    for file, place in (("x.json", "/instances/0/name"), ("y.json", "/instances/0/parent")):
        message = troupe.error("convert", file, "-o", "x.oni")
        assert place in message
        assert cause in message


def test_a_mere_listing_is_warned_of(troupe, tmp_path):
    troupe("convert", "rivet", "-o", "level0_a.dat")
    (tmp_path / "level0_a.raw").unlink()
    findings = troupe.json("convert", "level0_a.dat", "-o", "x.json")["findings"]
    assert [finding["code"] for finding in findings] == ["level.only-listed"]


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    ("instance", "count", "limit"),
    [({"tag": "TRAC"}, 250_000, "instances"), ({"tag": "TXCA", "spare": 60 << 20}, 100, "bytes of instances")],
)
def test_a_limit_is_named(troupe, tmp_path, instance, count, limit):
    write_document(tmp_path / "x.json", *[instance] * count)
    message = troupe("convert", "x.json", "-o", "x.oni", status=1, preexec_fn=cap_memory).stderr
    assert f"{limit} is past troupe's limit" in message

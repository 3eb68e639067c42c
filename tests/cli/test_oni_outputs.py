"""Levels, packages and collections that are there already, and instances that are not what they seem."""

import json
import shutil
import zipfile

import pytest
from support.oni_reference import document, subject

PUNCH, KICK, TRAC = (f"rivet/{name}.oni" for name in ("TRAMrivet_punch", "TRAMrivet_kick", "TRACrivet"))
LEVEL = "oni/common/level0_Final"

pytestmark = pytest.mark.usefixtures("rivet")


def moves(troupe, trac):
    return [entry["animation"] for entry in subject(troupe, trac)["animations"]]


def test_a_package_grows_where_its_author_put_things(troupe, tmp_path):
    add = ["--trac", TRAC, "--to", "mod", "-o", "24000A"]
    assert troupe.codes("convert", KICK, "--as", "one", *add) == []
    own = tmp_path / "24000A" / LEVEL / "lists"
    own.mkdir()
    shutil.move(own.parent / "TRACrivet.oni", own)

    (tmp_path / "src").mkdir()
    shutil.copy(tmp_path / KICK, tmp_path / "src/TRAMtwo.oni")
    for name in ("ONCCa.oni-patch", "notes.doc", "level0_A.raw", "level0_A.sep"):
        (tmp_path / "src" / name).write_bytes(b"\1\2")
    findings = troupe.json("convert", "src", *add)["findings"]
    assert [each["file"] for each in findings if "src" in each["file"]] == ["src/notes.doc"]
    assert moves(troupe, own / "TRACrivet.oni")[5:] == ["TRAMone", "TRAMtwo"]
    assert (tmp_path / "24000A/patches/common/level0_Final/ONCCa.oni-patch").read_bytes() == b"\1\2"
    assert troupe.json("info", "24000A/Mod_Info.cfg")["files"][0]["settings"]["NameOfMod"] == "A"
    assert troupe.codes("check", f"24000A/{LEVEL}/TRAMone.oni") == []


def test_a_zip_from_a_mac_is_checked_without_its_extra_files(troupe, tmp_path):
    troupe("convert", PUNCH, "--to", "mod", "-o", "24000A.zip")
    with zipfile.ZipFile(tmp_path / "24000A.zip", "a") as package:
        package.writestr(f"__MACOSX/24000A/{LEVEL}/._TRAMrivet_punch.oni", "junk")
        package.writestr("readme.txt", "Hello")
    assert troupe.codes("check", "24000A.zip") == []
    troupe("convert", KICK, "-o", "24000A.zip")
    assert zipfile.ZipFile(tmp_path / "24000A.zip").read("24000A/readme.txt") == b"Hello"


def test_an_earlier_collection_gains_what_the_given_one_has_gained(troupe, tmp_path):
    old = document(troupe, TRAC)
    old["instances"][0]["animations"] = [{"animation": "TRAMmine"}]
    (tmp_path / "mod").mkdir()
    (tmp_path / "mod/TRACrivet.json").write_text(json.dumps(old))
    given = document(troupe, TRAC)
    given["instances"][0]["animations"] = [{"animation": None}, {"animation": "TRAMnew", "weight": 7}]
    (tmp_path / "TRACrivet.json").write_text(json.dumps(given))
    for _ in range(2):
        troupe("convert", PUNCH, "--trac", "TRACrivet.json", "-o", "mod/TRAMrivet_punch.json")
        assert moves(troupe, "mod/TRACrivet.json") == ["TRAMmine", "TRAMnew", "TRAMrivet_punch"]
    assert subject(troupe, "mod/TRACrivet.json")["animations"][1]["weight"] == 7


def test_a_level_is_several_files_whose_case_stays(troupe, tmp_path):
    troupe("convert", PUNCH, "-o", "level0_A.dat")
    (tmp_path / "level0_A.raw").rename(tmp_path / "level0_A.RAW")
    troupe("put", "level0_A.dat", KICK, "-o", "level0_A.dat")
    assert not (tmp_path / "level0_A.raw").exists()
    assert "standard output" in troupe.error("convert", "level0_A.dat", "--to", "dat", "-o", "-", status=2)

    troupe("put", "level0_A.dat", TRAC, "-o", "all.json")
    instances = json.loads((tmp_path / "all.json").read_text())["instances"]
    assert [each["name"] for each in instances if not each.get("placeholder")] == [
        "TRAMrivet_punch",
        "TRAMrivet_kick",
        "TRACrivet",
    ]
    assert document(troupe, "all.json")["instances"] == instances
    assert "has no members" in troupe.error("extract", "all.json", "-o", "out")


def test_a_path_into_a_level_adds_or_replaces_its_own_kind(troupe):
    troupe("convert", PUNCH, "-o", "level0_A.dat")
    troupe("convert", KICK, "-o", "level0_A.dat/TRAMnew.oni")
    assert subject(troupe, "level0_A.dat/TRAMnew.oni")["type"] == "Kick"
    assert "a TRAC can't take the place of TRAMnew" in troupe.error("convert", TRAC, "-o", "level0_A.dat/TRAMnew.oni")
    troupe("convert", "level0_A.dat", "--select", "TRAMnew", "-o", "level0_B.dat")
    assert [each["name"] for each in troupe.json("info", "level0_B.dat")["files"][0]["members"]] == ["TRAMnew"]


def test_extract_leaves_out_a_type_that_oni_lacks(troupe, tmp_path):
    troupe("convert", PUNCH, KICK, "-o", "level0_A.dat")
    level = tmp_path / "level0_A.dat"
    level.write_bytes(level.read_bytes().replace(b"MART", b"XXXX", 1))
    assert troupe.codes("extract", level, "-o", "out") == ["level.unknown-type"]
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["TRAMrivet_kick.oni"]


def test_a_large_level_is_listed_with_a_checksum_that_sees_its_parts(troupe, tmp_path):
    troupe("convert", PUNCH, "-o", "level0_A.dat")
    raw, sums = bytearray((tmp_path / "level0_A.raw").read_bytes().ljust(5 << 20, b"\0")), set()
    for _ in range(2):
        raw[32] ^= 1
        (tmp_path / "level0_A.raw").write_bytes(raw)
        sums.add(document(troupe, "level0_A.dat")["listing"][0]["checksum"])
    assert len(sums) == 2


def test_a_file_that_is_not_what_its_name_says(troupe, rivet, tmp_path):
    shutil.copy(tmp_path / PUNCH, rivet / "TXMPrivet_head.oni")
    (finding,) = troupe.json("convert", "rivet/TRBSrivet.oni", "-o", "x.glb")["findings"]
    assert 'it holds a TRAM, but its name is "TXMPrivet_head"' in finding["message"]
    play = ["play", "rivet/TRBSrivet.oni", PUNCH, "--after"]
    (tmp_path / "notes.txt").write_text("Hello")
    assert "notes.txt: this is not a .oni file" in troupe.error(*play, "notes.txt")
    assert "lost.oni" in troupe.error(*play, "lost.oni")
    troupe("convert", KICK, "-o", "level0_A.dat")
    assert "a TRAM is needed here" in troupe.error(*play, "level0_A.dat")

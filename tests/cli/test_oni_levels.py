"""Whole levels: every type of instance, patches that keep the other bytes, and the names of plug-ins."""

import json
import re
import shutil
import struct

import pytest
from support.oni_levels import Level, digest, read_table
from support.oni_reference import descriptors, document, subject

PUNCH, KICK, BODY = (f"rivet/{name}.oni" for name in ("TRAMrivet_punch", "TRAMrivet_kick", "TRBSrivet"))
SAMPLE_LEVELS = [f"{folder}/level7_Final.dat" for folder in ("all_types_pc", "all_types_mac", "rare_types")]


@pytest.fixture(autouse=True)
def rivet(examples, tmp_path):
    return shutil.copytree(examples / "oni", tmp_path / "rivet")


def write_document(path, *instances):
    path.write_text(json.dumps({"schema": "troupe.oni/1", "instances": instances}))


def expect_same(ours, index, original, wanted, at):
    """Follows an instance and its unnamed descendants in both files."""
    entry = wanted[at]
    assert ours.instances[index][0] == entry["tag"]
    assert ours.plain_bytes(index)[: entry["used"]] == original.plain_bytes(at)[: entry["used"]], entry
    parts = sorted(ours.parts(index).items())
    assert [digest(data[:size]) for (_, data), (_, _, size, _) in zip(parts, entry.get("parts", []), strict=True)] == [
        part[3] for part in entry.get("parts", [])
    ]
    links = ours.links(index)
    assert sorted(links) == sorted(offset for offset, _ in entry.get("links", []))
    for offset, target in entry.get("links", []):
        if "name" in wanted[target]:
            assert ours.instances[links[offset]][1] == wanted[target]["name"]
        else:
            expect_same(ours, links[offset], original, wanted, target)


def expect_level(path, samples, level):
    table = read_table(samples)
    wanted = json.loads((samples / "oni-levels/expected/instances.json").read_text())[level]
    ours, original = Level(path, table), Level(samples / "oni-levels" / level, table)
    assert ours.named.keys() == original.named.keys()
    for name, at in original.named.items():
        expect_same(ours, ours.named[name], original, wanted, at)
    return ours


@pytest.mark.parametrize("level", SAMPLE_LEVELS)
def test_every_type_survives_extraction_and_json(troupe, samples, tmp_path, level):
    original = samples / "oni-levels" / level
    assert troupe.codes("extract", original, "-o", "parts") == []
    layout = troupe.json("info", original)["files"][0]["layout"]
    troupe("convert", "parts", "--to", "json", "-o", "json/")
    troupe("convert", "json", "--layout", layout, "-o", "level7_Final.dat")
    ours = expect_level(tmp_path / "level7_Final.dat", samples, level)
    count, names, types = struct.unpack_from("<3I", ours.data, 0x14)
    for checksum, tag, _ in struct.iter_unpack("<Q4sI", ours.data[0x40 + 20 * count + 8 * names :][: 16 * types]):
        assert checksum == int(ours.types[tag[::-1].decode()]["checksum"], 16)

    troupe("convert", original, "-o", "whole.json")
    troupe("convert", "whole.json", "-o", "again/level7_Final.dat")
    for path in (tmp_path / "again").iterdir():
        assert path.read_bytes() == (original.parent / path.name).read_bytes()


@pytest.mark.parametrize("level", SAMPLE_LEVELS)
def test_every_type_can_be_put(troupe, samples, tmp_path, level):
    original = samples / "oni-levels" / level
    troupe("extract", original, "-o", "parts")
    troupe("put", original, "parts", "-o", "same/level7_Final.dat")
    assert (tmp_path / "same/level7_Final.dat").read_bytes() == original.read_bytes()
    layout = troupe.json("info", original)["files"][0]["layout"]
    troupe("convert", "parts", "--select", min(Level(original, []).named), "--layout", layout, "-o", "level7_Final.dat")
    troupe("put", "level7_Final.dat", "parts", "-o", "level7_Final.dat")
    expect_level(tmp_path / "level7_Final.dat", samples, level)
    codes = troupe("check", "level7_Final.dat", status=troupe_status(troupe, original)).stdout
    assert "level.unsorted-names" not in codes and "level.count-mismatch" not in codes


def troupe_status(troupe, level):
    """The samples' fields are random, so some of their instances are rightly errors."""
    return int("TRAM" in troupe.json("info", level)["files"][0]["tags"])


def test_extraction_is_onisplits_except_where_that_loses_data(troupe, samples, tmp_path):
    table, folder = read_table(samples), samples / "oni-levels"
    troupe("extract", folder / SAMPLE_LEVELS[0], "-o", "ours")
    troupe("extract", folder / SAMPLE_LEVELS[1], "--select", "SNDDsample", "-o", "mac")
    shutil.copy(tmp_path / "mac/SNDDsample.oni", tmp_path / "ours/SNDDsample_mac.oni")
    dropped = {
        "ONLV": {"ONMA", "ONFA", "ONTA", "AITR", "ONSA", "OBDC"},
        "OFGA": {"OBLS"},
        "TRIG": {"OBLS"},
        "TURR": {"OBLS"},
    }

    def compare(ours, a, theirs, b):
        tag = ours.instances[a][0]
        assert tag == theirs.instances[b][0]
        if tag in ("AKDA", "AGDB") or ours.instances[a][3] == 0:
            assert tag in ("AKDA", "AGDB") or ours.instances[a][1] == theirs.instances[b][1]
            return
        size = ours.used(a)
        links = {at: to for at, to in ours.links(a).items() if ours.instances[to][0] not in dropped.get(tag, ())}
        assert links.keys() == theirs.links(b).keys()
        if tag != "TRAM":
            # OniSplit resets padding and run-time fields: to 0, or to what the game starts them with.
            reset = {"ONCP": 0x5F, "WMDD": 1}.get(tag, 0xFF if tag in ("AKVA", "Impt", "Mtrl", "ONCC", "ONIA") else 0)
            pairs = zip(ours.plain_bytes(a)[:size], theirs.plain_bytes(b)[:size], strict=True)
            assert all(other in (own, 0, reset) for own, other in pairs), tag
            assert {at: data[:8] for at, data in ours.parts(a).items()} == {
                at: data[:8] for at, data in theirs.parts(b).items()
            }
        for at, to in links.items():
            compare(ours, to, theirs, theirs.links(b)[at])

    paths = [path for path in (folder / "onisplit_export").iterdir() if path.name != "AGDBsample.oni"]
    assert sorted(path.name for path in paths) == sorted(path.name for path in (tmp_path / "ours").iterdir())
    for path in paths:
        compare(Level(tmp_path / "ours" / path.name, table), 0, Level(path, table), 0)


def test_a_sound_never_changes_its_layout(troupe, samples):
    level = samples / "oni-levels" / SAMPLE_LEVELS[1]
    assert "SNDDsample is a sound in the mac layout" in troupe.error(
        "convert", level, "--layout", "pc", "-o", "level7_Final.dat"
    )
    troupe("extract", level, "--select", "SNDDsample", "--select", "BINAsample", "-o", "mac")
    assert "--layout mac" in troupe.error("convert", "mac", "--layout", "pc", "-o", "level0_A.dat")
    troupe("convert", "mac", "--layout", "mac", "-o", "level0_A.dat")
    troupe("convert", "mac/BINAsample.oni", "-o", "level0_B.dat")
    assert subject(troupe, "level0_B.dat")["parts"] == subject(troupe, "mac/BINAsample.oni")["parts"]


def instances_in(path):
    data = path.read_bytes()
    return [(tag, name, data[start : start + size]) for tag, name, start, size in descriptors(data)]


def test_put_keeps_all_other_bytes(troupe, tmp_path):
    troupe("convert", "rivet", "-o", "old/level0_Final.dat")
    troupe("put", "old/level0_Final.dat", KICK, "--as", "rivet_punch", "-o", "level0_Final.dat")
    old, new = (instances_in(tmp_path / folder / "level0_Final.dat") for folder in ("old", ""))
    assert [a[1] for a, b in zip(old, new, strict=True) if a != b] == ["TRAMrivet_punch"]
    assert (tmp_path / "level0_Final.dat").stat().st_size == (tmp_path / "old/level0_Final.dat").stat().st_size
    assert (tmp_path / "level0_Final.raw").read_bytes().startswith((tmp_path / "old/level0_Final.raw").read_bytes())
    assert subject(troupe, "level0_Final.dat/TRAMrivet_punch")["rotations"] == subject(troupe, KICK)["rotations"]

    # A new name and a new type grow all three tables, and a body takes the numbers of the one that it replaces.
    write_document(tmp_path / "ONCVx.json", {"name": "ONCVx", "parent": "ONCVother"})
    troupe("convert", BODY, "--offset", "head=2,0,0", "-o", "TRBSrivet.oni")
    troupe("put", "level0_Final.dat", "ONCVx.json", "TRBSrivet.oni", "-o", "level0_Final.dat")
    grown = instances_in(tmp_path / "level0_Final.dat")
    assert [a[0] for a, b in zip(new, grown, strict=False) if a != b] == ["TRTA"]
    assert [name for _, name, _ in grown[len(new) :]] == ["ONCVx", "ONCVother"]
    assert troupe.codes("check", "level0_Final.dat") == []
    assert troupe.codes("extract", "level0_Final.dat", "-o", "all") == []


def test_an_instance_that_two_share_is_not_changed_for_the_other(troupe, tmp_path):
    shared = [{"name": f"OPge{name}", "spare": 8, "links": [[12, "#7"]]} for name in "ab"] + [{"tag": "IGPA", "id": 7}]
    (tmp_path / "level.json").write_text(json.dumps({"schema": "troupe.oni-level/1", "instances": shared}))
    troupe("convert", "level.json", "-o", "level1_Final.dat")
    write_document(
        tmp_path / "OPgea.json", shared[0], {"tag": "IGPA", "id": 7, "spare": 24, "padding": {"data": [[8, "ff"]]}}
    )
    troupe("put", "level1_Final.dat", "OPgea.json", "-o", "level1_Final.dat")
    assert ["padding" in document(troupe, f"level1_Final.dat/OPge{name}")["instances"][1] for name in "ab"] == [
        True,
        False,
    ]
    assert troupe.codes("check", "level1_Final.dat") == ["oni.partly-checked"]

    write_document(tmp_path / "OPgea.json", {"name": "OPgea"})
    troupe("put", "level1_Final.dat", "OPgea.json", "-o", "level1_Final.dat")
    assert troupe.codes("extract", "level1_Final.dat", "-o", "all") == ["level.unreached"]


def test_pixels_of_an_unknown_format_are_kept(troupe, tmp_path):
    troupe("convert", "rivet/TXMPrivet_head.oni", "rivet/TXMPrivet_limb.oni", "-o", "level0_A.dat")
    data = bytearray((tmp_path / "level0_A.dat").read_bytes())
    data[next(descriptors(data))[2] + 0x90] = 5
    (tmp_path / "level0_A.dat").write_bytes(data)
    wanted = "".join(row for level in subject(troupe, "rivet/TXMPrivet_head.oni")["pixels"] for row in level)
    pixels = subject(troupe, "level0_A.dat/TXMPrivet_head")["pixels"]
    assert pixels.startswith(wanted) and len(pixels) - len(wanted) < 64
    assert troupe.codes("check", "level0_A.dat") == ["oni.partly-checked"]


def test_names_that_differ_only_in_case_come_back(troupe, tmp_path):
    troupe("convert", PUNCH, "--as", "Jab", "-o", "level0_A.dat")
    troupe("put", "level0_A.dat", KICK, "--as", "jab", "-o", "level0_A.dat")
    troupe("extract", "level0_A.dat", "-o", "all")
    assert len({path.name.lower() for path in (tmp_path / "all").iterdir()}) == 2
    troupe("convert", "all", "-o", "level0_B.dat")
    assert {each["name"] for each in troupe.json("info", "level0_B.dat")["files"][0]["members"]} == {
        "TRAMJab",
        "TRAMjab",
    }


@pytest.mark.parametrize(("tag", "size"), [("ONCV", 0x4C), ("TRAS", 0x24), ("Mtrl", 0x14)])
def test_a_new_instance_has_the_engines_size(troupe, tmp_path, tag, size):
    write_document(tmp_path / "x.json", {"name": f"{tag}x"})
    troupe("convert", "x.json", "-o", "x.oni")
    assert next(descriptors((tmp_path / "x.oni").read_bytes()))[3] == size


def test_json_from_before_the_types_were_known_opens_whole(troupe, root, tmp_path):
    troupe("convert", root / "tests/fixtures/oni/oni-level-1-opaque.json", "-o", "level0_A.dat")
    variant, data = (subject(troupe, f"level0_A.dat/{name}") for name in ("ONCVx", "BINAx"))
    assert (variant["variant_name"], "spare" in variant) == ("swat", False)
    assert data["parts"] == [[12, b"data".hex()]]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("level0_mymod", "level.loads-too-late"),
        ("level0_a_tools", "level.skipped-name"),
        ("level0_" + "a" * 24, "level.skipped-name"),
    ],
)
def test_a_name_that_the_game_passes_over_is_named_with_one_that_works(troupe, name, code):
    assert troupe.codes("convert", PUNCH, "-o", f"{name}.dat") == [code]
    (finding,) = troupe.json("check", f"{name}.dat")["findings"]
    assert finding["code"] == code
    better = re.search(r"level0_\w+\.dat", finding["fix"])[0]
    assert better.upper() < "LEVEL0_FINAL.DAT"
    assert troupe.codes("convert", f"{name}.dat", "-o", better) == troupe.codes("check", better) == []


def test_the_id_ends_at_the_first_dot(troupe, tmp_path):
    troupe("convert", PUNCH, "-o", "level0_mod_v1.2.dat")
    assert instances_in(tmp_path / "level0_mod_v1.2.dat")[0][2][4:8] == struct.pack("<I", 0x18F)


def test_levels_in_one_folder(troupe, tmp_path):
    troupe("convert", PUNCH, "-o", "game/level0_Final.dat")
    troupe("convert", PUNCH, "-o", "game/level0_ab.dat")
    (finding,) = troupe.json("check", "game")["findings"]
    assert (finding["code"], finding["severity"], finding["file"]) == (
        "oni.shadowed-name",
        "note",
        "game/level0_Final.dat",
    )
    assert troupe.codes("convert", KICK, "-o", "game/level0_ca.dat") == ["level.same-id"]
    assert troupe.codes("check", "game/level0_ab.dat", status=1) == ["level.same-id"]
    (tmp_path / "game/level0_ca.dat").unlink()
    for number in range(1, 15):
        (tmp_path / f"game/level{number}_Final.dat").touch()
    assert troupe.codes("check", "game/level0_ab.dat") == []
    assert troupe.codes("convert", KICK, "-o", "game/level0_b.dat") == ["level.too-many-files"]
    troupe("convert", "game/level0_ab.dat", "game/level0_b.dat", "-o", "level0_Addon.dat")
    assert len(troupe.json("info", "level0_Addon.dat")["files"][0]["members"]) == 2


def test_packing_over_a_plug_in_says_what_it_drops(troupe):
    troupe("convert", PUNCH, "-o", "level0_A.dat")
    assert troupe.codes("convert", KICK, "-o", "level0_A.dat") == ["level.dropped-names"]
    assert troupe.codes("put", "level0_A.dat", PUNCH, "-o", "level0_A.dat") == []
    assert len(troupe.json("info", "level0_A.dat")["files"][0]["members"]) == 2


def test_put_checks_what_it_puts(troupe, tmp_path):
    punch = document(troupe, PUNCH)
    punch["instances"][0]["flags"].append("RunTime")
    (tmp_path / "TRAMbad.json").write_text(json.dumps(punch))
    troupe("convert", PUNCH, "-o", "level0_A.dat")
    assert troupe.codes("put", "level0_A.dat", "TRAMbad.json", "-o", "level0_A.dat") == ["tram.run-time-flag"]
    assert troupe.codes("put", "rivet/TRACrivet.oni", "TRAMbad.json", "-o", "x.oni") == ["tram.run-time-flag"]


def test_a_level_with_bad_tables_is_mended_as_the_advice_says(troupe, tmp_path):
    troupe("convert", PUNCH, KICK, "-o", "level0_A.dat")
    data = bytearray((tmp_path / "level0_A.dat").read_bytes())
    count, names = struct.unpack_from("<2I", data, 0x14)
    data[0x40 + 20 * count + 8 * names] ^= 1
    (tmp_path / "level0_A.dat").write_bytes(data)
    assert "troupe extract" in troupe("check", "level0_A.dat", status=1).stdout
    troupe("extract", "level0_A.dat", "-o", "all")
    troupe("convert", "all", "-o", "level0_A.dat")
    assert troupe.codes("check", "level0_A.dat") == []

"""Each fault that `check` knows, made in the example character."""

import json
import shutil
import struct

import pytest
from support.oni_reference import descriptors, document

PUNCH, BODY, TEXTURE = "TRAMrivet_punch", "TRBSrivet", "TXMPrivet_head"


def codes(troupe, *paths, status):
    return {finding["code"] for finding in troupe.json("check", *paths, status=status)["findings"]}


def test_the_example_is_sound(troupe, examples):
    assert codes(troupe, examples / "oni", status=0) == set()


@pytest.mark.parametrize(
    ("name", "tag", "edit", "code", "status"),
    [
        (BODY, "TRIA", lambda x: x["bones"][3].update(child=1), "tria.broken-tree", 1),
        (BODY, "TRIA", lambda x: x["bones"][9].update(child=0), "tria.broken-tree", 1),
        (BODY, "TRIA", lambda x: x["bones"][3].update(sibling=40), "tria.broken-tree", 1),
        (BODY, "TRIA", lambda x: x["bones"][3].update(parent=7), "tria.wrong-parent", 1),
        (BODY, "TRTA", lambda x: x["translations"].pop(), "trcm.count-mismatch", 1),
        (BODY, "TRCM", lambda x: x.update(bone_count=33), "trcm.too-many-bones", 1),
        (BODY, "TRCM", lambda x: x.update(geometry=None), "oni.missing-link", 1),
        (BODY, "TRCM", lambda x: x.update(geometry=x["hierarchy"]), "oni.bad-link", 1),
        (BODY, "TRCM", lambda x: x.update(geometry=0x7FFF01), "oni.bad-link", 1),
        (BODY, "PNTA", lambda x: x.update(points=[[0, 0, 0]] * 2049), "m3gm.too-many-points", 1),
        (BODY, "M3GM", lambda x: x.update(face_normal_indices=x["strips"]), "m3gm.count-mismatch", 1),
        (BODY, "IDXA", lambda x: x.update(indices=[*x["indices"][:-1], 999]), "m3gm.count-mismatch", 1),
        (BODY, "TXCA", lambda x: x.update(spare=479), "txca.no-spare-bytes", 1),
        (PUNCH, "TRAM", lambda x: x["flags"].append("RunTime"), "tram.run-time-flag", 1),
        (PUNCH, "TRAM", lambda x: x["rotations"]["neck"].pop(), "tram.key-gaps", 1),
        (PUNCH, "TRAM", lambda x: x["rotations"]["neck"][-1].__setitem__(0, 41), "tram.key-gaps", 1),
        (PUNCH, "TRAM", lambda x: x.update(attacks=x["attacks"] * 3), "tram.too-many-attacks", 1),
        (PUNCH, "TRAM", lambda x: x.update(attacks=x["attacks"] * 2), "tram.attack-order", 0),
        (PUNCH, "TRAM", lambda x: x["attacks"][0].update(end=40), "tram.event-past-end", 0),
        (PUNCH, "TRAM", lambda x: x.update(sounds=[{"frame": 40}]), "tram.event-past-end", 0),
        (PUNCH, "TRAM", lambda x: x.update(footsteps=[{}] * 5), "tram.too-many-events", 0),
        (PUNCH, "TRAM", lambda x: x.update(duration=3), "tram.count-mismatch", 0),
        (PUNCH, "TRAM", lambda x: x.update(rotations=None), "tram.bad-motion", 1),
        (PUNCH, "TRAM", lambda x: x.update(name="TRAM" + "x" * 60), "oni.name-too-long", 1),
        (TEXTURE, "TXMP", lambda x: x.update(pixels=None), "txmp.no-pixels", 1),
        (
            TEXTURE,
            "TXMP",
            lambda x: x.update(flags=[], width=512, height=4, pixels=[["00" * 1024]]),
            "txmp.too-large",
            0,
        ),
        (
            TEXTURE,
            "TXMP",
            lambda x: x.update(flags=[], width=3, height=4, pixels=[["00" * 8]]),
            "txmp.not-power-of-two",
            0,
        ),
        ("TRMArivet", "TRMA", lambda x: x["textures"].pop(), "trma.count-mismatch", 0),
    ],
)
def test_a_fault_in_an_instance(troupe, examples, tmp_path, name, tag, edit, code, status):
    edited = document(troupe, examples / f"oni/{name}.oni")
    edit(next(instance for instance in edited["instances"] if instance["tag"] == tag))
    (tmp_path / "edited.json").write_text(json.dumps(edited))
    troupe("convert", "edited.json", "-o", "edited.oni")
    assert code in codes(troupe, "edited.oni", status=status)


def test_too_many_triangles(troupe, examples, tmp_path):
    edited = document(troupe, examples / f"oni/{BODY}.oni")
    mesh = next(instance for instance in edited["instances"] if instance["tag"] == "M3GM")
    edited["instances"][int(mesh["face_normal_indices"][1:])]["indices"] = [0] * 4097
    (tmp_path / "edited.json").write_text(json.dumps(edited))
    assert codes(troupe, "edited.json", status=1) == {"m3gm.too-many-triangles"}


def test_a_stream_offset_that_wrapped(troupe, examples, tmp_path):
    data = bytearray((examples / f"oni/{PUNCH}.oni").read_bytes())
    (raw,), (part,) = (
        struct.unpack_from("<I", data, 0x30),
        struct.unpack_from("<I", data, next(descriptors(data))[2] + 0x34),
    )
    struct.pack_into("<H", data, raw + part + 2 * 18, 0)
    (tmp_path / "wrapped.oni").write_bytes(data)
    assert "tram.stream-offset" in codes(troupe, "wrapped.oni", status=1)


@pytest.mark.parametrize(("table", "code"), [(0, "level.unsorted-names"), (1, "level.wrong-checksum")])
def test_a_fault_in_a_levels_tables(troupe, examples, tmp_path, table, code):
    troupe("convert", examples / "oni", "-o", "level0_a.dat")
    assert codes(troupe, "level0_a.dat", status=0) == set()
    data = bytearray((tmp_path / "level0_a.dat").read_bytes())
    count, names = struct.unpack_from("<2I", data, 0x14)
    at = 0x40 + 20 * count + 8 * names * table
    data[at : at + 8], data[at + 16 : at + 24] = data[at + 16 : at + 24], data[at : at + 8]
    (tmp_path / "level0_a.dat").write_bytes(data)
    assert codes(troupe, "level0_a.dat", status=1) == {code}


def test_faults_across_files(troupe, examples, tmp_path):
    shutil.copy(examples / f"oni/{PUNCH}.oni", tmp_path / "TRAMunlisted.oni")
    assert codes(troupe, examples / "oni", "TRAMunlisted.oni", status=0) == {"tram.in-no-trac"}
    for level in ("level0_a.dat", "level1_a.dat", "level2_a.dat"):
        troupe("convert", "TRAMunlisted.oni", "-o", level)
    assert codes(troupe, "level1_a.dat", "level2_a.dat", status=0) == set()
    (finding,) = troupe.json("check", "level0_a.dat", "level1_a.dat")["findings"]
    assert (finding["code"], finding["file"], finding["member"]) == (
        "oni.shadowed-name",
        "level1_a.dat",
        "TRAMunlisted",
    )
    (tmp_path / "level0_a.dat").rename(tmp_path / "level0_b.dat")
    (tmp_path / "level0_a.raw").rename(tmp_path / "level0_b.raw")
    assert codes(troupe, "level0_b.dat", status=0) == {"level.wrong-name"}

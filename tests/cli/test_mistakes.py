"""One slip in an edited document is reported with its file, its place and its cause."""

import json
from functools import reduce

import pytest

STB, BMG = "jstudio/stb-1.json", "jstudio/bmg-1.json"
MODEL, MOTION = "sonic/sa1mdl-1.json", "sonic/saanim-1.json"
TABLE, CUES = "sonic/face-table-1.json", "sonic/face-cues-1.json"
JAW, ONI = "evilengine/jaw-1.json", "oni/oni-1.json"
OUTPUTS = {
    STB: "stb",
    BMG: "bmg",
    MODEL: "sa1mdl",
    MOTION: "saanim",
    TABLE: "json",
    CUES: "json",
    JAW: "jaw",
    ONI: "oni",
}

MESH_SET = "/nodes/0/attach/mesh_sets/0"


def steps(*sequence, kind="actor"):
    return "/objects", [{"type": kind, "name": "*orima", "sequence": list(sequence)}]


def data(*records):
    return steps({"set": {"data": {"records": list(records)}}})


def instances(*items):
    return "/instances", list(items)


def keys(*stream):
    return instances({"name": "TRAMx", "frames": 3, "bone_count": 1, "rotations": {"bone_0": list(stream)}})


@pytest.mark.parametrize(
    ("fixture", "pointer", "value", "cause"),
    [
        (STB, *steps({"wait": 1, "suspend": 1}), "a step does one thing"),
        (STB, *steps({"label": "a", "wait": 1}, {"label": "a", "wait": 1}), "an earlier step has this label"),
        (STB, *steps({"end": False}), "can only be true"),
        (STB, *steps({"end": "yes"}), "expected true or false"),
        (STB, *steps({"flags": {"or": 1, "and": 2}}), "expected one of"),
        (STB, *steps({"unknown": {"code": 128}}), 'write it as "set"'),
        (STB, *steps({"unknown": {"code": 129, "hex": "xyz"}}), "hexadecimal"),
        (STB, *steps({"set": {"padding": "00"}}), "must follow the property"),
        (STB, *steps({"set": {"translation": {"curve_name": "a"}}}), "only a single value"),
        (STB, *steps({"set": {"begin": False}}, kind="sound"), "can only be true"),
        (STB, *steps({"set": {"shape": "0x100000000"}}), "0x100000000"),
        (STB, *steps({"set": {"fov": {"keys": [[0]]}}}, kind="camera"), "a key is [time, value]"),
        (STB, *steps({"set": {"fov": {"keys": [[0, 1, 2, 3, 4]]}}}, kind="camera"), "with a slope or two"),
        (STB, *steps({"set": {"fov": {"keys": [[0, 1]], "values": [1]}}}, kind="camera"), 'has no "values"'),
        (STB, *steps({"set": {"clip": "bow.bck"}}), "--with adds a file"),
        (STB, *data({"u8": 1, "u16": 2}), "a record has one key"),
        (STB, *data({"hex": "00"}), "a record has one key"),
        (STB, *data({"tag": 0x13, "hex": "00"}), "the tag calls for 4 bytes"),
        (STB, *data({"s8": 128}), "from -128 to 127"),
        (STB, "/objects", [{"type": "unknown", "tag": "JCMR"}], "no known block's"),
        (STB, "/objects", [{"type": "unknown", "tag": "JFVB"}], "no known block's"),
        (STB, "/objects", [{"type": "unknown", "tag": "JCTB"}], "no known block's"),
        (STB, "/objects", [{"type": "unknown", "tag": "J"}], "four characters"),
        (STB, "/objects", {}, "expected a list, but found an object"),
        (STB, "/objects", [[]], "expected an object, but found a list"),
        (STB, "/objects", [{"type": 7}], "expected text"),
        (BMG, "/messages/0/id", "9000", 'an ID such as "1001_00"'),
        (BMG, "/messages/0/id", "9000_256", 'an ID such as "1001_00"'),
        (BMG, "/messages/0/id", "16777216_00", 'an ID such as "1001_00"'),
        (BMG, "/messages/0/attributes", "00", "expected 4 bytes"),
        (BMG, "/messages/0/text", "{color red}", "is neither"),
        (BMG, "/messages/0/text", "{gat 1 2}", "is neither"),
        (BMG, "/messages/0/text", "{tag 1 2 zz}", "is neither"),
        (BMG, "/messages/0/text", "{tag 1 2 00 00}", "is neither"),
        (BMG, "/sections", ["DAT1"], 'lacks "INF1"'),
        (BMG, "/sections", ["INF1", {"tag": "DAT1", "hex": ""}], 'lacks "DAT1"'),
        (BMG, "/sections", ["INF1", "DAT1", "STR1"], "four-letter"),
        (BMG, "/sections", ["INF1", "DAT1", {"tag": "ST", "hex": ""}], "four-letter"),
        (JAW, "/curves/0/openings", [0, 64, 0], "from 0 to 63"),
        (JAW, "/curves/0/speakers", 4, "from 0 to 3"),
        (JAW, "/curves/0/flags", 2**64 - 1, "whole number"),
        (MODEL, "/nodes", [], "at least one node"),
        (MODEL, "/nodes/0/parent", 0, "parent"),
        (MODEL, "/nodes/0/attach/materials/0/diffuse", "red", "eight hexadecimal digits"),
        (MODEL, f"{MESH_SET}/uvs", [[0, 0]], "needs none or one for each"),
        (MODEL, f"{MESH_SET}/type", "triangles", "can't be reversed"),
        (MODEL, f"{MESH_SET}/type", "quads", "needs 4 indices"),
        (MODEL, f"{MESH_SET}/material", 60000, "the format holds only"),
        (MODEL, "/chunks/0/tag", "LABL", "can't be a chunk's tag"),
        (MODEL, "/chunks/0/tag", "END\0", "can't be a chunk's tag"),
        (MODEL, "/chunks/0/tag", "LONGER", "can't be a chunk's tag"),
        (MOTION, "/channels", ["normals"], "don't include this one"),
        (MOTION, "/nodes/0/points/1/value", [[0, 0, 0]], "has 1 vectors, but the first has 3"),
        (TABLE, "/animations", [{"id": 1, "letter": "C"}], "name different animations"),
        (TABLE, "/animations", [{"id": 2}, {"letter": "C"}], "C stands twice"),
        (CUES, "/rate", 25, "30 in cutscenes and 60 in gameplay"),
        (ONI, *instances({}), 'needs a "tag"'),
        (ONI, *instances({"name": "TRACx", "parent": "#7"}), "no instance has the id 7"),
        (ONI, *instances({"name": "TRACx", "id": 1}, {"tag": "TRAC", "id": 1}), "an earlier instance has this id"),
        (ONI, *instances({"name": "TRAMx", "impact": "much too long for its field"}), "at most 15 characters"),
        (ONI, *instances({"name": "TRAMx", "attacks": [{"damgae": 1}]}), 'did you mean "damage"'),
        (ONI, *instances({"name": "TRAMx", "frames": 3, "heights": [1, 2]}), "3"),
        (ONI, *keys([1, 0, 0, 0], [2, 0, 0, 0]), "frame 0"),
        (ONI, *keys([0, 0, 0, 0], [2, 0, 0, 0], [3, 0, 0, 0]), "follows the last of the 3 frames"),
        (ONI, *keys([0, 0, "f32:7f800000", 0], [2, 0, 0, 0]), "finite"),
        (ONI, *keys(), "key"),
        (ONI, "/level_id", "zero", "hexadecimal"),
        (ONI, "/listing", [], "only a list"),
    ],
)
def test_a_slip_is_named(troupe, root, tmp_path, fixture, pointer, value, cause):
    document = json.loads((root / "tests/fixtures" / fixture).read_text(encoding="utf-8"))
    *path, last = (int(part) if part.isdigit() else part for part in pointer.split("/")[1:])
    reduce(lambda parent, part: parent[part], path, document)[last] = value
    (tmp_path / "edited.json").write_text(json.dumps(document))
    message = troupe.error("convert", "edited.json", "-o", f"out.{OUTPUTS[fixture]}")
    assert message.startswith("error: edited.json: ")
    assert cause in message
    assert pointer.split("/")[1] in message

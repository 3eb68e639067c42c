"""Archives, texts and scenes that the games' own files have no example of."""

import json
import struct

import pytest
from support.j3d_files import j3d, still_clip, words
from support.pikmin2_files import actor, assert_causes, bmg, counted, entry, patched, scene, sections, write

# Its folder table is at 0x40, and its entries at 0x60: a.bin, sub, the two dots, and then sub/b.bin.
NESTED = j3d.rarc({"a.bin": b"A", "sub/b.bin": b"B"})
TEXT = bmg({1: b"Hi"}, encoding=1)


def number(value):
    return struct.pack(">I", value)


def with_entry(index, field, new, archive=NESTED):
    return patched(archive, b"RARC", 0x60 + 20 * index + field, new)


def to_json(troupe, path):
    return json.loads(troupe("convert", path, "--to", "json").stdout)


def test_a_damaged_archive_is_named(troupe):
    cases = {
        "the archive has no root folder": patched(NESTED, b"RARC", 0x20, number(0)),
        "folder 0 claims entries that the archive's 7": patched(NESTED, b"ROOT", 12, number(5)),
        "folder 1 claims entries": patched(NESTED, b"SUB ", 10, words([7, 0, 0])),
        "no name ends within 1024 bytes of offset 0x999": with_entry(0, 6, words([0x999])),
    }
    assert_causes(troupe, "x.arc", cases.items())


def test_links_that_lead_nowhere_or_round_do_no_harm(troupe, tmp_path):
    """A member that no folder leads to goes by its own name."""
    files = {f"{target}.arc": with_entry(1, 8, number(target)) for target in (0, 9)}
    files["twice.arc"] = with_entry(0, 4, b"\2" + NESTED[0x65:0x68] + number(1))
    files["empty.arc"] = j3d.rarc({})
    listed = troupe.json("info", *write(tmp_path, files))["files"]
    names = [[member["name"] for member in file["members"]] for file in listed]
    assert names == [["a.bin", "b.bin"], ["a.bin", "b.bin"], ["sub/b.bin"], []]
    assert 'no folder "sub"' in troupe.error("put", "9.arc", "0.arc", "--as", "sub/c.bin", "-o", "x.arc")


def test_a_new_file_joins_those_in_main_memory(troupe, tmp_path):
    """The header gives the bytes for main memory and for ARAM, and the data has them in that order."""
    write(tmp_path, {"x.arc": with_entry(0, 4, b"\x21", j3d.rarc({"a.bin": b"ARAM", "e/b": b""})), "c.bin": b"MAIN"})
    troupe("put", "x.arc", "c.bin", "-o", "out.arc")
    archive = (tmp_path / "out.arc").read_bytes()
    assert struct.unpack_from(">2I", archive, 0x14) == (32, 32)
    assert archive.endswith(j3d.padded(b"MAIN") + j3d.padded(b"ARAM"))


def test_a_damaged_text_is_named(troupe):
    cases = {
        "INF1's entries have 2 bytes": patched(TEXT, b"INF1", 10, words([2])),
        "a tag claims 0 bytes": patched(TEXT, b"DAT1", 9, b"a" * 22 + b"\x1a"),
        "past the end": TEXT[:-32] + b"MID1" + number(999),
        "this is a little-endian BMG": b"MESGbmg1" + TEXT[8:12] + b"\3\0\0\0" + TEXT[16:],
        "halts at the first letter": bmg({1: b"Hi"}, encoding=0),
    }
    assert_causes(troupe, "x.bmg", cases.items())


def with_pool(pool, *offsets, more=(), encoding=1):
    info = words([len(offsets), 8, 0, 0]) + b"".join(number(offset) + words([0, 0x999]) for offset in offsets)
    body = sections((b"INF1", info), (b"DAT1", pool), *more)
    return struct.pack(">8s2IB15x", b"MESGbmg1", 32 + len(body), 2 + len(more), encoding) + body


@pytest.mark.parametrize(
    ("content", "texts"),
    [
        (with_pool(b"Hello\0", 0, 3), ["Hello", "lo"]),
        (with_pool(b"?Hi\0", 1, more=[(b"STR1", b"\0word\0"), (b"MID1", b"")]), ["Hi"]),
        (with_pool(b"\0a\0", *[1] * 7, more=[(b"MID1", words([7]))]), ["a"] * 7),
        (patched(TEXT, b"MESG", 8, number(len(TEXT) // 32)), ["Hi"]),
    ],
    ids=["shared texts", "words that point nowhere", "too few IDs", "its size in blocks"],
)
def test_an_unusual_text_comes_back_and_can_be_edited(troupe, tmp_path, content, texts):
    write(tmp_path, {"x.bmg": content})
    document = to_json(troupe, "x.bmg")
    assert [message["text"] for message in document["messages"]] == texts
    write(tmp_path, {"same.json": document})
    troupe("convert", "same.json", "-o", "same.bmg")
    assert (tmp_path / "same.bmg").read_bytes() == content
    document["messages"][0]["text"] = "Bye"
    write(tmp_path, {"edited.json": document})
    troupe("convert", "edited.json", "-o", "edited.bmg")
    assert [message["text"] for message in to_json(troupe, "edited.bmg")["messages"]] == ["Bye", *texts[1:]]


def test_mistakes_in_a_texts_json_are_named(troupe):
    def text(message, **more):
        return {"schema": "troupe.bmg/1", "messages": [message], **more}

    cases = {
        "text in UTF-16 always says so": text({"text": ""}, assumed_encoding="utf-16"),
        'only a file with a STR1 section has "words"': text({"text": "", "words": ["a", "b"]}),
        "/reserved: expected 21 bytes": text({"text": ""}, reserved="00"),
        'Shift-JIS has no "¥"': text({"text": "¥"}, encoding="shift-jis"),
    }
    assert_causes(troupe, "x.json", cases.items())


def sets(name, run, kind="actor", **more):
    return scene(actor(name, {"set": run}, {"wait": 1}, kind=kind), **more)


def raw(kind, content):
    return {"unknown": {"type": kind, "hex": content}}


def test_mistakes_in_a_scenes_json_are_named(troupe):
    def curve(**fields):
        return sets("camera", {"fov": fields}, "camera")

    cases = {
        "a key is [time, value]\n": curve(keys=[[0, 1, 2]], interpolation="linear"),
        'a curve needs "keys", a "value" or a "type"': curve(range=[0, 1]),
        "the curve has no range": curve(keys=[[0, 1]], range=[0, "f32:7fc00000"]),
        "the curve has no range, so": curve(keys=[["f32:7fc00000", 1]], range=["f32:7fc00000", 1]),
        "repeats or stretches a range that has no length": curve(keys=[[0, 1]], outside=["clamp", "turn"]),
        "the jump is too long for its 24 bits": scene(actor("a", {"jump": {"bytes": 1 << 23}})),
        '"{x8" is no escape': scene(actor("{x8")),
        'to name "a.bck", give its archive as --base': sets("*ufo", {"clip": "a.bck"}),
        "/clip: expected": sets("Link", {"clip": 3}, version=6),
        '"clip" is for a creature or a model': sets("@dust", {"clip": 0}),
        '"command" is for a Pikmin 2 actor': sets("rock", {"command": 0}),
        "/sound: expected": sets("#ufo_1", {"sound": "0xZ"}, "sound"),
        "/shape: expected": sets("rock", {"shape": "big"}),
        '"fov" is infinite or NaN': sets("camera", {"fov": "f32:7f800000"}, "camera"),
        "accept containers 1 to 3, not 0": scene(container_version=0),
        "curves of versions 2 to 256, not 257": scene({"type": "curves", "curves": [], "version": 257}),
        "origins of version 1, not 2": scene({"type": "origins", "origins": [], "version": 2}, version=6),
        "no game handles paragraphs of type 0": sets("*ufo", raw(0, "")),
        'The Wind Waker ignores "parent"': sets("bell", {"parent": "Link"}, "sound", version=3),
        'Pikmin 2 ignores "color2.r"': sets("dust", {"color2.r": 1}, "particle"),
        "the game ignores data for a + actor": sets("+a", {"data": [{"u8": 1}]}),
        "Pikmin 2 ignores a model's scale.x": sets("rock", {"shape": 0, "scale.x": {"rate": 1}}),
        '"#ufo" names no creature': sets("#ufo", {}, "sound"),
        'knows no creature "UFO"': sets("*UFO", {"command": 100}),
        '"orimaDead_7" is not one of the two captains': sets("@a", {"data": [{"text": "*orimaDead_7"}]}),
        '"data" comes before the effect is chosen': sets("@a", {"data": [{"u8": 1}], "effect": {"group": 1, "id": 2}}),
        "entry -1 of the archive is no file": sets("*ufo", {"command": 1, "data": [{"text": "a"}]}, files=[]),
        "entry 5 of the archive is no file": sets("rock", {"shape": 5}, files=[]),
        "doesn't end as a list of records must": sets("*ufo", {"command": 1, "data": {"hex": "38020000"}}),
        "the field of view is 200° on frame 1": scene(
            actor(
                "MyCamera",
                {"set": {"fov": 200, "roll": 1}},
                {"wait": 3},
                {"set": {"fov": 9}},
                {"wait": 1},
                kind="camera",
            )
        ),
    }
    assert_causes(troupe, "x.json", cases.items())


def test_rare_parts_of_a_scene_have_their_bytes_and_come_back(troupe, tmp_path):
    run = [
        {
            "parent": "ab",
            "padding": "ee",
            "parent_node": 7,
            "data": [{"s8": -2}, {"s16": [5]}, {"tag": 52, "hex": "00" * 8}],
        },
        raw(0x10000, "01"),
        {"translation.x": "f32:7fc00000", "translation": [1, 2, 3]},
    ]
    steps = [
        {"set": run},
        {"set": raw(0x82, "00" * 0x8000)},
        {"jump": "end"},
        {"end": True},
        {"label": "end", "end": True},
    ]
    long_name = {"name": "n" * 64, "time_unit": "frames", "range": [0, 60], "values": [1, 2], "type": "transition"}
    objects = [
        {"type": "curves", "curves": [long_name | {"trailing": "abcdef01"}, {"value": 1}], "stated_size": 9},
        actor("a" * 64, {"set": {"scale.x": {"curve_index": 1}}}, *steps),
        {"type": "origins", "origins": [{"type": 1, "position": [1, 2, 3]}]},
        {"type": "fog", "sequence": []},
    ]
    write(tmp_path, {"x.json": scene(*objects, version=6)})
    troupe("convert", "x.json", "-o", "x.stb")
    stored = (tmp_path / "x.stb").read_bytes()
    for part in (
        words([3, 48 << 5 | 0x18]) + b"ab\0\xee" + words([4, 49 << 5 | 0x19, 0, 7]),
        bytes.fromhex("21fe 2a010005 34"),
        bytes.fromhex("80000001 00010000 01000000"),
        bytes.fromhex("80008000 00000082"),
        words([8, 0x12]) + struct.pack(">2f", 0, 2),
    ):
        assert part in stored
    document = to_json(troupe, "x.stb")
    assert [each["id"] for each in document["objects"][0]["curves"]] == ["curve", "curve.scale.x"]
    assert document["objects"][1]["sequence"][1]["set"]["data"][0] == {"s8": -2}
    write(tmp_path, {"again.json": document})
    troupe("convert", "again.json", "-o", "again.stb")
    assert (tmp_path / "again.stb").read_bytes() == stored


def test_the_script_has_words_for_what_has_no_name(troupe, tmp_path):
    def lines(name, *runs, kind="actor"):
        return actor(name, *(step for run in runs for step in ({"set": run}, {"wait": 1})), kind=kind)

    objects = [
        lines("*ufo", {"command": 150, "data": [{"u16": 1}]}, {"data": [{"s8": -1}]}, {"placement": 9}),
        lines("@forest", {"data": [{"text": ["*pod", "lid"]}], "translation.x": 1}, {"data": [{"u8": 1}]}),
        lines("#pod_1", {"fade_out": 0}, kind="sound"),
        actor("+a", {"label": "again", "set": {"command": 301}}, {"suspend": -1}, {"wait": 2}, {"jump": "again"}),
        actor("control", {"wait": 9}, {"suspend": 2}, kind="control"),
    ]
    write(tmp_path, {"x.json": scene(*objects), "empty.json": scene()})
    script = troupe.json("info", "x.json", "--max-ticks", 12)["files"][0]["scenes"][0]["script"]
    assert [line["text"] for line in script] == [
        *("command 150", "effect goes on *pod, at lid", "stops", "the screen fades out", "suspend -1"),
        *("data: -1", "effect goes", "placement 9", "suspend +2"),
    ]
    assert "the scene ends" in troupe("info", "empty.json").stdout


def test_the_timeline_tells_a_loop_once_and_each_hold(troupe, tmp_path):
    def keyed(**more):
        return {"keys": [[0, 0], [1, 1]], **more}

    loop = [{"label": "again", "set": {"position": [keyed(), keyed(progress="reverse"), keyed(adjust="end")]}}]
    objects = [
        actor(
            "camera", *loop, {"wait": 2}, {"set": {"position.x": None}}, {"wait": 1}, {"jump": "again"}, kind="camera"
        ),
        actor(
            "m", {"wait": 7}, {"label": "again", "set": {"message": 9}}, {"wait": 1}, {"jump": "again"}, kind="message"
        ),
        actor("control", *[{"wait": 2}, {"suspend": 1}] * 2, {"wait": 1}, kind="control"),
    ]
    write(tmp_path, {"x.json": scene(*objects, version=6)})
    report = troupe.json("info", "x.json", "--timeline", "--hold", 3, "--max-ticks", 16)
    timeline = report["files"][0]["scenes"][0]["timeline"]
    # The tick of the command is the first of the 3, and the scene still moves in it.
    assert [hold["end"] - hold["start"] for hold in timeline["holds"]] == [2, 2]
    tracks = [(each["channel"], each["keyed"], each["shared"]) for each in timeline["tracks"]]
    assert tracks == [("position.x", True, False), ("position.y", False, False), ("position.z", False, False)]
    (caption,) = timeline["captions"]
    assert [caption["end"] - caption["start"], caption["text"]] == [3, ""]


def test_curves_without_inputs_and_values_past_a_float_play(troupe, tmp_path):
    pick = {"operator": "index", "operand": 2, "inputs": ["nan", "five"]}
    run = {
        "translation": [{"operator": "index"}, {"operator": "divide"}, pick],
        "rotation.x": {"operator": "multiply", "operand": -3e38, "inputs": ["five"]},
        "parent_enabled": False,
        "animation_mode": 1,
        "animation_frame": 4,
    }
    curves = [{"id": "nan", "value": "f32:7fc00000"}, {"id": "five", "value": 5}]
    dust = actor("dust", {"set": {"color2.g": 300.5}}, {"wait": 1}, kind="particle")
    write(tmp_path, {"x.json": scene(actor("a", {"set": run}, {"wait": 2}), dust, curves=curves, version=6)})
    done = troupe("play", "x.json", "--json")
    first = {name: values[0] for name, values in json.loads(done.stdout)["channels"].items()}
    assert [first[f"a/translation.{axis}"] for axis in "xyz"] == [0, 0, 5]
    assert [first["a/rotation.x"], first["a/parent_enabled"], first["dust/color2.g"]] == [None, 0, 255]
    assert "stb.unknown-clip-length" in done.stderr


def test_values_that_gltf_cannot_hold_are_exported_plainly(troupe, tmp_path, validate_gltf):
    """The game looks through the second camera."""
    objects = [
        actor("spare", kind="camera"),
        actor("camera", {"set": {"roll": "f32:7f800000"}}, {"wait": 2}, kind="camera"),
        actor("#ufo_1", {"set": {"sound": "0xffffffff", "fade_in": "f32:7f800000"}}, {"wait": 1}, kind="sound"),
    ]
    write(tmp_path, {"x.json": scene(*objects)})
    troupe("convert", "x.json", "-o", "x.gltf")
    validate_gltf(tmp_path / "x.gltf")
    gltf = json.loads((tmp_path / "x.gltf").read_text())
    assert gltf["nodes"][0]["name"] == "camera"
    assert [cue["value"] for cue in gltf["scenes"][0]["extras"]["troupe_cues"]] == ["4294967295", ""]


def test_a_crowded_heap_and_a_missing_folder_are_warnings(troupe, tmp_path):
    files = {"x.json": scene(actor("*ufo", *[{"set": {"clip": "a.bck"}}, {"wait": 1}] * 2)), "a.bck": still_clip(1, 1)}
    write(tmp_path, files | {"efx.jpc": bytes(300_000), "movie/demos.txt": counted(entry("a"), entry("../../b"))})
    troupe("convert", "x.json", "--with", "a.bck", "--with", "efx.jpc", "-o", "movie/a/demo.arc")
    found = troupe.json("check", "movie")["findings"]
    assert sorted(each["code"] for each in found) == ["demos.missing-scene", "stb.clip-joints", "stb.heap"]
    assert {each["severity"] for each in found} == {"warning"}


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("info x.json --origin 1,2,3", 2, "only together with --stage"),
        ("info x.json --demos demos.txt", 2, "only together with --stage"),
        ("info x.json --messages folder", 1, "this folder has no mesRes file"),
        ("info x.json --messages demos.txt", 1, "this is a demos.txt list"),
        ("info x.json --messages x.json", 1, "but this is a JSON file"),
        ("info x.json --messages folder/mesRes.bak", 1, "but this is another kind of file"),
        ("play x.json --demos demos.txt --demo moon", 1, 'no entry for "x/moon"'),
        ("convert x.json --only map -o x.glb", 2, "give the game with --stage"),
        ("put twins.arc b.bin -o x.arc", 2, "could replace one/b.bin or two/b.bin"),
        ("put twins.arc b.bin --as two -o x.arc", 1, "names a folder, not a file"),
        ("put packed.szs b.bin -o x.szs", 1, "holds no RARC archive"),
    ],
)
def test_a_wrong_file_or_option_is_named(troupe, tmp_path, arguments, status, cause):
    files = {"x.json": scene(), "demos.txt": counted(entry("x")), "folder/mesRes.bak": b"\0\1", "b.bin": b"B"}
    archives = {
        "twins.arc": j3d.rarc({"one/b.bin": b"", "two/b.bin": b""}),
        "packed.szs": b"Yaz0" + number(1) + bytes(8) + b"\x80?",
    }
    write(tmp_path, files | archives)
    assert cause in troupe.error(*arguments.split(), status=status)

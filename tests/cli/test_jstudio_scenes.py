"""Cutscenes, their archives and their text, through the command line."""

import json
import shutil
import struct
import zlib

import jsonschema
import numpy as np
import pytest


@pytest.fixture
def pikmin2(samples):
    return samples / "jstudio/pikmin2"


@pytest.fixture
def english(samples):
    return samples / "jstudio/messages/mesRes_engUS.szs"


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def save(path, document):
    path.write_text(json.dumps(document), encoding="utf-8")


def validator(root, name):
    return jsonschema.Draft202012Validator(load(root / f"schemas/{name}.schema.json"))


def script_of(troupe, *args):
    lines = troupe.json("info", *args)["files"][0]["scenes"][0]["script"]
    return [(line["frame"], line["object"], line["text"]) for line in lines]


def test_every_shipped_scene_comes_back_through_json(troupe, tmp_path, pikmin2):
    scenes = sorted(pikmin2.glob("*.szs"))
    assert len(scenes) == 75
    for scene in scenes:
        troupe("convert", scene, "-o", "scene.json")
        assert '"hex"' not in (tmp_path / "scene.json").read_text(encoding="utf-8")
        troupe("convert", "scene.json", "--base", scene, "-o", "back.szs")
        assert (tmp_path / "back.szs").read_bytes() == scene.read_bytes(), scene.name


def test_json_needs_no_original_and_an_edit_can_be_undone(troupe, tmp_path, pikmin2, root):
    scene = pikmin2 / "s01_dayend.szs"
    troupe("convert", scene, "-o", "scene.json")
    troupe("convert", "scene.json", "-o", "scene.stb")
    troupe("extract", scene, "-o", "out")
    assert (tmp_path / "scene.stb").read_bytes() == (tmp_path / "out/demo.stb").read_bytes()

    document = load(tmp_path / "scene.json")
    validator(root, "stb").validate(document)
    assert document["objects"][4]["sequence"][2]["set"]["clip"] == "s01_ufo.bck"
    document["curves"].insert(0, {"value": 1})
    save(tmp_path / "edited.json", document)
    troupe("convert", "edited.json", "--base", scene, "-o", "edited.szs")
    assert (tmp_path / "edited.szs").read_bytes() != scene.read_bytes()
    assert troupe.json("play", "edited.szs") == troupe.json("play", scene)
    troupe("convert", "scene.json", "--base", "edited.szs", "-o", "back.szs")
    assert (tmp_path / "back.szs").read_bytes() == scene.read_bytes()


@pytest.mark.parametrize("name", ["mesRes_engUS.szs", "tp_bmgres.arc", "message_window.szs"])
def test_text_archives_come_back_through_json(troupe, tmp_path, samples, name):
    archive = samples / "jstudio/messages" / name
    troupe("convert", archive, "-o", "text.json")
    troupe("convert", "text.json", "--base", archive, "-o", name)
    assert (tmp_path / name).read_bytes() == archive.read_bytes()


def test_another_tools_archive_is_unchanged_by_a_round_trip(troupe, tmp_path, samples):
    scene = samples / "jstudio/synthetic/g01_pick_me.make_stb.szs"
    troupe("convert", scene, "-o", "scene.json")
    troupe("convert", "scene.json", "--base", scene, "-o", "back.szs")
    assert (tmp_path / "back.szs").read_bytes() == scene.read_bytes()


def test_the_shipped_scenes_raise_no_error(troupe, pikmin2, english):
    findings = troupe.json("check", pikmin2, "--messages", english)["findings"]
    warnings = [(item["file"].rsplit("/")[-1], item["code"]) for item in findings if item["severity"] != "note"]
    assert warnings == [("s02_dayend_result.szs", "stb.unreleased-hold")]


def test_play_prints_the_engines_floats(troupe, samples, pikmin2):
    expected = load(samples / "jstudio/expected/playback/g03_meet_redpikmin.json")
    take = troupe.json("play", pikmin2 / "g03_meet_redpikmin.szs", "--hold", 4)
    assert (take["rate"], take["first_tick"], take["ticks"]) == (30, 1, expected["ticks"])
    names = [f"{point}.{axis}" for point in ("position", "target") for axis in "xyz"] + ["fov", "roll", "near", "far"]
    for sample in expected["samples"]:
        played = [take["channels"][f"camera/{name}"][sample["tick"] - 1] for name in names]
        assert np.array_equal(np.float32(played), np.float32(sample["blocks"]["1"]))
    for kind in ("message", "shape", "animation"):
        cues = [[cue["tick"], cue["value"]] for cue in take["cues"] if cue["kind"] == kind]
        assert cues == [[event[0], event[3]] for event in expected["events"] if event[2] == kind]


def test_the_script_names_clips_commands_effects_and_words(troupe, pikmin2, english):
    lines = script_of(troupe, pikmin2 / "s01_dayend.szs")
    assert (0, "*ufo", "plays s01_ufo.bck") in lines
    assert (179, "*orimaAlive_1", "sends the Pikmin home") in lines
    assert (331, "@ufo_suck_a", "effect 0 of group 7 starts on *ufo, at start1") in lines
    assert (395, "@ufo_suck_a", "effect 0 of group 7 stops") in lines
    text = troupe("info", pikmin2 / "g01_pick_me.szs", "--messages", english).stdout
    assert 'message 839 (1001_00): "Louie! The sprout that recently emerged' in text


def test_the_script_of_the_example(troupe, scenes):
    lines = script_of(troupe, "landing.szs", "--messages", "messages.json")
    assert (90, "camera", "cut to shot 2, from (190, 45, 110) to (20, 14, 30), field of view 38°") in lines
    assert (220, "+fades", "the screen fades out") in lines
    assert (0, "#ufo_1", "sound 0x3817 from *ufo fades in over 10 frames") in lines
    assert (149, "メッセージ", 'message 0 (9000_00): "A soft landing at last! Now, where did I put the map?"') in lines


def test_holds_follow_the_option_or_the_words(troupe, scenes):
    # The tick that starts a hold counts as its first, and still moves the scene on.
    assert troupe.json("play", "landing.szs", "--hold", 4)["ticks"] == 243
    assert troupe.json("play", "landing.szs")["ticks"] == 240 + 119
    assert troupe.json("play", "landing.szs", "--messages", "messages.szs")["ticks"] > 240 + 119


def test_an_origin_places_the_scene(troupe, scenes):
    by_option = troupe.json("play", "landing.szs", "--origin", "100,0,-200,90", "--select", "camera")
    assert by_option["channels"]["camera/position.x"][0] == pytest.approx(100 + 340)
    assert by_option["channels"]["camera/position.z"][0] == pytest.approx(-200 - 260)
    assert all(name.startswith("camera/") for name in by_option["channels"])
    assert troupe.json("play", "landing.szs", "--demos", "demos.txt", "--select", "camera") == by_option
    assert "X,Y,Z" in troupe.error("play", "landing.szs", "--origin", "1,2", status=2)
    assert "no entry for" in troupe.error("play", "shrine.stb", "--demos", "demos.txt")


def test_the_games_demo_list_places_a_scene_by_map(troupe, pikmin2):
    scene = pikmin2 / "s00_coursein.szs"
    listed = troupe.json("play", scene, "--demos", pikmin2 / "demos.txt", "--demo", "forest")
    assert listed == troupe.json("play", scene, "--origin", "381.723999,-70,2634.460938,180")
    assert len(troupe.json("info", pikmin2 / "demos.txt")["files"][0]["demos"]) == 168


def test_put_keeps_order_and_ids(troupe, scenes, pikmin2):
    def members(archive):
        return [
            (item["entry"], item["id"], item["name"]) for item in troupe.json("info", archive)["files"][0]["members"]
        ]

    scene = pikmin2 / "s01_dayend.szs"
    troupe("put", scene, "wave.bck", "-o", "added.szs")
    troupe("put", "added.szs", "wave.bck", "--as", "s01_alive2.bck", "-o", "both.szs")
    assert members("both.szs") == [*members(scene), (6, 14, "wave.bck")]
    troupe("extract", "both.szs", "-o", "out")
    assert (scenes / "out/s01_alive2.bck").read_bytes() == (scenes / "wave.bck").read_bytes()


def test_put_reaches_into_folders(troupe, scenes, samples):
    archive = samples / "jstudio/messages/message_window.szs"
    troupe("extract", archive, "-o", "before")
    troupe("put", archive, "wave.bck", "--as", "scrn/new.bck", "-o", "new.szs")
    troupe("extract", "new.szs", "-o", "after")
    shutil.copy(scenes / "wave.bck", scenes / "before/scrn/new.bck")

    def tree(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}

    assert tree(scenes / "after") == tree(scenes / "before")


def test_new_dialogue(troupe, scenes, english, root):
    troupe("convert", english, "-o", "text.json")
    text = load(scenes / "text.json")
    text["messages"] = [*text["messages"], {"id": "9999_01", "text": "New {color 2}words{color 0}."}]
    validator(root, "bmg").validate(text)
    save(scenes / "text.json", text)
    troupe("convert", "text.json", "--base", english, "-o", "new.szs")
    assert troupe.json("info", "new.szs")["files"][0]["texts"][0]["messages"][2047]["text"] == "New words."

    del text["messages"][5]
    save(scenes / "text.json", text)
    assert "/messages/5/index: this message stands at 5" in troupe.error("convert", "text.json", "-o", "x.bmg")


def test_the_examples_are_made_from_their_json(troupe, scenes):
    for inputs, name in [(["landing.json", "--with", "wave.bck"], "landing.szs"), (["messages.json"], "messages.szs")]:
        troupe("convert", *inputs, "-o", "made.szs")
        assert (scenes / "made.szs").read_bytes() == (scenes / name).read_bytes()
    assert troupe.json("check", ".", "--messages", "messages.szs")["findings"] == []
    listed = json.loads(troupe("convert", "landing.szs", "--to", "json").stdout)["files"][0]
    assert int(listed["crc32"], 16) == zlib.crc32((scenes / "wave.bck").read_bytes())


def test_wrappers_follow_the_extension(troupe, scenes):
    troupe("convert", "landing.szs", "-o", "plain.arc")
    assert (scenes / "plain.arc").read_bytes().startswith(b"RARC")
    troupe("convert", "plain.arc", "-o", "packed.szs")
    assert (scenes / "packed.szs").read_bytes() == (scenes / "landing.szs").read_bytes()
    assert "can become" in troupe.error("convert", "landing.szs", "-o", "x.wav", status=2)
    assert 'no file "wave.bck"' in troupe.error("convert", "landing.json", "-o", "x.szs")


@pytest.mark.parametrize(("name", "target"), [("stb-1", "stb"), ("bmg-1", "bmg")])
def test_frozen_documents_still_give_their_bytes(troupe, tmp_path, root, name, target):
    fixture = root / f"tests/fixtures/jstudio/{name}.json"
    validator(root, target).validate(load(fixture))
    troupe("convert", fixture, "-o", f"out.{target}")
    assert (tmp_path / f"out.{target}").read_bytes() == fixture.with_suffix(f".{target}").read_bytes()


def test_the_frozen_listing_still_applies(troupe, scenes, root):
    troupe("convert", root / "tests/fixtures/jstudio/rarc-1.json", "--base", "landing.szs", "-o", "both.szs")
    found = troupe.json("info", "both.szs")["files"][0]
    assert (found["scenes"][0]["frames"], found["texts"][0]["messages"][0]["text"]) == (12, "Hello")


def test_the_schema_refuses_a_misspelt_key(troupe, scenes, root):
    troupe("convert", "shrine.json", "-o", "full.json")
    document = load(scenes / "full.json")
    assert validator(root, "stb").is_valid(document)
    document["objects"][1]["sequence"][0]["set"]["postion"] = [0, 0, 0]
    assert not validator(root, "stb").is_valid(document)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            '"near_far"',
            '"nearfar"',
            '/objects/0/sequence/0/set/nearfar: no such key as "nearfar"; did you mean "near_far"',
        ),
        ('"fov": "zoom in"', '"fov": "zoomin"', 'did you mean "zoom in"'),
        ('"clip": "wave.bck"', '"clip": "wav.bck"', 'did you mean "wave.bck"'),
        ('"start_propeller"', '"start_propellor"', 'did you mean "start_propeller"'),
        ('{"wait": 90}', '{"fov": 90}', 'a property goes inside "set"'),
        ('{"wait": 90}', '{"wait": -1}', "/objects/0/sequence/1/wait: expected a whole number"),
        ('{"wait": 90}', '{"jump": "nowhere"}', 'no label "nowhere"'),
        ('{"wait": 90}', '{"wait" 90}', "line 13"),
        ("[30, 25, 40]", "[30, 25]", "expected 3 items"),
        ('"id": "crane"', '"id": "descent"', "an earlier curve has the id"),
        ('"*ufo",', '"ufo",', '"placement" is for'),
        ("メッセージ", "é", "Shift-JIS has no"),
    ],
)
def test_a_mistake_is_reported_with_its_place(troupe, scenes, old, new, expected):
    text = (scenes / "landing.json").read_text(encoding="utf-8")
    (scenes / "bad.json").write_text(text.replace(old, new, 1), encoding="utf-8")
    message = troupe.error("convert", "bad.json", "-o", "bad.stb")
    assert "bad.json" in message
    assert expected in message


def test_damaged_files_are_refused_with_their_cause(troupe, scenes):
    (scenes / "huge.szs").write_bytes(b"Yaz0" + struct.pack(">I8x", 0xF0000000) + bytes(64))
    assert "huge.szs: the Yaz0 header claims 4026531840 bytes" in troupe.error("info", "huge.szs")
    (scenes / "cut.stb").write_bytes((scenes / "shrine.stb").read_bytes()[:200])
    assert "cut.stb: block 0: the block takes" in troupe.error("play", "cut.stb")
    assert "holds no cutscene" in troupe.error("play", "messages.szs")


def test_a_scene_that_never_ends_stops_at_the_limit(troupe, tmp_path):
    loop = {"type": "message", "sequence": [{"label": "again", "wait": 7}, {"jump": "again"}]}
    save(tmp_path / "loop.json", {"schema": "troupe.stb/1", "objects": [loop]})
    done = troupe("play", "loop.json", "--json")
    assert json.loads(done.stdout)["ticks"] == 36000
    assert "limit of 36000 ticks" in done.stderr


def test_a_caption_keeps_its_pages_and_buttons(troupe, scenes, tmp_path):
    text = "Press {color 1}{tag 0 0 00}{color 0} and\n{tag 0 0 0a}.{tag 2 0}\nWell done!{tag 2 0}"
    (tmp_path / "text.json").write_text(json.dumps({"schema": "troupe.bmg/1", "messages": [{"text": text}]}))
    troupe("convert", tmp_path / "text.json", "-o", "text.bmg")
    [scene] = troupe.json("info", "landing.szs", "--timeline", "--messages", "text.bmg")["files"][0]["scenes"]
    assert scene["timeline"]["captions"][0]["pages"] == [
        ["Press ", {"button": "A"}, " and ", {"button": "Pad"}, "."],
        ["Well done!"],
    ]


def test_the_timeline_ties_playback_to_the_json(troupe, scenes):
    options = ["landing.szs", "--timeline", "--hold", "10", "--messages", "messages.szs"]
    timeline = troupe.json("info", *options)["files"][0]["scenes"][0]["timeline"]
    # The control is suspended on ticks 150 to 159, and the first of those still counts for the other objects.
    assert (timeline["ticks"], timeline["holds"]) == (249, [{"start": 151, "end": 160}])
    [caption] = timeline["captions"]
    assert (caption["start"], caption["end"], caption["text"][:14]) == (149, 160, "A soft landing")
    cuts = [(step["frame"], step["tick"]) for step in timeline["steps"] if step["object"] == "camera"]
    assert cuts == [(0, 0), (90, 90), (180, 189)]

    tracks = [track for track in timeline["tracks"] if (track["object"], track["channel"]) == ("camera", "target.y")]
    assert [(each["start"], each["end"], each["shared"], each["keyed"]) for each in tracks[:2]] == [
        (0, 90, True, True),
        (90, 189, False, False),
    ]
    assert (tracks[0]["curve"], tracks[0]["key"], tracks[0]["component"]) == ("/curves/2", "target", 1)
    assert "camera/target.y" in troupe("info", *options).stdout


def test_a_list_of_scenes_alone_is_not_played(troupe, scenes):
    assert "goes together with one of these: STB cutscene" in troupe("play", "demos.txt", status=1).stderr

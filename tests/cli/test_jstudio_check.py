"""A failing scene for each of the cutscene rules."""

import json
import re

import pytest

WAIT = {"wait": 1}
FILES = ["wave.bck", "demo.stb", "rock.bmd"]


def one(kind, name, *steps, **more):
    return {"objects": [{"type": kind, "name": name, "sequence": list(steps)}], **more}


def sets(kind, name, run, **more):
    return one(kind, name, {"set": run}, WAIT, **more)


def camera(*steps, **more):
    return one("camera", "camera", *steps, **more)


def curve(**fields):
    return sets("camera", "camera", {"fov": "c"}, curves=[{"id": "c", **fields}])


def control(*steps):
    return {"type": "control", "sequence": list(steps)}


STEP = "/objects/0/sequence/0"
CASES = [
    ("error", "version", "/version", camera(WAIT, version=7)),
    ("error", "version", "/container_version", camera(WAIT, container_version=4)),
    ("error", "version", "/objects/0", {"objects": [{"type": "curves", "curves": [], "version": 1}]}),
    ("warning", "skipped-block", "/objects/0", one("light", "sun", WAIT)),
    ("warning", "skipped-block", "/objects/0", {"objects": [{"type": "unknown", "tag": "JXYZ"}]}),
    ("error", "refused-block", "/objects/0", {"objects": [{"type": "origins", "origins": []}], "version": 3}),
    ("warning", "second-control", "/objects/0", {"objects": [control(WAIT), control(WAIT)]}),
    ("error", "missing-curve", STEP, sets("camera", "camera", {"fov": {"curve_index": 0}})),
    ("error", "missing-curve", STEP, sets("camera", "camera", {"fov": {"curve_name": "lens"}})),
    ("error", "missing-range", "/curves/0", curve(keys=[[0, 1]], range=False)),
    ("error", "curve-data", "/curves/0", curve(keys=[], range=[0, 1])),
    ("error", "curve-data", "/curves/0", curve(operator=9)),
    ("warning", "curve-data", "/curves/0", camera(WAIT, curves=[{"type": 9, "data": False}])),
    ("warning", "empty-range", "/curves/0", curve(keys=[[0, 1]], outside="repeat")),
    ("warning", "key-order", "/curves/0/keys/1", curve(keys=[[1, 1], [0, 2], [2, 0]])),
    ("warning", "dropped-input", "/curves/0", curve(operator="add", inputs=["c"])),
    ("warning", "unknown-mode", "/curves/0", curve(keys=[[0, 1]], progress=9)),
    ("warning", "not-finite", "/curves/0", curve(value="f32:7fc00000")),
    ("error", "loop-without-wait", "/objects/0/sequence/1", camera({"label": "a", "wait": 0}, {"jump": "a"})),
    ("error", "bad-jump", STEP, camera({"jump": {"bytes": 400}})),
    ("error", "no-end", STEP, {"objects": [{"type": "camera", "sequence": [WAIT], "unterminated": True}]}),
    ("warning", "never-ends", "/objects/0/sequence/1", camera({"label": "a", "wait": 1}, {"jump": "a"})),
    ("warning", "never-ends", STEP, camera({"suspend": 1}, WAIT)),
    ("warning", "never-ends", STEP, camera({"set": {"flags": {"or": 0x8000}}}, WAIT)),
    ("warning", "tick-limit", "", camera({"wait": 40000})),
    ("warning", "unreleased-hold", "/objects/0/sequence/1", {"objects": [control(WAIT, {"suspend": 1}, WAIT)]}),
    ("warning", "unreachable", "/objects/0/sequence/1", camera({"end": True}, WAIT)),
    ("warning", "after-last-wait", "/objects/0/sequence/1", camera(WAIT, {"set": {"fov": 20}})),
    ("warning", "ignored", STEP, sets("camera", "camera", {"scale.x": 2})),
    ("warning", "ignored", STEP, sets("sound", "#ufo_1", {"repeat": True})),
    ("warning", "ignored", STEP, sets("sound", "#ufo_1", {"fade_in": {"rate": 1}})),
    ("warning", "ignored", STEP, sets("actor", "rock", {"model": "rock.bmd", "scale": [2, 2, 2]})),
    ("warning", "ignored", STEP, camera({"unknown": {"code": 9}}, WAIT)),
    ("error", "short-payload", STEP, sets("camera", "camera", {"unknown": {"type": 24 << 5 | 2, "hex": "00"}})),
    ("warning", "bad-data", STEP, sets("camera", "camera", {"data": [{"text": "a"}, {"u8": 1}]})),
    ("warning", "bad-data", STEP, sets("camera", "camera", {"data": {"hex": "33ff"}})),
    ("error", "not-a-clip", STEP, sets("actor", "*ufo", {"clip": "demo.stb"})),
    ("error", "not-a-clip", STEP, sets("actor", "*ufo", {"clip": 40})),
    ("error", "not-a-clip", STEP, sets("actor", "Link", {"animation": 0x10002}, version=6)),
    ("error", "not-a-model", STEP, sets("actor", "rock", {"model": "wave.bck"})),
    ("warning", "no-model", "/objects/0/name", one("actor", "orima", WAIT)),
    ("error", "too-many-commands", STEP, sets("actor", "*ufo", [{"command": 100}] * 5)),
    ("error", "too-many-commands", STEP, sets("actor", "+a", [{"command": 204}] * 17)),
    ("error", "data-without-command", STEP, sets("actor", "*ufo", {"data": [{"u16": 0}]})),
    ("error", "bad-placement", STEP, sets("actor", "*ufo", {"placement": 4})),
    ("error", "bad-command", STEP, sets("actor", "+a", {"command": 401})),
    ("warning", "unknown-creature", "/objects/0/name", one("actor", "*olima", WAIT)),
    ("warning", "unknown-creature", STEP, sets("actor", "@a", {"data": [{"text": ["*onyon_G", "body"]}]})),
    ("error", "bad-selector", "/objects/0/name", one("actor", "*orimaAlive_3", WAIT)),
    ("error", "bad-selector", "/objects/0/name", one("sound", "#orimaDead_1", WAIT)),
    ("warning", "sound-name", "/objects/0/name", one("sound", "boom", WAIT)),
    ("warning", "sound-name", "/objects/0/name", one("sound", "#rocket_1", WAIT)),
    ("warning", "camera-name", "/objects/0/name", one("camera", "Camera", WAIT)),
    ("error", "message-range", STEP, sets("message", "m", {"message": 2})),
    ("error", "message-range", STEP, sets("message", "m", {"message": 0x10000})),
    ("note", "empty-message", STEP, sets("message", "m", {"message": 1})),
]


def findings_of(troupe, tmp_path, scene, status=0):
    (tmp_path / "scene.json").write_text(json.dumps({"schema": "troupe.stb/1", "files": FILES, **scene}))
    (tmp_path / "text.json").write_text('{"schema": "troupe.bmg/1", "messages": [{"text": "Hi"}, {"text": null}]}')
    findings = troupe.json("check", "scene.json", "--messages", "text.json", status=status)["findings"]
    return [(item["severity"], item["code"], item["pointer"]) for item in findings]


@pytest.mark.parametrize(("severity", "code", "pointer", "scene"), CASES, ids=[case[1] for case in CASES])
def test_rule(troupe, tmp_path, severity, code, pointer, scene):
    assert findings_of(troupe, tmp_path, scene, int(severity == "error")) == [(severity, f"stb.{code}", pointer)]


def test_scenes_just_inside_the_rules_pass(troupe, tmp_path):
    message = {"type": "message", "sequence": [WAIT, {"set": {"message": 0}}, WAIT]}
    treasure = {"type": "actor", "name": "+a", "sequence": [{"set": [{"command": 201}] + [{"command": 204}] * 15}]}
    ship = {"type": "actor", "name": "*ufo", "sequence": [{"set": [{"command": 100}] * 4}, {"wait": 2}] * 2}
    objects = [message, treasure, ship, control(WAIT, WAIT, {"suspend": 2}, WAIT)]
    assert findings_of(troupe, tmp_path, {"objects": objects}) == []


def test_archives_and_text_have_rules_too(troupe, tmp_path, examples):
    troupe("convert", examples / "jstudio/shrine.json", "--as", "other.stb", "-o", "scene.szs")
    found = troupe.json("check", "scene.szs", "--game", "pikmin2", status=1)["findings"]
    assert ("stb.scene-name", "other.stb") in [(item["code"], item["member"]) for item in found]

    messages = [{"id": number, "text": "a"} for number in (5, 3, 5)]
    (tmp_path / "text.json").write_text(json.dumps({"schema": "troupe.bmg/1", "messages": messages}))
    found = troupe.json("check", "text.json")["findings"]
    assert [item["code"] for item in found] == ["bmg.unsorted-ids", "bmg.duplicate-id"]


def test_the_reference_lists_every_code(root):
    codes = re.findall(
        r'"((?:stb|bmg|rarc|gltf|demos|j3d|stage)\.[a-z-]+)"', (root / "src/jstudio/rules.hpp").read_text()
    )
    reference = "".join((root / f"docs/formats/{page}.md").read_text(encoding="utf-8") for page in ("jstudio", "j3d"))
    assert codes
    assert [code for code in codes if f"`{code}`" not in reference] == []

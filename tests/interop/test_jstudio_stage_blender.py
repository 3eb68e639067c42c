"""A staged scene through real Blender, and back."""

import json
from pathlib import Path

import numpy as np
import pytest
from support.posing import Posed, degrees_apart

EDIT = Path(__file__).with_name("jstudio_stage_edit.py")


def as_the_game_plays(troupe, scene, game, demo):
    troupe("convert", scene, "--stage", game, "--demo", demo, "--hold", 10, "--only", "poses", "-o", "played.glb")
    return Posed(troupe.folder / "played.glb")


def assert_shows(played, recorded):
    rest = played.world()
    for frame, figures in json.loads(recorded.read_text()).items():
        world = played.world("cutscene", int(frame))
        for figure, bones in figures.items():
            for joint in played.joints(figure):
                bind = np.linalg.inv(rest[played.node(figure)]) @ rest[joint]
                seen = np.array(bones[played.nodes[joint]["name"]]) @ bind
                # A clip hides a captain by making him very small.
                is_hidden = abs(np.linalg.det(world[joint])) < 1e-6
                assert is_hidden or degrees_apart(seen, world[joint]) < 0.5, (figure, frame)
                assert np.abs(seen[:3, 3] - world[joint][:3, 3]).max() < 0.1, (figure, frame)


def members(troupe, archive):
    return {each["name"]: each["crc32"] for each in troupe.json("info", archive)["files"][0]["members"]}


@pytest.mark.parametrize("which", ["example", "sample"])
def test_a_captains_arm_is_raised_in_blender(troupe, blender, tmp_path, examples, request, which):
    if which == "example":
        game, folder, course, edits = examples / "jstudio/world", "landing", "forest", ["*orima", "left_arm", "*ufo"]
        changed = {"wave.bck", "orima_0.bck", "demo.stb"}
    else:
        game, folder, course = request.getfixturevalue("samples") / "j3d/pikmin2", "s12_cv_giveup", "room_4x4a_4_conc"
        edits, changed = ["*orimaAlive_1", "rhandjnt"], {"s12_alive1.bck"}
    scene, demo = game / f"user/Mukki/movie/{folder}/demo.szs", f"{folder}/{course}"
    blender(EDIT, scene, game, course, *edits)

    before = as_the_game_plays(troupe, scene, game, demo)
    assert_shows(before, tmp_path / "same.json")
    assert (tmp_path / "same/demo.szs").read_bytes() == scene.read_bytes()

    after = as_the_game_plays(troupe, "raised/demo.szs", game, demo)
    assert_shows(after, tmp_path / "raised.json")
    old, new = members(troupe, scene), members(troupe, "raised/demo.szs")
    assert list(new)[: len(old)] == list(old)
    assert {name for name in new if new[name] != old.get(name)} == changed
    (arm,) = (joint for joint in after.joints(edits[0]) if after.nodes[joint]["name"] == edits[1])
    others = [node for node in range(len(after.nodes)) if arm not in (node, after.parents.get(node))]
    for tick in (10, 60, 160 if which == "example" else 70):
        was, now = before.world("cutscene", tick), after.world("cutscene", tick)
        assert degrees_apart(was[arm], now[arm]) == pytest.approx(75, abs=0.5)
        assert np.abs(was[others] - now[others]).max() < 0.02

    if which == "example":
        assert_shows(as_the_game_plays(troupe, "new/demo.szs", game, demo), tmp_path / "new.json")

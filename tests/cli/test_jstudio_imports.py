"""Cutscenes that come back from glTF. The files are edited here as Blender and the add-on would leave them."""

import json

import numpy as np
import pytest
from support.avatars import Model
from support.pikmin2_files import actor, scene, write
from support.posing import Posed

BLENDER = "Khronos glTF Blender I/O v4.3"
VIEW = {"position": [0, 20, 100], "target": [0, 10, 0], "fov": 40}
SLIDE = {"keys": [[0, 0], [2, 60]], "interpolation": "linear"}


def camera(*steps):
    return actor("camera", *steps, kind="camera")


# It has a cut on tick 10, and a text box that opens on tick 15 and closes 5 ticks later. It ends on tick 24.
STORY = scene(
    camera({"set": VIEW}, {"wait": 10}, {"set": {"position": [SLIDE, 50, -100]}}, {"wait": 10}),
    actor("*orima", {"set": {"translation": [1, 2, 3]}}, {"wait": 20}),
    actor("m", {"wait": 14}, {"set": {"message": 7}}, {"wait": 1}, kind="message"),
    actor("control", {"wait": 15}, {"suspend": 1}, {"wait": 1}, kind="control"),
)
STILL = scene(camera({"set": VIEW}, {"wait": 25}))


def export(troupe, document):
    write(troupe.folder, {"base.json": document})
    troupe("convert", "base.json", "--hold", 5, "-o", "shot.glb")
    shot = Posed(troupe.folder / "shot.glb")
    shot.extras = shot.json["scenes"][0]["extras"]
    return shot


def add_node(shot, name, **more):
    shot.json["scenes"][0]["nodes"].append(len(shot.nodes))
    shot.nodes.append({"name": name, **more})


def take_back(troupe, shot, status=0):
    shot.save(troupe.folder / "shot.glb")
    return troupe("convert", "shot.glb", "--base", "base.json", "-o", "back.json", status=status).stderr


def played(troupe, path="back.json"):
    return troupe.json("play", path, "--hold", 5)["channels"]


def vector(channels, name, tick):
    return [channels[f"{name}.{axis}"][tick - 1] for axis in "xyz"]


def by_blender(shot):
    """Its exporter drops the keys of a focal length."""
    shot.json["asset"]["generator"] = BLENDER
    (animation,) = shot.json["animations"]
    animation["channels"] = [each for each in animation["channels"] if "node" in each["target"]]


def resample(shot, frames):
    by_blender(shot)
    for (node, path), (times, values) in shot.channels("cutscene").items():
        keys = np.array([np.interp(frames / 30, times, column) for column in values.T]).T
        shot.key(shot.nodes[node]["name"], path, frames, keys)


def at_24(shot):
    resample(shot, np.arange(1, 21) * 1.25)


def without_extras(shot):
    at_24(shot)
    for holder in (*shot.nodes, shot.json["scenes"][0]):
        holder.pop("extras")


def with_z_up(shot):
    for (node, path), (times, values) in shot.channels("cutscene").items():
        if path == "translation" and not shot.nodes[node]["name"].endswith(".fov"):
            shot.key(shot.nodes[node]["name"], path, times * 30, values[:, [0, 2, 1]] * [1, -1, 1])


def moved(shot):
    shot.key("camera", "translation", [1], [[50, 20, 100]])


ENDLESS = scene(camera({"set": VIEW}, {"label": "again", "wait": 1}, {"jump": "again"}))
REFUSED = {
    "needs a newer troupe": (STILL, lambda shot: shot.extras.update(troupe_jstudio=3)),
    "the origin is too far away": (STILL, lambda shot: shot.extras.update(troupe_origin=[1e20, 0, 0, 0])),
    "expected a frame rate above 0": (STILL, lambda shot: shot.extras.update(troupe_fps=0)),
    '"camera" has no usable position': (STILL, lambda shot: shot.key("camera", "translation", [1], [[1e20, 0, 0]])),
    "it has no animation": (STILL, lambda shot: (by_blender(shot), shot.json.pop("animations"))),
    "it has no camera": (STILL, lambda shot: (by_blender(shot), shot.nodes[0].pop("camera"))),
    "Custom Properties when you export; it was sampled at 24 frames": (STILL, without_extras),
    "sampled at 24 frames a second, which blurs cuts": (STORY, at_24),
    "its up axis is Z": (STILL, with_z_up),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_would_spoil_the_scene_is_refused(troupe, cause):
    document, edit = REFUSED[cause]
    shot = export(troupe, document)
    edit(shot)
    assert cause in take_back(troupe, shot, status=1)


def with_other_markers(shot):
    markers = {each["name"]: each for each in shot.extras["troupe_markers"]}
    markers["hold"]["frame"] += 1
    shot.extras["troupe_markers"] = [markers["hold"], markers["release"], {"frame": 3, "name": "my own"}]


def with_two_actions(shot):
    by_blender(shot)
    for clip in ("first", "second"):
        shot.key("*orima", "translation", [1, 25], [[1, 2, 3]] * 2, clip)


def by_the_addon(shot, first, last):
    by_blender(shot)
    shot.extras.update(troupe_addon=1, troupe_frame_start=first, troupe_frame_end=last)


WARNED = {
    "it was sampled at 24 frames a second": (STILL, at_24),
    "the animation stops at tick 12 of 24": (STORY, lambda shot: resample(shot, np.arange(1, 13))),
    "drops an animated focal length": (
        STILL,
        lambda shot: (by_blender(shot), shot.nodes[2].update(extras={"troupe_fov_of": "other"})),
    ),
    'the markers "hold", "message 7" were moved': (STORY, with_other_markers),
    '"*orima" has more than one action, and "second" is left out': (STORY, with_two_actions),
    "the keys go on to frame 25, but the frame range ends at 20": (STILL, lambda shot: by_the_addon(shot, 1, 20)),
    'the empty "orima" is not an actor of the scene': (STORY, lambda shot: add_node(shot, "orima")),
    "the scene doesn't place it": (STORY, lambda shot: shot.key("*orima", "rotation", [1], [[0, 1, 0, 0]])),
}


@pytest.mark.parametrize("cause", WARNED)
def test_what_is_not_used_is_said(troupe, cause):
    document, edit = WARNED[cause]
    shot = export(troupe, document)
    edit(shot)
    said = take_back(troupe, shot)
    assert [cause in said, said.count("warning:")] == [True, 1], said


def test_a_new_action_replaces_the_imported_one(troupe):
    """Blender exports both. The imported one would turn the actor."""
    shot = export(troupe, scene(actor("rock", {"set": {"rotation.y": {"rate": 90}}}, {"wait": 9}), version=6))
    by_blender(shot)
    shot.nodes[0].pop("rotation")
    shot.key("rock", "translation", [1, 9], [[0, 0, 0], [80, 0, 0]], "mine")
    take_back(troupe, shot)
    channels = played(troupe)
    assert [channels[f"rock/{key}"][4] for key in ("translation.x", "rotation.y")] == pytest.approx([40, 0], abs=0.05)


def test_the_addons_view_counts_within_its_frame_range_and_cuts_where_it_says(troupe):
    shot = export(troupe, STILL)
    by_the_addon(shot, 5, 25)
    shot.extras.update(troupe_cuts=[12, 99], troupe_rigging=["Sun light"])
    add_node(shot, "troupe view", camera=0, extras={"troupe_view": 1})
    add_node(shot, "troupe view fov", translation=[55, 0, 0], extras={"troupe_fov_of": "troupe view"})
    add_node(shot, "Sun light")
    shot.key("troupe view", "translation", [5, 10, 12, 25], [[0, 0, 7], [0, 0, 7], [0.1, 0, 7], [0.1, 0, 7]], "view")
    assert "warning" not in take_back(troupe, shot)
    channels = played(troupe)
    places = [vector(channels, "camera/position", tick) for tick in (4, 5, 11, 12)]
    assert np.array(places) == pytest.approx(np.array([[0, 20, 100], [0, 0, 7], [0, 0, 7], [0.1, 0, 7]]), abs=0.03)
    assert [channels["camera/fov"][tick] for tick in (3, 20)] == pytest.approx([40, 55], abs=0.05)
    assert 12 in troupe.json("info", "back.json")["files"][0]["scenes"][0]["cuts"]


def test_a_held_shot_goes_on_for_a_slower_reader(troupe):
    """The export is held for 5 ticks. With 30, the raised camera slides as far as the old one."""
    shot = export(troupe, STORY)
    for name in ("camera", "camera.target"):
        times, values = shot.channels("cutscene")[shot.node(name), "translation"]
        shot.key(name, "translation", times * 30, values + np.array([9, 0, 0]))
    take_back(troupe, shot)
    old, new = (troupe.json("play", path, "--hold", 30)["channels"] for path in ("base.json", "back.json"))
    assert new["camera/position.x"] == pytest.approx([x + 9 for x in old["camera/position.x"]], abs=0.05)


def test_a_refitted_object_keeps_its_other_steps_and_named_curves(troupe):
    steps = [
        {"flags": {"or": 1}},
        {"set": {"jump": "on", "wait": 2}},
        {"set": {"near": 99}},
        {"label": "on", "set": {"position.x": {"curve_name": "slide"}, "position.y": 20, "position.z": 100, "near": 5}},
        {"jump": "last"},
        {"label": "last", "wait": 8},
    ]
    other = actor("rock", {"set": {"translation.x": "slide"}}, {"wait": 1})
    shot = export(troupe, scene(camera(*steps), other, curves=[{"name": "slide", **SLIDE}], version=6))
    moved(shot)
    take_back(troupe, shot)
    old, new = played(troupe, "base.json"), played(troupe)
    assert [vector(new, "camera/position", tick) for tick in (1, 10)] == [[50, 20, 100]] * 2
    assert [new["camera/near"], new["rock/translation.x"]] == [old["camera/near"], old["rock/translation.x"]]
    assert json.loads((troupe.folder / "back.json").read_text())["curves"][0]["name"] == "slide"


def test_a_scene_that_loops_or_crashes_cannot_be_edited(troupe):
    moved(shot := export(troupe, STILL))
    shot.save(troupe.folder / "shot.glb")
    write(troupe.folder, {"loop.json": ENDLESS, "crash.json": scene(camera({"jump": {"bytes": 99}}))})
    message = troupe.error("convert", "shot.glb", "--base", "loop.json", "--max-ticks", 30, "-o", "x.stb")
    assert "its sequence never ends" in message
    assert "the jump lands on no command" in troupe.error("convert", "crash.json", "-o", "x.glb")


@pytest.mark.parametrize(
    ("path", "keys", "added"), [(None, None, False), ("rotation", [[0, 0, 0, 1], [0, 1, 0, 0]], True)]
)
def test_blenders_first_camera_joins_only_if_it_moves(troupe, path, keys, added):
    shot = export(troupe, scene(actor("*orima", {"set": {"translation.x": SLIDE}}, {"wait": 9})))
    shot.json["cameras"] = [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1}}]
    add_node(shot, "Camera", camera=0)
    if path:
        shot.key("Camera", path, [1, 9], keys)
    take_back(troupe, shot)
    assert ("camera/fov" in played(troupe)) == added


def test_a_copy_of_a_marker_is_not_the_actor(troupe):
    shot = export(troupe, STORY)
    original = shot.nodes[shot.node("*orima")]
    add_node(shot, "*orima", **{key: value for key, value in original.items() if key != "name"})
    add_node(shot, "*orima.002", extras=original["extras"])
    add_node(shot, "camera.target.001", extras=shot.nodes[shot.node("camera.target")]["extras"])
    original.update(name="*orima.001", translation=[50, 0, 0])
    take_back(troupe, shot)
    assert played(troupe) == played(troupe, "base.json")


@pytest.fixture
def own_scene(tmp_path):
    """A scene from another program. Its camera hangs on a crane, and looks straight up at a moving creature."""
    model = Model([])
    model.json["meshes"][0] = {"primitives": [{"attributes": {"POSITION": 0}}]}
    model.json["cameras"] = [{"type": "perspective", "perspective": {"yfov": np.radians(50), "znear": 1}}]
    model.json["nodes"] = [
        {"name": "floor", "mesh": 0},
        {"name": "*ufo", "mesh": 0},
        {"name": "crane", "children": [3]},
        {"name": "lens", "camera": 0, "rotation": [0.5**0.5, 0, 0, 0.5**0.5]},
        {"name": "spare", "camera": 0},
        {"name": "lens.target", "translation": [900, 0, 0]},
    ]
    slide = {"input": model.add([0, 0.3]), "output": model.add([[0, 0, 0], [9, 0, 0]], "VEC3")}
    channels = [{"sampler": 0, "target": {"node": node, "path": "translation"}} for node in (1, 2)]
    model.json["animations"] = [{"samplers": [slide], "channels": channels}]
    return model.save(tmp_path / "own.gltf")


def test_a_scene_from_another_program_needs_no_base(troupe, own_scene):
    assert troupe.json("convert", own_scene, "-o", "back.json", "--game", "pikmin2")["changed"] == ["camera", "*ufo"]
    channels = played(troupe)
    assert vector(channels, "camera/position", 4) == pytest.approx([3, 0, 0], abs=0.05)
    assert vector(channels, "camera/target", 4) == pytest.approx([3, 100, 0], abs=1.1)
    assert [channels["camera/fov"][0], channels["*ufo/translation.x"][9]] == pytest.approx([50, 9], abs=0.05)


def test_a_scene_from_another_program_stands_in_the_games_world(troupe, own_scene, examples):
    """The landing's origin is (100, 0, −200) with a yaw of 90, so the world's origin is at (−200, 0, −100)."""
    world = examples / "jstudio/world"
    base = world / "user/Mukki/movie/landing/demo.szs"
    troupe("convert", own_scene, "--base", base, "--stage", world, "--as", "demo.stb", "-o", "back.szs")
    assert vector(played(troupe, "back.szs"), "camera/position", 1) == pytest.approx([-200, 0, -100], abs=0.05)

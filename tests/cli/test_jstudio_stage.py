"""Scenes on the game's stage, and the way back from glTF."""

import json
import shutil
import struct

import numpy as np
import pytest
from support.disc_images import make_gamecube
from support.j3d_files import still_clip
from support.pikmin2_files import actor, write
from support.pikmin2_files import scene as scene_of
from support.posing import Posed, degrees_apart, matrix_of

MOVIES = "user/Mukki/movie"
LANDING = f"game/{MOVIES}/landing/demo.szs"


@pytest.fixture
def game(examples, tmp_path):
    return shutil.copytree(examples / "jstudio/world", tmp_path / "game")


@pytest.fixture
def pikmin2(samples):
    return samples / "j3d/pikmin2"


def staged(troupe, scene=LANDING, *options, game="game", name="shot.glb"):
    troupe("convert", scene, "--stage", game, "--hold", 10, *options, "-o", name)
    return Posed(troupe.folder / name)


def edit_script(troupe, edit, output="landing.szs"):
    document = json.loads(troupe("convert", LANDING, "--to", "json").stdout)
    edit({each.get("name"): each for each in document["objects"]}, document)
    (troupe.folder / "edited.json").write_text(json.dumps(document))
    troupe("convert", "edited.json", "--base", LANDING, "-o", output)
    return output


def members(troupe, archive):
    return [(each["name"], each["crc32"]) for each in troupe.json("info", archive)["files"][0]["members"]]


def test_joints_and_cameras_are_where_another_reader_puts_them(troupe, pikmin2, tmp_path):
    for key, want in json.loads((pikmin2.parent / "expected/scenes.json").read_text()).items():
        folder, course, tick = key.split("/")
        scene = pikmin2 / MOVIES / folder / "demo.szs"
        troupe("convert", scene, "--stage", pikmin2, "--demo", course, "--only", "poses", "-o", "shot.glb")
        shot = Posed(tmp_path / "shot.glb")
        world = shot.world("cutscene", int(tick))
        assert shot.json["scenes"][0]["extras"]["troupe_origin"] == pytest.approx(want["origin"], abs=0.01)
        assert world[shot.node("camera")][:3, 3] == pytest.approx(want["camera"]["position"], abs=0.1)
        for name, figure in want["actors"].items():
            assert np.abs(world[shot.joints(name)][:, :3, 3] - figure["joints"]).max() <= 0.1, (key, name)


@pytest.mark.unsanitized
def test_every_sample_scene_has_its_files_or_names_them(troupe, pikmin2):
    findings = troupe.json("check", pikmin2 / MOVIES, "--stage", pikmin2)["findings"]
    lacking = [each["message"] for each in findings if each["code"].startswith(("stage.", "stb.clip", "j3d.", "file."))]
    assert lacking
    assert [each for each in lacking if "yakushima" not in each and "ufo_gold" not in each] == []


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    "folder", ["g03_meet_redpikmin", "s0B_cv_coursein", "s02_dayend_result", "g21_meet_bluepikmin"]
)
def test_a_real_scene_is_valid_and_comes_back_unchanged(troupe, pikmin2, tmp_path, validate_gltf, folder):
    scene = pikmin2 / MOVIES / folder / "demo.szs"
    staged(troupe, scene, *([] if folder.startswith("s") else ["--only", "cast"]), game=pikmin2)
    validate_gltf(tmp_path / "shot.glb")
    assert "nothing has moved" in troupe("convert", "shot.glb", "--base", scene, "-o", "back.szs").stdout
    assert (tmp_path / "back.szs").read_bytes() == scene.read_bytes()


def test_placements_motions_and_clips_follow_the_games_rules(troupe, game):
    """The origin is (100, 0, −200) with a yaw of 90, so the scene's +Z is the world's +X."""

    def direct(objects, _):
        objects["*ufo"]["sequence"] = [{"wait": 5}, {"set": {"translation": [0, 50, 7], "placement": 3}}, {"wait": 9}]
        objects["*orima"]["sequence"] = [
            *({"wait": 30}, {"set": {"translation": [0, 0, 10], "rotation": [0, 45, 0], "placement": 2}}),
            *({"wait": 10}, {"set": {"placement": 3, "clip": "wave.bck"}}),
            *({"wait": 50}, {"set": {"placement": 5}}, {"wait": 1}),
        ]

    channels = troupe.json("play", edit_script(troupe, direct), "--stage", "game")["channels"]

    def at(name, tick):
        keys = ("place.x", "place.y", "place.z", "place.yaw", "clip_frame")
        return pytest.approx([channels[f"{name}/{key}"][tick - 1] for key in keys], abs=1e-3)

    # The ship stands on the pad with its own yaw, which no scene changes.
    assert at("*ufo", 4) == [100, 20, -200, 30, 0]
    assert at("*ufo", 5) == [107, 50, -200, 30, 0]
    # The captain starts beside the course's start, and his waiting loops after frame 19.
    assert at("*orima", 19) == [222, 0, -160, 90, 19]
    assert at("*orima", 20) == [222, 0, -160, 90, 0]
    assert at("*orima", 30) == [110, 20, -200, 90, 10]
    assert at("*orima", 40) == [110, 0, -200, 135, 1]
    assert at("*orima", 90) == [100, 0, -200, 90, 39]


def test_a_game_is_found_at_any_depth_and_in_any_case(troupe, game, tmp_path, examples, validate_gltf):
    staged(troupe, LANDING, "--with", examples / "jstudio/stage.glb", name="with.glb").node("firs")
    staged(troupe)
    validate_gltf(tmp_path / "shot.glb", tmp_path / "with.glb")
    shutil.copytree(game / "user", tmp_path / "wii/DATA/files/pikmin2/USER")
    (tmp_path / "wii/DATA/files/pikmin2/USER/Abe/stages.txt").rename(
        tmp_path / "wii/DATA/files/pikmin2/USER/Abe/stages_US.txt"
    )
    for other in ("wii", "game/user"):
        staged(troupe, game=other, name="other.glb")
        assert (tmp_path / "other.glb").read_bytes() == (tmp_path / "shot.glb").read_bytes()
    assert "not Pikmin 2's folder" in troupe.error("convert", LANDING, "--stage", examples / "oni", "-o", "x.glb")
    assert 'did you mean "forest"' in troupe.error(
        "convert", LANDING, "--stage", "game", "--demo", "forrest", "-o", "x.glb"
    )


def test_a_game_is_read_from_its_disc(troupe, game, tmp_path):
    files = {path.relative_to(game).as_posix(): path.read_bytes() for path in game.rglob("*") if path.is_file()}
    make_gamecube(tmp_path / "game.iso", files)
    staged(troupe)
    staged(troupe, f"game.iso/files/{MOVIES}/landing/demo.szs", game="game.iso", name="disc.glb")
    assert (tmp_path / "disc.glb").read_bytes() == (tmp_path / "shot.glb").read_bytes()


def test_an_edited_copy_in_another_folder_is_recognised(troupe, game):
    edit_script(troupe, lambda objects, _: objects["*ufo"]["sequence"].append({"wait": 1}), "mod/demo.szs")
    report = troupe.json("info", "mod/demo.szs", "--stage", "game")
    assert report["files"][0]["scenes"][0]["stage"]["origin"] == [100, 0, -200, 90]
    assert 'a copy of "landing"' in report["findings"][0]["message"]


@pytest.mark.parametrize("damage", ["missing", "cut"])
def test_a_missing_or_damaged_model_is_a_finding_and_a_marker(troupe, game, tmp_path, validate_gltf, damage):
    for path in (game / "user/Kando/ufo/arc.szs", game / "user/Kando/map/forest/arc.szs"):
        path.unlink() if damage == "missing" else path.write_bytes(path.read_bytes()[:600])
    findings = troupe.json("convert", LANDING, "--stage", "game", "-o", "shot.glb")["findings"]
    assert [each["code"] for each in findings] == ["stage.missing"] * 2
    assert "*ufo is only a marker" in findings[0]["message"]
    assert "forest/arc.szs" in findings[1]["message"]
    shot = Posed(tmp_path / "shot.glb")
    assert shot.nodes[shot.node("*ufo")]["extras"] == {"troupe_object": "*ufo", "troupe_role": "actor"}
    assert len(shot.joints("*orima")) == 11
    validate_gltf(tmp_path / "shot.glb")


def test_joint_counts_and_the_heap_are_checked(troupe, game, tmp_path):
    troupe("put", LANDING, "game/user/Kando/ufo/arc.szs/spin.bck", "--as", "wave.bck", "-o", "landing.szs")
    assert "stb.clip-joints" in troupe.codes("check", "landing.szs")
    assert "stb.clip-joints" in troupe.codes("check", "landing.szs", "--stage", "game", status=1)
    assert troupe.codes("convert", "landing.szs", "--stage", "game", "-o", "x.glb") == ["stage.unusable-member"]
    (tmp_path / "efx.jpc").write_bytes(bytes(394_240))
    troupe("put", LANDING, "efx.jpc", "-o", "big.arc")
    assert "stb.heap" in troupe.codes("check", "big.arc", status=1)


def turn_bone(shot, name, first, last, degrees=70):
    """Turns a bone about Z over some ticks, with a new key on every tick."""
    node = shot.node(name)
    times, values = shot.channels("cutscene")[node, "rotation"]
    ticks = np.arange(1, max(last, round(times[-1] * 30)) + 1)
    keys = np.array([np.interp(ticks / 30, times, column) for column in values.T]).T
    keys[first - 1 : last] = [0, 0, np.sin(np.radians(degrees / 2)), np.cos(np.radians(degrees / 2))]
    shot.key(name, "rotation", ticks, keys)


def lift(shot, name, **transform):
    """Puts a new parent above a node."""
    node, top = shot.node(name), shot.json["scenes"][0]["nodes"]
    top[top.index(node)] = shot.parents[node] = len(shot.nodes)
    shot.nodes.append({"name": "Empty", "children": [node], **transform})


def come_back(troupe, shot, base=LANDING, ticks=range(1, 251, 7)):
    """Asserts that the game would show what the edited file does."""
    shot.save(troupe.folder / "edited.glb")
    report = troupe.json("convert", "edited.glb", "--base", base, "-o", "back/landing.szs")
    back = staged(troupe, "back/landing.szs", name="back.glb")
    for tick in ticks:
        wanted, shown = shot.world("cutscene", tick), back.world("cutscene", tick)
        for figure in (node["name"] for node in shot.nodes if "troupe_figure" in node.get("extras", {})):
            for a, b in zip(wanted[shot.joints(figure)], shown[back.joints(figure)], strict=True):
                assert degrees_apart(a, b) < 0.2, (figure, tick)
                assert np.abs(a - b).max() < 0.1, (figure, tick)
    return report


def test_an_edited_clip_is_replaced_in_its_place(troupe, game):
    shot = staged(troupe)
    turn_bone(shot, "left_arm", 150, 230)
    report = come_back(troupe, shot)
    assert report["clips"] == [{"object": "*orima", "name": "wave.bck", "entry": 0, "added": False}]
    before, after = members(troupe, LANDING), members(troupe, "back/landing.szs")
    assert [after[0][0], after[1:]] == [before[0][0], before[1:]]
    # The arm comes down on tick 231, which is frame 87 of a clip that starts on tick 145.
    assert troupe.json("info", "back/landing.szs/wave.bck")["files"][0]["clips"][0]["frames"] == 88
    assert "needs an archive" in troupe.error("convert", "edited.glb", "--base", LANDING, "-o", "x.stb", status=2)


def test_an_edited_motion_becomes_a_new_last_entry(troupe, game):
    shot = staged(troupe)
    turn_bone(shot, "head", 20, 60)
    report = come_back(troupe, shot)
    assert report["clips"] == [{"object": "*orima", "name": "orima_0.bck", "entry": 2, "added": True}]
    assert members(troupe, "back/landing.szs")[0] == members(troupe, LANDING)[0]
    assert troupe.codes("check", "back/landing.szs", "--stage", "game") == ["stb.unchecked-messages"]
    # The same export again, over its own result, finds nothing left to do.
    assert (
        "nothing has moved" in troupe("convert", "edited.glb", "--base", "back/landing.szs", "-o", "again.szs").stdout
    )


def test_a_shared_clip_stays_for_its_other_user(troupe, game):
    def twice(objects, _):
        objects["*orima"]["sequence"][:1] = [{"set": {"clip": "wave.bck"}}, {"wait": 90}]

    shot = staged(troupe, edit_script(troupe, twice))
    turn_bone(shot, "left_arm", 150, 160)
    assert [each["added"] for each in come_back(troupe, shot, "landing.szs")["clips"]] == [True]
    assert members(troupe, "back/landing.szs")[0] == members(troupe, LANDING)[0]


def test_an_action_may_outlast_the_scene(troupe, game):
    shot = staged(troupe)
    turn_bone(shot, "left_arm", 270, 280)
    shot.save(troupe.folder / "edited.glb")
    troupe("convert", "edited.glb", "--base", LANDING, "-o", "landing.szs")
    back = staged(troupe, "landing.szs", name="back.glb")
    assert degrees_apart(*(each.world("cutscene", 270)[each.node("left_arm")] for each in (shot, back))) < 0.2


@pytest.mark.parametrize("name", ["*orima", "*ufo"])
def test_a_figure_that_is_moved_turned_and_tilted_comes_back(troupe, game, name):
    shot = staged(troupe)
    lift(shot, name, translation=[5, 9, -30], rotation=[0.1, 0.3, 0, (1 - 0.1) ** 0.5])
    assert come_back(troupe, shot)["changed"] == [name]


def test_a_ship_that_only_stood_there_joins_the_scene(troupe, game):
    alone = edit_script(troupe, lambda objects, document: document["objects"].remove(objects["*ufo"]))
    shot = staged(troupe, alone)
    lift(shot, "*ufo", translation=[0, 40, 0])
    report = come_back(troupe, shot, alone)
    assert [report["changed"], [each["code"] for each in report["findings"]]] == [["*ufo"], ["stage.now-placed"]]


def test_a_model_of_the_archive_is_a_tick_ahead_and_can_be_edited(troupe, game):
    troupe("put", LANDING, "game/user/Kando/ufo/arc.szs/ufo.bmd", "-o", LANDING)
    steps = [{"wait": 9}, {"set": {"model": "ufo.bmd", "translation.y": {"rate": 30}}}, {"wait": 200}]

    def add(objects, document):
        document["objects"][1] = {"type": "actor", "name": "toy", "sequence": steps}
        objects["*orima"]["sequence"].append({"wait": 1})

    scene = edit_script(troupe, add)
    (game / "user/Abe/map/forest/defaultgen.txt").write_text("{v0.1} 0 0 0 0 0")
    shot = staged(troupe, scene)
    toy = shot.node("toy")
    assert np.linalg.norm(shot.world("cutscene", 7)[toy][:3, 0]) < 0.01
    turned = [0, 0.5**0.5, 0, 0.5**0.5]
    assert shot.world("cutscene", 20)[toy] == pytest.approx(matrix_of([100, 12, -200], turned, 1), abs=1e-3)
    turn_bone(shot, "hull", 30, 50)
    lift(shot, "toy", translation=[3, 0, 4])
    assert come_back(troupe, shot, scene, range(8, 200, 7))["clips"][0]["added"]


def short_scene(troupe, *objects, members=()):
    """Exports a scene of a few ticks at the landing's place."""
    write(troupe.folder, {"short.json": scene_of(*objects)})
    troupe("convert", "short.json", *(f"--with={member}" for member in members), "-o", "landing.szs")
    return staged(troupe, "landing.szs", "--only", "poses")


def import_edit(troupe, shot, base="landing.szs", output="back.szs", status=0):
    shot.save(troupe.folder / "edited.glb")
    return troupe("convert", "edited.glb", *(["--base", base] if base else []), "-o", output, status=status).stderr


@pytest.mark.parametrize(
    ("placement", "change", "is_enough"),
    [
        ("position_on_ground", {"translation": [5, 0, 0]}, True),
        ("position_on_ground", {"translation": [0, 9, 0]}, False),
        ("position", {"rotation": [0, 0.6, 0, 0.8]}, False),
        ("origin", {"translation": [5, 0, 0]}, False),
    ],
)
def test_a_placement_changes_only_if_it_cannot_follow(troupe, game, placement, change, is_enough):
    opening = {"set": {"translation": [0, 0, 2], "placement": placement}}
    shot = short_scene(troupe, actor("*orima", {"wait": 0}, opening, {"wait": 6}))
    lift(shot, "*orima", **change)
    report = come_back(troupe, shot, "landing.szs", [1, 6])
    assert [each["code"] for each in report["findings"]] == ([] if is_enough else ["stage.now-placed"])


def test_a_tilted_model_keeps_its_clip_and_a_new_clip_gets_a_free_name(troupe, game):
    write(troupe.folder, {"a.bck": still_clip(2, 20), "orimaalive_1_0.bck": still_clip(11, 1)})
    toys = [actor(name, {"set": {"model": "ufo.bmd", "clip": "a.bck"}}, {"wait": 6}) for name in ("toy", "玩具")]
    captain = actor("*orimaAlive_1", {"set": {"command": 0, "data": [{"u32": 31}]}}, {"wait": 7})
    members = ["a.bck", "orimaalive_1_0.bck", "game/user/Kando/ufo/arc.szs/ufo.bmd"]
    shot = short_scene(troupe, *toys, captain, members=members)
    lift(shot, "toy", rotation=[0.6, 0, 0, 0.8])
    turn_bone(shot, "head", 2, 3)
    shot.nodes[shot.joints("玩具")[0]]["name"] = "second hull"
    turn_bone(shot, "second hull", 2, 3)
    shot.nodes[shot.node("second hull")]["name"] = "hull"
    report = come_back(troupe, shot, "landing.szs", [1, 2, 5])
    assert [each["name"] for each in report["clips"]] == ["clip_0.bck", "orimaalive_1_0_2.bck"]


def test_figures_that_were_deleted_copied_or_given_bones_are_named(troupe, game):
    shot = short_scene(troupe, actor("*orima", {"wait": 6}), actor("*player"))
    shot.nodes[shot.node("*player")].update(name="Empty", extras={})
    shot.nodes[shot.node("head")]["children"] = [len(shot.nodes)]
    shot.joints("*orima").append(len(shot.nodes))
    shot.nodes += [{"name": "hat"}, {"name": "*orima.001", "extras": {"troupe_figure": "*orima"}}]
    for skin in shot.json["skins"]:
        del skin["inverseBindMatrices"]
    turn_bone(shot, "pmotion3", 2, 3)
    said = import_edit(troupe, shot)
    assert '"*player" is not in the file, so it stays as it was' in said
    assert '"*orima.001" is a copy of "*orima"' in said
    assert "the added bones are left out: hat" in said
    assert 'the game moves "pmotion3" of "*ufo" by itself' in said


def test_an_edit_that_the_base_cannot_take_is_refused(troupe, game):
    shot = short_scene(troupe, actor("*orima", {"jump": "on"}, {"label": "on", "wait": 6}))
    turn_bone(shot, "head", 2, 3)
    assert "a clip needs an archive" in import_edit(troupe, shot, "short.json", "x.stb", status=1)
    assert "give the scene that it was exported from" in import_edit(troupe, shot, None, status=2)
    turn_bone(shot, "head", 9, 9, degrees=10)
    assert "its sequence has jumps" in import_edit(troupe, shot, status=1)


def test_damaged_figures_are_refused_with_their_place(troupe, game):
    shot = short_scene(troupe, actor("*orima"))
    extras = shot.json["scenes"][0]["extras"]
    captain, ship = json.loads(extras["troupe_figures"])
    cases = {
        "/0/home/1: expected an ordinary number": {"home": [0, 1e13, 0, 0]},
        "/0/joints: a model has at least one joint": {"joints": []},
        "/0/motions/0: has 2 joints, but the model has 11": {"motions": ship["motions"]},
        "/0/scale: expected a scale near 1": {"scale": 0},
    }
    for cause, change in cases.items():
        extras["troupe_figures"] = json.dumps([captain | change])
        assert f"troupe_figures: {cause}" in import_edit(troupe, shot, status=1)


def test_a_deleted_bone_is_refused(troupe, game):
    shot = staged(troupe)
    shot.nodes[shot.node("head")]["name"] = "skull"
    shot.save(troupe.folder / "edited.glb")
    assert 'no bone "head"' in troupe.error("convert", "edited.glb", "--base", LANDING, "-o", "x.szs")


def test_the_frozen_staged_export_still_imports(troupe, root, tmp_path):
    """Its captain's left arm is turned by 70° about Z on ticks 3 and 4 of 6."""
    fixtures = root / "tests/fixtures/jstudio"
    troupe("convert", fixtures / "staged-2-base.json", "-o", "base.szs")
    troupe("convert", fixtures / "staged-2.glb", "--base", "base.szs", "-o", "demo.szs")
    troupe("extract", "demo.szs", "-o", "out")
    clip = (tmp_path / "out/orima_0.bck").read_bytes()
    count, index, _ = struct.unpack_from(">3H", clip, 0x60 + 6 * (9 * 3 + 7))
    (angles,) = struct.unpack_from(">I", clip, 0x20 + 0x1C)
    keys = np.frombuffer(clip, ">i2", 3 * count, 0x20 + angles + 2 * index).reshape(-1, 3)
    assert {time: round(value * 180 / 32768) for time, value, _ in keys}[3] == 70

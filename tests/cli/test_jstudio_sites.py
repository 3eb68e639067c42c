"""Where a scene is shown and who is in it, in a made-up game that has every kind of map and creature."""

import numpy as np
import pytest
from support.j3d_files import NORMAL, POSITION, bmd, chain_of, drawing, floats, j3d, stage, still_clip, words
from support.pikmin2_files import actor, assert_causes, counted, entry, scene, write
from support.posing import Posed

MOVIES, ROOMS = "game/user/Mukki/movie", "game/user/Mukki/mapunits/arc"
COURSES = {"tutorial": 1000, "forest": 2000, "yakushima": 3000}  # The X of each start.
BODY = bmd(joints=chain_of(2), material={"channels": [[0] * 8], "stages": [stage((15, 15, 15, 2))]})
FLOOR = [(-9000, 5, -9000), (0, 5, 9000), (9000, 5, -9000)]
SLIDE = j3d.clip([j3d.Joint("a"), j3d.Joint("b")], 9, {"b translation x": {0: 0, 9: 9}}, keyed=False)


def course(name, x, folder=None):
    folders = f"folder /user/Kando/map/{folder or name} abe_folder user/Abe/map/{name}"
    return f"{{ name {name} {folders} model x start {x} 0 0 startangle 0 end 1 a 1 2 3 0 0 0 }}\n"


def landmark(kind, x, lands):
    return f"{{ {x} 0 0  0 0 7 {{item}} {{0002}} {{ {{onyn}} 0 45 0 {{0001}} {kind} {lands} }} }}\n"


def creature(folder, model, listing="animmgr.txt"):
    """Its motion 0 has no loop, and motion 1 has two. Motion 2 is for a smaller model."""
    motions = counted("- slide.bca -1\n", "- slide.bca 1 0 2 1 5 1 -1\n", "- small.bck -1\n").encode()
    return {
        f"game/user/Kando/{folder}/arc.szs": j3d.rarc({model: BODY, "slide.bca": SLIDE, "small.bck": still_clip(1, 1)}),
        f"game/user/Kando/{folder}/texts.szs": j3d.rarc({listing: motions}),
    }


def game_files():
    ground = {"grid.bin": j3d.grid(FLOOR)}
    pikmin = bmd(joints=[("root", (1, 1, 1), (0, 0, 0)), ("happajnt3", (1, 1, 1), (0, 9, 0))])
    leaf = bmd(
        joints=chain_of(1),
        lists={NORMAL: (0, 4, 0, floats(0, 0, 1))},
        layout=[(POSITION, 2), (NORMAL, 2)],
        groups=[([0], drawing(0x90, [0, 0], [1, 0], [2, 0]))],
    )
    small = {f"orima_model/{name}.bmd": BODY for name in ("orima1", "orima3", "syatyou")}
    small |= {"piki_model/piki_p2_red.bmd": pikmin, "piki_model/piki_p2_blue.bmd": BODY, "happa_model/leaf.bmd": leaf}
    scenes = ["g02_red", "g05_find_cave_y_01", "g0B_geyser", "g21_blue", "g33_captain", "g35_paid", "s0B_cave", "x99"]
    files = {
        f"{MOVIES}/demos.txt": counted(
            *map(entry, scenes),
            entry("s02_result", flag=1),
            *(entry("s00_in", name, 2, f"{x} 1 2 3") for x, name in enumerate(["last", "forest", "tutorial"])),
            entry("s01_out", "moon", 2),
        ),
        "game/user/Abe/stages_JP.txt": counted(course("tutorial", 0, "elsewhere")),
        "game/user/Abe/stages_US.txt": counted(*(course(*each) for each in COURSES.items()), course("last", 0)),
        "game/user/Abe/stages_old.txt": counted(),
        "game/user/Abe/stages.bak": "not a list",
        "game/user/Kando/piki/pikis.szs": j3d.rarc(small | {"motion/slide.bca": SLIDE}),
        "game/user/Kando/piki/texts.szs": j3d.rarc({"animmgr.txt": counted(*["- slide.bca -1\n"] * 32).encode()}),
        "game/user/Kando/objects/dungeon_hole/arc.szs": j3d.rarc({"dungeon_hole.bmd": BODY}),
        **creature("objects/kanketusen", "kanketusen.bmd"),
        **creature("onyon", "goal.bmd", "onyonanimmgr.txt"),
        **creature("ufo", "ufo.bmd"),
        **creature("pod", "pot.bmd"),
    }
    for name, x in COURSES.items():
        places = [landmark(1, x + 50, 0), landmark(1, x + 60, 1), landmark(3, 0, 1)] if name == "tutorial" else []
        files[f"game/user/Abe/map/{name}/defaultgen.txt"] = "{v0.1} onyn 0 0 0\n" + "".join(places)
        files[f"game/user/Kando/map/{name}/arc.szs"] = j3d.rarc(
            {"model.bmd": BODY, "farm_1.bmd": BODY, "farm_1.btk": b""}
        )
        files[f"game/user/Kando/map/{name}/texts.szs"] = j3d.rarc(ground)
    for name, spots in {"a_way": None, "hall": b"1 { 0 1 0 1 0 9 1 1 }", "room": b"1 { 7 30 0 40 90 9 1 1 }"}.items():
        files[f"{ROOMS}/{name}/arc.szs"] = j3d.rarc({"view.bmd": BODY})
        files[f"{ROOMS}/{name}/texts.szs"] = j3d.rarc(ground | ({"layout.txt": spots} if spots else {}))
    return files


@pytest.fixture
def game(tmp_path):
    write(tmp_path, game_files())
    return tmp_path / "game"


def staged(troupe, scenes, *options):
    """Each scene's stage, and all that was found."""
    files = write(troupe.folder, {f"{name}.json": scene(*map(actor, cast)) for name, cast in scenes.items()})
    report = troupe.json("info", *files, "--stage", "game", *options)
    stages = [file["scenes"][0]["stage"] for file in report["files"]]
    return stages, [(each["code"], each["message"]) for each in report["findings"]]


def test_each_kind_of_scene_has_its_place_and_its_cast(troupe, game):
    cases = {
        "g02_red": (["*onyon_1", "*nobody"], "tutorial", [1050, 5, 7, 45], ["the red Onion"]),
        "g05_find_cave_y_01": (["*target"], "yakushima", [3000, 5, 0, 0], ["a cave's hole"]),
        "g0B_geyser": (["*target"], "room", [30, 5, 40, 90], ["a geyser"]),
        "g21_blue": (["*pikmin"], "forest", [2000, 5, 0, 0], ["a blue Pikmin"]),
        "g33_captain": (["*orimaDead_2"], "tutorial", [1000, 5, 0, 0], ["Louie", "the red Onion"]),
        "g35_paid": (
            ["*theLouie", "*ufo"],
            "tutorial",
            [1000, 5, 0, 0],
            ["the President", "the ship", "the red Onion"],
        ),
        "s0B_cave": ([], "room", [30, 5, 40, 90], ["the pod"]),
        "s02_result": (["*target"], "", [0, 0, 0, 0], []),
        "s00_in": ([], "forest", [1, 1, 2, 3], []),
        "s01_out": ([], "moon", [0, 0, 0, 0], []),
        "unlisted": ([], "tutorial", [1000, 5, 0, 0], ["the red Onion"]),
    }
    stages, found = staged(troupe, {name: cast for name, (cast, *_) in cases.items()})
    shown = [[each["map"], each["origin"], [figure["title"] for figure in each["figures"]]] for each in stages]
    assert shown == [want for _, *want in cases.values()]
    assert [each for each in found if each[0] != "stage.stand-in"] == [
        ("stage.missing", "*ufo has its usual model, because the game's files lack user/Kando/ufo_gold/arc.szs"),
        ("demos.several-origins", '"s00_in" has 3 entries, and this is the one in "forest"'),
        ("stage.missing", 'the map is left out, because the game lists no course "moon"'),
        (
            "stage.unlisted",
            """demos.txt has no entry for the folder "unlisted", so the scene's own place isn't known""",
        ),
    ]


@pytest.mark.parametrize(
    ("options", "want"),
    [
        ("--demo s00_in/TUTORIAL", ["s00_in", "tutorial", [2, 1, 2, 3], ""]),
        ("--demo s00_in(tutorial)", ["s00_in", "tutorial", [2, 1, 2, 3], ""]),
        ("--demo s0B_cave", ["s0B_cave", "room", [30, 5, 40, 90], "the pod's spot in the cave room room"]),
        ("--demo a_way", ["x99", "a_way", [0, 5, 0, 0], "the middle of the cave room a_way"]),
        ("--demo nomap --origin 1,2,3", ["x99", "tutorial", [1, 2, 3, 0], "the landing site of tutorial"]),
        ("--demos list.json", ["x99", "forest", [7, 8, 9, 0], ""]),
    ],
)
def test_options_choose_another_place(troupe, tmp_path, game, options, want):
    listed = {"folder": "x99", "map": "forest", "origin": [7, 8, 9, 0]}
    write(tmp_path, {"list.json": {"schema": "troupe.demos/1", "entries": [listed]}})
    (site,), _ = staged(troupe, {"x99": []}, *options.split())
    assert [site[key] for key in ("folder", "map", "origin", "stand_in")] == want


def test_a_game_with_next_to_nothing_still_shows_a_scene(troupe, tmp_path):
    write(tmp_path, {"game/user/Kando/pod/arc.szs": b"not an archive"})
    (site,), found = staged(troupe, {"s0B_cave": []})
    assert site["map"] == ""
    assert [message for code, message in found if code == "stage.missing"] == [
        "the courses aren't known, because the game's files lack user/Abe/stages.txt",
        "the scene's place isn't known, because the game's files lack user/Mukki/movie/demos.txt",
        "no cave is shown, because no room in user/Mukki/mapunits/arc/ has a spot for the pod",
        "*pod is left out, because game/user/Kando/pod/arc.szs: this is not an archive",
    ]
    troupe("convert", "s0B_cave.json", "--stage", "game", "-o", "x.glb")
    assert "On no map, at 0,0,0,0" in troupe("info", "s0B_cave.json", "--stage", "game").stdout


def test_each_damaged_file_of_the_game_costs_only_its_part(troupe, tmp_path, game):
    bad_grid = j3d.grid(FLOOR).replace(words([0, 0, 0, 1, 0, 2]), words([0, 0, 0, 1, 0, 3]))
    damaged = {
        "game/user/Kando/map/tutorial/arc.szs": j3d.rarc({"farm_1.bmd": BODY[:99], "farm_2.bmd": BODY}),
        "game/user/Kando/map/tutorial/texts.szs": j3d.rarc({"grid.bin": bad_grid}),
        "game/user/Kando/onyon/texts.szs": j3d.rarc({}),
    }
    steps = [
        {"set": {"motion": 2}},
        {"wait": 1},
        {"set": {"motion": 9}},
        {"wait": 1},
        {"set": {"clip": 4}},
        {"wait": 2},
    ]
    prop = actor("toy", {"set": {"shape": 3}}, {"wait": 1})
    write(tmp_path, damaged | {"x99.json": scene(actor("*ufo", {"wait": 2}, *steps), prop)})
    report = troupe.json("convert", "x99.json", "--stage", "game", "-o", "x.glb")
    said = "\n".join(each["message"] for each in report["findings"])
    for cause in (
        "a triangle names a point past the 3",
        "*ufo can't play its motion 2, because game/user/Kando/ufo/arc.szs: small.bck: it has 1 joint, but the model",
        "*ufo can't play its motion 9, because it has only 3 motions",
        "*ufo stands still, because the scene's archive has no entry 4",
        "toy is only a marker, because the scene's archive has no entry 3",
        "*onyon_R can't play its own motions, because game/user/Kando/onyon/texts.szs: it lacks onyonanimmgr.txt",
        "the map tutorial is left out, because game/user/Kando/map/tutorial/arc.szs: it lacks model.bmd",
        "a part of the map tutorial is left out",
    ):
        assert cause in said
    Posed(tmp_path / "x.glb").node("tutorial farm_2")


def test_an_onion_has_its_colour_and_a_pikmin_its_leaf(troupe, tmp_path, game, validate_gltf):
    write(tmp_path, {"s0B_cave.json": scene(actor("*onyon_Y"), actor("*pikmin"))})
    parts = [f"--only={part}" for part in ("map", "cast", "ground")]
    troupe("convert", "s0B_cave.json", "--stage", "game", *parts, "-o", "x.glb")
    validate_gltf(tmp_path / "x.glb")
    glb = Posed(tmp_path / "x.glb")
    meshes = {mesh["name"]: mesh["primitives"] for mesh in glb.json["meshes"]}
    paint = glb.json["materials"][meshes["goal mesh"][0]["material"]]["pbrMetallicRoughness"]["baseColorFactor"]
    assert paint == pytest.approx([1, 0.578, 0, 1], abs=0.001)  # 255, 200, 0 in linear light.
    leaf = meshes["piki_p2_red mesh"][1]["attributes"]
    assert glb.array(leaf["POSITION"]).tolist() == [[0, 9, 0], [1, 9, 0], [1, 10, 0]]
    assert glb.array(leaf["JOINTS_0"])[:, 0].tolist() == [1] * 3
    (ground,) = meshes["ground"]
    a, b, c = glb.array(ground["attributes"]["POSITION"])[glb.array(ground["indices"])[:, 0]]
    assert [np.cross(b - a, c - a)[1] > 0, "room view" in meshes] == [True, True]


def test_motions_loop_or_stop_and_a_models_next_clip_goes_on(troupe, tmp_path, game):
    def plays(key, *values):
        return [step for value in values for step in ({"set": {key: value}}, {"wait": 4})]

    toy = actor("toy", {"set": {"model": "a.bmd"}}, *plays("clip", "a.bck", "a.bck"), *plays("model", "b.bmd", "b.bmd"))
    turning = {"set": {"placement": 3, "rotation.y": 20, "command": "shadow_off", "data": [{"u16": 0}]}}
    captain = actor("*orima", turning, {"wait": 2}, {"set": {"placement": 9}}, {"wait": 1})
    members = write(tmp_path, {"a.bmd": BODY, "b.bmd": BODY, "a.bck": still_clip(2, 11)})
    write(tmp_path, {"x.json": scene(actor("*pod", *plays("motion", 1)), toy, captain)})
    troupe("convert", "x.json", *(f"--with={name}" for name in members), "-o", "g33_captain.szs")
    channels = troupe.json("play", "g33_captain.szs", "--stage", "game")["channels"]
    assert channels["*pod/clip_frame"][:6] == [1, 2, 1, 2, 1, 2]
    assert channels["*orima/clip_frame"][:10] == [1, 2, 3, 4, 5, 6, 7, 8, 8, 8]
    assert channels["toy/clip_frame"][:12] == [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 11, 11]
    assert [channels[f"*orima/place.{key}"][5] for key in ("x", "y", "yaw")] == [1000, 5, 20]
    assert "toy (1)/place.x" in channels


def test_a_copy_is_recognised_by_its_script_among_damaged_scenes(troupe, tmp_path, game):
    write(tmp_path, {"x.json": scene(actor("*orima"))})
    troupe("convert", "x.json", "-o", "copy.szs")
    scenes = {
        "g02_red": b"Yaz0 that is cut short",
        "g21_blue": j3d.rarc({"other.bck": b""}),
        "s00_in": (tmp_path / "copy.szs").read_bytes(),
    }
    write(tmp_path, {f"{MOVIES}/{name}/demo.szs": content for name, content in scenes.items()})
    report = troupe.json("info", "copy.szs", "--stage", "game")
    assert report["findings"][0]["message"].endswith('it is taken for a copy of "s00_in"')


def test_the_lists_of_courses_and_objects_are_read_alone(troupe, game):
    text = troupe("info", "game/user/Abe/stages_US.txt", "game/user/Abe/map/tutorial/defaultgen.txt").stdout
    rows = [line.split() for line in text.splitlines()]
    assert ["forest", "2000,0,0,0", "user/Kando/map/forest"] in rows
    assert [row[1:] for row in rows if row[:1] == ["*onyon_R"]] == [
        ["1050,0,7,45", "it", "is", "first", "found"],
        ["1060,0,7,45", "it", "lands"],
    ]
    good = "{v0.1}\n" + landmark(4, 1, 1)
    lost = [good.replace(" 1 0 0 ", " x 0 0 "), good.replace(" 0 0 7", " x 0 7"), good.replace(" 0 7", " 0 2e9")]
    cases = [("line 2: the object has no position", text) for text in lost]
    cases += [('line 3: expected a number, but found "3e9"', good.replace("\n", "\r").replace(" 45", "\r3e9"))]
    assert_causes(troupe, "defaultgen.txt", cases)

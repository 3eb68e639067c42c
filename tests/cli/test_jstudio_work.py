"""Ordinary work on cutscenes: nothing is lost in silence, and each piece of advice works when it is followed."""

import json
import shutil
import struct

import pytest
from test_jstudio_archives import members, yaz0

pytestmark = pytest.mark.usefixtures("scenes")

VIEW = {"position": [0, 50, 300], "target": [0, 20, 0], "fov": 40}


def load(path):
    return json.loads(path.read_text(encoding="utf-8"))


def save_scene(path, *objects, **more):
    path.write_text(json.dumps({"schema": "troupe.stb/1", "objects": objects, **more}))


def camera(*steps):
    return {"type": "camera", "name": "camera", "sequence": [*steps, {"wait": 60}]}


def bmg(encoding, entry, text, *more, order=">"):
    def section(tag, content):
        content += bytes(-(len(content) + 8) % 32)
        return struct.pack(f"{order}4sI", tag, len(content) + 8) + content

    info = struct.pack(f"{order}HH4xI", 1, 4 + len(entry), 1) + entry
    body = b"".join(section(*each) for each in [(b"INF1", info), (b"DAT1", b"\0" + text + b"\0"), *more])
    return struct.pack(f"{order}8sIIB15x", b"MESGbmg1", 32 + len(body), 2 + len(more), encoding) + body


def test_sorted_keys_play_the_same(troupe, tmp_path, examples, samples):
    scenes = [examples / "jstudio/landing.szs", examples / "jstudio/shrine.stb"]
    for scene in scenes + sorted((samples / "jstudio/pikmin2").glob("*.szs"))[::8]:
        troupe("convert", scene, "-o", "scene.json")
        (tmp_path / "sorted.json").write_text(json.dumps(load(tmp_path / "scene.json"), sort_keys=True))
        assert troupe.json("play", "sorted.json", "--hold", 2) == troupe.json("play", scene, "--hold", 2), scene.name


def test_a_sound_that_starts_before_it_is_chosen_is_found(troupe, tmp_path):
    step = {"set": {"fade_in": 0, "sound": 7}}
    save_scene(tmp_path / "x.json", {"type": "sound", "name": "#ufo_1", "sequence": [step, {"wait": 1}]})
    assert troupe.codes("check", "x.json") == ["stb.set-order"]

    step |= {"order": ["sound", "gone", "fade_in"]}
    step["set"]["positional"] = True
    save_scene(tmp_path / "x.json", {"type": "sound", "name": "#ufo_1", "sequence": [step, {"wait": 1}]})
    assert troupe.codes("check", "x.json") == []
    assert [cue["kind"] for cue in troupe.json("play", "x.json")["cues"]][:2] == ["sound", "fade_in"]


@pytest.mark.parametrize(
    ("steps", "codes"),
    [
        *(([{"set": VIEW | {"fov": fov}}], ["stb.field-of-view"]) for fov in (0, -20, 500, {"rate": 100})),
        ([], ["stb.camera-unset"]),
        ([{"wait": 10}, {"set": VIEW}], ["stb.camera-unset"]),
        ([{"set": {"position": [0, 0, 9]}}, {"wait": 10}, {"set": VIEW}], ["stb.camera-unset"]),
        ([{"set": VIEW | {"fov": 179}}], []),
    ],
)
def test_a_camera_must_give_a_picture(troupe, tmp_path, steps, codes):
    save_scene(tmp_path / "x.json", camera(*steps))
    assert troupe.codes("check", "x.json") == codes


def test_a_jump_inside_a_curve_is_a_cut(troupe, tmp_path):
    curve = {"time_unit": "frames", "interpolation": "linear", "keys": [[0, 0], [29, 29], [30, 400], [60, 430]]}
    save_scene(tmp_path / "x.json", camera({"set": VIEW | {"position": [curve, 50, 300]}}))
    assert troupe.json("info", "x.json")["files"][0]["scenes"][0]["cuts"] == [30]
    troupe("convert", "x.json", "-o", "x.gltf")
    assert load(tmp_path / "x.gltf")["scenes"][0]["extras"]["troupe_markers"] == [{"frame": 30, "name": "cut"}]


@pytest.mark.unsanitized
def test_a_crowd_plays_to_its_end_once_an_object_is_selected(troupe, tmp_path):
    actors = [{"type": "actor", "name": f"a{i}", "sequence": [{"wait": 600}]} for i in range(4000)]
    save_scene(tmp_path / "x.json", *actors, version=6)
    troupe("convert", "x.json", "-o", "x.stb")
    assert troupe.json("info", "x.stb")["files"][0]["scenes"][0]["frames"] == 600
    assert "with --select" in troupe("play", "x.stb", "-o", "all.svg").stderr
    assert troupe.json("play", "x.stb", "--select", "a7")["ticks"] == 600


def test_a_longer_limit_lets_a_scene_end(troupe):
    assert "raise --max-ticks" in troupe("play", "landing.szs", "--max-ticks", 10).stderr
    assert troupe("play", "landing.szs", "--max-ticks", 1000).stderr == ""


@pytest.fixture
def movie(tmp_path):
    """A game's folder with one scene, and a function that writes its demos.txt."""
    (tmp_path / "game/landing").mkdir(parents=True)
    shutil.copy(tmp_path / "landing.szs", tmp_path / "game/landing/demo.szs")
    shutil.copy(tmp_path / "messages.szs", tmp_path / "game/mesRes_engUS.szs")

    def list_scenes(count, *folders):
        entry = "{{\n{{v0.5}}\n{{\nfolder {0}\ndemo_name {0}\nend\n}}\n2\n0 0 0\n0\n0\n15 3\n0\nforest\n}}\n"
        (tmp_path / "game/demos.txt").write_text(f"{count}\n" + "".join(map(entry.format, folders)))

    return list_scenes


@pytest.mark.parametrize(
    ("listed", "codes"),
    [
        ((1, "landing"), []),
        ((1, "landing", "landing"), ["demos.count"]),
        ((2, "landing", "landng"), ["demos.missing-scene"]),
        ((1, "landng"), ["demos.unchecked-folders", "demos.unlisted-scene"]),
        ((9, "landing", *"abcdefgh"), ["demos.unchecked-folders"]),
    ],
)
def test_the_list_of_scenes_is_checked(troupe, movie, listed, codes):
    movie(*listed)
    assert troupe.codes("check", "game") == codes


def test_messages_are_looked_for_in_every_language(troupe, movie, tmp_path):
    assert troupe.codes("check", "landing.szs") == ["stb.unchecked-messages"]
    assert troupe.codes("check", "landing.szs", "--messages", "game/mesRes_engUS.szs") == []

    (tmp_path / "none.json").write_text('{"schema": "troupe.bmg/1", "messages": []}')
    for language in ("fraUS", "spaUS"):
        troupe("convert", "none.json", "-o", f"game/mesRes_{language}.szs")
    named = [word for path in sorted(tmp_path.glob("game/mesRes*")) for word in ("--messages", path)]
    for inputs in (["game"], ["landing.szs", *named], ["landing.szs", "--messages", "game"]):
        french, spanish = troupe.json("check", *inputs, status=1)["findings"]
        assert french["code"] == spanish["code"] == "stb.message-range"
        assert "mesRes_fraUS.szs" in french["message"] and "mesRes_spaUS.szs" in spanish["message"]


def test_a_button_has_a_name(troupe, tmp_path):
    (tmp_path / "x.bmg").write_bytes(bmg(1, b"", b"Press \x1a\x06\0\0\0\x03.\x1a\x05\x02\0\0"))
    assert troupe.json("info", "x.bmg")["files"][0]["texts"][0]["messages"][0]["text"] == "Press {button X}."


def test_unmarked_japanese_keeps_its_zero(troupe, tmp_path):
    (tmp_path / "x.bmg").write_bytes(bmg(0, b"", "こんにちは".encode("shift_jis")))
    assert "--encoding shift-jis" in troupe("info", "x.bmg").stderr
    assert "こんにちは" in troupe("info", "x.bmg", "--encoding", "shift-jis").stdout
    troupe("convert", "x.bmg", "--encoding", "shift-jis", "-o", "x.json")
    document = load(tmp_path / "x.json")
    document["messages"][0]["text"] = "表示"
    (tmp_path / "marked.json").write_text(json.dumps(document))
    del document["assumed_encoding"]
    (tmp_path / "unmarked.json").write_text(json.dumps(document, ensure_ascii=False), encoding="utf-8")
    assert "add --encoding shift-jis" in troupe.error("convert", "unmarked.json", "-o", "y.bmg")
    for source in (["marked.json"], ["unmarked.json", "--encoding", "shift-jis"]):
        troupe("convert", *source, "-o", "y.bmg")
        assert (tmp_path / "y.bmg").read_bytes() == bmg(0, b"", "表示".encode("shift_jis"))


def test_the_frozen_documents_with_newer_keys_still_open(troupe, root, tmp_path):
    frozen = root / "tests/fixtures/jstudio"
    assert [cue["kind"] for cue in troupe.json("play", frozen / "stb-1-order.json")["cues"]] == ["sound", "fade_in"]
    troupe("convert", frozen / "bmg-1-words.json", "-o", "x.bmg")
    words = (b"STR1", "\0a\0い\0".encode("shift_jis"))
    assert (tmp_path / "x.bmg").read_bytes() == bmg(0, struct.pack(">HH", 1, 3), "あ".encode("shift_jis"), words)


def test_words_in_a_section_of_their_own_can_be_edited(troupe, tmp_path):
    original = bmg(1, struct.pack(">HH", 1, 7), b"", (b"STR1", b"\0arrow\0arrows\0"))
    (tmp_path / "x.bmg").write_bytes(original)
    troupe("convert", "x.bmg", "-o", "x.json")
    troupe("convert", "x.json", "-o", "same.bmg")
    assert (tmp_path / "same.bmg").read_bytes() == original
    document = load(tmp_path / "x.json")
    assert document["messages"][0]["words"] == ["arrow", "arrows"]

    document["messages"][0]["words"][1] = "flèches"
    (tmp_path / "x.json").write_text(json.dumps(document))
    troupe("convert", "x.json", "-o", "y.bmg")
    data = (tmp_path / "y.bmg").read_bytes()
    words = data[data.index(b"STR1") + 8 :]
    offsets = struct.unpack_from(">HH", data, data.index(b"INF1") + 20)
    assert [words[at:].split(b"\0")[0].decode("cp1252") for at in offsets] == ["arrow", "flèches"]


@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("x.bmg", bmg(1, b"", b"Hello", order="<"), "little-endian BMG"),
        ("x.szs", yaz0(b"U\xaa8-" + bytes(60)), "U8 archive"),
        ("x.arc", b"U\xaa8-" + bytes(60), "U8 archive"),
        ("x.szp", b"Yay0" + bytes(60), "Yay0"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_foreign_file_is_named_alone_and_passed_over_in_a_folder(troupe, movie, tmp_path, name, content, called):
    (tmp_path / "game" / name).write_bytes(content)
    assert called in troupe.error("convert", f"game/{name}", "-o", "out.json")
    assert troupe.json("check", "game")["errors"] == 0


def test_a_foreign_file_can_still_be_unpacked(troupe, tmp_path):
    (tmp_path / "x.szs").write_bytes(yaz0(b"U\xaa8-1234"))
    assert members(troupe, "x.szs") == {"x.bin": b"U\xaa8-1234"}


def test_a_changed_archive_is_padded(troupe, tmp_path):
    troupe("convert", "landing.szs", "-o", "plain.arc")
    loose = yaz0((tmp_path / "plain.arc").read_bytes())
    assert len(loose) % 32 != 0
    (tmp_path / "loose.szs").write_bytes(loose)
    assert troupe.codes("check", "loose.szs", "--messages", "messages.szs") == ["yaz0.unpadded"]
    troupe("put", "loose.szs", "wave.bck", "-o", "same.szs")
    assert (tmp_path / "same.szs").read_bytes() == loose
    troupe("put", "loose.szs", "wave.bck", "--as", "bow.bck", "-o", "changed.szs")
    assert (tmp_path / "changed.szs").stat().st_size % 32 == 0

    (tmp_path / "loose.szs").write_bytes(loose + bytes(-len(loose) % 32))
    assert troupe.codes("check", "loose.szs", "--messages", "messages.szs") == []


def test_put_checks_what_it_puts(troupe, tmp_path):
    (tmp_path / "demo.stb").write_bytes(members(troupe, "landing.szs")["demo.stb"][:100])
    assert "demo.stb" in troupe.error("put", "landing.szs", "demo.stb", "-o", "out.szs")

    save_scene(tmp_path / "x.json", camera({"set": VIEW | {"fov": {"curve_index": 3}}}))
    troupe("convert", "x.json", "-o", "demo.stb")
    assert troupe.codes("put", "landing.szs", "demo.stb", "-o", "out.szs") == ["stb.missing-curve"]
    assert troupe.codes("put", "landing.szs", "demos.txt", "--as", "wave.bck", "-o", "out.szs") == ["rarc.wrong-kind"]


def test_the_command_that_put_suggests_for_json_works(troupe, tmp_path):
    message = troupe.error("put", "landing.szs", "landing.json", "-o", "out.szs", status=2)
    troupe(*message[message.index("troupe convert") :].split()[1:])
    assert (tmp_path / "out.szs").read_bytes() == (tmp_path / "landing.szs").read_bytes()


def test_a_forgotten_base_is_said_and_loses_nothing(troupe, tmp_path):
    original = (tmp_path / "landing.szs").read_bytes()
    troupe("convert", "landing.szs", "-o", "shot.glb")
    assert troupe.codes("convert", "shot.glb", "-o", "landing.szs") == ["gltf.no-base", "rarc.left-out"]
    assert (tmp_path / "landing.szs.bak").read_bytes() == original
    assert troupe.codes("convert", "shot.glb", "--base", "landing.szs.bak", "-o", "landing.szs") == []
    assert (tmp_path / "landing.szs").read_bytes() == original


def test_a_file_that_a_new_archive_lacks_can_be_added(troupe):
    troupe("convert", "landing.szs", "-o", "x.json")
    assert "--with adds a file" in troupe.error("convert", "x.json", "-o", "new.szs")
    assert troupe.codes("convert", "x.json", "--with", "wave.bck", "-o", "new.szs") == []


def test_the_advice_on_places_works(troupe, movie):
    movie(2, "landing", "landing")
    play = ["play", "landing.szs", "--demos", "game/demos.txt"]
    assert "--demo" in troupe(*play).stderr
    text = (troupe.folder / "game/demos.txt").read_text()
    (troupe.folder / "game/demos.txt").write_text(text.replace("forest", "last", 1))
    assert troupe(*play, "--demo", "last").stderr == ""

    (troupe.folder / "game/demos.txt").write_text(text.replace("}\n2\n", "}\n4\n"))
    assert "--origin" in troupe(*play).stderr
    assert troupe(*play, "--origin", "1,2,3").stderr == ""

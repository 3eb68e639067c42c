"""Archives with several scenes, packed members and folders, and scenes that go from one file into another."""

import json
import shutil

import pytest

pytestmark = pytest.mark.usefixtures("scenes")


@pytest.fixture
def both(troupe):
    troupe("put", "landing.szs", "shrine.stb", "-o", "both.szs")
    return "both.szs"


def members(troupe, archive):
    folder = troupe.folder / f"{archive}.out"
    troupe("extract", archive, "-o", folder)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_one_of_several_scenes_is_picked_by_name_or_id(troupe, scenes, both):
    assert "pick one with --select" in troupe.error("play", both, status=2)
    (entry,) = (each for each in troupe.json("info", both)["files"][0]["members"] if each["name"] == "shrine.stb")
    for name in ("shrine.stb", "SHRINE.stb", f"{entry['id']:08x}"):
        assert troupe.json("play", both, "--select", name) == troupe.json("play", "shrine.stb")
        troupe("convert", both, "--select", name, "-o", "picked.stb")
        assert (scenes / "picked.stb").read_bytes() == (scenes / "shrine.stb").read_bytes()
    assert len(troupe.json("info", both, "--select", "demo.stb")["files"][0]["scenes"]) == 1


def test_a_listing_is_described_checked_and_applied(troupe, scenes, both):
    troupe("convert", "messages.json", "--base", both, "--as", "text.bmg", "-o", "all.szs")
    troupe("convert", "all.szs", "-o", "all.json")
    assert "shrine.stb" in troupe("info", "all.json").stdout
    assert "give its archive as --base" in troupe.error("convert", "all.json", "-o", "x.szs", status=2)

    listing = json.loads((scenes / "all.json").read_text(encoding="utf-8"))
    listing["files"][1]["document"]["objects"][0]["name"] = "kamera"
    (scenes / "all.json").write_text(json.dumps(listing))
    pointers = [finding["pointer"] for finding in troupe.json("check", "all.json")["findings"]]
    assert any(pointer.startswith("/files/1/document/objects/0") for pointer in pointers)


def test_a_scene_replaces_its_namesake_or_the_member_named(troupe, scenes, both):
    before = members(troupe, both)
    (scenes / "new").mkdir()
    (scenes / "new/shrine.stb").write_bytes(before["demo.stb"])
    troupe("convert", "new/shrine.stb", "--base", both, "-o", "a.szs")
    assert members(troupe, "a.szs") == before | {"shrine.stb": before["demo.stb"]}
    troupe("convert", "shrine.stb", "--base", both, "--as", "00000001", "-o", "b.szs")
    assert members(troupe, "b.szs") == before | {"demo.stb": before["shrine.stb"]}
    troupe("convert", both, "--base", "a.szs", "-o", "c.szs")
    assert members(troupe, "c.szs") == before


def test_text_goes_from_one_archive_into_another(troupe, both):
    troupe("convert", "messages.szs", "--base", both, "--as", "text.bmg", "-o", "out.szs")
    assert [members(troupe, "out.szs")["text.bmg"]] == [*members(troupe, "messages.szs").values()]


def test_json_is_described_as_its_bytes_are(troupe):
    for name, binary, key in (("shrine.json", "shrine.stb", "scenes"), ("messages.json", "messages.szs", "texts")):
        ours, theirs = (troupe.json("info", file)["files"][0][key][0] for file in (name, binary))
        assert ours | {"member": ""} == theirs | {"member": ""}


def test_json_serves_as_a_base(troupe, scenes):
    troupe("convert", "landing.szs", "-o", "shot.glb")
    troupe("convert", "shot.glb", "--base", "landing.json", "-o", "back.stb")
    assert (scenes / "back.stb").read_bytes() == members(troupe, "landing.szs")["demo.stb"]


def test_a_new_archive_says_which_listed_files_it_lacks(troupe, both):
    troupe("convert", both, "--select", "shrine.stb", "-o", "scene.json")
    assert '"wave.bck" is not in the new archive' in troupe("convert", "scene.json", "-o", "x.szs").stderr


def yaz0(data):
    """Literals alone."""
    groups = b"".join(b"\xff" + data[at : at + 8] for at in range(0, len(data), 8))
    return b"Yaz0" + len(data).to_bytes(4, "big") + bytes(8) + groups


def test_a_packed_scene_is_looked_through_and_stays_packed(troupe, scenes):
    shrine = (scenes / "shrine.stb").read_bytes()
    (scenes / "packed.szs").write_bytes(yaz0(shrine))
    assert members(troupe, "packed.szs") == {"packed.stb": shrine}
    assert "Yaz0" in troupe("info", "packed.szs").stdout

    troupe("put", "landing.szs", "packed.szs", "--as", "demo.stb", "-o", "inner.szs")
    troupe("convert", "shrine.json", "--base", "inner.szs", "-o", "same.szs")
    assert members(troupe, "same.szs")["demo.stb"] == yaz0(shrine)
    troupe("convert", "landing.json", "--base", "inner.szs", "-o", "edited.szs")
    assert members(troupe, "edited.szs")["demo.stb"].startswith(b"Yaz0")
    assert troupe.json("play", "edited.szs") == troupe.json("play", "landing.szs")


def test_a_packed_file_of_another_kind_is_only_unpacked(troupe, scenes):
    (scenes / "model.szs").write_bytes(yaz0(b"J3D2bmd3"))
    assert members(troupe, "model.szs") == {"model.bin": b"J3D2bmd3"}
    assert json.loads(troupe("convert", "model.szs", "--to", "json").stdout)["files"][0]["size"] == 8
    assert "holds no cutscene" in troupe.error("convert", "model.szs", "--base", "landing.szs", "-o", "x.szs")


def test_files_go_into_folders_and_are_found_there(troupe, scenes, samples):
    archive = samples / "jstudio/messages/message_window.szs"
    before = members(troupe, shutil.copy(archive, scenes / "text.szs").name)
    nested = next(name for name in before if "/" in name)
    (scenes / "one").mkdir()
    (scenes / "one" / nested.split("/")[-1]).write_bytes(b"new")
    troupe("put", "text.szs", f"one/{nested.split('/')[-1]}", "-o", "a.szs")
    assert members(troupe, "a.szs") == before | {nested: b"new"}


def test_a_folder_s_files_keep_their_paths(troupe, scenes):
    (scenes / "more").mkdir()
    (scenes / "more/bow.bck").write_bytes(b"Yay0 bow")
    (scenes / "more/Thumbs.db").write_bytes(b"")
    (scenes / "more/desktop.ini").write_bytes(b"")
    (scenes / "more/.hidden").write_bytes(b"")
    troupe("put", "landing.szs", "more", "-o", "out.rarc")
    assert (scenes / "out.rarc").read_bytes().startswith(b"RARC")
    assert members(troupe, "out.rarc") == members(troupe, "landing.szs") | {"bow.bck": b"Yay0 bow"}
    troupe("put", "out.rarc", "demos.txt", "--as", "00000000", "-o", "id.rarc")
    assert members(troupe, "id.rarc")["wave.bck"] == (scenes / "demos.txt").read_bytes()


def test_a_scene_is_placed_by_its_folder_or_by_any_entry(troupe, scenes):
    placed = troupe.json("play", "landing.szs", "--origin", "100, 0, -200, 90")
    (scenes / "landing").mkdir()
    shutil.copy(scenes / "landing.szs", scenes / "landing/demo.szs")
    shutil.copy(scenes / "landing.szs", scenes / "other.szs")
    assert troupe.json("play", "landing/demo.szs", "demos.txt") == placed
    for name in ("landing", "landing/forest", "landing(forest)"):
        assert troupe.json("play", "other.szs", "--demos", "demos.txt", "--demo", name) == placed


def test_an_entry_without_a_place_or_with_several_is_named(troupe, scenes):
    head, entry = (scenes / "demos.txt").read_bytes().split(b"\n", 1)
    (scenes / "free.txt").write_bytes(
        b"\xef\xbb\xbf" + head + b"\n" + entry.replace(b"2 \t# position", b"1 \t# position")
    )
    (scenes / "twice.txt").write_bytes(b"2\n" + entry + entry.replace(b"\tforest", b"\tlast"))
    assert "no fixed place" in troupe("play", "landing.szs", "--demos", "free.txt").stderr
    assert "has 2 entries" in troupe("play", "landing.szs", "--demos", "twice.txt").stderr
    (scenes / "cut.txt").write_bytes(b"2\n" + entry)
    assert "cut.txt" in troupe.error("play", "landing.szs", "--demos", "cut.txt")


@pytest.mark.parametrize(
    ("content", "cause"), [(b"STB \xfe\xff", "lacks its NUL"), (b"stb\0\xfe\xff", 'expected "STB"')]
)
def test_a_wrong_signature_is_named(troupe, scenes, content, cause):
    (scenes / "bad.stb").write_bytes(content + bytes(32))
    assert cause in troupe.error("info", "bad.stb")

"""The user's own game: programs that the tests build, laid out as the real ones are documented to be."""

import json
import re
import struct

import pytest
from support.sonic_programs import Memory, chrmodels

PC_STEPS, PC_TABLE, DC_STEPS, DC_TABLE = 0x91CEC8, 0x91D010, 0x8C19C1F8, 0x8C19C32C
MADE_UP_Q = [[3, 16], [4, 17]] * 4 + [[4, 16]]


@pytest.fixture
def lists(troupe):
    return [animation["steps"] or MADE_UP_Q for animation in troupe.json("info", "--face")["animations"]]


@pytest.fixture
def sonic_exe(tmp_path, lists):
    memory = Memory(0x8D0000)
    memory.put_table(lists, PC_STEPS, PC_TABLE)
    for address, data in zip((0x8D8AE8, 0x8EE3D0), memory.add_head(dx=True), strict=True):
        memory.put(address, data)
    (tmp_path / "sonic.exe").write_bytes(memory.as_pe(0x400000))
    return memory


def table_of(troupe, path):
    return [animation["steps"] for animation in troupe.json("info", "--face", "--table", path)["animations"]]


def assert_is_the_head(troupe, model, motion):
    attach = json.loads(troupe("convert", model, "--to", "json").stdout)["nodes"][0]["attach"]
    assert [mesh["polygons"] for mesh in attach["mesh_sets"]] == [[[0, 1, 2]], [{"reversed": [1, 2, 3]}]]
    keys = json.loads(troupe("convert", motion, "--to", "json").stdout)["nodes"][0]["points"]
    assert [key["value"] for key in keys] == [[[k, 0, 0], *attach["points"][1:]] for k in range(20)]


@pytest.mark.usefixtures("sonic_exe")
def test_sonic_exe_gives_q_and_tikal(troupe, lists):
    assert table_of(troupe, "sonic.exe") == lists
    assert troupe.json("play", "--face", "Q0", "--table", "sonic.exe")["channels"]["face/to"][:4] == [16, 16, 16, 17]
    troupe("convert", "sonic.exe", "-o", "table.json")
    assert table_of(troupe, "table.json") == lists
    assert troupe.json("info", "sonic.exe")["files"][0]["heads"] == ["tikal"]
    assert_is_the_head(troupe, "sonic.exe/tikal.sa1mdl", "sonic.exe/tikal.saanim")
    assert "CHRMODELS" in troupe.error("convert", "sonic.exe", "-o", "sonic.glb")


def test_the_dreamcast_program(troupe, tmp_path, lists):
    memory = Memory(0x8C010000)
    memory.put_table(lists, DC_STEPS, DC_TABLE, alignment=2)
    for address, data in zip((0x8C1DFBD8, 0x8C1FBBEC), memory.add_head(dx=False), strict=True):
        memory.put(address, data)
    (tmp_path / "game.bin").write_bytes(memory.data)
    assert table_of(troupe, "game.bin") == lists
    troupe("extract", "game.bin", "-o", "out")
    assert_is_the_head(troupe, "out/sonic.sa1mdl", "out/sonic.saanim")
    assert "PC release" in troupe.error("convert", "out/face-table.json", "--base", "game.bin", "-o", "c.lst", status=2)


@pytest.mark.parametrize("patched", [False, True])
def test_another_build_is_searched(troupe, tmp_path, lists, patched):
    memory = Memory(0x700000)
    memory.add(bytes(number for step in lists[2] for number in step))  # A decoy that nothing points to.
    lists[2] = [[9, 9]] if patched else lists[2]
    memory.put_table(lists, 0x700100, 0x700800)
    memory.put(PC_TABLE, bytes(200))
    (tmp_path / "other.exe").write_bytes(memory.as_pe(0x400000))
    assert table_of(troupe, "other.exe") == lists


def test_a_program_without_the_table_is_refused(troupe, tmp_path, sonic_exe):
    whole = sonic_exe.as_pe(0x400000)
    for name, data, message in [
        ("cut.exe", whole[:0x8000], "cut.exe: no face table at 0x91d010"),
        ("stub.exe", whole[:0x90], "stub.exe: "),
        ("wide.exe", whole.replace(b"\x0b\x01", b"\x0b\x02", 1), "32-bit"),
        ("empty.bin", b"", "no face table"),
    ]:
        (tmp_path / name).write_bytes(data)
        assert message in troupe.error("info", "--face", "--table", name)


@pytest.mark.parametrize("steps", [b"\x80\1\0\0", b"\1\x80\0\0", b"\1\1", b"\1", b"\1" * 9000 + b"\0"], ids=range(5))
def test_bytes_that_are_no_steps_are_no_table(troupe, tmp_path, sonic_exe, steps):
    """Ticks and expressions are signed bytes, and a zero ends their list."""
    sonic_exe.put(PC_TABLE + 4 * 30, struct.pack("<I", sonic_exe.add(steps)))
    (tmp_path / "sonic.exe").write_bytes(sonic_exe.as_pe(0x400000))
    assert "sonic.exe: no face table" in troupe.error("info", "--face", "--table", "sonic.exe")


def test_chrmodels_gives_its_heads(troupe, tmp_path, validate_gltf):
    (tmp_path / "CHRMODELS_orig.dll").write_bytes(chrmodels())

    for name in ("amy.sa1mdl", "amy.saanim", "amy.glb"):
        troupe("convert", "CHRMODELS_orig.dll", "--character", "amy", "-o", name)
    assert_is_the_head(troupe, "amy.sa1mdl", "amy.saanim")
    validate_gltf(tmp_path / "amy.glb")
    troupe("convert", "amy.glb", "--base", "CHRMODELS_orig.dll", "--character", "amy", "-o", "back.saanim")
    assert (tmp_path / "back.saanim").read_bytes() == (tmp_path / "amy.saanim").read_bytes()
    assert troupe.json("check", "CHRMODELS_orig.dll")["findings"] == []
    assert list(json.loads(troupe("convert", "CHRMODELS_orig.dll", "--to", "json").stdout)) == ["schema", "amy"]


def edit(tmp_path, **steps):
    animations = [{"letter": letter, "steps": list_} for letter, list_ in steps.items()]
    (tmp_path / "edit.json").write_text(json.dumps({"schema": "troupe.face-table/1", "animations": animations}))


def test_a_patch_list_turns_the_game_into_the_edit(troupe, tmp_path, sonic_exe, lists):
    lists[2], lists[5], lists[30] = [[3, 4]], [[2, 14]] * 9, [[9, 8]] * 5  # F and e grow into their padding.
    edit(tmp_path, C=lists[2], F=lists[5], e=lists[30])
    troupe("convert", "edit.json", "--base", "sonic.exe", "-o", "codes.lst")
    text = (tmp_path / "codes.lst").read_text()
    assert text.startswith('Patch "Face table" Required\n')
    for address, value in re.findall(r"^write16 (\w+) (\w+)$", text, re.MULTILINE):
        sonic_exe.put(int(address, 16), struct.pack("<H", int(value, 16)))
    (tmp_path / "patched.exe").write_bytes(sonic_exe.as_pe(0x400000))
    assert table_of(troupe, "patched.exe") == lists

    blind = troupe("convert", "edit.json", "--to", "lst")
    assert blind.stdout == text
    assert "--base sonic.exe" in blind.stderr


def test_a_patch_must_fit_a_slot_of_its_own(troupe, tmp_path, sonic_exe):
    command = ["convert", "edit.json", "--base", "sonic.exe", "-o", "codes.lst"]
    edit(tmp_path, E=[[1, 4]] * 4)
    assert "E has 4 steps, but its slot holds 3" in troupe.error(*command)
    edit(tmp_path)
    assert "nothing to patch" in troupe.error(*command)
    sonic_exe.put(PC_TABLE + 4 * 24, struct.pack("<I", PC_STEPS))
    (tmp_path / "sonic.exe").write_bytes(sonic_exe.as_pe(0x400000))
    edit(tmp_path, Y=[[1, 4]])
    assert "Y shares its steps with A" in troupe.error(*command)

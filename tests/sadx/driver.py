"""Builds the 32-bit stand-in for the game, and runs the DLL in it."""

import errno
import json
import struct
import subprocess
import tempfile
from collections import namedtuple
from enum import IntFlag
from functools import cache
from pathlib import Path

import pytest
from conftest import ROOT, Troupe
from support.sonic_dub_data import ENGLISH, SONIC

CALLS = (0x4254F4, 0x425569)
PLAYER_EXECS = (0x7B4EF0, 0x49A9B0, 0x461700, 0x47A770, 0x48ABF0, 0x7B40C0)  # By speaker. The first is Eggman.
FACE_TABLE, FACE_STEPS = 0x91D010, 0x91CEC8
EXECUTE_READ = 0x20

# As in stand_in/game.hpp.
Quirk = IntFlag(
    "Quirk",
    "no_player_work no_player_face no_event_work no_face_task face_not_in_mwp advances_elsewhere own_face_exec "
    "open_list tangled_list same_address",
)

# `pose` is None for the normal head. `script` is all of facewk, and the state of rand().
Tick = namedtuple("Tick", "number slot letter turns is_wrapped pose script")


@cache
def scratch():
    return tempfile.TemporaryDirectory(prefix="troupe-sadx-")


@cache
def stand_in():
    sources = Path(__file__).with_name("stand_in")
    program = Path(scratch().name) / "stand_in"
    link = ["-static", "-nostdlib", "-fuse-ld=lld", "-Wl,--image-base=0x8048000", "-o", program]
    subprocess.run(["clang", f"@{sources}/compile_flags.txt", *sorted(sources.glob("*.cpp")), *link], check=True)
    try:
        subprocess.run([program], input=b"", check=True)
    except OSError as error:
        if error.errno != errno.ENOEXEC:
            raise
        return None
    return program


@cache
def shipped_dll():
    """As a user gets it: from a mod that the tool wrote."""
    folder = Path(scratch().name)
    Troupe(folder)("dub", ROOT / "examples/sonic/voices/0002.wav", "--game", "sonic", "-o", "mod")
    return (folder / "mod/troupe-dub.dll").read_bytes()


@cache
def face_table():
    """The pointers and the steps, laid out as in the game. Nobody has published Q, so it gets one step."""
    listing = subprocess.run([Troupe.path, "info", "--face", "--json"], capture_output=True, check=True).stdout
    pointers, steps = b"", b""
    for animation in json.loads(listing)["animations"]:
        pointers += struct.pack("<I", FACE_STEPS + len(steps))
        steps += b"".join(map(bytes, animation["steps"] or [[32, 16]])) + bytes(2)
        steps += bytes(len(steps) % 4)
    return pointers, steps


def voice_path(number, language=ENGLISH):
    return rf"SYSTEM\SoundData\VOICE_{('JP', 'US')[language]}\WMA\{number:04}.wma"


class Game:
    """Collects the commands of stand_in/main.cpp, and then runs them. Each method returns the game."""

    def __init__(self, folder):
        self.folder = folder
        self.commands = []
        self.said = []
        pointers, steps = face_table()
        self.poke(FACE_TABLE, pointers).poke(FACE_STEPS, steps)

    def do(self, *words):
        self.commands.append("\t".join(str(int(word) if isinstance(word, int) else word) for word in words) + "\n")
        return self

    def poke(self, address, data):
        return self.do("poke", address, data.hex())

    def load(self, name="dub", windows_folder=None):
        """Loads a mod's folder as it is."""
        wide = (windows_folder or rf"C:\SADX\mods\{name}").encode("utf-16-le")
        ansi = "mods\\" + (windows_folder or name).rpartition("\\")[2]
        return self.do("mod", self.folder / name, wide.hex(), ansi.encode("cp1252", "replace").hex())

    def mod(self, data, name="dub", **options):
        """Loads a mod with this data file, or without one."""
        (self.folder / name).mkdir(exist_ok=True)
        (self.folder / name / "troupe-dub.dll").write_bytes(shipped_dll())
        if data is not None:
            (self.folder / name / "troupe-dub.bin").write_bytes(data)
        return self.load(name, **options)

    def start(self, data, **options):
        return self.mod(data, **options).do("init_end")

    def spawn(self, speaker=SONIC, slot=0, task_list=3, quirks=0):
        return self.do("spawn", slot, PLAYER_EXECS[speaker], task_list, quirks)

    def face(self, string, slot=0):
        return self.do("set", slot, string)

    def voice(self, number=400, language=ENGLISH):
        return self.do("play", language, voice_path(number, language))

    def tick(self, count=1, frames=1):
        return self.do("tick", count, frames)

    def run(self):
        if stand_in() is None:
            pytest.skip("this kernel can't run 32-bit x86 programs")
        done = subprocess.run(
            [stand_in()], input="".join(self.commands), capture_output=True, encoding="utf-8", timeout=120, check=False
        )
        assert done.returncode == 0, done.stdout[-300:]
        self.said = [line.split("\t") for line in done.stdout.splitlines()]
        return self

    def lines(self, kind):
        return [cells[1:] for cells in self.said if cells[0] == kind]

    def numbers(self, kind):
        return [tuple(map(int, cells)) for cells in self.lines(kind)]

    def ticks(self, slot=0):
        ticks = []
        for number, own_slot, letter, turns, wrapped, head, old, new, bits, *script in self.lines("tick"):
            if int(own_slot) == slot:
                weight = struct.unpack("<f", struct.pack("<i", int(bits)))[0]
                pose = (int(old), int(new), weight) if head == "1" else None
                ticks.append(Tick(int(number), slot, letter, int(turns), wrapped == "1", pose, script))
        return ticks

    def sources(self, slot=0):
        """For each tick, `d` if the dub showed, `s` for the script's face, and `.` for the normal head."""
        return "".join("d" if tick.turns > 1 else "s" if tick.pose else "." for tick in self.ticks(slot))

    def targets(self, slot=0):
        """The expression that each tick blends to."""
        return [tick.pose and tick.pose[1] for tick in self.ticks(slot)]

    def log(self, name="dub"):
        return (self.folder / name / "troupe-dub-log.txt").read_bytes().decode("ascii")

"""How the DLL starts, what it refuses, and its log. Whatever goes wrong, the voices must still play."""

import re
import struct

import pytest
from driver import CALLS, EXECUTE_READ, Game, shipped_dll, voice_path
from support.sonic_dub_data import ALWAYS, BAD_FILES, JAPANESE, TIKAL, data_file, file_of_size, voice

GOOD = data_file(voice(400, ([(4, 10)], [], []), policy=ALWAYS))


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path)


def peek(game):
    return game.do("peek", CALLS[0]).do("peek", CALLS[1])


def assert_off(game, data, cause, language=1):
    """The game's code is as it was, the voice plays, and no face is touched."""
    peek(game).start(data)
    peek(game).spawn().voice(400, language).tick(2).run()
    assert game.numbers("peek")[:2] == game.numbers("peek")[2:]
    assert game.lines("played") == [[voice_path(400, language)]]
    assert not any(tick.is_wrapped or tick.pose for tick in game.ticks())
    assert re.search(rf"problem: .*{re.escape(cause)}.*\r\n(.*\n)?.*OFF: the voices will play", game.log())


def assert_on(game):
    assert game.spawn().voice().tick(6).run().sources() == "dddds."


@pytest.mark.parametrize("kind", BAD_FILES)
def test_a_bad_data_file_is_refused(game, kind):
    data, cause, _ = BAD_FILES[kind]
    assert_off(game, data, cause)
    assert not game.lines("duration")


def test_a_missing_data_file_is_refused(game):
    assert_off(game, None, "troupe-dub.bin can't be opened (Windows error 2)")


def test_the_largest_data_file_is_16_mb(tmp_path):
    assert_off(Game(tmp_path), file_of_size((16 << 20) + 1), "larger than 16 MB")
    assert "ON: " in Game(tmp_path).start(file_of_size(16 << 20)).run().log()


def test_version_1_still_plays(game, root):
    game.start((root / "tests/fixtures/sonic/sonic-dub-1.bin").read_bytes())
    assert game.spawn(TIKAL).voice(400, JAPANESE).tick(8).run().targets() == [4] * 7 + [None]
    assert game.numbers("duration") == [(0, 400, 65535), (1, 400, 1100)]


@pytest.mark.parametrize(
    ("function", "cause"),
    [("ReadFile", "can't be read"), ("VirtualAlloc", "can't be read"), ("VirtualProtect", "can't be changed")],
)
def test_windows_may_refuse(game, function, cause):
    assert_off(game.do("fail", function), GOOD, f"{cause} (Windows error 5)")


@pytest.mark.parametrize("language", [0, 1])
@pytest.mark.parametrize(
    ("code", "cause"),
    [(b"\xe9", "has the byte 0xE9, and not a call"), (b"\xe8" + struct.pack("<I", 0x6000000), "there is no code")],
)
def test_neither_call_is_patched_if_one_is_wrong(game, language, code, cause):
    assert_off(game.poke(CALLS[language], code), GOOD, cause, language=1 - language)


def test_another_program_is_left_alone(game):
    assert_off(game.do("unmap", 0x91D010), GOOD, "has nothing at 0x91D010")


def test_only_the_two_operands_change(game):
    peek(peek(game).start(GOOD)).run()
    before, after = game.numbers("peek")[:2], game.numbers("peek")[2:]
    assert [(opcode, protection) for opcode, _, protection in after] == [(0xE8, EXECUTE_READ)] * 2
    assert all(old[1] != new[1] for old, new in zip(before, after, strict=True))


@pytest.mark.parametrize("is_earlier", [True, False])
def test_the_hook_chains_with_another_mods(game, is_earlier):
    game.mod(GOOD)
    for command in ["other_hook", "init_end"] if is_earlier else ["init_end", "other_hook"]:
        game.do(command)
    assert_on(game.voice(7, JAPANESE))
    assert game.numbers("hooked") == [(0,), (1,)]
    assert len(game.lines("played")) == 2
    assert ("in the Mod Loader or a mod" in game.log()) == is_earlier


@pytest.mark.parametrize(("version", "durations"), [(-1, 0), (13, 0), (14, 1), (29, 1), (30, 1), (99, 1)])
def test_any_loader_moves_mouths(game, version, durations):
    """The stand-in crashes on reading a field that its version lacks."""
    assert_on(game.do("loader", version).start(GOOD))
    assert len(game.lines("duration")) == durations
    assert ("too old to take the voices' durations" in game.log()) == (durations == 0)


def test_a_loader_without_oninitend_moves_mouths(game):
    assert_on(game.mod(GOOD).tick(3))  # Three ticks are a whole number of milliseconds.


def test_a_mod_that_is_listed_twice_starts_once(game):
    assert_on(game.mod(GOOD).load().do("init_end").do("init_end"))
    assert len(game.lines("played")) == len(game.lines("duration")) == 1
    assert "list twice" in game.log()


@pytest.mark.parametrize(
    "folder",
    [
        "D:\\Игры\\SADX\\mods\\吹き替え 🎙 %s%n é",
        *(rf"C:\{'x' * length}" for length in (237, 238, 241, 242)),  # Each file's path reaches MAX_PATH in turn.
        "C:" + r"\long folder" * 2700,
        r"\\nas\games" + r"\long folder" * 30,
        r"\\?\C:" + r"\long folder" * 30,
        r"\\?\UNC\nas\games" + r"\long folder" * 30,
    ],
    ids=lambda folder: f"{folder[:3]}{len(folder)}",
)
def test_the_mod_may_be_in_any_folder(game, folder):
    assert_on(game.start(GOOD, windows_folder=folder))
    assert "ON: " in game.log()


def test_without_its_own_log_it_uses_the_loaders(game, tmp_path):
    (tmp_path / "dub/troupe-dub-log.txt").mkdir(parents=True)
    assert_on(game.start(GOOD))
    lines = [line for (line,) in game.lines("debug")]
    assert "troupe-dub-log.txt can't be written" in lines[0]
    assert "voice 0400: ended" in lines[-1]


def test_a_full_disk_does_not_stop_the_mouths(game):
    assert_on(game.do("fail", "WriteFile").start(GOOD))


def test_the_log_stops_at_1_mb_and_starts_anew_each_run(game, tmp_path):
    game.start(GOOD)
    for _ in range(9000):
        game.voice()
    assert_on(game)
    assert 1_000_000 < len(game.log()) <= 1 << 20
    assert game.log().endswith("the log is full, and the dub plays on without it\r\n")
    assert len(Game(tmp_path).start(GOOD).run().log()) < 1000


def test_the_docs_show_a_real_log(game, root):
    game.do("supply", voice_path(400), 1).start(data_file(voice(400, ([(30, 7), (3, 0)], [], []))), name="MyDub")
    game.poke(0x914788, struct.pack("<i", 1)).poke(0x3B29CEC, struct.pack("<i", 1100)).do("skip", 600).spawn()
    game.face("DE").voice().tick(33).do("status", 5).tick(7).do("clear", 0).tick().run()
    page = next((root / "docs").rglob("sonic-dub.md")).read_text()
    stamp = struct.unpack_from("<I", shipped_dll(), shipped_dll().index(b"PE\0\0") + 8)[0]
    assert game.log("MyDub").replace("\r\n", "\n").replace(f"0x{stamp:08X}", "0x…") in page

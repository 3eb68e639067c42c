"""What the DLL shows, tick by tick. Each expected value was worked out from the rules in docs/formats/sonic-dub.md."""

import pytest
from driver import FACE_TABLE, Game, Quirk, face_table, voice_path
from support.sonic_dub_data import (
    ALWAYS,
    AMY,
    ANGRY,
    FOLLOW,
    JAPANESE,
    KNUCKLES,
    NOBODY,
    SONIC,
    TAILS,
    TIKAL,
    data_file,
    voice,
)

# Expressions that the stock speech letters lack, so that a tick shows whose it is. Each list has 12 ticks.
STEPS = ([(4, 10), (8, 9)], [(12, 12)], [(12, 18)])
OTHER_STEPS = ([(12, 11)], [], [])
SPEAKERS = bytes(400) + bytes([SONIC, SONIC, SONIC, TAILS, TAILS])


def dub(policy=FOLLOW, steps=STEPS, **options):
    return data_file(voice(400, steps, policy=policy, **options), speakers=SPEAKERS)


@pytest.fixture
def game(tmp_path):
    return Game(tmp_path)


@pytest.mark.parametrize(
    ("policy", "string", "sources"),
    [
        (FOLLOW, "E0", "d" * 16 + "s..."),  # It rests until the letter ends.
        (FOLLOW, None, "." * 20),  # A thought.
        (ALWAYS, None, "d" * 12 + "s" + "." * 7),
        (FOLLOW, "ZE0", "s" * 10 + "d" * 10),
        (ALWAYS, "ZZ0", "d" * 12 + "s" * 8),
        (FOLLOW, "ZZE0", "s" * 20 + "s" * 4),  # An emotion after the last step ends the line.
        (FOLLOW, "AAE0", "s" * 16 + "d" * 8),  # A pause doesn't.
    ],
)
def test_whose_face_shows(game, policy, string, sources):
    game.start(dub(policy)).spawn()
    if string:
        game.face(string)
    assert game.voice().tick(len(sources)).run().sources() == sources


def test_an_emotion_interrupts_a_line_that_follows(game):
    game.start(dub(steps=([(60, 10)], [], []))).spawn().face("EZA").voice().tick(30)
    assert game.run().sources() == "d" * 16 + "s" * 10 + "d" * 4


def test_the_script_blinks_in_a_pause(game):
    game.start(dub(ALWAYS, ([(4, 0), (8, 9)], [], []))).spawn().face("B").voice().tick(8)
    assert game.run().sources() == "ssssdddd"


def test_weights_follow_the_clock_when_ticks_are_dropped(game):
    game.start(dub(ALWAYS)).spawn().voice().tick(2).do("skip", 4).tick(1).do("skip", 2).tick(1, frames=0)
    poses = [(0, 10, 0), (0, 10, 102 / 400), (10, 9, 200 / 800), (10, 9, 500 / 800)]
    assert [tick.pose for tick in game.run().ticks()] == [pytest.approx(pose) for pose in poses]


@pytest.mark.parametrize("frames", [0, 1, 3])
def test_it_does_not_matter_how_often_onframe_runs(game, frames):
    game.start(dub(ALWAYS)).spawn().voice().tick().tick(13, frames)
    assert game.run().targets() == [10] * 4 + [9] * 9 + [None]
    assert f"frames {1 + 12 * frames}, ticks 13, shown 12" in game.log()


@pytest.mark.parametrize(
    ("options", "letters", "target"),
    [({}, "CDES", 10), ({}, "F", 12), ({}, "GP", 18), ({"mood": ANGRY}, "CG", 12), ({"steps": OTHER_STEPS}, "FG", 11)],
)
def test_the_mood_chooses_the_steps(game, options, letters, target):
    game.start(dub(**options))
    for letter in letters:
        game.do("scene").spawn().face(letter).voice().tick()
    assert game.run().targets() == [target] * len(letters)


def test_each_speaker_is_found_in_any_slot_and_list(game):
    cast = [SONIC, TAILS, KNUCKLES, AMY, TIKAL]
    game.start(data_file(*(voice(n, ([(9, 10 + n)], [], []), speaker=n, policy=ALWAYS) for n in cast)))
    quirks = {TAILS: Quirk.own_face_exec, KNUCKLES: Quirk.open_list, AMY: Quirk.tangled_list}
    game.spawn(NOBODY, slot=0)
    for speaker in cast:
        game.spawn(speaker, slot=8 - speaker, task_list=2 + speaker, quirks=quirks.get(speaker, 0))
    for speaker in cast:
        game.voice(speaker).tick(2)
    game.run()
    assert game.sources(0) == "." * 10
    for turn, speaker in enumerate(cast):
        assert game.sources(8 - speaker) == ("." * 2 * turn + "dds" + "." * 10)[:10]
        assert game.targets(8 - speaker)[2 * turn] == 10 + speaker
        assert f"slot {8 - speaker}, face task in list {2 + speaker}" in game.log()


def test_each_language_has_its_own_voices(game):
    voices = [voice(400, STEPS), voice(400, OTHER_STEPS, language=JAPANESE, ms=900), voice(401, STEPS, ms=0)]
    game.start(data_file(*voices))
    for number, language in [(400, 1), (400, 0), (401, 1), (401, 0)]:
        game.do("scene").spawn().face("E").voice(number, language).tick()
    assert game.run().targets() == [10, 11, 10, 7]
    assert game.numbers("duration") == [(0, 400, 900), (1, 400, 1100)]


@pytest.mark.parametrize(
    ("path", "sources"),
    [
        ("system/sounddata/voice_us/wma/0400.wav", "d"),
        ("400.wma", "d"),
        (r"0400.x\0401.wma", "."),
        (r"WMA\0400a.wma", "."),
        (r"WMA\.wma", "."),
        (r"WMA\2049.wma", "."),
        (rf"WMA\{2**32 + 400}.wma", "."),
    ],
)
def test_the_voice_is_the_number_in_its_name(game, path, sources):
    game.start(data_file(voice(0, STEPS, policy=ALWAYS), voice(400, STEPS, policy=ALWAYS)))
    assert game.spawn().do("play", 1, path).tick().run().sources() == sources


def test_only_a_stop_after_playing_counts(game):
    game.start(dub(ALWAYS)).spawn().voice().do("status", 5).tick(3).do("status", 3).tick(2).do("status", 5).tick(3)
    assert game.run().sources() == "ddddds.."
    assert "(the voice stopped)" in game.log()


def test_a_voice_that_fails_to_play_changes_nothing(game):
    game.start(dub(ALWAYS)).spawn().do("player_result", 0).voice().tick().do("player_result", 7).voice().tick()
    assert game.run().sources() == ".d"
    assert game.numbers("result") == [(0,), (7,)]
    assert "could not play voice 0400" in game.log()


@pytest.mark.parametrize(("number", "sources"), [(401, "ddss"), (402, "ddss"), (403, "dddd"), (3000, "dddd")])
def test_the_next_voice_stops_a_line_and_frees_its_own_speaker(game, number, sources):
    game.start(data_file(voice(400, STEPS), voice(402, speaker=NOBODY), speakers=SPEAKERS))
    game.spawn().face("C").voice().tick(2).voice(number).tick(2)
    assert game.run().sources() == sources
    assert game.targets()[2:] == ([0, 0] if sources == "dddd" else [6, 6])


def test_a_gameplay_face_comes_first(game):
    game.start(dub(ALWAYS)).spawn().do("gameplay", 0, 8).voice().tick(4).do("gameplay", 0, -1).tick(6)
    assert game.run().sources() == ".sssdddddd"
    assert game.targets()[-4:] == [9] * 4


@pytest.mark.parametrize("address", [0x900000, 0x930000])
def test_steps_of_another_mod_count_as_an_emotion(game, address):
    """The letter E reads its steps from the address, and the table then forgets it."""
    entry = FACE_TABLE + 4 * 4
    game.poke(address, bytes([30, 8, 0, 0])).poke(entry, address.to_bytes(4, "little"))
    game.start(dub()).spawn().face("E").tick().poke(entry, face_table()[0][16:20]).voice().tick(14)
    assert game.run().sources() == "s" * 15
    assert "letters ?" in game.log()


def test_the_task_gets_its_exec_back(game):
    game.start(dub(ALWAYS)).spawn().tick().voice().tick(15)
    assert [tick.is_wrapped for tick in game.run().ticks()] == [False] + [True] * 13 + [False] * 2


@pytest.mark.parametrize(
    ("quirks", "reason"),
    [
        (Quirk.no_player_work, "the speaker has no playerwk"),
        (Quirk.no_player_face, "the speaker has no pfp"),
        (Quirk.no_event_work, "the speaker has no ewp"),
        (Quirk.no_face_task, "there is no face task"),
        (Quirk.face_not_in_mwp, "there is no face task"),
    ],
)
def test_a_face_that_is_not_as_expected_is_left_alone(game, quirks, reason):
    game.start(dub(ALWAYS)).spawn(quirks=quirks).voice().tick(14)
    assert not any(tick.is_wrapped or tick.pose for tick in game.run().ticks())
    assert f"voice 0400: no mouth moved: {reason}" in game.log()
    assert ("has the usual face exec" in game.log()) == (quirks == Quirk.face_not_in_mwp)


def test_an_absent_speaker_is_logged_with_those_who_are_there(game):
    game.start(dub(ALWAYS)).spawn(TAILS, slot=1).voice().tick().spawn().tick()
    assert game.run().sources(0) + game.sources(1) == "..."
    assert "slots - 0x461700 - - - - - -" in game.log()
    assert "no mouth moved: the speaker is in no slot" in game.log()


def test_the_log_shows_if_another_task_advances_the_face(game):
    game.start(dub(ALWAYS)).spawn(quirks=Quirk.advances_elsewhere).voice().tick(13)
    assert game.run().ticks()[3].pose == pytest.approx((0, 10, 299 / 400))
    assert "shown 12, blended 12, advanced 0" in game.log()


@pytest.mark.parametrize("by_itself", [False, True])
def test_a_dying_face_task_is_left_to_die(game, by_itself):
    """The stand-in crashes on any use of a task that was freed."""
    game.start(dub(ALWAYS)).spawn().voice().tick(2).do("kill", 0, by_itself).tick(14).voice().tick(2)
    assert [tick.turns for tick in game.run().ticks()] == [2, 2, int(by_itself)] + [0] * 15


def test_a_scene_may_end_during_a_line(game):
    game.start(dub(ALWAYS))
    for _ in range(40):
        game.spawn().voice().tick().do("remove", 0).tick()
    assert game.run().sources() == "d" * 40


@pytest.mark.parametrize(("speaker", "quirks"), [(SONIC, 0), (TAILS, Quirk.own_face_exec)])
def test_a_new_task_may_have_the_address_of_the_last(game, speaker, quirks):
    game.start(data_file(voice(400, STEPS, policy=ALWAYS), voice(401, OTHER_STEPS, speaker=speaker, policy=ALWAYS)))
    game.spawn().voice().tick().do("remove", 0).spawn(speaker, quirks=quirks | Quirk.same_address).voice(401).tick()
    assert game.run().targets() == [10, 11]


def test_another_mods_face_function_is_called(game):
    game.start(dub(ALWAYS)).spawn().do("cover", 0, True).voice().tick(14).do("cover", 0, False).tick()
    assert game.run().sources() == "d" * 12 + "s.."


def test_a_mod_that_wraps_the_wrapper_has_the_last_word(game):
    game.start(dub(ALWAYS)).spawn().voice().tick(2).do("cover", 0, True).tick(2).voice().tick(13)
    game.do("cover", 0, False).voice().tick(14)
    assert game.run().sources() == "dds" + "." * 14 + "d" * 12 + "s."
    assert "no mouth moved: another mod has taken the face task" in game.log()
    assert not game.ticks()[-1].is_wrapped


def test_two_dubs_take_turns_with_one_face(game):
    game.mod(dub(), "first").mod(data_file(voice(401, OTHER_STEPS), speakers=SPEAKERS), "second").do("init_end")
    game.spawn().face("CC")
    for number in (400, 401, 400, 401, 402):
        game.voice(number).tick(2)
    assert game.run().targets() == [10, 10, 11, 11, 10, 10, 11, 11, 5, 5]
    assert game.sources() == "d" * 8 + "ss"
    assert len(game.lines("played")) == 5
    assert "voice 0401: English, no event, not from this dub" in game.log("first")


@pytest.mark.parametrize(("version", "winner", "target"), [(30, 1, 10), (30, 2, 11), (29, 2, 11)])
def test_of_two_dubs_with_one_voice_the_winner_shows(game, version, winner, target):
    game.do("loader", version).do("supply", voice_path(400), winner)
    game.mod(dub(ms=1), "first").mod(dub(steps=OTHER_STEPS, ms=2), "second").do("init_end").spawn().face("C")
    game.voice().tick(2).voice().tick(2).do("clear", 0).tick(16)
    assert game.run().targets()[:4] == [target] * 4
    assert game.numbers("duration")[-1] == (1, 400, winner)
    assert not game.ticks()[-1].is_wrapped


def test_a_voice_whose_sound_is_not_this_mods_is_left_to_the_script(game):
    game.do("supply", voice_path(400), 1).do("supply", voice_path(401), 0)
    game.start(data_file(*(voice(number, STEPS, policy=ALWAYS) for number in (400, 401, 402))))
    for number in (400, 401, 402):
        game.do("scene").spawn().voice(number).tick()
    assert game.run().sources() == "d.."
    assert game.numbers("duration") == [(1, 400, 1100)]
    assert "sounds: 1 from this mod, 1 from other mods, 1 from no mod" in game.log()

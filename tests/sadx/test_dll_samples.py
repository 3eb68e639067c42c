"""The DLL against traces from an independent model of the game, and against the game's own face strings."""

import csv
import json
from collections import defaultdict

import pytest
from driver import Game
from support.sonic_dub_data import ALWAYS, FOLLOW, data_file, voice

VOICES = {"follow": 400, "always": 401}


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


@pytest.fixture
def data(samples):
    steps = json.loads((samples / "sonic-dubbing/expected/dub-steps.json").read_text())
    lists = [steps[mood] for mood in ("neutral", "angry", "happy")]
    return data_file(voice(400, lists, policy=FOLLOW), voice(401, lists, policy=ALWAYS))


def play_case(game, case):
    calls = defaultdict(list)
    for call in case["calls"].split():
        tick, _, action = call.partition(":")
        calls[int(tick)].append(action)
    commands = {"clear": ("clear", 0), "stop": ("status", 5)}
    game.do("scene").spawn()
    for tick in range(int(case["ticks"])):
        for action in calls[tick]:
            if action == "voice":
                game.voice(VOICES[case["policy"]])
            elif action.startswith("set="):
                game.face(action.removeprefix("set="))
            else:
                game.do(*commands[action])
        game.tick()


def test_every_row_of_the_traces(samples, data, tmp_path):
    game = Game(tmp_path).start(data)
    for case in rows_of(samples / "sonic-dubbing/expected/dub-cases.tsv"):
        play_case(game, case)
    expected = rows_of(samples / "sonic-dubbing/expected/dub-traces.tsv")
    assert len(expected) == 700
    for row, tick in zip(expected, game.run().ticks(), strict=True):
        shown = [str(tick.number), tick.letter, {1: "stock", 2: "dub"}[tick.turns], "event" if tick.pose else "normal"]
        assert shown == [row[key] for key in ("tick", "stock_letter", "source", "head")], row
        if tick.pose:  # The weights are rounded to four places.
            assert tick.pose == pytest.approx([float(row[key]) for key in ("from", "to", "weight")], abs=5.01e-5), row


def test_the_scripts_own_face_state_is_as_without_the_dub(samples, data, tmp_path):
    strings = rows_of(samples / "sonic-adventure/strings/cutscene-faces.tsv")
    assert len(strings) == 566

    def play(game, number):
        for row in strings:
            game.do("scene").spawn().face(row["string"]).voice(number).tick(int(row["string_ticks"]) + 20)
            game.do("clear", 0).tick(20)
        lines = game.run().lines("tick")
        return [cells[-5:] for cells in lines], sum(cells[3] == "2" for cells in lines)

    plain, dubbed_ticks = play(Game(tmp_path), 400)
    assert dubbed_ticks == 0
    for number in VOICES.values():
        states, dubbed_ticks = play(Game(tmp_path).start(data), number)
        assert dubbed_ticks > 10_000
        assert next((pair for pair in zip(states, plain, strict=True) if pair[0] != pair[1]), None) is None

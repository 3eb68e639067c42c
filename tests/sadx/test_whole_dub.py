"""From takes to moving mouths: the stand-in loads the folder that `dub` wrote, with nothing added or changed."""

import wave
import zipfile

import numpy as np
import pytest
from driver import Game, voice_path
from support.sonic_dub_data import SONIC, TAILS

NEUTRAL_SPEECH, ANGRY_SPEECH, HAPPY_SPEECH = {4, 5, 6, 7}, {14, 15}, {16, 17}
EGGMAN, SHUT_SCOWL = 0, 13


@pytest.fixture
def takes(examples, tmp_path):
    """Each has a second of speech, a second of silence, and another second of speech."""
    with wave.open(str(examples / "sonic/voices/0001.wav")) as source:
        rate, samples = source.getframerate(), np.frombuffer(source.readframes(source.getframerate()), "<i2")
    (tmp_path / "takes").mkdir()
    for name in ("Sonic 0400 take 2", "0403", "0411", "0412", "0417"):
        with wave.open(str(tmp_path / f"takes/{name}.wav"), "wb") as take:
            take.setparams((1, 2, rate, 0, "NONE", ""))
            take.writeframes(np.concatenate([samples, 0 * samples, samples]).tobytes())
    (tmp_path / "takes/list.csv").write_text("name,policy,mood\n0403,off,\n0417,always,happy\n")


@pytest.mark.parametrize("output", ["MyDub", "MyDub.zip"])
def test_each_speakers_mouth_follows_their_take(troupe, takes, tmp_path, output):
    troupe("dub", "takes", "--game", "sonic", "-o", output)
    if output.endswith(".zip"):
        with zipfile.ZipFile(tmp_path / output) as mod:
            mod.extractall(tmp_path)
    assert "DLLFile=troupe-dub.dll" in (tmp_path / "MyDub/mod.ini").read_text().splitlines()

    # The loader lists a mod's sounds under the names that the game asks for, whatever their case and extension.
    game = Game(tmp_path)
    numbers = sorted(int(path.stem) for path in (tmp_path / "MyDub/system/sounddata/voice_us/wma").iterdir())
    for number in numbers:
        game.do("supply", voice_path(number), 1)
    game.load("MyDub").do("init_end")
    lines = {
        "neutral": (400, SONIC, "CCC0"),
        "angry": (411, SONIC, "FFFF0"),
        "thought": (400, SONIC, None),
        "always": (417, TAILS, None),
        "off": (403, SONIC, "CCC0"),
        "no face": (412, EGGMAN, "CCC0"),
        "not dubbed": (401, SONIC, "CCC0"),
    }
    for number, speaker, string in lines.values():
        game.do("scene").spawn(speaker)
        (game.face(string) if string else game).voice(number).tick(100)
    ticks = game.run().ticks()
    played = {name: ticks[100 * i : 100 * i + 100] for i, name in enumerate(lines)}

    assert numbers == [400, 403, 411, 412, 417]
    assert game.numbers("duration") == [(1, number, 3000) for number in numbers]
    assert "sounds: 5 from this mod" in game.log("MyDub")
    assert "problem" not in game.log("MyDub")
    for name, own in {"neutral": NEUTRAL_SPEECH, "angry": ANGRY_SPEECH, "always": HAPPY_SPEECH}.items():
        faces = [set(tick.pose[:2]) if tick.pose else {0} for tick in played[name]]
        for speech in (faces[:30], faces[60:90]):
            assert sum(bool(shown - {0, SHUT_SCOWL}) for shown in speech) > 15, name
            assert own & set().union(*speech), name
        assert set().union(*faces[40:50]) <= {0, SHUT_SCOWL}, name
        assert set().union(*faces[95:]) == {0}, name
    for name in ("thought", "off", "no face", "not dubbed"):
        assert all(tick.turns <= 1 for tick in played[name]), name
    assert all(tick.pose[1] in {0, *NEUTRAL_SPEECH} for tick in played["off"])

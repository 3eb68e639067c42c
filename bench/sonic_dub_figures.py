"""A whole Sonic Adventure dub: 1,100 takes of cutscene lines become a mod."""

import wave
from collections.abc import Iterator

import numpy as np
from harness import ROOT, Bench, Figure

FIRST, TAKES, RATE = 400, 1100, 48000
VOICES = "game/system/sounddata/voice_us/wma"


def make_takes(bench: Bench) -> float:
    """Each has its own level and noise. Returns the seconds in all of them."""
    bench.run("sox", ROOT / "examples/evilengine/hello.wav", "-r", RATE, "voice.raw", "gain", -1, "pad", 0.2)
    voice = np.fromfile(bench.folder / "voice.raw", "<i2")
    random = np.random.default_rng(1)
    (bench.folder / "takes").mkdir()
    for number in range(FIRST, FIRST + TAKES):
        samples = voice * random.uniform(0.2, 0.9) + random.normal(0, 10, len(voice))
        with wave.open(str(bench.folder / f"takes/{number:04} take 1.wav"), "wb") as take:
            take.setparams((1, 2, RATE, 0, "NONE", ""))
            take.writeframes(samples.astype("<i2").tobytes())
    return len(voice) * TAKES / RATE


def make_game(bench: Bench) -> None:
    """Its voices are ADX, as on Steam, so that no time goes into starting FFmpeg."""
    bench.run("ffmpeg", "-i", ROOT / "examples/evilengine/hello.wav", "old.adx")
    (bench.folder / VOICES).mkdir(parents=True)
    for number in range(FIRST, FIRST + TAKES):
        (bench.folder / f"{VOICES}/{number:04}.adx").hardlink_to(bench.folder / "old.adx")


def figures(bench: Bench) -> Iterator[Figure]:
    seconds = make_takes(bench)
    make_game(bench)
    for name, arguments, speed in [
        ("into a folder", "takes --game sonic -o MyDub", 500),
        ("into a zip", "takes --game sonic -o MyDub.zip", 500),
        ("with the game, `--trim` and `--fit`", "game takes --trim --fit -o Fitted", None),
    ]:
        # The time is that of making a new mod. Memory is measured in a second run, which finds that mod there.
        cost = bench.troupe("dub", *arguments.split(), "--jobs", 2, runs=1)
        title = f"Sonic Adventure: `dub` of {TAKES:,} takes {name}"
        yield Figure(f"{title}, two cores", seconds / cost.wall, "× real time", at_least=speed)
        yield Figure(f"{title}, for each second of processor time", seconds / cost.cpu, "× real time")
        yield Figure(f"{title}, memory", cost.megabytes, "MB", at_most=200)

"""A whole dub: 1,000 takes go into 60 GameCube archives, plainly and with fitting."""

import sys
import wave
from collections.abc import Iterator

import numpy as np
from harness import ROOT, Bench, Figure

sys.path.insert(0, str(ROOT / "tests"))
from support.heavy_iron import adpcm_level

TAKES, ARCHIVES, RATE = 1000, 60, 48000


def make_game(bench: Bench, names: list[str]) -> None:
    """Each level has one conversation. Its lines are as loud as the real game's, so the limiter has work to do."""
    for folder in ("silent", "old"):
        (bench.folder / folder).mkdir()
    for level in range(ARCHIVES):
        (bench.folder / f"silent/lv{level:02}.HOP").write_bytes(adpcm_level("gamecube", names[level::ARCHIVES]))
    bench.run("sox", ROOT / "examples/evilengine/hello.wav", "old.wav", "gain", "-l", 9)
    for name in names:
        (bench.folder / f"old/{name}.wav").hardlink_to(bench.folder / "old.wav")
    bench.run(bench.build / "troupe", "dub", "silent", "old", "-o", "game")


def make_takes(bench: Bench, names: list[str]) -> int:
    """Each has its own level and noise, and little silence to trim away. Returns the samples in all of them."""
    bench.run("sox", ROOT / "examples/evilengine/hello.wav", "-r", RATE, "voice.raw", "gain", -1, "pad", 0.2)
    voice = np.fromfile(bench.folder / "voice.raw", "<i2")
    random = np.random.default_rng(1)
    (bench.folder / "takes").mkdir()
    for name in names:
        samples = voice * random.uniform(0.2, 0.9) + random.normal(0, 10, len(voice))
        with wave.open(str(bench.folder / f"takes/Mate - {name} take 1.wav"), "wb") as take:
            take.setparams((1, 2, RATE, 0, "NONE", ""))
            take.writeframes(samples.astype("<i2").tobytes())
    return len(voice) * len(names)


def figures(bench: Bench) -> Iterator[Figure]:
    names = [f"LINE{number:04}" for number in range(TAKES)]
    make_game(bench, names)
    samples = make_takes(bench, names)
    fitting = ("--trim", "--fit", "--match-loudness")
    plain, fitted, reported = (
        bench.troupe("dub", "game", "takes", *options, "-o", f"mod{number}", runs=2)
        for number, options in enumerate([(), fitting, (*fitting, "--report", "review.html")])
    )
    # No dub goes without the review, so its cost is measured alone, and taken out of the baseline.
    bare = plain.cpu - samples / bench.rate("measure_take")
    title = f"`dub` of {TAKES:,} takes into {ARCHIVES} archives"
    yield Figure(f"{title}, with fitting and `--report`, memory", reported.megabytes, "MB", at_most=300)
    yield Figure(f"{title}, with trimming, loudness and the review", fitted.cpu / bare, "× without", at_most=4 / 3)
    yield Figure(f"{title}, also with `--report`", reported.cpu / bare, "× without")
    yield Figure(f"{title}, with fitting, one core", samples / RATE / fitted.cpu, "× real time")

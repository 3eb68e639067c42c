"""Heavy Iron: making a curve, editing an archive, encoding, dubbing on two cores, and cost beside size."""

import csv
import shutil
from collections.abc import Iterator

from harness import ROOT, Bench, Cost, Figure

HELLO = ROOT / "examples/evilengine/hello.wav"
HIGHEST_GAMECUBE_RATE = 32000


def record(bench: Bench, name: str, seconds: float) -> None:
    bench.run("ffmpeg", "-v", "error", "-stream_loop", -1, "-i", HELLO, "-t", seconds, "-ar", 48000, name)


def lipsync_figures(bench: Bench) -> Iterator[Figure]:
    record(bench, "line.wav", 5)
    ours = bench.troupe("lipsync", "line.wav", "-o", "line.jaw")
    theirs = bench.cost("ffmpeg", "-y", "-i", "line.wav", "-ac", 1, "-ar", 60, "out.wav")
    yield Figure("`lipsync` on a 5 s line, CPU time", ours.cpu / theirs.cpu, "× FFmpeg to 60 Hz", at_most=0.2)


def put_figures(bench: Bench) -> Iterator[Figure]:
    archive = bench.samples / "heavy-iron/bfbb-gamecube/db06.HOP"
    table = bench.samples / "heavy-iron/bfbb-gamecube/KF05.jaw"
    ours = bench.troupe("put", archive, table, "--as", "DB06.jaw data", "-o", "put.HOP", runs=40)
    copy = bench.cost("dd", f"if={archive}", "of=copy.HOP", "conv=fsync", runs=40)
    yield Figure("`put` on `db06.HOP`, time", ours.wall / copy.wall, "× `dd conv=fsync`", at_most=3)
    allowance = 3 * archive.stat().st_size / 2**20 + 16
    yield Figure("`put` on `db06.HOP`, memory", ours.megabytes / allowance, "× (3 × its size + 16 MB)", at_most=1)


def encoder_figures(bench: Bench) -> Iterator[Figure]:
    for title, name, target in [("DSP", "dsp", 300), ("Xbox ADPCM", "xbox_adpcm", None), ("VAG", "vag", None)]:
        speed = bench.rate(f"encode_{name}") / HIGHEST_GAMECUBE_RATE
        yield Figure(f"{title} encoding at 32 kHz, one core", speed, "× real time", at_least=target)


def dub_figures(bench: Bench) -> Iterator[Figure]:
    """Every sound of `db06.HOP` gets a take of 20 s."""
    archive = bench.samples / "heavy-iron/bfbb-gamecube/db06.HOP"
    bench.run(bench.build / "troupe", "convert", archive, "-o", "voices")
    record(bench, "take.wav", 20)
    (bench.folder / "takes").mkdir()
    with (bench.folder / "voices/lines.csv").open() as work_list:
        for row in csv.DictReader(work_list):
            (bench.folder / "takes" / row["file"]).hardlink_to(bench.folder / "take.wav")
    one, two = (bench.troupe("dub", archive, "takes", "--jobs", jobs, "-o", "dub.HOP") for jobs in (1, 2))
    yield Figure("`dub` on a folder of 28 takes, two cores", one.wall / two.wall, "× one core", at_least=1.7)


def made_game(bench: Bench, levels: int) -> str:
    """A game that has this many copies of the example level."""
    for level in range(levels):
        folder = bench.folder / f"game{levels}/{level}"
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / "examples/evilengine/demo.HOP", folder)
    return f"game{levels}"


def game_cost(bench: Bench, levels: int) -> Cost:
    takes = ROOT / "examples/evilengine/takes"
    return bench.troupe("dub", made_game(bench, levels), takes, "-o", f"mod{levels}", runs=1)


def check_figures(bench: Bench) -> Iterator[Figure]:
    small, large = (bench.troupe("check", made_game(bench, levels), runs=3) for levels in (200, 2000))
    yield Figure("`check` on ten times the archives, which share their lines", large.cpu / small.cpu, "×", at_most=12)


def take_cost(bench: Bench, seconds: int) -> Cost:
    record(bench, f"{seconds}.wav", seconds)
    archive = ROOT / "examples/evilengine/demo.HOP"
    return bench.troupe("dub", archive, f"{seconds}.wav", "--as", "MATE001", "-o", "long.HOP", runs=3)


def scaling_figures(bench: Bench) -> Iterator[Figure]:
    for title, cost, usual in [("ten times the archives", game_cost, 100), ("a take ten times as long", take_cost, 30)]:
        small, large = cost(bench, usual), cost(bench, 10 * usual)
        yield Figure(f"`dub` on {title}, time", large.cpu / small.cpu, "×", at_most=13)
        yield Figure(f"`dub` on {title}, memory", large.megabytes / small.megabytes, "×", at_most=12)


def figures(bench: Bench) -> Iterator[Figure]:
    for group in (lipsync_figures, put_figures, encoder_figures, dub_figures, scaling_figures, check_figures):
        yield from group(bench)

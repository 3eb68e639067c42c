"""Both styles and the mouth shapes as whole processes on one core, on long 48 kHz recordings."""

from collections.abc import Iterator

from harness import Bench, Figure


def figures(bench: Bench) -> Iterator[Figure]:
    voice = bench.samples / "speech/facegood_3_15.wav"
    bench.run("sox", voice, "-r", 48000, "1.wav", "repeat", 3, "trim", 0, 60)
    bench.run("sox", "1.wav", "10.wav", "repeat", 9)
    bench.run("sox", "1.wav", "60.wav", "repeat", 59)
    ffmpeg = bench.cost("ffmpeg", "-y", "-i", "10.wav", "-ar", 16000, "-f", "null", "-", runs=3).cpu

    jobs = (
        ("`lipsync --style game`", ["--style", "game", "-o", "x.csv"], 5000),
        ("`lipsync --style natural`", ["--style", "natural", "-o", "x.csv"], 1000),
        ("Mouth shapes", ["-o", "x.tsv"], 1000),
    )
    for name, options, target in jobs:
        cost = {
            minutes: bench.troupe("lipsync", f"{minutes}.wav", *options, "--jobs", 1, runs=5) for minutes in (1, 10, 60)
        }
        yield Figure(f"{name}, ten minutes", 600 / cost[10].cpu, "× real time", at_least=target)
        yield Figure(f"{name}, against FFmpeg only resampling them to 16 kHz", cost[10].cpu / ffmpeg, "× its CPU time")
        yield Figure(f"{name}, ten minutes against one", cost[10].cpu / cost[1].cpu, "× the CPU time", at_most=11)
        yield Figure(f"{name}, an hour", cost[60].megabytes, "MB", at_most=100)

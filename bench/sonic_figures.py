"""How fast faces are planned, and how well they follow the sample voices."""

import csv
import json
from collections.abc import Iterator
from statistics import mean

from harness import ROOT, Bench, Figure


def fit_figures(bench: Bench, style: str) -> Iterator[Figure]:
    folder = bench.samples / "sonic-adventure"
    with (folder / "voices/index.tsv").open(encoding="utf-8") as file:
        stock = {row["file"]: row["stock_string"] for row in reversed(list(csv.DictReader(file, delimiter="\t")))}
    command = [bench.build / "troupe", "lipsync", "--style", style, "--json"]
    fits = [json.loads(bench.run(*command, folder / name, "--face", face + "0"))["fit"] for name, face in stock.items()]

    yield Figure(f"Face steps, {style} style: worst voice", min(fit["steps_r"] for fit in fits), "r", at_least=0.85)
    for key, name, ticks in [
        ("steps", "Face steps", 3),
        ("string", "Generated string", 8),
        ("given", "Stock string", None),
    ]:
        yield Figure(f"{name}, {style} style: mean", mean(fit[f"{key}_r"] for fit in fits), "r")
        furthest = max(abs(fit[f"{key}_ticks"] - fit["speech_ticks"]) for fit in fits)
        yield Figure(f"{name}, {style} style: furthest from the speech's end", furthest, "ticks", at_most=ticks)


def scaling_figures(bench: Bench) -> Iterator[Figure]:
    """Each input is made at a size where its work outweighs starting the process, and at ten times that."""

    def sheet(size: int) -> str:
        cues = [{"tick": 100 * i, "call": "set", "string": "CDE0"} for i in range(500 * size)]
        return json.dumps({"schema": "troupe.face-cues/1", "cues": cues})

    def source(size: int) -> str:
        return 'EV_SetFace(player, "CDE0"); EV_Wait(96); // A line.\n' * 20_000 * size

    def motion(size: int) -> str:
        keys = [{"frame": k, "value": [[k, i, 0.5] for i in range(1000 * size)]} for k in range(20)]
        document = json.loads((ROOT / "tests/fixtures/sonic/saanim-1.json").read_text(encoding="utf-8"))
        del document["layout"]
        return json.dumps(document | {"nodes": [{"points": keys}]})

    for name, make, file, command in [
        ("Playing a cue sheet", sheet, "sheet.json", ["play", "-o", "take.csv"]),
        ("Checking a mod's source", source, "mod.cpp", ["check"]),
        ("Writing a head's motion", motion, "motion.json", ["convert", "-o", "motion.saanim"]),
    ]:
        costs = []
        for size in (1, 10):
            (bench.folder / file).write_text(make(size), encoding="utf-8")
            costs.append(bench.troupe(*command, file, runs=3))
        usual, large = costs
        yield Figure(f"{name}, ten times the input", large.cpu / usual.cpu, "× the time", at_most=13)
        yield Figure(f"{name}, ten times the input", large.megabytes / usual.megabytes, "× the memory", at_most=12)


def figures(bench: Bench) -> Iterator[Figure]:
    minute = bench.rate("sonic_plan/60/0")
    yield Figure("Face planning", minute, "× real time", at_least=1000)
    yield Figure("Face planning, angry", bench.rate("sonic_plan/60/1"), "× real time", at_least=1000)
    yield Figure(
        "Face planning, ten times the line", 10 * minute / bench.rate("sonic_plan/600/0"), "× the time", at_most=12
    )

    voice = ROOT / "examples/sonic/voices/0001.wav"
    bench.run("sox", voice, "-r", 48000, "long.wav", "repeat", 220, "trim", 0, 600)
    cost = bench.troupe("lipsync", "long.wav", "--game", "sonic", "-o", "faces.h", runs=3)
    yield Figure("48 kHz voice to C header, whole process", 600 / cost.cpu, "× real time", at_least=1000)

    yield from scaling_figures(bench)
    for style in ("game", "natural"):
        yield from fit_figures(bench, style)

"""Yaz0 beside zlib, playback beside real time, and cost beside size. All but the last use Pikmin 2's scenes."""

import json
from collections.abc import Iterator

from harness import Bench, Cost, Figure


def crowd_cost(bench: Bench, actors: int) -> Cost:
    """Of checking a scene of that many moving actors, written as JSON."""
    steps = [{"set": {"translation": [{"keys": [[0, 0], [1, 9], [2, 4]]}, 0, 0], "placement": 1}}, {"wait": 60}] * 5
    objects = [{"type": "actor", "name": "*pikmin", "sequence": steps}] * actors
    (bench.folder / "crowd.json").write_text(json.dumps({"schema": "troupe.stb/1", "objects": objects}))
    return bench.troupe("check", "crowd.json", runs=3)


def figures(bench: Bench) -> Iterator[Figure]:
    decoding = bench.rate("yaz0_decode") / bench.rate("zlib_inflate")
    yield Figure("Yaz0 decoding, speed", decoding, "× zlib's inflate", at_least=1)
    encoding = bench.rate("zlib_deflate") / bench.rate("yaz0_encode")
    yield Figure("Yaz0 byte-exact encoding, time", encoding, "× zlib level 6", at_most=3)
    yield Figure("Cutscene playback, with every channel", bench.rate("stb_play") / 30, "× real time", at_least=10_000)
    small, large = crowd_cost(bench, 200), crowd_cost(bench, 2000)
    yield Figure("Checking a cutscene ten times as large, time", large.cpu / small.cpu, "×")
    yield Figure("Checking a cutscene ten times as large, memory", large.megabytes / small.megabytes, "×")

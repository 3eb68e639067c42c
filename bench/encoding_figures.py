"""Three minutes of 48 kHz, 24-bit takes are dubbed for each console, beside FFmpeg's cruder ADPCM."""

import sys
from collections.abc import Iterator

from harness import ROOT, Bench, Figure

sys.path.insert(0, str(ROOT / "tests"))
from support.heavy_iron import adpcm_level

SECONDS, RATE = 180, 22050
CONSOLES = {"gamecube": "GameCube", "xbox": "Xbox", "ps2": "PS2"}


def figures(bench: Bench) -> Iterator[Figure]:
    recording = ("-stream_loop", -1, "-i", ROOT / "examples/evilengine/hello.wav", "-t", SECONDS, "-ar", 48000)
    bench.run("ffmpeg", *recording, "-c:a", "pcm_s24le", "takes.wav")
    for count, shape in [(36, "36 takes"), (1, "one take")]:
        names, seconds = [f"LINE{number}" for number in range(count)], SECONDS // count
        (bench.folder / shape).mkdir()
        for number, name in enumerate(names):
            bench.run("sox", "takes.wav", f"{shape}/{name}.wav", "trim", number * seconds, seconds)
        for console, title in CONSOLES.items():
            (bench.folder / "level.HIP").write_bytes(adpcm_level(console, names, RATE))
            ours = bench.fresh_cost(bench.build / "troupe", "dub", "level.HIP", shape, "-o", "out.HIP", runs=5)
            theirs = bench.fresh_cost("ffmpeg", "-i", "takes.wav", "-ar", RATE, "-c:a", "adpcm_ms", "out.wav", runs=5)
            name = f"`dub` of three minutes in {shape} for the {title}, CPU time"
            yield Figure(name, ours.cpu / theirs.cpu, "× FFmpeg to `adpcm_ms`", at_most=0.8)

"""The studio's page, and its WebAssembly library under Node.js (Chromium's engine) against the native tool."""

import json
import random
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, Bench, Figure


def whole_game(bench: Bench, archive: Path) -> Iterator[Figure]:
    """The page in Chromium with 200 archives of 5 MB. They are links to one, which the browser can't know."""
    (bench.folder / "filler").write_bytes(random.Random(0).randbytes(5_000_000 - archive.stat().st_size))
    bench.run(bench.build / "troupe", "put", archive, "filler", "--type", "RWTX", "-o", "level.HOP")
    for game, levels in {"one": 1, "game": 200}.items():
        for level in range(levels):
            path = bench.folder / game / f"lv{level:03}/lv{level:03}.HOP"
            path.parent.mkdir(parents=True)
            path.hardlink_to(bench.folder / "level.HOP")
    scene = [ROOT / "examples/jstudio" / name for name in ("landing.szs", "stage.glb")]
    found = json.loads(
        bench.run("node", ROOT / "bench/studio_page.mjs", bench.folder / "one", bench.folder / "game", *scene)
    )
    for key, name in {"open": "200 archives (1 GB) open", "read": "all 200 read and checked"}.items():
        yield Figure(f"The studio with {name}: memory", found[key]["megabytes"], "MB", at_most=300)
        yield Figure(f"The studio with {name}: an edit", found[key]["edit"], "× the CPU time with one", at_most=1.5)
    yield Figure("Meshes and textures that a scene loads at first", found["uploads"]["first"], "uploads", at_least=1)
    yield Figure("Those that a camera edit loads again", found["uploads"]["again"], "uploads", at_most=0)
    yield Figure("Those that a speaker loads at first", found["speaker"]["first"], "uploads", at_least=1)
    yield Figure("Those that the same speaker's next line loads", found["speaker"]["again"], "uploads", at_most=0)


def figures(bench: Bench) -> Iterator[Figure]:
    yield Figure("The studio's page", (ROOT / "build/studio/studio.html").stat().st_size / 1e6, "MB", at_most=6)

    archive = bench.samples / "heavy-iron/bfbb-gamecube/db06.HOP"
    yield from whole_game(bench, archive)
    bench.run("sox", bench.samples / "speech/facegood_3_15.wav", "-r", 48000, "SBDB027.wav")
    bench.run("sox", "SBDB027.wav", "long.wav", "repeat", 5)
    scene = max((bench.samples / "jstudio/pikmin2").rglob("*.szs"), key=lambda path: path.stat().st_size)
    character = [bench.samples / "oni/oni/ONCCTCTFagent.oni", *sorted((bench.samples / "oni/oni").glob("T*.oni"))]
    jobs: dict[str, tuple[str, list[object], str, list[tuple[str, str]]]] = {
        "dubbing a line": ("dub", [archive, "SBDB027.wav"], "x.HOP", [("jobs", "1")]),
        "the natural style": ("lipsync", ["long.wav"], "x.csv", [("style", "natural")]),
        "playing a cutscene": ("play", [scene], "x.csv", []),
        "exporting an Oni character": ("convert", list(character), "x.glb", []),
        "planning a face": ("lipsync", ["SBDB027.wav"], "x.h", [("game", "sonic"), ("as", "400")]),
    }
    for name, (verb, inputs, output, options) in jobs.items():
        native = bench.troupe(verb, *inputs, "-o", output, *(f"--{key}={value}" for key, value in options))
        request = json.dumps({"inputs": [str(path) for path in inputs], "output": output, "options": options})
        seconds = float(bench.run("node", ROOT / "bench/time_wasm.mjs", verb, request))
        yield Figure(f"WebAssembly, {name}", seconds / native.cpu, "× the native CPU time", at_most=3)

    bench.run("sox", "SBDB027.wav", "minutes.wav", "repeat", 5, "trim", 0, 120)
    request = json.dumps({"inputs": ["minutes.wav"], "output": "x.tsv", "options": []})
    seconds = float(bench.run("node", ROOT / "bench/time_wasm.mjs", "lipsync", request))
    yield Figure("WebAssembly, mouth shapes from 48 kHz", 120 / seconds, "× real time", at_least=1000)

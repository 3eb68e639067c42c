"""The studio's page, and its WebAssembly library under Node.js (Chromium's engine) against the native tool."""

import json
from collections.abc import Iterator

from harness import ROOT, Bench, Figure


def figures(bench: Bench) -> Iterator[Figure]:
    yield Figure("The studio's page", (ROOT / "build/studio/studio.html").stat().st_size / 1e6, "MB", at_most=6)

    archive = bench.samples / "heavy-iron/bfbb-gamecube/db06.HOP"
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

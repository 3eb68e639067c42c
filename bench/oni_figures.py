"""Oni: exporting a character, posing it, and opening it in a large level."""

import os
from collections.abc import Iterator

from harness import Bench, Figure
from PIL import Image  # type: ignore[import]


def scaling_figures(bench: Bench) -> Iterator[Figure]:
    """A character with 50 animations, and with 500."""
    folder = bench.samples / "oni/oni"
    animation = (folder / "TRAMTCSCOMcomb_p.oni").read_bytes()
    costs = []
    for count in (50, 500):
        moves = bench.folder / f"moves{count}"
        moves.mkdir()
        for i in range(count):
            (moves / f"TRAMmove{i}.oni").write_bytes(animation)
        body = folder / "TRBSTCTFsuper_agent_body.oni"
        costs.append(
            {
                "export": bench.troupe("convert", body, moves, "-o", "moves.glb", runs=3),
                "import": bench.troupe("convert", "moves.glb", "--base", moves, "-o", "level0_back.dat", runs=3),
                "packing": bench.troupe("convert", moves, "-o", "level0_moves.dat", runs=3),
            }
        )
    usual, tenfold = costs
    for job, cost in tenfold.items():
        yield Figure(f"Ten times the animations: {job}", cost.cpu / usual[job].cpu, "× time", at_most=12)
        yield Figure(f"Ten times the animations: {job}", cost.megabytes / usual[job].megabytes, "× memory", at_most=12)


def figures(bench: Bench) -> Iterator[Figure]:
    troupe, folder = bench.build / "troupe", bench.samples / "oni/oni"
    export = bench.troupe("convert", folder / "ONCCTCTFagent.oni", *sorted(folder.glob("TRAM*")), "-o", "agent.glb")
    gzip = bench.cost("gzip", "-1", "--keep", "--force", "agent.glb")
    yield Figure("Character with 26 animations to .glb, CPU time", export.cpu * 1000, "ms", at_most=60)
    yield Figure("The same, as a ratio", export.cpu / gzip.cpu, "× gzip -1 of the result")

    poses, baseline = bench.rate("oni_pose"), bench.rate("oni_pose_baseline")
    yield Figure("Poses of 19 bones", poses, "a second", at_least=1_000_000)
    yield Figure("The same, as a ratio", poses / baseline, "× slerp with matrices")

    yield from scaling_figures(bench)

    (bench.folder / "bulk").mkdir()
    Image.effect_noise((512, 512), 64).save(bench.folder / "noise.png")
    bench.run(troupe, "convert", "noise.png", "--pixel-format", "rgba", "-o", "noise.oni")
    for i in range(150):
        os.link(bench.folder / "noise.oni", bench.folder / f"bulk/TXMPnoise{i}.oni")
    bench.run(troupe, "convert", folder, "-o", "level1_small.dat")
    bench.run(troupe, "convert", folder, "bulk", "-o", "level2_large.dat")
    small, large = (
        bench.troupe("convert", level, "-o", "x.glb", runs=3) for level in ("level1_small.dat", "level2_large.dat")
    )
    yield Figure(
        "Memory to open a character in a 200 MB level",
        large.megabytes / small.megabytes,
        "× in a 1 MB level",
        at_most=1.2,
    )

"""Oni: exporting a character, posing it, and opening it in a large level."""

import os
from collections.abc import Iterator

from harness import Bench, Figure
from PIL import Image  # type: ignore[import]


def figures(bench: Bench) -> Iterator[Figure]:
    troupe, folder = bench.build / "troupe", bench.samples / "oni/oni"
    export = bench.troupe("convert", folder / "ONCCTCTFagent.oni", *sorted(folder.glob("TRAM*")), "-o", "agent.glb")
    # The aim is 60 ms, on a machine on which gzip takes 61 ms.
    gzip = bench.cost("gzip", "-1", "--keep", "--force", "agent.glb")
    yield Figure("Character with 26 animations to .glb", export.cpu / gzip.cpu, "x gzip -1 of the result", at_most=0.98)

    yield Figure("The same, in CPU time", export.cpu * 1000, "ms")

    poses, baseline = bench.rate("oni_pose"), bench.rate("oni_pose_baseline")
    yield Figure("Poses of 19 bones", poses / baseline, "x slerp with matrices", at_least=1)

    yield Figure("The same, against the clock", poses, "a second")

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
        "x in a 1 MB level",
        at_most=1.2,
    )

"""Discs: what each job costs on a full-size GameCube image. It needs about 6 GB of scratch space."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from harness import ROOT, Bench, Figure

sys.path.insert(0, str(ROOT / "tests"))
from support.disc_images import DOLPHIN_TOOL, FULL_SIZE, make_gamecube, make_rvz

LEVELS = 40


def make_models(bench: Bench) -> list[Path]:
    """They take 8 MB in a level, and compress to about half."""
    random = np.random.default_rng(0)
    for number in range(200):
        (bench.folder / f"{number}.dff").write_bytes(random.integers(0, 16, 40_000, np.uint8).tobytes())
    return sorted(bench.folder.glob("*.dff"))


def make_game(bench: Bench) -> None:
    """Forty levels, 2,000 small files, and junk in the rest."""
    random = np.random.default_rng(1)
    models = make_models(bench)
    bench.run(bench.build / "troupe", "put", ROOT / "examples/evilengine/demo.HOP", *models, "-o", "level.HOP")
    level = (bench.folder / "level.HOP").read_bytes()
    files = {f"levels/{number}/level.HOP": level for number in range(LEVELS)}
    files |= {f"data/{number}.bin": random.bytes(20_000) for number in range(2000)}
    make_rvz(make_gamecube(bench.folder / "game.iso", files, FULL_SIZE), bench.folder / "game.rvz")
    (bench.folder / "takes").symlink_to(ROOT / "examples/evilengine/takes")
    (bench.folder / "new").mkdir()
    (bench.folder / "new/7.bin").write_bytes(random.bytes(5_000_000))


def megabytes_read(bench: Bench, image: str) -> float:
    calls = "trace=read,pread64"
    bench.run("strace", "-f", "-e", calls, "-P", image, "-o", "trace", bench.build / "troupe", "info", image)
    sizes = re.findall(r"= (\d+)$", (bench.folder / "trace").read_text(), re.MULTILINE)
    if not sizes:
        raise RuntimeError(f"strace saw no read of {image}")
    return sum(map(int, sizes)) / 1e6


def figures(bench: Bench) -> Iterator[Figure]:
    make_game(bench)
    for image in ("game.iso", "game.rvz"):
        yield Figure(f"`info {image}`, read from the image", megabytes_read(bench, image), "MB", at_most=5)

    troupe = bench.build / "troupe"
    copy = bench.fresh_cost("dd", "if=game.iso", "of=out.iso", "bs=1M", "conv=fsync")
    rebuild = bench.fresh_cost("sh", "-c", '"$0" put game.iso new -o out.iso && sync out.iso', troupe)
    yield Figure("Rebuilding a disc, time", rebuild.wall / copy.wall, "× `dd bs=1M conv=fsync`", at_most=1.5)

    theirs = bench.fresh_cost(DOLPHIN_TOOL, "convert", "-u", ".", "-i", "game.rvz", "-o", "out.iso", "-f", "iso")
    ours = bench.fresh_cost(troupe, "convert", "game.rvz", "-o", "out.iso")
    yield Figure("RVZ to ISO, time", ours.wall / theirs.wall, "× `dolphin-tool convert`", at_most=1)
    yield Figure("RVZ to ISO, CPU time", ours.cpu / theirs.cpu, "× `dolphin-tool convert`", at_most=1)

    costs = {"put game.iso new -o out.iso": rebuild, "convert game.rvz -o out.iso": ours}
    for command in (
        "dub game.rvz takes -o out.iso",
        "dub game.rvz takes -o out.zip",
        "dub game.rvz takes -o dub.xdelta",
        "put game.rvz dub.xdelta -o out.iso",
    ):
        costs[command] = bench.fresh_cost(troupe, *command.split(), runs=1)
    for command, cost in costs.items():
        yield Figure(f"`{command}`, memory", cost.megabytes, "MB", at_most=200)

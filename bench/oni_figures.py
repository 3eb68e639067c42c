"""Oni: exporting a character, posing it, and opening it in a large level."""

import os
import struct
from collections.abc import Iterator
from statistics import median

from harness import Bench, Cost, Figure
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


def write_level(bench: Bench, name: str, instances: int, megabytes: int) -> None:
    """A made-up level of named blocks of data, with one real animation put into it."""
    size = megabytes * 2**20 // instances // 32 * 32
    names = [f"BINAblock{i:06}\0".encode() for i in range(instances)]
    tables = b"".join(struct.pack("<4s4I", b"ANIB", 32 * i + 8, 16 * i, 32, 0) for i in range(instances))
    tables += b"".join(struct.pack("<Q", i) for i in range(instances)) + struct.pack(
        "<Q4sI", 0xDB41, b"ANIB", instances
    )
    tables += bytes(-len(tables) % 32)
    start = 0x40 + len(tables)
    counts = (instances, instances, 1, start, 32 * instances, start + 32 * instances, 16 * instances)
    header = struct.pack("<Q4s4H7I16x", 0x0003BCDF33DC271F, b"13RV", 0x40, 0x14, 0x10, 8, *counts)
    data = b"".join(struct.pack("<4I16x", i << 8 | 1, 0x02000001, size, 32 + size * i) for i in range(instances))
    folder = bench.folder / name
    folder.mkdir()
    (folder / "level1_Final.dat").write_bytes(header + tables + data + b"".join(names))
    with (folder / "level1_Final.raw").open("wb") as raw:
        raw.writelines([bytes(32), *[os.urandom(size)] * instances])
    level = folder / "level1_Final.dat"
    bench.run(bench.build / "troupe", "put", level, bench.samples / "oni/oni/TRAMTCSCOMcomb_p.oni", "-o", level)


def patch_figures(bench: Bench) -> Iterator[Figure]:
    """Each run writes a new copy of the level, as `dd` does."""
    kick = bench.samples / "oni/oni/TRAMTCSCOMcomb_k.oni"

    def put(name: str, runs: int = 3) -> Cost:
        command = f'"$0" put {name}/level1_Final.dat "$1" --as TCSCOMcomb_p -o "$(mktemp -dp {name})/level1_Final.dat"'
        return bench.cost("sh", "-c", command, bench.build / "troupe", kick, runs=runs)

    for name, instances, megabytes in (("large", 13_000, 200), ("few", 13_000, 8), ("many", 130_000, 8)):
        write_level(bench, name, instances, megabytes)
    copy = 'for f in large/*.dat large/*.raw; do dd if="$f" of="$(mktemp -p large)" bs=1M conv=fsync; done'
    # They take turns, and nothing is deleted between. In a virtual machine, whoever reuses freed memory is far quicker.
    pairs = [(put("large", runs=1), bench.cost("sh", "-c", copy, runs=1)) for _ in range(5)]
    ratio = median(ours.wall / theirs.wall for ours, theirs in pairs)
    bench.run("rm", "-r", "large")
    yield Figure("Replacing an animation in a 200 MB level", ratio, "× dd conv=fsync", at_most=1.5)
    yield Figure("The same, memory", pairs[0][0].megabytes, "MB", at_most=100)
    yield Figure("Ten times the instances: put", put("many").cpu / put("few").cpu, "× time", at_most=12)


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
    yield from patch_figures(bench)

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

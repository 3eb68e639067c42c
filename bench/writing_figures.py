"""What it costs to replace files safely."""

import shutil
import time
from collections.abc import Callable, Iterator

from harness import ROOT, Bench, Figure

OUTPUTS = 2000


def figures(bench: Bench) -> Iterator[Figure]:
    members, out = bench.folder / "members", bench.folder / "out"
    members.mkdir()
    for number in range(OUTPUTS):
        (members / f"{number}.bin").write_bytes(number.to_bytes(4, "big") * 1000)
    bench.run(bench.build / "troupe", "put", ROOT / "examples/jstudio/landing.szs", members, "-o", "many.arc")

    def extract() -> None:
        bench.run(bench.build / "troupe", "extract", "many.arc", "-o", out)

    def edit_all() -> None:
        extract()
        for path in out.rglob("*.bin"):
            path.write_bytes(path.read_bytes()[:-1] + b"!")

    def seconds(prepare: Callable[[], None]) -> float:
        times = []
        for _ in range(3):
            shutil.rmtree(out, ignore_errors=True)
            prepare()
            start = time.perf_counter()
            extract()
            times.append(time.perf_counter() - start)
        return min(times)

    new = seconds(lambda: None)
    for name, prepare in [("edited files, with backups", edit_all), ("files that are the same", extract)]:
        yield Figure(f"Overwriting {OUTPUTS:,} {name}, time", seconds(prepare) / new, "× writing them new", at_most=3)

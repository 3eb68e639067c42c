"""What every benchmark uses: whole processes and library calls, measured against a baseline in the same run."""

import json
import os
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SAMPLES = Path(os.environ.get("TROUPE_SAMPLES", ROOT.parent / "shared/samples")).resolve()


@dataclass(frozen=True)
class Figure:
    """A ratio, with the target that it should meet."""

    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None


@dataclass(frozen=True)
class Cost:
    """The least that a command took over several runs: seconds, and peak resident memory in MB."""

    cpu: float
    wall: float
    megabytes: float


@dataclass(frozen=True)
class Bench:
    folder: Path  # Scratch space, in which commands run.
    build: Path = ROOT / "build/release"
    samples: Path = SAMPLES

    def run(self, *command: object) -> str:
        """Runs a command that prepares an input."""
        words = [str(word) for word in command]
        done = subprocess.run(words, cwd=self.folder, check=False, capture_output=True, text=True)
        if done.returncode != 0:
            raise RuntimeError(f"{words} failed: {done.stderr}")
        return done.stdout

    def cost(self, *command: object, runs: int = 10) -> Cost:
        words = [str(word) for word in command]
        cpu, wall = [], []
        for _ in range(runs):
            start = time.perf_counter()
            process = subprocess.Popen(words, cwd=self.folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
            _, status, usage = os.wait4(process.pid, 0)
            wall.append(time.perf_counter() - start)
            cpu.append(usage.ru_utime + usage.ru_stime)
            if status != 0:
                raise subprocess.CalledProcessError(status, words)
        # A child's peak memory includes its parent's at the fork, so a small parent measures it.
        peak = subprocess.run(["/usr/bin/time", "-f", "%M", *words], cwd=self.folder, check=True, capture_output=True)
        return Cost(min(cpu), min(wall), int(peak.stderr.split()[-1]) / 1024)

    def fresh_cost(self, *command: object, runs: int = 2) -> Cost:
        """Each run starts without the last one's output, which is called `out`, with any extension."""
        return self.cost("sh", "-c", 'rm -f out.*; exec "$@"', "sh", *command, runs=runs)

    def troupe(self, *args: object, runs: int = 10) -> Cost:
        return self.cost(self.build / "troupe", *args, runs=runs)

    def rate(self, name: str) -> float:
        """The items per CPU second of a Google Benchmark in bench/*.cpp, which must call SetItemsProcessed."""
        report = self.run(self.build / "troupe_bench", f"--benchmark_filter=^{name}$", "--benchmark_format=json")
        return float(json.loads(report)["benchmarks"][0]["items_per_second"])

"""Prints every speed and memory figure, or those of the modules named: `run.py oni sonic`."""

import importlib
import sys
import tempfile
from pathlib import Path

from harness import Bench, Figure


def verdict(figure: Figure) -> str:
    if figure.at_least is not None:
        return f"at least {figure.at_least:,.10g}: {'met' if figure.value >= figure.at_least else 'MISSED'}"
    if figure.at_most is not None:
        return f"at most {figure.at_most:,.10g}: {'met' if figure.value <= figure.at_most else 'MISSED'}"
    return ""


def main(names: list[str]) -> None:
    modules = sorted(Path(__file__).parent.glob("*_figures.py"))
    print("| Figure | Measured | Target |\n| --- | --- | --- |")
    for name in names or [path.stem.removesuffix("_figures") for path in modules]:
        with tempfile.TemporaryDirectory() as folder:
            for figure in importlib.import_module(f"{name}_figures").figures(Bench(Path(folder))):
                value = f"{figure.value:,.0f}" if figure.value >= 100 else f"{figure.value:.3g}"
                print(f"| {figure.name} | {value} {figure.unit} | {verdict(figure)} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])

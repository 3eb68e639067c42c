"""The whole job: a full-size disc, 1,000 takes and a translation go to a patch. It needs about 5 GB of disk."""

import sys
from collections.abc import Iterator
from dataclasses import replace

import disc_figures
import dubbing_figures
import translating_figures
from harness import ROOT, Bench, Figure

sys.path.insert(0, str(ROOT / "tests"))
from support.disc_images import FULL_SIZE, make_gamecube


def make_disc(bench: Bench, names: list[str]) -> None:
    """Each of 60 levels has an archive of texts, and one of voices with 8 MB of models."""
    voices, texts = (replace(bench, folder=bench.folder / name) for name in ("voices", "texts"))
    voices.folder.mkdir()
    texts.folder.mkdir()
    dubbing_figures.make_game(voices, names)
    translating_figures.make_game(texts, translating_figures.ARCHIVES, translating_figures.TEXTS)
    models = disc_figures.make_models(voices)
    files = {path.name: path.read_bytes() for path in sorted(texts.folder.glob("game/*"))}
    for level in sorted(voices.folder.glob("game/*.HOP")):
        voices.run(bench.build / "troupe", "put", level, *models, "-o", level.name)
        files[level.name] = (voices.folder / level.name).read_bytes()
    make_gamecube(bench.folder / "game.iso", files, FULL_SIZE)


def figures(bench: Bench) -> Iterator[Figure]:
    names = [f"LINE{number:04}" for number in range(dubbing_figures.TAKES)]
    make_disc(bench, names)
    dubbing_figures.make_takes(bench, names)
    translating_figures.make_sheet(bench, "game.iso")

    ours = bench.fresh_cost(
        bench.build / "troupe", "dub", "game.iso", "takes", "--text", "text.csv", "-o", "out.xdelta"
    )
    copy = bench.fresh_cost("dd", "if=game.iso", "of=out.iso", "bs=1M", "conv=fsync")
    title = f"A full-size disc, {len(names):,} takes and {translating_figures.TEXTS:,} texts to a patch"
    yield Figure(f"{title}, time", ours.wall, "s")
    yield Figure(f"{title}, CPU time", ours.cpu, "s")
    yield Figure(f"{title}, time", ours.wall / copy.wall, "× `dd bs=1M conv=fsync`")
    yield Figure(f"{title}, memory", ours.megabytes, "MB", at_most=300)

"""Fits the natural style's network on every speaker whose licence allows it, and writes it into the source."""

from network import INPUTS, examples_by_speaker, fit
from speech import ROOT, Floats

HEADING = """\
// The natural style's weights, written by `scripts/lipsync fit`. They were fitted on data from:
// - the GRID corpus, by Martin Cooke, Jon Barker, Stuart Cunningham and Xu Shao (CC BY 4.0), resampled and trimmed,
//   with the jaw's opening model-labelled from its video;
// - FACEGOOD-Audio2Face, Copyright (c) 2022-2032 The FACEGOOD Authors (MIT);
// - the EMU-webApp's articulography demo, from IPS, LMU Munich, by Raphael Winkelmann and Georg Räß (MIT).
"""


def braced(row: Floats) -> str:
    return "{" + ", ".join(f"{weight:.4f}F" for weight in row) + "},\n"


def main() -> None:
    weights = fit(list(examples_by_speaker().values()))
    text = HEADING + "{{\n" + "".join(map(braced, weights[:INPUTS])) + "}},\n" + "".join(map(braced, weights[INPUTS:]))
    (ROOT / "src/lipsync/jaw_weights.inc").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()

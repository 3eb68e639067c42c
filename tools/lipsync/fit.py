"""Fits both networks on the speakers whose licences allow it, and writes them into the source."""

import jaw_network
import numpy as np
import phone_network
from phone_examples import examples
from phones import load_labelled
from speech import ROOT, Floats

FOLDER = ROOT / "src/lipsync/network"
STRIP = 32

JAW_HEADING = """\
// The natural style's weights, written by `scripts/lipsync fit`. They were fitted on data from:
// - the GRID corpus, by Martin Cooke, Jon Barker, Stuart Cunningham and Xu Shao (CC BY 4.0), resampled and trimmed,
//   with the jaw's opening model-labelled from its video;
// - FACEGOOD-Audio2Face, Copyright (c) 2022-2032 The FACEGOOD Authors (MIT);
// - the EMU-webApp's articulography demo, from IPS, LMU Munich, by Raphael Winkelmann and Georg Räß (MIT).
"""

PHONE_HEADING = """\
// The phone network's weights, written by `scripts/lipsync fit`. They were fitted on these recordings, resampled and
// with model-labelled phones. NOTICE.md has the full credits.
// - speechocean762, by Junbo Zhang and others (free for commercial and non-commercial use);
// - LibriSpeech, (c) 2014 Vassil Panayotov, read by LibriVox volunteers (CC BY 4.0);
// - festvox-ru, Copyright (c) 2005 Nickolay V. Shmyrev (BSD-like), with its labels rewritten in IPA;
// - Asterisk's Russian prompts, by Maxim Topal, ivrvoice.ru, 2010, and Italian ones, by Carlo Flora, 2012 (CC BY 3.0).
"""


def braced(row: Floats) -> str:
    return "{" + ", ".join(f"{weight:.4f}F" for weight in row) + "},\n"


def write_jaw_weights(weights: Floats) -> None:
    first, rest = weights[: jaw_network.INPUTS], weights[jaw_network.INPUTS :]
    text = JAW_HEADING + "{{\n" + "".join(map(braced, first)) + "}},\n" + "".join(map(braced, rest))
    (FOLDER / "jaw_weights.inc").write_text(text, encoding="utf-8")


def write_phone_weights(layers: list[phone_network.Layer]) -> None:
    """In the order that phone_network.cpp reads."""
    text = PHONE_HEADING
    for layer in layers:
        rows = np.vstack([layer.biases, *layer.weights])
        rows = np.round(256 * np.pad(rows, ((0, 0), (0, -len(layer.biases) % STRIP)))).astype(int)
        for strip in np.hsplit(rows, rows.shape[1] // STRIP):
            text += "".join(",".join(map(str, row)) + ",\n" for row in strip)
    (FOLDER / "phone_weights.inc").write_text(text, encoding="utf-8")


def main() -> None:
    write_jaw_weights(jaw_network.fit(list(jaw_network.examples_by_speaker().values())))
    write_phone_weights(phone_network.fit(examples(load_labelled("fit"))))


if __name__ == "__main__":
    main()

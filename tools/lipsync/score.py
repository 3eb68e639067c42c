"""Scores the jaw against measured jaws, and the lips and shapes against phone labels, as Markdown tables."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from jaw_network import examples_by_speaker, fit
from phone_scores import LINES, phone_scores
from phones import load_labelled
from speech import CONDITIONS, TROUPE, Clip, Floats, Sound, load_clips, mean_scores, probe


def tool_curve(style: str, folder: Path, _clip: Clip, sound: Sound) -> Floats:
    path = folder / "line.wav"
    path.write_bytes(sound.wav())
    command = [str(TROUPE), "lipsync", str(path), "--style", style, "--to", "csv"]
    rows = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return np.array([float(row.split(",")[1]) for row in rows[1:]])


def fit_without_each_speaker(clips: list[Clip], folder: Path) -> None:
    """Writes a jaw network that has never heard the speaker, under each speaker's name."""
    examples = examples_by_speaker()
    everyone = fit(list(examples.values()))
    for speaker in {clip.speaker for clip in clips}:
        others = [own for other, own in examples.items() if other != speaker]
        (fit(others) if speaker in examples else everyone).astype("<f4").tofile(folder / speaker)


def left_out_curve(column: int, folder: Path, clip: Clip, sound: Sound) -> Floats:
    """The jaw alone (0) or the natural style's curve (1), from networks that have never heard this clip's speaker."""
    return np.round(255 * probe(sound.wav(), "natural", str(folder / clip.speaker)).reshape(-1, 2)[:, column])


def print_jaw_table() -> None:
    clips = load_clips()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        fit_without_each_speaker(clips, folder)
        methods = [
            partial(left_out_curve, 0, folder),
            partial(left_out_curve, 1, folder),
            partial(tool_curve, "game", folder),
        ]
        print("| Recording | Jaw alone | Natural style | Game style |\n| --- | --- | --- | --- |")
        for condition in CONDITIONS:
            cells = ["{:.3f} ({:.3f})".format(*mean_scores(clips, method, condition)) for method in methods]
            print(f"| {condition} | {' | '.join(cells)} |", flush=True)


def print_phone_table() -> None:
    clips = load_labelled("score")
    print("| Recording | Shut | Other | Open | Shapes | Cues a second | A to H |\n" + "| --- " * 7 + "|")
    for condition in LINES:
        made = phone_scores(clips, condition)
        cells = [f"{value:.3f}" for value in (made.shut, made.other, made.open, made.shapes)]
        each = " ".join(f"{rate:.2f}" for rate in made.by_shape.values())
        print(f"| {condition} | {' | '.join(cells)} | {made.cues_a_second:.1f} | {each} |", flush=True)


if __name__ == "__main__":
    print_phone_table()
    print()
    print_jaw_table()

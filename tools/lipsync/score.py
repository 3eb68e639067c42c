"""Scores both styles against measured jaws, under every condition, as a Markdown table."""

import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from network import examples_by_speaker, fit
from speech import CONDITIONS, TROUPE, Clip, Floats, Sound, load_clips, mean_scores, probe


def tool_curve(style: str, folder: Path, _clip: Clip, sound: Sound) -> Floats:
    path = folder / "line.wav"
    path.write_bytes(sound.wav())
    command = [str(TROUPE), "lipsync", str(path), "--style", style, "--to", "csv"]
    rows = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return np.array([float(row.split(",")[1]) for row in rows[1:]])


def left_out_curve(folder: Path, clip: Clip, sound: Sound) -> Floats:
    """The natural style, with a network that has never heard this clip's speaker."""
    return np.round(255 * probe(sound.wav(), "natural", str(folder / clip.speaker)))


def main() -> None:
    clips = load_clips()
    examples = examples_by_speaker()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for speaker in {clip.speaker for clip in clips}:
            others = [own for other, own in examples.items() if other != speaker]
            fit(others).astype("<f4").tofile(folder / speaker)
        methods = [
            partial(left_out_curve, folder),
            partial(tool_curve, "natural", folder),
            partial(tool_curve, "game", folder),
        ]
        print("| Recording | Natural, speaker left out | Natural, as shipped | Game |\n| --- | --- | --- | --- |")
        for condition in CONDITIONS:
            cells = ["{:.3f} ({:.3f})".format(*mean_scores(clips, method, condition)) for method in methods]
            print(f"| {condition} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()

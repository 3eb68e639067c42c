"""Scores what the tool writes against phone labels: whether the lips shut, and whether the shapes are right."""

import subprocess
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from phones import MOUTHS, Labelled, Phone
from speech import RATE, TROUPE, Floats, Sound, resampled

Line = tuple[Sound, list[Phone]]
Hits = dict[str, list[bool]]


def with_noise(clip: Labelled, pink: bool) -> Iterator[Line]:
    noise = np.random.default_rng(0).standard_normal(1 << len(clip.samples).bit_length())
    if pink:
        noise = np.fft.irfft(np.fft.rfft(noise) / np.sqrt(np.maximum(np.fft.rfftfreq(len(noise), 1 / RATE), 50)))
    noise = noise[: len(clip.samples)] / noise.std() * clip.speech_level / 10
    yield Sound((clip.samples + noise) * 0.8), clip.phones


def at_8_khz(clip: Labelled) -> Iterator[Line]:
    padded = np.pad(clip.samples, (0, -len(clip.samples) % 8192))
    yield Sound(resampled(padded, 8000)[: len(clip.samples) // 2], 8000), clip.phones


def word_by_word(clip: Labelled) -> Iterator[Line]:
    """Each word as a recording of its own. A longer run of speech is cut into pieces of about 0.6 s."""
    for run in clip.words():
        pieces = max(1, round((run[-1].end - run[0].start) / 0.6))
        for indexes in np.array_split(np.arange(len(run)), min(pieces, len(run))):
            start = max(0, run[indexes[0]].start - 0.05)
            samples = clip.samples[round(start * RATE) : round((run[indexes[-1]].end + 0.05) * RATE)]
            yield Sound(samples), [Phone(run[i].start - start, run[i].end - start, run[i].kind) for i in indexes]


LINES: dict[str, Callable[[Labelled], Iterator[Line]]] = {
    "as recorded": lambda clip: iter([(Sound(clip.samples), clip.phones)]),
    "white noise 20 dB down": lambda clip: with_noise(clip, pink=False),
    "pink noise 20 dB down": lambda clip: with_noise(clip, pink=True),
    "8 kHz": at_8_khz,
    "one word a line": word_by_word,
}


def add_closure_hits(hits: Hits, phones: Sequence[Phone], curve: Floats) -> None:
    kinds = ["sil", *(phone.kind for phone in phones), "sil"]
    for before, (start, end, kind), after in zip(kinds, phones, kinds[2:], strict=False):
        around = curve[max(round(60 * start) - 1, 0) : round(60 * end) + 2]
        if len(around) == 0:
            continue
        if kind == "PP" and "sil" not in (before, after):
            hits["shut"].append(around.min() <= 25)
        if kind in ("nn", "kk", "LL") and not {"sil", "PP"} & {before, after}:
            hits["other"].append(around.min() <= 25)
        if kind in ("aa", "ae") and end - start >= 0.06 - 1e-9:
            hits["open"].append(curve[min(round(30 * (start + end)), len(curve) - 1)] >= 102)


def add_shape_hits(hits: Hits, phones: Sequence[Phone], starts: Floats, shapes: Sequence[str]) -> None:
    for start, end, kind in phones:
        if kind not in ("sil", "other"):
            shown = shapes[int(np.searchsorted(starts, round(30 * (start + end)) / 60, "right")) - 1]
            hits[MOUTHS[kind].shape].append(shown == MOUTHS[kind].shape)


@dataclass(frozen=True)
class Scores:
    """Each is the mean of two groups: the English clips, and those of the other languages."""

    shut: float
    open: float
    other: float
    by_shape: dict[str, float]
    cues_a_second: float  # In the group that has more.
    shortest_cue: float

    @property
    def shapes(self) -> float:
        return float(np.mean(list(self.by_shape.values())))


def written(folder: Path, count: int, target: str, *options: str) -> Iterator[list[str]]:
    """The rows of the file that the tool writes for each recording."""
    command = [str(TROUPE), "lipsync", str(folder / "in"), *options, "--to", target, "-o", f"{folder / target}/"]
    subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    return ((folder / target / f"line{index}.{target}").read_text().splitlines() for index in range(count))


def phone_scores(clips: Sequence[Labelled], condition: str) -> Scores:
    groups: dict[bool, Hits] = defaultdict(lambda: defaultdict(list))
    lengths: dict[bool, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        lines: list[tuple[bool, list[Phone]]] = []
        (folder / "in").mkdir()
        for clip in clips:
            for sound, phones in LINES[condition](clip):
                (folder / f"in/line{len(lines)}.wav").write_bytes(sound.wav())
                lines.append((clip.speaker.startswith("vox"), phones))
        curves, cues = written(folder, len(lines), "csv", "--style", "natural"), written(folder, len(lines), "tsv")
        for (group, phones), curve, rows in zip(lines, curves, cues, strict=True):
            add_closure_hits(groups[group], phones, np.array([float(row.split(",")[1]) for row in curve[1:]]))
            starts = np.array([float(row.split("\t")[0]) for row in rows])
            add_shape_hits(groups[group], phones, starts, [row[-1] for row in rows])
            lengths[group] += list(np.diff(starts))

    def rate(key: str) -> float:
        return float(np.mean([np.mean(hits[key]) for hits in groups.values()]))

    busiest = max(len(own) / sum(own) for own in lengths.values())
    by_shape = {shape: rate(shape) for shape in "ABCDEFGH"}
    return Scores(
        rate("shut"), rate("open"), rate("other"), by_shape, busiest, min(min(own) for own in lengths.values())
    )

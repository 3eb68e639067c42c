"""What the phone network learns from: each clip as recorded, and as other voices, rooms and microphones would be."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, fields

import numpy as np
from numpy.typing import NDArray
from phones import MOUTHS, Labelled
from speech import RATE, Floats, Sound, probe

INPUTS = 33
SPOILT_VERSIONS = 6
KINDS = [*MOUTHS, "other"]

Singles = NDArray[np.float32]


@dataclass(frozen=True)
class Frames:
    """Lines end to end, with a row for each frame."""

    inputs: Singles
    kinds: NDArray[np.int64]  # Indexes into KINDS.
    curves: Singles  # The jaw, the lips and the width.
    weights: Singles  # How much the frame's kind counts.
    chances: Singles  # How often the frame is drawn.
    lines: NDArray[np.int64]  # The line's first and last frame, counted from this one.


def blurred(values: Floats, sigma: float) -> Floats:
    reach = int(np.ceil(3 * sigma))
    kernel = np.exp(-0.5 * (np.arange(-reach, reach + 1) / sigma) ** 2)
    return np.convolve(np.pad(values, reach, "edge"), kernel / kernel.sum(), "valid")


def frames_of(clip: Labelled, samples: Floats, start: float, speed: float, chance: float) -> Frames:
    """The samples are the clip's from `start` seconds on, played at that speed."""
    inputs = probe(Sound(samples).wav(), "phone-inputs").reshape(-1, INPUTS).astype(np.float32)
    count = np.arange(len(inputs))
    ends = np.array([phone.end for phone in clip.phones])
    index = np.minimum(np.searchsorted(ends, start + count / 60 * speed, "right"), len(ends) - 1)
    kinds = np.array([KINDS.index(phone.kind) for phone in clip.phones])[index]

    table = np.array([mouth[:4] for mouth in MOUTHS.values()] + [(0.4, 0.1, 0.4, 0)])
    jaw, pull, lips, width = table[kinds].T
    curves = np.stack([blurred(jaw * pull, 3) / blurred(pull, 3), blurred(lips, 1.3), blurred(width, 2.5)], axis=1)

    # A short phone is seen as much as a long one, and a label is surest in its middle.
    lengths = np.array([max(phone.end - phone.start, 0.03) for phone in clip.phones])[index]
    off_middle = np.minimum(np.abs(2 * (ends[index] - start - count / 60 * speed) / lengths - 1), 1)
    weights = np.sqrt(0.08 / lengths) * (1.2 - 0.6 * off_middle**2)
    weights = np.select([kinds == KINDS.index("sil"), kinds == KINDS.index("other")], [0.4, 0], weights)
    chances = chance * np.where(kinds == KINDS.index("sil"), 0.25, 1)
    lines = np.stack([-count, len(count) - 1 - count], axis=1)
    return Frames(
        inputs, kinds, curves.astype(np.float32), weights.astype(np.float32), chances.astype(np.float32), lines
    )


def colouring(hertz: Floats, random: np.random.Generator, decibels: float) -> Floats:
    """A smooth random gain for each frequency."""
    knots = np.linspace(0, np.log1p(8000 / 300), 7)
    return np.asarray(10 ** (np.interp(np.log1p(hertz / 300), knots, random.normal(0, decibels, len(knots))) / 20))


def spoilt(clip: Labelled, random: np.random.Generator) -> tuple[Floats, float]:
    """The clip from a larger or smaller speaker, in another room and through another microphone. Also its speed."""
    unit = 64 * min(
        k << shift for k in (4, 5, 6, 7) for shift in range(9) if 3200 * (k << shift) > len(clip.samples) + 4000
    )
    length = int(random.choice([42, 44, 45, 48, 50, 50, 52, 54, 56, 60]))
    spectrum = np.fft.rfft(clip.samples, 50 * unit)
    bins = length * unit // 2 + 1
    spectrum = np.pad(spectrum, (0, max(bins - len(spectrum), 0)))[:bins] * length / 50
    hertz = np.linspace(0, RATE / 2, bins)

    if random.random() < 0.2:
        echo = random.standard_normal(4000) * np.exp(-np.arange(4000) / random.uniform(150, 900))
        echo *= random.uniform(0.15, 0.6) / np.linalg.norm(echo)
        spectrum *= 1 + np.fft.rfft(echo, length * unit)
    if random.random() < 0.6:
        noise = random.standard_normal(2 * bins).view(np.complex128) * colouring(hertz, random, 3)
        noise /= np.maximum(hertz, 60) ** random.choice([0, 0, 0.5, 0.8])
        level = clip.speech_level * 10 ** (-random.uniform(14, 36) / 20)
        spectrum += noise * level * length * unit / np.sqrt(2) / np.linalg.norm(noise)
    spectrum *= colouring(hertz, random, 4)
    if random.random() < 0.35:
        spectrum /= 1 + (hertz / random.choice([3600, 3800, 3800, 5200, 6500])) ** 80
    if random.random() < 0.15:
        spectrum *= 1 - 1 / (1 + (hertz / random.uniform(100, 320)) ** 4)

    samples = np.fft.irfft(spectrum)[: len(clip.samples) * length // 50]
    peak = random.uniform(1, 5) if random.random() < 0.1 else random.uniform(0.1, 0.9)
    return samples * peak / np.abs(samples).max(), 50 / length


def versions(clip: Labelled, chance: float, random: np.random.Generator) -> Iterator[Frames]:
    yield frames_of(clip, clip.samples, 0, 1, 1.5 * chance)
    spoken = [phone for phone in clip.phones if phone.kind != "sil"]
    for _ in range(SPOILT_VERSIONS):
        samples, speed = spoilt(clip, random)
        yield frames_of(clip, samples, 0, speed, chance)

        # A word's length of it, as a line of its own.
        first = int(random.integers(len(spoken)))
        start, end = spoken[first].start, spoken[min(first + int(random.integers(2, 9)), len(spoken) - 1)].end
        word = samples[round(start / speed * RATE) : round(end / speed * RATE)]
        if len(word) > RATE / 6:
            yield frames_of(clip, word, start, speed, chance)


def examples(clips: list[Labelled]) -> Frames:
    random = np.random.default_rng(0)
    seconds: Counter[str] = Counter()
    for clip in clips:
        seconds[clip.speaker] += round(clip.phones[-1].end)
    # More speakers help more than more minutes. The `ocean` speakers, who are learners, often stray from their labels.
    chances = {
        name: (0.5 if name.startswith("ocean") else 1) * min(1, (45 / total) ** 0.3) for name, total in seconds.items()
    }
    lines = [line for clip in clips if clip.words() for line in versions(clip, chances[clip.speaker], random)]
    return Frames(*(np.concatenate([getattr(line, field.name) for line in lines]) for field in fields(Frames)))

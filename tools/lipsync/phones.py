"""The speech clips with phone labels, and what each class of phone does to the mouth."""

import csv
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
from speech import RATE, SAMPLES, Floats


class Mouth(NamedTuple):
    jaw: float  # From shut (0) to wide (1).
    pull: float  # How firmly the sound sets the jaw: "s" insists, while "h" takes its neighbours'.
    lips: float  # From shut (0) to wide (1).
    width: float  # From round (-1) to spread (1).
    shape: str  # Rhubarb's letter.


# From general phonetics, not measured. The order is that of `Phone` in src/lipsync/phones.hpp.
MOUTHS = {
    "sil": Mouth(0.2, 0.15, 0.15, 0, "X"),
    "PP": Mouth(0.15, 1, 0, 0, "A"),
    "FF": Mouth(0.1, 1.5, 0.1, 0, "G"),
    "TH": Mouth(0.3, 1, 0.4, 0.1, "B"),
    "DD": Mouth(0.2, 1, 0.35, 0.1, "B"),
    "nn": Mouth(0.25, 0.7, 0.35, 0.1, "B"),
    "kk": Mouth(0.4, 0.3, 0.45, 0.1, "B"),
    "SS": Mouth(0, 2, 0.25, 0.3, "B"),
    "CH": Mouth(0.05, 2, 0.35, -0.4, "B"),
    "RR": Mouth(0.3, 0.6, 0.3, -0.4, "E"),
    "LL": Mouth(0.4, 0.4, 0.45, 0, "H"),
    "HH": Mouth(0.5, 0.1, 0.55, 0, "C"),
    "WW": Mouth(0.2, 1, 0.12, -1, "F"),
    "YY": Mouth(0.25, 0.6, 0.4, 0.5, "B"),
    "aa": Mouth(1, 1, 1, 0.1, "D"),
    "ae": Mouth(1, 1, 1, 0.5, "D"),
    "E": Mouth(0.7, 1, 0.8, 0.6, "C"),
    "ih": Mouth(0.45, 0.7, 0.55, 0.6, "B"),
    "I": Mouth(0.3, 0.8, 0.45, 1, "B"),
    "schwa": Mouth(0.55, 0.5, 0.55, 0, "C"),
    "oh": Mouth(0.65, 1, 0.55, -0.7, "E"),
    "ou": Mouth(0.25, 1, 0.2, -1, "F"),
}


class Phone(NamedTuple):
    start: float
    end: float
    kind: str  # A key of MOUTHS, or "other" for a sound that fits none.


@dataclass(frozen=True)
class Labelled:
    path: Path
    phones: list[Phone]

    @property
    def speaker(self) -> str:
        return self.path.stem.split("_")[0]

    @cached_property
    def samples(self) -> Floats:
        samples, rate = soundfile.read(self.path)
        assert rate == RATE
        return np.asarray(samples)

    def words(self) -> list[list[Phone]]:
        """The runs of phones between pauses."""
        runs: list[list[Phone]] = [[]]
        for phone in self.phones:
            if phone.kind == "sil":
                runs.append([])
            else:
                runs[-1].append(phone)
        return [run for run in runs if run]

    @cached_property
    def speech_level(self) -> float:
        """The root mean square of the samples outside the pauses."""
        spoken = [self.samples[round(word[0].start * RATE) : round(word[-1].end * RATE)] for word in self.words()]
        return float(np.sqrt((np.concatenate(spoken) ** 2).mean()))


def load_labelled(part: str, samples: Path = SAMPLES) -> list[Labelled]:
    """The clips of `fit`, which the shipped weights were fitted on, or of `score`, which they have never heard."""
    clips = []
    for path in sorted((samples / "speech-more" / part).glob("*.opus")):
        with path.with_suffix(".tsv").open(encoding="utf-8", newline="") as file:
            rows = csv.DictReader(file, delimiter="\t")
            clips.append(Labelled(path, [Phone(float(row["start"]), float(row["end"]), row["class"]) for row in rows]))
    if not clips:
        raise SystemExit(f"no clips in {samples / 'speech-more' / part}")
    return clips

"""The speech clips with measured jaws, the ways a recording is spoilt, and the score."""

import io
import os
import subprocess
import wave
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = Path(os.environ.get("TROUPE_SAMPLES", ROOT.parent / "shared/samples"))
TROUPE = Path(os.environ.get("TROUPE", ROOT / "build/release/troupe"))
RATE = 16000


@dataclass(frozen=True)
class Sound:
    samples: Floats
    rate: int = RATE
    lead: int = 0  # Frames that were added before the clip.

    def wav(self) -> bytes:
        buffer = io.BytesIO()
        with wave.open(buffer, "wb") as out:
            out.setparams((1, 2, self.rate, 0, "NONE", ""))
            out.writeframes(np.clip(np.round(self.samples * 32768), -32768, 32767).astype("<i2").tobytes())
        return buffer.getvalue()


@dataclass(frozen=True)
class Clip:
    name: str
    samples: Floats
    opening: Floats

    @property
    def speaker(self) -> str:
        return self.name.split("_")[0]

    @cached_property
    def rms(self) -> Floats:
        starts = np.arange(len(self.opening)) * RATE // 60
        windows = np.pad(self.samples, (200, 800))[starts[:, None] + np.arange(400)]
        return np.asarray(np.sqrt((windows**2).mean(axis=1)))

    @cached_property
    def speech(self) -> NDArray[np.bool_]:
        """The scored frames: those within 6 of one that has a tenth of the clip's 95th-percentile level."""
        loud = self.rms >= 0.1 * np.percentile(self.rms, 95)
        return np.convolve(loud, np.ones(13), "same") > 0

    def score(self, curve: Floats) -> float:
        ours = np.pad(curve, (0, len(self.opening)))[: len(self.opening)][self.speech]
        return float(np.corrcoef(ours, self.opening[self.speech])[0, 1]) if ours.std() > 0 else 0.0


def load_clips(folder: Path = SAMPLES / "speech") -> list[Clip]:
    clips = []
    for path in sorted(folder.glob("*.wav")):
        with wave.open(str(path)) as file:
            samples = np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768
        clips.append(Clip(path.stem, samples, np.loadtxt(path.with_suffix(".csv"), delimiter=",", skiprows=1)[:, 1]))
    if not clips:
        raise SystemExit(f"no clips in {folder}")
    return clips


def resampled(samples: Floats, rate: int) -> Floats:
    length = round(len(samples) * rate / RATE)
    return np.asarray(np.fft.irfft(np.fft.rfft(samples), length) * length / len(samples))


def with_noise(clip: Clip, decibels: float, pink: bool = False, seed: int = 0) -> Sound:
    """Adds steady noise that far below the power of the speech frames."""
    noise = np.random.default_rng(seed).standard_normal(len(clip.samples))
    if pink:
        hertz = np.maximum(np.fft.rfftfreq(len(noise), 1 / RATE), 50)
        noise = np.fft.irfft(np.fft.rfft(noise) / np.sqrt(hertz), len(noise))
    level = np.sqrt((clip.rms[clip.speech] ** 2).mean()) * 10 ** (-decibels / 20)
    return Sound((clip.samples + noise / noise.std() * level) * 0.8)


def at_peak(clip: Clip, decibels: float) -> Sound:
    """Scales the clip's peak to this level. Above 0 dB, it clips."""
    return Sound(clip.samples / np.abs(clip.samples).max() * 10 ** (decibels / 20))


def pitched(clip: Clip, semitones: float) -> Sound:
    """Moves pitch and formants together, as a smaller or larger speaker would, and keeps the timing."""
    done = subprocess.run(
        ["sox", "-R", "-t", "wav", "-", "-t", "f64", "-", "gain", "-3", "pitch", str(semitones * 100), "30", "10", "8"],
        input=Sound(clip.samples).wav(),
        capture_output=True,
        check=True,
    )
    return Sound(np.frombuffer(done.stdout, "<f8"))


CONDITIONS: dict[str, Callable[[Clip], Sound]] = {
    "as recorded": lambda clip: Sound(clip.samples),
    "8 kHz": lambda clip: Sound(resampled(clip.samples, 8000), 8000),
    "44.1 kHz": lambda clip: Sound(resampled(clip.samples, 44100), 44100),
    "96 kHz": lambda clip: Sound(resampled(clip.samples, 96000), 96000),
    "quiet: peaks at −40 dB": lambda clip: at_peak(clip, -40),
    "clipped by 18 dB": lambda clip: at_peak(clip, 18),
    "DC offset": lambda clip: Sound(clip.samples * 0.7 + 0.2),
    "white noise 20 dB down": lambda clip: with_noise(clip, 20),
    "pink noise 20 dB down": lambda clip: with_noise(clip, 20, pink=True),
    "20 s of silence at each end": lambda clip: Sound(np.pad(clip.samples, 20 * RATE), lead=20 * 60),
    "4 semitones higher": lambda clip: pitched(clip, 4),
    "4 semitones lower": lambda clip: pitched(clip, -4),
}


def probe(wav: bytes, *arguments: str) -> Floats:
    done = subprocess.run(
        [TROUPE.with_name("lipsync_probe"), *arguments], input=wav, stdout=subprocess.PIPE, check=True
    )
    return np.frombuffer(done.stdout, "<f4").astype(np.float64)


def mean_scores(
    clips: Iterable[Clip], curve_of: Callable[[Clip, Sound], Floats], condition: str
) -> tuple[float, float]:
    """Pearson's r, averaged by speaker: over all speakers, and over those who aren't from GRID."""
    scores: dict[str, list[float]] = {}
    for clip in clips:
        sound = CONDITIONS[condition](clip)
        scores.setdefault(clip.speaker, []).append(clip.score(curve_of(clip, sound)[sound.lead :]))
    means = {speaker: np.mean(values) for speaker, values in scores.items()}
    others = [mean for speaker, mean in means.items() if not speaker.startswith("grid")]
    return float(np.mean(list(means.values()))), float(np.mean(others))

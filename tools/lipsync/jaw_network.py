"""Fits the jaw network, on measured jaws."""

from dataclasses import dataclass

import numpy as np
from speech import CONDITIONS, SAMPLES, Clip, Floats, at_peak, load_clips, probe, with_noise

# Only these speakers' licences allow weights that ship.
FITTED_SPEAKERS = ("emu-mo1", "facegood", "grid-")

INPUTS, UNITS = 160, 32
STEPS, BATCH, LEARNING_RATE, WEIGHT_DECAY, INPUT_NOISE = 800, 256, 0.003, 0.01, 0.6


@dataclass(frozen=True)
class Examples:
    inputs: Floats
    targets: Floats
    weight: float


def clip_examples(clip: Clip) -> tuple[Floats, Floats]:
    """The clip's speech frames, as recorded and as spoilt."""
    # facegood's rig trails its sound by two frames, and its eleven minutes need only be sampled.
    lag, stride = (2, 5) if clip.speaker == "facegood" else (0, 1)
    opening = np.pad(clip.opening[lag:], (0, lag), "edge")
    targets = (opening - opening[clip.speech].mean()) / opening[clip.speech].std()

    spoilt = [with_noise(clip, 22, seed=1), with_noise(clip, 22, True, 2), CONDITIONS["8 kHz"](clip), at_peak(clip, 12)]
    versions = [
        probe(sound.wav(), "inputs").reshape(-1, INPUTS) for sound in [CONDITIONS["as recorded"](clip), *spoilt]
    ]
    versions += versions[:1] * 3  # Half of all examples are clean.
    frames = np.flatnonzero(clip.speech[: min(map(len, versions))])[::stride]
    return np.vstack([inputs[frames] for inputs in versions]), np.tile(targets[frames], len(versions))


def examples_by_speaker() -> dict[str, Examples]:
    clips = [
        clip for clip in load_clips() + load_clips(SAMPLES / "speech/fit") if clip.name.startswith(FITTED_SPEAKERS)
    ]
    examples = {}
    for speaker in sorted({clip.speaker for clip in clips}):
        own = [clip for clip in clips if clip.speaker == speaker]
        inputs, targets = zip(*map(clip_examples, own), strict=True)
        # More speakers help more than more minutes, so no speaker weighs more than ten seconds' worth.
        weight = np.sqrt(min(sum(int(clip.speech.sum()) for clip in own), 600))
        examples[speaker] = Examples(np.vstack(inputs), np.concatenate(targets), weight)
    return examples


def fit(speakers: list[Examples]) -> Floats:
    """Least squares by Adam, from a fixed seed. Returns the weights in the order of the C++ JawNetwork."""
    random = np.random.default_rng(0)
    inputs = np.vstack([speaker.inputs for speaker in speakers])
    targets = np.concatenate([speaker.targets for speaker in speakers])
    chances = np.concatenate([np.full(len(s.targets), s.weight / len(s.targets)) for s in speakers])
    batches = random.choice(len(targets), (STEPS, BATCH), p=chances / chances.sum())

    weights = np.zeros((INPUTS + 2, UNITS))
    first, biases, last = weights[:INPUTS], weights[INPUTS], weights[INPUTS + 1]
    first += random.standard_normal(first.shape) * 0.5 / np.sqrt(INPUTS)
    last += random.standard_normal(UNITS) * 0.5 / np.sqrt(UNITS)
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    for step, batch in enumerate(batches, 1):
        noisy = inputs[batch] + INPUT_NOISE * random.standard_normal((BATCH, INPUTS))
        hidden = np.maximum(noisy @ first + biases, 0)
        errors = hidden @ last - targets[batch]
        errors = (errors - errors.mean()) / BATCH  # The output's offset doesn't matter.
        back = np.outer(errors, last) * (hidden > 0)
        slope = np.vstack([noisy.T @ back + WEIGHT_DECAY * first, back.sum(0), hidden.T @ errors + WEIGHT_DECAY * last])
        mean += 0.1 * (slope - mean)
        square += 0.001 * (slope**2 - square)
        rate = LEARNING_RATE * (1 - (step - 1) / STEPS)
        weights -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.999**step)) + 1e-8)
    return np.round(weights, 4) + 0.0

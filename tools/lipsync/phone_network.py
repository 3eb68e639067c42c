"""Fits the phone network. Each layer sees the one below at three frames, which are further apart at each step."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from phone_examples import INPUTS, KINDS, Frames, Singles
from phones import MOUTHS

UNITS, CURVES = 96, 3
SPACINGS = (1, 1, 2, 4, 8, 1)
REACH = sum(SPACINGS)
STEPS, RUNS, RUN_FRAMES = 14000, 20, 96
LEARNING_RATE, WEIGHT_DECAY, DROPOUT = 0.02, 0.03, 0.1
CURVE_LOSS = np.array([6, 3, 1.5], np.float32)

# Every unit that is on costs a little. troupe skips those that are off, so this is what makes it quick.
ACTIVITY_LOSS = 0.002


@dataclass
class Layer:
    weights: Singles  # By tap, input and output.
    biases: Singles
    spacing: int

    def taps(self, below: Singles) -> list[Singles]:
        frames = len(below) - 2 * self.spacing
        return [below[tap * self.spacing :][:frames] for tap in range(3)]

    def sums(self, below: Singles) -> Singles:
        first, second, third = self.taps(below)
        sums: Singles = first @ self.weights[0]
        sums += second @ self.weights[1]
        sums += third @ self.weights[2]
        sums += self.biases
        return sums


@dataclass(frozen=True)
class Batch:
    inputs: Singles  # With REACH more frames at each end than the rest.
    kinds: NDArray[np.int64]
    curves: Singles
    weights: Singles
    counts: NDArray[np.bool_]  # False at the joins between runs, and past a line's ends.


def draw(frames: Frames, middles: NDArray[np.int64], random: np.random.Generator) -> Batch:
    """Runs of frames end to end, each at its own pace and with a few bands dulled."""
    steps = np.arange(RUN_FRAMES) - RUN_FRAMES / 2
    wanted = steps * np.exp(random.uniform(-0.5, 0.2, (RUNS, 1)))
    offsets = np.clip(wanted, frames.lines[middles, :1], frames.lines[middles, 1:])
    places = middles[:, None] + offsets
    before, after, nearest = np.array([np.floor(places), np.ceil(places), np.round(places)], np.int64)
    inputs = frames.inputs[before]
    inputs += (frames.inputs[after] - inputs) * (places - before)[..., None].astype(np.float32)

    bands = np.arange(INPUTS - 1)
    dulled = np.abs(bands - random.uniform(0, INPUTS, (RUNS, 1, 1))) < random.uniform(-1, 2.5, (RUNS, 1, 1))
    inputs[..., :-1] *= random.uniform(0.85, 1.15, (RUNS, 1, 1)).astype(np.float32) * ~dulled
    inputs[..., :-1] += random.normal(0, 0.12, (RUNS, 1, INPUTS - 1)).astype(np.float32)

    counts = ((offsets == wanted) & (np.abs(steps) < RUN_FRAMES / 2 - 5)).ravel()[REACH:-REACH]
    at = nearest.ravel()[REACH:-REACH]
    return Batch(inputs.reshape(-1, INPUTS), frames.kinds[at], frames.curves[at], frames.weights[at], counts)


def output_slopes(outputs: Singles, batch: Batch) -> Singles:
    """The slopes of the phone's cross-entropy, of its shape's, and of the curves' squared errors."""
    shapes = np.array([mouth.shape for mouth in MOUTHS.values()])
    kinds = np.minimum(batch.kinds, len(MOUTHS) - 1)
    scores = outputs[:, :-CURVES]
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    chances /= chances.sum(axis=1, keepdims=True)
    alike = chances * (shapes[:, None] == shapes)[kinds]
    chances -= 0.4 * alike / (alike.sum(axis=1, keepdims=True) + 1e-12)
    chances[np.arange(len(kinds)), kinds] -= 0.6
    chances *= (batch.weights * np.where(kinds == KINDS.index("PP"), 2, 1))[:, None]
    slopes = np.hstack([chances, (outputs[:, -CURVES:] - batch.curves) * CURVE_LOSS])
    return np.asarray(slopes * (batch.counts / batch.counts.sum())[:, None], np.float32)


def orthogonal(matrix: Singles) -> Singles:
    """The matrix with its singular values all near 1, as the Muon optimiser takes its steps."""
    matrix = matrix / (np.linalg.norm(matrix) + np.float32(1e-12))
    for _ in range(4):
        square = matrix.T @ matrix
        matrix = 3.4445 * matrix + matrix @ (2.0315 * square @ square - 4.775 * square)
    return matrix


def fit(frames: Frames, steps: int = STEPS) -> list[Layer]:
    """Gradient descent from a fixed seed."""
    random = np.random.default_rng(0)
    sizes = pairwise([INPUTS, *[UNITS] * (len(SPACINGS) - 1), len(MOUTHS) + CURVES])
    layers = [
        Layer(random.standard_normal((3, *size), np.float32) / size[0] ** 0.5 / 1.5, np.zeros(size[1], np.float32), gap)
        for size, gap in zip(sizes, SPACINGS, strict=True)
    ]
    momenta = [Layer(np.zeros_like(layer.weights), np.zeros_like(layer.biases), 0) for layer in layers]
    chances = frames.chances.astype(np.float64)
    middles = random.choice(len(chances), (steps, RUNS), p=chances / chances.sum())
    kept = ((random.random((4 * RUNS * RUN_FRAMES, UNITS)) > DROPOUT) / (1 - DROPOUT)).astype(np.float32)

    for step in range(steps):
        batch = draw(frames, middles[step], random)
        seen, gates = [batch.inputs], []
        for layer in layers[:-1]:
            sums = layer.sums(seen[-1])
            gates.append((sums > 0) * kept[random.integers(len(kept) - len(sums)) :][: len(sums)])
            seen.append(np.multiply(sums, gates[-1], out=sums))
        slopes = output_slopes(layers[-1].sums(seen[-1]), batch)

        rate = LEARNING_RATE * min((step + 1) / 50, 1 - step / steps)
        for layer, momentum, below in zip(layers[::-1], momenta[::-1], seen[::-1], strict=True):
            slope = np.stack([tap.T @ slopes for tap in layer.taps(below)])
            momentum.weights = 0.9 * momentum.weights + slope
            momentum.biases = 0.9 * momentum.biases + slopes.sum(axis=0)
            if gates:
                passed = np.full_like(below, ACTIVITY_LOSS / len(below))
                for tap, weights in zip(layer.taps(passed), layer.weights, strict=True):
                    tap += slopes @ weights.T
                slopes = np.multiply(passed, gates.pop(), out=passed)
            direction = orthogonal((0.9 * momentum.weights + slope).reshape(-1, len(layer.biases)))
            layer.weights -= rate * (direction.reshape(slope.shape) + WEIGHT_DECAY * layer.weights)
            layer.biases -= rate * momentum.biases / (np.linalg.norm(momentum.biases) + 1e-12)
    return layers

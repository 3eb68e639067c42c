"""Fits the constants of src/lipsync/game_style.cpp to the curves that Heavy Iron shipped in db06.HOP."""

import json
import subprocess
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from speech import SAMPLES, TROUPE, Floats, probe

ARCHIVE = SAMPLES / "heavy-iron/bfbb-gamecube/db06.HOP"
START = {
    "follower_attack": 0.2,
    "follower_release": 0.01,
    "follower_priming": 0.5,
    "look_ahead_power": 0.1,
    "hiss_boost": 0.1,
    "knee": 0.5,
}


@dataclass(frozen=True)
class Line:
    level: Floats
    hiss: Floats
    shipped: Floats
    made: Floats  # By the tool, from the line's WAV.


def troupe(*arguments: object, given: bytes = b"") -> bytes:
    return subprocess.run([TROUPE, *map(str, arguments)], input=given, stdout=subprocess.PIPE, check=True).stdout


def openings(csv: bytes) -> Floats:
    return np.array([float(row.split(b",")[1]) for row in csv.splitlines()[1:]])


def normalised(values: Floats) -> Floats:
    return np.asarray(values / np.sort(values)[int(0.95 * len(values))])


def load_lines() -> list[Line]:
    lines = []
    for channel in json.loads(troupe("play", ARCHIVE, "--json"))["channels"]:
        select = ["--select", channel.split("/")[0]]
        wav = troupe("convert", ARCHIVE, *select, "--to", "wav")
        swing, pitch, _ = probe(wav, "levels").reshape(-1, 3).T
        shipped = openings(troupe("convert", ARCHIVE, *select, "--to", "csv"))
        made = openings(troupe("lipsync", "/dev/stdin", "--to", "csv", given=wav))
        lines.append(Line(normalised(swing), np.minimum(pitch / 5000, 1) ** 8, shipped, made))
    return lines


def model(constants: Floats, line: Line) -> Floats:
    """The game style without its noise gate, which has nothing to fit."""
    attack, release, priming, look_ahead_power, hiss_boost, knee = constants
    follower = [1 + priming * (line.level[:20].max() - 1)]
    for level in line.level.tolist():
        follower.append(follower[-1] + (attack if level > follower[-1] else release) * (level - follower[-1]))
    ahead = (sliding_window_view(np.pad(line.level, (0, 5)), 6).max(axis=1) + 0.05) ** look_ahead_power
    value = np.minimum(normalised(line.level * follower[1:] * ahead * (1 + hiss_boost * line.hiss)), 1)
    return np.asarray(
        255 * np.where(value < knee, 2 * value / (1 + knee), 1 - (1 - value) ** 2 / (1 - knee**2)), np.float64
    )


def fit(lines: list[Line]) -> Floats:
    """Levenberg-Marquardt on a loss that is quadratic up to an error of about 10, and linear beyond."""

    def errors(constants: Floats) -> Floats:
        return np.concatenate([model(constants, line) - line.shipped for line in lines])

    constants: Floats = np.array(list(START.values()))
    damping = 0.1
    for _ in range(15):
        now = errors(constants)
        weights = (now**2 + 100) ** -0.25
        slopes = np.array([(errors(constants + nudge) - now) * weights / 1e-3 for nudge in np.eye(len(START)) * 1e-3])
        curvature = slopes @ slopes.T
        step = np.linalg.solve(curvature + damping * np.diag(np.diag(curvature)), -slopes @ (now * weights))
        better = np.hypot(errors(constants + step), 10).sum() < np.hypot(now, 10).sum()
        constants, damping = (constants + step, damping / 4) if better else (constants, damping * 5)
    return constants


def report(title: str, curves: list[Floats], lines: list[Line]) -> None:
    ours, theirs = np.concatenate(curves), np.concatenate([line.shipped for line in lines])
    print(f"{title}: r = {np.corrcoef(ours, theirs)[0, 1]:.4f}, mean error {np.abs(ours - theirs).mean():.2f}")


def main() -> None:
    lines = load_lines()
    for name, value in zip(START, fit(lines), strict=True):
        print(f"constexpr float {name} = {value:.3f}F;")
    report("The tool as built", [line.made for line in lines], lines)
    report("Each line left out of the fit", [model(fit([o for o in lines if o is not x]), x) for x in lines], lines)


if __name__ == "__main__":
    main()

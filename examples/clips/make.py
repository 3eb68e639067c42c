"""Writes step.bvh: a made-up person who walks, in centimetres and with the arms in an A-pose."""

import math
from pathlib import Path

Joint = tuple[str, tuple[float, float, float], list["Joint"]]


def limbs(side: str, x: int) -> tuple[Joint, Joint]:
    toes: Joint = (f"{side}ToeBase", (0, -8, 14), [])
    leg: Joint = (f"{side}UpLeg", (9 * x, -5, 0), [(f"{side}Leg", (0, -42, 0), [(f"{side}Foot", (0, -42, 0), [toes])])])
    forearm: Joint = (f"{side}ForeArm", (20 * x, -20, 0), [(f"{side}Hand", (18 * x, -18, 0), [])])
    return leg, (f"{side}Shoulder", (4 * x, 14, 0), [(f"{side}Arm", (13 * x, 0, 0), [forearm])])


def describe(joint: Joint, names: list[str], depth: int = 0) -> list[str]:
    name, offset, children = joint
    names.append(name)
    channels = (
        "3 Zrotation Xrotation Yrotation" if depth else "6 Xposition Yposition Zposition Zrotation Xrotation Yrotation"
    )
    inside = [f"OFFSET {' '.join(map(str, offset))}", f"CHANNELS {channels}"]
    for child in children:
        inside += describe(child, names, depth + 1)
    if not children:
        inside.append(f"End Site {{ OFFSET {offset[0] / 3:g} {max(offset[1], 0):g} {offset[2] / 3:g} }}")
    return [f"{'JOINT' if depth else 'ROOT'} {name}", "{", *(f" {line}" for line in inside), "}"]


def pose(name: str, phase: float) -> list[float]:
    """Degrees about Z, X and Y. The right side is half a step behind."""
    x = 1 if name.startswith("Left") else -1
    swing, lift = x * math.cos(phase), max(0.0, -x * math.sin(phase))
    turns: dict[str, list[float]] = {
        "UpLeg": [0, -22 * swing - 20 * lift, 0],
        "Leg": [0, 55 * lift, 0],
        "Foot": [0, 22 * swing - 35 * lift, 0],
        "Arm": [-35 * x, 20 * swing, 0],
        "ForeArm": [0, -15, 0],
    }
    return turns.get(name.removeprefix("Left").removeprefix("Right"), [0, 0, 0])


def main() -> None:
    (left_leg, left_arm), (right_leg, right_arm) = limbs("Left", 1), limbs("Right", -1)
    chest: Joint = ("Spine2", (0, 24, 0), [("Neck", (0, 18, 0), [("Head", (0, 10, 0), [])]), left_arm, right_arm])
    names: list[str] = []
    lines = describe(("Hips", (0, 97, 0), [left_leg, right_leg, ("Spine", (0, 10, 0), [chest])]), names)
    lines = ["HIERARCHY", *lines, "MOTION", "Frames: 31", "Frame Time: 0.0333333"]
    for frame in range(31):
        phase = 2 * math.pi * frame / 30
        hips = [0, 13 + 84 * math.cos(math.radians(22 * math.cos(phase))), 126 * frame / 30]
        numbers = hips + [value for name in names for value in pose(name, phase)]
        lines.append(" ".join(f"{round(value, 2) + 0:g}" for value in numbers))
    Path(__file__).with_name("step.bvh").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()

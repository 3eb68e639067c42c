#!/usr/bin/python3
"""Makes Rivet, a sparring robot, and its moves: `make.py TROUPE [FOLDER]`.

It builds a glTF scene of rigid parts, and troupe imports that as it would one from Blender.
"""

import base64
import io
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw  # type: ignore[import]

Vector = tuple[float, float, float]
Ring = tuple[float, float, float]  # The distance along the part, and its two radii.
Pose = dict[str, Vector]  # Degrees about X, Y and Z from the T-pose. X acts first.

X, Y, Z, DOWN = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0), (0.0, -1.0, 0.0)
SIDES = 10
TEAL, DARK, CREAM, ORANGE, GLOW = "#2a9d9a", "#263040", "#ece6d6", "#f08a2c", "#8ff6ff"


def limb(length: float, thick: float, thin: float) -> list[Ring]:
    radii = [(-0.12, 0.55 * thick), (0.02, 0.9 * thick), (0.3, thick), (0.88, thin), (1.02, 0.6 * thin)]
    return [(along * length, radius, radius) for along, radius in radii]


# Each part's parent, its joint's offset in metres, its texture, its axis and its rings. "left" parts are mirrored.
PARTS: dict[str, tuple[str, Vector, str, Vector, list[Ring]]] = {
    "pelvis": (
        "",
        (0, 0.94, 0),
        "plate",
        Y,
        [(-0.1, 0.06, 0.06), (-0.02, 0.16, 0.11), (0.07, 0.17, 0.11), (0.13, 0.12, 0.09)],
    ),
    "left_thigh": ("pelvis", (0.11, 0, 0), "limb", DOWN, limb(0.44, 0.095, 0.07)),
    "left_calf": ("left_thigh", (0, -0.44, 0), "plate", DOWN, limb(0.42, 0.078, 0.055)),
    "left_foot": (
        "left_calf",
        (0, -0.42, 0),
        "glove",
        Z,
        [(-0.08, 0.04, 0.05), (-0.03, 0.07, 0.08), (0.1, 0.075, 0.07), (0.2, 0.045, 0.035)],
    ),
    "mid": ("pelvis", (0, 0.12, 0), "joint", Y, [(-0.04, 0.11, 0.08), (0.06, 0.11, 0.085), (0.2, 0.13, 0.09)]),
    "chest": (
        "mid",
        (0, 0.15, 0),
        "chest",
        Y,
        [(-0.02, 0.12, 0.09), (0.08, 0.17, 0.125), (0.2, 0.21, 0.14), (0.28, 0.18, 0.11), (0.32, 0.08, 0.06)],
    ),
    "neck": ("chest", (0, 0.29, 0), "joint", Y, [(0, 0.055, 0.055), (0.12, 0.05, 0.05)]),
    "head": (
        "neck",
        (0, 0.08, 0),
        "head",
        Y,
        [(0, 0.06, 0.07), (0.05, 0.115, 0.12), (0.13, 0.135, 0.135), (0.21, 0.12, 0.125), (0.27, 0.06, 0.065)],
    ),
    "left_shoulder": (
        "neck",
        (0.06, -0.06, 0),
        "glove",
        X,
        [(0.08, 0.05, 0.06), (0.14, 0.09, 0.095), (0.22, 0.085, 0.09), (0.27, 0.04, 0.04)],
    ),
    "left_biceps": ("left_shoulder", (0.18, 0, 0), "limb", X, limb(0.28, 0.06, 0.05)),
    "left_wrist": ("left_biceps", (0.28, 0, 0), "plate", X, limb(0.26, 0.06, 0.048)),
    "left_handfist": (
        "left_wrist",
        (0.26, 0, 0),
        "glove",
        X,
        [(-0.01, 0.04, 0.04), (0.04, 0.07, 0.075), (0.11, 0.075, 0.08), (0.16, 0.04, 0.045)],
    ),
}


def mirrored(name: str) -> str:
    return name.replace("left", "right") if "left" in name else name.replace("right", "left")


for _name, (_parent, _at, _texture, _axis, _rings) in list(PARTS.items()):
    if "left" in _name:
        PARTS[mirrored(_name)] = (mirrored(_parent), (-_at[0], *_at[1:]), _texture, (-_axis[0], *_axis[1:]), _rings)

# A texture's colour, then rectangles in sixty-fourths. Its middle faces forward, and its top is the part's start.
TEXTURES: dict[str, tuple[str, list[tuple[str, tuple[int, int, int, int]]]]] = {
    "limb": (TEAL, [(DARK, (0, 0, 64, 15)), (DARK, (0, 52, 64, 64)), (CREAM, (28, 24, 35, 43))]),
    "plate": (CREAM, [(DARK, (0, 0, 64, 15)), (TEAL, (0, 40, 64, 47)), (DARK, (0, 52, 64, 64))]),
    "joint": (DARK, [("#4a586e", (0, y, 64, y + 3)) for y in range(4, 64, 12)]),
    "glove": (ORANGE, [(DARK, (0, 0, 64, 11)), (CREAM, (0, 16, 64, 19))]),
    "chest": (
        TEAL,
        [(CREAM, (20, 12, 43, 47)), (DARK, (28, 20, 35, 35)), (GLOW, (30, 24, 33, 31)), (DARK, (0, 56, 64, 64))],
    ),
    "head": (
        CREAM,
        [(DARK, (16, 20, 47, 43)), (GLOW, (24, 28, 27, 35)), (GLOW, (36, 28, 39, 35)), (TEAL, (0, 52, 64, 64))],
    ),
}


def both(pose: Pose) -> Pose:
    return pose | {mirrored(name): (x, -y, -z) for name, (x, y, z) in pose.items() if "left" in name}


def swapped(pose: Pose) -> Pose:
    return {mirrored(name): (x, -y, -z) for name, (x, y, z) in pose.items()}


GUARD = both({"left_biceps": (0, -50, -62), "left_wrist": (0, -95, 0)}) | {
    "pelvis": (0, -20, 0),
    "chest": (6, 5, 0),
    "head": (0, 15, 0),
    "left_thigh": (-32, 10, 8),
    "left_calf": (32, 0, 0),
    "left_foot": (0, 0, -8),
    "right_thigh": (0, -10, -12),
    "right_calf": (32, 0, 0),
    "right_foot": (-30, 0, 12),
}
SINK = GUARD | {
    "chest": (10, 5, 0),
    "left_thigh": (-38, 10, 8),
    "left_calf": (44, 0, 0),
    "left_foot": (-6, 0, -8),
    "right_thigh": (-6, -10, -12),
    "right_calf": (43, 0, 0),
    "right_foot": (-35, 0, 12),
}
WIND_UP = SINK | {"chest": (6, -20, 0), "head": (0, 38, 0), "right_biceps": (0, 15, 65), "right_wrist": (0, 115, 0)}
STRIKE = SINK | {
    "pelvis": (0, 5, 0),
    "mid": (4, 15, 0),
    "chest": (6, 22, 0),
    "head": (0, -40, 0),
    "right_biceps": (0, 48, -8),
    "right_wrist": (0, 4, 0),
}
KNEE = GUARD | {
    "pelvis": (-8, 10, 0),
    "right_thigh": (-85, 0, 0),
    "right_calf": (110, 0, 0),
    "right_foot": (20, 0, 0),
    "left_thigh": (-8, 0, 0),
    "left_calf": (22, 0, 0),
    "left_foot": (-6, 0, 0),
    "head": (8, -12, 0),
}
KICK = KNEE | {"pelvis": (-20, 10, 0), "right_calf": (5, 0, 0), "left_thigh": (6, 0, 0), "head": (16, -12, 0)}
ARMS = both({"left_biceps": (0, 0, -76), "left_wrist": (0, -22, 0)})
STRIDE = ARMS | {
    "left_thigh": (-26, 0, 0),
    "left_calf": (6, 0, 0),
    "right_thigh": (16, 0, 0),
    "right_calf": (16, 0, 0),
    "left_biceps": (0, 24, -76),
    "right_biceps": (0, 24, 76),
    "chest": (3, 7, 0),
}
PASSING = ARMS | {"right_thigh": (-20, 0, 0), "right_calf": (55, 0, 0), "chest": (3, 0, 0)}
WAVE: list[Pose] = [
    {"right_biceps": (0, 10, -20), "right_wrist": (0, 0, angle), "head": (0, -10, 8)} for angle in (-50, -100)
]

# Each move's poses by frame, the metres that it travels, and its fields.
STANDING = {"from_state": "Standing", "to_state": "Standing", "variant": ["Combat"], "end_blend": 8}
ATTACK = STANDING | {"flags": ["Attack", "Atomic"], "direction": "Forward", "atomic_end": 65535}
HIT = {"knockback": 2.0, "hit_stun": 6, "block_stun": 8}
MOVES: dict[str, tuple[dict[int, Pose], float, dict[str, Any]]] = {
    "idle": ({0: GUARD, 30: SINK, 60: GUARD}, 0, STANDING | {"type": "Stand"}),
    "walk": (
        {0: STRIDE, 15: PASSING, 30: swapped(STRIDE), 45: swapped(PASSING), 60: STRIDE},
        1.25,
        STANDING | {"type": "Walk", "footsteps": [{"frame": 1, "foot": "Left"}, {"frame": 31, "foot": "Right"}]},
    ),
    "punch": (
        {0: GUARD, 9: WIND_UP, 16: STRIKE, 22: STRIKE, 40: GUARD},
        0.25,
        ATTACK
        | {
            "type": "Punch",
            "attacks": [
                HIT
                | {
                    "start": 13,
                    "end": 19,
                    "bones": ["right_wrist", "right_handfist"],
                    "damage": 8,
                    "hit_type": "HitHead",
                }
            ],
        },
    ),
    "kick": (
        {0: GUARD, 14: KNEE, 21: KICK, 27: KICK, 36: KNEE, 52: GUARD},
        0.2,
        ATTACK
        | {
            "type": "Kick",
            "attacks": [
                HIT
                | {"start": 18, "end": 26, "bones": ["right_calf", "right_foot"], "damage": 12, "hit_type": "HitBody"}
            ],
        },
    ),
    "wave": (
        {12 * i: WAVE[i % 2] for i in range(5)},
        0,
        {
            "type": "Hail",
            "flags": ["Overlay"],
            "used_bones": ["head"],
            "replaced_bones": ["right_biceps", "right_wrist"],
        },
    ),
}


def quaternion(degrees: NDArray[np.float64]) -> list[float]:
    (sx, sy, sz), (cx, cy, cz) = np.sin(np.radians(degrees) / 2), np.cos(np.radians(degrees) / 2)
    return [
        sx * cy * cz - cx * sy * sz,
        cx * sy * cz + sx * cy * sz,
        cx * cy * sz - sx * sy * cz,
        cx * cy * cz + sx * sy * sz,
    ]


def turned(q: list[float], point: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.array(point + 2 * np.cross(q[:3], np.cross(q[:3], point) + q[3] * point))


def rotations_at(poses: dict[int, Pose], frame: int) -> dict[str, list[float]]:
    start = max(key for key in poses if key < max(frame, 1))
    end = min(key for key in poses if key > start)
    t = (1 - math.cos(math.pi * (frame - start) / (end - start))) / 2
    first, second = ({name: np.array(poses[key].get(name, (0, 0, 0))) for name in PARTS} for key in (start, end))
    return {name: quaternion((1 - t) * first[name] + t * second[name]) for name in PARTS}


def pelvis_height(rotations: dict[str, list[float]]) -> float:
    """Puts the lower foot on the ground."""
    depths = []
    for name in ("left_foot", "right_foot"):
        point = np.zeros(3)
        while name != "pelvis":
            name, point = PARTS[name][0], point + PARTS[name][1]
            point = turned(rotations[name], point)
        depths.append(float(-point[1]))
    return max(depths) + 0.08


def picture(name: str) -> str:
    color, rectangles = TEXTURES[name]
    image = Image.new("RGB", (64, 64), color)
    for fill, box in rectangles:
        ImageDraw.Draw(image).rectangle(box, fill)
    png = io.BytesIO()
    image.save(png, "png")
    return "data:image/png;base64," + base64.b64encode(png.getvalue()).decode()


class Gltf:
    def __init__(self) -> None:
        self.json: dict[str, Any] = {key: [] for key in ("accessors", "bufferViews", "nodes", "meshes", "animations")}
        self.data = b""

    def accessor(self, rows: Any, kind: str, dtype: str = "<f4") -> int:
        array = np.array(rows, dtype)
        index = len(self.json["accessors"])
        self.json["bufferViews"].append({"buffer": 0, "byteOffset": len(self.data), "byteLength": array.nbytes})
        self.json["accessors"].append(
            {"bufferView": index, "componentType": 5126 if dtype == "<f4" else 5125, "count": len(array), "type": kind}
        )
        self.data += array.tobytes()
        return index

    def add_part(self, name: str) -> None:
        _, at, texture, axis, rings = PARTS[name]
        front = np.array(Y if axis == Z else Z)
        side = np.cross(axis, front)
        rings = [(rings[0][0], 0, 0), *rings, (rings[-1][0], 0, 0)]
        points, normals, uvs, indices = [], [], [], []
        for row, (along, wide, deep) in enumerate(rings):
            before, after = rings[max(row - 1, 0)], rings[min(row + 1, len(rings) - 1)]
            for column in range(SIDES + 1):
                sine, cosine = math.sin(math.tau * column / SIDES), math.cos(math.tau * column / SIDES)
                points.append(along * np.array(axis) - side * wide * sine - front * deep * cosine)
                normals.append(
                    (before[1] - after[1]) * np.array(axis) - (after[0] - before[0]) * (side * sine + front * cosine)
                )
                uvs.append((column / SIDES, min(max((row - 1) / (len(rings) - 3), 0.02), 0.98)))
                if row > 0 and column > 0:
                    d = len(points) - 1
                    a, b, c = d - SIDES - 2, d - SIDES - 1, d - 1
                    indices += [a, b, d] * (row > 1) + [a, d, c] * (row < len(rings) - 1)
        attributes = {
            "POSITION": self.accessor(points, "VEC3"),
            "NORMAL": self.accessor(normals, "VEC3"),
            "TEXCOORD_0": self.accessor(uvs, "VEC2"),
        }
        primitive = {
            "attributes": attributes,
            "indices": self.accessor(indices, "SCALAR", "<u4"),
            "material": list(TEXTURES).index(texture),
        }
        children = [i for i, part in enumerate(PARTS.values()) if part[0] == name]
        self.json["nodes"].append(
            {"name": name, "translation": at, "mesh": len(self.json["meshes"]), "children": children}
        )
        self.json["meshes"].append({"primitives": [primitive]})

    def add_move(self, name: str) -> None:
        poses, metres, _ = MOVES[name]
        frames = [rotations_at(poses, frame) for frame in range(max(poses))]
        frames.append(frames[-1])
        times = self.accessor([frame / 60 for frame in range(len(frames))], "SCALAR")
        way = [(0, pelvis_height(frame), metres * i / max(poses)) for i, frame in enumerate(frames)]
        tracks = [(0, "translation", self.accessor(way, "VEC3"))]
        tracks += [
            (i, "rotation", self.accessor([frame[part] for frame in frames], "VEC4")) for i, part in enumerate(PARTS)
        ]
        samplers = [{"input": times, "output": values} for _, _, values in tracks]
        channels = [{"sampler": i, "target": {"node": node, "path": path}} for i, (node, path, _) in enumerate(tracks)]
        self.json["animations"].append({"name": f"TRAMrivet_{name}", "samplers": samplers, "channels": channels})


def scene() -> dict[str, Any]:
    gltf = Gltf()
    for part in PARTS:
        gltf.add_part(part)
    for move in MOVES:
        gltf.add_move(move)
    return gltf.json | {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "buffers": [
            {
                "byteLength": len(gltf.data),
                "uri": "data:application/octet-stream;base64," + base64.b64encode(gltf.data).decode(),
            }
        ],
        "images": [{"uri": picture(name)} for name in TEXTURES],
        "textures": [{"source": i} for i in range(len(TEXTURES))],
        "materials": [
            {"name": name, "pbrMetallicRoughness": {"baseColorTexture": {"index": i}}}
            for i, name in enumerate(TEXTURES)
        ],
    }


def main(troupe: str, folder: Path) -> None:
    def convert(source: Path, name: str, *options: object) -> None:
        subprocess.run([troupe, "convert", source, "-o", folder / f"{name}.oni", *map(str, options)], check=True)

    with tempfile.TemporaryDirectory() as scratch:

        def document(name: str, fields: dict[str, Any]) -> Path:
            path = Path(scratch, f"{name}.json")
            path.write_text(json.dumps({"schema": "troupe.oni/1", "instances": [{"name": name} | fields]}))
            return path

        model = Path(scratch, "rivet.gltf")
        model.write_text(json.dumps(scene()))
        convert(model, "TRBSrivet")
        for move, (_, _, fields) in MOVES.items():
            name = f"TRAMrivet_{move}"
            convert(model, name, "--base", document(name, fields | {"aiming_type": fields["type"]}), "--tolerance", 0.5)
        convert(
            document("TRACrivet", {"animations": [{"animation": f"TRAMrivet_{move}"} for move in MOVES]}), "TRACrivet"
        )
        links = {"body_set": "TRBSrivet", "body_textures": "TRMArivet", "animations": "TRACrivet"}
        convert(
            document("ONCCrivet", links | {"health": 100, "min_body_size_factor": 1, "max_body_size_factor": 1}),
            "ONCCrivet",
        )


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]) if len(sys.argv) > 2 else Path(__file__).parent)

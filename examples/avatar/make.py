"""Makes dot.vrm: a round head with VRM expressions, VRoid's and ARKit's mouth keys, and a clip in which it blinks."""

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]

RADIUS = 0.11
AROUND = np.linspace(0, 2 * np.pi, 24, endpoint=False)

# The mouth's half width at the left and at the right, and how far the upper lip rises and the lower one drops.
REST = (0.03, 0.03, 0.0005, 0.0005)
MOUTHS = {
    "Fcl_MTH_A": (0.032, 0.032, 0.008, 0.032),
    "Fcl_MTH_I": (0.042, 0.042, 0.004, 0.008),
    "Fcl_MTH_U": (0.012, 0.012, 0.006, 0.008),
    "Fcl_MTH_E": (0.038, 0.038, 0.006, 0.018),
    "Fcl_MTH_O": (0.019, 0.019, 0.01, 0.022),
    "jawOpen": (0.03, 0.03, 0.0005, 0.05),
    "mouthClose": (0.03, 0.03, 0.0005, -0.049),
    "mouthFunnel": (0.018, 0.018, 0.008, 0.002),
    "mouthPucker": (0.014, 0.014, 0.002, 0.002),
    "mouthStretchLeft": (0.05, 0.03, 0.0005, 0.0005),
    "mouthStretchRight": (0.03, 0.05, 0.0005, 0.0005),
}
EXPRESSIONS = {"aa": 0, "ih": 1, "ou": 2, "ee": 3, "oh": 4, "blink": len(MOUTHS)}

# Each bone's parent and its place there. A VRM file must have these fifteen, although this one is only a head.
BONES: dict[str, tuple[str, list[float]]] = {
    "hips": ("", [0, 0.9, 0]),
    "spine": ("hips", [0, 0.1, 0]),
    "head": ("spine", [0, 0.45, 0]),
}
for side, x in (("left", 1), ("right", -1)):
    BONES[f"{side}UpperArm"] = ("spine", [0.15 * x, 0.35, 0])
    BONES[f"{side}LowerArm"] = (f"{side}UpperArm", [0.25 * x, 0, 0])
    BONES[f"{side}Hand"] = (f"{side}LowerArm", [0.25 * x, 0, 0])
    BONES[f"{side}UpperLeg"] = ("hips", [0.08 * x, -0.05, 0])
    BONES[f"{side}LowerLeg"] = (f"{side}UpperLeg", [0, -0.38, 0])
    BONES[f"{side}Foot"] = (f"{side}LowerLeg", [0, -0.39, 0])


def oval(x: float, y: float, size: tuple[float, ...], lift: float, rim: float = 0) -> Points:
    """Its middle and then its edge, drawn on the flat front of the head."""
    left, right, up, down = (part + rim for part in size)
    across = np.cos(AROUND) * np.where(np.cos(AROUND) > 0, left, right)
    upward = np.sin(AROUND) * np.where(np.sin(AROUND) > 0, up, down)
    return np.vstack([[x, y, lift], np.stack([x + across, y + upward, np.full(len(AROUND), lift)], axis=1)])


def features(mouth: tuple[float, ...] = REST, eye_height: float = 0.016) -> list[Points]:
    eyes = [oval(x, 0.03, (0.01, 0.01, eye_height, eye_height), 0.052) for x in (-0.036, 0.036)]
    return [oval(0, -0.03, mouth, 0.051, rim=0.004), oval(0, -0.03, mouth, 0.052), *eyes]


def skull() -> tuple[Points, list[int]]:
    """A ball with a flat front, as rings from the back to the face."""
    slopes = np.linspace(np.pi, 0, 13)
    rings = [oval(0, 0, (RADIUS * np.sin(slope),) * 4, min(RADIUS * np.cos(slope), 0.05))[1:] for slope in slopes]
    n = len(AROUND)
    quads = [(r * n + i, r * n + (i + 1) % n) for r in range(len(rings) - 1) for i in range(n)]
    return np.vstack(rings), [index for a, b in quads for index in (a, b, b + n, a, b + n, a + n)]


class Writer:
    def __init__(self) -> None:
        self.binary = b""
        self.views: list[dict[str, int]] = []
        self.accessors: list[dict[str, Any]] = []

    def add(self, values: Any, kind: str, integers: bool = False) -> int:
        array = np.asarray(values, "<u4" if integers else "<f4").reshape(-1, 3 if kind == "VEC3" else 1)
        self.views.append({"buffer": 0, "byteOffset": len(self.binary), "byteLength": array.nbytes})
        self.binary += array.tobytes()
        accessor = {"bufferView": len(self.accessors), "componentType": 5125 if integers else 5126, "type": kind}
        self.accessors.append(
            accessor | {"count": len(array), "min": array.min(0).tolist(), "max": array.max(0).tolist()}
        )
        return len(self.accessors) - 1

    def glb(self, model: dict[str, Any]) -> bytes:
        lists = {"accessors": self.accessors, "bufferViews": self.views, "buffers": [{"byteLength": len(self.binary)}]}
        text = json.dumps(model | lists, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN\0")
        return struct.pack("<4s2I", b"glTF", 2, 12 + len(chunks) + len(self.binary)) + chunks + self.binary


def face_mesh(out: Writer) -> dict[str, Any]:
    poses = [*map(features, MOUTHS.values()), features(eye_height=0.001)]
    fan = out.add([(0, 1 + i, 1 + (i + 1) % len(AROUND)) for i in range(len(AROUND))], "SCALAR", integers=True)
    primitives = [
        {
            "attributes": {"POSITION": out.add(points, "VEC3")},
            "indices": fan,
            "material": material,
            "targets": [{"POSITION": out.add(pose[part] - points, "VEC3")} for pose in poses],
        }
        for part, (points, material) in enumerate(zip(features(), (1, 2, 2, 2), strict=True))
    ]
    return {"name": "Face", "primitives": primitives, "extras": {"targetNames": [*MOUTHS, "Fcl_EYE_Close"]}}


def main() -> None:
    out = Writer()
    names, face = list(BONES), len(BONES)
    nodes: list[dict[str, Any]] = [{"name": name, "translation": place} for name, (_, place) in BONES.items()]
    for index, (parent, _) in list(enumerate(BONES.values()))[1:]:
        nodes[names.index(parent)].setdefault("children", []).append(index)
    nodes[names.index("head")]["children"] = [face, face + 1]
    nodes += [{"name": "Face", "mesh": 0}, {"name": "Skull", "mesh": 1}]

    points, corners = skull()
    ball = {
        "attributes": {"POSITION": out.add(points, "VEC3")},
        "indices": out.add(corners, "SCALAR", True),
        "material": 0,
    }
    colours = {"Skin": [0.95, 0.66, 0.25, 1], "Lips": [0.7, 0.16, 0.1, 1], "Dark": [0.03, 0.01, 0.02, 1]}
    blink = {
        "input": out.add([0, 0.6, 0.7, 0.8, 4], "SCALAR"),
        "output": out.add([[0] * len(MOUTHS) + [shut] for shut in (0, 0, 1, 0, 0)], "SCALAR"),
    }
    vrm = {
        "specVersion": "1.0",
        "meta": {"name": "Dot", "authors": ["The troupe authors"], "licenseUrl": "https://vrm.dev/licenses/1.0/"}
        | {
            "avatarPermission": "everyone",
            "allowRedistribution": True,
            "modification": "allowModificationRedistribution",
        },
        "humanoid": {"humanBones": {name: {"node": index} for index, name in enumerate(names)}},
        "expressions": {
            "preset": {
                name: {"morphTargetBinds": [{"node": face, "index": index, "weight": 1}]}
                for name, index in EXPRESSIONS.items()
            }
        },
    }
    model = {
        "asset": {"version": "2.0"},
        "extensionsUsed": ["VRMC_vrm"],
        "extensions": {"VRMC_vrm": vrm},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": nodes,
        "meshes": [face_mesh(out), {"name": "Skull", "primitives": [ball]}],
        "materials": [
            {"name": name, "pbrMetallicRoughness": {"baseColorFactor": colour, "metallicFactor": 0}}
            for name, colour in colours.items()
        ],
        "animations": [
            {
                "name": "Idle",
                "samplers": [blink],
                "channels": [{"sampler": 0, "target": {"node": face, "path": "weights"}}],
            }
        ],
    }
    Path(__file__).with_name("dot.vrm").write_bytes(out.glb(model))


if __name__ == "__main__":
    main()

"""An independent player for the nodes and skins of a glTF file."""

import numpy as np
from support.glb import Glb


def matrix_of(translation, rotation, scale):
    x, y, z, w = np.array(rotation, float) / np.linalg.norm(rotation)
    result = np.eye(4)
    result[:3, :3] = scale * np.array(
        [
            [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
            [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
            [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
        ]
    )
    result[:3, 3] = translation
    return result


def degrees_apart(a, b):
    """The angle between the axes of two matrices."""
    a, b = (m[:3, :3] / np.linalg.norm(m[:3, :3], axis=0) for m in (a, b))
    return np.degrees(2 * np.arcsin(min(np.linalg.norm(a - b) / 8**0.5, 1)))


class Posed(Glb):
    def __init__(self, path):
        super().__init__(path)
        self.nodes = self.json["nodes"]
        self.parents = {child: i for i, node in enumerate(self.nodes) for child in node.get("children", [])}

    def node(self, name):
        return next(i for i, node in enumerate(self.nodes) if node.get("name") == name)

    def channels(self, clip):
        """By node and path: the keys' times and values."""
        animation = next(each for each in self.json["animations"] if each["name"] == clip)
        samplers = [(self.array(s["input"])[:, 0], self.array(s["output"])) for s in animation["samplers"]]
        return {(c["target"].get("node"), c["target"]["path"]): samplers[c["sampler"]] for c in animation["channels"]}

    def key(self, name, path, frames, values, clip="cutscene"):
        """Gives a node these keys, in place of any that the clip has for it."""
        if all(each["name"] != clip for each in self.json.setdefault("animations", [])):
            self.json["animations"].append({"name": clip, "samplers": [], "channels": []})
        animation = next(each for each in self.json["animations"] if each["name"] == clip)
        target = {"node": self.node(name), "path": path}
        others = [channel for channel in animation["channels"] if channel["target"] != target]
        animation["channels"] = [*others, {"target": target, "sampler": len(animation["samplers"])}]
        sampler = {"input": self.add(np.array(frames) / 30), "output": self.add(values, f"VEC{len(values[0])}")}
        animation["samplers"].append(sampler)

    def world(self, clip=None, frame=0):
        """Every node's matrix. Frame n is at n / 30 seconds."""
        channels, known = self.channels(clip) if clip else {}, {}

        def value(node, path, otherwise):
            if (node, path) not in channels:
                return self.nodes[node].get(path, otherwise)
            times, values = channels[node, path]
            return [np.interp(np.float32(frame / 30), times, column) for column in values.T]

        def matrix(node):
            if node not in known:
                own = matrix_of(
                    value(node, "translation", [0, 0, 0]),
                    value(node, "rotation", [0, 0, 0, 1]),
                    value(node, "scale", [1, 1, 1]),
                )
                known[node] = matrix(self.parents[node]) @ own if node in self.parents else own
            return known[node]

        return np.array([matrix(node) for node in range(len(self.nodes))])

    def joints(self, top=None):
        """The nodes of the skin below the node with this name, or of the only skin."""

        def is_below(node):
            return node in self.parents and (
                self.nodes[self.parents[node]]["name"] == top or is_below(self.parents[node])
            )

        (skin,) = (skin for skin in self.json["skins"] if top is None or is_below(skin["joints"][0]))
        return skin["joints"]

    def skinned(self, world):
        """The points of the only skinned mesh."""
        (skin,), (mesh,) = self.json["skins"], self.json["meshes"]
        moves = world[skin["joints"]] @ self.array(skin["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)
        parts = []
        for primitive in mesh["primitives"]:
            points, joints, weights = (
                self.array(primitive["attributes"][name]) for name in ("POSITION", "JOINTS_0", "WEIGHTS_0")
            )
            blended = np.einsum("vk,vkij->vij", weights, moves[joints])
            parts.append(np.einsum("vij,vj->vi", blended[:, :3, :3], points) + blended[:, :3, 3])
        return np.concatenate(parts)

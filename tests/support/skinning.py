"""Poses a skinned .glb by glTF's rules, and blends poses by Heavy Iron's. It shares no code with troupe."""

import io

import numpy as np
from PIL import Image
from support.glb import Glb


def slerp(a, b, weight):
    b = b if a @ b >= 0 else -b
    angle = np.arccos(min(a @ b, 1))
    mixed = a + weight * (b - a) if angle < 1e-3 else np.sin((1 - weight) * angle) * a + np.sin(weight * angle) * b
    return mixed / np.linalg.norm(mixed)


def mix(path, a, b, weight):
    return slerp(a, b, weight) if path == "rotation" else a + weight * (b - a)


def blend(closed, opened, weight):
    return {key: mix(key[1], closed[key], opened[key], weight) for key in closed}


class Figure(Glb):
    def clip(self, asset_id):
        (found,) = (each for each in self.json["animations"] if each["extras"]["id"] == asset_id)
        return found

    def duration(self, clip):
        return max(self.json["accessors"][each["input"]]["max"][0] for each in clip["samplers"])

    def pose(self, clip, time):
        """Values by (node, path)."""
        values = {}
        for channel in clip["channels"]:
            sampler, path = clip["samplers"][channel["sampler"]], channel["target"]["path"]
            times, keys = self.array(sampler["input"])[:, 0].astype(float), self.array(sampler["output"]).astype(float)
            place = np.interp(np.float32(time), times, range(len(times)))
            key = int(place)
            values[channel["target"]["node"], path] = mix(
                path, keys[key], keys[min(key + 1, len(keys) - 1)], place - key
            )
        return values

    def bones(self, pose):
        """World matrices."""
        joints = self.json["skins"][0]["joints"]
        worlds = np.tile(np.eye(4), (len(joints), 1, 1))
        for bone in joints:
            node = self.json["nodes"][bone]
            x, y, z, w = pose.get((bone, "rotation"), node.get("rotation", (0, 0, 0, 1)))
            cross, local = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]]), np.eye(4)
            local[:3, :3] += 2 * w * cross + 2 * cross @ cross
            local[:3, 3] = pose.get((bone, "translation"), node.get("translation", (0, 0, 0)))
            worlds[bone] = worlds[bone] @ local
            worlds[node.get("children", [])] = worlds[bone]
        return worlds

    def parts(self):
        """Each part's primitives, by its number in the model."""
        nodes = [node for node in self.json["nodes"] if "mesh" in node]
        return {int(node["name"].split("_part")[-1]): self.json["meshes"][node["mesh"]]["primitives"] for node in nodes}

    def corners(self, primitives, attribute):
        return np.vstack(
            [self.array(each["attributes"][attribute])[self.array(each["indices"])[:, 0]] for each in primitives]
        )

    def skinned(self, pose, primitives=None):
        """The corners of the triangles."""
        primitives = primitives or [each for part in self.parts().values() for each in part]
        binds = self.array(self.json["skins"][0]["inverseBindMatrices"]).reshape(-1, 4, 4).transpose(0, 2, 1)
        points, joints, weights = (self.corners(primitives, name) for name in ("POSITION", "JOINTS_0", "WEIGHTS_0"))
        matrices = np.einsum("vk,vkij->vij", weights, (self.bones(pose) @ binds)[joints])
        return np.einsum("vij,vj->vi", matrices[:, :3, :3], points) + matrices[:, :3, 3]

    def pictures(self):
        """By name, as RGBA."""
        views = {each["name"]: self.json["bufferViews"][each["bufferView"]] for each in self.json.get("images", [])}
        return {
            name: Image.open(io.BytesIO(self.binary[view["byteOffset"] :][: view["byteLength"]])).convert("RGBA")
            for name, view in views.items()
        }

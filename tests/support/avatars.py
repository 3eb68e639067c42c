"""Small glTF models with a mouth rig, and an independent reading of their clips."""

import base64
import json

import numpy as np
from support.glb import Glb


class Model:
    """Every mesh is one triangle with the given shape keys, on a node of its own."""

    def __init__(self, *meshes):
        self.binary = b""
        self.json = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": [], "meshes": [], "nodes": []}
        points = self.add([[0, 0, 0], [1, 0, 0], [0, 1, 0]], "VEC3")
        for index, names in enumerate(meshes):
            primitive = {"attributes": {"POSITION": points}, "targets": [{"POSITION": points}] * len(names)}
            self.json["meshes"].append({"primitives": [primitive], "extras": {"targetNames": names}})
            self.json["nodes"].append({"name": f"mesh{index}", "mesh": index})

    def add(self, values, kind="SCALAR"):
        array = np.array(values, "<f4").reshape(-1, {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[kind])
        self.json["bufferViews"].append({"buffer": 0, "byteOffset": len(self.binary), "byteLength": array.nbytes})
        accessor = {
            "bufferView": len(self.json["bufferViews"]) - 1,
            "componentType": 5126,
            "count": len(array),
            "type": kind,
        }
        self.json["accessors"].append(accessor | {"min": array.min(0).tolist(), "max": array.max(0).tolist()})
        self.binary += array.tobytes()
        return len(self.json["accessors"]) - 1

    def save(self, path):
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.binary).decode()
        lists = {key: value for key, value in self.json.items() if value}
        path.write_text(json.dumps(lists | {"buffers": [{"uri": uri, "byteLength": len(self.binary)}]}))
        return path


def tracks(path, clip=-1):
    """The times and the values, a row a key, of each (node, property) of a clip. All must be linear."""
    glb = Glb(path)
    animation = glb.json["animations"][clip]
    found = {}
    for channel in animation["channels"]:
        sampler = animation["samplers"][channel["sampler"]]
        assert sampler.get("interpolation", "LINEAR") == "LINEAR"
        times = glb.array(sampler["input"])[:, 0]
        found[tuple(channel["target"][key] for key in ("node", "path"))] = (
            times,
            glb.array(sampler["output"]).reshape(len(times), -1),
        )
    assert len(found) == len(animation["channels"])
    return found

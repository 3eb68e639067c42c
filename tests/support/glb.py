"""An independent reading of binary glTF."""

import json
import struct

import numpy as np


class Glb:
    """A .glb whose JSON can be edited, and whose accessors are arrays that can be written to."""

    def __init__(self, path):
        data = path.read_bytes()
        (length,) = struct.unpack_from("<I", data, 12)
        self.json, self.binary = json.loads(data[20 : 20 + length]), bytearray(data[28 + length :])

    def array(self, index):
        accessor = self.json["accessors"][index]
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[accessor["type"]]
        kind = {5121: "u1", 5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        start = self.json["bufferViews"][accessor["bufferView"]].get("byteOffset", 0) + accessor.get("byteOffset", 0)
        return np.frombuffer(self.binary, kind, accessor["count"] * width, start).reshape(-1, width)

    def track(self, clip, bone, path):
        (animation,) = (each for each in self.json["animations"] if each["name"] == clip)
        for channel in animation["channels"]:
            if (self.json["nodes"][channel["target"]["node"]]["name"], channel["target"]["path"]) == (bone, path):
                return self.array(animation["samplers"][channel["sampler"]]["output"])
        raise KeyError(bone)

    def add(self, values, kind="SCALAR"):
        """Stores floats, and returns their accessor."""
        stored = np.array(values, "<f4").tobytes()
        self.binary = self.binary + bytes(-len(self.binary) % 4) + stored
        views, accessors = self.json["bufferViews"], self.json["accessors"]
        views.append({"buffer": 0, "byteOffset": len(self.binary) - len(stored), "byteLength": len(stored)})
        accessors.append({"bufferView": len(views) - 1, "componentType": 5126, "count": len(values), "type": kind})
        self.json["buffers"][0]["byteLength"] = len(self.binary)
        return len(accessors) - 1

    def save(self, path):
        text = json.dumps(self.json).encode()
        text += b" " * (-len(text) % 4)
        chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN\0")
        path.write_bytes(struct.pack("<4s2I", b"glTF", 2, 12 + len(chunks) + len(self.binary)) + chunks + self.binary)

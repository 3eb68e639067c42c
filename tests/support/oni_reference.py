"""An independent reading of Oni's containers, and the comparisons that several tests share."""

import json
import struct

import numpy as np

BONES = """pelvis left_thigh left_calf left_foot right_thigh right_calf right_foot mid chest neck head left_shoulder
    left_biceps left_wrist left_handfist right_shoulder right_biceps right_wrist right_handfist""".split()  # noqa: SIM905
PARENTS = [None, 0, 1, 2, 0, 4, 5, 0, 7, 8, 9, 9, 11, 12, 13, 9, 15, 16, 17]


def descriptors(data):
    """Each instance's tag, name, start in the file and size."""
    count, _, _, data_block, _, name_block = struct.unpack_from("<6I", data, 0x14)
    for index in range(count):
        tag, offset, name, size, flags = struct.unpack_from("<4s4I", data, 0x40 + 20 * index)
        text = "" if flags & 1 else data[name_block + name : data.index(0, name_block + name)].decode()
        yield tag[::-1].decode(), text, data_block + offset - 8, size


def document(troupe, path):
    return json.loads(troupe("convert", path, "--to", "json").stdout)


def subject(troupe, path):
    return document(troupe, path)["instances"][0]


def multiply(a, b):
    (av, aw), (bv, bw) = (a[..., :3], a[..., 3:]), (b[..., :3], b[..., 3:])
    return np.concatenate([aw * bv + bw * av + np.cross(av, bv), aw * bw - (av * bv).sum(-1, keepdims=True)], -1)


def degrees_between(a, b):
    turn = multiply(a * [-1, -1, -1, 1], b)
    return np.degrees(2 * np.arctan2(np.linalg.norm(turn[..., :3], axis=-1), np.abs(turn[..., 3])))


def played(troupe, *arguments):
    """Positions, local rotations and world rotations, each by bone and then by frame."""
    channels = troupe.json("play", *arguments)["channels"]
    positions, local = (
        np.array([[channels[f"{bone}/{name}.{axis}"] for axis in axes] for bone in BONES]).transpose(0, 2, 1)
        for name, axes in (("world", "xyz"), ("rotation", "xyzw"))
    )
    world = []
    for parent, rotation in zip(PARENTS, local, strict=True):
        world.append(rotation if parent is None else multiply(world[parent], rotation))
    return positions, local, np.array(world)


def pose_errors(troupe, body, first, second):
    """The greatest distance, and the greatest angle in the world or in a parent's frame, between two animations."""
    a, b = played(troupe, body, first), played(troupe, body, second)
    assert a[0].shape == b[0].shape
    return np.linalg.norm(a[0] - b[0], axis=-1).max(), max(degrees_between(a[i], b[i]).max() for i in (1, 2))

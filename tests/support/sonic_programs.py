"""Builds Sonic Adventure's programs, laid out as the real ones are documented to be."""

import math
import struct


class Memory:
    def __init__(self, start):
        self.start, self.data = start, bytearray()

    def put(self, address, data):
        at = address - self.start
        self.data += bytes(max(0, at + len(data) - len(self.data)))
        self.data[at : at + len(data)] = data
        return address

    def add(self, data):
        return self.put(self.start + len(self.data) + -len(self.data) % 4, data)

    def pack(self, layout, *values):
        return self.add(struct.pack("<" + layout, *values))

    def vectors(self, vectors):
        return self.add(b"".join(struct.pack("<3f", *vector) for vector in vectors))

    def put_table(self, lists, address, table, alignment=4):
        pointers = []
        for steps in lists:
            data = bytes(number for step in steps for number in step) + bytes(2)
            pointers.append(self.put(address, data))
            address += len(data) + -len(data) % alignment
        self.put(table, struct.pack("<31I", *pointers))

    def add_head(self, dx):
        """Returns the node and the motion: two mesh sets on four points, with 20 keys that move the first."""
        square = [[0, 0, 0], [0, 1, 0], [0, 0, 1], [0, 1, 1]]
        strips = [self.pack("4H", 3, 0, 1, 2), self.pack("4H", 0x8003, 1, 2, 3)]
        sets = self.add(b"".join(struct.pack("<2HI16x", 0xC000, 1, strip) + bytes(4 * dx) for strip in strips))
        material = self.pack("2If2I", 0xFFB2B2B2, 0, 11, 3, 0x9421A400)
        model = self.pack("5I2H4fI", self.vectors(square), 0, 4, sets, material, 2, 1, 0, 0, 0, 2, 0)
        keys = [n for k in range(20) for n in (k, self.vectors([[k, 0, 0], *square[1:]]))]
        entries = self.pack("4I", self.pack("40I", *keys), 0, 20, 0)
        return struct.pack("<2I24x3f8x", 7, model, 1, 1, 1), struct.pack("<2I2H", entries, 20, 0x30, 2)

    def add_node(self, child=0, sibling=0, model=0, position=(0, 0, 0), angles=(0, 0, 0)):
        turns = [round(angle * 0x8000 / math.pi) for angle in angles]
        return self.pack("2I3f3i3f2I", 0, model, *position, *turns, 1, 1, 1, child, sibling)

    def add_eye(self, pupil, sibling):
        """Three nested nodes, which share the pupil's matrix: its move, its turn about Z, and its other turns."""
        m, points, corners = pupil["matrix_rows"], pupil["points"], [p for each in pupil["triangles"] for p in each]
        uvs = self.pack(f"{2 * len(corners)}h", *(n for each in pupil["uvs"] for uv in each for n in uv))
        sets = self.pack("2HI12xI4x", 0, len(corners) // 3, self.pack(f"{len(corners)}H", *corners), uvs)
        material = self.pack("2If2I", 0xFFB2B2B2, 0, 11, pupil["texture"], int(pupil["flags"], 16))
        lists = (self.vectors(points), self.vectors(pupil["normals"]), len(points), sets, material)
        angles = (math.atan2(m[2][1], m[2][2]), -math.asin(m[2][0]), 0)
        inner = self.add_node(model=self.pack("5I2H20x", *lists, 1, 1), angles=angles)
        middle = self.add_node(inner, angles=(0, 0, math.atan2(m[1][0], m[0][0])))
        return self.add_node(middle, sibling, position=[row[3] for row in m])

    def add_body(self, pupils):
        """Returns a body and its usual head. The head joint has an end node, the eyes, and the head."""
        head = sibling = self.add_node()
        for pupil in reversed(pupils):
            sibling = self.add_eye(pupil, sibling)
        joint = self.add_node(self.add_node(sibling=sibling), position=(5, 6, 7))
        return self.add_node(self.add_node(sibling=joint)), head

    def as_pe(self, base, exports=0):
        header = bytearray(0x400)
        header[:2], header[0x3C] = b"MZ", 0x80
        struct.pack_into("<4s2H12x2HH26xI64xI", header, 0x80, b"PE", 0x14C, 2, 224, 0, 0x10B, base, exports)
        struct.pack_into("<8s4I", header, 0x178, b".text", 0x100, 0x1000, 0x100, 0x300)
        struct.pack_into("<8s4I", header, 0x1A0, b".data", 1 << 20, self.start - base, len(self.data), 0x400)
        return bytes(header + self.data)


def chrmodels(pupils=()):
    """A DLL with Amy's head and, if there are pupils, her body."""
    base = 0x10000000
    memory = Memory(base + 0x2000)
    node, motion = map(memory.add, memory.add_head(dx=True))
    body, head = memory.add_body(pupils) if pupils else (0, 0)
    arrays = [memory.pack("I", motion), memory.pack("33I", body, *[0] * 30, head, node)]
    names = [memory.add(name) for name in (b"___AMY_OBJECTS_OLD\0", b"___AMY_OBJECTS\0", b"___AMY_MOTIONS\0")]
    tables = [memory.pack(f"{len(t)}I", *(address - base for address in t)) for t in (arrays, names)]
    directory = memory.pack("24x4I", 3, *(address - base for address in [*tables, memory.pack("3H", 0, 1, 0)]))
    return memory.as_pe(base, directory - base)

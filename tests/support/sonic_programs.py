"""Builds Sonic Adventure's programs, laid out as the real ones are documented to be."""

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

    def as_pe(self, base, exports=0):
        header = bytearray(0x400)
        header[:2], header[0x3C] = b"MZ", 0x80
        struct.pack_into("<4s2H12x2HH26xI64xI", header, 0x80, b"PE", 0x14C, 2, 224, 0, 0x10B, base, exports)
        struct.pack_into("<8s4I", header, 0x178, b".text", 0x100, 0x1000, 0x100, 0x300)
        struct.pack_into("<8s4I", header, 0x1A0, b".data", 1 << 20, self.start - base, len(self.data), 0x400)
        return bytes(header + self.data)


def chrmodels():
    """A DLL with Amy's head."""
    base = 0x10000000
    memory = Memory(base + 0x2000)
    node, motion = map(memory.add, memory.add_head(dx=True))
    arrays = [memory.pack("I", motion), memory.pack("33I", *[0] * 32, node)]
    names = [memory.add(name) for name in (b"___AMY_OBJECTS_OLD\0", b"___AMY_OBJECTS\0", b"___AMY_MOTIONS\0")]
    tables = [memory.pack(f"{len(t)}I", *(address - base for address in t)) for t in (arrays, names)]
    directory = memory.pack("24x4I", 3, *(address - base for address in [*tables, memory.pack("3H", 0, 1, 0)]))
    return memory.as_pe(base, directory - base)

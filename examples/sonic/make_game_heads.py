#!/usr/bin/env python3
"""Gives the example game its heads: system/CHRMODELS.dll, and a texture archive for each.

Pip plays Sonic, and Pip's grey sister plays Tails. As in the real game, Sonic's pupils are in his body's tree, and
Tails' are in his head.
"""

import struct
from pathlib import Path

import make_head as pip

BASE, SECTION, HEADER_BYTES = 0x10000000, 0x1000, 0x200
SISTER = {**pip.COLOURS, pip.SKULL: "8FA3C8", pip.FUR: "8FA3C8", pip.CREAM: "F3F0FA", pip.BROW: "3F4A6B"}


class Dll:
    """One section of data. Each method adds something, and returns its address."""

    def __init__(self) -> None:
        self.data = bytearray()

    def add(self, data: bytes) -> int:
        address = BASE + SECTION + len(self.data)
        self.data += data + bytes(-len(data) % 4)
        return address

    def pack(self, layout: str, *values: float) -> int:
        return self.add(struct.pack(f"<{layout}", *values))

    def vectors(self, vectors: list[pip.Point]) -> int:
        return self.add(b"".join(struct.pack("<3f", *vector) for vector in pip.in_game_axes(vectors)))

    def attach(self, mesh: pip.Mesh) -> int:
        sets, materials = b"", b""
        for number, (part, strips) in enumerate(mesh.strips.items()):
            polygons = self.add(b"".join(struct.pack(f"<{len(s) + 1}H", len(s), *s) for s in strips))
            uvs = self.add(b"".join(struct.pack("<2h", *mesh.uvs[point]) for strip in strips for point in strip))
            sets += struct.pack("<2HI12xI4x", 0xC000 | number, len(strips), polygons, uvs)
            colour, texture = int(f"FF{pip.COLOURS[part]}", 16), list(pip.COLOURS).index(part)
            materials += struct.pack("<2If2I", colour, 0xFFFFFFFF, 0, texture, pip.TEXTURED)
        points, normals, count = self.vectors(mesh.points), self.vectors(pip.unit_normals(mesh)), len(mesh.strips)
        lists = (self.add(sets), self.add(materials), count, count)
        return self.pack("5I2H12xf4x", points, normals, len(mesh.points), *lists, 4)

    def node(self, mesh: pip.Mesh | None = None, child: int = 0, sibling: int = 0) -> int:
        return self.pack("2I24x3f2I", 7, self.attach(mesh) if mesh else 0, 1, 1, 1, child, sibling)

    def finish(self, exports: dict[str, int]) -> bytes:
        names = sorted(exports)
        addresses = [[exports[name] for name in names], [self.add(name.encode() + b"\0") for name in names]]
        tables = [self.pack(f"{len(names)}I", *(address - BASE for address in table)) for table in addresses]
        tables.append(self.pack(f"{len(names)}H", *range(len(names))))
        directory = self.pack("20x5I", len(names), len(names), *(table - BASE for table in tables)) - BASE
        header = bytearray(HEADER_BYTES)
        header[:2], header[0x3C] = b"MZ", 0x80
        struct.pack_into("<4s2H12x2HH26xI64xI", header, 0x80, b"PE", 0x14C, 1, 224, 0, 0x10B, BASE, directory)
        struct.pack_into("<8s4I", header, 0x178, b".data", len(self.data), SECTION, len(self.data), HEADER_BYTES)
        return bytes(header + self.data)


def chrmodels() -> bytes:
    dll = Dll()
    keys = [n for i, face in enumerate(pip.EXPRESSIONS) for n in (i, dll.vectors(pip.features(face).points))]
    entries = dll.pack("16x4I", dll.pack("40I", *keys), 0, 20, 0)
    motions = dll.pack("I", dll.pack("2I2H", entries, 20, 0x30, 2))
    features = dll.node(pip.features(pip.Face()))

    usual_head = eye = dll.node()
    for side in (1, -1):
        pupil = pip.Mesh()
        pip.add_pupil(pupil, side)
        eye = dll.node(child=dll.node(pupil), sibling=eye)
    body = dll.node(child=dll.node(child=eye))
    sonic = dll.pack("I180x2I", body, usual_head, dll.node(pip.skull(pupils=False), features))
    tails = dll.pack("280xI", dll.node(pip.skull(), features))
    return dll.finish(
        {"___SONIC_OBJECTS": sonic, "___SONIC_MOTIONS": motions, "___MILES_OBJECTS": tails, "___MILES_MOTIONS": motions}
    )


def main() -> None:
    folder = Path(__file__).with_name("game") / "system"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "CHRMODELS.dll").write_bytes(chrmodels())
    (folder / "SONIC.PVM").write_bytes(pip.texture_archive(pip.COLOURS, 7_100_000))
    (folder / "MILES.PVM").write_bytes(pip.texture_archive(SISTER, 7_100_100))


if __name__ == "__main__":
    main()

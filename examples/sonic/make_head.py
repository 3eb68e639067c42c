#!/usr/bin/env python3
"""Makes Pip, the example head: a round bear cub with all 20 expressions.

It writes the JSON forms, has troupe turn them into pip.sa1mdl and pip.saanim, and needs only troupe on PATH.
It paints the textures of pip.pvm too.
The face's features are patches that lie on the head, laid out in x (to the viewer's right) and y (up).
"""

import json
import math
import struct
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path

Point = tuple[float, float, float]

HEAD = (3.0, 2.65, 2.6)  # Half its width, height and depth.

# Each part has a texture of its name, and shows its plain colour without that.
COLOURS = {
    "head": "E9963E",
    "fur": "E9963E",
    "cream": "FFE9C7",
    "pink": "FF8F8F",
    "dark": "35201C",
    "iris": "35201C",
    "white": "FFFFFF",
    "mouth": "6B1A26",
    "brow": "7A4020",
}
SKULL, FUR, CREAM, PINK, DARK, IRIS, WHITE, MOUTH, BROW = COLOURS
TEXTURED = 0x9421A400  # A material's flags: its texture is used, and clamped on both axes.


@dataclass(frozen=True)
class Face:
    width: float = 0.62  # Half the mouth's.
    drop: float = 0.0  # Of the lower lip.
    lift: float = 0.0  # Of the upper lip.
    smile: float = 0.16  # How far the corners rise.
    skew: float = 0.0
    lids: float = 0.0  # 1 is shut.
    eyes: float = 1.0
    brows: float = 0.0
    frown: float = 0.0  # How far the brows' inner ends sink.


SPEECH = Face(smile=0.08)
EXPRESSIONS = [
    Face(),
    Face(lids=0.35),
    Face(lids=0.7, brows=-0.05),
    Face(lids=1, brows=-0.1),
    replace(SPEECH, width=0.66, drop=0.52, lift=0.08, brows=0.06),
    replace(SPEECH, width=0.8, drop=0.16, lift=0.04),
    replace(SPEECH, width=0.24, drop=0.3, lift=0.1, smile=0, brows=0.08),
    replace(SPEECH, width=0.44, drop=0.56, lift=0.12, smile=0, brows=0.1),
    Face(width=0.5, drop=0.7, lift=0.16, smile=-0.1, eyes=1.18, brows=0.28),
    Face(width=0.8, drop=0.78, lift=0.16, smile=-0.24, eyes=1.22, brows=0.26, frown=-0.25),
    Face(width=0.85, drop=0.26, lift=0.08, smile=-0.18, lids=0.2, frown=0.1),
    Face(width=0.45, drop=0.03, smile=-0.16, lids=0.12, frown=-0.3),
    Face(width=0.75, drop=0.36, lift=0.1, smile=-0.32, lids=0.25, frown=-0.42),
    Face(width=0.52, smile=-0.12, lids=0.3, brows=-0.16, frown=0.36),
    Face(width=0.78, drop=0.72, lift=0.14, smile=-0.16, lids=0.26, brows=-0.14, frown=0.42),
    Face(width=0.26, drop=0.03, smile=-0.08, lids=0.22, brows=-0.1, frown=0.18),
    Face(width=0.9, drop=0.78, smile=0.26, lids=0.1, brows=0.2),
    Face(width=0.8, drop=0.44, smile=0.26, brows=0.14),
    Face(width=0.7, drop=0.26, smile=0.2, skew=0.16, lids=0.15, brows=0.06),
    Face(width=0.55, smile=0.12, skew=0.18, lids=0.32),
]


@dataclass
class Mesh:
    points: list[Point] = field(default_factory=list)
    normals: list[Point] = field(default_factory=list)
    uvs: list[tuple[int, int]] = field(default_factory=list)
    strips: dict[str, list[list[int]]] = field(default_factory=dict)

    def grid(self, part: str, rows: int, columns: int, at: Callable[[float, float], tuple[Point, Point]]) -> None:
        """`at` gives a point and its normal, for u from left to right and v from top to bottom, each 0 to 1."""
        first = len(self.points)
        for row in range(rows):
            for column in range(columns):
                u, v = column / (columns - 1), row / (rows - 1)
                point, normal = at(u, v)
                self.uvs.append((round(255 * u), round(255 * v)))
                self.points.append(point)
                self.normals.append(normal)
        for top in range(first, first + (rows - 1) * columns, columns):
            strip = [top + column + below for column in range(columns) for below in (0, columns)]
            self.strips.setdefault(part, []).append(strip)

    def ball(self, part: str, centre: Point, radii: Point, rows: int, columns: int) -> None:
        def at(u: float, v: float) -> tuple[Point, Point]:
            around, ring = 2 * math.pi * (u - 0.5), math.sin(math.pi * v)
            unit = (ring * math.sin(around), math.cos(math.pi * v), ring * math.cos(around))
            x, y, z = (c + r * d for c, r, d in zip(centre, radii, unit, strict=True))
            return (x, y, z), (unit[0] / radii[0], unit[1] / radii[1], unit[2] / radii[2])

        self.grid(part, rows, columns, at)

    def patch(
        self, part: str, layer: int, rows: int, columns: int, outline: Callable[[float], tuple[float, float, float]]
    ) -> None:
        """`outline` gives x and the upper and lower y, for t from -1 to 1. Higher layers lie further out."""

        def at(u: float, v: float) -> tuple[Point, Point]:
            x, top, bottom = outline(-math.cos(math.pi * u))
            y = top + (bottom - top) * v
            z = HEAD[2] * math.sqrt(1 - (x / HEAD[0]) ** 2 - (y / HEAD[1]) ** 2)
            return (x, y, z + 0.015 + 0.03 * layer), (x / HEAD[0] ** 2, y / HEAD[1] ** 2, z / HEAD[2] ** 2)

        self.grid(part, rows, columns, at)

    def oval(self, part: str, layer: int, rows: int, columns: int, box: tuple[float, float, float, float]) -> None:
        x, y, width, height = box
        self.patch(part, layer, rows, columns, lambda t: (x + width * t, y + height * arc(t), y - height * arc(t)))


def arc(t: float) -> float:
    return math.sqrt(max(0, 1 - t * t))


def add_mouth(mesh: Mesh, face: Face) -> None:
    def lips(t: float) -> tuple[float, float, float]:
        line = -1.12 + face.smile * t * t + face.skew * t
        return face.width * t + face.skew, line + (face.lift + 0.035) * arc(t), line - (face.drop + 0.035) * arc(t)

    def tongue(t: float) -> tuple[float, float, float]:
        x, _, bottom = lips(0.62 * t)
        return x, bottom + 0.03 + 0.45 * face.drop * arc(t), bottom + 0.03

    mesh.patch(MOUTH, 3, 3, 11, lips)
    mesh.patch(PINK, 4, 2, 7, tongue)


def add_eye(mesh: Mesh, face: Face, side: int) -> None:
    x, y, width, height = 1.05 * side, 0.45, 0.52 * face.eyes, 0.64 * face.eyes

    def lid_edge(t: float) -> float:
        return y + (height + 0.04) * arc(t) * (1 - 2 * face.lids)

    def brow(t: float) -> tuple[float, float, float]:
        line = 1.4 + face.brows + 0.08 * arc(t) + 0.5 * face.frown * t * side
        return x + 0.4 * t, line + 0.08 * arc(t), line - 0.08 * arc(t)

    mesh.oval(WHITE, 1, 3, 11, (x, y, width, height))
    mesh.patch(FUR, 5, 3, 11, lambda t: (x + (width + 0.04) * t, y + (height + 0.05) * arc(t), lid_edge(t)))
    mesh.patch(DARK, 6, 2, 11, lambda t: (x + (width + 0.04) * t, lid_edge(t) + 0.045, lid_edge(t) - 0.045))
    mesh.patch(BROW, 1, 2, 7, brow)


def features(face: Face) -> Mesh:
    mesh = Mesh()
    add_mouth(mesh, face)
    for side in (-1, 1):
        add_eye(mesh, face, side)
    return mesh


def add_pupil(mesh: Mesh, side: int) -> None:
    mesh.oval(IRIS, 2, 3, 11, (0.98 * side, 0.4, 0.31, 0.41))
    mesh.oval(WHITE, 3, 2, 9, (0.98 * side + 0.11, 0.57, 0.1, 0.11))


def skull(*, pupils: bool = True) -> Mesh:
    mesh = Mesh()
    mesh.ball(SKULL, (0, 0, 0), HEAD, 17, 29)
    mesh.oval(CREAM, 1, 7, 17, (0, -1.16, 1.3, 1.0))
    mesh.ball(DARK, (0, -0.5, 2.6), (0.36, 0.25, 0.24), 7, 13)
    for side in (-1, 1):
        mesh.ball(FUR, (2.05 * side, 2.1, 0), (0.98, 0.98, 0.5), 11, 9)
        mesh.ball(CREAM, (2.12 * side, 2.18, 0.3), (0.58, 0.58, 0.28), 9, 9)
        mesh.oval(PINK, 1, 3, 11, (1.92 * side, -0.6, 0.38, 0.26))
        if pupils:
            add_pupil(mesh, side)
    return mesh


def paint(part: str, u: float, v: float, colours: dict[str, str]) -> list[float]:
    """The colour of a part's texture at one place: stripes on the forehead, and a lighter ring in each eye."""
    other, amount = BROW, 0.0
    if part == SKULL:
        stripes = max(0, 1 - min(abs(u - middle) for middle in (0.44, 0.5, 0.56)) / 0.018)
        amount = min(1, 2 * stripes) * min(1, max(0, (0.27 - v) / 0.1))
    elif part == IRIS:
        t = -math.cos(math.pi * u)
        other, amount = FUR, 0.75 * (0.62 < math.hypot(t, (2 * v - 1) * arc(t)) < 0.9) * v
    pairs = zip(bytes.fromhex(colours[part]), bytes.fromhex(colours[other]), strict=True)
    return [own + (mixed - own) * amount for own, mixed in pairs]


def texture_archive(colours: dict[str, str], first_index: int) -> bytes:
    """A PVM, whose textures are rows of RGB565."""
    entries, chunks = b"", b""
    for number, part in enumerate(colours):
        side = {SKULL: 128, IRIS: 32}.get(part, 8)
        places = [(i + 0.5) / side for i in range(side)]
        pixels = (paint(part, u, v, colours) for v in places for u in places)
        words = [round(r * 31 / 255) << 11 | round(g * 63 / 255) << 5 | round(b * 31 / 255) for r, g, b in pixels]
        size_code = 0x11 * (side // 8).bit_length()
        entries += struct.pack("<H28s2BHI", number, f"pip_{part}".encode(), 1, 9, size_code, first_index + number)
        chunks += struct.pack(f"<4sI2B2x2H{len(words)}H", b"PVRT", 8 + 2 * len(words), 1, 9, side, side, *words)
    entries += bytes(-(12 + len(entries)) % 16)
    return struct.pack("<4sI2H", b"PVMH", 4 + len(entries), 0xF, len(colours)) + entries + chunks


def in_game_axes(vectors: list[Point]) -> list[list[float]]:
    """The game's heads look along +X, with -Y up."""
    return [[round(z, 4) + 0, round(-y, 4) + 0, round(x, 4) + 0] for x, y, z in vectors]


def unit_normals(mesh: Mesh) -> list[Point]:
    return [(x / length, y / length, z / length) for x, y, z in mesh.normals for length in [math.hypot(x, y, z)]]


def node(label: str, parent: int | None, mesh: Mesh) -> dict[str, object]:
    attach = {
        "label": f"{label}_attach",
        "radius": 4,
        "points": in_game_axes(mesh.points),
        "normals": in_game_axes(unit_normals(mesh)),
        "materials": [
            {"diffuse": f"FF{COLOURS[part]}", "texture": list(COLOURS).index(part), "flags": f"{TEXTURED:08X}"}
            for part in mesh.strips
        ],
        "mesh_sets": [
            {"type": "strips", "material": i, "polygons": strips, "uvs": [mesh.uvs[p] for s in strips for p in s]}
            for i, strips in enumerate(mesh.strips.values())
        ],
    }
    return {"label": label, "parent": parent, "flags": 0x07 if parent is None else 0x17, "attach": attach}


def main() -> None:
    keys = [{"frame": i, "value": in_game_axes(features(face).points)} for i, face in enumerate(EXPRESSIONS)]
    documents: dict[str, dict[str, object]] = {
        "sa1mdl": {"nodes": [node("pip_head", None, skull()), node("pip_features", 0, features(Face()))]},
        "saanim": {
            "label": "pip_face",
            "frames": 20,
            "channels": ["points", "normals"],
            "nodes": [{}, {"points": keys}],
        },
    }
    with tempfile.TemporaryDirectory() as scratch:
        for kind, document in documents.items():
            source = Path(scratch, f"{kind}.json")
            source.write_text(json.dumps({"schema": f"troupe.{kind}/1", **document}), encoding="utf-8")
            output = Path(__file__).with_name(f"pip.{kind}")
            output.unlink(missing_ok=True)
            subprocess.run(["troupe", "convert", source, "-o", output], check=True)
    Path(__file__).with_name("pip.pvm").write_bytes(texture_archive(COLOURS, 7_100_000))


if __name__ == "__main__":
    main()

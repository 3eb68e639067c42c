#!/usr/bin/env python3
"""Measures how far each expression of a Sonic Adventure event head opens the mouth.

Usage: measure_mouths.py HEAD.json FACE.json, the JSON forms of a .sa1mdl and its .saanim.
Prints the numbers that src/sonic/face/characters.cpp holds for that character.

The lips are the rim of a hole in a mesh set: of all rims, the one that speech opens most, relative to its size
at rest. An opening is the square root of the area that the rim gains, seen from the front.
"""

import json
import math
import sys
from pathlib import Path

Edge = tuple[int, int]
Point = list[float]
SPEECH = slice(4, 8)


def rim_edges(strips: list[list[int] | dict[str, list[int]]]) -> set[Edge]:
    """The directed edges that only one triangle has."""
    edges: set[Edge] = set()
    for strip in strips:
        indices, reversed_ = (strip["reversed"], 1) if isinstance(strip, dict) else (strip, 0)
        for i in range(len(indices) - 2):
            swapped = (i + reversed_) % 2
            a, b, c = indices[i + swapped], indices[i + 1 - swapped], indices[i + 2]
            if len({a, b, c}) == 3:
                edges |= {(a, b), (b, c), (c, a)}
    return {(a, b) for a, b in edges if (b, a) not in edges}


def loops(edges: set[Edge]) -> list[set[Edge]]:
    found = []
    while edges:
        loop = {edges.pop()}
        while joined := {edge for edge in edges if any(set(edge) & set(other) for other in loop)}:
            loop |= joined
            edges -= joined
        found.append(loop)
    return found


def front_area(loop: set[Edge], points: list[Point]) -> float:
    """Heads look along +X, so this is the shoelace formula in Y and Z."""
    return abs(sum(points[a][2] * points[b][1] - points[b][2] * points[a][1] for a, b in loop)) / 2


def main() -> None:
    model, motion = (json.loads(Path(path).read_text(encoding="utf-8")) for path in sys.argv[1:3])
    keys = [key["value"] for key in motion["nodes"][0]["points"]]
    rims = [loop for mesh in model["nodes"][0]["attach"]["mesh_sets"] for loop in loops(rim_edges(mesh["polygons"]))]
    areas = [[front_area(rim, key) for key in keys] for rim in rims]
    lips = min((area for area in areas if max(area[SPEECH]) > 0), key=lambda area: area[0] / max(area[SPEECH]))
    openings = [math.sqrt(max(area - lips[0], 0)) for area in lips]
    print(", ".join(f"{opening / max(openings[SPEECH]):.2f}" for opening in openings))


if __name__ == "__main__":
    main()

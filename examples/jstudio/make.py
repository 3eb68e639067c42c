"""Makes the binary examples from the JSON beside this script: `make.py path/to/troupe`."""

import json
import math
import shutil
import struct
import subprocess
import sys
from pathlib import Path

from make_world import game_files, wave

HERE = Path(__file__).resolve().parent
Point = tuple[float, float, float]


def cone(x: float, z: float, radius: float, bottom: float, top: float, sides: int) -> list[Point]:
    turns = [math.tau * i / sides for i in range(sides + 1)]
    rim = [(x + radius * math.sin(turn), bottom, z + radius * math.cos(turn)) for turn in turns]
    return [corner for i in range(sides) for corner in (rim[i], rim[i + 1], (x, top, z))]


def stage() -> bytes:
    """A clearing among firs, as a .glb."""
    spots = [(520 * math.sin(i * 0.52), 520 * math.cos(i * 0.52), 150 + 25 * (i % 3)) for i in range(12)]
    parts = {
        "ground": (cone(0, 0, 700, -4, 0, 24), [0.25, 0.42, 0.12, 1]),
        "pad": (cone(0, 0, 55, 0, 3, 16), [0.55, 0.48, 0.35, 1]),
        "firs": ([corner for x, z, top in spots for corner in cone(x, z, 50, -4, top, 7)], [0.04, 0.2, 0.1, 1]),
    }
    data = b""
    lists: dict[str, list[object]] = {key: [] for key in ("nodes", "meshes", "materials", "accessors", "bufferViews")}
    for i, (name, (points, color)) in enumerate(parts.items()):
        corners = [[round(value) for value in point] for point in points]
        axes = list(zip(*corners, strict=True))
        bounds = {"min": [min(axis) for axis in axes], "max": [max(axis) for axis in axes]}
        lists["nodes"].append({"name": name, "mesh": i})
        lists["meshes"].append({"primitives": [{"attributes": {"POSITION": i}, "material": i}]})
        lists["materials"].append({"pbrMetallicRoughness": {"baseColorFactor": color, "metallicFactor": 0}})
        lists["accessors"].append(
            {"bufferView": i, "componentType": 5126, "type": "VEC3", "count": len(corners), **bounds}
        )
        lists["bufferViews"].append({"buffer": 0, "byteOffset": len(data), "byteLength": 12 * len(corners)})
        data += b"".join(struct.pack("<3f", *corner) for corner in corners)
    scenes = [{"nodes": list(range(len(parts)))}]
    document = {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": scenes,
        "buffers": [{"byteLength": len(data)}],
        **lists,
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def main(troupe: str) -> None:
    (HERE / "wave.bck").write_bytes(wave())
    (HERE / "stage.glb").write_bytes(stage())
    for inputs, output in [
        (["landing.json", "--with", "wave.bck"], "landing.szs"),
        (["messages.json"], "messages.szs"),
        (["shrine.json"], "shrine.stb"),
    ]:
        (HERE / output).unlink(missing_ok=True)
        subprocess.run([Path(troupe).resolve(), "convert", *inputs, "-o", output], cwd=HERE, check=True)

    user = HERE / "world/user"
    shutil.rmtree(user, ignore_errors=True)
    movies = {"Mukki/movie/demos.txt": "demos.txt", "Mukki/movie/landing/demo.szs": "landing.szs"}
    for name, content in (game_files() | {name: (HERE / own).read_bytes() for name, own in movies.items()}).items():
        path = user / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if content.startswith(b"RARC"):
            plain = path.with_suffix(".arc")
            plain.write_bytes(content)
            subprocess.run([Path(troupe).resolve(), "convert", plain, "-o", path], check=True)
            plain.unlink()
        else:
            path.write_bytes(content)


if __name__ == "__main__":
    main(sys.argv[1])

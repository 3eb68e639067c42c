"""A shape key sculpted in real Blender comes back as those points of that expression, and nothing else."""

import json

import pytest


def keys_of(troupe, motion):
    nodes = json.loads(troupe("convert", motion, "--to", "json").stdout)["nodes"]
    return {
        (node, key, point): position
        for node, entry in enumerate(nodes)
        for key, shape in enumerate(entry.get("points", []))
        for point, position in enumerate(shape["value"])
    }


@pytest.mark.parametrize(("name", "addon"), [("sonic_dx", False), ("tails_dc", True)])
def test_only_the_sculpted_points_change(troupe, blender, tmp_path, root, samples, name, addon):
    motion = samples / f"sonic-adventure/heads/{name}.saanim"
    script = root / "tests/interop/sonic_sculpt.py"
    if addon:
        blender(script, motion.with_suffix(".sa1mdl"), tmp_path / "new.saanim", motion)
    else:
        troupe("convert", motion, "-o", "head.glb")
        blender(script, tmp_path / "head.glb", tmp_path / "sculpted.glb")
        assert troupe.json("convert", "sculpted.glb", "--base", motion, "-o", "new.saanim")["findings"] == []

    before, after = keys_of(troupe, motion), keys_of(troupe, "new.saanim")
    in_front = {place for place, position in before.items() if place[:2] == (0, 4) and position[0] > 1.5}
    assert len(in_front) > 20
    assert {place for place in before if before[place] != after[place]} == in_front
    for place in in_front:
        x, y, z = before[place]
        assert after[place] == [x, pytest.approx(y - 0.25, abs=1e-5), z]
    assert (tmp_path / "new.saanim").stat().st_size == motion.stat().st_size

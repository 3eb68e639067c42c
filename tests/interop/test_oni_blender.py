"""The sample character and its 26 animations, through real Blender and back."""

import json
import shutil

import numpy as np
import pytest
from PIL import Image
from support.oni_reference import BONES, pose_errors, subject
from support.oni_throw import PLACE, make_throw


def test_round_trip_through_the_add_on(troupe, blender, root, samples, tmp_path):
    folder = samples / "oni/oni"
    animations = sorted(folder.glob("TRAM*.oni"))
    assert len(animations) == 26
    blender(root / "tests/interop/oni_in_blender.py", root, folder, folder / "ONCCTCTFagent.oni", *animations)

    summary = json.loads((tmp_path / "summary.json").read_text())
    assert [sorted(bones) for bones in summary["armatures"]] == [sorted(BONES)]
    assert summary["actions"] == 26

    # Without a base, every key is fitted anew.
    troupe("extract", "level0_new.dat", "-o", "new")
    body = folder / "TRBSTCTFsuper_agent_body.oni"
    errors = np.array([pose_errors(troupe, body, path, f"new/{path.name}") for path in animations])
    print("units, degrees:", errors.max(axis=0))
    assert (errors.max(axis=0) < [0.02, 0.1]).all()
    old, new = (troupe.json("info", path)["files"][0]["bones"] for path in (body, f"new/{body.name}"))
    assert np.allclose([bone["translation"] for bone in new], [bone["translation"] for bone in old], atol=1e-3)
    assert [bone["triangles"] for bone in new] == [bone["triangles"] for bone in old]

    # With one, nothing has changed.
    troupe("extract", "level0_kept.dat", "-o", "kept")
    for path in animations:
        assert (tmp_path / "kept" / path.name).read_bytes() == path.read_bytes(), path.name

    pixels = np.array(Image.open(tmp_path / "front.png")).astype(int)
    solid = pixels[..., 3] == 255
    metres = 1.1 + 1.2 - np.flatnonzero(solid.any(axis=1)) * 2.4 / len(solid)
    assert abs(metres.min()) < 0.02 and abs(metres.max() - 2.03) < 0.03, "it stands on the ground"
    assert 1.1 + 1.2 - solid.sum(axis=1).argmax() * 2.4 / len(solid) > 1.4, "its arms are spread at shoulder height"
    assert len(np.unique(pixels[solid], axis=0)) > 1000, "it is textured"
    assert (pixels[solid][:, :3] == [255, 0, 0]).all(axis=1).mean() < 0.01, "its faces look outward"


def test_a_throw_and_two_characters(troupe, blender, root, examples, tmp_path):
    folder = shutil.copytree(examples / "oni", tmp_path / "rivet")
    source, target = make_throw(troupe, folder)
    troupe("convert", folder / "TRBSrivet.oni", "--offset", "head=3,0,0", "-o", folder / "TRBStwin.oni")
    blender(root / "tests/interop/oni_scenes_in_blender.py", root, folder)

    def members(name):
        troupe("extract", f"level0_{name}.dat", "-o", name)
        return {
            path.stem: path.read_bytes() == (folder / path.name).read_bytes() for path in (tmp_path / name).iterdir()
        }

    assert members("as_is") == {source.stem: True, target.stem: True}
    assert members("changed") == {source.stem: False, target.stem: True}
    old, new = subject(troupe, source), subject(troupe, f"changed/{source.name}")
    assert new["throw"].pop("position") == pytest.approx([PLACE[0], PLACE[1], PLACE[2] + 3], abs=1e-3)
    del old["throw"]["position"]
    assert new == old
    assert members("both") == {"TRAMrivet_punch": True, "TRAMrivet_walk": True}

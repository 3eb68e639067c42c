"""The add-on's lip-sync, in real Blender."""

import json
from pathlib import Path

import numpy as np
import pytest
from support.avatars import Model, tracks


@pytest.mark.unsanitized
def test_the_add_on_keys_the_selected_object(troupe, blender, root, examples, tmp_path):
    voice = examples / "evilengine/hello.wav"
    blender(Path(__file__).with_name("speech_in_blender.py"), root, voice)
    seen = json.loads((tmp_path / "seen.json").read_text())
    assert "Cube: has no mouth rig" in seen["no rig"]
    assert seen["sounds"] == [10]

    model = Model(list("あいうえお")).save(tmp_path / "model.gltf")
    troupe("lipsync", voice, "--base", model, "--fps", 24, "-o", "x.glb")
    expected = tracks(tmp_path / "x.glb")[0, "weights"][1]
    assert np.array(seen["vowels"][10 : 10 + len(expected)]) == pytest.approx(expected, abs=1e-4)
    assert not np.any(seen["vowels"][10 + len(expected) :])

    for mode in ("QUATERNION", "ZXY", "AXIS_ANGLE"):
        chin = np.array(seen[mode])
        assert chin[[0, -1]] == pytest.approx(np.array([[0, -1, 1]] * 2), abs=1e-5)
        assert np.abs(chin[:, 0]).max() < 1e-5
        assert np.degrees(np.arcsin(1 - chin[:, 2].min())) == pytest.approx(16, abs=1)

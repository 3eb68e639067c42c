"""What people do in Blender either reaches the game's file, or gets a message."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from support.glb import Glb

pytestmark = pytest.mark.unsanitized

EDITS = Path(__file__).with_name("addon_edits.py")


def test_the_zip_installs_and_in_blender_4_as_an_extension(troupe, blender, tmp_path, examples):
    shutil.copy(troupe.path.with_name("troupe_blender.zip"), tmp_path / "addon.zip")
    blender(EDITS, "install", examples)
    assert (tmp_path / "same.szs").read_bytes() == (examples / "jstudio/landing.szs").read_bytes()


def test_edits_to_a_cutscene(troupe, blender, examples):
    blender(EDITS, "cutscenes", examples)
    base = ["--base", examples / "jstudio/landing.szs", "-o", "out.szs"]

    def x_of(actor, ticks):
        channels = troupe.json("play", "out.szs")["channels"]
        return [channels[f"{actor}/translation.x"][tick - 1] for tick in ticks]

    for name, ticks in [("new-action", (1, 31, 61)), ("new-action-plain", (1, 31, 61)), ("strip", (50, 131, 161))]:
        report = troupe.json("convert", f"{name}.glb", *base)
        assert "plain" in name or (report["changed"], report["findings"]) == (["*ufo"], []), name
        assert x_of("*ufo", ticks) == pytest.approx([0, 30, 60], abs=0.05), name

    (finding,) = troupe.json("convert", "markers.glb", *base)["findings"]
    assert (finding["code"], '"message 0"' in finding["message"]) == ("gltf.timing", True)
    assert sorted(troupe.codes("convert", "slower.glb", *base)) == ["gltf.frame-range", "gltf.timing", "gltf.timing"]
    assert "+Y Up" in troupe.error("convert", "z-up.glb", *base)

    assert troupe.json("convert", "tracked.glb", "-o", "out.szs")["changed"] == ["camera", "*orima"]
    assert x_of("*orima", (1, 31, 61)) == pytest.approx([0, 30, 60], abs=0.05)


def test_characters_come_back_whole(troupe, blender, tmp_path, examples):
    """The float nearest to 63 ÷ 60 or 126 ÷ 60 seconds lies just before that frame."""
    (tmp_path / "moves").mkdir()
    body, kick = shutil.copy(examples / "oni/TRBSrivet.oni", tmp_path / "moves"), examples / "oni/TRAMrivet_kick.oni"
    for frames in (63, 126):
        troupe("convert", body, kick, "-o", "kick.glb")
        glb = Glb(tmp_path / "kick.glb")
        inputs = {sampler["input"] for sampler in glb.json["animations"][0]["samplers"]}
        scale = np.float32(frames / 60 / max(glb.array(index).max() for index in inputs))
        for index in inputs:
            glb.array(index)[:] *= scale
        glb.save(tmp_path / "long.glb")
        troupe("convert", "long.glb", "--like", kick, "-o", f"moves/TRAMlong{frames}.oni")
        assert troupe.json("play", body, f"moves/TRAMlong{frames}.oni")["ticks"] == frames

    blender(EDITS, "characters", examples)
    assert "Blender" in Glb(tmp_path / "kick.glb").json["asset"]["generator"]
    troupe("convert", "kick.glb", "--base", kick, "-o", kick.name)
    assert (tmp_path / kick.name).read_bytes() == kick.read_bytes()

    troupe("convert", "moves-plain.glb", "--base", "moves", "-o", "plain/")
    moves = {path.name: path.read_bytes() for path in (tmp_path / "moves").glob("TRAM*")}
    for folder in ("back", "plain"):
        assert {path.name: path.read_bytes() for path in (tmp_path / folder).glob("TRAM*")} == moves, folder

    assert "+Y Up" in troupe.error("convert", "moves-z-up.glb", "--base", "moves", "-o", "turned/")
    head = examples / "sonic/pip.saanim"
    assert "+Y Up" in troupe.error("convert", "head-z-up.glb", "--base", head, "-o", "x.saanim")

"""A dub is the same whichever vector instructions make it."""

import os
import subprocess

import pytest
from support.heavy_iron import adpcm_level


@pytest.mark.parametrize("console", ["gamecube", "xbox", "ps2"])
def test_every_instruction_set_gives_the_same_archive(troupe, examples, tmp_path, console):
    takes = {"STUDIO": "-r 48000 -b 24", "STEREO": "-r 44100 -c 2", "ODD": "-r 22051", "LOW": "-r 8000"}
    (tmp_path / "takes").mkdir()
    for name, shape in takes.items():
        command = ["sox", "-V1", examples / "evilengine/hello.wav", *shape.split(), f"takes/{name}.wav"]
        subprocess.run([*command, "trim", "0", "0.7", "gain", "3"], cwd=tmp_path, check=True)
    (tmp_path / "level.HIP").write_bytes(adpcm_level(console, list(takes)))

    def dub(name, status=0):
        environment = {**os.environ, "TROUPE_VECTORS": name}
        return troupe(
            "dub", "level.HIP", "takes", "--style", "natural", "-o", f"{name}.HIP", env=environment, status=status
        )

    names = dub("mmx", status=1).stderr.split("has only these: ")[1].splitlines()[0].split(", ")
    assert names[-1] == "baseline"
    for name in names:
        dub(name)
    assert len({(tmp_path / f"{name}.HIP").read_bytes() for name in names}) == 1

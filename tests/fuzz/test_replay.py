"""Replays the regression inputs and the examples through every fuzz target of a sanitized build."""

import os
import subprocess

import pytest
from conftest import ROOT, Troupe


@pytest.mark.parametrize("source", sorted((ROOT / "tests/fuzz").glob("*_fuzz.cpp")), ids=lambda path: path.stem)
def test_no_known_input_breaks_a_target(source, tmp_path):
    program = Troupe.path.parent / "tests" / source.stem
    if not program.exists():
        pytest.skip(f"{program} isn't built; the sanitize preset has it")
    targets = subprocess.run([program], capture_output=True, text=True, check=True).stdout.split()
    assert targets
    for target in targets:
        folders = [ROOT / "tests/fuzz/regressions" / target, ROOT / "examples", ROOT / "tests/fixtures"]
        inputs = [path for folder in folders for path in sorted(folder.rglob("*")) if path.is_file()]
        environment = {**os.environ, "TROUPE_FUZZ": target}
        done = subprocess.run([program, *inputs], env=environment, cwd=tmp_path, capture_output=True, check=False)
        assert done.returncode == 0, f"{target}: {done.stderr.decode(errors='replace')[-3000:]}"

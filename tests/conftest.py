"""Fixtures for the tests that run the built tool as a user would."""

import json
import os
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from support.glb import Glb

ROOT = Path(__file__).resolve().parent.parent

# A shell starts background jobs with Ctrl-C ignored, and the tool would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Troupe:
    """Runs troupe in a scratch folder, and asserts its exit status."""

    path = Path(os.environ.get("TROUPE", ROOT / "build/release/troupe")).resolve()

    def __init__(self, folder):
        self.folder = folder

    def __call__(self, *args, status=0, **options):
        command = [self.path, *map(str, args)]
        done = subprocess.run(
            command, cwd=self.folder, capture_output=True, encoding="utf-8", timeout=600, check=False, **options
        )
        assert done.returncode == status, f"{command}\n{done.stdout}\n{done.stderr}"
        return done

    def json(self, *args, status=0):
        return json.loads(self(*args, "--json", status=status).stdout)

    def error(self, *args, status=1):
        """Returns the message of a run that must fail and leave no file behind."""
        before = sorted(self.folder.rglob("*"))
        message = self(*args, status=status).stderr
        assert sorted(self.folder.rglob("*")) == before
        return message

    def codes(self, *args, status=0):
        return [finding["code"] for finding in self.json(*args, status=status)["findings"]]


def pytest_itemcollected(item):
    if "blender" in item.fixturenames:
        item.add_marker("blender")


@pytest.fixture
def troupe(tmp_path):
    return Troupe(tmp_path)


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def examples():
    return ROOT / "examples"


@pytest.fixture(scope="session")
def demo(examples):
    """The example's Heavy Iron level, which has four voice lines."""
    return examples / "evilengine/demo.HOP"


@pytest.fixture
def scenes(examples, tmp_path):
    """The test's folder, with a copy of JStudio's examples in it."""
    return shutil.copytree(examples / "jstudio", tmp_path, dirs_exist_ok=True)


@pytest.fixture
def rivet(examples, tmp_path):
    """A copy of the example's Oni character."""
    return shutil.copytree(examples / "oni", tmp_path / "rivet")


@pytest.fixture
def glb(troupe, rivet, tmp_path):
    """That character's export."""
    troupe("convert", "rivet/ONCCrivet.oni", "-o", "rivet.glb")
    return Glb(tmp_path / "rivet.glb")


@pytest.fixture(scope="session")
def samples():
    """The real game files. Without them a test is skipped, except in CI."""
    folder = Path(os.environ.get("TROUPE_SAMPLES", ROOT.parent / "shared/samples"))
    if not folder.is_dir():
        required = "CI" in os.environ and "TROUPE_SAMPLES_OPTIONAL" not in os.environ
        (pytest.fail if required else pytest.skip)(f"no samples in {folder}")
    return folder.resolve()


@pytest.fixture(scope="session")
def validate_gltf():
    """Asserts that Khronos' validator finds no error in any of the files."""

    def validate(*paths):
        assert paths
        command = ["node", ROOT / "tests/interop/validate_gltf.mjs", *paths]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr

    return validate


@pytest.fixture
def blender(tmp_path):
    """Runs a script in headless Blender, from factory settings. Its arguments follow `--` in sys.argv."""

    def run(script, *args):
        program = os.environ.get("BLENDER", "blender")
        command = [program, "--background", "--factory-startup", "--python-exit-code", "1", "--python", script]
        # Blender takes its Python from the first one on PATH, and needs the system's, which has NumPy.
        path = os.pathsep.join([str(Troupe.path.parent), "/usr/bin", os.environ["PATH"]])
        environment = {**os.environ, "PATH": path, "HOME": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"}
        done = subprocess.run(
            [*command, "--", *map(str, args)],
            cwd=tmp_path,
            env=environment,
            capture_output=True,
            text=True,
            timeout=900,
            check=False,
        )
        assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-4000:]
        return done.stdout

    return run

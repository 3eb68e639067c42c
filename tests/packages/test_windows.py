"""The Windows zip under Wine: each engine's job gives the same files as on Linux."""

import json
import os
import shlex
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from conftest import ROOT

FOLDER = "mes modèles 日本語"

JOBS = {
    "evilengine": [
        "convert evilengine/demo.HOP --select MATE002 -o 'out/prise é/CAPT001.wav'",
        "dub evilengine/demo.HOP 'out/prise é' -o out/吹き替え.HOP",
    ],
    "jstudio": [
        "convert jstudio/landing.szs -o out/場面.json",
        "convert out/場面.json --base jstudio/landing.szs -o out/demo.szs",
        "convert jstudio/shrine.json -o out/shrine.stb",
        "play out/demo.szs -o out/take.csv",
    ],
    "oni": [
        "convert oni -o out/level0_mod.dat",
        "convert oni/ONCCrivet.oni -o out/rivet.glb",
        "convert out/rivet.glb --base oni/TRAMrivet_kick.oni -o out/TRAMrivet_kick.oni",
    ],
    "sonic": [
        "lipsync sonic/voices --game sonic -o out/faces.h",
        "convert sonic/pip.sa1mdl sonic/pip.saanim -o out/pip.glb",
        "convert out/pip.glb --base sonic/pip.saanim -o out/pip.saanim",
    ],
}


@pytest.fixture(scope="module")
def unzipped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("zip")
    with zipfile.ZipFile(ROOT / "build/packages/troupe-windows.zip") as archive:
        archive.extractall(folder)
    return folder / "troupe"


@pytest.fixture(scope="module")
def wine(unzipped, tmp_path_factory):
    environment = {
        **os.environ,
        "WINEPREFIX": str(tmp_path_factory.mktemp("wine")),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=",
        "LC_ALL": "C.UTF-8",
    }
    # One server for all the runs, started apart so that it holds none of their pipes.
    quiet = {"env": environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver", "--persistent"], check=True, **quiet)
    subprocess.run(["wineboot", "--init"], check=True, **quiet)

    def run(folder, *args, status=0, program="troupe.exe"):
        command = ["wine", unzipped / program, *args]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8", check=False)
        assert done.returncode == status, done.stdout + done.stderr
        return done.stdout if status == 0 else done.stderr

    run.prefix = Path(environment["WINEPREFIX"])
    yield run
    subprocess.run(["wineserver", "--kill"], check=False, **quiet)


@pytest.fixture
def folder(unzipped, tmp_path):
    return shutil.copytree(unzipped / "examples", tmp_path / FOLDER)


def game_files(folder):
    """glTF holds sines and cosines, whose last bits differ between the two C libraries."""
    paths = [path for path in (folder / "out").rglob("*") if path.is_file() and path.suffix != ".glb"]
    return {path.relative_to(folder): path.read_bytes() for path in paths}


@pytest.mark.parametrize("engine", JOBS)
def test_a_job_writes_the_same_files_as_on_linux(troupe, wine, folder, tmp_path, engine):
    shutil.copytree(folder / engine, tmp_path / engine)
    for job in JOBS[engine]:
        troupe(*shlex.split(job))
        wine(folder, *(word.replace("/", "\\") for word in shlex.split(job)))
    assert game_files(folder) == game_files(tmp_path) != {}


def test_the_launcher_stands_in_for_rhubarb(troupe, wine, folder):
    shapes = wine(folder, "--extendedShapes", "", "evilengine\\hello.wav", program="rhubarb/rhubarb.exe")
    assert shapes == troupe("rhubarb", "--extendedShapes", "", folder / "evilengine/hello.wav").stdout


def test_wildcards_are_expanded(wine, folder, tmp_path):
    report = json.loads(wine(tmp_path, "info", f"{FOLDER}\\o*\\TRAMrivet_?a*.ONI", "--json"))
    assert [file["path"] for file in report["files"]] == [
        f"{FOLDER}/oni/TRAMrivet_{name}.oni" for name in ("walk", "wave")
    ]
    assert "*.nothing: no such file" in wine(folder, "info", "*.nothing", status=1)


@pytest.mark.parametrize("extension", ["flac", "ogg", "opus", "mp3"])
def test_compressed_takes_dub_in_place_with_a_backup(wine, folder, extension):
    old = (folder / "evilengine/demo.HOP").read_bytes()
    encode = ["ffmpeg", "-v", "error", "-i", "evilengine/hello.wav", f"capt001.{extension}"]
    subprocess.run(encode, cwd=folder, check=True)
    wine(folder, "dub", "evilengine\\demo.HOP", f"capt001.{extension}", "-o", "evilengine\\demo.HOP")
    assert (folder / "evilengine/demo.HOP.bak").read_bytes() == old != (folder / "evilengine/demo.HOP").read_bytes()


@pytest.mark.parametrize("start", [r"\\nas\mods", r"\\?\UNC\nas\mods", r"\\?\C:\mods", r"C:\mods"])
def test_network_and_long_paths_work(wine, folder, start):
    """Wine finds a server's folders below dosdevices/unc."""
    share = wine.prefix / ("dosdevices/unc/nas/mods" if "nas" in start else "drive_c/mods")
    shutil.rmtree(share, ignore_errors=True)
    share.mkdir(parents=True)
    below = "/".join(["a long name" * 9] * 3) if "?" in start else "new"
    archive = f"{start}/{below}/a.HOP".replace("/", "\\")
    for gain in ("0.5", "0.6"):
        wine(folder, "dub", "evilengine/demo.HOP", "evilengine/takes/CAPT001.opus", "--gain", gain, "-o", archive)
    first = (share / below / "a.HOP").read_bytes()
    assert [path.name for path in (share / below).iterdir()] == ["a.HOP"]
    wine(folder, "dub", archive, "evilengine/takes/CAPT002.opus", "-o", archive)
    assert (share / below / "a.HOP.bak").read_bytes() == first != (share / below / "a.HOP").read_bytes()
    assert json.loads(wine(folder, "check", start, "--json"))["checked"] == 1
    assert not (wine.prefix / "drive_c/nas").exists()


def test_the_zip_is_whole(wine, unzipped, folder):
    wine(folder, "studio", "jstudio\\landing.szs", "-o", "aperçu.html")
    assert '[["landing.szs"' in (folder / "aperçu.html").read_text()
    assert zipfile.is_zipfile(unzipped / "troupe_blender.zip")
    assert {"libsndfile.txt", "three.txt", "LGPL-2.1"} <= {path.name for path in (unzipped / "licences").iterdir()}

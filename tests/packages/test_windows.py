"""The Windows zip under Wine: each job gives the same files as on Linux."""

import json
import os
import shlex
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from conftest import ROOT, Troupe
from support.glb import Glb
from support.oni_throw import make_throw

FOLDER = "mes modèles 日本語"

# Each is run in a copy of the examples. Takes are exported first, so that they need no resampling.
JOBS = {
    "dub an archive": [
        "convert evilengine/demo.HOP --select MATE002 -o 'out/prise é/CAPT001.wav'",
        "dub evilengine/demo.HOP 'out/prise é' -o out/吹き替え.HOP",
    ],
    "dub a disc": [
        "convert disc/game.rvz --to script -o out/scripts",
        "convert disc/game.rvz/files/dock/demo.HOP --select MATE002 -o out/takes/CAPT001.wav",
        "dub disc/game.rvz out/takes --trim --fit --pick newest --report out/review.html -o out/dub.xdelta",
        "put disc/game.rvz out/dub.xdelta -o out/吹き替え.iso",
        "dub disc/game.rvz out/takes --to dolphin -o out/dolphin",
        "put disc/game.rvz out/dolphin/files -o out/mod.zip",
    ],
    "translate": [
        "convert translation/spanish.csv --base translation/game -o out/español",
        "convert translation/game --to text --translated out/español -o out/text.po",
        "convert jstudio/messages.szs --to text -o out/text.csv",
    ],
    "show a character": [
        "convert evilengine/demo.HIP --select captain_bind -o out/captain.glb",
        "convert evilengine/demo.HOP --select CAPT001 --speaker -o out/line.glb",
    ],
    "edit a scene": [
        "convert jstudio/landing.szs -o out/場面.json",
        "convert out/場面.json --base jstudio/landing.szs -o out/demo.szs",
        "convert jstudio/shrine.json -o out/shrine.stb",
        "play out/demo.szs -o out/take.csv",
    ],
    "direct a scene": [
        "convert jstudio/landing.szs --stage jstudio/world --demo forest -o out/shot.glb",
        "convert out/shot.glb --base jstudio/landing.szs -o out/demo.szs",
        "convert out/demo.szs --stage jstudio/world --add mine --trigger landing -o out/mod",
        "convert jstudio/world/user/Kando/piki/pikis.szs/orima_model/orima1.bmd jstudio/wave.bck -o out/captain.glb",
    ],
    "animate a character": [
        "convert oni -o out/level0_mod.dat",
        "convert oni/ONCCrivet.oni -o out/rivet.glb",
        "convert out/rivet.glb --base oni/TRAMrivet_kick.oni -o out/TRAMrivet_kick.oni",
        "convert out/TRAMrivet_kick.oni --game oni --to mod --creator Zoë -o out/24000Kick.zip",
    ],
    "lip-sync": [
        "lipsync evilengine/hello.wav -o out/hello.tsv",
        "lipsync evilengine/hello.wav --base avatar/dot.vrm -o out/hello.glb",
        "lipsync evilengine/hello.wav --base avatar/dot.vrm -o out/hello.vrma",
    ],
    "make faces": [
        "lipsync sonic/voices --game sonic -o out/faces.h",
        "convert sonic/pip.sa1mdl sonic/pip.saanim -o out/pip.glb",
        "convert out/pip.glb --base sonic/pip.saanim -o out/pip.saanim",
    ],
    "dub Sonic Adventure": [
        "convert sonic/game --to script --select Tails -o out/scripts",
        "convert evilengine/demo.HOP --select MATE002 -o 'out/prise é/Sonic - 0400.wav'",
        "dub sonic/game 'out/prise é' --trim --keep-loudness --text sonic/polish.csv -o out/吹き替え",
        "dub out/吹き替え --game sonic --select 0400 --mood angry -o out/MyDub.zip",
        "check out/吹き替え",
    ],
    "translate Sonic Adventure": [
        "convert sonic/game --to text -o out/text.csv",
        "convert sonic/polish.csv --base sonic/game -o out/Po-polsku-ż",
    ],
    "change a sound bank": [
        "convert sonic/game/system/sounddata/se/CRIES_BANK06.dat -o out/cries",
        "extract sonic/game/system/sounddata/se/CRIES_BANK06.dat -o out/members",
        "put sonic/game/system/sounddata/se/CRIES_BANK06.dat out/members -o out/bank.dat",
    ],
    "paint a head": [
        "convert sonic/game/system/SONIC.PVM -o out/テクスチャ",
        "convert out/テクスチャ -o out/SONIC.pvmx",
        "put sonic/game/system/MILES.PVM out/テクスチャ -o out/MILES.PVM",
        "convert sonic/game --character sonic -o out/head.glb",
    ],
}

# The last bits of sines and logarithms differ between the two C libraries, and these jobs' bytes depend on them.
# So the last command of each plays the result, and the playbacks are compared.
ROUNDED_JOBS = {
    "match loudness": [
        "dub disc/game.rvz evilengine/takes --match-loudness --style natural -o out",
        "play out/files/dock/demo.HOP",
    ],
    "match Sonic Adventure's loudness": [
        "dub sonic/game sonic/takes --trim --fit -o out",
        "play out --select 0400",
    ],
    "retarget a clip": [
        "convert clips/step.bvh --retarget oni/ONCCrivet.oni --like oni/TRAMrivet_walk.oni -o out/TRAMstroll.oni",
        "play oni/TRBSrivet.oni out/TRAMstroll.oni",
    ],
    "edit a throw": [
        "convert oni/ONCCrivet.oni oni/TRAMtoss.oni --victim -o throw.glb",
        "convert throw.glb --base oni -o out",
        "play oni/ONCCrivet.oni out/TRAMtoss.oni out/TRAMtossed.oni --select TRAMtoss --victim",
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


def outline(scene):
    names = {kind: [each.get("name") for each in scene.get(kind, [])] for kind in ("nodes", "meshes", "animations")}
    return {**names, "images": len(scene.get("images", []))}


def content(path):
    """glTF holds sines too, and a zip has times."""
    if path.suffix in (".glb", ".vrma"):
        return outline(Glb(path).json)
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()}
    return path.read_bytes()


def outputs(folder):
    return {path.relative_to(folder): content(path) for path in (folder / "out").rglob("*") if path.is_file()}


@pytest.fixture
def on_both(troupe, wine, folder, tmp_path):
    """Runs commands on Linux in the scratch folder, and under Wine in a folder of its own."""
    shutil.copytree(folder, tmp_path, dirs_exist_ok=True)

    def run(commands):
        for command in commands:
            troupe(*shlex.split(command))
            wine(folder, *(word.replace("/", "\\") for word in shlex.split(command)))

    return run


@pytest.mark.parametrize("job", JOBS)
def test_a_job_writes_the_same_files_as_on_linux(on_both, folder, tmp_path, job):
    on_both(JOBS[job])
    assert outputs(folder) == outputs(tmp_path) != {}


@pytest.mark.parametrize("job", ROUNDED_JOBS)
def test_a_job_plays_as_it_does_on_linux(troupe, on_both, folder, tmp_path, job):
    *commands, play = ROUNDED_JOBS[job]
    make_throw(troupe, tmp_path / "oni")
    shutil.copytree(tmp_path / "oni", folder / "oni", dirs_exist_ok=True)
    on_both(commands)
    ours, theirs = (Troupe(place).json(*shlex.split(play))["channels"] for place in (tmp_path, folder))
    assert ours.keys() == theirs.keys() != set()
    for name, values in ours.items():
        assert theirs[name] == pytest.approx(values, abs=0.05), name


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

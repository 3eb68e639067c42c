"""The installed tool and library, used from outside the checkout. `scripts/package` must have run."""

import os
import re
import shutil
import subprocess
import tarfile
import zipfile

import pytest
from conftest import ROOT

DEMO = ROOT / "examples/evilengine/demo.HOP"


def run(*command, **options):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("a prefix")
    run("cmake", "--install", ROOT / "build/release", "--prefix", prefix)
    return prefix


@pytest.fixture(scope="module")
def unpacked_deb(tmp_path_factory):
    (package,) = (ROOT / "build/packages").glob("*.deb")
    assert "libsndfile1" in run("dpkg-deb", "--field", package, "Depends")
    folder = tmp_path_factory.mktemp("deb")
    run("dpkg-deb", "--extract", package, folder)
    return folder / "usr"


@pytest.mark.parametrize("kind", ["installed", "unpacked_deb"])
def test_the_tool_does_its_job_from_any_folder(request, kind, tmp_path):
    prefix = request.getfixturevalue(kind)
    examples = prefix / "share/troupe/examples/evilengine"
    environment = {**os.environ, "PATH": f"{prefix / 'bin'}:/usr/bin:/bin"}
    run("troupe", "dub", examples / "demo.HOP", examples / "takes", "-o", "dubbed.HOP", cwd=tmp_path, env=environment)
    run("troupe", "studio", "dubbed.HOP", "-o", "page.html", cwd=tmp_path, env=environment)

    assert (tmp_path / "dubbed.HOP").read_bytes() != DEMO.read_bytes()
    assert '[["dubbed.HOP"' in (tmp_path / "page.html").read_text()
    assert "troupe dub GAME" in run("groff", "-man", "-ww", "-Tascii", "-P-cbou", prefix / "share/man/man1/troupe.1")
    assert run(prefix / "libexec/troupe/rhubarb", examples / "hello.wav").endswith("3.15\tX\n")
    with zipfile.ZipFile(prefix / "share/troupe/troupe_blender.zip") as addon:
        assert {"troupe_blender/__init__.py", "troupe_blender/LICENSE"} <= set(addon.namelist())


def test_the_deb_dubs_the_example_disc(unpacked_deb, tmp_path):
    """xdelta3 applies the patch, and wit reads the image."""
    examples = unpacked_deb / "share/troupe/examples"
    disc, takes = examples / "disc/game.rvz", examples / "evilengine/takes"
    outside = {"cwd": tmp_path, "env": {**os.environ, "PATH": f"{unpacked_deb / 'bin'}:/usr/bin:/bin"}}
    assert "Dubbed 3 lines" in run("troupe", "dub", disc, takes, "--trim", "-o", "dub.xdelta", **outside)
    run("troupe", "dub", DEMO, takes, "--trim", "-o", "alone.HOP", **outside)
    run("troupe", "convert", disc, "-o", "game.iso", **outside)
    run("xdelta3", "-d", "-s", "game.iso", "dub.xdelta", "dubbed.iso", **outside)
    run("wit", "extract", "dubbed.iso", "disc", **outside)
    (level,) = (tmp_path / "disc").rglob("demo.HOP")
    assert level.read_bytes() == (tmp_path / "alone.HOP").read_bytes() != DEMO.read_bytes()


def test_the_deb_makes_a_sonic_adventure_dub_with_its_dll(unpacked_deb, tmp_path):
    examples = unpacked_deb / "share/troupe/examples/sonic"
    run(unpacked_deb / "bin/troupe", "dub", examples / "game", examples / "takes", "-o", "MyDub", cwd=tmp_path)
    assert "DLLFile=troupe-dub.dll" in (tmp_path / "MyDub/mod.ini").read_text()
    assert (tmp_path / "MyDub/troupe-dub.dll").read_bytes().startswith(b"MZ")


def test_the_deb_has_the_guides_and_their_pictures(unpacked_deb):
    guides = sorted((unpacked_deb / "share/doc/troupe/docs/guides").glob("*.md"))
    assert [guide.stem for guide in guides] == ["animate", "avatar", "direct", "dub", "translate"]
    assert all((guide.parent.parent / f"pictures/{guide.stem}.png").is_file() for guide in guides)


def test_the_licences_and_the_lgpl_sources_are_offered(unpacked_deb):
    page = (ROOT / "build/packages/studio.html").read_text()
    folder = unpacked_deb / "share/doc/troupe/licences"
    for name in ["NOTICE", "troupe", "libsndfile", "libhwy", "mpg123", "libcsv", "libzip", "three", "preact"]:
        assert (folder / f"{name}.txt").read_text().splitlines()[0] in page
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in page
    assert "troupe-lgpl-sources.tar.gz" in page
    with tarfile.open(ROOT / "build/packages/troupe-lgpl-sources.tar.gz") as sources:
        assert {"libcsv/libcsv.c", "libsndfile/src/sndfile.c", "mpg123/src/libmpg123/libmpg123.c"} <= set(
            sources.getnames()
        )


def test_public_headers_stand_alone_and_hide_the_dependencies(installed):
    headers = sorted((installed / "include/troupe").rglob("*.hpp"))
    for header in headers:
        assert not re.findall(r"#include <.*[./].*>|#include \"(?!troupe/).*", header.read_text()), header
    run("g++", "-std=c++20", "-fsyntax-only", "-x", "c++-header", f"-I{installed / 'include'}", *headers)


@pytest.mark.parametrize("way", ["find_package", "FetchContent"])
def test_an_outside_program_builds(troupe, installed, way, tmp_path):
    commit = run("git", "-C", ROOT, "rev-parse", "HEAD").strip()
    options = {
        "find_package": [f"-DCMAKE_PREFIX_PATH={installed}"],
        "FetchContent": [f"-DTROUPE_GIT={ROOT.as_uri()}", f"-DTROUPE_TAG={commit}"],
    }[way]
    shutil.copytree(ROOT / "examples/library", tmp_path / "source")
    # Clang is the quicker at building the whole library.
    options += ["-DCMAKE_CXX_COMPILER=clang++"] if way == "FetchContent" else []
    whole_layers = ["-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0", "-DTROUPE_PRECOMPILE=ON"]
    run("cmake", "-S", "source", "-B", "build", "-G", "Ninja", *whole_layers, *options, cwd=tmp_path)
    run("cmake", "--build", "build", "--parallel", os.cpu_count(), cwd=tmp_path)

    channels = troupe.json("play", DEMO)["channels"]
    expected = [f"{name}: tick {values.index(max(values))}" for name, values in channels.items()]
    assert run(tmp_path / "build/widest", DEMO).splitlines() == expected

"""What `troupe studio -o` puts into the page. The page itself is tested in tests/studio."""

import base64
import json
import os
import shutil

import pytest

SLOT = '<script id="embedded-files" type="application/json">'


@pytest.fixture
def embedded(troupe, examples, tmp_path):
    """The files that a page for these inputs holds, through a copy of troupe that has a bare page beside it."""
    shutil.copytree(examples, tmp_path, dirs_exist_ok=True)
    troupe.path = shutil.copy(troupe.path, tmp_path)
    (tmp_path / "studio.html").write_text(SLOT + "[]</script>")

    def files(*inputs):
        troupe("studio", *inputs, "-o", "page.html")
        listed = (tmp_path / "page.html").read_text().removeprefix(SLOT).removesuffix("</script>")
        assert "<" not in listed
        return {name: base64.b64decode(content) for name, content in json.loads(listed)}

    return files


def test_a_file_keeps_its_bytes_and_its_name(embedded, tmp_path):
    archive = (tmp_path / "evilengine/demo.HOP").rename(tmp_path / "<b>.HOP")
    assert embedded("<b>.HOP") == {"<b>.HOP": archive.read_bytes()}


def test_a_character_brings_what_it_links_to(embedded, troupe, tmp_path):
    everything = {path.name for path in (tmp_path / "oni").glob("*.oni")}
    assert embedded("oni/ONCCrivet.oni").keys() == everything
    assert embedded("oni/TRBSrivet.oni").keys() == {name for name in everything if name[:4] in ("TRBS", "TRMA", "TXMP")}
    troupe("convert", "oni", "--layout", "mac", "-o", "level0_x.dat")
    assert embedded("level0_x.dat").keys() == {"level0_x.dat", "level0_x.raw", "level0_x.sep"}


def test_a_head_brings_its_other_half_and_a_sheet_its_voices(embedded, troupe):
    for half in ("sonic/pip.sa1mdl", "sonic/pip.saanim"):
        assert embedded(half).keys() == {"pip.sa1mdl", "pip.saanim", "pip.pvm"}
    assert embedded("sonic/cues.json").keys() == {"cues.json", "voices/0001.wav", "voices/0002.wav"}
    troupe("lipsync", "sonic/voices", "--game", "sonic", "-o", "sonic/voices/lines.json")
    assert embedded("sonic/voices/lines.json").keys() == {"lines.json", "0001.wav", "0002.wav"}
    assert embedded("sonic/table.json").keys() == {"table.json"}


def test_a_snap_browser_gets_its_page_in_the_home_folder(embedded, troupe, tmp_path):
    """A snap can read neither the system's temporary folder nor hidden ones."""
    home = tmp_path / "home"
    (home / "snap").mkdir(parents=True)
    environment = {**os.environ, "HOME": str(home), "PATH": ""}
    troupe("studio", "jstudio/landing.szs", env=environment)
    (first,) = (home / "troupe-studio").iterdir()
    assert "landing.szs" in first.read_text()

    # Old pages are cleared away, unless a person saved them.
    mine = first.with_name("studio-mine.html")
    mine.write_text("mine")
    for path in (first, mine):
        os.utime(path, ns=(0, path.stat().st_mtime_ns - 2 * 86400 * 10**9))
    troupe("studio", env=environment)
    assert (first.exists(), mine.exists(), len(list(first.parent.iterdir()))) == (False, True, 2)

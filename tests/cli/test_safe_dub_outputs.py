"""A full disk or a kill leaves each kind of output of a dub or a translation as it was."""

import shutil
import signal
import subprocess

import pytest
from conftest import Troupe
from support.disc_images import make_gamecube
from support.sheets import EXAMPLE, translate
from test_safe_writing import contents, with_fault

pytestmark = pytest.mark.unsanitized

OUTPUTS = {
    "folder": "dub game.iso CAPT001.wav --text text.csv -o out",
    "zip": "dub game.iso CAPT001.wav -o out.zip",
    "image": "dub game.iso CAPT001.wav -o out.iso",
    "patch": "dub game.iso CAPT001.wav -o out.xdelta",
    "Dolphin mod": "dub game.iso CAPT001.wav --to dolphin -o out",
    "in place": "dub game.iso CAPT001.wav -o game.iso",
    "inside an archive": "dub game.iso/files/demo.HOP CAPT001.wav -o game.iso/files/demo.HOP",
    "review": "dub game.iso CAPT001.wav --dry-run --report review.html",
    "scripts": "convert game.iso --to script -o out",
    "sheet": "convert game.iso --to text -o out.csv",
    "po": "convert game.iso --to text -o out.po",
    "font picture": "convert game.iso/files/font.HIP --to font -o out.png",
    "painted font": "convert text.csv --base game.iso -o out",
}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory, examples):
    folder = tmp_path_factory.mktemp("inputs")
    troupe = Troupe(folder)
    files = {path.name: path.read_bytes() for path in [*(EXAMPLE / "game").iterdir(), examples / "evilengine/demo.HOP"]}
    make_gamecube(folder / "game.iso", files, size=1 << 18)
    shutil.copy(examples / "evilengine/hello.wav", folder / "CAPT001.wav")
    troupe("convert", "game.iso", "--to", "text", "-o", "text.csv")
    translate(folder / "text.csv", {"gate_text": "Señal"})
    return folder


def last_write(troupe, command):
    """Rehearses the command, and counts its writes up to the last one into an output. Returns that, and the result."""
    folder = shutil.copytree(troupe.folder, troupe.folder.with_name("rehearsal"))
    strace = ["strace", "-y", "-e", "trace=write", "-o", folder.with_name("writes")]
    subprocess.run([*strace, troupe.path, *command], cwd=folder, capture_output=True, text=True, check=True)
    writes = [line for line in folder.with_name("writes").read_text().splitlines() if line.startswith("write(")]
    return max(number for number, line in enumerate(writes, 1) if "/.troupe-" in line.split(">")[0]), outputs_in(folder)


def outputs_in(folder):
    return {name: data for name, data in contents(folder).items() if not name.endswith((".tmp", ".bak"))}


@pytest.mark.parametrize("kind", OUTPUTS)
def test_the_old_output_stays_whole(troupe, inputs, tmp_path, kind):
    troupe.folder = shutil.copytree(inputs, tmp_path / "work")
    command = OUTPUTS[kind].split()
    troupe(*command)
    if kind.startswith("in"):
        command += ["--gain", "0.5"]
    elif "text.csv" in command:
        translate(troupe.folder / "text.csv", {"gate_text": "¿Qué?"})
    else:  # A person has edited it since.
        for name in contents(troupe.folder).keys() - contents(inputs).keys():
            with (troupe.folder / name).open("ab") as file:
                file.write(b"\n\n")
    everything, old = contents(troupe.folder), outputs_in(troupe.folder)
    count, new = last_write(troupe, command)
    assert new != old

    done = with_fault(troupe, "write", f"error=ENOSPC:when={count}", *command)
    assert (done.returncode, "No space left on device" in done.stderr) == (1, True), done.stderr
    assert contents(troupe.folder) == everything

    assert with_fault(troupe, "write", f"signal=KILL:when={count}", *command).returncode == -signal.SIGKILL
    assert outputs_in(troupe.folder) == old

    # Only renames are left then, and the same command finishes them.
    assert with_fault(troupe, "/^rename", "signal=KILL", *command).returncode == -signal.SIGKILL
    assert outputs_in(troupe.folder).items() >= old.items()
    troupe(*command)
    assert outputs_in(troupe.folder) == new


def test_a_stored_notice_is_still_finished(troupe, root, examples, tmp_path):
    folder = tmp_path / "out"
    folder.mkdir()
    notice = (root / "tests/fixtures/cli/notice-1.txt").read_text().replace("FOLDER", str(folder))
    for name, text in {"troupe.UNFINISHED.txt": notice, "done.txt": "new", ".troupe-5e6f7a8b.tmp": "new"}.items():
        (folder / name).write_text(text)
    troupe("extract", examples / "evilengine/demo.HOP", "--select", "CAPT001", "-o", "out")
    assert contents(folder) | {"CAPT001": b""} == {"CAPT001": b"", "done.txt": b"new", "left.txt": b"new"}

"""troupe never loses a modder's only copy."""

import os
import resource
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest


@pytest.fixture
def old(examples, tmp_path):
    shutil.copy(examples / "evilengine/demo.HOP", tmp_path)
    shutil.copy(examples / "evilengine/hello.wav", tmp_path / "CAPT001.wav")
    return (tmp_path / "demo.HOP").read_bytes()


DUB_IN_PLACE = ["dub", "demo.HOP", "CAPT001.wav", "-o", "demo.HOP"]


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def with_fault(troupe, calls, fault, *args):
    """Runs troupe under strace, which makes the given system calls fail or raise a signal."""
    command = ["strace", "-f", "-o", os.devnull, "-e", f"trace={calls}", "-e", f"inject={calls}:{fault}"]
    return subprocess.run(
        [*command, troupe.path, *args], cwd=troupe.folder, capture_output=True, text=True, check=False
    )


def test_a_replaced_input_gets_a_backup_that_overwrites_none(troupe, old, tmp_path):
    (tmp_path / "demo.HOP").chmod(0o640)
    assert "kept the old one as demo.HOP.bak" in troupe(*DUB_IN_PLACE).stdout
    first = (tmp_path / "demo.HOP").read_bytes()
    troupe("dub", "./demo.HOP", "CAPT001.wav", "--gain", "0.5", "-o", tmp_path / "demo.HOP")
    assert (tmp_path / "demo.HOP.bak").read_bytes() == old != first
    assert (tmp_path / "demo.HOP.2.bak").read_bytes() == first
    assert (tmp_path / "demo.HOP").stat().st_mode & 0o777 == 0o640


def test_a_base_is_an_input_too_but_an_earlier_output_is_not(troupe, old, tmp_path):
    for _ in range(2):
        troupe("lipsync", "CAPT001.wav", "-o", "line.json")
    troupe("convert", "line.json", "--base", "demo.HOP", "-o", "demo.HOP")
    assert names_in(tmp_path) == ["CAPT001.wav", "demo.HOP", "demo.HOP.bak", "line.json"]


def test_links_and_devices_are_written_through(troupe, old, tmp_path):
    (tmp_path / "link.HOP").symlink_to("demo.HOP")
    troupe("dub", "demo.HOP", "CAPT001.wav", "-o", "link.HOP")
    assert (tmp_path / "link.HOP").is_symlink()
    assert (tmp_path / "demo.HOP.bak").read_bytes() == old != (tmp_path / "demo.HOP").read_bytes()
    assert troupe("play", "demo.HOP", "--to", "csv", "-o", "/dev/stdout").stdout.startswith("tick,time")


def test_a_failure_leaves_no_new_folder(troupe, old):
    assert "no member" in troupe.error("extract", "demo.HOP", "--select", "nothing", "-o", "new/folder")
    assert "CAPT001.wav" in troupe.error("extract", "demo.HOP", "CAPT001.wav", "-o", "new/folder")
    assert "it is a folder" in troupe.error("play", "demo.HOP", "--to", "csv", "-o", ".")


@pytest.mark.unsanitized
def test_a_write_that_stops_halfway_leaves_the_old_file(troupe, old, tmp_path):
    def cap_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))

    assert "No file was changed" in troupe(*DUB_IN_PLACE, status=1, preexec_fn=cap_files).stderr
    assert (tmp_path / "demo.HOP").read_bytes() == old
    assert names_in(tmp_path) == ["CAPT001.wav", "demo.HOP"]


@pytest.mark.unsanitized
@pytest.mark.parametrize(
    ("calls", "fault", "status", "message"),
    [
        ("write", "error=ENOSPC:when=1", 1, "No space left on device"),
        ("fsync", "error=ENOSPC", 1, "No space left on device"),
        ("write", "signal=INT:when=1", 130, "No file was changed"),
        ("fsync", "signal=TERM", 130, "No file was changed"),
    ],
)
def test_a_full_disk_or_ctrl_c_leaves_only_the_old_file(troupe, old, tmp_path, calls, fault, status, message):
    done = with_fault(troupe, calls, fault, *DUB_IN_PLACE)
    assert (done.returncode, message in done.stderr) == (status, True), done.stderr
    assert (tmp_path / "demo.HOP").read_bytes() == old
    assert names_in(tmp_path) == ["CAPT001.wav", "demo.HOP"]


@pytest.mark.unsanitized
@pytest.mark.parametrize("calls", ["write", "fsync", "/^rename"])
def test_a_kill_in_mid_write_leaves_the_old_file_whole(troupe, old, tmp_path, calls):
    assert with_fault(troupe, calls, "signal=KILL", *DUB_IN_PLACE).returncode == -signal.SIGKILL
    assert (tmp_path / "demo.HOP").read_bytes() == old


@pytest.mark.unsanitized
def test_a_disk_without_links_still_gets_a_backup(troupe, old, tmp_path):
    assert with_fault(troupe, "/^link", "error=EPERM", *DUB_IN_PLACE).returncode == 0
    assert (tmp_path / "demo.HOP.bak").read_bytes() == old


@pytest.mark.unsanitized
@pytest.mark.parametrize("fault", ["error=EIO:when=3", "signal=KILL:when=3"])
def test_a_mixed_set_is_never_silent(troupe, old, tmp_path, fault):
    done = with_fault(troupe, "/^rename", fault, "extract", "demo.HOP", "-o", "out")
    assert "mixed" in done.stderr or done.returncode == -signal.SIGKILL

    # Doing as the notice says finishes the job.
    (notice,) = (tmp_path / "out").rglob("*.UNFINISHED.txt")
    for line in notice.read_text().splitlines():
        temporary, _, place = line.partition(" -> ")
        if place and Path(temporary).exists():
            Path(temporary).rename(place)
    notice.unlink()
    troupe("extract", "demo.HOP", "-o", "whole")
    assert subprocess.run(["diff", "-r", "out", "whole"], cwd=tmp_path, check=False).returncode == 0


@pytest.mark.unsanitized
@pytest.mark.parametrize(("folder_mode", "file_mode"), [(0o555, 0o666), (0o777, 0o444)])
def test_a_read_only_folder_or_file_is_refused(troupe, old, tmp_path, folder_mode, file_mode):
    # Nothing is read-only to root, so root runs a copy of the tool as nobody.
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path in (troupe.path, tmp_path / "demo.HOP", tmp_path / "CAPT001.wav"):
            shutil.copy(path, folder)
        (folder / "demo.HOP").chmod(file_mode)
        folder.chmod(folder_mode)
        user = 65534 if os.geteuid() == 0 else None
        done = subprocess.run(["./troupe", *DUB_IN_PLACE], cwd=folder, user=user, capture_output=True, check=False)
        folder.chmod(0o700)
        assert (done.returncode, b"demo.HOP: can't be written" in done.stderr) == (1, True), done.stderr
        assert (folder / "demo.HOP").read_bytes() == old
        assert names_in(folder) == ["CAPT001.wav", "demo.HOP", "troupe"]

"""troupe never loses a modder's only copy."""

import json
import os
import resource
import shutil
import signal
import subprocess
import tempfile
import time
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


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def start_with_fault(troupe, calls, fault, *args):
    """Starts troupe under strace, which makes the given system calls fail, wait or raise a signal."""
    command = ["strace", "-f", "-o", os.devnull, "-e", f"trace={calls}", "-e", f"inject={calls}:{fault}"]
    return subprocess.Popen(
        [*command, troupe.path, *args], cwd=troupe.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    )


def with_fault(troupe, calls, fault, *args):
    process = start_with_fault(troupe, calls, fault, *args)
    out, err = process.communicate()
    return subprocess.CompletedProcess(args, process.returncode, out, err)


@pytest.fixture
def level(troupe, examples, tmp_path):
    """A level in two files, and the command that changes both in place."""
    troupe("convert", examples / "oni", "-o", "game/level0_Alpha.dat")
    shutil.copy(examples / "oni/TRAMrivet_kick.oni", tmp_path / "TRAMrivet_new.oni")
    return ["put", "game/level0_Alpha.dat", "TRAMrivet_new.oni", "-o", "game/level0_Alpha.dat"]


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


@pytest.mark.parametrize("keeps_time", [False, True])
def test_an_export_that_was_recorded_over_is_kept(troupe, old, tmp_path, keeps_time):
    troupe("convert", "demo.HOP", "-o", "voices")
    exported, take = contents(tmp_path / "voices"), tmp_path / "voices/MATE001.wav"
    before = take.stat()
    edits = {"MATE001.wav": take.read_bytes()[:-2] + b"me", "lines.csv": exported["lines.csv"] + b"a note\n"}
    for name, content in edits.items():
        (tmp_path / "voices" / name).write_bytes(content)
    if keeps_time:
        os.utime(take, ns=(before.st_atime_ns, before.st_mtime_ns))
    for _ in range(2):
        troupe("convert", "demo.HOP", "-o", "voices")
        assert contents(tmp_path / "voices") == exported | {f"{name}.bak": content for name, content in edits.items()}


def test_the_same_bytes_are_left_alone(troupe, old, tmp_path):
    before = (tmp_path / "demo.HOP").stat()
    troupe("convert", "demo.HOP", "-o", "demo.json")
    assert "the same as before" in troupe("convert", "demo.json", "--base", "demo.HOP", "-o", "demo.HOP").stdout
    after = (tmp_path / "demo.HOP").stat()
    assert (after.st_ino, after.st_mtime_ns) == (before.st_ino, before.st_mtime_ns)
    assert names_in(tmp_path) == ["CAPT001.wav", "demo.HOP", "demo.json"]


def test_copies_of_unedited_output_do_not_pile_up(troupe, old, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/a.HOP").write_bytes(b"mine")
    for gain in (0.5, 0.6, 0.7):
        troupe("dub", "demo.HOP", "CAPT001.wav", "--gain", gain, "-o", "out/a.HOP")
    assert names_in(tmp_path / "out") == ["a.HOP", "a.HOP.bak"]

    # Another command may have the wrong -o, so what it replaces is kept, but only the latest of them.
    for line in ("CAPT002", "MATE001", "MATE002"):
        last = (tmp_path / "out/a.HOP").read_bytes()
        troupe("dub", "demo.HOP", "CAPT001.wav", "--as", line, "-o", "out/a.HOP")
        assert contents(tmp_path / "out") | {"a.HOP": 0} == {"a.HOP": 0, "a.HOP.bak": b"mine", "a.HOP.2.bak": last}
    assert (tmp_path / "out/a.HOP").stat().st_mtime <= time.time()


def test_siblings_are_kept_together_with_one_number(troupe, level, tmp_path):
    game = tmp_path / "game"
    before = contents(game)
    (game / "level0_Alpha.dat.bak").write_bytes(b"older")
    troupe(*level)
    assert {name: (game / f"{name}.2.bak").read_bytes() for name in before} == before
    assert before.keys() == {"level0_Alpha.dat", "level0_Alpha.raw"}
    assert all((game / name).read_bytes() != content for name, content in before.items())
    assert (game / "level0_Alpha.dat.bak").read_bytes() == b"older"


@pytest.mark.parametrize("output", ["nope/../demo.HOP", "nope/../link.HOP", "linked/demo.HOP"])
def test_every_way_to_a_file_keeps_its_backup(troupe, old, tmp_path, output):
    (tmp_path / "link.HOP").symlink_to("demo.HOP")
    (tmp_path / "linked").symlink_to(".")
    troupe("dub", "demo.HOP", "CAPT001.wav", "-o", output)
    assert (tmp_path / "demo.HOP.bak").read_bytes() == old != (tmp_path / "demo.HOP").read_bytes()
    assert names_in(tmp_path) == ["CAPT001.wav", "demo.HOP", "demo.HOP.bak", "link.HOP", "linked"]


def test_writing_into_an_archive_is_an_edit_in_place(troupe, examples, tmp_path):
    shutil.copy(examples / "jstudio/landing.szs", tmp_path)
    versions = []
    for wait in (10, 20):
        versions.append((tmp_path / "landing.szs").read_bytes())
        objects = [{"type": "control", "sequence": [{"wait": wait}]}]
        (tmp_path / "x.json").write_text(json.dumps({"schema": "troupe.stb/1", "objects": objects}))
        troupe("convert", "x.json", "-o", "landing.szs/demo.stb")
    assert [(tmp_path / f"landing.szs{ending}").read_bytes() for ending in (".bak", ".2.bak")] == versions


def test_a_linked_archive_in_a_game_folder_keeps_its_backup(troupe, old, tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game/demo.HOP").symlink_to("../demo.HOP")
    assert "kept the old one as demo.HOP.bak" in troupe("dub", "game", "CAPT001.wav", "-o", "game").stdout
    assert (tmp_path / "demo.HOP.bak").read_bytes() == old != (tmp_path / "demo.HOP").read_bytes()


def test_a_link_to_nothing_is_followed_but_not_in_a_circle(troupe, old, tmp_path):
    (tmp_path / "new.json").symlink_to("real.json")
    troupe("convert", "demo.HOP", "-o", "new.json")
    assert (tmp_path / "new.json").is_symlink() and (tmp_path / "real.json").is_file()
    (tmp_path / "loop.json").symlink_to("loop.json")
    assert "circle" in troupe.error("convert", "demo.HOP", "-o", "loop.json")


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can edit another user's file")
def test_root_keeps_the_owner(troupe, old, tmp_path):
    os.chown(tmp_path / "demo.HOP", 1234, 5678)
    troupe(*DUB_IN_PLACE)
    for name in ("demo.HOP", "demo.HOP.bak"):
        assert ((tmp_path / name).stat().st_uid, (tmp_path / name).stat().st_gid) == (1234, 5678)


@pytest.mark.unsanitized
@pytest.mark.parametrize("calls", ["fsync", "/^rename"])
def test_two_runs_on_one_file_lose_nothing(troupe, old, tmp_path, calls):
    """The first run is held up before it takes the lock, or while it holds it."""
    second = ["dub", "demo.HOP", "CAPT001.wav", "--as", "MATE001", "-o", "demo.HOP"]
    troupe("dub", "demo.HOP", "CAPT001.wav", "-o", "both.HOP")
    troupe("dub", "both.HOP", "CAPT001.wav", "--as", "MATE001", "-o", "both.HOP")
    runs = [(start_with_fault(troupe, calls, "delay_enter=1500000", *DUB_IN_PLACE), DUB_IN_PLACE)]
    while not list(tmp_path.glob(".troupe-*")) and runs[0][0].poll() is None:
        time.sleep(0.01)
    runs.append((subprocess.Popen([troupe.path, *second], cwd=tmp_path, stderr=subprocess.PIPE, text=True), second))
    for message, process, command in [(process.communicate()[1], process, command) for process, command in runs]:
        if process.returncode != 0:
            assert "another program changed it" in message and "Run the command again" in message
            troupe(*command)
    for line in ("CAPT001", "MATE001"):
        got, wanted = (troupe("play", name, "--select", line, "--to", "csv") for name in ("demo.HOP", "both.HOP"))
        assert got.stdout == wanted.stdout


@pytest.mark.unsanitized
def test_a_stop_among_the_backups_takes_them_back(troupe, old, tmp_path):
    troupe("extract", "demo.HOP", "-o", "out")
    for name in contents(tmp_path / "out"):
        (tmp_path / "out" / name).write_text(name)
    before = contents(tmp_path)
    assert with_fault(troupe, "/^link", "signal=TERM:when=2", "extract", "demo.HOP", "-o", "out").returncode == 130
    assert contents(tmp_path) == before


@pytest.mark.unsanitized
@pytest.mark.parametrize("when", [1, 2])
def test_running_a_killed_command_again_finishes_it(troupe, level, tmp_path, when):
    shutil.copytree(tmp_path / "game", tmp_path / "whole")
    troupe(*(word.replace("game/", "whole/") for word in level))
    assert with_fault(troupe, "/^rename", f"signal=KILL:when={when}", *level).returncode == -signal.SIGKILL
    assert "Run the same command again" in (tmp_path / "game/level0_Alpha.dat.UNFINISHED.txt").read_text()
    for checked in ("game", "game/level0_Alpha.dat"):
        assert "file.unfinished" in troupe.codes("check", checked, status=1)
    assert "UNFINISHED.txt" in troupe("extract", "game/level0_Alpha.dat", "--select", "x", "-o", "y", status=1).stderr
    assert "earlier run was stopped" in troupe(*level).stderr
    assert contents(tmp_path / "game") == contents(tmp_path / "whole")


def test_a_notice_moves_only_temporary_files(troupe, old, tmp_path):
    (tmp_path / "a.tmp").write_text("a")
    (tmp_path / "x.json.UNFINISHED.txt").write_text(f"{tmp_path}/a.tmp -> {tmp_path}/demo.HOP\n")
    assert "x.json.UNFINISHED.txt: an earlier run" in troupe.error("convert", "demo.HOP", "-o", "x.json")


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

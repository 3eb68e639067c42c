"""A kill or a full disk, while an engine's output is written over an older one."""

import shutil
import signal

import pytest
from test_safe_writing import contents, with_fault

SOUNDS = "sonic/game/system/sounddata"
BANK = f"{SOUNDS}/se/CRIES_BANK06.dat"

# Each job runs once with the first word in place of {}, and is then disturbed as it runs with the second.
JOBS = {
    "subtitles": ("convert sonic/polish.csv --base sonic/game --slot {} -o out", "french german"),
    "zipped subtitles": ("convert sonic/polish.csv --base sonic/game --slot {} -o out/a.zip", "french german"),
    "bank": (f"put {BANK} {SOUNDS}/voice_us/wma/{{}}.adx --as B06_00_00 -o out/a.dat", "0400 0401"),
    "bank's sound": (f"convert {BANK} --select {{}} -o out/a.wav", "B06_00_00 B06_00_01"),
    "Mac level": ("convert oni/{}.oni oni/TXMPrivet_head.oni --layout mac -o out/level0_A.dat", "TRACrivet ONCCrivet"),
    "patched level": ("put level0_A.dat oni/TRAMrivet_{}.oni --as TRAMnew -o out/level0_A.dat", "kick wave"),
    "package": ("convert oni/TRAMrivet_{0}.oni --as TRAMa --creator {0} --to mod -o out/24000A", "kick wave"),
    "zipped package": ("convert oni/TRAMrivet_{}.oni --to mod -o out/24000A.zip", "kick wave"),
    "new scene": ("convert jstudio/landing.szs --stage jstudio/world --add {} -o out", "one two"),
    "staged scene": ("convert jstudio/landing.szs --stage jstudio/world --only {} -o out/a.glb", "ground map"),
    "model": ("convert jstudio/world/user/Kando/{}/arc.szs -o out/a.glb", "ufo map/forest"),
    "list of scenes": ("convert jstudio/demos.txt --to {} -o out/a.txt", "json txt"),
    "clip": ("convert jstudio/world/user/Kando/piki/pikis.szs --select {} -o out/a.bck", "walk bow"),
    "Sonic dub": ("dub voice.wav --game sonic --as 400 --rate {} -o out/MyDub", "8000 9000"),
    "zipped Sonic dub": ("dub voice.wav --game sonic --as {} -o out/MyDub.zip", "400 403"),
    "texture pack": ("convert sonic/game/system/{}.PVM -o out", "SONIC MILES"),
    "texture archive": ("convert sonic/game/system/{}.PVM -o out/a.pvm.prs", "SONIC MILES"),
    "avatar": ("lipsync voice.wav --base avatar/dot.vrm --fps {} -o out/a.glb", "24 30"),
    "mouth shapes": ("lipsync voice.wav --to {} -o out/a.txt", "tsv dat"),
}


def kept(folder):
    """A killed run leaves its hidden temporary files, and a finished one may leave backups."""
    return {name: data for name, data in contents(folder).items() if ".troupe-" not in name and name[-4:] != ".bak"}


@pytest.mark.unsanitized
@pytest.mark.parametrize("job", JOBS)
def test_the_old_output_stays_whole(troupe, examples, tmp_path, job):
    for folder in ("oni", "jstudio", "sonic", "avatar"):
        (tmp_path / folder).symlink_to(examples / folder)
    shutil.copy(examples / "sonic/voices/0002.wav", tmp_path / "voice.wav")
    troupe("convert", "oni/TRAMrivet_idle.oni", "-o", "level0_A.dat")
    out, (command, words) = tmp_path / "out", JOBS[job]
    first, second = (command.format(word).split() for word in words.split())
    troupe(*first)
    old = contents(out)

    full = with_fault(troupe, "write", "error=ENOSPC:when=1", *second)
    assert (full.returncode, "No space left on device" in full.stderr) == (1, True), full.stderr
    assert contents(out) == old
    assert with_fault(troupe, "write", "signal=KILL", *second).returncode == -signal.SIGKILL
    assert kept(out) == old

    # Killed among its renames, it leaves each file whole, and the next run finishes the set.
    assert with_fault(troupe, "/^rename", "signal=KILL:when=2", *second).returncode in (0, -signal.SIGKILL)
    stopped = kept(out)
    troupe(*second)
    new = kept(out)
    assert new != old
    assert [name for name in old if stopped[name] not in (old[name], new[name])] == []
    assert [name for name in new if "UNFINISHED" in name] == []

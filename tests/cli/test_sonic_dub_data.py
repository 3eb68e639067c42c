"""`info` and `check` on the data file of a Sonic Adventure dub. tests/sadx gives the same files to the DLL."""

import json
import shutil
import subprocess

import pytest
from support.sonic_dub_data import ANGRY, BAD_FILES, NOBODY, TAILS, data_file, file_of_size, voice
from test_limits import cap_memory


def test_info_counts_the_voices_of_each_mouth(troupe, root):
    fixture = root / "tests/fixtures/sonic/sonic-dub-1.bin"
    described = troupe.json("info", fixture)["files"][0]
    assert (described["format"], described["version"], described["voices"]) == ("sonic-dub", 1, 3)
    assert [tuple(row.values()) for row in described["mouths"]] == [
        ("japanese", "tikal", 1, 1),
        ("english", "sonic", 1, 0),
        ("english", None, 1, 0),
    ]
    assert "version 1, with 3 voices" in troupe("info", fixture).stdout


@pytest.mark.parametrize(
    ("voices", "codes"),
    [
        ([], ["sonic-dub.empty"]),
        ([voice(speaker=TAILS, steps=([], [(4, 14)], []))], ["sonic-dub.no-steps"]),
        ([voice(mood=ANGRY, steps=([], [(4, 14)], [])), voice(401, mood=ANGRY, steps=([(4, 7)], [], []))], []),
        ([voice(speaker=NOBODY)], []),
    ],
)
def test_check_warns_of_mouths_that_would_not_move(troupe, tmp_path, voices, codes):
    (tmp_path / "a.bin").write_bytes(data_file(*voices))
    assert troupe.codes("check", "a.bin") == codes
    assert f"with {len(voices) or '0'} voice" in troupe("info", "a.bin").stdout


def test_what_the_dll_refuses_is_an_error(troupe, tmp_path):
    causes = {f"{name}.bin": cause for name, (_, _, cause) in BAD_FILES.items() if cause}
    for name in causes:
        (tmp_path / name).write_bytes(BAD_FILES[name.removesuffix(".bin")][0])
    findings = troupe.json("check", *causes, status=1)["findings"]
    assert len(findings) == len(causes)
    for finding in findings:
        assert finding["severity"] == "error"
        assert causes[finding["file"]] in finding["message"]
    assert "newer.bin: this dub's data has version 2" in troupe.error("info", "newer.bin")


@pytest.mark.unsanitized
def test_a_lone_data_file_costs_no_search_of_its_folder(troupe, root, tmp_path):
    shutil.copy(root / "tests/fixtures/sonic/sonic-dub-1.bin", tmp_path)
    for place in ("downloads/a.txt", "SYSTEM/SoundData/VOICE_US/WMA/0400.wav"):
        (tmp_path / place).parent.mkdir(parents=True)
        (tmp_path / place).touch()
    command = ["strace", "-f", "-e", "trace=openat", troupe.path, "info", "sonic-dub-1.bin", "--json"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "SoundData" in done.stderr
    assert "downloads" not in done.stderr
    assert "SYSTEM/SoundData/VOICE_US/WMA/0400.wav" in [line["file"] for line in json.loads(done.stdout)["lines"]]


@pytest.mark.unsanitized
def test_the_largest_file_is_16_mb(troupe, tmp_path):
    (tmp_path / "full.bin").write_bytes(file_of_size(16 << 20))
    (tmp_path / "over.bin").write_bytes(file_of_size((16 << 20) + 1))
    report = json.loads(troupe("info", "full.bin", "--json", preexec_fn=cap_memory).stdout)
    assert [line["steps"] for line in report["lines"]] == [None] * 140
    assert "past troupe's limit of 16777216" in troupe.error("info", "over.bin")


@pytest.mark.unsanitized
def test_a_dubs_lines_are_played_for_at_most_500_000_ticks(troupe, examples, tmp_path):
    for name, count in {"full.bin": 5000, "over.bin": 5001}.items():
        (tmp_path / name).write_bytes(data_file(voice(steps=([(100, 4 + i % 2) for i in range(count)], [], []))))
    head = examples / "sonic/pip.sa1mdl"
    troupe("convert", "full.bin", head, "-o", "a.glb", preexec_fn=cap_memory)
    assert "over.bin: 500100 ticks in a dub's lines is past" in troupe.error("convert", "over.bin", head, "-o", "b.glb")

"""Takes become a Sonic Adventure mod. Voices 400, 403 and 411 are Sonic's, 412 is Eggman's, and 417 is Tails'."""

import csv
import io
import shutil
import struct
import subprocess
import wave
import zipfile
import zlib
from types import SimpleNamespace

import numpy as np
import pytest
from evilengine_reference import syllables, write_wav
from support.sheets import read_rows, translate
from test_dubbing_scripts import Page

RATE = 12000
US, JP = "system/sounddata/voice_us/wma", "system/sounddata/voice_jp/wma"
FACES = [None, "sonic", "tails", "knuckles", "amy", "tikal"]
DUB = ("dub", "takes", "--game", "sonic")


def read_data(path):
    """The entries of a data file, by language and number, as docs/formats/sonic-dub.md lays them out."""
    data = path.read_bytes()
    assert struct.unpack_from("<8sII", data) == (b"SADXDUB\x1a", 1, zlib.crc32(data[16:]))
    at = 18 + struct.unpack_from("<H", data, 16)[0] + 2
    entries = {}
    for _ in range(struct.unpack_from("<H", data, at - 2)[0]):
        number, milliseconds, language, face, policy, mood = struct.unpack_from("<HHBBBB", data, at)
        at += 8
        lists = []
        for _ in range(3):
            end = at + 2 + 2 * struct.unpack_from("<H", data, at)[0]
            lists.append(list(struct.iter_unpack("bb", data[at + 2 : end])))
            at = end
        entries[number if language else f"jp {number}"] = SimpleNamespace(
            milliseconds=milliseconds, face=FACES[face], how=(policy, mood), steps=lists
        )
    assert at == len(data)
    return entries


def read_wav(path):
    with wave.open(str(path)) as sound:
        assert sound.getsampwidth() == 2
        samples = np.frombuffer(sound.readframes(sound.getnframes()), "<i2")
        return sound.getframerate(), samples.reshape(-1, sound.getnchannels()).squeeze()


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())


@pytest.fixture
def record(tmp_path):
    def record(name, seconds=1, folder="takes", level=9000):
        samples = syllables(RATE, seconds, level + zlib.crc32(name.encode()) % 99)
        write_wav(tmp_path / folder / name, RATE, samples)
        return samples

    return record


@pytest.fixture
def entries(tmp_path):
    return lambda mod="MyDub": read_data(tmp_path / mod / "troupe-dub.bin")


@pytest.fixture
def game(record):
    """Each of its lines lasts two seconds. Voice 40 is in no cutscene."""
    for number in (40, 400, 403, 411, 412):
        record(f"{number:04}.wma", 2, f"SADX/{US}", 3000)
    return "SADX"


def test_takes_become_a_whole_mod(troupe, record, entries, tmp_path):
    takes = {400: record("0400.wav"), 412: record("Eggman - 0412 final.wav", 2), 417: record("417.wav", 2 / 3)}
    done = troupe(*DUB, "-o", "MyDub")
    assert done.stderr == ""
    assert "have not been run in the game" in done.stdout
    assert "troupe-dub-log.txt" in done.stdout

    mod = contents(tmp_path / "MyDub")
    assert set(mod) == {"mod.ini", "troupe-dub.dll", "troupe-dub.bin", *(f"{US}/{n:04}.wav" for n in takes)}
    assert {"Name=MyDub", "DLLFile=troupe-dub.dll"} <= set(mod["mod.ini"].decode().splitlines())
    assert mod["troupe-dub.dll"].startswith(b"MZ")
    for number, samples in takes.items():
        rate, stored = read_wav(tmp_path / f"MyDub/{US}/{number:04}.wav")
        assert (rate, stored.tolist()) == (RATE, samples.tolist())
    lines = entries()
    assert {n: (line.face, line.milliseconds) for n, line in lines.items()} == {
        400: ("sonic", 1000),
        412: (None, 2000),
        417: ("tails", 667),
    }
    assert lines[412].steps == [[], [], []]
    for steps, own in zip(lines[400].steps, [{4, 5, 6, 7}, {13, 14, 15}, {16, 17}], strict=True):
        assert abs(sum(ticks for ticks, _ in steps) - 30) <= 3
        assert own & {face for _, face in steps}

    troupe(*DUB, "-o", "MyDub")
    assert contents(tmp_path / "MyDub") == mod
    assert troupe.codes("check", "MyDub") == []


def test_the_steps_are_those_of_lipsync_for_the_speaker_and_each_mood(troupe, examples, entries):
    voice = examples / "sonic/voices/0001.wav"
    troupe("dub", voice, "--game", "sonic", "--as", "417", "-o", "MyDub")
    for mood, steps in zip(("neutral", "angry", "happy"), entries()[417].steps, strict=True):
        planned = troupe.json("lipsync", voice, "--character", "tails", "--mood", mood)["steps"]
        assert [list(step) for step in steps] == planned


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("Sonic 400 take 2.wav", "0400"),
        ("0040_3.wav", "0040"),
        ("0400/2.wav", "0400"),
        ("0400 take 001.wav", "0400"),
        ("2024-05-31 0400.wav", "0400"),
        ("0400 31.5.2024.wav", "0400"),
        ("2024.wav", "2024"),
    ],
)
def test_a_voice_s_number_is_found_in_a_longer_name(troupe, record, name, line):
    record(name, 0.2)
    assert [found["name"] for found in troupe.json(*DUB, "--dry-run")["lines"]] == [line]


def test_all_that_is_wrong_with_the_takes_is_named_and_the_mod_is_untouched(troupe, record, entries, tmp_path):
    record("0400.wav")
    troupe(*DUB, "-o", "MyDub")
    before = contents(tmp_path / "MyDub")
    for name in ("0400.wav", "2049.wav", "hello.wav", "7.wav", "0403.wav", "0403 take 2.wav", "0411 0412.wav"):
        record(name, 1 / 3)
    write(tmp_path / "takes/0417.wav", b"RIFF....WAVEjunk")
    message = troupe.error(*DUB, "-o", "MyDub")
    for cause in ('no voice "2049"', 'number in "hello"', "as 0007", "--pick", '"0411" or "0412"', "takes/0417.wav: "):
        assert cause in message
    assert contents(tmp_path / "MyDub") == before

    report = troupe.json(*DUB, "--skip-unmatched", "--pick", "newest", "-o", "MyDub")
    assert len(report["skipped"]) == 5
    assert report["not_chosen"] == [{"take": "takes/0403.wav", "name": "0403"}]
    assert set(entries()) == {400, 403}


@pytest.mark.parametrize(("samples", "cause"), [(0, "holds no audio"), (301 * 4000, "lasts over 300 s")])
def test_a_take_that_fails_late_leaves_nothing_behind(troupe, record, tmp_path, samples, cause):
    record("0400.wav")
    write_wav(tmp_path / "takes/0412.wav", 4000, np.zeros(samples))
    assert cause in troupe.error(*DUB, "-o", "MyDub")


def test_a_long_voice_gets_the_longest_wait_that_the_game_can_store(troupe, entries, tmp_path):
    write_wav(tmp_path / "takes/0412.wav", 4000, np.zeros(40 * 4000))
    troupe(*DUB, "-o", "MyDub")
    assert entries()[412].milliseconds == 32767
    assert troupe.codes("check", "MyDub") == []


def test_later_takes_join_the_earlier_lines_in_a_folder_and_in_a_zip(troupe, record, entries, tmp_path):
    record("0400.wav")
    record("0403.wav")
    record("0403.wav", 2, "later")
    record("0411.wav", 1, "later")
    for output in ("MyDub", "MyDub.zip"):
        troupe(*DUB, "--policy", "always", "-o", output)
        if output.endswith("zip"):
            with zipfile.ZipFile(tmp_path / output, "a") as mod:
                mod.writestr("read me.txt", "Hello")
        assert troupe.json("dub", "later", "--game", "sonic", "-o", output)["progress"]["lines_done"] == 3
        troupe("dub", "later/0411.wav", "--game", "sonic", "--voices", "japanese", "-o", output)
    assert {n: (line.milliseconds, line.how[0]) for n, line in entries().items()} == {
        400: (1000, 1),
        403: (2000, 1),
        411: (1000, 0),
        "jp 411": (1000, 0),
    }
    folder = {f"MyDub/{name}": data for name, data in contents(tmp_path / "MyDub").items() if ".bak" not in name}
    assert f"MyDub/{JP}/0411.wav" in folder
    with zipfile.ZipFile(tmp_path / "MyDub.zip") as mod:
        assert sorted(mod.namelist()) == sorted([*folder, "read me.txt"])
        assert {name: mod.read(name) for name in folder} == folder


@pytest.mark.unsanitized
def test_a_zip_too_large_for_memory_has_the_same_voices_as_a_folder(troupe, tmp_path):
    """Nobody's face is in voices 1730 and on. Each of the long labels makes 10 MB."""
    write_wav(tmp_path / "takes/day.wav", 96000, syllables(96000, 53))
    write(tmp_path / "takes/day.txt", "".join(f"{i / 10}\t{52 + i / 10}\t{1730 + i}\n" for i in range(7)))
    for output in ("MyDub", "MyDub.zip"):
        troupe(*DUB, "--rate", 96000, "-o", output)
    with zipfile.ZipFile(tmp_path / "MyDub.zip") as mod:
        assert {name.removeprefix("MyDub/"): mod.read(name) for name in mod.namelist()} == contents(tmp_path / "MyDub")


def test_labels_trimming_and_the_rate(troupe, entries, tmp_path):
    silence = np.zeros(RATE)
    write_wav(
        tmp_path / "takes/day.wav", RATE, np.concatenate([silence, syllables(RATE, 1), silence, syllables(RATE, 2)])
    )
    write(tmp_path / "takes/day.txt", "0\t2.9\tSonic 0400\n3\t5\t417\n9\t10\t0403\n")
    assert "past the recording's end" in troupe.error(*DUB, "-o", "MyDub")
    troupe(*DUB, "--trim", "--rate", 8000, "--skip-unmatched", "-o", "MyDub")
    rate, samples = read_wav(tmp_path / f"MyDub/{US}/0400.wav")
    assert rate == 8000
    assert 1 < len(samples) / rate < 1.3
    assert entries()[400].milliseconds == pytest.approx(len(samples) / 8, abs=1)
    assert set(entries()) == {400, 417}


def test_speech_is_stored_with_one_channel_and_other_sounds_with_two(troupe, tmp_path):
    (tmp_path / "takes").mkdir()
    for number in ("0400", "1730"):
        with wave.open(str(tmp_path / f"takes/{number}.wav"), "wb") as sound:
            sound.setparams((2, 2, 96000, 0, "NONE", ""))
            sound.writeframes(syllables(96000, 0.5).astype("<i2").tobytes())
    troupe(*DUB, "-o", "MyDub")
    stored = [read_wav(tmp_path / f"MyDub/{US}/{number}.wav") for number in ("0400", "1730")]
    assert [(rate, samples.shape) for rate, samples in stored] == [(48000, (12000,)), (48000, (12000, 2))]


def test_the_work_list_directs_each_line(troupe, record, entries, tmp_path):
    for number in (40, 400, 403, 411, 412):
        record(f"{number:04}.wav", 1 / 3)
    write(
        tmp_path / "takes/list.csv",
        "Name;Policy;Mood\r\n40;Always ;\r\n400;;ANGRY\r\n403;off;\r\n412;always;\r\nx;;\r\n",
    )
    assert troupe.codes(*DUB, "--mood", "happy", "-o", "MyDub") == ["dub.no-mouth"]
    assert {n: (line.face, line.how) for n, line in entries().items()} == {
        40: ("sonic", (1, 3)),
        400: ("sonic", (0, 2)),
        403: (None, (0, 0)),
        411: ("sonic", (0, 3)),
        412: (None, (0, 0)),
    }

    # A list alone changes lines that the mod has, and a new take with an empty cell starts afresh.
    write(tmp_path / "later/list.csv", "name,policy,mood\n0403,always,\n0400,,\n0040,,\n0417,off,\n")
    troupe("dub", "later/list.csv", "--game", "sonic", "-o", "MyDub")
    assert [entries()[n].how for n in (40, 400, 403)] == [(1, 3), (0, 2), (1, 0)]
    record("0040.wav", 1 / 3, "later")
    troupe("dub", "later", "--game", "sonic", "-o", "MyDub")
    assert [entries()[n].how for n in (40, 400)] == [(0, 0), (0, 2)]

    troupe("dub", "MyDub", "--game", "sonic", "--select", "400", "--policy", "always", "-o", "MyDub")
    assert [entries()[n].how for n in (40, 400)] == [(0, 0), (1, 2)]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("name,mood\n0400,angy\n", 'list.csv:2: no mood "angy"; did you mean "angry"'),
        ("name,policy\n0400,off\n400,always\n", "list.csv:3: another row has another policy for 0400"),
        ("name,policy\n9999,off\n", 'no voice "9999"'),
        ("name,policy\n,off\n", "no line's name"),
        ("name,mood,mood\n0400,angry,happy\n", 'two columns are named "mood"'),
    ],
)
def test_a_wrong_cell_is_named(troupe, record, tmp_path, rows, cause):
    record("0400.wav", 0.2)
    write(tmp_path / "takes/list.csv", rows)
    assert cause in troupe.error(*DUB, "-o", "MyDub")


def test_a_line_gets_its_original_back(troupe, game, record, entries, tmp_path):
    record("0400.wav")
    record("0403.wav")
    for output in ("MyDub", "MyDub.zip"):
        troupe(*DUB, "-o", output)
    write(tmp_path / "takes/list.csv", "name,take\n400,original\n411,original\n")
    assert f"MyDub/{US}/0400.wav: the work list keeps the original" in troupe.error(*DUB, "-o", "MyDub")
    troupe("dub", game, "takes", "-o", "MyDub")
    assert (tmp_path / f"MyDub/{US}/0400.wav").read_bytes() == (tmp_path / f"SADX/{US}/0400.wma").read_bytes()
    assert set(entries()) == {403}
    troupe(*DUB, "-o", "MyDub.zip")
    with zipfile.ZipFile(tmp_path / "MyDub.zip") as mod:
        assert [name for name in mod.namelist() if name.endswith("wav")] == [f"MyDub/{US}/0403.wav"]


def decibels(path):
    samples = read_wav(path)[1].astype(float)
    return 10 * np.log10(np.mean(samples**2))


def test_the_game_sets_the_loudness_and_the_pace(troupe, game, record, entries, tmp_path):
    for name, seconds in {"0400": 2 + 1 / 3, "0403": 4, "0411": 1, "0040": 4, "0417": 1}.items():
        record(f"{name}.wav", seconds)

    def warnings(*options):
        findings = troupe.json("dub", game, "takes", *options, "-o", "MyDub")["findings"]
        return {(item["file"], item["code"]): item["message"] for item in findings if "much" not in item["code"]}

    found = warnings()
    late, early = ("takes/0403.wav", "dub.holds-up"), ("takes/0411.wav", "dub.outruns")
    assert set(found) == {late, early, ("SADX", "dub.loudness-unmatched")}
    assert "2.0 s late" in found[late]
    assert "1.0 s early" in found[early]
    stored = tmp_path / f"MyDub/{US}/0403.wav"
    assert decibels(stored) == pytest.approx(decibels(tmp_path / f"SADX/{US}/0403.wma"), abs=0.5)

    found = warnings("--fit", "--keep-loudness")
    assert set(found) == {late}
    assert "1.25 times" in found[late]
    assert decibels(stored) == pytest.approx(decibels(tmp_path / "takes/0403.wav"), abs=1)
    lengths = {n: line.milliseconds for n, line in entries().items()}
    assert lengths == pytest.approx({400: 2000, 403: 3200, 411: 2000, 40: 4000, 417: 1000}, abs=20)
    assert sum(ticks for ticks, _ in entries()[411].steps[0]) <= 33


def test_a_damaged_stock_voice_matters_only_to_its_own_line(troupe, game, record, tmp_path):
    write(tmp_path / f"SADX/{US}/0403.wma", b"RIFF....WAVEjunk")
    record("0400.wav", 2)
    assert troupe.codes("dub", game, "takes", "--dry-run") == []
    assert "script.old-line-unread" in troupe.codes("convert", game, "--to", "script", "--select", "sonic", "-o", "s")
    record("0403.wav", 2)
    assert "0403.wma" in troupe.error("dub", game, "takes", "-o", "MyDub")


def test_the_review_has_the_same_warnings_and_page_as_any_dub(troupe, game, record, tmp_path):
    record("0401.wav", 2, "earlier")
    troupe("dub", "earlier", "--game", "sonic", "-o", "MyDub")
    write_wav(tmp_path / "takes/0400.wav", RATE, np.zeros(2 * RATE))
    write_wav(tmp_path / "takes/0403.wav", RATE, np.clip(syllables(RATE, 2, 90000), -32768, 32767))
    codes = troupe.codes("dub", game, "takes", "--report", "review.html", "-o", "MyDub")
    assert codes == ["dub.silent", "dub.clipped"]
    sounds = contents(tmp_path / "review_files")
    assert set(sounds) == {"old/0400.wav", "old/0403.wav", "new/0400.wav", "new/0401.wav", "new/0403.wav"}
    assert sounds["new/0403.wav"] == (tmp_path / f"MyDub/{US}/0403.wav").read_bytes()
    page = (tmp_path / "review.html").read_text()
    assert all(f"review_files/{name}" in page for name in sounds)
    assert "it is clipped" in page


def rows_of(path):
    return {row["name"]: row for row in read_rows(path)}


def test_scripts_need_no_game_and_keep_what_was_typed(troupe, game, record, entries, tmp_path):
    assert troupe.codes("convert", "--game", "sonic", "--to", "script", "-o", "takes") == ["script.no-words"]
    sheet = tmp_path / "takes/Sonic/Sonic.csv"
    rows = rows_of(sheet)
    assert len(rows) == 303
    assert [rows["0414"][key] for key in ("level", "conversation", "seconds")] == ["Sonic's story", "EV0003", ""]
    assert "0.0 s" not in sheet.with_suffix(".html").read_text()

    # A spreadsheet drops the zeros in front.
    rows["0400"].update(name="400", policy="always", mood="happy")
    with sheet.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([rows["0400"].keys(), *(row.values() for row in rows.values())])
    troupe("convert", game, "--to", "script", "-o", "takes")
    assert [rows_of(sheet)["0400"][key] for key in ("seconds", "policy", "mood")] == ["2.00", "always", "happy"]
    assert (tmp_path / "takes/Eggman/original/0412.wav").exists()

    assert "no take" in troupe.error("dub", "takes", "--game", "sonic", "-o", "MyDub")
    record("0400.wav", 2, "takes/Sonic")
    for first in ([game], ["--game", "sonic"]):
        troupe("dub", *first, "takes", "-o", "MyDub")
        assert {n: line.how for n, line in entries().items()} == {400: (1, 3)}


def test_an_export_is_not_chosen_over_a_take(troupe, game, record, tmp_path):
    write(tmp_path / "takes/0400.wav", (tmp_path / f"SADX/{US}/0400.wma").read_bytes())
    record("0400 mine.wav", 2)
    assert [line["take"] for line in troupe.json("dub", game, "takes", "--dry-run")["lines"]] == ["takes/0400 mine.wav"]


INI = "Name=Мой мод\r\n; mine\r\n{}\r\n[IgnoreFiles]\r\na.pvm=true\r\n"


@pytest.fixture
def voice_mod(record, tmp_path):
    """Like some real mods, it has WAV under another extension, and its own spelling of the folders."""
    record("0400.adx", 1, "Old/SYSTEM/SoundData/voice_us/wma")
    record("0417.wav", 1, "Old/SYSTEM/SoundData/voice_jp/wma")
    record("0403.wav", 1, "Old/SYSTEM/SoundData/bgm/wma")
    write(tmp_path / "Old/mod.ini", INI.format("").encode("cp1251"))
    return contents(tmp_path / "Old")


@pytest.mark.parametrize("output", ["Old", "./Old/", "New"])
def test_a_voice_mod_gets_mouths_and_keeps_all_that_it_had(troupe, voice_mod, entries, tmp_path, output):
    for _ in range(2):
        troupe("dub", "Old", "--game", "sonic", "-o", output)
    mod = contents(tmp_path / output)
    assert mod.pop("mod.ini.bak", voice_mod["mod.ini"]) == voice_mod["mod.ini"]
    assert {name: data for name, data in mod.items() if not name.startswith("troupe-dub")} == voice_mod | {
        "mod.ini": INI.format("DLLFile=troupe-dub.dll\r\n").encode("cp1251")
    }
    assert {n: line.face for n, line in entries(output).items()} == {400: "sonic", "jp 417": "tails"}


def test_a_take_replaces_a_mod_s_voice_under_any_extension(troupe, voice_mod, record, entries, tmp_path):
    record("0400.wav", 2)
    take = (tmp_path / "takes/0400.wav").read_bytes()
    troupe("dub", "Old", "takes", "--game", "sonic", "-o", "New")
    assert contents(tmp_path / "New/SYSTEM/SoundData/voice_us/wma") == {"0400.wav": take}
    troupe("dub", "Old", "--game", "sonic", "-o", "New")
    assert sorted(contents(tmp_path / "New/SYSTEM/SoundData/voice_us/wma")) == ["0400.wav", "0400.wav.bak"]
    assert entries("New")[400].milliseconds == 1000

    assert "0417.wav" in troupe(*DUB, "-o", "Old").stdout
    assert contents(tmp_path / "Old/SYSTEM/SoundData/voice_us/wma") == {
        "0400.adx": take,
        "0400.adx.bak": voice_mod["SYSTEM/SoundData/voice_us/wma/0400.adx"],
    }


def test_a_mod_s_own_voices_are_fitted_only_if_that_is_asked_for(troupe, game, voice_mod, record, tmp_path):
    record("0400.wav", 1, "Old/SYSTEM/SoundData/voice_us/wma")
    record("3000.wav", 1, "Old/SYSTEM/SoundData/voice_us/wma")
    codes = troupe.codes("dub", game, "Old", "-o", "Same")
    assert {"dub.outruns", "dub-mod.voice-twice", "dub-mod.unknown-voice"} <= set(codes)
    assert contents(tmp_path / "Same/SYSTEM") == contents(tmp_path / "Old/SYSTEM")
    troupe("dub", game, "Old", "--fit", "-o", "Fitted")
    assert len(read_wav(tmp_path / "Fitted/SYSTEM/SoundData/voice_us/wma/0400.wav")[1]) == 2 * RATE


def test_a_mod_with_a_dll_of_its_own_gets_a_second_mod(troupe, voice_mod, entries, tmp_path):
    write(tmp_path / "Old/mod.ini", "Name=Old\nDLLFile=mine.dll\n")
    assert "Give -o a new folder" in troupe.error("dub", "Old", "--game", "sonic", "-o", "Old")
    assert "Enable both" in troupe("dub", "Old", "--game", "sonic", "-o", "Mouths").stdout
    mod = contents(tmp_path / "Mouths")
    assert {name for name in mod if "/" in name} == {name for name in voice_mod if "voice" in name}
    assert b"mine" not in mod["mod.ini"]
    assert len(entries("Mouths")) == 2


def test_a_mod_s_name_stays_text(troupe, record, tmp_path):
    record("0412.wav", 0.2)
    name = "Dub 1.0; [a]=\\\nDLLFile=x"
    for _ in range(2):
        troupe(*DUB, "-o", name)
    lines = (tmp_path / name / "mod.ini").read_text().splitlines()
    assert sorted(line.split("=")[0] for line in lines) == ["DLLFile", "Description", "Name", "Version"]
    assert any(line.startswith("Name=Dub 1.0\\; [a]=\\\\") for line in lines)


def test_a_mod_among_the_takes_is_no_take(troupe, record, tmp_path):
    record("0400.wav")
    for _ in range(2):
        assert troupe.codes(*DUB, "-o", "takes/MyDub") == []
    assert troupe.codes(*DUB, "-o", "Other") == ["input.left-out"]
    (tmp_path / "takes/0400.wav").unlink()
    assert "name the mod's own folder" in troupe.error(*DUB, "-o", "Other")


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("takes -o X", 2, "--game sonic"),
        ("takes --game sonic -o X.iso", 2, "a folder or a .zip"),
        ("takes --game sonic -o Old/mod.ini", 2, "a folder or a .zip"),
        ("takes --game sonic --to wav -o X", 2, "a folder or a .zip"),
        ("takes --game sonic -o Old/SYSTEM/SoundData/voice_us/wma/0400.adx", 2, "must name a folder"),
        ("takes --game sonic -o Steam", 2, "the game's own folder"),
        ("takes --game sonic -o Wide", 1, "Save it as UTF-8"),
        ("GAME/sonic.exe --game sonic -o X", 2, "the takes are missing"),
        ("takes --game sonic --text takes/0400.wav -o X", 2, "give the game's folder"),
        ("takes --game sonic --select 400 -o X", 2, "no mod is given"),
        ("takes --game sonic --keep-loudness --match-loudness -o X", 2, "not both"),
        ("takes --game sonic -o GAME", 2, "the game's own folder"),
        ("GAME --game sonic -o X", 2, "the takes are missing"),
        ("takes GAME --game sonic -o X", 2, "give it first"),
        ("Old Old --game sonic -o X", 2, "both mods"),
        ("Old --game sonic --select 401 -o X", 1, 'no English voice "401"'),
        ("Empty --game sonic -o X", 1, "this mod has no voices"),
        ("takes --game sonic -o Empty", 1, "Delete that file"),
        ("takes --game sonic -o Empty/mod.zip", 1, "the zip is damaged"),
    ],
)
def test_a_step_that_was_forgotten_is_named(troupe, voice_mod, record, examples, tmp_path, command, status, cause):
    record("0400.wav", 0.2)
    for name in ("mod.ini", "troupe-dub.bin", "mod.zip"):
        write(tmp_path / "Empty" / name, "Name=Empty\n")
    write(tmp_path / "Steam/Sonic Adventure DX.exe", "MZ")
    write(tmp_path / "Wide/mod.ini", "Name=Wide\n".encode("utf-16"))
    write(tmp_path / "GAME/sonic.exe", (examples / "sonic/game/sonic.exe").read_bytes())
    assert cause in troupe.error("dub", *command.split(), status=status)


def test_fitting_and_subtitles_need_the_game(troupe, record, tmp_path):
    record("0400.wav", 0.2)
    for option, *value in (["--fit"], ["--match-loudness"], ["--subtitles", "german"]):
        (finding,) = troupe.json(*DUB, option, *value, "--dry-run", "-o", "a.zip")["findings"]
        assert (finding["file"], finding["code"]) == (option, "dub.no-game")
    assert not (tmp_path / "a.zip").exists()


@pytest.mark.parametrize(
    ("name", "content", "code"),
    [
        ("mod.ini", None, "not-loaded"),
        ("mod.ini", "Name=A\n", "not-loaded"),
        ("troupe-dub.dll", None, "not-loaded"),
        ("troupe-dub.dll", "MZ", "other-dll"),
        (f"{US}/0400.wav", None, "voice-missing"),
        (f"{US}/0400.wav", 2, "stale"),
        (f"{US}/0411.wav", 1, "not-planned"),
        (f"{US}/0400.ogg", 1, "voice-twice"),
        (f"{US}/0400.wav", "junk", "voice-unread"),
        ("mod.ini", "Name=A\nDLLFile=a.dll\n", "not-loaded"),
    ],
)
def test_check_finds_what_a_mod_has_lost_and_dub_mends_it(troupe, record, tmp_path, name, content, code):
    record("0400.wav")
    record("0412.wav")
    troupe(*DUB, "-o", "MyDub")
    if content is None:
        (tmp_path / "MyDub" / name).unlink()
    elif isinstance(content, int):
        record(name, content, "MyDub")
    else:
        write(tmp_path / "MyDub" / name, content)
    (finding,) = troupe.json("check", "MyDub", status=int(code == "not-loaded"))["findings"]
    assert finding["code"] == f"dub-mod.{code}"
    if "troupe dub" in finding["fix"]:
        troupe("dub", "MyDub", "--game", "sonic", "-o", "MyDub")
        assert troupe.codes("check", "MyDub") == []


def test_a_dub_s_lines_are_listed_played_and_exported(troupe, record, entries, examples, tmp_path, validate_gltf):
    record("0412.wav")
    record("0417.wav")
    troupe(*DUB, "--mood", "angry", "-o", "MyDub")
    eggman, tails = troupe.json("info", "MyDub")["lines"]
    assert [eggman[key] for key in ("speaker", "policy")] == ["eggman", "off"]
    assert [tails[key] for key in ("speaker", "mood", "file")] == ["tails", "angry", f"MyDub/{US}/0417.wav"]
    assert [tuple(step) for step in tails["steps"]["happy"]] == entries()[417].steps[2]

    for options, steps in [((), entries()[417].steps[1]), (("--mood", "happy"), entries()[417].steps[2])]:
        troupe("play", "MyDub", "--select", "0417", *options, "-o", "face.csv")
        with (tmp_path / "face.csv").open() as file:
            ticks = list(csv.DictReader(file))
        expected = [face for length, face in steps for _ in range(length)]
        assert [float(tick["face/to"]) for tick in ticks[: len(expected)]] == expected
        assert "voice/opening" in ticks[0]
    assert "--select" in troupe.error("play", "MyDub", status=2)
    assert troupe.json("convert", "MyDub", examples / "sonic/pip.sa1mdl", "-o", "talk.glb")["clips"] == 2
    validate_gltf(tmp_path / "talk.glb")


def test_a_stored_work_list_still_directs(troupe, record, entries, root, tmp_path):
    for name in ("0400 take 1.wav", "0400 take 2.wav", "0403.wav", "0411.wav"):
        record(name, 0.5 if "2" in name else 0.25)
    shutil.copy(root / "tests/fixtures/sonic/work-list-1.csv", tmp_path / "takes")
    troupe(*DUB, "-o", "MyDub")
    assert {n: (line.face, line.milliseconds, line.how) for n, line in entries().items()} == {
        400: ("sonic", 500, (1, 2)),
        403: (None, 250, (0, 0)),
    }


def test_a_translation_joins_the_dub_and_its_words_stay_text(troupe, record, entries, examples, tmp_path):
    game, words = examples / "sonic/game", '=1+1; <b>"¿Qué?"</b>'
    troupe("convert", game, "--to", "text", "-o", "text.csv")
    translate(tmp_path / "text.csv", {read_rows(tmp_path / "text.csv")[0]["id"]: words})
    troupe("convert", game, "--to", "script", "--select", "sonic", "--text", "text.csv", "-o", "scripts")
    assert rows_of(tmp_path / "scripts/Sonic/Sonic.csv")["0400"]["translation"] == "'" + words
    record("0400.wav")
    troupe("dub", game, "takes", "--text", "text.csv", "--report", "review.html", "-o", "MyDub")
    for page in map(Page, [tmp_path / "scripts/Sonic/Sonic.html", tmp_path / "review.html"]):
        assert words in page.text
        assert "b" not in page.tags

    # Later takes leave the subtitles as they are.
    subtitles = {name: data for name, data in contents(tmp_path / "MyDub").items() if name.endswith((".txt", ".ini"))}
    assert any(data.startswith(b"\a" + words.encode()) for data in subtitles.values())
    keys = {line.split("=")[0] for line in subtitles["mod.ini"].decode().splitlines()}
    assert {"EXEData", "DLLFile"} <= keys
    record("0403.wav", 1, "later")
    troupe("dub", "later", "--game", "sonic", "-o", "MyDub")
    assert contents(tmp_path / "MyDub").items() >= subtitles.items()
    assert set(entries()) == {400, 403}
    assert troupe.codes("check", "MyDub") == []


def test_an_installed_dub_counts_only_when_it_is_named(troupe, record, examples, tmp_path):
    shutil.copytree(examples / "sonic/game", tmp_path / "SADX")
    for name in ("0400.wav", "0403.wav", "0417.wav"):
        record(name, 0.5)
    assert "To play, enable MyDub in" in troupe("dub", "SADX", "takes", "-o", "SADX/mods/MyDub").stdout
    assert len(troupe.json("info", "SADX")["lines"]) > 2000
    assert troupe.json("convert", "SADX", "-o", "a.glb")["clips"] == 30
    for options, clips in [([], 3), (["--character", "tails"], 1), (["--character", "tails", "--select", "400"], 1)]:
        report = troupe.json("convert", "SADX", "SADX/mods/MyDub", *options, "--mood", "angry", "-o", "a.glb")
        assert (report["clips"], report["findings"]) == (clips, [])


def test_a_take_that_was_dropped_into_the_mod_is_not_passed_over(troupe, voice_mod, record):
    record("0403.wav", 0.2, "Old")
    for more in ("", ". The mod has 1 more like it"):
        (finding,) = troupe.json("dub", "Old", "--game", "sonic", "-o", "Old")["findings"]
        assert (finding["file"], finding["code"]) == ("Old/0403.wav", "input.left-out")
        assert finding["message"].endswith(f"not used as one{more}")
        record("411.wav", 0.2, "Old/SYSTEM/SoundData/voice_us/wma")


def test_a_japanese_voice_mod_needs_no_option(troupe, record, entries, tmp_path):
    record("0400.wav", 0.5, f"Old/{JP}")
    said = troupe("dub", "Old", "--game", "sonic", "--report", "review.html", "-o", "Old").stdout
    assert "Choose Japanese voices" in said
    assert set(entries("Old")) == {"jp 400"}
    troupe("play", "Old", "-o", "face.csv")
    assert len(read_rows(tmp_path / "face.csv")) >= 15

    # English takes join it. The review is of one cast, and a row directs only that cast's line.
    record("0400.wav", 0.25)
    write(tmp_path / "takes/list.csv", "name,policy\n400,always\n")
    troupe("dub", "Old", "takes", "--game", "sonic", "--voices", "english", "--report", "both.html", "-o", "Old")
    assert {n: line.how[0] for n, line in entries("Old").items()} == {"jp 400": 0, 400: 1}
    assert contents(tmp_path / "both_files") == {"new/0400.wav": (tmp_path / "takes/0400.wav").read_bytes()}
    troupe("play", "Old", "--voices", "japanese", "-o", "again.csv")
    assert read_rows(tmp_path / "again.csv") == read_rows(tmp_path / "face.csv")


def test_a_zip_s_mod_is_found_wherever_it_lies(troupe, record, tmp_path):
    record("0412.wav", 0.2)
    (tmp_path / "Empty.zip").touch()
    with zipfile.ZipFile(tmp_path / "Full.zip", "w") as mod:
        for name in ("mods/A/extra/mod.ini", "mods/A/MOD.INI", "mods/A/old/mod.ini"):
            mod.writestr(name, "Name=A\n")
    for name, root in {"Empty.zip": "Empty", "Full.zip": "mods/A"}.items():
        troupe(*DUB, "--to", "mod", "-o", tmp_path / "takes/.." / name)
        with zipfile.ZipFile(tmp_path / name) as mod:
            assert f"{root}/{US}/0412.wav" in mod.namelist()
    with zipfile.ZipFile(tmp_path / "Full.zip") as mod:
        assert [b"DLLFile" in mod.read(f"mods/A/{name}") for name in ("MOD.INI", "old/mod.ini")] == [True, False]


def test_a_copy_of_a_mod_keeps_its_own_name_and_gets_the_other_keys(troupe, voice_mod, tmp_path):
    write(tmp_path / "New/mod.ini", "Name=New\n[Mine]\na=1\n[Mine]\n[unfinished")
    troupe("dub", "Old", "--game", "sonic", "--to", "mod", "-o", "New")
    assert (tmp_path / "New/mod.ini").read_text() == (
        "Name=New\nDLLFile=troupe-dub.dll\n[Mine]\na=1\n[Mine]\n[unfinished\n\n[IgnoreFiles]\na.pvm=true\n"
    )


def test_a_zip_can_go_to_standard_output(troupe, record, tmp_path):
    record("0412.wav", 0.2)
    done = subprocess.run([troupe.path, *DUB, "--to", "zip", "-o", "-"], cwd=tmp_path, capture_output=True, check=True)
    assert f"Mod/{US}/0412.wav" in zipfile.ZipFile(io.BytesIO(done.stdout)).namelist()


def test_a_shared_mod_has_no_log_and_an_editor_s_files_are_no_voices(troupe, record, entries, tmp_path):
    record("0400.wav", 0.2)
    troupe(*DUB, "-o", "MyDub")
    for name in ("troupe-dub-log.txt", f"{US}/0403.pkf", f"{US}/read.me"):
        write(tmp_path / "MyDub" / name, "text")
    assert troupe.codes("dub", "MyDub", "--game", "sonic", "-o", "Copy") == []
    assert contents(tmp_path / "MyDub").keys() - contents(tmp_path / "Copy").keys() == {"troupe-dub-log.txt"}
    assert set(entries("Copy")) == {400}


def test_a_list_that_only_keeps_originals_makes_a_mod_without_voices(troupe, entries, tmp_path):
    write(tmp_path / "takes/list.csv", "name,take\n400,original\n")
    assert "Dubbed 0 lines" in troupe(*DUB, "-o", "MyDub").stdout
    assert entries() == {}


def test_a_damaged_archive_of_voices_is_named(troupe, record, tmp_path):
    write(tmp_path / "DC/EVENT_ADX_US.AFS", b"AFS\0" + struct.pack("<I", 500))
    record("0400.wav", 0.2)
    assert "EVENT_ADX_US.AFS: " in troupe.error("dub", "DC", "takes", "-o", "MyDub")
    assert "from one game" in troupe.error("convert", "DC", "DC", "--to", "script", "-o", "s", status=2)


def test_the_game_s_program_stands_for_its_folder(troupe, record, examples):
    record("0400.wav", 0.2)
    (line,) = troupe.json("dub", examples / "sonic/game/sonic.exe", "takes", "--dry-run")["lines"]
    with (examples / f"sonic/game/{US}/0400.adx").open("rb") as old:
        rate, frames = struct.unpack(">8x2I", old.read(16))
    assert line["old_seconds"] == pytest.approx(frames / rate, abs=0.002)


def test_who_speaks_is_as_in_the_published_list(troupe, samples):
    with (samples / "sonic-dubbing/voices/voice-list.tsv").open(encoding="utf-8") as file:
        voices = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    lines = {line["name"]: line for line in troupe.json("convert", "--game", "sonic", "--to", "script")["lines"]}
    assert {name: line["speaker"] for name, line in lines.items()} == {
        f"{int(row['id']):04}": row["speaker"].replace("-", "unknown") for row in voices if row["speaker"] != "effect"
    }


@pytest.mark.parametrize("option", [("--font", "x.ttf"), ("--wrap",), ("--slot", "german")])
def test_an_option_of_a_translation_needs_its_sheet(troupe, examples, option):
    message = troupe.error("dub", examples / "sonic/takes", "--game", "sonic", *option, "-o", "MyDub", status=2)
    assert f"{option[0]} is for a translation" in message

"""Face strings, cue sheets, voices and the files made from them."""

import csv
import json
import shutil
import subprocess
import wave

import numpy as np
import pytest


def codes(report):
    return [finding["code"] for finding in report["findings"]]


def rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def test_info_lists_the_table_and_does_not_invent_q(troupe):
    report = troupe.json("info", "--face")
    assert "".join(a["letter"] for a in report["animations"]) == "ABCDEFGHIJKLMNOPQRSTUVWXYZabcde"
    assert report["animations"][4]["steps"] == [[4, 7], [6, 6], [6, 5]]
    assert report["animations"][16]["steps"] is None
    assert [a["letter"] for a in report["animations"] if not a["used"]] == ["Q", "Y", "c", "d"]
    assert [t["name"] for t in report["triggers"]] == ["hurt", "frozen", "icecap"]
    assert len(report["expressions"]) == 20
    assert len(troupe.json("info", "--face", "--character", "big")["expressions"]) == 8
    assert "Q's steps are unknown" in troupe("info", "--face").stdout
    assert [letter["tick"] for letter in troupe.json("info", "--face", "CDE0")["letters"]] == [0, 48, 80]


def test_play_runs_until_the_normal_head_is_back(troupe):
    take = troupe.json("play", "--face", "E0")
    assert (take["rate"], take["first_tick"], take["ticks"]) == (30, 0, 18)
    assert list(take["channels"]) == ["face/from", "face/to", "face/weight", "face/event_head"]
    assert take["channels"]["face/to"][:17] == [7] * 4 + [6] * 6 + [5] * 7
    assert take["channels"]["face/weight"][:4] == [0, 0.25, 0.5, 0.75]
    assert take["channels"]["face/event_head"] == [1] * 17 + [0]
    assert [(c["tick"], c["value"]) for c in take["cues"] if c["kind"] == "letter"] == [(0, "E"), (16, "0")]


@pytest.mark.parametrize("words", [["8"], ["I"], ["hurt"], ["Icecap"], ["--face", "I"]])
def test_gameplay_plays_one_animation_at_60(troupe, words):
    take = troupe.json("play", "--gameplay", *words)
    assert (take["rate"], take["ticks"]) == (60, 34)
    assert take["channels"]["face/weight"][:5] == [0, 0.25, 0.5, 0.75, 1]


def test_play_options(troupe, examples):
    def blinks(seed):
        return troupe.json("play", "--face", "A", "--ticks", 200, "--seed", seed)["channels"]["face/to"]

    assert len(blinks(1)) == 200
    assert blinks(1) != blinks(2)
    assert troupe.json("play", "--face", "E0", "--state")["channels"]["face/mode"][15:] == [4, 1, 1]
    beside = troupe.json("play", "--face", "E0", examples / "sonic/voices/0001.wav")
    assert len(beside["channels"]["voice/opening"]) == len(beside["channels"]["face/mouth"]) > 80
    edited = troupe.json("play", "--face", "E0", "--table", examples / "sonic/table.json")
    assert edited["channels"]["face/to"][0] == 4


def test_play_refuses_clearly(troupe):
    assert "--table" in troupe.error("play", "--face", "Q0")
    assert "entry 32" in troupe.error("play", "--face", "C D0")
    assert "hurt, frozen, icecap" in troupe.error("play", "--gameplay", "31", status=2)
    assert '"tails"' in troupe.error("play", "--face", "C0", "--character", "tales", status=2)
    assert "--face" in troupe.error("play", "--game", "sonic", status=2)


def test_the_example_sheet_plays_and_is_clean(troupe, examples):
    sheet = examples / "sonic/cues.json"
    take = troupe.json("play", sheet)
    assert {name.split("/")[0] for name in take["channels"]} == {"sonic", "tails"}
    assert codes(troupe.json("check", sheet)) == []
    assert len(troupe.json("info", sheet)["files"][0]["cues"]) == len(json.loads(sheet.read_text())["cues"])


@pytest.mark.parametrize(
    ("cue", "message"),
    [
        ({"call": "sett"}, '/cues/0/call: no call "sett"; did you mean "set"'),
        ({"call": "clear", "string": "C"}, '"string"'),
        ({"call": "change", "animation": "f"}, "/cues/0/animation: no animation"),
        ({"call": "steps", "steps": [[0, 4]]}, "/cues/0/steps/0/0"),
    ],
)
def test_a_mistake_in_a_sheet_is_named(troupe, tmp_path, cue, message):
    (tmp_path / "s.json").write_text(json.dumps({"schema": "troupe.face-cues/1", "cues": [{"tick": 0, **cue}]}))
    assert message in troupe.error("play", "s.json")


def test_check_tells_errors_from_what_stock_scripts_do(troupe, examples):
    voice = examples / "sonic/voices/0002.wav"
    assert codes(troupe.json("check", "--face", "CDE", voice)) == ["face.no-reset", "face.too-long"]
    assert codes(troupe.json("check", "--face", "C", "--character", "eggman")) == ["face.no-face"]
    assert "face.past-keys" in codes(troupe.json("check", "--face", "F0", "--character", "big", status=1))
    assert codes(troupe.json("check", "--face", "Cx0", status=1)) == ["face.past-table"]


def test_check_reads_a_mods_sources(troupe, tmp_path, examples):
    (tmp_path / "mod").mkdir()
    text = (examples / "sonic/cutscene.cpp").read_text() + 'void f() { EV_SetFace(p, "C D0"); }\n'
    (tmp_path / "mod/EV0001.CPP").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    found = troupe.json("check", "mod", status=1)["findings"]
    assert {f["file"] for f in found} == {"mod/EV0001.CPP"}
    expected = [(8, "face.after-stop"), (10, "face.no-reset"), (12, "face.past-table")]
    assert [(f["line"], f["code"]) for f in found] == expected
    assert [s["string"] for s in troupe.json("info", "mod")["files"][0]["strings"]] == ["CDE", "E0D", "BP", "C D0"]


def speech_end(path):
    """In ticks: the end of the last one within 25 dB of the loudest. The clips' own noise reaches 26 dB below."""
    with wave.open(str(path)) as file:
        sound = np.frombuffer(file.readframes(file.getnframes()), "<i2").astype(float)
        per_tick = file.getframerate() * file.getnchannels() // 30
    power = np.array([np.mean(sound[at : at + per_tick] ** 2) for at in range(0, len(sound), per_tick)])
    return np.flatnonzero(power > power.max() / 10**2.5)[-1] + 1


@pytest.mark.parametrize("style", ["game", "natural"])
def test_faces_fit_the_sample_voices(troupe, tmp_path, samples, style):
    openings = np.array([e["opening"] for e in troupe.json("info", "--face")["expressions"]])
    voices = sorted((samples / "sonic-adventure/voices").glob("*.wav"))
    assert len(voices) == 13
    for voice in voices:
        line = troupe.json("lipsync", voice, "--game", "sonic", "--style", style, "-o", "line.json")
        end = speech_end(voice)
        assert line["string"].endswith("0")
        assert abs(troupe.json("info", "--face", line["string"])["ticks"] - end) <= 8, voice.name
        assert abs(sum(ticks for ticks, _ in line["steps"]) - end) <= 3, voice.name

        played = {name[5:]: np.array(values) for name, values in troupe.json("play", "line.json")["channels"].items()}
        mouth = openings[played["from"].astype(int)] * (1 - played["weight"])
        mouth += openings[played["to"].astype(int)] * played["weight"]
        troupe("lipsync", voice, "--style", style, "-o", "curve.csv")
        curve = np.loadtxt(tmp_path / "curve.csv", delimiter=",", skiprows=1)[:, 1]
        curve = curve[: len(curve) // 2 * 2].reshape(-1, 2).mean(axis=1)
        mouth = np.pad(mouth, (0, len(curve)))[: len(curve)]
        assert np.corrcoef(mouth, curve)[0, 1] >= 0.85, voice.name


def test_a_folder_of_voices_gives_one_table(troupe, tmp_path, samples):
    folder = samples / "sonic-adventure/voices"
    report = troupe.json("lipsync", folder, "--game", "sonic", "-o", "lines.json")
    by_id = {voice["voice_id"]: voice for voice in report["voices"]}
    assert len(report["voices"]) == 13 + 7
    for row in rows(folder / "index.tsv"):
        assert by_id[int(row["voice_id"])]["milliseconds"] == pytest.approx(float(row["seconds"]) * 1000, abs=1.5)
    assert all(voice["fit"]["steps_r"] >= 0.85 for voice in report["voices"])

    troupe("convert", "lines.json", "--select", "400", "-o", "one.csv")
    assert (tmp_path / "one.csv").read_text().splitlines()[1].startswith("0400.wav,400,")
    assert "--select" in troupe.error("play", "lines.json", status=2)


def test_lipsync_options(troupe, tmp_path, examples):
    voice = examples / "sonic/voices/0001.wav"
    assert "F" in troupe.json("lipsync", voice, "--mood", "angry")["string"]
    assert codes(troupe.json("lipsync", voice, "--mood", "happy", "--character", "big"))[0] == "face.no-mood"
    assert troupe.json("lipsync", voice, "--face", "CDE0")["fit"]["given_ticks"] == 96
    assert "no face" in troupe.error("lipsync", voice, "--character", "eggman")
    with wave.open(str(tmp_path / "silence.wav"), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000))
    silent = troupe.json("lipsync", "silence.wav", "--game", "sonic")
    assert (silent["string"], codes(silent)) == ("0", ["face.silent-voice"])


@pytest.fixture
def header(troupe, tmp_path, examples):
    (tmp_path / "voices").mkdir()
    for name in ["0002", "2", "9 lives", 'a"b\\', "x*??", "??=", "声", "int", "a-b", "a_b", "new\nline", "9" * 30]:
        shutil.copy(examples / "sonic/voices/0002.wav", tmp_path / "voices" / f"{name}.wav")
    report = troupe.json("lipsync", "voices", "--game", "sonic", "-o", "faces.h")
    assert set(codes(report)) == {"face-lines.duplicate-id", "face-lines.no-id"}
    assert codes(troupe.json("check", "faces.h")) == []
    return report["voices"][0]


@pytest.mark.parametrize("compiler", [["gcc", "-std=c99"], ["g++", "-xc++", "-std=c++11"]])
@pytest.mark.usefixtures("header")
def test_the_header_compiles_for_32_bit_windows(tmp_path, compiler):
    (tmp_path / "mod.c").write_text(
        '#include "faces.h"\n'
        "void init(void (*add)(unsigned short, unsigned short)) { TROUPE_REGISTER_VOICE_LENGTHS(add); }\n"
        "int say(void *task) { return troupe_play_steps(task, troupe_find_voice(2)); }\n"
    )
    flags = [*compiler[1:], "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-c", "mod.c"]
    subprocess.run([f"i686-w64-mingw32-{compiler[0]}", *flags], cwd=tmp_path, check=True)


def test_the_header_points_facewk_at_the_steps(tmp_path, header):
    (tmp_path / "game.c").write_text(r"""
        #include <stdio.h>
        #include <string.h>
        #define TROUPE_EV_SetFace(task, string) printf("set %s\n", string)
        #define TROUPE_EV_ClrFace(task) puts("clear")
        #include "faces.h"
        int main(void) {
            static char task[0x40], taskwk[0x50], eventwk[0x7C];
            char *twp = taskwk, *ewp = eventwk;
            const signed char *step;
            memcpy(task + 0x20, &twp, sizeof twp);
            memcpy(taskwk + 0x3C, &ewp, sizeof ewp);
            troupe_play_string(task, troupe_find_voice(2));
            troupe_play_steps(task, troupe_find_voice(2));
            for (memcpy(&step, eventwk + 0x68, sizeof step); step[0]; step += 2) printf("[%d, %d]\n", step[0], step[1]);
            return troupe_play_steps(task, troupe_find_voice(3));
        }""")
    subprocess.run(["cc", "game.c", "-o", "game"], cwd=tmp_path, check=True)
    printed = subprocess.run([tmp_path / "game"], capture_output=True, text=True, check=True).stdout
    assert printed.splitlines() == ["clear", f"set {header['string']}", "clear", "set 0", *map(str, header["steps"])]


@pytest.mark.parametrize(
    ("string", "character", "faults"),
    [
        ("CDE0", "sonic", []),
        ("xEx0E", "sonic", [(1, "face.past-table"), (3, "face.past-table"), (5, "face.after-stop")]),
        (
            "Q\téE",
            "amy",
            [(1, "face.unknown-steps"), (2, "face.control-character"), (3, "face.not-ascii"), (4, "face.after-stop")],
        ),
        ("EG0", "big", [(2, "face.past-keys")]),
        ("EG0", "eggman", []),
    ],
)
def test_info_places_every_faulty_letter(troupe, string, character, faults):
    status = any("past" in code for _, code in faults)
    report = troupe.json("info", "--face", string, "--character", character, status=status)
    assert [(fault["position"], fault["code"]) for fault in report["faults"]] == faults


def test_a_cue_sheet_becomes_a_header(troupe, tmp_path, examples):
    shutil.copy(examples / "sonic/voices/0002.wav", tmp_path)
    cues = [
        {"tick": 0, "call": "set", "string": "S0", "voice": "0002.wav"},
        {"tick": 5, "character": "amy", "call": "set", "string": "EV0"},
        {"tick": 60, "call": "steps", "steps": [[9, 8]]},
        {"tick": 90, "call": "clear"},
    ]
    (tmp_path / "scene.json").write_text(json.dumps({"schema": "troupe.face-cues/1", "cues": cues}))
    header = troupe("convert", "scene.json", "--to", "h").stdout
    with wave.open(str(tmp_path / "0002.wav")) as file:
        milliseconds = -(-1000 * file.getnframes() // file.getframerate())
    assert f'{{2, {milliseconds}, "0002.wav", "S0", troupe_steps_0}}' in header
    assert '{-1, 0, "amy at tick 5", "EV0", troupe_steps_1}' in header
    assert "troupe_steps_1[] = {\n    {4, 7}, {6, 6}, {6, 5}, {16, 3}, {0, 0}," in header
    assert "troupe_steps_2[] = {\n    {9, 8}, {0, 0}," in header
    assert "troupe_steps_3" not in header


def test_no_header_holds_a_string_that_reads_past_the_table(troupe, tmp_path):
    (tmp_path / "line.json").write_text('{"schema": "troupe.face-lines/1", "string": "C D0", "steps": []}')
    for source in (["line.json"], ["--face", "C D0"]):
        assert "at position 2" in troupe.error("convert", *source, "-o", "faces.h")


def test_a_head_named_by_its_model_is_checked_with_its_motion(troupe, samples):
    model = samples / "sonic-adventure/heads/big_dx.sa1mdl"
    assert codes(troupe.json("check", model, "--face", "G0", status=1)) == ["face.past-keys"]
    assert codes(troupe.json("check", model, "--character", "amy", status=1)) == ["head.too-few-keys"]


def test_no_input_is_passed_over_in_silence(troupe, examples):
    voice = examples / "sonic/voices/0002.wav"
    alone = troupe.json("play", "--face", "0", voice)["channels"]["voice/opening"]
    assert troupe.json("play", examples / "sonic/cues.json", voice)["channels"]["voice/opening"][: len(alone)] == alone
    export = ["convert", examples / "sonic/pip.sa1mdl", "--face", "E0", "--character", "eggman", "-o", "x.glb"]
    assert codes(troupe.json(*export)) == ["face.no-face"]


def test_released_documents_still_open(troupe, root):
    folder = root / "tests/fixtures/sonic"
    take = troupe.json("play", folder / "face-cues-1.json", "--table", folder / "face-table-1.json")
    assert take["channels"]["amy/to"][:7] == [16, 16, 16, 17, 17, 17, 17]
    assert take["channels"]["big/to"][2] == 4
    assert troupe.json("play", folder / "face-lines-1.json", "--select", "7")["channels"]["face/to"][:3] == [7, 7, 0]
    assert codes(troupe.json("check", folder / "face-lines-1.json", folder / "face-table-1.json")) == []

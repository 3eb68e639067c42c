"""Sonic Adventure's stock voices: AFS archives, DAT banks, and the loose WMA and ADX in each release's folder."""

import hashlib
import json
import os
import struct
import subprocess
import wave

import pytest
from support.sheets import problems
from support.sonic_game import EXAMPLE, afs, afs_entries, dat_members, make, packed, program, put
from test_limits import wav_header
from test_safe_writing import contents

VOICES = EXAMPLE / "game/system/sounddata/voice_us/wma"
SHORT, LONG = ((VOICES / name).read_bytes() for name in ("0401.adx", "0400.adx"))
WAV = wav_header(8000, 4000) + bytes(1000) + bytes(range(250)) * 12
BANK_2004 = b"archive  V2.2"


def seconds_of(adx):
    rate, samples = struct.unpack_from(">2I", adx, 8)
    return samples / rate


def ffmpeg(*args, data=None):
    return subprocess.run(["ffmpeg", "-v", "error", *args], input=data, capture_output=True, check=True).stdout


def samples_in(path):
    with wave.open(str(path)) as sound:
        return sound.readframes(sound.getnframes())


@pytest.fixture(scope="module")
def wma(tmp_path_factory):
    path = tmp_path_factory.mktemp("wma") / "a.wma"
    ffmpeg("-f", "lavfi", "-i", "sine=d=2:r=22050", "-b:a", "32k", path)
    return path.read_bytes()


@pytest.fixture
def expected(samples):
    return json.loads((samples / "sonic-dubbing/expected/audio.json").read_text())


def test_the_real_bank_gives_every_member_and_takes_them_back(troupe, samples, expected, tmp_path):
    name = "voices/V_SONICTAILS_E_BANK06.dat"
    bank = samples / "sonic-dubbing" / name
    troupe("extract", bank, "-o", "out")
    members = sorted(contents(tmp_path / "out").items())
    assert [{"name": n, "size": len(d), "sha256": hashlib.sha256(d).hexdigest()[:16]} for n, d in members] == expected[
        name
    ]
    assert troupe.codes("check", bank) == []

    put(tmp_path, {"b06_00_03.wav": WAV})
    troupe("put", bank, "b06_00_03.wav", "-o", "new.dat")
    assert dat_members((tmp_path / "new.dat").read_bytes()) == dict(members) | {"B06_00_03.WAV": WAV}
    troupe("put", "new.dat", "out", "-o", "back.dat")
    assert (tmp_path / "back.dat").read_bytes() == bank.read_bytes()


def test_the_sample_afs_sounds_as_ffmpeg_decodes_its_sources(troupe, samples, expected, tmp_path):
    troupe("convert", samples / "sonic-dubbing/voices/three.afs", "-o", "out")
    sources = {f"{i:04}.wav": x["same_as"] for i, x in enumerate(expected["voices/three.afs"]) if x["same_as"]}
    assert contents(tmp_path / "out").keys() == sources.keys()
    for name, source in sources.items():
        assert samples_in(tmp_path / "out" / name) == ffmpeg("-i", samples / source, "-f", "s16le", "-")


def lengths(troupe, *options, folder="game", decoder=False):
    """Each voice's seconds, by default with no FFmpeg to be found."""
    environment = os.environ | ({} if decoder else {"PATH": str(troupe.folder)})
    command = ["convert", folder, "--to", "script", "--select", "Sonic's story", "--json", *options]
    lines = json.loads(troupe(*command, env=environment).stdout)["lines"]
    return {line["name"]: line["seconds"] for line in lines if line["seconds"]}


def test_the_sample_wma_tells_its_length_without_a_decoder(troupe, samples, expected, tmp_path):
    facts = expected["voices/0400.wma"]
    put(
        tmp_path,
        {"game/system/sounddata/voice_us/wma/0400.wma": (samples / "sonic-dubbing/voices/0400.wma").read_bytes()},
    )
    assert lengths(troupe) == {"0400": pytest.approx(facts["source_samples"] / facts["rate"], abs=0.01)}


@pytest.mark.parametrize("pointer_first", [True, False])
def test_an_afs_numbers_its_entries_and_shows_their_names(troupe, tmp_path, pointer_first):
    put(
        tmp_path,
        {"a.afs": afs([SHORT, None, b"", b"text"], [b"hey.adx", b"", b"0003.adx", b"\xe9.txt"], pointer_first)},
    )
    members = troupe.json("info", "a.afs")["files"][0]["members"]
    assert [(member["path"], member["name"], member["size"], member["kind"]) for member in members] == [
        ("0000.adx", "hey.adx", len(SHORT), "ADX"),
        ("0001.adx", "", 0, "empty"),
        ("0002.adx", "0003.adx", 0, "empty"),
        ("0003.txt", "é.txt", 4, "other"),
    ]
    assert members[0]["seconds"] == pytest.approx(seconds_of(SHORT))
    assert troupe.codes("convert", "a.afs", "-o", "out") == ["bank.no-sound"]
    assert contents(tmp_path / "out").keys() == {"0000.wav"}


def test_one_sound_is_found_by_its_number_name_or_path(troupe, tmp_path):
    put(tmp_path, {"a.afs": afs([LONG, SHORT], [b"one.adx", b"hey.adx"])})
    decoded = ffmpeg("-f", "adx", "-i", "-", "-f", "s16le", "-", data=SHORT)
    for number, words in enumerate(
        ["a.afs --select 1", "a.afs --select HEY", "a.afs --select 0001.adx", "a.afs/0001.adx"]
    ):
        troupe("convert", *words.split(), "-o", f"{number}.wav")
        assert samples_in(tmp_path / f"{number}.wav") == decoded


@pytest.mark.parametrize("names", [None, [b"a.adx", b"b.adx", b"c.adx", b"d.adx"]])
def test_put_keeps_an_afs_aligned_and_in_order(troupe, tmp_path, names):
    put(tmp_path, {"a.afs": afs([SHORT, None, LONG, None], names), "0.adx": LONG, "0001.adx": SHORT, "x.adx": SHORT})
    troupe("put", "a.afs", "0.adx", "0001.adx", "-o", "out/")
    troupe("put", "out/a.afs", "x.adx", "--as", "3", "-o", "out/a.afs")
    assert (tmp_path / "out/a.afs").read_bytes() == afs([LONG, SHORT, LONG, SHORT], names)


def test_an_entry_that_shares_its_bytes_leaves_them_to_the_other(troupe, tmp_path):
    data = bytearray(afs([SHORT, b"x"]))
    data[16:24] = data[8:16]
    put(tmp_path, {"a.afs": bytes(data), "0000.adx": LONG})
    troupe("put", "a.afs", "0000.adx", "-o", "b.afs")
    new = (tmp_path / "b.afs").read_bytes()
    assert [(at % 2048, new[at : at + size]) for at, size in afs_entries(new)] == [(0, LONG), (0, SHORT)]


def test_an_output_path_leads_into_a_bank(troupe, tmp_path):
    put(tmp_path, {"a.dat": make.dat_bank({"A.WAV": WAV, "B.WAV": WAV}, BANK_2004), "x.adx": SHORT})
    troupe("convert", "x.adx", "-o", "a.dat/a.wav")
    troupe("convert", "x.adx", "-o", "x.wav")
    assert dat_members((tmp_path / "a.dat").read_bytes()) == {"A.WAV": (tmp_path / "x.wav").read_bytes(), "B.WAV": WAV}
    assert "can't add any" in troupe.error("convert", "x.adx", "-o", "a.dat/c.wav")


def test_a_packed_member_is_unpacked_and_stays_packed(troupe, tmp_path):
    data = WAV + WAV[:2000]
    bank = make.dat_bank({"A.WAV": packed(data), "B.WAV": WAV}, BANK_2004)
    assert len(packed(data)) < len(data) / 4
    put(tmp_path, {"a.dat": bank})
    assert "packed" in troupe("info", "a.dat").stdout
    troupe("extract", "a.dat", "-o", "out")
    assert contents(tmp_path / "out") == {"A.WAV": data, "B.WAV": WAV}
    troupe("put", "a.dat", "out", "-o", "b.dat")
    assert (tmp_path / "b.dat").read_bytes() == bank


def test_a_member_s_name_stays_in_its_folder(troupe, tmp_path):
    names = {"../../up.wav": WAV, "\x1b[2J.wav": WAV, "same.wav": WAV, "SAME.wav": WAV + b"\0\0", "": WAV}
    put(
        tmp_path,
        {"in/a.dat": make.dat_bank(names, BANK_2004), "in/b.afs": afs([SHORT]), "x.wav": wav_header(8000, 2) + b"ab"},
    )
    assert "\x1b" not in troupe("info", "in/a.dat").stdout
    troupe("convert", "in/a.dat", "in/b.afs", "-o", "out")
    assert sorted(path.parent.name for path in (tmp_path / "out").rglob("*.wav")) == ["a"] * 5 + ["b"]
    assert "could mean" in troupe.error("put", "in/a.dat", "x.wav", "--as", "Same", "-o", "b.dat", status=2)
    troupe("put", "in/a.dat", "x.wav", "--as", "same.wav", "-o", "b.dat")
    assert dat_members((tmp_path / "b.dat").read_bytes()) == names | {"same.wav": (tmp_path / "x.wav").read_bytes()}


def with_word(data, at, value):
    return data[:at] + struct.pack("<I", value) + data[at + 4 :]


DAT = make.dat_bank({"A.ADX": SHORT})


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (afs([SHORT])[:3000], "entry 0: its 2160 bytes at 0x800 lie past the end of the file"),
        (afs([SHORT])[:12], "within its directory of 1 member"),
        (b"AFS\0\1", "within its directory"),
        (with_word(afs([SHORT]), 8, 4), "entry 0: its data, at 0x4, lies in the directory"),
        (with_word(DAT, 20, 3), "entry 0: its name, at 0x3, lies in the directory"),
        (with_word(DAT, 20, 9999), "or past the end of the file"),
        (make.dat_bank({"a" * 256: b""}), "has no end within 255 bytes"),
        (make.dat_bank({"A": packed(b"abc", size=9)}), "the packed member"),
        (make.dat_bank({"A": packed(b"abc", size=99)}), "can't give the 99 that it claims"),
        (b"junk" * 9, "not an AFS archive"),
    ],
    ids=range(10),
)
def test_a_damaged_archive_is_named(troupe, tmp_path, data, cause):
    put(tmp_path, {"a.afs": data})
    message = " ".join(troupe.error("extract", "a.afs", "-o", "out").split())
    assert (message.startswith("error: a.afs"), cause in message) == (True, True), message


ENCRYPTED = SHORT[:19] + b"\x08" + SHORT[20:]


@pytest.mark.parametrize(
    ("data", "found"),
    [
        (afs([SHORT, None, b"not a sound"]), []),
        (afs([]), []),
        (with_word(afs([SHORT]), 16, 3), []),
        (with_word(afs([SHORT]), 16, 99_999), []),
        (afs([SHORT], [b"a"])[:-1], [("warning", "bank.lost-names")]),
        (afs([WAV]), [("warning", "bank.other-format")]),
        (make.dat_bank({"A": WAV, "B": b""}), [("warning", "bank.other-format")]),
        (make.dat_bank({"A": SHORT}, BANK_2004), [("warning", "bank.other-format")]),
        (afs([ENCRYPTED]), [("error", "bank.damaged-member")]),
    ],
    ids=range(9),
)
def test_check_of_a_bank(troupe, tmp_path, data, found):
    put(tmp_path, {"bank": data})
    assert problems(troupe.json("check", "bank", status=int(("error", "bank.damaged-member") in found))) == found


def test_a_damaged_member_is_listed_and_can_be_replaced(troupe, tmp_path):
    put(tmp_path, {"a.dat": make.dat_bank({"A.ADX": packed(b"abc", size=9), "B.ADX": LONG}), "A.wav": WAV})
    report = troupe.json("info", "a.dat")
    assert [member["kind"] for member in report["files"][0]["members"]] == ["damaged", "ADX"]
    assert problems(report) == [("warning", "bank.damaged-member")]
    assert troupe.codes("put", "a.dat", "A.wav", "-o", "b.dat") == ["bank.other-format"]
    assert dat_members((tmp_path / "b.dat").read_bytes()) == {"A.ADX": WAV, "B.ADX": LONG}


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("convert a.afs -o x.wav", 2, "a WAV file holds one sound"),
        ("convert a.afs a.afs --select 0 -o x.wav", 2, "a WAV file holds one sound"),
        ("convert a.afs --select 1 -o x.wav", 1, "0001.adx: the member is empty"),
        ("convert a.afs --select 7 -o out", 1, 'no member "7"'),
        ("put a.afs 0.adx 0000.adx -o b.afs", 1, "are both meant for"),
        ("put a.afs 0.adx 0000.adx --as 1 -o b.afs", 2, "--as names the place of one file"),
    ],
)
def test_a_mistake_is_named(troupe, tmp_path, command, status, cause):
    put(tmp_path, {"a.afs": afs([SHORT, None]), "0.adx": SHORT, "0000.adx": LONG})
    assert cause in troupe.error(*command.split(), status=status)


def event_archive(voice):
    return afs([None] * 400 + [voice, b""])


@pytest.mark.parametrize(
    ("english", "japanese", "wrap"),
    [
        ("system/sounddata/voice_us/wma/0400.adx", "system/sounddata/voice_jp/wma/0400.adx", bytes),
        ("SYSTEM/SoundData/VOICE_US/WMA/0400.WMA", "SYSTEM/SoundData/VOICE_JP/WMA/0400.WAV", bytes),
        ("SoundData/VOICE_US/WMA/0400.adx", "SoundData/VOICE_JP/WMA/0400.adx", bytes),
        ("SONICAD/EVENT_ADX_US.AFS", "SONICAD/EVENT_ADX.AFS", event_archive),
        ("event_adx_us.afs", "event_adx.afs", event_archive),
    ],
    ids=["2004", "capitals", "Steam", "Dreamcast", "archives alone"],
)
def test_each_release_has_its_voices_in_its_own_place(troupe, tmp_path, english, japanese, wrap):
    put(tmp_path / "game", {english: wrap(LONG), japanese: wrap(SHORT)})
    assert lengths(troupe) == {"0400": round(seconds_of(LONG), 3)}
    assert lengths(troupe, "--voices", "japanese") == {"0400": round(seconds_of(SHORT), 3)}
    (line,) = troupe.json("dub", "game", VOICES / "0401.adx", "--as", "0400", "-o", "mod")["lines"]
    assert line["old_seconds"] == pytest.approx(seconds_of(LONG), abs=0.001)


def test_a_length_comes_from_the_header_the_sound_or_the_table(troupe, tmp_path, wma):
    durations = bytearray(2 * 2049)
    struct.pack_into("<2h", durations, 2 * 408, 1234, -5)
    piped = wma[:118] + b"\1" + wma[119:]
    voices = {
        "0400.wma": wma,
        "0401.adx": SHORT[:12] + bytes(4) + SHORT[16:],
        "0402.adx": LONG[: 36 + 18 * 100],
        "0403.wav": WAV,
        "0404.wma": piped,
        "0405.wma": wma[:-100],
        "0406.wma": wma[:46] + bytes(8) + wma[54:],
        "0407.adx": SHORT[:7] + b"\0" + SHORT[8:],
        "0408.adx": b"",
        "0410.txt": LONG,
        "410.adx": LONG,
        "04a0.adx": LONG,
        "00 old/0410.adx": LONG,
    }
    put(tmp_path / "game/system/sounddata/voice_us/wma", voices)
    put(tmp_path / "game", {"sonic.exe": program(more={0x911688: bytes(durations)})})
    known = {"0400": 2, "0401": seconds_of(SHORT), "0402": 3200 / 11025, "0403": 0.5, "0408": 1.234}
    assert lengths(troupe, folder="game/sonic.exe") == pytest.approx(known, abs=0.05)
    assert lengths(troupe, decoder=True)["0404"] == pytest.approx(2, abs=0.1)


def test_a_script_has_a_wma_as_ffmpeg_decodes_it(troupe, tmp_path, wma):
    put(tmp_path, {"game/system/sounddata/voice_us/wma/0400.wma": wma})
    troupe("convert", "game", "--to", "script", "--select", "Sonic", "-o", "out")
    (sound,) = (tmp_path / "out").rglob("0400.wav")
    ours, theirs = samples_in(sound), ffmpeg("-i", "-", "-f", "s16le", "-", data=wma)
    assert len(ours) == len(theirs)
    assert max(abs(a - b) for a, b in zip(memoryview(ours).cast("h"), memoryview(theirs).cast("h"), strict=True)) <= 1


@pytest.mark.parametrize(
    ("files", "given", "cause"),
    [
        ({"EVENT_ADX_US.AFS": event_archive(LONG)[:5000]}, "game", "EVENT_ADX_US.AFS: entry 400: its 6534 bytes"),
        ({"a.afs": afs([SHORT])}, "game", "this is not Sonic Adventure"),
        ({"a.afs": afs([SHORT])}, "game/a.afs", "this is not Sonic Adventure"),
        ({"mod.ini": "", "SoundData/VOICE_US/WMA/0400.adx": LONG}, "game", "this is not Sonic Adventure"),
    ],
)
def test_a_damaged_game_or_another_folder_is_named(troupe, tmp_path, files, given, cause):
    put(tmp_path / "game", files)
    assert cause in " ".join(troupe.error("convert", given, "--game", "sonic", "--to", "script", "-o", "out").split())

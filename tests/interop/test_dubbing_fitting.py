"""Trimming, loudness, speed and the review, on speech. FFmpeg and the samples' phone labels are the judges."""

import csv
import re
import shutil
import subprocess

import numpy as np
import pytest
import soundfile
from support.heavy_iron import pcm_level

RATE = 16000


@pytest.fixture(scope="module")
def hello(examples):
    """Three seconds of speech, with peaks 1 dB below full scale."""
    return soundfile.read(examples / "evilengine/hello.wav")[0]


def noise(seconds, decibels, seed=1):
    return np.random.default_rng(seed).normal(0, 10 ** (decibels / 20), round(RATE * seconds))


def dub(troupe, takes, old, *options, texts=None):
    """Gives each take to a line of its name that sounds like `old`. Returns the lines and the findings by name."""
    lines = dict.fromkeys(takes, old * 32767)
    (troupe.folder / "a.HOP").write_bytes(pcm_level(lines, texts, RATE))
    (troupe.folder / "takes").mkdir(exist_ok=True)
    for name, sound in takes.items():
        soundfile.write(troupe.folder / f"takes/{name}.wav", sound, RATE, "PCM_24")
    report = troupe.json("dub", "a.HOP", "takes", *options, "-o", "out.HOP")
    codes = {
        name: [each["code"] for each in report["findings"] if each["file"] == f"takes/{name}.wav"] for name in takes
    }
    return {line["name"]: line for line in report["lines"]}, codes


def loudness(*paths):
    """Integrated loudness by FFmpeg's ebur128."""
    inputs = [word for path in paths for word in ("-i", path)]
    graph = ";".join(f"[{i}]ebur128@m{i}=framelog=verbose" for i in range(len(paths)))
    command = ["ffmpeg", "-nostats", *inputs, "-filter_complex", graph, "-f", "null", "-"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    found = dict(re.findall(r"m(\d+) @ \w+\] Summary:\s+Integrated loudness:\s+I:\s+(\S+)", log))
    return np.array([float(found[str(i)]) for i in range(len(paths))])


def assert_matched(troupe, before, after, names):
    for archive, folder in [(before, "old"), (after, "new")]:
        troupe("convert", archive, *(f"--select={name}" for name in names), "-o", folder)
    old, new = ([troupe.folder / folder / f"{name}.wav" for name in names] for folder in ("old", "new"))
    assert np.abs(loudness(*new) - loudness(*old)).max() <= 1.5
    assert max(np.abs(soundfile.read(path)[0]).max() for path in new) < 0.99


def test_loudness_is_reached_in_spite_of_peaks_and_pauses(troupe, hello):
    clicked, slammed = hello / 30, np.append(hello / 100, noise(0.03, -10).clip(-1, 1))
    clicked[9000] = 0.99
    takes = {"quiet": hello / 500, "clicked": clicked, "slammed": slammed, "paused": np.append(hello, np.zeros(80000))}
    _, codes = dub(troupe, takes, np.tanh(hello * 3) * 0.95, "--match-loudness")
    assert_matched(troupe, "a.HOP", "out.HOP", takes)
    assert "dub.boosted" in codes["quiet"]
    assert codes["paused"] == ["dub.much-longer"]


def test_a_loudness_that_no_voice_can_reach_is_a_finding(troupe, hello):
    _, codes = dub(troupe, {"line": hello}, np.sign(np.sin(np.arange(len(hello)) / 3)), "--match-loudness")
    assert "dub.quieter" in codes["line"]


def test_trimming_keeps_a_breath_and_a_soft_hiss_but_not_the_room(troupe, hello):
    breath, hiss = noise(0.4, -52, 2), np.diff(noise(0.3, -62, 3))
    spoken = np.concatenate([breath, np.zeros(3000), hello[: np.flatnonzero(np.abs(hello) > 0.01)[-1]], hiss])
    take = np.concatenate([np.zeros(2 * RATE), spoken, np.zeros(RATE)])
    rumble = np.convolve(noise(len(take) / RATE, -40), np.ones(64) / 64, "same")
    lines, _ = dub(troupe, {"clean": take, "room": take + rumble}, hello, "--trim")
    for line in lines.values():
        assert 1.8 < line["trimmed_start"] < 2
        assert 0.7 < line["trimmed_end"] < 1
        assert line["new_seconds"] == pytest.approx(
            len(take) / RATE - line["trimmed_start"] - line["trimmed_end"], abs=0.001
        )


def pitch(sound):
    spectrum = np.abs(np.fft.rfft(sound * np.hanning(len(sound)), 4 * RATE))
    return np.argmax(spectrum) / 4


def test_fitting_keeps_the_pitch_and_stops_at_its_bound(troupe):
    def voice(seconds):
        time = np.arange(round(RATE * seconds)) / RATE
        return sum(0.2 / n * np.sin(2 * np.pi * 150 * n * time) for n in (1, 2, 3)) * (1.2 + np.sin(19 * time)) / 2

    takes = {"near": voice(2.3), "far": voice(3), "free": voice(2.4), "tail": np.append(voice(1.9), np.zeros(8000))}
    texts = {f"text_{name}": f"{{sound:{name}}}Go{{wait:{'prompt' if name == 'free' else 2}}}" for name in takes}
    _, codes = dub(troupe, takes, voice(2.2), texts=texts)
    assert {name for name in takes if "dub.cut-off" in codes[name]} == {"near", "far"}

    lines, codes = dub(troupe, takes, voice(2.2), "--fit", texts=texts)
    assert {name for name in takes if "dub.cut-off" in codes[name]} == {"far"}
    assert {name: line["speed"] for name, line in lines.items()} == pytest.approx(
        {"near": 1.15, "far": 1.25, "free": 1, "tail": 1}, abs=0.01
    )
    troupe("convert", "out.HOP", "-o", "heard")
    near, far, tail = (soundfile.read(troupe.folder / f"heard/{name}.wav")[0] for name in ("near", "far", "tail"))
    assert 1.95 < len(near) / RATE <= 2
    assert len(tail) / RATE == pytest.approx(2, abs=0.001)
    assert (pitch(near), pitch(far)) == pytest.approx((150, 150), abs=1.5)
    assert "dub.cut-off" not in dub(troupe, takes, voice(2.2), "--fit", "--max-speed", 1.6, texts=texts)[1]["far"]


def test_the_review_finds_each_fault_and_passes_a_good_take(troupe, hello):
    takes = {
        "good": hello * 0.9 + noise(len(hello) / RATE, -65),
        "loud": hello / np.abs(hello).max(),
        "clipped": (hello * 30).clip(-1, 1),
        "clipped_then_lowered": (hello * 4).clip(-1, 1) / 3,
        "noisy": hello / 2 + noise(len(hello) / RATE, -38),
        "short": hello[:12000],
        "long": np.tile(hello, 2),
        "once": hello / 3,
        "twice": hello / 3,
    }
    assert dub(troupe, takes, hello / 7)[1] == {
        "good": [],
        "loud": [],
        "clipped": ["dub.clipped"],
        "clipped_then_lowered": ["dub.clipped"],
        "noisy": ["dub.noisy"],
        "short": ["dub.much-shorter"],
        "long": ["dub.much-longer"],
        "once": [],
        "twice": ["dub.used-twice"],
    }


def test_the_folder_that_actors_sent_dubs_with_one_command(troupe, samples, tmp_path):
    takes = samples.parent / "cases/work/takes"
    if not takes.is_dir():
        pytest.skip(f"no takes in {takes}")
    shutil.copy(samples / "heavy-iron/bfbb-gamecube/db06.HOP", tmp_path)
    report = troupe.json("dub", "db06.HOP", takes, "--trim", "--fit", "--match-loudness", "-o", "out.HOP")
    names = [f"SBDB0{number}" for number in ("27", "28_a", "29_a", "30", "31", "32", "33")] + ["PSDB06006", "PSDB06007"]
    assert sorted(line["name"] for line in report["lines"]) == sorted(names)
    assert (len(report["undubbed"]), report["progress"]["lines_done"], report["progress"]["lines"]) == (8, 9, 17)
    assert sorted((each["file"].rpartition("/")[2], each["code"]) for each in report["findings"]) == [
        ("SBDB030.wav", "dub.much-longer"),
        ("SBDB031.wav", "dub.boosted"),
        ("patrick_all.wav", "dub.much-shorter"),
        ("patrick_all.wav", "dub.much-shorter"),
        ("patrick_all.wav", "dub.unlabelled"),
    ]
    assert_matched(troupe, "db06.HOP", "out.HOP", names)
    for line in report["lines"]:
        assert soundfile.info(tmp_path / f"new/{line['name']}.wav").duration == pytest.approx(line["new_seconds"])


@pytest.mark.unsanitized
@pytest.mark.parametrize("first", [0, 9])
def test_real_voices_get_as_loud_as_the_game_s_own(troupe, samples, tmp_path, first):
    archive = samples / "heavy-iron/bfbb-gamecube/db06.HOP"
    names = [sound["name"] for sound in troupe.json("info", archive)["files"][0]["sounds"] if sound["has_curve"]]
    voices = sorted((samples / "speech-more/score").glob("*.opus"))[first::10]
    (tmp_path / "takes").mkdir()
    for name, voice in zip(names, voices[: len(names)], strict=True):
        soundfile.write(tmp_path / f"takes/{name}.wav", soundfile.read(voice)[0][: 3 * RATE], RATE)
    troupe("dub", archive, "takes", "--trim", "--match-loudness", "-o", "out.HOP")
    assert_matched(troupe, archive, "out.HOP", names)


def labelled_speech(path):
    """From the start of the first phone to the end of the last.

    The aligner sometimes gives half a second of silence to a first or last "p", "t" or "k". Such a sound is a closed
    mouth and a burst, so only the burst and a moment around it count.
    """
    with path.with_suffix(".tsv").open() as labels:
        phones = [row for row in csv.DictReader(labels, delimiter="\t") if row["class"] != "sil"]
    (first, start, inner_start), (last, inner_end, end) = (
        (row["class"], float(row["start"]), float(row["end"])) for row in (phones[0], phones[-1])
    )
    stops = {"PP", "DD", "kk"} if path.name.startswith("ocean") else set()
    return (
        inner_start - 0.1 if first in stops and inner_start - start > 0.4 else start,
        inner_end + 0.3 if last in stops and end - inner_end > 0.4 else end,
    )


def loud_speech(sound):
    """The frames within 20 dB of the loud ones, as the lip-sync scores count them."""
    power = (sound[: len(sound) // 400 * 400].reshape(-1, 400) ** 2).mean(axis=1)
    loud = np.flatnonzero(power >= np.quantile(power, 0.95) / 100)
    return loud[0] / 40, (loud[-1] + 1) / 40


@pytest.mark.unsanitized
def test_trimming_loses_no_speech_of_the_samples(troupe, samples, hello):
    """Each clip gets a second of silence at both ends, and then a room's noise over all of it."""
    scored = sorted((samples / "speech-more/score").glob("*.opus"))
    paths = [*sorted((samples / "speech").glob("*.wav")), *scored[::1]]
    takes, speech = {}, {}
    for number, path in enumerate(paths):
        sound, rate = soundfile.read(path)
        assert rate == RATE
        start, end = labelled_speech(path) if path.suffix == ".opus" else loud_speech(sound)
        if end - start > 4:  # Only the ends matter.
            sound = np.append(sound[: round((start + 2) * RATE)], sound[round((end - 2) * RATE) :])
            end = start + 4
        padded = np.pad(sound / np.abs(sound).max() / 2, RATE)
        for name, take in [(f"clean{number}", padded), (f"room{number}", padded + noise(len(padded) / RATE, -65))]:
            takes[name], speech[name] = take, (path.name, 1 + start, 1 + end)
    lines, _ = dub(troupe, takes, hello[:100], "--trim", "--dry-run")
    lost = {}
    for name, (source, start, end) in speech.items():
        line = lines[name]
        assert min(line["trimmed_start"], line["trimmed_end"]) > 0.8
        if line["trimmed_start"] > start or line["trimmed_start"] + line["new_seconds"] < end:
            lost[source] = (line["trimmed_start"] - start, end - line["trimmed_start"] - line["new_seconds"])
    assert lost == {}

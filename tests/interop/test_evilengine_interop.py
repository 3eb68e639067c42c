"""Heavy Iron's codecs against FFmpeg, and its curves as glTF."""

import struct
import subprocess

import numpy as np
import pytest
from support.glb import Glb
from support.skinning import Figure


def ffmpeg(*arguments, stdin=None):
    command = ["ffmpeg", "-v", "error", *map(str, arguments), "-"]
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout


def decoded(data):
    return np.frombuffer(ffmpeg("-i", "-", "-f", "s16le", stdin=data), "<i2").astype(float)


def wav_samples(path):
    return np.frombuffer(path.read_bytes()[44:], "<i2").astype(float)


def snr(original, other):
    return 10 * np.log10(np.sum(original**2) / max(np.sum((original - other[: len(original)]) ** 2), 1e-9))


def with_streams(troupe, blank, table, count):
    """Makes `blank.HIP`, with a sound table and streams whose IDs count from 1."""
    names = [f"{number:08X}" for number in range(1, count + 1)]
    for name in names:
        (troupe.folder / name).write_bytes(bytes(72))
    (troupe.folder / "sound_info").write_bytes(table)
    troupe("put", blank, *names, "--type", "SNDS", "-o", "streams.HIP")
    troupe("put", "streams.HIP", "sound_info", "--type", "SNDI", "-o", "blank.HIP")
    return names


def gamecube_table(count):
    entries = [struct.pack(">3I84xI", 14, 16, 16000, number + 1) for number in range(count)]
    return struct.pack(">4I", 0, 0, count, 0) + b"".join(entries)


def xbox_table(count):
    entries = [
        struct.pack("<2H2I4H2I16x", 0x69, 1, 16000, 9000, 36, 4, 2, 64, 36, number + 1) for number in range(count)
    ]
    return struct.pack("<3I", 0, count, 0) + b"".join(entries)


@pytest.mark.parametrize(
    ("blank", "table", "rival"),
    [("bfbb-gamecube/blank.HOP", gamecube_table, "adpcm_ms"), ("tssm-xbox/bb04.HIP", xbox_table, "adpcm_ima_wav")],
)
def test_the_encoder_is_cleaner_than_ffmpeg_s_on_every_clip(troupe, samples, tmp_path, blank, table, rival):
    clips = sorted((samples / "speech").glob("*.wav"))
    assert len(clips) == 20
    names = with_streams(troupe, samples / "heavy-iron" / blank, table(len(clips)), len(clips))
    for name, clip in zip(names, clips, strict=True):
        (tmp_path / f"{name}.wav").write_bytes(clip.read_bytes())
    troupe("dub", "blank.HIP", *(f"{name}.wav" for name in names), "-o", "dubbed.HIP")
    troupe("convert", "dubbed.HIP", "-o", "ours")

    # One run of FFmpeg for all clips, since it is slow to start.
    for source, suffix, codec in [
        (".wav", ".pcm", "pcm_s16le"),
        (".wav", ".coded", rival),
        (".coded", ".back", "pcm_s16le"),
    ]:
        kind = "wav" if codec == rival else "s16le"
        inputs = [word for name in names for word in ("-i", name + source)]
        outputs = [
            word for i, name in enumerate(names) for word in ("-map", str(i), "-c", codec, "-f", kind, name + suffix)
        ]
        subprocess.run(["ffmpeg", "-v", "error", *inputs, *outputs], cwd=tmp_path, check=True)

    ours, theirs = [], []
    for name in names:
        original, back = (np.fromfile(tmp_path / (name + suffix), "<i2").astype(float) for suffix in (".pcm", ".back"))
        ours.append(snr(original, wav_samples(tmp_path / "ours" / f"{name}.wav")))
        theirs.append(snr(original, back))
    margin = np.min(np.subtract(ours, theirs))
    print(f"mean SNR {np.mean(ours):.1f} dB; {rival} {np.mean(theirs):.1f} dB; least margin {margin:.1f} dB")
    assert margin >= 0


def test_ffmpeg_plays_a_ps2_dub(troupe, samples, examples, tmp_path):
    table = struct.pack("<2I4s4I28x", 0, 1, b"VAGp", 0, 1, 16, 16000)
    (name,) = with_streams(troupe, samples / "heavy-iron/tssm-ps2/blank.HOP", table, 1)
    voice = examples / "evilengine/hello.wav"
    troupe("dub", "blank.HIP", voice, "--as", name, "-o", "dubbed.HIP")
    troupe("extract", "dubbed.HIP", "-o", "assets")
    troupe("convert", "dubbed.HIP", "-o", "ours.wav")

    frames = (tmp_path / "assets" / name).read_bytes()
    assert struct.unpack_from("<2I", (tmp_path / "assets/sound_info").read_bytes(), 20) == (len(frames), 16000)
    heard = decoded(struct.pack(">4s4I28x", b"VAGp", 0x20, 0, len(frames), 16000) + frames)
    # FFmpeg rounds a prediction towards zero and vgmstream down. The sharpest filter magnifies that 115 times at most.
    assert np.max(np.abs(wav_samples(tmp_path / "ours.wav") - heard)) <= 115
    assert snr(decoded(voice.read_bytes()), heard) > 22


def clip_weights(path):
    """Each animation's keyed times and weights, by name."""
    glb = Glb(path)
    return {
        clip["name"]: [glb.array(clip["samplers"][0][key])[:, 0] for key in ("input", "output")]
        for clip in glb.json["animations"]
    }


def test_a_game_s_curve_becomes_a_morph_clip_on_any_head(troupe, examples, tmp_path, validate_gltf):
    demo = examples / "evilengine/demo.HOP"
    troupe("lipsync", examples / "evilengine/hello.wav", "-o", "head.glb")
    troupe("convert", demo, "-o", "all.gltf")
    troupe("convert", demo, "--select", "MATE002", "--base", "head.glb", "--as", "jawOpen", "-o", "talking.glb")
    validate_gltf(tmp_path / "head.glb", tmp_path / "all.gltf", tmp_path / "talking.glb")

    clips = clip_weights(tmp_path / "talking.glb")
    assert set(clips) == {"hello", "MATE002"}
    troupe("convert", demo, "--select", "MATE002", "-o", "curve.csv")
    times, openings = np.loadtxt(tmp_path / "curve.csv", delimiter=",", skiprows=1).T
    assert np.interp(times, *clips["MATE002"]) * 255 == pytest.approx(openings, abs=0.1)


def test_blender_plays_a_speaker(troupe, blender, examples, root, tmp_path):
    troupe("convert", examples / "evilengine/demo.HOP", "--select", "CAPT001", "--speaker", "-o", "speaker.glb")
    frames = [0, 14, 125]
    blender(root / "tests/interop/speaker_in_blender.py", *frames)
    figure = Figure(tmp_path / "speaker.glb")
    for frame in frames:
        expected = figure.skinned(figure.pose(figure.json["animations"][0], frame / 60))
        np.testing.assert_allclose(np.load(tmp_path / f"{frame}.npy"), expected, atol=0.001)

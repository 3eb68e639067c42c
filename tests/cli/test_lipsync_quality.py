"""The shipped weights, scored only on speakers whom they have never heard. `scripts/lipsync score` has the tables."""

import importlib
from functools import partial

import pytest

pytestmark = pytest.mark.unsanitized


@pytest.fixture
def tool(root, monkeypatch):
    monkeypatch.syspath_prepend(root / "tools/lipsync")
    return importlib.import_module


@pytest.fixture
def jaw_score(tool, samples, tmp_path):
    fitted = tool("jaw_network").FITTED_SPEAKERS
    clips = [clip for clip in tool("speech").load_clips(samples / "speech") if not clip.name.startswith(fitted)]
    assert {clip.speaker for clip in clips} == {"hprc-f01", "mocha-fsew0", "neurosync", "xrmb-jw11"}
    return lambda style, condition: tool("speech").mean_scores(
        clips, lambda clip, sound: tool("score").tool_curve(style, tmp_path, clip, sound), condition
    )[0]


def test_the_natural_style_follows_real_jaws(jaw_score):
    natural = jaw_score("natural", "as recorded")
    assert natural >= 0.6
    assert jaw_score("game", "as recorded") < natural - 0.15, "loudness alone is known to do much worse"


def test_every_jaw_is_followed_by_a_network_fitted_without_its_speaker(troupe, tool, samples, tmp_path):
    if not troupe.path.with_name("lipsync_probe").exists():
        pytest.skip("lipsync_probe is built only with the benchmarks")
    speech, score = tool("speech"), tool("score")
    clips = speech.load_clips(samples / "speech")
    score.fit_without_each_speaker(clips, tmp_path)
    jaw, curve = (speech.mean_scores(clips, partial(score.left_out_curve, i, tmp_path), "as recorded") for i in (0, 1))
    assert jaw[0] >= 0.69
    assert curve[0] >= 0.65


@pytest.mark.parametrize(
    "condition", ["8 kHz", "96 kHz", "quiet: peaks at −40 dB", "clipped by 18 dB", "white noise 20 dB down"]
)
def test_a_poor_recording_costs_the_jaw_little(jaw_score, condition):
    assert jaw_score("natural", condition) >= jaw_score("natural", "as recorded") - 0.05


def test_the_lips_shut_and_the_shapes_are_right_even_in_a_poor_recording(tool, samples):
    clips = tool("phones").load_labelled("score", samples)
    fitted = {clip.speaker for clip in tool("phones").load_labelled("fit", samples)}
    assert not fitted & {clip.speaker for clip in clips}

    clean = tool("phone_scores").phone_scores(clips, "as recorded")
    assert clean.shut >= 0.72
    assert clean.open >= 0.85
    assert clean.other <= clean.shut - 0.3
    assert clean.shapes >= 0.55
    assert clean.cues_a_second <= 7
    assert clean.shortest_cue > 0.075
    for condition in ("white noise 20 dB down", "8 kHz", "one word a line"):
        poor = tool("phone_scores").phone_scores(clips, condition)
        assert poor.shapes >= clean.shapes - 0.08, condition
        assert poor.shut >= clean.shut - 0.08, condition
        assert poor.open >= clean.open - 0.08, condition
        assert poor.other <= poor.shut - 0.3, condition

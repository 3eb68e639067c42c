"""Both styles against measured jaws. `scripts/lipsync score` has the full table, with speakers left out."""

import importlib

import pytest

pytestmark = pytest.mark.unsanitized


@pytest.fixture
def score(troupe, samples, root, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(root / "tools/lipsync")
    speech, scoring = importlib.import_module("speech"), importlib.import_module("score")
    clips = speech.load_clips(samples / "speech")
    return lambda style, condition: speech.mean_scores(
        clips, lambda clip, sound: scoring.tool_curve(style, tmp_path, clip, sound), condition
    )


def test_the_natural_style_follows_real_jaws(score):
    everyone, not_grid = score("natural", "as recorded")
    assert everyone >= 0.65
    assert not_grid >= 0.62
    assert score("game", "as recorded")[0] < 0.5, "loudness alone is known to score about 0.45"


@pytest.mark.parametrize(
    "condition", ["8 kHz", "96 kHz", "quiet: peaks at −40 dB", "clipped by 18 dB", "white noise 20 dB down"]
)
def test_a_poor_recording_costs_little(score, condition):
    assert score("natural", condition)[0] >= score("natural", "as recorded")[0] - 0.05

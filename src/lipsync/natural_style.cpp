#include "lipsync/natural_style.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::lipsync {
namespace {

/// A rule with no fitted weights: power near the first formant of open vowels opens the jaw, and hiss shuts it.
/// It holds for any speaker, which steadies the network on voices unlike those it was fitted on.
Series two_band_rule(const Spectrum& spectrum, const Mask& speech) {
    constexpr float least_power = 1e-15F;
    Series vowel = power_between(spectrum, 700, 2000);
    const Series hiss = power_between(spectrum, 4000, 8000);
    const float loud_vowel = std::max(quantile(vowel, speech, 0.95), least_power);
    const float loud_hiss = std::max(quantile(hiss, speech, 0.95), loud_vowel * 1e-4F);
    for (std::size_t i = 0; i < vowel.size(); ++i) {
        vowel[i] = std::sqrt(std::sqrt(vowel[i] / loud_vowel)) - 0.2F * std::sqrt(std::sqrt(hiss[i] / loud_hiss));
    }
    return standardised(smoothed(vowel, 2), speech, 0.05F);
}

Series network_prediction(const Features& features, const JawNetwork& network, const Mask& speech) {
    Series prediction(speech.size());
    for (std::size_t frame = 0; frame < prediction.size(); ++frame) {
        prediction[frame] = network.predict(features.at(frame));
    }
    return standardised(smoothed(prediction, 1.5F), speech, 0.2F);
}

/// 1 while there is speech, easing to 0 in a pause. A jaw starts to move a little before its sound.
Series speech_envelope(const Analysis& analysis) {
    const Mask moving = speech_frames(analysis, 30, 7);
    return smoothed(Series(moving.begin(), moving.end()), 1.3F);
}

} // namespace

Mask measured_frames(const Analysis& analysis) {
    return speech_frames(analysis, 20, 6);
}

Series natural_openings(Analysis analysis, const JawNetwork& network) {
    constexpr float rule_share = 0.3F;
    const Mask speech = measured_frames(analysis);
    const Series envelope = speech_envelope(analysis);
    const Series rule = two_band_rule(analysis.spectrum, speech);
    Series openings = network_prediction(Features(std::move(analysis.spectrum), speech), network, speech);
    for (std::size_t i = 0; i < openings.size(); ++i) {
        openings[i] += rule_share * (rule[i] - openings[i]);
    }

    // The line's range becomes the mouth's. A held note has no range to speak of, and stays open.
    constexpr float least_range = 2;
    const float wide = quantile(openings, speech, 0.99);
    const float range = std::max(wide - quantile(openings, speech, 0.05), least_range);
    for (std::size_t i = 0; i < openings.size(); ++i) {
        openings[i] = std::clamp(1 + (openings[i] - wide) / range, 0.0F, 1.0F) * envelope[i];
    }
    return openings;
}

} // namespace troupe::lipsync

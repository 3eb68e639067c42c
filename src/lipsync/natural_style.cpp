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

/// Three opinions, each fitted or written apart, follow real jaws better than any one of them.
Series jaw_openings(Spectrum spectrum, const Series& heard_jaw, const JawNetwork& network, const Mask& speech) {
    constexpr float heard_share = 0.5F;
    constexpr float network_share = 0.35F;
    constexpr float rule_share = 0.15F;
    const Series heard = standardised(smoothed(heard_jaw, 1), speech, 0.05F);
    const Series rule = two_band_rule(spectrum, speech);
    Series jaw = network_prediction(Features(std::move(spectrum), speech), network, speech);
    for (std::size_t i = 0; i < jaw.size(); ++i) {
        jaw[i] = heard_share * heard[i] + network_share * jaw[i] + rule_share * rule[i];
    }

    // The line's range becomes the mouth's. A held note has no range to speak of, and stays open.
    constexpr float least_range = 2;
    const float wide = quantile(jaw, speech, 0.99);
    const float range = std::max(wide - quantile(jaw, speech, 0.08), least_range);
    for (float& opening : jaw) {
        opening = std::clamp(1 + (opening - wide) / range, 0.0F, 1.0F);
    }
    return jaw;
}

/// 0 for a clean recording, up to 1 where the pauses are only 26 dB below the loud frames.
float noisiness(const Analysis& analysis, const Mask& speech) {
    constexpr float clean_db = 36;
    constexpr float noisy_db = 26;
    const Series& power = analysis.levels.power;
    const float loud = std::max(quantile(power, speech, 0.95), 1e-12F);
    Mask pauses(power.size());
    std::transform(analysis.gate.begin(), analysis.gate.end(), pauses.begin(), [](float open) { return open == 0; });
    const float range_db = -10 * std::log10(quantile(power, pauses, 0.5) / loud + 1e-9F);
    return std::clamp((clean_db - range_db) / (clean_db - noisy_db), 0.0F, 1.0F);
}

/// The lips meet when p, b or m is likely enough. Noise hides those quiet sounds, so in noise less is enough.
Series lip_closure(std::span<const Chances> phones, float noise) {
    const float closed = std::lerp(0.55F, 0.35F, noise);
    const float closing = closed * 0.7F;
    Series closure(phones.size());
    std::transform(phones.begin(), phones.end(), closure.begin(),
                   [](const Chances& chances) { return chances[index_of(Phone::pp)]; });
    closure = smoothed(closure, 0.6F);
    for (float& value : closure) {
        value = std::clamp((value - closing) / (closed - closing), 0.0F, 1.0F);
    }
    return closure;
}

/// A rig holds a clip's last pose, so a recording that is cut off in a word must still end at rest.
Series with_resting_ends(Series envelope) {
    constexpr float opening_frames = 2;
    constexpr float closing_frames = 3;
    for (std::size_t i = 0; i < envelope.size(); ++i) {
        envelope[i] *= std::min({1.0F, static_cast<float>(i) / opening_frames,
                                 static_cast<float>(envelope.size() - 1 - i) / closing_frames});
    }
    return envelope;
}

} // namespace

Mask measured_frames(const Analysis& analysis) {
    return speech_frames(analysis, 20, 6);
}

Articulation articulate(Analysis analysis, const Hearing& hearing, const JawNetwork& network) {
    // A network that is in doubt predicts the middle, so its lips and width are stretched back to their full range.
    constexpr float shut_lips = 0.1F;
    constexpr float wide_lips = 0.85F;
    constexpr float full_width = 0.75F;

    // The quietest part of every line would shut the jaw, even on "n" or "k", where the lips are heard to be apart.
    constexpr float jaw_for_parted_lips = 0.45F;

    const Mask speech = measured_frames(analysis);
    const Mask loud = speech_frames(analysis, 22, 1);
    const Series sounding = smoothed(Series(loud.begin(), loud.end()), 1);
    Articulation mouth{.lips = smoothed(hearing.lips, 0.7F),
                       .width = smoothed(hearing.width, 1),
                       .closure = lip_closure(hearing.phones, noisiness(analysis, speech)),
                       .speaking = with_resting_ends(speech_envelope(analysis))};
    mouth.jaw = jaw_openings(std::move(analysis.spectrum), hearing.jaw, network, speech);
    for (std::size_t i = 0; i < speech.size(); ++i) {
        const float speaking = mouth.speaking[i];
        const float gap = std::clamp((mouth.lips[i] - shut_lips) / (wide_lips - shut_lips), 0.0F, 1.0F);
        mouth.jaw[i] = std::max(mouth.jaw[i], jaw_for_parted_lips * gap * sounding[i]) * speaking;
        mouth.lips[i] = gap * (1 - mouth.closure[i]) * speaking;
        mouth.width[i] = std::clamp(mouth.width[i] / full_width, -1.0F, 1.0F) * speaking;
        mouth.closure[i] *= speaking;
    }
    return mouth;
}

} // namespace troupe::lipsync

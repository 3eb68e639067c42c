#pragma once

#include "lipsync/speech.hpp"
#include "troupe/sonic/planner.hpp"

namespace troupe::sonic {

/// A voice at the cutscene rate, as the searches see it.
struct Voice {
    std::vector<float> openings; ///< A tick each; 1 is the line's own loud level, and 0 is silence.
    std::vector<lipsync::Shape> shapes;
    std::size_t speech_ticks = 0; ///< Up to the end of the last sound.

    /// 0 after the end.
    [[nodiscard]] float at(std::size_t tick) const { return tick < openings.size() ? openings[tick] : 0; }
};

[[nodiscard]] Voice voice_from(const lipsync::Speech& speech);

/// The openings that a face should aim at, in this mood and with `--gain`.
[[nodiscard]] Voice wanted_for(Voice voice, Mood mood, float gain);

/// The squared error of showing `opening` where the voice wants `wanted`. It counts for more in a pause.
[[nodiscard]] inline float mismatch(float opening, float wanted) {
    constexpr float pause_weight = 3;
    return (opening - wanted) * (opening - wanted) * (wanted == 0 ? pause_weight : 1);
}

[[nodiscard]] std::string plan_string(const Voice& voice, Character character, Mood mood, const FaceTable& table);
[[nodiscard]] Steps plan_steps(const Voice& voice, Character character, Mood mood);

/// Pearson's r between the poses' mouth opening and the voice, over the longer of the two. 0 if either is constant.
[[nodiscard]] float correlation(const Voice& voice, std::span<const Pose> poses, Character character);

/// The speech must have been analysed with a gain of 1. The plan applies the gain of `settings`.
[[nodiscard]] FacePlan plan_face(const lipsync::Speech& speech, const PlanSettings& settings, const FaceTable& table);

/// Analyses a recording as `plan_face` needs it.
[[nodiscard]] lipsync::Speech analyse_voice(std::unique_ptr<audio::Stream> sound, lipsync::Settings settings);
[[nodiscard]] lipsync::Speech analyse_voice(const File& recording, const lipsync::Settings& settings);

} // namespace troupe::sonic

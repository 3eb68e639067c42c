#include "sonic/planner/planner.hpp"

#include "core/fail.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/face/table.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::sonic {
namespace {

constexpr std::size_t frames_per_tick = lipsync::frames_per_second / event_rate;

/// The share of a line's sounding ticks that are taken to be quieter than its loud level.
constexpr double loud_quantile = 0.9;

/// An opening below this share of the loud level is a breath or an echo, and counts as silence.
constexpr float audible = 0.04F;

/// The only open mouth with a scowl is the shout, which is far wider than speech.
constexpr float angry_gain = 1.35F;

float loud_level(std::vector<float> openings) {
    std::erase(openings, 0.0F);
    if (openings.empty()) {
        return 1;
    }
    const auto loud =
        openings.begin() + static_cast<std::ptrdiff_t>(loud_quantile * static_cast<double>(openings.size()));
    std::nth_element(openings.begin(), loud, openings.end());
    return *loud;
}

} // namespace

Voice voice_from(const lipsync::Speech& speech) {
    Voice voice;
    const lipsync::Curve& frames = speech.openings;
    for (std::size_t first = 0; first < frames.size(); first += frames_per_tick) {
        const std::size_t second = std::min(first + 1, frames.size() - 1);
        voice.openings.push_back(static_cast<float>(frames[first] + frames[second]));
        voice.shapes.push_back(speech.shapes.at(frames[second] > frames[first] ? second : first));
    }
    const float loud = loud_level(voice.openings);
    for (std::size_t tick = 0; tick < voice.openings.size(); ++tick) {
        float& opening = voice.openings[tick];
        opening = opening < audible * loud ? 0 : opening / loud;
        if (opening > 0) {
            voice.speech_ticks = tick + 1;
        }
    }
    return voice;
}

Voice wanted_for(Voice voice, Mood mood, float gain) {
    for (float& opening : voice.openings) {
        opening *= gain * (mood == Mood::angry ? angry_gain : 1);
    }
    return voice;
}

float correlation(const Voice& voice, std::span<const Pose> poses, Character character) {
    const std::size_t ticks = std::max(voice.openings.size(), poses.size());
    double sum_x = 0;
    double sum_y = 0;
    double sum_xx = 0;
    double sum_yy = 0;
    double sum_xy = 0;
    for (std::size_t tick = 0; tick < ticks; ++tick) {
        const double x = tick < poses.size() ? mouth_opening(character, poses[tick]) : 0;
        const double y = voice.at(tick);
        sum_x += x;
        sum_y += y;
        sum_xx += x * x;
        sum_yy += y * y;
        sum_xy += x * y;
    }
    const auto n = static_cast<double>(ticks);
    const double spread = (n * sum_xx - sum_x * sum_x) * (n * sum_yy - sum_y * sum_y);
    return spread > 0 ? static_cast<float>((n * sum_xy - sum_x * sum_y) / std::sqrt(spread)) : 0;
}

FacePlan plan_face(const lipsync::Speech& speech, const PlanSettings& settings, const FaceTable& table) {
    const Character character = settings.character;
    if (expression_count(character) == 0) {
        fail("{} has no face to move: {}", info_of(character).title, info_of(character).note);
    }
    const bool has_moods = expression_count(character) >= static_cast<int>(stock_expression_count);
    const Mood mood = has_moods ? settings.mood : Mood::neutral;

    const Voice voice = voice_from(speech);
    const Voice wanted = wanted_for(voice, mood, settings.curve.gain);
    FacePlan plan{.string = plan_string(wanted, character, mood, table),
                  .steps = plan_steps(wanted, character, mood),
                  .voice_ticks = static_cast<std::int64_t>(voice.openings.size()),
                  .speech_ticks = static_cast<std::int64_t>(voice.speech_ticks)};

    const auto played = [&](FaceCue cue) { return correlation(voice, play_alone(std::move(cue), table), character); };
    plan.string_fit = {string_ticks(plan.string, table), played({.character = character, .string = plan.string})};
    plan.steps_fit = {duration(plan.steps), played({.character = character, .call = Call::steps, .steps = plan.steps})};
    return plan;
}

lipsync::Speech analyse_voice(std::unique_ptr<audio::Stream> sound, lipsync::Settings settings) {
    settings.gain = 1; // The planner scales a line to its own loud level, which would undo it.
    return lipsync::analyse_speech(std::move(sound), settings);
}

lipsync::Speech analyse_voice(const File& recording, const lipsync::Settings& settings) {
    return analyse_voice(audio::open_audio(recording), settings);
}

FacePlan plan_face(const File& recording, const PlanSettings& settings, const FaceTable& table) {
    return plan_face(analyse_voice(recording, settings.curve), settings, table);
}

} // namespace troupe::sonic

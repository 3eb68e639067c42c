#pragma once

#include "troupe/lipsync/lipsync.hpp"
#include "troupe/sonic/face.hpp"

namespace troupe::sonic {

enum class Mood { neutral, angry, happy };

struct PlanSettings {
    Character character = Character::sonic;
    Mood mood = Mood::neutral; ///< A head without the mood's expressions speaks neutrally.
    lipsync::Settings curve;
};

/// How closely a face follows a voice.
struct Fit {
    std::int64_t ticks = 0; ///< The face's length.
    float correlation = 0;  ///< Pearson's r between its mouth opening, as played, and the voice's curve.

    bool operator==(const Fit&) const = default;
};

/// Two ways to play one voice line, at 30 ticks a second. Both start with the recording.
struct FacePlan {
    std::string string; ///< Stock letters and a final `0`, for `EV_SetFace`.
    Steps steps;        ///< A list of its own, which follows the voice tick by tick.
    std::int64_t voice_ticks = 0;
    std::int64_t speech_ticks = 0; ///< Up to the end of the last sound.
    Fit string_fit;
    Fit steps_fit;

    bool operator==(const FacePlan&) const = default;
};

[[nodiscard]] FacePlan plan_face(const File& recording, const PlanSettings& settings = {},
                                 const FaceTable& table = stock_table());

} // namespace troupe::sonic

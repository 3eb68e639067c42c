#pragma once

#include "sonic/dub/voice_files.hpp"
#include "sonic/planner/planner.hpp"

/// A dubbed line's mouth: what a director may ask of it, and its steps.
namespace troupe::sonic {

enum class MouthPolicy { follow, always, off };
enum class MouthMood { neutral, angry, happy, of_scene }; ///< The first three are those of `Mood`.

inline constexpr auto mouth_policies = std::to_array<Named<MouthPolicy>>({
    {MouthPolicy::follow, "follow"},
    {MouthPolicy::always, "always"},
    {MouthPolicy::off, "off"},
});

inline constexpr auto mouth_moods = std::to_array<Named<MouthMood>>({
    {MouthMood::of_scene, "auto"},
    {MouthMood::neutral, "neutral"},
    {MouthMood::angry, "angry"},
    {MouthMood::happy, "happy"},
});

struct Direction {
    MouthPolicy policy = MouthPolicy::follow;
    MouthMood mood = MouthMood::of_scene;

    bool operator==(const Direction&) const = default;
};

/// Fills in the speaker, the policy and the steps. The entry's voice must have a dubbed face.
void plan_mouth(DubVoice& entry, const Voice& voice, Direction direction, float gain);

/// What the entry was planned with.
[[nodiscard]] Direction direction_of(const DubVoice& entry);

/// The list that the game plays in this mood.
[[nodiscard]] const Steps& steps_played(const DubVoice& entry, Mood mood);

} // namespace troupe::sonic

#include "sonic/dub/mouth.hpp"

namespace troupe::sonic {

void plan_mouth(DubVoice& entry, const Voice& voice, Direction direction, float gain) {
    const Character speaker = dubbed_face_of(entry.id).value_or(Character::sonic);
    const auto planned = [&](Mood mood) { return plan_steps(wanted_for(voice, mood, gain), speaker, mood); };
    entry.speaker = speaker;
    entry.policy = direction.policy == MouthPolicy::always ? FacePolicy::always : FacePolicy::follow;
    entry.mood =
        direction.mood == MouthMood::of_scene ? std::nullopt : std::optional(static_cast<Mood>(direction.mood));
    entry.steps = {planned(Mood::neutral), planned(Mood::angry), planned(Mood::happy)};
}

Direction direction_of(const DubVoice& entry) {
    if (!entry.speaker) {
        return {MouthPolicy::off};
    }
    return {entry.policy == FacePolicy::always ? MouthPolicy::always : MouthPolicy::follow,
            entry.mood ? static_cast<MouthMood>(*entry.mood) : MouthMood::of_scene};
}

const Steps& steps_played(const DubVoice& entry, Mood mood) {
    const Steps& own = entry.steps.at(static_cast<std::size_t>(mood));
    return own.empty() ? entry.steps[0] : own;
}

} // namespace troupe::sonic

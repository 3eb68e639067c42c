#include "scene/mouth/drives.hpp"

#include <algorithm>

namespace troupe::scene {
namespace {

std::size_t stand_in_for(std::size_t viseme, Visemes present) {
    using enum Viseme;
    constexpr std::array<Viseme, viseme_count> next_best{pp, pp, dd, ih, dd, ss, ih, dd, ou, aa, ih, aa, aa, oh};
    while (!present[viseme] && viseme != first_vowel && viseme != 0) {
        viseme = static_cast<std::size_t>(next_best.at(viseme));
    }
    while (viseme >= first_vowel && !present[viseme] && viseme + 1 < viseme_count) {
        ++viseme;
    }
    return viseme;
}

/// ARKit's `jawOpen` at 1 is a yawn.
constexpr float widest_jaw_open = 0.6F;

float arkit_weight(ArkitKey key, const MouthPose& pose) {
    const float round = std::max(-pose.width, 0.0F);
    const float lip_on_teeth = pose.visemes[static_cast<std::size_t>(Viseme::ff)];
    switch (key) {
    case ArkitKey::jaw_open:
        return widest_jaw_open * pose.jaw;
    case ArkitKey::close: // It only undoes `jawOpen`, and looks wrong above it.
        return widest_jaw_open * std::max(pose.jaw * pose.closure, (pose.jaw - pose.lips) / 2);
    case ArkitKey::funnel:
        return 0.8F * round * std::min(2 * pose.lips, 1.0F);
    case ArkitKey::pucker:
        return 0.8F * round * (1 - pose.lips);
    case ArkitKey::stretch:
        return 0.4F * std::max(pose.width, 0.0F);
    case ArkitKey::press:
        return 0.4F * pose.closure;
    case ArkitKey::roll_lower:
        return 0.6F * lip_on_teeth + 0.15F * pose.closure;
    case ArkitKey::lower_down: // The lips can part over a jaw that is nearly shut, as in "s".
        return 0.8F * std::max(pose.lips - pose.jaw, 0.0F);
    case ArkitKey::upper_up:
        return (0.2F * pose.lips + 0.2F * lip_on_teeth) * (1 - pose.closure);
    }
    return 0;
}

} // namespace

Drive viseme_drive(std::size_t viseme, Visemes present) {
    const bool has_consonants = present[static_cast<std::size_t>(Viseme::pp)];
    std::vector<std::size_t> shown;
    for (std::size_t other = has_consonants ? 0 : first_vowel; other < viseme_count; ++other) {
        if (stand_in_for(other, present) == viseme) {
            shown.push_back(other);
        }
    }
    return [=](const MouthPose& pose) {
        float weight = 0;
        for (const std::size_t other : shown) {
            weight += has_consonants ? pose.visemes[other] : pose.vowels[other - first_vowel];
        }
        return std::min(weight, 1.0F);
    };
}

Drive arkit_drive(ArkitKey key, bool lips_can_close) {
    if (key == ArkitKey::jaw_open && !lips_can_close) {
        return [](const MouthPose& pose) { return widest_jaw_open * pose.opening(); };
    }
    return [=](const MouthPose& pose) { return arkit_weight(key, pose); };
}

Drive drawing_drive(std::size_t drawing, bool has_g, bool has_h) {
    const float g_share = drawing == 0 && !has_g ? 1 : 0;
    const float h_share = drawing == 'C' - 'A' && !has_h ? 1 : 0;
    return [=](const MouthPose& pose) {
        return pose.drawings[drawing] + g_share * pose.drawings['G' - 'A'] + h_share * pose.drawings['H' - 'A'];
    };
}

Drive opening_drive() {
    return [](const MouthPose& pose) { return pose.opening(); };
}

} // namespace troupe::scene

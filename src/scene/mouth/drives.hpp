#pragma once

#include "scene/mouth/rig.hpp"

#include <bitset>

/// What each kind of shape key takes from a pose.
namespace troupe::scene {

using Visemes = std::bitset<viseme_count>;

/// For one viseme of a rig that has these, among them a vowel. It also stands in for those like it that are missing.
[[nodiscard]] Drive viseme_drive(std::size_t viseme, Visemes present);

/// The ARKit keys that speech uses. A key for both sides stands for two.
enum class ArkitKey { jaw_open, close, funnel, pucker, stretch, press, roll_lower, lower_down, upper_up };

/// Without `mouthClose`, the jaw itself must shut on p, b and m.
[[nodiscard]] Drive arkit_drive(ArkitKey key, bool lips_can_close);

/// For one of Rhubarb's shapes, from 0 for A. Without G or H, A and C stand in.
[[nodiscard]] Drive drawing_drive(std::size_t drawing, bool has_g, bool has_h);

[[nodiscard]] Drive opening_drive();

} // namespace troupe::scene

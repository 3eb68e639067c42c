#pragma once

#include "job/job.hpp"
#include "scene/mouth/rig.hpp"

namespace troupe::option {

inline constexpr Option<scene::RigKind> rig{
    .name = "rig",
    .unit = "KIND",
    .help =
        "Which rig to move, if the avatar has several: vrm, oculus, vrchat, arkit, vroid, mmd, rhubarb, key or bone",
    .parse = one_of<scene::rig_kinds>};

} // namespace troupe::option

namespace troupe::toolkit {

/// The rig that `--as` or `--rig` names, or else the model's best. It reports what it found.
[[nodiscard]] scene::MouthRig choose_rig(Job& job, JsonView model);

/// Says which rig moves, and its keys.
void report_rig(Job& job, const scene::MouthRig& rig);

} // namespace troupe::toolkit

#pragma once

#include "scene/mouth/pose.hpp"
#include "troupe/lipsync/lipsync.hpp"

namespace troupe::lipsync {

/// A pose for each frame, for any avatar. The first and last are at rest. The style decides only how the jaw moves.
[[nodiscard]] std::vector<scene::MouthPose> mouth_poses(const File& recording, const Settings& settings);

} // namespace troupe::lipsync

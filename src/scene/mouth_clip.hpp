#pragma once

#include "core/job.hpp"

namespace troupe::scene {

struct MouthClip {
    std::string name;
    std::vector<float> openings; ///< From 0 to 1, 60 a second.
};

/// The job's `.glb` or `.gltf` output, with these as morph clips. They drive `jawOpen` on a small stand-in mouth
/// or, with `--base`, the morph target that `--as` names in the user's model, of which all else is kept.
[[nodiscard]] Bytes write_mouth_clips(const Job& job, std::span<const MouthClip> clips);

} // namespace troupe::scene

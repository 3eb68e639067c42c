#pragma once

#include "scene/gltf/gltf.hpp"

namespace troupe::scene {

struct MouthClip {
    std::string name;
    std::vector<float> openings; ///< From 0 to 1, 60 a second.
};

inline constexpr std::string_view usual_mouth_target = "jawOpen";

/// A small stand-in mouth with one morph target, which these clips drive.
[[nodiscard]] Scene mouth_scene(std::span<const MouthClip> clips, const std::string& target_name);

/// The user's model with these clips, which drive one of its morph targets. All else in it is kept.
[[nodiscard]] Bytes add_mouth_clips(const File& file, const FileStore& files, std::span<const MouthClip> clips,
                                    const std::string& target_name, Container container, Findings& findings);

} // namespace troupe::scene

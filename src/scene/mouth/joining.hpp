#pragma once

#include "scene/gltf/accessors.hpp"

namespace troupe::scene {

/// A linear track, of which only some components matter. The others hold their resting values.
struct PartialTrack {
    Track track;
    std::vector<bool> driven; ///< For each component of a value.
};

/// Puts tracks into one of a model's clips. Where the clip already moves the same thing, the old movement stays in
/// the other components, and in all of them before and after the new keys.
void join_clip(GltfDocument& model, std::size_t clip, std::span<const PartialTrack> tracks, AccessorWriter& accessors);

} // namespace troupe::scene

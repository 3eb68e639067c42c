#pragma once

#include "scene/gltf/accessors.hpp"

namespace troupe::scene {

/// Gives a track the keys of one of an animation's samplers. Each of its values must have `width` numbers.
void read_keys(JsonView sampler, std::size_t width, AccessorReader& accessors, Track& track);

/// A clip as an item of glTF's "animations". `nodes` is needed only for the cameras of `yfov` tracks.
[[nodiscard]] Json write_clip(const Clip& clip, std::span<const Node> nodes, AccessorWriter& accessors);

/// An object with the name and extras that nearly every glTF item may have.
[[nodiscard]] Json named_item(const std::string& name, const Json& extras = {});

} // namespace troupe::scene

#pragma once

#include "core/rule.hpp"

/// What is lost on the way into or out of a glTF file. docs/blender.md lists the same.
namespace troupe::scene::rules {

using namespace severities;

inline constexpr Rule missing_picture{
    warning, "gltf.missing-picture",
    "Connect a PNG or JPEG picture to the material's Base Color, and export a .glb with the pictures inside it."};
inline constexpr Rule unused_channel{
    warning, "gltf.unused-channel", "Animate only places, rotations, scales, shape keys and a camera's field of view."};
inline constexpr Rule unused_geometry{warning, "gltf.unused-geometry", "Turn it into an ordinary mesh of faces."};
inline constexpr Rule many_weights{warning, "gltf.many-weights",
                                   "In Blender, use Weights > Limit Total to choose the four yourself."};
inline constexpr Rule replaced_clip{warning, "gltf.replaced-clip", "To keep both, give the recording another name."};

} // namespace troupe::scene::rules

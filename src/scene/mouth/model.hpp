#pragma once

#include "scene/gltf/accessors.hpp"
#include "troupe/core/finding.hpp"

/// A user's model is edited as JSON, and not as a Scene, so that all that a Scene can't hold is kept.
namespace troupe::scene {

/// A node whose mesh has morph targets.
struct MorphNode {
    std::size_t node = 0;
    std::size_t mesh = 0;
    std::vector<std::string> names; ///< A target without a name goes by its number.
    std::vector<float> rest;        ///< A weight for each.
};

/// In the order of their nodes.
[[nodiscard]] std::vector<MorphNode> morph_nodes(JsonView root);

/// The names of all their targets, each once.
[[nodiscard]] std::vector<std::string> target_names(std::span<const MorphNode> nodes);

/// The member at the end of a chain of keys, if they are all there.
[[nodiscard]] std::optional<JsonView> find_below(JsonView value, std::initializer_list<std::string_view> keys);

/// Moves all of a model's buffers and picture files into one buffer, so that the output stands alone.
[[nodiscard]] AccessorWriter absorb_buffers(GltfDocument& model, const FileStore& files);

/// A warning for each of the model's clips that has one of these names.
[[nodiscard]] Findings replaced_clips(JsonView root, const std::string& path, std::span<const std::string> names);

/// Adds clips after the model's own. An old one that has the name of a new one goes.
void set_animations(Json& model, std::vector<Json> added);

} // namespace troupe::scene

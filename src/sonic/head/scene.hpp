#pragma once

#include "scene/scene.hpp"
#include "troupe/sonic/head.hpp"

namespace troupe::sonic {

struct FaceClip {
    std::string name;
    int rate = event_rate;
    std::vector<Pose> poses;
};

/// What a head shows that its own two files don't hold.
struct Looks {
    std::map<std::uint32_t, image::Image> pictures; ///< By texture ID. A material without one keeps its colour.
    Model pupils;                                   ///< Nodes of the body, which stand beside the head's root.
};

struct ExportSettings {
    Character character = Character::sonic; ///< It names the morph targets.
    std::optional<std::size_t> expression;  ///< Pose the head in it, with no targets or clips.
    std::vector<FaceClip> clips;
    Looks looks;
};

/// A clip for each animation whose steps are known and whose expressions are among the first `expressions`.
[[nodiscard]] std::vector<FaceClip> table_clips(const FaceTable& table, std::size_t expressions);

/// The head upright and looking along +Z, with expression 0 as its mesh and the others as morph targets.
/// A model with an empty motion is no head, and keeps its own axes.
[[nodiscard]] scene::Scene to_scene(const Head& head, const ExportSettings& settings);

/// What an import changed.
struct Sculpting {
    std::map<std::size_t, std::size_t> moved_by_expression; ///< How many points each has moved.
    std::size_t moved_in_model = 0;                         ///< In nodes that have no keys.
    bool has_pupils = false;                                ///< They were in the scene, and were passed over.
    Findings findings;
};

/// Moves the head's points to where an edited export has them. A point within `tolerance` keeps its bits.
/// A head without a model gets the one that its motion implies, which is enough to sculpt the motion.
Sculpting apply_scene(Head& head, const scene::Scene& scene, float tolerance);

/// Heads look along +X with −Y up. The change of axes is its own inverse, and loses no bit.
[[nodiscard]] inline glm::vec3 upright(glm::vec3 v) {
    return {v.z, -v.y, v.x};
}

[[nodiscard]] inline glm::vec3 to_glm(const Vector& v) {
    return {v.x, v.y, v.z};
}

/// Which point a vertex shows. It travels as a second UV, the one thing that every editor keeps for each vertex.
struct PointTag {
    std::size_t node = 0;
    std::size_t point = 0;
    std::size_t expression = 0; ///< The one that the mesh itself shows.
};

/// The `point` of a pupil's vertices, which no head can have: its points are numbered in 16 bits.
inline constexpr std::size_t pupil_point = 100'000;

[[nodiscard]] glm::vec2 to_uv(const PointTag& tag);
[[nodiscard]] std::optional<PointTag> tag_in(glm::vec2 uv);

/// A node's place below its parent, in glTF's axes if it is a head's.
[[nodiscard]] scene::Transform transform_of(const Node& node, bool is_head);

} // namespace troupe::sonic

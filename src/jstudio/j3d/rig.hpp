#pragma once

#include "jstudio/j3d/clip.hpp"
#include "jstudio/j3d/model.hpp"

#include <functional>

/// A skeleton as a scene's nodes, and back. Frame n is at n / 30 seconds.
namespace troupe::jstudio::j3d {

/// The joints' nodes in a scene.
class Rig {
public:
    /// Adds the nodes below `top`, in the rest pose. A joint that must undo an uneven scale of its parent's gets two,
    /// which one glTF node can't do. `poses` are all that it will be given.
    Rig(scene::Scene& scene, std::size_t top, const Skeleton& skeleton, std::span<const std::vector<JointPoses>> poses);

    /// Tracks for every joint. The first pose is that of `first_frame`.
    [[nodiscard]] std::vector<scene::Track> tracks(std::span<const JointPoses> poses, std::size_t first_frame) const;

    /// Adds a node at the scene's top, whose primitives these joints move. `binds` are the model's `bind_matrices`.
    std::size_t add_skin(scene::Scene& scene, const std::string& name, std::vector<scene::Primitive> primitives,
                         std::span<const glm::dmat4> binds) const;

private:
    /// For the nodes in their order.
    [[nodiscard]] std::vector<scene::Transform> transforms(const JointPoses& pose) const;

    const Skeleton& skeleton_;
    std::size_t first_node_;
    std::vector<bool> is_split_;
    std::vector<std::size_t> nodes_; ///< By joint.
};

/// A translation, a rotation and a scale track for one node. Keys inside a still stretch are left out.
[[nodiscard]] std::vector<scene::Track> tracks_for(std::size_t node, std::span<const scene::Transform> frames,
                                                   std::size_t first_frame);

struct NamedClip {
    std::string name;
    Clip clip;
};

/// The model with its skin, and those clips, which it must be able to play.
[[nodiscard]] scene::Scene to_scene(const Model& model, const std::string& name, std::span<const NamedClip> clips);

/// Finds a skeleton's joints among a scene's nodes by their names, and reads poses from them. It borrows the scene.
class RigReader {
public:
    /// Looks below `top`, or without it anywhere. A missing joint is an Error.
    RigReader(const scene::Scene& scene, scene::Link top, const Skeleton& skeleton);

    /// Each joint's matrix within `top`, where `local` gives a node's transform.
    [[nodiscard]] std::vector<glm::dmat4> matrices(const std::function<scene::Transform(std::size_t)>& local) const;

    /// The names of the bones that aren't joints of the skeleton, and have none below them.
    [[nodiscard]] std::vector<std::string> extra_bones() const;

private:
    const scene::Scene& scene_;
    scene::Link top_;
    std::vector<std::size_t> nodes_; ///< By joint.
    std::vector<std::size_t> order_; ///< Those nodes and the ones above them, parents first.
    std::vector<glm::dmat4> turns_;  ///< By joint: what undoes Blender's turning of the bone.
};

/// A scene's clip as a BCK for this skeleton.
[[nodiscard]] Clip from_scene(const scene::Scene& scene, const scene::Clip& action, const Skeleton& skeleton);

} // namespace troupe::jstudio::j3d

#pragma once

#include "core/json/json_view.hpp"
#include "jstudio/stb/scene/pose.hpp"
#include "scene/scene.hpp"

namespace troupe::jstudio {

/// A glTF scene from any program and at any frame rate, seen as poses on the game's ticks. It borrows the scene.
class Footage {
public:
    Footage(const scene::Scene& scene, const Setting& setting);

    /// Whether it began as an export of troupe's, and so shares its ticks with that scene.
    [[nodiscard]] bool is_export() const { return is_export_; }

    /// Whether Blender made it without the add-on.
    [[nodiscard]] bool is_plain_blender() const;

    [[nodiscard]] double fps() const;

    /// The setting, with the hold that the export was made with.
    [[nodiscard]] Setting with_hold(Setting setting) const;

    [[nodiscard]] const Origin& origin() const { return origin_; }

    /// The actions that were passed over, because another one moves the same node.
    [[nodiscard]] const Findings& findings() const { return findings_; }

    /// Where a pose would be, had Blender's +Y Up been on.
    [[nodiscard]] glm::dvec3 position_from_z_up(const Pose& pose) const;

    /// The ticks that it says something about.
    [[nodiscard]] std::size_t first_tick() const { return first_tick_; }
    [[nodiscard]] std::size_t last_tick() const { return last_tick_; }

    [[nodiscard]] const scene::Scene& scene() const { return scene_; }
    [[nodiscard]] std::optional<JsonView> extra(const char* key) const;

    /// A node's extra as text; empty if it has none.
    [[nodiscard]] std::string label(std::size_t node, const char* key) const;

    /// The times of the keys that move a node, its ancestors' among them.
    [[nodiscard]] std::vector<double> key_times(std::size_t node) const;

    /// A node's pose on each tick from 1 to `last_tick`, in the scene's own space. No pose blends across a cut.
    /// A camera's field of view is its own, or the X of the node `carrier`.
    [[nodiscard]] std::vector<Pose> poses(std::size_t node, scene::Link carrier = {}) const;

    /// A node's transform within its parent.
    [[nodiscard]] scene::Transform local(std::size_t node, std::size_t tick) const;

    [[nodiscard]] bool animates(std::size_t node, scene::Property property) const;

    /// The ticks on which the add-on saw the camera switch.
    [[nodiscard]] std::vector<std::size_t> switches() const;

private:
    class Rig;

    void choose_tracks();
    void find_range();

    const scene::Scene& scene_;
    std::vector<std::vector<const scene::Track*>> tracks_; ///< By node, with one for each property.
    Findings findings_;
    bool is_export_ = false;
    Origin origin_;
    Pose to_local_;
    double start_ = 0; ///< The time of tick 1.
    std::size_t first_tick_ = 1;
    std::size_t last_tick_ = 1;
};

} // namespace troupe::jstudio

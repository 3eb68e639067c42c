#pragma once

#include "scene/scene.hpp"
#include "troupe/jstudio/play.hpp"

/// A cutscene as a glTF scene, and back. One game unit is one glTF unit, and tick n is at n / 30 seconds.
namespace troupe::jstudio {

/// Extras. docs/blender.md has those that the add-on knows, and docs/formats/jstudio.md and j3d.md the rest.
namespace extra {
inline constexpr const char* version = "troupe_jstudio";
inline constexpr const char* hold = "troupe_hold";
inline constexpr const char* origin = "troupe_origin";
inline constexpr const char* ticks = "troupe_ticks";
inline constexpr const char* cues = "troupe_cues";
inline constexpr const char* object = "troupe_object";
inline constexpr const char* role = "troupe_role";
inline constexpr const char* fps = "troupe_fps";
inline constexpr const char* frame_start = "troupe_frame_start";
inline constexpr const char* frame_end = "troupe_frame_end";
inline constexpr const char* markers = "troupe_markers";
inline constexpr const char* resolution = "troupe_resolution";
inline constexpr const char* addon = "troupe_addon";
inline constexpr const char* cuts = "troupe_cuts";
inline constexpr const char* rigging = "troupe_rigging";
inline constexpr const char* view = "troupe_view";
inline constexpr const char* fov_of = "troupe_fov_of";
inline constexpr const char* figure = "troupe_figure";
inline constexpr const char* figures = "troupe_figures";
inline constexpr const char* ground = "troupe_ground";
} // namespace extra

/// Of the extras of an export with figures, which an older troupe would take for markers. Any other has version 1.
inline constexpr int staged_version = 2;

inline constexpr const char* clip_name = "cutscene";

struct Exported {
    scene::Scene scene;
    Findings findings;
};

[[nodiscard]] Exported to_scene(const Stb& stb, const Setting& setting);

/// Adds a user's geometry under one node, which `from_scene` passes over.
void add_stage(scene::Scene& scene, scene::Scene stage, const std::string& name);

struct Imported {
    Stb stb;
    Findings findings;
    std::vector<std::string> changed; ///< The objects that were refitted or added.
    std::size_t keys = 0;
};

/// Refits what has moved in `base`, or without one makes a new scene. The tolerance is in units and degrees.
[[nodiscard]] Imported from_scene(const scene::Scene& scene, const Stb* base, const Setting& setting, double tolerance);

} // namespace troupe::jstudio

#pragma once

#include "jstudio/stb/scene/import/footage.hpp"

#include <set>

namespace troupe::jstudio {

/// The nodes of a glTF scene that stand for something in a cutscene.
struct Cast {
    scene::Link camera;
    scene::Link carrier;                                     ///< Its X is the camera's field of view.
    scene::Link target;                                      ///< The one that troupe exported.
    std::vector<std::size_t> aims;                           ///< Empties that the camera may be looking at.
    std::vector<std::pair<std::string, std::size_t>> actors; ///< By the name of their object.
};

/// `actors` are the names that the original scene has.
[[nodiscard]] Cast find_cast(const Footage& footage, const std::set<std::string>& known_actors);

/// Throws an Error if a setting of Blender's has lost what is needed, and warns of those that lose less.
/// `cuts` says whether the original has any.
[[nodiscard]] Findings check_settings(const Footage& footage, const Cast& cast, bool needs_camera, bool cuts);

} // namespace troupe::jstudio

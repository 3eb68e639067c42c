#pragma once

#include "jstudio/j3d/model.hpp"
#include "jstudio/pikmin2/stage/acting.hpp"
#include "jstudio/pikmin2/stage/courses.hpp"
#include "jstudio/pikmin2/stage/site.hpp"

/// A scene with the map and the models that the game gives it.
namespace troupe::jstudio::pikmin2 {

/// A figure, with its looks and with what it does in this scene.
struct Performer {
    Figure figure;
    std::optional<std::size_t> block;
    std::string title;
    j3d::Model model;
    std::string model_path;            ///< Through its archive. A prop's is only its name in the scene's.
    std::optional<j3d::Model> leaf;    ///< A Pikmin's.
    std::vector<ListedMotion> motions; ///< All that it has.
    std::string motion_folder;         ///< With its last slash.

    std::vector<Moment> moments;
    std::vector<Stint> stints;
    Acting acting;
};

inline constexpr std::string_view leaf_joint = "happajnt3";

struct Staging {
    Site site;
    std::vector<Performer> performers;
    Findings findings; ///< With the site's.
};

/// Whatever is missing or damaged is a finding, and is left out. The result borrows the performance, which is that of
/// `perform_locally`.
[[nodiscard]] Staging stage(GameFolder& game, Site site, const Stb& stb, const Performance& performance,
                            const Package& package);

/// The map's models, each with its name. They are in world coordinates.
[[nodiscard]] std::vector<std::pair<std::string, j3d::Model>> read_map(GameFolder& game, const Site& site,
                                                                       Findings& findings);

} // namespace troupe::jstudio::pikmin2

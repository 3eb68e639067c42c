#pragma once

#include "jstudio/pikmin2/stage/staging.hpp"
#include "jstudio/stb/scene/exchange.hpp"

/// A Pikmin 2 scene with its map and cast as glTF, and back.
namespace troupe::jstudio {

/// Makes the markers of an export from `to_scene` into skinned figures, and adds those that only stand there.
/// Without `with_meshes`, the nodes and their movements are the same, but there is nothing to see.
void add_figures(scene::Scene& scene, const pikmin2::Staging& staging, bool with_meshes);

void add_map(scene::Scene& scene, const std::string& name, std::span<const std::pair<std::string, j3d::Model>> models);
void add_ground(scene::Scene& scene, const pikmin2::Ground& ground);

/// The figures travel in the export, as JSON text, so that the way back doesn't need the game.
[[nodiscard]] std::string write_figures(std::span<const pikmin2::Performer> performers);
[[nodiscard]] std::vector<pikmin2::Figure> read_figures(std::string_view text);

struct WrittenClip {
    std::string object;
    std::string name;
    std::size_t entry = 0;
    bool is_new = false;
};

/// Goes on from `from_scene` with the figures of a staged export: their places go into the script, and their actions
/// into the package, as clips. No entry of the package moves.
[[nodiscard]] std::vector<WrittenClip> take_back_figures(Imported& imported, Package& package,
                                                         const scene::Scene& scene, Setting setting, double tolerance);

} // namespace troupe::jstudio

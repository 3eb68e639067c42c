#pragma once

#include "jstudio/pikmin2/stage/staging.hpp"

namespace troupe::jstudio::pikmin2 {

/// On GameCube, a scene's unpacked archive and all that is made from it share this many bytes.
inline constexpr std::size_t scene_heap_bytes = 394'240;

[[nodiscard]] Findings check_heap(const Package& package);

/// Whether each clip has the joints of the model that plays it. A creature that isn't among the `performers` is taken
/// to have the game's own model.
[[nodiscard]] Findings check_joints(const Stb& stb, const Setting& setting, const Package& package,
                                    std::string_view folder, std::span<const Performer> performers = {});

} // namespace troupe::jstudio::pikmin2

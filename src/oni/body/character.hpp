#pragma once

#include "oni/level/library.hpp"
#include "scene/scene.hpp"
#include "troupe/oni/motion.hpp"

namespace troupe::oni {

/// A body with all that was found for it. Textures and animations are instances of `file`.
struct Character {
    std::string name;
    InstanceFile file;
    std::string body_name;
    std::string textures_name;
    std::size_t lod = levels_of_detail - 1;
    Body body;
    std::vector<std::optional<std::size_t>> textures; ///< For each bone; it may be a placeholder.
    std::vector<std::size_t> animations;
};

/// The ONCC, TRBS or TRCM among `selected`; or else the first that was given as a file; or else the only one.
[[nodiscard]] const Entry& choose_body(const Library& library, std::span<const Entry* const> selected);

/// A body doesn't link its textures. They are a TRMA that was given, one of the same name, or a character's.
[[nodiscard]] const Entry* textures_for(Library& library, const Entry& body);

/// These assets in one file, with the bodies, textures and animations that they lead to.
[[nodiscard]] InstanceFile gather_character(Library& library, std::span<const Entry* const> roots);

/// The TRBS or TRCM at the start of `file`, or the one that the ONCC there links.
[[nodiscard]] std::size_t body_index(const InstanceFile& file);

/// With the selected animations or, if there are none, all of the character's and all that were given.
[[nodiscard]] Character load_character(Library& library, std::span<const Entry* const> selected, std::size_t lod,
                                       bool has_animations);

/// One skinned mesh in metres, standing in a T-pose, with a clip for each animation. What it can't use is a finding.
[[nodiscard]] scene::Scene to_scene(const Character& character, Findings& findings);

} // namespace troupe::oni

#pragma once

#include "oni/level/archive.hpp"

namespace troupe::oni {

/// A level's `.dat`, `.raw` and `.sep`, where it has them. They are ranges of the old files, and still unread.
using LevelFiles = std::array<std::optional<File>, 3>;

/// The level with each of `files`, a `.oni` whose subject has a name, in place of its namesake or added to it.
/// Every other instance keeps its number and its bytes, and new parts go after the old ones.
[[nodiscard]] LevelFiles patch_level(const Archive& level, std::span<const InstanceFile> files, std::uint32_t level_id);

} // namespace troupe::oni

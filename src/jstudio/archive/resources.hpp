#pragma once

#include "troupe/jstudio/play.hpp"

/// How a scene refers to the other files of its archive.
namespace troupe::jstudio {

/// In the Zelda games, an animation with this bit is a file of the scene's own archive, by ID.
inline constexpr std::uint32_t own_archive_bit = 0x10000;

/// Pikmin 2's way: by position. Null if there is none there, or the resources are unknown.
[[nodiscard]] const Resource* resource_at(const Setting& setting, std::int64_t position);

/// The file that an actor's `animation` means, if it means one of the archive.
[[nodiscard]] const Resource* clip_of(const Object& actor, std::uint32_t animation, const Setting& setting, Game game);

[[nodiscard]] bool is_clip(const Resource* resource);
[[nodiscard]] bool is_model(const Resource* resource);

} // namespace troupe::jstudio

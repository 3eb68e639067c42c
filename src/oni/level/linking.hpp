#pragma once

#include "oni/level/archive.hpp"
#include "oni/level/names.hpp"

/// Moving instances between files, which means numbering their links anew.
namespace troupe::oni {

/// The longest name that the engine holds, with its tag.
inline constexpr std::size_t longest_name = 63;

/// The first instance that can't be moved, because the game has no such type and its links aren't known.
[[nodiscard]] const Instance* first_unmovable(const InstanceFile& file);
void require_movable(const InstanceFile& file);

/// A named instance as a `.oni`: with its unnamed descendants, and a placeholder for each name that they link.
[[nodiscard]] InstanceFile unpack(const Archive& level, std::size_t index, bool with_parts = true);
[[nodiscard]] InstanceFile unpack(const InstanceFile& file, std::size_t index);

/// All the files' instances in one, the first file's first. Links meet by name, and the first with data wins.
[[nodiscard]] InstanceFile join(std::span<const InstanceFile> files);

/// Refuses a sound that is in another layout than `wanted`: its samples have another codec there.
void require_layout(const InstanceFile& file, Layout wanted);

/// Refuses a name that is too long.
void check_name(const std::string& name);

/// The instances that one links to. A type without links isn't read.
[[nodiscard]] std::vector<std::size_t> linked_from(const Archive& level, std::size_t index);

/// For each instance, how many links lead to it.
[[nodiscard]] std::vector<std::uint32_t> count_links(const Archive& level);

/// The unnamed instances that no named one leads to, and that no `.oni` file would hold.
[[nodiscard]] std::vector<std::size_t> unreached(const Archive& level);

} // namespace troupe::oni

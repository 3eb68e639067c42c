#pragma once

#include "oni/level/archive.hpp"

/// Moving instances between files, which means numbering their links anew.
namespace troupe::oni {

/// The longest name that the engine holds, with its tag.
inline constexpr std::size_t longest_name = 63;

/// The first instance that can't be moved, because the links in its type or, in a level, its checksum aren't known.
[[nodiscard]] const Instance* first_unmovable(const InstanceFile& file);
void require_movable(const InstanceFile& file);

/// A named instance as a `.oni`: with its unnamed descendants, and a placeholder for each name that they link.
[[nodiscard]] InstanceFile unpack(const Archive& level, std::size_t index, bool with_parts = true);
[[nodiscard]] InstanceFile unpack(const InstanceFile& file, std::size_t index);

/// All the files' instances in one, the first file's first. Links meet by name, and the first with data wins.
[[nodiscard]] InstanceFile join(std::span<const InstanceFile> files);

/// The id that the engine derives from a name like `level0_mymod.dat`, or nothing for another name.
[[nodiscard]] std::optional<std::uint32_t> level_id_of(std::string_view path);
[[nodiscard]] constexpr std::uint32_t level_number(std::uint32_t level_id) {
    return level_id >> 25U;
}

/// Between an instance's name and its file's stem, in which OniSplit writes `/` as `%2F`.
[[nodiscard]] std::string escape_name(std::string_view name);
[[nodiscard]] std::string name_from_path(std::string_view path);

} // namespace troupe::oni

#pragma once

#include "troupe/core/file.hpp"
#include "troupe/core/finding.hpp"

#include <cstdint>
#include <optional>

/// The names of files, which the game and OniSplit both give a meaning.
namespace troupe::oni {

/// A plug-in name that works, for messages.
inline constexpr std::string_view plug_in_example = "level0_Addon.dat";

/// The id that the engine derives from a name like `level0_Addon.dat`, or nothing for another name.
[[nodiscard]] std::optional<std::uint32_t> level_id_of(std::string_view path);
[[nodiscard]] constexpr std::uint32_t level_number(std::uint32_t level_id) {
    return level_id >> 25U;
}

/// Whether this is one of the game's own levels, `levelN_Final`.
[[nodiscard]] bool is_final(std::string_view path);

/// The game loads levels in the order in which Windows lists them, and the first with a name supplies it.
[[nodiscard]] bool loads_before(std::string_view path, std::string_view other);

/// The files in the folder that this path is in, if that exists.
[[nodiscard]] std::vector<std::string> files_beside(std::string_view path, const FileStore& files);

/// What the game would make of a level's file name. `neighbours` are the files in its folder.
[[nodiscard]] Findings check_level_name(const std::string& path, std::span<const std::string> neighbours);

/// Between an instance's name and its file's stem, in which OniSplit writes `/` as `%2F`.
[[nodiscard]] std::string escape_name(std::string_view name);
[[nodiscard]] std::string name_from_path(std::string_view path);

/// `escape_name` for names that share a folder. Those that differ only in case get their capitals escaped too.
[[nodiscard]] std::vector<std::string> escape_names(std::span<const std::string> names);

[[nodiscard]] inline bool is_body_name(std::string_view name) {
    return name.starts_with("TRBS") || name.starts_with("TRCM");
}

/// The name, with the tag before it if it lacks that.
[[nodiscard]] std::string with_tag(std::string_view tag, const std::string& name);

} // namespace troupe::oni

#pragma once

#include "troupe/core/file.hpp"
#include "troupe/core/finding.hpp"
#include "troupe/oni/instances.hpp"

/// The Anniversary Edition's package: a folder with `Mod_Info.cfg`, and `.oni` files by platform and level.
namespace troupe::oni {

inline constexpr std::string_view mod_info_name = "Mod_Info.cfg";

/// Whether this is a `Mod_Info.cfg`, or a zip that has one.
[[nodiscard]] bool is_package(const File& file);

/// Five digits, and then a name without spaces.
[[nodiscard]] bool is_package_name(std::string_view name);

using ModInfo = std::vector<std::pair<std::string, std::string>>;

[[nodiscard]] ModInfo read_mod_info(const File& file);

/// The old file with these values, and with the keys that every package needs. Its other lines stay as they are.
[[nodiscard]] Bytes write_mod_info(const std::optional<File>& old, const ModInfo& values, std::string_view package);

/// As `oni/common/level0_Final`. The installer keeps all characters and sounds in level 0, whatever `level` is.
[[nodiscard]] std::string package_folder(const InstanceFile& file, std::uint32_t level);

/// The package that a file lies in, judged by its path.
[[nodiscard]] std::optional<std::string> package_of(std::string_view path);

/// Its name, its `Mod_Info.cfg` and the places of its files. `paths` are all that begin with `folder`.
[[nodiscard]] Findings check_package(const std::string& folder, std::span<const std::string> paths,
                                     const std::optional<File>& info);

} // namespace troupe::oni

#pragma once

#include <string>
#include <string_view>

/// Which archives the game loads together, and in what order. It goes by their paths alone.
namespace troupe::evilengine {

/// `bb02` for `BB/BB02_US.hip`.
[[nodiscard]] std::string level_of(std::string_view path);

[[nodiscard]] bool has_archive_extension(std::string_view path);
[[nodiscard]] bool is_boot(std::string_view path);

/// The later games keep a level's text in an archive for each language, such as `bb02_FR.hip`. English is the original.
[[nodiscard]] bool is_translation(std::string_view path);

/// The same for all the files of one level, and empty for `boot.HIP`, which is loaded with every level.
[[nodiscard]] std::string load_group(std::string_view path);

/// Whether the game has both in memory at once: one is `boot.HIP`, or they are files of one level.
[[nodiscard]] bool loaded_together(std::string_view path, std::string_view other);

/// The game opens `boot.HIP`, then HOP files, then the rest.
[[nodiscard]] bool loads_before(std::string_view path, std::string_view other);

} // namespace troupe::evilengine

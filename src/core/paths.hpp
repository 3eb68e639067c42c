#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

/// Paths as text. Nothing here touches a disk.
namespace troupe {

/// For `mod/db06.HOP`: `mod`, `db06.HOP`, `db06` and, in lower case, `hop`.
[[nodiscard]] std::string folder_of(std::string_view path);
[[nodiscard]] std::string name_of_file(std::string_view path);
[[nodiscard]] std::string stem_of(std::string_view path);
[[nodiscard]] std::string extension_of(std::string_view path);

[[nodiscard]] std::string join_path(std::string_view folder, std::string_view name);
[[nodiscard]] std::string with_extension(std::string_view path, std::string_view extension);

/// The same for all the ways to type one path on Windows or macOS: in any letter case, and with either slash.
[[nodiscard]] std::string comparable_path(std::string_view path);

/// Resolves a path that a file refers to. Nothing if it is absolute, a URL, or climbs out of `folder`.
[[nodiscard]] std::optional<std::string> path_inside(std::string_view folder, std::string_view reference);

/// A name from a file as one path part that is safe everywhere: `../x`, `C:\x` and `CON` stay in their folder.
[[nodiscard]] std::string safe_file_name(std::string_view name);

/// Hands out relative paths that differ even where case is ignored: the second `a.wav` is `a~2.wav`.
class UniquePaths {
public:
    [[nodiscard]] std::string claim(const std::string& path);

private:
    std::map<std::string, int> uses_;
};

} // namespace troupe

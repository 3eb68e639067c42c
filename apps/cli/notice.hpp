#pragma once

#include <span>
#include <string>
#include <vector>

/// Several renames are not one step. A notice lists them, and outlives a kill between two of them. So a mix of old
/// and new files is never silent, and the next run can finish the list.
namespace troupe::cli {

struct Rename {
    std::string temporary;
    std::string place;
};

/// Where the notice of a command with this `-o` is: in that folder, or beside that file.
[[nodiscard]] std::string notice_path(const std::string& output);

void write_notice(const std::string& path, std::span<const Rename> renames);

/// The renames that are still to be done.
[[nodiscard]] std::vector<Rename> read_notice(const std::string& path);

} // namespace troupe::cli

#pragma once

#include "troupe/core/request.hpp"

/// How troupe knows its own unedited output again, with no list to keep and no extra file in a game's folder.
///
/// The stamp is the fraction of a second in the file's time: five digits for its content, and two for the command
/// that made it. Saving the file gives it a new time, and so removes the stamp. A disk that keeps no fractions, such
/// as FAT, keeps no stamps, and all its files count as a person's work.
namespace troupe::cli {

enum class Maker {
    person,        ///< Or any other program.
    other_command, ///< troupe, and nobody has edited it since.
    same_command,  ///< The same, by the command that is running now.
};

/// Equal for two requests if one is a rerun of the other, perhaps with other settings or edited inputs.
[[nodiscard]] std::uint32_t command_stamp(const Request& request);

void stamp_file(const std::string& path, std::uint32_t command);
[[nodiscard]] Maker maker_of(const std::string& path, std::uint32_t command);

} // namespace troupe::cli

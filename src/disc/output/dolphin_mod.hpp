#pragma once

#include "disc/disc.hpp"

namespace troupe::disc {

/// The file that the player opens in Dolphin.
inline constexpr std::string_view dolphin_mod_file = "dub.json";

struct DolphinMod {
    std::string name;
    Release release;
    std::string game;               ///< The image, from the mod's folder.
    std::vector<std::string> paths; ///< The replaced files, as `files/…`. The mod's folder has each at its `safe_path`.
};

/// The two files with which Dolphin starts the untouched game, and reads the mod's files in place of the disc's.
[[nodiscard]] std::vector<File> describe_dolphin_mod(const DolphinMod& mod);

} // namespace troupe::disc

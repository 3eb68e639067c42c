#pragma once

#include "job/row.hpp"
#include "sonic/mod/mod.hpp"

namespace troupe::sonic::verbs {

/// A mod that is only read.
struct ModInHand {
    ModFiles files = [](const std::string& /*place*/) { return std::nullopt; };
    Ini ini{""};
};

[[nodiscard]] ModInHand mod_in_folder(const FileStore& files, const std::string& path);

/// The mod that a list of subtitles belongs to: the nearest folder with a `mod.ini`, or else the list's own. Its `ini`
/// names that list, whatever the stored one does.
[[nodiscard]] ModInHand mod_around(const FileStore& files, const File& list);

/// `info` and `check` of a mod's subtitles.
[[nodiscard]] std::vector<Row> mod_text_rows();

} // namespace troupe::sonic::verbs

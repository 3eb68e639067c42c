#pragma once

#include "sonic/executable/executable.hpp"
#include "troupe/core/request.hpp"

/// Files for SADX Mod Loader.
namespace troupe::sonic {

/// A `codes.lst` that turns `stored` into `edited`. An animation that doesn't fit its slot is an Error.
[[nodiscard]] std::string patch_list(const StoredTable& stored, const FaceTable& edited);

/// Finds a file that a mod has already, by its path from the mod's folder.
using ModFiles = std::function<std::optional<File>(const std::string& path)>;

/// The files that make a mod replace a character's event head, with paths from its folder. `mod.ini` comes first.
/// The INI files keep all that they had.
[[nodiscard]] std::vector<Output> head_mod(Head head, Character character, std::string_view mod_name,
                                           const ModFiles& existing);

} // namespace troupe::sonic

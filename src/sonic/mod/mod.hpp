#pragma once

#include "sonic/executable/executable.hpp"
#include "sonic/mod/ini.hpp"
#include "troupe/core/request.hpp"

/// Files for SADX Mod Loader.
namespace troupe::sonic {

/// A `codes.lst` that turns `stored` into `edited`. An animation that doesn't fit its slot is an Error.
[[nodiscard]] std::string patch_list(const StoredTable& stored, const FaceTable& edited);

/// Finds a file that a mod has already, by its path from the mod's folder.
using ModFiles = std::function<std::optional<File>(const std::string& path)>;

/// One of a mod's INI files. It is empty if the mod lacks it.
[[nodiscard]] Ini read_ini(const ModFiles& existing, const std::string& path);

/// Gives a `mod.ini` that has no name yet what the Mod Manager shows. Both are plain text.
void name_mod(Ini& mod, std::string_view name, std::string_view description);

/// The files that make a mod replace a character's event head, with paths from its folder. `mod.ini` comes first.
/// The INI files keep all that they had.
[[nodiscard]] std::vector<Output> head_mod(Head head, Character character, std::string_view mod_name,
                                           const ModFiles& existing);

} // namespace troupe::sonic

#pragma once

#include "sonic/executable/executable.hpp"
#include "troupe/core/request.hpp"

/// Files for SADX Mod Loader.
namespace troupe::sonic {

/// A `codes.lst` that turns `stored` into `edited`. An animation that doesn't fit its slot is an Error.
[[nodiscard]] std::string patch_list(const StoredTable& stored, const FaceTable& edited);

/// A mod that replaces a character's event head, with paths from the mod's folder. `mod.ini` comes first.
[[nodiscard]] std::vector<Output> head_mod(Head head, Character character, std::string_view mod_name);

} // namespace troupe::sonic

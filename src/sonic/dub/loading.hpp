#pragma once

#include "sonic/dub/voice_files.hpp"
#include "sonic/mod/mod_output.hpp"

/// How the Mod Loader comes to load a dub's mouths.
namespace troupe::sonic {

/// The DLL that a `mod.ini` names, if it is not troupe's. A mod can have only one.
[[nodiscard]] std::optional<std::string> other_dll_of(const Ini& mod);

/// Adds the data file and the DLL, and names the DLL in `mod.ini`. Returns whether the mod has a DLL now, which it
/// may lack if `dll` is empty.
bool add_mouths(ModOutput& mod, const VoiceEntries& entries, ByteView dll);

} // namespace troupe::sonic

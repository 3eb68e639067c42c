#pragma once

#include "troupe/core/bytes.hpp"

#include <string_view>

namespace troupe::sonic {

/// Its name in a mod's folder, which `DLLFile=` in `mod.ini` gives.
inline constexpr std::string_view dub_dll_name = "troupe-dub.dll";

/// The DLL of `apps/sadx`, which moves the mouths of every dub. It is empty if the build had no compiler for it.
[[nodiscard]] ByteView dub_dll();

} // namespace troupe::sonic

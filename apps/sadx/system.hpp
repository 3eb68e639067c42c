#pragma once

#include "windows.hpp"

/// What the DLL needs of Windows: its own files, a clock, and a look at memory.
namespace sadx {

enum class Access { read, overwrite };

/// Opens a file in the DLL's own folder. On failure it returns null, and `GetLastError` says why.
[[nodiscard]] windows::Handle open_mod_file(const wchar_t* name, Access access);

/// Tells one build of the DLL from another. The linker makes it from the DLL's bytes.
[[nodiscard]] uint32_t build_stamp();

/// A moment of a clock that is much finer than the game's ticks.
using Moment = uint64_t;
[[nodiscard]] Moment now();
[[nodiscard]] uint32_t milliseconds_since(Moment start);

[[nodiscard]] bool is_readable(uintptr_t address);

} // namespace sadx

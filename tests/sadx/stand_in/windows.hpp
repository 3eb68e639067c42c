#pragma once

#include "machine.hpp"

/// Windows, as far as the DLL can see it: loading a DLL, and kernel32.
namespace stand_in {

struct Module {
    Address base = 0;
    const char* folder = nullptr;             ///< On this machine.
    const char16_t* windows_folder = nullptr; ///< What the DLL is told.
};

/// Maps `folder/troupe-dub.dll` away from the address that it prefers, relocates it and fills its imports.
const Module& load_library(const char* folder, const char16_t* windows_folder);

/// 0 if the DLL lacks it.
Address export_of(const Module& module, const char* name);

inline Module modules[4];
inline uint32_t module_count = 0;

/// Opens a file of the module's folder, and returns Linux's result.
int32_t open_in(const Module& module, const char* name, uint32_t flags);

Address kernel32_function(const char* name);

inline uint64_t clock_milliseconds = 0;

/// The name of a kernel32 function that fails from now on.
inline const char* failing_function = "";

} // namespace stand_in

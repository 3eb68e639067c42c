#pragma once

#include <stdint.h>

/// The little of kernel32 that the DLL uses, so that building it needs no Windows headers.
/// tests/sadx/windows_check.cpp compares all of this with the real ones.
namespace sadx::windows {

using Handle = void*;
using Bool = int32_t;

inline constexpr intptr_t invalid_handle = -1;
inline constexpr uint32_t max_path = 260;
inline constexpr uint32_t generic_read = 0x80000000;
inline constexpr uint32_t generic_write = 0x40000000;
inline constexpr uint32_t file_share_read = 1;
inline constexpr uint32_t create_always = 2;
inline constexpr uint32_t open_existing = 3;
inline constexpr uint32_t file_attribute_normal = 0x80;
inline constexpr uint32_t mem_commit = 0x1000;
inline constexpr uint32_t mem_reserve = 0x2000;
inline constexpr uint32_t page_noaccess = 0x01;
inline constexpr uint32_t page_readwrite = 0x04;
inline constexpr uint32_t page_execute_readwrite = 0x40;
inline constexpr uint32_t page_guard = 0x100;

/// `MEMORY_BASIC_INFORMATION`
struct Region {
    uintptr_t base;
    uintptr_t allocation_base;
    uint32_t allocation_protection;
    uint32_t size;
    uint32_t state;
    uint32_t protection;
    uint32_t type;
};

// The labels drop stdcall's "@4" from each name, as kernel32 itself does.
#define SADX_IMPORT(result, name, ...) __declspec(dllimport) result __stdcall name(__VA_ARGS__) __asm__("_" #name)

SADX_IMPORT(Bool, CloseHandle, Handle);
SADX_IMPORT(Handle, CreateFileW, const wchar_t* path, uint32_t access, uint32_t sharing, void* security,
            uint32_t creation, uint32_t attributes, Handle model);
SADX_IMPORT(Bool, FlushInstructionCache, Handle process, const void* address, uint32_t size);
SADX_IMPORT(Handle, GetCurrentProcess, void);
SADX_IMPORT(uint32_t, GetFileSize, Handle, uint32_t* high);
SADX_IMPORT(uint32_t, GetLastError, void);
SADX_IMPORT(uint32_t, GetModuleFileNameW, const void* module, wchar_t* path, uint32_t room);
SADX_IMPORT(Bool, QueryPerformanceCounter, uint64_t* count);
SADX_IMPORT(Bool, QueryPerformanceFrequency, uint64_t* counts_a_second);
SADX_IMPORT(Bool, ReadFile, Handle, void* into, uint32_t size, uint32_t* done, void* overlapped);
SADX_IMPORT(void*, VirtualAlloc, void* address, uint32_t size, uint32_t type, uint32_t protection);
SADX_IMPORT(Bool, VirtualProtect, void* address, uint32_t size, uint32_t protection, uint32_t* old_protection);
SADX_IMPORT(uint32_t, VirtualQuery, const void* address, Region* region, uint32_t room);
SADX_IMPORT(Bool, WriteFile, Handle, const void* bytes, uint32_t size, uint32_t* done, void* overlapped);

#undef SADX_IMPORT

} // namespace sadx::windows

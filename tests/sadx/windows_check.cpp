// Compiles only if apps/sadx/windows.hpp agrees with MinGW's own Windows headers.
#include "sadx/windows.hpp"

#include <cstddef>
#include <windows.h>

namespace {

namespace own = sadx::windows;

/// Both must be stdcall, and each value must have the same size.
template <class A, class... As, class B, class... Bs>
constexpr bool same_shape(A(__stdcall* /*ours*/)(As...), B(__stdcall* /*theirs*/)(Bs...)) {
    return sizeof(A) == sizeof(B) && ((sizeof(As) == sizeof(Bs)) && ...);
}

#define CHECK(name) static_assert(same_shape(decltype(&own::name){}, decltype(&::name){}))
CHECK(CloseHandle);
CHECK(CreateFileW);
CHECK(FlushInstructionCache);
CHECK(GetCurrentProcess);
CHECK(GetFileSize);
CHECK(GetLastError);
CHECK(GetModuleFileNameW);
CHECK(QueryPerformanceCounter);
CHECK(QueryPerformanceFrequency);
CHECK(ReadFile);
CHECK(VirtualAlloc);
CHECK(VirtualProtect);
CHECK(VirtualQuery);
CHECK(WriteFile);

static_assert(own::max_path == MAX_PATH && own::generic_read == GENERIC_READ && own::generic_write == GENERIC_WRITE);
static_assert(own::file_share_read == FILE_SHARE_READ && own::file_attribute_normal == FILE_ATTRIBUTE_NORMAL);
static_assert(own::create_always == CREATE_ALWAYS && own::open_existing == OPEN_EXISTING);
static_assert(own::mem_commit == MEM_COMMIT && own::mem_reserve == MEM_RESERVE);
static_assert(own::page_noaccess == PAGE_NOACCESS && own::page_guard == PAGE_GUARD);
static_assert(own::page_readwrite == PAGE_READWRITE && own::page_execute_readwrite == PAGE_EXECUTE_READWRITE);
static_assert(sizeof(own::Region) == sizeof(MEMORY_BASIC_INFORMATION));
static_assert(offsetof(own::Region, state) == offsetof(MEMORY_BASIC_INFORMATION, State));
static_assert(offsetof(own::Region, protection) == offsetof(MEMORY_BASIC_INFORMATION, Protect));

} // namespace

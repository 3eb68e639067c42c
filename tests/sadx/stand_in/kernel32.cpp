#include "windows.hpp"

namespace stand_in {
namespace {

constexpr int32_t invalid_handle = -1;
constexpr uint32_t max_path = 260;
constexpr uint32_t file_not_found = 2;
constexpr uint32_t path_not_found = 3;
constexpr uint32_t access_denied = 5;
constexpr uint64_t counts_a_millisecond = 10'000;

uint32_t last_error = 0;

bool fails(const char* function) {
    const bool is_chosen = equal(function, failing_function);
    last_error = is_chosen ? access_denied : last_error;
    return is_chosen;
}

/// The rest of `text`, or null if it doesn't start with `prefix`.
const char16_t* after(const char16_t* text, const char16_t* prefix) {
    while (text != nullptr && *prefix != 0) {
        text = *text == *prefix++ ? text + 1 : nullptr;
    }
    return text;
}

/// The file's name, if Windows would look for it in this folder.
const char16_t* name_in(const char16_t* folder, const char16_t* path) {
    if (after(folder, uR"(\\?\)") != nullptr) {
        return after(after(path, folder), u"\\");
    }
    if (const char16_t* const on_server = after(path, uR"(\\?\UNC\)")) {
        return after(folder, uR"(\\)") != nullptr ? after(after(on_server, folder + 2), u"\\") : nullptr;
    }
    if (const char16_t* const on_drive = after(path, uR"(\\?\)")) {
        return folder[1] == u':' ? after(after(on_drive, folder), u"\\") : nullptr;
    }
    uint32_t length = 0;
    while (path[length] != 0) {
        ++length;
    }
    return length < max_path ? after(after(path, folder), u"\\") : nullptr;
}

[[gnu::stdcall]] int32_t CreateFileW(const char16_t* path, uint32_t access, uint32_t /*sharing*/, void* /*security*/,
                                     uint32_t creation, uint32_t /*attributes*/, void* /*model*/) {
    constexpr uint32_t write_create_truncate = 01101;
    const bool writes = access == 0x40000000 && creation == 2;
    require(writes || (access == 0x80000000 && creation == 3), "a file is read, or written anew");
    for (uint32_t i = 0; i < module_count; ++i) {
        if (const char16_t* const wide_name = name_in(modules[i].windows_folder, path)) {
            char name[64]{};
            for (uint32_t n = 0; wide_name[n] != 0; ++n) {
                name[n] = static_cast<char>(wide_name[n]);
            }
            const int32_t file = open_in(modules[i], name, writes ? write_create_truncate : 0);
            last_error = file == -2 ? file_not_found : access_denied;
            return file < 0 ? invalid_handle : file;
        }
    }
    last_error = path_not_found;
    return invalid_handle;
}

[[gnu::stdcall]] uint32_t GetModuleFileNameW(Address base, char16_t* path, uint32_t room) {
    uint32_t length = 0;
    for (const Module& module : modules) {
        if (module.base == base) {
            const char16_t* const parts[] = {module.windows_folder, u"\\troupe-dub.dll"};
            for (const char16_t* part : parts) {
                while (*part != 0 && length + 1 < room) {
                    path[length++] = *part++;
                }
            }
            path[length] = 0;
        }
    }
    return length;
}

[[gnu::stdcall]] int32_t CloseHandle(int32_t file) {
    return system_call(sys_close, file) == 0 ? 1 : 0;
}

[[gnu::stdcall]] uint32_t GetFileSize(int32_t file, uint32_t* high) {
    const int32_t size = system_call(sys_lseek, file, 0, 2);
    system_call(sys_lseek, file, 0, 0);
    *high = 0;
    return size;
}

[[gnu::stdcall]] int32_t ReadFile(int32_t file, Address into, uint32_t size, uint32_t* done, void* /*overlapped*/) {
    *done = system_call(sys_read, file, into, size);
    return fails("ReadFile") ? 0 : 1;
}

[[gnu::stdcall]] int32_t WriteFile(int32_t file, Address bytes, uint32_t size, uint32_t* done, void* /*overlapped*/) {
    if (fails("WriteFile")) {
        return 0;
    }
    *done = system_call(sys_write, file, bytes, size);
    return 1;
}

[[gnu::stdcall]] Address VirtualAlloc(Address wanted, uint32_t size, uint32_t type, uint32_t protection) {
    require(wanted == 0 && size > 0 && type == 0x3000 && protection == read_write, "plain memory is asked for");
    return fails("VirtualAlloc") ? 0 : allocate(size);
}

[[gnu::stdcall]] int32_t VirtualProtect(Address address, uint32_t size, uint32_t protection, uint32_t* old) {
    if (fails("VirtualProtect")) {
        return 0;
    }
    *old = protection_at(address);
    protect(address, size, static_cast<Protection>(protection));
    return 1;
}

[[gnu::stdcall]] uint32_t VirtualQuery(Address address, uint32_t* region, uint32_t room) {
    // The stand-in's own code plays the part of other mods.
    const Protection protection = address >> 20U == address_of(fails) >> 20U ? execute_read : protection_at(address);
    const bool is_free = protection == free_page;
    const uint32_t fields[] = {address / page_size * page_size,  0, 0, page_size, is_free ? 0x10000U : 0x1000U,
                               is_free ? no_access : protection, 0};
    require(room == sizeof fields, "a MEMORY_BASIC_INFORMATION has 28 bytes");
    memcpy(region, fields, sizeof fields);
    return sizeof fields;
}

[[gnu::stdcall]] int32_t FlushInstructionCache(int32_t /*process*/, Address /*address*/, uint32_t /*size*/) {
    return 1;
}

[[gnu::stdcall]] int32_t GetCurrentProcess() {
    return -1;
}

[[gnu::stdcall]] uint32_t GetLastError() {
    return last_error;
}

/// It is about to pass 32 bits, on a machine that has been on for some days.
[[gnu::stdcall]] int32_t QueryPerformanceCounter(uint64_t* count) {
    *count = 0x3FF'FFFF'0000 + clock_milliseconds * counts_a_millisecond;
    return 1;
}

[[gnu::stdcall]] int32_t QueryPerformanceFrequency(uint64_t* frequency) {
    *frequency = 1000 * counts_a_millisecond;
    return 1;
}

} // namespace

Address kernel32_function(const char* name) {
#define FUNCTION(function)                                                                                             \
    { #function, address_of(function) }
    const struct {
        const char* name;
        Address address;
    } functions[] = {
        FUNCTION(CloseHandle),
        FUNCTION(CreateFileW),
        FUNCTION(FlushInstructionCache),
        FUNCTION(GetCurrentProcess),
        FUNCTION(GetFileSize),
        FUNCTION(GetLastError),
        FUNCTION(GetModuleFileNameW),
        FUNCTION(QueryPerformanceCounter),
        FUNCTION(QueryPerformanceFrequency),
        FUNCTION(ReadFile),
        FUNCTION(VirtualAlloc),
        FUNCTION(VirtualProtect),
        FUNCTION(VirtualQuery),
        FUNCTION(WriteFile),
    };
    for (const auto& function : functions) {
        if (equal(function.name, name)) {
            return function.address;
        }
    }
    require(false, "the DLL imports only what the stand-in has");
    return 0;
}

} // namespace stand_in

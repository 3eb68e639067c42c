#include "system.hpp"

/// The linker puts this at the start of the DLL, which is also its handle.
extern "C" const uint32_t __ImageBase[];

namespace sadx {
namespace {

using namespace windows;

constexpr uint32_t longest_path = 32'768;
constexpr uint32_t prefix_room = 8;
constexpr uint32_t name_room = 32;
wchar_t path_buffer[prefix_room + longest_path + name_room];

template <uint32_t size> wchar_t* prepend(const wchar_t (&prefix)[size], wchar_t* path) {
    for (uint32_t i = size - 1; i > 0; --i) {
        *--path = prefix[i - 1];
    }
    return path;
}

/// The form in which Windows opens a path of any length: `\\?\C:\…` or `\\?\UNC\server\…`.
wchar_t* as_long_path(wchar_t* path) {
    if (path[0] != L'\\') {
        return prepend(LR"(\\?\)", path);
    }
    return path[2] == L'?' ? path : prepend(LR"(\\?\UNC)", path + 1);
}

/// A 32-bit processor has no instruction for this, and the DLL has no C library.
uint64_t divide(uint64_t dividend, uint64_t divisor) {
    uint64_t quotient = 0;
    uint64_t rest = 0;
    for (int bit = 0; bit < 64; ++bit, dividend <<= 1U) {
        rest = rest << 1U | dividend >> 63U;
        quotient <<= 1U;
        if (rest >= divisor) {
            rest -= divisor;
            quotient |= 1U;
        }
    }
    return quotient;
}

} // namespace

// The path that the loader gives to Init is in the ANSI code page, which may lack the folder's letters.
Handle open_mod_file(const wchar_t* name, Access access) {
    wchar_t* path = path_buffer + prefix_room;
    uint32_t length = GetModuleFileNameW(__ImageBase, path, longest_path);
    if (length == 0 || length >= longest_path) {
        return nullptr;
    }
    while (length > 0 && path[length - 1] != L'\\') {
        --length;
    }
    while (*name != 0) {
        path[length++] = *name++;
    }
    path[length] = 0;

    const bool reads = access == Access::read;
    Handle file =
        CreateFileW(length < max_path ? path : as_long_path(path), reads ? generic_read : generic_write,
                    file_share_read, nullptr, reads ? open_existing : create_always, file_attribute_normal, nullptr);
    return reinterpret_cast<intptr_t>(file) == invalid_handle ? nullptr : file;
}

uint32_t build_stamp() {
    constexpr uint32_t header_offset_at = 0x3C;
    constexpr uint32_t time_stamp_at = 8;
    return __ImageBase[(__ImageBase[header_offset_at / 4] + time_stamp_at) / 4];
}

Moment now() {
    Moment count = 0;
    QueryPerformanceCounter(&count);
    return count;
}

uint32_t milliseconds_since(Moment start) {
    uint64_t counts_a_second = 1;
    QueryPerformanceFrequency(&counts_a_second);
    const Moment end = now();
    // On some old machines the counter can step back.
    return end < start ? 0 : static_cast<uint32_t>(divide((end - start) * 1000, counts_a_second));
}

bool is_readable(uintptr_t address) {
    Region region{};
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return VirtualQuery(reinterpret_cast<const void*>(address), &region, sizeof region) != 0 &&
           region.state == mem_commit && (region.protection & (page_noaccess | page_guard)) == 0;
}

} // namespace sadx

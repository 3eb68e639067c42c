#pragma once

#include <stddef.h>
#include <stdint.h>

/// The stand-in is a static 32-bit Linux program with no C library, so that it needs no more tools than the DLL.
/// It shares no code with the DLL, and reaches the game's structures by their offsets.
namespace stand_in {

using Address = uint32_t;

inline constexpr uint32_t page_size = 4096;

template <class T> T& at(Address address) {
    return *reinterpret_cast<T*>(address); // NOLINT(performance-no-int-to-ptr)
}

template <class T> Address address_of(T* pointer) {
    return reinterpret_cast<Address>(pointer);
}

enum Call { sys_exit = 1, sys_read = 3, sys_write = 4, sys_open = 5, sys_close = 6, sys_lseek = 19 };
int32_t system_call(int32_t number, uint32_t a = 0, uint32_t b = 0, uint32_t c = 0);

/// Windows' `PAGE_…` values. A page that was never mapped has `free_page`.
enum Protection : uint8_t {
    free_page = 0,
    no_access = 0x01,
    read_only = 0x02,
    read_write = 0x04,
    execute_read = 0x20,
    execute_read_write = 0x40,
};

void map(Address address, uint32_t size, Protection protection);
void protect(Address address, uint32_t size, Protection protection);
Protection protection_at(Address address);

/// Zeroed memory that ends at a page which can't be touched, so that reading past it crashes.
Address allocate(uint32_t size);

/// Makes all later use of it crash.
void release(Address address, uint32_t size);

/// Writes even to code.
void poke(Address address, const void* bytes, uint32_t size);

uint32_t length_of(const char* text);
bool equal(const char* a, const char* b);

void put(const char* text);
void put(int32_t number);
inline void put(uint32_t number) {
    put(static_cast<int32_t>(number));
}

/// One line for the test, with tabs between its cells.
template <class... Cells> void say(const char* kind, const Cells&... cells) {
    put(kind);
    ((put("\t"), put(cells)), ...);
    put("\n");
}

[[noreturn]] void leave(int32_t status);

/// Ends the run if the DLL, or the test, breaks a rule.
void require(bool holds, const char* rule);

} // namespace stand_in

extern "C" void* memcpy(void* to, const void* from, size_t size);
extern "C" void* memset(void* to, int value, size_t size);

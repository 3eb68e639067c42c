#include "machine.hpp"

extern "C" void* memcpy(void* to, const void* from, size_t size) {
    for (size_t i = 0; i < size; ++i) {
        static_cast<char*>(to)[i] = static_cast<const char*>(from)[i];
    }
    return to;
}

extern "C" void* memset(void* to, int value, size_t size) {
    for (size_t i = 0; i < size; ++i) {
        static_cast<char*>(to)[i] = static_cast<char>(value);
    }
    return to;
}

namespace stand_in {
namespace {

constexpr int32_t sys_mmap = 90;
constexpr int32_t sys_mprotect = 125;
constexpr uint32_t private_fixed_anonymous = 0x32;

Protection protections[1U << 20U];
Address heap_end = 0x40000000;
char output[1U << 16U];
uint32_t output_size = 0;

uint32_t linux_protection(Protection protection) {
    const bool runs = protection == execute_read || protection == execute_read_write;
    const bool writes = protection == read_write || protection == execute_read_write;
    return protection <= no_access ? 0 : 1U | (writes ? 2U : 0U) | (runs ? 4U : 0U);
}

void flush() {
    for (uint32_t done = 0; done < output_size;) {
        done += system_call(sys_write, 1, address_of(output + done), output_size - done);
    }
    output_size = 0;
}

} // namespace

int32_t system_call(int32_t number, uint32_t a, uint32_t b, uint32_t c) {
    asm volatile("int $0x80" : "+a"(number) : "b"(a), "c"(b), "d"(c) : "memory");
    return number;
}

void map(Address address, uint32_t size, Protection protection) {
    const uint32_t arguments[] = {address, size, 0, private_fixed_anonymous, ~0U, 0};
    require(static_cast<Address>(system_call(sys_mmap, address_of(arguments))) == address, "memory can be mapped");
    protect(address, size, protection);
}

void protect(Address address, uint32_t size, Protection protection) {
    const uint32_t first = address / page_size;
    const uint32_t count = (address + size - 1) / page_size - first + 1;
    require(system_call(sys_mprotect, first * page_size, count * page_size, linux_protection(protection)) == 0,
            "only mapped memory is protected");
    memset(protections + first, protection, count);
}

Protection protection_at(Address address) {
    return protections[address / page_size];
}

Address allocate(uint32_t size) {
    const uint32_t room = (size + page_size - 1) / page_size * page_size;
    map(heap_end, room, read_write);
    heap_end += room + page_size;
    return heap_end - page_size - size;
}

void release(Address address, uint32_t size) {
    protect(address, size, no_access);
}

void poke(Address address, const void* bytes, uint32_t size) {
    const Protection before = protection_at(address);
    protect(address, size, read_write);
    memcpy(&at<char>(address), bytes, size);
    protect(address, size, before);
}

uint32_t length_of(const char* text) {
    uint32_t length = 0;
    while (text[length] != 0) {
        ++length;
    }
    return length;
}

bool equal(const char* a, const char* b) {
    for (; *a == *b; ++a, ++b) {
        if (*a == 0) {
            return true;
        }
    }
    return false;
}

void put(const char* text) {
    for (; *text != 0; ++text) {
        if (output_size == sizeof output) {
            flush();
        }
        output[output_size++] = *text;
    }
}

void put(int32_t number) {
    char digits[12]{};
    char* first = digits + sizeof digits - 1;
    uint32_t rest = number < 0 ? 0U - number : number;
    do {
        *--first = static_cast<char>('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    put(number < 0 ? "-" : "");
    put(first);
}

void leave(int32_t status) {
    flush();
    system_call(sys_exit, status);
    __builtin_unreachable();
}

void require(bool holds, const char* rule) {
    if (!holds) {
        say("broken", rule);
        leave(1);
    }
}

} // namespace stand_in

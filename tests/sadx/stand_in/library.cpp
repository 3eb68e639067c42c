#include "windows.hpp"

namespace stand_in {
namespace {

// Offsets from the "PE" signature, and the entries of its table of directories.
constexpr uint32_t section_count_at = 6;
constexpr uint32_t optional_size_at = 20;
constexpr uint32_t optional_at = 24;
constexpr uint32_t entry_point_at = 40;
constexpr uint32_t image_base_at = 52;
constexpr uint32_t image_size_at = 80;
constexpr uint32_t headers_size_at = 84;
constexpr uint32_t directories_at = 120;
enum Directory { exports = 0, imports = 1, relocations = 5 };

struct Range {
    uint32_t start, size;
};

struct Section {
    char name[8];
    uint32_t size, start, file_size, file_offset, unused[3], flags;
};

struct Import {
    uint32_t names, unused[2], library, addresses;
};

struct Exports {
    uint32_t unused[6], name_count, addresses, names, ordinals;
};

Address header_of(Address image) {
    return image + at<uint32_t>(image + 0x3C);
}

Range directory(Address base, Directory which) {
    return at<Range>(header_of(base) + directories_at + sizeof(Range) * which);
}

Address read_dll(const Module& module) {
    const int32_t file = open_in(module, "troupe-dub.dll", 0);
    require(file >= 0, "the mod has its DLL");
    constexpr uint32_t room = 1U << 20U;
    const Address bytes = allocate(room);
    system_call(sys_read, file, bytes, room);
    system_call(sys_close, file);
    return bytes;
}

void relocate(Address base, uint32_t shift) {
    const Range blocks = directory(base, relocations);
    require(blocks.size > 0 && shift != 0, "the DLL can be moved");
    for (Address block = base + blocks.start; block < base + blocks.start + blocks.size;) {
        const Range page = at<Range>(block);
        for (Address entry = block + sizeof page; entry < block + page.size; entry += 2) {
            const uint32_t type = at<uint16_t>(entry) >> 12U;
            require(type == 0 || type == 3, "a relocation is padding or a whole address");
            if (type == 3) {
                at<uint32_t>(base + page.start + (at<uint16_t>(entry) & 0xFFFU)) += shift;
            }
        }
        block += page.size;
    }
}

void bind_imports(Address base) {
    for (const Import* from = &at<Import>(base + directory(base, imports).start); from->library != 0; ++from) {
        require(equal(&at<char>(base + from->library), "kernel32.dll"), "the DLL imports only kernel32");
        for (uint32_t i = 0; at<uint32_t>(base + from->names + i) != 0; i += 4) {
            const uint32_t hint = at<uint32_t>(base + from->names + i);
            at<Address>(base + from->addresses + i) = kernel32_function(&at<char>(base + hint + 2));
        }
    }
}

Protection protection_of(const Section& section) {
    constexpr uint32_t runs = 0x20000000;
    constexpr uint32_t writes = 0x80000000;
    return (section.flags & runs) != 0 ? execute_read : (section.flags & writes) != 0 ? read_write : read_only;
}

} // namespace

int32_t open_in(const Module& module, const char* name, uint32_t flags) {
    static char path[4096];
    const uint32_t length = length_of(module.folder);
    memcpy(path, module.folder, length);
    path[length] = '/';
    memcpy(path + length + 1, name, length_of(name) + 1);
    return system_call(sys_open, address_of(path), flags, 0644);
}

const Module& load_library(const char* folder, const char16_t* windows_folder) {
    // The first lies above 2 GB, as it may in a game that uses large addresses.
    const Address base = module_count == 0 ? 0x92340000 : 0x20000000 + module_count * 0x1230000;
    const Module& module = modules[module_count++] = {base, folder, windows_folder};
    const Address file = read_dll(module);
    const Address header = header_of(file);
    require(at<uint32_t>(header + entry_point_at) == 0, "the DLL has no entry point to call");

    map(base, at<uint32_t>(header + image_size_at), read_write);
    memcpy(&at<char>(base), &at<char>(file), at<uint32_t>(header + headers_size_at));
    const Section* const first = &at<Section>(header + optional_at + at<uint16_t>(header + optional_size_at));
    const Section* const end = first + at<uint16_t>(header + section_count_at);
    for (const Section* section = first; section != end; ++section) {
        memcpy(&at<char>(base + section->start), &at<char>(file + section->file_offset), section->file_size);
    }
    relocate(base, base - at<uint32_t>(header + image_base_at));
    bind_imports(base);
    for (const Section* section = first; section != end; ++section) {
        protect(base + section->start, section->size, protection_of(*section));
    }
    return module;
}

Address export_of(const Module& module, const char* name) {
    const Address base = module.base;
    const Exports& table = at<Exports>(base + directory(base, exports).start);
    for (uint32_t i = 0; i < table.name_count; ++i) {
        if (equal(&at<char>(base + at<uint32_t>(base + table.names + 4 * i)), name)) {
            return base + at<uint32_t>(base + table.addresses + 4 * at<uint16_t>(base + table.ordinals + 2 * i));
        }
    }
    return 0;
}

} // namespace stand_in

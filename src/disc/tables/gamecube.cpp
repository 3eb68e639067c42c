// A GameCube disc: a header, the loader, the program (DOL), and one table (FST) of all files and folders.

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/compare.hpp"
#include "core/fail.hpp"
#include "core/text/names.hpp"
#include "disc/storage/blocks.hpp"
#include "disc/tables/listing.hpp"
#include "disc/tables/tables.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::disc {
namespace {

constexpr Extent boot_part{0, 0x440};
constexpr Extent settings_part{0x440, 0x2000};
constexpr std::uint64_t loader_offset = 0x2440;
constexpr std::size_t fst_entry_bytes = 12;

/// By the fourth character of the game's ID.
constexpr auto gamecube_regions = std::to_array<Named<char>>({
    {'E', "America"},
    {'J', "Japan"},
    {'K', "Korea"},
    {'W', "Korea"},
    {'P', "Europe"},
    {'X', "Europe"},
    {'Y', "Europe"},
    {'D', "Germany"},
    {'F', "France"},
    {'H', "Netherlands"},
    {'I', "Italy"},
    {'S', "Spain"},
    {'U', "Australia"},
});

Extent loader_extent(const File& image) {
    constexpr std::size_t header_bytes = 0x20;
    const Bytes header = read_part(image, loader_offset, header_bytes, "the loader");
    ByteReader in(header, Endian::big);
    in.seek(0x14);
    const std::uint64_t code_bytes = in.u32();
    return {loader_offset, header_bytes + code_bytes + in.u32()};
}

Extent program_extent(const File& image, std::uint64_t offset) {
    constexpr std::size_t header_bytes = 0x100;
    constexpr std::size_t sections = 18;
    const Bytes header = read_part(image, offset, header_bytes, "the program");
    ByteReader offsets(header, Endian::big);
    ByteReader sizes = offsets.slice(0x90, sections * sizeof(std::uint32_t), "the program's header");
    std::uint64_t size = header_bytes;
    while (!sizes.at_end()) {
        size = std::max(size, std::uint64_t{offsets.u32()} + sizes.u32());
    }
    return {offset, size};
}

} // namespace

bool is_gamecube(const File& image) {
    return has_at(image, 0x1C, "\xC2\x33\x9F\x3D") && image.size() != boot_part.size; // That is a `sys/boot.bin`.
}

Release read_gamecube_release(const File& header) {
    constexpr std::size_t id_bytes = 6;
    constexpr std::size_t title_bytes = 0x1E0;
    const Bytes bytes = read_part(header, boot_part.offset, boot_part.size, "its header");
    ByteReader in(bytes, Endian::big);
    const ByteView id = in.bytes(id_bytes);
    Release release{.id = text_of(id), .region = std::string(name_of(gamecube_regions, static_cast<char>(id[3])))};
    release.number = in.u8() + 1U;
    release.revision = in.u8();
    in.seek(0x20);
    release.title = trimmed(text_of(in.bytes(title_bytes), id[3] == 'J'));
    return release;
}

std::uint64_t stated_gamecube_bytes(const File& header) {
    const Bytes file_area = header.read(0x434, 8);
    ByteReader in(file_area, Endian::big);
    const std::uint64_t start = in.u32();
    return std::min(start + in.u32(), gamecube_disc_bytes);
}

std::vector<Entry> read_gamecube_table(ByteView table, std::uint64_t offset) {
    ByteReader in(table, Endian::big, "the table of files");
    in.seek(8);
    const std::uint64_t count = in.u32();
    if (count == 0 || count * fst_entry_bytes > table.size()) {
        fail("at {:#x}: the table of files is damaged: its {} bytes can't hold {} entries", offset, table.size(),
             count);
    }
    const ByteView names = table.subspan(static_cast<std::size_t>(count * fst_entry_bytes));

    struct Folder {
        std::string path;
        std::uint64_t end; ///< The first entry after its contents.
    };
    std::vector<Folder> folders{{"files", count}};
    std::vector<Entry> files;
    PathMaker paths;
    for (std::uint64_t i = 1; i < count; ++i) {
        while (folders.back().end == i) {
            folders.pop_back();
        }
        const std::uint64_t at = offset + in.position();
        const std::uint32_t kind_and_name = in.u32();
        const std::size_t name = std::min<std::size_t>(kind_and_name & 0xFF'FFFFU, names.size());
        std::string path = paths.make(folders.back().path, names.subspan(name), at);
        const Extent data{in.u32(), in.u32()};
        if (kind_and_name >> 24U == 0) {
            files.push_back({std::move(path), data, at + sizeof kind_and_name});
        } else if (const std::uint64_t end = data.size; end > i && end <= folders.back().end) {
            folders.push_back({std::move(path), end});
        } else {
            fail("at {:#x}: the table of files is damaged: the folder {} is entry {} and ends at entry {}, {}", at,
                 printable(path), i, end, end <= i ? "which makes a cycle" : "so it overlaps what follows its parent");
        }
    }
    return files;
}

Disc read_gamecube(const Image& image) {
    const File& plain = image.plain;
    Disc disc{.image = image,
              .console = Console::gamecube,
              .release = read_gamecube_release(plain),
              .capacity = std::max(gamecube_disc_bytes, plain.size())};
    const Bytes fields = plain.read(gamecube_program_field, 12);
    ByteReader in(fields, Endian::big);
    const Extent loader = loader_extent(plain);
    const Extent program = program_extent(plain, in.u32());
    const Extent table{in.u32(), in.u32()};
    check_limit(table.size, limits::text_bytes, "bytes in the table of files");
    const std::vector<Entry> files =
        read_gamecube_table(read_part(plain, table.offset, table.size, "the table of files"), table.offset);

    std::vector<Use> system{{{0, loader.end()}, "the header and loader"}, {table, "the table of files"}};
    // Some discs also list their program as a file.
    if (std::none_of(files.begin(), files.end(),
                     [&](const Entry& file) { return file.data.offset == program.offset && file.data.size > 0; })) {
        system.push_back({program, "the program"});
    }
    require_length(plain, program.end(), "the program");
    check_uses(plain, system, files);

    std::uint64_t system_end = std::max(program.end(), table.end());
    for (const Entry& file : files) {
        system_end = file.data.size > 0 ? std::min(system_end, file.data.offset) : system_end;
    }
    disc.reserved = {{0, std::max(system_end, loader.end())}, program, table};
    disc.files = {{"sys/boot.bin", boot_part},
                  {"sys/bi2.bin", settings_part},
                  {"sys/apploader.img", loader},
                  {"sys/main.dol", program, gamecube_program_field},
                  {"sys/fst.bin", table}};
    disc.files.insert(disc.files.end(), files.begin(), files.end());
    return disc;
}

} // namespace troupe::disc

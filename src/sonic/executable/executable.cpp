#include "sonic/executable/executable.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"
#include "core/text/text.hpp"
#include "sonic/subtitles/tables.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::sonic {
namespace {

constexpr std::size_t pe_pointer_offset = 0x3c;

// From the PE signature.
constexpr std::size_t section_count_offset = 6;
constexpr std::size_t optional_size_offset = 20;
constexpr std::size_t optional_header_offset = 24;
constexpr std::size_t image_base_offset = 52;
constexpr std::size_t export_directory_offset = 120;

constexpr std::uint16_t pe32_magic = 0x10b;
constexpr std::size_t section_header_bytes = 40;
constexpr std::size_t most_sections = 96; // Windows' own limit.

// In the export directory.
constexpr std::uint32_t name_count_offset = 24;
constexpr std::uint32_t functions_offset = 28;
constexpr std::uint32_t names_offset = 32;
constexpr std::uint32_t ordinals_offset = 36;

} // namespace

Executable::Executable(const File& file) : bytes_(file.read()), is_windows_(as_text(bytes_).starts_with("MZ")) {
    if (is_windows_) {
        within(file.path(), [&] { read_windows_headers(); });
    } else {
        sections_.push_back({dreamcast_load_address, 0, static_cast<std::uint32_t>(bytes_.size())});
    }
}

void Executable::read_windows_headers() {
    ByteReader reader(bytes_, Endian::little);
    reader.seek(pe_pointer_offset);
    const std::uint64_t header = reader.u32();
    const auto field = [&](std::uint64_t offset) -> ByteReader& {
        reader.seek(header + offset);
        return reader;
    };
    field(0).expect({"PE\0\0", 4});
    if (field(optional_header_offset).u16() != pe32_magic) {
        fail("this isn't a 32-bit Windows program, as the game is");
    }
    const std::size_t count = field(section_count_offset).u16();
    check_limit(count, most_sections, "sections");
    image_base_ = field(image_base_offset).u32();
    exports_ = field(export_directory_offset).u32();

    field(optional_header_offset + field(optional_size_offset).u16());
    for (std::size_t i = 0; i < count; ++i) {
        ByteReader section = reader.take(section_header_bytes, "the section header");
        section.skip(12); // Its name, and its size in memory.
        const std::uint32_t address = image_base_ + section.u32();
        const std::uint32_t size = section.u32();
        const std::uint32_t offset = section.u32();
        is_cut_short_ = is_cut_short_ || (size > 0 && std::uint64_t{offset} + size > bytes_.size());
        if (offset < bytes_.size()) {
            sections_.push_back({address, offset, std::min(size, static_cast<std::uint32_t>(bytes_.size() - offset))});
        }
    }
}

ByteView Executable::at(std::uint32_t address) const {
    for (const Section& section : sections_) {
        if (address >= section.address && address - section.address < section.size) {
            return bytes().subspan(section.offset, section.size).subspan(address - section.address);
        }
    }
    return {};
}

std::optional<std::uint32_t> Executable::word_at(std::uint32_t address) const {
    const ByteView rest = at(address);
    return rest.size() < 4 ? std::nullopt : std::optional(ByteReader(rest, Endian::little).u32());
}

std::optional<std::uint32_t> Executable::address_of(std::size_t file_offset) const {
    for (const Section& section : sections_) {
        if (file_offset >= section.offset && file_offset - section.offset < section.size) {
            return section.address + static_cast<std::uint32_t>(file_offset - section.offset);
        }
    }
    return std::nullopt;
}

std::optional<std::uint32_t> Executable::exported(std::string_view name) const {
    if (exports_ == 0) {
        return std::nullopt;
    }
    const auto address_at = [&](std::uint32_t address) { return image_base_ + word_at(address).value_or(0); };
    const std::uint32_t directory = image_base_ + exports_;
    const std::uint32_t names = address_at(directory + names_offset);
    const std::size_t count =
        std::min<std::size_t>(word_at(directory + name_count_offset).value_or(0), limits::members);
    const std::string terminated = std::string(name) + '\0';
    for (std::uint32_t i = 0; i < count && word_at(names + 4 * i); ++i) {
        if (!as_text(at(address_at(names + 4 * i))).starts_with(terminated)) {
            continue;
        }
        if (const ByteView ordinal = at(address_at(directory + ordinals_offset) + 2 * i); ordinal.size() >= 2) {
            return address_at(address_at(directory + functions_offset) +
                              4U * ByteReader(ordinal, Endian::little).u16());
        }
    }
    return std::nullopt;
}

bool is_game_program(const File& file) {
    // A Dreamcast program has no signature, so its name or its table's first pointer must tell.
    constexpr std::uint32_t first_pointer = dreamcast_table_address - dreamcast_load_address;
    const auto points_at_dreamcast_steps = [&] {
        const Bytes word = file.read(first_pointer, 4);
        return dreamcast_table_address - ByteReader(word, Endian::little).u32() < 0x1000;
    };
    const bool may_be = file.starts_with("MZ") || lower_case(name_of_file(file.path())) == "1st_read.bin" ||
                        (file.size() >= first_pointer + 4 && points_at_dreamcast_steps());
    if (!may_be) {
        return false;
    }
    try {
        const Executable program(file);
        // By its name, a release that troupe can't use gets a message which says so.
        const std::string name = lower_case(name_of_file(file.path()));
        return name == "sonic.exe" || name == "sonic adventure dx.exe" || !heads_in(program).empty() ||
               has_subtitles(program) || find_face_table(program);
    } catch (const Error&) {
        return false;
    }
}

} // namespace troupe::sonic

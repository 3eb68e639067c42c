#include "jstudio/j3d/sections.hpp"

#include "core/fail.hpp"
#include "core/paths.hpp"
#include "core/text/text.hpp"
#include "jstudio/bmg/encoding.hpp"

#include <cmath>

namespace troupe::jstudio::j3d {

FileKind kind_of(ByteView head, std::string_view name) {
    const std::string_view text = as_text(head);
    const std::string extension = extension_of(name);
    if (text.starts_with("J3D2bmd") || text.starts_with("J3D2bdl") || extension == "bmd" || extension == "bdl") {
        return FileKind::model;
    }
    if (text.starts_with("J3D1bck1") || text.starts_with("J3D1bca1") || extension == "bck" || extension == "bca") {
        return FileKind::clip;
    }
    return extension == "bti" ? FileKind::texture : FileKind::other;
}

ByteReader Section::at(std::uint64_t position) const {
    ByteReader in = whole_;
    in.seek(position);
    return in;
}

ByteReader Section::table(std::size_t field, std::uint64_t index, std::size_t element_size) const {
    if (offset(field) == 0) {
        at(field).fail("a table that is needed is missing");
    }
    return at(offset(field) + index * element_size);
}

ByteReader Section::entry(std::size_t field, std::size_t remap_field, std::size_t item, std::size_t entry_size) const {
    return table(field, offset(remap_field) != 0 ? table(remap_field, item, 2).u16() : item, entry_size);
}

std::vector<std::string> Section::names(std::size_t field, std::size_t count) const {
    constexpr std::size_t longest = 255;
    std::vector<std::string> names(count);
    const std::size_t stored = offset(field) != 0 ? table(field).u16() : 0;
    for (std::size_t i = 0; i < std::min(count, stored); ++i) {
        ByteReader row = table(field, i + 1, 4);
        row.skip(2); // Its hash.
        ByteReader name = table(field, row.u16(), 1);
        const std::string_view text = as_text(name.bytes(std::min(name.remaining(), longest)));
        names[i] = decode(before_nul(text));
    }
    return names;
}

Sections::Sections(ByteView file) {
    constexpr std::size_t count_at = 0x0C;
    constexpr std::size_t tag_and_size = 8;
    constexpr std::size_t missing_padding = 32;
    ByteReader in(file, Endian::big);
    in.seek(count_at);
    const std::uint32_t count = in.u32();
    in.seek(header_size);
    for (std::uint32_t i = 0; i < count; ++i) {
        ByteReader header = in;
        const std::string tag = header.text(4);
        const std::uint32_t size = header.u32();
        if (size < tag_and_size) {
            in.fail(fmt::format("a section can't be {} bytes long", size));
        }
        const bool lacks_padding = size > in.remaining() && size - in.remaining() < missing_padding;
        sections_.emplace(tag, Section(in.take(lacks_padding ? in.remaining() : size, "a section")));
    }
}

std::optional<Section> Sections::find(std::string_view tag) const {
    const auto found = sections_.find(tag);
    return found != sections_.end() ? std::optional(found->second) : std::nullopt;
}

Section Sections::operator[](std::string_view tag) const {
    const std::optional<Section> found = find(tag);
    if (!found) {
        fail("it has no {} section", tag);
    }
    return *found;
}

float read_number(ByteReader& in) {
    constexpr float largest = 1e12F;
    const ByteReader before = in;
    const float value = in.f32();
    if (!(std::abs(value) < largest)) {
        before.fail("this is not an ordinary number");
    }
    return value;
}

} // namespace troupe::jstudio::j3d

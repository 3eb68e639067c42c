#include "oni/level/parts.hpp"

#include "oni/motion/keys.hpp"
#include "oni/templates/fields.hpp"
#include "oni/texture/texture.hpp"

namespace troupe::oni {
namespace {

/// A part of a type without named fields. Offsets count from the element, if it belongs to one.
struct PartRow {
    std::string_view tag;
    std::optional<Layout> layout;
    bool in_element;
    std::size_t offset;
    std::size_t count_offset; ///< Of a u32; 0 for text.
    std::size_t item_size;
    FileSlot file = raw_file;
};

constexpr auto part_rows = std::to_array<PartRow>({
    {"AGDB", {}, true, 0x00, 0, 0},
    {"AGDB", {}, true, 0x04, 0, 0},
    {"AKVA", {}, true, 0x24, 0x28, 1},
    {"AKVA", {}, true, 0x58, 0x54, 12},
    {"BINA", Layout::pc, false, 0x0C, 0x08, 1},
    {"BINA", Layout::mac, false, 0x0C, 0x08, 1, sep_file},
    {"OSBD", Layout::pc, false, 0x0C, 0x08, 1},
    {"OSBD", Layout::mac, false, 0x0C, 0x08, 1, sep_file},
    {"SNDD", Layout::pc, false, 0x44, 0x40, 1},
    {"SNDD", Layout::mac, false, 0x14, 0x10, 1},
    {"SUBT", {}, false, 0x18, 0, 0},
});

PartSize named_part_size(const Instance& instance, const Field& field) {
    if (field.kind == Kind::rotations) {
        return {PartEnd::rotations, integer_of(instance, "bone_count") == 0 ? 0 : rotations_bound(instance)};
    }
    if (field.kind == Kind::pixels) {
        return has_known_format(instance) ? PartSize{PartEnd::counted, pixel_bytes(instance)}
                                          : PartSize{PartEnd::next_part};
    }
    const std::int64_t count = field.shape == Shape::part
                                   ? load_integer(instance.data, field.count_offset, field.count_kind)
                               : field.shape == Shape::part_per_frame ? integer_of(instance, "frames")
                                                                      : 1;
    return {PartEnd::counted, static_cast<std::uint64_t>(count) * field.size};
}

/// Each element is the offset of a name, which its text follows.
PartSize subtitles_size(const Instance& subt) {
    ByteReader elements(bytes_of(subt, find_template("SUBT")->fields.back()), Endian::little);
    PartSize size;
    while (!elements.at_end()) {
        size = {PartEnd::strings, std::max<std::uint64_t>(size.size, elements.u32()), 2};
    }
    return size;
}

} // namespace

std::string part_key(std::size_t offset) {
    return fmt::format("0x{:X}", offset);
}

std::vector<const Field*> part_fields(std::string_view tag) {
    std::vector<const Field*> parts;
    if (const Template* known = find_described(tag)) {
        for (const Field& field : known->fields) {
            if (field.is_part()) {
                parts.push_back(&field);
            }
        }
    }
    std::sort(parts.begin(), parts.end(), [](const Field* a, const Field* b) { return a->offset < b->offset; });
    return parts;
}

bool has_parts(std::string_view tag) {
    return tag == "TRAM" || tag == "TXMP" ||
           std::any_of(part_rows.begin(), part_rows.end(), [&](const PartRow& row) { return row.tag == tag; });
}

std::vector<PartSite> part_sites(const Instance& instance, Container container, Layout layout) {
    std::vector<PartSite> sites;
    if (instance.is_placeholder() || !has_parts(instance.tag)) {
        return sites;
    }
    const auto in = [&](FileSlot file) { return container == Container::oni ? main_file : file; };
    for (const Field* field : part_fields(instance.tag)) {
        const bool is_apart = field->kind == Kind::pixels && layout == Layout::mac;
        sites.push_back({std::string(field->key), field->offset + (is_apart ? sizeof(std::uint32_t) : 0),
                         in(is_apart ? sep_file : raw_file)});
    }
    for (const PartRow& row : part_rows) {
        if (row.tag != instance.tag || row.layout.value_or(layout) != layout) {
            continue;
        }
        if (!row.in_element) {
            sites.push_back({part_key(row.offset), row.offset, in(row.file)});
            continue;
        }
        const Template& type = *find_template(row.tag);
        const std::size_t end = used_size(type, instance.data);
        for (std::size_t at = type.size + row.offset; at < end; at += type.fields.back().size) {
            sites.push_back({part_key(at), at, in(row.file), true});
        }
    }
    std::sort(sites.begin(), sites.end(), [](const PartSite& a, const PartSite& b) { return a.offset < b.offset; });
    return sites;
}

PartSize part_size(const Instance& instance, const PartSite& site, Layout layout) {
    const Template& type = *find_template(instance.tag);
    if (!type.is_opaque) {
        return named_part_size(instance, field_of(instance.tag, site.key));
    }
    if (instance.tag == "SUBT") {
        return subtitles_size(instance);
    }
    const std::size_t inside = site.is_shareable ? (site.offset - type.size) % type.fields.back().size : site.offset;
    const PartRow& row = *std::find_if(part_rows.begin(), part_rows.end(), [&](const PartRow& each) {
        return each.tag == instance.tag && each.layout.value_or(layout) == layout && each.offset == inside;
    });
    if (row.count_offset == 0) {
        return {PartEnd::strings, 0, 1};
    }
    const std::int64_t count = load_integer(instance.data, site.offset - inside + row.count_offset, Kind::u32);
    return {PartEnd::counted, static_cast<std::uint64_t>(count) * row.item_size};
}

} // namespace troupe::oni

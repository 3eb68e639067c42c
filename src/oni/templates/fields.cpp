#include "oni/templates/fields.hpp"

namespace troupe::oni {
namespace {

constexpr std::size_t width_of(Kind kind) {
    return kind == Kind::u8 ? 1 : kind == Kind::u16 || kind == Kind::i16 ? 2 : 4;
}

std::size_t count_in_place(const Field& field, ByteView data) {
    if (field.shape == Shape::list) {
        return static_cast<std::size_t>(load_integer(data, field.count_offset, field.count_kind));
    }
    return field.shape == Shape::array ? field.count : 1;
}

void collect_links(const std::vector<Field>& fields, ByteView data, std::size_t base, const std::string& pointer,
                   std::vector<LinkSite>& sites) {
    for (const Field& field : fields) {
        const std::size_t count = holds_links(field) ? count_in_place(field, data) : 0;
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t offset = base + field.offset + i * field.size;
            std::string below = field.shape == Shape::one ? fmt::format("{}/{}", pointer, field.key)
                                                          : fmt::format("{}/{}/{}", pointer, field.key, i);
            if (field.kind == Kind::record) {
                collect_links(field.fields, data, offset, below, sites);
            } else if (const auto link = static_cast<std::uint32_t>(load_integer(data, offset, Kind::link));
                       link != 0) {
                sites.push_back({offset, link, field.target, std::move(below)});
            }
        }
    }
}

void initialise_all(const std::vector<Field>& fields, Bytes& bytes, std::size_t base) {
    for (const Field& field : fields) {
        const std::size_t count = field.shape < Shape::list ? count_in_place(field, bytes) : 0;
        for (std::size_t i = 0; i < count; ++i) {
            initialise(field, bytes, base + field.offset + i * field.size);
        }
    }
}

} // namespace

bool holds_links(const Field& field) {
    return field.kind == Kind::link || std::any_of(field.fields.begin(), field.fields.end(), holds_links);
}

std::optional<std::size_t> index_of(std::uint32_t link, std::size_t count) {
    const std::size_t index = link >> 8U;
    return index < count && id_of(index) == link ? std::optional(index) : std::nullopt;
}

std::int64_t load_integer(ByteView bytes, std::size_t offset, Kind kind) {
    ByteReader reader(bytes, Endian::little, "the instance");
    reader.seek(offset);
    if (kind == Kind::i16) {
        return reader.i16();
    }
    return kind == Kind::u8 ? reader.u8() : kind == Kind::u16 ? reader.u16() : reader.u32();
}

void store_integer(Bytes& bytes, std::size_t offset, Kind kind, std::int64_t value) {
    if (offset + width_of(kind) > bytes.size()) {
        fail("the field at 0x{:x} lies past the end of its instance ({} bytes)", offset, bytes.size());
    }
    for (std::size_t i = 0; i < width_of(kind); ++i) {
        bytes[offset + i] = static_cast<std::uint8_t>(static_cast<std::uint64_t>(value) >> (8 * i));
    }
}

void initialise(const Field& field, Bytes& bytes, std::size_t offset) {
    if (field.initial != 0) {
        store_integer(bytes, offset, field.kind, field.initial);
    }
    initialise_all(field.fields, bytes, offset);
}

Instance new_instance(std::string_view tag, std::string name) {
    Instance instance{std::string(tag), std::move(name)};
    instance.flags = instance.name.empty() ? Instance::unnamed : 0;
    instance.data.resize(id_bytes);
    if (const Template* described = find_template(tag)) {
        instance.data.resize(described->size + described->spare);
        initialise_all(described->fields, instance.data, 0);
    }
    return instance;
}

Instance new_placeholder(std::string name) {
    return {name.substr(0, 4), std::move(name), Instance::placeholder};
}

std::size_t used_size(const Template& described, ByteView data) {
    if (data.size() < described.size) {
        fail("it has {} bytes, but a {} needs {}", data.size(), described.tag, described.size);
    }
    if (described.fields.empty() || described.fields.back().shape != Shape::list) {
        return described.size;
    }
    const Field& last = described.fields.back();
    const std::size_t count = count_in_place(last, data);
    const std::size_t room = (data.size() - described.size) / last.size;
    if (count > room) {
        fail("its count of {} is {}, but it holds only {}", last.key, count, room);
    }
    return described.size + count * last.size;
}

std::int64_t integer_of(const Instance& instance, std::string_view key) {
    const Field& field = field_of(instance.tag, key);
    return load_integer(instance.data, field.offset, field.kind);
}

void set_integer(Instance& instance, std::string_view key, std::int64_t value) {
    const Field& field = field_of(instance.tag, key);
    store_integer(instance.data, field.offset, field.kind, value);
}

bool has_flag(const Instance& instance, std::string_view flag) {
    const std::int64_t bit = select_named(*field_of(instance.tag, "flags").names, flag, "flag").value;
    return (integer_of(instance, "flags") >> bit & 1) != 0;
}

std::size_t stored_size(const Instance& instance) {
    std::size_t size = instance.data.size();
    for (const auto& part : instance.parts) {
        size += part.second.size();
    }
    return size;
}

ByteView bytes_of(const Instance& instance, const Field& field) {
    if (field.is_part()) {
        const auto part = instance.parts.find(field.key);
        return part == instance.parts.end() ? ByteView() : part->second;
    }
    ByteReader reader(instance.data, Endian::little, "the instance");
    reader.seek(field.offset);
    return reader.bytes(std::uint64_t{count_in_place(field, instance.data)} * field.size);
}

std::vector<LinkSite> links_of(const Instance& instance) {
    std::vector<LinkSite> sites;
    if (const Template* described = find_template(instance.tag); described != nullptr && !instance.is_placeholder()) {
        collect_links(described->fields, instance.data, 0, "", sites);
    }
    for (std::size_t i = 0; i < sites.size() && find_described(instance.tag) == nullptr; ++i) {
        sites[i].pointer = "/links";
    }
    // The order in which OniSplit numbers what it links.
    std::sort(sites.begin(), sites.end(), [](const LinkSite& a, const LinkSite& b) { return a.offset < b.offset; });
    return sites;
}

std::optional<std::size_t> follow(const InstanceFile& file, std::int64_t link, std::string_view tag) {
    const std::optional<std::size_t> index = index_of(static_cast<std::uint32_t>(link), file.instances.size());
    const bool usable = index && file.instances[*index].tag == tag && !file.instances[*index].is_placeholder();
    return usable ? index : std::nullopt;
}

std::optional<std::size_t> follow(const InstanceFile& file, const Instance& from, std::string_view key) {
    return follow(file, integer_of(from, key), field_of(from.tag, key).target);
}

const Instance& require(const InstanceFile& file, std::int64_t link, std::string_view tag) {
    if (const std::optional<std::size_t> index = follow(file, link, tag)) {
        return file.instances[*index];
    }
    const std::optional<std::size_t> index = index_of(static_cast<std::uint32_t>(link), file.instances.size());
    if (index && file.instances[*index].is_placeholder()) {
        fail("it needs {}, which is in none of the files given, nor beside them",
             in_quotes(file.instances[*index].name));
    }
    fail("a link that must lead to a {} {}", tag, link == 0 ? "is empty" : "leads elsewhere");
}

const Instance& require(const InstanceFile& file, const Instance& from, std::string_view key) {
    return require(file, integer_of(from, key), field_of(from.tag, key).target);
}

std::string name_behind(const InstanceFile& file, std::int64_t link) {
    const std::optional<std::size_t> index = index_of(static_cast<std::uint32_t>(link), file.instances.size());
    return index ? file.instances[*index].name : "";
}

std::uint32_t link_to(InstanceFile& file, const std::string& name) {
    const auto found = std::find_if(file.instances.begin(), file.instances.end(),
                                    [&](const Instance& instance) { return instance.name == name; });
    const auto index = static_cast<std::size_t>(found - file.instances.begin());
    if (index == file.instances.size()) {
        file.instances.push_back(new_placeholder(name));
    }
    return id_of(index);
}

} // namespace troupe::oni

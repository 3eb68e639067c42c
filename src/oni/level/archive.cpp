#include "oni/level/archive.hpp"

#include "core/paths.hpp"
#include "core/text/unicode.hpp"
#include "oni/motion/keys.hpp"
#include "oni/templates/fields.hpp"
#include "oni/texture/texture.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::oni {
namespace {

/// OniSplit doesn't write the spare bytes that end a file's last instance.
constexpr std::uint64_t longest_missing_tail = 4096;

/// Four times the engine's own limit, so that `check` can still say so.
constexpr std::size_t longest_name_read = 255;

constexpr auto slot_extensions = std::to_array<std::string_view>({"dat", "raw", "sep"});

std::string read_tag(ByteReader& reader) {
    const std::string stored = reader.text(4);
    return from_windows_1252(std::string(stored.rbegin(), stored.rend()));
}

Descriptor read_descriptor(ByteReader& reader, ByteView names) {
    Descriptor descriptor;
    descriptor.head.tag = read_tag(reader);
    descriptor.offset = reader.u32();
    descriptor.name_offset = reader.u32();
    descriptor.size = reader.u32();
    descriptor.head.flags = reader.u32();
    if (descriptor.head.is_named()) {
        ByteReader name(names, Endian::little, "the name block");
        name.seek(descriptor.name_offset);
        const std::string text = name.c_string();
        check_limit(text.size(), longest_name_read, "characters in a name");
        descriptor.head.name = from_windows_1252(text);
    }
    return descriptor;
}

std::uint64_t part_size(const Instance& instance, const Field& field) {
    if (field.kind == Kind::rotations) {
        return integer_of(instance, "bone_count") == 0 ? 0 : rotations_bound(instance);
    }
    if (field.kind == Kind::pixels) {
        return pixel_bytes(instance);
    }
    const std::int64_t count = field.shape == Shape::part
                                   ? load_integer(instance.data, field.count_offset, field.count_kind)
                               : field.shape == Shape::part_per_frame ? integer_of(instance, "frames")
                                                                      : 1;
    return static_cast<std::uint64_t>(count) * field.size;
}

} // namespace

PartSite site_of(const Field& part, Container container, Layout layout) {
    if (part.kind == Kind::pixels && layout == Layout::mac) {
        return {part.offset + sizeof(std::uint32_t), container == Container::oni ? main_file : sep_file};
    }
    return {part.offset, container == Container::oni ? main_file : raw_file};
}

std::vector<const Field*> part_fields(std::string_view tag) {
    std::vector<const Field*> parts;
    if (const Template* known = find_template(tag)) {
        for (const Field& field : known->fields) {
            if (field.is_part()) {
                parts.push_back(&field);
            }
        }
    }
    std::sort(parts.begin(), parts.end(), [](const Field* a, const Field* b) { return a->offset < b->offset; });
    return parts;
}

std::string label_of(const Instance& instance, std::size_t index) {
    return printable(instance.name.empty() ? fmt::format("{} #{}", instance.tag, index) : instance.name);
}

std::optional<File> find_bulk(const File& file, const FileStore& files, FileSlot slot) {
    if (as_text(file.head(12)).ends_with(header::oni_version)) {
        return std::nullopt;
    }
    const std::optional<File> lower = files.find(with_extension(file.path(), slot_extensions.at(slot)));
    return lower ? lower : files.find(with_extension(file.path(), upper_case(slot_extensions.at(slot))));
}

Archive::Archive(File file, std::optional<File> raw, std::optional<File> sep)
    : files_{std::move(file), std::move(raw), std::move(sep)} {
    within(files_[main_file]->path(), [&] { read_tables(); });
    if (container == Container::oni) {
        files_[raw_file].reset();
    }
    if (container == Container::oni || layout == Layout::pc) {
        files_[sep_file].reset();
    }
}

Archive::Archive(const File& file, const FileStore& files)
    : Archive(file, find_bulk(file, files, raw_file), find_bulk(file, files, sep_file)) {}

void Archive::read_tables() {
    const File& file = *files_[main_file];
    const Bytes head = file.head(header::size);
    ByteReader reader(head, Endian::little);
    layout = reader.u64() == header::mac_layout ? Layout::mac : Layout::pc;
    const std::string version = reader.text(4);
    if (version == header::swapped_version) {
        fail("this level is big-endian, which troupe can't read: both the PC and the Mac layout are little-endian");
    }
    if (version != header::level_version && version != header::oni_version) {
        fail("at 0x8: its version is {}, so it is neither a .oni file nor an Oni level", in_quotes(version));
    }
    container = version == header::oni_version ? Container::oni : Container::level;
    reader.skip(4 * sizeof(std::uint16_t));
    const std::array<std::uint64_t, 3> counts{reader.u32(), reader.u32(), reader.u32()};
    std::array<std::uint32_t, 3> block_sizes{};
    for (const Block block : {data_block, name_block, raw_block}) {
        blocks_.at(block) = reader.u32();
        block_sizes.at(block) = reader.u32();
    }
    check_limit(*std::max_element(counts.begin(), counts.end()), limits::members, "instances");
    if (container == Container::oni && counts[0] == 0) {
        fail("it holds no instance");
    }

    const Bytes names = within("name block", [&] { return file.read(blocks_[name_block], block_sizes[name_block]); });
    const Bytes tables = within("tables", [&] {
        return file.read(header::size, counts[0] * header::descriptor_size + counts[1] * header::name_entry_size +
                                           counts[2] * header::template_size);
    });
    reader = ByteReader(tables, Endian::little, "the tables");
    descriptors.reserve(static_cast<std::size_t>(counts[0]));
    while (descriptors.size() < counts[0]) {
        within(fmt::format("descriptor {}", descriptors.size()),
               [&] { descriptors.push_back(read_descriptor(reader, names)); });
    }
    while (name_index.size() < counts[1]) {
        name_index.push_back(reader.u32());
        reader.skip(sizeof(std::uint32_t));
    }
    while (templates.size() < counts[2]) {
        const std::uint64_t sum = reader.u64();
        templates.push_back({read_tag(reader), sum, reader.u32()});
    }
    if (container == Container::oni && descriptors[0].head.is_placeholder()) {
        fail("its first instance, the subject, is only a placeholder");
    }
}

Instance Archive::load_structure(std::size_t index) const {
    const Descriptor& descriptor = descriptors.at(index);
    Instance instance = descriptor.head;
    if (instance.is_placeholder()) {
        return instance;
    }
    within(label_of(instance, index), [&] {
        const File& file = *files_[main_file];
        if (descriptor.offset < id_bytes || descriptor.size < id_bytes) {
            fail("it is no placeholder, but its descriptor gives it no data");
        }
        const std::uint64_t start = std::uint64_t{blocks_[data_block]} + descriptor.offset - id_bytes;
        const std::uint64_t present =
            std::min<std::uint64_t>(descriptor.size, file.size() - std::min(start, file.size()));
        if (present < id_bytes || descriptor.size - present > longest_missing_tail) {
            fail("its {} bytes at 0x{:x} run past the end of the file ({} bytes)", descriptor.size, start, file.size());
        }
        instance.data = file.read(start, present);
        if (const Template* described = find_described(instance.tag)) {
            std::ignore = used_size(*described, instance.data);
        }
        instance.data.resize(descriptor.size);
        std::fill_n(instance.data.begin(), id_bytes, 0);
    });
    return instance;
}

Bytes Archive::load_part(const Instance& instance, const Field& field, FileSlot slot, std::uint32_t offset) const {
    const std::uint64_t size = part_size(instance, field);
    if (size == 0) {
        return {};
    }
    if (!files_.at(slot)) {
        fail("they are in {}, which is missing",
             printable(name_of_file(with_extension(files_[main_file]->path(), slot_extensions.at(slot)))));
    }
    const File& file = *files_.at(slot);
    const std::uint64_t start = std::uint64_t{slot == main_file ? blocks_[raw_block] : 0} + offset;
    if (field.kind != Kind::rotations || start >= file.size()) {
        return file.read(start, size);
    }
    // Only the streams themselves say where they end.
    Bytes part = file.read(start, std::min(size, file.size() - start));
    part.resize(read_rotations(instance, part).size);
    part.shrink_to_fit();
    return part;
}

Instance Archive::load(std::size_t index, std::vector<std::uint32_t>* part_offsets) const {
    Instance instance = load_structure(index);
    for (const Field* field : part_fields(instance.is_placeholder() ? "" : instance.tag)) {
        const PartSite site = site_of(*field, container, layout);
        const auto offset = static_cast<std::uint32_t>(load_integer(instance.data, site.offset, Kind::u32));
        if (offset == 0) {
            continue;
        }
        Bytes part = within(fmt::format("{}: {}", label_of(instance, index), field->key),
                            [&] { return load_part(instance, *field, site.file, offset); });
        if (!part.empty()) {
            instance.parts.emplace(field->key, std::move(part));
            store_integer(instance.data, site.offset, Kind::u32, 0);
            if (part_offsets != nullptr) {
                part_offsets->push_back(offset);
            }
        }
    }
    return instance;
}

std::uint32_t Archive::level_id() const {
    for (const Descriptor& descriptor : descriptors) {
        if (!descriptor.head.is_placeholder()) {
            const Bytes id = files_[main_file]->read(std::uint64_t{blocks_[data_block]} + descriptor.offset - 4, 4);
            return ByteReader(id, Endian::little).u32();
        }
    }
    return 0;
}

std::uint64_t Archive::total_size() const {
    std::uint64_t total = 0;
    for (const std::optional<File>& file : files_) {
        total += file ? file->size() : 0;
    }
    return total;
}

InstanceFile Archive::load_all() const {
    return within(files_[main_file]->path(), [&] {
        InstanceFile file{container, layout};
        Placement placement{.blocks = blocks_};
        std::uint64_t loaded = 0;
        for (std::size_t i = 0; i < descriptors.size(); ++i) {
            placement.offsets.push_back(descriptors[i].offset);
            placement.offsets.push_back(descriptors[i].name_offset);
            file.instances.push_back(load(i, &placement.offsets));
            loaded += stored_size(file.instances.back());
            check_limit(loaded, limits::file_bytes, "bytes of instances");
        }
        file.level_id = level_id();

        FileSet original;
        for (const FileSlot slot : {main_file, raw_file, sep_file}) {
            original.at(slot) = files_.at(slot) ? files_.at(slot)->read() : Bytes();
        }
        keep_placement(file, std::move(placement), original);
        return file;
    });
}

InstanceFile read_instances(const File& file, const std::optional<File>& raw, const std::optional<File>& sep) {
    return Archive(file, raw, sep).load_all();
}

} // namespace troupe::oni

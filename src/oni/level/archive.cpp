#include "oni/level/archive.hpp"

#include "core/paths.hpp"
#include "core/text/unicode.hpp"
#include "oni/motion/keys.hpp"
#include "oni/templates/fields.hpp"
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

/// From `start` to the end of the last of `count` texts.
std::uint64_t strings_length(const File& file, std::uint64_t start, int count) {
    constexpr std::uint64_t chunk = 256;
    for (std::uint64_t at = start; at < file.size();) {
        for (const std::uint8_t byte : file.read(at, std::min(chunk, file.size() - at))) {
            ++at;
            if (byte == 0 && --count == 0) {
                return at - start;
            }
        }
        check_limit(at - start, limits::text_bytes, "bytes of text");
    }
    fail("the text at 0x{:x} runs past the end of the file ({} bytes)", start, file.size());
}

/// In the Mac layout, the engine still prefers pixels in the `.raw`.
void prefer_raw_pixels(Instance& txmp, PartSite& site) {
    const std::size_t raw_offset = field_of("TXMP", "pixels").offset;
    if (site.file == sep_file && load_integer(txmp.data, raw_offset, Kind::u32) != 0) {
        store_integer(txmp.data, site.offset, Kind::u32, 0);
        site = {site.key, raw_offset, raw_file};
    }
}

} // namespace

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
    for (const Block block : {data_block, name_block, raw_block}) {
        blocks.at(block) = reader.u32();
        block_sizes.at(block) = reader.u32();
    }
    check_limit(*std::max_element(counts.begin(), counts.end()), limits::members, "instances");
    if (container == Container::oni && counts[0] == 0) {
        fail("it holds no instance");
    }

    const Bytes names = within("name block", [&] { return file.read(blocks[name_block], block_sizes[name_block]); });
    const Bytes tables = within("tables", [&] {
        return file.read(header::size, counts[0] * header::descriptor_size + counts[1] * header::name_entry_size +
                                           counts[2] * header::template_size);
    });
    reader = ByteReader(tables, Endian::little, "the tables");
    descriptors.reserve(static_cast<std::size_t>(counts[0]));
    while (descriptors.size() < counts[0]) {
        try {
            descriptors.push_back(read_descriptor(reader, names));
        } catch (const Error& error) {
            fail("descriptor {}: {}", descriptors.size(), error.what());
        }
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
        const std::uint64_t start = std::uint64_t{blocks[data_block]} + descriptor.offset - id_bytes;
        const std::uint64_t present =
            std::min<std::uint64_t>(descriptor.size, file.size() - std::min(start, file.size()));
        if (present < id_bytes || descriptor.size - present > longest_missing_tail) {
            fail("its {} bytes at 0x{:x} run past the end of the file ({} bytes)", descriptor.size, start, file.size());
        }
        instance.data = file.read(start, present);
        if (const Template* described = find_template(instance.tag)) {
            std::ignore = used_size(*described, instance.data);
        }
        instance.data.resize(descriptor.size);
        std::fill_n(instance.data.begin(), id_bytes, 0);
    });
    return instance;
}

std::uint64_t Archive::next_part_after(FileSlot slot, std::uint32_t offset) const {
    if (!part_starts_) {
        std::set<std::pair<FileSlot, std::uint32_t>> starts;
        for (std::size_t i = 0; i < descriptors.size(); ++i) {
            Instance owner = has_parts(descriptors[i].head.tag) ? load_structure(i) : Instance();
            for (const PartSite& site : part_sites(owner, container, layout)) {
                starts.emplace(site.file, load_integer(owner.data, site.offset, Kind::u32));
            }
        }
        part_starts_ = std::move(starts);
    }
    const auto next = part_starts_->upper_bound({slot, offset});
    return next != part_starts_->end() && next->first == slot ? next->second
                                                              : std::numeric_limits<std::uint32_t>::max();
}

Bytes Archive::load_part(const Instance& instance, const PartSite& site, std::uint32_t offset) const {
    const PartSize size = part_size(instance, site, layout);
    if (size.size == 0 && (size.end == PartEnd::counted || size.end == PartEnd::rotations)) {
        return {};
    }
    const std::optional<File>& file = files_.at(site.file);
    if (!file) {
        fail("they are in {}, which is missing",
             printable(name_of_file(with_extension(files_[main_file]->path(), slot_extensions.at(site.file)))));
    }
    const std::uint64_t start = std::uint64_t{site.file == main_file ? blocks[raw_block] : 0} + offset;
    if (size.end == PartEnd::counted || start >= file->size()) {
        return file->read(start, std::max<std::uint64_t>(size.size, 1));
    }
    if (size.end == PartEnd::strings) {
        return file->read(start, size.size + strings_length(*file, start + size.size, size.strings));
    }
    if (size.end == PartEnd::next_part) {
        return file->read(start, std::min(next_part_after(site.file, offset) - offset, file->size() - start));
    }
    // Only the streams themselves say where they end.
    Bytes part = file->read(start, std::min(size.size, file->size() - start));
    part.resize(read_rotations(instance, part).size);
    part.shrink_to_fit();
    return part;
}

Instance Archive::load(std::size_t index, std::vector<std::uint32_t>* part_offsets) const {
    Instance instance = load_structure(index);
    const bool is_moving = part_offsets == nullptr;
    std::uint64_t loaded = 0;
    for (PartSite& site : part_sites(instance, container, layout)) {
        within(fmt::format("{}: {}", label_of(instance, index), site.key), [&] {
            if (is_moving && instance.tag == "TXMP") {
                prefer_raw_pixels(instance, site);
            }
            const auto offset = static_cast<std::uint32_t>(load_integer(instance.data, site.offset, Kind::u32));
            Bytes part = offset == 0 ? Bytes() : load_part(instance, site, offset);
            // Parts that share their bytes make much of a small file, and a conversion holds several copies.
            check_limit(loaded += part.size(), limits::file_bytes / (site.is_shareable ? 2 : 1), "bytes of parts");
            if (!part.empty()) {
                instance.parts.emplace(site.key, std::move(part));
                store_integer(instance.data, site.offset, Kind::u32, 0);
                if (!is_moving) {
                    part_offsets->push_back(offset);
                }
            } else if (is_moving && offset > alignment) {
                // An empty part isn't the same as none, but its offset must lie inside any file that it moves to.
                store_integer(instance.data, site.offset, Kind::u32, alignment);
            }
        });
    }
    return instance;
}

std::uint32_t Archive::level_id() const {
    for (const Descriptor& descriptor : descriptors) {
        if (!descriptor.head.is_placeholder()) {
            const Bytes id = files_[main_file]->read(std::uint64_t{blocks[data_block]} + descriptor.offset - 4, 4);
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

InstanceFile Archive::load_all(bool keeps_placement) const {
    return within(files_[main_file]->path(), [&] {
        InstanceFile file{container, layout};
        Placement placement{.blocks = blocks};
        std::uint64_t loaded = 0;
        for (std::size_t i = 0; i < descriptors.size(); ++i) {
            placement.offsets.push_back(descriptors[i].offset);
            placement.offsets.push_back(descriptors[i].name_offset);
            file.instances.push_back(load(i, keeps_placement ? &placement.offsets : nullptr));
            loaded += stored_size(file.instances.back());
            check_limit(loaded, limits::file_bytes, "bytes of instances");
        }
        file.level_id = level_id();
        if (!keeps_placement) {
            return file;
        }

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

#include "core/bytes/byte_writer.hpp"
#include "core/text/unicode.hpp"
#include "oni/level/archive.hpp"
#include "oni/level/linking.hpp"
#include "oni/templates/fields.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::oni {
namespace {

/// Bytes that belong at an offset of one of the files.
struct Stroke {
    FileSlot file;
    std::uint64_t offset;
    ByteView bytes;
};

std::uint32_t shape_of(const InstanceFile& file) {
    std::string shape =
        fmt::format("{} {} {}", file.container == Container::oni, file.layout == Layout::pc, file.level_id);
    for (const Instance& instance : file.instances) {
        shape += fmt::format("|{} {} {} {}", instance.tag, instance.name, instance.flags, instance.data.size());
        for (const auto& [key, part] : instance.parts) {
            shape += fmt::format(" {} {}", key, part.size());
        }
    }
    return checksum(as_bytes(shape));
}

std::vector<PartSite> present_parts(const Instance& instance, const InstanceFile& file) {
    std::vector<PartSite> sites = part_sites(instance, file.container, file.layout);
    std::erase_if(sites, [&](const PartSite& site) { return !instance.parts.contains(site.key); });
    return sites;
}

/// A level's name index and template table, and their counts.
struct Indices {
    Bytes bytes;
    std::size_t names = 0;
    std::size_t templates = 0;
};

Indices write_indices(const InstanceFile& file) {
    if (file.container == Container::oni) {
        return {};
    }
    std::multimap<std::string, std::size_t> names;
    std::map<std::string, std::uint32_t> tags;
    for (std::size_t i = 0; i < file.instances.size(); ++i) {
        ++tags[file.instances[i].tag];
        if (file.instances[i].is_named()) {
            names.emplace(to_windows_1252(file.instances[i].name), i);
        }
    }
    ByteWriter writer(Endian::little);
    for (const auto& name : names) {
        writer.u64(name.second);
    }
    for (const auto& [tag, count] : tags) {
        const Template* known = find_template(tag);
        writer.u64(known == nullptr ? 0 : file.layout == Layout::mac ? known->mac_checksum : known->checksum);
        writer.text(stored_tag(tag));
        writer.u32(count);
    }
    return {writer.finish(), names.size(), tags.size()};
}

/// Lays a file out as OniSplit lays out a new `.oni`: in order, with everything aligned as the engine's own are.
Placement fresh_placement(const InstanceFile& file) {
    Placement placement;
    std::uint64_t data = 0;
    std::uint64_t names = 0;
    std::array<std::uint64_t, 3> bulk{};
    const auto claim = [](std::uint64_t& end, std::uint64_t start, std::size_t size) {
        end = start + size;
        check_limit(end, limits::file_bytes, "bytes");
        return static_cast<std::uint32_t>(start);
    };
    for (const Instance& instance : file.instances) {
        placement.offsets.push_back(
            instance.is_placeholder() ? 0 : claim(data, round_up(data, alignment), instance.data.size()) + id_bytes);
        placement.offsets.push_back(instance.is_named() ? claim(names, names, to_windows_1252(instance.name).size() + 1)
                                                        : 0);
        std::map<std::string_view, std::uint32_t> shared;
        for (const PartSite& site : present_parts(instance, file)) {
            const Bytes& part = instance.parts.at(site.key);
            std::uint32_t& offset = shared[as_text(part)];
            if (std::uint64_t& end = bulk.at(site.file); offset == 0 || !site.is_shareable) {
                offset = claim(end, round_up(std::max<std::uint64_t>(end, 1), alignment), part.size());
            }
            placement.offsets.push_back(offset);
        }
    }

    std::uint64_t end =
        header::size + file.instances.size() * header::descriptor_size + write_indices(file).bytes.size();
    const auto place = [&](Block block, std::uint64_t size) {
        placement.blocks.at(block) = claim(end, round_up(end, alignment), static_cast<std::size_t>(size));
    };
    if (file.container == Container::oni) {
        place(name_block, names);
        place(data_block, data);
        if (bulk[main_file] > 0) {
            place(raw_block, bulk[main_file]);
        }
    } else {
        place(data_block, data);
        place(name_block, names);
        placement.sizes[raw_file] = static_cast<std::uint32_t>(std::max<std::uint64_t>(bulk[raw_file], alignment));
        if (file.layout == Layout::mac) {
            placement.sizes[sep_file] = static_cast<std::uint32_t>(std::max<std::uint64_t>(bulk[sep_file], alignment));
        }
    }
    placement.sizes[main_file] = static_cast<std::uint32_t>(end);
    return placement;
}

/// Writes a file at given offsets: first the tables, names and ids, then the filler over those, then the contents.
class Painter {
public:
    Painter(const InstanceFile& file, const Placement& placement) : file_(file), placement_(placement) {
        for (const FileSlot slot : {main_file, raw_file, sep_file}) {
            check_limit(placement.sizes.at(slot), limits::file_bytes, "bytes");
            out_.at(slot).resize(placement.sizes.at(slot));
        }
        structures_.reserve(file.instances.size());
        for (std::size_t i = 0; i < file.instances.size(); ++i) {
            add_instance(i);
        }
        paint_tables();
        for (const FileSlot slot : {main_file, raw_file, sep_file}) {
            for (const auto& [offset, bytes] : placement.filler.at(slot)) {
                paint({slot, offset, bytes});
            }
        }
        for (const Stroke& stroke : contents_) {
            paint(stroke);
        }
    }

    /// False if contents that share their bytes no longer agree, or if more than zeros fell off the end.
    [[nodiscard]] bool is_faithful() {
        return std::all_of(contents_.begin(), contents_.end(), [&](const Stroke& stroke) {
            const std::span<std::uint8_t> room = room_for(stroke);
            const ByteView lost = stroke.bytes.subspan(room.size());
            return std::equal(room.begin(), room.end(), stroke.bytes.begin()) &&
                   std::all_of(lost.begin(), lost.end(), [](std::uint8_t byte) { return byte == 0; });
        });
    }

    [[nodiscard]] FileSet finish() { return std::move(out_); }

private:
    std::span<std::uint8_t> room_for(const Stroke& stroke) {
        const std::span<std::uint8_t> whole = out_.at(stroke.file);
        const auto rest = whole.subspan(static_cast<std::size_t>(std::min<std::uint64_t>(stroke.offset, whole.size())));
        return rest.first(std::min(rest.size(), stroke.bytes.size()));
    }

    void paint(const Stroke& stroke) {
        const std::span<std::uint8_t> room = room_for(stroke);
        std::copy_n(stroke.bytes.begin(), room.size(), room.begin());
    }

    std::uint32_t next_offset() {
        if (used_offsets_ == placement_.offsets.size()) {
            fail("its placement has too few offsets; remove the placement to have the file laid out anew");
        }
        return placement_.offsets[used_offsets_++];
    }

    void add_instance(std::size_t index) {
        const Instance& instance = file_.instances[index];
        const std::uint32_t offset = next_offset();
        const std::uint32_t name_offset = next_offset();
        descriptors_.text(stored_tag(instance.tag));
        descriptors_.u32(offset);
        descriptors_.u32(name_offset);
        descriptors_.u32(narrow<std::uint32_t>(instance.data.size(), "an instance's size"));
        descriptors_.u32(instance.flags);
        if (instance.is_named()) {
            const std::string name = to_windows_1252(instance.name) + '\0';
            paint({main_file, std::uint64_t{placement_.blocks[name_block]} + name_offset, as_bytes(name)});
            ends_[name_block] = std::max<std::uint64_t>(ends_[name_block], std::uint64_t{name_offset} + name.size());
        }
        if (instance.is_placeholder()) {
            return;
        }

        Bytes& structure = structures_.emplace_back(instance.data);
        store_integer(structure, 0, Kind::u32, id_of(index));
        store_integer(structure, sizeof(std::uint32_t), Kind::u32, file_.level_id);
        for (const PartSite& site : present_parts(instance, file_)) {
            const std::uint64_t part_offset = next_offset();
            const ByteView part = instance.parts.at(site.key);
            store_integer(structure, site.offset, Kind::u32, static_cast<std::int64_t>(part_offset));
            contents_.push_back(
                {site.file, part_offset + (site.file == main_file ? placement_.blocks[raw_block] : 0), part});
            if (site.file == main_file) {
                ends_[raw_block] = std::max<std::uint64_t>(ends_[raw_block], part_offset + part.size());
            }
        }
        const std::uint64_t start = std::uint64_t{placement_.blocks[data_block]} + offset;
        paint({main_file, start - id_bytes, ByteView(structure).first(id_bytes)});
        contents_.push_back({main_file, start, ByteView(structure).subspan(id_bytes)});
        ends_[data_block] =
            std::max<std::uint64_t>(ends_[data_block], std::uint64_t{offset} + structure.size() - id_bytes);
    }

    void paint_tables() {
        const Indices indices = write_indices(file_);
        ByteWriter writer(Endian::little);
        writer.u64(file_.layout == Layout::mac ? header::mac_layout : header::pc_layout);
        writer.text(file_.container == Container::oni ? header::oni_version : header::level_version);
        for (const std::size_t size :
             {header::size, header::descriptor_size, header::template_size, header::name_entry_size}) {
            writer.u16(static_cast<std::uint16_t>(size));
        }
        for (const std::size_t count : {file_.instances.size(), indices.names, indices.templates}) {
            writer.u32(static_cast<std::uint32_t>(count));
        }
        ends_[data_block] = round_up(ends_[data_block], alignment);
        for (const Block block : {data_block, name_block, raw_block}) {
            writer.u32(placement_.blocks.at(block));
            writer.u32(static_cast<std::uint32_t>(ends_.at(block)));
        }
        writer.align(header::size);
        writer.bytes(descriptors_.finish());
        writer.bytes(indices.bytes);
        paint({main_file, 0, writer.finish()});
    }

    const InstanceFile& file_;
    const Placement& placement_;
    FileSet out_;
    ByteWriter descriptors_{Endian::little};
    std::vector<Bytes> structures_;
    std::vector<Stroke> contents_;
    std::array<std::uint64_t, 3> ends_{};
    std::size_t used_offsets_ = 0;
};

} // namespace

std::string stored_tag(const std::string& tag) {
    const std::string text = to_windows_1252(tag);
    if (text.size() != 4) {
        fail("{} is not a tag: a tag has four characters", in_quotes(tag));
    }
    return {text.rbegin(), text.rend()};
}

void require_parts(const Instance& instance, Layout layout) {
    if (find_described(instance.tag) != nullptr) {
        return;
    }
    std::size_t found = 0;
    for (const PartSite& site : part_sites(instance, Container::level, layout)) {
        const PartSize size = part_size(instance, site, layout);
        const auto part = instance.parts.find(site.key);
        const std::size_t has = part == instance.parts.end() ? 0 : part->second.size();
        found += has > 0 ? 1 : 0;
        const bool fits = size.end == PartEnd::counted ? has == size.size : has > size.size && part->second.back() == 0;
        if (!fits && (has > 0 || load_integer(instance.data, site.offset, Kind::u32) != 0)) {
            fail("its part {} has {} bytes, which is not what its fields say. Convert it from the game's file again",
                 site.key, has);
        }
    }
    if (found != instance.parts.size()) {
        fail("it has a part that a {} does not have in this layout", instance.tag);
    }
}

std::uint32_t checksum(ByteView bytes, std::uint32_t hash) {
    for (const std::uint8_t byte : bytes) {
        hash = (hash ^ byte) * 0x01000193U;
    }
    return hash;
}

Filler differences(ByteView original, ByteView rebuilt, std::size_t join) {
    Filler runs;
    if (std::equal(original.begin(), original.end(), rebuilt.begin())) {
        return runs;
    }
    for (std::size_t start = 0; start < original.size(); ++start) {
        if (original[start] == rebuilt[start]) {
            continue;
        }
        std::size_t last = start;
        for (std::size_t i = start; i < original.size() && i <= last + join + 1; ++i) {
            last = original[i] == rebuilt[i] ? last : i;
        }
        runs.emplace(static_cast<std::uint32_t>(start), to_bytes(original.subspan(start, last + 1 - start)));
        start = last;
    }
    return runs;
}

void keep_placement(InstanceFile& file, Placement placement, const FileSet& original) {
    constexpr std::size_t join = 16;
    for (const FileSlot slot : {main_file, raw_file, sep_file}) {
        placement.sizes.at(slot) = static_cast<std::uint32_t>(original.at(slot).size());
    }
    const FileSet rebuilt = Painter(file, placement).finish();
    for (const FileSlot slot : {main_file, raw_file, sep_file}) {
        placement.filler.at(slot) = differences(original.at(slot), rebuilt.at(slot), join);
    }
    if (first_unmovable(file) != nullptr || placement != fresh_placement(file)) {
        placement.shape = shape_of(file);
        file.placement = std::move(placement);
    }
}

FileSet write_instances(const InstanceFile& file) {
    check_limit(file.instances.size(), limits::members, "instances");
    if (file.placement && file.placement->shape == shape_of(file)) {
        if (Painter painter(file, *file.placement); painter.is_faithful()) {
            return painter.finish();
        }
    }
    require_movable(file);
    for (std::size_t i = 0; i < file.instances.size(); ++i) {
        within(label_of(file.instances[i], i), [&] { require_parts(file.instances[i], file.layout); });
    }
    return Painter(file, fresh_placement(file)).finish();
}

} // namespace troupe::oni

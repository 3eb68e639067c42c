#include "oni/level/patch.hpp"

#include "core/bytes/byte_writer.hpp"
#include "core/bytes/pieces.hpp"
#include "core/text/unicode.hpp"
#include "oni/level/linking.hpp"
#include "oni/templates/fields.hpp"
#include "troupe/core/limits.hpp"

#include <deque>
#include <unordered_map>

namespace troupe::oni {
namespace {

constexpr std::uint32_t borrows_data = 4;

/// Changes to a file, by the old file's offsets. Bytes that are inserted at one place keep their order.
class Splices {
public:
    void overwrite(std::uint64_t offset, Bytes bytes) { changes_.emplace(std::pair(offset, true), std::move(bytes)); }
    void insert(std::uint64_t offset, Bytes bytes) { changes_.emplace(std::pair(offset, false), std::move(bytes)); }

    [[nodiscard]] File apply(const File& old) const {
        Pieces pieces;
        std::uint64_t done = 0;
        for (const auto& [place, bytes] : changes_) {
            if (place.first < done || place.first > old.size()) {
                fail("its tables and instances overlap at 0x{:x}, so it can't be patched", place.first);
            }
            pieces.append(old, done, place.first - done);
            pieces.append(bytes);
            done = std::min(old.size(), place.first + (place.second ? bytes.size() : 0));
        }
        pieces.append(old, done, old.size() - done);
        return pieces.file(old.path());
    }

private:
    std::multimap<std::pair<std::uint64_t, bool>, Bytes> changes_;
};

Bytes words(std::initializer_list<std::uint64_t> values) {
    ByteWriter writer(Endian::little);
    for (const std::uint64_t value : values) {
        writer.u32(narrow<std::uint32_t>(value, "an offset in the level"));
    }
    return writer.finish();
}

/// New bytes after old ones that end at `start`.
struct Appendix {
    std::uint64_t start = 0;
    Bytes bytes;

    std::uint32_t add(ByteView more, std::size_t multiple) {
        bytes.resize(static_cast<std::size_t>(round_up(start + bytes.size(), multiple) - start));
        bytes.insert(bytes.end(), more.begin(), more.end());
        return narrow<std::uint32_t>(start + bytes.size() - more.size(), "an offset in the level");
    }
};

class LevelPatcher {
public:
    LevelPatcher(const Archive& level, std::uint32_t level_id)
        : level_(level), dat_(level.file(main_file).value()), level_id_(level_id), count_(level.descriptors.size()) {
        for (std::size_t i = 0; i < count_; ++i) {
            const Descriptor& descriptor = level.descriptors[i];
            if (descriptor.head.is_named()) {
                const auto [entry, is_new] = by_name_.emplace(descriptor.head.name, i);
                entry->second = !is_new && level.descriptors[entry->second].head.is_placeholder() ? i : entry->second;
            }
            ++data_users_[descriptor.offset];
        }
        const std::uint32_t data = level.blocks[data_block];
        data_.start = (level.blocks[name_block] >= data ? level.blocks[name_block] : dat_.size()) - data;
        names_.start = level.block_sizes[name_block];
        for (const FileSlot slot : {raw_file, sep_file}) {
            bulk_.at(slot).start = level.file(slot) ? level.file(slot)->size() : 0;
        }
    }

    void put(const InstanceFile& file) {
        require_movable(file);
        require_layout(file, level_.layout);
        const std::size_t subject = place_of_name(file.instances.front());
        const bool replaces = subject < level_.descriptors.size() && !level_.descriptors[subject].head.is_placeholder();
        if (replaces && holds(subject, file)) {
            return;
        }
        std::map<std::string, std::deque<std::size_t>> free;
        if (replaces) {
            free = owned_by(subject);
        }
        std::vector<std::size_t> places{subject};
        for (const Instance& instance : std::span(file.instances).subspan(1)) {
            std::deque<std::size_t>& old = free[instance.tag];
            if (instance.is_named() || old.empty()) {
                places.push_back(instance.is_named() ? place_of_name(instance) : add_descriptor(instance));
            } else {
                places.push_back(old.front());
                old.pop_front();
            }
        }
        for (std::size_t i = 0; i < places.size(); ++i) {
            if (!file.instances[i].is_placeholder()) {
                within(label_of(file.instances[i], i), [&] { store(file.instances[i], places[i], places); });
            }
        }
    }

    [[nodiscard]] LevelFiles finish() {
        if (level_id_ != level_.level_id()) {
            renumber();
        }
        finish_dat();
        LevelFiles files{splices_.apply(dat_)};
        for (const FileSlot slot : {raw_file, sep_file}) {
            if (const std::optional<File>& old = level_.file(slot)) {
                Splices end;
                end.insert(old->size(), std::move(bulk_.at(slot).bytes));
                files.at(slot) = end.apply(*old);
            }
        }
        return files;
    }

private:
    /// Whether the level has just this already. What can't be read is worth replacing.
    [[nodiscard]] bool holds(std::size_t index, const InstanceFile& file) const {
        try {
            return unpack(level_, index).instances == file.instances;
        } catch (const Error&) {
            return false;
        }
    }

    std::size_t add_descriptor(const Instance& instance) {
        check_limit(count_ + 1, limits::members, "instances");
        if (find_template(instance.tag) == nullptr) {
            fail("it links to {}, but Oni has no type {}", in_quotes(instance.name), printable(instance.tag));
        }
        Descriptor& added = changed_[count_];
        added.head = {instance.tag, instance.name, instance.is_named() ? Instance::placeholder : Instance::unnamed};
        ++added_tags_[instance.tag];
        if (instance.is_named()) {
            const std::string name = to_windows_1252(instance.name);
            check_name(instance.name);
            added.name_offset = names_.add(as_bytes(name + '\0'), 1);
            added_names_[name] = count_;
        }
        return count_++;
    }

    std::size_t place_of_name(const Instance& instance) {
        const auto found = by_name_.find(instance.name);
        if (found == by_name_.end()) {
            return by_name_[instance.name] = add_descriptor(instance);
        }
        if (const std::string& tag = descriptor(found->second).head.tag; tag != instance.tag) {
            fail("the level's {} is a {}, not a {}", in_quotes(instance.name), printable(tag), printable(instance.tag));
        }
        return found->second;
    }

    [[nodiscard]] const Descriptor& descriptor(std::size_t index) const {
        const auto found = changed_.find(index);
        return found != changed_.end() ? found->second : level_.descriptors[index];
    }

    /// The unnamed instances that only this one leads to, by tag. Their numbers are free to be used again.
    std::map<std::string, std::deque<std::size_t>> owned_by(std::size_t subject) {
        std::map<std::string, std::deque<std::size_t>> owned;
        std::deque<std::size_t> pending{subject};
        for (; !pending.empty(); pending.pop_front()) {
            for (const std::size_t target : linked_from(level_, pending.front())) {
                const Instance& head = level_.descriptors[target].head;
                if (head.is_named()) {
                    continue;
                }
                if (links_left_.empty()) {
                    links_left_ = count_links(level_);
                }
                if (--links_left_[target] == 0) {
                    owned[head.tag].push_back(target);
                    pending.push_back(target);
                }
            }
        }
        return owned;
    }

    /// The offsets of an old instance's parts, by their content.
    [[nodiscard]] std::map<std::pair<std::string, Bytes>, std::uint32_t> old_parts(std::size_t index) const {
        std::map<std::pair<std::string, Bytes>, std::uint32_t> parts;
        try {
            std::vector<std::uint32_t> offsets;
            const Instance old = index < level_.descriptors.size() ? level_.load(index, &offsets) : Instance();
            auto offset = offsets.begin();
            for (const PartSite& site : part_sites(old, Container::level, level_.layout)) {
                if (const auto part = old.parts.find(site.key); part != old.parts.end()) {
                    parts[{site.is_shareable ? "" : site.key, part->second}] = *offset++;
                }
            }
        } catch (const Error&) {
            parts.clear();
        }
        return parts;
    }

    void store_parts(const Instance& instance, std::size_t index, Bytes& data) {
        require_parts(instance, level_.layout);
        auto stored = old_parts(index);
        for (const PartSite& site : part_sites(instance, Container::level, level_.layout)) {
            const auto part = instance.parts.find(site.key);
            if (part == instance.parts.end()) {
                continue;
            }
            std::uint32_t& offset = stored[{site.is_shareable ? "" : site.key, part->second}];
            while (offset == 0) { // Offset 0 means none, so an empty file must not start with the part.
                offset = bulk_.at(site.file).add(part->second, alignment);
            }
            store_integer(data, site.offset, Kind::u32, offset);
        }
    }

    void store(const Instance& instance, std::size_t index, std::span<const std::size_t> places) {
        Bytes data = instance.data;
        store_integer(data, 0, Kind::u32, id_of(index));
        store_integer(data, sizeof(std::uint32_t), Kind::u32, level_id_);
        for (const LinkSite& site : links_of(instance)) {
            const std::optional<std::size_t> target = index_of(site.link, places.size());
            if (!target) {
                fail("{} links to no instance (0x{:x})", site.pointer, site.link);
            }
            store_integer(data, site.offset, Kind::link, id_of(places[*target]));
        }
        store_parts(instance, index, data);

        Descriptor entry = descriptor(index);
        const bool fits = entry.offset >= id_bytes && data.size() <= entry.size && data_users_[entry.offset] == 1 &&
                          (entry.head.flags & borrows_data) == 0;
        entry.size = narrow<std::uint32_t>(data.size(), "an instance's size");
        entry.head.flags &= ~(Instance::placeholder | borrows_data);
        if (fits) {
            splices_.overwrite(std::uint64_t{level_.blocks[data_block]} + entry.offset - id_bytes, std::move(data));
        } else {
            entry.offset = data_.add(data, alignment) + id_bytes;
        }
        changed_[index] = std::move(entry);
    }

    /// Under another name, every instance must carry another level id.
    void renumber() {
        std::set<std::uint32_t> offsets;
        for (std::size_t i = 0; i < level_.descriptors.size(); ++i) {
            if (const Descriptor& old = level_.descriptors[i]; !old.head.is_placeholder() && !changed_.contains(i)) {
                offsets.insert(old.offset);
            }
        }
        for (const std::uint32_t offset : offsets) {
            splices_.overwrite(std::uint64_t{level_.blocks[data_block]} + offset - 4, words({level_id_}));
        }
    }

    /// Returns the number of new entries.
    std::size_t patch_templates(std::uint64_t table) {
        const std::vector<TemplateEntry>& old = level_.templates;
        std::size_t added = 0;
        for (const auto& entry : added_tags_) {
            const std::string& tag = entry.first;
            const auto place = [&](auto is_wanted) {
                return static_cast<std::size_t>(std::find_if(old.begin(), old.end(), is_wanted) - old.begin());
            };
            if (const std::size_t at = place([&](const TemplateEntry& t) { return t.tag == tag; }); at < old.size()) {
                splices_.overwrite(table + (at + 1) * header::template_size - 4, words({old[at].count + entry.second}));
                continue;
            }
            const Template& type = *find_template(tag);
            ByteWriter writer(Endian::little);
            writer.u64(level_.layout == Layout::mac ? type.mac_checksum : type.checksum);
            writer.text(stored_tag(tag));
            writer.u32(entry.second);
            splices_.insert(table + place([&](const TemplateEntry& t) { return t.tag > tag; }) * header::template_size,
                            writer.finish());
            ++added;
        }
        return added;
    }

    /// Returns the number of template entries.
    std::size_t patch_tables() {
        const std::size_t old_count = level_.descriptors.size();
        const std::uint64_t index = header::size + old_count * header::descriptor_size;
        for (const auto& [i, entry] : changed_) {
            ByteWriter writer(Endian::little);
            writer.text(stored_tag(entry.head.tag));
            writer.bytes(words({entry.offset, entry.name_offset, entry.size, entry.head.flags}));
            if (i < old_count) {
                splices_.overwrite(header::size + i * header::descriptor_size, writer.finish());
            } else {
                splices_.insert(index, writer.finish());
            }
        }
        const std::vector<std::uint32_t>& sorted = level_.name_index;
        for (const auto& added : added_names_) {
            const auto after = std::partition_point(sorted.begin(), sorted.end(), [&](std::uint32_t i) {
                return i < old_count && to_windows_1252(level_.descriptors[i].head.name) < added.first;
            });
            splices_.insert(index + static_cast<std::size_t>(after - sorted.begin()) * header::name_entry_size,
                            words({added.second, 0}));
        }
        return level_.templates.size() + patch_templates(index + sorted.size() * header::name_entry_size);
    }

    /// Whatever grows does so by a multiple of 32, so that all that follows stays aligned as it was.
    void finish_dat() {
        const std::size_t templates = patch_tables();
        const std::size_t names = level_.name_index.size() + added_names_.size();
        const auto tables_end = [](std::uint64_t descriptors, std::uint64_t entries, std::uint64_t types) {
            return header::size + descriptors * header::descriptor_size + entries * header::name_entry_size +
                   types * header::template_size;
        };
        const std::uint64_t old_end =
            tables_end(level_.descriptors.size(), level_.name_index.size(), level_.templates.size());
        const std::uint64_t growth = tables_end(count_, names, templates) - old_end;
        const std::uint64_t shift = round_up(growth, alignment);
        splices_.insert(old_end, Bytes(static_cast<std::size_t>(shift - growth)));

        const std::uint64_t data = level_.blocks[data_block];
        const std::uint64_t name = level_.blocks[name_block];
        const bool names_follow = name >= data;
        data_.bytes.resize(round_up(data_.bytes.size(), alignment));
        names_.bytes.resize(round_up(names_.bytes.size(), names_follow ? 1 : alignment));
        constexpr std::size_t counts_offset = 0x14;
        splices_.overwrite(
            counts_offset,
            words({count_, names, templates, data + shift + (names_follow ? 0 : names_.bytes.size()),
                   data_.bytes.empty() ? level_.block_sizes[data_block] : data_.start + data_.bytes.size(),
                   name + shift + (names_follow ? data_.bytes.size() : 0), names_.start + names_.bytes.size()}));
        splices_.insert(data + data_.start, std::move(data_.bytes));
        splices_.insert(name + names_.start, std::move(names_.bytes));
    }

    const Archive& level_;
    File dat_;
    std::uint32_t level_id_;
    std::size_t count_;
    std::unordered_map<std::string, std::size_t> by_name_;
    std::unordered_map<std::uint32_t, std::uint32_t> data_users_;
    std::vector<std::uint32_t> links_left_;
    std::map<std::size_t, Descriptor> changed_;
    std::map<std::string, std::size_t> added_names_;
    std::map<std::string, std::uint32_t> added_tags_;
    Appendix data_;
    Appendix names_;
    std::array<Appendix, 3> bulk_;
    Splices splices_;
};

} // namespace

LevelFiles patch_level(const Archive& level, std::span<const InstanceFile> files, std::uint32_t level_id) {
    for (const FileSlot slot : {raw_file, sep_file}) {
        if (!level.file(slot) && (slot == raw_file || level.layout == Layout::mac)) {
            fail("the level's .{} file is missing. Put it beside the .dat", slot == raw_file ? "raw" : "sep");
        }
    }
    LevelPatcher patcher(level, level_id);
    std::set<std::string> names;
    for (const InstanceFile& file : files) {
        if (names.insert(file.instances.front().name).second) {
            patcher.put(unpack(file, 0));
        }
    }
    return patcher.finish();
}

} // namespace troupe::oni

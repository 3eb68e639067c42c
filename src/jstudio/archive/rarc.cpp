#include "jstudio/archive/rarc.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/paths.hpp"
#include "core/text/names.hpp"
#include "jstudio/bmg/encoding.hpp"
#include "troupe/core/limits.hpp"

#include <numeric>

namespace troupe::jstudio {
namespace {

constexpr std::size_t rarc_header_size = 0x20; // Offsets count from its end.
constexpr std::size_t rarc_info_size = 0x20;
constexpr std::size_t rarc_alignment = 32;
constexpr std::size_t folder_size = 16;
constexpr std::size_t entry_size = 20;
constexpr std::size_t longest_name = 1024;
constexpr std::uint32_t name_offset_mask = 0xFFFFFF;
constexpr std::uint16_t link_id = 0xFFFF;
constexpr std::uint32_t no_folder = 0xFFFFFFFF;

RarcName read_rarc_name(std::string_view strings, std::uint32_t offset, std::uint16_t hash) {
    const std::string_view rest = strings.substr(std::min<std::size_t>(offset, strings.size()), longest_name);
    const std::size_t length = rest.find('\0');
    if (length == std::string_view::npos) {
        fail("no name ends within {} bytes of offset {:#x} in the string table", longest_name, offset);
    }
    return {std::string(rest.substr(0, length)), hash, offset};
}

/// The name's offset in the table, which grows if it lacks the name.
std::uint32_t intern(std::string& strings, const RarcName& name) {
    const std::string ended = name.bytes + '\0';
    if (name.offset < strings.size() && strings.compare(name.offset, ended.size(), ended) == 0) {
        return name.offset;
    }
    check_limit(ended.size(), longest_name, "bytes in a name");
    check_limit(strings.size(), name_offset_mask, "bytes of names");
    strings += ended;
    return static_cast<std::uint32_t>(strings.size() - ended.size());
}

RarcName add_name(Rarc& rarc, const std::string& bytes) {
    RarcName name{bytes, name_hash(bytes), static_cast<std::uint32_t>(rarc.strings.size())};
    name.offset = intern(rarc.strings, name);
    return name;
}

void read_folders(Rarc& rarc, ByteReader table, std::size_t entry_count) {
    std::uint64_t claimed = 0;
    while (!table.at_end()) {
        RarcFolder folder{.tag = table.text(4)};
        const std::uint32_t name_offset = table.u32();
        folder.name = read_rarc_name(rarc.strings, name_offset, table.u16());
        folder.entry_count = table.u16();
        folder.first_entry = table.u32();
        claimed += folder.entry_count;
        if (std::uint64_t{folder.first_entry} + folder.entry_count > entry_count || claimed > entry_count) {
            fail("folder {} claims entries that the archive's {} leave no room for", rarc.folders.size(), entry_count);
        }
        rarc.folders.push_back(std::move(folder));
    }
    if (rarc.folders.empty()) {
        fail("the archive has no root folder");
    }
}

void read_entries(Rarc& rarc, ByteReader table, ByteReader data) {
    std::vector<std::pair<std::uint32_t, bool>> places; // An empty file comes before the one that shares its offset.
    std::uint64_t total = 0;
    while (!table.at_end()) {
        RarcEntry entry{.id = table.u16()};
        const std::uint16_t hash = table.u16();
        const std::uint32_t flags_and_name = table.u32();
        const std::uint32_t offset = table.u32();
        const std::uint32_t size = table.u32();
        table.skip(4);

        entry.flags = static_cast<std::uint8_t>(flags_and_name >> 24U);
        entry.name = read_rarc_name(rarc.strings, flags_and_name & name_offset_mask, hash);
        if (entry.is_file()) {
            const ByteView stored = within(printable(decode(entry.name.bytes)),
                                           [&] { return data.slice(offset, size, "the member").rest(); });
            check_limit(total += size, limits::file_bytes, "bytes of members");
            entry.data = to_bytes(stored);
            rarc.data_order.push_back(rarc.entries.size());
        } else {
            entry.folder = offset;
        }
        places.emplace_back(offset, size != 0);
        rarc.entries.push_back(std::move(entry));
    }
    std::stable_sort(rarc.data_order.begin(), rarc.data_order.end(),
                     [&](std::size_t a, std::size_t b) { return places[a] < places[b]; });
}

void trim_strings(Rarc& rarc) {
    std::size_t end = std::min(rarc.strings.find_last_not_of('\0') + 2, rarc.strings.size());
    const auto keep = [&](const RarcName& name) { end = std::max(end, name.offset + name.bytes.size() + 1); };
    for (const RarcFolder& folder : rarc.folders) {
        keep(folder.name);
    }
    for (const RarcEntry& entry : rarc.entries) {
        keep(entry.name);
    }
    rarc.strings.resize(end);
    rarc.strings.append(rarc.strings.ends_with('\0') ? 0 : 1, '\0');
}

struct DataSection {
    Bytes bytes;
    std::vector<std::optional<std::uint32_t>> offsets; ///< By entry.
    std::uint32_t main_memory = 0;
    std::uint32_t aram = 0;
};

DataSection lay_out_data(const Rarc& rarc) {
    DataSection section{.offsets = std::vector<std::optional<std::uint32_t>>(rarc.entries.size())};
    const auto place = [&](std::size_t i) {
        const RarcEntry& entry = rarc.entries.at(i);
        if (!entry.is_file() || section.offsets[i]) {
            return;
        }
        const auto size = static_cast<std::uint32_t>(round_up(entry.data.size(), rarc_alignment));
        check_limit(section.bytes.size() + entry.data.size(), limits::file_bytes, "bytes of members");
        section.offsets[i] = static_cast<std::uint32_t>(section.bytes.size());
        section.bytes.insert(section.bytes.end(), entry.data.begin(), entry.data.end());
        section.bytes.resize(*section.offsets[i] + size);
        section.main_memory += (entry.flags & RarcEntry::main_memory) != 0 ? size : 0;
        section.aram += (entry.flags & RarcEntry::aram) != 0 ? size : 0;
    };
    std::for_each(rarc.data_order.begin(), rarc.data_order.end(), place);
    for (std::size_t i = 0; i < rarc.entries.size(); ++i) {
        place(i);
    }
    return section;
}

Bytes write_folders(const Rarc& rarc, std::string& strings) {
    ByteWriter out(Endian::big);
    for (const RarcFolder& folder : rarc.folders) {
        out.text((folder.tag + "    ").substr(0, 4));
        out.u32(intern(strings, folder.name));
        out.u16(folder.name.hash);
        out.u16(folder.entry_count);
        out.u32(folder.first_entry);
    }
    out.align(rarc_alignment);
    return out.finish();
}

Bytes write_entries(const Rarc& rarc, const DataSection& data, std::string& strings) {
    ByteWriter out(Endian::big);
    for (std::size_t i = 0; i < rarc.entries.size(); ++i) {
        const RarcEntry& entry = rarc.entries[i];
        out.u16(entry.id);
        out.u16(entry.name.hash);
        out.u32(std::uint32_t{entry.flags} << 24U | intern(strings, entry.name));
        out.u32(data.offsets[i].value_or(entry.folder));
        out.u32(static_cast<std::uint32_t>(entry.is_file() ? entry.data.size() : folder_size));
        out.u32(0);
    }
    out.align(rarc_alignment);
    return out.finish();
}

bool is_dot(const RarcEntry& entry) {
    return !entry.is_file() && (entry.name.bytes == "." || entry.name.bytes == "..");
}

void check_folder_depth(const Rarc& rarc) {
    std::vector<std::size_t> depths(rarc.folders.size());
    for (std::vector<std::size_t> pending{0}; !pending.empty();) {
        const std::size_t index = pending.back();
        pending.pop_back();
        check_limit(depths[index], limits::nesting, "levels of folders");
        const RarcFolder& folder = rarc.folders[index];
        for (const RarcEntry& entry : std::span(rarc.entries).subspan(folder.first_entry, folder.entry_count)) {
            const std::size_t inner = entry.is_file() || is_dot(entry) ? 0 : entry.folder;
            if (inner != 0 && inner < depths.size() && depths[inner] == 0) {
                depths[inner] = depths[index] + 1;
                pending.push_back(inner);
            }
        }
    }
}

std::size_t find_folder(const Rarc& rarc, const std::vector<std::string>& paths, std::string_view path) {
    std::vector<std::string> known;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const RarcEntry& entry = rarc.entries[i];
        if (!entry.is_file() && !is_dot(entry) && entry.folder < rarc.folders.size()) {
            if (equal_ignoring_case(paths[i], path)) {
                return entry.folder;
            }
            known.push_back(paths[i]);
        }
    }
    if (!path.empty()) {
        fail("{}", no_such("folder", path, known));
    }
    return 0;
}

/// Gives the new file at `position` an ID that no other has.
void assign_id(Rarc& rarc, std::size_t position) {
    std::size_t unused = rarc.next_id;
    for (std::size_t i = 0; i < rarc.entries.size(); ++i) {
        if (rarc.entries[i].is_file() && i != position) {
            unused = std::max<std::size_t>(unused, rarc.entries[i].id + 1U);
            rarc.ids_are_positions &= rarc.entries[i].id == i;
        }
    }
    rarc.next_id = narrow<std::uint16_t>(rarc.ids_are_positions ? rarc.entries.size() : unused + 1, "the next file ID");
    rarc.entries[position].id = static_cast<std::uint16_t>(rarc.ids_are_positions ? position : unused);
}

std::size_t insert_file(Rarc& rarc, std::size_t folder_index, const std::string& name) {
    RarcFolder& folder = rarc.folders.at(folder_index);
    std::size_t position = folder.first_entry + folder.entry_count;
    while (position > folder.first_entry && is_dot(rarc.entries[position - 1])) {
        --position;
    }
    folder.entry_count = narrow<std::uint16_t>(folder.entry_count + 1, "the number of entries in the folder");
    for (RarcFolder& other : rarc.folders) {
        other.first_entry += &other != &folder && other.first_entry >= position ? 1 : 0;
    }
    rarc.entries.insert(rarc.entries.begin() + static_cast<std::ptrdiff_t>(position), {.name = add_name(rarc, name)});
    assign_id(rarc, position);

    for (std::size_t& entry : rarc.data_order) {
        entry += entry >= position ? 1 : 0;
    }
    // The game loads the main-memory files as one piece, so they stay together at the front.
    const auto elsewhere = std::find_if(rarc.data_order.begin(), rarc.data_order.end(), [&](std::size_t entry) {
        return (rarc.entries[entry].flags & RarcEntry::main_memory) == 0;
    });
    rarc.data_order.insert(elsewhere, position);
    return position;
}

} // namespace

std::uint16_t name_hash(std::string_view name) {
    return std::accumulate(name.begin(), name.end(), std::uint16_t{0}, [](std::uint16_t hash, unsigned char byte) {
        return static_cast<std::uint16_t>(3 * hash + byte);
    });
}

Rarc read_rarc(ByteView bytes) {
    ByteReader in(bytes, Endian::big, "the archive");
    in.expect("RARC");
    in.skip(8);
    const std::uint64_t data_start = rarc_header_size + std::uint64_t{in.u32()};
    in.seek(rarc_header_size);
    const auto table = [&](std::size_t item_size, std::string_view what) {
        const std::uint64_t size = std::uint64_t{in.u32()} * item_size;
        return in.slice(rarc_header_size + std::uint64_t{in.u32()}, size, what);
    };
    const ByteReader folders = table(folder_size, "the folder table");
    const ByteReader entries = table(entry_size, "the entry table");
    check_limit(std::max(folders.size() / folder_size, entries.size() / entry_size), limits::members, "entries");

    Rarc rarc{.strings = std::string(as_text(table(1, "the string table").rest()))};
    rarc.next_id = in.u16();
    rarc.ids_are_positions = in.u8() != 0;
    read_folders(rarc, folders, entries.size() / entry_size);
    in.seek(data_start);
    read_entries(rarc, entries, in.take(in.remaining(), "the archive"));
    check_folder_depth(rarc);
    trim_strings(rarc);
    return rarc;
}

Bytes write_rarc(const Rarc& rarc) {
    std::string strings = rarc.strings;
    const DataSection data = lay_out_data(rarc);
    const Bytes folders = write_folders(rarc, strings);
    const Bytes entries = write_entries(rarc, data, strings);
    strings.resize(round_up(strings.size(), rarc_alignment));

    const std::size_t entries_at = rarc_info_size + folders.size();
    const std::size_t strings_at = entries_at + entries.size();
    const std::size_t data_at = strings_at + strings.size();
    ByteWriter out(Endian::big);
    const auto numbers = [&](std::initializer_list<std::size_t> values) {
        for (const std::size_t value : values) {
            out.u32(narrow<std::uint32_t>(value, "a size in the archive"));
        }
    };
    out.text("RARC");
    numbers({rarc_header_size + data_at + data.bytes.size(), rarc_header_size, data_at});
    numbers({data.bytes.size(), data.main_memory, data.aram, 0});
    numbers({rarc.folders.size(), rarc_info_size, rarc.entries.size(), entries_at, strings.size(), strings_at});
    out.u16(rarc.next_id);
    out.u8(rarc.ids_are_positions ? 1 : 0);
    out.align(rarc_alignment);
    out.bytes(folders);
    out.bytes(entries);
    out.text(strings);
    out.bytes(data.bytes);
    return out.finish();
}

Rarc new_rarc(std::string_view root) {
    Rarc rarc{.next_id = 2};
    rarc.entries.push_back({.id = link_id, .flags = RarcEntry::link, .name = add_name(rarc, ".")});
    rarc.entries.push_back(
        {.id = link_id, .flags = RarcEntry::link, .name = add_name(rarc, ".."), .folder = no_folder});
    rarc.folders.push_back({.tag = "ROOT", .name = add_name(rarc, encode(root)), .entry_count = 2});
    return rarc;
}

std::vector<std::string> entry_paths(const Rarc& rarc) {
    std::vector<std::string> paths;
    paths.reserve(rarc.entries.size());
    for (const RarcEntry& entry : rarc.entries) {
        paths.push_back(decode(entry.name.bytes));
    }
    // Each folder is entered once, so links that form a ring do no harm.
    std::vector<bool> entered(rarc.folders.size());
    std::vector<std::pair<std::size_t, std::string>> pending{{0, ""}};
    while (!pending.empty()) {
        const auto [index, prefix] = std::move(pending.back());
        pending.pop_back();
        if (index >= entered.size() || entered[index] || prefix.size() > longest_name) {
            continue;
        }
        entered[index] = true;
        const RarcFolder& folder = rarc.folders[index];
        for (std::size_t i = folder.first_entry; i < folder.first_entry + folder.entry_count; ++i) {
            paths.at(i) = prefix + decode(rarc.entries.at(i).name.bytes);
            if (!rarc.entries[i].is_file() && !is_dot(rarc.entries[i])) {
                pending.emplace_back(rarc.entries[i].folder, paths[i] + '/');
            }
        }
    }
    return paths;
}

void set_data(RarcEntry& entry, Bytes data) {
    constexpr std::uint8_t packed = RarcEntry::compressed | RarcEntry::yaz0;
    if (data != entry.data) {
        const bool is_yay0 = as_text(data).starts_with("Yay0");
        entry.flags &= static_cast<std::uint8_t>(~packed);
        entry.flags |= as_text(data).starts_with("Yaz0") ? packed : (is_yay0 ? RarcEntry::compressed : 0);
        entry.data = std::move(data);
    }
}

std::size_t put_file(Rarc& rarc, std::string_view path, Bytes data) {
    const std::vector<std::string> paths = entry_paths(rarc);
    const auto found = std::find_if(paths.begin(), paths.end(),
                                    [&](const std::string& other) { return equal_ignoring_case(other, path); });
    auto position = static_cast<std::size_t>(found - paths.begin());
    const std::string name = lower_case(name_of_file(path));
    if (name.empty() || name == "." || name == ".." || (found != paths.end() && !rarc.entries[position].is_file())) {
        fail("{} names a folder, not a file", in_quotes(path));
    }
    if (found == paths.end()) {
        position = insert_file(rarc, find_folder(rarc, paths, folder_of(path)), encode(name));
    }
    set_data(rarc.entries[position], std::move(data));
    return position;
}

} // namespace troupe::jstudio

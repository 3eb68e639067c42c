#include "sonic/voices/bank.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/pieces.hpp"
#include "core/paths.hpp"
#include "core/text/names.hpp"
#include "core/text/unicode.hpp"
#include "sonic/voices/layout.hpp"
#include "sonic/voices/packing.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::sonic {
namespace {

constexpr std::string_view afs_magic{"AFS\0", 4};
constexpr std::string_view dat_magic = "archive  V2.";
constexpr std::string_view steam_dat_magic = "archive  V2.DMZ";

/// Entries may share bytes, but their sizes may add up to no more than so many times the file's.
constexpr std::uint64_t most_sharing = 16;

std::uint32_t word_in(const File& file, std::uint64_t offset) {
    const Bytes word = offset + 4 <= file.size() ? file.read(offset, 4) : Bytes(4);
    return ByteReader(word, Endian::little).u32();
}

std::string name_in(ByteView bytes) {
    const std::string_view name = before_nul(as_text(bytes));
    return is_utf8(name) ? std::string(name) : from_windows_1252(name);
}

std::string dat_name(const File& file, std::uint32_t offset, std::uint64_t directory_end) {
    if (offset < directory_end || offset >= file.size()) {
        fail("its name, at {:#x}, lies in the directory or past the end of the file", offset);
    }
    const Bytes bytes = file.read(offset, std::min<std::uint64_t>(longest_dat_name + 1, file.size() - offset));
    if (std::count(bytes.begin(), bytes.end(), 0) == 0) {
        fail("its name, at {:#x}, has no end within {} bytes", offset, longest_dat_name);
    }
    return name_in(bytes);
}

BankEntry read_bank_entry(const Bank& bank, ByteReader& reader) {
    const bool is_named = bank.kind != BankKind::afs;
    BankEntry entry;
    entry.name_offset = is_named ? reader.u32() : 0;
    entry.offset = reader.u32();
    entry.size = reader.u32();
    entry.name = is_named ? dat_name(bank.file, entry.name_offset, reader.size()) : "";
    if (entry.size == 0) {
        return entry;
    }
    if (entry.offset < reader.size()) {
        fail("its data, at {:#x}, lies in the directory", entry.offset);
    }
    if (std::uint64_t{entry.offset} + entry.size > bank.file.size()) {
        fail("its {} bytes at {:#x} lie past the end of the file ({} bytes), which is damaged or cut short", entry.size,
             entry.offset, bank.file.size());
    }
    entry.is_packed = is_named && is_packed_member(bank.file.slice("", entry.offset, entry.size));
    return entry;
}

/// The table is optional, and what stands in place of its pointer may be anything.
void read_afs_names(Bank& bank, std::uint64_t directory_end) {
    std::uint64_t first_data = bank.file.size();
    for (const BankEntry& entry : bank.entries) {
        first_data = entry.offset >= directory_end ? std::min<std::uint64_t>(first_data, entry.offset) : first_data;
    }
    if (bank.entries.empty() || first_data < directory_end + afs_pointer_bytes) {
        return;
    }
    const std::uint64_t pointer =
        word_in(bank.file, directory_end) != 0 ? directory_end : first_data - afs_pointer_bytes;
    const std::uint32_t offset = word_in(bank.file, pointer);
    const std::size_t size = afs_name_record_bytes * bank.entries.size();
    if (offset < pointer + afs_pointer_bytes) {
        return;
    }
    if (std::uint64_t{offset} + size > bank.file.size()) {
        bank.has_lost_names = word_in(bank.file, pointer + 4) == size;
        return;
    }
    bank.names_offset = offset;
    bank.names_pointer = static_cast<std::uint32_t>(pointer);
    const Bytes table = bank.file.read(offset, size);
    for (std::size_t i = 0; i < bank.entries.size(); ++i) {
        bank.entries[i].name = name_in(ByteView(table).subspan(afs_name_record_bytes * i, afs_name_bytes));
    }
}

std::vector<File> rebuild_bank(const File& archive, std::span<const Change> changes, const FileStore& /*files*/) {
    const Bank bank = read_bank(archive);
    std::map<std::size_t, File> contents;
    for (const Change& change : changes) {
        if (change.member == nullptr) {
            fail("{}. The game finds sounds by their order, so troupe can replace one, but can't add any",
                 no_such("member", change.path, Directory(members_of(bank)).paths));
        }
        contents.insert_or_assign(change.member->id.value(), change.content);
    }
    return {write_bank(bank, contents)};
}

} // namespace

std::string Bank::path_of(std::size_t index) const {
    const std::string& name = entries.at(index).name;
    if (kind != BankKind::afs && !name.empty()) {
        return name;
    }
    return fmt::format("{:04}.{}", index, extension_of(name).empty() ? "adx" : extension_of(name));
}

File Bank::member(std::size_t index) const {
    const BankEntry& entry = entries.at(index);
    const std::string path = join_path(file.path(), safe_file_name(path_of(index)));
    File stored = file.slice(path, entry.size > 0 ? entry.offset : 0, entry.size);
    if (!entry.is_packed) {
        return stored;
    }
    return lazy_file(path, [stored] { return within(stored.path(), [&] { return unpack_member(stored.read()); }); });
}

bool is_afs(const File& file) {
    return file.starts_with(afs_magic);
}

bool is_dat(const File& file) {
    return file.starts_with(dat_magic);
}

Bank read_bank(const File& file) {
    return within(file.path(), [&] {
        if (!is_afs(file) && !is_dat(file)) {
            fail("not an AFS archive or a DAT bank; it starts with {}", to_hex(file.head(8)));
        }
        const BankKind dat_kind = file.starts_with(steam_dat_magic) ? BankKind::dat_steam : BankKind::dat_2004;
        Bank bank{file, is_afs(file) ? BankKind::afs : dat_kind};
        const BankLayout layout = layout_of_bank(bank.kind);
        const std::size_t count = word_in(file, layout.entries_offset - 4);
        check_limit(count, limits::members, "members");
        if (layout.directory_end(count) > file.size()) {
            fail("the file ends after {} bytes, within its directory of {}", file.size(), counted(count, "member"));
        }
        const Bytes directory = file.read(0, layout.directory_end(count));
        ByteReader reader(directory, Endian::little);
        reader.seek(layout.entries_offset);
        std::uint64_t total = 0;
        for (std::size_t i = 0; i < count; ++i) {
            bank.entries.push_back(within(fmt::format("entry {}", i), [&] { return read_bank_entry(bank, reader); }));
            total += bank.entries.back().size;
        }
        check_limit(total, most_sharing * file.size(), "bytes in members that share their data");
        if (bank.kind == BankKind::afs) {
            read_afs_names(bank, directory.size());
        }
        return bank;
    });
}

std::vector<Member> members_of(const Bank& bank) {
    std::vector<Member> members;
    members.reserve(bank.entries.size());
    for (std::size_t i = 0; i < bank.entries.size(); ++i) {
        const std::string path = bank.path_of(i);
        const std::string& stored = bank.entries[i].name;
        // In an AFS, a number always means the entry with that number.
        const bool is_numbered = bank.kind == BankKind::afs && (stored.empty() || parse_integer(stem_of(stored)));
        members.push_back(
            {is_numbered ? stem_of(path) : stored, static_cast<std::uint32_t>(i), {path}, bank.member(i)});
    }
    return members;
}

const troupe::Container bank_container{
    [](const File& archive, const FileStore& /*files*/) { return members_of(read_bank(archive)); }, rebuild_bank};

} // namespace troupe::sonic

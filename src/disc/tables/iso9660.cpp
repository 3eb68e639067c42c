// A PS2 disc (ISO 9660): each folder is a list of records.

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/compare.hpp"
#include "core/fail.hpp"
#include "core/text/names.hpp"
#include "disc/storage/blocks.hpp"
#include "disc/tables/listing.hpp"
#include "disc/tables/tables.hpp"

#include <set>

namespace troupe::disc {
namespace {

constexpr Extent iso_descriptor{0x8000, sector_bytes};
constexpr std::uint64_t one_layer_dvd_bytes = 4'700'372'992;

/// By the third letter of the game's ID.
constexpr auto ps2_regions = std::to_array<Named<char>>({
    {'U', "America"},
    {'E', "Europe"},
    {'P', "Japan"},
    {'K', "Korea"},
    {'A', "Asia"},
});

struct IsoRecord {
    Extent data;
    std::uint8_t flags = 0;
    ByteView name;
};

constexpr std::size_t iso_extent_field = 2;

IsoRecord read_record(ByteReader in) {
    IsoRecord record;
    in.seek(iso_extent_field);
    record.data.offset = std::uint64_t{in.u32()} * sector_bytes;
    in.skip(4); // Each number follows again, in the other byte order.
    record.data.size = in.u32();
    in.seek(25);
    record.flags = in.u8();
    in.seek(32);
    record.name = in.bytes(in.u8());
    return record;
}

/// `README.;1` is the file `README`.
ByteView without_version(ByteView name) {
    const std::string_view text = as_text(name).substr(0, as_text(name).rfind(';'));
    return name.first(text.size() - (text.ends_with('.') ? 1 : 0));
}

class IsoReader {
public:
    explicit IsoReader(Disc& disc) : disc_(disc) {}

    void read(Extent top_folder) {
        read_folder("", top_folder);
        check_uses(disc_.image.plain, tables_, disc_.files);
        for (const Use& table : tables_) {
            disc_.reserved.push_back(table.range);
        }
    }

private:
    void read_folder(const std::string& path, Extent table) {
        const std::string what = path.empty() ? "the top folder" : "the folder " + printable(path);
        if (table.size > 0 && !folders_.insert(table.offset).second) {
            fail("at {:#x}: {} is damaged: another folder has the same entries, which makes a cycle", table.offset,
                 what);
        }
        require_length(disc_.image.plain, table.end(), what);
        if ((table_bytes_ += table.size) > disc_.image.plain.size()) {
            fail("at {:#x}: {} is damaged: it overlaps other folders", table.offset, what);
        }
        tables_.push_back({table, what});
        for (std::uint64_t at = table.offset; at < table.end(); at += sector_bytes) {
            read_sector(path, {at, std::min<std::uint64_t>(sector_bytes, table.end() - at)}, what);
        }
    }

    void read_sector(const std::string& folder, Extent sector, const std::string& what) {
        constexpr std::uint8_t folder_flag = 0x02;
        constexpr std::uint8_t continued_flag = 0x80;
        const Bytes bytes = disc_.image.plain.read(sector.offset, sector.size);
        for (ByteReader in(bytes, Endian::little, "the sector"); !in.at_end() && bytes[in.position()] != 0;) {
            const std::uint64_t at = sector.offset + in.position();
            const IsoRecord record = within(fmt::format("{} at {:#x}", what, sector.offset),
                                            [&] { return read_record(in.take(bytes[in.position()], "a record")); });
            if (record.name.size() == 1 && record.name[0] <= 1) {
                continue; // The folder itself, or its parent.
            }
            std::string path = paths_.make(folder, without_version(record.name), at);
            if ((record.flags & continued_flag) != 0) {
                fail("at {:#x}: {} is stored in several parts, which troupe can't read", at, printable(path));
            }
            if ((record.flags & folder_flag) != 0) {
                read_folder(path, record.data);
            } else {
                disc_.files.push_back({std::move(path), record.data, at + iso_extent_field});
            }
        }
    }

    Disc& disc_;
    PathMaker paths_;
    std::vector<Use> tables_{{{0, iso_descriptor.end()}, "the descriptor"}};
    std::set<std::uint64_t> folders_;
    std::uint64_t table_bytes_ = 0;
};

/// The game's program is named after its ID: `BOOT2 = cdrom0:\SLUS_206.80;1` is SLUS-20680.
void read_boot_line(const File& settings, Release& release) {
    const std::string text = text_of(settings.head(sector_bytes));
    const std::size_t end = text.find(';', text.find("cdrom0:"));
    if (end == std::string::npos) {
        return;
    }
    const std::size_t start = text.find_last_of(":\\", end) + 1;
    release.id = text.substr(start, end - start);
    std::replace(release.id.begin(), release.id.end(), '_', '-');
    std::erase(release.id, '.');
    if (release.id.size() > 2 && release.id.starts_with('S')) {
        release.region = name_of(ps2_regions, release.id[2]);
    }
}

bool has_udf_descriptor(const File& image) {
    constexpr std::uint64_t searched_sectors = 8;
    for (std::uint64_t i = 1; i <= searched_sectors; ++i) {
        if (has_at(image, iso_descriptor.offset + i * sector_bytes + 1, "NSR0")) {
            return true;
        }
    }
    return false;
}

} // namespace

bool is_iso9660(const File& image) {
    return has_at(image, iso_descriptor.offset, "\1CD001");
}

Disc read_iso9660(const Image& image) {
    const File& plain = image.plain;
    Disc disc{.image = image,
              .console = Console::ps2,
              .capacity = std::max(one_layer_dvd_bytes, plain.size()),
              .has_udf = has_udf_descriptor(plain)};
    const Bytes descriptor = read_part(plain, iso_descriptor.offset, iso_descriptor.size, "its descriptor");
    ByteReader in(descriptor, Endian::little);
    disc.release.title = trimmed(text_of(in.slice(40, 32, "the volume's name").rest()));
    IsoReader(disc).read(read_record(in.slice(156, 34, "the top folder's record")).data);

    in.seek(iso9660_sector_count_field - iso_descriptor.offset);
    require_length(plain, std::uint64_t{in.u32()} * sector_bytes, "its last sector");
    if (const Entry* settings = find_entry(disc.files, "SYSTEM.CNF")) {
        read_boot_line(disc.open(*settings), disc.release);
    }
    return disc;
}

} // namespace troupe::disc

// RVZ: groups of one size, each compressed on its own. The junk between files is stored as its seeds.

#include "core/bytes/byte_reader.hpp"
#include "core/fail.hpp"
#include "disc/storage/blocks.hpp"
#include "disc/storage/junk.hpp"
#include "disc/storage/storage.hpp"
#include "troupe/core/limits.hpp"

#include <zstd.h>

namespace troupe::disc {
namespace {

constexpr std::size_t rvz_header_bytes = 0x124;
constexpr std::size_t rvz_image_head_bytes = 0x80;
constexpr std::uint32_t rvz_unit = 0x8000;
constexpr std::uint32_t rvz_flag = 0x8000'0000;

constexpr auto rvz_methods = std::to_array<std::string_view>({"none", "purge", "bzip2", "LZMA", "LZMA2", "Zstandard"});
constexpr std::uint32_t no_method = 0;
constexpr std::uint32_t zstandard_method = 5;

struct RvzTable {
    std::uint32_t count = 0;
    std::uint64_t offset = 0;
    std::uint32_t stored_bytes = 0;
};

struct RvzHeader {
    std::string_view storage;
    std::uint64_t image_bytes = 0;
    bool is_compressed = false;
    std::uint32_t group_bytes = 0;
    Bytes image_head;
    RvzTable regions;
    RvzTable groups;
};

struct RvzGroup {
    std::uint64_t offset = 0;       ///< In the file.
    std::uint32_t stored_bytes = 0; ///< 0 stands for zeros.
    std::uint32_t packed_bytes = 0; ///< Of its runs of data and junk; 0 if it holds only data.
    bool is_compressed = false;
    std::uint64_t position = 0; ///< In the image.
};

RvzHeader read_rvz_header(const File& file) {
    constexpr std::uint32_t readable_version = 0x0100'0000;
    constexpr std::uint32_t wii_type = 2;
    constexpr std::size_t sha1_bytes = 20;
    constexpr std::size_t partition_fields_bytes = 36;

    const Bytes bytes = read_part(file, 0, rvz_header_bytes, "its header");
    ByteReader in(bytes, Endian::big);
    RvzHeader header{.storage = as_text(in.bytes(4)).starts_with("RVZ") ? "RVZ" : "WIA"};
    in.skip(4);
    if (in.u32() > readable_version) {
        fail("this {} image has a newer version than troupe reads. Convert it to ISO in Dolphin", header.storage);
    }
    in.skip(4 + sha1_bytes);
    header.image_bytes = in.u64();
    const std::uint64_t file_bytes = in.u64();
    in.skip(sha1_bytes);
    if (in.u32() == wii_type) {
        refuse_wii();
    }
    const std::uint32_t method = in.u32();
    if (method != no_method && method != zstandard_method) {
        fail("this {} image is compressed with {}, which troupe can't read. In Dolphin, right-click the game, choose "
             "Convert File, and make an ISO, or an RVZ with Zstandard",
             header.storage, method < rvz_methods.size() ? rvz_methods[method] : "an unknown method");
    }
    require_length(file, file_bytes, "its data");
    header.is_compressed = method == zstandard_method;
    in.skip(4);
    header.group_bytes = in.u32();
    if (header.group_bytes < rvz_unit) {
        fail("at 0x54: a group has {} bytes, but the least is {}", header.group_bytes, rvz_unit);
    }
    header.image_head = to_bytes(in.bytes(rvz_image_head_bytes));
    in.skip(partition_fields_bytes);
    header.regions = {in.u32(), in.u64(), in.u32()};
    header.groups = {in.u32(), in.u64(), in.u32()};
    check_limit(header.image_bytes, limits::disc_bytes, "bytes of disc image");
    check_limit(header.group_bytes, limits::disc_block_bytes, "bytes in a group");
    check_limit(std::max(header.regions.count, header.groups.count), limits::disc_blocks, "groups");
    return header;
}

/// Fills `into` from stored bytes, which must give exactly that many.
void read_stored(const File& file, std::uint64_t offset, std::uint32_t stored_bytes, bool is_compressed,
                 std::span<std::uint8_t> into) {
    if (offset > file.size() || stored_bytes > file.size() - offset) {
        fail("it lies past the end of the file, so the image is damaged");
    }
    std::size_t size = stored_bytes;
    if (is_compressed) {
        check_limit(stored_bytes, 2 * limits::disc_block_bytes, "compressed bytes");
        const Bytes stored = file.read(offset, stored_bytes);
        size = ZSTD_decompress(into.data(), into.size(), stored.data(), stored.size());
        if (ZSTD_isError(size) != 0) {
            fail("it is damaged: Zstandard says \"{}\". Copy the image from the disc again", ZSTD_getErrorName(size));
        }
    } else if (size == into.size()) {
        file.read_into(offset, into);
    }
    if (size != into.size()) {
        fail("it is damaged: it holds {} bytes, but {} are needed", size, into.size());
    }
}

Bytes read_rvz_table(const File& file, const RvzHeader& header, const RvzTable& table, std::size_t entry_bytes,
                     std::string_view what) {
    Bytes bytes(table.count * entry_bytes);
    within(fmt::format("the table of {} at {:#x}", what, table.offset),
           [&] { read_stored(file, table.offset, table.stored_bytes, header.is_compressed, bytes); });
    return bytes;
}

std::vector<RvzGroup> read_rvz_groups(const File& file, const RvzHeader& header) {
    const bool is_rvz = header.storage == "RVZ";
    const Bytes table = read_rvz_table(file, header, header.groups, is_rvz ? 12 : 8, "groups");
    ByteReader in(table, Endian::big);
    std::vector<RvzGroup> groups(header.groups.count);
    for (RvzGroup& group : groups) {
        group.offset = std::uint64_t{in.u32()} * 4;
        const std::uint32_t size = in.u32();
        group.stored_bytes = size & ~rvz_flag;
        group.is_compressed = header.is_compressed && (!is_rvz || (size & rvz_flag) != 0);
        group.packed_bytes = is_rvz ? in.u32() : 0;
    }
    return groups;
}

void unpack_runs(ByteView packed, std::uint64_t position, std::span<std::uint8_t> into) {
    ByteReader in(packed, Endian::big, "the group");
    while (!into.empty()) {
        const std::uint32_t run = in.u32();
        const std::size_t count = run & ~rvz_flag;
        if (count > into.size()) {
            fail("it is damaged: a run of {} bytes reaches past its end", count);
        }
        if ((run & rvz_flag) != 0) {
            JunkSeed seed;
            std::generate(seed.begin(), seed.end(), [&] { return in.u32(); });
            make_junk(seed, static_cast<std::size_t>(position % rvz_unit), into.first(count));
        } else {
            std::copy_n(in.bytes(count).data(), count, into.data());
        }
        position += count;
        into = into.subspan(count);
    }
}

void unpack_group(const File& file, const RvzGroup& group, std::span<std::uint8_t> into) {
    if (group.stored_bytes == 0) {
        std::fill(into.begin(), into.end(), std::uint8_t{0});
    } else if (group.packed_bytes == 0) {
        read_stored(file, group.offset, group.stored_bytes, group.is_compressed, into);
    } else if (group.packed_bytes > 2 * into.size() + rvz_unit) {
        fail("it is damaged: it claims {} bytes, but has room for {}", group.packed_bytes, into.size());
    } else {
        Bytes packed(group.packed_bytes);
        read_stored(file, group.offset, group.stored_bytes, group.is_compressed, packed);
        unpack_runs(packed, group.position, into);
    }
}

} // namespace

Image open_rvz(const File& file) {
    constexpr std::size_t region_bytes = 24;
    const RvzHeader header = read_rvz_header(file);
    const std::vector<RvzGroup> stored = read_rvz_groups(file, header);
    const Bytes regions = read_rvz_table(file, header, header.regions, region_bytes, "regions");

    std::vector<RvzGroup> groups;
    std::vector<std::uint64_t> ends;
    std::uint64_t position = 0;
    for (ByteReader in(regions, Endian::big); !in.at_end();) {
        const std::uint64_t offset = in.u64();
        const std::uint64_t end = offset + in.u64();
        const std::uint64_t first = in.u32();
        const std::uint64_t last = std::min<std::uint64_t>(first + in.u32(), stored.size());
        if (offset / rvz_unit * rvz_unit != position || end > header.image_bytes) {
            break;
        }
        for (auto i = static_cast<std::size_t>(first); i < last && position < end; ++i) {
            groups.push_back(stored[i]);
            groups.back().position = position;
            position = std::min(position + header.group_bytes, end);
            ends.push_back(position);
        }
    }
    if (position != header.image_bytes) {
        fail("the table of regions at {:#x} is damaged: nothing holds the image from {:#x} on", header.regions.offset,
             position);
    }

    const Unpack unpack = [file, head = header.image_head, all = std::move(groups)](std::size_t i,
                                                                                    std::span<std::uint8_t> into) {
        within(fmt::format("group {} at {:#x}", i, all[i].offset), [&] { unpack_group(file, all[i], into); });
        if (i == 0) {
            std::copy_n(head.begin(), std::min(head.size(), into.size()), into.begin());
        }
    };
    return {file_of_blocks(file.path(), std::move(ends), unpack), header.storage};
}

} // namespace troupe::disc

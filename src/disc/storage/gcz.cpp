// GCZ: blocks of one size, each compressed with zlib, and each with a checksum.

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/checksum.hpp"
#include "core/fail.hpp"
#include "disc/storage/blocks.hpp"
#include "disc/storage/storage.hpp"
#include "troupe/core/limits.hpp"

#include <zlib.h>

namespace troupe::disc {
namespace {

struct GczBlock {
    std::uint64_t start = 0; ///< In the file.
    std::uint64_t end = 0;
    std::uint32_t checksum = 0;
    bool is_compressed = false;
};

void unpack_gcz_block(const File& file, const GczBlock& block, std::size_t block_bytes, std::span<std::uint8_t> into) {
    // zlib never doubles the size of a block.
    if (block.end < block.start || block.end > file.size() || block.end - block.start > 2 * block_bytes + 64) {
        fail("its place in the table is damaged");
    }
    Bytes bytes = file.read(block.start, block.end - block.start);
    if (adler32(bytes) != block.checksum) {
        fail("it is damaged: its checksum is wrong. Copy the image from the disc again");
    }
    if (block.is_compressed) {
        Bytes whole(block_bytes);
        auto size = static_cast<uLongf>(whole.size());
        if (uncompress(whole.data(), &size, bytes.data(), static_cast<uLong>(bytes.size())) != Z_OK) {
            fail("it is damaged: zlib can't unpack it");
        }
        whole.resize(size);
        bytes = std::move(whole);
    }
    if (bytes.size() < into.size()) {
        fail("it holds {} bytes, but {} are needed", bytes.size(), into.size());
    }
    std::copy_n(bytes.begin(), into.size(), into.begin());
}

} // namespace

Image open_gcz(const File& file) {
    constexpr std::size_t header_bytes = 0x20;
    constexpr std::size_t entry_bytes = sizeof(std::uint64_t) + sizeof(std::uint32_t);
    constexpr std::uint64_t stored_plainly = std::uint64_t{1} << 63U;

    const Bytes header = read_part(file, 0, header_bytes, "the GCZ header");
    ByteReader in(header, Endian::little);
    in.skip(8); // The magic, and a disc type that writers disagree on.
    const std::uint64_t stored_bytes = in.u64();
    const std::uint64_t image_bytes = in.u64();
    const std::uint32_t block_bytes = in.u32();
    const std::uint64_t count = in.u32();
    check_limit(std::max(image_bytes, stored_bytes), limits::disc_bytes, "bytes of disc image");
    check_limit(block_bytes, limits::disc_block_bytes, "bytes in a block");
    check_limit(count, limits::disc_blocks, "blocks");
    if (count * block_bytes < image_bytes) {
        fail("at 0x18: {} blocks of {} bytes can't hold an image of {} bytes", count, block_bytes, image_bytes);
    }

    const std::uint64_t data_start = header_bytes + count * entry_bytes;
    require_length(file, data_start + stored_bytes, "its last block");
    const Bytes table = file.read(header_bytes, count * entry_bytes);
    ByteReader entries(table, Endian::little);
    std::vector<GczBlock> blocks(static_cast<std::size_t>(count));
    for (GczBlock& block : blocks) {
        const std::uint64_t offset = entries.u64();
        block.start = data_start + (offset & ~stored_plainly);
        block.is_compressed = (offset & stored_plainly) == 0;
    }
    std::vector<std::uint64_t> ends;
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        blocks[i].checksum = entries.u32();
        blocks[i].end = i + 1 < blocks.size() ? blocks[i + 1].start : data_start + stored_bytes;
        ends.push_back(std::min(std::uint64_t{block_bytes} * (i + 1), image_bytes));
    }
    const Unpack unpack = [file, block_bytes, all = std::move(blocks)](std::size_t i, std::span<std::uint8_t> into) {
        within(fmt::format("block {} at {:#x}", i, all[i].start),
               [&] { unpack_gcz_block(file, all[i], block_bytes, into); });
    };
    return {file_of_blocks(file.path(), std::move(ends), unpack), "GCZ"};
}

} // namespace troupe::disc

// CISO: a map of blocks, and those of them that are in use, as they are.

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/pieces.hpp"
#include "core/fail.hpp"
#include "disc/storage/blocks.hpp"
#include "disc/storage/storage.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::disc {

Image open_ciso(const File& file) {
    constexpr std::size_t header_bytes = 0x8000;
    constexpr std::uint32_t smallest_block = 0x400;

    const Bytes start = read_part(file, 0, 8, "the CISO header");
    ByteReader fields(start, Endian::little);
    fields.expect("CISO");
    const std::uint64_t block_bytes = fields.u32();
    if (block_bytes < smallest_block) { // The PS2's and PSP's format of this name has its header's size here.
        fail("this is a CSO image of a PS2 or PSP game, which troupe can't read. Make an ISO from it with "
             "`maxcso --decompress`");
    }
    const Bytes header = read_part(file, 0, header_bytes, "the CISO header");

    Pieces pieces;
    bool lacks_blocks = false;
    std::uint64_t stored_at = header_bytes;
    for (std::size_t at = start.size(); at < header.size(); ++at) {
        if (header[at] > 1) {
            fail("at {:#x}: the map of blocks holds {}, but only 0 and 1 are allowed", at, header[at]);
        }
        if (header[at] == 0) {
            continue;
        }
        const std::size_t block = at - start.size();
        const std::uint64_t offset = block * block_bytes;
        // The image's size isn't recorded. A last block that reaches past the disc's end is only padded.
        const std::uint64_t size =
            offset < gamecube_disc_bytes ? std::min(block_bytes, gamecube_disc_bytes - offset) : block_bytes;
        check_limit(offset + size, limits::disc_bytes, "bytes of disc image");
        require_length(file, stored_at + size, fmt::format("block {}", block));
        lacks_blocks |= offset > pieces.size();
        pieces.append_zeros(offset - pieces.size());
        pieces.append(file, stored_at, size);
        stored_at += block_bytes;
    }
    if (pieces.size() < gamecube_disc_bytes) {
        lacks_blocks = true;
        pieces.append_zeros(gamecube_disc_bytes - pieces.size());
    }
    return {pieces.file(file.path()), "CISO", lacks_blocks};
}

} // namespace troupe::disc

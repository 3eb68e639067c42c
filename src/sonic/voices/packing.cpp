#include "sonic/voices/packing.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/fail.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::sonic {
namespace {

constexpr std::string_view packed_magic = "compress v1.0";
constexpr std::size_t packed_key_offset = 15;
constexpr std::size_t ring_bytes = 4096;
constexpr std::size_t ring_start = 4078;
constexpr std::size_t shortest_copy = 3;
constexpr std::uint64_t most_bytes_from_one = 9; // Two bytes copy up to 18.

} // namespace

bool is_packed_member(const File& member) {
    return member.starts_with(packed_magic);
}

Bytes unpack_member(ByteView packed) {
    ByteReader reader(packed, Endian::little, "the packed member");
    reader.seek(packed_key_offset);
    const std::uint8_t key = reader.u8();
    const std::uint32_t size = reader.u32();
    check_limit(size, limits::file_bytes, "unpacked bytes");
    if (size > most_bytes_from_one * reader.remaining()) {
        fail("{} packed bytes can't give the {} that it claims", reader.remaining(), size);
    }
    Bytes bytes;
    bytes.reserve(size);
    std::array<std::uint8_t, ring_bytes> ring{};
    const auto next = [&] { return static_cast<std::uint8_t>(reader.u8() ^ key); };
    const auto put = [&](std::uint8_t byte) {
        ring.at((ring_start + bytes.size()) % ring_bytes) = byte;
        bytes.push_back(byte);
    };
    for (unsigned flags = 1; bytes.size() < size; flags >>= 1U) {
        flags = flags == 1 ? next() | 0x100U : flags;
        const std::uint8_t first = next();
        if ((flags & 1U) != 0) {
            put(first);
            continue;
        }
        const std::uint8_t second = next();
        const std::size_t from = first | (second & 0xF0U) << 4U;
        for (std::size_t i = 0; i < (second & 0x0FU) + shortest_copy && bytes.size() < size; ++i) {
            put(ring.at((from + i) % ring_bytes));
        }
    }
    return bytes;
}

} // namespace troupe::sonic

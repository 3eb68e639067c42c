#include "core/bytes/checksum.hpp"

#include <array>

namespace troupe {
namespace {

/// Table k is a byte's CRC followed by k zeros, so that eight bytes can be taken at once.
constexpr auto crc_tables = [] {
    std::array<std::array<std::uint32_t, 256>, 8> tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t crc = byte;
        for (auto& table : tables) {
            for (int bit = 0; bit < 8; ++bit) {
                crc = crc >> 1U ^ ((crc & 1U) != 0 ? 0xEDB88320U : 0);
            }
            table[byte] = crc;
        }
    }
    return tables;
}();

} // namespace

std::uint32_t crc32(ByteView bytes, std::uint32_t earlier) {
    std::uint32_t crc = ~earlier;
    const std::uint8_t* b = bytes.data();
    const auto& t = crc_tables;
    for (std::size_t words = bytes.size() / 8; words > 0; --words, b += 8) {
        crc = t[7][(crc ^ b[0]) & 255U] ^ t[6][(crc >> 8U ^ b[1]) & 255U] ^ t[5][(crc >> 16U ^ b[2]) & 255U] ^
              t[4][crc >> 24U ^ b[3]] ^ t[3][b[4]] ^ t[2][b[5]] ^ t[1][b[6]] ^ t[0][b[7]];
    }
    for (const std::uint8_t byte : bytes.last(bytes.size() % 8)) {
        crc = t[0][(crc ^ byte) & 255U] ^ crc >> 8U;
    }
    return ~crc;
}

} // namespace troupe

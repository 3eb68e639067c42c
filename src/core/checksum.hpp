#pragma once

#include "troupe/core/bytes.hpp"

#include <array>

namespace troupe {

/// The CRC-32 of zip and PNG, which users can compare with other tools.
[[nodiscard]] inline std::uint32_t crc32(ByteView bytes) {
    static constexpr auto table = [] {
        std::array<std::uint32_t, 256> rows{};
        for (std::uint32_t byte = 0; byte < rows.size(); ++byte) {
            rows[byte] = byte;
            for (int bit = 0; bit < 8; ++bit) {
                rows[byte] = rows[byte] >> 1U ^ ((rows[byte] & 1U) != 0 ? 0xEDB88320 : 0);
            }
        }
        return rows;
    }();
    std::uint32_t crc = 0xFFFFFFFF;
    for (const std::uint8_t byte : bytes) {
        crc = table[(crc ^ byte) & 0xFFU] ^ crc >> 8U;
    }
    return ~crc;
}

} // namespace troupe

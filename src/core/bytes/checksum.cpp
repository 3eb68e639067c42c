#include "core/bytes/checksum.hpp"

#include <zlib.h>

namespace troupe {

// Given no buffer, zlib starts again, so empty bytes must not reach it.
std::uint32_t crc32(ByteView bytes, std::uint32_t earlier) {
    return bytes.empty() ? earlier : static_cast<std::uint32_t>(crc32_z(earlier, bytes.data(), bytes.size()));
}

std::uint32_t adler32(ByteView bytes, std::uint32_t earlier) {
    return bytes.empty() ? earlier : static_cast<std::uint32_t>(adler32_z(earlier, bytes.data(), bytes.size()));
}

} // namespace troupe

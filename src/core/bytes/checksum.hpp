#pragma once

#include "troupe/core/bytes.hpp"

namespace troupe {

/// The CRC-32 of zip and PNG, which users can compare with other tools. `earlier` is that of the bytes before these.
[[nodiscard]] std::uint32_t crc32(ByteView bytes, std::uint32_t earlier = 0);

/// The Adler-32 of zlib's streams.
[[nodiscard]] std::uint32_t adler32(ByteView bytes, std::uint32_t earlier = 1);

} // namespace troupe

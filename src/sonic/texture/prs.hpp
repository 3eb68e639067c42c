#pragma once

#include "troupe/core/bytes.hpp"

#include <string>

/// Sega's PRS compression. A stream has no header and doesn't state its size.
namespace troupe::sonic {

inline constexpr std::size_t most_prs_bytes = 64U << 20U; ///< When unpacked.

[[nodiscard]] Bytes unpack_prs(ByteView stream);
[[nodiscard]] Bytes pack_prs(ByteView data);

/// The first four bytes that the start of a stream gives, if they are stored as they are. Otherwise nothing.
[[nodiscard]] std::string prs_signature(ByteView start);

} // namespace troupe::sonic

#pragma once

#include "troupe/core/file.hpp"

namespace troupe::sonic {

/// Whether a member of a DAT opens with `compress v1.0`.
[[nodiscard]] bool is_packed_member(const File& member);

/// Undoes its key and its LZSS. Data that ends before the promised size is an Error.
[[nodiscard]] Bytes unpack_member(ByteView packed);

} // namespace troupe::sonic

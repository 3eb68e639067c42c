#pragma once

#include "troupe/evilengine/jaw.hpp"

namespace troupe::evilengine {

/// Records start at multiples of this.
inline constexpr std::size_t jaw_record_alignment = 4;

/// The frame count, and in the speaker variant the flags.
[[nodiscard]] constexpr std::uint32_t record_header_bytes(JawVariant variant) {
    return variant == JawVariant::speaker ? 8 : 4;
}

} // namespace troupe::evilengine

#pragma once

#include <cstring>

namespace troupe::lipsync {

/// Arithmetic on these works on all four at once, with SSE, NEON or WebAssembly's vectors.
using FourFloats = float __attribute__((vector_size(16)));

[[nodiscard]] inline FourFloats four_from(const float* values) {
    FourFloats four;
    std::memcpy(&four, values, sizeof four);
    return four;
}

} // namespace troupe::lipsync

#pragma once

#include "troupe/core/bytes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string_view>

namespace troupe {

/// `std::bit_cast`, which Emscripten's standard library lacks.
template <class To, class From> [[nodiscard]] To bit_cast(const From& from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    std::memcpy(&to, &from, sizeof to);
    return to;
}

/// Turns a number between this machine's byte order and `endian`.
template <class T> [[nodiscard]] T in_order(T value, Endian endian) {
    if ((endian == Endian::little) == (std::endian::native == std::endian::little)) {
        return value;
    }
    auto bytes = troupe::bit_cast<std::array<std::uint8_t, sizeof(T)>>(value);
    std::reverse(bytes.begin(), bytes.end());
    return troupe::bit_cast<T>(bytes);
}

template <class T> [[nodiscard]] constexpr T round_up(T value, std::size_t multiple) {
    return static_cast<T>((value + multiple - 1) / multiple * multiple);
}

[[nodiscard]] inline std::string_view as_text(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

[[nodiscard]] inline ByteView as_bytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

[[nodiscard]] inline Bytes to_bytes(ByteView bytes) {
    return {bytes.begin(), bytes.end()};
}

[[nodiscard]] inline Bytes to_bytes(std::string_view text) {
    return {text.begin(), text.end()};
}

} // namespace troupe

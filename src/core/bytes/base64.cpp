#include "core/bytes/base64.hpp"

#include <array>

namespace troupe {
namespace {

constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint8_t not_a_digit = 0xFF;

constexpr auto base64_values = [] {
    std::array<std::uint8_t, 256> values{};
    for (std::size_t c = 0; c < values.size(); ++c) {
        values[c] = static_cast<std::uint8_t>(base64_digits.find(static_cast<char>(c))); // npos gives not_a_digit
    }
    return values;
}();

} // namespace

std::string to_base64(ByteView bytes) {
    std::string text;
    text.reserve(bytes.size() / 3 * 4 + 4);
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        std::uint32_t group = 0;
        for (std::size_t i = at; i < at + 3; ++i) {
            group = group << 8U | (i < bytes.size() ? bytes[i] : 0U);
        }
        for (std::size_t digit = 0; digit < 4; ++digit) {
            text += at + digit <= bytes.size() ? base64_digits[group >> (18 - 6 * digit) & 63U] : '=';
        }
    }
    return text;
}

std::optional<Bytes> from_base64(std::string_view text) {
    Bytes bytes;
    bytes.reserve(text.size() / 4 * 3);
    std::uint32_t group = 0;
    unsigned bits = 0;
    for (const char c : text.substr(0, text.find_last_not_of('=') + 1)) {
        const std::uint8_t value = base64_values[static_cast<std::uint8_t>(c)];
        if (value == not_a_digit) {
            return std::nullopt;
        }
        group = group << 6U | value;
        if ((bits += 6) >= 8) {
            bits -= 8;
            bytes.push_back(static_cast<std::uint8_t>(group >> bits));
        }
    }
    return bytes;
}

} // namespace troupe

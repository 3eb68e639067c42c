#pragma once

#include "troupe/core/bytes.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace troupe {

[[nodiscard]] constexpr bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/// These change ASCII letters only.
[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string upper_case(std::string_view text);
[[nodiscard]] bool equal_ignoring_case(std::string_view a, std::string_view b);

/// What a game reads of a field that holds a C string.
[[nodiscard]] constexpr std::string_view before_nul(std::string_view bytes) {
    return bytes.substr(0, bytes.find('\0'));
}

[[nodiscard]] std::string_view trimmed(std::string_view text);
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
[[nodiscard]] std::string joined(std::span<const std::string> parts, std::string_view separator);

/// `1 curve`, `2 curves`. Give `plural` where an "s" won't do.
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view singular, std::string_view plural = {});

/// Text that is safe on a terminal: control characters, line ends and bad UTF-8 become escapes such as `\x1b`.
[[nodiscard]] std::string printable(std::string_view text);

/// Printable, in double quotes, and cut short if it is very long: for a user's text in a message.
[[nodiscard]] std::string in_quotes(std::string_view text);

/// Printable, and safe in the text or an attribute of an XML or HTML file.
[[nodiscard]] std::string xml_text(std::string_view text);

/// The shortest form that reads back exactly.
[[nodiscard]] std::string format_float(float value);

/// The whole of `text` as a finite number, in any locale. An integer may be hexadecimal after `0x`.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);
[[nodiscard]] std::optional<std::int64_t> parse_integer(std::string_view text);

/// An ID as eight hexadecimal digits. Reading takes either case, and allows `0x`.
[[nodiscard]] std::string format_id(std::uint32_t id);
[[nodiscard]] std::optional<std::uint32_t> parse_id(std::string_view text);

/// Bytes as pairs of hexadecimal digits. Reading allows spaces.
[[nodiscard]] std::string to_hex(ByteView bytes);
[[nodiscard]] std::optional<Bytes> from_hex(std::string_view text);

/// Rows in aligned columns, with every cell made printable. Columns of numbers align to the right.
[[nodiscard]] std::string format_table(const std::vector<std::vector<std::string>>& rows, std::size_t indent = 2);

} // namespace troupe

#include "core/text/text.hpp"

#include "core/bytes/bits.hpp"
#include "core/text/unicode.hpp"

#include <fmt/ranges.h>

#include <array>
#include <charconv>
#include <cmath>
#include <locale>
#include <sstream>

namespace troupe {
namespace {

std::string with_letters_moved(std::string_view text, char from, char to) {
    std::string moved(text);
    for (char& c : moved) {
        if (c >= from && c <= from + ('z' - 'a')) {
            c = static_cast<char>(c - from + to);
        }
    }
    return moved;
}

template <class T> std::optional<T> parse_digits(std::string_view text, int base) {
    T value{};
    const char* end = text.data() + text.size();
    const std::from_chars_result result = std::from_chars(text.data(), end, value, base);
    return result.ec == std::errc{} && result.ptr == end ? std::optional(value) : std::nullopt;
}

bool remove_hex_prefix(std::string_view& text) {
    const bool present = text.starts_with("0x") || text.starts_with("0X");
    text.remove_prefix(present ? 2 : 0);
    return present;
}

bool looks_numeric(std::string_view cell) {
    return cell.find_first_not_of("0123456789.,-+% s") == std::string_view::npos;
}

} // namespace

std::string lower_case(std::string_view text) {
    return with_letters_moved(text, 'A', 'a');
}

std::string upper_case(std::string_view text) {
    return with_letters_moved(text, 'a', 'A');
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return a.size() == b.size() && lower_case(a) == lower_case(b);
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.push_back(text.substr(start, end - start));
        start = end + 1;
    }
    return parts;
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
    return fmt::format("{}", fmt::join(parts, separator));
}

std::string counted(std::uint64_t count, std::string_view singular, std::string_view plural) {
    if (count != 1 && !plural.empty()) {
        return fmt::format("{} {}", count, plural);
    }
    return fmt::format("{} {}{}", count, singular, count == 1 ? "" : "s");
}

std::string printable(std::string_view text) {
    std::string safe;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = at;
        const std::optional<char32_t> code = next_code_point(text, at);
        const std::string_view character = text.substr(start, at - start);
        if (code && !is_control(*code)) {
            safe += character;
        } else if (character == "\n") {
            safe += "\\n";
        } else {
            for (const std::uint8_t byte : as_bytes(character)) {
                safe += fmt::format("\\x{:02x}", byte);
            }
        }
    }
    return safe;
}

std::string in_quotes(std::string_view text) {
    constexpr std::size_t longest = 120;
    std::size_t end = 0;
    while (end < std::min(text.size(), longest)) {
        static_cast<void>(next_code_point(text, end));
    }
    return fmt::format("\"{}{}\"", printable(text.substr(0, end)), end < text.size() ? "…" : "");
}

std::string xml_text(std::string_view text) {
    constexpr std::u32string_view markup = U"<>&\"'";
    constexpr std::array entities{"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"};
    const std::string safe = printable(text);
    std::string escaped;
    for (std::size_t at = 0; at < safe.size();) {
        const char32_t code = next_code_point(safe, at).value_or(U'?');
        if (const std::size_t entity = markup.find(code); entity != std::u32string_view::npos) {
            escaped += entities[entity];
        } else {
            append_utf8(escaped, code == 0xFFFE || code == 0xFFFF ? U'?' : code); // XML forbids these two.
        }
    }
    return escaped;
}

std::string format_float(float value) {
    return fmt::format("{}", value);
}

std::optional<double> parse_number(std::string_view text) {
    // Emscripten's standard library has no from_chars for floats, and strtod follows the locale.
    std::istringstream in{std::string(trimmed(text))};
    in.imbue(std::locale::classic());
    double value = 0;
    in >> value;
    return !in.fail() && in.eof() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<std::int64_t> parse_integer(std::string_view text) {
    text = trimmed(text);
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    const int base = remove_hex_prefix(text) ? 16 : 10;
    return parse_digits<std::int64_t>(text, base);
}

std::string format_id(std::uint32_t id) {
    return fmt::format("{:08X}", id);
}

std::optional<std::uint32_t> parse_id(std::string_view text) {
    remove_hex_prefix(text);
    return text.size() == 8 ? parse_digits<std::uint32_t>(text, 16) : std::nullopt;
}

std::string to_hex(ByteView bytes) {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text;
    text.reserve(bytes.size() * 2);
    for (const std::uint8_t byte : bytes) {
        text += digits[byte / 16U];
        text += digits[byte % 16U];
    }
    return text;
}

std::optional<Bytes> from_hex(std::string_view text) {
    Bytes bytes;
    for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(2))) {
        const std::optional<std::uint8_t> byte = parse_digits<std::uint8_t>(text.substr(0, 2), 16);
        if (!byte || text.size() < 2) {
            return std::nullopt;
        }
        bytes.push_back(*byte);
    }
    return bytes;
}

std::string format_table(const std::vector<std::vector<std::string>>& rows, std::size_t indent) {
    struct Column {
        std::size_t width = 0;
        bool numeric = true;
    };
    std::vector<Column> columns;
    for (const std::vector<std::string>& row : rows) {
        columns.resize(std::max(columns.size(), row.size()));
        const bool may_be_heading = &row == &rows.front() && rows.size() > 1;
        for (std::size_t i = 0; i < row.size(); ++i) {
            columns[i].width = std::max(columns[i].width, display_width(printable(row[i])));
            columns[i].numeric = columns[i].numeric && (may_be_heading || looks_numeric(row[i]));
        }
    }

    std::string table;
    for (const std::vector<std::string>& row : rows) {
        std::string line(indent, ' ');
        for (std::size_t i = 0; i < row.size(); ++i) {
            const std::string cell = printable(row[i]);
            const std::string gap(columns[i].width - display_width(cell), ' ');
            line += (columns[i].numeric ? gap + cell : cell + gap) + "  ";
        }
        table += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return table;
}

} // namespace troupe

#include "jstudio/bmg/encoding.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/text/encoding.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"

#include <algorithm>

namespace troupe::jstudio {
namespace {

bool is_ascii(std::string_view character) {
    return character.size() == 1 && static_cast<unsigned char>(character.front()) < 0x80;
}

/// These two give nothing for what isn't one whole character of both encodings.
std::string character_to_utf8(std::string_view stored, Encoding encoding) {
    switch (encoding) {
    case Encoding::shift_jis:
        return is_ascii(stored) ? std::string(stored) : to_utf8(stored, encodings::shift_jis).value_or("");
    case Encoding::utf_16:
        return to_utf8(stored, encodings::utf_16be).value_or("");
    case Encoding::utf_8:
        return is_utf8(stored) ? std::string(stored) : std::string();
    default:
        return from_windows_1252(stored);
    }
}

std::string character_from_utf8(std::string_view character, Encoding encoding) {
    switch (encoding) {
    case Encoding::shift_jis:
        return is_ascii(character) ? std::string(character) : from_utf8(character, encodings::shift_jis).value_or("");
    case Encoding::utf_16:
        return from_utf8(character, encodings::utf_16be).value_or("");
    case Encoding::utf_8:
        return std::string(character);
    default:
        return to_windows_1252(character);
    }
}

/// Appends the character that `bytes` opens with, and returns its stored size.
std::size_t decode_character(std::string& text, std::string_view bytes, Encoding encoding) {
    const std::size_t unit = unit_size(encoding);
    const std::size_t longest = std::min<std::size_t>(encoding == Encoding::shift_jis ? 2 : 4, bytes.size());
    for (std::size_t size = unit; size <= longest; size += unit) {
        const std::string_view stored = bytes.substr(0, size);
        const std::string character = character_to_utf8(stored, encoding);
        std::size_t end = 0;
        if (!character.empty() && next_code_point(character, end) && end == character.size() &&
            character_from_utf8(character, encoding) == stored) {
            text += character == "{" ? "{{" : character;
            return size;
        }
    }
    const std::string_view unknown = bytes.substr(0, unit);
    text += fmt::format("{{x{}}}", to_hex(as_bytes(unknown)));
    return unknown.size();
}

} // namespace

std::string decode(std::string_view bytes, Encoding encoding) {
    // Nearly every name is plain ASCII, and an archive's are decoded for each file that is put into it.
    const auto is_plain = [](char c) { return c >= ' ' && c < '{'; };
    if (unit_size(encoding) == 1 && std::all_of(bytes.begin(), bytes.end(), is_plain)) {
        return std::string(bytes);
    }
    std::string text;
    while (!bytes.empty()) {
        bytes.remove_prefix(decode_character(text, bytes, encoding));
    }
    return text;
}

std::string encode(std::string_view text, Encoding encoding) {
    const std::string joined = with_joined_accents(text);
    if (encoding != Encoding::utf_8 && encoding != Encoding::utf_16) {
        text = joined;
    }
    std::string bytes;
    while (!text.empty()) {
        if (text.starts_with("{x")) {
            const std::size_t close = text.find('}');
            const std::optional<Bytes> raw = from_hex(text.substr(2, close - 2));
            if (close == std::string_view::npos || !raw) {
                fail("{} is no escape like {{x81}}; write {{{{ for a brace", in_quotes(text));
            }
            bytes += as_text(*raw);
            text.remove_prefix(close + 1);
            continue;
        }
        text.remove_prefix(text.starts_with("{{") ? 1 : 0);
        std::size_t size = 0;
        const bool is_character = next_code_point(text, size).has_value();
        const std::string_view character = text.substr(0, size);
        const std::string stored = is_character ? character_from_utf8(character, encoding) : "";
        if (stored.empty() || character_to_utf8(stored, encoding) != character) {
            fail("{} has no {}", encoding == Encoding::shift_jis ? "Shift-JIS" : "the encoding", in_quotes(character));
        }
        bytes += stored;
        text.remove_prefix(size);
    }
    return bytes;
}

} // namespace troupe::jstudio

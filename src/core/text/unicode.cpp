#include "core/text/unicode.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/reading.hpp"
#include "core/text/text.hpp"
#include "troupe/core/limits.hpp"

#include <utf8proc.h>

namespace troupe {
namespace {

constexpr char32_t replacement_character = 0xFFFD;
constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

utf8proc_int32_t next_or_replacement(std::string_view text, std::size_t& at) {
    return static_cast<utf8proc_int32_t>(next_code_point(text, at).value_or(replacement_character));
}

bool is_ascii_text(std::string_view text) {
    return std::all_of(text.begin(), text.end(), [](char c) { return static_cast<std::uint8_t>(c) < 0x80; });
}

/// Bytes 0x80 to 0x9F. The rest of the code page is Latin-1.
std::u32string_view windows_1252_block() {
    static const std::u32string block = [] {
        std::u32string codes;
        for (char32_t byte = 0x80; byte < 0xA0; ++byte) {
            const std::optional<std::string> text =
                to_utf8(std::string(1, static_cast<char>(byte)), encodings::windows_1252);
            std::size_t at = 0;
            codes += text ? next_code_point(*text, at).value_or(byte) : byte;
        }
        return codes;
    }();
    return block;
}

/// Without a byte-order mark, the zero half of an opening ASCII character gives UTF-16 away.
const TextEncoding* utf_16_of(std::string_view text) {
    if (text.size() < 2) {
        return nullptr;
    }
    if (text.starts_with("\xFF\xFE") || (text[0] != 0 && text[1] == 0)) {
        return &encodings::utf_16le;
    }
    return text.starts_with("\xFE\xFF") || (text[0] == 0 && text[1] != 0) ? &encodings::utf_16be : nullptr;
}

/// The line, from 1, on which the bytes stop being valid in the encoding.
int first_invalid_line(std::string_view bytes, const TextEncoding& encoding) {
    int line = 1;
    for (std::size_t end = 0; (end = bytes.find('\n')) != std::string_view::npos; ++line) {
        if (!to_utf8(bytes.substr(0, end), encoding)) {
            break;
        }
        bytes.remove_prefix(end + 1);
    }
    return line;
}

/// Nothing if it is neither UTF-8 nor UTF-16.
std::optional<std::string> unicode_text(std::string_view bytes) {
    if (const TextEncoding* utf_16 = utf_16_of(bytes)) {
        // The first bytes of a file can end in half of a character.
        const std::size_t even = bytes.size() / 2 * 2;
        const std::optional<std::string> text = to_utf8(bytes.substr(0, even), *utf_16);
        return text ? text : to_utf8(bytes.substr(0, even - 2), *utf_16);
    }
    return is_utf8(bytes) ? std::optional(std::string(bytes)) : std::nullopt;
}

std::string_view without_byte_order_marks(std::string_view text) {
    while (text.starts_with(byte_order_mark)) {
        text.remove_prefix(byte_order_mark.size());
    }
    return text;
}

/// Gives the text LF line ends, and removes what editors put before and after it.
std::string tidied(std::string text) {
    text.erase(0, text.size() - without_byte_order_marks(text).size());
    std::size_t kept = 0;
    char previous = 0;
    for (const char c : text) {
        if (c != '\n' || previous != '\r') {
            text[kept++] = c == '\r' ? '\n' : c;
        }
        previous = c;
    }
    text.resize(kept);
    // Old DOS tools close a file with Ctrl-Z, and some editors pad it with zeros.
    text.erase(text.find_last_not_of(std::string_view("\x1A\0", 2)) + 1);
    return text;
}

/// Text that isn't Unicode, in the encoding that the user named. With none named, it is Windows-1252 and a warning.
std::string legacy_text(std::string_view bytes, const File& file) {
    const TextEncoding* named = file.reading().encoding;
    if (utf_16_of(bytes) != nullptr) {
        fail("it starts like UTF-16 text, but the rest is not UTF-16; save it as UTF-8");
    }
    if (named == nullptr) {
        file.reading().report(
            guessed_encoding.in({.file = file.path(), .line = first_invalid_line(bytes, encodings::utf_8)},
                                "the text is not UTF-8, so it was read as Windows-1252"));
    }
    if (named == nullptr || *named == encodings::windows_1252) {
        return from_windows_1252(bytes);
    }
    std::optional<std::string> text = to_utf8(bytes, *named);
    if (!text) {
        fail("line {}: the text is not {}; give its real encoding with --encoding, or save it as UTF-8",
             first_invalid_line(bytes, *named), named->name);
    }
    return *std::move(text);
}

} // namespace

std::optional<char32_t> next_code_point(std::string_view text, std::size_t& at) {
    const ByteView rest = as_bytes(text).subspan(at);
    utf8proc_int32_t code = rest.front();
    const utf8proc_ssize_t size = code < 0x80 ? 1 : utf8proc_iterate(rest.data(), std::ssize(rest), &code);
    at += size > 0 ? static_cast<std::size_t>(size) : 1;
    return size > 0 ? std::optional(static_cast<char32_t>(code)) : std::nullopt;
}

void append_utf8(std::string& text, char32_t code) {
    std::array<std::uint8_t, 4> bytes{};
    const utf8proc_ssize_t size = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
    text += as_text(bytes).substr(0, static_cast<std::size_t>(size));
}

bool is_utf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        if (!next_code_point(text, at)) {
            return false;
        }
    }
    return true;
}

bool is_control(char32_t code) {
    const utf8proc_property_t& is = *utf8proc_get_property(static_cast<utf8proc_int32_t>(code));
    const bool reorders = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return reorders || is.category == UTF8PROC_CATEGORY_CC || is.category == UTF8PROC_CATEGORY_ZL ||
           is.category == UTF8PROC_CATEGORY_ZP;
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    for (std::size_t at = 0; at < text.size();) {
        const utf8proc_int32_t code = next_or_replacement(text, at);
        width += code < 0x80 ? 1 : static_cast<std::size_t>(utf8proc_charwidth(code));
    }
    return width;
}

std::string folded_case(std::string_view text) {
    if (is_ascii_text(text)) {
        return lower_case(text);
    }
    std::string folded;
    for (std::size_t at = 0; at < text.size();) {
        append_utf8(folded, static_cast<char32_t>(utf8proc_tolower(next_or_replacement(text, at))));
    }
    return folded;
}

std::string with_joined_accents(std::string_view text) {
    if (is_ascii_text(text) || !is_utf8(text)) {
        return std::string(text);
    }
    std::vector<utf8proc_int32_t> codes;
    for (std::size_t at = 0; at < text.size();) {
        codes.push_back(next_or_replacement(text, at));
    }
    // This only joins. Full normalisation would also replace characters that Shift-JIS has, such as the ångström sign.
    const auto options = static_cast<utf8proc_option_t>(UTF8PROC_COMPOSE | UTF8PROC_STABLE);
    codes.resize(static_cast<std::size_t>(utf8proc_normalize_utf32(codes.data(), std::ssize(codes), options)));
    std::string joined;
    for (const utf8proc_int32_t code : codes) {
        append_utf8(joined, static_cast<char32_t>(code));
    }
    return joined;
}

std::string from_windows_1252(std::string_view bytes) {
    if (is_ascii_text(bytes)) {
        return std::string(bytes);
    }
    std::string text;
    for (const std::uint8_t byte : as_bytes(bytes)) {
        append_utf8(text, byte >= 0x80 && byte < 0xA0 ? windows_1252_block()[byte - 0x80U] : byte);
    }
    return text;
}

std::string to_windows_1252(std::string_view given) {
    const std::string text = with_joined_accents(given);
    std::string bytes;
    for (std::size_t at = 0; at < text.size();) {
        const char32_t code = next_code_point(text, at).value_or(replacement_character);
        if (code < 0x80 || (code >= 0xA0 && code <= 0xFF)) {
            bytes += static_cast<char>(code);
        } else if (const std::size_t index = windows_1252_block().find(code); index != std::u32string_view::npos) {
            bytes += static_cast<char>(0x80 + index);
        } else {
            fail("{} holds U+{:04X}, which the game's 8-bit text lacks", in_quotes(text),
                 static_cast<std::uint32_t>(code));
        }
    }
    return bytes;
}

std::string decode_text(ByteView bytes) {
    std::optional<std::string> text = unicode_text(as_text(bytes));
    return tidied(text ? *std::move(text) : from_windows_1252(without_byte_order_marks(as_text(bytes))));
}

std::string read_text(const File& file) {
    return within(file.path(), [&] {
        check_limit(file.size(), limits::text_bytes, "bytes of text");
        const Bytes bytes = file.read();
        std::optional<std::string> text = unicode_text(as_text(bytes));
        return tidied(text ? *std::move(text) : legacy_text(without_byte_order_marks(as_text(bytes)), file));
    });
}

} // namespace troupe

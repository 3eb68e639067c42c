#include "core/text/unicode.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "troupe/core/limits.hpp"

namespace troupe {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

/// Bytes 0x80 to 0x9F. The rest of the code page is Latin-1.
constexpr std::u32string_view windows_1252_block = U"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";

struct Accent {
    char32_t mark;
    std::u32string_view plain;
    std::u32string_view accented;
};

constexpr auto accents = std::to_array<Accent>({
    {0x0300, U"AEIOUaeiou", U"ÀÈÌÒÙàèìòù"},
    {0x0301, U"AEIOUYaeiouy", U"ÁÉÍÓÚÝáéíóúý"},
    {0x0302, U"AEIOUaeiou", U"ÂÊÎÔÛâêîôû"},
    {0x0303, U"ANOano", U"ÃÑÕãñõ"},
    {0x0306, U"Ии", U"Йй"},
    {0x0308, U"YAEIOUaeiouyЕе", U"ŸÄËÏÖÜäëïöüÿЁё"},
    {0x030A, U"Aa", U"Åå"},
    {0x030C, U"SZsz", U"ŠŽšž"},
    {0x0327, U"Cc", U"Çç"},
    {0x3099, U"かきくけこさしすせそたちつてとはひふへほ", U"がぎぐげござじずぜぞだぢづでどばびぶべぼ"},
    {0x3099, U"ゝカキクケコサシスセソタチツテトハヒフヘホウヽ", U"ゞガギグゲゴザジズゼゾダヂヅデドバビブベボヴヾ"},
    {0x309A, U"はひふへほハヒフヘホ", U"ぱぴぷぺぽパピプペポ"},
});

/// The one character for a letter and the mark after it, or 0.
char32_t with_accent(char32_t letter, char32_t mark) {
    for (const Accent& accent : accents) {
        if (accent.mark == mark && accent.plain.find(letter) != std::u32string_view::npos) {
            return accent.accented[accent.plain.find(letter)];
        }
    }
    return 0;
}

bool between(char32_t code, char32_t first, char32_t last) {
    return code >= first && code <= last;
}

bool is_wide(char32_t code) {
    return between(code, 0x1100, 0x115F) || between(code, 0x2E80, 0xA4CF) || between(code, 0xAC00, 0xD7A3) ||
           between(code, 0xF900, 0xFAFF) || between(code, 0xFF00, 0xFF60) || between(code, 0x1F300, 0x1FAFF);
}

/// Without a byte-order mark, the zero half of an opening ASCII character gives UTF-16 away.
std::optional<Endian> utf16_order(std::string_view text) {
    if (text.size() < 2) {
        return std::nullopt;
    }
    if (text.starts_with("\xFF\xFE") || (text[0] != 0 && text[1] == 0)) {
        return Endian::little;
    }
    if (text.starts_with("\xFE\xFF") || (text[0] == 0 && text[1] != 0)) {
        return Endian::big;
    }
    return std::nullopt;
}

std::string from_utf16(ByteView bytes, Endian endian) {
    ByteReader in(bytes, endian);
    std::string text;
    while (in.remaining() >= 2) {
        char32_t code = in.u16();
        if (between(code, 0xD800, 0xDBFF) && in.remaining() >= 2) {
            const char32_t low = in.u16();
            code = between(low, 0xDC00, 0xDFFF) ? 0x10000 + ((code - 0xD800) << 10U) + (low - 0xDC00) : code;
        }
        append_utf8(text, between(code, 0xD800, 0xDFFF) ? replacement_character : code);
    }
    return text;
}

void unify_line_ends(std::string& text) {
    std::size_t kept = 0;
    char previous = 0;
    for (const char c : text) {
        if (c != '\n' || previous != '\r') {
            text[kept++] = c == '\r' ? '\n' : c;
        }
        previous = c;
    }
    text.resize(kept);
}

} // namespace

std::optional<char32_t> next_code_point(std::string_view text, std::size_t& at) {
    const auto lead = static_cast<std::uint8_t>(text[at++]);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    if (length == 0) {
        return lead;
    }
    if (length == 1 || length > 4 || text.size() - at < length - 1) {
        return std::nullopt;
    }
    char32_t code = lead & (0x7FU >> length);
    for (const std::uint8_t next : as_bytes(text.substr(at, length - 1))) {
        if ((next & 0xC0U) != 0x80) {
            return std::nullopt;
        }
        code = code << 6U | (next & 0x3FU);
    }
    constexpr std::array<char32_t, 5> least_for_length{0, 0, 0x80, 0x800, 0x10000};
    if (!between(code, least_for_length[length], 0x10FFFF) || between(code, 0xD800, 0xDFFF)) {
        return std::nullopt;
    }
    at += length - 1;
    return code;
}

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    unsigned following = 1U + (code >= 0x800 ? 1 : 0) + (code >= 0x10000 ? 1 : 0);
    text += static_cast<char>(0xFF80U >> following | code >> (6 * following));
    while (following-- > 0) {
        text += static_cast<char>(0x80U | (code >> (6 * following) & 0x3FU));
    }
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
    return code < 0x20 || between(code, 0x7F, 0x9F) || between(code, 0x2028, 0x202E) || between(code, 0x2066, 0x2069);
}

std::size_t display_width(std::string_view text) {
    std::size_t width = 0;
    for (std::size_t at = 0; at < text.size();) {
        width += is_wide(next_code_point(text, at).value_or(replacement_character)) ? 2U : 1U;
    }
    return width;
}

std::string folded_case(std::string_view text) {
    std::string folded;
    for (std::size_t at = 0; at < text.size();) {
        char32_t code = next_code_point(text, at).value_or(replacement_character);
        if (between(code, U'A', U'Z') || between(code, U'À', U'Þ') || between(code, U'Α', U'Ϋ') ||
            between(code, U'А', U'Я') || between(code, U'Ａ', U'Ｚ')) {
            code += 0x20;
        } else if (between(code, U'Ā', U'ķ') || between(code, U'Ŋ', U'ŷ')) {
            code |= 1U;
        } else if (between(code, U'Ĺ', U'ň') || between(code, U'Ź', U'ž')) {
            code += code & 1U;
        } else if (code == U'Ÿ') {
            code = U'ÿ';
        }
        append_utf8(folded, code);
    }
    return folded;
}

std::string with_joined_accents(std::string_view text) {
    std::string joined;
    char32_t letter = 0;
    std::size_t letter_start = 0;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = at;
        const char32_t code = next_code_point(text, at).value_or(replacement_character);
        if (const char32_t accented = code < accents.front().mark ? 0 : with_accent(letter, code); accented != 0) {
            joined.resize(letter_start);
            append_utf8(joined, accented);
            letter = accented;
        } else {
            letter = code;
            letter_start = joined.size();
            joined += text.substr(start, at - start);
        }
    }
    return joined;
}

std::string from_windows_1252(std::string_view bytes) {
    std::string text;
    for (const std::uint8_t byte : as_bytes(bytes)) {
        append_utf8(text, between(byte, 0x80, 0x9F) ? windows_1252_block[byte - 0x80U] : byte);
    }
    return text;
}

std::string to_windows_1252(std::string_view given) {
    const std::string text = with_joined_accents(given);
    std::string bytes;
    for (std::size_t at = 0; at < text.size();) {
        const char32_t code = next_code_point(text, at).value_or(replacement_character);
        if (const std::size_t index = windows_1252_block.find(code); index != std::u32string_view::npos) {
            bytes += static_cast<char>(0x80 + index);
        } else if (code < 0x80 || between(code, 0xA0, 0xFF)) {
            bytes += static_cast<char>(code);
        } else {
            fail("{} holds U+{:04X}, which the game's 8-bit text lacks", in_quotes(text),
                 static_cast<std::uint32_t>(code));
        }
    }
    return bytes;
}

std::string decode_text(ByteView bytes) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    const std::optional<Endian> order = utf16_order(as_text(bytes));
    std::string text = order ? from_utf16(bytes, *order) : std::string(as_text(bytes));
    while (text.starts_with(byte_order_mark)) {
        text.erase(0, byte_order_mark.size());
    }
    if (!is_utf8(text)) {
        text = from_windows_1252(text);
    }
    unify_line_ends(text);
    // Old DOS tools close a file with Ctrl-Z, and some editors pad it with zeros.
    text.erase(text.find_last_not_of(std::string_view("\x1A\0", 2)) + 1);
    return text;
}

std::string read_text(const File& file) {
    within(file.path(), [&] { check_limit(file.size(), limits::text_bytes, "bytes of text"); });
    return decode_text(file.read());
}

} // namespace troupe

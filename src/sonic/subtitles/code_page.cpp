#include "sonic/subtitles/code_page.hpp"

#include "core/fail.hpp"
#include "core/text/encoding.hpp"
#include "core/text/unicode.hpp"

#include <algorithm>

namespace troupe::sonic {
namespace {

/// Those for alphabets that run from left to right, and need no combining marks.
constexpr auto offered_code_pages = std::to_array<unsigned>({western_code_page, 1250, 1251, 1253, 1254, 1257});

// Where the standard's Shift-JIS and Windows' read the same bytes as different characters.
constexpr std::u32string_view standard_signs = U"\u301C\u2016\u2212\u00A2\u00A3\u00AC";
constexpr std::u32string_view windows_signs = U"\uFF5E\u2225\uFF0D\uFFE0\uFFE1\uFFE2";

char32_t first_letter_of(std::string_view text) {
    std::size_t at = 0;
    return next_code_point(text, at).value_or(0);
}

char32_t as_windows_has_it(char32_t letter) {
    const std::size_t sign = standard_signs.find(letter);
    return sign != std::u32string_view::npos ? windows_signs[sign] : letter;
}

std::string with_gaps_marked(std::string_view bytes) {
    std::string text;
    for (std::size_t at = 0; at < bytes.size();) {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const std::size_t size = first < 0x80 || (first >= 0xA0 && first < 0xE0) ? 1 : 2;
        text += to_utf8(bytes.substr(at, size), encodings::shift_jis).value_or("\uFFFD");
        at += size;
    }
    return text;
}

} // namespace

CodePage::CodePage(unsigned number) : number_(number) {
    const std::span<const TextEncoding> known = known_encodings();
    const auto encoding =
        std::find_if(known.begin(), known.end(), [&](const TextEncoding& each) { return each.code_page == number; });
    if (encoding == known.end() || !is_known(number)) {
        fail("the mod's texts are in code page {}, and troupe knows only 1250 to 1258", number);
    }
    for (char32_t code = 0; code < letters_.size(); ++code) {
        const std::optional<std::string> text =
            code < 0x80 ? std::nullopt : to_utf8(std::string(1, static_cast<char>(code)), *encoding);
        const char32_t letter = text && !text->empty() ? first_letter_of(*text) : 0;
        // Windows fills a page's gaps with control codes and private letters.
        const bool is_gap = letter < 0xA0 || letter >= 0xE000;
        letters_.at(code) = code < 0x80 ? code : (is_gap ? 0 : letter);
    }
}

std::optional<std::uint8_t> CodePage::code_of(char32_t letter) const {
    const auto* found = letter < 0x80 ? &letters_.at(letter) : std::find(letters_.begin(), letters_.end(), letter);
    return found != letters_.end() ? std::optional(static_cast<std::uint8_t>(found - letters_.begin())) : std::nullopt;
}

CodePage code_page_for(std::u32string_view letters, const CodePage& preferred) {
    const auto held_by = [&](const CodePage& page) {
        return std::count_if(letters.begin(), letters.end(), [&](char32_t letter) { return page.code_of(letter); });
    };
    CodePage best = preferred;
    for (const unsigned number : offered_code_pages) {
        const CodePage page(number);
        best = held_by(page) > held_by(best) ? page : best;
    }
    return best;
}

std::string from_code_page_932(std::string_view bytes) {
    const std::optional<std::string> whole = to_utf8(bytes, encodings::shift_jis);
    const std::string read = whole ? *whole : with_gaps_marked(bytes);
    std::string text;
    for (std::size_t at = 0; at < read.size();) {
        append_utf8(text, as_windows_has_it(next_code_point(read, at).value_or(0xFFFD)));
    }
    return text;
}

std::optional<char32_t> in_code_page_932(char32_t letter) {
    const char32_t own = as_windows_has_it(letter);
    std::string text;
    append_utf8(text, own);
    const bool is_held =
        own < 0x80 || windows_signs.find(own) != std::u32string_view::npos || from_utf8(text, encodings::shift_jis);
    return is_held ? std::optional(own) : std::nullopt;
}

} // namespace troupe::sonic

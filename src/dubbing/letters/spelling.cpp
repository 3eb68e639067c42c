#include "dubbing/letters/spelling.hpp"

#include "core/text/text.hpp"
#include "core/text/unicode.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <array>

namespace troupe::dubbing::letters {
namespace {

struct Twins {
    char32_t first; ///< The alphabet's range.
    char32_t last;
    std::u32string_view own;
    std::u32string_view latin;
};

constexpr auto alphabets = std::to_array<Twins>({
    {0x0400, 0x052F, U"АВЕКМНОРСТХІЈЅ", U"ABEKMHOPCTXIJS"},
    {0x0370, 0x03FF, U"ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", U"ABEZHIKMNOPTYX"},
});

struct PlainForm {
    std::u32string_view letters;
    std::u32string_view plain;
};

constexpr auto plain_forms = std::to_array<PlainForm>({
    {U"‘’‚‛′´`ʼ", U"'"},
    {U"“”„‟″«»", U"\""},
    {U"‐‑‒–—―−", U"-"},
    {U"\u00AD\u200B\u200C\u200D\u200E\u200F\u2060\uFEFF", U""},
    {U"œ", U"oe"},
    {U"Œ", U"OE"},
    {U"æ", U"ae"},
    {U"Æ", U"AE"},
});

const Twins* alphabet_of(char32_t letter) {
    const auto* found = std::find_if(alphabets.begin(), alphabets.end(), [&](const Twins& alphabet) {
        return letter >= alphabet.first && letter <= alphabet.last;
    });
    return found != alphabets.end() ? found : nullptr;
}

Symbols decomposed(char32_t letter, unsigned options) {
    std::array<utf8proc_int32_t, 20> parts{};
    int boundary = 0;
    const utf8proc_ssize_t count =
        utf8proc_decompose_char(static_cast<utf8proc_int32_t>(letter), parts.data(), std::ssize(parts),
                                static_cast<utf8proc_option_t>(options), &boundary);
    return count > 0 && count <= std::ssize(parts) ? Symbols(parts.begin(), parts.begin() + count) : Symbols(1, letter);
}

const Symbols& western_letters() {
    static const Symbols all = [] {
        std::string codes;
        for (int code = 0; code < 0x100; ++code) {
            codes += static_cast<char>(code);
        }
        return symbols_of(from_windows_1252(codes));
    }();
    return all;
}

} // namespace

Symbols symbols_of(std::string_view text) {
    Symbols symbols;
    symbols.reserve(text.size());
    for (std::size_t at = 0; at < text.size();) {
        symbols += next_code_point(text, at).value_or(0xFFFD);
    }
    return symbols;
}

std::string text_of(std::u32string_view symbols) {
    std::string text;
    for (const char32_t symbol : symbols) {
        if (!is_tag_mark(symbol)) {
            append_utf8(text, symbol);
        }
    }
    return text;
}

std::string listed(std::u32string_view symbols) {
    constexpr std::size_t most_listed = 40;
    std::vector<std::string> names;
    for (const char32_t symbol : symbols.substr(0, most_listed)) {
        const std::string letter = text_of({&symbol, 1});
        const bool is_hidden = is_control(symbol) || display_width(letter) == 0;
        names.push_back(is_hidden ? fmt::format("U+{:04X}", static_cast<std::uint32_t>(symbol)) : in_quotes(letter));
    }
    return joined(names, ", ") + (symbols.size() > most_listed ? " and more" : "");
}

char32_t capital(char32_t letter) {
    const bool stays = is_tag_mark(letter) || letter == U'ß' || letter == U'µ';
    return stays ? letter : static_cast<char32_t>(utf8proc_toupper(static_cast<utf8proc_int32_t>(letter)));
}

char32_t small(char32_t letter) {
    return is_tag_mark(letter) ? letter
                               : static_cast<char32_t>(utf8proc_tolower(static_cast<utf8proc_int32_t>(letter)));
}

bool is_letter(char32_t symbol) {
    return capital(symbol) != small(symbol);
}

char32_t western_letter(std::uint8_t code) {
    return western_letters()[code];
}

std::optional<std::uint8_t> western_code(char32_t letter) {
    const std::size_t code = western_letters().find(letter);
    return code != Symbols::npos ? std::optional(static_cast<std::uint8_t>(code)) : std::nullopt;
}

Symbols parts_of(char32_t letter) {
    return decomposed(letter, UTF8PROC_DECOMPOSE);
}

std::optional<Symbols> plain_form(char32_t letter) {
    for (const PlainForm& form : plain_forms) {
        if (form.letters.find(letter) != Symbols::npos) {
            return Symbols(form.plain);
        }
    }
    Symbols plain = decomposed(letter, static_cast<unsigned>(UTF8PROC_DECOMPOSE) | UTF8PROC_COMPAT);
    const bool is_raised = std::u32string_view(U"ªº¹²³").find(letter) != Symbols::npos;
    const bool is_ascii = std::all_of(plain.begin(), plain.end(), [](char32_t part) { return part < 0x80; });
    return letter >= 0x80 && is_ascii && !is_raised ? std::optional(std::move(plain)) : std::nullopt;
}

char32_t latin_twin(char32_t letter) {
    const Twins* alphabet = alphabet_of(letter);
    const std::size_t at = alphabet != nullptr ? alphabet->own.find(letter) : Symbols::npos;
    return at != Symbols::npos ? alphabet->latin[at] : 0;
}

char32_t twin_beside(char32_t latin, char32_t neighbour) {
    const Twins* alphabet = alphabet_of(neighbour);
    const std::size_t at = alphabet != nullptr ? alphabet->latin.find(latin) : Symbols::npos;
    return at != Symbols::npos ? alphabet->own[at] : 0;
}

bool has_latin_twins(char32_t letter) {
    return alphabet_of(letter) != nullptr;
}

} // namespace troupe::dubbing::letters

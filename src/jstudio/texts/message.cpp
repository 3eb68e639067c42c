#include "jstudio/texts/message.hpp"

#include "core/text/unicode.hpp"
#include "dubbing/letters/spelling.hpp"
#include "jstudio/bmg/bmg_text.hpp"
#include "jstudio/bmg/encoding.hpp"

#include <fmt/format.h>

namespace troupe::jstudio::texts {
namespace {

Symbols symbols_in(std::string_view stored, Encoding encoding) {
    Symbols symbols;
    const bool is_ascii =
        unit_size(encoding) == 1 && std::all_of(stored.begin(), stored.end(), [](unsigned char c) { return c < 0x80; });
    if (is_ascii || encoding == Encoding::windows_1252 || encoding == Encoding::unspecified) {
        for (const char byte : stored) {
            symbols += static_cast<std::uint8_t>(byte);
        }
        return symbols;
    }
    // A byte that is no character of the encoding stands for its Windows-1252 letter.
    const std::string text =
        encoding == Encoding::utf_8 ? std::string(stored) : encode(decode(stored, encoding), Encoding::utf_8);
    for (std::size_t at = 0; at < text.size();) {
        const auto byte = static_cast<std::uint8_t>(text[at]);
        symbols += next_code_point(text, at).value_or(letters::western_letter(byte));
    }
    return symbols;
}

} // namespace

bool Marked::is_seen(std::size_t at) const {
    const MessageTag* tag = tag_at(at);
    return tag != nullptr ? tag->group == 0 : symbols[at] > U' ' && symbols[at] != U'\u00A0';
}

bool Marked::ends_with_page() const {
    for (std::size_t at = symbols.size(); at-- > 0 && !is_seen(at);) {
        if (is_page_end(at)) {
            return true;
        }
    }
    return false;
}

bool is_pikmin2_text(const Bmg& bmg) {
    return has_ids(bmg) && bmg.id_form == 1 && bmg.attribute_size == 4 && bmg.encoding != Encoding::utf_16;
}

Marked from_stored(std::string_view stored, Encoding encoding) {
    Marked text;
    visit_text(
        stored, encoding, [&](std::string_view words) { text.symbols += symbols_in(words, encoding); },
        [&](const MessageTag& tag) {
            text.symbols += letters::tag_mark(text.tags.size());
            text.tags.push_back(tag);
        });
    return text;
}

std::string to_stored(const Marked& codes) {
    std::string stored;
    for (std::size_t at = 0; at < codes.symbols.size(); ++at) {
        const MessageTag* tag = codes.tag_at(at);
        stored += tag != nullptr ? stored_tag(*tag, Encoding::windows_1252)
                                 : std::string(1, static_cast<char>(codes.symbols[at]));
    }
    return stored;
}

Marked from_written(std::string_view text) {
    return from_stored(from_markup(with_joined_accents(text), Encoding::utf_8), Encoding::utf_8);
}

std::string to_written(const Marked& text) {
    std::string written;
    for (std::size_t at = 0; at < text.symbols.size(); ++at) {
        const char32_t symbol = text.symbols[at];
        if (const MessageTag* tag = text.tag_at(at)) {
            written += format_named_tag(*tag);
        } else if (symbol < 0x100 && symbol != U'\n' && symbol != U'\t' && is_control(symbol)) {
            written += fmt::format("{{x{:02x}}}", static_cast<std::uint32_t>(symbol));
        } else {
            append_utf8(written, symbol);
            written += symbol == U'{' ? "{" : "";
        }
    }
    return written;
}

std::string named_markup(const Bmg& bmg, const Message& message) {
    std::string markup;
    visit_text(
        message.text.value_or(""), bmg.text_encoding(),
        [&](std::string_view words) { markup += decode(words, bmg.text_encoding()); },
        [&](const MessageTag& tag) { markup += format_named_tag(tag); });
    return markup;
}

} // namespace troupe::jstudio::texts

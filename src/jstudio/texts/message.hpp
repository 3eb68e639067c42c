#pragma once

#include "dubbing/letters/typeface.hpp"
#include "jstudio/bmg/tags.hpp"

/// Translating BMG texts, by Pikmin 2's rules where they are Pikmin 2's.
namespace troupe::jstudio::texts {

namespace letters = dubbing::letters;
using letters::Symbols;

/// A message with its tags taken out.
struct Marked {
    Symbols symbols;
    std::vector<MessageTag> tags;

    /// Null if the symbol is no tag.
    [[nodiscard]] const MessageTag* tag_at(std::size_t at) const {
        return letters::is_tag_mark(symbols[at]) ? &tags[symbols[at] - letters::first_tag_mark] : nullptr;
    }

    [[nodiscard]] bool is_page_end(std::size_t at) const { return tag_at(at) != nullptr && tag_at(at)->is(2, 0); }

    /// A letter or a button.
    [[nodiscard]] bool is_seen(std::size_t at) const;

    /// Whether a `{page}` follows all that can be seen.
    [[nodiscard]] bool ends_with_page() const;
};

/// By the form of its IDs and attributes.
[[nodiscard]] bool is_pikmin2_text(const Bmg& bmg);

/// In Windows-1252 the symbols are the font's codes. In any other encoding they are Unicode.
[[nodiscard]] Marked from_stored(std::string_view stored, Encoding encoding);

/// With one byte for each code.
[[nodiscard]] std::string to_stored(const Marked& codes);

/// Between a sheet's text and its letters. A tag that can't be read is an Error.
[[nodiscard]] Marked from_written(std::string_view text);
[[nodiscard]] std::string to_written(const Marked& text);

/// As `to_markup`, but with the tags by name.
[[nodiscard]] std::string named_markup(const Bmg& bmg, const Message& message);

} // namespace troupe::jstudio::texts

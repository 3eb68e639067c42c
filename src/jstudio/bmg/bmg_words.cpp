#include "jstudio/bmg/bmg_words.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "jstudio/bmg/encoding.hpp"

#include <algorithm>

namespace troupe::jstudio {
namespace {

template <class Text> auto* find_words(Text& bmg) {
    const auto found = std::find_if(bmg.sections.begin(), bmg.sections.end(),
                                    [](const BmgSection& section) { return section.tag == "STR1" && section.bytes; });
    const bool fits = bmg.attribute_size >= 2 * words_a_message && unit_size(bmg.encoding) == 1;
    return found != bmg.sections.end() && fits ? &*found->bytes : nullptr;
}

std::optional<std::string_view> word_at(ByteView section, const Message& message, std::size_t which) {
    constexpr std::size_t longest = 1024;
    const std::size_t offset = message.attributes[2 * which] << 8U | message.attributes[2 * which + 1];
    const std::string_view rest = as_text(section).substr(std::min(offset, section.size()), longest);
    return rest.find('\0') != std::string_view::npos ? std::optional(before_nul(rest)) : std::nullopt;
}

} // namespace

std::vector<std::string> words_of(const Bmg& bmg, const Message& message) {
    const Bytes* section = find_words(bmg);
    std::vector<std::string> words;
    for (std::size_t which = 0; section != nullptr && which < words_a_message; ++which) {
        const std::optional<std::string_view> word = word_at(*section, message, which);
        if (!word) {
            return {};
        }
        words.push_back(decode(*word, bmg.text_encoding()));
    }
    return words;
}

void set_words(Bmg& bmg, Message& message, std::span<const std::string> words) {
    constexpr std::size_t header_size = 8;
    constexpr std::size_t alignment = 32;
    Bytes* section = find_words(bmg);
    if (section == nullptr) {
        fail("only a file with a STR1 section has \"words\"");
    }
    for (std::size_t which = 0; which < words.size(); ++which) {
        const std::string stored = encode(words[which], bmg.text_encoding());
        if (word_at(*section, message, which) == stored) {
            continue;
        }
        const auto offset = narrow<std::uint16_t>(section->size(), "the word's place in STR1");
        message.attributes[2 * which] = static_cast<std::uint8_t>(offset >> 8U);
        message.attributes[2 * which + 1] = static_cast<std::uint8_t>(offset);
        section->insert(section->end(), stored.begin(), stored.end());
        section->resize(round_up(header_size + section->size() + 1, alignment) - header_size);
    }
}

} // namespace troupe::jstudio

#include "jstudio/bmg/bmg_text.hpp"

#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "jstudio/bmg/encoding.hpp"

#include <algorithm>
#include <array>

namespace troupe::jstudio {
namespace {

constexpr char tag_opener = 0x1A;
constexpr std::size_t tag_header_size = 4; // After the opener: length, group and code.

bool opens_with(std::string_view bytes, char character, Encoding encoding) {
    const std::size_t unit = unit_size(encoding);
    return bytes.size() >= unit && bytes[unit - 1] == character && (unit == 1 || bytes[0] == 0);
}

/// The size of the tag or the unit of text that `bytes` opens with.
std::size_t piece_size(std::string_view bytes, Encoding encoding) {
    const std::size_t unit = unit_size(encoding);
    if (!opens_with(bytes, tag_opener, encoding)) {
        return std::min(unit, bytes.size());
    }
    const std::size_t size = bytes.size() > unit ? static_cast<unsigned char>(bytes[unit]) : 0;
    if (size < unit + tag_header_size || size > bytes.size()) {
        fail("a tag claims {}, but needs {} to {}", counted(size, "byte"), unit + tag_header_size, bytes.size());
    }
    return size;
}

/// The position of the first brace that opens a tag.
std::size_t find_tag(std::string_view markup) {
    std::size_t at = markup.find('{');
    while (at != std::string_view::npos && (markup.substr(at, 2) == "{{" || markup.substr(at, 2) == "{x")) {
        at = markup.find('{', at + 2);
    }
    return at;
}

} // namespace

void visit_text(std::string_view stored, Encoding encoding, const std::function<void(std::string_view)>& on_words,
                const std::function<void(const MessageTag&)>& on_tag) {
    std::size_t words = 0;
    for (std::size_t at = 0; at < stored.size();) {
        const std::size_t size = piece_size(stored.substr(at), encoding);
        if (size > unit_size(encoding)) {
            on_words(stored.substr(words, at - words));
            ByteReader in(as_bytes(stored.substr(at, size)), Endian::big);
            in.skip(unit_size(encoding) + 1);
            on_tag(MessageTag{in.u8(), in.u16(), to_bytes(in.rest())});
            words = at + size;
        }
        at += size;
    }
    on_words(stored.substr(words));
}

std::string stored_tag(const MessageTag& tag, Encoding encoding) {
    ByteWriter out(Endian::big);
    out.fill(unit_size(encoding) - 1);
    out.u8(tag_opener);
    out.u8(narrow<std::uint8_t>(unit_size(encoding) + tag_header_size + tag.arguments.size(), "the tag's length"));
    out.u8(tag.group);
    out.u16(tag.code);
    out.bytes(tag.arguments);
    return std::string(as_text(out.finish()));
}

std::size_t text_length(std::string_view bytes, Encoding encoding) {
    std::size_t length = 0;
    while (!opens_with(bytes.substr(length), '\0', encoding)) {
        if (length == bytes.size()) {
            fail("the text has no end");
        }
        length += piece_size(bytes.substr(length), encoding);
    }
    return length;
}

std::string to_markup(std::string_view stored, Encoding encoding) {
    std::string markup;
    visit_text(
        stored, encoding, [&](std::string_view words) { markup += decode(words, encoding); },
        [&](const MessageTag& tag) { markup += format_tag(tag); });
    return markup;
}

std::string from_markup(std::string_view markup, Encoding encoding) {
    ByteWriter out(Endian::big);
    for (std::size_t open = find_tag(markup); open != std::string_view::npos; open = find_tag(markup)) {
        const std::size_t close = markup.find('}', open);
        if (close == std::string_view::npos) {
            fail("{} lacks its closing brace; write {{{{ for a brace", in_quotes(markup.substr(open)));
        }
        out.text(encode(markup.substr(0, open), encoding));
        out.text(stored_tag(parse_tag(markup.substr(open + 1, close - open - 1)), encoding));
        markup.remove_prefix(close + 1);
    }
    out.text(encode(markup, encoding));

    std::string stored(as_text(out.finish()));
    if (text_length(stored + std::string(unit_size(encoding), '\0'), encoding) != stored.size()) {
        fail("the text holds a NUL, which would end it");
    }
    return stored;
}

std::string plain_text(const Bmg& bmg, const Message& message) {
    std::string line;
    const auto add_words = [&](std::string_view words) {
        for (const char c : decode(words, bmg.text_encoding())) {
            const bool is_space = c == ' ' || c == '\n';
            if (!is_space || (!line.empty() && line.back() != ' ')) {
                line += is_space ? ' ' : c;
            }
        }
    };
    visit_text(message.text.value_or(""), bmg.text_encoding(), add_words,
               [&](const MessageTag& tag) { line += button_name(tag).empty() ? "" : format_named_tag(tag); });
    return std::string(trimmed(line));
}

std::vector<std::vector<TextPart>> pages_of(const Bmg& bmg, const Message& message) {
    constexpr std::uint8_t page_group = 2;

    std::vector<std::vector<TextPart>> pages(1);
    const auto add_words = [&](std::string_view stored) {
        std::string words = decode(stored, bmg.text_encoding());
        std::replace(words.begin(), words.end(), '\n', ' ');
        std::vector<TextPart>& page = pages.back();
        if (!page.empty() && page.back().button.empty()) {
            page.back().words += words;
        } else if (const std::size_t start = page.empty() ? words.find_first_not_of(' ') : 0; start < words.size()) {
            page.push_back({.words = words.substr(start)});
        }
    };
    const auto add_tag = [&](const MessageTag& tag) {
        if (tag.group == page_group && tag.code == 0) {
            pages.emplace_back();
        } else if (!button_name(tag).empty()) {
            pages.back().push_back({.button = button_name(tag)});
        }
    };
    visit_text(message.text.value_or(""), bmg.text_encoding(), add_words, add_tag);
    std::erase_if(pages, [](const std::vector<TextPart>& page) { return page.empty(); });
    return pages;
}

bool has_ids(const Bmg& bmg) {
    return std::any_of(bmg.sections.begin(), bmg.sections.end(),
                       [](const BmgSection& section) { return section.derived && section.tag == "MID1"; });
}

std::string id_text(const Bmg& bmg, const Message& message) {
    if (!has_ids(bmg)) {
        return {};
    }
    return bmg.id_form == 1 ? fmt::format("{:04}_{:02}", message.id >> 8U, message.id & 0xFFU)
                            : std::to_string(message.id);
}

const Message* find_message(const Bmg& bmg, std::uint32_t reference) {
    const std::size_t index = reference & 0xFFFFU;
    return reference >> 16U == bmg.group && index < bmg.messages.size() ? &bmg.messages[index] : nullptr;
}

} // namespace troupe::jstudio

#include "evilengine/text/markup.hpp"

#include "core/text/names.hpp"
#include "core/text/unicode.hpp"
#include "dubbing/letters/spelling.hpp"

#include <array>

namespace troupe::evilengine::texts {
namespace {

constexpr auto long_tag_names = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"insert", "i"},
    {"newline", "n"},
    {"page_break", "pb"},
    {"color", "c"},
    {"red", "r"},
    {"green", "g"},
    {"blue", "b"},
    {"alpha", "a"},
    {"font", "f"},
    {"width", "w"},
    {"height", "h"},
    {"reset", "~"},
    {"allow_quit", "aq"},
    {"tab", "t"},
});

std::string short_name(std::string_view name) {
    std::string lower = lower_case(name);
    for (const auto& [long_name, brief] : long_tag_names) {
        if (lower == long_name) {
            return std::string(brief);
        }
    }
    return lower;
}

Tag parse_tag(std::string written) {
    std::string_view inside = trimmed(std::string_view(written).substr(1, written.size() - 2));
    const std::size_t end = std::min(inside.find_first_of(" \t\n=*+:;,"), inside.size());
    Tag tag{.name = short_name(inside.substr(0, end))};
    inside = trimmed(inside.substr(end));
    if (!inside.empty() && std::string_view("=*+:;").find(inside.front()) != std::string_view::npos) {
        tag.operation = inside.front();
        inside = trimmed(inside.substr(1));
    }
    tag.value = tag.name == "~" ? short_name(inside) : std::string(inside);
    tag.written = std::move(written);
    return tag;
}

/// The length of the tag that `text` opens with, or 0.
std::size_t tag_length(std::string_view text) {
    constexpr std::size_t longest = 1024;
    if (text.front() != '{') {
        return 0;
    }
    text = text.substr(0, longest);
    const std::size_t close = text.find('}');
    const bool is_reopened = text.find('{', 1) < std::min(text.find_first_of("=*+:"), close);
    return close == std::string_view::npos || is_reopened ? 0 : close + 1;
}

void add_tag(Markup& markup, std::string written) {
    markup.symbols += letters::tag_mark(markup.tags.size());
    markup.tags.push_back(parse_tag(std::move(written)));
}

} // namespace

std::string_view Tag::argument() const {
    return trimmed(std::string_view(value).substr(0, value.find(';')));
}

AssetId Tag::inserted() const {
    if (name == "ih") {
        return static_cast<AssetId>(parse_integer("0x" + value).value_or(0));
    }
    return name == "i" ? asset_id(value) : 0;
}

Markup from_stored(std::string_view bytes, Game game) {
    Markup markup;
    markup.symbols.reserve(bytes.size());
    for (std::size_t at = 0; at < bytes.size();) {
        if (const std::size_t length = tag_length(bytes.substr(at)); length > 0) {
            add_tag(markup, from_windows_1252(bytes.substr(at, length)));
            at += length;
            continue;
        }
        char32_t code = static_cast<std::uint8_t>(bytes[at++]);
        if (code >= 0x80 && has_two_byte_codes(game) && at < bytes.size()) {
            code = (code & 0x7FU) << 7U | (static_cast<std::uint8_t>(bytes[at++]) & 0x7FU);
        }
        markup.symbols += code;
    }
    return markup;
}

std::string to_stored(const Markup& codes, Game game) {
    std::string bytes;
    for (const char32_t code : codes.symbols) {
        if (letters::is_tag_mark(code)) {
            bytes += to_windows_1252(codes.tags[code - letters::first_tag_mark].written);
        } else if (code >= 0x80 && has_two_byte_codes(game)) {
            bytes += {static_cast<char>(0x80U | code >> 7U), static_cast<char>(0x80U | (code & 0x7FU))};
        } else if (code != 0) {
            bytes += static_cast<char>(code);
        }
    }
    return bytes;
}

Markup from_written(std::string_view text) {
    Markup markup;
    markup.symbols.reserve(text.size());
    for (std::size_t at = 0; at < text.size();) {
        const std::string_view tag = text.substr(at, tag_length(text.substr(at)));
        const std::optional<Bytes> raw = tag.size() == 5 && tag[1] == 'x' ? from_hex(tag.substr(2, 2)) : std::nullopt;
        if (tag.empty()) {
            markup.symbols += next_code_point(text, at).value_or(0xFFFD);
        } else if (raw && raw->size() == 1) {
            markup.symbols += letters::western_letter(raw->front());
        } else {
            add_tag(markup, std::string(tag));
        }
        at += tag.size();
    }
    return markup;
}

std::string to_written(const Markup& markup) {
    std::string text;
    for (const char32_t symbol : markup.symbols) {
        if (letters::is_tag_mark(symbol)) {
            text += markup.tags[symbol - letters::first_tag_mark].written;
        } else if (symbol >= U' ' && symbol < 0x7F) {
            text += static_cast<char>(symbol);
        } else if (symbol < 0x100 && symbol != U'\n' && symbol != U'\t' && is_control(symbol)) {
            text += fmt::format("{{x{:02X}}}", static_cast<std::uint32_t>(symbol));
        } else {
            append_utf8(text, symbol);
        }
    }
    return text;
}

} // namespace troupe::evilengine::texts

#include "jstudio/bmg/tags.hpp"

#include "core/text/names.hpp"

#include <array>

namespace troupe::jstudio {
namespace {

/// A tag with no argument, with one number, or with one of some words.
struct TagName {
    std::string_view name;
    std::uint8_t group;
    std::uint16_t code;
    std::size_t bytes = 0;
    std::string_view words{}; ///< Between spaces: the names of the values from `first_word` on.
    unsigned first_word = 0;
    bool is_signed = false;
};

constexpr auto tag_names = std::to_array<TagName>({
    {"button", 0, 0, 1, "A B C X Y Z L R Stick Start Pad"},
    {"page", 2, 0},
    {"delay", 2, 1, 1, "normal", 0xFF},
    {"effect", 2, 2, 1, "swing swell hop"},
    {"color", 255, 0, 1},
    {"size", 255, 1, 2},
    {"spacing", 3, 0, 0, "normal"},
    {"spacing", 3, 1, 1, "", 0, true},
    {"pitch", 3, 2, 0, "normal"},
    {"pitch", 3, 3, 1, "", 0, true},
    {"height", 3, 4, 0, "normal"},
    {"height", 3, 5, 2},
    {"width", 3, 6, 0, "normal"},
    {"width", 3, 7, 2},
});

std::vector<std::string_view> words_of_name(const TagName& name) {
    return name.words.empty() ? std::vector<std::string_view>() : split(name.words, ' ');
}

std::optional<MessageTag> tag_called(const TagName& name, std::string_view word) {
    if (name.bytes == 0) {
        return equal_ignoring_case(word, name.words) ? std::optional(MessageTag{name.group, name.code}) : std::nullopt;
    }
    const std::vector<std::string_view> words = words_of_name(name);
    const auto found = std::find_if(words.begin(), words.end(),
                                    [&](std::string_view each) { return equal_ignoring_case(each, word); });
    const std::optional<std::int64_t> value =
        found != words.end() ? name.first_word + (found - words.begin()) : parse_integer(word);
    if (!value) {
        return std::nullopt;
    }
    const std::string what = name.name == "color" ? "the colour" : fmt::format("the {}", name.name);
    if (name.bytes == 2) {
        const auto number = narrow<std::uint16_t>(*value, what);
        return MessageTag{
            name.group, name.code, {static_cast<std::uint8_t>(number >> 8U), static_cast<std::uint8_t>(number)}};
    }
    const auto byte = name.is_signed ? static_cast<std::uint8_t>(narrow<std::int8_t>(*value, what))
                                     : narrow<std::uint8_t>(*value, what);
    return MessageTag{name.group, name.code, {byte}};
}

} // namespace

std::string format_tag(const MessageTag& tag) {
    if (tag.is(255, 0) && tag.arguments.size() == 1) {
        return fmt::format("{{color {}}}", tag.arguments.front());
    }
    return fmt::format("{{tag {} {}{}{}}}", tag.group, tag.code, tag.arguments.empty() ? "" : " ",
                       to_hex(tag.arguments));
}

std::string format_named_tag(const MessageTag& tag) {
    const auto* name = std::find_if(tag_names.begin(), tag_names.end(), [&](const TagName& each) {
        return tag.is(each.group, each.code) && tag.arguments.size() == each.bytes;
    });
    if (name == tag_names.end()) {
        return format_tag(tag);
    }
    if (name->bytes == 0) {
        return fmt::format("{{{}{}{}}}", name->name, name->words.empty() ? "" : " ", name->words);
    }
    const unsigned value = name->bytes == 2 ? tag.arguments[0] * 256U + tag.arguments[1] : tag.arguments[0];
    if (const std::vector<std::string_view> words = words_of_name(*name); value - name->first_word < words.size()) {
        return fmt::format("{{{} {}}}", name->name, words[value - name->first_word]);
    }
    return fmt::format("{{{} {}}}", name->name, static_cast<int>(value) - (name->is_signed && value >= 128 ? 256 : 0));
}

MessageTag parse_tag(std::string_view inside) {
    std::vector<std::string_view> words = split(trimmed(inside), ' ');
    std::erase(words, std::string_view());
    for (const TagName& name : tag_names) {
        if (!words.empty() && words.size() <= 2 && equal_ignoring_case(words[0], name.name)) {
            if (std::optional<MessageTag> tag = tag_called(name, words.size() == 2 ? words[1] : "")) {
                return *std::move(tag);
            }
        }
    }
    const auto number = [&](std::size_t i) { return i < words.size() ? parse_integer(words[i]) : std::nullopt; };
    const std::optional<Bytes> arguments = words.size() == 4 ? from_hex(words[3]) : Bytes{};
    if (!number(1) || !number(2) || words[0] != "tag" || words.size() > 4 || !arguments) {
        fail("{} is neither a tag such as {{page}}, {{button A}} or {{color 1}}, nor {{tag GROUP CODE HEX}}; write "
             "{{{{ for a brace",
             in_quotes(inside));
    }
    return {narrow<std::uint8_t>(*number(1), "the tag's group"), narrow<std::uint16_t>(*number(2), "the tag's code"),
            *arguments};
}

std::string_view button_name(const MessageTag& tag) {
    const std::vector<std::string_view> names = words_of_name(tag_names.front());
    return tag.is(0, 0) && tag.arguments.size() == 1 && tag.arguments[0] < names.size() ? names[tag.arguments[0]] : "";
}

} // namespace troupe::jstudio

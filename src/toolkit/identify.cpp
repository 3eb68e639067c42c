#include "toolkit/identify.hpp"

#include "core/paths.hpp"
#include "core/text/lists.hpp"
#include "core/text/unicode.hpp"
#include "toolkit/catalogue.hpp"
#include "toolkit/foreign.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::toolkit {
namespace {

template <class Predicate> std::string_view first_format(Predicate accepts) {
    for (const Engine* engine : all_engines()) {
        const auto found = std::find_if(engine->formats.begin(), engine->formats.end(), accepts);
        if (found != engine->formats.end()) {
            return found->name;
        }
    }
    return {};
}

bool opens_like_json(const File& file) {
    const std::string head = decode_text(file.head(1024));
    const std::string_view start = trimmed(head);
    return file.size() <= limits::text_bytes &&
           (start.starts_with('{') || start.starts_with("//") || start.starts_with("/*"));
}

/// The format in `"schema": "troupe.<format>/N"`. It is found without parsing, so that the engine's own reader
/// reports a mistake elsewhere in the file.
std::string format_in_schema(std::string_view text) {
    constexpr std::string_view key = "\"schema\"";
    constexpr std::string_view prefix = "\"troupe.";
    for (std::size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + 1)) {
        std::string_view value = text.substr(at + key.size(), 200);
        value.remove_prefix(std::min(value.find_first_not_of(": \t\n"), value.size()));
        if (value.starts_with(prefix)) {
            value.remove_prefix(prefix.size());
            return std::string(value.substr(0, value.find_first_of("\\/\"")));
        }
    }
    return {};
}

bool content_matches(const Format& format, const File& file) {
    try {
        return format.matches != nullptr && format.matches(file);
    } catch (const Error&) {
        return false;
    }
}

} // namespace

Input identify_by_content(const File& given) {
    Input input{given};
    const File file = given.with_reading(nullptr); // A file that is only looked at gets no warning.
    if (opens_like_json(file)) {
        const std::string name = format_in_schema(read_text(file));
        input.format = first_format([&](const Format& format) { return format.name == name; });
        input.is_json = !input.format.empty();
    }
    if (input.format.empty() && !foreign_content(file)) {
        input.format = first_format([&](const Format& format) { return content_matches(format, file); });
    }
    return input;
}

Input identify(const File& file) {
    Input input = identify_by_content(file);
    const std::string extension = extension_of(file.path());
    if (input.format.empty() && extension != "json" && !foreign_content(file)) {
        input.format = first_format([&](const Format& format) { return lists(format.extensions, extension); });
    }
    return input;
}

bool is_archive(const File& file) {
    const Input input = identify(file);
    return !input.format.empty() && !input.is_json && format_named(input.format).container != nullptr;
}

void fail_unknown(const File& file) {
    if (file.size() == 0) {
        fail("{}: the file is empty", file.path());
    }
    for (const std::optional<std::string>& cause : {foreign_content(file), foreign_extension(file)}) {
        if (cause) {
            fail("{}: {}", file.path(), *cause);
        }
    }
    if (extension_of(file.path()) != "json" && !opens_like_json(file)) {
        fail("{}: not a format that troupe knows; it starts with {}", file.path(), to_hex(file.head(8)));
    }
    const Json json = read_json(file); // A mistake in the syntax is the likeliest cause.
    std::vector<std::string> schemas;
    for (const Engine* engine : engines()) {
        for (const Format& format : engine->formats) {
            schemas.push_back(fmt::format("troupe.{}/1", format.name));
        }
    }
    if (json.contains("schema") && json["schema"].is_string()) {
        const auto schema = json["schema"].get<std::string>();
        fail("{}: /schema: troupe reads no {} document{}", file.path(), in_quotes(schema),
             did_you_mean(schema, schemas));
    }
    fail(R"({}: has no "schema" key to say what it holds, such as "schema": "troupe.jaw/1")", file.path());
}

} // namespace troupe::toolkit

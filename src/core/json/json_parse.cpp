#include "core/fail.hpp"
#include "core/json/json.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "troupe/core/limits.hpp"

#include <set>

namespace troupe {
namespace {

/// The position just after the string or comment that opens at `at`, or `at` if none does.
std::size_t skip_string_or_comment(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with('"')) {
        for (++at; at < text.size() && text[at] != '"'; ++at) {
            at += text[at] == '\\' ? 1U : 0U;
        }
        return at + 1;
    }
    if (rest.starts_with("//")) {
        return std::min(text.find('\n', at), text.size());
    }
    return rest.starts_with("/*") ? std::min(text.find("*/", at + 2), text.size()) + 2 : at;
}

/// Blanks each comma between a last value and its closing bracket, which keeps every line and column in place.
void blank_trailing_commas(std::string& text) {
    std::size_t last = 0;
    char before_last = '[';
    for (std::size_t at = 0; at < text.size();) {
        const char c = text[at];
        if ((c == ']' || c == '}') && text[last] == ',' && before_last != '[' && before_last != '{') {
            text[last] = ' ';
        }
        const std::size_t next = c == '"' || c == '/' ? skip_string_or_comment(text, at) : at;
        if (c != ' ' && c != '\n' && c != '\t' && c != '/') {
            before_last = text[last];
            last = at;
        }
        at = std::max(next, at + 1);
    }
}

/// The parser's complaint, in a modder's words. `rest` is the text from where it stopped.
std::string plain_cause(std::string_view cause, std::string_view rest) {
    if (rest.starts_with("\xE2\x80")) {
        return "a typographic quote or dash; JSON needs the plain \" and -";
    }
    if (cause.starts_with("invalid literal")) {
        return fmt::format("{} doesn't belong here; text and keys need double quotes",
                           in_quotes(rest.substr(0, std::clamp<std::size_t>(rest.find_first_of(" ,:]}\n"), 1, 20))));
    }
    return printable(cause.substr(0, cause.find("; last read")));
}

/// Builds the tree from the parser's events, within the limits, and notices repeated keys.
class TreeBuilder {
public:
    explicit TreeBuilder(std::string_view text) : text_(text) {}

    bool null() { return add(nullptr); }
    bool boolean(bool value) { return add(value); }
    bool number_integer(std::int64_t value) { return add(value); }
    bool number_unsigned(std::uint64_t value) { return add(value); }
    bool number_float(float value, const std::string& /*spelling*/) { return add(value); }
    bool string(std::string& value) { return add(std::move(value)); }
    static bool binary(Json::binary_t& /*value*/) { return false; }

    bool start_array(std::size_t /*size*/) { return open(true); }
    bool start_object(std::size_t /*size*/) { return open(false); }

    bool key(std::string& name) {
        Level& level = levels_.back();
        if (!level.seen.insert(name).second) {
            fail("{}the key {} stands twice; keep one", place(), in_quotes(name));
        }
        check_limit(level.seen.size(), limits::json_keys, "keys in one object");
        level.keys.push_back(std::move(name));
        return true;
    }

    bool end_array() {
        Json array(std::move(levels_.back().values));
        levels_.pop_back();
        return add(std::move(array));
    }

    bool end_object() {
        Level& level = levels_.back();
        Json::object_t members;
        members.reserve(level.keys.size());
        for (std::size_t i = 0; i < level.keys.size(); ++i) {
            members.emplace_back(std::move(level.keys[i]), std::move(level.values[i]));
        }
        levels_.pop_back();
        return add(std::move(members));
    }

    [[nodiscard]] bool parse_error(std::size_t position, const std::string& /*token*/,
                                   const Json::exception& error) const {
        const std::string_view before = text_.substr(0, position > 0 ? position - 1 : 0);
        const std::string_view message = error.what();
        const std::size_t dash = message.find(" - ");
        const std::string_view cause = message.substr(dash != std::string::npos ? dash + 3 : message.find("] ") + 2);
        const std::string_view rest = text_.substr(before.size());
        fail("line {}, column {}: {}", std::count(before.begin(), before.end(), '\n') + 1,
             display_width(before.substr(before.rfind('\n') + 1)) + 1, plain_cause(cause, rest));
    }

    Json finish() { return std::move(levels_.front().values.front()); }

private:
    struct Level {
        bool is_array = true;
        Json::array_t values;
        std::vector<std::string> keys;
        std::set<std::string> seen;
    };

    bool add(Json value) {
        check_limit(++count_, limits::json_values, "JSON values");
        levels_.back().values.push_back(std::move(value));
        return true;
    }

    bool open(bool is_array) {
        check_limit(levels_.size(), limits::nesting, "levels of nesting");
        levels_.push_back({.is_array = is_array});
        return true;
    }

    /// The pointer to the innermost open object, as the start of a message.
    [[nodiscard]] std::string place() const {
        std::string pointer;
        for (std::size_t i = 1; i + 1 < levels_.size(); ++i) {
            pointer += '/' + (levels_[i].is_array ? std::to_string(levels_[i].values.size()) : levels_[i].keys.back());
        }
        return pointer.empty() ? pointer : printable(pointer) + ": ";
    }

    std::string_view text_;
    std::vector<Level> levels_{1};
    std::size_t count_ = 0;
};

} // namespace

Json parse_json(std::string_view text) {
    std::string cleaned(text);
    blank_trailing_commas(cleaned);
    TreeBuilder builder(cleaned);
    Json::sax_parse(cleaned, &builder, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    return builder.finish();
}

Json read_json(const File& file) {
    return within(file.path(), [&] { return parse_json(read_text(file)); });
}

} // namespace troupe

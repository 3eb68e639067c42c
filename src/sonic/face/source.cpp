#include "sonic/face/source.hpp"

#include "core/findings.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/face/table.hpp"
#include "sonic/rules.hpp"

#include <algorithm>
#include <map>

namespace troupe::sonic {
namespace {

struct Token {
    enum class Kind { word, string, symbol };

    Kind kind;
    std::string text; ///< A string's is its value.
    int line;

    [[nodiscard]] bool is(std::string_view symbol) const { return kind == Kind::symbol && text == symbol; }
    [[nodiscard]] int nesting() const { return static_cast<int>(is("(")) - static_cast<int>(is(")")); }
};

/// As much of C++'s lexer as it takes to tell code from comments and literals.
class Lexer {
public:
    explicit Lexer(std::string_view source) : rest_(source) {}

    std::optional<Token> next() {
        skip_blanks();
        if (rest_.empty()) {
            return std::nullopt;
        }
        const int line = line_;
        if (rest_.front() == '"') {
            return Token{Token::Kind::string, quoted(), line};
        }
        if (rest_.front() == '\'') {
            (void)quoted();
            return Token{Token::Kind::symbol, "'", line};
        }
        if (!in_word(rest_.front())) {
            return Token{Token::Kind::symbol, std::string(take(1)), line};
        }
        const std::string_view text = word();
        if (rest_.starts_with('"') && (text == "R" || text == "u8R")) {
            return Token{Token::Kind::string, raw_string(), line};
        }
        return Token{Token::Kind::word, std::string(text), line};
    }

    /// Whether an opening parenthesis comes next.
    bool at_call() {
        skip_blanks();
        return rest_.starts_with('(');
    }

    void skip_call() {
        int depth = 0;
        while (const std::optional<Token> token = next()) {
            depth += token->nesting();
            if (depth == 0) {
                return;
            }
        }
    }

private:
    static bool in_word(char c) { return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        line_ += static_cast<int>(std::count(taken.begin(), taken.end(), '\n'));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// What stands before `end`, or all that is left.
    std::string_view take_through(std::string_view end) {
        const std::string_view taken = take(rest_.find(end));
        take(end.size());
        return taken;
    }

    void skip_blanks() {
        while (!rest_.empty()) {
            if (rest_.starts_with("//")) {
                while (take_through("\n").ends_with('\\')) {
                    // A backslash carries the comment on to the next line.
                }
            } else if (rest_.starts_with("/*")) {
                take(2);
                take_through("*/");
            } else if (static_cast<unsigned char>(rest_.front()) <= ' ' || rest_.front() == '\\') {
                take(1);
            } else {
                return;
            }
        }
    }

    /// An identifier, or a number with its digit separators.
    std::string_view word() {
        const bool number = is_digit(rest_.front());
        const auto ends = [&](char c) { return !in_word(c) && !(number && c == '\''); };
        return take(static_cast<std::size_t>(std::find_if(rest_.begin(), rest_.end(), ends) - rest_.begin()));
    }

    std::string raw_string() {
        constexpr std::size_t longest_delimiter = 16;
        take(1);
        const std::string delimiter(take_through("(").substr(0, longest_delimiter));
        return std::string(take_through(")" + delimiter + '"'));
    }

    /// One that is never closed ends with its line.
    std::string quoted() {
        const char quote = take(1).front();
        std::string value;
        while (!rest_.empty() && rest_.front() != '\n') {
            const char c = take(1).front();
            if (c == quote) {
                break;
            }
            value += c == '\\' ? escape() : std::string(1, c);
        }
        return value;
    }

    std::string escape() {
        constexpr std::string_view names = "abfnrtv";
        constexpr std::string_view values = "\a\b\f\n\r\t\v";
        if (rest_.starts_with('x')) {
            take(1);
            return {byte_in("0123456789abcdef", rest_.size())};
        }
        if (!rest_.empty() && rest_.front() >= '0' && rest_.front() <= '7') {
            return {byte_in("01234567", 3)};
        }
        const std::string_view c = take(1);
        if (c.empty() || c == "\n") {
            return {};
        }
        return {names.find(c) != std::string_view::npos ? values[names.find(c)] : c.front()};
    }

    char byte_in(std::string_view digits, std::size_t most) {
        std::size_t value = 0;
        for (; most > 0 && !rest_.empty(); --most) {
            const std::size_t digit = digits.find(lower_case(rest_.substr(0, 1)));
            if (digit == std::string_view::npos) {
                break;
            }
            value = value * digits.size() + digit;
            take(1);
        }
        return static_cast<char>(value);
    }

    std::string_view rest_;
    int line_ = 1;
};

/// Reads one call's arguments, from after its opening parenthesis. Returns its target, and adds its literals.
std::string read_arguments(Lexer& lexer, std::vector<SourceCall>& literals) {
    constexpr std::size_t longest_target = 200;
    std::string target;
    bool in_target = true;
    bool after_string = false;
    int depth = 0;
    while (const std::optional<Token> token = lexer.next()) {
        depth += token->nesting();
        if (token->is(";") || depth < 0) {
            break;
        }
        if (in_target) {
            in_target = !token->is(",") || depth > 0;
            target += in_target && target.size() < longest_target ? token->text : "";
        } else if (token->kind == Token::Kind::string) {
            if (!after_string) {
                literals.push_back({.line = token->line, .target = target});
            }
            literals.back().string += token->text;
        } else if (token->kind == Token::Kind::word && lexer.at_call()) {
            lexer.skip_call(); // What it passes to another function is no face string.
        }
        after_string = token->kind == Token::Kind::string;
    }
    return target;
}

std::optional<Character> character_named(std::string_view target) {
    constexpr auto other_names = std::to_array<Named<Character>>({
        {Character::tails, "miles"},
        {Character::gamma, "e102"},
    });
    if (const auto* character = find_named(characters(), target)) {
        return character->value;
    }
    const auto* other = find_named(other_names, target);
    return other != nullptr ? std::optional(other->value) : std::nullopt;
}

} // namespace

std::vector<SourceCall> find_face_calls(std::string_view source) {
    std::vector<SourceCall> found;
    std::map<std::string, std::size_t> literals_before_last_call; // By target.
    Lexer lexer(source);
    bool after_name = false;
    while (const std::optional<Token> token = lexer.next()) {
        if (after_name && token->is("(")) {
            const std::size_t before = found.size();
            literals_before_last_call[read_arguments(lexer, found)] = before;
        }
        after_name = token->kind == Token::Kind::word && (token->text == "EV_SetFace" || token->text == "EV_ClrFace");
    }
    for (std::size_t i = 0; i < found.size(); ++i) {
        found[i].character = character_named(found[i].target);
        found[i].followed = i < literals_before_last_call[found[i].target];
    }
    return found;
}

Findings check(std::span<const SourceCall> calls_found, Character usual, const FaceTable& table) {
    Findings findings;
    for (const SourceCall& call : calls_found) {
        Findings found = check_string(call.string, call.character.value_or(usual), table);
        if (call.followed) {
            std::erase_if(found, [](const Finding& finding) { return finding.code == rules::no_reset.code; });
        }
        add_at(findings, std::move(found), {.line = call.line});
    }
    return findings;
}

} // namespace troupe::sonic

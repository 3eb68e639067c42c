#include "jstudio/pikmin2/words.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "jstudio/bmg/encoding.hpp"

#include <cmath>

namespace troupe::jstudio::pikmin2 {
namespace {

/// The game's longest has less than 100 KB.
constexpr std::uint64_t longest_game_text = 2U << 20U;

} // namespace

std::string bytes_of_text(ByteView bytes) {
    check_limit(bytes.size(), longest_game_text, "bytes of text");
    const std::string_view raw = as_text(bytes);
    const bool is_wide = raw.substr(0, 64).find('\0') != std::string_view::npos || raw.starts_with("\xFF\xFE") ||
                         raw.starts_with("\xFE\xFF");
    return is_wide ? decode_text(bytes) : std::string(raw);
}

std::string bytes_of_text(const File& file) {
    check_limit(file.size(), longest_game_text, "bytes of text");
    return bytes_of_text(file.read());
}

Words::Words(std::string_view text, Braces braces)
    : text_(text), braces_(braces), at_(text.starts_with("\xEF\xBB\xBF") ? 3 : 0) {}

bool Words::separates(char c) const {
    return static_cast<unsigned char>(c) <= ' ' || (braces_ == Braces::separate && (c == '{' || c == '}'));
}

bool Words::at_end() {
    for (bool in_comment = false; at_ < text_.size(); ++at_) {
        const char c = text_[at_];
        in_comment = (in_comment || c == '#') && c != '\n' && c != '\r';
        if (!in_comment && !separates(c)) {
            return false;
        }
        line_ += c == '\n' || (c == '\r' && !text_.substr(at_).starts_with("\r\n")) ? 1 : 0;
    }
    return true;
}

std::string_view Words::next() {
    if (at_end()) {
        fail("line {}: the file ends in the middle of an entry", line_);
    }
    const std::size_t start = at_;
    while (at_ < text_.size() && !separates(text_[at_]) && text_[at_] != '#') {
        ++at_;
    }
    return text_.substr(start, at_ - start);
}

void Words::expect(std::string_view wanted) {
    if (const std::string_view word = next(); word != wanted) {
        fail("line {}: expected \"{}\", but found {}", line_, wanted, in_quotes(text_of(word)));
    }
}

float Words::number() {
    const std::string_view word = next();
    const std::optional<double> value = parse_number(word);
    if (!value || std::abs(*value) > 1e9) {
        fail("line {}: expected a number, but found {}", line_, in_quotes(text_of(word)));
    }
    return static_cast<float>(*value);
}

std::uint32_t Words::count() {
    return static_cast<std::uint32_t>(std::abs(number()));
}

std::string Words::text_of(std::string_view word) {
    return is_utf8(word) ? std::string(word) : decode(word);
}

} // namespace troupe::jstudio::pikmin2

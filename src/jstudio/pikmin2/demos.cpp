#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "jstudio/bmg/encoding.hpp"
#include "jstudio/player/origin.hpp"

namespace troupe::jstudio {
namespace {

/// The game's own file is Shift-JIS, but an editor may have saved it as Unicode.
std::string demo_text(ByteView bytes) {
    const std::string_view raw = as_text(bytes);
    if (is_utf8(raw) || raw.find('\0') != std::string_view::npos || raw.starts_with("\xEF\xBB\xBF")) {
        return decode_text(bytes);
    }
    std::string text;
    for (std::size_t at = 0; at < raw.size();) {
        const std::size_t end = std::min(raw.find('{', at), raw.size());
        // A brace that stands alone is syntax; after a lead byte it is half of a character.
        const bool in_character = end < raw.size() && end > at && static_cast<unsigned char>(raw[end - 1]) >= 0x81;
        text +=
            decode(raw.substr(at, end - at + (in_character ? 1 : 0))) + (in_character || end == raw.size() ? "" : "{");
        at = end + 1;
    }
    return decode_text(as_bytes(text));
}

/// The words of the file, without its comments.
class Words {
public:
    explicit Words(std::string text) : text_(std::move(text)) {}

    bool at_end() {
        for (bool in_comment = false; at_ < text_.size(); ++at_) {
            in_comment = (in_comment || text_[at_] == '#') && text_[at_] != '\n';
            if (!in_comment && static_cast<unsigned char>(text_[at_]) > ' ') {
                return false;
            }
            line_ += text_[at_] == '\n' ? 1 : 0;
        }
        return true;
    }

    std::string next() {
        if (at_end()) {
            fail("line {}: the file ends in the middle of an entry", line_);
        }
        const std::size_t start = std::exchange(at_, std::min(text_.find_first_of(" \t\n#", at_), text_.size()));
        return text_.substr(start, at_ - start);
    }

    void expect(std::string_view wanted) {
        if (const std::string word = next(); word != wanted) {
            fail("line {}: expected \"{}\", but found {}", line_, wanted, in_quotes(word));
        }
    }

    float number() {
        const std::string word = next();
        const std::optional<double> value = parse_number(word);
        if (!value || std::abs(*value) > 1e9) {
            fail("line {}: expected a number, but found {}", line_, in_quotes(word));
        }
        return static_cast<float>(*value);
    }

private:
    std::string text_;
    std::size_t at_ = 0;
    std::size_t line_ = 1;
};

Demo read_demo(Words& words) {
    Demo demo;
    words.expect("{");
    words.next(); // The version.
    words.expect("{");
    std::string* field = nullptr;
    for (std::string word = words.next(); word != "end"; word = words.next()) {
        if (word == "folder" || word == "demo_name") {
            field = word == "folder" ? &demo.folder : &demo.name;
        } else if (field != nullptr) {
            *field += (field->empty() ? "" : " ") + word;
        }
    }
    words.expect("}");
    demo.position_flag = static_cast<std::uint32_t>(std::abs(words.number()));
    demo.origin = {words.number(), words.number(), words.number(), words.number()};
    // Flags follow, which mean nothing to playback, and the map comes last.
    for (std::string word = words.next(); word != "}"; word = words.next()) {
        demo.map = word;
    }
    return demo;
}

} // namespace

bool is_demo_list(const File& file) {
    constexpr std::size_t first_entry_size = 1024;
    Bytes head = file.head(first_entry_size);
    std::erase(head, 0); // UTF-16
    const std::string_view text = as_text(head);
    return text.find("{v0.") != std::string_view::npos && text.find("demo_name") != std::string_view::npos;
}

std::vector<Demo> read_demos(const File& file) {
    return within(file.path(), [&] {
        check_limit(file.size(), limits::text_bytes, "bytes of text");
        Words words(demo_text(file.read()));
        const float count = words.number();
        std::vector<Demo> demos;
        while (static_cast<double>(demos.size()) < count) {
            demos.push_back(read_demo(words));
        }
        return demos;
    });
}

} // namespace troupe::jstudio

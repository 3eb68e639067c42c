#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"
#include "core/text/names.hpp"
#include "core/text/unicode.hpp"
#include "jstudio/bmg/encoding.hpp"
#include "jstudio/player/origin.hpp"
#include "jstudio/rules.hpp"

#include <set>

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

    [[nodiscard]] int line() const { return static_cast<int>(line_); }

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
            demo.line = word == "folder" ? words.line() : demo.line;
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

std::vector<Demo> read_counted(Words& words) {
    const float count = words.number();
    std::vector<Demo> demos;
    while (static_cast<double>(demos.size()) < count) {
        if (words.at_end()) {
            fail("the number at the top is {}, but it has {}", count, counted(demos.size(), "entry", "entries"));
        }
        demos.push_back(read_demo(words));
    }
    return demos;
}

Words words_of(const File& file) {
    check_limit(file.size(), limits::text_bytes, "bytes of text");
    return Words(demo_text(file.read()));
}

/// A mod holds only the scenes that it changes. So an entry without one is a fault only if most entries have theirs.
void check_folders(Findings& findings, const File& list, std::span<const Demo> demos,
                   std::span<const std::string> given, const FileStore& files) {
    std::set<std::string> present;
    std::transform(given.begin(), given.end(), std::inserter(present, present.end()), lower_case);
    std::vector<const Demo*> lacking;
    for (const Demo& demo : demos) {
        const std::optional<std::string> path = path_inside(folder_of(list.path()), demo.folder + "/demo.szs");
        if (!present.contains(lower_case(demo.folder)) && !(path && files.find(*path))) {
            lacking.push_back(&demo);
        }
    }
    constexpr std::size_t few = 4;
    if (lacking.size() == demos.size() || lacking.size() > std::max(few, demos.size() / 10)) {
        if (!lacking.empty()) {
            findings.push_back(rules::unchecked_folders.in(
                {list.path()}, "the folders of {} of the {} entries aren't here, so they weren't checked",
                lacking.size(), demos.size()));
        }
        return;
    }
    for (const Demo* demo : lacking) {
        findings.push_back(rules::missing_scene.in(
            {.file = list.path(), .line = demo->line}, "there is no {}, so the game can't load this scene{}",
            in_quotes(demo->folder + "/demo.szs"), did_you_mean(demo->folder, given)));
    }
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
        Words words = words_of(file);
        return read_counted(words);
    });
}

std::string folder_name_of(std::string path) {
    while (equal_ignoring_case(stem_of(path), "demo") && !folder_of(path).empty() && folder_of(path) != path) {
        path = folder_of(path);
    }
    return stem_of(path);
}

Findings check_demos(const File& file, std::span<const std::string> scenes, const FileStore& files) {
    Words words = words_of(file);
    std::vector<Demo> demos = read_counted(words);
    const std::size_t count = demos.size();
    while (!words.at_end()) {
        demos.push_back(read_demo(words));
    }
    Findings findings;
    if (demos.size() > count) {
        findings.push_back(rules::demo_count.in({.file = file.path(), .line = demos[count].line},
                                                "the number at the top is {}, but there are {} entries, so the game "
                                                "never reads the entries from {} on",
                                                count, demos.size(), in_quotes(demos[count].folder)));
    }

    std::vector<std::string> given(scenes.size());
    std::transform(scenes.begin(), scenes.end(), given.begin(), folder_name_of);
    check_folders(findings, file, demos, given, files);

    std::vector<std::string> listed;
    std::set<std::string> known;
    for (const Demo& demo : demos) {
        if (known.insert(lower_case(demo.folder)).second) {
            listed.push_back(demo.folder);
        }
    }
    for (std::size_t i = 0; i < scenes.size(); ++i) {
        if (!known.contains(lower_case(given[i])) && !equal_ignoring_case(given[i], "demo")) {
            findings.push_back(rules::unlisted_scene.in(
                {scenes[i]}, "{} has no entry for the folder {}, so the game never plays it{}",
                name_of_file(file.path()), in_quotes(given[i]), did_you_mean(given[i], listed)));
        }
    }
    return findings;
}

} // namespace troupe::jstudio

#include "jstudio/pikmin2/demos.hpp"

#include "core/bytes/bits.hpp"
#include "core/paths.hpp"
#include "core/text/unicode.hpp"
#include "jstudio/bmg/encoding.hpp"
#include "jstudio/pikmin2/words.hpp"
#include "jstudio/player/origin.hpp"
#include "troupe/core/limits.hpp"

#include <cmath>

namespace troupe::jstudio {
namespace {

using pikmin2::Words;

constexpr std::string_view new_entry = "{\n\t{v0.5}\n\t{\n\t\tfolder \t-\n\t\tdemo_name \t-\n\t\tend\n\t}\n"
                                       "\t2 \t# position flag\n\t0 0 0 \t# origin\n\t0 \t# yaw\n\t0 \t# skip flags\n"
                                       "\t0 0 \t# draw flags, fade flags\n\t0 \t# message pause count\n\t-\n}\n";

constexpr auto demo_texts =
    std::to_array<Named<std::string Demo::*>>({{&Demo::folder, "folder"}, {&Demo::name, "name"}, {&Demo::map, "map"}});
constexpr std::array origin_parts{&Origin::x, &Origin::y, &Origin::z, &Origin::yaw};

/// The position flag stands before the origin, and the others after it.
constexpr auto demo_flags = std::to_array<Named<std::uint32_t Demo::*>>({{&Demo::position_flag, "position_flag"},
                                                                         {&Demo::skip_flags, "skip_flags"},
                                                                         {&Demo::draw_flags, "draw_flags"},
                                                                         {&Demo::fade_flags, "fade_flags"},
                                                                         {&Demo::message_pauses, "message_pauses"}});

/// Where a value stands in the text. One that is missing is empty.
struct WordSpan {
    std::size_t start = 0;
    std::size_t end = 0;
};

struct ParsedDemo {
    Demo demo;
    std::array<WordSpan, demo_texts.size()> texts{};
    std::array<WordSpan, origin_parts.size()> origin{};
    std::array<WordSpan, demo_flags.size()> flags{};
};

/// Reads a value, and notes where it stands.
template <class Read> auto read_noting(Words& words, WordSpan& span, Read read) {
    static_cast<void>(words.at_end());
    span.start = words.position();
    const auto value = (words.*read)();
    span.end = words.position();
    return value;
}

void read_demo_names(Words& words, ParsedDemo& parsed) {
    std::optional<std::size_t> field;
    WordSpan span;
    for (auto word = read_noting(words, span, &Words::next); word != "end";
         word = read_noting(words, span, &Words::next)) {
        if (word == "folder" || word == "demo_name") {
            field = word == "folder" ? 0 : 1;
            parsed.demo.line = word == "folder" ? words.line() : parsed.demo.line;
        } else if (field) {
            std::string& text = parsed.demo.*demo_texts[*field].value;
            parsed.texts[*field] = {text.empty() ? span.start : parsed.texts[*field].start, span.end};
            text += (text.empty() ? "" : " ") + Words::text_of(word);
        }
    }
}

ParsedDemo parse_demo(Words& words) {
    ParsedDemo parsed;
    Demo& demo = parsed.demo;
    words.expect("{");
    words.next(); // The version.
    words.expect("{");
    read_demo_names(words, parsed);
    words.expect("}");
    demo.position_flag = read_noting(words, parsed.flags[0], &Words::count);
    for (std::size_t i = 0; i < origin_parts.size(); ++i) {
        demo.origin.*origin_parts[i] = read_noting(words, parsed.origin[i], &Words::number);
    }
    // The flags follow, and the map comes last.
    demo.map.clear();
    std::size_t flag = 0;
    WordSpan span;
    for (auto word = read_noting(words, span, &Words::next); word != "}";
         word = read_noting(words, span, &Words::next)) {
        if (!demo.map.empty() && ++flag < demo_flags.size()) {
            demo.*demo_flags[flag].value = static_cast<std::uint32_t>(parse_integer(demo.map).value_or(0));
            parsed.flags[flag] = parsed.texts.back();
        }
        demo.map = Words::text_of(word);
        parsed.texts.back() = span;
    }
    return parsed;
}

/// Just past the line's end, if only a comment stands before it.
std::size_t end_of_line(std::string_view text, std::size_t at) {
    const std::size_t next = text.find_first_not_of(" \t", at);
    const std::size_t end = next < text.size() && text[next] == '#' ? text.find_first_of("\r\n", next) : next;
    if (end >= text.size() || (text[end] != '\n' && text[end] != '\r')) {
        return at;
    }
    return end + (text.substr(end).starts_with("\r\n") ? 2 : 1);
}

std::string as_word(const std::string& text, std::string_view field, bool is_unicode) {
    constexpr std::size_t longest = 31;
    std::string bytes = is_unicode ? text : within(field, [&] { return encode(text); });
    const auto ends_word = [](char c) {
        return static_cast<unsigned char>(c) <= ' ' || c == '#' || c == '{' || c == '}';
    };
    if (bytes.empty() || bytes.size() > longest || std::any_of(bytes.begin(), bytes.end(), ends_word) ||
        text == "end" || text == "folder" || text == "demo_name") {
        fail("the {} {} must be one word of at most {} bytes, without # or braces, and not a keyword of demos.txt",
             field, in_quotes(text), longest);
    }
    return bytes;
}

std::string write_demo(const Demo& demo, bool has_crlf) {
    std::string text = demo.source;
    for (const char c : text.empty() ? new_entry : "") {
        text += c == '\n' && has_crlf ? "\r\n" : std::string(1, c);
    }
    Words words(text, Words::Braces::are_kept);
    const ParsedDemo old = parse_demo(words);
    if (!words.at_end()) {
        fail("its source holds more than one entry");
    }
    std::map<std::size_t, std::pair<std::size_t, std::string>, std::greater<>> changes;
    const auto change = [&](WordSpan span, std::string word) {
        if (span.end == 0) {
            fail("its source has no place for {}", in_quotes(word));
        }
        changes[span.start] = {span.end - span.start, std::move(word)};
    };
    const bool is_unicode =
        is_utf8(text) && std::any_of(text.begin(), text.end(), [](char c) { return (c & 0x80) != 0; });
    for (std::size_t i = 0; i < demo_texts.size(); ++i) {
        if (const auto field = demo_texts[i].value; demo.*field != old.demo.*field) {
            change(old.texts[i], as_word(demo.*field, demo_texts[i].name, is_unicode));
        }
    }
    for (std::size_t i = 0; i < origin_parts.size(); ++i) {
        if (const float value = demo.origin.*origin_parts[i]; value != old.demo.origin.*origin_parts[i]) {
            if (!(std::abs(value) <= 1e9F)) {
                fail("its origin is too far away, or is not a number");
            }
            change(old.origin[i], fmt::format("{:.6f}", value));
        }
    }
    for (std::size_t i = 0; i < demo_flags.size(); ++i) {
        if (const auto field = demo_flags[i].value; demo.*field != old.demo.*field) {
            change(old.flags[i], std::to_string(demo.*field));
        }
    }
    for (const auto& [start, replacement] : changes) {
        text.replace(start, replacement.first, replacement.second);
    }
    return text;
}

DemoList parse_demo_list(const File& file, bool reads_all) {
    const std::string text = pikmin2::bytes_of_text(file);
    Words words(text, Words::Braces::are_kept);
    std::size_t taken = 0;
    const auto take = [&] {
        const std::size_t start = std::exchange(taken, end_of_line(text, words.position()));
        return text.substr(start, taken - start);
    };
    const std::size_t count = words.count();
    DemoList list{.head = take()};
    while (!words.at_end() && (reads_all || list.entries.size() < count)) {
        list.entries.push_back(parse_demo(words).demo);
        list.entries.back().source = take();
    }
    if (list.entries.size() < count) {
        fail("the number at the top is {}, but it has {}", count, counted(list.entries.size(), "entry", "entries"));
    }
    list.unread = list.entries.size() - count;
    list.tail = text.substr(taken);
    return list;
}

} // namespace

bool is_demo_list(const File& file) {
    constexpr std::size_t first_entry_size = 1024;
    Bytes head = file.head(first_entry_size);
    std::erase(head, 0); // UTF-16
    const std::string_view text = as_text(head);
    return text.find("{v0.") != std::string_view::npos && text.find("demo_name") != std::string_view::npos;
}

DemoList read_demo_list(const File& file) {
    return within(file.path(), [&] { return parse_demo_list(file, true); });
}

std::vector<Demo> read_demos(const File& file) {
    return within(file.path(), [&] { return parse_demo_list(file, false).entries; });
}

Bytes write_demo_list(const DemoList& list) {
    std::string text = list.head;
    Words words(list.head, Words::Braces::are_kept);
    WordSpan span;
    const std::size_t count = list.entries.size() - std::min(list.unread, list.entries.size());
    if (within("its head", [&] { return read_noting(words, span, &Words::count); }) != count) {
        text.replace(span.start, span.end - span.start, std::to_string(count));
    }
    const bool has_crlf = list.head.ends_with("\r\n");
    for (const Demo& demo : list.entries) {
        const std::string entry =
            within("the entry " + in_quotes(demo.folder), [&] { return write_demo(demo, has_crlf); });
        // The last entry of a file may have had no line end.
        text += static_cast<unsigned char>(text.back()) > ' ' && static_cast<unsigned char>(entry.front()) > ' '
                    ? (has_crlf ? "\r\n" : "\n") + entry
                    : entry;
    }
    return to_bytes(text + list.tail);
}

Json to_json(const DemoList& list) {
    Json json = new_document("demos");
    json["entries"] = Json::array();
    for (const Demo& demo : list.entries) {
        Json& entry = json["entries"].emplace_back();
        for (const auto& [field, key] : demo_texts) {
            entry[std::string(key)] = demo.*field;
        }
        entry["origin"] = numbers_of(demo.origin);
        for (const auto& [field, key] : demo_flags) {
            entry[std::string(key)] = demo.*field;
        }
        entry["source"] = decode(demo.source);
    }
    if (list.unread > 0) {
        json["unread"] = list.unread;
    }
    json["head"] = decode(list.head);
    json["tail"] = decode(list.tail);
    return json;
}

DemoList demo_list_from_json(JsonView json) {
    json.expect_schema("demos");
    json.allow_keys({"entries", "unread", "head", "tail"});
    DemoList list{.unread = json.get<std::uint32_t>("unread", 0), .tail = encode(json.get<std::string>("tail", ""))};
    list.head = encode(json.get("head", list.head));
    for (const JsonView entry : json["entries"].items()) {
        entry.allow_keys({"folder", "name", "map", "origin", "position_flag", "skip_flags", "draw_flags", "fade_flags",
                          "message_pauses", "source"});
        Demo& demo = list.entries.emplace_back(Demo{.folder = entry["folder"].as<std::string>()});
        demo.name = entry.get("name", demo.folder);
        demo.map = entry.get("map", demo.map);
        const auto [x, y, z, yaw] = entry.get("origin", std::array<float, 4>{});
        demo.origin = {x, y, z, yaw};
        for (const auto& [field, key] : demo_flags) {
            demo.*field = entry.get(key, demo.*field);
        }
        demo.source = encode(entry.get<std::string>("source", ""));
    }
    return list;
}

std::string folder_name_of(std::string path) {
    while (equal_ignoring_case(stem_of(path), "demo") && !folder_of(path).empty() && folder_of(path) != path) {
        path = folder_of(path);
        path.erase(std::max<std::size_t>(path.find_last_not_of('/') + 1, 1));
    }
    return stem_of(path);
}

std::vector<Demo> demos_for(std::span<const Demo> all, const std::string& folder,
                            const std::optional<std::string>& wanted) {
    const auto those = [&](auto accepts) {
        std::vector<Demo> found;
        std::copy_if(all.begin(), all.end(), std::back_inserter(found), accepts);
        return found;
    };
    std::vector<Demo> found = those([&](const Demo& demo) {
        return equal_ignoring_case(demo.folder, folder) && (!wanted || equal_ignoring_case(demo.map, *wanted));
    });
    if (found.empty() && wanted) {
        found = those([&](const Demo& demo) {
            return demo.name == *wanted || demo.folder == *wanted || demo.folder + '/' + demo.map == *wanted;
        });
    }
    return found;
}

} // namespace troupe::jstudio

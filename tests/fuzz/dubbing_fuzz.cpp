#include "core/bytes/bits.hpp"
#include "dubbing/letters/alphabet.hpp"
#include "dubbing/letters/font_file.hpp"
#include "dubbing/script/work_list.hpp"
#include "dubbing/sheets/listing.hpp"
#include "dubbing/sheets/matching.hpp"
#include "dubbing/takes/labels.hpp"
#include "dubbing/takes/names.hpp"
#include "support/fuzz.hpp"

namespace troupe::fuzz {
namespace {

using namespace dubbing;

void sheet(ByteView input) {
    const std::vector<sheets::GameText> texts{{"dock.HIP", "1234E004", "a", "", "", "Yes"},
                                              {"dock.HIP", "12340000", "a", "", "", "Yes"}};
    for (const char* path : {"x.csv", "x.po"}) {
        static_cast<void>(accepted([&] { return sheets::is_sheet(as_file(input, path)); }));
        if (auto read = accepted([&] { return sheets::read_sheet(as_file(input, path)); })) {
            require(sheets::match_rows(read->rows, texts).rows.size() == texts.size(), "each text has a row or none");
            sheets::list_texts(*read, texts, {true, true});
            require(read->rows.size() >= texts.size(), "each text is listed");
            static_cast<void>(accepted([&] { return sheets::read_sheet(File(path, sheets::write_sheet(*read))); }));
        }
    }
}

void lettering(ByteView input) {
    if (const auto map = accepted([&] { return letters::read_letter_map(as_text(input)); })) {
        const letters::Typeface typeface{.cells = {{'O', 'o', U'O'}, {0xFB, 0, U'û'}}, .capitals_only = true};
        require(letters::Alphabet(typeface, *map).decode(U"O, ûoû").size() == 6, "each code is one letter");
    }
}

void font_file(ByteView input) {
    static_cast<void>(accepted([&] {
        return letters::FontFile(as_file(input)).draw(U'Ж', {{0, 0, 18, 22}, {4, 4, 10, 13}, 3});
    }));
}

/// Audacity's labels, a work list, or a take's name.
void takes(ByteView input) {
    const std::string_view text = as_text(input);
    double start = 0;
    for (const Label& label :
         accepted([&] { return parse_labels(text); }).value_or(std::nullopt).value_or(std::vector<Label>())) {
        require(label.start >= start && label.end > label.start, "labels are in order, and have a length");
        start = label.start;
    }
    static_cast<void>(accepted([&] { return opens_as_work_list(text); }));
    static_cast<void>(accepted([&] { return parse_wishes(text); }));
    static_cast<void>(accepted([&] { return parse_wishes(text, std::vector<std::string>{"policy", "notes"}); }));
    const FindLine find = [](std::string_view name) {
        return name.size() == 7 ? std::optional<LineId>(name[0]) : std::nullopt;
    };
    static_cast<void>(accepted([&] { return line_named_in(text, Script(), find); }));
    require(take_number(text, "CAPT001").value_or(0) >= 0, "a take's number isn't negative");
}

} // namespace

std::vector<Target> targets() {
    return {{"sheet", sheet}, {"letters", lettering}, {"font_file", font_file}, {"takes", takes}};
}

} // namespace troupe::fuzz

#include "core/bytes/bits.hpp"
#include "dubbing/letters/alphabet.hpp"
#include "dubbing/letters/spelling.hpp"
#include "dubbing/sheets/sheet.hpp"
#include "support/support.hpp"

#include <rapidcheck.h>

namespace troupe::dubbing::sheets {
namespace {

std::string any_cell() {
    std::string text;
    const auto part =
        rc::gen::element<std::string>("a", "Ж", " ", "\n", "\t", ",", ";", "\"", "'", "=", "-", "\\", "#", "1", "{n}");
    for (const std::string& each : *rc::gen::resize(8, rc::gen::container<std::vector<std::string>>(part))) {
        text += each;
    }
    return text;
}

TEST(Sheet, ReadsBackWhatWasWritten) {
    EXPECT_TRUE(rc::check([] {
        const auto path = *rc::gen::element<std::string>("x.csv", "x.tsv", "x.po");
        Sheet sheet = new_sheet(path);
        sheet.rows.resize(*rc::gen::inRange<std::size_t>(1, 5));
        for (SheetRow& row : sheet.rows) {
            row = {{"a b/c.HIP", "0001A923", "name", "Mr. Krabs", "A box, 3 lines.", any_cell()},
                   any_cell(),
                   "one\n\ntwo"};
        }
        const File file(path, write_sheet(sheet));
        RC_ASSERT(is_sheet(file));
        const Sheet read = read_sheet(file);
        RC_ASSERT(read.rows.size() == sheet.rows.size());
        for (std::size_t i = 0; i < read.rows.size(); ++i) {
            RC_ASSERT(static_cast<const GameText&>(read.rows[i]) == sheet.rows[i]);
            RC_ASSERT(read.rows[i].translation == sheet.rows[i].translation);
            RC_ASSERT(read.rows[i].notes == sheet.rows[i].notes);
        }
    }));
}

TEST(Sheet, CountsRowsAsASpreadsheetDoes) {
    const Sheet sheet = read_sheet(test::text_file("x.csv", "id,text,translation\nA,\"1\n2\n3\",\n\nB,4,\n"));
    ASSERT_EQ(sheet.rows.size(), 2U);
    EXPECT_EQ(to_string(sheet.rows[1].place), "x.csv:6: row 4 (B)");
}

TEST(LetterMap, ReadsBackWhatWasWritten) {
    EXPECT_TRUE(rc::check([] {
        letters::LetterMap map;
        for (const std::uint8_t code : *rc::gen::resize(10, rc::gen::arbitrary<std::vector<std::uint8_t>>())) {
            map.painted[code] = {*rc::gen::inRange<std::uint32_t>(0x21, 0xD000), static_cast<letters::Maker>(code % 3)};
            map.spellings[any_cell()] = any_cell();
        }
        RC_ASSERT(letters::read_letter_map(letters::write_letter_map(map)) == map);
    }));
}

TEST(LetterMap, AStoredOneStillDecodes) {
    const letters::Typeface typeface{.cells = {{'O', 'o', U'O'}, {0xFB, 0, U'û'}}, .capitals_only = true};
    const Bytes stored = test::project_file("tests/fixtures/dubbing/letters-1.json").read();
    const letters::Alphabet alphabet(typeface, letters::read_letter_map(as_text(stored)));
    EXPECT_EQ(letters::text_of(alphabet.decode(U"O, ûoû")), "О, Боб");
}

} // namespace
} // namespace troupe::dubbing::sheets

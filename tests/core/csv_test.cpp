#include "core/text/csv.hpp"

#include "support/support.hpp"

#include <rapidcheck/gtest.h>

#include <array>

namespace troupe {
namespace {

std::vector<double> numbers_in(std::string_view text) {
    std::vector<double> numbers;
    constexpr std::array<std::string_view, 2> columns{"time", "opening"};
    for (const NumberRow& row : read_csv_numbers(test::text_file("a.csv", text), columns)) {
        numbers.insert(numbers.end(), row.values.begin(), row.values.end());
    }
    return numbers;
}

TEST(ReadCsv, GivesTheSameNumbersHoweverTheyWereSaved) {
    for (const char* saved : {
             "time,opening\n0,7\n0.5,9\n",
             "0,7\n0.5,9",
             "time,opening,note\n0,7,\"two\n1,1\"\n=\"0.5\",9,5\" tall\n",
             "sep=;\r\nTime (s);Opening\r\n0;7\r\n;\r\n\r\n0,5;9\r\n",
             "My line, take 2\n\n\"opening\",note,\"time\"\n7,\"a, b\",0\n9,,\"0,5\"\n",
             "time\topening\t\n 0 \t7\t\n# a comment\n5E-1\t'9\t\n",
         }) {
        EXPECT_EQ(numbers_in(saved), (std::vector<double>{0, 7, 0.5, 9})) << saved;
    }
}

TEST(ReadCsv, NamesWhatIsAmbiguous) {
    const auto refused = [](const char* text, const char* cause) {
        return test::fails_with(cause, [&] { numbers_in(text); });
    };
    EXPECT_TRUE(refused("time,opening\n0,5,9\n", "a.csv: line 2: has 3 cells, but there are 2 columns; with decimal"));
    EXPECT_TRUE(refused("time,opening\n0,wide\n", "line 2: opening is \"wide\""));
    EXPECT_TRUE(refused("time,opening\n#N/A,1\n", "line 2: time is \"#N/A\"")) << "it is no comment";
    EXPECT_TRUE(refused("time,opening\n0,\n", "line 2: opening is empty"));
    EXPECT_TRUE(refused("time,opening,time\n", "two columns are named"));
    EXPECT_TRUE(refused("frame,value\n0,1\n", "line 1: the header is"));
    EXPECT_TRUE(refused("time,opening,note\n0,1,\"a\n1,2,b\n", "line 2: a cell starts with a quote"));
    EXPECT_TRUE(refused(("time,opening\n" + std::string(30'000, ',')).c_str(), "line 2: the row has more than 20000"));
    EXPECT_TRUE(refused("hello\n", "found no header with the columns time,opening"));
}

TEST(WriteCsv, KeepsTextFromBecomingAFormula) {
    const std::vector<std::string> cells{"+cmd", "@fx", "=1+1", " -x", "-1.5", "-1e-05", "a,\"b\"", "x\ny\x1B", ""};
    EXPECT_EQ(csv_row(cells), "'+cmd,'@fx,'=1+1,' -x,-1.5,-1e-05,\"a,\"\"b\"\"\",\"x\ny\\x1b\",\n");
}

std::vector<CsvRow> rows_in(std::string_view text) {
    std::vector<CsvRow> rows;
    parse_csv(text, ',', [&](CsvRow row) { rows.push_back(std::move(row)); });
    return rows;
}

TEST(ParseCsv, KeepsLineBreaksQuotesAndCommasInACell) {
    const std::vector<CsvRow> rows = rows_in("a,\"Well,\n\n\"\"no\"\"\"\r\n\n'- Yes,'tis");
    ASSERT_EQ(rows.size(), 2U);
    EXPECT_EQ(rows[0].cells, (std::vector<std::string>{"a", "Well,\n\n\"no\""}));
    EXPECT_EQ(rows[1].cells, (std::vector<std::string>{"- Yes", "'tis"}));
    EXPECT_EQ(rows[1].line, 5);
}

RC_GTEST_PROP(ParseCsv, ReadsBackWhatWasWritten, ()) {
    const auto text = rc::gen::container<std::string>(rc::gen::elementOf(std::string("a1,;\"'=-. \t\r\n")));
    const auto cells = *rc::gen::container<std::vector<std::string>>(3, rc::gen::scale(0.1, text));
    const std::vector<CsvRow> rows = rows_in(csv_row(cells) + csv_row(cells));
    RC_ASSERT(rows.size() == 2U);
    RC_ASSERT(rows[1].cells == cells);
}

} // namespace
} // namespace troupe

#include "core/text/csv.hpp"

#include "support/support.hpp"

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
    EXPECT_TRUE(refused("hello\n", "found no header with the columns time,opening"));
}

TEST(WriteCsv, KeepsTextFromBecomingAFormula) {
    const std::vector<std::string> cells{"+cmd", "@fx", "=1+1", " -x", "-1.5", "-1e-05", "a,\"b\"", "x\ny\x1B", ""};
    EXPECT_EQ(csv_row(cells), "'+cmd,'@fx,'=1+1,' -x,-1.5,-1e-05,\"a,\"\"b\"\"\",x y\\x1b,\n");
}

} // namespace
} // namespace troupe

#include "core/bytes/bits.hpp"
#include "core/text/names.hpp"
#include "core/text/unicode.hpp"
#include "dubbing/fitting/limiter.hpp"
#include "dubbing/script/work_list.hpp"
#include "dubbing/takes/names.hpp"
#include "support/support.hpp"

#include <rapidcheck/gtest.h>

#include <cmath>

namespace troupe::dubbing {
namespace {

TEST(TakeNames, NumbersAreNotThoseOfTheLineOrADate) {
    const std::map<std::string, std::optional<int>> cases{
        {"SB_01 take 2", 2}, {"sb_01_T12 final", 12}, {"SB_01 (3)", 3},           {"SB_01_04", 4},
        {"v2 SB_01", 2},     {"SB_01", std::nullopt}, {"07 SB_01", std::nullopt}, {"SB_01 2026-12-31", std::nullopt}};
    for (const auto& [title, number] : cases) {
        EXPECT_EQ(take_number(title, "SB_01"), number) << title;
    }
}

TEST(TakeNames, AnEverydayWordGivesWayToALine) {
    Script script;
    script.add({.id = 1, .name = "SBDB027"});
    script.add({.id = 2, .name = "door", .kind = LineKind::effect});
    script.add({.id = 3, .name = "bell", .kind = LineKind::effect});
    const FindLine find = [&](std::string_view name) {
        const Line* line = find_named(script.lines(), name);
        return line == nullptr ? std::nullopt : std::optional(line->id);
    };
    EXPECT_EQ(line_named_in("SBDB027 at the door", script, find), 1U);
    EXPECT_EQ(line_named_in("new door", script, find), 2U);
    EXPECT_THROW(static_cast<void>(line_named_in("door bell", script, find)), Error);
}

TEST(Labels, APointReachesToTheNextLabel) {
    const std::vector<Label> expected{{1, 2.5, "a b"}, {1, 1.5, "c"}, {.start = 2.5, .text = ""}};
    EXPECT_EQ(parse_labels("2,5\t2,5\t\n1\t1\ta b\n1\t1.5\tc\n"), expected);
    EXPECT_EQ(parse_labels("3 little pigs\n"), std::nullopt);
}

RC_GTEST_PROP(WorkLists, ReadBackAsTheyWereWritten, ()) {
    const auto cell = rc::gen::map(rc::gen::container<std::vector<std::string>>(rc::gen::element<std::string>(
                                       "a", "7", "=", "'", "\"", ",", ";", "\n", "\t", " ", "ñ", "|")),
                                   [](const std::vector<std::string>& letters) { return joined(letters, "") + 'x'; });
    Table table{{"name", "words", "take"}};
    for (int rows = *rc::gen::inRange(0, 5); rows > 0; --rows) {
        table.rows.push_back({.cells = {*cell, *cell, *cell}});
    }
    const std::vector<Wish> wishes = parse_wishes(decode_text(write_table(table))).value();
    RC_ASSERT(wishes.size() == table.rows.size());
    for (std::size_t i = 0; i < wishes.size(); ++i) {
        RC_ASSERT(wishes[i].names.at(0) == std::string(trimmed(table.rows[i].cells[0])));
        RC_ASSERT(wishes[i].take == std::string(trimmed(table.rows[i].cells[2])));
    }
}

RC_GTEST_PROP(Limiters, LetNoPeakThrough, (const std::vector<std::int16_t>& samples)) {
    Wave wave{8000, *rc::gen::element(1U, 2U)};
    for (const std::int16_t sample : samples) {
        wave.samples.insert(wave.samples.end(), wave.channels * 3, static_cast<float>(sample) / 9000);
    }
    const Limiter limiter(wave);
    for (const float sample : limiter.apply(wave, limiter.setting_for(*rc::gen::inRange(-20, 70))).samples) {
        RC_ASSERT(std::abs(sample) < 0.892F); // −1 dB
    }
}

} // namespace
} // namespace troupe::dubbing

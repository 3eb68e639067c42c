#include "samples.hpp"
#include "sonic/face/cues.hpp"
#include "sonic/face/table.hpp"

namespace troupe::sonic {
namespace {

using Codes = std::vector<std::string>;
using test::codes_of;
using test::fails_with;

std::string unescaped(std::string_view text) {
    std::string bytes;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool escape = text[i] == '\\';
        bytes += escape ? static_cast<char>(std::stoi(std::string(text.substr(i + 2, 2)), nullptr, 16)) : text[i];
        i += escape ? 3 : 0;
    }
    return bytes;
}

/// From calls such as `0:set=BV 11:clear 12:change=8`.
CueSheet sheet_of(std::string_view written) {
    CueSheet sheet;
    for (const std::string_view call : split(written, ' ')) {
        const std::size_t colon = call.find(':');
        const std::size_t equals = std::min(call.find('='), call.size());
        const std::string value(call.substr(std::min(equals + 1, call.size())));
        FaceCue cue{.tick = static_cast<std::uint32_t>(std::stoul(std::string(call))),
                    .call = select_named(calls, call.substr(colon + 1, equals - colon - 1), "call").value};
        cue.string = cue.call == Call::set ? unescaped(value) : "";
        cue.animation = cue.call == Call::change ? std::stoul(value) : 0;
        sheet.cues.push_back(cue);
    }
    return sheet;
}

/// One line of a trace, with its weight as the float that it stands for.
void expect_tick(const Take& take, std::size_t tick, const std::vector<std::string_view>& cells) {
    const auto number = [&](std::size_t column) {
        return static_cast<float>(parse_number(cells.at(column)).value_or(0));
    };
    const std::array expected = {number(8), number(9), number(10), cells.at(7) == "event" ? 1.0F : 0.0F,
                                 0.0F,      number(2), number(3),  number(4),
                                 number(5), number(6)};
    ASSERT_EQ(number(1), static_cast<float>(tick));
    for (std::size_t i = 0; i < expected.size(); ++i) {
        if (take.channels[i].name != "sonic/mouth") {
            ASSERT_EQ(take.channels[i].values.at(tick), expected[i]) << take.channels[i].name << " at tick " << tick;
        }
    }
}

TEST(FaceTask, MatchesTheDecompiledRoutinesOnEveryTick) {
    REQUIRE_SAMPLES();
    std::map<std::string, Take, std::less<>> takes;
    for (Row& row : sample_rows("expected/cases.tsv")) {
        CueSheet sheet = sheet_of(row["calls"]);
        sheet.ticks = static_cast<std::uint32_t>(std::stoul(row["ticks"]));
        takes[row["case"]] = play(sheet, stock_table(), true);
    }
    std::map<std::string, std::size_t> next_tick;
    std::size_t ticks = 0;
    for (const char* name : {"expected/traces-rules.tsv", "expected/traces-strings.tsv"}) {
        const std::string text = read_text(sonic_sample(name));
        for (const std::string_view line : split(trimmed(std::string_view(text).substr(text.find('\n'))), '\n')) {
            const std::vector<std::string_view> cells = split(line, '\t');
            const std::string id(cells.front());
            ASSERT_NO_FATAL_FAILURE(expect_tick(takes.at(id), next_tick[id]++, cells)) << id;
            ++ticks;
        }
    }
    EXPECT_EQ(next_tick.size(), 495U);
    EXPECT_EQ(ticks, 83'898U);
}

TEST(FaceTable, IsThePublishedOne) {
    REQUIRE_SAMPLES();
    const std::vector<Row> rows = sample_rows("face-table.tsv");
    ASSERT_EQ(rows.size(), animation_count);
    for (std::size_t id = 0; id < animation_count; ++id) {
        const std::optional<Steps>& steps = stock_table()[id];
        EXPECT_EQ(steps ? format_steps(*steps) : "?", rows[id].at("steps"));
        EXPECT_EQ(std::string(1, animations()[id].letter), rows[id].at("letter"));
        EXPECT_EQ(animation_ticks(stock_table(), id), std::stoi(rows[id].at("ticks")));
    }
}

TEST(FaceCheck, FindsNoErrorInAnyRealString) {
    REQUIRE_SAMPLES();
    std::size_t strings = 0;
    for (const char* name : {"strings/cutscene-faces.tsv", "strings/mod-active-mouths.tsv"}) {
        for (Row& row : sample_rows(name)) {
            const CharacterInfo* character = find_named(characters(), row["character"]);
            EXPECT_FALSE(has_error(check_string(row["string"], character ? character->value : Character::sonic)));
            EXPECT_EQ(string_ticks(row["string"]), std::stoi(row["string_ticks"])) << row["string"];
            ++strings;
        }
    }
    EXPECT_EQ(strings, 566U + 91U);
}

TEST(FacePlay, EndsWhenTheNormalHeadIsBackOrAfterAShortIdle) {
    const std::vector<Pose> poses = play_alone({.string = "E0"}, stock_table());
    ASSERT_EQ(poses.size(), 18U);
    EXPECT_EQ(poses[16], (Pose{true, 6, 5, 5.0F / 6}));
    EXPECT_EQ(poses[17], Pose{});
    EXPECT_EQ(play(sheet_of("0:set=E")).ticks, 16U + 64U);
    EXPECT_EQ(play(sheet_of("0:change=8")).ticks, 34U);
    EXPECT_EQ(play(sheet_of("0:set=E 200:clear")).ticks, 202U);
    EXPECT_EQ(play(CueSheet{}).ticks, 0U);
}

TEST(FacePlay, PlaysAModsOwnStepsAtOnce) {
    const std::vector<Pose> expected = {{true, 0, 7, 0}, {true, 0, 7, 0.5F}, {true, 7, 4, 0}, {true, 7, 4, 0}, {}};
    EXPECT_EQ(play_alone({.call = Call::steps, .steps = {{2, 7}, {1, 4}}}, stock_table()), expected);
}

TEST(FacePlay, CharactersShareOneRand) {
    // From seed 1, rand() gives 41, 18467, 6334, 26500: the fourth draw is the first blink.
    const CueSheet sheet{.ticks = 16, .cues = {{.string = "AA"}, {.character = Character::amy, .string = "AA"}}};
    const Take take = play(sheet);
    EXPECT_EQ(take.channel("sonic/to").values[8], 0);
    EXPECT_EQ(take.channel("amy/to").values[8], 1);
}

TEST(FacePlay, ShowsNothingWithoutAnEventHead) {
    EXPECT_EQ(play_alone({.character = Character::eggman, .string = "zz"}, stock_table()), std::vector<Pose>(1));
    EXPECT_EQ(play_alone({.character = Character::super_sonic, .string = "E0"}, stock_table()), std::vector<Pose>(18));
}

TEST(FacePlay, RefusesWhatTheGameLeavesUndefined) {
    EXPECT_TRUE(fails_with("tick 16: \"z\" makes the game read entry 51", [] { (void)play(sheet_of("0:set=Ez")); }));
    EXPECT_TRUE(fails_with("steps of Q are unknown", [] { (void)play(sheet_of("0:set=Q0")); }));
    EXPECT_TRUE(fails_with("animation 31 is past", [] { (void)play(sheet_of("0:change=31")); }));
    EXPECT_TRUE(fails_with("keeps the step index", [] { (void)play(sheet_of("0:change=2 20:change=0")); }));
    EXPECT_TRUE(fails_with("past troupe's limit", [] { (void)play(sheet_of("19000000:clear")); }));
}

TEST(FaceTask, StartsAGameplayFaceOnItsFirstTick) {
    Random random;
    FaceTask quiet(stock_table(), FaceTask::Mode::starting);
    quiet.tick(random);
    EXPECT_EQ(quiet.mode(), FaceTask::Mode::idle);
    FaceTask hurt(stock_table(), FaceTask::Mode::starting);
    hurt.change_face(8);
    hurt.tick(random);
    EXPECT_EQ(hurt.pose(), (Pose{true, 0, 11, 0.25F}));
}

TEST(FaceTask, IdlesOnAnEmptyAnimation) {
    FaceTable table = stock_table();
    table[2] = Steps{};
    EXPECT_EQ(play_alone({.string = "C0"}, table), play_alone({.string = "A0"}, table));
    EXPECT_EQ(string_ticks("C0", table), 8);
    EXPECT_EQ(codes_of(check_table(table)), Codes{"face-table.empty"});
}

TEST(FaceCheck, NamesEachFault) {
    EXPECT_EQ(codes_of(check_string("CDE0")), Codes{});
    EXPECT_EQ(codes_of(check_string("CDE")), Codes{"face.no-reset"});
    EXPECT_EQ(codes_of(check_string("C D 0")), Codes{"face.past-table"});
    EXPECT_EQ(codes_of(check_string("f10")), (Codes{"face.past-table", "face.past-table"}));
    EXPECT_EQ(codes_of(check_string("C0z")), Codes{"face.after-stop"});
    EXPECT_EQ(codes_of(check_string("C\xc3\xa9")), Codes{"face.not-ascii"});
    EXPECT_EQ(codes_of(check_string("C\t0")), Codes{"face.control-character"});
    EXPECT_EQ(codes_of(check_string("Q0")), Codes{"face.unknown-steps"});
    EXPECT_EQ(codes_of(check_string("z", Character::gamma)), Codes{"face.no-face"});
    EXPECT_EQ(codes_of(check_steps(Steps{{1, 20}}, Character::amy)), Codes{"face.past-keys"});
    EXPECT_EQ(codes_of(check_length(96, 35, 37)), Codes{"face.too-long"});
    EXPECT_EQ(codes_of(check_length(16, 30, 31)), Codes{"face.too-short"});
    EXPECT_EQ(codes_of(check_length(32, 30, 60)), Codes{});
}

TEST(FaceCheck, KnowsWhichLettersBigCanPlay) {
    std::string safe;
    for (const AnimationInfo& animation : animations()) {
        if (!has_error(check_string(std::string{animation.letter, '0'}, Character::big))) {
            safe += animation.letter;
        }
    }
    EXPECT_EQ(safe, "ABCDEKLSTUVWXY");
    EXPECT_EQ(codes_of(check_string("C0", Character::big)), Codes{"face.doubled-mouth"});
}

TEST(FaceCheck, FollowsASheetsCalls) {
    EXPECT_EQ(codes_of(check(sheet_of("9:clear 0:set=C"))), Codes{});
    const Findings findings = check(sheet_of("0:set=C 9:set=D 12:cancel"));
    ASSERT_EQ(codes_of(findings), Codes{"face.no-reset"});
    EXPECT_EQ(findings.front().place.pointer, "/cues/1");
    EXPECT_EQ(codes_of(check(sheet_of("0:change=2 20:change=0"))), Codes{"face.playback"});
}

} // namespace
} // namespace troupe::sonic

#include "troupe/core/take.hpp"

#include "core/json/json.hpp"
#include "core/parallel.hpp"
#include "support/support.hpp"

#include <cmath>

namespace troupe {
namespace {

Take small_take() {
    return {.rate = 2,
            .first_tick = 1,
            .ticks = 4,
            .channels = {{"@fx<b>/x", "m", false, {0, 0.1F, NAN, 2}}, {"door/open", "", true, {1, 1, 1, 1}}},
            .cues = {{2, "+game", "message", std::int64_t{871}, "Hi\x1B"},
                     {2, "a", "data", std::vector<std::string>{"x", "y"}}}};
}

testing::AssertionResult holds(const std::string& text, std::string_view part) {
    return text.find(part) != std::string::npos ? testing::AssertionSuccess() : testing::AssertionFailure() << text;
}

TEST(Take, BecomesTheDocumentedJson) {
    EXPECT_EQ(parse_json(take_json(small_take())), parse_json(R"({
        "schema": "troupe.take/1", "rate": 2, "first_tick": 1, "ticks": 4,
        "channels": {"@fx<b>/x": [0, 0.1, null, 2], "door/open": [1, 1, 1, 1]},
        "units": {"@fx<b>/x": "m"}, "discrete": ["door/open"],
        "cues": [{"tick": 2, "target": "+game", "kind": "message", "value": 871, "text": "Hi\u001b"},
                 {"tick": 2, "target": "a", "kind": "data", "value": ["x", "y"]}]})"));
}

TEST(Take, BecomesCsvWithoutFormulas) {
    EXPECT_EQ(take_csv(small_take()), "tick,time,'@fx<b>/x,door/open,cues\n"
                                      "1,0,0,1,\n"
                                      "2,0.5,0.1,1,\"'+game message 871: Hi\\x1b | a data x, y\"\n"
                                      "3,1,,1,\n"
                                      "4,1.5,2,1,\n");
}

TEST(Take, PlotsNamesAsText) {
    const std::string svg = take_svg(small_take());
    EXPECT_TRUE(holds(svg, "@fx&lt;b&gt;/x"));
    EXPECT_TRUE(holds(svg, "unchanging: open 1"));
    EXPECT_TRUE(holds(svg, "d=\"M16.0 165.0L248.0 158.3M712.0 31.0\"")) << "the line breaks where there is no value";
}

TEST(Take, DrawsATimeline) {
    const std::string timeline = take_timeline(small_take(), 0);
    EXPECT_TRUE(holds(timeline, "4 ticks at 2 a second (2.00 s)"));
    EXPECT_TRUE(holds(timeline, "@fx<b>/x  ▁▁▁▁▁▃▃▃▃▃     █████  0 to 2 m"));
    EXPECT_TRUE(holds(timeline, "message 871: Hi\\x1b"));
}

TEST(Take, ListsWhatNeverChangesByObject) {
    const Take take{.ticks = 1,
                    .channels = {{"a/scale.x", "", false, {1}},
                                 {"a/scale.y", "", false, {2}},
                                 {"a/fov", "", false, {45}},
                                 {"b/on", "", true, {0}}}};
    EXPECT_TRUE(holds(take_timeline(take), "Unchanging:\n  a  scale.xy 1, 2; fov 45\n  b  on 0\n"));
}

TEST(Take, LosesNoCueAfterItsLastTick) {
    Take take{.rate = 1, .ticks = 2, .cues = {{7, "door", "shut"}}};
    EXPECT_EQ(take_csv(take), "tick,time,cues\n0,0,\n1,1,door shut\n");
    take.cues.resize(205, take.cues.front());
    EXPECT_TRUE(holds(take_timeline(take, 80), "and 5 more, which --json lists"));
    take.cues.clear();
    EXPECT_EQ(take_csv(take), "tick,time\n0,0\n1,1\n");
}

TEST(Take, PlotsAPeakOfOneTickAmongThousands) {
    Take take{.rate = 60, .ticks = 20'000, .channels = {{.name = "x", .values = std::vector<float>(20'000)}}};
    take.channels[0].values[12'345] = 2e9F;
    // The lane's inside runs from y = 165 up to y = 31.
    EXPECT_TRUE(holds(take_svg(take), " 165.0V31.0"));
    EXPECT_TRUE(holds(take_svg(take), "0 to 2e+09"));
}

TEST(Take, MayBeEmpty) {
    const Take empty{.channels = {{"a/x"}}};
    EXPECT_TRUE(holds(take_timeline(empty), "never set"));
    EXPECT_TRUE(holds(take_svg(empty), "</svg>"));
    EXPECT_EQ(take_csv(empty), "tick,time,a/x\n");
    EXPECT_TRUE(test::fails_with("did you mean \"a/x\"", [&] { static_cast<void>(empty.channel("a/y")); }));
}

TEST(ParallelFor, DoesEachPartOnceAndReportsTheFirstFailure) {
    std::vector<int> calls(100);
    std::size_t done = 0;
    parallel_for(
        calls.size(), 4, [&](std::size_t i) { ++calls[i]; }, [&](std::size_t count) { done = count; });
    EXPECT_EQ(calls, std::vector<int>(100, 1));
    EXPECT_EQ(done, 100U);

    const auto failing = [](std::size_t i) {
        if (i >= 7) {
            throw Error("part " + std::to_string(i) + '.');
        }
    };
    EXPECT_TRUE(test::fails_with("part 7.", [&] { parallel_for(100, 4, failing, [](std::size_t) {}); }));
}

} // namespace
} // namespace troupe

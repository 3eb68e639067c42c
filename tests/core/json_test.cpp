#include "core/bytes/bits.hpp"
#include "core/json/json_view.hpp"
#include "support/support.hpp"

#include <rapidcheck/gtest.h>

namespace troupe {
namespace {

testing::AssertionResult reading_fails(std::string_view text, std::string_view expected,
                                       const std::function<void(JsonView)>& read = {}) {
    return test::fails_with(expected, [&] {
        const Json json = read_json(test::text_file("a.json", text));
        if (read) {
            read(JsonView(json));
        }
    });
}

TEST(ParseJson, TakesCommentsAndTrailingCommas) {
    EXPECT_EQ(parse_json("// top\n{\"a\": [1, 2, /* ] */ ], \"b\": \",]\\\"//\", // end\n}"),
              parse_json(R"({"a":[1,2],"b":",]\"//"})"));
    EXPECT_TRUE(reading_fails("[,]", "line 1, column 2"));
}

TEST(ParseJson, NamesTheLineOfAMistake) {
    EXPECT_TRUE(reading_fails("{\r\n \"a\": 1\r\n \"b\": 2}", "a.json: line 3"));
    EXPECT_TRUE(reading_fails("{“a”: 1}", "typographic quote"));
    EXPECT_TRUE(reading_fails("{\"a\": [\n  NaN, 1]}", "line 2, column 3: \"NaN\" doesn't belong here"));
    EXPECT_TRUE(reading_fails("{'a': 1}", "text and keys need double quotes"));
    EXPECT_TRUE(reading_fails("", "unexpected end of input"));
    EXPECT_TRUE(reading_fails("[1e99]", "line 1"));
    EXPECT_TRUE(reading_fails(R"({"a": [0, {"b": 1, "b": 2}]})", "/a/1: the key \"b\" stands twice"));
    EXPECT_TRUE(reading_fails(std::string(100000, '['), "levels of nesting"));
}

TEST(JsonView, ReportsMistakesByPointer) {
    const std::string_view text = R"({"schema": "troupe.x/2", "a/b": [{"frmes": 3, "n": 1.5}]})";
    const auto item = [](JsonView root) { return root["a/b"].items()[0]; };
    EXPECT_TRUE(
        reading_fails(text, R"(/a~1b/0/frmes: no such key as "frmes"; did you mean "frames"?)", [&](JsonView root) {
            item(root).allow_keys({"frames", "n"});
        }));
    EXPECT_TRUE(reading_fails(text, R"("frames" is missing; is "frmes" meant)",
                              [&](JsonView root) { static_cast<void>(item(root)["frames"]); }));
    EXPECT_TRUE(reading_fails(text, "/a~1b/0/n: expected a whole number from 0 to 255, but found 1.5",
                              [&](JsonView root) { static_cast<void>(item(root)["n"].as<std::uint8_t>()); }));
    EXPECT_TRUE(reading_fails(text, "expected 2 items, but found 1",
                              [](JsonView root) { static_cast<void>(root["a/b"].items(2)); }));
    EXPECT_TRUE(reading_fails(text, "needs a newer troupe", [](JsonView root) { root.expect_schema("x"); }));
    EXPECT_TRUE(reading_fails(text, "expected \"troupe.y/1\"", [](JsonView root) { root.expect_schema("y"); }));
}

TEST(JsonView, TakesAWholeNumberThatWasWrittenWithAPoint) {
    const Json json = parse_json("[3.0, 1e30]");
    EXPECT_EQ(JsonView(json).items()[0].as<int>(), 3);
    EXPECT_THROW(static_cast<void>(JsonView(json).items()[1].as<std::int64_t>()), Error);
}

TEST(FormatJson, KeepsShortValuesOnOneLine) {
    EXPECT_EQ(format_json({{"a", {0.1F, 1.0F, -0.0F, 3}}, {"b", {{"c", "\x1B\"é"}}}}),
              "{\n  \"a\": [0.1, 1.0, -0.0, 3],\n  \"b\": {\"c\": \"\\u001b\\\"é\"}\n}\n");
}

RC_GTEST_PROP(FormatJson, KeepsEveryBitOfAFloat, ()) {
    const auto bits = *rc::gen::resize(rc::kNominalSize, rc::gen::arbitrary<std::uint32_t>());
    for (const std::uint32_t pattern : {bits, bits | 0x7F800000U, bits & 0x807FFFFFU}) {
        const Json json = parse_json(format_json(bit_cast<float>(pattern)));
        RC_ASSERT(bit_cast<std::uint32_t>(JsonView(json).as<float>()) == pattern);
    }
}

} // namespace
} // namespace troupe

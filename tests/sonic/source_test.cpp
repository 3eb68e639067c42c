#include "sonic/face/source.hpp"
#include "support/support.hpp"

namespace troupe::sonic {
namespace {

using Found = std::vector<std::pair<int, std::string>>;

Found literals_in(std::string_view source) {
    Found found;
    for (const SourceCall& call : find_face_calls(source)) {
        found.emplace_back(call.line, call.string);
    }
    return found;
}

TEST(Source, FindsLiteralsHoweverTheyAreWritten) {
    EXPECT_EQ(literals_in("EV_SetFace(EV_GetPlayer(0, 1), \"CDE0\");"), (Found{{1, "CDE0"}}));
    EXPECT_EQ(literals_in("\nEV_SetFace (p,\n (char*)\"C\" /* , */\n \"D0\")"), (Found{{3, "CD0"}}));
    EXPECT_EQ(literals_in("EV_SetFace(p, jp ? \"C\" : \"D\")"), (Found{{1, "C"}, {1, "D"}}));
    EXPECT_EQ(literals_in("EV_SetFace(p, const_cast<char*>(\"C\"))"), (Found{{1, "C"}}));
    EXPECT_EQ(literals_in(R"(EV_SetFace(p, "\x43\1040\t\\\""))"), (Found{{1, "CD0\t\\\""}}));
    EXPECT_EQ(literals_in("EV_SetFace(p, R\"x(C)\")x\")"), (Found{{1, "C)\""}}));
    EXPECT_EQ(literals_in("int n = 1'000; char c = '\"'; EV_SetFace(p, \"C\\\nD\");"), (Found{{1, "CD"}}));
}

TEST(Source, SkipsWhatIsNoCall) {
    for (const char* source : {"// EV_SetFace(p, \"z\");", "/* EV_SetFace(p, \"z\");", "// \\\nEV_SetFace(p, \"z\");",
                               R"x(puts("EV_SetFace(p, \"z\")");)x", "My_EV_SetFace(p, \"z\");",
                               "void EV_SetFace(task*, const char*); puts(\"z\");", "EV_SetFace(find(\"z\"), text);",
                               "EV_SetFace(p, config(\"face key\"));", "EV_SetFace(", "\"\\"}) {
        EXPECT_EQ(literals_in(source), Found{}) << source;
    }
}

TEST(Source, StopsWhereACallIsCutShort) {
    EXPECT_EQ(literals_in("EV_SetFace(p, u8R\"(C)\";\nputs(\"z\");"), (Found{{1, "C"}}));
    EXPECT_EQ(literals_in("auto* f = EV_SetFace; EV_SetFace(p, \"\\x43"), (Found{{1, "C"}}));
    EXPECT_EQ(literals_in("EV_SetFace(p, pick(\"z\""), Found{});
}

TEST(Source, ChecksEachStringForItsCharacter) {
    const auto found = find_face_calls("EV_SetFace(player, \"C\");\nEV_ClrFace(player);\nEV_SetFace(eggman, \"C0\");\n"
                                       "EV_SetFace(player, \"C\");\nEV_SetFace(E102, \"C0\");");
    const Findings findings = check(found, Character::sonic, stock_table());
    ASSERT_EQ(test::codes_of(findings), (std::vector<std::string>{"face.no-face", "face.no-reset", "face.no-face"}));
    EXPECT_EQ(findings[1].place.line, 4);
}

} // namespace
} // namespace troupe::sonic

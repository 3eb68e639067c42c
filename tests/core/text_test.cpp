#include "core/bytes/bits.hpp"
#include "core/paths.hpp"
#include "core/reading.hpp"
#include "core/text/encoding.hpp"
#include "core/text/names.hpp"
#include "core/text/unicode.hpp"
#include "support/support.hpp"

#include <rapidcheck/gtest.h>

namespace troupe {
namespace {

using namespace std::string_view_literals;

TEST(DecodeText, GivesTheSameTextHoweverItWasSaved) {
    for (const std::string_view saved :
         {"é\n€"sv, "\xEF\xBB\xBFé\r\n€"sv, "é\r€\x1A"sv, "\xE9\r\n\x80"sv, "\xFF\xFE\xE9\0\r\0\n\0\xAC\x20"sv,
          "\xFE\xFF\0\xE9\0\n\x20\xAC"sv, "\xE9\0\n\0\xAC\x20"sv}) {
        EXPECT_EQ(decode_text(as_bytes(saved)), "é\n€") << printable(saved);
    }
    EXPECT_EQ(decode_text(as_bytes("\xFF\xFE\x3D\xD8\x00\xDE"sv)), "😀");
}

TEST(ReadText, UsesTheNamedEncodingOnlyForWhatIsNotUnicode) {
    const auto read_as = [](const char* name, std::string_view saved) {
        const auto reading = std::make_shared<Reading>(Reading{.encoding = &encoding_named(name)});
        return read_text(test::text_file("a.txt", saved).with_reading(reading));
    };
    EXPECT_EQ(read_as("CP1251", "\xCF\xF0\xE8\xE2\xE5\xF2\r\n"), "Привет\n");
    EXPECT_EQ(read_as("Shift_JIS", "\x82\xB1\x95\x5C\\n"), "こ表\\n");
    EXPECT_EQ(read_as("windows-1258", "\xE0 a"), "à a");
    EXPECT_EQ(read_as("shift-jis", "こん"), "こん");
    EXPECT_TRUE(test::fails_with("a.txt: line 2: the text is not utf-8", [&] { read_as("utf8", "a\n\xE9\n"); }));
    EXPECT_TRUE(test::fails_with("windows-1251, ", [&] { read_as("russian", ""); }));
}

TEST(ReadText, WarnsWhenItGuessesWindows1252) {
    Findings findings;
    const auto reading = std::make_shared<Reading>();
    reading->report = [&](Finding finding) { findings.push_back(std::move(finding)); };
    EXPECT_EQ(read_text(test::text_file("a.txt", "é").with_reading(reading)), "é");
    EXPECT_EQ(read_text(test::text_file("b.txt", "a\n\xE9").with_reading(reading)), "a\né");
    ASSERT_EQ(findings.size(), 1U);
    EXPECT_EQ(to_string(findings[0].place), "b.txt:2");
    EXPECT_NE(findings[0].fix.find("--encoding"), std::string::npos);
}

TEST(Encodings, AreAllKnownToTheSystem) {
    for (const TextEncoding& encoding : known_encodings()) {
        EXPECT_EQ(to_utf8(from_utf8("Take 1", encoding).value_or(""), encoding), "Take 1") << encoding.name;
    }
    EXPECT_FALSE(from_utf8("ő", encodings::shift_jis));
}

TEST(Encodings, GoByEachOfTheirUsualNames) {
    for (const std::string_view name : {"Shift JIS", "sjis", "932", "windows-932"}) {
        EXPECT_EQ(encoding_named(name), encodings::shift_jis) << name;
    }
}

TEST(Printable, EscapesWhatWouldReorderOrBreakALine) {
    for (const char32_t code : {U'\u2028', U'\u2029', char32_t{0x202E}, char32_t{0x2066}}) {
        std::string text;
        append_utf8(text, code);
        EXPECT_EQ(printable(text).find(text), std::string::npos);
    }
    EXPECT_EQ(xml_text("a\uFFFEb\uFFFF"), "a?b?") << "XML forbids these";
}

TEST(FoldedCase, CoversEveryAlphabet) {
    EXPECT_EQ(folded_case("AЁЇԲẞ×"), "aёїբß×");
}

RC_GTEST_PROP(Windows1252, KeepsEveryByte, (const Bytes& bytes)) {
    const std::string text = from_windows_1252(as_text(bytes));
    RC_ASSERT(is_utf8(text));
    RC_ASSERT(to_bytes(to_windows_1252(text)) == bytes);
}

TEST(Windows1252, JoinsAnAccentToItsLetter) {
    EXPECT_EQ(to_windows_1252("cafe\u0301 S\u030C"), "caf\xE9 \x8A");
    EXPECT_EQ(with_joined_accents("か\u3099ホ\u309Aq\u0301"), "がポq\u0301");
    EXPECT_EQ(with_joined_accents("o\u030B \u212B"), "ő \u212B") << "Shift-JIS has the ångström sign, and not Å";
}

TEST(Windows1252, NamesACharacterThatItLacks) {
    EXPECT_TRUE(test::fails_with("U+3042", [] { static_cast<void>(to_windows_1252("あ")); }));
}

TEST(Printable, EscapesWhatATerminalWouldObey) {
    EXPECT_EQ(printable("a\x1B[2J\n\xC2\x9B\xFFあ"), "a\\x1b[2J\\n\\xc2\\x9b\\xffあ");
    EXPECT_EQ(printable("\xC0\x9B"), "\\xc0\\x9b") << "an overlong escape character";
    EXPECT_EQ(printable("\u2028"), "\\xe2\\x80\\xa8") << "a line separator";
}

TEST(Numbers, ParseWholeOrNotAtAll) {
    EXPECT_EQ(parse_number(" -1.5e2 "), -150);
    EXPECT_EQ(parse_integer("0x1F"), 31);
    EXPECT_EQ(parse_integer("+0X1f"), 31);
    EXPECT_EQ(parse_id("0xb4cb1783"), 0xB4CB1783U);
    for (const char* wrong : {"", "1,5", "1.5x", "nan", "1e999"}) {
        EXPECT_FALSE(parse_number(wrong)) << wrong;
    }
    EXPECT_FALSE(parse_id("B4CB178"));
    EXPECT_EQ(from_hex("0a FF"), (Bytes{10, 255}));
    EXPECT_FALSE(from_hex("abc"));
}

TEST(Tables, AlignWideCharactersAndNumbers) {
    EXPECT_EQ(format_table({{"name", "size"}, {"あ", "7"}, {"b\t", "12345"}}, 0), "name    size\n"
                                                                                  "あ         7\n"
                                                                                  "b\\x09  12345\n");
}

TEST(Tables, CountTwoColumnsForEastAsianTextAndEmoji) {
    EXPECT_EQ(display_width("\u1100한\uF900Ａ😀é"), 11U);
}

TEST(Names, SuggestTheNearest) {
    const std::vector<std::string> names{"position", "rotation", "scale"};
    EXPECT_EQ(no_such("key", "postiion", names), R"(no key "postiion"; did you mean "position"?)");
    EXPECT_EQ(no_such("key", "zzz", names), R"(no key "zzz"; there are "position", "rotation" and "scale")");
}

TEST(Paths, SplitIntoParts) {
    EXPECT_EQ(folder_of("mod.v2/db06.HOP"), "mod.v2");
    EXPECT_EQ(folder_of("/a"), "/");
    EXPECT_EQ(stem_of("mod/db06.HOP"), "db06");
    EXPECT_EQ(extension_of("mod/db06.HOP"), "hop");
    EXPECT_EQ(extension_of("mod.v2/.hidden"), "");
    EXPECT_EQ(with_extension("a/level.dat", "raw"), "a/level.raw");
}

TEST(Paths, ReferencesStayInTheirFolder) {
    EXPECT_EQ(path_inside("mod", "maps\\..\\./a.png"), "mod/a.png");
    for (const char* outside : {"../a", "x/../../a", "/etc/a", "\\\\host\\a", "C:a", "file:a", ""}) {
        EXPECT_FALSE(path_inside("mod", outside)) << outside;
    }
}

TEST(Paths, MemberNamesBecomeSafe) {
    EXPECT_EQ(safe_file_name("../x"), ".._x");
    EXPECT_EQ(safe_file_name("C:\\x"), "C__x");
    EXPECT_EQ(safe_file_name(".."), ".._");
    EXPECT_EQ(safe_file_name("CON"), "_CON");
    for (const std::string device :
         {"lpt1.txt", "COM9", "com¹", "com²", "LPT³", "prn", "Aux.wav", "nul", "CONIN$", "CONOUT$"}) {
        EXPECT_EQ(safe_file_name(device), '_' + device);
    }
    for (const std::string plain : {"com10", "comb", "lpt"}) {
        EXPECT_EQ(safe_file_name(plain), plain);
    }
    EXPECT_EQ(safe_file_name(""), "_");
    EXPECT_EQ(safe_file_name("console é.txt"), "console é.txt");
    EXPECT_EQ(safe_file_name(std::string(500, 'a') + ".wav"), std::string(180, 'a') + ".wav");
}

TEST(Paths, NamesThatDifferOnlyInCaseAreKeptApart) {
    UniquePaths paths;
    EXPECT_EQ(paths.claim("É.wav"), "É.wav");
    EXPECT_EQ(paths.claim("é~2.wav"), "é~2.wav");
    EXPECT_EQ(paths.claim("é.WAV"), "é~3.WAV");
    EXPECT_EQ(folded_case("ΩЖＡĀŐĹŽŸ あ"), "ωжａāőĺžÿ あ");
}

} // namespace
} // namespace troupe

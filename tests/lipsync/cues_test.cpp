#include "core/bytes/bits.hpp"
#include "core/text/text.hpp"
#include "lipsync/cues/cue_files.hpp"
#include "lipsync/network/strip.hpp"
#include "support/support.hpp"

#include <random>
#include <regex>

namespace troupe::lipsync {
namespace {

std::string text_of(const Cues& cues, const CueFile& file) {
    return std::string(as_text(write_cues(cues, file)));
}

/// Frames that are each sure of their phone.
std::vector<Chances> heard(std::initializer_list<std::pair<Phone, std::size_t>> runs) {
    std::vector<Chances> frames;
    for (const auto& [phone, count] : runs) {
        Chances chances{};
        chances[index_of(phone)] = 1;
        frames.insert(frames.end(), count, chances);
    }
    return frames;
}

std::string letters_of(const std::vector<std::uint8_t>& shapes) {
    std::string letters;
    for (const std::uint8_t shape : shapes) {
        letters += shape_letters.at(shape);
    }
    return letters;
}

TEST(CueFiles, HaveRhubarbsOwnBytes) {
    REQUIRE_SAMPLES();
    const auto real = [](const std::string& name) {
        return std::string(as_text(test::sample("speech-more/rhubarb/" + name).read()));
    };
    Cues cues;
    const std::string table = real("hello.tsv");
    for (const std::string_view row : split(trimmed(table), '\n')) {
        const double seconds = parse_number(row.substr(0, row.find('\t'))).value();
        cues.cues.push_back({static_cast<std::uint64_t>(std::lround(100 * seconds)), row.back()});
    }
    cues.end = cues.cues.back().start;
    cues.cues.pop_back();

    EXPECT_EQ(text_of(cues, {CueFormat::tsv}), table);
    EXPECT_EQ(text_of(cues, {CueFormat::json, "hello.wav"}), real("hello.json"));
    EXPECT_EQ(text_of(cues, {CueFormat::xml, "hello.wav"}), real("hello.xml"));
    EXPECT_EQ(text_of(cues, {CueFormat::dat}), real("hello.dat"));
    EXPECT_EQ(text_of(cues, {.format = CueFormat::dat, .preston_blair = true}), real("hello-preston-blair.dat"));
}

TEST(CueFiles, HoldAnyCuesInEveryFormat) {
    // Each pattern finds a cue's time and its shape. At 100 frames a second, frame 1 is at no time.
    const auto formats = std::to_array<std::pair<CueFormat, const char*>>(
        {{CueFormat::tsv, "([0-9.]+)\t(.)\n"},
         {CueFormat::json, R"re("start": ([0-9.]+), "end": [0-9.]+, "value": "(.)")re"},
         {CueFormat::xml, R"re(start="([0-9.]+)" end="[0-9.]+">(.)<)re"},
         {CueFormat::dat, "([0-9]+) (.)\n"}});
    std::mt19937 random(22);
    for (std::size_t round = 0; round < 20; ++round) {
        Cues cues;
        for (std::size_t shape = 0, left = 1 + random() % 9; left > 0; --left, shape += 1 + random() % 8) {
            cues.cues.push_back({cues.end, shape_letters[shape % shape_letters.size()]});
            cues.end += 25 * (1 + random() % 400);
        }
        const auto [format, pattern] = formats.at(round % formats.size());
        const std::string text = text_of(cues, {.format = format, .fps = 100});
        const std::regex row(pattern);
        std::vector<Cue> read;
        for (std::sregex_iterator found(text.begin(), text.end(), row); found != std::sregex_iterator(); ++found) {
            const double time = std::stod(found->str(1));
            read.push_back(
                {static_cast<std::uint64_t>(format == CueFormat::dat ? time - 1 : time * 100), found->str(2)[0]});
        }
        if (format == CueFormat::tsv || format == CueFormat::dat) {
            cues.cues.push_back({cues.end, 'X'});
        }
        ASSERT_TRUE(read == cues.cues) << text;
    }
}

TEST(CueFiles, CountFramesAsRhubarbDoes) {
    EXPECT_EQ(text_of({{{0, 'X'}, {232, 'D'}}, 300}, {.format = CueFormat::dat, .fps = 100}),
              "MohoSwitch1\n1 X\n232 D\n301 X\n");
    EXPECT_EQ(text_of({{{0, 'A'}, {100, 'D'}}, 102, 'A'}, {CueFormat::dat}), "MohoSwitch1\n1 A\n25 D\n26 A\n");
}

TEST(CueFiles, HaveOneRowForASoundOfNoLength) {
    const Cues none{{{0, 'X'}}};
    EXPECT_EQ(text_of(none, {CueFormat::tsv}), "0.00\tX\n");
    EXPECT_EQ(text_of(none, {CueFormat::dat}), "MohoSwitch1\n1 X\n");
    EXPECT_NE(text_of(none, {CueFormat::xml}).find(R"(<mouthCue start="0.00" end="0.00">X<)"), std::string::npos);
}

TEST(CueFiles, KeepASoundsNameAsText) {
    const std::string name = "é<&\"😀.wav";
    EXPECT_NE(text_of({}, {CueFormat::json, name}).find(R"("\u00e9<&\"\ud83d\ude00.wav")"), std::string::npos);
    EXPECT_NE(text_of({}, {CueFormat::xml, name}).find(">é&lt;&amp;&quot;😀.wav<"), std::string::npos);
}

TEST(HeldShapes, FollowClearSoundsAndDropABlip) {
    using enum Phone;
    EXPECT_EQ(letters_of(held_shapes(heard({{pause, 6}, {pp, 5}, {aa, 4}, {ou, 1}, {aa, 4}, {ff, 6}, {pause, 7}}))),
              "XXXXXXAAAAADDDDDDDDDGGGGGGXXXXXXX");
    EXPECT_EQ(letters_of(held_shapes(heard({{aa, 2}}))), "DD");
}

TEST(HeldShapes, NeverFlutter) {
    std::mt19937 random(1);
    for (const std::size_t hold : {5U, 9U}) {
        std::vector<Chances> frames;
        while (frames.size() < 600) {
            const std::vector<Chances> run = heard({{static_cast<Phone>(random() % phone_count), 1 + random() % 8}});
            frames.insert(frames.end(), run.begin(), run.end());
        }
        const std::string letters = letters_of(held_shapes(frames, hold));
        std::size_t cues = 0;
        for (std::size_t at = 0; at < letters.size(); ++cues) {
            const std::size_t end = std::min(letters.find_first_not_of(letters[at], at), letters.size());
            EXPECT_GE(end - at, hold) << at;
            at = end;
        }
        EXPECT_LE(cues * 60, 7 * frames.size());
        EXPECT_GE(cues, 30U);
    }
}

TEST(Strip, SumsAsPlainArithmeticDoesToTheBit) {
    std::mt19937 random(1);
    const auto any = [&] { return static_cast<float>(random() % 2001) / 997 - 1; };
    std::array<Strip, 5> rows{};
    for (Strip& row : rows) {
        std::generate(row.begin(), row.end(), any);
    }
    const std::array<Term, 3> terms{{{4, any()}, {1, any()}, {2, any()}}};
    Strip sums = rows[0];
    add_terms(sums, rows.data(), terms);
    for (std::size_t unit = 0; unit < sums.size(); ++unit) {
        EXPECT_EQ(sums[unit], rows[0][unit] + rows[4][unit] * terms[0].value + rows[1][unit] * terms[1].value +
                                  rows[2][unit] * terms[2].value);
    }
}

} // namespace
} // namespace troupe::lipsync

// What the library does with documents that a program built or edited wrongly.
#include "evilengine/sound/audio_memory.hpp"
#include "helpers.hpp"
#include "troupe/evilengine/sound.hpp"

namespace troupe::evilengine {
namespace {

Archive example_level() {
    return read_archive(test::project_file("examples/evilengine/demo.HOP"));
}

TEST(EditedArchives, AreRefusedWhereTheyCannotBeWritten) {
    using Edit = std::function<void(Archive&)>;
    const std::vector<std::pair<std::string_view, Edit>> edits{
        {"has no ATOC block", [](Archive& archive) { archive.blocks.at(2).children.clear(); }},
        {"has no DPAK block", [](Archive& archive) { archive.blocks.pop_back(); }},
        {"\"TXT\" must have four characters", [](Archive& archive) { archive.assets[0].type = "TXT"; }},
        {"changed since it was laid out", [](Archive& archive) { archive.assets[0].offset = 0; }},
        {"changed since it was laid out", [](Archive& archive) { archive.assets[0].offset = 1U << 30U; }},
        {"changed since it was laid out",
         [](Archive& archive) {
             archive.layout->filler = {{1U << 30U, {1}}};
         }},
        {"there is no asset 00000001", [](Archive& archive) { replace_asset(archive, 1, {}); }},
        {"which \"CAPT001\" has", [](Archive& archive) { add_asset(archive, asset_id("CAPT001"), "TEXT", "a", {}); }},
        {"needs a platform", [](Archive& archive) { archive = new_archive(Game::bfbb, Platform::unknown); }},
    };
    for (const auto& edit : edits) {
        EXPECT_TRUE(test::fails_with(edit.first, [&] {
            Archive archive = example_level();
            edit.second(archive);
            static_cast<void>(write_archive(archive));
        }));
    }
}

TEST(EditedSounds, MustBeOfTheKindThatTheyReplace) {
    Archive archive = example_level();
    const Sound old = read_sounds(archive).front();
    std::array wrong{old, old, old};
    wrong[0].data.reset();
    wrong[1].codec = Codec::unknown;
    wrong[2].codec = Codec::vag;
    for (const Sound& sound : wrong) {
        EXPECT_TRUE(test::fails_with("in the same codec to replace", [&] { replace_sounds(archive, {&sound, 1}); }));
    }
    EXPECT_TRUE(test::fails_with("the audio has 2 channels", [&] {
        static_cast<void>(encode_sound(old, {8000, 2, {0, 0}}));
    }));
    const Sound stored = encode_sound({.codec = Codec::pcm16_big_endian, .data = old.data}, {8000, 1, {1, -2}});
    EXPECT_EQ(stored.data->read(), hex("0001FFFE"));
    archive.platform = Platform::unknown;
    EXPECT_TRUE(test::fails_with("give --platform", [&] { static_cast<void>(read_sounds(archive)); }));
}

TEST(EditedTables, FallBackOnTheUsualLayoutWhereTheirOwnNoLongerFits) {
    const std::vector<JawLayout> layouts{
        {{}, 24},
        {{{0, 6, 2}}, 8},
        {{{99, 6, 2}}, 24},
        {{{4, 6, 2}}, 24},
        {{{0, 6, 2}}, 24, {{0, {9}}}},
        {{{0, 6, 2}}, 24, {{24, {9}}}},
    };
    for (const JawLayout& layout : layouts) {
        EXPECT_EQ(write_jaw({{}, {{7, {1, 2}}}, layout}), hex("000000010000000700000000000000060200000001020000"));
    }
}

TEST(EditedTables, WithSpeakersHaveSixBitsForAnOpening) {
    JawTable table{{JawVariant::speaker, Endian::big}, {{7, {1, 63}}}};
    EXPECT_EQ(read_jaw(write_jaw(table)).curves.at(0).speakers, (Bytes{0, 0})) << "none given means the first";
    EXPECT_EQ(speaker_at(table.curves[0], 0), 0);
    EXPECT_TRUE(test::fails_with("the frame rate must be 1", [&] { static_cast<void>(play({&table, 1}, 0)); }));
    for (const JawCurve& curve : std::vector<JawCurve>{{7, {1, 64}}, {7, {1, 2}, {0, 4}}}) {
        table.curves = {curve};
        EXPECT_TRUE(
            test::fails_with("frame 1 needs an opening up to 63", [&] { static_cast<void>(write_jaw(table)); }));
    }
}

TEST(JawCheck, AnOverlongCurveIsAnErrorOnlyWhereTheGameReversesItsCount) {
    for (const JawFormat format : {JawFormat{JawVariant::classic, Endian::little}, JawFormat{JawVariant::speaker}}) {
        EXPECT_EQ(check(JawTable{format, {{7, Bytes(65536)}}}).at(0).severity, Severity::warning);
    }
}

TEST(AudioMemory, ASecondCharacterIsOnlyAWarningSinceTheLevelMayNotHaveOne) {
    const auto severities = [](std::uint64_t level_bytes, bool is_suspect) {
        const std::vector<AudioLoad> loads{{"a/a.HOP", level_bytes, is_suspect}, {"sp/sppa.HOP", 100, is_suspect}};
        std::vector<Severity> all;
        for (const Finding& finding : check_audio_memory(loads)) {
            EXPECT_EQ(finding.place.file, "a/a.HOP");
            all.push_back(finding.severity);
        }
        return all;
    };
    EXPECT_TRUE(severities(audio_memory_bytes - 100, true).empty());
    EXPECT_EQ(severities(audio_memory_bytes - 99, true), std::vector{Severity::warning});
    EXPECT_EQ(severities(audio_memory_bytes + 1, true), std::vector{Severity::error});
    EXPECT_TRUE(severities(audio_memory_bytes + 1, false).empty()) << "an edit answers only for what it made larger";
}

TEST(AudioMemory, TwoArchivesStreamTheirLinesFromTheDisc) {
    EXPECT_GT(audio_load_of(example_level(), "demo.HOP"), 0U);
    EXPECT_EQ(audio_load_of(example_level(), "mn/mnu5.HIP"), 0U);
    EXPECT_EQ(audio_load_of(example_level(), "sp/spsb.HIP"), 0U);
}

TEST(Archive, GoesByWhatAnEditorNotedOnlyAsFarAsThatMakesSense) {
    const auto game_with = [](std::string_view note) {
        Archive archive = new_archive(Game::tssm, Platform::xbox);
        archive.blocks.push_back({"HIPB", hex(note)});
        return reread(archive).game;
    };
    EXPECT_EQ(game_with("0000000100000000"), Game::tssm);
    EXPECT_EQ(game_with("0000000300000000000000090000000000000009"), Game::tssm);
    EXPECT_EQ(game_with("00000003000000000000000300000001000000006162000000000005"), Game::ratatouille);
}

} // namespace
} // namespace troupe::evilengine

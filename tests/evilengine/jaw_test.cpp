#include "evilengine/helpers.hpp"
#include "evilengine/hip/archive_json.hpp"
#include "evilengine/jaw/jaw_csv.hpp"
#include "evilengine/jaw/jaw_json.hpp"

#include <rapidcheck.h>

#include <cmath>

namespace troupe::evilengine {
namespace {

using JawCodes = std::vector<std::string>;

JawTable from_json_text(std::string_view text) {
    const Json json = parse_json(text);
    AssetNames names;
    return jaw_from_json(JsonView(json), names);
}

JawTable through_json(const JawTable& table) {
    return from_json_text(format_json(to_json(table)));
}

Bytes csv_curve(std::string_view text) {
    return read_curve_csv(test::text_file("line.csv", text));
}

TEST(Jaw, ReadsAndWritesAllFourFormats) {
    const std::pair<JawFormat, std::string_view> tables[] = {
        {{JawVariant::classic, Endian::big}, "00000001 208D15F8 00000000 00000007 03000000 0A141E00"},
        {{JawVariant::classic, Endian::little}, "01000000 F8158D20 00000000 07000000 03000000 0A141E00"},
        {{JawVariant::speaker, Endian::big}, "00000001 208D15F8 00000000 0000000B 00000003 00000005 0A54DE00"},
        {{JawVariant::speaker, Endian::little}, "01000000 F8158D20 00000000 0B000000 03000000 05000000 0A54DE00"},
    };
    for (const auto& [format, digits] : tables) {
        JawTable expected{format, {{0x208D15F8, {10, 20, 30}}}};
        if (format.variant == JawVariant::speaker) {
            expected.curves[0].speakers = {0, 1, 3};
            expected.curves[0].flags = 5;
        }
        EXPECT_TRUE(is_jaw(File("", hex(digits)))) << digits;
        EXPECT_TRUE(read_jaw(hex(digits)) == expected) << digits;
        EXPECT_EQ(write_jaw(expected), hex(digits));
    }
}

TEST(Jaw, AnEmptyTableTakesTheLikelyFormat) {
    const JawFormat likely{JawVariant::speaker, Endian::little};
    EXPECT_EQ(read_jaw(Bytes(4), likely).format, likely);
}

TEST(Jaw, KeepsAndReportsOddLayouts) {
    const std::pair<std::string_view, JawCodes> tables[] = {
        {"00000001 00000001 00000000 00000063 02000000 0A140000", {"jaw.wrong-length"}},
        {"00000001 00000001 00000000 00000006 02000000 0A14", {}},
        {"00000001 00000001 00000000 00000006 02000000 0A14CDCD FFFF", {}},
        {"00000001 00000001 00000000 00000006 00000002 0A140000", {}},
        {"00000001 00000001 00000001 00000006 EE 02000000 0A14", {"jaw.misaligned"}},
        {"00000002 00000001 00000000 00000006 00000002 00000000 00000006 02000000 0A140000", {"jaw.overlap"}},
    };
    for (const auto& [digits, codes] : tables) {
        const JawTable table = read_jaw(hex(digits));
        EXPECT_EQ(table.curves.at(0).openings, (Bytes{10, 20})) << digits;
        EXPECT_EQ(write_jaw(through_json(table)), hex(digits));
        EXPECT_EQ(test::codes_of(check(table)), codes) << digits;
    }
}

TEST(Jaw, AnEditToASharedRecordLeavesTheOtherCurve) {
    JawTable table = read_jaw(hex("00000002 00000001 00000000 00000006 00000002 00000000 00000006 02000000 0A140000"));
    table.curves[1].openings[0] = 99;
    EXPECT_TRUE(read_jaw(write_jaw(table)) == (JawTable{{}, {{1, {10, 20}}, {2, {99, 20}}}}));
}

TEST(Jaw, SaysWhereATableIsDamaged) {
    const auto reading = [](std::string_view digits) { return [digits] { static_cast<void>(read_jaw(hex(digits))); }; };
    EXPECT_TRUE(test::fails_with("entry 0 starts at 0x50, past the end of the table (0x18 bytes)",
                                 reading("00000001 00000001 00000040 00000006 02000000 0A140000")));
    EXPECT_TRUE(test::fails_with("entry 0 at 0x10: it has 9 frames, but the table ends after 2",
                                 reading("00000001 00000001 00000000 0000000D 09000000 0A14")));
    EXPECT_TRUE(test::fails_with("17 entries can't fit", reading("11000000 00000001")));
}

TEST(Jaw, WhateverSurvivesDamageIsSavedUnchanged) {
    for (const JawVariant variant : {JawVariant::classic, JawVariant::speaker}) {
        const Bytes bytes = write_jaw(converted({{}, {{1, {1, 2, 3}}, {2, {}}, {3, Bytes(9, 200)}}}, {variant}));
        // A sound's ID and a frame may have any value, so damage there must never make the table unreadable.
        const auto is_free = [&](std::size_t at) {
            const bool is_id = at >= 4 && at < 4 + 3 * 12 && (at - 4) % 12 < 4;
            return is_id || (at + 12 >= bytes.size() && at + 3 < bytes.size());
        };
        std::size_t refused = 0;
        for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
            Bytes damaged = bytes;
            damaged[bit / 8] ^= 1U << bit % 8;
            std::array<JawTable, 1> table;
            try {
                table[0] = read_jaw(damaged);
            } catch (const Error& error) {
                EXPECT_FALSE(is_free(bit / 8)) << bit << ": " << error.what();
                ++refused;
                continue;
            }
            static_cast<void>(check(table[0]));
            static_cast<void>(play(table));
            EXPECT_EQ(write_jaw(through_json(table[0])), damaged) << bit;
        }
        EXPECT_GE(refused, 3U * 16U) << "an offset with a high bit set lies past the table";
    }
}

TEST(Jaw, GeneratedTablesRoundTripThroughBytesAndJson) {
    EXPECT_TRUE(rc::check([] {
        JawTable table{{*rc::gen::element(JawVariant::classic, JawVariant::speaker),
                        *rc::gen::element(Endian::big, Endian::little)}};
        const auto bytes_below = [](std::size_t count, int bound) {
            return *rc::gen::container<Bytes>(count, rc::gen::cast<std::uint8_t>(rc::gen::inRange(0, bound)));
        };
        table.curves.resize(*rc::gen::inRange<std::size_t>(1, 6));
        for (JawCurve& curve : table.curves) {
            const auto frames = *rc::gen::inRange<std::size_t>(0, 300);
            curve = {*rc::gen::arbitrary<AssetId>(), bytes_below(frames, widest_opening(table.format.variant) + 1)};
            if (table.format.variant == JawVariant::speaker) {
                curve.speakers = bytes_below(frames, 4);
                curve.flags = *rc::gen::arbitrary<std::uint32_t>();
            }
        }
        RC_ASSERT(read_jaw(write_jaw(table)) == table);
        RC_ASSERT(through_json(table) == table);
    }));
}

TEST(JawPlay, MatchesTheEngineOnARealCurve) {
    REQUIRE_SAMPLES();
    const Archive archive = read_archive(test::sample("heavy-iron/bfbb-gamecube/db06.HOP"));
    const JawTable table = read_jaw(archive, *archive.find(asset_id("DB06.jaw data")));
    const std::pair<float, float> vectors[] = {{-0.01F, 0},         {0, 0.21568628F},      {0.025F, 0.39411765F},
                                               {0.5F, 0.33333334F}, {0.69F, 0.026666649F}, {0.7F, 0}};
    for (const auto& [seconds, value] : vectors) {
        EXPECT_EQ(opening_at(*table.find(0xB4CB1801), JawVariant::classic, seconds), value) << seconds;
    }
}

TEST(JawPlay, ClosesTowardsAnotherSpeaker) {
    const JawCurve curve{1, {63, 63, 63, 0}, {1, 1, 2, 2}};
    EXPECT_FLOAT_EQ(opening_at(curve, JawVariant::speaker, 0.5F / 60), 1);
    EXPECT_FLOAT_EQ(opening_at(curve, JawVariant::speaker, 1.25F / 60), 0.75);
    EXPECT_EQ(speaker_at(curve, 1.25F / 60), 1);
    EXPECT_EQ(speaker_at(curve, 2.5F / 60), 2);
    for (const float outside : {-1.0F, 3.5F / 60, 1e30F, NAN}) {
        EXPECT_EQ(opening_at(curve, JawVariant::speaker, outside), 0);
        EXPECT_EQ(speaker_at(curve, outside), 0);
    }
}

TEST(JawPlay, TheFirstCurveWinsAndItsLastSampleIsNeverPlayed) {
    const std::array tables{JawTable{{}, {{1, {255, 51, 255}}, {1, Bytes(9, 1)}}}, JawTable{{}, {{1, Bytes(9, 2)}}}};
    const Take take = play(tables);
    ASSERT_EQ(take.channels.size(), 1U);
    EXPECT_EQ(take.channel("00000001/jaw").values, (std::vector{1.0F, 0.2F, 0.0F}));
    EXPECT_FLOAT_EQ(play(tables, 120).channels.at(0).values.at(1), 0.6F);
}

TEST(JawCheck, FindsEachFault) {
    const JawFormat speaker{JawVariant::speaker, Endian::little};
    EXPECT_EQ(test::codes_of(check(JawTable{{}, {{1, Bytes(2)}, {1, Bytes(2)}}})), JawCodes{"jaw.duplicate-id"});
    EXPECT_EQ(test::codes_of(check(JawTable{{}, {{1, Bytes(1)}}})), JawCodes{"jaw.too-short"});
    EXPECT_EQ(test::codes_of(check(JawTable{speaker, {{1}}})), JawCodes{"jaw.empty"});
    EXPECT_TRUE(check(JawTable{{}, {{1, Bytes(65535)}}}).empty());
    const Findings too_long = check(read_jaw(write_jaw({{}, {{1, Bytes(65536)}}})));
    EXPECT_EQ(test::codes_of(too_long), JawCodes{"jaw.too-long"});
    EXPECT_TRUE(has_error(too_long));
}

TEST(JawEdit, ConvertsBetweenVariants) {
    const JawTable narrow = converted({{}, {{1, {0, 2, 3, 128, 255}}}}, {JawVariant::speaker});
    EXPECT_EQ(narrow.curves[0].openings, (Bytes{0, 0, 1, 32, 63}));
    EXPECT_EQ(converted(narrow, {}).curves[0].openings, (Bytes{0, 0, 4, 130, 255}));
}

TEST(JawEdit, MergingKeepsOrderSpeakersAndFlags) {
    JawTable table{{JawVariant::speaker}, {{7, {1, 1}, {1, 2}, 6}, {8, {2, 2}, {0, 0}}}};
    merge_curves(table, {{}, {{9, {255}}, {7, {255, 0, 255, 0}}}});
    const JawTable expected{{JawVariant::speaker},
                            {{7, {63, 0, 63, 0}, {1, 1, 2, 2}, 6}, {8, {2, 2}, {0, 0}}, {9, {63}, {0}}}};
    EXPECT_TRUE(table == expected);
}

TEST(JawEdit, MergingATableIntoItselfChangesNothing) {
    const JawTable original{{}, {{7, {1, 1}}, {7, {2, 2}}}};
    JawTable table = original;
    merge_curves(table, original);
    EXPECT_TRUE(table == original);
}

TEST(JawJson, ReleasedDocumentsStillOpen) {
    const Json jaw = read_json(test::project_file("tests/fixtures/evilengine/jaw-1.json"));
    AssetNames names;
    EXPECT_EQ(write_jaw(jaw_from_json(JsonView(jaw), names)),
              hex("01000000 9B0CEDAE 00000000 0B000000 03000000 02000000 005FBF CD"));
    EXPECT_EQ(names.name(0xAEED0C9B), "CAPT001");

    const Json hip = read_json(test::project_file("tests/fixtures/evilengine/hip-1.json"));
    EXPECT_EQ(write_jaw(tables_from_json(JsonView(hip), names).at(0).table),
              hex("00000001 AEED0C9B 00000000 00000007 00000003 0080FF00"));
}

TEST(JawJson, TakesNamesAndPointsAtMistakes) {
    const auto with_curve = [](std::string_view variant, std::string_view curve) {
        return from_json_text(R"({"schema": "troupe.jaw/1", "variant": ")" + std::string(variant) +
                              R"(", "curves": [)" + std::string(curve) + "]}");
    };
    EXPECT_EQ(with_curve("classic", R"({"sound": "sbdb027", "openings": []})").curves.at(0).sound, 0x208D15F8U);
    EXPECT_EQ(with_curve("speaker", R"({"name": "x", "openings": [1, 2], "speakers": 3})").curves.at(0).speakers,
              (Bytes{3, 3}));
    EXPECT_TRUE(test::fails_with("/curves/0/openings/1",
                                 [&] { with_curve("speaker", R"({"sound": "x", "openings": [1, 64]})"); }));
    EXPECT_TRUE(test::fails_with("1 speaker for 2 openings", [&] {
        with_curve("speaker", R"({"sound": "x", "openings": [1, 2], "speakers": [0]})");
    }));
}

TEST(JawCsv, WritesARowAFrame) {
    EXPECT_EQ(as_text(write_curve_csv(Bytes{0, 255})), "time,opening\n0.000000,0\n0.016667,255\n");
}

TEST(JawCsv, ReadsRoundedTimesAndKeyFrames) {
    EXPECT_EQ(csv_curve("time;opening\n0;5\n0,02;200\n0,03;7\n"), (Bytes{5, 200, 7}));
    EXPECT_EQ(csv_curve("time,opening\n0,0\n0.05,90\n0.1,0\n"), (Bytes{0, 30, 60, 90, 60, 30, 0}));
}

TEST(JawCsv, RefusesWhatIsAmbiguous) {
    EXPECT_TRUE(test::fails_with("no rows", [] { csv_curve("time,opening\n"); }));
    EXPECT_TRUE(test::fails_with("line 3: the opening is 256", [] { csv_curve("time,opening\n0,0\n1,256\n"); }));
    EXPECT_TRUE(test::fails_with("line 3: the time", [] { csv_curve("time,opening\n1,0\n1,2\n"); }));
    EXPECT_TRUE(test::fails_with("multiply them by 255", [] { csv_curve("time,opening\n0,0.5\n1,1\n"); }));
}

} // namespace
} // namespace troupe::evilengine

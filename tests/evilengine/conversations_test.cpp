#include "evilengine/character/conversations.hpp"

#include "core/bytes/byte_writer.hpp"
#include "core/json/json.hpp"
#include "core/text/text.hpp"
#include "evilengine/text/text_asset.hpp"
#include "support/support.hpp"

#include <deque>

namespace troupe::evilengine {
namespace {

/// A GameCube level, made of objects that are zeros but for the given words.
class MadeLevel {
public:
    void object(std::string_view name, std::string_view type, std::size_t size,
                const std::map<std::size_t, AssetId>& words) {
        ByteWriter out(Endian::big);
        out.fill(size);
        for (const auto& [offset, word] : words) {
            out.patch(offset, word);
        }
        add_asset(archive_, asset_id(name), type, name, out.finish());
    }

    void text(std::string_view name, std::string_view words) {
        add_asset(archive_, asset_id(name), "TEXT", name, text_asset_from(test::text_file("t", words), Endian::big));
    }

    void villager(std::string_view name, std::string_view model, AssetId task_box, bool visible = true) {
        object(name, "VIL ", 108, {{8, visible ? 0x01000000 : 0}, {0x4C, asset_id(model)}, {0x64, task_box}});
    }

    void task_box(std::string_view name, std::string_view next, std::string_view first, std::string_view last) {
        object(name, "DYNA", 0x34,
               {{8, 0xE9D2C1BB},
                {0x14, asset_id("talk")},
                {0x18, asset_id(next)},
                {0x20, asset_id(first)},
                {0x30, asset_id(last)}});
    }

    [[nodiscard]] std::vector<Conversation> read() const {
        return read_conversations(std::vector<LoadedArchive>{{"xx01.HIP", &archive_}});
    }

private:
    Archive archive_ = new_archive(Game::bfbb, Platform::gamecube);
};

TEST(Conversations, FollowTaskBoxesInOrderAndSurviveLoops) {
    MadeLevel level;
    level.villager("KRABS", "mr_krabs_bind.MINF", in_order(in_order(asset_id("one"), Endian::big), Endian::little));
    level.task_box("one", "two", "z_first", "pair");
    level.task_box("two", "one", "b_last", "");
    level.object("pair", "GRUP", 20, {{8, 0xFFFF0000}, {12, asset_id("y_second")}, {16, asset_id("x_silent")}});
    level.text("z_first", "{sound:X1}Hello");
    level.text("y_second", "{ Sound : SBXX002 ; speaker = PC ; anim=3 }Bye");
    level.text("x_silent", "Hm");
    level.text("b_last", "{sound:SQXX001;speaker=none}");
    level.text("a_loose", "{sound:SQXX002}Who?");
    level.text("a_sign", "Keep out");
    const std::vector<Conversation> all = level.read();
    std::string order;
    for (const Conversation& each : all) {
        order += each.name + ":" + std::string(each.stage) + ":" + each.host.name + " ";
    }
    ASSERT_EQ(order, "z_first:description:Mr. Krabs y_second:end:Mr. Krabs x_silent:end:Mr. Krabs "
                     "b_last:description:Mr. Krabs a_loose:: ");
    EXPECT_EQ(all[0].turns.at(0).speaker.object, "KRABS");
    EXPECT_FALSE(all[0].turns.at(0).speaker.guessed);
    EXPECT_EQ(all[1].turns.at(0).speaker.model, 0x003FE4D5U);
    EXPECT_EQ(all[1].turns.at(0).state, 3);
    EXPECT_EQ(all[3].turns.at(0).speaker.model, 0U);
    EXPECT_EQ(all[3].turns.at(0).speaker.name, "Squidward");
    EXPECT_EQ(all[4].turns.at(0).speaker.model, 0x956774C8U);
    EXPECT_TRUE(all[4].turns.at(0).speaker.guessed);
}

TEST(Conversations, AGroupSpeaksThroughItsFirstVisibleVillager) {
    MadeLevel level;
    level.villager("AWAY", "gary_bind.MINF", 0, false);
    level.villager("HERE", "fish_a_bind.MINF", 0);
    level.object("BOTH", "GRUP", 20, {{8, 0x00020000}, {12, asset_id("AWAY")}, {16, asset_id("HERE")}});
    level.text("t", "{sound:a;speaker=both}One{pb}{i:mindy_name_text}{signal:1}{sound:b;speaker=NOBODY}Two");
    const std::vector<Turn> turns = level.read().at(0).turns;
    EXPECT_EQ(turns.at(0).speaker.name, "HERE");
    EXPECT_EQ(turns.at(1).speaker.name, "Mindy");
    EXPECT_TRUE(turns.at(1).speaker.guessed);
}

TEST(Conversations, OnlyTimersLimitALine) {
    MadeLevel level;
    level.villager("V", "x", asset_id("one"));
    level.task_box("one", "", "timed", "");
    level.object("talk", "DYNA", 0x38, {{8, 0x0934B196}, {0x28, 0x01010000}, {0x2C, bit_cast<AssetId>(2.0F)}});
    level.text("timed", "{sound:a}x{pb}y{pb}{sound:b}x{wait:5;prompt}{pb}{sound:c}x{wait;prompt=yesno}"
                        "{sound:d}{auto_wait;sound}x{pb}{reset:auto_wait}{sound:e}x");
    const std::vector<Conversation> all = level.read();
    std::vector<std::optional<float>> limits;
    for (const Turn& turn : all.at(0).turns) {
        limits.push_back(turn.time_limit);
    }
    EXPECT_EQ(limits, (std::vector<std::optional<float>>{4.0F, 5.0F, std::nullopt, std::nullopt, 2.0F}));
}

TEST(Conversations, AGroupCannotMultiplyLinesWithoutEnd) {
    MadeLevel level;
    level.object("g", "SGRP", 0x20 + 16 * 255, {{0x0C, 0xFF000000}});
    std::string tags;
    for (int i = 0; i < 100; ++i) {
        tags += "{sound:g}";
    }
    level.text("t", tags);
    EXPECT_TRUE(test::fails_with("spoken lines in a level is past", [&] { (void)level.read(); }));
}

TEST(Conversations, SoundEffectsHaveNoSpeaker) {
    for (const char* name : {"SB_jump1", "Plat_fall2", "Scream1", "MMM", "PLATFORMHIT01"}) {
        EXPECT_EQ(guess_speaker(name).name, "") << name;
    }
    EXPECT_EQ(guess_speaker("PSDB06011").name, "Patrick");
    EXPECT_EQ(guess_speaker("MINBBD_010.wav").name, "Mindy");
}

TEST(Conversations, SpeakersAgreeWithTheSamples) {
    REQUIRE_SAMPLES();
    const Json expected = parse_json(as_text(test::sample("heavy-iron-characters/expected/lines.json").read()));
    for (const Json& level : expected) {
        std::deque<Archive> archives;
        std::vector<LoadedArchive> loaded;
        for (const std::string path : level["archives"]) {
            loaded.push_back({path, &archives.emplace_back(read_archive(test::sample(path)))});
        }
        const std::vector<Conversation> conversations = read_conversations(loaded);
        const std::map<AssetId, Line> lines = lines_of(conversations);
        for (const Json& wanted : level["lines"]) {
            const Line& line = lines.at(parse_id(wanted["sound"].get<std::string>()).value());
            EXPECT_EQ(format_id(line.conversation->text), wanted["text"]);
            EXPECT_EQ(format_id(line.turn->speaker.model), wanted["minf"]);
            EXPECT_EQ(line.turn->speaker.object, wanted["speaker"]);
            EXPECT_FALSE(line.turn->speaker.guessed);
        }
    }
}

} // namespace
} // namespace troupe::evilengine

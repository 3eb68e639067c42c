#include "core/bytes/byte_writer.hpp"
#include "evilengine/helpers.hpp"
#include "evilengine/text/subtitles.hpp"
#include "troupe/evilengine/sound.hpp"

#include <cmath>

namespace troupe::evilengine {
namespace {

using SoundCodes = std::vector<std::string>;

constexpr AssetId table_id = 0x5A5A5A5A;
constexpr AssetId voice_id = 0x11;

/// A different tone in each channel.
audio::Pcm tones(std::uint32_t rate, std::uint32_t channels, std::size_t frames) {
    audio::Pcm pcm{rate, channels};
    for (std::size_t i = 0; i < frames; ++i) {
        for (std::uint32_t channel = 1; channel <= channels; ++channel) {
            pcm.samples.push_back(static_cast<std::int16_t>(8000 * std::sin(0.03 * static_cast<double>(i * channel))));
        }
    }
    return pcm;
}

Archive with_table(Game game, Platform platform, const std::string& table, std::size_t data_bytes = 72) {
    Archive archive = new_archive(game, platform);
    add_asset(archive, voice_id, "SNDS", "voice", Bytes(data_bytes));
    add_asset(archive, table_id, "SNDI", "table", hex(table));
    return archive;
}

std::string zeros(std::size_t bytes) {
    return std::string(2 * bytes, '0');
}

Archive gamecube_archive(std::string_view loop = "0000") {
    return with_table(Game::bfbb, Platform::gamecube,
                      "00000000 CDCDCDCD 00000001 00000000 0000000E 00000010 00005622" + std::string(loop) + zeros(82) +
                          "00000011");
}

Archive xbox_archive(const std::string& format_and_channels) {
    return with_table(Game::tssm, Platform::xbox,
                      "00000000 01000000 00000000" + format_and_channels +
                          "22560000 00000000 0000 1000 00000000 48000000 11000000" + zeros(16));
}

Archive ps2_archive(const std::string& own_id, const std::string& interleave = "00000000") {
    return with_table(Game::tssm, Platform::ps2,
                      own_id + "00000000 01000000 56414770 00000000 11000000 40000000 22560000" + interleave +
                          zeros(24));
}

/// A bank of one stream, and after it a cutscene entry that must survive.
Archive fsb_archive(std::uint8_t channels, const std::string& mode = "21100002") {
    const std::size_t header_bytes = 0x50 + 46 * std::size_t{channels};
    const std::string size = to_hex(Bytes{static_cast<std::uint8_t>(header_bytes)});
    std::string bank = "46534233 01000000" + size + "000000 10000000 01000300 00000000" + size + "00" + zeros(30) +
                       "04000000 10000000 00000000 03000000" + mode + "007D0000 FF008000 FF00" +
                       to_hex(Bytes{channels}) + "00" + zeros(16 + 46 * std::size_t{channels} + 16);
    bank += zeros(224 - hex(bank).size());
    return with_table(Game::tssm, Platform::gamecube,
                      "5A5A5A5A 000000E0" + zeros(16) + "0001 0000 0001 01 01" + bank + "00000000 00000011 02000000" +
                          zeros(99) + "C5",
                      0);
}

Archive dubbed(Archive archive, const audio::Pcm& pcm) {
    const std::array sounds{encode_sound(read_sounds(archive).at(0), pcm)};
    replace_sounds(archive, sounds);
    return reread(archive);
}

Bytes table_part(const Archive& archive, std::size_t offset, std::size_t count) {
    return archive.find(table_id)->data.read(offset, count);
}

TEST(Sounds, EveryLayoutTakesNewAudio) {
    const std::pair<Archive, std::uint32_t> cases[] = {
        {gamecube_archive(), 1},
        {xbox_archive("0100 0100"), 1},
        {xbox_archive("0100 0200"), 2},
        {xbox_archive("6900 0100"), 1},
        {xbox_archive("6900 0200"), 2},
        {ps2_archive(""), 1},
        {ps2_archive("5A5A5A5A"), 1},
        {fsb_archive(1), 1},
        {fsb_archive(2), 2},
        {fsb_archive(1, "31100000"), 1},
    };
    for (const auto& [archive, channels] : cases) {
        const audio::Pcm pcm = tones(16000, channels, 896);
        const Archive after = dubbed(archive, pcm);
        const Sound sound = read_sounds(after).at(0);
        const audio::Pcm decoded = decode_sound(sound);
        SCOPED_TRACE(testing::Message() << "codec " << static_cast<int>(sound.codec) << ", channels " << channels);
        EXPECT_TRUE(sound.streamed);
        EXPECT_EQ(decoded.rate, 16000U);
        ASSERT_EQ(decoded.samples.size(), pcm.samples.size());
        for (std::size_t i = 0; i < pcm.samples.size(); ++i) {
            ASSERT_NEAR(decoded.samples[i], pcm.samples[i], 150) << i;
        }
        EXPECT_TRUE(check_sounds(after).empty());
    }
}

TEST(Sounds, WritesTheGameCubeHeader) {
    const Archive archive = dubbed(gamecube_archive("0001"), tones(16000, 1, 15));
    EXPECT_EQ(table_part(archive, 16, 28), hex("0000000F 00000013 00003E80 0001 0000 00000002 00000012 00000002"));
    const Bytes data = archive.find(voice_id)->data.read();
    EXPECT_EQ(data.size(), 32U);
    EXPECT_EQ(table_part(archive, 16 + 0x3C, 14), (Bytes{0, 0, 0, data[0], 0, 0, 0, 0, 0, data[0], 0, 0, 0, 0}));
}

TEST(Sounds, WritesTheXboxFormat) {
    EXPECT_EQ(table_part(dubbed(xbox_archive("6900 0100"), tones(44100, 1, 65)), 12, 28),
              hex("6900 0100 44AC0000 E6600000 2400 0400 0200 4000 48000000 11000000"));
}

TEST(Sounds, RebuildsBanksAndKeepsCutsceneEntries) {
    const Archive archive = dubbed(fsb_archive(1), tones(32000, 1, 1400));
    // 24 + 126 + 800 bytes of bank, padded to 960.
    EXPECT_EQ(table_part(archive, 4, 4), hex("000003C0"));
    EXPECT_EQ(table_part(archive, 32 + 24 + 0x20, 16), hex("78050000 20030000 00000000 77050000"));
    EXPECT_EQ(table_part(archive, 32 + 960, 112), hex("00000000 00000011 02000000" + zeros(99) + "C5"));
    EXPECT_EQ(archive.find(voice_id)->data.size(), 0U);
}

TEST(Sounds, RefusesUnknownLayoutsByName) {
    const std::pair<Archive, std::string_view> cases[] = {{ps2_archive("", "00080000"), "interleaved PS2 stream"},
                                                          {xbox_archive("6A00 0100"), "PC port of The Incredibles"}};
    for (const auto& [archive, name] : cases) {
        const Sound sound = read_sounds(archive).at(0);
        EXPECT_TRUE(test::fails_with(name, [&] { static_cast<void>(decode_sound(sound)); }));
        EXPECT_TRUE(test::fails_with(name, [&] { static_cast<void>(encode_sound(sound, tones(8000, 1, 9))); }));
        EXPECT_EQ(test::codes_of(check_sounds(archive)), SoundCodes{"sound.unknown-layout"});
    }
}

TEST(Sounds, SkipsAStrayHeader) {
    Archive archive = dubbed(gamecube_archive(), tones(16000, 1, 100));
    const audio::Pcm clean = decode_sound(read_sounds(archive).at(0));
    ByteWriter file(Endian::big);
    file.bytes(table_part(archive, 16, 96));
    file.bytes(archive.find(voice_id)->data.read());
    replace_asset(archive, voice_id, file.finish());
    EXPECT_TRUE(decode_sound(read_sounds(archive).at(0)) == clean);
    EXPECT_EQ(test::codes_of(check_sounds(archive)), SoundCodes{"sound.stray-header"});
}

TEST(Sounds, ReportsTablesAndAssetsThatDisagree) {
    Archive archive = gamecube_archive();
    replace_asset(archive, voice_id, Bytes(7));
    EXPECT_EQ(test::codes_of(check_sounds(archive)), SoundCodes{"sound.short-data"});
    EXPECT_TRUE(test::fails_with("take 8 bytes", [&] { static_cast<void>(decode_sound(read_sounds(archive).at(0))); }));
    archive.assets[0].id = archive.layers[0].assets[0] = 0x12;
    EXPECT_EQ(test::codes_of(check_sounds(archive)), (SoundCodes{"sound.no-asset", "sound.no-entry"}));
}

TEST(Sounds, ADamagedTableIsRefusedOrStaysUsable) {
    for (Archive archive : {gamecube_archive(), xbox_archive("6900 0100"), ps2_archive(""), fsb_archive(2)}) {
        const Bytes table = archive.find(table_id)->data.read();
        std::size_t usable = 0;
        for (std::size_t at = 0; at < table.size(); ++at) {
            Bytes damaged = table;
            damaged[at] ^= at % 3 == 0 ? 0xFF : 0x02;
            replace_asset(archive, table_id, damaged);
            try {
                static_cast<void>(check_sounds(archive));
                for (const Sound& sound : read_sounds(archive)) {
                    Archive copy = archive;
                    replace_sounds(copy, std::array{encode_sound(sound, decode_sound(sound))});
                    ++usable;
                }
            } catch (const Error&) {
                continue;
            }
        }
        EXPECT_GT(usable, table.size() / 2);
    }
}

void add_text(Archive& archive, std::string_view name, std::string_view text) {
    ByteWriter out(Endian::little);
    out.u32(static_cast<std::uint32_t>(text.size()));
    out.c_string(text);
    add_asset(archive, asset_id(name), "TEXT", name, out.finish());
}

TEST(Subtitles, RunFromOneSoundTagToTheNext) {
    Archive archive = new_archive(Game::tssm, Platform::xbox);
    add_text(archive, "prize", "{c=ff}Golden  Oar{~:c}");
    add_text(archive, "talk",
             "{i:cap_name_text}{sound:ONE} Take the "
             "{i:prize}!{pb}Go.{sound:group;speaker=pc}{i:mate_name2_text}Ol\xE9{oops");
    add_asset(archive, asset_id("group"), "SGRP", "group", hex(zeros(12) + "01" + zeros(19) + "11000000" + zeros(12)));
    const std::array<const Archive*, 1> archives{&archive};
    const Subtitles expected{{asset_id("one"), {"cap", "cap", "Take the Golden Oar! Go."}},
                             {voice_id, {"pc", "mate", "Ol\xC3\xA9"}}};
    EXPECT_TRUE(read_subtitles(archives) == expected);
}

} // namespace
} // namespace troupe::evilengine

#include "audio/adx.hpp"
#include "core/bytes/byte_writer.hpp"
#include "support/support.hpp"

namespace troupe::audio {
namespace {

/// A mono stream of two blocks. With a cutoff of 0 the predictor is 2 × last − older.
Bytes two_block_adx() {
    ByteWriter writer(Endian::big);
    writer.u16(0x8000);
    writer.u16(22);
    writer.bytes(Bytes{3, 18, 4, 1});
    writer.u32(22050);
    writer.u32(64);
    writer.u16(0);
    writer.bytes(Bytes{3, 0});
    writer.text("(c)CRI");
    for (const int scale : {10, 0x7fff}) {
        writer.u16(static_cast<std::uint16_t>(scale));
        writer.u8(0x1f);
        writer.fill(15);
    }
    return writer.finish();
}

TEST(Adx, PredictsFromTheLastTwoSamplesAndClamps) {
    const Pcm pcm = read_adx(File("a.adx", two_block_adx()));
    EXPECT_EQ(pcm.rate, 22050U);
    ASSERT_EQ(pcm.samples.size(), 64U);
    EXPECT_EQ(pcm.samples[0], 10);
    EXPECT_EQ(pcm.samples[1], 10); // 2 × 10 − 0 − 10
    EXPECT_EQ(pcm.samples[31], 10);
    EXPECT_EQ(pcm.samples[32], 32767);
}

TEST(Adx, StopsAtTheEndMarkOrTheLastWholeBlock) {
    Bytes marked = two_block_adx();
    marked[26 + 18] = 0x80;
    EXPECT_EQ(read_adx(File("a.adx", marked)).samples.size(), 32U);
    Bytes cut = two_block_adx();
    cut.pop_back();
    EXPECT_EQ(read_adx(File("a.adx", cut)).samples.size(), 32U);
}

TEST(Adx, RefusesWhatItCannotDecode) {
    const auto with_byte = [](std::size_t at, std::uint8_t value) {
        return [=] {
            Bytes bytes = two_block_adx();
            bytes[at] = value;
            (void)read_adx(File("a.adx", bytes));
        };
    };
    EXPECT_TRUE(test::fails_with("a.adx: this ADX has encoding 17", with_byte(4, 17)));
    EXPECT_TRUE(test::fails_with("0 channels", with_byte(7, 0)));
    EXPECT_TRUE(test::fails_with("past troupe's limit", with_byte(8, 0x7f)));
    EXPECT_TRUE(test::fails_with("encrypted", with_byte(19, 8)));
    EXPECT_TRUE(test::fails_with("not an ADX", with_byte(3, 200)));
    EXPECT_FALSE(is_adx(File("empty.adx", Bytes{})));
}

TEST(Adx, DecodesRealVoicesAsFFmpegDoes) {
    REQUIRE_SAMPLES();
    struct Decoded {
        std::string name;
        std::size_t samples;
        std::uint32_t hash; ///< h = 31 × h + sample, over the output of `ffmpeg -f s16le` as unsigned numbers.
    };
    for (const Decoded& expected : {
             Decoded{"amyyesyes", 28800, 0x14af3e78},
             Decoded{"anyideasonic", 152192, 0xe986f540},
             Decoded{"congratulations_sonic", 49536, 0xfc039840},
             Decoded{"dontgiveup", 221184, 0xf614b7c0},
             Decoded{"eggmannowyouknow", 223488, 0xbd6b0e86},
             Decoded{"giveuptails", 155648, 0x467e2260},
         }) {
        const Pcm pcm = read_adx(test::sample("sonic-adventure/voices/adx/" + expected.name + ".adx"));
        std::uint32_t hash = 0;
        for (const std::int16_t sample : pcm.samples) {
            hash = hash * 31 + static_cast<std::uint16_t>(sample);
        }
        EXPECT_EQ(pcm.samples.size(), expected.samples) << expected.name;
        EXPECT_EQ(hash, expected.hash) << expected.name;
    }
    EXPECT_FALSE(is_adx(test::sample("sonic-adventure/voices/adx/0036.adx"))); // A WAV.
}

} // namespace
} // namespace troupe::audio

#include "audio/dsp_adpcm.hpp"
#include "audio/vag.hpp"
#include "audio/xbox_adpcm.hpp"
#include "support/support.hpp"

#include <cmath>

namespace troupe::audio {
namespace {

Samples two_tones(std::size_t count) {
    Samples samples(count);
    for (std::size_t i = 0; i < count; ++i) {
        const auto time = static_cast<double>(i);
        samples[i] = static_cast<std::int16_t>(9000 * std::sin(time * 0.05) + 4000 * std::sin(time * 0.31));
    }
    return samples;
}

Samples full_scale_square(std::size_t count, std::size_t half_period) {
    Samples samples(count);
    for (std::size_t i = 0; i < count; ++i) {
        samples[i] = i / half_period % 2 == 0 ? INT16_MAX : INT16_MIN;
    }
    return samples;
}

double snr_decibels(const Samples& original, const Samples& decoded) {
    double signal = 0;
    double noise = 1e-9;
    for (std::size_t i = 0; i < original.size(); ++i) {
        signal += std::pow(original[i], 2);
        noise += std::pow(original[i] - decoded.at(i), 2);
    }
    return 10 * std::log10(signal / noise);
}

Samples through_dsp(const Samples& samples) {
    const DspSound coded = encode_dsp(samples);
    return decode_dsp(coded.frames, samples.size(), coded.state);
}

TEST(DspAdpcm, DecodesHighNibbleFirstWithRounding) {
    // Predictor 1 is half the last sample, and the step is 4: 4·1 + 50, 4·-1 + 27, 4·7 + 12 (from 11.5).
    DspState state{.y1 = 100};
    state.predictors[1] = {1024, 0};
    EXPECT_EQ(decode_dsp(Bytes{0x12, 0x1F, 0x70}, 3, state), (Samples{54, 23, 40}));
}

TEST(DspAdpcm, ClampsTheLargestFrame) {
    DspState state{.y1 = INT16_MIN, .y2 = INT16_MIN};
    state.predictors[0] = {INT16_MIN, INT16_MIN};
    EXPECT_EQ(decode_dsp(Bytes{0x0F, 0x78}, 2, state), (Samples{INT16_MAX, INT16_MIN}));
}

TEST(DspAdpcm, CountsNibblesAndRefusesShortData) {
    EXPECT_EQ(dsp_nibbles(14), 16U);
    EXPECT_EQ(dsp_nibbles(15), 19U);
    EXPECT_TRUE(test::fails_with("take 10 bytes", [] { static_cast<void>(decode_dsp(Bytes(9), 15, {})); }));
}

TEST(DspAdpcm, FitsStablePredictors) {
    for (const Samples& samples : {two_tones(999), Samples(999, 32767), full_scale_square(999, 1), Samples()}) {
        for (const auto& [a, b] : encode_dsp(samples).state.predictors) {
            EXPECT_LT(std::abs(b), 2048);
            EXPECT_LE(std::abs(a), 2048 - b);
        }
    }
}

TEST(XboxAdpcm, DecodesLowNibbleFirst) {
    // From 1000 at step 16: +(2+4+8+16), then at step 34: -(4+8).
    Bytes block(xbox_block_bytes);
    std::copy_n(Bytes{0xE8, 0x03, 8, 0, 0x97}.begin(), 5, block.begin());
    const Samples samples = decode_xbox_adpcm(block);
    ASSERT_EQ(samples.size(), 64U);
    EXPECT_EQ(Samples(samples.begin(), samples.begin() + 3), (Samples{1000, 1030, 1018}));
}

TEST(Vag, DecodesFiltersAndSilentFrames) {
    // Filter 1 is 60/64 of the last sample, and the step is 256: 256, -256 + 240, -15.
    Bytes frames(2 * vag_frame_bytes, 0x77);
    std::copy_n(Bytes{0x14, 0, 0xF1, 0x00}.begin(), 4, frames.begin());
    frames[vag_frame_bytes + 1] = 7;
    const Samples samples = decode_vag(frames);
    EXPECT_EQ(Samples(samples.begin(), samples.begin() + 3), (Samples{256, -16, -15}));
    EXPECT_EQ(Samples(samples.begin() + 28, samples.end()), Samples(28));
}

TEST(Vag, FlagsOneShotsAndLoops) {
    const auto flags = [](const Bytes& frames) { return Bytes{frames.at(1), frames.at(17), frames.at(33)}; };
    EXPECT_EQ(flags(encode_vag(two_tones(60), false)), (Bytes{0, 0, 1}));
    EXPECT_EQ(flags(encode_vag(two_tones(60), true)), (Bytes{6, 2, 3}));
    EXPECT_TRUE(vag_loops(encode_vag(two_tones(5), true)));
    EXPECT_FALSE(vag_loops(encode_vag(two_tones(60), false)));
}

TEST(ConsoleEncoders, KeepTonesAndSilence) {
    const Samples tones = two_tones(4480);
    EXPECT_GT(snr_decibels(tones, through_dsp(tones)), 45);
    EXPECT_GT(snr_decibels(tones, decode_vag(encode_vag(tones, false))), 40);
    EXPECT_GT(snr_decibels(tones, decode_xbox_adpcm(encode_xbox_adpcm(tones))), 35);

    const Samples silence(448);
    EXPECT_EQ(through_dsp(silence), silence);
    EXPECT_EQ(decode_vag(encode_vag(silence, false)), silence);
    EXPECT_EQ(decode_xbox_adpcm(encode_xbox_adpcm(silence)), silence);
}

TEST(ConsoleEncoders, SurviveFullScaleEdges) {
    for (const std::size_t half_period : {1U, 7U, 50U}) {
        const Samples square = full_scale_square(896, half_period);
        EXPECT_GT(snr_decibels(square, through_dsp(square)), 12) << half_period;
        EXPECT_GT(snr_decibels(square, decode_vag(encode_vag(square, false))), 15) << half_period;
        EXPECT_GT(snr_decibels(square, decode_xbox_adpcm(encode_xbox_adpcm(square))), 0) << half_period;
    }
}

TEST(ConsoleEncoders, WriteWholeFrames) {
    EXPECT_EQ(encode_dsp(two_tones(15)).frames.size(), 16U);
    EXPECT_EQ(encode_xbox_adpcm(two_tones(65)).size(), 72U);
    EXPECT_EQ(encode_vag(two_tones(1), false).size(), 16U);
    EXPECT_TRUE(encode_dsp({}).frames.empty());
}

} // namespace
} // namespace troupe::audio

#include "audio/vector/kernels.hpp"

#include "audio/dsp_adpcm.hpp"
#include "audio/stream.hpp"
#include "audio/vag.hpp"
#include "audio/xbox_adpcm.hpp"
#include "support/support.hpp"

#include <cmath>
#include <random>

namespace troupe::audio {
namespace {

/// Noise and tones, from silence to far past full scale.
Samples rough_sound(unsigned seed) {
    std::mt19937 random(seed);
    Samples samples;
    for (int part = 0; part < 12; ++part) {
        const double noise = std::ldexp(1, static_cast<int>(random() % 20) - 2);
        const double tone = std::ldexp(1, static_cast<int>(random() % 20) - 2);
        const double pitch = static_cast<double>(random() % 1000) / 300;
        for (auto i = static_cast<int>(random() % 200); i > 0; --i) {
            samples.push_back(
                clamp16(tone * std::sin(pitch * i) + noise * (static_cast<double>(random() % 2001) / 1000 - 1)));
        }
    }
    return samples;
}

class Kernel : public testing::TestWithParam<const Kernels*> {
protected:
    void TearDown() override { use_kernels(""); }

    template <class Work> void expect_as_baseline(const Work& work) {
        use_kernels("baseline");
        const auto plain = work();
        use_kernels(GetParam()->name);
        ASSERT_EQ(&kernels(), GetParam());
        EXPECT_EQ(work(), plain);
    }
};

TEST_P(Kernel, EncodesAsTheBaselineDoes) {
    for (unsigned seed = 0; seed < 10; ++seed) {
        const Samples samples = rough_sound(seed);
        expect_as_baseline([&] {
            const DspSound dsp = encode_dsp(samples);
            return std::tuple(dsp.state.predictors, dsp.frames, encode_vag(samples, seed % 2 == 0),
                              encode_xbox_adpcm(samples));
        });
    }
}

TEST_P(Kernel, ResamplesAsTheBaselineDoes) {
    const File sound("a.wav", write_wav({48000, 1, rough_sound(1)}));
    for (const std::uint32_t rate : {22050U, 32000U, 22051U, 96000U}) {
        expect_as_baseline([&] { return read_audio(sound, rate).samples; });
    }
}

TEST_P(Kernel, ConvertsEverySampleOfAnyCount) {
    for (std::size_t count = 0; count < 40; ++count) {
        Bytes shorts;
        Bytes triples;
        std::vector<float> pairs;
        for (std::size_t i = 0; i < count; ++i) {
            const auto high = static_cast<std::uint8_t>(i - 20);
            shorts.insert(shorts.end(), {0x80, high});
            triples.insert(triples.end(), {0x00, 0x80, high});
            pairs.insert(pairs.end(), {static_cast<float>(i) / 64, 39.0F / 128});
        }
        std::vector<float> wanted(count);
        std::generate(wanted.begin(), wanted.end(), [value = -20.5F]() mutable { return ++value / 128; });
        std::vector<float> made(count);
        GetParam()->from_16_bits(shorts.data(), made);
        EXPECT_EQ(std::exchange(made, std::vector<float>(count)), wanted);
        GetParam()->from_24_bits(triples.data(), made);
        EXPECT_EQ(std::exchange(made, std::vector<float>(count)), wanted);
        GetParam()->mix_pairs(pairs.data(), -1, made);
        EXPECT_EQ(made, wanted);
    }
}

TEST_P(Kernel, RoundsHalvesAwayFromZeroAndClips) {
    std::vector<float> samples;
    Samples wanted;
    for (int repeat = 0; repeat < 3; ++repeat) {
        samples.insert(samples.end(), {0.5F / 32768, -0.5F / 32768, 2.4F / 32768, 1, -1, 9e4F, -9e4F});
        wanted.insert(wanted.end(), {1, -1, 2, 32767, -32768, 32767, -32768});
    }
    Samples made(samples.size());
    GetParam()->to_16_bits(samples, made.data());
    EXPECT_EQ(made, wanted);
}

INSTANTIATE_TEST_SUITE_P(Usable, Kernel, testing::ValuesIn(usable_kernels().begin(), usable_kernels().end()),
                         [](const auto& set) { return std::string(set.param->name); });

TEST(Vag, NeverLeavesSixteenBits) {
    constexpr std::array<std::array<int, 2>, 5> filters{{{0, 0}, {60, 0}, {115, -52}, {98, -55}, {122, -60}}};
    for (unsigned seed = 0; seed < 20; ++seed) {
        const Bytes frames = encode_vag(rough_sound(seed), false);
        int y1 = 0;
        int y2 = 0;
        for (std::size_t i = 0; i < frames.size() / 16 * 28; ++i) {
            const std::uint8_t* frame = &frames[i / 28 * 16];
            const auto [a, b] = filters.at(frame[0] >> 4);
            const int change = signed_nibble(frame[2 + i % 28 / 2] >> (i % 2 * 4)) * (4096 >> (frame[0] & 15));
            y2 = std::exchange(y1, change + ((a * y1 + b * y2) >> 6));
            ASSERT_EQ(y1, clamp16(y1)) << seed;
        }
    }
}

} // namespace
} // namespace troupe::audio

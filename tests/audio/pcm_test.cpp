#include "troupe/audio/pcm.hpp"

#include "audio/stream.hpp"
#include "support/failing_file.hpp"
#include "support/support.hpp"

#include <rapidcheck/gtest.h>

#include <cmath>
#include <numbers>

namespace troupe::audio {
namespace {

Pcm one_second_of_sine(std::uint32_t rate, double hertz) {
    Pcm sound{rate};
    for (std::uint32_t i = 0; i < rate; ++i) {
        sound.samples.push_back(
            static_cast<std::int16_t>(std::lround(20000 * std::sin(2 * std::numbers::pi * hertz * i / rate))));
    }
    return sound;
}

RC_GTEST_PROP(Wav, KeepsEverySample, (std::vector<std::int16_t> samples)) {
    const auto channels = *rc::gen::inRange<std::uint32_t>(1, 4);
    samples.resize(samples.size() / channels * channels);
    samples.insert(samples.end(), channels, -32768);
    const Pcm sound{22050, channels, samples};
    RC_ASSERT(read_audio(File("a.wav", write_wav(sound))) == sound);
}

TEST(ReadAudio, ResamplesWithoutDelay) {
    const Pcm wanted = one_second_of_sine(22050, 440);
    const Pcm made = read_audio(File("a.wav", write_wav(one_second_of_sine(48000, 440))), 22050);
    ASSERT_EQ(made.frames(), wanted.frames());
    for (std::size_t i = 500; i + 500 < made.frames(); ++i) {
        ASSERT_NEAR(made.samples[i], wanted.samples[i], 2) << i;
    }
}

TEST(ReadAudio, MixesChannels) {
    const File stereo("a.wav", write_wav({8000, 2, {100, 300, -50, 50}}));
    EXPECT_EQ(read_audio(stereo, 0, 1).samples, (std::vector<std::int16_t>{200, 0}));
    const File mono("a.wav", write_wav({8000, 1, {1, 2}}));
    EXPECT_EQ(read_audio(mono, 0, 2).samples, (std::vector<std::int16_t>{1, 1, 2, 2}));
}

TEST(ReadAudio, KeepsAVoiceWhoseChannelsAreOpposed) {
    const Pcm voice = one_second_of_sine(8000, 440);
    Pcm stereo{8000, 2};
    for (const std::int16_t sample : voice.samples) {
        stereo.samples.insert(stereo.samples.end(), {sample, static_cast<std::int16_t>(-sample)});
    }
    EXPECT_EQ(read_audio(File("a.wav", write_wav(stereo)), 0, 1), voice);
}

TEST(ReadAudio, SaysWhatIsWrong) {
    const auto refused = [](const File& file, const char* cause) {
        return test::fails_with(cause, [&] { static_cast<void>(read_audio(file)); });
    };
    const File whole("a.wav", write_wav(one_second_of_sine(8000, 440)));
    EXPECT_TRUE(refused(whole.slice("a.wav", 0, 1044),
                        "a.wav: at 0x24: the sound should have 16000 bytes, but the file ends after 1000"));
    EXPECT_TRUE(refused(whole.slice("a.wav", 0, 20), "a.wav: its header can't be read"));
    EXPECT_TRUE(refused(File("a.wav", write_wav({50, 1, {0}})), "sample rate of 50 Hz"));
    EXPECT_TRUE(refused(test::text_file("a.wav", "\x30\x26\xB2\x75 and so on"), "is WMA audio"));
    EXPECT_FALSE(is_audio(test::text_file("a.wav", "\xFF\xFE{")));
}

TEST(ReadAudio, GivesOpposedChannelsToEachOfSeveral) {
    const Pcm opposed{8000, 2, {1000, -1000, -1000, 1000}};
    EXPECT_EQ(read_audio(File("", write_wav(opposed)), 0, 3).samples,
              (std::vector<std::int16_t>{1000, 1000, 1000, -1000, -1000, -1000}));
}

TEST(ReadAudio, PassesOnAFailureOfTheDisk) {
    const File whole("a.wav", write_wav({8000, 1, std::vector<std::int16_t>(200'000)}));
    EXPECT_TRUE(test::fails_with("a.wav: the disk is gone",
                                 [&] { static_cast<void>(read_audio(test::failing_after(whole, 300'000))); }));
}

TEST(Streams, NeedChannelsAndARateThatASoundMayHave) {
    for (const Pcm& sound : std::vector<Pcm>{{8000, 0}, {999, 1}, {768'001, 1}}) {
        EXPECT_TRUE(test::fails_with("can't be played", [&] { static_cast<void>(stream_of(sound)); }));
    }
}

TEST(IsAudio, TakesNoReservedFieldForAnMpegFrame) {
    EXPECT_TRUE(is_audio(File("a", Bytes{0xFF, 0xFB, 0x90})));
    for (const Bytes& head : std::vector<Bytes>{{0xFF, 0xEB, 0x90}, {0xFF, 0xFB, 0xF0}, {0xFF, 0xFB, 0x9C}}) {
        EXPECT_FALSE(is_audio(File("a", head)));
    }
}

} // namespace
} // namespace troupe::audio

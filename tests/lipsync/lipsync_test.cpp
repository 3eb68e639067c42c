#include "troupe/lipsync/lipsync.hpp"

#include "core/bytes/bits.hpp"
#include "core/paths.hpp"
#include "core/text/text.hpp"
#include "lipsync/speech.hpp"
#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

namespace troupe::lipsync {
namespace {

using Signal = std::vector<double>;

constexpr std::uint32_t rate = 16000;
constexpr std::size_t second = rate;

/// First and second formants, from Peterson and Barney's averages for men.
struct Vowel {
    double first;
    double second;
};
constexpr Vowel ah{730, 1090};
constexpr Vowel eh{530, 1840};
constexpr Vowel oo{300, 870};
constexpr Vowel hum{250, 250};

Signal resonated(const Signal& input, double hertz) {
    const double radius = std::exp(-std::numbers::pi * 90 / rate);
    const double feedback = 2 * radius * std::cos(2 * std::numbers::pi * hertz / rate);
    Signal output(input.size());
    for (std::size_t i = 2; i < input.size(); ++i) {
        output[i] = input[i] + feedback * output[i - 1] - radius * radius * output[i - 2];
    }
    return output;
}

Signal scaled_to(Signal signal, double peak) {
    const double most = *std::max_element(signal.begin(), signal.end());
    std::transform(signal.begin(), signal.end(), signal.begin(), [&](double value) { return value / most * peak; });
    return signal;
}

Signal sung(Vowel vowel, std::size_t length = second / 4) {
    Signal pulses(length);
    for (std::size_t i = 2; i < length; i += rate / 125) {
        pulses[i] = 1;
    }
    return scaled_to(resonated(resonated(resonated(pulses, vowel.first), vowel.second), 2700), 0.5);
}

Signal noise(std::size_t length, double peak) {
    std::mt19937 random(1);
    Signal signal(length);
    std::generate(signal.begin(), signal.end(), [&] { return static_cast<double>(random()) / 0x1p31 - 1; });
    return scaled_to(signal, peak);
}

Signal hissed() {
    return scaled_to(resonated(noise(second / 4, 1), 6000), 0.5);
}

Signal in_turn(std::initializer_list<Signal> parts) {
    Signal whole;
    for (const Signal& part : parts) {
        whole.insert(whole.end(), part.begin(), part.end());
    }
    return whole;
}

Signal mixed(Signal a, const Signal& b) {
    std::transform(a.begin(), a.end(), b.begin(), a.begin(), std::plus<>());
    return a;
}

audio::Pcm recorded(const Signal& signal, double gain = 1, double offset = 0) {
    audio::Pcm sound{rate};
    for (const double value : signal) {
        sound.samples.push_back(
            static_cast<std::int16_t>(std::clamp((value * gain + offset) * 32768, -32768.0, 32767.0)));
    }
    return sound;
}

int widest(const Curve& curve, std::size_t from = 0, std::size_t to = SIZE_MAX) {
    return *std::max_element(curve.data() + from, curve.data() + std::min(to, curve.size()));
}

/// A second of silence, a second of speech, and another of silence.
Signal spoken_line() {
    return in_turn({Signal(second), sung(ah), sung(oo), sung(eh), sung(ah), Signal(second)});
}

class EitherStyle : public testing::TestWithParam<Style> {
protected:
    [[nodiscard]] static Curve curve(const audio::Pcm& sound, float gain = 1, std::optional<float> gate = {}) {
        return mouth_curve(sound, {GetParam(), gain, gate});
    }
};

INSTANTIATE_TEST_SUITE_P(Lipsync, EitherStyle, testing::Values(Style::game, Style::natural));

TEST_P(EitherStyle, HasAFrameForEachWholeSixtieth) {
    for (const std::uint32_t any_rate : {8000U, 22050U, 44100U, 96000U}) {
        for (const std::size_t samples : {0U, 1U, 133U, 134U, 367U, 368U, 734U, 735U, 10000U}) {
            audio::Pcm sound = recorded(noise(10000, 0.5));
            sound.rate = any_rate;
            sound.samples.resize(samples);
            EXPECT_EQ(curve(sound).size(), 60 * samples / any_rate) << samples << " at " << any_rate;
        }
    }
}

TEST_P(EitherStyle, StaysShutWithoutAVoice) {
    EXPECT_EQ(widest(curve(recorded(Signal(second)))), 0);
    EXPECT_EQ(widest(curve(recorded(Signal(second), 1, 0.3))), 0) << "a DC offset";
    EXPECT_EQ(widest(curve(recorded(noise(2 * second, 0.01)))), 0) << "a room";
    EXPECT_EQ(widest(curve(recorded(scaled_to(resonated(noise(3 * second, 1), 100), 0.01)))), 0) << "a rumble";
}

TEST_P(EitherStyle, UsesTheWholeRangeHoweverItWasRecorded) {
    const Signal line = spoken_line();
    for (const audio::Pcm& sound : {recorded(line), recorded(line, 0.01), recorded(line, 20), recorded(line, 1, 0.3),
                                    recorded(mixed(line, noise(line.size(), 0.025)))}) {
        const Curve made = curve(sound);
        EXPECT_GE(widest(made, 60, 120), 250);
        EXPECT_EQ(widest(made, 0, 45), 0);
        EXPECT_EQ(widest(made, 135), 0);
    }
}

TEST_P(EitherStyle, IsNotChangedByALongSilence) {
    const Curve alone = curve(recorded(spoken_line()));
    const Curve late = curve(recorded(in_turn({Signal(30 * second), spoken_line()})));
    for (std::size_t i = 0; i < alone.size(); ++i) {
        EXPECT_NEAR(late[30 * 60 + i], alone[i], 2) << i;
    }
}

TEST_P(EitherStyle, OpensForOneWordOrAHeldNote) {
    EXPECT_GE(widest(curve(recorded(sung(ah, second / 5), 0.05))), 240);
    const Curve held = curve(recorded(sung(ah, 2 * second)));
    EXPECT_GE(*std::min_element(held.begin() + 10, held.end() - 10), 150);
}

TEST_P(EitherStyle, FollowsGainAndGate) {
    EXPECT_NEAR(widest(curve(recorded(spoken_line()), 0.5F)), 128, 1);
    const audio::Pcm loud_then_soft = recorded(in_turn({sung(ah, second), scaled_to(sung(ah, second), 0.1)}));
    EXPECT_GT(widest(curve(loud_then_soft, 1, -60), 80), 0);
    EXPECT_EQ(widest(curve(loud_then_soft, 1, -25), 80), 0);
}

TEST(NaturalStyle, ClosesOnHissAndHumThatOpenTheGameStyle) {
    const audio::Pcm sound = recorded(in_turn({sung(ah), hissed(), sung(ah), sung(hum), sung(ah)}));
    const Curve natural = mouth_curve(sound, {Style::natural});
    const Curve game = mouth_curve(sound, {Style::game});
    for (const std::size_t consonant : {22U, 52U}) {
        EXPECT_LT(natural[consonant], natural[37] / 2) << consonant;
        EXPECT_GT(game[consonant], 128) << consonant;
    }
    EXPECT_GT(natural[37], 192);
}

TEST(NaturalStyle, BeginsAndEndsShutEvenIfTheSoundIsCutOff) {
    const Curve curve = mouth_curve(recorded(sung(ah, second)), {Style::natural});
    EXPECT_EQ(curve.front(), 0);
    EXPECT_GT(curve[30], 150);
    EXPECT_EQ(curve.back(), 0);
}

TEST(Gate, TellsASoftConsonantFromARoomBetweenSilences) {
    const Signal soft = scaled_to(hissed(), 0.05);
    EXPECT_GT(mouth_curve(recorded(in_turn({Signal(second), sung(ah), soft, sung(ah)})))[82], 0);
    EXPECT_EQ(mouth_curve(recorded(in_turn({Signal(second), sung(ah), soft, soft, soft, sung(ah)})))[97], 0);
}

/// The vowels of six languages that the network never heard. Guessing would get a third right.
TEST(LipShapes, FollowRealVowels) {
    REQUIRE_SAMPLES();
    const std::map<std::string_view, Shape> vowels{
        {"aa", Shape::open}, {"I", Shape::spread}, {"oh", Shape::round}, {"ou", Shape::round}};
    std::map<Shape, std::array<int, 2>> counts;
    std::vector<std::string> paths = test::samples_in("speech-more/score", {"opus"});
    paths.erase(paths.begin(), paths.end() - 6);
    for (const std::string& path : paths) {
        const Speech speech = analyse_speech(test::sample(path), {});
        const Bytes labels = test::sample(with_extension(path, "tsv")).read();
        for (const std::string_view row : split(trimmed(as_text(labels)), '\n')) {
            const std::vector<std::string_view> cells = split(row, '\t');
            if (const auto vowel = vowels.find(cells.back()); vowel != vowels.end()) {
                const double middle = 30 * (parse_number(cells[0]).value() + parse_number(cells[1]).value());
                ++counts[vowel->second].at(speech.shapes.at(static_cast<std::size_t>(middle)) == vowel->second ? 1 : 0);
            }
        }
    }
    ASSERT_EQ(counts.size(), 3U);
    for (const auto& [shape, count] : counts) {
        EXPECT_GT(count[1], 0.6 * (count[0] + count[1])) << static_cast<int>(shape);
    }
}

} // namespace
} // namespace troupe::lipsync

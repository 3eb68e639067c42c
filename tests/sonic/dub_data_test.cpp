#include "sonic/mod/dub_data.hpp"

#include "support/support.hpp"

#include <rapidcheck.h>

#include <set>

namespace troupe::sonic {
namespace {

int number_from(int least, int most) {
    return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

std::optional<Character> any_dubbed_face() {
    const auto index = static_cast<std::size_t>(number_from(0, 5));
    return index < dubbed_faces.size() ? std::optional(dubbed_faces[index]) : std::nullopt;
}

DubVoice any_dub_voice() {
    DubVoice voice{.language = static_cast<VoiceLanguage>(number_from(0, 1)),
                   .id = static_cast<std::uint16_t>(number_from(0, 2048)),
                   .speaker = any_dubbed_face(),
                   .milliseconds = static_cast<std::uint16_t>(number_from(0, 0xFFFF)),
                   .policy = static_cast<FacePolicy>(number_from(0, 1))};
    if (const int mood = number_from(0, 3); mood < 3) {
        voice.mood = static_cast<Mood>(mood);
    }
    for (Steps& steps : voice.steps) {
        for (int left = number_from(0, 4); left > 0; --left) {
            steps.push_back(
                {static_cast<std::int8_t>(number_from(1, 127)), static_cast<std::int8_t>(number_from(0, 19))});
        }
    }
    return voice;
}

TEST(DubData, ReadsBackEqual) {
    EXPECT_TRUE(rc::check([] {
        DubData data{.speakers = VoiceSpeakers(static_cast<std::size_t>(number_from(0, 6)))};
        std::generate(data.speakers.begin(), data.speakers.end(), any_dubbed_face);
        std::set<std::pair<VoiceLanguage, int>> taken;
        for (int left = number_from(0, 5); left > 0; --left) {
            if (const DubVoice voice = any_dub_voice(); taken.emplace(voice.language, voice.id).second) {
                data.voices.push_back(voice);
            }
        }
        RC_ASSERT(read_dub_data(File("dub", write_dub_data(data))) == data);
    }));
}

TEST(DubData, Version1StillOpens) {
    const File file = test::project_file("tests/fixtures/sonic/sonic-dub-1.bin");
    const DubData expected{
        .voices = {{.id = 400,
                    .speaker = Character::sonic,
                    .milliseconds = 1100,
                    .steps = {Steps{{2, 0}, {4, 7}, {127, 19}}, Steps{{3, 14}}, Steps{{5, 17}, {1, 0}}}},
                   {.language = VoiceLanguage::japanese,
                    .id = 400,
                    .speaker = Character::tikal,
                    .milliseconds = 65535,
                    .policy = FacePolicy::always,
                    .steps = {Steps{{6, 4}}},
                    .mood = Mood::happy},
                   {.id = 2048}},
        .speakers = {std::nullopt, Character::sonic, Character::tails, Character::knuckles, Character::amy,
                     Character::tikal}};
    EXPECT_EQ(read_dub_data(file), expected);
    EXPECT_EQ(write_dub_data(expected), file.read());
}

TEST(DubData, HasTheSpeakersWhoseMouthsCanMove) {
    const VoiceSpeakers speakers = DubData{}.speakers;
    const auto voices_of = [&](Character face) { return std::count(speakers.begin(), speakers.end(), face); };
    EXPECT_EQ(speakers.size(), 2049U);
    EXPECT_EQ(speakers[400], Character::sonic);
    EXPECT_EQ(voices_of(Character::tails), 238);
    EXPECT_EQ(voices_of(Character::big), 0);
}

TEST(DubData, IsNotWrittenIfTheDllWouldRefuseIt) {
    const auto is_refused = [](std::string_view cause, const DubData& data) {
        return test::fails_with(cause, [&] { static_cast<void>(write_dub_data(data)); });
    };
    EXPECT_TRUE(is_refused("voice 7 is for Big", {{{.id = 7, .speaker = Character::big}}}));
    EXPECT_TRUE(is_refused("voice 2049 isn't in the game", {{{.id = 2049}}}));
    EXPECT_TRUE(is_refused("2050 speakers", {.speakers = VoiceSpeakers(2050)}));
    EXPECT_TRUE(is_refused("steps is 65536", {{{.steps = {Steps(65536)}}}}));
}

} // namespace
} // namespace troupe::sonic

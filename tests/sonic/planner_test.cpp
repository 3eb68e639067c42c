#include "sonic/face/cues.hpp"
#include "sonic/face/table.hpp"
#include "sonic/planner/planner.hpp"
#include "support/support.hpp"

#include <cmath>

namespace troupe::sonic {
namespace {

using lipsync::Shape;

/// A voice whose curve is this mouth.
Voice voice_like(const FaceCue& cue, std::size_t ticks) {
    Voice voice{.shapes = std::vector<Shape>(ticks, Shape::mid), .speech_ticks = ticks};
    for (const Pose& pose : play_alone(cue, stock_table())) {
        voice.openings.push_back(mouth_opening(cue.character, pose));
    }
    voice.openings.resize(ticks);
    return voice;
}

/// Syllables of 12 frames, in runs of these lengths with a second's pause between.
lipsync::Speech syllables(std::initializer_list<int> runs, Shape shape = Shape::mid) {
    lipsync::Speech speech;
    for (const int run : runs) {
        speech.openings.resize(speech.openings.size() + (speech.openings.empty() ? 0 : 60));
        for (int frame = 0; frame < run; ++frame) {
            speech.openings.push_back(static_cast<std::uint8_t>(40 + 200 * std::abs(std::sin(frame * 0.26))));
        }
    }
    speech.shapes.assign(speech.openings.size(), shape);
    return speech;
}

int ticks_on(const Steps& steps, int expression) {
    int ticks = 0;
    for (const Step& step : steps) {
        ticks += step.expression == expression ? step.ticks : 0;
    }
    return ticks;
}

TEST(Planner, FindsTheStringThatMadeTheCurve) {
    for (const char* string : {"CDE0", "EAAD0", "SDC0", "AEEAS0"}) {
        const Voice voice = voice_like({.string = string}, static_cast<std::size_t>(string_ticks(string)));
        EXPECT_EQ(plan_string(voice, Character::sonic, Mood::neutral, stock_table()), string);
    }
}

TEST(Planner, EndsWithTheSpeechAtEveryLength) {
    for (int frames = 1; frames < 130; frames += 3) {
        for (const Mood mood : {Mood::neutral, Mood::angry, Mood::happy}) {
            lipsync::Speech speech = syllables({frames});
            speech.openings.resize(200);
            speech.shapes.resize(200);
            const FacePlan plan = plan_face(speech, {.mood = mood}, stock_table());
            EXPECT_EQ(plan.speech_ticks, (frames + 1) / 2);
            // The shortest speech letter has 16 ticks.
            EXPECT_LE(std::abs(string_ticks(plan.string) - std::max<std::int64_t>(plan.speech_ticks, 8)), 8)
                << plan.string;
            EXPECT_LE(std::abs(duration(plan.steps) - plan.speech_ticks), 3);
            EXPECT_EQ(check_string(plan.string).size(), 0U);
        }
    }
}

TEST(Planner, MovesTheMouthForOneShortWordInEveryMood) {
    for (const Mood mood : {Mood::neutral, Mood::angry, Mood::happy}) {
        for (int frames = 1; frames < 24; frames += 2) {
            for (const std::size_t silence : {0U, 6U, 20U, 90U}) {
                lipsync::Speech speech = syllables({frames});
                speech.openings.insert(speech.openings.begin(), silence, 0);
                speech.shapes.insert(speech.shapes.begin(), silence, Shape::rest);
                const std::string string = plan_face(speech, {.mood = mood}, stock_table()).string;
                EXPECT_NE(string.find_first_not_of("AB0"), std::string::npos) << frames << " after " << silence;
            }
        }
    }
}

TEST(Planner, RestsInPauses) {
    const FacePlan plan = plan_face(syllables({64, 64}), {}, stock_table());
    for (const FaceCue& cue : {FaceCue{.string = plan.string}, FaceCue{.call = Call::steps, .steps = plan.steps}}) {
        const std::vector<Pose> poses = play_alone(cue, stock_table());
        for (std::size_t tick = 42; tick < 56; ++tick) {
            EXPECT_EQ(mouth_opening(Character::sonic, poses.at(tick)), 0) << plan.string << " at " << tick;
        }
    }
    EXPECT_GT(plan.steps_fit.correlation, 0.9F);
}

TEST(Planner, KeepsSilenceShutAndLongPausesWithinAStepsRange) {
    const FacePlan silent = plan_face(lipsync::Speech{lipsync::Curve(90), std::vector<Shape>(90)}, {}, stock_table());
    EXPECT_EQ(silent.string, "0");
    EXPECT_EQ(top_expression(silent.steps), 0);

    lipsync::Speech late{lipsync::Curve(1000), std::vector<Shape>(1000)};
    late.openings.back() = 200;
    const FacePlan plan = plan_face(late, {}, stock_table());
    EXPECT_EQ(duration(plan.steps), 501);
    EXPECT_EQ(plan.steps.front(), (Step{127, 0}));
}

TEST(Planner, ChoosesTheVoicesShapesAndSwapsTwoForTails) {
    const auto steps = [](Shape shape, Character character) {
        return plan_face(syllables({240}, shape), {.character = character}, stock_table()).steps;
    };
    EXPECT_GT(ticks_on(steps(Shape::spread, Character::sonic), 5), ticks_on(steps(Shape::spread, Character::sonic), 6));
    EXPECT_GT(ticks_on(steps(Shape::round, Character::sonic), 6), ticks_on(steps(Shape::round, Character::sonic), 5));
    EXPECT_GT(ticks_on(steps(Shape::spread, Character::tails), 6), ticks_on(steps(Shape::spread, Character::tails), 5));
    EXPECT_GT(ticks_on(steps(Shape::open, Character::amy), 7), ticks_on(steps(Shape::open, Character::amy), 4));
}

TEST(Planner, SpeaksInTheMoodIfTheHeadCan) {
    const lipsync::Speech speech = syllables({200});
    const FacePlan angry = plan_face(speech, {.mood = Mood::angry}, stock_table());
    EXPECT_NE(angry.string.find('F'), std::string::npos);
    EXPECT_GT(ticks_on(angry.steps, 14), 0);
    const FacePlan happy = plan_face(speech, {.mood = Mood::happy}, stock_table());
    EXPECT_NE(happy.string.find_first_of("GP"), std::string::npos);
    EXPECT_GT(ticks_on(happy.steps, 17), 0);

    const FacePlan big = plan_face(speech, {.character = Character::big, .mood = Mood::angry}, stock_table());
    EXPECT_FALSE(has_error(check_string(big.string, Character::big)));
    EXPECT_LT(top_expression(big.steps), 8);
    EXPECT_TRUE(
        test::fails_with("no face", [&] { (void)plan_face(speech, {.character = Character::gamma}, stock_table()); }));
}

TEST(Planner, UsesTheTableItIsGiven) {
    FaceTable table;
    table[0] = table[1] = Steps{{8, 0}};
    table[3] = Steps{{3, 4}, {3, 5}};
    EXPECT_EQ(plan_face(syllables({60}), {}, table).string, "DDDDD0");
}

} // namespace
} // namespace troupe::sonic

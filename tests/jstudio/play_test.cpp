#include "scenes.hpp"

#include <cmath>

// The rules of playback that the recorded scenes don't reach. Expected values are worked out from the format page.
namespace troupe::jstudio {
namespace {

using Codes = std::vector<std::string>;

std::vector<float> played(const Stb& stb, std::string_view channel, const Setting& setting = {}) {
    return play(stb, setting).take.channel(channel).values;
}

TEST(Play, ValuesAfterTheLastWaitAreNeverApplied) {
    const Stb stb =
        solo("camera", R"({"set": {"fov": 10}}, {"wait": 2}, {"set": {"fov": 20}}, {"wait": 1}, {"set": {"fov": 30}})");
    EXPECT_EQ(played(stb, "it/fov"), (std::vector<float>{10, 20, 20}));
    EXPECT_EQ(played(solo("camera", R"({"set": {"fov": 10}})"), "it/fov"), std::vector<float>{10});
}

TEST(Play, TheOriginMovesAndTurnsPoints) {
    const Setting setting{.origin = Origin{100, 5, -200, 90}};
    const Take take =
        play(solo("actor", R"({"set": {"translation": [1, 2, 3], "rotation": [0, 10, 0]}}, {"wait": 1})"), setting)
            .take;
    EXPECT_FLOAT_EQ(take.channel("it/translation.x").values[0], 103);
    EXPECT_FLOAT_EQ(take.channel("it/translation.y").values[0], 7);
    EXPECT_FLOAT_EQ(take.channel("it/translation.z").values[0], -201);
    EXPECT_FLOAT_EQ(take.channel("it/rotation.y").values[0], 100);
}

TEST(Play, AParentReplacesTheOriginExceptInTheWindWaker) {
    const Stb stb = solo("actor", R"({"set": {"translation": [1, 2, 3], "parent_enabled": true}}, {"wait": 1})");
    EXPECT_EQ(played(stb, "it/translation.x", {Game::pikmin2, Origin{100}})[0], 1);
    EXPECT_EQ(played(stb, "it/translation.x", {Game::wind_waker, Origin{100}})[0], 101);
}

TEST(Play, OnlyTwilightPrincessUsesTheScenesOwnOrigin) {
    const Stb stb = read_stb(test::project_file("examples/jstudio/shrine.stb").read());
    EXPECT_EQ(played(stb, "embers/translation.x")[0], 1000);
    EXPECT_EQ(played(stb, "embers/translation.x", {.game = Game::pikmin2})[0], 0);
    EXPECT_EQ(played(stb, "embers/translation.x", {.origin = Origin{7}})[0], 7);
}

TEST(Play, TheZeldaGamesRunTheOpeningCommandsAtLoad) {
    const Stb stb = scene_of(R"("objects": [{"type": "control", "sequence": [{"suspend": 1}, {"wait": 1}]},
                                            {"type": "message", "sequence": [{"wait": 1}, {"set": {"message": 5}}]}])");
    EXPECT_EQ(play(stb, {.game = Game::pikmin2, .hold = 3}).take.cues.at(0).tick, 1);
    EXPECT_EQ(play(stb, {.game = Game::twilight_princess, .hold = 3}).take.cues.at(0).tick, 4);
}

TEST(Play, AWindWakerFadeFiresAtTheUpdate) {
    const std::string steps = R"({"set": {"fade_in": 5, "sound": 1}}, {"wait": 1}, {"set": {"fade_out": 2}})";
    const auto kinds_of = [&](int version) {
        Codes cues;
        for (const Cue& cue : play(solo("sound", steps, version)).take.cues) {
            cues.push_back(cue.kind);
        }
        return cues;
    };
    EXPECT_EQ(kinds_of(4), (Codes{"fade_in", "sound", "fade_out"}));
    EXPECT_EQ(kinds_of(3), (Codes{"sound", "fade_in"}));
}

TEST(Play, ColoursAreClampedAndTheSecondWritesTheFirst) {
    const Take take = play(solo("particle", R"({"set": {"color2": [300, -4, 17.9, 1]}}, {"wait": 1})", 6)).take;
    EXPECT_EQ(take.channel("it/color.r").values[0], 255);
    EXPECT_EQ(take.channel("it/color.g").values[0], 0);
    EXPECT_EQ(take.channel("it/color.b").values[0], 17);
}

TEST(Play, ABooleanCurveIsTestedAtOneHalf) {
    const Stb stb = solo(
        "light", R"({"set": {"enabled": {"interpolation": "linear", "keys": [[0, 0], [0.16, 1]]}}}, {"wait": 4})", 6);
    EXPECT_EQ(played(stb, "it/enabled"), (std::vector<float>{0, 0, 1, 1}));
}

TEST(Play, ALightAimsByWhatWasDrivenLast) {
    const Stb stb = solo(
        "light",
        R"({"set": {"angles": [90, 0], "target": [0, 5, 0]}}, {"wait": 2}, {"set": {"target.x": 4}}, {"wait": 1})", 6);
    EXPECT_EQ(played(stb, "it/direction.x"), (std::vector<float>{1, 4, 4}));
}

TEST(Play, RepeatedNamesAreNumbered) {
    const std::string actor = R"({"type": "actor", "name": "a", "sequence": [{"set": {"scale.x": 3}}]})";
    EXPECT_EQ(played(scene_of(R"("objects": [)" + actor + "," + actor + "]"), "a#2/scale.x")[0], 3);
}

TEST(Play, StopsWithAFindingWhereTheGameWouldNot) {
    const auto ending = [](const std::string& steps) {
        return test::codes_of(play(solo("camera", steps), {.max_ticks = 50}).findings);
    };
    EXPECT_EQ(ending(R"({"label": "a", "wait": 1}, {"jump": "a"})"), Codes{"stb.tick-limit"});
    EXPECT_EQ(ending(R"({"flags": {"or": 32768}})"), Codes{"stb.tick-limit"});
    EXPECT_EQ(ending(R"({"label": "a", "jump": "a"})"), Codes{"stb.loop-without-wait"});
    EXPECT_EQ(ending(R"({"jump": {"bytes": 2}})"), Codes{"stb.bad-jump"});
    EXPECT_EQ(ending(R"({"set": {"fov": {"curve_index": 3}}}, {"wait": 9})"), Codes{"stb.missing-curve"});
    EXPECT_EQ(ending(R"({"set": {"fov": {"keys": [[0, 1]], "range": false}}}, {"wait": 9})"),
              Codes{"stb.missing-range"});
}

TEST(Play, CompositesThatDoubleAtEachLevelAreNotEvaluated) {
    std::string curves = R"({"id": "0", "value": 1})";
    for (int i = 1; i <= 60; ++i) {
        curves += fmt::format(R"(, {{"id": "{0}", "operator": "add", "inputs": ["{1}", "{1}"]}})", i, i - 1);
    }
    const Stb stb =
        scene_of(R"("objects": [{"type": "camera", "sequence": [{"set": {"fov": "60"}}, {"wait": 5}]}], "curves": [)" +
                 curves + "]");
    EXPECT_EQ(evaluate(stb, 10, 0), 1024);
    EXPECT_EQ(test::codes_of(play(stb).findings), Codes{"stb.work-limit"});
    EXPECT_EQ(test::codes_of(check(stb)), Codes{"stb.work-limit"});
}

} // namespace
} // namespace troupe::jstudio

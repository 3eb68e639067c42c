#include "scene/mouth/drives.hpp"
#include "scene/mouth/mouth_clip.hpp"
#include "scene/mouth/speech.hpp"
#include "support/some_files.hpp"
#include "support/support.hpp"

namespace troupe::scene {
namespace {

using test::fails_with;

std::vector<MouthRig> rigs_in(std::string_view text) {
    const Json json = parse_json(text);
    return find_rigs(JsonView(json));
}

/// A face with these shape keys, and then a node named Jaw.
Scene face_with(const std::vector<std::string>& keys) {
    const std::vector<glm::vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const Primitive triangle{.positions = corners, .indices = {0, 1, 2}, .targets = {keys.size(), {corners}}};
    return {.nodes = {{.mesh = 0}, {"Jaw"}}, .meshes = {{"face", {triangle}, keys}}};
}

GltfDocument document_of(const Scene& scene) {
    return open_gltf(File("x", write_gltf(scene, Container::glb)), test::SomeFiles());
}

TEST(JawBones, TheChinOrElseTheFormatSaysWhereTheFaceLooks) {
    // The hinge is up × forward.
    const auto hinge = [](std::string_view chin, std::string_view extensions) {
        return rigs_in(
                   fmt::format(
                       R"({{"nodes": [{{"name": "jaw", "children": [1]}}, {{"translation": {}}}], "extensions": {}}})",
                       chin, extensions))
            .at(0)
            .jaw.value()
            .hinge;
    };
    EXPECT_EQ(hinge("[0, -1, -1]", "{}"), glm::vec3(-1, 0, 0));
    EXPECT_EQ(hinge("[2, -1, 1]", "{}"), glm::vec3(0, 0, -1));
    EXPECT_EQ(hinge("[0, -1, 0]", "{}"), glm::vec3(1, 0, 0));
    EXPECT_EQ(hinge("[0, -1, 0]", R"({"VRM": {}})"), glm::vec3(-1, 0, 0));
}

TEST(JawBones, AVrmsOwnJawComesFirstAndThenASkinsJoint) {
    const auto jaw = [](std::string_view extensions) {
        return rigs_in(
                   fmt::format(
                       R"({{"nodes": [{{"name": "jaw"}}, {{"name": "DEF-jaw"}}, {{}}], "skins": [{{"joints": [1]}}], "extensions": {}}})",
                       extensions))
            .at(0)
            .jaw.value()
            .node;
    };
    EXPECT_EQ(jaw(R"({"VRMC_vrm": {"humanoid": {"humanBones": {"jaw": {"node": 2}}}}})"), 2U);
    EXPECT_EQ(
        jaw(R"({"VRM": {"humanoid": {"humanBones": [{"bone": "hips", "node": 0}, {"bone": "jaw", "node": 2}]}}})"), 2U);
    EXPECT_EQ(jaw(R"({"VRM": {"humanoid": {"humanBones": [{"bone": "jaw", "node": -1}]}}})"), 1U);
    EXPECT_EQ(jaw(R"({"VRMC_vrm": {"humanoid": 7}})"), 1U);
}

TEST(JawBones, OneThatCannotTurnIsNoRig) {
    EXPECT_TRUE(rigs_in(R"({"nodes": [{"name": "jaw"}, {"scale": [0, 0, 0], "children": [0]}]})").empty());
    EXPECT_TRUE(fails_with("/nodes/0: its parents form a loop",
                           [] { rigs_in(R"({"nodes": [{"name": "jaw", "children": [0]}]})"); }));
}

TEST(MouthRigs, VrmBindsThatLeadNowhereArePassedOver) {
    const std::vector<MouthRig> rigs = rigs_in(R"({
        "nodes": [{"mesh": 0}, {"mesh": 1}], "meshes": [{"primitives": [{"targets": [{}, {}]}]}, {}],
        "extensions": {"VRMC_vrm": {"expressions": {"preset": {
            "aa": {"morphTargetBinds": [{"node": 1, "index": 0}, {"node": 0, "index": -1},
                                        {"node": 0, "index": 0, "weight": 0}, {"node": 0, "index": 1}]},
            "ih": {}, "oh": {"textureTransformBinds": [{}]}}}}}})");
    EXPECT_EQ(names_in(rigs.at(0).controls), (std::vector<std::string>{"aa", "oh"}));
    ASSERT_EQ(rigs[0].controls[0].binds.size(), 1U);
    EXPECT_EQ(rigs[0].morphs.at(0).names.at(rigs[0].controls[0].binds[0].target), "1");

    const Json old = parse_json(R"({"extensions": {"VRM": {}}})");
    EXPECT_TRUE(is_vrm(JsonView(old)));
    EXPECT_FALSE(is_vrm(JsonView(old["extensions"])));
    EXPECT_TRUE(fails_with("has no morph target", [&] { std::ignore = rig_of_key(JsonView(old), "a"); }));
}

TEST(MouthRigs, EachArkitKeyShowsItsOwnSound) {
    const GltfDocument model = document_of(
        face_with({"mouthClose", "mouthPressLeft", "mouthRollLower", "mouthLowerDownLeft", "mouthUpperUpLeft"}));
    const MouthRig rig = find_rigs(JsonView(model.json)).at(0);
    const auto moved = [&](const MouthPose& pose) {
        std::vector<Control> controls = rig.controls;
        std::erase_if(controls, [&](const Control& control) { return control.drive(pose) == 0; });
        return names_in(controls);
    };
    using Keys = std::vector<std::string>;
    EXPECT_EQ(moved({}), Keys{});
    EXPECT_EQ(moved({.jaw = 0.5F, .closure = 1}), (Keys{"mouthClose", "mouthPressLeft", "mouthRollLower"})); // m
    EXPECT_EQ(moved({.visemes = {0, 1}}), (Keys{"mouthRollLower", "mouthUpperUpLeft"}));                     // f
    EXPECT_EQ(moved({.lips = 0.3F}), (Keys{"mouthLowerDownLeft", "mouthUpperUpLeft"}));                      // s
    // Since the lips can close, the bone stays open behind them.
    EXPECT_EQ(rig.jaw.value().drive({.jaw = 0.5F, .closure = 1}), 0.5F);
}

TEST(MouthRigs, ADrawingStandsInOnlyForOneThatIsMissing) {
    const MouthPose teeth_on_lip{.drawings = {0, 0, 0, 0, 0, 0, 1}};
    EXPECT_EQ(drawing_drive(0, false, true)(teeth_on_lip), 1);
    EXPECT_EQ(drawing_drive(0, true, true)(teeth_on_lip), 0);
}

TEST(Speech, LeavesAloneAChannelThatSharesTheJawsSampler) {
    Scene scene = face_with({});
    const std::vector<float> turned{0, 0.6F, 0, 0.8F};
    scene.clips = {{"Idle",
                    {{1, Property::scale, Interpolation::linear, {0}, {1, 1, 1}},
                     {1, Property::rotation, Interpolation::linear, {0}, turned},
                     {0, Property::rotation, Interpolation::linear, {0}, turned}}}};
    GltfDocument model = document_of(scene);
    model.json["animations"][0]["channels"][2]["sampler"] = 1;
    const MouthRig rig = find_rigs(JsonView(model.json)).at(0);
    const std::array lines{SpokenLine{"", {{.jaw = 1}}}};
    const Bytes bytes = add_speech(model, test::SomeFiles(), rig, lines, {.clip = "Idle"}, Container::glb);
    const std::vector<Track> tracks = read_gltf(File("x", bytes), test::SomeFiles()).clips.at(0).tracks;
    EXPECT_NEAR(sample(tracks.at(1), 0)[0], std::sin(glm::radians(16.0F / 2)), 1e-5);
    EXPECT_NEAR(sample(tracks.at(2), 0)[1], 0.6F, 1e-5);

    model.json.erase("animations");
    EXPECT_TRUE(fails_with("has no clip for the speech to join", [&] {
        std::ignore = add_speech(model, test::SomeFiles(), rig, lines, {.clip = "Idle"}, Container::glb);
    }));
}

TEST(Speech, AModelsOwnPicturesMoveInside) {
    GltfDocument model = document_of(face_with({"open"}));
    model.json["images"] = parse_json(R"([{"uri": "data:image/png;base64,AAAA"}, {"uri": "skin.jpg"}])");
    const test::SomeFiles files{File("skin.jpg", Bytes{0xFF, 0xD8})};
    const Bytes bytes = add_speech(model, files, rig_of_key(JsonView(model.json), "open"), {}, {}, Container::gltf);
    const Json json = open_gltf(File("x", bytes), files).json;
    EXPECT_EQ(json["images"][0], model.json["images"][0]);
    EXPECT_EQ(json["images"][1]["mimeType"], "image/jpeg");
    EXPECT_FALSE(json["images"][1].contains("uri") || json.contains("animations"));
}

TEST(Speech, AnEmptyCurveIsAShutMouth) {
    EXPECT_EQ(mouth_scene(std::array{MouthClip{"silence"}}, "jawOpen").clips.at(0).tracks.at(0).values,
              std::vector<float>{0});
}

} // namespace
} // namespace troupe::scene

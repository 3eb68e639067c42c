#include "scene/mouth/speech.hpp"

#include "support/some_files.hpp"
#include "support/support.hpp"

#include <random>

namespace troupe::scene {
namespace {

SpokenLine any_line(std::mt19937& random) {
    SpokenLine line{"line", std::vector<MouthPose>(3 + random() % 20)};
    for (MouthPose& pose : std::span(line.poses).subspan(1, line.poses.size() - 2)) {
        pose.jaw = static_cast<float>(random() % 101) / 100;
    }
    return line;
}

float jaw_of(const MouthPose& pose) {
    return pose.jaw;
}

/// A line is a clip of its own, or joins a clip that moves both keys from 0 to 1 in two seconds.
TEST(Speech, AnyLineComesBackFromAModel) {
    const std::vector<glm::vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const Primitive triangle{.positions = corners, .indices = {0, 1, 2}, .targets = {{corners}, {corners}}};
    const Scene model{.nodes = {{.mesh = 0}},
                      .meshes = {{"face", {triangle}, {"blink", "open"}}},
                      .clips = {{"Idle", {{0, Property::weights, Interpolation::linear, {0, 2}, {0, 0, 1, 1}}}}}};
    const GltfDocument document = open_gltf(File("x", write_gltf(model, Container::glb)), test::SomeFiles());
    MouthRig rig = rig_of_key(JsonView(document.json), "open");
    rig.controls.at(0).drive = jaw_of;
    std::mt19937 random(22);
    for (int round = 0; round < 20; ++round) {
        const SpokenLine line = any_line(random);
        const bool joins = round % 2 == 0;
        const SpeechTiming timing{.start = static_cast<double>(random() % 60) / 60,
                                  .clip = joins ? std::optional("Idle") : std::nullopt};
        const Bytes bytes = add_speech(document, test::SomeFiles(), rig, {&line, 1}, timing,
                                       random() % 2 == 0 ? Container::glb : Container::gltf);
        const Track track = read_gltf(File("x", bytes), test::SomeFiles()).clips.back().tracks.at(0);
        for (std::size_t frame = 0; frame < line.poses.size(); ++frame) {
            const double time = timing.start + static_cast<double>(frame) / 60;
            ASSERT_NEAR(sample(track, time)[0], joins ? time / 2 : 0, 1e-4);
            ASSERT_NEAR(sample(track, time)[1], line.poses[frame].jaw, 1e-4);
        }
        ASSERT_NEAR(sample(track, 1.8)[1], joins ? 0.9 : 0, 1e-4);
    }
}

TEST(Speech, AnyLineComesBackFromAVrmAnimation) {
    const MouthRig rig{.controls = {{"aa", jaw_of}}};
    std::mt19937 random(22);
    for (int round = 0; round < 10; ++round) {
        const SpokenLine line = any_line(random);
        const Bytes bytes = add_speech_to_vrma(empty_vrm_animation(), test::SomeFiles(), rig, line, {});
        const Scene scene = read_gltf(File("x", bytes), test::SomeFiles());
        const Track& track = scene.clips.at(0).tracks.back();
        ASSERT_EQ(scene.nodes[track.node].name, "aa");
        for (std::size_t frame = 0; frame < line.poses.size(); ++frame) {
            ASSERT_NEAR(sample(track, static_cast<double>(frame) / 60)[0], line.poses[frame].jaw, 1e-4);
        }
    }
}

} // namespace
} // namespace troupe::scene

#include "core/bytes/bits.hpp"
#include "jstudio/archive/package.hpp"
#include "jstudio/j3d/rig.hpp"
#include "jstudio/pikmin2/demos.hpp"
#include "support/support.hpp"

#include <cmath>
#include <random>

namespace troupe::jstudio::j3d {
namespace {

/// Smooth swings that pass half a turn, with still stretches and a jump.
std::vector<JointPoses> random_motion(std::mt19937& random, std::size_t frames, std::size_t joints) {
    const auto below = [&](unsigned end) { return static_cast<float>(random() % end); };
    std::vector poses(frames + 1, JointPoses(joints));
    for (std::size_t track = 0; track < joints * tracks_a_joint; ++track) {
        const float reach = std::array{0.5F, below(3) * 400, 80.0F}[track % 3] * below(2);
        const float pace = below(30) / 100;
        const float stop = below(static_cast<unsigned>(2 * frames));
        for (std::size_t frame = 0; frame <= frames; ++frame) {
            const auto time = static_cast<float>(frame);
            poses[frame][track / tracks_a_joint][track] += reach * (time > stop ? 0.3F : std::sin(pace * time));
        }
    }
    return poses;
}

TEST(J3dClip, AnyMotionComesBackFromABck) {
    std::mt19937 random(18);
    for (int round = 0; round < 20; ++round) {
        const std::size_t frames = 1 + random() % 60;
        const std::vector<JointPoses> poses = random_motion(random, frames, 2);
        const Clip fitted = fit_clip(poses, frames);
        const Clip clip = read_clip(write_bck(fitted));
        ASSERT_EQ(clip, fitted);
        for (std::size_t frame = 0; frame <= frames; ++frame) {
            for (std::size_t track = 0; track < clip.tracks.size(); ++track) {
                const float error =
                    clip.value(track, static_cast<float>(frame)) - poses[frame][track / tracks_a_joint][track];
                ASSERT_LE(std::abs(std::remainder(error, 360.0F)), (std::array{0.0011F, 0.07F, 0.011F}[track % 3]));
            }
        }
    }
}

TEST(J3dClip, AnEditLeavesTheOtherTracksAsTheyWere) {
    std::mt19937 random(3);
    const Clip old = fit_clip(random_motion(random, 40, 3), 40);
    std::vector<JointPoses> poses;
    for (int frame = 0; frame <= 40; ++frame) {
        poses.push_back(old.pose(static_cast<float>(frame), 2));
        poses.back()[1].translation.y += 5;
    }
    const Clip edited = fit_clip(poses, 40, &old);
    constexpr std::size_t moved = tracks_a_joint + 5;
    ASSERT_EQ(edited.joints(), 3U);
    for (std::size_t track = 0; track < old.tracks.size(); ++track) {
        const std::span<const float> before = old.numbers(track);
        const std::span<const float> after = edited.numbers(track);
        EXPECT_EQ(std::equal(before.begin(), before.end(), after.begin(), after.end()), track != moved) << track;
    }
}

TEST(J3dClip, TooManyKeysAreRefused) {
    std::vector poses(8000, JointPoses(1));
    std::mt19937 random(1);
    for (JointPoses& pose : poses) {
        pose[0].translation = {random() % 100, random() % 100, random() % 100};
    }
    EXPECT_TRUE(test::fails_with("more keys than a BCK holds", [&] { static_cast<void>(fit_clip(poses, 7999)); }));
}

TEST(J3dClip, RealClipsComeBackWhole) {
    REQUIRE_SAMPLES();
    std::size_t clips = 0;
    for (const std::string& path : test::samples_in("j3d", {"szs", "bck"})) {
        if (path.find("/movie/") == std::string::npos && !path.ends_with(".bck")) {
            continue;
        }
        const Package package(test::sample(path).read());
        for (const Package::Part& part : package.parts()) {
            if (const Bytes bytes = package.read(part); as_text(bytes).starts_with("J3D1bck1")) {
                EXPECT_TRUE(write_bck(read_clip(bytes)) == bytes) << path << ' ' << part.name;
                ++clips;
            }
        }
    }
    EXPECT_GT(clips, 100U);
}

/// A parent that is twice as wide, and a child one unit along x that has made a quarter turn about z.
TEST(J3dSkeleton, EachScaleRuleIsKeptByTheNodesAndFoundAgain) {
    struct Case {
        ScaleRule rule;
        glm::vec3 x_axis;
        glm::vec3 y_axis;
    };
    const JointPoses pose{{.scale = {2, 1, 1}}, {.rotation = {0, 0, 90}, .translation = {1, 0, 0}}};
    for (const Case& expected :
         {Case{ScaleRule::basic, {0, 1, 0}, {-2, 0, 0}}, Case{ScaleRule::softimage, {0, 2, 0}, {-1, 0, 0}},
          Case{ScaleRule::maya, {0, 1, 0}, {-1, 0, 0}}}) {
        const Skeleton skeleton{expected.rule, {{"parent"}, {"child", 0, true}}};
        const std::vector<std::vector<JointPoses>> poses{{pose}};
        scene::Scene scene{.nodes = {{.name = "top"}}};
        const scene::Clip action{"pose", Rig(scene, 0, skeleton, poses).tracks(poses[0], 0)};
        const glm::mat4 child = scene::world_matrices(scene, action, 0).back();
        EXPECT_LT(glm::distance(glm::vec3(child[0]), expected.x_axis) +
                      glm::distance(glm::vec3(child[1]), expected.y_axis) +
                      glm::distance(glm::vec3(child[3]), glm::vec3(2, 0, 0)),
                  1e-5F);

        const JointPoses found = from_scene(scene, action, skeleton).pose(0, 2);
        for (std::size_t track = 0; track < 2 * tracks_a_joint; ++track) {
            EXPECT_NEAR(found[track / tracks_a_joint][track], pose[track / tracks_a_joint][track], 0.01F) << track;
        }
    }
}

TEST(SceneList, AnyEntriesComeBackFromText) {
    std::mt19937 random(7);
    DemoList list;
    for (int i = 0; i < 40; ++i) {
        const auto number = [&] { return static_cast<float>(random() % 20000) / 8 - 1000; };
        const auto flags = [&] { return static_cast<std::uint32_t>(random() % 32); };
        list.entries.push_back({"s" + std::to_string(random()),
                                i % 2 == 0 ? "着陸" : "label",
                                "forest",
                                flags(),
                                {number(), number(), number(), number()},
                                flags(),
                                flags(),
                                flags(),
                                flags()});
    }
    DemoList read = read_demo_list(File("demos.txt", write_demo_list(list)));
    for (Demo& demo : read.entries) {
        demo.source.clear();
    }
    read.head = list.head;
    EXPECT_EQ(to_json(read), to_json(list));
}

} // namespace
} // namespace troupe::jstudio::j3d

#include "scene/retarget/retarget.hpp"

#include "scene/retarget/bvh.hpp"
#include "support/support.hpp"

namespace troupe::scene {
namespace {

using test::fails_with;

/// A T-pose that faces +Z, with Mixamo's names. Each node's number is that of its role.
Scene person() {
    Scene scene{.nodes = {{"Hips", {}, {{0, 0.9F, 0}}}}};
    const auto add = [&](std::string name, std::size_t parent, glm::vec3 offset) {
        scene.nodes.push_back({std::move(name), parent, {offset}});
        return scene.nodes.size() - 1;
    };
    const std::array sides{std::pair(std::string("Left"), 1.0F), std::pair(std::string("Right"), -1.0F)};
    for (const auto& [side, x] : sides) {
        add(side + "Foot", add(side + "Leg", add(side + "UpLeg", 0, {0.1F * x, 0, 0}), {0, -0.4F, 0}), {0, -0.4F, 0});
    }
    const glm::vec3 up(0, 0.15F, 0);
    add("Head", add("Neck", add("Spine2", add("Spine", 0, up), up), up), up);
    for (const auto& [side, x] : sides) {
        const std::size_t arm =
            add(side + "Arm", add(side + "Shoulder", role::chest, {0.05F * x, 0, 0}), {0.1F * x, 0, 0});
        add(side + "Hand", add(side + "ForeArm", arm, {0.3F * x, 0, 0}), {0.3F * x, 0, 0});
    }
    return scene;
}

Scene without_names(Scene scene) {
    std::for_each(scene.nodes.begin(), scene.nodes.end(), [](Node& node) { node.name = "x"; });
    return scene;
}

Roles own_roles() {
    Roles roles;
    for (std::size_t joint = 0; joint < roles.size(); ++joint) {
        roles.at(joint) = joint;
    }
    return roles;
}

glm::quat turn_about(glm::vec3 axis, float degrees) {
    return glm::angleAxis(glm::radians(degrees), axis);
}

float most_turned(const HumanPose& pose) {
    float most = 0;
    for (const glm::quat& turn : pose.turns) {
        most = std::max(most, degrees_between(turn, glm::quat(1, 0, 0, 0)));
    }
    return most;
}

TEST(Humanoids, WithoutNamesOrToesASkeletonFacesAsItsFormatDoes) {
    Scene scene = without_names(person());
    EXPECT_EQ(match_humanoid(scene, {}, {}).nodes, own_roles());

    // Blender's axes: Z is up, and the front is −Y.
    scene.nodes[0].local.rotation = turn_about({1, 0, 0}, 90);
    EXPECT_EQ(match_by_shape(scene, {}), own_roles());

    scene.nodes[0].local.rotation = turn_about({0, 1, 0}, 180);
    const Roles turned = match_by_shape(scene, {});
    EXPECT_EQ(turned[role::left_foot], role::right_foot);
    EXPECT_EQ(turned[role::left_hand], role::right_hand);
}

TEST(Humanoids, APartOfASkeletonGivesWhatItHas) {
    Scene scene = without_names(person());
    scene.nodes[role::neck].camera = 0;
    EXPECT_FALSE(match_by_shape(scene, {})[role::head]);

    scene.nodes[role::left_thigh].skin = scene.nodes[role::right_thigh].skin = 0;
    EXPECT_EQ(missing_roles(match_humanoid(scene, {}, {}).nodes), (std::vector<std::size_t>{0, 1, 2, 3, 4, 5, 6}));

    // Legs and arms that don't hang together are no person.
    scene = without_names(person());
    scene.nodes[role::spine].parent.reset();
    EXPECT_EQ(missing_roles(match_by_shape(scene, {})), (std::vector<std::size_t>{12, 13, 14, 16, 17, 18}));
}

TEST(Humanoids, TheShapeFillsGapsButNeverOverrulesNames) {
    Scene scene = person();
    scene.nodes[role::left_hand].name = "Paw";
    EXPECT_EQ(match_humanoid(scene, {}, {}).nodes, own_roles());
    EXPECT_EQ(match_humanoid(scene, {}, {}).matched_by, "the skeleton's shape");

    std::swap(scene.nodes[role::left_foot].name, scene.nodes[role::right_foot].name);
    EXPECT_EQ(missing_roles(match_humanoid(scene, {}, {}).nodes), std::vector<std::size_t>{role::left_hand});
    EXPECT_EQ(match_humanoid(scene, {}, own_roles()).nodes, own_roles());
}

TEST(Humanoids, AControlWithABonesNameIsPassedOver) {
    Scene scene{.nodes = {{"Left-Up-Leg"}, {"LeftFoot"}}};
    append(scene, person());
    const Roles nodes = match_humanoid(scene, {}, {}).nodes;
    EXPECT_EQ(nodes[role::left_thigh], 2 + role::left_thigh);
    EXPECT_EQ(nodes[role::left_foot], 2 + role::left_foot);
}

TEST(Humanoids, BonesThatFormNoChainKeepTheirNames) {
    for (const std::size_t loose : {role::left_calf, role::left_foot}) {
        Scene scene = person();
        scene.nodes[loose].parent = 0;
        EXPECT_EQ(match_humanoid(scene, {}, {}).nodes, own_roles()) << loose;
    }
}

TEST(Humanoids, EachVersionOfVrmGivesItsRoles) {
    Roles wanted;
    wanted[role::left_calf] = 2;
    for (
        const char* extensions :
        {R"({"VRMC_vrm": {}, "VRMC_vrm_animation": {"humanoid": {"humanBones": {"leftLowerLeg": {"node": 2}, "jaw": {"node": 1}}}}})",
         R"({"VRM": {"humanoid": {"humanBones": [{"bone": "leftLowerLeg", "node": 2}, {"bone": "chest", "node": -1}]}}})"}) {
        const Json gltf{{"extensions", parse_json(extensions)}};
        EXPECT_EQ(vrm_roles(gltf, 3), wanted) << extensions;
        EXPECT_TRUE(fails_with("/node", [&] { std::ignore = vrm_roles(gltf, 2); }));
    }
}

TEST(Poses, ARestPoseMayFaceAnyWayAndFloat) {
    Scene scene = person();
    scene.nodes[0].local = {{0, 5, 0}, turn_about({0, 1, 0}, 30)};
    const Clip none;
    const PoseReader reader(scene, none, own_roles());
    EXPECT_LT(most_turned(reader.at(0)), 0.1F);
    EXPECT_FALSE(reader.standing_height());
}

TEST(Poses, ABentLimbShowsItsTwist) {
    Scene scene = person();
    scene.nodes[role::left_forearm].local.rotation = turn_about({0, 0, 1}, 90);
    scene.nodes[role::left_calf].local.rotation = turn_about({1, 0, 0}, 40);
    const Clip none;
    const HumanPose pose = PoseReader(scene, none, own_roles()).at(0);
    // An elbow bends forward, so an arm whose hand points up has turned its front upwards. A knee bends backward.
    EXPECT_LT(glm::distance(pose.turns[role::left_arm] * glm::vec3(0, 0, 1), {0, 1, 0}), 1e-3F);
    EXPECT_LT(degrees_between(pose.turns[role::left_thigh], glm::quat(1, 0, 0, 0)), 0.1F);
    EXPECT_LT(degrees_between(pose.turns[role::left_calf], turn_about({1, 0, 0}, 40)), 0.1F);
}

TEST(Poses, ARestPoseThatIsNoPersonsGivesWayToTheFirstFrame) {
    Scene scene = person();
    Clip clip;
    for (const std::size_t thigh : {role::left_thigh, role::right_thigh}) {
        scene.nodes[thigh].local.rotation = turn_about({1, 0, 0}, 180);
        clip.tracks.push_back({thigh, Property::rotation, Interpolation::linear, {0}, {0, 0, 0, 1}});
    }
    EXPECT_FALSE(stance_of(scene, clip, own_roles()).is_rest);
    EXPECT_LT(most_turned(PoseReader(scene, clip, own_roles()).at(0)), 0.1F);
}

TEST(Poses, ArmsThatHangFromElsewhereLeaveTheNeckToTheChest) {
    for (const Link parent : {Link(), Link(role::hips)}) {
        Scene scene = person();
        for (const std::size_t shoulder : {role::left_shoulder, role::right_shoulder}) {
            scene.nodes[shoulder].parent = parent;
            scene.nodes[shoulder].local.translation.y = parent ? 0.3F : 1.2F;
        }
        const Clip clip{"", {{role::chest, Property::rotation, Interpolation::linear, {0}, {0, 0.6F, 0, 0.8F}}}};
        EXPECT_LT(
            degrees_between(PoseReader(scene, clip, own_roles()).at(0).turns[role::neck], glm::quat(0.8F, 0, 0.6F, 0)),
            0.1F);
    }
}

TEST(Poses, ASkeletonWithoutAShapeIsRefused) {
    Scene scene = person();
    const Clip shrunk{"", {{0, Property::scale, Interpolation::linear, {0, 2}, {1, 1, 1, 0, 0, 0}}}};
    const auto read = [&] { std::ignore = PoseReader(scene, shrunk, own_roles()).at(2); };
    EXPECT_TRUE(fails_with("at 2.00 s, the skeleton has no proper pose", read));
    scene.nodes[role::left_forearm].local.translation = {};
    EXPECT_TRUE(fails_with("an arm or a leg has no length", read));
}

Scene bvh_with(std::string_view channels, std::string_view motion) {
    return read_bvh(
        test::text_file("a.bvh", fmt::format("HIERARCHY\nROOT a {{ OFFSET 1 2 3 {} }}\nMOTION {}", channels, motion)));
}

TEST(Bvh, AJointMayHaveScalesOrNoChannels) {
    const Clip clip = bvh_with("CHANNELS 2 Xscale Yposition", "Frames: 2 Frame Time: 1 9 5 9 7").clips.at(0);
    EXPECT_EQ(clip.tracks.at(0).values, (std::vector<float>{1, 5, 3, 1, 7, 3}));
    EXPECT_TRUE(bvh_with("", "Frames: 900000000 Frame Time: 1").clips.at(0).tracks.empty());
}

TEST(Bvh, AMistakeIsNamed) {
    const std::vector<std::pair<std::string_view, std::string_view>> cases{
        {"Frames: 1", "a.bvh: line 3: expected Frame, but found the end of the file"},
        {"Frames: 1 Frame Time:", "the file ends too early"},
        {"Frames: 1 Frame Time: 0", "a frame time above 0"},
        {"Frames: 1 Frame Time: 1 1e10", "\"1e10\" is not a number"},
        {"Frames: 1 Frame Time: 1 -1.#IND", "\"-1.#IND\" is not a number"},
    };
    for (const auto& each : cases) {
        EXPECT_TRUE(fails_with(each.second, [&] { bvh_with("CHANNELS 1 Xrotation", each.first); }));
    }
    EXPECT_TRUE(fails_with("expected ROOT", [] { std::ignore = read_bvh(test::text_file("a", "HIERARCHY MOTION")); }));
}

} // namespace
} // namespace troupe::scene

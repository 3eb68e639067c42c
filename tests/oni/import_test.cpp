#include "oni/body/body.hpp"
#include "oni/body/body_import.hpp"
#include "oni/examples.hpp"
#include "oni/motion/derived.hpp"
#include "oni/motion/keys.hpp"
#include "oni/motion/motion_import.hpp"
#include "oni/motion/retarget.hpp"
#include "oni/motion/throws.hpp"
#include "oni/texture/texture.hpp"
#include "scene/retarget/bvh.hpp"

namespace troupe::oni {
namespace {

using scene::Property;
using test::fails_with;

/// Two bones, with a triangle on the first that faces +Z.
scene::Scene two_bones() {
    const scene::Primitive triangle{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2}};
    return {.nodes = {{.name = "bone-0", .mesh = 0}, {"bone 1", 0, {{1, 0, 0}}}}, .meshes = {{"", {triangle}}}};
}

ImportedBody body_from(const scene::Scene& scene) {
    return import_body(scene, find_rig(scene));
}

scene::Track linear(std::size_t node, Property property, std::vector<float> times, std::vector<float> values) {
    return {node, property, scene::Interpolation::linear, std::move(times), std::move(values)};
}

TEST(BodyImport, AMirroredMeshKeepsItsFront) {
    scene::Scene scene = two_bones();
    scene.nodes.push_back({.parent = 1, .local = {.scale = {-1, 1, 1}}, .mesh = 0});
    const Geometry mirrored = body_from(scene).body.bones.at(1).geometry;
    EXPECT_EQ(mirrored.normals.at(0), (Vec3{0, 0, 1}));
    EXPECT_NEAR(mirrored.points.at(1)[0], -10, 1e-4);
}

TEST(BodyImport, WhatIsLeftOutIsNamed) {
    scene::Scene scene = two_bones();
    scene.meshes.push_back(scene.meshes[0]);
    scene.meshes[1].target_names = {"smile"};
    scene.skins = {{"none"}, {"body", {0}, {glm::mat4(1)}}};
    scene.nodes.insert(scene.nodes.end(), {{.name = "floor", .mesh = 0},
                                           {.name = "flag", .mesh = 0, .skin = 0},
                                           {.name = "face", .parent = 1, .mesh = 1, .skin = 1}});
    const Findings findings = body_from(scene).findings;
    EXPECT_EQ(findings.size(), 3U);
    EXPECT_TRUE(says(findings, "the mesh \"floor\" is left out"));
    EXPECT_TRUE(says(findings, "the mesh \"flag\" is left out"));
    EXPECT_TRUE(says(findings, "the shape keys of the mesh \"face\" are left out"));
}

TEST(BodyImport, WhatTheEngineCannotHoldIsRefused) {
    const auto refused = [](const std::function<void(scene::Scene&)>& edit, std::string_view cause) {
        scene::Scene scene = two_bones();
        edit(scene);
        InstanceFile file;
        return fails_with(cause, [&] { add_body(file, body_from(scene).body); });
    };
    EXPECT_TRUE(refused([](auto& scene) { scene.nodes[1].local.scale.y = 0; }, "the bone \"bone 1\" has no size"));
    EXPECT_TRUE(refused([](auto& scene) { scene.meshes[0].primitives[0].positions[1].x = 3e38F; },
                        "a vertex lies too far away"));
    const auto add_bones = [](scene::Scene& scene) {
        while (scene.nodes.size() < 33) {
            scene.nodes.push_back({fmt::format("bone_{}", scene.nodes.size())});
        }
    };
    EXPECT_TRUE(refused(add_bones, "it has 33 bones, but the engine has room for 32"));

    Body body = body_from(two_bones()).body;
    InstanceFile file;
    body.bones[0].geometry.triangles.resize(4097);
    EXPECT_TRUE(fails_with("bone_0: it has 3 points and 4097 triangles", [&] { add_body(file, body); }));
    body.bones[0].geometry.points.resize(2049);
    EXPECT_TRUE(fails_with("it has 2049 points", [&] { add_body(file, body); }));
}

TEST(BodyImport, AnotherUvOrNormalIsAnEdit) {
    const Geometry old = body_from(two_bones()).body.bones[0].geometry;
    Geometry painted = old;
    painted.uvs[1][0] = 0.01F;
    Geometry smoothed = old;
    smoothed.normals[1] = {0, 0.6F, 0.8F};
    EXPECT_TRUE(same_geometry(old, old));
    EXPECT_FALSE(same_geometry(old, painted));
    EXPECT_FALSE(same_geometry(old, smoothed));
}

TEST(Body, DamageIsNamedWithItsBone) {
    const auto refused = [](std::string_view tag, std::string_view fields, std::string_view cause) {
        InstanceFile file;
        add_body(file, body_from(two_bones()).body);
        set_fields(first_of(file, tag), parse_json(fields));
        return fails_with(cause, [&] { std::ignore = read_body(file, file.instances.size() - 1); });
    };
    EXPECT_TRUE(refused("TRTA", R"({"translations": [[0, 0, 0], [0, 0, "f32:7f800000"]]})",
                        "a bone's translation isn't a finite"));
    EXPECT_TRUE(
        refused("TXCA", R"({"uvs": [[0, 0], [0, 0], [0, "f32:7f800000"]]})", "bone_0: a point or a UV isn't a finite"));
    EXPECT_TRUE(refused("M3GM", R"({"face_normals": 1})", "bone_0: a link that must lead to a VCRA leads elsewhere"));
    EXPECT_TRUE(refused("M3GM", R"({"uvs": 0})", "a link that must lead to a TXCA is empty"));
    EXPECT_TRUE(fails_with("a TRAC is no body", [] { std::ignore = read_body(example("TRACrivet")); }));
}

TEST(Bodies, TwoBelowOneNodeAreSplit) {
    scene::Scene scene = two_bones();
    scene.nodes = {{"stage"},
                   {"pelvis", 0},
                   {"twist", 1},
                   {"left_thigh", 2},
                   {"pelvis.001", 0},
                   {"left_thigh.001", 4},
                   {.name = "hat", .parent = 4, .mesh = 0},
                   {.name = "shoe", .parent = 5, .mesh = 0},
                   {"lamp"}};
    const std::vector<scene::Scene> parts = split_bodies(scene);
    ASSERT_EQ(parts.size(), 2U);
    EXPECT_EQ(names_in(parts[0].nodes),
              (std::vector<std::string>{"stage", "pelvis", "twist", "left_thigh", "", "", "", "", "lamp"}));
    EXPECT_EQ(names_in(parts[1].nodes),
              (std::vector<std::string>{"stage", "", "", "", "pelvis.001", "left_thigh.001", "hat", "shoe", ""}));
    EXPECT_TRUE(parts[0].meshes[0].primitives.empty());
    EXPECT_EQ(parts[1].meshes[0].primitives.size(), 1U);
}

TEST(MotionImport, AClipThatEndsOnANewPoseGoesOnAtItsLastSpeed) {
    const scene::Scene scene = two_bones();
    Instance tram = made("TRAMa");
    const scene::Clip clip{"",
                           {linear(0, Property::translation, {0, 0.05F}, {0, 1, 0, 0, 1, 0.3F}),
                            linear(1, Property::rotation, {0, 0.05F}, {0, 0, 0, 1, 0, 0.6F, 0, 0.8F})}};
    import_motion(tram, scene, find_rig(scene), clip, default_tolerance);
    const Motion motion = read_motion(tram);
    EXPECT_EQ(motion.frames, 4U);
    EXPECT_NEAR(motion.root.back()[2], 4, 1e-4);
    EXPECT_FALSE(import_motion(tram, scene, find_rig(scene), clip, default_tolerance));

    import_motion(tram, scene, find_rig(scene), {"", {linear(0, Property::translation, {0}, {0, 2, 0})}}, 0);
    EXPECT_EQ(read_motion(tram).root, std::vector<Vec3>(2, {0, 20, 0}));
}

TEST(MotionImport, CoarseKeysBecomeTheUsualOnes) {
    const scene::Scene scene = two_bones();
    for (const auto& [before, after] : {std::pair(4, 6), std::pair(16, 16)}) {
        Instance tram = made("TRAMa", fmt::format(R"({{"key_size": {}}})", before));
        import_motion(tram, scene, find_rig(scene), {"", {linear(1, Property::rotation, {0}, {0, 0.6F, 0, 0.8F})}}, 0);
        EXPECT_EQ(integer_of(tram, "key_size"), after);
        EXPECT_LT(
            scene::degrees_between(to_glm(read_motion(tram).tracks.at(1).at(0).rotation), glm::quat(0.8F, 0, 0.6F, 0)),
            0.01F);
    }
}

TEST(MotionImport, WhatATramCannotHoldIsNamed) {
    const scene::Scene scene = two_bones();
    const Rig rig = find_rig(scene);
    const auto refused = [&](const scene::Track& track, std::string_view cause) {
        Instance tram = made("TRAMa");
        return fails_with(cause, [&] { import_motion(tram, scene, rig, {"", {track}}, 0); });
    };
    EXPECT_TRUE(refused(linear(0, Property::scale, {0, 2000}, {1, 1, 1, 1, 1, 1}), "it lasts 120000 frames"));
    EXPECT_TRUE(refused(linear(0, Property::translation, {0}, {3e38F, 0, 0}), "on frame 0, bone_0 has no proper pose"));
    EXPECT_EQ(bones_with_unused_keys(
                  scene, rig,
                  {"", {linear(0, Property::scale, {0}, {1, 1, 1.001F}), linear(1, Property::scale, {0}, {1, 1, 2})}}),
              std::vector<std::string>{"bone_1"});
}

TEST(Motion, DamagedKeysAreNamed) {
    const auto refused = [](std::string_view fields, Bytes rotations, std::string_view cause) {
        Instance tram = made("TRAMa", fields);
        set_integer(tram, "bone_count", 1);
        tram.parts["rotations"] = std::move(rotations);
        return fails_with(cause, [&] { std::ignore = read_motion(tram); });
    };
    EXPECT_TRUE(refused(R"({"frames": 1, "key_size": 5})", {2, 0}, "its key size is 5"));
    EXPECT_TRUE(
        refused(R"({"frames": 1, "key_size": 4})", {2, 0, 0, 0, 0, 0}, "bone_0: its key on frame 0 is no rotation"));
    EXPECT_TRUE(refused(R"({"frames": 3, "key_size": 3})", {2, 0, 1, 1, 1, 0, 1, 1, 1},
                        "its key gaps add up to 0, but the last frame is 2"));
}

TEST(Motion, AnAttackAllRoundReachesInEveryDirection) {
    const scene::Scene scene = two_bones();
    for (const auto& [direction, reach] : {std::pair("Forward", 0), std::pair("AllRound", 1000)}) {
        Instance tram =
            made("TRAMa", fmt::format(R"({{"computed_direction": "{}", "attacks": [{{"bones": [0]}}]}})", direction));
        import_motion(tram, scene, find_rig(scene), {}, 0);
        recompute_derived(tram, body_from(scene).body);
        EXPECT_EQ(get_field(tram, "extents").at(0)["reach"], reach);
    }
}

TEST(Retargeting, NeedsAPersonAndAClipThatFits) {
    scene::Scene scene = scene::read_bvh(test::project_file("examples/clips/step.bvh"));
    const scene::Roles nodes = scene::match_humanoid(scene, scene.clips[0], {}).nodes;
    const auto refused = [&](const Body& body, std::string_view cause) {
        Instance tram = made("TRAMa");
        return fails_with(cause, [&] { std::ignore = retarget(tram, body, scene, scene.clips[0], nodes, {}); });
    };
    EXPECT_TRUE(refused(body_from(two_bones()).body, "the body has 2 bones"));
    Body body = read_body(example("TRBSrivet"));
    scene.clips[0].tracks[0].times.back() = 2000;
    EXPECT_TRUE(refused(body, "it is 2000 s long"));
    std::for_each(body.bones.begin(), body.bones.end(), [](Bone& bone) { bone.translation = {}; });
    EXPECT_TRUE(refused(body, "the body's legs have no length"));
}

TEST(Retargeting, ABoneMapMayComeFromAWebPageButNamesEachBoneOnce) {
    const scene::Scene scene{.nodes = {{"Root"}, {"Hips"}}};
    EXPECT_EQ(read_bone_map(test::text_file("a", "pelvis\u00A0=\u00A0Hips"), scene)[0], 1U);
    EXPECT_TRUE(fails_with("a: line 2: \"pelvis\" stands twice", [&] {
        std::ignore = read_bone_map(test::text_file("a", "pelvis = Hips\npelvis = Root"), scene);
    }));
}

TEST(Throws, OneThatCannotBePlayedIsNotExported) {
    const scene::Scene side{.nodes = {{}}, .skins = {{}}, .clips = {{}}};
    const auto refused = [](scene::Scene thrower, const scene::Scene& victim, const ThrowPart& part) {
        return fails_with("this throw can't be played", [&] { add_victim(thrower, victim, part); });
    };
    EXPECT_TRUE(refused({}, side, {}));
    EXPECT_TRUE(refused(side, {}, {}));
    EXPECT_TRUE(refused(side, side, {.position = {0, NAN, 0}}));
    EXPECT_TRUE(refused(side, side, {.angle = INFINITY}));
}

TEST(Throws, OneTargetForCombatIsEnough) {
    const InstanceFile file{
        .instances = {made("TRAMa", R"({"flags": ["ThrowSource"], "throw": {"target_type": "Thrown1"}})"),
                      made("TRAMb", R"({"type": "Thrown1"})"),
                      made("TRAMc", R"({"type": "Thrown1", "variant": ["Combat"]})"),
                      made("TRAMd", R"({"type": "Thrown1"})")}};
    ThrowSurvey survey;
    for (std::size_t i = 0; i < file.instances.size(); ++i) {
        survey.add(file, i, file.instances[i].name, {});
        EXPECT_EQ(survey.finish().size(), i < 2 ? 1U : 0U);
    }
}

/// Unlike in a DDS file, the fourth colour of a block with three is opaque.
TEST(Textures, Dxt1HasFourColoursOrThreeAndBlack) {
    const auto row = [](std::string_view block) {
        return read_texture(
                   made("TXMPa",
                        fmt::format(R"({{"width": 4, "height": 1, "format": "dxt1", "pixels": [["{}"]]}})", block)))
            .rgba;
    };
    EXPECT_EQ(row("00f81f00e4000000"), (Bytes{255, 0, 0, 255, 0, 0, 255, 255, 170, 0, 85, 255, 85, 0, 170, 255}));
    EXPECT_EQ(row("030000f8e4000000"), (Bytes{0, 0, 25, 255, 255, 0, 0, 255, 127, 0, 12, 255, 0, 0, 0, 255}));
}

TEST(Textures, APictureWithItsOwnAlphaKeepsThat) {
    constexpr std::string_view shiny =
        R"({{"flags": ["HasEnvMap"], "width": 1, "height": 1, "format": "{}", "pixels": {}}})";
    const auto alpha_after = [](const std::string& fields, std::uint8_t alpha) {
        image::Image picture{"", 1, 1, {1, 2, 3, alpha}};
        keep_reflectivity(made("TXMPa", fields), picture);
        return picture.rgba[3];
    };
    EXPECT_EQ(alpha_after(fmt::format(shiny, "rgba", R"([["00000044"]])"), 255), 0x44);
    EXPECT_EQ(alpha_after(fmt::format(shiny, "rgba", R"([["00000044"]])"), 7), 7);
    EXPECT_EQ(alpha_after(fmt::format(shiny, "bgr", R"([["00000044"]])"), 255), 255);
    EXPECT_EQ(alpha_after(fmt::format(shiny, "rgba", "null"), 255), 255);
}

} // namespace
} // namespace troupe::oni

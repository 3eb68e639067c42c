#include "core/bytes/bits.hpp"
#include "sonic/documents.hpp"
#include "sonic/head/head.hpp"
#include "sonic/head/scene.hpp"
#include "support/support.hpp"

namespace troupe::sonic {
namespace {

using test::fails_with;

/// Two squares of two triangles, with a mesh set for each triangle. The second has two expressions.
Head squares() {
    const std::vector<Vector> points{{0, 1, 1}, {0, 2, 1}, {0, 1, 2}, {0, 2, 2}};
    const std::vector<Vector> open{{1, 1, 1}, points[1], points[2], points[3]};
    const Attach square{
        .points = points, .mesh_sets = {{.polygons = {{{0, 1, 2}}}}, {.polygons = {{{2, 1, 3}}}}}, .materials = {{}}};
    return {{.nodes = {{.label = "skull", .attach = square}, {.label = "face", .parent = 0, .attach = square}}},
            {.frames = 2, .nodes = {{}, {.points = {{0, points}, {1, open}}}}}};
}

std::vector<std::string> sculpt_codes(Head& head, const scene::Scene& scene) {
    return test::codes_of(apply_scene(head, scene, 1e-4F).findings);
}

/// A file is written in its old layout only if it reads back equal, so equality must miss nothing.
TEST(HeadFiles, EveryMemberCountsForEquality) {
    const auto all_differ = []<class T>(const T& plain, const std::vector<T>& others) {
        return std::count(others.begin(), others.end(), plain) == 0;
    };
    EXPECT_TRUE(all_differ(Vector{}, {{-0.0F, 0, 0}, {0, -0.0F, 0}, {0, 0, -0.0F}}));
    EXPECT_TRUE(
        all_differ(Material{}, {{.diffuse = 1}, {.specular = 1}, {.exponent = -0.0F}, {.texture = 1}, {.flags = 1}}));
    const std::vector<Vector> one(1);
    EXPECT_TRUE(all_differ(Attach{}, {{.label = "a"},
                                      {.points = one},
                                      {.normals = one},
                                      {.mesh_sets = {MeshSet()}},
                                      {.materials = {Material()}},
                                      {.center = {1}},
                                      {.radius = -0.0F}}));
    EXPECT_TRUE(all_differ(Motion{}, {{.label = "a"},
                                      {.frames = 1},
                                      {.channels = 1},
                                      {.flags = 1},
                                      {.short_rotations = true},
                                      {.nodes = {NodeMotion()}},
                                      {.chunks = {Chunk()}}}));
}

TEST(HeadFiles, ALayoutThatDoesNotFitIsMadeAnew) {
    const Model model = read_model(File("x", write_model(squares().model)));
    const std::vector<std::function<void(Layout&)>> edits{
        [](Layout& layout) { layout.blocks.pop_back(); },
        [](Layout& layout) {
            layout.blocks.push_back({"/nodes/9", 16, 52});
        },
        [](Layout& layout) { layout.blocks.back().offset = layout.data_end + 1; },
        [](Layout& layout) { layout.blocks.back().offset = layout.data_end - 1; },
    };
    for (const auto& edit : edits) {
        Model edited = model;
        edit(edited.layout);
        EXPECT_TRUE(read_model(File("x", write_model(edited))) == model);
    }
}

TEST(HeadFiles, BytesAfterTheEndSurviveJson) {
    Bytes bytes = write_model(squares().model);
    bytes.push_back(7);
    const Json json = to_json(read_model(File("x", bytes)));
    EXPECT_EQ(write_model(model_from_json(JsonView(json))), bytes);
}

TEST(HeadFiles, WhatTheFormatCannotHoldIsNamed) {
    Head head = squares();
    const auto damaged = [](Bytes bytes, std::size_t offset, std::uint32_t word) {
        std::memcpy(&bytes.at(offset), &word, sizeof word);
        return File("x", bytes);
    };
    const auto place_of = [](const Layout& layout, std::string_view part) {
        return std::find_if(layout.blocks.begin(), layout.blocks.end(),
                            [&](const auto& each) { return each.part == part; })
            ->offset;
    };
    const Bytes model = write_model(head.model);
    const Layout layout = read_model(File("x", model)).layout;
    const auto refused = [&](std::size_t offset, std::uint32_t word, std::string_view cause) {
        return fails_with(cause, [&] { std::ignore = read_model(damaged(model, offset, word)); });
    };
    EXPECT_TRUE(refused(12, 4, "the metadata starts at 0x4"));
    EXPECT_TRUE(refused(place_of(layout, "/nodes/0/attach") + 12, 0, "its pointer to them is null"));
    EXPECT_TRUE(
        refused(place_of(layout, "/nodes/0/attach/mesh_sets") + 4, 0x9000, "polygons is at 0x9000, outside the data"));
    const Bytes motion = write_motion(head.motion);
    const std::size_t channels = place_of(read_motion(File("x", motion)).layout, "/motion") + 8;
    EXPECT_TRUE(fails_with("the motion's channels are 0x100",
                           [&] { std::ignore = read_motion(damaged(motion, channels, 0x100)); }));

    head.motion.channels |= 0x100U;
    EXPECT_TRUE(fails_with("has channels that troupe can't write", [&] { std::ignore = write_motion(head.motion); }));
    head.model.nodes[0].label[1] = '\0';
    EXPECT_TRUE(fails_with("holds a NUL", [&] { std::ignore = write_model(head.model); }));
}

TEST(HeadCheck, ANodeMotionMaySkipTheNodesThatSaySo) {
    Model model = squares().model;
    model.nodes[1].flags = 0x40;
    for (const std::size_t nodes : {1U, 2U, 3U}) {
        EXPECT_EQ(check_node_motion_fit(model, {.nodes = std::vector<NodeMotion>(nodes)}).empty(), nodes < 3);
    }
}

TEST(HeadScene, ShowsOnlyWhatTheGameDraws) {
    Head head = squares();
    head.model.nodes[0].flags = 8;
    head.model.nodes[1].label.clear();
    std::vector<MeshSet>& sets = head.model.nodes[1].attach->mesh_sets;
    sets[1].polygons = {{{0, 0, 1}}, {{0, 1, 1}}, {{1, 0, 1}}};
    const scene::Scene scene = to_scene(head, {});
    ASSERT_EQ(names_in(scene.meshes), std::vector<std::string>{"node_1"});
    EXPECT_EQ(scene.meshes[0].primitives.size(), 1U);
    sets.erase(sets.begin());
    EXPECT_TRUE(to_scene(head, {}).meshes.empty());
}

TEST(HeadScene, AFlagTurnsAboutZFirst) {
    const auto turned = [](std::uint32_t flags) {
        return transform_of({.flags = flags, .rotation = {0x4000, 0, 0x4000}}, false).rotation * glm::vec3(1, 0, 0);
    };
    EXPECT_LT(glm::distance(turned(0), {0, 1, 0}), 1e-5F);
    EXPECT_LT(glm::distance(turned(0x20), {0, 0, 1}), 1e-5F);
}

TEST(HeadScene, OfASeamsVerticesTheOneThatMovedMostCounts) {
    Head head = squares();
    scene::Scene scene = to_scene(head, {});
    // Point 1 is the second vertex of both triangles. glTF's z is the head's x.
    scene.meshes[0].primitives[0].positions[1].z = 1;
    scene.meshes[0].primitives[1].positions[1].z = 3;
    const Sculpting sculpting = apply_scene(head, scene, 1e-4F);
    EXPECT_EQ(test::codes_of(sculpting.findings), std::vector<std::string>{"head.torn-seam"});
    EXPECT_EQ(sculpting.moved_in_model, 1U);
    EXPECT_EQ(head.model.nodes[0].attach->points[1], (Vector{3, 2, 1}));
}

TEST(HeadScene, AShapeKeyOnAStillPartAnimatesIt) {
    Head head = squares();
    scene::Scene scene = to_scene(head, {});
    // One without a name goes by its place. The next two have no expression of their own.
    scene.meshes[0].target_names = {"", "1 again", "128"};
    for (scene::Primitive& primitive : scene.meshes[0].primitives) {
        primitive.targets.resize(3, {{3, {0, 0, 5}}});
    }
    EXPECT_EQ(sculpt_codes(head, scene), std::vector<std::string>(2, "head.unknown-shape-key"));
    ASSERT_EQ(head.motion.nodes[0].points.size(), 2U);
    EXPECT_EQ(head.motion.nodes[0].points[1].value[3], (Vector{5, 2, 2}));
    EXPECT_TRUE(head.model == squares().model);
}

TEST(HeadScene, ATagThatIsNoPointOfTheHeadMovesNothing) {
    const std::array<glm::vec2, 5> tags{to_uv({1, 3, 2}), to_uv({1, 9, 0}), {2, 0.5F}, {0.5F, -1}, {0.5F, 2}};
    for (const glm::vec2 tag : tags) {
        Head head = squares();
        scene::Scene scene = to_scene(head, {});
        scene.meshes[1].primitives[1].second_uvs[2] = tag;
        scene.meshes[1].primitives[1].positions[2].z = 9;
        EXPECT_EQ(sculpt_codes(head, scene), std::vector<std::string>{"head.unmatched-vertices"});
        EXPECT_TRUE(head.motion == squares().motion);
    }
}

TEST(HeadScene, PupilsArePassedOver) {
    Head head = squares();
    const Sculpting sculpting = apply_scene(head, to_scene(head, {.looks = {.pupils = head.model}}), 1e-4F);
    EXPECT_TRUE(sculpting.has_pupils && sculpting.findings.empty() && sculpting.moved_in_model == 0);
}

TEST(HeadScene, AWrongUpAxisOrAnEndlessNumberIsRefused) {
    Head head = squares();
    scene::Scene scene = to_scene(head, {.expression = 0});
    for (scene::Mesh& mesh : scene.meshes) {
        for (scene::Primitive& primitive : mesh.primitives) {
            std::for_each(primitive.positions.begin(), primitive.positions.end(), [](glm::vec3& p) {
                p = {p.x, -p.z, p.y};
            });
        }
    }
    EXPECT_TRUE(fails_with("its up axis is Z", [&] { sculpt_codes(head, scene); }));
    scene.meshes[0].primitives[0].positions[2].x = INFINITY;
    EXPECT_TRUE(fails_with("point 2 of node 0 has no finite position", [&] { sculpt_codes(head, scene); }));
}

} // namespace
} // namespace troupe::sonic

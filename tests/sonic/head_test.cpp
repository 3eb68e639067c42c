#include "core/bytes/bits.hpp"
#include "samples.hpp"
#include "sonic/head/head.hpp"
#include "sonic/head/scene.hpp"

namespace troupe::sonic {
namespace {

using test::fails_with;

Head pip() {
    return {read_model(test::project_file("examples/sonic/pip.sa1mdl")),
            read_motion(test::project_file("examples/sonic/pip.saanim"))};
}

void set_word(Bytes& bytes, std::size_t offset, std::uint32_t value) {
    std::memcpy(&bytes.at(offset), &value, sizeof value);
}

std::uint32_t offset_of(const Layout& layout, std::string_view part) {
    return std::find_if(layout.blocks.begin(), layout.blocks.end(), [&](const auto& b) { return b.part == part; })
        ->offset;
}

TEST(HeadFiles, RealOnesAreRebuiltByteForByte) {
    REQUIRE_SAMPLES();
    const std::vector<std::string> paths = test::samples_in("sonic-adventure", {"sa1mdl", "saanim"});
    EXPECT_EQ(paths.size(), 33U + 49U + 14U);
    const auto rebuild = [](const File& file, auto read, auto write) {
        auto document = read(file);
        EXPECT_TRUE(write(document) == file.read()) << file.path();
        for (const Layout::Gap& gap : document.layout.gaps) {
            EXPECT_LT(gap.bytes.size(), 4U) << "more than padding was copied through in " << file.path();
        }
        EXPECT_FALSE(has_error(check(document))) << file.path();
        document.layout.data_end = 0;
        EXPECT_TRUE(read(File("fresh", write(document))) == document) << file.path();
    };
    for (const std::string& path : paths) {
        path.ends_with("sa1mdl") ? rebuild(test::sample(path), read_model, write_model)
                                 : rebuild(test::sample(path), read_motion, write_motion);
    }
}

TEST(HeadFiles, AnEditChangesOnlyItsOwnBytes) {
    const Bytes before = test::project_file("examples/sonic/pip.saanim").read();
    Motion motion = pip().motion;
    motion.nodes[1].points[7].value[3].y = 2;
    Bytes expected = before;
    set_word(expected, offset_of(motion.layout, "/nodes/1/points/7") + 3 * 12 + 4, 0x40000000);
    EXPECT_TRUE(write_motion(motion) == expected);
}

TEST(HeadFiles, SharedDataPartsWhenOneUserIsEdited) {
    Bytes bytes = test::project_file("examples/sonic/pip.saanim").read();
    const Layout layout = pip().motion.layout;
    set_word(bytes, offset_of(layout, "/nodes/1/points") + 2 * 8 + 4, offset_of(layout, "/nodes/1/points/1"));
    Motion motion = read_motion(File("shared.saanim", bytes));
    EXPECT_TRUE(write_motion(motion) == bytes);

    motion.nodes[1].points[2].value[0].x = 9;
    EXPECT_TRUE(read_motion(File("parted.saanim", write_motion(motion))) == motion);
}

TEST(HeadFiles, OlderVersionsSurviveAndAreUpgradedByAnEdit) {
    for (const int version : {0, 1}) {
        Bytes bytes = test::project_file("examples/sonic/pip.sa1mdl").read();
        bytes[7] = static_cast<std::uint8_t>(version);
        Model model = read_model(File("old.sa1mdl", bytes));
        EXPECT_TRUE(write_model(model) == bytes);
        model.nodes[0].label = "named";
        EXPECT_EQ(write_model(model)[7], 3);
    }
    Bytes bytes = test::project_file("examples/sonic/pip.saanim").read();
    bytes[7] = 0;
    set_word(bytes, 12, 0);
    const Motion motion = read_motion(File("old.saanim", bytes));
    EXPECT_TRUE(motion.nodes == pip().motion.nodes);
    EXPECT_TRUE(write_motion(motion) == bytes);
}

TEST(HeadFiles, DamageIsAnErrorThatSaysWhere) {
    const Layout layout = pip().model.layout;
    const auto with_word = [](std::size_t offset, std::uint32_t value) {
        return [=] {
            Bytes bytes = test::project_file("examples/sonic/pip.sa1mdl").read();
            set_word(bytes, offset, value);
            (void)read_model(File("bad.sa1mdl", bytes));
        };
    };
    const std::uint32_t root = offset_of(layout, "/nodes/0");
    const std::uint32_t attach = offset_of(layout, "/nodes/0/attach");
    EXPECT_TRUE(fails_with("bad.sa1mdl: /nodes/1: the node at", with_word(root + 0x2c, root)));
    EXPECT_TRUE(fails_with("/nodes/0/attach/points takes", with_word(attach + 8, 0xffffffff)));
    EXPECT_TRUE(fails_with("pointer to them is null", with_word(attach, 0)));
    EXPECT_TRUE(fails_with("metadata starts at", with_word(12, 0x7fffffff)));
    EXPECT_TRUE(fails_with("version 9", with_word(4, 0x09004c44)));
}

TEST(HeadCheck, FindsAMotionThatDoesNotFit) {
    const auto codes = [](void (*edit)(Head&), std::optional<Character> character = {}) {
        Head head = pip();
        edit(head);
        return joined(test::codes_of(check_fit(head.model, head.motion, character)), " ");
    };
    EXPECT_EQ(codes([](Head&) {}, Character::amy), "");
    EXPECT_EQ(codes([](Head& h) { h.motion.nodes.emplace_back(); }), "head.node-count");
    EXPECT_EQ(codes([](Head& h) { h.motion.nodes[0] = h.motion.nodes[1]; }), "head.point-count");
    EXPECT_EQ(codes([](Head& h) { h.model.nodes[0].attach.reset(); }), "head.node-without-model");
    EXPECT_EQ(codes([](Head& h) { h.motion.nodes[1].points.clear(); }), "head.no-expressions");
    EXPECT_EQ(codes([](Head& h) { h.motion.channels = Motion::points; }), "head.channels");
    EXPECT_EQ(codes([](Head& h) { h.motion.nodes[1].points.resize(8); }, Character::big), "");
    EXPECT_EQ(codes([](Head& h) { h.motion.nodes[1].points.resize(8); }, Character::amy), "head.too-few-keys");
}

TEST(HeadCheck, FindsFaultsInEachFile) {
    const Vector nowhere{std::numeric_limits<float>::quiet_NaN()};
    const MeshSet set{.material = 1, .polygons = {{{0, 0, 1}}}};
    const Attach attach{.points = {nowhere}, .mesh_sets = {set}, .materials = {{}}};
    const Model model{{{.attach = attach}, {.label = "twin"}, {.label = "twin"}}};
    EXPECT_EQ(joined(test::codes_of(check(model)), " "),
              "sa1mdl.no-label sa1mdl.not-finite sa1mdl.past-points sa1mdl.past-materials sa1mdl.duplicate-label");
    const Motion motion{.flags = 3, .nodes = {{.points = {{0, {nowhere}}}}}};
    EXPECT_EQ(joined(test::codes_of(check(motion)), " "), "saanim.channel-count saanim.not-finite");
    EXPECT_TRUE(fails_with("finite", [&] { (void)to_scene({model, motion}, {}); }));
}

TEST(HeadScene, TurnsNodesAsTheGameDoes) {
    // A quarter turn about X and then about Z takes +Y to +Z, and +Z is upright's +X.
    const Node node{.position = {1, 2, 3}, .rotation = {0x4000, 0, 0x4000}, .scale = {1, 5, 1}};
    const glm::vec3 moved = scene::to_matrix(transform_of(node, true)) * glm::vec4(upright({0, 1, 0}), 1);
    EXPECT_LT(glm::distance(moved, glm::vec3(3 + 5, -2, 1)), 1e-5F);
}

TEST(HeadScene, ImportsWithoutTagsOrAfterATransformWasApplied) {
    Head expected = pip();
    expected.motion.nodes[1].points[4].value[16].z += 0.5F;
    scene::Scene untagged = to_scene(expected, {});
    scene::Scene baked = untagged;
    for (scene::Primitive& primitive : untagged.meshes[1].primitives) {
        primitive.second_uvs.clear();
    }
    baked.nodes[1].local.translation.y = 3;
    for (scene::Primitive& primitive : baked.meshes[1].primitives) {
        for (glm::vec3& position : primitive.positions) {
            position.y -= 3;
        }
    }
    for (const scene::Scene& scene : {untagged, baked}) {
        Head head = pip();
        const Sculpting sculpting = apply_scene(head, scene, 1e-4F);
        EXPECT_EQ(sculpting.moved_by_expression, (std::map<std::size_t, std::size_t>{{4, 1}}));
        EXPECT_NEAR(head.motion.nodes[1].points[4].value[16].z, expected.motion.nodes[1].points[4].value[16].z, 1e-5);
    }
}

TEST(HeadScene, APosedExportGoesBackIntoItsOwnExpression) {
    Head head = pip();
    scene::Scene posed = to_scene(head, {.expression = 9});
    posed.meshes[1].primitives[0].positions[0].y += 1;
    EXPECT_EQ(apply_scene(head, posed, 1e-4F).moved_by_expression, (std::map<std::size_t, std::size_t>{{9, 1}}));
}

TEST(HeadScene, AnAddedVertexNeverPassesForAPoint) {
    Head head = pip();
    scene::Scene scene = to_scene(head, {});
    scene::Primitive& primitive = scene.meshes[0].primitives[0];
    const auto added = static_cast<std::uint32_t>(primitive.positions.size());
    primitive.positions.emplace_back(9, 9, 9);
    primitive.uvs.emplace_back(0, 0);
    primitive.second_uvs.push_back(to_uv({0, 300, 0}));
    primitive.indices.insert(primitive.indices.end(), {0, 1, added});
    const Sculpting sculpting = apply_scene(head, scene, 1e-4F);
    EXPECT_EQ(test::codes_of(sculpting.findings), std::vector<std::string>{"head.unmatched-vertices"});
    EXPECT_TRUE(head.model == pip().model);
}

TEST(HeadScene, NewShapeKeysBecomeExpressions) {
    Head head = pip();
    scene::Scene scene = to_scene(head, {});
    // Renaming them also leaves two of the old expressions without a shape key.
    scene.meshes[1].target_names[3] = "21 wink";
    scene.meshes[1].target_names[4] = "Key 1";
    EXPECT_EQ(test::codes_of(apply_scene(head, scene, 1e-4F).findings),
              (std::vector<std::string>{"head.unknown-shape-key", "head.missing-shape-key"}));
    const std::vector<ShapeKey>& keys = head.motion.nodes[1].points;
    ASSERT_EQ(keys.size(), 22U);
    EXPECT_TRUE(keys[20].value == keys[0].value);
    EXPECT_NEAR(keys[21].value[27].y, keys[4].value[27].y, 1e-5);
    EXPECT_TRUE(fails_with("aren't this head's points", [&] { apply_scene(head, {}, 1e-4F); }));
}

} // namespace
} // namespace troupe::sonic

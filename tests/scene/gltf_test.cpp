#include "scene/gltf/gltf.hpp"

#include "core/bytes/base64.hpp"
#include "core/bytes/bits.hpp"
#include "core/bytes/byte_writer.hpp"
#include "image/image.hpp"
#include "scene/gltf/container.hpp"
#include "support/some_files.hpp"
#include "support/support.hpp"

#include <fmt/format.h>

namespace troupe::scene {
namespace {

test::SomeFiles one_buffer() {
    return {File("mod/a b.bin", Bytes(36))};
}

Scene scene_with_everything() {
    const std::vector<glm::vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const Primitive triangle{.positions = corners,
                             .normals = {3, {0, 0, 1}},
                             .uvs = {3, {0.25F, 0.5F}},
                             .colors = {3, {1, 0, 0, 1}},
                             .joints = {3, {0, 0, 0, 0}},
                             .weights = {3, {1, 0, 0, 0}},
                             .indices = {0, 1, 2},
                             .targets = {{corners}},
                             .material = 0};
    return {.name = "all",
            .nodes = {{.name = "child", .parent = 1, .local = {.translation = {1, 0, 0}}, .camera = 0},
                      {.name = "root", .local = {.scale = {2, 2, 2}}, .extras = {{"mine", 7}}},
                      {.name = "body", .mesh = 1, .skin = 0}},
            .meshes = {{"empty"}, {"body", {triangle}, {"smile"}}},
            .materials = {{.name = "skin", .image = 0, .alpha = Alpha::mask}},
            .images = {{"dots", 2, 1, {1, 2, 3, 4, 5, 6, 7, 8}}},
            .skins = {{"rig", {1}, {glm::mat4(1)}}},
            .cameras = {{.name = "lens", .yfov = 0.5F, .aspect = 1.5F, .zfar = 100}},
            .clips = {{"turn",
                       {{1, Property::rotation, Interpolation::linear, {0, 1}, {0, 0, 0, 1, 0, 0, 2, 0}},
                        {0, Property::yfov, Interpolation::step, {0, 2}, {0.5F, 1}},
                        {2, Property::weights, Interpolation::linear, {0, 1}, {0, 1}}}}}};
}

TEST(Gltf, MaterialsKeepTheirWrappingCutoffAndLight) {
    Scene scene = scene_with_everything();
    scene.images[0] = {"flat", 64, 64, Bytes(std::size_t{64} * 64 * 4, 200)};
    scene.materials.push_back(
        {.image = 0, .alpha = Alpha::mask, .wrap = {Wrap::clamp, Wrap::mirror}, .alpha_cutoff = 0.25F, .unlit = true});
    const Bytes bytes = write_gltf(scene, Container::gltf, Pictures::compressed);
    const Json json = parse_json(as_text(bytes));
    EXPECT_EQ(json["samplers"], parse_json(R"([{"wrapS": 33071, "wrapT": 33648}])"));
    EXPECT_EQ(json["textures"], parse_json(R"([{"source": 0}, {"source": 0, "sampler": 0}])"));
    EXPECT_EQ(json["extensionsUsed"], parse_json(R"(["KHR_materials_unlit", "KHR_animation_pointer"])"));
    EXPECT_LT(bytes.size() + 16000, write_gltf(scene, Container::gltf).size());

    const Scene read = read_gltf(File("x", bytes), one_buffer());
    EXPECT_EQ(read.images.at(0).rgba, scene.images[0].rgba);
    for (std::size_t i = 0; i < 2; ++i) {
        EXPECT_EQ(read.materials.at(i).wrap, scene.materials[i].wrap);
        EXPECT_EQ(read.materials.at(i).alpha_cutoff, scene.materials[i].alpha_cutoff);
        EXPECT_EQ(read.materials.at(i).unlit, scene.materials[i].unlit);
    }
}

/// A triangle's glTF, written by hand, with one JSON Patch operation applied.
Scene read_patched(std::string_view operation) {
    Json json = parse_json(R"({
        "asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a%20b.bin", "byteLength": 36}]})");
    json = json.patch(parse_json(fmt::format("[{}]", operation)));
    return read_gltf(File("mod/x.gltf", write_json(json)), one_buffer());
}

std::string set(std::string_view path, std::string_view value) {
    return fmt::format(R"({{"op": "add", "path": "{}", "value": {}}})", path, value);
}

TEST(Gltf, KeepsASceneInBothContainers) {
    const Scene written = scene_with_everything();
    for (const Container container : {Container::glb, Container::gltf}) {
        const File file("x", write_gltf(written, container));
        ASSERT_TRUE(is_gltf(file));
        const Scene read = read_gltf(file, one_buffer());
        EXPECT_EQ(read.nodes[0].parent, Link(1));
        EXPECT_EQ(read.nodes[1].extras, written.nodes[1].extras);
        const Mesh& mesh = read.meshes.at(read.nodes[2].mesh.value());
        EXPECT_EQ(mesh.target_names, written.meshes[1].target_names);
        EXPECT_EQ(mesh.primitives[0].uvs, written.meshes[1].primitives[0].uvs);
        EXPECT_EQ(mesh.primitives[0].targets[0].positions, written.meshes[1].primitives[0].positions);
        EXPECT_EQ(read.images.at(0).rgba, written.images[0].rgba);
        EXPECT_EQ(read.materials[0].alpha, Alpha::mask);
        EXPECT_EQ(read.cameras[0].zfar, 100);
        EXPECT_EQ(read.clips[0].tracks[1].property, Property::yfov);
        EXPECT_EQ(read.clips[0].tracks[1].values, written.clips[0].tracks[1].values);
    }
}

TEST(Gltf, ReadsStripsStridesNormalisedAndSparseData) {
    ByteWriter data(Endian::little);
    data.bytes(Bytes{255, 0, 0, 9, 0, 255, 0, 9, 0, 0, 255, 9, 0, 0, 0, 9}); // Four positions, 4 bytes apart.
    data.bytes(Bytes{3, 51, 51, 51});                                        // The last one's replacement.
    const Scene scene = read_patched(
        set("/buffers/0/uri", '"' + ("data:x;base64," + to_base64(data.finish())) + '"') + ',' +
        set("/bufferViews",
            R"([{"buffer": 0, "byteLength": 16, "byteStride": 4}, {"buffer": 0, "byteOffset": 16, "byteLength": 4}])") +
        ',' +
        set("/accessors/0", R"({"bufferView": 0, "componentType": 5121, "normalized": true, "count": 4, "type": "VEC3",
            "sparse": {"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 1, "byteOffset": 1}}})") +
        ',' + set("/meshes/0/primitives/0/mode", "5"));
    const Primitive& strip = scene.meshes[0].primitives[0];
    EXPECT_EQ(strip.positions, (std::vector<glm::vec3>{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, glm::vec3(0.2F)}));
    EXPECT_EQ(strip.indices, (std::vector<std::uint32_t>{0, 1, 2, 1, 3, 2}));
}

TEST(Gltf, RefusesWhatPointsNowhere) {
    const auto refused = [](std::string_view path, std::string_view value, std::string_view cause) {
        return test::fails_with(cause, [&] { read_patched(set(path, value)); });
    };
    EXPECT_EQ(read_patched("").meshes[0].primitives[0].indices.size(), 3U);
    EXPECT_TRUE(refused("/buffers/0/uri", R"("%2E%2E/secret.bin")",
                        "mod/x.gltf: /buffers/0/uri: \"%2E%2E/secret.bin\" lies outside"));
    EXPECT_TRUE(refused("/accessors/0/count", "4", "/accessors/0: ends at byte 48, but its buffer view has 36"));
    EXPECT_TRUE(refused("/accessors/0/count", "4000000000", "/accessors/0/count"));
    EXPECT_TRUE(refused("/accessors/0/type", "\"VEC2\"", "needs a VEC3 accessor"));
    EXPECT_TRUE(refused("/bufferViews/0/byteOffset", "4294967295", "but its buffer has 36"));
    EXPECT_TRUE(refused("/nodes/0/mesh", "1", "points to item 1 of the meshes, but there are 1"));
    EXPECT_TRUE(refused("/nodes/0/children", "[0]", "form a loop"));
    EXPECT_TRUE(refused("/extensionsRequired", R"(["KHR_draco_mesh_compression"])", "export without compression"));
    EXPECT_TRUE(
        test::fails_with("neither PNG nor JPEG", [] { static_cast<void>(image::read_image(as_bytes("GIF89a"))); }));
}

TEST(Gltf, RefusesWhatContradictsItself) {
    const auto refused = [](std::initializer_list<std::pair<std::string_view, std::string_view>> edits,
                            std::string_view cause) {
        std::string operations = set("/accessors/1", R"({"componentType": 5126, "count": 2, "type": "VEC4"})") + ',' +
                                 set("/accessors/2", R"({"componentType": 5126, "count": 3, "type": "VEC4"})") + ',' +
                                 set("/accessors/3", R"({"componentType": 5126, "count": 1, "type": "MAT4"})") + ',' +
                                 set("/accessors/4", R"({"componentType": 5126, "count": 1, "type": "SCALAR"})");
        for (const auto& [path, value] : edits) {
            operations += ',' + set(path, value);
        }
        return test::fails_with(cause, [&] { read_patched(operations); });
    };
    const auto attribute = [](std::string_view name) {
        return fmt::format("/meshes/0/primitives/0/attributes/{}", name);
    };
    EXPECT_TRUE(refused({{"/asset/version", R"("1.0")"}}, "/asset/version"));
    EXPECT_TRUE(refused({{"/buffers/0/uri", R"("data:x;base64,@@")"}}, "/buffers/0/uri"));
    EXPECT_TRUE(refused({{"/buffers/0", R"({"byteLength": 36})"}}, "/buffers/0"));
    EXPECT_TRUE(refused({{"/accessors/0/componentType", "1"}}, "/accessors/0/componentType"));
    EXPECT_TRUE(refused({{"/nodes/0/scale", R"([1, 1, "f32:7f800000"])"}}, "isn't finite"));
    EXPECT_TRUE(refused({{attribute("COLOR_0"), "1"}}, "has 2 elements, but there are 3 positions"));
    EXPECT_TRUE(refused({{attribute("WEIGHTS_0"), "2"}}, "must come together"));
    EXPECT_TRUE(
        refused({{"/meshes/0/primitives/1", R"({"attributes": {}, "targets": [{}]})"}}, "same number of morph"));
    EXPECT_TRUE(refused({{"/nodes/1", R"({"children": [0, 0]})"}}, "already has a parent"));
    EXPECT_TRUE(refused({{"/skins", R"([{"joints": [0, 0], "inverseBindMatrices": 3}])"}}, "fewer matrices"));
    EXPECT_TRUE(refused({{attribute("WEIGHTS_0"), "2"},
                         {attribute("JOINTS_0"), "2"},
                         {"/skins", R"([{"joints": []}])"},
                         {"/nodes/0/skin", "0"}},
                        "fewer joints"));
    EXPECT_TRUE(refused({{"/animations", R"([{"samplers": [{"input": 4, "output": 1, "interpolation": "CUBICSPLINE"}],
                             "channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}]}])"}},
                        "has 8 numbers, but its keys need 12"));
}

TEST(Gltf, ReadsWhatOtherProgramsWrite) {
    // A mirror and a move, as a matrix.
    const Transform mirrored =
        read_patched(set("/nodes/0/matrix", "[-2,0,0,0, 0,1,0,0, 0,0,1,0, 5,6,7,1]")).nodes[0].local;
    EXPECT_EQ(mirrored.translation, glm::vec3(5, 6, 7));
    EXPECT_EQ(mirrored.scale, glm::vec3(-2, 1, 1));

    const Primitive fan =
        read_patched(set("/accessors/0", R"({"componentType": 5126, "count": 4, "type": "VEC3"})") + ',' +
                     set("/meshes/0/primitives/0", R"({"mode": 6, "attributes": {"POSITION": 0, "COLOR_0": 0}})"))
            .meshes[0]
            .primitives[0];
    EXPECT_EQ(fan.indices, (std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3}));
    EXPECT_EQ(fan.colors.at(3), glm::vec4(0, 0, 0, 1));
}

TEST(Gltf, PassesOverWhatASceneCannotHold) {
    const Scene scene = read_patched(
        set("/extensionsRequired", R"(["KHR_materials_unlit"])") + ',' + set("/meshes/0/primitives/0/mode", "1") + ',' +
        set("/meshes/0/primitives/1", R"({"attributes": {}})") + ',' + set("/meshes/1", R"({"primitives": []})") + ',' +
        set("/cameras", R"([{"type": "orthographic"}, {"perspective": {"yfov": 1}}])") + ',' +
        set("/textures", "[{}]") + ',' +
        set("/materials", R"([{}, {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}])") + ',' +
        set("/animations", R"([{"channels": [{"target": {"path": "scale"}}, {"target": {"path": "colour"}},
            {"target": {"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": "/materials/0"}}}}]}])"));
    EXPECT_TRUE(scene.meshes[0].primitives.empty());
    EXPECT_FALSE(scene.materials[1].image);
    EXPECT_FALSE(scene.cameras[1].zfar);
    EXPECT_TRUE(scene.clips.at(0).tracks.empty());
}

TEST(Gltf, RefusesNumbersThatCannotBeUsed) {
    // Accessor 1 has these numbers.
    const auto refused = [](std::array<float, 3> numbers, const std::string& operations, std::string_view cause) {
        ByteWriter data(Endian::little);
        std::for_each(numbers.begin(), numbers.end(), [&](float number) { data.f32(number); });
        const std::string start =
            set("/buffers/1", fmt::format(R"({{"uri": "data:,{}"}})", to_base64(data.finish()))) + ',' +
            set("/bufferViews/1", R"({"buffer": 1, "byteLength": 12})") + ',' +
            set("/accessors/1",
                R"({"bufferView": 1, "componentType": 5126, "normalized": true, "count": 3, "type": "SCALAR"})");
        return test::fails_with(cause, [&] { read_patched(start + ',' + operations); });
    };
    const std::string indices = set("/meshes/0/primitives/0/indices", "1");
    EXPECT_TRUE(refused({0, 1, 3}, indices, "indices: uses vertex 3, but there are 3"));
    EXPECT_TRUE(refused({0, -1, 2}, indices, "uses vertex -1"));
    EXPECT_TRUE(refused({0, NAN, 2}, indices, "/accessors/1: holds a number that isn't finite"));
    const std::string sparse = set("/accessors/0/sparse", R"({"count": 1, "values": {"bufferView": 0},
        "indices": {"bufferView": 1, "componentType": 5126}})");
    EXPECT_TRUE(refused({3}, sparse, "sparse: changes element 3, but there are 3"));
    EXPECT_TRUE(refused({-1}, sparse, "changes element -1"));
    const std::string clip = set("/animations", R"([{"samplers": [{"input": 1, "output": 1}],
        "channels": [{"sampler": 0, "target": {"node": 1, "path": "weights"}}]}])") +
                             ',' + set("/nodes/1", "{}");
    EXPECT_TRUE(refused({0, 2, 1}, clip, "input: its key times don't ascend"));
    EXPECT_TRUE(refused({0, 1, 2}, clip, "output: has 3 numbers, but its keys need 0"));
    EXPECT_TRUE(refused({}, set("/nodes/0/matrix", "[1e38,1e38,0,0, 0,1,0,0, 0,0,1,0, 0,0,0,1]"),
                        "matrix: its numbers are too large"));
}

TEST(Gltf, NamesTenOfAKindThatItLeavesOut) {
    std::string operations = set("/nodes/0/extensions", R"({"EXT_mesh_gpu_instancing": {}})") + ',' +
                             set("/animations", R"([{"channels": []}])");
    for (int round = 0; round < 3; ++round) {
        for (const char* pointer : {"/nodes/x/scale", "/nodes/1/scale", "/nodes/0/extras", "/nodes/0/pointer"}) {
            operations +=
                ',' +
                set("/animations/0/channels/-",
                    fmt::format(
                        R"({{"target": {{"path": "pointer", "extensions": {{"KHR_animation_pointer": {{"pointer": "{}"}}}}}}}})",
                        pointer));
        }
    }
    const Findings findings = read_patched(operations).findings;
    ASSERT_EQ(findings.size(), 11U);
    EXPECT_EQ(findings[0].place.pointer, "/nodes/0/extensions/EXT_mesh_gpu_instancing");
    EXPECT_EQ(findings[10].message, "the animation of \"/nodes/1/scale\" is left out");
}

TEST(Gltf, FindsAColourWhereverAMaterialHasIt) {
    const std::string png = to_base64(image::write_png({"", 1, 1, {1, 2, 3, 4}}));
    const Scene scene = read_patched(
        set("/images", fmt::format(R"([{{"uri": "data:,{}"}}, {{"uri": "100%"}}])", png)) + ',' +
        set("/samplers", R"([{"wrapT": 33071}])") + ',' +
        set("/textures", R"([{"source": 0, "sampler": 0}, {"extensions": {}}, {"source": 1}])") + ',' +
        set("/materials", R"([{"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseTexture": {"index": 0}}}},
            {"extensions": {"KHR_materials_pbrSpecularGlossiness": {}}, "emissiveTexture": {"index": 1}},
            {"emissiveTexture": {"index": 2}}])"));
    EXPECT_EQ(scene.images.at(scene.materials[0].image.value()).rgba, (Bytes{1, 2, 3, 4}));
    EXPECT_EQ(scene.materials[0].wrap, (std::array{Wrap::repeat, Wrap::clamp}));
    EXPECT_EQ(scene.materials[1].missing_image, "the texture names no picture");
    EXPECT_EQ(scene.materials[2].missing_image, "there is no file \"mod/100%\"");
}

TEST(Gltf, TakesTheUncompressedCopyOfMeshoptData) {
    const auto opened = [](std::string_view views) {
        const std::string text = fmt::format(
            R"({{"asset": {{"version": "2.0"}}, "extensionsUsed": ["KHR_meshopt_compression"], "bufferViews": {}}})",
            views);
        return open_gltf(test::text_file("x", text), one_buffer()).json["bufferViews"];
    };
    EXPECT_EQ(opened(R"([{"extensions": {"KHR_meshopt_compression": {}, "mine": 1}}, {}, {"extensions": 7}])"),
              parse_json(R"([{"extensions": {"mine": 1}}, {}, {"extensions": 7}])"));
    EXPECT_EQ(opened("[]"), Json::array());
}

TEST(Gltf, KnowsItsContainers) {
    EXPECT_TRUE(is_gltf(test::text_file("x", R"({"asset": {"version": "2.0"}, "meshes": []})")));
    EXPECT_FALSE(is_gltf(test::text_file("x", R"({"asset": 7, "nodes": []})")));
    const Bytes whole = write_gltf(scene_with_everything(), Container::glb);
    Bytes old = whole;
    old[4] = 1;
    EXPECT_TRUE(test::fails_with("is glTF version 1", [&] { std::ignore = read_gltf(File("x", old), one_buffer()); }));
    Bytes other = whole;
    other[as_text(whole).find(std::string_view("BIN\0", 4))] = 'X';
    EXPECT_TRUE(
        test::fails_with("the buffer has no data", [&] { std::ignore = read_gltf(File("x", other), one_buffer()); }));
}

/// glTF demands unit normals and rotations, and finite numbers.
TEST(Gltf, WritesOnlyWhatTheFormatAllows) {
    Scene scene = scene_with_everything();
    Primitive& triangle = scene.meshes[1].primitives[0];
    triangle.normals = {{0, 0, 0}, {1e-15F, 0, 0}, {3, 0, 0}};
    triangle.targets[0].normals = {3, {1, 0, 0}};
    scene.meshes[1].primitives.emplace_back();
    scene.cameras[0] = {};
    scene.clips[0].tracks[0] = {1, Property::rotation, Interpolation::cubic, {0}, {5, 0, 0, 0, 0, 0, 0, 2, 0, 7, 0, 0}};
    const Scene read = read_gltf(File("x", write_gltf(scene, Container::glb)), one_buffer());
    ASSERT_EQ(read.meshes[0].primitives.size(), 1U);
    EXPECT_EQ(read.meshes[0].primitives[0].normals, (std::vector<glm::vec3>{{0, 1, 0}, {0, 1, 0}, {1, 0, 0}}));
    EXPECT_EQ(read.meshes[0].primitives[0].targets[0].normals, std::vector<glm::vec3>(3, {1, 0, 0}));
    EXPECT_FALSE(read.cameras[0].zfar || read.cameras[0].aspect);
    EXPECT_EQ(read.clips[0].tracks[0].values, (std::vector<float>{5, 0, 0, 0, 0, 0, 0, 1, 0, 7, 0, 0}));

    const auto write = [&] { std::ignore = write_gltf(scene, Container::glb); };
    scene.clips[0].tracks[1].values[0] = NAN;
    EXPECT_TRUE(test::fails_with("key or weight isn't a finite number", write));
    scene.nodes[0].local.scale.y = INFINITY;
    EXPECT_TRUE(test::fails_with("the place of \"child\" isn't a finite number", write));
}

TEST(Images, ADamagedOneIsRefused) {
    const Bytes png = image::write_png({"dots", 2, 1, {1, 2, 3, 4, 5, 6, 7, 8}});
    EXPECT_EQ(image::read_image(png).rgba, (Bytes{1, 2, 3, 4, 5, 6, 7, 8}));
    for (const std::size_t size : {std::size_t{12}, png.size() - 24}) {
        EXPECT_THROW(static_cast<void>(image::read_image(ByteView(png).first(size))), Error) << size;
    }
}

TEST(Tracks, AreSampledByGltfsRules) {
    const Track step{0, Property::yfov, Interpolation::step, {0.1F, 0.7F}, {1, 2}};
    EXPECT_EQ(sample(step, 0)[0], 1);
    EXPECT_EQ(sample(step, 0.69)[0], 1);
    EXPECT_EQ(sample(step, 0.7)[0], 2);

    // From 0 to 8 over two seconds, with slopes 0 and 12, is t³.
    const Track cubic{0, Property::yfov, Interpolation::cubic, {0, 2}, {0, 0, 0, 12, 8, 0}};
    EXPECT_FLOAT_EQ(sample(cubic, 1.5)[0], 3.375F);
}

TEST(Scenes, PoseChildrenThroughTheirParents) {
    Scene scene = scene_with_everything();
    const std::size_t first = append(scene, scene_with_everything());
    EXPECT_EQ(end_time(scene.clips[1]), 2);

    // Halfway through a half turn about z, at twice the size.
    const glm::mat4 child = world_matrices(scene, scene.clips[1], 0.5)[first];
    EXPECT_NEAR(glm::distance(glm::vec3(child[3]), {0, 2, 0}), 0, 1e-5);
    EXPECT_NEAR(glm::degrees(glm::angle(to_transform(child).rotation)), 90, 1e-3);
    EXPECT_EQ(glm::vec3(world_matrices(scene, scene.clips[1], 0.5)[0][3]), glm::vec3(2, 0, 0));
}

} // namespace
} // namespace troupe::scene

#include "oni/body/strips.hpp"
#include "oni/examples.hpp"
#include "oni/math.hpp"
#include "oni/motion/derived.hpp"
#include "oni/motion/keys.hpp"
#include "oni/templates/fields_json.hpp"
#include "scene/scene.hpp"

namespace troupe::oni {
namespace {

Quat about_y(float degrees) {
    return {0, std::sin(glm::radians(degrees / 2)), 0, std::cos(glm::radians(degrees / 2))};
}

float apart(const Quat& a, const Quat& b) {
    return scene::degrees_between(to_glm(a), to_glm(b));
}

TEST(Keys, AllFiveSizesDecode) {
    const float half = std::sqrt(0.5F);
    EXPECT_LT(apart(decode_key(16, {0, half, 0, -half}), about_y(90)), 1e-4);
    EXPECT_LT(apart(decode_key(8, {0, 23170, 0, -23170}), about_y(90)), 1e-4);
    EXPECT_LT(apart(decode_key(4, {0, 90, 0, -90}), about_y(90)), 1e-4);
    EXPECT_LT(apart(decode_key(6, {0, 13107, 0}), about_y(72)), 1e-4);
    // Longitude and latitude 0 give the X axis, and 85 steps make half an angle of 30°.
    EXPECT_LT(apart(decode_key(3, {255, 255, 85}), {-0.5F, 0, 0, std::sqrt(0.75F)}), 1e-4);
    EXPECT_LT(apart(decode_key(6, {65063, 5534, 16722}), {-0.17314F, -0.19800F, -0.68904F, -0.67531F}), 2e-3);
}

TEST(Keys, AnglesStayExactAroundTheSingularity) {
    for (const double pitch : {90.0, -90.0, 89.9999, 89.99, 90.3, 88.0, -89.5, 10.0}) {
        for (int heading = -170; heading < 180; heading += 37) {
            const Quat wanted = to_quat(from_angles(glm::radians(glm::dvec3(heading, pitch, 71))));
            EXPECT_LT(apart(decode_key(6, encode_key(6, wanted)), wanted), 0.007) << pitch << ' ' << heading;
        }
    }
}

TEST(Keys, AStreamMustStartWithinSixteenBits) {
    Stream stream(4000);
    for (std::uint32_t frame = 0; frame < stream.size(); ++frame) {
        stream[frame].frame = frame;
    }
    const std::vector streams(4, stream);
    EXPECT_TRUE(test::fails_with("past the engine's limit of 65535",
                                 [&] { std::ignore = write_rotations(key_format(new_instance("TRAM")), streams); }));
}

TEST(Motion, KeysBlendLinearlyNotSpherically) {
    const Motion motion{.frames = 5, .tracks = {{{0, about_y(0)}, {4, about_y(120)}}}};
    std::array<Quat, 1> rotation{};
    sample(motion, 1, rotation);
    EXPECT_LT(apart(rotation[0], about_y(2 * glm::degrees(std::atan(std::sqrt(3.0F) / 7)))), 1e-4);
}

TEST(Motion, AnOverlayFadesAndReplacesOrAdds) {
    const std::vector<Key> track{{0, about_y(60)}, {19, about_y(60)}};
    const Motion overlay{
        .frames = 20, .duration = 20, .tracks = {track, track, track}, .added_bones = 0b011, .replaced_bones = 0b001};
    for (const auto& [frame, weight] :
         std::map<std::size_t, float>{{0, 0}, {3, 0.5F}, {6, 1}, {14, 1}, {17, 0.5F}, {20, 0}}) {
        std::vector rotations(3, about_y(20));
        apply_overlay(overlay, frame, rotations);
        EXPECT_LT(apart(rotations[0], about_y(20 + 40 * weight)), 1e-4) << frame;
        EXPECT_LT(apart(rotations[1], about_y(20 + 60 * weight)), 1e-4) << frame;
        EXPECT_EQ(rotations[2], about_y(20));
    }
}

TEST(Motion, ExtentsComeFromTheCornersOfTheAttackingBone) {
    // A box 2 wide and 2 high, from 1 to 4 ahead, that goes 1 forward on each frame.
    const Body body{{{.geometry = {.points = {{-1, -1, 1}, {1, 1, 4}}}}}, {0}};
    Instance tram = new_instance("TRAM", "TRAMx");
    set_fields(
        tram,
        parse_json(R"({"frames": 3, "duration": 3, "bone_count": 1, "direction": "Forward", "heights": [10, 10, 10],
        "velocities": [[0, 1], [0, 1], [0, 1]], "rotations": {"bone_0": [[0, 0, 0, 0], [2, 0, 0, 0]]},
        "attacks": [{"start": 1, "end": 2, "bones": [0]}]})"));
    recompute_derived(tram, body);

    const Json extents = get_field(tram, "extents");
    ASSERT_EQ(extents.size(), 2U);
    EXPECT_EQ(extents[1], parse_json(R"({"frame": 2, "angle": 62980, "reach": 400, "min_y": 900, "max_y": 1100})"));
    EXPECT_EQ(get_field(tram, "positions")[2], parse_json(R"({"x": 0, "z": 200, "height": 412, "lowest": 794})"));
    EXPECT_EQ(get_field(tram, "first_attack")["frame"], 1);
    EXPECT_EQ(get_field(tram, "farthest_attack")["minus_z"], -2);
    const std::vector<float> ring = values_of<float>(tram, "attack_ring");
    EXPECT_FLOAT_EQ(ring[0], std::sqrt(37.0F));
    EXPECT_FLOAT_EQ(ring[5], std::sqrt(5.0F));
    EXPECT_EQ(ring[6], 0);
}

TEST(Body, StripsKeepEveryTriangleAndItsWinding) {
    std::vector<Triangle> grid;
    for (std::uint32_t a = 0; a < 90; ++a) {
        if (a % 10 != 9) {
            grid.insert(grid.end(), {{a, a + 1, a + 10}, {a + 1, a + 11, a + 10}});
        }
    }
    const std::vector<std::uint32_t> strips = make_strips(grid);
    std::vector<Triangle> back = triangles_of(strips);
    for (Triangle& triangle : back) {
        std::rotate(triangle.begin(), std::min_element(triangle.begin(), triangle.end()), triangle.end());
    }
    EXPECT_TRUE(std::is_permutation(back.begin(), back.end(), grid.begin(), grid.end()));
    EXPECT_LT(strips.size(), grid.size() * 3 / 2);
}

TEST(Body, TheFaceNormalDecidesTheFront) {
    InstanceFile file = example("TRBSrivet");
    const Triangle before = read_body(file).bones[0].geometry.triangles[0];
    Instance& normals = file.instances[*follow(file, first_of(file, "M3GM"), "face_normals")];
    std::vector<Vec3> vectors = values_of<Vec3>(normals, "vectors");
    vectors[0] = to_vec3(-to_glm(vectors[0]));
    set_fields(normals, Json{{"vectors", vectors}});
    EXPECT_EQ(read_body(file).bones[0].geometry.triangles[0], (Triangle{before[2], before[1], before[0]}));
}

} // namespace
} // namespace troupe::oni

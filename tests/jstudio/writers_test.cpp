#include "core/bytes/bits.hpp"
#include "core/bytes/byte_writer.hpp"
#include "jstudio/bmg/bmg_words.hpp"
#include "jstudio/font/bfn.hpp"
#include "jstudio/j3d/rig.hpp"
#include "jstudio/stb/scene/staged/staged.hpp"
#include "jstudio/texts/message.hpp"
#include "support/support.hpp"

#include <random>

namespace troupe::jstudio {
namespace {

/// A font whose codes from 32 on have a cell each, on two sheets of noise.
Bytes noisy_font(std::mt19937& random, std::uint16_t across, std::uint16_t down) {
    constexpr std::uint16_t side = 8;
    const auto last_cell = static_cast<std::uint16_t>(2 * across * down - 1);
    const auto sheet_bytes = static_cast<std::uint32_t>(across * down * side * side);
    ByteWriter out(Endian::big);
    const auto words = [&](std::initializer_list<int> values) {
        std::for_each(values.begin(), values.end(), [&](int value) { out.u16(static_cast<std::uint16_t>(value)); });
    };
    out.text("FONTbfn1");
    words({0, 0, 0, 2});
    out.fill(16);
    out.text("MAP1");
    words({0, 16, 0, 32, 32 + last_cell, 0});
    out.text("GLY1");
    out.u32(32 + 2 * sheet_bytes);
    words({0, last_cell, side, side});
    out.u32(sheet_bytes);
    words({2, across, down, across * side, down * side, 0});
    for (std::size_t i = 0; i < std::size_t{2} * sheet_bytes; ++i) {
        out.u8(static_cast<std::uint8_t>(random()));
    }
    return out.finish();
}

TEST(Writers, AnyFontsPictureCanBePaintedIntoAnother) {
    std::mt19937 random(22);
    for (int round = 0; round < 10; ++round) {
        const auto across = static_cast<std::uint16_t>(1 + random() % 4);
        const auto down = static_cast<std::uint16_t>(1 + random() % 4);
        const Bytes wanted = noisy_font(random, across, down);
        Bytes other = noisy_font(random, across, down);
        repaint_bfn(other, read_bfn(wanted), {});
        ASSERT_EQ(other, wanted);
    }
}

TEST(Writers, AnyMessageComesBackFromASheetsText) {
    constexpr std::u32string_view symbols = U"ab {}\n\t\x01\x7Féあ";
    std::mt19937 random(22);
    const auto any_byte = [&] { return static_cast<std::uint8_t>(random() % 2 == 0 ? random() % 12 : random()); };
    for (int round = 0; round < 300; ++round) {
        texts::Marked text;
        for (std::size_t left = random() % 9; left > 0; --left) {
            text.symbols += symbols[random() % symbols.size()];
            text.symbols += texts::letters::tag_mark(text.tags.size());
            text.tags.push_back({std::array<std::uint8_t, 4>{0, 2, 3, 255}.at(random() % 4),
                                 static_cast<std::uint16_t>(random() % 8), Bytes(random() % 3, any_byte())});
        }
        const texts::Marked again = texts::from_written(texts::to_written(text));
        ASSERT_TRUE(again.symbols == text.symbols) << texts::to_written(text);
        for (std::size_t i = 0; i < text.tags.size(); ++i) {
            ASSERT_EQ(format_tag(again.tags.at(i)), format_tag(text.tags[i]));
        }
    }
}

TEST(Writers, AnyWordsComeBackFromAText) {
    std::mt19937 random(22);
    Bmg bmg = read_bmg(test::project_file("tests/fixtures/jstudio/bmg-1.bmg").read());
    bmg.sections.push_back({"STR1", false, Bytes(24)});
    bmg.attribute_size = 8;
    for (Message& message : bmg.messages) {
        message.attributes.assign(8, 0);
    }
    for (int round = 0; round < 30; ++round) {
        std::vector<std::string> words(words_a_message);
        for (std::string& word : words) {
            word = std::string(random() % 40, static_cast<char>('a' + random() % 2));
        }
        const std::size_t message = random() % bmg.messages.size();
        set_words(bmg, bmg.messages[message], words);
        bmg = read_bmg(write_bmg(bmg));
        ASSERT_EQ(words_of(bmg, bmg.messages[message]), words);
    }
}

j3d::JointPoses any_pose(std::mt19937& random, std::size_t joints) {
    j3d::JointPoses pose(joints);
    for (std::size_t track = 0; track < joints * j3d::tracks_a_joint; ++track) {
        const auto eighths = static_cast<float>(random() % 9) / 8;
        pose[track / j3d::tracks_a_joint][track] += eighths * std::array{1.0F, 80.0F, 5.0F}.at(track % 3);
    }
    return pose;
}

j3d::Skeleton any_skeleton(std::mt19937& random) {
    j3d::Skeleton skeleton{static_cast<j3d::ScaleRule>(random() % 3)};
    for (const j3d::Local& rest : any_pose(random, 1 + random() % 4)) {
        const std::size_t index = skeleton.joints.size();
        skeleton.joints.push_back({std::array{"", "twin", "\"é\""}.at(random() % 3),
                                   index > 0 ? scene::Link(random() % index) : scene::Link(), random() % 2 == 0, rest});
    }
    return skeleton;
}

TEST(Writers, AnySkeletonsClipComesBackFromGltf) {
    std::mt19937 random(22);
    for (int round = 0; round < 20; ++round) {
        const j3d::Model model{.skeleton = any_skeleton(random)};
        const std::size_t joints = model.skeleton.joints.size();
        const std::vector poses{any_pose(random, joints), any_pose(random, joints), any_pose(random, joints)};
        const j3d::NamedClip named{"clip", j3d::fit_clip(poses, 2)};
        const scene::Scene scene = j3d::to_scene(model, "model", {&named, 1});
        const j3d::Clip back = j3d::from_scene(scene, scene.clips.at(0), model.skeleton);
        ASSERT_EQ(back.frames, 2);
        for (std::size_t i = 0; i < poses.size() * joints; ++i) {
            const std::size_t frame = i / joints;
            const glm::dmat4 error =
                matrices_of(model.skeleton, poses[frame])[i % joints] -
                matrices_of(model.skeleton, back.pose(static_cast<float>(frame), joints))[i % joints];
            ASSERT_LT(glm::length(error[0]) + glm::length(error[1]) + glm::length(error[3]), 0.1) << round;
        }
    }
}

TEST(Writers, AnyFigureComesBackFromItsText) {
    std::mt19937 random(22);
    const auto number = [&] { return static_cast<float>(random() % 9999) / 7 + 0.01F; };
    const auto count = [&] { return static_cast<std::uint32_t>(random() % 3); };
    const auto fields = [](const pikmin2::Figure& f) {
        const pikmin2::Motion& motion = f.motions.begin()->second;
        return std::tie(f.name, f.object, f.body, f.scale, f.home.x, f.home.y, f.home.z, f.home.yaw, f.entry, f.idle,
                        f.idles_still, f.heights, f.skeleton.rule, f.motions.begin()->first, motion.clip, motion.loop,
                        f.free_parts.at(0).joint, f.free_parts.at(0).motion, f.free_parts.at(0).runs);
    };
    for (int round = 0; round < 20; ++round) {
        pikmin2::Performer performer{{"*é\"\n",
                                      "a",
                                      static_cast<pikmin2::Body>(count()),
                                      number() / 9,
                                      {number(), number(), number(), number()},
                                      count(),
                                      any_skeleton(random),
                                      count(),
                                      count() == 0}};
        pikmin2::Figure& figure = performer.figure;
        const std::vector<j3d::Joint>& joints = figure.skeleton.joints;
        const j3d::Clip clip = j3d::fit_clip(std::vector(2, any_pose(random, joints.size())), 1);
        figure.motions[count()] = {j3d::write_bck(clip), clip,
                                   count() == 0 ? std::nullopt : std::optional(std::array{count(), count()})};
        figure.free_parts = {{joints.size() - 1, count(), count() == 0}};
        figure.heights.assign(count(), number());

        const pikmin2::Figure again = read_figures(write_figures({&performer, 1})).at(0);
        ASSERT_TRUE(fields(again) == fields(figure)) << round;
        ASSERT_TRUE(std::equal(joints.begin(), joints.end(), again.skeleton.joints.begin(), again.skeleton.joints.end(),
                               [](const j3d::Joint& a, const j3d::Joint& b) {
                                   return std::tie(a.name, a.parent, a.compensates, a.rest) ==
                                          std::tie(b.name, b.parent, b.compensates, b.rest);
                               }));
    }
}

} // namespace
} // namespace troupe::jstudio

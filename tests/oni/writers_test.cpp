#include "core/bytes/bits.hpp"
#include "oni/examples.hpp"
#include "oni/level/linking.hpp"
#include "oni/level/patch.hpp"
#include "oni/motion/retarget.hpp"
#include "oni/motion/throws.hpp"
#include "oni/package/package.hpp"

#include <random>

namespace troupe::oni {
namespace {

Archive archive_of(const FileSet& bytes) {
    return {File("x", bytes[0]), File("x.raw", bytes[1]), File("x.sep", bytes[2])};
}

TEST(Writers, ALevelHoldsTheLastOfWhateverWasPutIn) {
    const std::array models{example("TRAMrivet_wave"), example("TRAMrivet_idle"), example("TXMPrivet_head"),
                            example("TXMPrivet_limb"), example("TRACrivet"),      example("ONCCrivet")};
    std::mt19937 random(22);
    for (const Layout layout : {Layout::pc, Layout::mac}) {
        std::map<std::string, InstanceFile> wanted{{"TRAMrivet_wave", models[0]}};
        const InstanceFile first = pack_level(std::span(models).first(1), "level0_Any.dat", layout);
        FileSet bytes = write_instances(first);
        for (int round = 0; round < 15; ++round) {
            InstanceFile file = models.at(random() % models.size());
            Instance& subject = file.instances.front();
            subject.name = subject.tag + std::array{"a", "é", "z/z"}.at(random() % 3);
            wanted[subject.name] = file;
            const LevelFiles patched = patch_level(archive_of(bytes), {&file, 1}, first.level_id);
            bytes = {patched[0].value().read(), patched[1].value().read(), patched[2] ? patched[2]->read() : Bytes()};

            const InstanceFile level = reread(bytes);
            std::size_t found = 0;
            for (std::size_t i = 0; i < level.instances.size(); ++i) {
                if (const Instance& each = level.instances[i]; each.is_named() && !each.is_placeholder()) {
                    ASSERT_TRUE(unpack(level, i).instances == wanted.at(each.name).instances) << each.name;
                    ++found;
                }
            }
            ASSERT_EQ(found, wanted.size());
        }
    }
}

TEST(Writers, AnyValueStaysOnItsLineOfModInfo) {
    // What a user typed, and what it becomes in a name and in the readme.
    const auto pieces =
        std::to_array<std::array<std::string_view, 3>>({{"x", "x", "x"},
                                                        {"é", "é", "é"},
                                                        {"//", "//", "//"},
                                                        {"ExeName -> a", "ExeName -> a", "ExeName -> a"},
                                                        {"\n", " ", " \\n "},
                                                        {"\r\n", " ", " \\n "},
                                                        {"\r.", " .", " \\n ."},
                                                        {"\u2028", " ", " \\n "},
                                                        {"\u2029", " ", " \\n "},
                                                        {std::string_view("\0", 1), " ", " "},
                                                        {"\x1A", " ", " "},
                                                        {"\xFF", "?", "?"}});
    std::mt19937 random(22);
    File file = test::text_file("Mod_Info.cfg", "// Creator -> nobody\nDependsOn -> 11100");
    for (int round = 0; round < 50; ++round) {
        std::array<std::string, 3> texts{"<", "<", "<"};
        for (int i = 0; i < 5; ++i) {
            const auto& piece = pieces.at(random() % pieces.size());
            texts = {texts[0].append(piece[0]), texts[1].append(piece[1]), texts[2].append(piece[2])};
        }
        const ModInfo given{{"Creator", texts[0] + '>'}, {"Readme", texts[0] + '>'}};
        file = File("Mod_Info.cfg", write_mod_info(file, given, "24000A\nB"));
        const ModInfo wanted{{"DependsOn", "11100"},      {"AEInstallVersion", "2.0"}, {"NameOfMod", "A B"},
                             {"Creator", texts[1] + '>'}, {"ModVersion", "1.0"},       {"Readme", texts[2] + '>'}};
        ASSERT_EQ(read_mod_info(file), wanted);
    }
}

TEST(Writers, APrintedMatchOfBonesIsABoneMap) {
    std::mt19937 random(22);
    scene::Scene scene;
    for (int node = 0; node < 30; ++node) {
        scene.nodes.push_back(
            {fmt::format("{}{}", std::array{"rig:Arm ", "a=b,", "#é", "腕."}.at(random() % 4), node)});
    }
    for (int round = 0; round < 20; ++round) {
        scene::Roles roles;
        std::generate(roles.begin(), roles.end(),
                      [&] { return random() % 4 == 0 ? scene::Link() : scene::Link(random() % scene.nodes.size()); });
        ASSERT_EQ(read_bone_map(test::text_file("bones.txt", format_bone_map(scene, roles)), scene), roles);
    }
}

TEST(Writers, AVictimIsPlacedFromWhereverTheThrowerStands) {
    std::mt19937 random(22);
    const auto number = [&] { return static_cast<float>(random() % 600) / 100; };
    Instance tram = new_instance("TRAM", "TRAMtoss");
    for (int round = 0; round < 30; ++round) {
        const Standpoint thrower{{number(), 0, number()}, number()};
        const float ahead = number();
        const float angle = number() + 0.1F;
        const glm::vec3 forward(std::sin(thrower.facing), 0, std::cos(thrower.facing));
        const Standpoint victim{thrower.place + ahead * forward, thrower.facing + angle};
        place_victim(tram, thrower, victim);
        ASSERT_FALSE(place_victim(tram, thrower, victim));
        const ThrowPart part = throw_of(reread(write_instances({.instances = {tram}})).instances.front()).value();
        ASSERT_LT(std::abs(part.position[0]) + std::abs(part.position[2] - ahead) + std::abs(part.angle - angle),
                  1e-3F);
    }
}

} // namespace
} // namespace troupe::oni

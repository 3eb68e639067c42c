#include "oni/package/package.hpp"

#include "oni/examples.hpp"
#include "oni/level/names.hpp"

namespace troupe::oni {
namespace {

using Codes = std::vector<std::string>;

File mod_info_with(std::string_view line) {
    return test::text_file(
        "Mod_Info.cfg",
        fmt::format("AEInstallVersion -> 2.0\nNameOfMod -> A\nCreator -> B\nModVersion -> 1\nReadme -> C\n{}", line));
}

TEST(Packages, EachLineOfModInfoIsJudged) {
    const auto findings = [](std::string_view line) { return check_package("24000A", {}, mod_info_with(line)); };
    for (const char* good : {"HasBSL -> yes", "HasBSL -> No", "HasBSL -> Addon", "IncompatibleWith -> 11100, 23000",
                             "UnlockLevel -> 30"}) {
        EXPECT_EQ(test::codes_of(findings(good)), Codes{}) << good;
    }
    EXPECT_TRUE(says(findings("HasBSL -> True"), "HasBSL must be Yes or Addon, not \"True\""));
    EXPECT_TRUE(says(findings("UnlockLevel -> 3 and 4"), "UnlockLevel must be numbers"));
    EXPECT_TRUE(says(findings("Creator -> Zoë"), "Creator has letters that are not English ones"));
    EXPECT_TRUE(says(check_package("24000A", {}, {}), "it has no Mod_Info.cfg"));
}

TEST(Packages, ANameIsFiveDigitsAndOneWord) {
    for (const char* name : {"24000", "2400xA", "24000My Mod"}) {
        EXPECT_EQ(test::codes_of(check_package(name, {}, mod_info_with(""))), Codes{"ae.package-name"}) << name;
    }
    EXPECT_TRUE(says(check_package("..", {}, mod_info_with("")), "the package's name was not checked"));
}

TEST(Packages, EachFileMustLieWhereTheInstallerLooks) {
    const auto codes = [](const std::string& path) {
        return test::codes_of(check_package("24000A", std::array{"24000A/" + path}, mod_info_with("")));
    };
    for (const char* good : {"oni/win_only/level0_Final/SNDDa.oni", "oni/mac_only/level0_Final/deep/SNDDa.oni",
                             "oni/common/level3_Final/TXMPa.oni", "plain/common/TRAMa.oni", "oni/._TRAMa.oni"}) {
        EXPECT_EQ(codes(good), Codes{}) << good;
    }
    for (const char* bad : {"TRAMa.oni", "oni/common/TRAMa.oni", "oni/common/level0/TRAMa.oni",
                            "oni/common/my_Final/TRAMa.oni", "oni/common/level0_Final/SNDDa.oni"}) {
        EXPECT_EQ(codes(bad), Codes{"ae.misplaced-file"}) << bad;
    }
    EXPECT_EQ(codes("patches/common/level0_Final/ONCCa.oni-patch"), Codes{"ae.not-checked"});
}

TEST(Packages, ASoundGoesToItsPlatformAndToLevelZero) {
    InstanceFile sound{.instances = {new_instance("SNDD", "SNDDa")}};
    EXPECT_EQ(package_folder(sound, 3), "oni/win_only/level0_Final");
    sound.layout = Layout::mac;
    EXPECT_EQ(package_folder(sound, 3), "oni/mac_only/level0_Final");
    EXPECT_EQ(package_folder(example("TXMPrivet_head"), 3), "oni/common/level3_Final");
}

TEST(Names, AnyNameIsASafeFileNameAndComesBack) {
    const std::vector<std::string> names{"TRAM../a\n%41", "TRAMKick 1", "TRAMkick 1"};
    const std::vector<std::string> stems = escape_names(names);
    EXPECT_EQ(stems, (std::vector<std::string>{"TRAM..%2Fa%0A%2541", "TRAM%4Bick 1", "TRAMkick 1"}));
    for (std::size_t i = 0; i < names.size(); ++i) {
        EXPECT_EQ(name_from_path(stems[i] + ".oni"), names[i]);
    }
    EXPECT_EQ(name_from_path("TRAM%00%E9%.oni"), "TRAM%00%E9%");
    EXPECT_FALSE(level_id_of("level0.dat") || level_id_of("level-1_A.dat"));
}

} // namespace
} // namespace troupe::oni

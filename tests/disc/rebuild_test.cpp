#include "disc/images.hpp"
#include "disc/patch/patch.hpp"
#include "disc/tables/listing.hpp"

namespace troupe::disc {
namespace {

using Offsets = std::vector<std::uint64_t>;
using Contents = std::vector<std::pair<std::string, File>>;

Rebuild plan_for(const Disc& disc, const Contents& contents) {
    std::vector<Replacement> replacements;
    for (const auto& [path, content] : contents) {
        replacements.push_back({find_entry(disc.files, path), content});
    }
    return plan_rebuild(disc, replacements);
}

/// Rebuilds the disc, and checks that each file then opens as it should.
Disc rebuilt(const File& image, const Contents& contents) {
    const Disc old = read_disc(image);
    Disc fresh = read_disc(rebuilt_image(old, plan_for(old, contents)));
    EXPECT_EQ(fresh.files.size(), old.files.size());
    for (std::size_t i = 0; i < old.files.size(); ++i) {
        const std::string& path = old.files[i].path;
        const auto given = std::find_if(contents.begin(), contents.end(), [&](const auto& content) {
            return find_entry(old.files, content.first) == &old.files[i];
        });
        const File expected = given == contents.end() ? old.open(old.files[i]) : given->second;
        if (path != "sys/fst.bin" && path != "sys/boot.bin") {
            EXPECT_EQ(fresh.files.at(i).data.size, expected.size()) << path;
            EXPECT_TRUE(fresh.open(fresh.files.at(i)).head(0x20000) == expected.head(0x20000)) << path;
        }
    }
    return fresh;
}

Offsets offsets_of(const Disc& disc) {
    Offsets offsets;
    for (const Entry& file : disc.files) {
        if (file.path.starts_with("files/")) {
            offsets.push_back(file.data.offset);
        }
    }
    return offsets;
}

TEST(Rebuild, LeavesAFileThatFitsInItsPlace) {
    const File image = made_image({{0x8000, 100}, {0x8100, 100}, {0x8164, 100}});
    EXPECT_EQ(offsets_of(rebuilt(image, {{"files/a", blank(0x100)}, {"files/b", blank(0)}, {"files/c", blank(9999)}})),
              (Offsets{0x8000, 0x8100, 0x8164}));
}

TEST(Rebuild, MovesTheLargestFirstIntoTheFirstGap) {
    const File image = made_image({{0x8000, 8}, {0x8008, 8}, {0x8010, 8}, {0x8018, 8}, {0x8020, 8}, {0x18000, 8}});
    EXPECT_EQ(offsets_of(rebuilt(image, {{"files/b", blank(0x7000)}, {"files/d", blank(0x8000)}})),
              (Offsets{0x8000, 0x20000, 0x8010, 0x10000, 0x8020, 0x18000}));
}

TEST(Rebuild, GrowsIntoThePlaceThatANeighbourLeft) {
    const File image = made_image({{0x8000, 8}, {0x8008, 8}, {0x8010, 8}});
    EXPECT_EQ(offsets_of(rebuilt(image, {{"files/a", blank(16)}, {"files/b", blank(16)}})),
              (Offsets{0x8000, 0x10000, 0x8010}));
}

TEST(Rebuild, UsesTheSpaceBeforeFilesAtTheDiscsEnd) {
    const File image = made_image({{gamecube_disc_bytes - 200, 100}, {gamecube_disc_bytes - 100, 100}});
    EXPECT_EQ(offsets_of(rebuilt(image, {{"files/a", blank(100)}, {"files/b", blank(101)}})),
              (Offsets{gamecube_disc_bytes - 200, 0x8000}));
}

TEST(Rebuild, GivesAnEmptyFileAPlaceOfItsOwn) {
    const File image = made_image({{0x8000, 0}, {0x8000, 100}});
    EXPECT_EQ(offsets_of(rebuilt(image, {{"files/a", blank(1)}})), (Offsets{0x10000, 0x8000}));
}

TEST(Rebuild, MovesAProgramThatGrew) {
    Bytes program = noise(0x3000, 1);
    std::fill_n(program.begin(), 0x100, 0);
    program[0x92] = 0x30;
    const Disc disc = rebuilt(made_image({{0x8000, 100}}), {{"sys/main.dol", File("main.dol", program)}});
    EXPECT_EQ(find_entry(disc.files, "sys/main.dol")->data.offset, 0x10000U);
}

TEST(Rebuild, PacksScatteredFilesAndSaysWhatIsTooMuch) {
    constexpr std::uint64_t far = 700'000'004;
    const File image = made_image({{0x8000, 100}, {far, 100}});
    const std::uint64_t most = gamecube_disc_bytes - 0x8000 - 128;
    EXPECT_EQ(offsets_of(rebuilt(image, {{"files/a", blank(most - 31)}})), (Offsets{0x8000, 0x8000 + most}));
    EXPECT_EQ(offsets_of(rebuilt(image, {{"files/a", blank(most)}})), (Offsets{0x8000, 0x8000 + most}));
    EXPECT_TRUE(test::fails_with("they are 1,000 bytes too large. A GameCube disc holds 1,459,978,240 bytes", [&] {
        static_cast<void>(plan_for(read_disc(image), {{"files/a", blank(most + 1000)}}));
    }));
}

TEST(Rebuild, KeepsASmallImagesSizeUnlessItMustGrow) {
    const File image = made_image({{0x8000, 100}}, 0x10000);
    EXPECT_EQ(rebuilt(image, {{"files/a", blank(0x8000)}}).image.plain.size(), 0x10000U);
    EXPECT_EQ(rebuilt(image, {{"files/a", blank(0x8001)}}).image.plain.size(), 0x18000U);
}

TEST(Rebuild, AppendsOnTheXboxAndPs2) {
    REQUIRE_SAMPLES();
    for (const std::string_view name : {"tiny.xiso", "tiny-9660.iso"}) {
        const File image = disc_sample(name);
        const Disc disc = rebuilt(image, {{"audio/voices/line02.dsp", File("", noise(2048, 1))},
                                          {"audio/empty.bin", File("", noise(5, 2))},
                                          {"db/db06.txt", File("", noise(90'000, 3))}});
        const auto offset_of = [](const Disc& of, std::string_view path) {
            return find_entry(of.files, path)->data.offset;
        };
        EXPECT_EQ(offset_of(disc, "audio/voices/line02.dsp"), offset_of(read_disc(image), "audio/voices/line02.dsp"));
        EXPECT_GE(offset_of(disc, "db/db06.txt"), image.size());
        EXPECT_EQ(disc.image.plain.size() % (disc.console == Console::xbox ? 0x10000 : 2048), 0U);
        EXPECT_TRUE(test::fails_with("too large", [&] {
            static_cast<void>(plan_for(disc, {{"db/db06.txt", blank(free_bytes(disc) + 1)}}));
        }));
    }
}

TEST(Rebuild, WritesAFullXboxDumpFromItsBase) {
    REQUIRE_SAMPLES();
    const File trimmed_image = disc_sample("tiny.xiso");
    Pieces dump;
    dump.append_zeros(0x1830'0000);
    dump.append(trimmed_image);
    const Contents contents{{"db/db06.txt", File("", noise(90'000, 3))}};
    const Bytes expected = rebuilt(trimmed_image, contents).image.plain.read();
    EXPECT_TRUE(rebuilt(dump.file("dump.iso"), contents).image.plain.read() == expected);

    const Disc disc = read_disc(dump.file("dump.iso"));
    const OnProgress quiet = [](std::uint64_t, std::uint64_t) {};
    EXPECT_TRUE(apply_patch(disc, read_patch(make_patch(disc, plan_for(disc, contents), quiet)), quiet).read() ==
                expected);
}

TEST(Rebuild, KeepsEveryFileThroughRandomChangesAndTheirPatchOnEachConsole) {
    REQUIRE_SAMPLES();
    const OnProgress quiet = [](std::uint64_t, std::uint64_t) {};
    std::mt19937 random(9);
    for (const std::string_view name : {"tiny.iso", "tiny.xiso", "tiny-9660.iso"}) {
        File image = disc_sample(name);
        for (unsigned round = 0; round < 4; ++round) {
            const Disc disc = read_disc(image);
            Contents contents;
            for (const Entry& file : disc.files) {
                if (!file.path.starts_with("sys/") && random() % 8 == 0) {
                    contents.emplace_back(file.path, File("", noise(random() % 3 * (random() % 3000), round)));
                }
            }
            image = rebuilt(image, contents).image.plain;
            const Vcdiff patch = read_patch(make_patch(disc, plan_for(disc, contents), quiet));
            ASSERT_TRUE(apply_patch(disc, patch, quiet).read() == image.read()) << name;
        }
    }
}

TEST(Rebuild, KeepsEveryFileOfRandomDiscs) {
    std::mt19937 random(14);
    for (int round = 0; round < 200; ++round) {
        const std::uint64_t unit = round % 2 == 0 ? 20'000 : 150'000'000; // The large ones nearly fill the disc.
        std::vector<Extent> files;
        Contents contents;
        for (std::uint64_t at = 0x8000; files.size() < 6; at = round_up(files.back().end(), 4)) {
            files.push_back({at + random() % 2 * (random() % (unit / 8) * 4), random() % 4 == 0 ? 0 : random() % unit});
            if (random() % 2 == 0) {
                contents.emplace_back(fmt::format("files/{:c}", static_cast<char>('a' + files.size() - 1)),
                                      blank(random() % (unit * 3 / 2)));
            }
        }
        for (const std::uint64_t offset : offsets_of(rebuilt(made_image(files), contents))) {
            ASSERT_EQ(offset % 4, 0U);
        }
    }
}

} // namespace
} // namespace troupe::disc

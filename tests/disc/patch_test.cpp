#include "core/bytes/compare.hpp"
#include "core/text/text.hpp"
#include "disc/images.hpp"
#include "disc/patch/patch.hpp"

namespace troupe::disc {
namespace {

void no_progress(std::uint64_t /*done*/, std::uint64_t /*total*/) {}

File patch_from_hex(std::string_view digits) {
    return {"x.xdelta", from_hex(digits).value()};
}

Bytes patched(const File& patch, const File& source) {
    const Vcdiff read = read_vcdiff(patch);
    EXPECT_FALSE(first_misfit(read, source, no_progress).has_value());
    return apply_vcdiff(read, source).read();
}

constexpr std::string_view known_patch = "D6C3C400 00 05 0502 14 0C 00 040601 110C022B 61626300 130501030004 00";

TEST(Vcdiff, AppliesAKnownPatch) {
    EXPECT_EQ(as_text(patched(patch_from_hex(known_patch), test::text_file("", "0123456789"))),
              std::string_view("23456abc\0\0\0\0", 12));
    const Vcdiff patch = read_vcdiff(patch_from_hex(known_patch));
    EXPECT_EQ(first_misfit(patch, test::text_file("", "01X3456789"), no_progress), 0U);
    EXPECT_EQ(first_misfit(patch, test::text_file("", "012345"), no_progress), 0U);
}

TEST(Vcdiff, CopiesFromWhatItIsMaking) {
    // One code adds "ab" and copies 6 bytes from two back. The next copies 4 from the same address, and adds "c".
    const File patch = patch_from_hex("D6C3C400 00 00 0C 0D 00 030202 616263 B4FD 0200");
    EXPECT_EQ(as_text(patched(patch, blank(0))), "ababababababc");
}

TEST(Vcdiff, AppliesWhatXdelta3Made) {
    REQUIRE_SAMPLES();
    EXPECT_TRUE(patched(disc_sample("tiny-grown.xdelta"), disc_sample("tiny.iso")) ==
                disc_sample("tiny-grown.iso").read());
}

TEST(Vcdiff, RefusesDamage) {
    const File patch = patch_from_hex(known_patch);
    const auto is_refused = [](std::string_view expected, const File& file) {
        return test::fails_with(expected,
                                [&] { static_cast<void>(apply_vcdiff(read_vcdiff(file), blank(10)).read()); });
    };
    for (std::uint64_t size = 4; size < patch.size(); ++size) {
        EXPECT_TRUE(is_refused("cut short", patch.slice("cut", 0, size))) << size;
    }
    EXPECT_TRUE(is_refused("its own table of codes", altered(patch, 4, {2})));
    EXPECT_TRUE(is_refused("its own earlier windows", altered(patch, 5, {6})));
    EXPECT_TRUE(is_refused("-S none", altered(patch, 10, {7})));
    EXPECT_TRUE(is_refused("the window at 0x5: its sizes don't add up", altered(patch, 8, {0x13})));
    EXPECT_TRUE(is_refused("more than its 11 bytes", altered(patch, 9, {11})));
    EXPECT_TRUE(is_refused("promises 13", altered(patch, 9, {13})));
    EXPECT_TRUE(is_refused("aren't made yet", altered(patch, 28, {5})));
}

TEST(Copies, FindEveryAssetThatMoved) {
    std::mt19937 random(7);
    for (unsigned round = 0; round < 4; ++round) {
        std::vector<Bytes> assets;
        Pieces old;
        for (unsigned i = 0; i < 40; ++i) {
            assets.push_back(noise(16 + random() % (i % 2 == 0 ? 40 : 9000), 100 * round + i));
            old.append(assets.back());
            old.append(Bytes(round_up(old.size(), 16) - old.size(), 0x33));
        }
        std::shuffle(assets.begin(), assets.end(), random);
        Pieces fresh;
        std::uint64_t new_bytes = 0;
        for (const Bytes& asset : assets) {
            const Bytes added = noise(random() % 3 * (random() % 5000), static_cast<unsigned>(random()));
            new_bytes += added.size();
            fresh.append(added);
            fresh.append(asset);
        }

        const File source = old.file("old");
        const File target = fresh.file("new");
        const std::vector<Copy> copies = find_copies(source, target);
        std::uint64_t copied = 0;
        for (const Copy& copy : copies) {
            copied += copy.size;
        }
        EXPECT_GE(copied, target.size() - new_bytes);
        EXPECT_TRUE(patched(write_vcdiff(target, copies, "", no_progress), source) == target.read());
        EXPECT_TRUE(have_same_bytes(sharing_with(source, target), target));
    }
}

TEST(Vcdiff, KeepsEachSegmentWithinThirtyTwoBits) {
    constexpr std::uint64_t far = 6'000'000'000;
    Pieces source;
    source.append(noise(100, 1));
    source.append_zeros(far - 100);
    source.append(noise(100, 2));
    Pieces target;
    target.append(noise(100, 2));
    target.append(noise(100, 1));
    const std::vector<Copy> copies{{0, far, 100}, {100, 0, 100}};
    const File patch = write_vcdiff(target.file(""), copies, "", no_progress);
    EXPECT_EQ(read_vcdiff(patch).windows.size(), 2U);
    EXPECT_EQ(patched(patch, source.file("")), target.file("").read());
}

TEST(Patch, NoticesALostWindowAndAWrongImage) {
    const File image = made_image({{0x8000, 100}}, 9U << 20U);
    const Disc disc = read_disc(image);
    const std::vector<Replacement> changes{{&disc.files.back(), File("", noise(50, 1))}};
    const File file = make_patch(disc, plan_rebuild(disc, changes), no_progress);
    const Vcdiff patch = read_patch(file);
    EXPECT_TRUE(test::fails_with(
        "cut short", [&] { static_cast<void>(read_patch(file.slice("cut", 0, patch.windows.at(1).offset))); }));
    const auto misfit = [&](std::string_view expected, const File& other) {
        return test::fails_with(expected,
                                [&] { static_cast<void>(apply_patch(read_disc(other), patch, no_progress)); });
    };
    EXPECT_TRUE(misfit("(GTRE01, America, revision 0), but made.iso is", altered(image, 3, {'P'})));
    EXPECT_TRUE(misfit("revision 1", altered(image, 7, {1})));
    EXPECT_TRUE(misfit("starts at 0x800000", altered(image, 0x880000, {1})));
}

} // namespace
} // namespace troupe::disc

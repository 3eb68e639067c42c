#include "core/json/json.hpp"
#include "core/text/encoding.hpp"
#include "core/text/unicode.hpp"
#include "disc/images.hpp"
#include "disc/storage/junk.hpp"
#include "disc/tables/listing.hpp"
#include "disc/tables/tables.hpp"

#include <numeric>

namespace troupe::disc {
namespace {

using test::fails_with;

testing::AssertionResult is_refused(std::string_view expected, const File& file) {
    return fails_with(expected, [&] { static_cast<void>(read_disc(file).image.plain.read()); });
}

/// The expected lists have each byte of a name as the character of that number.
std::string bytes_of_characters(std::string_view text) {
    std::string bytes;
    for (std::size_t at = 0; at < text.size();) {
        bytes += static_cast<char>(next_code_point(text, at).value());
    }
    return bytes;
}

TEST(Junk, IsTheSameFromAnyPosition) {
    JunkSeed seed{};
    std::iota(seed.begin(), seed.end(), 0x9838'56D3U);
    Bytes whole(0x8000);
    make_junk(seed, 0, whole);
    for (const std::size_t skipped : {1, 2083, 2084, 2085, 4168, 0x7000}) {
        Bytes part(0x1000);
        make_junk(seed, skipped, part);
        EXPECT_EQ(part, to_bytes(ByteView(whole).subspan(skipped, part.size()))) << skipped;
    }
}

TEST(Storage, AnyRangeEqualsThePlainImage) {
    REQUIRE_SAMPLES();
    const File plain = disc_sample("tiny.iso");
    std::mt19937 random(1);
    for (const std::string_view name : {"tiny-zstd.rvz", "tiny-none.rvz", "tiny.gcz"}) {
        const File image = open_image(disc_sample(name)).plain;
        ASSERT_EQ(image.read(), plain.read()) << name;
        for (int i = 0; i < 50; ++i) {
            const std::uint64_t size = random() % (std::uint64_t{1} << random() % 20);
            const std::uint64_t offset = random() % (plain.size() - size);
            ASSERT_EQ(image.read(offset, size), plain.read(offset, size)) << name << " at " << offset;
        }
    }
}

TEST(Storage, NamesWhatItRefuses) {
    REQUIRE_SAMPLES();
    EXPECT_TRUE(is_refused("RVZ image is compressed with LZMA,", disc_sample("tiny-lzma.rvz")));
    EXPECT_TRUE(is_refused("RVZ image is compressed with LZMA2,", disc_sample("tiny-lzma2.rvz")));
    EXPECT_TRUE(is_refused("WIA image is compressed with bzip2,", disc_sample("tiny-bzip2.wia")));
    EXPECT_TRUE(is_refused("Wii disc", altered(disc_sample("tiny-zstd.rvz"), 0x4B, {2})));
    EXPECT_TRUE(is_refused("Wii disc", altered(disc_sample("tiny.iso"), 0x18, {0x5D, 0x1C, 0x9E, 0xA3, 0, 0, 0, 0})));
    EXPECT_TRUE(is_refused("Wii disc", test::text_file("x.wbfs", "WBFS")));
    EXPECT_TRUE(is_refused("CHD", test::text_file("x.chd", "MComprHD")));
    EXPECT_TRUE(is_refused("CSO", altered(disc_sample("tiny.ciso"), 4, {0x18, 0})));
    EXPECT_TRUE(is_refused("raw CD", altered(blank(0x10000), 0x9318, {1, 'C', 'D', '0', '0', '1'})));
}

TEST(Storage, NamesABadBlock) {
    REQUIRE_SAMPLES();
    EXPECT_TRUE(is_refused("its checksum is wrong", altered(disc_sample("tiny.gcz"), 700'000, {1, 2, 3})));
    const File rvz = disc_sample("tiny-zstd.rvz");
    const std::size_t frame = as_text(rvz.read()).rfind("\x28\xB5\x2F\xFD");
    EXPECT_TRUE(is_refused(fmt::format("at {:#x}: it is damaged", frame), altered(rvz, frame, {0})));
}

TEST(Images, CutShortAreRefused) {
    REQUIRE_SAMPLES();
    for (const std::string_view name :
         {"tiny.iso", "tiny-zstd.rvz", "tiny-none.rvz", "tiny.gcz", "tiny.ciso", "tiny.xiso", "tiny-9660.iso"}) {
        for (const std::uint64_t size : {0x10100, 0x1E000}) {
            const File cut = disc_sample(name).slice("cut", 0, size);
            EXPECT_TRUE(is_refused(fmt::format("cut short or damaged: it ends at {:#x}", size), cut)) << name;
        }
    }
}

TEST(GameCube, ReadsARetailHeader) {
    REQUIRE_SAMPLES();
    const File header = disc_sample("nascar2003-gamecube.boot.bin");
    EXPECT_EQ(to_string(read_gamecube_release(header)), "NASCAR Thunder 2003 (GNCE69, America, revision 0)");
    EXPECT_EQ(stated_gamecube_bytes(header), gamecube_disc_bytes);
    EXPECT_FALSE(is_disc(header));
}

TEST(GameCube, ReadsRetailTables) {
    REQUIRE_SAMPLES();
    for (const std::string name : {"nascar2003-gamecube.fst.bin", "pikmin2-wii.fst.bin"}) {
        const std::vector<Entry> files = read_gamecube_table(disc_sample(name).read(), 0);
        std::size_t count = 0;
        for (const Json& row : read_json(test::sample("heavy-iron-dubbing/expected/discs/" + name + ".json"))) {
            const std::string path = "files/" + bytes_of_characters(row[0].get<std::string>());
            if (!path.ends_with('/')) {
                const Entry& file = files.at(count++);
                ASSERT_EQ(from_utf8(file.path, encodings::shift_jis), path);
                ASSERT_EQ(Json({file.data.offset, file.data.size}), Json({row[1], row[2]})) << path;
            }
        }
        EXPECT_EQ(count, files.size());
    }
}

TEST(GameCube, RefusesADamagedTable) {
    const File image = made_image({{0x8000, 100}, {0x8064, 100}}, 0x10000);
    constexpr std::size_t first = made_table_offset + 12;
    ASSERT_EQ(read_disc(image).files.back().path, "files/b");
    EXPECT_TRUE(is_refused("files/b, from 0x8064 to 0x80c8, overlaps files/a", altered(image, first + 11, {101})));
    EXPECT_TRUE(is_refused("overlaps the header and loader", altered(image, first + 6, {1})));
    EXPECT_TRUE(is_refused("at 0x260c: the table of files is damaged: the folder files/a is entry 1 and ends at entry "
                           "1, which makes a cycle",
                           altered(image, first, {1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1})));
    EXPECT_TRUE(is_refused("overlaps what follows its parent", altered(image, first, {1})));
    EXPECT_TRUE(is_refused("can't hold 65539 entries", altered(image, first - 3, {1})));
    for (const std::string_view name : {"/", "\\", ".", "\0"}) {
        EXPECT_TRUE(
            is_refused("can't be a name", altered(image, first + 24, {static_cast<std::uint8_t>(*name.data())})));
    }
}

TEST(SectorImages, RefuseCyclesAndOverlaps) {
    REQUIRE_SAMPLES();
    for (const std::string_view name : {"tiny.xiso", "tiny-9660.iso"}) {
        const File image = disc_sample(name);
        const Disc disc = read_disc(image);
        const auto record = static_cast<std::size_t>(find_entry(disc.files, "db/db06.txt")->record);
        const Bytes taken = image.read(find_entry(disc.files, "audio/voices/line02.dsp")->record, 4);
        EXPECT_TRUE(is_refused("overlaps", altered(image, record, taken))) << name;

        // The file becomes a folder with the top folder's entries.
        const bool is_xbox_image = disc.console == Console::xbox;
        const File moved = altered(image, record, is_xbox_image ? image.read(0x10014, 8) : image.read(0x809E, 16));
        const File folder = is_xbox_image ? altered(moved, record + 8, {0x10}) : altered(moved, record + 23, {2});
        EXPECT_TRUE(is_refused("cycle", folder)) << name;
    }
}

TEST(Xbox, RefusesEntriesThatLinkInACycle) {
    REQUIRE_SAMPLES();
    const File image = disc_sample("tiny.xiso");
    const Disc disc = read_disc(image);
    const auto entry = static_cast<std::size_t>(find_entry(disc.files, "many/a_rather_long_name_01.txt")->record - 4);
    const auto folder = std::find_if(disc.reserved.begin(), disc.reserved.end(),
                                     [&](const Extent& table) { return table.offset <= entry && entry < table.end(); });
    const std::uint64_t link = (entry - folder->offset) / 4;
    const Bytes to_itself{static_cast<std::uint8_t>(link), static_cast<std::uint8_t>(link >> 8U)};
    EXPECT_TRUE(
        is_refused(fmt::format("at {:#x}: the folder many is damaged", entry), altered(image, entry, to_itself)));
}

TEST(Xbox, IsNamedByItsProgram) {
    ByteWriter out(Endian::little);
    out.fill(0x10000);
    out.text("MICROSOFT*XBOX*MEDIA");
    out.u32(0x21);
    out.u32(0x800);
    out.align(0x800);
    out.u32(0);
    out.u32(0x22);
    out.u32(0x800);
    out.u16(0x0B20);
    out.text("default.xbe");
    out.align(0x800, 0xFF);
    const std::size_t program = out.size();
    out.text("XBEH");
    out.align(0x800);
    out.patch(program + 0x104, std::uint32_t{0x10000});
    out.patch(program + 0x118, std::uint32_t{0x10178});
    out.patch(program + 0x180, std::uint32_t{0x5451'0001});
    out.patch(program + 0x184, std::uint32_t{0x00E9'0054});
    out.patch(program + 0x218, std::uint32_t{5});
    EXPECT_EQ(to_string(read_disc(File("x.iso", out.finish())).release),
              "Té (54510001, America and Europe, revision 0)");
}

TEST(Scrubbing, IsSeenInEachOfItsForms) {
    REQUIRE_SAMPLES();
    const File image = disc_sample("tiny.iso");
    EXPECT_EQ(scrubbing_of(read_disc(image)), "");
    EXPECT_EQ(scrubbing_of(read_disc(disc_sample("tiny-zstd.rvz"))), "");
    EXPECT_NE(scrubbing_of(read_disc(disc_sample("tiny.ciso"))), "");
    EXPECT_NE(scrubbing_of(read_disc(image.slice("trimmed", 0, 0x70000))), "");
    EXPECT_NE(scrubbing_of(read_disc(altered(image, 0x200, {'N', 'K', 'I', 'T'}))), "");
    EXPECT_NE(scrubbing_of(read_disc(altered(image, 0x70000, Bytes(0x90000)))), "");
}

} // namespace
} // namespace troupe::disc

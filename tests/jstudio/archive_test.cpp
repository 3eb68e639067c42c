#include "core/bytes/bits.hpp"
#include "core/bytes/checksum.hpp"
#include "core/text/text.hpp"
#include "jstudio/bmg/encoding.hpp"
#include "support/support.hpp"
#include "troupe/jstudio/archive.hpp"

namespace troupe::jstudio {
namespace {

using test::fails_with;

Bytes yaz0_file(std::string_view size, std::string_view stream) {
    return *from_hex("59617a30" + std::string(size) + "0000000000000000" + std::string(stream));
}

TEST(Yaz0, CopiesOverlappingAndLongMatches) {
    // "ab", 5 bytes from 2 back, and 18 + 2 bytes from 1 back.
    EXPECT_EQ(as_text(read_yaz0(yaz0_file("0000001b", "c0 6162 3001 000002")).data), "abababa" + std::string(20, 'a'));
}

TEST(Yaz0, TakesTheFarthestOfEqualMatches) {
    EXPECT_EQ(write_yaz0({.data = to_bytes("abcXabcYabc"), .padded = false}),
              yaz0_file("0000000b", "f4 61626358 1003 59 1007"));
}

TEST(Yaz0, RefusesBadStreams) {
    EXPECT_TRUE(fails_with("claims 4294967295 bytes", [] { (void)read_yaz0(yaz0_file("ffffffff", "ff00")); }));
    EXPECT_TRUE(fails_with("cut short", [] { (void)read_yaz0(yaz0_file("00000008", "ff6162")); }));
    EXPECT_TRUE(fails_with("before the start", [] { (void)read_yaz0(yaz0_file("00000008", "8061 1005")); }));
}

TEST(Rarc, NewFilesGoLastAndNoIdChanges) {
    Rarc rarc = new_rarc();
    put_file(rarc, "b.bck", {1});
    put_file(rarc, "demo.stb", {2});
    rarc.entries[1].id = 9;
    EXPECT_EQ(put_file(rarc, "A.BCK", {3}), 2U);
    EXPECT_EQ(put_file(rarc, "B.bck", {4, 5}), 0U);

    const Rarc read = read_rarc(write_rarc(rarc));
    EXPECT_EQ(entry_paths(read), (std::vector<std::string>{"b.bck", "demo.stb", "a.bck", ".", ".."}));
    EXPECT_EQ(read.entries[0].data, (Bytes{4, 5}));
    EXPECT_EQ((std::array{read.entries[0].id, read.entries[1].id, read.entries[2].id}),
              (std::array<std::uint16_t, 3>{0, 9, 10}));
    EXPECT_FALSE(read.ids_are_positions);
    EXPECT_EQ(read.folders[0].name.hash, (3 * 'a' + 'r') * 3 + 'c');
    EXPECT_TRUE(fails_with("no folder \"x\"", [&] { put_file(rarc, "x/y", {}); }));
    EXPECT_TRUE(fails_with("names a folder", [&] { put_file(rarc, "..", {}); }));
}

TEST(Rarc, FindsNamesAndIdsThatTheGameWouldMiss) {
    Rarc rarc = new_rarc();
    for (const char* name : {"a", "b", "c", "d"}) {
        put_file(rarc, name, {});
    }
    rarc.entries[0].name.bytes = "A";
    rarc.entries[1].name.hash = 0;
    rarc.entries[2].id = 0;
    rarc.entries[3].id = 7;
    EXPECT_EQ(test::codes_of(check(rarc)), (std::vector<std::string>{"rarc.unfindable-name", "rarc.unfindable-name",
                                                                     "rarc.wrong-id", "rarc.wrong-id"}));
}

TEST(Checksum, IsThatOfZip) {
    EXPECT_EQ(crc32(as_bytes("123456789")), 0xCBF43926);
}

TEST(Encoding, ShiftJisIsReadableAndLossless) {
    EXPECT_EQ(decode("\x83\x81\x83\x62\x83\x5A\x81\x5B\x83\x57"), "メッセージ");
    EXPECT_EQ(decode("a{\\~\x81"), "a{{\\~{x81}");
    // 0x8790 and 0x81E0 are both ≒, and only the second comes back.
    EXPECT_EQ(decode("\x81\xE0"), "≒");
    EXPECT_EQ(encode(decode("\x87\x90")), "\x87\x90");
    EXPECT_EQ(encode("シ\u3099"), "\x83\x57") << "a voicing mark that stands apart, as macOS may write it";
    EXPECT_TRUE(fails_with("Shift-JIS has no", [] { (void)encode("é"); }));
    EXPECT_TRUE(fails_with("no escape", [] { (void)encode("{xyz}"); }));
}

TEST(Markup, TagsStandInBraces) {
    const auto stored = [](std::string_view hex) { return std::string(as_text(*from_hex(hex))); };
    EXPECT_EQ(to_markup(stored("41 1a06ff000001 e9 1a05020000"), Encoding::windows_1252), "A{color 1}é{tag 2 0}");
    EXPECT_EQ(from_markup("{tag 1 2 0003}😀{{", Encoding::utf_16), stored("001a 08 01 0002 0003 d83dde00 007b"));
    EXPECT_TRUE(fails_with("a tag claims 4 bytes", [&] { (void)to_markup(stored("1a04000000"), Encoding::utf_8); }));
    EXPECT_TRUE(fails_with("neither", [] { (void)from_markup("{colour 1}", Encoding::utf_8); }));
    EXPECT_TRUE(fails_with("closing brace", [] { (void)from_markup("{color 1", Encoding::utf_8); }));
    EXPECT_TRUE(fails_with("NUL", [] { (void)from_markup("{x00}", Encoding::utf_8); }));
}

} // namespace
} // namespace troupe::jstudio

#include "core/bytes/zip.hpp"

#include "core/bytes/bits.hpp"
#include "core/bytes/checksum.hpp"
#include "core/bytes/pieces.hpp"
#include "support/support.hpp"

namespace troupe {
namespace {

std::vector<File> zip_members() {
    return {{"mod/привет.txt", Bytes(5000, 'a')}, {"empty", Bytes()}};
}

TEST(Zip, GivesBackItsFiles) {
    const File zip = write_zip("a.zip", zip_members());
    EXPECT_TRUE(is_zip(zip));
    EXPECT_LT(zip.size(), 500U);
    const std::vector<File> members = read_zip(zip);
    ASSERT_EQ(members.size(), 2U);
    EXPECT_EQ(members[0].path(), "mod/привет.txt");
    EXPECT_EQ(members[0].read(), Bytes(5000, 'a'));
    EXPECT_EQ(members[1].size(), 0U);
}

TEST(Zip, RefersToLargeFilesWithoutHoldingThem) {
    std::vector<File> members = zip_members();
    Pieces zeros;
    zeros.append_zeros(33U << 20U);
    members.push_back(zeros.file("large"));
    const File zip = write_zip("a.zip", members);
    const std::vector<Piece> pieces = pieces_of(zip);
    EXPECT_TRUE(std::any_of(pieces.begin(), pieces.end(), [](const Piece& piece) { return !piece.source; }));
    const std::vector<File> read = read_zip(zip);
    EXPECT_EQ(read.at(0).read(), Bytes(5000, 'a'));
    EXPECT_EQ(read.at(2).head(2), Bytes(2, 0));
}

TEST(Zip, NamesDamage) {
    Bytes bytes = write_zip("a.zip", zip_members()).read();
    EXPECT_TRUE(test::fails_with("a.zip: the zip is damaged", [&] {
        static_cast<void>(read_zip({"a.zip", to_bytes(ByteView(bytes).first(100))}));
    }));
    constexpr std::size_t checksum_at = 16;
    bytes[as_text(bytes).find("PK\x01\x02") + checksum_at] ^= 1U;
    EXPECT_TRUE(test::fails_with("a.zip: mod/привет.txt: its data in the zip is damaged", [&] {
        static_cast<void>(read_zip({"a.zip", bytes}).front().read());
    }));
}

TEST(Checksums, ContinueFromEarlierBytes) {
    EXPECT_EQ(crc32({}, crc32(as_bytes("56789"), crc32(as_bytes("1234")))), 0xCBF43926);
    EXPECT_EQ(adler32(as_bytes("pedia"), adler32(as_bytes("Wiki"))), 0x11E60398U);
}

} // namespace
} // namespace troupe

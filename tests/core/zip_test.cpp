#include "core/bytes/zip.hpp"

#include "core/bytes/bits.hpp"
#include "core/bytes/checksum.hpp"
#include "core/bytes/pieces.hpp"
#include "support/failing_file.hpp"
#include "support/support.hpp"

#include <random>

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

TEST(Zip, ReadsBackAnyFiles) {
    std::mt19937 random(3);
    constexpr auto names = std::to_array<std::string_view>({"a b", "Ж/ü.txt", "<&>", ".hidden", "deep/er/still"});
    for (int round = 0; round < 20; ++round) {
        std::vector<File> members;
        for (std::size_t left = 1 + random() % 6; left > 0; --left) {
            Bytes bytes(random() % 3 * (random() % 9000));
            const auto variety = 1 + random() % 256;
            std::generate(bytes.begin(), bytes.end(), [&] { return static_cast<std::uint8_t>(random() % variety); });
            members.emplace_back(std::string(names.at(random() % names.size())) + std::to_string(left), bytes);
        }
        const std::vector<File> read = read_zip(write_zip("a.zip", members));
        ASSERT_EQ(read.size(), members.size());
        for (std::size_t i = 0; i < read.size(); ++i) {
            ASSERT_EQ(read[i].path(), members[i].path());
            ASSERT_TRUE(read[i].read() == members[i].read());
        }
    }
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

TEST(Zip, NamesAMemberThatItCannotUnpack) {
    const Bytes whole = write_zip("a.zip", std::array{test::text_file("a", "text")}).read();
    const std::vector<std::tuple<std::size_t, std::uint8_t, std::string_view>> faults{
        // An offset in the member's entry, and the byte there.
        {8, 1, "a: it can't be unpacked"},   // It has a password.
        {10, 97, "a: it can't be unpacked"}, // Its method is WavPack.
        {24, 9, "a: its data in the zip is damaged"},
        {27, 1, "a: the zip is too small to hold the 16777220 bytes"},
    };
    for (const auto& [offset, byte, cause] : faults) {
        Bytes bytes = whole;
        bytes[as_text(bytes).find("PK\x01\x02") + offset] = byte;
        EXPECT_TRUE(test::fails_with(cause, [&] { static_cast<void>(read_zip({"a.zip", bytes}).at(0).read()); }));
    }
}

TEST(Zip, IsNotWrittenEmptyOrWithOneNameTwiceOrFromAFileThatFails) {
    const auto refusal = [](std::string_view cause, const std::vector<File>& members) {
        return test::fails_with(cause, [&] { static_cast<void>(write_zip("a.zip", members)); });
    };
    EXPECT_TRUE(refusal("needs at least one file", {}));
    EXPECT_TRUE(refusal("\"a\" can't be put in the zip", {test::text_file("a", "1"), test::text_file("a", "2")}));
    EXPECT_TRUE(refusal("the disk is gone", {test::failing_after(test::text_file("a", "12"), 1)}));
}

TEST(Checksums, ContinueFromEarlierBytes) {
    EXPECT_EQ(crc32({}, crc32(as_bytes("56789"), crc32(as_bytes("1234")))), 0xCBF43926);
    EXPECT_EQ(adler32({}, adler32(as_bytes("pedia"), adler32(as_bytes("Wiki")))), 0x11E60398U);
}

} // namespace
} // namespace troupe

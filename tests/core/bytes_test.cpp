#include "core/bytes/base64.hpp"
#include "core/bytes/byte_reader.hpp"
#include "core/bytes/byte_writer.hpp"
#include "core/fail.hpp"
#include "support/support.hpp"

#include <rapidcheck/gtest.h>

namespace troupe {
namespace {

using test::fails_with;

TEST(ByteReader, ReadsBothByteOrders) {
    const Bytes bytes{0x12, 0x34, 0x3F, 0x80, 0x00, 0x00};
    ByteReader big(bytes, Endian::big);
    EXPECT_EQ(big.u16(), 0x1234);
    EXPECT_EQ(big.f32(), 1.0F);
    EXPECT_TRUE(big.at_end());
    EXPECT_EQ(ByteReader(bytes, Endian::little).u32(), 0x803F3412U);
}

TEST(ByteReader, SaysWhereItRanOut) {
    const Bytes bytes(0x20, 'x');
    ByteReader table = ByteReader(bytes, Endian::big).slice(0x10, 6, "the table");
    table.skip(4);
    EXPECT_TRUE(fails_with("at 0x14: needs 4 more bytes, but the table ends at 0x16", [&] { table.u32(); }));
    EXPECT_TRUE(fails_with("a string runs past the end of the table", [&] { table.c_string(); }));
    EXPECT_TRUE(fails_with("offset 0x7 is past the end", [&] { table.seek(7); }));
    EXPECT_TRUE(fails_with("expected \"ab\", but found \"xx\"", [&] { table.expect("ab"); }));
}

TEST(ByteReader, RefusesSizesThatWouldWrapAround) {
    const Bytes bytes(16);
    const ByteReader in(bytes, Endian::big);
    EXPECT_EQ(in.count(4, 4, "keys"), 4U);
    EXPECT_TRUE(fails_with("keys can't fit", [&] { static_cast<void>(in.count(1ULL << 62U, 4, "keys")); }));
    EXPECT_TRUE(fails_with("past the end", [&] { static_cast<void>(in.slice(8, ~0ULL - 4, "a block")); }));
}

TEST(ByteWriter, PadsAndPatches) {
    ByteWriter out(Endian::big);
    out.u16(0);
    out.c_string("a");
    out.align(6, 0x33);
    out.patch<std::uint16_t>(0, 0x0102);
    EXPECT_EQ(out.finish(), (Bytes{1, 2, 'a', 0, 0x33, 0x33}));
}

TEST(Narrow, NamesWhatDoesNotFit) {
    EXPECT_EQ(narrow<std::uint8_t>(255, "the count"), 255);
    EXPECT_TRUE(fails_with("the count is 256, but the format holds only 0 to 255",
                           [] { static_cast<void>(narrow<std::uint8_t>(256, "the count")); }));
}

TEST(Errors, GainEachContextOnce) {
    const auto nested = [] { within("a.HOP", [] { within("a.HOP", [] { within("JAW", [] { fail("bad"); }); }); }); };
    try {
        nested();
        FAIL();
    } catch (const Error& error) {
        EXPECT_STREQ(error.what(), "a.HOP: JAW: bad");
    }
}

TEST(Files, ReadOnlyWithinTheirRange) {
    const File part = test::text_file("whole", "abcdef").slice("part", 2, 3);
    EXPECT_EQ(as_text(part.read()), "cde");
    EXPECT_EQ(as_text(part.head(10)), "cde");
    EXPECT_TRUE(fails_with("part: 0x2 bytes at 0x2 lie past the end", [&] { static_cast<void>(part.read(2, 2)); }));
}

TEST(Base64, MatchesTheVectorsOfRfc4648) {
    EXPECT_EQ(to_base64(as_bytes("f")), "Zg==");
    EXPECT_EQ(to_base64(as_bytes("fo")), "Zm8=");
    EXPECT_EQ(to_base64(as_bytes("foobar")), "Zm9vYmFy");
    EXPECT_FALSE(from_base64("Zm9v!"));
}

RC_GTEST_PROP(Base64, RoundTrips, (const Bytes& bytes)) {
    RC_ASSERT(from_base64(to_base64(bytes)).value() == bytes);
}

} // namespace
} // namespace troupe

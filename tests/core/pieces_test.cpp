#include "core/bytes/bits.hpp"
#include "core/bytes/pieces.hpp"
#include "troupe/core/error.hpp"

#include <gtest/gtest.h>

namespace troupe {
namespace {

TEST(Pieces, EveryRangeReadsAsThePartsInOrder) {
    const File old("old", to_bytes("0123456789"));
    Pieces pieces;
    pieces.append(old, 6, 3);
    pieces.append(Bytes{});
    pieces.append(to_bytes("ab"));
    pieces.append_zeros(2);
    pieces.append(old.slice("part", 1, 5), 1, 2);
    const File file = pieces.file("new");

    const std::string expected("678ab\0\0"
                               "23",
                               9);
    ASSERT_EQ(file.size(), expected.size());
    for (std::size_t start = 0; start <= expected.size(); ++start) {
        for (std::size_t count = 0; start + count <= expected.size(); ++count) {
            EXPECT_EQ(as_text(file.read(start, count)), expected.substr(start, count));
        }
    }
    EXPECT_THROW(pieces.append(old, 8, 3), Error);
}

TEST(Pieces, SlicesOfSlicesNameTheFirstSourceAndNeighboursJoin) {
    const File old("old", to_bytes("0123456789"));
    Pieces pieces;
    pieces.append(old.slice("a", 2, 6).slice("b", 1, 2));
    pieces.append(old, 5, 4);

    const std::vector<Piece> found = pieces_of(pieces.file("new"));
    ASSERT_EQ(found.size(), 1U);
    EXPECT_EQ(found[0].source, old.source());
    EXPECT_EQ(found[0].offset, 3U);
    EXPECT_EQ(found[0].size, 6U);
}

TEST(Pieces, ALazyFileIsMadeOnceAndOnlyWhenUsed) {
    int made = 0;
    const File file = lazy_file("x", [&] {
        ++made;
        return to_bytes("abc");
    });
    EXPECT_EQ(made, 0);
    EXPECT_EQ(as_text(file.read(1, 2)), "bc");
    EXPECT_EQ(as_text(file.read()), "abc");
    EXPECT_EQ(made, 1);
}

} // namespace
} // namespace troupe

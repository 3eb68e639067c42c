#include "image/tga.hpp"

#include "core/text/text.hpp"
#include "support/support.hpp"

#include <fmt/format.h>

namespace troupe::image {
namespace {

TEST(Tga, ReadsEachDepthOrderAndTable) {
    // Each is 2 × 1 pixels: its start, its table's fields, its depth and descriptor, its data, and then its colours.
    const std::vector<std::array<std::string, 5>> files{
        {"000002", "0000000000", "0F00", "007C1F00", "FF0000FF0000FFFF"},
        {"000002", "0000000000", "1001", "007CE083", "FF00000000FF00FF"},
        {"000002", "0000000000", "1810", "010203040506", "060504FF030201FF"},     // From the right.
        {"000002", "0000000000", "2000", "0102030004050600", "030201FF060504FF"}, // An alpha that nothing uses.
        {"000102", "0000010018", "1800", "FFFFFF010203040506", "030201FF060504FF"},
        {"000101", "0001020018", "1000", "01020304050601010001", "060504FF030201FF"},
        {"00000A", "0000000000", "1800", "85010203", "030201FF030201FF"}, // A run that is too long.
    };
    for (const auto& [start, table, depth, data, colours] : files) {
        const Bytes file = from_hex(fmt::format("{}{}0000000002000100{}{}", start, table, depth, data)).value();
        EXPECT_EQ(read_tga(file).rgba, from_hex(colours)) << data;
    }
}

TEST(Pictures, AreWrittenOnlyFromTheRightNumberOfBytes) {
    for (const Image& picture : std::vector<Image>{{}, {"", 2, 1, Bytes(4)}}) {
        EXPECT_TRUE(test::fails_with("can't be written from", [&] { static_cast<void>(write_png(picture)); }));
    }
}

} // namespace
} // namespace troupe::image

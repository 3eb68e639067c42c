#include "image/gamecube.hpp"

#include "support/support.hpp"

namespace troupe::image {
namespace {

Pixel pixel_of(const Image& image, std::size_t x, std::size_t y) {
    Pixel pixel{};
    std::copy_n(&image.rgba.at((y * image.width + x) * 4), 4, pixel.begin());
    return pixel;
}

/// Zeros, but for these bytes at an offset.
Bytes zeros_with(std::size_t offset, const Bytes& bytes) {
    Bytes data(256);
    std::copy(bytes.begin(), bytes.end(), &data[offset]);
    return data;
}

TEST(GameCubePixels, EachFormatHasItsTilesAndChannels) {
    struct Case {
        GxFormat format;
        std::size_t offset;
        Bytes bytes;
        Pixel expected;
    };
    // Pixel (9, 1) of a picture of 10 × 2, which is no whole number of tiles.
    const std::vector<Case> cases{
        {GxFormat::i4, 32 + 4, {0x0A}, {0xAA, 0xAA, 0xAA, 0xAA}},
        {GxFormat::i8, 32 + 9, {0x37}, {0x37, 0x37, 0x37, 0x37}},
        {GxFormat::ia4, 32 + 9, {0x3C}, {0xCC, 0xCC, 0xCC, 0x33}},
        {GxFormat::ia8, 64 + 10, {0x12, 0x34}, {0x34, 0x34, 0x34, 0x12}},
        {GxFormat::rgb565, 64 + 10, {0x84, 0x1F}, {0x84, 0x82, 0xFF, 0xFF}},
        {GxFormat::rgb5a3, 64 + 10, {0xFC, 0x01}, {0xFF, 0x00, 0x08, 0xFF}},
        {GxFormat::rgb5a3, 64 + 10, {0x51, 0x23}, {0x11, 0x22, 0x33, 0xB6}},
        {GxFormat::rgba8, 128 + 10, {0x40, 0x50}, {0x50, 0, 0, 0x40}},
        {GxFormat::rgba8, 128 + 42, {0x60, 0x70}, {0, 0x60, 0x70, 0}},
        {GxFormat::c4, 32 + 4, {0x01}, {9, 8, 7, 6}},
        {GxFormat::c8, 32 + 9, {0x01}, {9, 8, 7, 6}},
        {GxFormat::c8, 32 + 9, {0x02}, {0, 0, 0, 0}},
        {GxFormat::c14x2, 64 + 10, {0xC0, 0x01}, {9, 8, 7, 6}},
    };
    for (const Case& each : cases) {
        const Image image =
            decode_gx(zeros_with(each.offset, each.bytes), {each.format, 10, 2, {{1, 1, 1, 1}, {9, 8, 7, 6}}});
        EXPECT_EQ(pixel_of(image, 9, 1), each.expected) << to_string(each.format);
        EXPECT_EQ(pixel_of(image, 8, 1), pixel_of(image, 0, 0)) << to_string(each.format);
    }
}

TEST(GameCubePixels, PalettesHaveThreeFormats) {
    const Bytes entry{0x78, 0x1F};
    EXPECT_EQ(decode_gx_palette(entry, gx_palette(0)).at(0), (Pixel{0x1F, 0x1F, 0x1F, 0x78}));
    EXPECT_EQ(decode_gx_palette(entry, gx_palette(1)).at(0), (Pixel{0x7B, 0, 0xFF, 0xFF}));
    EXPECT_EQ(decode_gx_palette(entry, gx_palette(2)).at(0), (Pixel{0x88, 0x11, 0xFF, 0xFF}));
}

TEST(GameCubePixels, CompressedBlocksMixInTwoWays) {
    // The top right block goes from red to black. The bottom left one has them reversed, and so a clear colour.
    const Bytes data = zeros_with(8, {0xF8, 0, 0, 0, 0x1B, 0, 0, 0, 0, 0, 0xF8, 0, 0x1B});
    const Image hardware = decode_gx(data, {GxFormat::cmpr, 8, 8});
    const Image desktop = decode_gx(data, {GxFormat::cmpr, 8, 8, {}, Mixing::thirds});
    EXPECT_EQ(pixel_of(hardware, 4, 0), (Pixel{255, 0, 0, 255}));
    EXPECT_EQ(pixel_of(hardware, 6, 0), (Pixel{159, 0, 0, 255}));
    EXPECT_EQ(pixel_of(desktop, 6, 0), (Pixel{170, 0, 0, 255}));
    EXPECT_EQ(pixel_of(hardware, 3, 4), (Pixel{127, 0, 0, 0}));
    EXPECT_EQ(pixel_of(desktop, 3, 4), (Pixel{0, 0, 0, 0}));
}

TEST(Dxt, OnlyDxt1HasAClearColour) {
    const Bytes colors{0, 0, 0, 0xF8, 0xE4};
    EXPECT_EQ(pixel_of(decode_dxt(zeros_with(0, colors), 4, 4, Dxt::dxt1), 3, 0), (Pixel{0, 0, 0, 0}));
    Bytes with_alpha = zeros_with(8, colors);
    with_alpha[1] = 0x70;
    EXPECT_EQ(pixel_of(decode_dxt(with_alpha, 4, 4, Dxt::dxt3), 3, 0), (Pixel{170, 0, 0, 0x77}));
}

TEST(GameCubePixels, RefusesWhatItCannotDecode) {
    EXPECT_TRUE(test::fails_with("need 64 bytes", [] { (void)decode_gx(Bytes(63), {GxFormat::i4, 9, 8}); }));
    EXPECT_TRUE(test::fails_with("limit", [] { (void)decode_gx(Bytes(63), {GxFormat::i4, 65535, 65535}); }));
    EXPECT_TRUE(test::fails_with("empty", [] { (void)decode_dxt(Bytes(8), 0, 4, Dxt::dxt1); }));
    EXPECT_TRUE(test::fails_with("format is 7", [] { (void)gx_format(7); }));
    EXPECT_TRUE(test::fails_with("format is 3", [] { (void)gx_palette(3); }));
}

} // namespace
} // namespace troupe::image

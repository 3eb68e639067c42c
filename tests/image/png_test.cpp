#include "image/image.hpp"

#include <gtest/gtest.h>

#include <random>

namespace troupe::image {
namespace {

TEST(Png, ReadsBackWhatEachWriterWrote) {
    std::mt19937 random(5);
    for (int round = 0; round < 30; ++round) {
        const auto side = [&] { return static_cast<std::uint32_t>(1 + random() % 20); };
        Image picture{"", side(), side()};
        for (std::size_t i = 0; i < std::size_t{4} * picture.width * picture.height; ++i) {
            picture.rgba.push_back(static_cast<std::uint8_t>(round % 2 == 0 && i % 4 == 3 ? 255 : random()));
        }
        for (const auto write : {write_png, write_quick_png, write_stored_png}) {
            const Image read = read_image(write(picture));
            ASSERT_EQ(read.width, picture.width);
            ASSERT_EQ(read.rgba, picture.rgba);
        }
    }
}

} // namespace
} // namespace troupe::image

#include "image/gamecube.hpp"
#include "image/tga.hpp"
#include "support/fuzz.hpp"

namespace troupe::fuzz {
namespace {

void require_whole(const std::optional<image::Image>& picture) {
    constexpr std::size_t most_written = 1U << 16U;
    if (!picture) {
        return;
    }
    require(picture->rgba.size() == std::size_t{4} * picture->width * picture->height, "every pixel is there");
    if (picture->rgba.size() <= most_written) {
        require(image::read_image(image::write_quick_png(*picture)).rgba == picture->rgba, "a PNG reads back equal");
    }
}

/// A PNG, JPEG or TGA file.
void picture(ByteView input) {
    const File file = as_file(input, "input.tga");
    static_cast<void>(image::is_tga(file));
    require_whole(accepted([&] { return image::read_picture(file); }));
}

/// A console's pixels, after a byte each for their format, their palette's format, their width and their height.
void pixels(ByteView input) {
    if (input.size() < 4) {
        return;
    }
    const ByteView data = input.subspan(4);
    require_whole(accepted([&] {
        const std::vector<image::Pixel> palette = image::decode_gx_palette(data, image::gx_palette(input[1] % 4U));
        return image::decode_gx(data, {image::gx_format(input[0] % 16U), input[2], input[3], palette});
    }));
    const image::Dxt format = input[0] % 2 == 0 ? image::Dxt::dxt1 : image::Dxt::dxt3;
    require_whole(accepted([&] { return image::decode_dxt(data, input[2], input[3], format); }));
}

} // namespace

std::vector<Target> targets() {
    return {{"picture", picture}, {"pixels", pixels}};
}

} // namespace troupe::fuzz

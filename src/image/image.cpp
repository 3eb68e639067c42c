#include "image/image.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "image/png.hpp"
#include "troupe/core/limits.hpp"

#include <stb_image.h>

#include <memory>

namespace troupe::image {

Image read_image(ByteView bytes) {
    if (as_text(bytes).starts_with("\x89PNG")) {
        return read_png(bytes);
    }
    // stb also reads rarer formats, whose decoders are less well proven against bad input.
    if (!as_text(bytes).starts_with("\xFF\xD8")) {
        fail("the picture is neither PNG nor JPEG");
    }
    const int size = narrow<int>(bytes.size(), "the picture's size");
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(bytes.data(), size, &width, &height, &channels) == 0) {
        fail("the picture's header is damaged");
    }
    const std::uint64_t area = static_cast<std::uint64_t>(width) * static_cast<std::uint64_t>(height);
    check_limit(area, limits::image_pixels, "pixels");

    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(bytes.data(), size, &width, &height, &channels, STBI_rgb_alpha), stbi_image_free);
    if (!pixels) {
        const char* reason = stbi_failure_reason();
        fail("the picture is damaged: {}", reason != nullptr ? reason : "its data is cut short");
    }
    return {.width = static_cast<std::uint32_t>(width),
            .height = static_cast<std::uint32_t>(height),
            .rgba = Bytes(pixels.get(), pixels.get() + area * 4)};
}

void require_pixels(const Image& image) {
    if (image.rgba.empty() || image.rgba.size() != std::uint64_t{image.width} * image.height * 4) {
        fail("a picture of {} × {} pixels can't be written from {} bytes", image.width, image.height,
             image.rgba.size());
    }
}

bool is_opaque(const Image& image) {
    std::uint8_t alpha = 255;
    for (std::size_t i = 3; i < image.rgba.size(); i += 4) {
        alpha &= image.rgba[i];
    }
    return alpha == 255;
}

} // namespace troupe::image

#include "image/tiles.hpp"

#include "core/fail.hpp"
#include "troupe/core/limits.hpp"

namespace troupe::image {

Image picture_to_fill(std::uint32_t width, std::uint32_t height, Tiling tiling, std::size_t available) {
    const std::uint64_t area = std::uint64_t{width} * height;
    if (area == 0) {
        fail("the picture is empty: it has {} × {} pixels", width, height);
    }
    check_limit(area, limits::image_pixels, "pixels");
    if (const std::uint64_t needed = tiling.size_of(width, height); needed > available) {
        fail("the picture is cut short: {} × {} pixels need {} bytes, but it has {}", width, height, needed, available);
    }
    return {"", width, height, Bytes(static_cast<std::size_t>(area) * sizeof(Pixel))};
}

} // namespace troupe::image

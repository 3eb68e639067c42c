#include "image/png.hpp"

#include "core/fail.hpp"
#include "troupe/core/limits.hpp"

#include <spng.h>

#include <cstring>
#include <memory>

namespace troupe::image {
namespace {

using PngContext = std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)>;

PngContext png_context(int flags) {
    PngContext context(spng_ctx_new(flags), spng_ctx_free);
    if (!context) {
        throw std::bad_alloc();
    }
    return context;
}

int append_png_bytes(spng_ctx* /*context*/, void* png, void* data, std::size_t size) noexcept try {
    auto& bytes = *static_cast<Bytes*>(png);
    bytes.insert(bytes.end(), static_cast<std::uint8_t*>(data), static_cast<std::uint8_t*>(data) + size);
    return 0;
} catch (const std::bad_alloc&) {
    return SPNG_IO_ERROR;
}

/// An `opaque` picture is written without its alpha.
Bytes encode_png(const Image& image, int compression_level, bool opaque) {
    require_pixels(image);
    spng_ihdr header{
        .width = image.width,
        .height = image.height,
        .bit_depth = 8,
        .color_type = static_cast<std::uint8_t>(opaque ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA)};
    Bytes png;
    png.reserve(image.rgba.size() + image.height + 1024);
    const PngContext context = png_context(SPNG_CTX_ENCODER);
    spng_set_png_stream(context.get(), append_png_bytes, &png);
    spng_set_ihdr(context.get(), &header);
    spng_set_option(context.get(), SPNG_IMG_COMPRESSION_LEVEL, compression_level);
    if (compression_level <= 1) {
        // A console's texture repeats a few colours exactly, and filters would only hide that from deflate.
        spng_set_option(context.get(), SPNG_FILTER_CHOICE, SPNG_DISABLE_FILTERING);
    }
    if (compression_level == 0) {
        // Nothing is searched, so zlib needn't clear large tables for each picture.
        spng_set_option(context.get(), SPNG_IMG_MEM_LEVEL, 5);
    }

    const std::size_t width = image.width;
    Bytes rgb(width * 3 + 1);
    int status =
        spng_encode_image(context.get(), nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE);
    for (const std::uint8_t* row = image.rgba.data(); status == 0; row += width * 4) {
        std::uint8_t* to = rgb.data();
        for (const std::uint8_t* from = row; opaque && from != row + width * 4; from += 4, to += 3) {
            std::memcpy(to, from, 4); // A whole word is quicker. The next pixel overwrites the alpha.
        }
        status = spng_encode_row(context.get(), opaque ? rgb.data() : row, width * (opaque ? 3 : 4));
    }
    if (status != SPNG_EOI) {
        fail("the picture can't be written as PNG: {}", spng_strerror(status));
    }
    return png;
}

} // namespace

Image read_png(ByteView bytes) {
    constexpr std::size_t metadata_bytes = 64U << 20U;
    constexpr std::uint64_t best_ratio = 1032; // Deflate can't pack more tightly.
    const PngContext context = png_context(0);
    spng_set_png_buffer(context.get(), bytes.data(), bytes.size());
    spng_set_chunk_limits(context.get(), metadata_bytes, metadata_bytes);
    // Some tools write wrong checksums, and viewers show their pictures all the same.
    spng_set_crc_action(context.get(), SPNG_CRC_USE, SPNG_CRC_USE);
    spng_ihdr header{};
    if (spng_get_ihdr(context.get(), &header) != 0) {
        fail("the picture's header is damaged");
    }
    const std::uint64_t area = std::uint64_t{header.width} * header.height;
    check_limit(area, limits::image_pixels, "pixels");
    if (area / 8 > bytes.size() * best_ratio) {
        fail("the picture is damaged: its data is cut short");
    }
    Image image{.width = header.width, .height = header.height, .rgba = Bytes(static_cast<std::size_t>(area) * 4)};
    const int status =
        spng_decode_image(context.get(), image.rgba.data(), image.rgba.size(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS);
    if (status != 0) {
        fail("the picture is damaged: {}", status == SPNG_IO_EOF ? "its data is cut short" : spng_strerror(status));
    }
    return image;
}

Bytes write_png(const Image& image) {
    return encode_png(image, 3, false);
}

Bytes write_quick_png(const Image& image) {
    return encode_png(image, 1, is_opaque(image));
}

Bytes write_stored_png(const Image& image) {
    return encode_png(image, 0, is_opaque(image));
}

} // namespace troupe::image

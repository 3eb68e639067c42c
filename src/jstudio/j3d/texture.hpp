#pragma once

#include "core/bytes/byte_reader.hpp"
#include "image/gamecube.hpp"
#include "scene/scene.hpp"

namespace troupe::jstudio::j3d {

inline constexpr std::size_t texture_header_size = 32;

/// In one texture, and in all those of one model. The console draws at most 1024 by 1024.
inline constexpr std::uint64_t most_texture_pixels = std::uint64_t{4096} * 4096;

/// A BTI file, or a texture of a model. It holds the full-size picture, still encoded.
struct Texture {
    std::string name;
    image::GxPicture picture;
    std::array<scene::Wrap, 2> wrap{};
    unsigned levels = 1; ///< With its mipmaps.
    Bytes data;
};

/// `in` stands at a header, from which the header's own offsets count.
[[nodiscard]] Texture read_texture(ByteReader in);

[[nodiscard]] inline Texture read_bti(ByteView bytes) {
    return read_texture(ByteReader(bytes, Endian::big));
}

[[nodiscard]] image::Image image_of(const Texture& texture);

} // namespace troupe::jstudio::j3d

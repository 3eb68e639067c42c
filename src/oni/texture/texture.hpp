#pragma once

#include "scene/scene.hpp"
#include "troupe/oni/instances.hpp"

namespace troupe::oni {

/// The original engine's limit on either side. The patched game takes more.
inline constexpr std::uint32_t largest_texture = 256;

/// In a glTF material's extras: the name of the texture that it reflects.
inline constexpr const char* environment_map_key = "troupe_environment_map";

struct MipLevel {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::size_t rows = 0; ///< Of pixels or, in DXT1, of blocks.
    std::size_t row_bytes = 0;
};

[[nodiscard]] bool has_known_format(const Instance& txmp);

/// The pictures that follow one another in a TXMP's pixels, largest first. Refuses a format that isn't known.
[[nodiscard]] std::vector<MipLevel> mip_levels(const Instance& txmp);
[[nodiscard]] std::size_t pixel_bytes(const Instance& txmp);

[[nodiscard]] image::Image read_texture(const Instance& txmp, std::size_t level = 0);

/// Whether its format has an alpha channel.
[[nodiscard]] bool has_alpha(const Instance& txmp);

/// What to change in a texture besides its picture.
struct TextureOptions {
    std::optional<std::int64_t> format;
    std::optional<bool> mipmaps;
};

/// A TXMP with mipmaps and no picture yet: DXT1 for an opaque image, or else 4 bits a channel.
[[nodiscard]] Instance new_texture(std::string name, const image::Image& image);

/// Replaces the picture and makes its mipmaps. If nothing would differ, the stored pixels stay as they are.
void write_texture(Instance& txmp, const image::Image& image, const TextureOptions& options);

/// With an environment map, alpha says how much the surface reflects. Programs drop it from an opaque material, so
/// a picture that has none takes it from the texture that it replaces.
void keep_reflectivity(const Instance& txmp, image::Image& image);

/// Makes the first instance of `file`, a TXMP, reflect the texture of this name.
void set_environment_map(InstanceFile& file, const std::string& name);

} // namespace troupe::oni

#pragma once

#include "image/image.hpp"
#include "troupe/core/file.hpp"

#include <array>

/// One texture, as a file: the Dreamcast's PVR, the GameCube's GVR, or a pack's PNG or DDS.
namespace troupe::sonic {

inline constexpr std::size_t most_textures = 4'096;              ///< In one archive.
inline constexpr std::uint64_t most_texture_pixels = 16U << 20U; ///< In one texture.
inline constexpr std::uint64_t most_archive_pixels = 1'024U << 20U;

enum class Console { dreamcast, gamecube };

/// Width and height.
using TextureSize = std::array<std::uint32_t, 2>;

/// A member of an archive or a pack. A material names it by its position.
struct Texture {
    std::string name; ///< Without an extension.
    File file;
    std::optional<std::uint32_t> global_index;
    std::optional<TextureSize> replaced_size; ///< Of the game's own texture, where this one is larger.
};

/// What a texture's header says.
struct TextureHeader {
    std::string_view extension; ///< `pvr`, `gvr`, `png` or `dds`, by its content.
    TextureSize size{};
    std::string format;
    bool has_mipmaps = false;
    bool can_decode = true;
};

[[nodiscard]] TextureHeader read_texture_header(const File& file);
[[nodiscard]] image::Image decode_texture(const File& file);

/// Refuses textures that have more pixels together than troupe decodes in one job. Damaged ones don't count.
void check_pixel_limit(std::span<const Texture> textures, std::uint64_t limit = most_archive_pixels);

/// A PVR or GVR file is a `PVRT` or `GVRT` chunk, perhaps after a chunk with its global index.
struct ConsoleTexture {
    Console console;
    std::optional<std::uint32_t> global_index;
    File chunk;
};

inline constexpr std::size_t chunk_header_bytes = 8;

/// Nothing for any other kind of file.
[[nodiscard]] std::optional<ConsoleTexture> read_console_texture(const File& file);
[[nodiscard]] File write_console_texture(const ConsoleTexture& texture, std::string path);

/// Any texture in a console's own format. One that has it already stays as it is.
[[nodiscard]] ConsoleTexture for_console(const File& file, Console console, bool mipmaps);

/// The chunk at an offset, with its tag and length. One that runs past the file's end is an Error.
[[nodiscard]] File chunk_at(const File& file, std::uint64_t offset);

[[nodiscard]] constexpr std::string_view texture_tag(Console console) {
    return console == Console::dreamcast ? "PVRT" : "GVRT";
}

/// Chunk lengths are little-endian on both consoles. This is the order of all other numbers.
[[nodiscard]] constexpr Endian byte_order(Console console) {
    return console == Console::dreamcast ? Endian::little : Endian::big;
}

} // namespace troupe::sonic

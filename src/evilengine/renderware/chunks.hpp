#pragma once

#include "core/bytes/byte_reader.hpp"

#include <optional>

/// RenderWare's files are trees of chunks: a type, a length and a version, little-endian on every platform.
namespace troupe::evilengine::renderware {

enum class Chunk : std::uint32_t {
    fields = 0x01, ///< RenderWare's "struct": its parent's own data.
    string = 0x02,
    extension = 0x03,
    texture = 0x06,
    material = 0x07,
    material_list = 0x08,
    frame_list = 0x0E,
    geometry = 0x0F,
    clump = 0x10,
    atomic = 0x14,
    native_texture = 0x15,
    texture_dictionary = 0x16,
    geometry_list = 0x1A,
    skin = 0x116,
    hierarchy = 0x11E,
    bin_mesh = 0x50E,
    native_data = 0x510,
};

inline constexpr std::size_t chunk_header_bytes = 12;

/// Moves past the next chunk of this type, and past any others before it. `what` names its content in messages.
[[nodiscard]] std::optional<ByteReader> next_chunk(ByteReader& parent, Chunk type, std::string_view what);

/// As `next_chunk`, but it must be there.
[[nodiscard]] ByteReader take_chunk(ByteReader& parent, Chunk type, std::string_view what);

/// As `next_chunk`, without moving.
[[nodiscard]] inline std::optional<ByteReader> find_chunk(ByteReader parent, Chunk type, std::string_view what) {
    return next_chunk(parent, type, what);
}

} // namespace troupe::evilengine::renderware

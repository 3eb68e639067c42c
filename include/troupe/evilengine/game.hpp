#pragma once

#include "troupe/core/bytes.hpp"

#include <string_view>

/// Heavy Iron's EvilEngine: JAW lip-sync, HIP/HOP archives and their sounds.
namespace troupe::evilengine {

enum class Game {
    unknown, ///< One of those after Battle for Bikini Bottom, which all give the same name in their archives.
    scooby,
    bfbb,
    tssm, ///< The SpongeBob Movie, or The Incredibles: their files can't be told apart.
    rotu,
    ratatouille,
};

enum class Platform { unknown, gamecube, xbox, ps2 };

/// The byte order of an asset's contents.
[[nodiscard]] constexpr Endian endian_of(Platform platform) {
    return platform == Platform::xbox || platform == Platform::ps2 ? Endian::little : Endian::big;
}

using AssetId = std::uint32_t;

/// The engine's hash of a name, which ignores letter case.
[[nodiscard]] constexpr AssetId asset_id(std::string_view name) {
    AssetId hash = 0;
    for (const char letter : name) {
        const auto byte = static_cast<std::uint8_t>(letter);
        hash = hash * 131 + ((byte & 0x60U) == 0x60U ? byte - 0x20U : byte);
    }
    return hash;
}

/// Bytes between records that aren't the usual padding. They mean nothing, but a lossless save keeps them.
struct Filler {
    std::uint32_t offset = 0;
    Bytes bytes;

    bool operator==(const Filler&) const = default;
};

} // namespace troupe::evilengine

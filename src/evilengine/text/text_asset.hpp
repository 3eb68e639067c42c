#pragma once

#include "troupe/evilengine/archive.hpp"

/// A `TEXT` asset is a count of bytes, those bytes, a NUL, and zeros up to a multiple of four.
namespace troupe::evilengine {

inline constexpr std::string_view text_type = "TEXT";

/// As far as both the count and the NUL allow, in the game's own encoding.
[[nodiscard]] std::string text_of(const Asset& asset, Endian endian);

/// The asset for words in the game's own encoding.
[[nodiscard]] Bytes text_asset_of(std::string_view words, Endian endian);

/// The asset for a file that a user made: plain text, or an extracted asset whose words were edited.
/// An asset that is right already stays as it is.
[[nodiscard]] Bytes text_asset_from(const File& file, Endian endian);

[[nodiscard]] Findings check_texts(const Archive& archive);

} // namespace troupe::evilengine

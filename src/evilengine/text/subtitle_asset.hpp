#pragma once

#include "troupe/core/bytes.hpp"

#include <string>

/// The `SUBT` asset of the later games, with the subtitles of a cutscene. The layout is from the engine's source.
namespace troupe::evilengine::texts {

inline constexpr std::string_view subtitle_type = "SUBT";

struct SubtitleLine {
    float start = 0; ///< In seconds.
    float stop = 0;
    std::string text; ///< Stored as in a `TEXT` asset.

    bool operator==(const SubtitleLine&) const = default;
};

struct SubtitleAsset {
    Bytes header; ///< Its ID, and the rest of an object's first eight bytes.
    std::vector<SubtitleLine> lines;

    bool operator==(const SubtitleAsset&) const = default;
};

[[nodiscard]] SubtitleAsset read_subtitle_asset(ByteView bytes, Endian endian);
[[nodiscard]] Bytes write_subtitle_asset(const SubtitleAsset& asset, Endian endian);

} // namespace troupe::evilengine::texts

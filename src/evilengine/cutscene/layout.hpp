#pragma once

#include "troupe/evilengine/archive.hpp"

/// Where a `CSN ` asset keeps its sound. No real one was available, so whatever is not as expected is an Error.
namespace troupe::evilengine {

inline constexpr std::string_view cutscene_type = "CSN ";

/// The part of a track that lies in one time chunk. Its offset counts from the start of the asset.
struct Slice {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;

    bool operator==(const Slice&) const = default;
};

struct TrackLayout {
    AssetId id = 0;
    std::string stored_name;
    std::string_view language; ///< Such as `FR`. Empty unless the cutscene has several.
    std::string_view side;     ///< `left` or `right`. Empty for a track that plays alone.
    std::vector<Slice> slices;
};

struct CutsceneLayout {
    double seconds = 0; ///< When the picture ends, and the sound with it.
    std::vector<TrackLayout> tracks;
};

[[nodiscard]] CutsceneLayout read_cutscene_layout(const Archive& archive, const Asset& asset);

} // namespace troupe::evilengine

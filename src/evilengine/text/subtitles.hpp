#pragma once

#include "troupe/evilengine/archive.hpp"

#include <map>

namespace troupe::evilengine {

/// What a talk box shows while a sound plays.
struct Subtitle {
    std::string speaker;   ///< Whose mouth moves: the sound tag's `speaker`, such as `pc`, or else the character.
    std::string character; ///< From the name plate that the text inserts, such as `patrick`.
    std::string words;

    bool operator==(const Subtitle&) const = default;
};

using Subtitles = std::map<AssetId, Subtitle>;

/// By sound ID, from the `TEXT` assets of all the archives. Where several texts name a sound, the first wins.
/// Damaged text is read as far as it goes, since nothing depends on it.
[[nodiscard]] Subtitles read_subtitles(std::span<const Archive* const> archives);

} // namespace troupe::evilengine

#pragma once

#include "disc/disc.hpp"

namespace troupe::disc {

/// New content for one of a disc's files. No two name the same.
struct Replacement {
    const Entry* entry;
    File content;
};

/// Bytes that the new image has in place of the old one's.
struct Overlay {
    std::uint64_t offset = 0; ///< In the new image.
    File content;
    Extent origin;        ///< The old image's version of a file; empty for a field of a table.
    bool is_kept = false; ///< The file has only moved.
};

/// A new image, as its differences from the old one. The rest is the old image from its base on, and then zeros.
struct Rebuild {
    std::uint64_t size = 0;
    std::vector<Overlay> overlays; ///< In order, and apart.
    std::size_t moved_files = 0;
};

/// Finds room for the new files, and changes as little as it can. A disc that would overflow is an Error.
[[nodiscard]] Rebuild plan_rebuild(const Disc& disc, std::span<const Replacement> replacements);

/// The new plain image, which reads from the old one on demand.
[[nodiscard]] File rebuilt_image(const Disc& disc, const Rebuild& rebuild);

/// The ranges of the new image that stay as they were. Each lies `disc.base` further on in the old one.
[[nodiscard]] std::vector<Extent> untouched_ranges(const Disc& disc, const Rebuild& rebuild);

} // namespace troupe::disc

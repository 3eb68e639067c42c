#pragma once

#include "troupe/core/file.hpp"

namespace troupe::disc {

/// Bytes of a new file that an old one has too.
struct Copy {
    std::uint64_t to = 0;   ///< In the new file.
    std::uint64_t from = 0; ///< In the old file.
    std::uint64_t size = 0;
};

/// What `fresh` has kept of `old`, wherever it has moved to, in the order of `fresh`. The search goes by content, so it
/// serves any archive that doesn't compress its members, whichever program wrote it. Neither file is held whole.
[[nodiscard]] std::vector<Copy> find_copies(const File& old, const File& fresh);

/// The same bytes as `fresh`, but only the new ones stay in memory. The rest is read from `old` on demand.
[[nodiscard]] File sharing_with(const File& old, const File& fresh);

} // namespace troupe::disc

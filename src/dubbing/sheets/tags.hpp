#pragma once

#include "troupe/core/finding.hpp"

namespace troupe::dubbing::sheets {

/// A tag that a translation must keep.
struct KeptTag {
    std::string key;       ///< The same for tags that mean the same.
    std::string written;   ///< With its braces.
    std::string_view loss; ///< What happens without it, to follow "so".
    Severity severity = Severity::warning;
};

enum class Keep { in_order, in_any_order, at_least_once };

/// The tags that were dropped, added or, where that matters, put in another order.
[[nodiscard]] Findings compare_tags(std::span<const KeptTag> original, std::span<const KeptTag> translation, Keep keep,
                                    const Place& place);

} // namespace troupe::dubbing::sheets

#pragma once

#include "evilengine/text/layout.hpp"

namespace troupe::evilengine::texts {

/// The tags that a translation dropped, added or put in another order, where that matters to the game.
[[nodiscard]] Findings check_tags(const Markup& original, const Markup& translation, const Inserts& inserts,
                                  const Place& place);

} // namespace troupe::evilengine::texts

#pragma once

#include "job/container.hpp"
#include "oni/level/patch.hpp"

#include <functional>

namespace troupe::oni {

/// A level, whose members are its named instances, each as a `.oni`.
extern const troupe::Container level_container;

/// The members for which `is_wanted` holds, by their place among the level's instances.
[[nodiscard]] std::vector<Member> members_of(const std::shared_ptr<const Archive>& level,
                                             const std::function<bool(std::size_t)>& is_wanted);

} // namespace troupe::oni

#pragma once

#include "job/container.hpp"
#include "oni/level/archive.hpp"

namespace troupe::oni {

/// A level, whose members are its named instances, each as a `.oni`.
extern const troupe::Container level_container;

[[nodiscard]] Member member_of(const std::shared_ptr<const Archive>& level, std::size_t index);

/// A level with these files in place of their namesakes. If none differs, it is the same level.
[[nodiscard]] InstanceFile level_with(const InstanceFile& level, std::span<const InstanceFile> members);

} // namespace troupe::oni

#pragma once

#include "troupe/core/file.hpp"

#include <functional>

namespace troupe {

/// Whether these bytes stand at `offset`.
[[nodiscard]] bool has_at(const File& file, std::uint64_t offset, std::string_view magic);

/// It reads both a block at a time. `before_block` may throw to stop that.
[[nodiscard]] bool have_same_bytes(
    const File& a, const File& b, const std::function<void()>& before_block = [] {});

} // namespace troupe

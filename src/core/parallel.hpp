#pragma once

#include <cstddef>
#include <functional>

namespace troupe {

/// Calls `work(i)` for every i below `count`, on `threads` threads or, for 0, on every core. After each,
/// `finished` gets the number done so far, from one thread at a time. An exception stops further calls, and
/// the one with the lowest i is rethrown, so the outcome doesn't depend on the threads.
void parallel_for(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& work,
                  const std::function<void(std::size_t)>& finished);

} // namespace troupe

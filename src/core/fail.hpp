#pragma once

#include "troupe/core/error.hpp"

#include <fmt/format.h>

#include <cstdint>
#include <limits>
#include <utility>

namespace troupe {

template <class... Args> [[noreturn]] void fail(fmt::format_string<Args...> cause, Args&&... args) {
    throw Error(fmt::format(cause, std::forward<Args>(args)...));
}

template <class... Args> [[noreturn]] void fail_usage(fmt::format_string<Args...> cause, Args&&... args) {
    throw UsageError(fmt::format(cause, std::forward<Args>(args)...));
}

/// `value` as the narrower integer that a format stores, or an Error that names `what`.
template <class To, class From> [[nodiscard]] To narrow(From value, std::string_view what) {
    if (!std::in_range<To>(value)) {
        fail("{} is {}, but the format holds only {} to {}", what, value, +std::numeric_limits<To>::min(),
             +std::numeric_limits<To>::max());
    }
    return static_cast<To>(value);
}

/// Refuses an amount past one of `limits.hpp`.
inline void check_limit(std::uint64_t amount, std::uint64_t limit, std::string_view what) {
    if (amount > limit) {
        fail("{} {} is past troupe's limit of {}", amount, what, limit);
    }
}

} // namespace troupe

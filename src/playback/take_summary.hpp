#pragma once

#include "troupe/core/take.hpp"

#include <limits>
#include <span>

/// What the terminal timeline, the plot and the CSV all need to say of a Take.
namespace troupe {

/// The least and greatest of the finite values.
struct ValueRange {
    float least = std::numeric_limits<float>::infinity();
    float most = -std::numeric_limits<float>::infinity();

    [[nodiscard]] bool empty() const { return least > most; }
    [[nodiscard]] bool varies() const { return least < most; }

    /// From 0 at `least` to 1 at `most`.
    [[nodiscard]] double fraction(float value) const {
        return varies() ? (double{value} - least) / (double{most} - least) : 0;
    }
};

[[nodiscard]] ValueRange range_of(std::span<const float> values);

/// The values that fall into one of `columns` equal parts: at least one, unless there are none.
[[nodiscard]] std::span<const float> column_of(std::span<const float> values, std::size_t column, std::size_t columns);

[[nodiscard]] double seconds_at(const Take& take, std::int64_t tick);

/// A round number of seconds that divides the Take into at most `marks` steps.
[[nodiscard]] double time_step(const Take& take, std::size_t marks);

/// `0 to 12.5 degrees`
[[nodiscard]] std::string describe_range(const Channel& channel);

/// The channels that never change, as a row for each object: `door`, and `open 1; scale.xyz 1, 1, 2`.
[[nodiscard]] std::vector<std::vector<std::string>> describe_unchanging(const Take& take);

/// `message 871: Hello`
[[nodiscard]] std::string describe_cue(const Cue& cue);

/// `43 ticks at 60 a second (0.72 s)`
[[nodiscard]] std::string describe_length(const Take& take);

} // namespace troupe

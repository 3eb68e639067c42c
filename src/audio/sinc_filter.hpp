#pragma once

#include "audio/resample.hpp"

#include <memory>
#include <vector>

namespace troupe::audio {

/// The low-pass filter that takes one channel from one rate to another: a sinc in a Kaiser window.
class SincFilter {
public:
    virtual ~SincFilter() = default;

    /// The last input that is not later than an output.
    [[nodiscard]] std::uint64_t input_at(std::uint64_t output) const { return output * inputs_ / outputs_; }

    /// How many inputs before that one the output needs.
    [[nodiscard]] std::size_t lead() const { return reach_ - 1; }

    /// Outputs are made in batches. This rounds up to at least one.
    [[nodiscard]] std::size_t whole_batches(std::size_t count) const;

    /// How many inputs `apply` may read.
    [[nodiscard]] std::size_t inputs_for(std::size_t count) const;

    /// Makes `count` outputs from the `first` on, which are both whole batches, at the start of `out`.
    /// `in` starts `lead()` before `input_at(first)`.
    virtual void apply(const float* in, std::uint64_t first, std::size_t count, std::vector<float>& out) const = 0;

protected:
    SincFilter(std::size_t inputs, std::size_t outputs, std::size_t reach, std::size_t batch)
        : inputs_(inputs), outputs_(outputs), reach_(reach), batch_(batch) {}

    std::size_t inputs_; ///< These last as long as `outputs_`.
    std::size_t outputs_;
    std::size_t reach_; ///< In inputs, to each side.
    std::size_t batch_;
};

/// The last few filters are kept, since a dub's takes nearly all need the same one.
[[nodiscard]] std::shared_ptr<const SincFilter> sinc_filter(std::uint32_t from, std::uint32_t to, Quality quality);

} // namespace troupe::audio

#include "audio/sinc_filter.hpp"

#include "audio/vector/kernels.hpp"
#include "core/bytes/bits.hpp"

#include <cmath>
#include <map>
#include <mutex>
#include <numbers>
#include <numeric>
#include <tuple>

namespace troupe::audio {
namespace {

/// sin(πx), by its series. The C library's last bit differs from one system to the next.
double sine_of_half_turns(double x) {
    const double whole = std::floor(x + 0.5);
    const double angle = (x - whole) * std::numbers::pi;
    double sum = 1;
    for (int n = 14; n > 0; n -= 2) {
        sum = 1 - angle * angle / (n * (n + 1)) * sum;
    }
    return static_cast<std::int64_t>(whole) % 2 == 0 ? angle * sum : -angle * sum;
}

/// The modified Bessel function I₀ of the root of `square`, which is at most about 100.
double bessel_of_root(double square) {
    double sum = 1;
    for (int n = 18; n > 0; --n) {
        sum = 1 + square / (4 * n * n) * sum;
    }
    return sum;
}

/// A filter that is flat up to `flat` of the lower rate's band, and `decibels` down from `stop` of it on.
/// The numbers are from Kaiser's formulas.
struct SincShape {
    SincShape(double ratio, double flat, double stop, double decibels)
        : band(std::min(ratio, 1.0)), cutoff(band * (flat + stop) / 2), beta(0.1102 * (decibels - 8.7)),
          reach(static_cast<std::size_t>(std::ceil((decibels - 7.95) / (14.36 * band * (stop - flat))))) {}

    /// One side of it, at `phases` points from each input to the next.
    [[nodiscard]] std::vector<float> sampled(std::size_t phases) const {
        std::vector<float> side(reach * phases, static_cast<float>(cutoff));
        const double scale = std::numbers::inv_pi / bessel_of_root(beta * beta);
        for (std::size_t i = 1; i < side.size(); ++i) {
            const double time = static_cast<double>(i) / static_cast<double>(phases);
            const double out = static_cast<double>(i) / static_cast<double>(side.size());
            const double window = bessel_of_root(beta * beta * (1 - out * out));
            side[i] = static_cast<float>(sine_of_half_turns(cutoff * time) / time * window * scale);
        }
        return side;
    }

    double band;
    double cutoff;
    double beta;
    std::size_t reach;
};

float tap_between(std::span<const float> side, std::uint64_t a, std::uint64_t b) {
    const std::uint64_t distance = std::max(a, b) - std::min(a, b);
    return distance < side.size() ? side[static_cast<std::size_t>(distance)] : 0;
}

/// For rates in a simple ratio, as all the usual ones are. The outputs' places between the inputs soon repeat, so each
/// place has its own taps. Neighbouring outputs fill the lanes, and are made for several periods at once.
class PeriodicFilter : public SincFilter {
public:
    PeriodicFilter(std::size_t inputs, std::size_t outputs, const SincShape& shape)
        : SincFilter(inputs, outputs, shape.reach, outputs * FilterRun::places),
          length_(length_of(inputs, outputs, shape)), taps_(round_up(outputs, lanes) / lanes * length_) {
        const std::size_t finest = std::gcd(inputs, outputs);
        const std::size_t phases = outputs / finest;
        const std::vector<float> side = shape.sampled(phases);
        for (std::size_t output = 0; output < outputs; ++output) {
            const std::size_t group = output / lanes;
            const std::uint64_t start = input_at(group * lanes);
            for (std::size_t i = 0; i < length_; ++i) {
                taps_[group * length_ + i][output % lanes] =
                    tap_between(side, (start + i) * phases, lead() * phases + output * (inputs / finest));
            }
        }
    }

    /// The taps that one group of lanes has.
    static std::uint64_t length_of(std::uint64_t inputs, std::uint64_t outputs, const SincShape& shape) {
        return 2 * shape.reach + (lanes - 1) * inputs / outputs + 1;
    }

    void apply(const float* in, std::uint64_t /*first*/, std::size_t count, std::vector<float>& out) const override {
        out.resize(count + lanes);
        const auto filter = kernels().filter;
        // A period's last group may run over into the next period, so it goes first.
        for (std::size_t group = taps_.size() / length_; group-- > 0;) {
            for (std::size_t output = group * lanes; output < count; output += batch_) {
                filter({std::span(taps_).subspan(group * length_, length_), in + input_at(output), inputs_,
                        out.data() + output, outputs_});
            }
        }
    }

private:
    std::size_t length_;
    std::vector<Lanes<float>> taps_;
};

/// For any other rates. An output's taps lie between those of two fixed places.
class InterpolatedFilter : public SincFilter {
public:
    InterpolatedFilter(std::size_t inputs, std::size_t outputs, const SincShape& shape)
        : SincFilter(inputs, outputs, shape.reach, 1), phases_(static_cast<std::size_t>(std::ceil(256 * shape.band))),
          length_(round_up(2 * reach_, lanes) / lanes), taps_((phases_ + 1) * length_) {
        const std::vector<float> side = shape.sampled(phases_);
        for (std::size_t phase = 0; phase <= phases_; ++phase) {
            for (std::size_t i = 0; i < length_ * lanes; ++i) {
                taps_[phase * length_ + i / lanes][i % lanes] =
                    tap_between(side, i * phases_, lead() * phases_ + phase);
            }
        }
    }

    void apply(const float* in, std::uint64_t first, std::size_t count, std::vector<float>& out) const override {
        out.resize(count);
        const auto filter = kernels().filter_between;
        const std::uint64_t start = first * inputs_ % outputs_;
        for (std::size_t i = 0; i < count; ++i) {
            const std::uint64_t time = (start + std::uint64_t{i} * inputs_) * phases_;
            const std::uint64_t place = time / outputs_;
            const float share = static_cast<float>(time % outputs_) / static_cast<float>(outputs_);
            out[i] = filter(std::span(taps_).subspan(place % phases_ * length_, length_), share, in + place / phases_);
        }
    }

private:
    std::size_t phases_;
    std::size_t length_;
    std::vector<Lanes<float>> taps_;
};

std::shared_ptr<const SincFilter> new_sinc_filter(std::uint32_t from, std::uint32_t to, Quality quality) {
    const double ratio = static_cast<double>(to) / from;
    const SincShape shape =
        quality == Quality::listening ? SincShape(ratio, 0.91, 1, 100) : SincShape(ratio, 0.83, 1.08, 70);
    const std::size_t inputs = from / std::gcd(from, to);
    const std::size_t outputs = to / std::gcd(from, to);

    // A short period is repeated until it fills the lanes.
    constexpr std::uint64_t most_taps = 1U << 19U;
    const std::size_t periods = outputs < 4 * lanes ? lanes / std::gcd(outputs, lanes) : 1;
    if (PeriodicFilter::length_of(inputs, outputs, shape) * outputs * periods <= most_taps) {
        return std::make_shared<PeriodicFilter>(inputs * periods, outputs * periods, shape);
    }
    return std::make_shared<InterpolatedFilter>(inputs, outputs, shape);
}

} // namespace

std::size_t SincFilter::whole_batches(std::size_t count) const {
    return round_up(std::max<std::size_t>(count, 1), batch_);
}

std::size_t SincFilter::inputs_for(std::size_t count) const {
    return static_cast<std::size_t>(input_at(count + lanes)) + 2 * reach_ + lanes + 1;
}

std::shared_ptr<const SincFilter> sinc_filter(std::uint32_t from, std::uint32_t to, Quality quality) {
    constexpr std::size_t most_kept = 8;
    static std::mutex making;
    static std::map<std::tuple<std::uint32_t, std::uint32_t, Quality>, std::shared_ptr<const SincFilter>> kept;
    const std::lock_guard lock(making);
    const std::tuple key(from, to, quality);
    if (!kept.contains(key)) {
        if (kept.size() == most_kept) {
            kept.clear();
        }
        kept.emplace(key, new_sinc_filter(from, to, quality));
    }
    return kept.at(key);
}

} // namespace troupe::audio

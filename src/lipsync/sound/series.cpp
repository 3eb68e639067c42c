#include "lipsync/sound/series.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace troupe::lipsync {

float quantile(Series values, double fraction) {
    if (values.empty()) {
        return 0;
    }
    const auto rank = static_cast<std::ptrdiff_t>(fraction * static_cast<double>(values.size()));
    const auto at = values.begin() + std::min<std::ptrdiff_t>(rank, std::ssize(values) - 1);
    std::nth_element(values.begin(), at, values.end());
    return *at;
}

float quantile(const Series& values, const Mask& mask, double fraction) {
    Series chosen;
    chosen.reserve(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (mask[i] != 0) {
            chosen.push_back(values[i]);
        }
    }
    return quantile(std::move(chosen), fraction);
}

Series standardised(Series values, const Mask& mask, float least_spread) {
    double count = 0;
    double sum = 0;
    double squares = 0;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double value = mask[i] != 0 ? values[i] : 0;
        count += mask[i];
        sum += value;
        squares += value * value;
    }
    const double mean = sum / std::max(count, 1.0);
    const double variance = squares / std::max(count, 1.0) - mean * mean;
    const double spread = std::sqrt(std::max(variance, double{least_spread} * least_spread));
    for (float& value : values) {
        value = static_cast<float>((value - mean) / spread);
    }
    return values;
}

Series gaussian_kernel(float sigma) {
    const float reach = std::ceil(3 * sigma);
    Series kernel(2 * static_cast<std::size_t>(reach) + 1);
    for (std::size_t i = 0; i < kernel.size(); ++i) {
        const float distance = (static_cast<float>(i) - reach) / sigma;
        kernel[i] = std::exp(-distance * distance / 2);
    }
    const float total = std::accumulate(kernel.begin(), kernel.end(), 0.0F);
    for (float& weight : kernel) {
        weight /= total;
    }
    return kernel;
}

Series smoothed(const Series& values, float sigma) {
    if (values.empty()) {
        return {};
    }
    const Series kernel = gaussian_kernel(sigma);
    const std::size_t reach = kernel.size() / 2;
    Series padded(reach, values.front());
    padded.insert(padded.end(), values.begin(), values.end());
    padded.insert(padded.end(), reach, values.back());
    Series result(values.size());
    for (std::size_t tap = 0; tap < kernel.size(); ++tap) {
        const float weight = kernel[tap];
        for (std::size_t i = 0; i < result.size(); ++i) {
            result[i] += weight * padded[i + tap];
        }
    }
    return result;
}

Mask widened(const Mask& mask, std::size_t frames) {
    Mask wide(mask.size());
    std::size_t filled = 0;
    for (std::size_t i = 0; i < mask.size(); ++i) {
        if (mask[i] != 0) {
            for (filled = std::max(filled, i - std::min(i, frames)); filled <= i + frames && filled < wide.size();) {
                wide[filled++] = 1;
            }
        }
    }
    return wide;
}

} // namespace troupe::lipsync

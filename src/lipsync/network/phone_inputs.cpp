#include "lipsync/network/phone_inputs.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace troupe::lipsync {

PhoneInputs::PhoneInputs(const Analysis& analysis) : spectrum_(analysis.spectrum) {
    // A line with this many frames of speech keeps half of its colour.
    constexpr double half_known = 40;
    const Mask speech = speech_frames(analysis, 25, 0);

    // The floor keeps digital silence about as far below the voice as a quiet room is.
    floor_ = std::max(quantile(power_between(spectrum_, 0, 8000), speech, 0.9) * 1e-6F, 1e-15F);

    std::array<double, band_count> sums{};
    double count = 0;
    for (std::size_t frame = 0; frame < speech.size(); ++frame) {
        if (speech[frame] != 0) {
            const Bands bands = logarithms(frame);
            std::transform(sums.begin(), sums.end(), bands.begin(), sums.begin(), std::plus<>());
            ++count;
        }
    }
    const double level = std::accumulate(sums.begin(), sums.end(), 0.0) / band_count / std::max(count, 1.0);
    kept_colour_ = static_cast<float>(half_known / (count + half_known));
    for (std::size_t band = 0; band < band_count; ++band) {
        average_[band] = static_cast<float>((sums[band] + half_known * level) / (count + half_known));
    }
}

Bands PhoneInputs::logarithms(std::size_t frame) const {
    Bands bands = spectrum_[frame];
    for (float& value : bands) {
        value = 0.4F * std::log(value + floor_);
    }
    return bands;
}

PhoneInputs::Frame PhoneInputs::at(std::ptrdiff_t frame) const {
    const Bands bands =
        logarithms(static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(frame, 0, std::ssize(spectrum_) - 1)));
    Frame inputs{};
    std::transform(bands.begin(), bands.end(), average_.begin(), inputs.begin(), std::minus<>());
    inputs.back() = kept_colour_;
    return inputs;
}

} // namespace troupe::lipsync

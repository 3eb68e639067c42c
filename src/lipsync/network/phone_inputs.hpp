#pragma once

#include "lipsync/sound/analysis.hpp"

namespace troupe::lipsync {

/// What the phone network sees of a line: its spectrum in logarithms, less the line's own average. That takes out
/// the microphone and the voice. One word has too few sounds to average, so a short line keeps more of its colour.
class PhoneInputs {
public:
    /// The bands, and then how much of its colour the line has kept, from 0 to 1.
    using Frame = std::array<float, band_count + 1>;

    /// The analysis must outlive this.
    explicit PhoneInputs(const Analysis& analysis);

    /// The first and last frames extend outwards, so the line must have one.
    [[nodiscard]] Frame at(std::ptrdiff_t frame) const;

private:
    [[nodiscard]] Bands logarithms(std::size_t frame) const;

    const Spectrum& spectrum_;
    float floor_ = 0;
    float kept_colour_ = 1;
    Bands average_{};
};

} // namespace troupe::lipsync

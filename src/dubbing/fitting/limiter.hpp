#pragma once

#include "dubbing/fitting/wave.hpp"

namespace troupe::dubbing {

/// Turns a wave up, and its peaks down. It sees the whole wave, so no peak gets through. Levels are in dB.
class Limiter {
public:
    struct Setting {
        double gain = 0;
        double release = 0;     ///< The seconds in which the gain comes back after a peak.
        double rise = 0;        ///< An estimate of what the wave's loudness gains by it.
        bool is_utmost = false; ///< More gain would crush the voice.
    };

    explicit Limiter(const Wave& wave);

    /// The gentlest setting that raises the loudness by `rise`, or else the utmost.
    [[nodiscard]] Setting setting_for(double rise) const;

    /// For the wave that it was made from.
    [[nodiscard]] Wave apply(Wave wave, const Setting& setting) const;

private:
    [[nodiscard]] std::vector<float> gains_at_edges(const Setting& setting) const;
    [[nodiscard]] double gated_power(std::span<const float> gains) const;
    [[nodiscard]] double rise_of(const Setting& setting) const;

    std::size_t block_;           ///< In samples. The gain runs in a straight line from one block's edge to the next.
    std::size_t step_;            ///< The blocks in a tenth of a second.
    std::vector<float> energies_; ///< Of each block.
    std::vector<float> room_;     ///< At each edge, the highest gain that the blocks on both sides allow.
    double power_ = 0;
    double voice_room_ = 0; ///< The gain at which the voice itself reaches the ceiling, and not just a click.
};

} // namespace troupe::dubbing

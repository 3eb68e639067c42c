#pragma once

#include "troupe/audio/pcm.hpp"

/// Voice to mouth opening. It knows no game.
namespace troupe::lipsync {

inline constexpr int frames_per_second = 60;

enum class Style {
    game,    ///< Follows loudness, as Heavy Iron's own curves do.
    natural, ///< Predicts how far a real jaw opens.
};

struct Settings {
    Style style = Style::game;
    float gain = 1; ///< Scales the opening.

    /// Frames quieter than this, in dB below full scale, keep the mouth shut.
    /// Without it, the gate sits just above the recording's own steady noise.
    std::optional<float> gate_db;
};

/// Mouth openings, floor(60 × seconds) of them: 0 is shut, 255 wide open.
using Curve = std::vector<std::uint8_t>;

/// Streams an audio file, so a long recording is never held whole.
[[nodiscard]] Curve mouth_curve(const File& recording, const Settings& settings = {});
[[nodiscard]] Curve mouth_curve(const audio::Pcm& sound, const Settings& settings = {});

} // namespace troupe::lipsync

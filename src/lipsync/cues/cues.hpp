#pragma once

#include "lipsync/phones.hpp"
#include "troupe/core/file.hpp"

#include <span>

/// Mouth shapes for drawn characters, as Rhubarb Lip Sync defines them.
namespace troupe::lipsync {

/// The shapes A to H, and X for rest, are named by these letters.
inline constexpr std::string_view shape_letters = "ABCDEFGHX";

/// The ones that a character may lack.
inline constexpr std::string_view extended_shapes = "GHX";

/// A shape that lasts until the next cue.
struct Cue {
    std::uint64_t start = 0; ///< In hundredths of a second.
    char shape = 'X';

    bool operator==(const Cue&) const = default;
};

/// There is always a cue that starts at 0, and neighbours differ.
struct Cues {
    std::vector<Cue> cues;
    std::uint64_t end = 0; ///< The sound's length in hundredths of a second, rounded down.
    char closing = 'X';    ///< The shape after the end.
};

struct CueSettings {
    std::string extended{extended_shapes}; ///< Those of the extended shapes that may be used.
    double fps = 60;                       ///< Every cue lasts for a frame at this rate, or longer.
    bool on_frames = false;                ///< Whether every cue also starts with such a frame.
    std::optional<float> gate_db;          ///< That of `Settings`.
};

/// For each frame, a position in `shape_letters`. Every shape is held for `hold` frames or more, if there are as many.
[[nodiscard]] std::vector<std::uint8_t> held_shapes(std::span<const Chances> phones, std::size_t hold = 0);

[[nodiscard]] Cues mouth_cues(const File& recording, const CueSettings& settings = {});

/// The letters in `text`, in capitals. Nothing if one of them is no extended shape.
[[nodiscard]] std::optional<std::string> parse_extended_shapes(std::string_view text);

} // namespace troupe::lipsync

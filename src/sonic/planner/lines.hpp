#pragma once

#include "troupe/sonic/cues.hpp"
#include "troupe/sonic/planner.hpp"

namespace troupe::sonic {

/// A voice file with the face that goes with it.
struct FaceLine {
    std::string name;
    std::optional<std::uint16_t> voice_id;
    std::uint32_t milliseconds = 0;
    Character character = Character::sonic;
    FacePlan plan;

    bool operator==(const FaceLine&) const = default;
};

/// The ID that the game gives a voice of this name: 400 for `0400.wav`.
[[nodiscard]] std::optional<std::uint16_t> voice_id_of(std::string_view path);

/// Rounded up, so that a cutscene never cuts the voice short.
[[nodiscard]] std::uint32_t milliseconds_of(const File& recording);

/// What a `set` or `steps` cue plays, as a line. The form that the cue lacks is planned from its recording.
/// Without one, the steps are those of the string's letters, and the string only resets the head.
[[nodiscard]] FaceLine line_of(const FaceCue& cue, const std::optional<File>& recording, const FaceTable& table);

/// A C header with the lines' strings, steps and lengths by voice ID, and the calls that play them.
[[nodiscard]] std::string lines_header(std::span<const FaceLine> lines);

/// What the game would make of each line's ID, length, string and steps.
[[nodiscard]] Findings check_lines(std::span<const FaceLine> lines, const FaceTable& table);

/// A row a line: for the terminal, and with the steps for a spreadsheet.
[[nodiscard]] std::string lines_table(std::span<const FaceLine> lines);
[[nodiscard]] std::string lines_csv(std::span<const FaceLine> lines);

} // namespace troupe::sonic

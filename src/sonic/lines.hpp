#pragma once

#include "troupe/core/finding.hpp"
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

/// A C header with the lines' strings, steps and lengths by voice ID, and the calls that play them.
[[nodiscard]] std::string lines_header(std::span<const FaceLine> lines);

/// What the game would make of each line's ID, length, string and steps.
[[nodiscard]] Findings check_lines(std::span<const FaceLine> lines, const FaceTable& table);

/// A row a line: for the terminal, and with the steps for a spreadsheet.
[[nodiscard]] std::string lines_table(std::span<const FaceLine> lines);
[[nodiscard]] std::string lines_csv(std::span<const FaceLine> lines);

} // namespace troupe::sonic

#pragma once

#include "core/text/names.hpp"
#include "troupe/sonic/cues.hpp"

namespace troupe::sonic {

inline constexpr auto calls = std::to_array<Named<Call>>({
    {Call::set, "set"},
    {Call::clear, "clear"},
    {Call::change, "change"},
    {Call::cancel, "cancel"},
    {Call::steps, "steps"},
});

/// The positions of the sheet's cues, in the order in which they are made.
[[nodiscard]] std::vector<std::size_t> cue_order(const CueSheet& sheet);

/// The poses of the channels that `play` made for `target`.
[[nodiscard]] std::vector<Pose> poses_in(const Take& take, std::string_view target);

/// The poses of one cue on its own, from its tick until the normal head is back or a short idle has passed.
[[nodiscard]] std::vector<Pose> play_alone(FaceCue cue, const FaceTable& table);

/// One character of a string that `check_string` would remark on.
struct LetterFault {
    std::size_t position = 0; ///< In code points, from 1.
    Severity severity = Severity::error;
    std::string code;
};

/// Every such character, where `check_string` reports each kind once.
[[nodiscard]] std::vector<LetterFault> letter_faults(std::string_view string, Character character,
                                                     const FaceTable& table);

[[nodiscard]] Findings check_steps(std::span<const Step> steps, Character character);
[[nodiscard]] Findings check_table(const FaceTable& table);

/// Whether a motion with this many expressions has all that the string needs.
[[nodiscard]] Findings check_keys(std::string_view string, std::size_t expressions, const FaceTable& table);

/// Warns if a face of `ticks` stops well before the speech does, or runs on well after the recording.
[[nodiscard]] Findings check_length(std::int64_t ticks, std::int64_t speech_ticks, std::int64_t voice_ticks);

} // namespace troupe::sonic

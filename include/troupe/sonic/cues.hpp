#pragma once

#include "troupe/core/finding.hpp"
#include "troupe/core/take.hpp"
#include "troupe/sonic/face.hpp"

namespace troupe::sonic {

enum class Call {
    set,    ///< `EV_SetFace`
    clear,  ///< `EV_ClrFace`
    change, ///< `PFaceChange`
    cancel, ///< `PFaceCancel`
    steps,  ///< A mod's own steps.
};

/// One call, made just before its tick runs.
struct FaceCue {
    std::uint32_t tick = 0;
    Character character = Character::sonic;
    Call call = Call::set;
    std::string string;        ///< For `set`.
    std::size_t animation = 0; ///< For `change`.
    Steps steps;               ///< For `steps`.
    std::string voice;         ///< A recording that starts on the same tick, as a path from the sheet's folder.

    bool operator==(const FaceCue&) const = default;
};

/// Timed calls for any number of characters, who share one `rand()` as they do in the game.
struct CueSheet {
    int rate = event_rate;
    std::uint32_t seed = 1;

    /// Without it, playback lasts until every normal head is back, or for a short idle if one never returns.
    std::optional<std::uint32_t> ticks;

    std::vector<FaceCue> cues; ///< Those of one tick are made in this order.

    bool operator==(const CueSheet&) const = default;
};

/// The channels `from`, `to`, `weight` and `event_head` of each character, as `sonic/from`.
/// `with_state` adds `mouth`, the task's `mode`, and `facewk`'s `old`, `new`, `nbFrame` and `frame`.
[[nodiscard]] Take play(const CueSheet& sheet, const FaceTable& table = stock_table(), bool with_state = false);

[[nodiscard]] Findings check(const CueSheet& sheet, const FaceTable& table = stock_table());

[[nodiscard]] Findings check_string(std::string_view string, Character character = Character::sonic,
                                    const FaceTable& table = stock_table());

/// How long a string plays before it stops or idles. Characters that read past the table end the count.
[[nodiscard]] std::int64_t string_ticks(std::string_view string, const FaceTable& table = stock_table());

} // namespace troupe::sonic

#pragma once

#include "dub_data.hpp"

namespace sadx {

/// A moment of a step. Time is in hundredths of a tick, so that a mouth can follow a clock.
struct Blend {
    uint8_t from = 0;
    uint8_t to = 0;
    int16_t length = 100;
    int16_t elapsed = 0;
};

struct Choice {
    enum { stock, dub, end } what; ///< After `end` the script's face shows too.
    Blend blend{};
};

/// One voice as it plays, and the rules for when its face shows instead of the script's. It touches nothing.
class Line {
public:
    Line() = default;
    explicit Line(const Voice& voice) : voice_(&voice) {}

    void stop() { has_stopped_ = true; }
    [[nodiscard]] bool has_stopped() const { return has_stopped_; }
    [[nodiscard]] bool is_over(uint32_t milliseconds) const;

    /// What shows on this tick. `letter` is the script's, and `string_goes_on` whether more letters may follow it.
    [[nodiscard]] Choice choose(uint32_t milliseconds, char letter, bool string_goes_on);

private:
    /// False once the line has stopped or run out of steps.
    [[nodiscard]] bool find_blend(uint32_t milliseconds, Blend& blend) const;

    const Voice* voice_ = nullptr;
    Mood script_mood_ = Mood::any; ///< That of the script's last speech letter.
    bool has_stopped_ = false;
};

} // namespace sadx

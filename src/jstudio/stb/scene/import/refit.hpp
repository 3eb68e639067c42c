#pragma once

#include "jstudio/player/performance.hpp"
#include "jstudio/stb/curve.hpp"

#include <set>

namespace troupe::jstudio {

/// The values that one property should have.
struct Wanted {
    std::uint8_t property = 0;
    std::vector<std::vector<double>> components; ///< Each has a value a tick, from tick 1.
    double tolerance = 0;                        ///< For each component.
    bool is_forced = false;                      ///< It is written even if playback has these values already.
};

/// Rewrites objects of a scene so that they play other values. No other object changes, nor any curve that it uses.
class Refitter {
public:
    /// `performance` is that of `base`, with `frames` for every wanted tick. With `continues`, a shot that holds
    /// goes on as its old curves do, for a player who reads for longer than the performance did.
    Refitter(const Stb& base, Game game, const Performance& performance, bool continues)
        : base_(base), game_(game), performance_(performance), continues_(continues), curves_(base), result_(base) {}

    /// Returns whether anything had to change. `cuts` are more frames on which a shot begins.
    bool refit(std::size_t block, std::vector<Wanted> wanted, const std::set<std::uint64_t>& cuts);

    /// The new curves take the places of those that they made idle.
    [[nodiscard]] Stb finish();

    [[nodiscard]] std::size_t keys() const;

private:
    struct Shot {
        std::uint64_t frame = 0;
        std::size_t start = 0; ///< The tick at which its curves have age 0.
        std::size_t last = 0;
    };

    [[nodiscard]] bool differs(std::size_t block, const Wanted& wanted) const;
    [[nodiscard]] std::uint64_t frames_needed(const Wanted& wanted) const;
    [[nodiscard]] std::vector<Shot> shots_of(std::set<std::uint64_t> frames, std::uint64_t length,
                                             std::size_t ticks) const;
    [[nodiscard]] std::optional<std::size_t> old_curve(const std::vector<Command>& commands, std::size_t slot) const;
    [[nodiscard]] std::uint32_t curve_for(const Shot& shot, const std::vector<double>& ticks,
                                          std::optional<std::size_t> old, double tolerance);
    [[nodiscard]] Paragraph paragraph_for(const Shot& shot, const Wanted& wanted, const std::vector<Command>& old);

    const Stb& base_;
    Game game_;
    const Performance& performance_;
    bool continues_;
    Curves curves_;
    Stb result_;
    std::vector<Curve> added_;
};

} // namespace troupe::jstudio

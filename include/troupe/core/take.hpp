#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace troupe {

/// One value a tick, in the game's own units. NaN stands for a tick on which it has none.
struct Channel {
    std::string name; ///< `object/property`
    std::string unit;
    bool discrete = false; ///< Its values name things, so nothing lies between two of them.
    std::vector<float> values;
};

using CueValue =
    std::variant<std::monostate, std::int64_t, float, std::string, std::vector<std::int64_t>, std::vector<std::string>>;

/// Something that happens on one tick.
struct Cue {
    std::int64_t tick = 0;
    std::string target;
    std::string kind;
    CueValue value;
    std::string text; ///< What it means to a person, where that is known: a message's words, a clip's name.
};

/// What the engine would show. Every channel has `ticks` values, and the cues are in tick order.
struct Take {
    int rate = 60; ///< Ticks a second.
    std::int64_t first_tick = 0;
    std::size_t ticks = 0;
    std::vector<Channel> channels;
    std::vector<Cue> cues;

    /// Throws an Error that suggests the nearest names if there is no such channel.
    [[nodiscard]] const Channel& channel(std::string_view name) const;
};

/// The `troupe.take/1` document.
[[nodiscard]] std::string take_json(const Take& take);

/// A row a tick: the tick, its time, every channel, and the cues if there are any.
[[nodiscard]] std::string take_csv(const Take& take);

/// A plot with a lane for each channel that moves, and one for the cues.
[[nodiscard]] std::string take_svg(const Take& take);

/// A timeline of block characters, `columns` wide.
[[nodiscard]] std::string take_timeline(const Take& take, std::size_t columns = 100);

} // namespace troupe

#pragma once

#include "jstudio/stb/properties.hpp"

#include <functional>

namespace troupe::jstudio {

/// A value's slot is its property's number. A light's direction, which is derived, follows the last of those.
inline constexpr std::size_t direction_slot = property::count;
inline constexpr std::size_t slot_count = direction_slot + 3;

/// The ticks that a text box stays open, unless the Setting says otherwise.
inline constexpr std::uint32_t usual_hold = 120;

/// A paragraph that was carried out, or a suspend command. It borrows the scene.
struct Event {
    std::size_t tick = 0;
    std::uint64_t frame = 0; ///< The sum of the object's waits, which leaves out held ticks.
    std::size_t block = 0;
    std::size_t command = 0;
    const Paragraph* paragraph = nullptr; ///< Null for a suspend.
    std::optional<float> fired;           ///< The value with which a Wind Waker fade fires, at an update.

    /// The number of the property that it sets, or 0.
    [[nodiscard]] std::uint32_t property() const;
    [[nodiscard]] bool is_data() const { return paragraph != nullptr && property() == 0; }
};

/// One value of one object. Tick 1 comes first.
struct Lane {
    std::size_t block = 0;
    std::size_t slot = 0;
    std::vector<float> values;
};

/// A scene played to its end, before it is put in the terms of a Take.
struct Performance {
    std::size_t ticks = 0;
    std::vector<Event> events;
    std::vector<Lane> lanes;
    std::vector<float> holds;           ///< The control's counter as each tick ends, before a text box closes.
    std::vector<std::size_t> frames{0}; ///< By tick, from 0: how many ticks so far were not held.
    Findings findings;

    /// Null if the object lacks the value.
    [[nodiscard]] const std::vector<float>* lane(std::size_t block, std::size_t slot) const;

    /// The tick in which the commands of a frame run, or 0 for the opening ones, whose curves show age 1 in tick 1.
    [[nodiscard]] std::size_t tick_of(std::uint64_t frame) const;
};

enum class Recording { events, everything };

/// Every object plays. With `has_lanes`, only the values of the blocks that it accepts are kept.
[[nodiscard]] Performance perform(const Stb& stb, const Setting& setting, Recording recording,
                                  const std::function<bool(std::size_t)>& has_lanes = {});

/// As the public `play`, for a scene that has too many values to keep them all.
[[nodiscard]] Playback play(const Stb& stb, const Setting& setting, const std::function<bool(std::size_t)>& has_lanes);

/// The frames after the first on which an object starts anew to drive one of the slots from `first` to `last`.
[[nodiscard]] std::vector<std::uint64_t> restarts(const Performance& performance, std::size_t block, std::size_t first,
                                                  std::size_t last);

/// The ticks on which a camera's curves jump to another shot, with no command to say so.
[[nodiscard]] std::vector<std::size_t> jumps_in_curves(const Performance& performance, std::size_t camera);

/// The ticks on which a camera begins a new shot, in either way.
[[nodiscard]] std::vector<std::size_t> cuts_of(const Performance& performance, std::size_t camera);

} // namespace troupe::jstudio

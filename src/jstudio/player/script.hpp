#pragma once

#include "jstudio/player/performance.hpp"

namespace troupe::jstudio {

/// Puts a performance's events into words.
class Script {
public:
    Script(const Stb& stb, const Setting& setting, const Performance& performance)
        : stb_(stb), setting_(setting), events_(performance.events), game_(game_of(stb, setting)) {}

    /// What the event means. Empty if it only sets a value, or a neighbour's words cover it.
    [[nodiscard]] std::string describe(std::size_t event) const;

    /// The cue of an event that acts at once.
    [[nodiscard]] std::optional<Cue> cue(std::size_t event) const;

private:
    /// The nearest event of the same object and tick, after or before this one, that sets a property; 0 for data.
    [[nodiscard]] const Event* neighbour(std::size_t event, std::uint32_t property, bool after) const;

    [[nodiscard]] std::string describe_message(std::uint32_t reference) const;
    [[nodiscard]] std::string describe_sound(std::size_t event) const;
    [[nodiscard]] std::string describe_creature(std::size_t event) const;
    [[nodiscard]] std::string describe_effect(std::size_t event) const;
    [[nodiscard]] std::string describe_actor(const Event& event) const;
    [[nodiscard]] std::string file_name(std::int64_t position) const;

    const Stb& stb_;
    const Setting& setting_;
    const std::vector<Event>& events_;
    Game game_;
};

/// The cues of all the events, in order.
[[nodiscard]] std::vector<Cue> cues_of(const Stb& stb, const Setting& setting, const Performance& performance);

/// What kind of thing an object is in its game: `creature`, `effect`, `camera`.
[[nodiscard]] std::string_view role_name(const Object& object, Game game);

} // namespace troupe::jstudio

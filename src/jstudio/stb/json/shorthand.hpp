#pragma once

#include "core/json/json_view.hpp"
#include "troupe/jstudio/play.hpp"

#include <map>

namespace troupe::jstudio {

/// The JSON keys that say what an actor's `shape`, `animation` and data mean in its game: `"clip": "wave.bck"`.
class Shorthand {
public:
    static constexpr std::array<std::string_view, 6> keys{"clip", "motion", "command", "placement", "effect", "model"};

    struct Entry {
        std::string key;
        Json value;
        std::size_t paragraphs = 1; ///< How many it stands for.
    };

    Shorthand(Game game, Setting setting);

    /// The shorthand for the paragraphs that `run` opens with, if one gives exactly those back.
    [[nodiscard]] std::optional<Entry> write(const Object& object, std::span<const Paragraph> run) const;

    /// One of `keys`, as paragraphs.
    [[nodiscard]] std::vector<Paragraph> read(const Object& object, std::string_view key, JsonView value) const;

private:
    [[nodiscard]] std::optional<Entry> propose(const Object& object, std::span<const Paragraph> run) const;
    [[nodiscard]] std::optional<Entry> propose_command(const Object& object, std::span<const Paragraph> run) const;
    [[nodiscard]] std::size_t position_of(JsonView file) const;
    [[nodiscard]] Json file_json(std::int64_t position) const;

    Game game_;
    Setting setting_;
    std::map<std::string, std::size_t> positions_; ///< By name, in lower case.
};

} // namespace troupe::jstudio

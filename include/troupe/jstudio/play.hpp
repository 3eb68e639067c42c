#pragma once

#include "troupe/core/finding.hpp"
#include "troupe/core/limits.hpp"
#include "troupe/core/take.hpp"
#include "troupe/jstudio/archive.hpp"
#include "troupe/jstudio/bmg.hpp"
#include "troupe/jstudio/stb.hpp"

/// Playing and checking a cutscene.
namespace troupe::jstudio {

enum class Game : std::uint8_t { wind_waker, pikmin2, twilight_princess };

/// The oldest game that accepts the file's version.
[[nodiscard]] Game game_of(const Stb& stb);

/// An entry of the scene's archive.
struct Resource {
    std::string name;
    std::uint16_t id = 0;
    std::uint16_t frames = 0; ///< A clip's length, if it is known.
};

[[nodiscard]] std::vector<Resource> resources_of(const Rarc& rarc);

/// What the game brings to a scene. Whatever is left out is neither described nor checked.
struct Setting {
    std::optional<Game> game;     ///< By default, `game_of` the scene.
    std::optional<Origin> origin; ///< By default, a Twilight Princess scene's own.
    std::optional<std::vector<Resource>> resources;
    const Bmg* messages = nullptr;

    /// The ticks after which a text box closes. By default 120, or time to read its words if they are known.
    std::optional<std::uint32_t> hold;

    float clip_frames = 0; ///< The length of a clip that isn't among the resources, for `animation_frame`.
    std::size_t max_ticks = limits::cutscene_ticks;
};

struct Playback {
    Take take;
    Findings findings; ///< Why it stopped early, or why its values can't be trusted.
};

/// What JStudio hands to the game on each tick, to the bit. Every object plays, even one that the game would drop.
[[nodiscard]] Playback play(const Stb& stb, const Setting& setting = {});

[[nodiscard]] Findings check(const Stb& stb, const Setting& setting = {});

/// A curve's value. Curves are numbered through all the scene's tables; one that isn't there is an Error.
[[nodiscard]] double evaluate(const Stb& stb, std::size_t curve, double seconds);

} // namespace troupe::jstudio

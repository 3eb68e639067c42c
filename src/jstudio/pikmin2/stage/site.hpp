#pragma once

#include "jstudio/pikmin2/demos.hpp"
#include "jstudio/pikmin2/stage/courses.hpp"
#include "jstudio/pikmin2/stage/game_folder.hpp"
#include "jstudio/pikmin2/stage/ground.hpp"

namespace troupe::jstudio::pikmin2 {

/// What the user says about where a scene plays.
struct SiteChoice {
    std::string folder;              ///< The scene's name, as its path gives it.
    std::optional<std::string> demo; ///< A map, a folder or FOLDER/MAP.
    std::optional<Origin> origin;
    std::optional<File> demos;        ///< A list to use in place of the game's.
    const Package* archive = nullptr; ///< To recognise a copy whose folder has another name.
};

/// Where a scene plays, and what stands there already.
struct Site {
    std::string folder;            ///< The scene's name in the game.
    std::string map;               ///< A course or a cave's room. Empty if there is none.
    std::vector<std::string> maps; ///< Those that it could be shown on.
    std::string archive;           ///< The one with the map's models.
    Ground ground;
    Origin origin;
    std::string stand_in; ///< What the origin stands for, if the game chooses it as it runs.
    std::string anchor;   ///< The creature at the origin then: a species, as `orima` or `onyon_R`.

    std::map<std::string, Origin> landmarks; ///< The ship, Onions and pod, by their names without the `*`.
    std::array<Origin, 2> captains;
    Findings findings;
};

/// One that the game lacks is an Error.
[[nodiscard]] Course course_named(GameFolder& game, const std::string& name);

/// Whatever is missing or damaged is a finding. A map that doesn't exist is an Error.
[[nodiscard]] Site find_site(GameFolder& game, const SiteChoice& choice);

} // namespace troupe::jstudio::pikmin2

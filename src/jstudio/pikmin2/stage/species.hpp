#pragma once

#include "jstudio/pikmin2/stage/acting.hpp"

namespace troupe::jstudio::pikmin2 {

/// The files behind a creature's name.
struct Species {
    std::string_view name;
    std::string_view title;   ///< For a person.
    std::string_view archive; ///< Below `user/Kando`. Its list of motions is in `texts.szs` beside it.
    std::string_view model;
    std::size_t joints; ///< In the game's own model.
    Body body = Body::walker;
    float scale = 1;
    std::string_view motion_list = "animmgr.txt";
    std::optional<std::array<float, 3>> body_color = {}; ///< The Onions are one model.
    std::string_view once_paid = {};                     ///< What it turns into when the debt is paid.

    [[nodiscard]] std::string archive_path() const { return "user/Kando/" + std::string(archive); }
    [[nodiscard]] bool is_small() const { return archive == "piki/pikis.szs"; } ///< A captain or a Pikmin.
};

[[nodiscard]] const Species* find_species(std::string_view name);

/// What an actor's name, without its `*`, usually means in a scene's folder. Null if it has no model. A `target`
/// is the `anchor`, if that is a hole or a geyser.
[[nodiscard]] const Species* species_for(std::string_view actor, std::string_view folder, std::string_view anchor = {});

} // namespace troupe::jstudio::pikmin2

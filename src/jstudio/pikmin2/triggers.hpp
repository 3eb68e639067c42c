#pragma once

#include "jstudio/pikmin2/demos.hpp"
#include "jstudio/pikmin2/stage/courses.hpp"

#include <functional>

/// An entry of `demos.txt` doesn't play by itself. The game's program asks for scenes by fixed names, and takes the
/// first entry whose folder starts with that name.
namespace troupe::jstudio::pikmin2 {

struct NewScene {
    std::string name;
    std::optional<std::string> trigger; ///< The folder of the scene to take over, or enough of its start.
    std::optional<std::string> map;
    std::optional<Origin> origin;
};

struct AddedScene {
    std::string folder;
    std::string trigger;           ///< Empty if it takes over none.
    std::vector<std::string> maps; ///< One for each entry.
    Findings findings;
};

/// Adds the scene's entries, or replaces those that it has. `find_course` throws an Error if there is no such course.
[[nodiscard]] AddedScene add_scene(DemoList& list, const NewScene& scene,
                                   const std::function<Course(const std::string&)>& find_course);

} // namespace troupe::jstudio::pikmin2

#pragma once

#include "core/json/json.hpp"
#include "troupe/jstudio/play.hpp"

namespace troupe::jstudio::verbs {

/// The same facts for a person and for a program.
struct Description {
    std::string text;
    Json json = Json::object();
};

/// A scene's cast, and what happens on each frame.
[[nodiscard]] Description script_of(const Stb& stb, Setting setting);

} // namespace troupe::jstudio::verbs

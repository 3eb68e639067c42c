#pragma once

#include "jstudio/verbs/info/info_script.hpp"

namespace troupe::jstudio::verbs {

/// Where a scene's steps and curves fall in playback, with pointers into its JSON form: what an editor has to know.
[[nodiscard]] Description timeline_of(const Stb& stb, const Setting& setting);

} // namespace troupe::jstudio::verbs

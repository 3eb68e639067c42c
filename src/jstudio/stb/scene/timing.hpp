#pragma once

#include "jstudio/stb/scene/import/footage.hpp"

#include <map>

/// When things happen. An export shows that in timeline markers, but an import changes only how things move.
namespace troupe::jstudio {

/// By tick: `cut`, `hold`, `release` and `message N`.
[[nodiscard]] std::multimap<std::size_t, std::string> markers_of(const Stb& stb, const Performance& performance);

/// Says where the footage's timing differs from that of the scene it was exported from.
[[nodiscard]] Findings check_timing(const Footage& footage, const Stb& stb, const Performance& performance);

/// Says if the add-on's frame range leaves keys out.
[[nodiscard]] Findings check_range(const Footage& footage);

} // namespace troupe::jstudio

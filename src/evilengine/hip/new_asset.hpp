#pragma once

#include "troupe/evilengine/game.hpp"

#include <string>

namespace troupe::evilengine {

/// An asset's new data. The type and the name count only if the archive lacks the asset.
struct NewAsset {
    AssetId id = 0;
    std::string_view type;
    std::string name;
    Bytes data;
};

} // namespace troupe::evilengine

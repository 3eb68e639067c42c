#pragma once

#include "core/json/json_view.hpp"
#include "evilengine/contents.hpp"

namespace troupe::evilengine {

/// The game, platform, date, assets, layers and sounds, as `info` and the JSON form share them.
[[nodiscard]] Json listing_json(const Contents& contents);

/// The `troupe.hip/1` document: a listing for version control, with every JAW table in full.
[[nodiscard]] Json to_json(const Contents& contents);

/// The tables of that document, which are all of it that can be applied to an archive.
[[nodiscard]] std::vector<TableAsset> tables_from_json(JsonView json, AssetNames& names);

} // namespace troupe::evilengine

#pragma once

#include "core/json/json_view.hpp"
#include "evilengine/hip/asset_names.hpp"
#include "troupe/evilengine/jaw.hpp"

namespace troupe::evilengine {

/// The `troupe.jaw/1` document. `names` labels the curves.
[[nodiscard]] Json to_json(const JawTable& table, const AssetNames& names = {});

/// Adds the curves' labels to `names`.
[[nodiscard]] JawTable jaw_from_json(JsonView json, AssetNames& names);

} // namespace troupe::evilengine

#pragma once

#include "core/json/json_view.hpp"
#include "troupe/oni/instances.hpp"

namespace troupe::oni {

/// The formats' names, which are also those of their JSON schemas.
inline constexpr std::string_view oni_format = "oni";
inline constexpr std::string_view level_format = "oni-level";
inline constexpr std::string_view xml_format = "oni-xml";
inline constexpr std::string_view collada_format = "collada";
inline constexpr std::string_view package_format = "oni-mod";

/// `troupe.oni/1` or `troupe.oni-level/1`, from which every byte can be had again.
[[nodiscard]] Json to_json(const InstanceFile& file);
[[nodiscard]] InstanceFile instances_from_json(JsonView json);

} // namespace troupe::oni

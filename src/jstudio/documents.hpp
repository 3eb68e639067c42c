#pragma once

#include "core/json/json_view.hpp"
#include "troupe/jstudio/play.hpp"

/// The JSON forms `troupe.stb/1` and `troupe.bmg/1`. docs/formats/jstudio.md and schemas/ describe them.
namespace troupe::jstudio {

/// `files` lists the scene's archive, as `resources_in` reads it, so that clips can go by name. It may be null.
[[nodiscard]] Json to_json(const Stb& stb, const Json& files = {});

/// Files are named among the setting's resources, or else among those that the document lists.
/// The setting's game gives the version to a document that has none.
[[nodiscard]] Stb stb_from_json(JsonView json, const Setting& setting = {});

/// Reads a list of file names, or of objects with a `name`.
[[nodiscard]] std::vector<Resource> resources_in(JsonView files);

/// Whether a document of a listing is a scene, and not a text.
[[nodiscard]] inline bool is_scene(JsonView document) {
    return document["schema"].as<std::string>().starts_with("troupe.stb/");
}

[[nodiscard]] Json to_json(const Bmg& bmg);

/// `assumed` counts if neither the file nor the document says how the text is stored.
[[nodiscard]] Bmg bmg_from_json(JsonView json, Encoding assumed = Encoding::unspecified);

} // namespace troupe::jstudio

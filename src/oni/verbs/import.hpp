#pragma once

#include "oni/level/library.hpp"
#include "oni/texture/texture.hpp"

namespace troupe::oni::verbs {

/// The assets that a glTF file or a picture gives, on the basis of their namesakes in `base`.
[[nodiscard]] std::vector<Asset> import_gltf(Job& job, const Input& input, Library& base);
[[nodiscard]] Asset import_texture(const Job& job, const std::string& name, const image::Image& image,
                                   const Entry* base);

/// The base's own entry, if `--base` is a single file with this tag; or else the one with this name, if any.
[[nodiscard]] const Entry* base_entry(const Job& job, Library& base, const std::string& name);

} // namespace troupe::oni::verbs

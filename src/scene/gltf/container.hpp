#pragma once

#include "core/json/json_view.hpp"
#include "scene/gltf/gltf.hpp"

/// glTF as it is stored: JSON, and the buffers that it points into.
namespace troupe::scene {

struct GltfDocument {
    Json json;
    std::vector<Bytes> buffers;
    std::string folder; ///< Where the files that it refers to must lie.
};

[[nodiscard]] GltfDocument open_gltf(const File& file, const FileStore& files);

/// Fails with an item of "extensionsRequired", and says how to export without it.
[[noreturn]] void refuse_extension(JsonView name);

/// Empty if the URI has data, or names a file that is there and may be read.
[[nodiscard]] std::string why_unreadable(const GltfDocument& document, const std::string& uri, const FileStore& files);

/// The content of a `data:` URI, or of a file in the document's folder or below.
[[nodiscard]] Bytes load_uri(const GltfDocument& document, JsonView uri, const FileStore& files);

/// Makes one self-contained file. `binary` becomes the document's only buffer.
[[nodiscard]] Bytes pack_gltf(Json json, Bytes binary, Container container);

/// The item of a top-level list such as "meshes" that `index` points to.
[[nodiscard]] std::size_t index_into(JsonView index, std::size_t count, std::string_view list);

} // namespace troupe::scene

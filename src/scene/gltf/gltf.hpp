#pragma once

#include "scene/scene.hpp"

namespace troupe::scene {

enum class Container {
    glb,  ///< Binary.
    gltf, ///< One JSON file, with its data embedded.
};

enum class Pictures {
    stored,     ///< PNGs without compression, which are the quickest to write.
    compressed, ///< For a file that is shared, or has many pictures.
};

/// The container that an extension, in lower case, stands for. Nothing if it isn't glTF's.
[[nodiscard]] std::optional<Container> container_for(std::string_view extension);

[[nodiscard]] bool is_gltf(const File& file);

/// Reads either container. Buffers and pictures come from `files`, and only from the file's own folder or below.
/// A missing picture is only a finding, since many jobs need none. An unknown required extension is an Error.
[[nodiscard]] Scene read_gltf(const File& file, const FileStore& files);

/// Makes normals and rotations unit length, and leaves out empty primitives and clips, as glTF demands.
[[nodiscard]] Bytes write_gltf(const Scene& scene, Container container, Pictures pictures = Pictures::stored);

} // namespace troupe::scene

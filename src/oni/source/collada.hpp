#pragma once

#include "scene/scene.hpp"

/// The COLLADA that Oni's modders keep: rigid meshes on plain nodes, and keys on those nodes.
namespace troupe::oni {

[[nodiscard]] bool is_collada(const File& file);

/// In metres and with Y up. All keys are one clip, sampled 60 times a second. A material's picture isn't read: its
/// path is in the extras, under `collada_picture_key`.
[[nodiscard]] scene::Scene read_collada(const File& file);

inline constexpr const char* collada_picture_key = "picture";

/// The file that a source names, often by a path on its author's disk: at that path, or by its name alone beside the
/// source or in `images` or `textures` there.
[[nodiscard]] std::optional<File> find_reference(const File& source, std::string_view reference,
                                                 const FileStore& files);

} // namespace troupe::oni

#pragma once

#include "sonic/texture/texture.hpp"

/// The Mod Loader's own kinds of archive. A texture pack is a folder of pictures with an `index.txt`, and a PVMX is the
/// same in one file. In both, a texture's File has its name with the extension.
namespace troupe::sonic {

inline constexpr std::string_view pack_index_name = "index.txt";

[[nodiscard]] bool is_pack_index(const File& file);

/// A picture that is missing is an Error only when it is read.
[[nodiscard]] std::vector<Texture> read_pack(const File& index, const FileStore& files);

/// Each texture needs a global index, and a File whose name has no comma.
[[nodiscard]] Bytes write_pack_index(std::span<const Texture> textures);

/// Whether a pack replaces single textures by name, as one in a mod's `replacetex` folder does.
[[nodiscard]] bool replaces_by_name(std::string_view index_path);

[[nodiscard]] std::vector<Texture> read_pvmx(const File& file);
[[nodiscard]] File write_pvmx(std::span<const Texture> textures, std::string path);

} // namespace troupe::sonic

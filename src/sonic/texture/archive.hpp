#pragma once

#include "job/engine.hpp"
#include "sonic/texture/texture.hpp"

/// Every kind of file that holds textures, behind one interface.
namespace troupe::sonic {

inline constexpr std::string_view pvm_format = "pvm";
inline constexpr std::string_view gvm_format = "gvm";
inline constexpr std::string_view pvr_format = "pvr";
inline constexpr std::string_view gvr_format = "gvr";
inline constexpr std::string_view pvmx_format = "pvmx";
inline constexpr std::string_view prs_format = "prs";
inline constexpr std::string_view pack_format = "texture-pack";

/// In the order in which they count for less and less, if a folder has several of one name.
[[nodiscard]] const std::vector<Format>& texture_formats();
[[nodiscard]] const Kinds& texture_kinds();

/// PVM, GVM and PVMX. A member may be replaced by any picture, which is converted if need be.
extern const Container texture_container;
extern const Container prs_container;

/// `SONIC` for `system/SONIC.PVM.PRS` and for `textures/SONIC/index.txt`.
[[nodiscard]] std::string archive_name(std::string_view path);

/// A file with its PRS compression taken off, and its format then. That is empty if it holds no textures.
struct Unpacked {
    File file;
    std::string_view format;
};

[[nodiscard]] Unpacked unpacked(const Input& input);

/// A lone PVR or GVR is a list of one.
[[nodiscard]] std::vector<Texture> textures_in(const Unpacked& archive, const FileStore& files);

/// `texture 7, stx_eye2.pvr`, for messages.
[[nodiscard]] std::string texture_label(std::size_t position, const Texture& texture);

/// Gives the textures that have no global index one that the game's own are unlikely to have.
void fill_global_indices(std::vector<Texture>& textures, std::string_view archive);

/// A texture as a pack has it: a PNG under this file name, with the size that the game expects.
[[nodiscard]] Texture as_png(const Texture& texture, std::string file_name);

/// A new PVM, GVM or PVMX.
[[nodiscard]] File make_archive(std::string_view format, std::span<const Texture> textures, std::string path);

} // namespace troupe::sonic

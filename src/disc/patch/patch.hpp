#pragma once

#include "disc/patch/vcdiff.hpp"
#include "disc/rebuild.hpp"

/// Patches from one plain image to another.
namespace troupe::disc {

/// What a patch that troupe made says of itself, in its comment.
struct PatchLabel {
    std::string release; ///< Of the image that it fits, as `to_string` gives it.
    std::uint64_t source_bytes = 0;
    std::uint64_t target_bytes = 0;
};

/// Nothing if another program made the patch.
[[nodiscard]] std::optional<PatchLabel> label_of(const Vcdiff& patch);

/// Whether the file is a patch, even of a kind that `read_patch` refuses.
[[nodiscard]] bool is_patch(const File& file);

/// As `read_vcdiff`, but it also notices a patch of troupe's that lacks whole windows.
[[nodiscard]] Vcdiff read_patch(const File& file);

/// A patch that copies all that the new image has kept: whole files, and what stayed within the changed ones.
[[nodiscard]] File make_patch(const Disc& disc, const Rebuild& rebuild, const OnProgress& on_progress);

/// The patched image, which is made on demand. The whole patch is tried first, and one that doesn't fit is an Error.
[[nodiscard]] File apply_patch(const Disc& disc, const Vcdiff& patch, const OnProgress& on_progress);

} // namespace troupe::disc

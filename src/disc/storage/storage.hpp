#pragma once

#include "troupe/core/file.hpp"

/// The ways in which a disc's bytes are kept in a file.
namespace troupe::disc {

inline constexpr std::uint64_t gamecube_disc_bytes = 1'459'978'240;

/// A plain image, as an `.iso` holds it, and how it was stored.
struct Image {
    File plain;
    std::string_view storage = "ISO"; ///< `ISO`, `RVZ`, `WIA`, `GCZ` or `CISO`.
    bool lacks_blocks = false;        ///< The storage left out parts of the disc, which read as zeros.

    [[nodiscard]] bool is_compressed() const { return storage != "ISO"; }
};

/// Whether the file is a compressed image, even of a kind that `open_image` refuses.
[[nodiscard]] bool is_compressed_image(const File& file);

/// Reads a compressed image's tables, and unpacks the rest on demand. Any other file is taken as a plain image.
[[nodiscard]] Image open_image(const File& file);

[[nodiscard]] Image open_ciso(const File& file);
[[nodiscard]] Image open_gcz(const File& file);
[[nodiscard]] Image open_rvz(const File& file); ///< Also WIA, which RVZ grew from.

[[noreturn]] void refuse_wii();

} // namespace troupe::disc

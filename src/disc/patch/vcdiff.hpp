#pragma once

#include "disc/patch/copies.hpp"

#include <functional>

/// VCDIFF (RFC 3284), the format of `.xdelta` files, with xdelta3's comment and checksums.
namespace troupe::disc {

/// Is told how many of the target's bytes are done, and may throw to stop.
using OnProgress = std::function<void(std::uint64_t done, std::uint64_t total)>;

/// One piece of the target, and where the patch describes it.
struct Window {
    std::uint64_t offset = 0;         ///< In the patch.
    std::uint64_t segment_offset = 0; ///< The part of the source that it copies from.
    std::uint64_t segment_bytes = 0;
    std::size_t target_bytes = 0;
    std::optional<std::uint32_t> checksum; ///< Adler-32 of the piece.
    std::uint64_t sections_offset = 0;     ///< In the patch. The three sections follow each other.
    std::size_t data_bytes = 0;
    std::size_t instruction_bytes = 0;
    std::size_t address_bytes = 0;
};

struct Vcdiff {
    File file;
    std::string comment;
    std::vector<Window> windows;

    [[nodiscard]] std::uint64_t target_bytes() const;
};

[[nodiscard]] bool is_vcdiff(const File& file);

/// Reads the windows' headers. Their sections stay in the file.
[[nodiscard]] Vcdiff read_vcdiff(const File& file);

/// A patch that makes `target` from these copies, which ascend and are apart, and holds the rest of it.
/// Long runs of new bytes are read from `target` on demand.
[[nodiscard]] File write_vcdiff(const File& target, std::span<const Copy> copies, std::string_view comment,
                                const OnProgress& on_progress);

/// Tries the whole patch on `source`. Returns the offset in the target of the first piece that comes out wrong.
[[nodiscard]] std::optional<std::uint64_t> first_misfit(const Vcdiff& patch, const File& source,
                                                        const OnProgress& on_progress);

/// The target, which is made on demand. Only `first_misfit` compares the checksums.
[[nodiscard]] File apply_vcdiff(const Vcdiff& patch, const File& source);

} // namespace troupe::disc

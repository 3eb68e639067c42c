#pragma once

#include "troupe/core/file.hpp"
#include "troupe/evilengine/game.hpp"

/// Records that lie at offsets of their own, as an archive's assets and a table's curves do.
namespace troupe::evilengine {

struct Extent {
    std::uint64_t start = 0;
    std::uint64_t end = 0;
    std::size_t index = 0; ///< Of the record.
};

/// The stretches of `area` that no record covers, and that hold anything but `padding`.
[[nodiscard]] std::vector<Filler> find_filler(const File& file, Extent area, std::vector<Extent> records,
                                              std::uint8_t padding);

/// Writes filler back. Returns false, having written only a part, if some lies outside `bytes`.
bool put_filler(std::span<const Filler> filler, std::span<std::uint8_t> bytes);

/// Each record that starts inside another, as its index and the other's.
[[nodiscard]] std::vector<std::pair<std::size_t, std::size_t>> find_overlaps(std::vector<Extent> records);

} // namespace troupe::evilengine

#pragma once

#include "disc/disc.hpp"

/// Where the files of a changed disc go.
namespace troupe::disc {

struct Placement {
    const Entry* entry;
    Extent data; ///< Comes with the old offset and the new size, and gets the new offset.
    bool is_changed = false;
};

/// Places a disc's files, and returns the size of the image from its base on. One that would overflow is an Error.
[[nodiscard]] std::uint64_t place_files(const Disc& disc, std::span<Placement> files);

/// As `1,459,978,240 bytes`, for messages about what fits.
[[nodiscard]] std::string format_bytes(std::uint64_t count);

} // namespace troupe::disc

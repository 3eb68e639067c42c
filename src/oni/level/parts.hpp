#pragma once

#include "oni/templates/templates.hpp"
#include "troupe/oni/instances.hpp"

/// An instance's bulk data: where its offsets are kept, and how long each part is.
namespace troupe::oni {

/// Positions in a FileSet.
enum FileSlot : std::size_t { main_file, raw_file, sep_file };

enum class PartEnd {
    counted,   ///< After `size` bytes.
    rotations, ///< With the stream that ends last, within `size` bytes.
    strings,   ///< After `strings` texts that start `size` bytes in.
    next_part, ///< Nothing says, so where the next part starts.
};

struct PartSite {
    std::string key;        ///< In `Instance::parts`. For a type without named fields, the offset, as `0xC`.
    std::size_t offset = 0; ///< Where the instance keeps the part's offset.
    FileSlot file = raw_file;
    bool is_shareable = false; ///< It belongs to an element, and equal ones are stored once.
};

struct PartSize {
    PartEnd end = PartEnd::counted;
    std::uint64_t size = 0;
    int strings = 0;
};

/// Every place where the instance could have a part, in the order in which they are stored.
[[nodiscard]] std::vector<PartSite> part_sites(const Instance& instance, Container container, Layout layout);

[[nodiscard]] PartSize part_size(const Instance& instance, const PartSite& site, Layout layout);

[[nodiscard]] bool has_parts(std::string_view tag);

/// The named parts of a TRAM or a TXMP.
[[nodiscard]] std::vector<const Field*> part_fields(std::string_view tag);

[[nodiscard]] std::string part_key(std::size_t offset);

} // namespace troupe::oni

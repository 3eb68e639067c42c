#include "disc/placement.hpp"

#include "core/bytes/bits.hpp"
#include "core/fail.hpp"
#include "disc/space.hpp"
#include "disc/tables/tables.hpp"

namespace troupe::disc {
namespace {

/// The GameCube's drive finds any multiple of 4, and reads 32 bytes at a time. Audio that it streams by itself is
/// said to need a multiple of 0x8000.
constexpr std::size_t drive_unit = 4;
constexpr std::size_t read_unit = 32;
constexpr std::size_t stream_unit = 0x8000;

using Placements = std::vector<Placement*>;

[[noreturn]] void fail_overflow(const Disc& disc, std::uint64_t needed) {
    fail("the files don't fit on the disc: they are {} too large. {} {} disc holds {}. Make the new files smaller, "
         "for example with shorter takes or a lower --rate",
         format_bytes(needed - disc.capacity), disc.console == Console::xbox ? "An" : "A", title_of(disc.console),
         format_bytes(disc.capacity));
}

Space space_beside_tables(const Disc& disc, std::uint64_t size) {
    Space space(size);
    for (const Extent& part : disc.reserved) {
        space.take(part);
    }
    return space;
}

bool has_grown(const Placement& file) {
    return file.data.size > file.entry->data.size;
}

/// Leaves every file where it is if it can, and puts the others into gaps. False if the gaps are too scattered.
bool fill_gaps(const Disc& disc, const Placements& by_offset) {
    // No read may run past the disc's end.
    Space space = space_beside_tables(disc, disc.capacity - (read_unit - 1));
    for (const Placement* file : by_offset) {
        if (!has_grown(*file)) {
            space.take(file->data);
        }
    }
    // From the back, so that a file can grow into the place that its neighbour has left.
    Placements homeless;
    for (Placement* file : Placements(by_offset.rbegin(), by_offset.rend())) {
        if (has_grown(*file)) {
            if (file->data.offset % drive_unit == 0 && space.is_free(file->data)) {
                space.take(file->data);
            } else {
                homeless.push_back(file);
            }
        }
    }
    std::stable_sort(homeless.begin(), homeless.end(),
                     [](const Placement* a, const Placement* b) { return a->data.size > b->data.size; });
    for (Placement* file : homeless) {
        const std::optional<std::uint64_t> offset = space.find(file->data.size, stream_unit);
        if (!offset) {
            return false;
        }
        file->data.offset = *offset;
        space.take(file->data);
    }
    return true;
}

/// Packs the files together in their old order, and returns where the last read of them ends.
std::uint64_t pack_files(const Disc& disc, const Placements& by_offset, std::size_t least_alignment) {
    const Space space = space_beside_tables(disc, std::numeric_limits<std::int64_t>::max());
    std::uint64_t end = 0;
    std::uint64_t reach = 0;
    for (Placement* file : by_offset) {
        const Extent old = file->entry->data;
        file->data.offset = old.offset;
        if (file->data.size > 0 && (has_grown(*file) || space.is_free(old))) { // Or it is the program, which stays.
            const std::size_t alignment = old.offset % stream_unit == 0 ? stream_unit : least_alignment;
            file->data.offset = space.find(file->data.size, alignment, end).value_or(end);
            end = file->data.end();
            reach = file->data.offset + round_up(file->data.size, read_unit);
        }
    }
    return reach;
}

std::uint64_t place_on_gamecube(const Disc& disc, const Placements& by_offset) {
    if (!fill_gaps(disc, by_offset) && pack_files(disc, by_offset, read_unit) > disc.capacity) {
        if (const std::uint64_t needed = pack_files(disc, by_offset, drive_unit); needed > disc.capacity) {
            fail_overflow(disc, needed);
        }
    }
    std::uint64_t size = disc.image.plain.size();
    for (const Placement* file : by_offset) {
        const std::uint64_t reach = file->data.offset + round_up(file->data.size, read_unit);
        if (reach > size && (has_grown(*file) || file->data.offset != file->entry->data.offset)) {
            size = std::min(round_up(reach, stream_unit), disc.capacity);
        }
    }
    return size;
}

/// On the Xbox and PS2, what lies between the files may be in use. So a file that needs more sectors goes to the end.
std::uint64_t place_in_sectors(const Disc& disc, const Placements& by_offset) {
    constexpr std::size_t xbox_image_unit = 0x10000;
    const std::uint64_t old_size = disc.image.plain.size() - disc.base;
    std::uint64_t size = old_size;
    for (Placement* file : by_offset) {
        if (file->data.size > round_up(file->entry->data.size, sector_bytes)) {
            file->data.offset = disc.base + round_up(size, sector_bytes);
        }
        if (has_grown(*file)) {
            size = std::max(size, round_up(file->data.end() - disc.base, sector_bytes));
        }
    }
    if (size > disc.capacity) {
        fail_overflow(disc, size);
    }
    return disc.console == Console::xbox && size > old_size ? round_up(size, xbox_image_unit) : size;
}

} // namespace

std::uint64_t place_files(const Disc& disc, std::span<Placement> files) {
    Placements by_offset;
    for (Placement& file : files) {
        by_offset.push_back(&file);
    }
    // An empty file may share its offset with the next one.
    std::stable_sort(by_offset.begin(), by_offset.end(), [](const Placement* a, const Placement* b) {
        return std::pair(a->data.offset, a->entry->data.size) < std::pair(b->data.offset, b->entry->data.size);
    });
    return disc.console == Console::gamecube ? place_on_gamecube(disc, by_offset) : place_in_sectors(disc, by_offset);
}

std::string format_bytes(std::uint64_t count) {
    std::string digits = std::to_string(count);
    for (std::size_t at = digits.size(); at > 3;) {
        digits.insert(at -= 3, ",");
    }
    return digits + (count == 1 ? " byte" : " bytes");
}

} // namespace troupe::disc

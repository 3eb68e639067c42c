#include "disc/disc.hpp"

#include "core/bytes/compare.hpp"
#include "core/fail.hpp"
#include "core/paths.hpp"
#include "core/text/text.hpp"
#include "disc/space.hpp"
#include "disc/storage/blocks.hpp"
#include "disc/tables/tables.hpp"

#include <array>

namespace troupe::disc {
namespace {

bool is_wii(const File& image) {
    return has_at(image, 0x18, "\x5D\x1C\x9E\xA3");
}

/// A CD may be copied with the 304 bytes that lie around each sector's data.
constexpr std::uint64_t raw_sector_bytes = 2352;

bool is_raw_cd(const File& image) {
    constexpr std::uint64_t descriptor = 16 * raw_sector_bytes;
    return has_at(image, descriptor + 16, "\1CD001") || has_at(image, descriptor + 24, "\1CD001");
}

Disc read_plain(const Image& image) {
    if (is_wii(image.plain)) {
        refuse_wii();
    }
    if (is_gamecube(image.plain)) {
        return read_gamecube(image);
    }
    if (is_xbox(image.plain)) { // It may have an ISO 9660 descriptor too.
        return read_xbox(image);
    }
    if (is_iso9660(image.plain)) {
        return read_iso9660(image);
    }
    if (is_raw_cd(image.plain)) {
        fail("this is a raw CD image with sectors of 2352 bytes, which troupe can't read. Make an ISO from it with "
             "`bchunk`");
    }
    fail("this is no image of a GameCube, Xbox or PS2 disc, or its start is damaged");
}

/// A scrubbing tool fills the unused blocks with one byte, where the real disc has junk. A few blocks show it.
bool has_blank_gaps(const Disc& disc) {
    constexpr std::size_t block = 0x8000;
    constexpr std::size_t most_gaps = 8;
    std::vector<Extent> gaps = unused_space(disc, disc.image.plain.size()).gaps();
    std::stable_sort(gaps.begin(), gaps.end(), [](const Extent& a, const Extent& b) { return a.size > b.size; });
    gaps.resize(std::min(gaps.size(), most_gaps));
    return std::any_of(gaps.begin(), gaps.end(), [&](const Extent& gap) {
        const std::uint64_t middle = (gap.offset + gap.size / 2) / block * block;
        if (middle < gap.offset || middle + block > gap.end()) {
            return false;
        }
        const Bytes bytes = disc.image.plain.read(middle, block);
        return std::equal(bytes.begin() + 1, bytes.end(), bytes.begin());
    });
}

} // namespace

File Disc::open(const Entry& entry) const {
    return image.plain.slice(join_path(image.plain.path(), entry.path), entry.data.size > 0 ? entry.data.offset : 0,
                             entry.data.size);
}

bool is_disc(const File& file) {
    // Every file of a folder is asked, so the marks that lie far in are looked for only where the size fits.
    return is_compressed_image(file) || is_wii(file) || is_gamecube(file) ||
           (file.size() % sector_bytes == 0 && (is_xbox(file) || is_iso9660(file))) ||
           (file.size() % raw_sector_bytes == 0 && is_raw_cd(file));
}

Disc read_disc(const File& file) {
    // A plain GameCube image starts with its game's ID, which may spell the mark of a compressed one.
    return within(file.path(), [&] { return read_plain(is_gamecube(file) ? Image{file} : open_image(file)); });
}

std::string safe_path(std::string_view path) {
    std::string safe;
    for (const std::string_view part : split(path, '/')) {
        if (!part.empty() && part != ".") {
            safe = join_path(safe, safe_file_name(part));
        }
    }
    return safe;
}

std::string_view title_of(Console console) {
    constexpr auto titles = std::to_array<std::string_view>({"GameCube", "Xbox", "PS2"});
    return titles.at(static_cast<std::size_t>(console));
}

std::string to_string(const Release& release) {
    std::string details;
    const std::string number = release.number > 1 ? fmt::format("disc {}", release.number) : "";
    for (const std::string& detail : {release.id, release.region, number}) {
        details += detail.empty() ? "" : detail + ", ";
    }
    return fmt::format("{} ({}revision {})", release.title.empty() ? "a game without a title" : release.title, details,
                       release.revision);
}

std::uint64_t free_bytes(const Disc& disc) {
    if (disc.console != Console::gamecube) {
        return disc.capacity - (disc.image.plain.size() - disc.base);
    }
    const Space space = unused_space(disc, disc.capacity);
    std::uint64_t total = 0;
    for (const Extent& gap : space.gaps()) {
        total += gap.size;
    }
    return total;
}

std::string scrubbing_of(const Disc& disc) {
    if (disc.console != Console::gamecube) {
        return {};
    }
    if (has_at(disc.image.plain, 0x200, "NKIT")) {
        return "NKit has moved its files together";
    }
    if (disc.image.lacks_blocks) {
        return fmt::format("{} leaves out the unused parts of the disc", disc.image.storage);
    }
    if (const std::uint64_t stated = stated_gamecube_bytes(disc.image.plain); disc.image.plain.size() < stated) {
        return fmt::format("it has only {} of the disc's {} bytes", disc.image.plain.size(), stated);
    }
    return has_blank_gaps(disc) ? "the space between its files was erased" : "";
}

} // namespace troupe::disc

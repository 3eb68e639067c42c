#pragma once

#include "disc/disc.hpp"

/// Each console's headers and table of files.
namespace troupe::disc {

inline constexpr std::size_t sector_bytes = 2048; ///< On the Xbox and PS2.

[[nodiscard]] bool is_gamecube(const File& image);
[[nodiscard]] Disc read_gamecube(const Image& image);

/// The start of a GameCube image, which an extracted game keeps as `sys/boot.bin`.
[[nodiscard]] Release read_gamecube_release(const File& header);

/// The size of the disc, as its header gives it.
[[nodiscard]] std::uint64_t stated_gamecube_bytes(const File& header);

/// The files in a GameCube table that stands at `offset`. Their extents are not checked.
[[nodiscard]] std::vector<Entry> read_gamecube_table(ByteView table, std::uint64_t offset);

/// The header's field for the offset of `sys/main.dol`. What follows it describes the table of files.
inline constexpr std::uint64_t gamecube_program_field = 0x420;

[[nodiscard]] bool is_xbox(const File& image);
[[nodiscard]] Disc read_xbox(const Image& image);

[[nodiscard]] bool is_iso9660(const File& image);
[[nodiscard]] Disc read_iso9660(const Image& image);

inline constexpr std::uint64_t iso9660_sector_count_field = 0x8000 + 80;

} // namespace troupe::disc

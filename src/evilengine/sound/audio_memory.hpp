#pragma once

#include "troupe/evilengine/archive.hpp"

/// Battle for Bikini Bottom on the GameCube copies the sounds of every open archive into audio memory (ARAM), also
/// those that are called streams. It never checks that they fit.
namespace troupe::evilengine {

/// 16 MiB, less what the system, a block of silence and six stream buffers take.
inline constexpr std::uint64_t audio_memory_bytes = (16U << 20U) - 0x4000 - 0x400 - 6 * 0x8000;

/// What one archive takes of it.
struct AudioLoad {
    std::string path;
    std::uint64_t bytes = 0;
    bool is_suspect = true; ///< Only levels with such an archive are reported: an edit answers for what it made larger.
};

/// From the start of the archive's first sound to the end of its last. 0 for another game or platform.
[[nodiscard]] std::uint64_t audio_load_of(const Archive& archive, std::string_view path);

/// A finding for each level whose sounds don't fit beside those that are always loaded.
[[nodiscard]] Findings check_audio_memory(std::span<const AudioLoad> archives);

/// The same for a game's files, where each of `changes` replaces the file that has its path.
[[nodiscard]] Findings check_limits(std::span<const File> game, std::span<const File> changes);

} // namespace troupe::evilengine

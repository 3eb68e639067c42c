#pragma once

#include "disc/storage/storage.hpp"

/// Disc images of the GameCube, Xbox and PS2, and patches for them.
namespace troupe::disc {

enum class Console { gamecube, xbox, ps2 };

/// A range of the plain image.
struct Extent {
    std::uint64_t offset = 0;
    std::uint64_t size = 0;

    [[nodiscard]] std::uint64_t end() const { return offset + size; }
};

/// A file on the disc.
struct Entry {
    /// As in an extracted game. On the GameCube that is `files/…`, and `sys/…` for the parts that start the game.
    std::string path;
    Extent data;
    std::uint64_t record = 0; ///< Where the image stores its position and size. 0 for a part that can't move.
};

/// What the disc says of itself. Text that it lacks is empty.
struct Release {
    std::string id; ///< `GQPE78`, `SLUS-20680`, or an Xbox title ID.
    std::string title;
    std::string region;
    unsigned number = 1; ///< Among the game's discs.
    unsigned revision = 0;
};

/// A disc's tables, checked: every file lies within the image, and no two overlap.
struct Disc {
    Image image;
    Console console = Console::gamecube;
    Release release;
    std::vector<Entry> files;     ///< In the order of the disc's table.
    std::vector<Extent> reserved; ///< Headers, tables and programs, which no other file may cover.
    std::uint64_t base = 0;       ///< Where the game begins. A full dump of an Xbox disc has a video before it.
    std::uint64_t capacity = 0;   ///< The bytes that fit on a real disc.
    bool has_udf = false;         ///< A PS2 DVD lists its files a second time, for desktop systems.

    /// The file, still unread. Its path is the image's, followed by the entry's.
    [[nodiscard]] File open(const Entry& entry) const;
};

/// Whether the file is a disc image, even of a kind that `read_disc` refuses.
[[nodiscard]] bool is_disc(const File& file);

/// Reads the headers and the table of files, and none of the game's data.
[[nodiscard]] Disc read_disc(const File& file);

/// A path on a disc with names that any disk allows, as `extract` writes it.
[[nodiscard]] std::string safe_path(std::string_view path);

[[nodiscard]] std::string_view title_of(Console console);

/// As `Pikmin 2 (GPVE01, America, revision 0)`.
[[nodiscard]] std::string to_string(const Release& release);

/// By how many bytes the files can grow, if none is lost between them.
[[nodiscard]] std::uint64_t free_bytes(const Disc& disc);

/// Why the image is not the whole disc, byte for byte, as other players have it. Empty if nothing shows that.
[[nodiscard]] std::string scrubbing_of(const Disc& disc);

} // namespace troupe::disc

#pragma once

#include "troupe/core/bytes.hpp"
#include "troupe/core/finding.hpp"

#include <array>
#include <string>
#include <string_view>

/// The wrappers around JStudio's files: a `.szs` is a RARC archive inside Yaz0 compression.
namespace troupe::jstudio {

struct Yaz0 {
    Bytes data; ///< Unpacked.
    std::array<std::uint8_t, 8> reserved{};
    bool padded = true;       ///< Zeros bring the file to a multiple of 32 bytes, as in Pikmin 2.
    bool spare_flags = false; ///< A last group that is full is followed by an empty one.

    bool operator==(const Yaz0&) const = default;
};

/// Refuses a size that the stream is too short to reach, before it allocates.
[[nodiscard]] Yaz0 read_yaz0(ByteView bytes);

/// Chooses the same matches as Nintendo's encoder, so the games' own files come back to the byte.
[[nodiscard]] Bytes write_yaz0(const Yaz0& yaz0);

struct RarcName {
    std::string bytes; ///< Shift-JIS.
    std::uint16_t hash = 0;
    std::uint32_t offset = 0; ///< In `Rarc::strings`. A name that isn't there is appended on writing.

    bool operator==(const RarcName&) const = default;
};

/// A run of entries. The first folder is the root.
struct RarcFolder {
    std::string tag;
    RarcName name;
    std::uint16_t entry_count = 0;
    std::uint32_t first_entry = 0;

    bool operator==(const RarcFolder&) const = default;
};

struct RarcEntry {
    enum Flag : std::uint8_t { file = 1, link = 2, compressed = 4, main_memory = 0x10, aram = 0x20, yaz0 = 0x80 };

    std::uint16_t id = 0;
    std::uint8_t flags = file | main_memory;
    RarcName name;
    Bytes data;               ///< A file's, as stored.
    std::uint32_t folder = 0; ///< Where a link leads. `.` and `..` are links too.

    [[nodiscard]] bool is_file() const { return (flags & link) == 0; }
    bool operator==(const RarcEntry&) const = default;
};

/// Pikmin 2 addresses a scene's resources by their position in `entries`, and the Zelda games by ID.
struct Rarc {
    std::vector<RarcFolder> folders;
    std::vector<RarcEntry> entries;
    std::string strings;                 ///< The string table as read, less its padding.
    std::vector<std::size_t> data_order; ///< The files' entries, in the order of their data.
    std::uint16_t next_id = 0;
    bool ids_are_positions = true;

    bool operator==(const Rarc&) const = default;
};

[[nodiscard]] Rarc read_rarc(ByteView bytes);
[[nodiscard]] Bytes write_rarc(const Rarc& rarc);
[[nodiscard]] Findings check(const Rarc& rarc);

/// An archive with nothing but a root folder.
[[nodiscard]] Rarc new_rarc(std::string_view root = "arc");

/// Each entry's path below the root, in UTF-8, with `/` between folders.
[[nodiscard]] std::vector<std::string> entry_paths(const Rarc& rarc);

/// Replaces the file with this path, or adds it in lower case after the others of its folder, which must exist.
/// No file's ID changes, nor the files' order. Returns the position of its entry.
std::size_t put_file(Rarc& rarc, std::string_view path, Bytes data);

/// Sets an entry's data, and its flags to say whether that is compressed.
void set_data(RarcEntry& entry, Bytes data);

} // namespace troupe::jstudio

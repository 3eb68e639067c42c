#pragma once

#include "job/container.hpp"

/// Sonic Adventure's archives of sounds: the Dreamcast's AFS, and the DAT of the 2004 and Steam releases.
namespace troupe::sonic {

inline constexpr std::string_view afs_format = "afs";
inline constexpr std::string_view dat_format = "sonic-bank";

enum class BankKind { afs, dat_2004, dat_steam };

struct BankEntry {
    std::string name; ///< In an AFS it may be empty.
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    std::uint32_t name_offset = 0; ///< Only a DAT has one.
    bool is_packed = false;
};

/// An archive's directory. The members stay in the file.
struct Bank {
    File file;
    BankKind kind = BankKind::afs;
    std::vector<BankEntry> entries{};

    /// An AFS may have a table of names. These are its place, and that of the word which points to it, or else 0.
    std::uint32_t names_offset = 0;
    std::uint32_t names_pointer = 0;
    bool has_lost_names = false; ///< The file ends before that table does.

    /// `0400.adx` in an AFS, where the game goes by number. In a DAT, the member's name.
    [[nodiscard]] std::string path_of(std::size_t index) const;

    /// Still unread, and unpacked when it is read. Its path leads through the archive.
    [[nodiscard]] File member(std::size_t index) const;
};

[[nodiscard]] bool is_afs(const File& file);
[[nodiscard]] bool is_dat(const File& file);

/// An entry that doesn't lie in the file is an Error.
[[nodiscard]] Bank read_bank(const File& file);

/// The archive with new content for these entries. All other bytes are kept, and only move to make room.
[[nodiscard]] File write_bank(const Bank& bank, const std::map<std::size_t, File>& changes);

[[nodiscard]] std::vector<Member> members_of(const Bank& bank);

extern const troupe::Container bank_container;

} // namespace troupe::sonic

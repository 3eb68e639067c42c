#pragma once

#include "sonic/voices/bank.hpp"

/// What reading and writing a bank share.
namespace troupe::sonic {

inline constexpr std::size_t afs_name_record_bytes = 48;
inline constexpr std::size_t afs_name_bytes = 32;
inline constexpr std::size_t afs_pointer_bytes = 8; // The table's offset and size.
inline constexpr std::size_t longest_dat_name = 255;

struct BankLayout {
    std::size_t entries_offset; ///< Their count stands just before.
    std::size_t entry_bytes;
    std::size_t alignment;

    [[nodiscard]] std::uint64_t directory_end(std::size_t count) const { return entries_offset + entry_bytes * count; }
};

[[nodiscard]] constexpr BankLayout layout_of_bank(BankKind kind) {
    return kind == BankKind::afs ? BankLayout{8, 8, 2048} : BankLayout{20, 12, 1};
}

} // namespace troupe::sonic

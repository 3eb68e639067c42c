#pragma once

#include <array>
#include <cstdint>
#include <string_view>

/// What reading and writing VCDIFF share.
namespace troupe::disc::vcdiff {

inline constexpr std::string_view magic{"\xD6\xC3\xC4\0", 4};

/// The flags of the file, and of a window.
inline constexpr std::uint8_t has_compressor = 1;
inline constexpr std::uint8_t has_code_table = 2;
inline constexpr std::uint8_t has_comment = 4;
inline constexpr std::uint8_t copies_source = 1;
inline constexpr std::uint8_t copies_target = 2;
inline constexpr std::uint8_t has_checksum = 4;

/// The codes whose size follows as a number. Each mode of address has 16 codes for copying.
inline constexpr std::uint8_t run_code = 0;
inline constexpr std::uint8_t add_code = 1;
inline constexpr std::uint8_t copy_code = 19;
inline constexpr std::uint8_t codes_a_mode = 16;

/// A copy's address counts from the start, back from here, on from a near one, or is the same as an earlier one.
inline constexpr std::uint8_t start_mode = 0;
inline constexpr std::uint8_t here_mode = 1;
inline constexpr std::uint8_t first_near_mode = 2;
inline constexpr std::uint8_t first_same_mode = 6;
inline constexpr std::uint8_t mode_count = 9;

/// The addresses of a window's earlier copies.
struct AddressCache {
    std::array<std::uint64_t, first_same_mode - first_near_mode> nearby{};
    std::array<std::uint64_t, std::size_t{256} * (mode_count - first_same_mode)> same{};
    std::size_t count = 0;

    void remember(std::uint64_t address) {
        nearby[count++ % nearby.size()] = address;
        same[static_cast<std::size_t>(address % same.size())] = address;
    }
};

} // namespace troupe::disc::vcdiff

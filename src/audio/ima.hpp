#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace troupe::audio {

/// IMA ADPCM's steps. Each nibble moves the index into this table.
inline constexpr auto ima_steps = std::to_array<std::int32_t>(
    {7,    8,     9,     10,    11,    12,    13,    14,    16,    17,    19,    21,    23,    25,   28,
     31,   34,    37,    41,    45,    50,    55,    60,    66,    73,    80,    88,    97,    107,  118,
     130,  143,   157,   173,   190,   209,   230,   253,   279,   307,   337,   371,   408,   449,  494,
     544,  598,   658,   724,   796,   876,   963,   1060,  1166,  1282,  1411,  1552,  1707,  1878, 2066,
     2272, 2499,  2749,  3024,  3327,  3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845, 8630,
     9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767});
inline constexpr int ima_last_index = ima_steps.size() - 1;

/// A nibble's two parts.
inline constexpr int ima_sign = 8;
inline constexpr int ima_magnitude = 7;

[[nodiscard]] constexpr int ima_index_after(int index, int nibble) {
    constexpr std::array changes{-1, -1, -1, -1, 2, 4, 6, 8};
    return std::clamp(index + changes[nibble & ima_magnitude], 0, ima_last_index);
}

} // namespace troupe::audio

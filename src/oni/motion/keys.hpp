#pragma once

#include "troupe/oni/motion.hpp"

/// A TRAM's rotations as they are stored: a stream of keys for each bone, in one of five sizes.
namespace troupe::oni {

inline constexpr std::size_t angle_key_size = 6;
inline constexpr std::size_t float_key_size = 16;
inline constexpr std::uint32_t longest_gap = 255;
inline constexpr std::size_t last_stream_offset = 0xFFFF;
inline constexpr double angle_steps = 65535;

/// A key's three or four numbers. Each of the five sizes fits in floats exactly.
using KeyValues = std::array<float, 4>;

struct StoredKey {
    std::uint32_t frame = 0;
    KeyValues values{};
};

using Stream = std::vector<StoredKey>;

struct KeyFormat {
    std::size_t size;
    std::size_t values;
    std::int32_t least; ///< The range of its integers; both 0 for floats.
    std::int32_t most;
};

/// Refuses a size that the engine doesn't have.
[[nodiscard]] const KeyFormat& key_format(const Instance& tram);

struct Rotations {
    std::vector<Stream> streams;
    std::vector<std::size_t> offsets; ///< Of each stream in the part.
    std::size_t size = 0;             ///< Of the part.
};

/// The most bytes that the TRAM's rotations could take.
[[nodiscard]] std::size_t rotations_bound(const Instance& tram);

/// Reads the streams at the start of `part`. One whose gaps don't add up ends early or late, for `check` to find.
[[nodiscard]] Rotations read_rotations(const Instance& tram, ByteView part);
[[nodiscard]] Rotations read_rotations(const Instance& tram);
[[nodiscard]] Bytes write_rotations(const KeyFormat& format, std::span<const Stream> streams);

[[nodiscard]] Quat decode_key(std::size_t key_size, const KeyValues& values);

/// For the two sizes that the game's own files use, 6 and 16.
[[nodiscard]] KeyValues encode_key(std::size_t key_size, const Quat& rotation);

/// An angle of any size as the nearest stored one.
[[nodiscard]] float steps_from_degrees(double degrees);

} // namespace troupe::oni

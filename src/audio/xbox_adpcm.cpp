#include "audio/xbox_adpcm.hpp"

#include <cstdlib>

namespace troupe::audio {
namespace {

constexpr auto ima_steps = std::to_array<int>(
    {7,    8,     9,     10,    11,    12,    13,    14,    16,    17,    19,    21,    23,    25,   28,
     31,   34,    37,    41,    45,    50,    55,    60,    66,    73,    80,    88,    97,    107,  118,
     130,  143,   157,   173,   190,   209,   230,   253,   279,   307,   337,   371,   408,   449,  494,
     544,  598,   658,   724,   796,   876,   963,   1060,  1166,  1282,  1411,  1552,  1707,  1878, 2066,
     2272, 2499,  2749,  3024,  3327,  3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845, 8630,
     9493, 10442, 11487, 12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767});
constexpr auto ima_index_changes = std::to_array<int>({-1, -1, -1, -1, 2, 4, 6, 8});
constexpr int ima_last_index = ima_steps.size() - 1;
constexpr int ima_sign = 8;
constexpr int ima_magnitude = 7;

/// A block opens with its first sample, the step index and a spare byte.
constexpr std::size_t xbox_index_offset = 2;
constexpr std::size_t xbox_header_bytes = 4;

struct ImaDecoder {
    int sample = 0;
    int index = 0;

    [[nodiscard]] ImaDecoder after(int nibble) const {
        const int step = ima_steps[index];
        const int change =
            (step >> 3) + (nibble & 1) * (step >> 2) + (nibble >> 1 & 1) * (step >> 1) + (nibble >> 2 & 1) * step;
        return {clamp16((nibble & ima_sign) != 0 ? sample - change : sample + change),
                std::clamp(index + ima_index_changes[nibble & ima_magnitude], 0, ima_last_index)};
    }

    [[nodiscard]] int nearest_nibble(int target) const {
        const int magnitude = std::min(std::abs(target - sample) * 4 / ima_steps[index], ima_magnitude);
        return target < sample ? ima_sign | magnitude : magnitude;
    }

    [[nodiscard]] std::int64_t error(int target) const { return std::int64_t{target - sample} * (target - sample); }

    /// The error at `target` now, and at `next` after the best nibble for it.
    [[nodiscard]] std::int64_t error_ahead(int target, int next) const {
        return error(target) + after(nearest_nibble(next)).error(next);
    }
};

using XboxFrame = std::array<std::int16_t, xbox_block_samples>;

struct XboxBlock {
    std::array<std::uint8_t, xbox_block_bytes> bytes{};
    std::int64_t error = 0;
};

/// A nibble also sets the next step, so one that overshoots now can pay off on the next sample.
int choose_nibble(const ImaDecoder& decoder, int target, int next) {
    const int nearest = decoder.nearest_nibble(target);
    const int larger = (nearest & ima_magnitude) < ima_magnitude ? nearest + 1 : nearest;
    return decoder.after(larger).error_ahead(target, next) < decoder.after(nearest).error_ahead(target, next) ? larger
                                                                                                              : nearest;
}

XboxBlock encode_xbox_block(const XboxFrame& frame, int index) {
    XboxBlock block{{static_cast<std::uint8_t>(frame[0]), static_cast<std::uint8_t>(frame[0] >> 8),
                     static_cast<std::uint8_t>(index)}};
    ImaDecoder decoder{frame[0], index};
    for (std::size_t i = 1; i < frame.size(); ++i) {
        const int nibble = choose_nibble(decoder, frame[i], frame[std::min(i + 1, frame.size() - 1)]);
        decoder = decoder.after(nibble);
        block.error += decoder.error(frame[i]);
        block.bytes[xbox_header_bytes + (i - 1) / 2] |= nibble << (i % 2 == 1 ? 0 : 4);
    }
    return block;
}

/// The index whose step suits the changes with which a block opens.
int opening_index(const XboxFrame& frame) {
    constexpr std::size_t changes = 4;
    int total = 0;
    for (std::size_t i = 0; i < changes; ++i) {
        total += std::abs(frame[i + 1] - frame[i]);
    }
    return std::lower_bound(ima_steps.begin(), ima_steps.end() - 1, total / int{changes}) - ima_steps.begin();
}

} // namespace

Samples decode_xbox_adpcm(ByteView blocks) {
    Samples samples;
    samples.reserve(blocks.size() / xbox_block_bytes * xbox_block_samples);
    for (; blocks.size() >= xbox_block_bytes; blocks = blocks.subspan(xbox_block_bytes)) {
        ImaDecoder decoder{static_cast<std::int16_t>(blocks[0] | blocks[1] << 8),
                           std::min<int>(blocks[xbox_index_offset], ima_last_index)};
        // The last nibble is never played.
        for (std::size_t i = 0; i < xbox_block_samples; ++i) {
            samples.push_back(static_cast<std::int16_t>(decoder.sample));
            decoder = decoder.after(blocks[xbox_header_bytes + i / 2] >> (i % 2 == 0 ? 0 : 4) & 0xF);
        }
    }
    return samples;
}

Bytes encode_xbox_adpcm(SampleView samples) {
    Bytes blocks;
    for (std::size_t first = 0; first < samples.size(); first += xbox_block_samples) {
        const XboxFrame frame = frame_at<xbox_block_samples>(samples, first);
        const int index = opening_index(frame);
        XboxBlock best = encode_xbox_block(frame, index);
        for (const int change : {-4, 5}) {
            const XboxBlock other = encode_xbox_block(frame, std::clamp(index + change, 0, ima_last_index));
            best = other.error < best.error ? other : best;
        }
        blocks.insert(blocks.end(), best.bytes.begin(), best.bytes.end());
    }
    return blocks;
}

} // namespace troupe::audio

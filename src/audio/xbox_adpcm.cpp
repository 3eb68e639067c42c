#include "audio/xbox_adpcm.hpp"

#include "audio/ima.hpp"
#include "audio/vector/kernels.hpp"
#include "core/bytes/byte_writer.hpp"

#include <cstdlib>

namespace troupe::audio {
namespace {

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
        return {clamp16((nibble & ima_sign) != 0 ? sample - change : sample + change), ima_index_after(index, nibble)};
    }
};

/// The index whose step suits the changes with which a block opens.
int opening_index(const std::int16_t* block) {
    constexpr int changes = 4;
    int total = 0;
    for (int i = 0; i < changes; ++i) {
        total += std::abs(block[i + 1] - block[i]);
    }
    return std::lower_bound(ima_steps.begin(), ima_steps.end() - 1, total / changes) - ima_steps.begin();
}

void load_xbox_block(ImaBlocks& blocks, std::size_t lane, const std::int16_t* block) {
    constexpr std::array<int, ImaBlocks::tries> index_changes{0, -4, 5};
    for (std::size_t i = 0; i < xbox_block_samples; ++i) {
        blocks.samples[i][lane] = block[i];
    }
    const int index = opening_index(block);
    for (std::size_t n = 0; n < ImaBlocks::tries; ++n) {
        blocks.first_index[n][lane] = std::clamp(index + index_changes[n], 0, ima_last_index);
    }
}

void write_xbox_block(ByteWriter& out, const ImaBlocks& blocks, std::size_t lane) {
    std::size_t best = 0;
    for (std::size_t n = 1; n < ImaBlocks::tries; ++n) {
        best = blocks.error[n][lane] < blocks.error[best][lane] ? n : best;
    }
    out.i16(static_cast<std::int16_t>(blocks.samples[0][lane]));
    out.u16(static_cast<std::uint16_t>(blocks.first_index[best][lane]));
    for (const Lanes<std::int32_t>& word : blocks.words[best]) {
        out.i32(word[lane]);
    }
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
    static_assert(xbox_block_samples == ImaBlocks::length);
    ByteWriter out(Endian::little);
    out.reserve((samples.size() / xbox_block_samples + 1) * xbox_block_bytes);
    ImaBlocks blocks;
    for_each_frame<xbox_block_samples>(samples, [&](std::size_t first, const std::int16_t* frame) {
        const std::size_t lane = first / xbox_block_samples % lanes;
        load_xbox_block(blocks, lane, frame + 2);
        if (lane + 1 == lanes || first + xbox_block_samples >= samples.size()) {
            kernels().code_ima_blocks(blocks);
            for (std::size_t done = 0; done <= lane; ++done) {
                write_xbox_block(out, blocks, done);
            }
        }
    });
    return out.finish();
}

} // namespace troupe::audio

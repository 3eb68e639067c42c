#include "audio/vag.hpp"

#include "audio/vector/kernels.hpp"

#include <utility>

namespace troupe::audio {
namespace {

/// Weights for the last sample and the one before it, in 64ths.
constexpr std::array<std::array<std::int16_t, 2>, 5> vag_filters{{{0, 0}, {60, 0}, {115, -52}, {98, -55}, {122, -60}}};
constexpr int vag_largest_shift = 12;

/// A frame opens with its filter and shift, then its flags.
constexpr std::size_t vag_flags_offset = 1;
constexpr std::size_t vag_header_bytes = 2;

constexpr std::uint8_t vag_end = 1;
constexpr std::uint8_t vag_repeat = 2;
constexpr std::uint8_t vag_loop_start = 4;
constexpr std::uint8_t vag_silent = vag_end | vag_repeat | vag_loop_start;

struct VagHistory {
    int y1 = 0;
    int y2 = 0;

    [[nodiscard]] int predict(std::size_t filter) const {
        return (vag_filters[filter][0] * y1 + vag_filters[filter][1] * y2) >> 6;
    }

    /// History is wider than the output, as in vgmstream. Its bound only keeps the sums within 32 bits.
    void push(int y) {
        constexpr int bound = 1 << 23;
        y2 = std::exchange(y1, std::clamp(y, -bound, bound));
    }
};

/// Each filter is tried with three steps. The smallest clips a peak, but is often closer on the whole.
constexpr std::array vag_step_scales{0.11F, 0.22F, 0.44F};

/// Among the first `filters`. Any trials that are left over repeat the last filter.
std::size_t vag_filter_of(std::size_t trial, std::size_t filters) {
    return std::min(trial / vag_step_scales.size(), filters - 1);
}

Trials vag_trials(std::size_t filters) {
    Trials trials;
    for (std::size_t lane = 0; lane < lanes; ++lane) {
        trials.set(lane, vag_filters[vag_filter_of(lane, filters)], vag_step_scales[lane % vag_step_scales.size()]);
    }
    return trials;
}

} // namespace

Samples decode_vag(ByteView frames) {
    constexpr int shift_when_invalid = 9;
    Samples samples;
    samples.reserve(frames.size() / vag_frame_bytes * vag_frame_samples);
    VagHistory history;
    for (; frames.size() >= vag_frame_bytes; frames = frames.subspan(vag_frame_bytes)) {
        const std::size_t filter = frames[0] >> 4U;
        const int shift = frames[0] & 0xF;
        const int step = 1 << (vag_largest_shift - (shift <= vag_largest_shift ? shift : shift_when_invalid));
        const bool silent = (frames[vag_flags_offset] & vag_silent) == vag_silent;
        for (std::size_t i = 0; i < vag_frame_samples; ++i) {
            const int nibble = signed_nibble(frames[vag_header_bytes + i / 2] >> (i % 2 == 0 ? 0 : 4));
            history.push(silent ? 0 : nibble * step + history.predict(filter < vag_filters.size() ? filter : 0));
            samples.push_back(clamp16(history.y1));
        }
    }
    return samples;
}

bool vag_loops(ByteView frames) {
    for (; frames.size() >= vag_frame_bytes; frames = frames.subspan(vag_frame_bytes)) {
        if ((frames[vag_flags_offset] & vag_end) != 0) {
            return (frames[vag_flags_offset] & vag_silent) == (vag_end | vag_repeat);
        }
    }
    return false;
}

Bytes encode_vag(SampleView samples, bool loop) {
    Bytes frames((samples.size() + vag_frame_samples - 1) / vag_frame_samples * vag_frame_bytes);
    const Trials trials = vag_trials(vag_filters.size());
    const auto code = kernels().code_vag_frame;
    History history;
    std::uint8_t* out = frames.data();
    for_each_frame<vag_frame_samples>(samples, [&](std::size_t first, const std::int16_t* frame) {
        // A loop comes back to its first frame with other history, so that frame must not predict.
        const bool opens_loop = loop && first == 0;
        const bool is_last = first + vag_frame_samples >= samples.size();
        const CodedFrame coded = opens_loop ? code(frame, vag_trials(1), history) : code(frame, trials, history);
        *out++ = vag_filter_of(coded.trial, opens_loop ? 1 : vag_filters.size()) << 4U |
                 (vag_largest_shift - coded.exponent);
        // A loop of one frame goes without its start flag: all three flags would silence it.
        *out++ = (is_last ? vag_end : 0) | (loop ? vag_repeat : 0) | (opens_loop && !is_last ? vag_loop_start : 0);
        for (std::size_t i = 0; i < vag_frame_samples; i += 2) {
            *out++ = coded.nibbles[i] | coded.nibbles[i + 1] << 4U;
        }
    });
    return frames;
}

} // namespace troupe::audio

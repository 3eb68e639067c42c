#include "audio/vag.hpp"

#include <cstdlib>
#include <utility>

namespace troupe::audio {
namespace {

/// Weights for the last sample and the one before it, in 64ths.
constexpr std::array<std::array<int, 2>, 5> vag_filters{{{0, 0}, {60, 0}, {115, -52}, {98, -55}, {122, -60}}};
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

using VagSamples = std::array<std::int16_t, vag_frame_samples>;

struct VagFrame {
    std::array<std::uint8_t, vag_frame_bytes> bytes{};
    VagHistory history;
    std::int64_t error = INT64_MAX;
};

VagFrame quantise_vag(const VagSamples& samples, VagHistory history, std::size_t filter, int exponent) {
    VagFrame frame{.bytes = {static_cast<std::uint8_t>(filter << 4U | (vag_largest_shift - exponent))}, .error = 0};
    for (std::size_t i = 0; i < samples.size(); ++i) {
        const int predicted = history.predict(filter);
        // Decoders differ on what follows a clipped sample, so none may clip.
        const int wanted = std::clamp((samples[i] - predicted + (1 << exponent) / 2) >> exponent,
                                      -((32768 + predicted) >> exponent), (32767 - predicted) >> exponent);
        const int nibble = std::clamp(wanted, -8, 7);
        const int y = predicted + nibble * (1 << exponent);
        if (y != clamp16(y)) {
            return {};
        }
        history.push(y);
        frame.error += std::int64_t{samples[i] - y} * (samples[i] - y);
        frame.bytes[vag_header_bytes + i / 2] |= (nibble & 0xF) << (i % 2 == 0 ? 0 : 4);
    }
    frame.history = history;
    return frame;
}

/// The least exponent at which all of a filter's misses fit a nibble.
int fitting_vag_exponent(const VagSamples& samples, VagHistory history, std::size_t filter) {
    int exponent = 0;
    for (const int sample : samples) {
        while (exponent < vag_largest_shift && std::abs(sample - history.predict(filter)) > 8 << exponent) {
            ++exponent;
        }
        history.push(sample);
    }
    return exponent;
}

VagFrame encode_vag_frame(const VagSamples& samples, VagHistory history, std::size_t filters) {
    VagFrame best;
    for (std::size_t filter = 0; filter < filters; ++filter) {
        const int fitting = fitting_vag_exponent(samples, history, filter);
        for (int exponent = std::max(fitting - 1, 0); exponent <= std::min(fitting + 1, vag_largest_shift);
             ++exponent) {
            const VagFrame frame = quantise_vag(samples, history, filter, exponent);
            best = frame.error < best.error ? frame : best;
        }
    }
    return best;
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
    Bytes frames;
    VagHistory history;
    for (std::size_t first = 0; first < samples.size(); first += vag_frame_samples) {
        const bool is_first = first == 0;
        const bool is_last = first + vag_frame_samples >= samples.size();
        // A loop comes back to its first frame with other history, so that frame must not predict.
        VagFrame frame = encode_vag_frame(frame_at<vag_frame_samples>(samples, first), history,
                                          is_first && loop ? 1 : vag_filters.size());
        // A loop of one frame goes without its start flag: all three flags would silence it.
        frame.bytes[vag_flags_offset] =
            (is_last ? vag_end : 0) | (loop ? vag_repeat : 0) | (loop && is_first && !is_last ? vag_loop_start : 0);
        history = frame.history;
        frames.insert(frames.end(), frame.bytes.begin(), frame.bytes.end());
    }
    return frames;
}

} // namespace troupe::audio

// Six layers, each of which sees the one below at three frames. The frames are further apart at each step, so the
// last layer hears 0.28 s on each side. Most units are off in any frame, and only those that are on cost time.

#include "lipsync/network/phone_network.hpp"

#include "lipsync/network/phone_inputs.hpp"
#include "lipsync/network/strip.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace troupe::lipsync {
namespace {

constexpr std::size_t layer_taps = 3;
constexpr std::size_t hidden_units = 96;
constexpr std::size_t strip_units = std::tuple_size_v<Strip>;
constexpr std::array<std::size_t, 6> tap_spacings{1, 1, 2, 4, 8, 1};
constexpr std::size_t network_reach = std::accumulate(tap_spacings.begin(), tap_spacings.end(), std::size_t{0});

/// In 256ths. For each strip of each layer: its biases, and then a row for each input of each tap.
constexpr std::int16_t phone_weights[] = {
// NOLINT(modernize-avoid-c-arrays)
#include "lipsync/network/phone_weights.inc"
};

struct Layer {
    std::size_t inputs = 0;
    std::size_t strips = 0;
    std::size_t spacing = 0;
    std::vector<Strip> rows;
};

std::vector<Layer> unpack_layers() {
    std::vector<Layer> layers;
    const std::int16_t* weight = std::begin(phone_weights);
    for (const std::size_t spacing : tap_spacings) {
        Layer layer{.inputs = layers.empty() ? std::tuple_size_v<PhoneInputs::Frame> : hidden_units,
                    .strips = layers.size() + 1 < tap_spacings.size() ? hidden_units / strip_units : 1,
                    .spacing = spacing};
        layer.rows.resize(layer.strips * (1 + layer_taps * layer.inputs));
        for (Strip& row : layer.rows) {
            std::transform(weight, weight + strip_units, row.begin(),
                           [](std::int16_t value) { return static_cast<float>(value) / 256; });
            weight += strip_units;
        }
        layers.push_back(std::move(layer));
    }
    return layers;
}

/// The inputs of a layer that aren't zero, frame by frame.
class Activity {
public:
    explicit Activity(std::size_t most_frames) : terms_(most_frames * hidden_units) {}

    void clear() { starts_.resize(1); }

    /// Adds to the frame in hand those values that are above `least`.
    void add(std::span<const float> values, std::size_t first_row, float least) {
        Term* end = &terms_[starts_.back() + pending_];
        auto row = static_cast<std::uint32_t>(first_row);
        for (const float value : values) {
            *end = {row++, value};
            end += value > least ? 1 : 0; // A branch would guess wrong too often.
        }
        pending_ = static_cast<std::size_t>(end - &terms_[starts_.back()]);
    }

    void end_frame() { starts_.push_back(starts_.back() + std::exchange(pending_, 0)); }

    [[nodiscard]] std::size_t frames() const { return starts_.size() - 1; }

    [[nodiscard]] std::span<const Term> at(std::size_t frame) const {
        return {terms_.data() + starts_[frame], terms_.data() + starts_[frame + 1]};
    }

private:
    std::vector<Term> terms_;
    std::vector<std::size_t> starts_{0};
    std::size_t pending_ = 0;
};

/// Fills `sums` by frame and then by strip. There are `spacing` fewer frames at each end than below.
void sum_layer(const Layer& layer, const Activity& below, std::vector<Strip>& sums) {
    const std::size_t frames = below.frames() - 2 * layer.spacing;
    sums.resize(frames * layer.strips);
    const Strip* rows = layer.rows.data();
    for (std::size_t strip = 0; strip < layer.strips; ++strip) {
        const Strip& biases = *rows++;
        for (std::size_t frame = 0; frame < frames; ++frame) {
            sums[frame * layer.strips + strip] = biases;
        }
        // One tap's rows stay in the nearest cache while all the frames go by.
        for (std::size_t tap = 0; tap < layer_taps; ++tap, rows += layer.inputs) {
            for (std::size_t frame = 0; frame < frames; ++frame) {
                add_terms(sums[frame * layer.strips + strip], rows, below.at(frame + tap * layer.spacing));
            }
        }
    }
}

void rectify(std::span<const Strip> sums, std::size_t strips, Activity& activity) {
    activity.clear();
    for (; !sums.empty(); sums = sums.subspan(strips)) {
        for (std::size_t strip = 0; strip < strips; ++strip) {
            activity.add(sums[strip], strip * strip_units, 0);
        }
        activity.end_frame();
    }
}

/// The outputs are a score for each Phone, and then the jaw, the lips and the width.
void add_outputs(Hearing& hearing, const Strip& outputs) {
    Chances& chances = hearing.phones.emplace_back();
    const float best = *std::max_element(outputs.begin(), outputs.begin() + phone_count);
    std::transform(outputs.begin(), outputs.begin() + phone_count, chances.begin(),
                   [&](float score) { return std::exp(std::max(-20.0F, score - best)); });
    const float total = std::accumulate(chances.begin(), chances.end(), 0.0F);
    for (float& chance : chances) {
        chance /= total;
    }
    hearing.jaw.push_back(outputs[phone_count]);
    hearing.lips.push_back(outputs[phone_count + 1]);
    hearing.width.push_back(outputs[phone_count + 2]);
}

} // namespace

Hearing run_phone_network(const Analysis& analysis) {
    constexpr std::size_t block_frames = 1024;
    static const std::vector<Layer> layers = unpack_layers();
    const std::size_t frames = analysis.spectrum.size();
    const PhoneInputs inputs(analysis);

    Hearing hearing;
    hearing.phones.reserve(frames);
    Activity activity(std::min(frames, block_frames) + 2 * network_reach);
    std::vector<Strip> sums;
    for (std::size_t start = 0; start < frames; start += block_frames) {
        activity.clear();
        for (std::size_t frame = start; frame < std::min(start + block_frames, frames) + 2 * network_reach; ++frame) {
            activity.add(inputs.at(static_cast<std::ptrdiff_t>(frame) - std::ptrdiff_t{network_reach}), 0, -HUGE_VALF);
            activity.end_frame();
        }
        for (const Layer& layer : std::span(layers).first(layers.size() - 1)) {
            sum_layer(layer, activity, sums);
            rectify(sums, layer.strips, activity);
        }
        sum_layer(layers.back(), activity, sums);
        for (const Strip& outputs : sums) {
            add_outputs(hearing, outputs);
        }
    }
    return hearing;
}

} // namespace troupe::lipsync

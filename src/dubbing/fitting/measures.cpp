#include "dubbing/fitting/measures.hpp"

#include "core/bytes/checksum.hpp"
#include "dubbing/fitting/lanes.hpp"
#include "lipsync/sound/levels.hpp"
#include "troupe/lipsync/lipsync.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace troupe::dubbing {
namespace {

using lipsync::Series;
using Frames = std::span<const float>;

lipsync::Levels levels_of(std::unique_ptr<audio::Stream> sound) {
    lipsync::Levels levels;
    static_cast<void>(audio::count_frames(*lipsync::metered(audio::with_channels(std::move(sound), 1), levels)));
    return levels;
}

double seconds_at(std::size_t frame) {
    return static_cast<double>(frame) / lipsync::frames_per_second;
}

float power_ratio(float decibels) {
    return std::pow(10.0F, decibels / 10);
}

float mean_of(Frames frames) {
    return std::accumulate(frames.begin(), frames.end(), 0.0F) / static_cast<float>(frames.size());
}

/// The `count` frames in a row that have the least power.
Frames quietest_run(Frames power, std::size_t count) {
    Frames quietest = power.first(std::min(count, power.size()));
    float least = mean_of(quietest);
    for (std::size_t first = 1; first + count <= power.size(); ++first) {
        if (const float mean = mean_of(power.subspan(first, count)); mean < least) {
            least = mean;
            quietest = power.subspan(first, count);
        }
    }
    return quietest;
}

/// The power of the louder syllables, however long the pauses are.
float voice_power(const Series& power, float floor) {
    Series above;
    std::copy_if(power.begin(), power.end(), std::back_inserter(above), [&](float frame) { return frame > 4 * floor; });
    return lipsync::quantile(above.empty() ? power : above, 0.9);
}

/// The power in one band, with the levels that tell sound from silence in it.
struct Band {
    /// Noise wavers by up to `wavering` dB.
    Band(Series frames, float wavering) : power(std::move(frames)) {
        constexpr std::size_t pause_frames = 12;
        const float floor = mean_of(quietest_run(power, pause_frames));
        const float voice = voice_power(power, floor);
        soft = voice * power_ratio(-25);
        // Where even the quietest stretch is nearly as loud as the voice, there is no pause, and all of it is sound.
        const float noise = floor < voice * power_ratio(-15) ? floor : 0;
        threshold =
            std::max({std::min(noise * power_ratio(wavering), soft), noise * power_ratio(3), voice * power_ratio(-55)});
    }

    Series power;
    float soft = 0;
    float threshold = 0;
};

/// Frames of sound with only short gaps between them.
struct Island {
    std::size_t first = 0;
    std::size_t end = 0;
    std::size_t frames = 0;
    bool is_faint = true;
};

void add_to_islands(std::vector<Island>& islands, std::size_t frame, bool is_faint) {
    constexpr std::size_t longest_gap = 24;
    if (islands.empty() || frame > islands.back().end + longest_gap) {
        islands.push_back({.first = frame});
    }
    Island& island = islands.back();
    island = {island.first, frame + 1, island.frames + 1, island.is_faint && is_faint};
}

/// A breath or an "f" may be no louder than the room's rumble, and still stand out in the treble.
std::vector<Island> islands_in(const lipsync::Levels& levels) {
    constexpr std::size_t longest_tick = 4;
    Series treble = levels.power;
    for (std::size_t i = 0; i < treble.size(); ++i) {
        treble[i] *= levels.pitch[i] * levels.pitch[i];
    }
    const Band whole(levels.power, 8);
    const Band high(std::move(treble), 4);
    std::vector<Island> islands;
    for (std::size_t i = 0; i < whole.power.size(); ++i) {
        if (whole.power[i] > whole.threshold || high.power[i] > high.threshold) {
            add_to_islands(islands, i, whole.power[i] < whole.soft);
        }
    }
    std::erase_if(islands, [](const Island& island) { return island.is_faint && island.frames <= longest_tick; });
    return islands;
}

std::optional<double> voice_above_noise(const Series& all) {
    constexpr std::size_t pause_frames = 6;
    // An editor or a codec may have put silence around the take, which says nothing of the room.
    const auto is_sound = [](float frame) { return frame > power_ratio(-100); };
    const auto first = std::find_if(all.begin(), all.end(), is_sound);
    const auto end = std::find_if(all.rbegin(), all.rend(), is_sound).base();
    if (end - first < static_cast<std::ptrdiff_t>(4 * pause_frames)) {
        return std::nullopt;
    }
    const Series power(first + 1, end - 1);
    const Frames pause = quietest_run(power, pause_frames);
    const float floor = mean_of(pause);
    const float voice = voice_power(power, floor);

    // Noise is steady, it is never absent, and it comes back in every pause. A soft sound of the voice is not so.
    const auto count_below = [&](float decibels) {
        const float level = floor * power_ratio(decibels);
        return static_cast<std::size_t>(std::count_if(power.begin(), power.end(), [&](float x) { return x < level; }));
    };
    const auto [least, most] = std::minmax_element(pause.begin(), pause.end());
    const bool is_noise = floor > 0 && *most < *least * power_ratio(8) && count_below(-8) <= power.size() / 100 &&
                          count_below(4) >= 2 * pause_frames && voice > 4 * floor;
    return is_noise ? std::optional(10 * std::log10(voice / floor)) : std::nullopt;
}

constexpr float full_scale = 0.998F;

/// Counts the runs of samples from `top` up that are at full scale, or all the same.
std::size_t count_flat_peaks(std::span<const float> samples, std::size_t channels, float top) {
    constexpr std::size_t shortest_run = 3;
    std::size_t places = 0;
    for (std::size_t channel = 0; channel < channels; ++channel) {
        std::size_t run = 0;
        for (std::size_t i = channel; i < samples.size(); i += channels) {
            const float size = std::abs(samples[i]);
            const bool goes_on = run > 0 && (size >= full_scale || samples[i] == samples[i - channels]);
            run = size < top ? 0 : goes_on ? run + 1 : 1;
            places += run == shortest_run ? 1 : 0;
        }
    }
    return places;
}

/// A take that was turned down after it clipped is flat at its own peak. Only the blocks that reach it are searched.
std::size_t count_clipped(const Wave& wave) {
    constexpr float least_peak = 0.05F; // Below this, 16 bits alone make peaks flat.
    const std::size_t block_size = std::size_t{1024} * wave.channels;
    const auto block = [&](std::size_t i) {
        return std::span(wave.samples)
            .subspan(i * block_size, std::min(block_size, wave.samples.size() - i * block_size));
    };
    Series peaks((wave.samples.size() + block_size - 1) / block_size);
    for (std::size_t i = 0; i < peaks.size(); ++i) {
        peaks[i] = peak_of(block(i));
    }
    const float top = std::max(std::min(peak_of(peaks), 1.0F) * full_scale, least_peak);
    std::size_t places = 0;
    for (std::size_t i = 0; i < peaks.size(); ++i) {
        places += peaks[i] < top ? 0 : count_flat_peaks(block(i), wave.channels, top);
    }
    return places;
}

} // namespace

Measures measure(const Wave& wave) {
    const lipsync::Levels levels = levels_of(wave.stream());
    Measures measures{.sound_end = wave.seconds(), .clipped_places = count_clipped(wave)};
    if (std::none_of(levels.power.begin(), levels.power.end(), [](float frame) { return frame > 0; })) {
        return measures;
    }
    if (const std::vector<Island> islands = islands_in(levels); !islands.empty()) {
        measures.sound_start = seconds_at(islands.front().first);
        measures.sound_end = seconds_at(islands.back().end);
    }
    measures.above_noise = voice_above_noise(levels.power);
    const ByteView bytes(reinterpret_cast<const std::uint8_t*>(levels.power.data()),
                         levels.power.size() * sizeof(float));
    measures.fingerprint = std::uint64_t{crc32(bytes)} << 32U | wave.frames();
    return measures;
}

std::vector<Label> unlabelled_speech(const File& recording, std::span<const Label> labels) {
    constexpr std::size_t shortest_word = 9;
    Series power = levels_of(audio::open_audio(recording)).power;
    if (power.empty()) {
        return {};
    }
    const Band band(std::move(power), 8);
    const float spoken = std::max(band.soft * power_ratio(10), band.threshold);
    std::vector<Island> islands;
    double labelled_until = 0;
    for (std::size_t i = 0; i < band.power.size(); ++i) {
        for (; !labels.empty() && labels.front().start <= seconds_at(i + 1); labels = labels.subspan(1)) {
            labelled_until = std::max(labelled_until, labels.front().end);
        }
        if (seconds_at(i) >= labelled_until && band.power[i] > spoken) {
            add_to_islands(islands, i, false);
        }
    }
    std::vector<Label> stretches;
    for (const Island& island : islands) {
        if (island.frames >= shortest_word) {
            stretches.push_back({seconds_at(island.first), seconds_at(island.end)});
        }
    }
    return stretches;
}

} // namespace troupe::dubbing

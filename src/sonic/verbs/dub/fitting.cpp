#include "sonic/verbs/dub/fitting.hpp"

#include "core/reading.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace troupe::sonic::verbs {
namespace {

constexpr double longest_take_seconds = 300;
constexpr std::uint32_t highest_usual_rate = 48'000;

void require_sound_in(const dubbing::Wave& wave) {
    if (wave.frames() == 0) {
        fail("it holds no audio");
    }
}

void require_one_line(double seconds) {
    if (seconds > longest_take_seconds) {
        fail("it lasts over {} s, which is the most for one line. If it has many lines, label them in Audacity",
             longest_take_seconds);
    }
}

/// An hour's recording whose labels were forgotten is refused before it fills the memory. A small file is left to
/// `fit_take`, since opening it twice may mean starting FFmpeg twice.
void require_one_line(const File& recording) {
    constexpr std::uint64_t small_file = 4U << 20U;
    if (recording.size() <= small_file) {
        return;
    }
    const std::unique_ptr<audio::Stream> sound = audio::open_audio(recording);
    std::uint64_t frames = 0;
    for (std::span<const float> block = sound->next(); !block.empty(); block = sound->next()) {
        frames += block.size() / sound->channels();
        require_one_line(static_cast<double>(frames) / sound->rate());
    }
}

void match_stock_loudness(DubTake& take, dubbing::Wave& wave) {
    if (!take.stock.file) {
        take.unmatched_because = fmt::format("the game has no file for {}", take.line.name);
        return;
    }
    take.unmatched_because =
        error_of([&] { take.loudness = dubbing::match_loudness(wave, audio::read_audio(*take.stock.file)); });
}

/// The app may read an output after the job has ended, when there is nobody left to report to.
void stop_reporting(File& file) {
    file = file.with_reading(std::make_shared<Reading>(Reading{.decode_audio = file.reading().decode_audio}));
}

} // namespace

dubbing::Wave TakeReader::read(const DubTake& take) {
    const dubbing::Recording& recording = take.recording;
    if (!recording.label) {
        require_one_line(recording.file);
        // Speech has one channel. What nobody is known to speak may be music.
        const bool is_speech = take.line.kind == dubbing::LineKind::speech && !take.line.character.empty();
        return dubbing::WaveReader(recording.file, is_speech ? 1 : 2).read(std::nullopt);
    }
    // A reader that has failed is in no state to go on.
    std::optional<dubbing::WaveReader> reader = std::exchange(reader_, std::nullopt);
    if (!reader || path_ != recording.file.path() || recording.label->start < start_) {
        reader.emplace(recording.file, 1);
    }
    dubbing::Wave wave = reader->read(recording.label);
    reader_ = std::move(reader);
    path_ = recording.file.path();
    start_ = recording.label->start;
    return wave;
}

void measure_take(DubTake& take, const dubbing::Wave& wave) {
    require_one_line(wave.seconds());
    require_sound_in(wave);
    take.measures = dubbing::measure(wave);
    take.recorded_frames = wave.frames();
    take.seconds = wave.seconds();
}

dubbing::Wave fit_take(DubTake& take, dubbing::Wave wave, const DubSettings& settings) {
    dubbing::Line limited = take.line;
    limited.limit = take.scene_time();
    take.timing = dubbing::fit_length(wave, take.measures, limited, settings.fit);
    if (const std::uint32_t rate = settings.rate != 0 ? settings.rate : std::min(wave.rate, highest_usual_rate);
        rate != wave.rate) {
        wave = wave.converted(rate, wave.channels);
    }
    require_sound_in(wave);
    if (settings.fit.matches_loudness) {
        match_stock_loudness(take, wave);
    }
    take.seconds = wave.seconds();
    if (settings.fit.most_speed && limited.limit > take.seconds) {
        const double whole = std::min(*limited.limit, longest_take_seconds);
        wave.samples.resize(std::max(wave.frames(), static_cast<std::size_t>(whole * wave.rate)) * wave.channels);
        take.added_silence = wave.seconds() - take.seconds;
    }
    return wave;
}

class Refitter::Voice : public Source {
public:
    Voice(std::shared_ptr<Refitter> refitter, DubTake take, std::uint64_t size)
        : refitter_(std::move(refitter)), take_(std::move(take)), size_(size) {}

    [[nodiscard]] std::uint64_t size() const override { return size_; }

    void read(std::uint64_t offset, std::span<std::uint8_t> into) const override {
        Refitter& shared = *refitter_;
        const std::lock_guard lock(shared.reading_);
        if (shared.last_ != this) {
            DubTake take = take_;
            dubbing::Wave wave = shared.reader_.read(take);
            Bytes wav = wave.frames() == take.recorded_frames
                            ? audio::write_wav(fit_take(take, std::move(wave), shared.settings_).to_pcm())
                            : Bytes();
            if (wav.size() != size_) {
                fail("{}: it changed while troupe was reading it", take.recording.file.path());
            }
            shared.last_wav_ = std::move(wav);
            shared.last_ = this;
        }
        std::copy_n(shared.last_wav_.data() + offset, into.size(), into.data());
    }

private:
    std::shared_ptr<Refitter> refitter_;
    DubTake take_;
    std::uint64_t size_;
};

File Refitter::file_of(DubTake take, std::uint64_t size) {
    stop_reporting(take.recording.file);
    if (take.stock.file) {
        stop_reporting(*take.stock.file);
    }
    take.entry = {};
    return {"", std::make_shared<Voice>(shared_from_this(), std::move(take), size)};
}

} // namespace troupe::sonic::verbs

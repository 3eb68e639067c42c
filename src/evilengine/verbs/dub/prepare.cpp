#include "evilengine/verbs/dub/plan.hpp"
#include "lipsync/stream_curve.hpp"

#include <cmath>
#include <utility>

namespace troupe::evilengine::verbs {
namespace {

using dubbing::Wave;

bool is_same_sound(const Sound& a, const Sound& b) {
    return a.loops == b.loops && a.streamed == b.streamed && is_same_audio(a, b);
}

/// Dubbing is also how a sound that can't be decoded is mended, so that is no Error here.
bool is_old_audio(const Wave& wave, const Sound& old) {
    bool is_same = false;
    if (wave.rate == old.rate && wave.frames() == old.frames) {
        static_cast<void>(
            error_of([&] { is_same = wave.converted(old.rate, old.channels).to_pcm() == decode_sound(old); }));
    }
    return is_same;
}

void prepare_copy(DubbedCopy& copy, const Wave& wave, const DubSettings& settings) {
    const Sound& old = *copy.old.sound;
    const Track* track = copy.old.track;
    const std::uint32_t rate = settings.rate != 0 && track == nullptr ? settings.rate : old.rate;
    if (rate == 0) {
        fail("the sound that it replaces has no sample rate; give --rate");
    }
    Wave stored = wave.converted(rate, old.channels);
    if (stored.frames() == 0) {
        fail("it holds no audio");
    }
    if (settings.fit.matches_loudness && !copy.is_unedited) {
        copy.loudness =
            dubbing::match_loudness(stored, within("the sound that it replaces", [&] { return decode_sound(old); }));
    }
    copy.is_left_alone = copy.is_unedited && (settings.keeps_unedited || track != nullptr);
    if (!settings.encodes || copy.is_left_alone) {
        copy.fresh = {.rate = rate, .frames = stored.frames()};
    } else {
        copy.fresh =
            track != nullptr ? encode_track(*track, stored.to_pcm()).sound : encode_sound(old, stored.to_pcm());
    }
    copy.seconds = track != nullptr ? std::min(stored.seconds(), track->limit) : copy.fresh.seconds();
    if (track == nullptr && copy.fresh.jaw_frames() > jaw_frame_limit) {
        fail("it lasts {:.0f} s, but the engine plays a curve for at most 65,535 frames (18 min 12 s)", copy.seconds);
    }
}

void fit_take(DubTake& take, Wave& wave, const DubSettings& settings) {
    const Voice& old = take.copies.front().old;
    // A track may hold more than its scene plays. A mix that was made from its export is right as it is.
    constexpr double same_length = 0.01;
    const bool fills_track = old.track != nullptr && std::abs(wave.seconds() - old.sound->seconds()) < same_length;
    if (take.copies.front().is_unedited || old.sound->loops || fills_track) {
        return;
    }
    take.timing = dubbing::fit_length(wave, take.measures, take.line, settings.fit);
    if (old.track != nullptr && take.timing.overruns(take.line)) {
        fail("its sound lasts {:.2f} s{}, but the cutscene {} has room for {:.2f} s; shorten it", take.timing.sound_end,
             take.timing.speed > 1 ? " even when sped up" : "", in_quotes(take.line.name), old.track->limit);
    }
}

void prepare_take(DubTake& take, Wave wave, const DubSettings& settings) {
    if (wave.frames() == 0) {
        fail("it holds no audio");
    }
    if (take.channel) {
        wave = wave.channel(*take.channel);
    }
    take.measures = dubbing::measure(wave);
    if (take.channel > 0U) { // Both sides may rightly be the same.
        take.measures.fingerprint = 0;
    }
    DubbedCopy& first = take.copies.front();
    first.is_unedited = is_old_audio(wave, *first.old.sound);
    fit_take(take, wave, settings);
    prepare_copy(first, wave, settings);
    for (DubbedCopy& copy : std::span(take.copies).subspan(1)) {
        if (const Voice old = copy.old; old.track == nullptr && is_same_sound(*old.sound, *first.old.sound)) {
            copy = first;
            copy.old = old;
        } else {
            copy.is_unedited = is_old_audio(wave, *old.sound);
            prepare_copy(copy, wave, settings);
        }
    }
    take.seconds = first.seconds;
    take.loudness = first.loudness;
    if (take.is_speech()) {
        // The curve comes from the recording itself, which has more treble than the game's copy.
        if (first.loudness) {
            wave.scale(static_cast<float>(std::pow(10, first.loudness->decibels / 20)));
        }
        take.openings = lipsync::mouth_curve(wave.stream(), settings.mouth);
    }
}

/// All the takes of one file, which is read once. They share nothing with others, so each file can have a thread.
void prepare_file(std::span<DubTake> takes, std::span<std::string> errors, const DubSettings& settings) {
    std::uint32_t channels = 1;
    for (const DubTake& take : takes) {
        for (const DubbedCopy& copy : take.copies) {
            channels = std::max({channels, copy.old.sound->channels, take.channel ? 2U : 1U});
        }
    }
    std::optional<dubbing::WaveReader> reader;
    std::optional<Wave> wave;
    for (std::size_t i = 0; i < takes.size(); ++i) {
        const dubbing::Recording& recording = takes[i].recording;
        const bool is_needed_again = i + 1 < takes.size() && takes[i + 1].recording.label == recording.label;
        errors[i] = error_of([&] {
            if (!wave) {
                // A reader that has failed is in no state to go on.
                dubbing::WaveReader in =
                    reader ? *std::exchange(reader, std::nullopt) : dubbing::WaveReader(recording.file, channels);
                wave = in.read(recording.label);
                reader = std::move(in);
            }
            prepare_take(takes[i], is_needed_again ? *wave : *std::exchange(wave, std::nullopt), settings);
        });
    }
}

} // namespace

void prepare_takes(const Job& job, DubPlan& plan, const DubSettings& settings) {
    std::vector<std::span<DubTake>> files;
    for (DubTake& take : plan.takes) {
        if (files.empty() || files.back().front().recording.file.path() != take.recording.file.path()) {
            files.emplace_back();
        }
        files.back() = {&take - files.back().size(), files.back().size() + 1};
    }
    // The longest go first, so that no core is left with a long one at the end.
    std::stable_sort(files.begin(), files.end(), [](std::span<DubTake> a, std::span<DubTake> b) {
        return a.front().recording.file.size() > b.front().recording.file.size();
    });
    std::vector<std::string> errors(plan.takes.size());
    job.in_parallel("Dubbing", files.size(), [&](std::size_t i) {
        prepare_file(files[i], {errors.data() + (files[i].data() - plan.takes.data()), files[i].size()}, settings);
    });
    std::vector<DubTake> usable;
    for (std::size_t i = 0; i < errors.size(); ++i) {
        if (const dubbing::Recording& recording = plan.takes[i].recording; errors[i].empty()) {
            usable.push_back(std::move(plan.takes[i]));
        } else {
            plan.choice.refused.push_back({recording.place(), cause_in(errors[i], recording.file)});
        }
    }
    plan.takes = std::move(usable);
}

} // namespace troupe::evilengine::verbs

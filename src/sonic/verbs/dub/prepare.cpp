#include "core/parallel.hpp"
#include "dubbing/review/review_page.hpp"
#include "sonic/dub/voice_list.hpp"
#include "sonic/verbs/dub/fitting.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

namespace troupe::sonic::verbs {
namespace {

/// The takes are prepared in rounds, and stored between them. So memory doesn't grow with their number.
constexpr std::size_t takes_in_round = 128;
constexpr std::size_t bytes_in_round = 24U << 20U;

/// A zip's first voices stay in memory, so that a small dub is fitted only once.
constexpr std::size_t bytes_kept_for_zip = 48U << 20U;

/// A take between its recording and the mod.
struct Underway {
    std::optional<dubbing::Wave> labelled_part;
    Bytes wav;
    std::string error;
    bool is_done = false;
};

void plan_entry(DubTake& take, const dubbing::Wave& wave, const DubSettings& settings) {
    const std::uint64_t milliseconds = (std::uint64_t{wave.frames()} * 1000 + wave.rate - 1) / wave.rate;
    take.entry = {.language = take.slot.language,
                  .id = take.slot.id,
                  .milliseconds =
                      static_cast<std::uint16_t>(std::min<std::uint64_t>(milliseconds, longest_voice_milliseconds))};
    if (take.direction.policy != MouthPolicy::off) {
        const Voice voice = voice_from(analyse_voice(wave.stream(), settings.mouth));
        plan_mouth(take.entry, voice, take.direction, settings.mouth.gain);
        take.is_silent = voice.speech_ticks == 0;
    }
}

class TakeRounds {
public:
    explicit TakeRounds(Dub& dub) : dub_(dub), underway_(dub.takes.size()) {}

    void run() {
        dub_.job.progress("Dubbing", 0, underway_.size());
        while (next_ < underway_.size()) {
            prepare_round(read_ahead());
            for (; next_ < underway_.size() && underway_[next_].is_done; ++next_) {
                store(dub_.takes[next_], underway_[next_]);
            }
        }
        dub_.takes = std::move(usable_);
    }

private:
    /// The parts of a long recording can be read only in order. Returns the number of takes in the round.
    /// Their size counts too, so that many cores don't each hold a take of several minutes.
    std::size_t read_ahead() {
        std::size_t count = 0;
        for (std::uint64_t bytes = 0;
             count < takes_in_round && next_ + count < underway_.size() && bytes < bytes_in_round; ++count) {
            const DubTake& take = dub_.takes[next_ + count];
            Underway& work = underway_[next_ + count];
            if (take.recording.label && !work.labelled_part && !work.is_done) {
                work.error = error_of([&] { work.labelled_part = reader_.read(take); });
                work.is_done = !work.error.empty();
            }
            bytes += work.labelled_part ? work.labelled_part->samples.size() * sizeof(float) : 0;
            bytes += take.recording.label ? 0 : take.recording.file.size();
        }
        return count;
    }

    /// Once the results are too large, the rest wait for the next round.
    void prepare_round(std::size_t count) {
        std::atomic<std::size_t> bytes = 0;
        std::atomic<std::size_t> done = next_;
        const auto prepare = [&](std::size_t i) {
            DubTake& take = dub_.takes[next_ + i];
            Underway& work = underway_[next_ + i];
            if (work.is_done || (i > 0 && bytes > bytes_in_round)) {
                return;
            }
            work.error = error_of([&] {
                std::optional<dubbing::Wave> part = std::exchange(work.labelled_part, std::nullopt);
                dubbing::Wave wave = part ? *std::move(part) : TakeReader().read(take);
                measure_take(take, wave);
                if (!take.keeps_file) {
                    wave = fit_take(take, std::move(wave), dub_.settings);
                }
                plan_entry(take, wave, dub_.settings);
                work.wav = take.keeps_file ? Bytes() : audio::write_wav(wave.to_pcm());
            });
            work.is_done = true;
            bytes += work.wav.size();
            ++done;
        };
        parallel_for(count, dub_.job.options.get(troupe::option::jobs).value_or(0), prepare,
                     [&](std::size_t) { dub_.job.progress("Dubbing", done, underway_.size()); });
    }

    void store(DubTake& take, Underway& work) {
        if (!work.error.empty()) {
            dub_.choice.refused.push_back({take.recording.place(), cause_in(work.error, take.recording.file)});
            return;
        }
        if (!take.keeps_file) {
            const File wav("", std::exchange(work.wav, {}));
            stored_bytes_ += wav.size();
            const bool is_too_much = dub_.mod.is_zip() && stored_bytes_ > bytes_kept_for_zip;
            dub_.store(take.slot, is_too_much ? refitter_->file_of(take, wav.size()) : wav);
            if (take.slot.language == dub_.settings.language) {
                dubbing::write_new_sound(dub_.job, take.line, wav);
            }
        }
        dub_.entries.insert_or_assign(take.slot, take.entry);
        usable_.push_back(std::move(take));
    }

    Dub& dub_;
    std::vector<Underway> underway_;
    std::vector<DubTake> usable_;
    std::size_t next_ = 0; ///< The first take that isn't stored yet.
    std::uint64_t stored_bytes_ = 0;
    TakeReader reader_;
    std::shared_ptr<Refitter> refitter_ = std::make_shared<Refitter>(dub_.settings);
};

} // namespace

void prepare_takes(Dub& dub) {
    TakeRounds(dub).run();
}

} // namespace troupe::sonic::verbs

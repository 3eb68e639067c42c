#include "audio/stream.hpp"
#include "core/bytes/bits.hpp"
#include "evilengine/verbs/dub_plan.hpp"
#include "evilengine/verbs/verbs.hpp"
#include "job/mouth_options.hpp"

#include <numeric>

namespace troupe::evilengine::verbs {
namespace {

struct DubSettings {
    lipsync::Settings mouth;
    std::uint32_t rate = 0; ///< 0 keeps each old sound's.
    bool match_loudness = false;
    bool dry_run = false;
    bool keep_unedited = false;
};

DubSettings dub_settings(const Options& options) {
    return {.mouth = lipsync::settings_from(options),
            .rate = options.get(option::rate).value_or(0),
            .match_loudness = options.has(option::match_loudness),
            .dry_run = options.has(option::dry_run)};
}

bool is_same_format(const Sound& a, const Sound& b) {
    return a.codec == b.codec && a.rate == b.rate && a.channels == b.channels && a.loops == b.loops &&
           a.streamed == b.streamed;
}

void prepare_line(DubbedLine& line, const Input& take, const DubSettings& settings) {
    const Sound& old = *line.old;
    if (old.rate == 0 && settings.rate == 0) {
        fail("the sound that it replaces has no sample rate; give --rate");
    }
    audio::Pcm pcm = audio::read_audio(take, settings.rate != 0 ? settings.rate : old.rate, old.channels);
    if (pcm.frames() == 0) {
        fail("it holds no audio");
    }
    const auto old_audio = [&] { return within("the sound that it replaces", [&] { return decode_sound(old); }); };
    // Dubbing is also how a sound that can't be decoded is mended.
    static_cast<void>(error_of([&] { line.is_unedited = pcm.frames() == old.frames && pcm == old_audio(); }));
    line.is_left_alone = line.is_unedited && settings.keep_unedited;
    if (settings.match_loudness) {
        line.loudness = match_loudness(pcm, old_audio());
    }
    line.fresh = settings.dry_run || line.is_left_alone ? Sound{.rate = pcm.rate, .frames = pcm.frames()}
                                                        : encode_sound(old, pcm);
    if (line.fresh.jaw_frames() > jaw_frame_limit) {
        fail("it lasts {:.0f} s, but the engine plays a curve for at most 65,535 frames (18 min 12 s)",
             line.fresh.seconds());
    }
}

/// All the work on one take. It shares nothing with any other, so each can have a thread.
void prepare_take(DubTake& take, const DubSettings& settings) {
    for (DubbedLine& line : take.lines) {
        const DubbedLine& first = take.lines.front();
        if (&line != &first && !settings.match_loudness && is_same_format(*line.old, *first.old)) {
            line.fresh = first.fresh;
        } else {
            prepare_line(line, take.file, settings);
        }
    }
    // The curve comes from the recording itself, which has more treble than the game's copy.
    take.openings = lipsync::mouth_curve(take.file, settings.mouth);
    take.is_silent = std::all_of(take.openings.begin(), take.openings.end(), [](int opening) { return opening == 0; });
}

void prepare_takes(const Job& job, std::vector<DubTake>& takes, const DubSettings& settings) {
    // The longest go first, so that no core is left with a long one at the end.
    std::vector<std::size_t> order(takes.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return takes[a].file.size() > takes[b].file.size(); });
    job.in_parallel("Dubbing", takes.size(), [&](std::size_t i) {
        DubTake& take = takes[order[i]];
        if (take.error.empty()) {
            take.error = error_of([&] { within(take.file.path(), [&] { prepare_take(take, settings); }); });
        }
        if (!take.error.empty()) {
            take.lines.clear();
        }
    });
}

/// Names every take that can't be used, so that one run shows all there is to mend.
void stop_at_bad_takes(const Job& job, std::span<const DubTake> takes) {
    constexpr std::size_t most_listed = 20;
    std::vector<std::string> errors;
    for (const DubTake& take : takes) {
        if (!take.error.empty()) {
            errors.push_back(take.error);
        }
    }
    const std::size_t count = errors.size();
    if (count == 0 || (job.options.has(option::skip_unmatched) && count < takes.size())) {
        return;
    }
    if (count > most_listed) {
        errors.resize(most_listed);
        errors.push_back(fmt::format("and {} more", count - most_listed));
    }
    const bool could_skip = count < takes.size() && job.request.verb == Verb::dub;
    fail("{}\nNothing was written.{}", joined(errors, "\n"),
         could_skip ? " To dub the other takes anyway, give --skip-unmatched." : "");
}

/// A line is speech if the game has a curve or a subtitle for it, or plays it as it does speech.
void mark_sound_effects(const Job& job, std::span<const OpenArchive> archives, std::span<DubTake> takes) {
    std::optional<Subtitles> subtitles;
    std::vector<OpenArchive> companions;
    for (DubTake& take : takes) {
        for (DubbedLine& line : take.lines) {
            const auto has_curve = [&](const OpenArchive& archive) { return archive.has_curve(line.old->id); };
            if (seems_spoken(*line.old) || std::any_of(archives.begin(), archives.end(), has_curve)) {
                continue;
            }
            if (!subtitles) {
                companions = open_companions(job, archives);
                subtitles = subtitles_of(archives, companions);
            }
            line.is_speech =
                subtitles->contains(line.old->id) || std::any_of(companions.begin(), companions.end(), has_curve);
        }
    }
}

/// Opening a take is quick, so one that can't be read is named together with those that match no sound.
void find_unreadable(std::span<DubTake> takes) {
    for (DubTake& take : takes) {
        if (take.error.empty()) {
            take.error =
                error_of([&] { within(take.file.path(), [&] { static_cast<void>(audio::open_audio(take.file)); }); });
        }
    }
}

/// A dry run encodes nothing, but the size of DSP-ADPCM follows from its length: 8 bytes for 14 samples.
std::vector<AudioLoad> planned_audio_loads(std::span<const OpenArchive> archives, std::span<const DubTake> takes) {
    constexpr std::size_t alignment = 32;
    std::vector<std::int64_t> growth(archives.size());
    for (const DubTake& take : takes) {
        for (const DubbedLine& line : take.lines) {
            const std::uint64_t bytes = round_up((line.fresh.frames + 13) / 14 * 8, alignment) * line.old->channels;
            const std::uint64_t old_bytes = line.old->data ? round_up(line.old->data->size(), alignment) : 0;
            growth[line.archive] += static_cast<std::int64_t>(bytes - old_bytes);
        }
    }
    std::vector<AudioLoad> loads;
    for (std::size_t i = 0; i < archives.size(); ++i) {
        const std::string& path = archives[i].input.path();
        const auto old_bytes = static_cast<std::int64_t>(audio_load_of(archives[i].archive, path));
        const std::int64_t bytes = old_bytes == 0 ? 0 : std::max<std::int64_t>(old_bytes + growth[i], 0);
        loads.push_back({path, static_cast<std::uint64_t>(bytes), bytes > old_bytes});
    }
    return loads;
}

void dub_archives(Job& job, std::span<const Input> game, std::span<const Input> files, const DubSettings& settings) {
    std::vector<OpenArchive> archives = open_archives(job, game);
    for (const OpenArchive& archive : archives) {
        refuse_porting(job, archive.input, archive.archive);
    }
    static_cast<void>(ArchiveOutput(job, archives.front().input, archives.size())); // A wrong -o shows before the work.

    std::vector<DubTake> takes = match_takes(job, files, archives);
    if (std::any_of(takes.begin(), takes.end(), [](const DubTake& take) { return !take.error.empty(); })) {
        find_unreadable(takes);
    }
    stop_at_bad_takes(job, takes);
    mark_sound_effects(job, archives, takes);
    prepare_takes(job, takes, settings);
    stop_at_bad_takes(job, takes);

    Edits edits(job, archives);
    report_dub(job, archives, takes, edits);
    if (settings.dry_run) {
        refuse_audio_overflow(job, archives, planned_audio_loads(archives, takes));
        return;
    }
    for (DubTake& take : takes) {
        for (DubbedLine& line : take.lines) {
            if (!line.is_left_alone) {
                // Resampling and whole frames can change the length a little, and the curve follows the sound.
                Bytes openings = take.openings;
                openings.resize(static_cast<std::size_t>(line.fresh.jaw_frames()));
                if (line.is_speech) {
                    edits.set_curve(line.archive, line.old->id, openings);
                }
                edits.set_sound(line.archive, std::move(line.fresh));
            }
        }
    }
    edits.write(job);
}

} // namespace

void dub(Job& job) {
    // The game is the first argument, and the archives that are named after it, as by `db06.*`.
    const auto first_take = std::find_if(job.inputs.begin(), job.inputs.end(), [](const Input& input) {
        return input.argument > 0 && !(is_binary_archive(input) && input.in_folder.empty());
    });
    const auto game_files = static_cast<std::size_t>(first_take - job.inputs.begin());
    const std::span<const Input> inputs(job.inputs);
    dub_archives(job, inputs.first(game_files), inputs.subspan(game_files), dub_settings(job.options));
}

void import_sounds(Job& job) {
    DubSettings settings = dub_settings(job.options);
    settings.keep_unedited = true;
    dub_archives(job, {&job.base.value(), 1}, job.inputs, settings);
}

} // namespace troupe::evilengine::verbs

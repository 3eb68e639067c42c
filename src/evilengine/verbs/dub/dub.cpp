#include "core/bytes/bits.hpp"
#include "dubbing/takes/unreadable.hpp"
#include "evilengine/verbs/dub/plan.hpp"
#include "evilengine/verbs/translation.hpp"
#include "evilengine/verbs/verbs.hpp"
#include "job/mouth_options.hpp"

namespace troupe::evilengine::verbs {
namespace {

DubSettings dub_settings(const Options& options) {
    return {.mouth = lipsync::settings_from(options),
            .fit = dubbing::fit_settings(options),
            .rate = options.get(option::rate).value_or(0),
            .encodes = !options.has(option::dry_run) || options.has(option::report)};
}

void stop_at_refused(const Job& job, const DubPlan& plan) {
    dubbing::stop_at_refused(job, plan.choice.refused, !plan.takes.empty() || !plan.choice.kept.empty());
}

/// A dry run encodes nothing, but the size of DSP-ADPCM follows from its length: 8 bytes for 14 samples.
std::vector<AudioLoad> planned_audio_loads(std::span<const OpenArchive> archives, std::span<const DubTake> takes) {
    constexpr std::size_t alignment = 32;
    std::vector<std::int64_t> growth(archives.size());
    for (const DubTake& take : takes) {
        for (const DubbedCopy& copy : take.copies) {
            const Sound& old = *copy.old.sound;
            const std::uint64_t bytes = round_up((copy.fresh.frames + 13) / 14 * 8, alignment) * old.channels;
            if (copy.old.track == nullptr) {
                growth[copy.old.archive] += static_cast<std::int64_t>(bytes - round_up(old.data->size(), alignment));
            }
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

void store_voice(Edits& edits, const Voice& voice, Sound sound) {
    if (voice.track == nullptr) {
        edits.set_sound(voice.archive, std::move(sound));
        return;
    }
    Track track = *voice.track;
    track.sound = std::move(sound);
    edits.set_track(voice.archive, std::move(track));
}

void store_takes(Edits& edits, std::span<DubTake> takes) {
    for (DubTake& take : takes) {
        for (DubbedCopy& copy : take.copies) {
            if (take.is_speech() && !copy.is_left_alone) {
                // Resampling and whole frames can change the length a little, and the curve follows the sound.
                Bytes openings = take.openings;
                openings.resize(static_cast<std::size_t>(copy.fresh.jaw_frames()));
                edits.set_curve(copy.old.archive, copy.old.line, openings);
            }
            if (!copy.is_left_alone) {
                store_voice(edits, copy.old, std::move(copy.fresh));
            }
        }
    }
}

/// The game's curve for a sound, or one made from the sound where the game has none.
Bytes old_openings(const DubGame& game, const Voice& voice) {
    for (const std::size_t home : game.edits.curve_homes(voice.archive, voice.line)) {
        for (const TableAsset& asset : game.voices.archives()[home].tables) {
            for (const JawCurve& curve : converted(asset.table, {}).curves) {
                if (curve.sound == voice.line) {
                    return curve.openings;
                }
            }
        }
    }
    return lipsync::mouth_curve(decode_sound(*voice.sound));
}

/// A line that keeps its original gets it back where an earlier run dubbed it into the mod.
void restore_kept(Edits& edits, const DubGame& game, const DubPlan& plan) {
    for (const AssetId line : plan.choice.kept) {
        for (const Voice& voice : game.voices.copies_of(line)) {
            if (!plan.in_mod.contains(voice.sound)) {
                continue;
            }
            if (game.script.find(line)->kind == dubbing::LineKind::speech) {
                edits.set_curve(voice.archive, line, old_openings(game, voice));
            }
            store_voice(edits, voice, *voice.sound);
        }
    }
}

Translated texts_as_written(const Edits& edits, std::size_t archives) {
    Translated translated;
    for (std::size_t i = 0; i < archives; ++i) {
        translated.archives.push_back(edits.with_new_texts(i));
    }
    return translated;
}

void dub_archives(Job& job, std::span<const Input> game_files, std::span<const Input> files,
                  const DubSettings& settings) {
    std::vector<OpenArchive> archives = open_archives(job, game_files);
    for (const OpenArchive& archive : archives) {
        refuse_porting(job, archive.input, archive.archive);
    }
    static_cast<void>(ArchiveOutput(job, archives.front().input, archives.size())); // A wrong -o shows before the work.

    std::vector<AssetEdit> texts = translate_for_dub(job, archives);
    Edits edits(job, archives);
    edits.set_assets(std::move(texts));
    const std::vector<OpenArchive> companions = open_companions(job, archives);
    const Voices voices(archives);
    const dubbing::Script script = script_of(voices, companions, texts_as_written(edits, archives.size()));
    const DubGame game{game_files, companions, voices, script, edits};

    DubPlan plan = plan_dub(job, files, game);
    dubbing::refuse_unreadable(job, plan.choice, plan.takes);
    stop_at_refused(job, plan);
    prepare_takes(job, plan, settings);
    stop_at_refused(job, plan);

    report_dub(job, game, plan, settings);
    if (job.options.has(option::dry_run)) {
        refuse_audio_overflow(job, archives, planned_audio_loads(archives, plan.takes));
        return;
    }
    store_takes(edits, plan.takes);
    restore_kept(edits, game, plan);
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
    dub_archives(job, {&job.base.value(), 1}, job.inputs,
                 {.mouth = lipsync::settings_from(job.options), .keeps_unedited = true});
}

} // namespace troupe::evilengine::verbs

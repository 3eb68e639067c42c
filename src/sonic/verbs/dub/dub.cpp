#include "core/paths.hpp"
#include "dubbing/sheets/options.hpp"
#include "dubbing/takes/unreadable.hpp"
#include "sonic/dub/loading.hpp"
#include "sonic/mod/dub_dll.hpp"
#include "sonic/rules.hpp"
#include "sonic/verbs/dub/options.hpp"
#include "sonic/verbs/dub/plan.hpp"
#include "sonic/verbs/dub/verbs.hpp"
#include "sonic/verbs/translation.hpp"

#include <algorithm>

namespace troupe::sonic::verbs {
namespace {

DubSettings dub_settings(Job& job, const DubInputs& inputs) {
    const Options& options = job.options;
    if (options.has(option::match_loudness) && options.has(option::keep_loudness)) {
        fail_usage("give --match-loudness or --keep-loudness, but not both");
    }
    const bool is_all_japanese =
        inputs.voice_mod && inputs.voice_mod->voices.rbegin()->first.language == VoiceLanguage::japanese;
    DubSettings settings{
        .language =
            options.get(option::cast).value_or(is_all_japanese ? VoiceLanguage::japanese : VoiceLanguage::english),
        .mouth = lipsync::settings_from(options),
        .fit = dubbing::fit_settings(options),
        .rate = options.get(option::voice_rate).value_or(0)};
    const bool needs_game = settings.fit.matches_loudness || settings.fit.most_speed;
    if (needs_game && !inputs.game) {
        job.add(rules::no_game.in(
            {settings.fit.most_speed ? "--fit" : "--match-loudness"},
            "without the game there are no old lines to match, so the takes keep their length and loudness"));
    }
    if (options.has(option::subtitles) && !inputs.game) {
        job.add(rules::no_game.in({"--subtitles"}, "without the game there are no subtitles, so lines have no words"));
    }
    settings.refits_mod = settings.fit.trims || settings.rate != 0 || (needs_game && inputs.game);
    settings.fit.matches_loudness = inputs.game && !options.has(option::keep_loudness);
    return settings;
}

/// Without a sheet, nothing would read these.
void refuse_idle_text_options(const Options& options) {
    namespace sheets = dubbing::sheets::option;
    for (const AnyOption& each : std::initializer_list<AnyOption>{sheets::font, sheets::wrap, option::slot}) {
        if (options.has(each) && !options.has(sheets::text)) {
            fail_usage("--{} is for a translation, so give its sheet with --text", each.name);
        }
    }
}

void refuse_other_dll(ModOutput& mod) {
    if (const std::optional<std::string> dll = other_dll_of(mod.ini())) {
        fail(
            "{}: this mod loads {} already, and a mod can have only one DLL. Give -o a new folder. troupe then makes a "
            "second mod with the voices and their mouths, and players enable both",
            mod.path_of("mod.ini"), in_quotes(*dll));
    }
}

VoiceEntries earlier_entries(const File& data) {
    VoiceEntries entries;
    if (const std::string error = error_of([&] { entries = read_voice_entries(data); }); !error.empty()) {
        fail("{}.\nDelete that file, and give the mod's folder with the takes. Then troupe plans all its mouths again",
             error);
    }
    return entries;
}

/// Copies a voice mod into the output. If it has a DLL of its own, the output is a second mod, with only its voices.
void inherit_voice_mod(Dub& dub, const VoiceMod& source) {
    const ModVoices own = voices_among(dub.mod.places());
    for (const auto& [place, file] : source.files) {
        const std::optional<VoiceSlot> slot = slot_at(place);
        if (equal_ignoring_case(place, dub_data_name)) {
            VoiceEntries theirs = earlier_entries(file);
            theirs.merge(dub.entries);
            dub.entries = std::move(theirs);
        } else if (slot && own.contains(*slot) && !dub.mod.find(place)) {
            dub.mod.inherit(own.at(*slot).front(), file);
        } else if (slot || (!source.other_dll && !equal_ignoring_case(place, dub_log_name))) {
            dub.mod.inherit(place, file);
        }
    }
}

/// What the mod has from earlier runs and from the voice mod. A line whose file was deleted is no longer dubbed.
void take_stock(Dub& dub) {
    if (const std::optional<File> data = dub.mod.find(std::string(dub_data_name))) {
        dub.entries = earlier_entries(*data);
    }
    if (const std::optional<VoiceMod>& source = dub.inputs.voice_mod; source && !source->is_output) {
        inherit_voice_mod(dub, *source);
    }
    dub.voices = voices_among(dub.mod.places());
    std::erase_if(dub.entries, [&](const auto& entry) { return !dub.voices.contains(entry.first); });
}

void stop_at_refused_takes(const Dub& dub) {
    dubbing::stop_at_refused(dub.job, dub.choice.refused, !dub.takes.empty() || !dub.choice.kept.empty());
}

} // namespace

void dub(Job& job) {
    refuse_idle_text_options(job.options);
    const DubInputs inputs = sort_dub_inputs(job);
    const DubSettings settings = dub_settings(job, inputs);
    ModOutput mod(job, "New voices, with moving mouths.");
    refuse_other_dll(mod);
    const dubbing::Script script = script_for(job, inputs.game ? &*inputs.game : nullptr, settings.language);

    Dub work{job, inputs, settings, script, mod};
    take_stock(work);
    plan_dub(work);
    dubbing::refuse_unreadable(job, work.choice, work.takes);
    stop_at_refused_takes(work);
    if (work.takes.empty() && work.voices.empty() && work.choice.kept.empty()) {
        fail("{}: there is no take, and the mod has no voice yet", joined(job.request.inputs, ", "));
    }
    if (inputs.game) {
        translate_for_dub(job, *inputs.game, mod);
    }
    prepare_takes(work);
    stop_at_refused_takes(work);

    report_dub(work, add_mouths(mod, work.entries, dub_dll()));
    mod.finish();
}

} // namespace troupe::sonic::verbs

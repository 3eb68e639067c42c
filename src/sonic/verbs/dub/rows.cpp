#include "dubbing/sheets/options.hpp"
#include "sonic/documents.hpp"
#include "sonic/verbs/dub/options.hpp"
#include "sonic/verbs/dub/verbs.hpp"
#include "sonic/verbs/translation.hpp"
#include "sonic/voices/bank.hpp"

namespace troupe::sonic::verbs {
namespace {

bool starts_with_sonic_game(const Job& job) {
    return !job.request.inputs.empty() && Game::is_at(job.files, job.request.inputs.front());
}

} // namespace

std::vector<Row> dub_rows() {
    using namespace option;
    namespace sheets = dubbing::sheets::option;
    return {
        {.verb = Verb::info,
         .does = "List the game's voices",
         .from = {program_format},
         .options = {cast, subtitles, sheets::text},
         .run = list_game_lines},
        {.verb = Verb::info, .does = "List a dub's lines", .from = {dub_data_format}, .run = list_dubbed_lines},
        {.verb = Verb::check,
         .does = "Check that a dub's mod is whole",
         .from = {dub_data_format},
         .run = check_dub_mods},
        {.verb = Verb::convert,
         .does = "Write a script for each character, with the old lines",
         .from = {program_format, afs_format, "audio"},
         .with = {anything},
         .count = Count::any,
         .to = {"script"},
         .options = {option::select, cast, subtitles, sheets::text},
         .is_meant = starts_with_sonic_game,
         .run = export_script},
        {.verb = Verb::dub,
         .does = "Make a mod with new voices and moving mouths",
         .from = {program_format, afs_format, dub_data_format, "audio", "csv"},
         .with = {anything},
         .count = Count::any,
         .to = {a_folder, "zip", anything},
         .options = {as,           to,        mod_lines, pick,       trim,           match_loudness, keep_loudness,
                     fit_scene,    max_speed, report,    voice_rate, skip_unmatched, dry_run,        cast,
                     policy,       line_mood, style,     gain,       gate,           sheets::text,   sheets::font,
                     sheets::wrap, subtitles, slot},
         .is_meant = starts_with_sonic_game,
         .run = dub},
    };
}

} // namespace troupe::sonic::verbs

#include "core/text/lists.hpp"
#include "dubbing/sheets/options.hpp"
#include "evilengine/hip/container.hpp"
#include "evilengine/verbs/characters/characters.hpp"
#include "evilengine/verbs/curves.hpp"
#include "evilengine/verbs/verbs.hpp"
#include "job/extract.hpp"

namespace troupe::evilengine::verbs {
namespace {

using namespace option;

bool has_archive(const Job& job) {
    return std::any_of(job.inputs.begin(), job.inputs.end(), is_binary_archive);
}

bool is_whole_archive(const Job& job) {
    return has_archive(job) && !job.options.has(option::select);
}

/// A curve on its own could be for any game, and Heavy Iron's jobs are the ones that take it.
bool has_csv(const Job& job) {
    return !job.inputs_of({"csv"}).empty();
}

/// An archive may have any name but those of the files that curves go to.
bool remakes_in_place(const Job& job) {
    constexpr auto curve_types = std::to_array<std::string_view>({"jaw", "json", "csv", "glb", "gltf"});
    return remakes_curves(job) && !lists(curve_types, job.target);
}

template <Curves (*Source)(Job&), void (*Sink)(Job&, Curves)> void carry(Job& job) {
    Sink(job, Source(job));
}

/// Curves go to the same outputs wherever they come from. `source` has the verb, the inputs and their options.
template <Curves (*Source)(Job&)> void add_curve_rows(std::vector<Row>& rows, const Row& source) {
    const auto add = [&](Row row) {
        row.verb = source.verb;
        row.from = source.from;
        row.options = source.options;
        row.is_meant = source.is_meant;
        rows.push_back(std::move(row));
    };
    add({.does = "Write mouth curves", .to = {"jaw", "json", "csv", a_folder}, .run = carry<Source, write_curves>});
    add({.does = "Move a model's shape key with mouth curves",
         .to = {"glb", "gltf"},
         .base = {"gltf"},
         .run = carry<Source, write_curves>});
    add({.does = "Put mouth curves into a JAW table",
         .to = {"jaw", "json", anything},
         .base = {"jaw"},
         .needs = {base},
         .run = carry<Source, merge_into_table>});
    add({.does = "Put mouth curves into an archive",
         .to = {"hip", "hop", anything},
         .base = {"hip"},
         .needs = {base},
         .run = carry<Source, merge_into_archive>});
}

void add_character_rows(std::vector<Row>& rows) {
    rows.push_back({.verb = Verb::convert,
                    .does = "Export a line's speaker, saying it",
                    .from = {"hip"},
                    .with = {"jaw", "csv", "audio"},
                    .to = {"glb", "gltf"},
                    .needs = {speaker},
                    .options = {option::select, anim, platform, style, gain, gate},
                    .run = export_speaker});
    rows.push_back({.verb = Verb::convert,
                    .does = "Export the character or model that --select names",
                    .from = {"hip"},
                    .to = {"glb", "gltf"},
                    .options = {option::select, anim, platform},
                    .when = selects_character,
                    .run = export_characters});
    rows.push_back({.verb = Verb::convert,
                    .does = "Export textures",
                    .from = {"hip"},
                    .to = {"png"},
                    .options = {option::select, platform},
                    .when = has_textures,
                    .run = export_textures});
}

void add_convert_rows(std::vector<Row>& rows) {
    constexpr Verb verb = Verb::convert;
    rows.insert(rows.end(), {
                                {.verb = verb,
                                 .does = "Write an archive again",
                                 .from = {"hip"},
                                 .count = Count::one,
                                 .to = {"hip", "hop"},
                                 .options = {platform},
                                 .when = is_whole_archive,
                                 .run = rewrite_archive},
                                {.verb = verb,
                                 .does = "Pack one whole archive afresh",
                                 .from = {"hip"},
                                 .count = Count::one,
                                 .to = {"hip", "hop"},
                                 .needs = {option::repack},
                                 .options = {platform},
                                 .when = is_whole_archive,
                                 .run = rewrite_archive},
                                {.verb = verb,
                                 .does = "List an archive's assets, sounds and curves",
                                 .from = {"hip"},
                                 .count = Count::one,
                                 .to = {"json"},
                                 .options = {platform},
                                 .when = is_whole_archive,
                                 .run = list_archive},
                                {.verb = verb,
                                 .does = "Export sounds, with a work list for dubbing",
                                 .from = {"hip"},
                                 .to = {"wav", a_folder},
                                 .options = {option::select, platform},
                                 .when = has_archive,
                                 .run = export_sounds},
                                {.verb = verb,
                                 .does = "Write a script for each character, with the old lines",
                                 .from = {"hip"},
                                 .to = {"script"},
                                 .options = {option::select, dubbing::sheets::option::text, platform},
                                 .when = has_archive,
                                 .run = export_script},
                                {.verb = verb,
                                 .does = "Put edited sounds back into their archive",
                                 .from = {"audio"},
                                 .with = {anything},
                                 .to = {"hip", "hop", anything},
                                 .base = {"hip"},
                                 .needs = {base},
                                 .options = {as, platform, style, gain, gate},
                                 .run = import_sounds},
                            });
    add_curve_rows<curves_of_files>(rows, {.verb = verb,
                                           .from = {"hip", "jaw", "csv", "audio"},
                                           .options = {option::select, as, platform, style, gain, gate},
                                           .is_meant = has_csv});
}

void add_lipsync_rows(std::vector<Row>& rows) {
    constexpr Verb verb = Verb::lipsync;
    const Kinds voices{"audio", "hip"};
    rows.push_back({.verb = verb,
                    .does = "Show how the mouth moves",
                    .from = voices,
                    .to = {"svg"},
                    .options = {option::select, platform, style, gain, gate},
                    .is_meant = always,
                    .run = carry<curves_of_voices, show_curves>});
    rows.push_back({.verb = verb,
                    .does = "Make an archive's curves again from its own sounds",
                    .from = {"hip"},
                    .with = {"audio"},
                    .to = {"hip", "hop", a_folder, anything},
                    .options = {option::select, platform, style, gain, gate},
                    .when = remakes_in_place,
                    .run = remake_in_archives});
    add_curve_rows<curves_of_voices>(rows, {.verb = verb,
                                            .from = voices,
                                            .options = {option::select, as, platform, style, gain, gate},
                                            .is_meant = always});
}

} // namespace

std::vector<Row> rows() {
    std::vector<Row> all{
        {.verb = Verb::info,
         .does = "List assets, sounds and curves",
         .from = {"hip", "jaw"},
         .options = {option::select, speaker, platform},
         .run = info},
        {.verb = Verb::check,
         .does = "Check archives and curves, alone and together",
         .from = {"hip", "jaw"},
         .with = {"audio"},
         .options = {option::select, platform},
         .run = check},
        {.verb = Verb::play,
         .does = "Play mouth curves",
         .from = {"hip", "jaw", "csv"},
         .with = {"audio"},
         .count = Count::any,
         .options = {option::select, platform, fps},
         .is_meant = has_csv,
         .run = played<play>},
        {.verb = Verb::extract,
         .does = "Copy out assets",
         .from = {"hip"},
         .options = {option::select, platform},
         .run = extract<hip_container>},
        {.verb = Verb::put,
         .does = "Replace or add assets",
         .from = {"hip"},
         .with = {anything},
         .options = {as, type, layer, platform},
         .run = put},
        {.verb = Verb::dub,
         .does = "Replace voice lines with takes",
         .from = {"hip"},
         .with = {anything},
         .to = {"hip", "hop", a_folder, "zip", "iso", "xdelta", "dolphin", anything},
         .options = {as, to, pick, trim, match_loudness, fit, max_speed, report, rate, skip_unmatched, dry_run, style,
                     gain, gate, platform, dubbing::sheets::option::text, dubbing::sheets::option::font},
         .run = dub},
    };
    add_character_rows(all);
    add_convert_rows(all);
    add_lipsync_rows(all);
    return all;
}

} // namespace troupe::evilengine::verbs

#include "job/mouth_options.hpp"
#include "lipsync/cues/cue_files.hpp"
#include "toolkit/mouths/rows.hpp"
#include "toolkit/mouths/voices.hpp"

namespace troupe::toolkit {
namespace {

using lipsync::CueFormat;

constexpr auto cue_targets = std::to_array<Named<CueFormat>>({
    {CueFormat::tsv, "tsv"},
    {CueFormat::xml, "xml"},
    {CueFormat::dat, "dat"},
    {CueFormat::json, "json"},
    {CueFormat::json, "rhubarb-json"},
});

std::string parse_extra_shapes(std::string_view text) {
    const auto letters = lipsync::parse_extended_shapes(equal_ignoring_case(text, "none") ? "" : text);
    if (!letters) {
        fail("it takes the letters G, H and X, or none, but is {}", in_quotes(text));
    }
    return *letters;
}

constexpr Option<std::string> extra_shapes{.name = "extra-shapes",
                                           .unit = "LETTERS",
                                           .help = "Which of the mouth shapes G, H and X you have drawn, or none",
                                           .usual = lipsync::extended_shapes,
                                           .parse = parse_extra_shapes};
constexpr Option<bool> preston_blair{.name = "preston-blair",
                                     .help = "Write Preston Blair's names for the mouth shapes, as OpenToonz needs"};

void write_mouth_shapes(Job& job) {
    lipsync::CueFile file{.format = select_named(cue_targets, job.target, "type").value,
                          .preston_blair = job.options.has(preston_blair)};
    const bool counts_frames = file.format == CueFormat::dat;
    const std::optional<double> fps = job.options.get(option::fps);
    file.fps = fps.value_or(file.fps);
    const lipsync::CueSettings settings{job.options.value(extra_shapes), file.fps, fps && !counts_frames,
                                        job.options.get(option::gate)};

    const std::vector<std::string> paths = paths_for_voices(job, name_of(cue_targets, file.format));
    std::vector<lipsync::Cues> made(paths.size());
    job.in_parallel("Choosing mouth shapes", made.size(), [&](std::size_t i) {
        made[i] = within(job.inputs[i].path(), [&] { return lipsync::mouth_cues(job.inputs[i], settings); });
    });

    std::size_t cues = 0;
    double seconds = 0;
    for (std::size_t i = 0; i < made.size(); ++i) {
        file.sound_path = job.inputs[i].path();
        job.write(paths[i], write_cues(made[i], file));
        if (made[i].cues == std::vector{lipsync::Cue{0, made[i].closing}}) {
            warn_of_silence(job, job.inputs[i]);
        }
        const double own_seconds = static_cast<double>(made[i].end) / 100;
        job.report.json["lines"].push_back(
            {{"voice", file.sound_path}, {"seconds", own_seconds}, {"cues", made[i].cues.size()}});
        cues += made[i].cues.size();
        seconds += own_seconds;
    }
    job.report.text += fmt::format("{} in {:.2f} s\n", counted(cues, "mouth shape"), seconds);
}

/// A plain `.json` output is a Heavy Iron curve, unless an option says otherwise.
bool names_a_type(const Job& job) {
    if (job.target == "json") {
        return job.options.has(option::fps) || job.options.has(extra_shapes);
    }
    return find_named(cue_targets, job.target) != nullptr;
}

} // namespace

std::vector<Row> mouth_shape_rows() {
    return {{.verb = Verb::lipsync,
             .does = "Make mouth shapes for a drawn character, as Rhubarb Lip Sync does",
             .from = {"audio"},
             .to = {"tsv", "xml", "json", "rhubarb-json"},
             .options = {option::fps, extra_shapes, option::gate},
             .when = names_a_type,
             .run = write_mouth_shapes},
            {.verb = Verb::lipsync,
             .does = "Make those mouth shapes for Moho or OpenToonz",
             .from = {"audio"},
             .to = {"dat"},
             .options = {option::fps, extra_shapes, preston_blair, option::gate},
             .when = names_a_type,
             .run = write_mouth_shapes}};
}

} // namespace troupe::toolkit

#include "sonic/face/cues.hpp"
#include "sonic/face/table.hpp"
#include "sonic/head/head.hpp"
#include "sonic/verbs/inputs.hpp"
#include "sonic/verbs/outputs.hpp"
#include "sonic/verbs/verbs.hpp"

namespace troupe::sonic::verbs {
namespace {

/// `file` is the sheet's own, unless options made it.
void write_sheet(Job& job, const CueSheet& sheet, const Input* file) {
    if (job.target == "json") {
        job.write(write_json(to_json(sheet)));
        return;
    }
    const FaceTable table = table_option(job);
    const std::string source = file != nullptr ? file->path() : "--face";
    const Findings findings = file != nullptr ? sonic::check(sheet, table) : check_options_sheet(job, sheet, table);
    job.add_findings(findings, source);
    std::vector<FaceLine> lines;
    within(source, [&] {
        refuse_errors(findings);
        for (const FaceCue& cue : sheet.cues) {
            if (cue.call == Call::set || cue.call == Call::steps) {
                lines.push_back(
                    line_of(cue, file != nullptr ? voice_beside(job, *file, cue.voice) : std::nullopt, table));
            }
        }
    });
    write_lines(job, lines, true);
}

} // namespace

bool has_typed_face(const Job& job) {
    return job.options.has(option::gameplay) || !job.options.get(option::face).value_or("").empty();
}

void convert_typed_face(Job& job) {
    write_sheet(job, cue_options(job).value(), nullptr);
}

void convert_cues(Job& job) {
    write_sheet(job, load_cues(job.inputs.front()), &job.inputs.front());
}

void convert_lines(Job& job) {
    const Input& input = job.inputs.front();
    const std::vector<FaceLine> lines = selected_lines(job, input);
    if (is_header(job.target)) {
        const Findings findings = check_lines(lines, table_option(job));
        within(input.path(), [&] { refuse_errors(findings); });
        job.add_findings(findings, input.path());
    }
    write_lines(job, lines, read_json(input).contains("voices"));
}

} // namespace troupe::sonic::verbs

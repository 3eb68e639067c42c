#include "troupe/toolkit/verbs.hpp"

#include "core/bytes/bits.hpp"
#include "toolkit/identify.hpp"
#include "toolkit/inputs.hpp"
#include "toolkit/mounts.hpp"
#include "toolkit/option_checks.hpp"
#include "toolkit/reading_store.hpp"
#include "toolkit/refusals.hpp"
#include "toolkit/survey.hpp"

namespace troupe::toolkit {
namespace {

/// Whether the options name a game that can be dubbed from takes alone.
bool dubs_without_game(const Request& request) {
    const std::vector<EngineRow> rows = rows_of(Verb::dub);
    return std::any_of(rows.begin(), rows.end(), [&](const EngineRow& found) {
        return found.engine == engine_by_options(request) && lists(found.row->from, "audio");
    });
}

void check_arguments(const Request& request) {
    const VerbSpec& verb = spec_of(request.verb);
    const bool needs_two = request.verb == Verb::put || request.verb == Verb::dub;
    const bool may_have_none = !needs_two && request.verb != Verb::extract && engine_by_options(request) != nullptr;
    const bool is_dub = request.verb == Verb::dub;
    if (request.inputs.size() < (needs_two && !(is_dub && dubs_without_game(request)) ? 2 : 1) && !may_have_none) {
        fail_usage("an input is missing: troupe {} {}{}", verb.name, verb.inputs,
                   is_dub ? ". With --game sonic, the takes alone are enough" : "");
    }
    const bool needs_output = needs_two || request.verb == Verb::convert || request.verb == Verb::extract;
    if (needs_output && request.output.empty() && !request.options.contains("dry-run")) {
        fail_usage("-o is missing. {}", verb.output);
    }
}

void write_take(Job& job) {
    using Writer = std::string (*)(const Take&);
    constexpr auto writers = std::to_array<Named<Writer>>({{take_csv, "csv"}, {take_svg, "svg"}, {take_json, "json"}});
    const auto* writer = find_named(writers, job.target);
    if (writer == nullptr) {
        job.fail_target("what is played", ".csv, .svg or .json");
    }
    job.write(to_bytes(writer->value(*job.report.take)));
}

/// Names the game files that a folder brought in, and that no job took.
void warn_of_left_out(Job& job, std::span<const EngineRow> rows) {
    std::vector<Input> left_out;
    for (const Input& input : job.inputs) {
        const auto takes_it = [&](const EngineRow& found) {
            return lists(found.row->from, input.format) || lists(found.row->with, input.format) ||
                   lists(found.row->with, anything);
        };
        if (owner_of(input.format) != nullptr && std::none_of(rows.begin(), rows.end(), takes_it)) {
            left_out.push_back(input);
        }
    }
    job.leave_out(left_out);
}

/// Runs a verb that makes something.
void make(Job& job) {
    for (const Input& input : job.inputs) {
        if (input.format.empty() && input.in_folder.empty() && is_subject(job, input)) {
            fail_unknown(input);
        }
    }
    const Candidates candidates = candidates_for(job);
    if (candidates.named != nullptr) {
        refuse_foreign_options(job.request, *candidates.named);
    }
    const std::vector<EngineRow> rows = choose_rows(job, candidates);
    if (rows.empty()) {
        refuse(job, candidates);
    }
    if (rows.size() > 1 && (job.request.output.empty() || !(job.target.empty() || job.writes_folder()))) {
        refuse_several_games(job, rows);
    }
    check_options(job, rows);
    for (const EngineRow& found : rows) {
        Job own = job_for(job, *found.row);
        found.row->run(own);
    }
    warn_of_left_out(job, rows);
    if (job.report.take && !job.request.output.empty() && !job.report.json.contains("outputs")) {
        write_take(job);
    }
}

/// Gives an output to the app, in the way that it asked for.
void hand_over(const File& file, const Request& request, Report& report) {
    if (request.on_file) {
        request.on_file(file);
        return;
    }
    Output output{file.path(), Bytes(narrow<std::size_t>(file.size(), "the output's size"))};
    file.read_into(0, output.bytes);
    request.on_output ? request.on_output(std::move(output)) : report.outputs.push_back(std::move(output));
}

Json finding_json(const Finding& finding) {
    const Place& place = finding.place;
    return {{"severity", to_string(finding.severity)},
            {"code", finding.code},
            {"file", place.file},
            {"member", place.member},
            {"pointer", place.pointer},
            {"line", place.line > 0 ? Json(place.line) : Json()},
            {"message", finding.message},
            {"fix", finding.fix}};
}

std::string report_json(Verb verb, const Report& report) {
    if (report.take && report.json.empty()) {
        return {};
    }
    Json json = new_document(name_of(verbs(), verb));
    json.update(report.json);
    json["findings"] = Json::array();
    std::transform(report.findings.begin(), report.findings.end(), std::back_inserter(json["findings"]), finding_json);
    return format_json(json);
}

Result run_request(Request request, const FileStore& app_files, Report& report) {
    if (request.output.empty() && Options(request).has(option::to)) {
        request.output = "-";
    }
    check_options(request);
    check_arguments(request);

    MountedStore mounts(app_files);
    // Only -o leads into an archive. A name that a job adds to it never does, even if a file has that name.
    const std::optional<File> wrapper = mounts.outer_file(request.output);
    const ReadingStore files(mounts, request, report.findings);
    const auto store = [&](const File& file) {
        wrapper&& file.path().starts_with(wrapper->path() + '/') ? mounts.change(file)
                                                                 : hand_over(file, request, report);
    };
    Job job{.request = request,
            .files = files,
            .report = report,
            .identify = identify,
            .store = store,
            .inputs = gather_inputs(request, files),
            .base = open_base(request, files),
            .target = target_of(request, files)};
    if (request.verb == Verb::info) {
        info(job);
    } else if (request.verb == Verb::check) {
        check(job);
    } else if (request.verb == Verb::extract) {
        extract(job);
    } else {
        make(job);
    }
    for (const File& file : mounts.rebuild()) {
        job.write(file.path(), file);
    }
    std::string json = report_json(request.verb, report);
    return {std::move(report.text), std::move(json), std::move(report.findings), std::move(report.take),
            std::move(report.outputs)};
}

/// Findings are lost when a verb fails, but a wrong guess at an encoding may be the very cause.
void mention_guessed_encoding(const Error& error, const Findings& findings) {
    for (const Finding& finding : findings) {
        if (finding.code == guessed_encoding.code && dynamic_cast<const UsageError*>(&error) == nullptr) {
            fail("{}. Also, in {} {}. {}", error.what(), finding.place.file, finding.message, finding.fix);
        }
    }
}

} // namespace
} // namespace troupe::toolkit

namespace troupe {

Result run(const Request& request, const FileStore& files) {
    Report report;
    try {
        return toolkit::run_request(request, files, report);
    } catch (const Error& error) {
        toolkit::mention_guessed_encoding(error, report.findings);
        throw;
    }
}

std::string_view version() {
    return TROUPE_VERSION;
}

} // namespace troupe

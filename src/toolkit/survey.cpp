#include "toolkit/survey.hpp"

#include "core/paths.hpp"
#include "toolkit/identify.hpp"
#include "toolkit/option_checks.hpp"
#include "toolkit/refusals.hpp"
#include "toolkit/rows/any_game.hpp"

#include <set>

namespace troupe::toolkit {
namespace {

/// A game's folder has many sounds and pictures, so a file that belongs to no game counts only if it is named.
bool is_surveyed(const Input& input) {
    return input.in_folder.empty() || owner_of(input.format) != nullptr;
}

/// Runs each row that has an input, or that the options alone ask for.
void run_each_row(Job& job) {
    const Engine* asked_for = engine_by_options(job.request);
    std::vector<EngineRow> rows = rows_of(job.request.verb);
    std::erase_if(rows, [&](const EngineRow& found) {
        const auto is_own = [&](const Input& input) {
            return is_surveyed(input) && lists(found.row->from, input.format);
        };
        return std::none_of(job.inputs.begin(), job.inputs.end(), is_own) &&
               (found.row->count != Count::any || found.engine != asked_for);
    });
    if (rows.empty() && std::none_of(job.inputs.begin(), job.inputs.end(), is_surveyed)) {
        if (job.request.inputs.empty()) {
            fail_usage("an input is missing");
        }
        fail("{}: holds no game file that troupe knows", joined(job.request.inputs, ", "));
    }
    std::stable_partition(rows.begin(), rows.end(), [](const EngineRow& found) { return found.engine != &any_game(); });
    check_options(job, rows);
    for (const EngineRow& found : rows) {
        Job own = job;
        std::erase_if(own.inputs, [&](const Input& input) {
            return !(is_surveyed(input) && lists(found.row->from, input.format)) &&
                   !lists(found.row->with, input.format);
        });
        found.row->run(own);
    }
}

/// The command line leaves such a notice if it is killed between the renames of its outputs.
void report_stopped_runs(Job& job) {
    const std::string ending = ".UNFINISHED.txt";
    std::set<std::string> notices;
    for (const Input& input : job.inputs) {
        if (input.path().ends_with(ending)) {
            notices.insert(input.path());
        } else if (input.in_folder.empty()) {
            notices.insert({input.path() + ending, join_path(folder_of(input.path()), "troupe" + ending)});
        }
    }
    for (const std::string& notice : notices) {
        if (job.files.find(notice)) {
            job.report.findings.push_back(
                {Severity::error,
                 "file.unfinished",
                 {notice},
                 "troupe was stopped while it replaced files here, so some may be new and some old",
                 "Run the same command again, or do what this notice says."});
        }
    }
}

} // namespace

void info(Job& job) {
    for (const Input& input : job.inputs) {
        if (input.format.empty() && input.in_folder.empty()) {
            fail_unknown(input);
        }
    }
    job.report.json["files"] = Json::array();
    run_each_row(job);
}

void extract(Job& job) {
    const auto is_named = [](const Input& input) { return input.in_folder.empty(); };
    if (std::count_if(job.inputs.begin(), job.inputs.end(), is_named) < std::ssize(job.request.inputs)) {
        fail_usage("extract takes archives, not a folder");
    }
    for (Input& input : job.inputs) {
        // Yaz0 can be taken off even where troupe can't read what is inside.
        if (input.starts_with("Yaz0")) {
            input.format = "yaz0";
            continue;
        }
        if (input.format.empty()) {
            fail_unknown(input);
        }
        if (!is_archive(input)) {
            fail("{}: this {} is not an archive, so it has no members. `troupe convert` may take it", input.path(),
                 input.is_json ? "JSON file" : format_named(input.format).title);
        }
    }
    run_each_row(job);
}

void check(Job& job) {
    report_stopped_runs(job);
    run_each_row(job);
    for (const Input& input : job.inputs) {
        if (input.format.empty() && input.in_folder.empty()) {
            job.check_file(input, [&] { fail_unknown(input); });
        }
    }
    const auto files = static_cast<std::size_t>(std::count_if(job.inputs.begin(), job.inputs.end(), is_surveyed));

    std::vector<std::string> counts;
    for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
        const auto count = std::count_if(job.report.findings.begin(), job.report.findings.end(),
                                         [&](const Finding& finding) { return finding.severity == severity; });
        job.report.json[fmt::format("{}s", to_string(severity))] = count;
        if (count > 0) {
            counts.push_back(counted(static_cast<std::uint64_t>(count), to_string(severity)));
        }
    }
    job.report.json["checked"] = files;
    job.report.text += fmt::format("Checked{}: {}.\n", files > 0 ? ' ' + counted(files, "file") : "",
                                   counts.empty() ? "nothing found" : joined(counts, ", "));
}

} // namespace troupe::toolkit

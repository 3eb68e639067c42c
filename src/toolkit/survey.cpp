#include "toolkit/survey.hpp"

#include "toolkit/catalogue.hpp"
#include "toolkit/identify.hpp"
#include "toolkit/routing.hpp"
#include "toolkit/shared_formats.hpp"

namespace troupe::toolkit {
namespace {

/// Runs a verb for each engine that owns an input or that the options ask for. Returns whether there was one.
bool run_each_engine(const Job& job, void (*Engine::*verb)(Job&)) {
    const Engine* asked_for = engine_by_options(job.request);
    bool any = false;
    for (const Engine* engine : engines()) {
        const auto is_own = [&](const Input& input) { return owner_of(input.format) == engine; };
        if (engine->*verb == nullptr ||
            (engine != asked_for && std::none_of(job.inputs.begin(), job.inputs.end(), is_own))) {
            continue;
        }
        // `check` compares some performances with their voice.
        Job own = job;
        std::erase_if(own.inputs, [&](const Input& input) {
            return !is_own(input) && (job.request.verb != Verb::check || input.format != "audio");
        });
        (engine->*verb)(own);
        any = true;
    }
    return any;
}

[[noreturn]] void fail_nothing_found(const Request& request) {
    fail("{}: holds no game file that troupe knows", joined(request.inputs, ", "));
}

} // namespace

void info(Job& job) {
    job.report.json["files"] = Json::array();
    bool any = run_each_engine(job, &Engine::info);
    for (const Input& input : job.inputs) {
        if (owner_of(input.format) == nullptr && input.in_folder.empty()) {
            describe_shared(job, input);
            any = true;
        }
    }
    if (!any) {
        fail_nothing_found(job.request);
    }
}

void check(Job& job) {
    const bool any = run_each_engine(job, &Engine::check);
    std::size_t files = 0;
    for (const Input& input : job.inputs) {
        const bool named_stranger = owner_of(input.format) == nullptr && input.in_folder.empty();
        if (named_stranger) {
            job.check_file(input, [&] { check_shared(job, input); });
        }
        files += named_stranger || owner_of(input.format) != nullptr ? 1U : 0U;
    }
    if (!any && files == 0) {
        fail_nothing_found(job.request);
    }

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

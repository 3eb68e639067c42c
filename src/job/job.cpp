#include "job/job.hpp"

#include "core/parallel.hpp"
#include "core/paths.hpp"

namespace troupe {

std::string Input::place() const {
    return in_folder.empty() ? name_of_file(path()) : in_folder;
}

std::string cause_in(std::string_view error, const Input& file) {
    const std::string prefix = file.path() + ": ";
    return std::string(error.substr(error.starts_with(prefix) ? prefix.size() : 0));
}

std::vector<Input> Job::inputs_of(std::initializer_list<std::string_view> formats) const {
    std::vector<Input> matching;
    std::copy_if(inputs.begin(), inputs.end(), std::back_inserter(matching), [&](const Input& input) {
        return std::find(formats.begin(), formats.end(), input.format) != formats.end();
    });
    return matching;
}

void Job::describe(const Input& input, std::string_view text, const Json& details) {
    report.text += fmt::format("{}{}: {}", report.text.empty() ? "" : "\n", printable(input.path()), text);
    report.text += text.ends_with('\n') ? "" : "\n";

    Json entry{{"path", input.path()}, {"format", std::string(input.format)}};
    entry.update(details);
    report.json["files"].push_back(std::move(entry));
}

void Job::add_findings(Findings findings, std::string_view file, std::string_view member) {
    for (Finding& finding : findings) {
        if (finding.place.file.empty()) {
            finding.place.file = file;
        }
        if (finding.place.member.empty()) {
            finding.place.member = member;
        }
        report.findings.push_back(std::move(finding));
    }
}

void Job::warn(std::string code, Place place, std::string message, std::string fix) {
    report.findings.push_back(
        {Severity::warning, std::move(code), std::move(place), std::move(message), std::move(fix)});
}

void Job::warn_of(Findings findings, std::string_view file, std::string_view member) {
    for (Finding& finding : findings) {
        finding.severity = std::min(finding.severity, Severity::warning);
    }
    add_findings(std::move(findings), file, member);
}

void Job::refuse_errors(Findings findings) {
    std::string errors;
    std::string fix;
    for (const Finding& finding : findings) {
        if (finding.severity == Severity::error) {
            errors += fmt::format("{}: {}\n", to_string(finding.place), finding.message);
            fix = finding.fix;
        }
    }
    if (!errors.empty()) {
        fail("{}Nothing was written. {}", errors, fix);
    }
    add_findings(std::move(findings), {});
}

void Job::check_file(const Input& input, const std::function<void()>& check) {
    try {
        check();
    } catch (const UsageError&) {
        throw;
    } catch (const Error& error) {
        report.findings.push_back({Severity::error,
                                   "file.unreadable",
                                   {.file = input.path()},
                                   cause_in(error.what(), input),
                                   "Correct it at that place, or go back to an earlier copy."});
    }
}

void Job::check_each(std::span<const Input> chosen, const std::function<void(const Input&)>& check) {
    for (std::size_t i = 0; i < chosen.size(); ++i) {
        progress("Checking", i, chosen.size());
        check_file(chosen[i], [&] { check(chosen[i]); });
    }
}

bool Job::may_write_folder() const {
    return writes_folder() ||
           (!request.output.empty() && request.output != "-" && extension_of(request.output).empty());
}

void Job::leave_out(std::span<const Input> unused) {
    for (const Input& input : unused) {
        warn("input.left-out", {input.path()}, "this job doesn't take this file, so it is left out",
             "To use it, give it in a command of its own.");
    }
}

void Job::write(std::string path, Bytes bytes) {
    write(std::move(path), File("", std::move(bytes)));
}

void Job::write(std::string path, const File& content) {
    const File output(std::move(path), content.source());
    report.json["outputs"].push_back({{"path", output.path()}, {"bytes", output.size()}});
    store(output);
}

void Job::progress(std::string_view task, std::size_t done, std::size_t total) const {
    if (request.on_progress && !request.on_progress({task, done, total})) {
        throw Cancelled();
    }
}

void Job::in_parallel(std::string_view task, std::size_t count, const std::function<void(std::size_t)>& work) const {
    const std::size_t threads = options.get(option::jobs).value_or(0);
    progress(task, 0, count);
    parallel_for(count, threads, work, [&](std::size_t done) { progress(task, done, count); });
}

void Job::fail_target(std::string_view source, std::string_view possible) const {
    if (target.empty()) {
        fail_usage("give the output an extension, or use --to: {} can become {}", source, possible);
    }
    fail_usage("{} can become {}, but not .{}", source, possible, printable(target));
}

} // namespace troupe

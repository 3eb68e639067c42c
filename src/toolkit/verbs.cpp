#include "troupe/toolkit/verbs.hpp"

#include "core/bytes/bits.hpp"
#include "toolkit/catalogue.hpp"
#include "toolkit/identify.hpp"
#include "toolkit/inputs.hpp"
#include "toolkit/members.hpp"
#include "toolkit/routing.hpp"
#include "toolkit/shared_formats.hpp"
#include "toolkit/survey.hpp"

namespace troupe::toolkit {
namespace {

void check_arguments(const Request& request) {
    const VerbSpec& verb = verbs()[static_cast<std::size_t>(request.verb)];
    const bool needs_two = request.verb == Verb::put || request.verb == Verb::dub;
    const bool may_have_none = !needs_two && request.verb != Verb::extract && engine_by_options(request) != nullptr;
    if (request.inputs.size() < (needs_two ? 2 : 1) && !may_have_none) {
        fail_usage("an input is missing: troupe {} {}", verb.name, verb.inputs);
    }
    const bool needs_output = needs_two || request.verb == Verb::convert || request.verb == Verb::extract;
    if (needs_output && request.output.empty() && !Options(request).has("dry-run")) {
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

/// Says why no engine takes the inputs.
[[noreturn]] void fail_without_engine(const Job& job) {
    const std::string_view verb = name_of(verbs(), job.request.verb);
    if (job.inputs.empty() || !job.inputs.front().in_folder.empty()) {
        fail("{}: holds no file that {} takes", job.request.inputs.front(), verb);
    }
    const Input& first = job.inputs.front();
    if (first.format.empty()) {
        fail_unknown(first);
    }
    fail("{}: {} needs a game's file{}, but this is {} data", first.path(), verb,
         job.request.verb == Verb::play ? "" : " first", first.format);
}

void call(Job& job, const Engine& engine, void (*verb)(Job&)) {
    if (verb == nullptr) {
        fail_usage("{} doesn't apply to {} files", name_of(verbs(), job.request.verb), engine.title);
    }
    verb(job);
}

void run_one_engine(Job& job) {
    const Verb verb = job.request.verb;
    for (const Input& input : job.inputs) {
        if (input.format.empty() && input.in_folder.empty() && verb != Verb::put && verb != Verb::dub) {
            fail_unknown(input);
        }
    }
    const Engine* engine = choose_engine(job);
    // A mouth curve on its own belongs to no game, and the first engine handles it.
    const bool is_curve = (verb == Verb::convert || verb == Verb::play) && !job.inputs_of({"csv"}).empty();
    if (engine == nullptr && (verb == Verb::lipsync || is_curve)) {
        engine = engines().front();
    } else if (engine == nullptr && verb == Verb::convert) {
        convert_shared(job);
        return;
    } else if (engine == nullptr) {
        fail_without_engine(job);
    }
    std::erase_if(job.inputs, [&](const Input& input) {
        const Engine* owner = owner_of(input.format);
        return !input.in_folder.empty() && owner != nullptr && owner != engine && verb != Verb::put;
    });

    if (verb == Verb::play) {
        job.report.take = engine->play(job);
    } else if (verb == Verb::convert) {
        call(job, *engine, engine->convert);
    } else if (verb == Verb::put) {
        call(job, *engine, engine->put);
    } else {
        call(job, *engine, verb == Verb::dub ? engine->dub : engine->lipsync);
    }
    if (job.report.take && !job.request.output.empty() && !job.report.json.contains("outputs")) {
        write_take(job);
    }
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

Result run_request(Request request, const FileStore& files) {
    if (request.output.empty() && Options(request).has("to")) {
        request.output = "-";
    }
    check_options(request);
    check_arguments(request);

    Report report;
    Job job{.request = request,
            .files = files,
            .report = report,
            .identify = identify,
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
        run_one_engine(job);
    }
    std::string json = report_json(request.verb, report);
    return {std::move(report.text), std::move(json), std::move(report.findings), std::move(report.take),
            std::move(report.outputs)};
}

} // namespace
} // namespace troupe::toolkit

namespace troupe {

Result run(const Request& request, const FileStore& files) {
    return toolkit::run_request(request, files);
}

std::string_view version() {
    return TROUPE_VERSION;
}

} // namespace troupe

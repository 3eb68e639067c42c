#include "toolkit/option_checks.hpp"

#include "toolkit/routing.hpp"

#include <set>

namespace troupe::toolkit {
namespace {

std::set<std::string> names_given(const Request& request) {
    std::set<std::string> names;
    for (const auto& option : request.options) {
        names.insert(option.first);
    }
    return names;
}

/// Jobs may give one name different ranges, and it isn't known yet which job is meant.
void check_against_any(const Request& request, std::span<const AnyOption> offered, const std::string& name) {
    std::vector<std::string> errors;
    for (const AnyOption& option : offered) {
        if (option.name == name) {
            try {
                Options(request).check(option);
                return;
            } catch (const UsageError& error) {
                errors.emplace_back(error.what());
            }
        }
    }
    if (!errors.empty()) {
        throw UsageError(errors.front());
    }
    std::set<std::string> known;
    for (const AnyOption& option : offered) {
        known.insert(fmt::format("--{}", option.name));
    }
    fail_usage("{} has no option --{}{}", spec_of(request.verb).name, printable(name),
               did_you_mean("--" + name, std::vector(known.begin(), known.end())));
}

} // namespace

void check_options(const Request& request) {
    if (request.options.empty()) {
        return;
    }
    const std::vector<AnyOption> offered = options_of(request.verb);
    for (const std::string& name : names_given(request)) {
        check_against_any(request, offered, name);
    }
    static_cast<void>(engine_by_options(request));
}

void check_options(Job& job, std::span<const EngineRow> rows) {
    const VerbSpec& verb = spec_of(job.request.verb);
    std::set<std::string> unused = names_given(job.request);
    const auto use = [&](const std::vector<AnyOption>& options) {
        for (const AnyOption& option : options) {
            job.options.check(option);
            unused.erase(std::string(option.name));
        }
    };
    use(verb.options);
    for (const EngineRow& found : rows) {
        use(options_of(*found.row));
    }
    for (const std::string& name : unused) {
        job.warn("option.unused", {"--" + name},
                 fmt::format("this job doesn't use --{}{}", name,
                             rows.size() == 1 ? fmt::format(" ({})", rows.front().row->does) : ""),
                 fmt::format("Leave it out. `troupe {} --help` lists the options of each job.", verb.name));
    }
}

void refuse_foreign_options(const Request& request, const Engine& engine) {
    for (const auto& [name, value] : request.options) {
        const bool is_game = name == option::game.name;
        const Engine* owner = is_game ? engine_by_options(request) : only_engine_with(name);
        if (owner != nullptr && owner != &engine && !engine.games.empty()) {
            fail_usage("--{} is for {}, but these files are for {}", is_game ? "game " + value : name, owner->title,
                       engine.title);
        }
    }
}

} // namespace troupe::toolkit

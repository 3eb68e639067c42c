#include "toolkit/routing.hpp"

#include "toolkit/rows/any_game.hpp"

namespace troupe::toolkit {
namespace {

const Engine* engine_of_game(const Request& request) {
    const std::optional<std::string> given = Options(request).get(option::game);
    if (!given) {
        return nullptr;
    }
    std::vector<std::string> games;
    for (const Engine* engine : engines()) {
        if (lists(engine->games, lower_case(*given))) {
            return engine;
        }
        games.insert(games.end(), engine->games.begin(), engine->games.end());
    }
    fail_usage("--game: {}", no_such("game", *given, games));
}

const Engine* engine_of_named_files(const Job& job) {
    std::vector<const Input*> named;
    for (const Input& input : job.inputs) {
        if (input.in_folder.empty() && is_subject(job, input) && owner_of(input.format) != nullptr) {
            named.push_back(&input);
        }
    }
    if (job.base && owner_of(job.base->format) != nullptr) {
        named.push_back(&*job.base);
    }
    const Engine* engine = named.empty() ? nullptr : owner_of(named.front()->format);
    for (const Input* input : named) {
        if (owner_of(input->format) != engine) {
            fail_usage("{} is for {}, and {} is for {}, so they can't be used together", named.front()->path(),
                       engine->title, input->path(), owner_of(input->format)->title);
        }
    }
    return engine;
}

bool may_stand_beside(const Row& row, const Input& input) {
    return lists(row.with, input.format) || lists(row.with, anything);
}

bool takes_inputs(const Job& job, const Row& row, bool is_game_named) {
    const bool is_first_apart = job.request.verb == Verb::put || job.request.verb == Verb::dub;
    std::size_t subjects = 0;
    for (const Input& input : job.inputs) {
        if (is_subject(job, input) && lists(row.from, input.format)) {
            ++subjects;
        } else if (input.in_folder.empty() &&
                   (!may_stand_beside(row, input) || (is_first_apart && input.argument == 0))) {
            return false;
        }
    }
    switch (row.count) {
    case Count::some:
        return subjects > 0;
    case Count::one:
        return subjects == 1;
    case Count::any:
        return subjects > 0 || is_game_named;
    case Count::none:
        break;
    }
    return job.request.inputs.empty() && is_game_named;
}

bool fits_output(const Job& job, const Row& row) {
    if (job.request.output.empty()) {
        return row.base.empty() || !job.options.has(option::base) || row.shows_base;
    }
    return row.to.empty() || lists(row.to, job.target) || lists(row.to, anything);
}

bool fits_base(const Job& job, const Row& row) {
    return row.base.empty() || !job.options.has(option::base) ||
           lists(row.base, job.base ? job.base->format : a_folder);
}

bool works_on_own_files(const Job& job, const EngineRow& candidate) {
    return std::any_of(job.inputs.begin(), job.inputs.end(), [&](const Input& input) {
        return is_subject(job, input) && lists(candidate.row->from, input.format) &&
               owner_of(input.format) == candidate.engine;
    });
}

/// A recording or a glTF scene could be for any game, so something else must say that it is for this one.
bool is_game_meant(const Job& job, const Candidates& candidates, const EngineRow& candidate) {
    const std::vector<Format>& formats = candidate.engine->formats;
    const Row& row = *candidate.row;
    const auto is_output = [&](const Format& format) { return lists(format.extensions, job.target); };
    return candidate.engine == &any_game() || candidate.engine == candidates.named ||
           works_on_own_files(job, candidate) || std::any_of(formats.begin(), formats.end(), is_output) ||
           (job.options.has(option::base) && !job.base && lists(row.base, a_folder)) ||
           (row.is_meant != nullptr && row.is_meant(job));
}

} // namespace

bool is_subject(const Job& job, const Input& input) {
    return input.argument == 0 || (job.request.verb != Verb::put && job.request.verb != Verb::dub);
}

const Engine* only_engine_with(std::string_view option) {
    std::vector<const Engine*> owners;
    for (const Engine* engine : all_engines()) {
        if (std::any_of(engine->rows.begin(), engine->rows.end(),
                        [&](const Row& row) { return find_named(options_of(row), option) != nullptr; })) {
            owners.push_back(engine);
        }
    }
    return owners.size() == 1 && owners.front() != &any_game() ? owners.front() : nullptr;
}

const Engine* engine_by_options(const Request& request) {
    const Engine* engine = engine_of_game(request);
    for (const auto& option : request.options) {
        engine = engine != nullptr ? engine : only_engine_with(option.first);
    }
    return engine;
}

Candidates candidates_for(const Job& job) {
    Candidates candidates{engine_of_named_files(job)};
    if (candidates.named == nullptr) {
        candidates.named = engine_by_options(job.request);
    }
    for (const EngineRow& found : rows_of(job.request.verb)) {
        const bool is_named = found.engine == candidates.named;
        if ((is_named || candidates.named == nullptr || found.engine == &any_game()) &&
            takes_inputs(job, *found.row, is_named)) {
            candidates.rows.push_back(found);
        }
    }
    std::stable_partition(candidates.rows.begin(), candidates.rows.end(),
                          [&](const EngineRow& found) { return found.engine == candidates.named; });
    return candidates;
}

bool passes_over_a_choice(const Job& job, const Candidates& candidates, const EngineRow& candidate) {
    const std::vector<AnyOption> own = options_of(*candidate.row);
    return std::any_of(candidates.rows.begin(), candidates.rows.end(), [&](const EngineRow& other) {
        return other.engine == candidate.engine &&
               std::any_of(other.row->needs.begin(), other.row->needs.end(), [&](const AnyOption& needed) {
                   return job.options.has(needed) && find_named(own, needed.name) == nullptr;
               });
    });
}

bool fits(const Job& job, const Candidates& candidates, const EngineRow& candidate) {
    const Row& row = *candidate.row;
    const bool ignores_game_base =
        job.base && owner_of(job.base->format) != nullptr && row.base.empty() && candidate.engine == &any_game();
    return fits_output(job, row) && fits_base(job, row) && !ignores_game_base &&
           std::all_of(row.needs.begin(), row.needs.end(),
                       [&](const AnyOption& needed) { return job.options.has(needed); }) &&
           !passes_over_a_choice(job, candidates, candidate) && (row.when == nullptr || row.when(job_for(job, row)));
}

std::vector<EngineRow> choose_rows(const Job& job, const Candidates& candidates) {
    std::vector<EngineRow> firsts;
    for (const EngineRow& candidate : candidates.rows) {
        if ((firsts.empty() || firsts.back().engine != candidate.engine) && fits(job, candidates, candidate) &&
            is_game_meant(job, candidates, candidate)) {
            firsts.push_back(candidate);
        }
    }
    std::vector<EngineRow> chosen;
    std::copy_if(firsts.begin(), firsts.end(), std::back_inserter(chosen),
                 [&](const EngineRow& candidate) { return works_on_own_files(job, candidate); });
    if (chosen.empty() && !firsts.empty()) {
        chosen.push_back(firsts.front());
    }
    return chosen;
}

Job job_for(const Job& job, const Row& row) {
    Job own = job;
    std::erase_if(own.inputs, [&](const Input& input) {
        return !input.in_folder.empty() && !lists(row.from, input.format) && !may_stand_beside(row, input);
    });
    return own;
}

} // namespace troupe::toolkit

#include "toolkit/refusals.hpp"

namespace troupe::toolkit {
namespace {

std::string_view verb_of(const Job& job) {
    return spec_of(job.request.verb).name;
}

std::string inputs_text(const Job& job) {
    return job.request.inputs.empty() ? "what these options describe" : joined(job.request.inputs, ", ");
}

/// The formats that the verb works on, for one engine or for all.
Kinds formats_taken(Verb verb, const Engine* engine) {
    Kinds formats;
    for (const EngineRow& found : rows_of(verb)) {
        if (engine == nullptr || found.engine == engine) {
            formats.insert(formats.end(), found.row->from.begin(), found.row->from.end());
        }
    }
    return formats;
}

/// The other commands that work on a format, as the end of a message.
std::string other_verbs_text(const Job& job, std::string_view format) {
    std::vector<std::string> others;
    for (const VerbSpec& verb : verbs()) {
        if (verb.value != job.request.verb && lists(formats_taken(verb.value, nullptr), format)) {
            others.emplace_back(verb.name);
        }
    }
    return others.empty() ? "" : "\nOther commands that take it: " + joined(others, ", ");
}

std::string needs_text(const Row& row) {
    const std::string bases =
        lists(row.base, a_folder) ? "the game's folder, its disc image or one of its files" : formats_text(row.base);
    std::vector<std::string> words;
    for (const AnyOption& needed : row.needs) {
        words.push_back(needed.name == option::base.name ? fmt::format("--base ({})", bases)
                                                         : fmt::format("--{}", needed.name));
    }
    return joined(words, " and ");
}

/// One line for each job that takes the inputs.
std::string jobs_text(const Candidates& candidates) {
    std::string text;
    for (const EngineRow& candidate : candidates.rows) {
        const Row& row = *candidate.row;
        const bool names_game = candidates.named == nullptr && !candidate.engine->games.empty();
        text += fmt::format("\n  {}{}{}: {}{}", targets_text(row.to), row.needs.empty() ? "" : ", with ",
                            needs_text(row), row.does, names_game ? fmt::format(" ({})", candidate.engine->title) : "");
    }
    return text;
}

std::string games_text(std::span<const EngineRow> rows) {
    std::vector<std::string> games;
    for (const EngineRow& found : rows) {
        const std::string game = fmt::format("--game {} for {}", found.engine->games.front(), found.engine->title);
        if (games.empty() || games.back() != game) {
            games.push_back(game);
        }
    }
    return joined(games, ", or ");
}

[[noreturn]] void refuse_input(const Job& job, const Input& input) {
    const Verb verb = job.request.verb;
    std::string cause =
        fmt::format("{}: {} can't take this {} here.", input.path(), verb_of(job), format_named(input.format).title);
    if (verb == Verb::put || verb == Verb::dub) {
        cause += " Give the game's archive first.";
    }
    for (const EngineRow& found : rows_of(verb)) {
        if (found.engine == owner_of(input.format) && lists(found.row->with, input.format)) {
            cause += fmt::format(" It goes together with one of these: {}.", formats_text(found.row->from));
            break;
        }
    }
    const auto is_its_base = [&](const EngineRow& found) { return lists(found.row->base, input.format); };
    if (const auto rows = rows_of(verb);
        job.inputs.size() > 1 && !job.options.has(option::base) && std::any_of(rows.begin(), rows.end(), is_its_base)) {
        cause += " To put the result into it, write --base before its name.";
    }
    cause += other_verbs_text(job, input.format);
    if (verb == Verb::convert) {
        throw UsageError(cause);
    }
    throw Error(cause);
}

[[noreturn]] void refuse_inputs(const Job& job, const Engine* named) {
    const Verb verb = job.request.verb;
    const Kinds taken = formats_taken(verb, named);
    if (named != nullptr && taken.empty()) {
        fail_usage("{} doesn't apply to {} files", verb_of(job), named->title);
    }
    if (job.request.inputs.empty()) {
        fail_usage("an input is missing: troupe {} {}", verb_of(job), spec_of(verb).inputs);
    }
    const auto is_taken = [&](const Input& input) { return is_subject(job, input) && lists(taken, input.format); };
    for (const Input& input : job.inputs) {
        if (input.in_folder.empty() && is_subject(job, input) && !is_taken(input)) {
            refuse_input(job, input);
        }
    }
    if (std::none_of(job.inputs.begin(), job.inputs.end(), is_taken)) {
        fail("{}: this {} holds no file that {} takes: no {}", job.request.inputs.front(),
             job.files.is_folder(job.request.inputs.front()) ? "folder" : "disc", verb_of(job), formats_text(taken));
    }
    fail_usage("no job of {} takes {} together; give one file at a time", verb_of(job), inputs_text(job));
}

std::string cause_of_misfit(const Job& job, const Candidates& candidates) {
    if (job.request.output.empty()) {
        return fmt::format("-o is missing, so {} has nowhere to go", inputs_text(job));
    }
    const std::string wanted = job.target.empty() ? "a folder" : '.' + printable(job.target);
    Kinds bases;
    for (const EngineRow& candidate : candidates.rows) {
        const Row& row = *candidate.row;
        if (!lists(row.to, job.target) || passes_over_a_choice(job, candidates, candidate)) {
            continue;
        }
        if (std::any_of(row.needs.begin(), row.needs.end(),
                        [&](const AnyOption& needed) { return !job.options.has(needed); }) &&
            !row.base.empty()) {
            return fmt::format("{} can become {} only with {}", inputs_text(job), wanted, needs_text(row));
        }
        bases.insert(bases.end(), row.base.begin(), row.base.end());
    }
    if (const std::optional<std::string> base = job.options.get(option::base);
        base && !bases.empty() && !lists(bases, job.base ? job.base->format : a_folder)) {
        return fmt::format("--base {}: the base for {} must be one of these: {}", *base, wanted, formats_text(bases));
    }
    const bool has_options = std::any_of(job.request.options.begin(), job.request.options.end(), [](const auto& given) {
        return given.first != option::to.name && given.first != option::game.name;
    });
    return fmt::format("{} can't become {}{}{}", inputs_text(job), wanted, has_options ? " with these options" : "",
                       job.target.empty() ? "; give the output an extension, or use --to" : "");
}

} // namespace

void refuse(const Job& job, const Candidates& candidates) {
    // A row that takes a game's whole folder takes any files, so it says nothing about those for another output.
    const auto is_by_chance = [&](const EngineRow& candidate) {
        return job.request.verb == Verb::convert && candidates.named != nullptr && job.request.inputs.size() > 1 &&
               lists(candidate.row->with, anything) && !lists(candidate.row->to, job.target);
    };
    if (std::all_of(candidates.rows.begin(), candidates.rows.end(), is_by_chance)) {
        refuse_inputs(job, candidates.named);
    }
    std::vector<EngineRow> fitting;
    std::copy_if(candidates.rows.begin(), candidates.rows.end(), std::back_inserter(fitting),
                 [&](const EngineRow& candidate) { return fits(job, candidates, candidate); });
    // Sonic Adventure's dub needs no game, so its row also fits takes that stand before another game.
    const auto is_a_games = [](const Input& input) { return owner_of(input.format) != nullptr; };
    if (!fitting.empty() && job.request.verb == Verb::dub &&
        std::any_of(job.inputs.begin(), job.inputs.end(), is_a_games)) {
        fail("{}: dub can't start with this. Give the game's archive first, or its disc or folder, and then the takes",
             job.request.inputs.front());
    }
    if (!fitting.empty()) {
        fail_usage("troupe can't see which game this is for. Give the game's file {}, or give {}",
                   job.request.verb == Verb::dub ? "first" : "with --base", games_text(fitting));
    }
    fail_usage("{}. It can become:{}{}", cause_of_misfit(job, candidates), jobs_text(candidates),
               job.inputs.size() == 1 ? other_verbs_text(job, job.inputs.front().format) : "");
}

void refuse_several_games(const Job& job, std::span<const EngineRow> rows) {
    fail_usage("{} holds files of several games, and the output can be for only one. Give {}", inputs_text(job),
               games_text(rows));
}

} // namespace troupe::toolkit

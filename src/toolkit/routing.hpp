#pragma once

#include "core/text/lists.hpp"
#include "toolkit/catalogue.hpp"

/// Which rows a request is for. docs/architecture.md has the rules.
namespace troupe::toolkit {

/// Whether a row's `from` is about this input. What `put` and `dub` take after their first argument may be anything.
[[nodiscard]] bool is_subject(const Job& job, const Input& input);

/// The engine that `--game` names, or that alone has one of the given options. Null if there is none.
[[nodiscard]] const Engine* engine_by_options(const Request& request);

/// The one engine that has an option of this name, or null.
[[nodiscard]] const Engine* only_engine_with(std::string_view option);

/// The rows that a request could mean, by its inputs alone.
struct Candidates {
    const Engine* named = nullptr; ///< The engine that a named file, `--base` or an option belongs to.
    std::vector<EngineRow> rows;   ///< Those that take the inputs.
};

/// Refuses named files of several engines.
[[nodiscard]] Candidates candidates_for(const Job& job);

/// An option such as `--repack` says which job is meant, so it is never merely left unused.
[[nodiscard]] bool passes_over_a_choice(const Job& job, const Candidates& candidates, const EngineRow& candidate);

/// Whether a candidate also fits the output, the base and the options.
[[nodiscard]] bool fits(const Job& job, const Candidates& candidates, const EngineRow& candidate);

/// The row for a verb that makes something. A folder with files of several games gets one for each of them.
/// Empty if there is none.
[[nodiscard]] std::vector<EngineRow> choose_rows(const Job& job, const Candidates& candidates);

/// The job as a row gets it: without the files that a folder brought in, and that the row doesn't take.
[[nodiscard]] Job job_for(const Job& job, const Row& row);

} // namespace troupe::toolkit

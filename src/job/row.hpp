#pragma once

#include "job/job.hpp"

namespace troupe {

/// Format names, or the types of an output as `Job::target` has them.
using Kinds = std::vector<std::string_view>;

/// In a row's `to` or `base`: a folder, or an output whose name has no extension.
inline constexpr std::string_view a_folder;

/// In a row's `with` or `to`: any file, even one that troupe doesn't know, or any name.
inline constexpr std::string_view anything = "*";

/// How many inputs of a row's `from` formats it takes.
enum class Count { some, one, any, none };

/// One job: what a verb makes from what. Routing, `--help` and the refusals all come from the rows.
/// An engine's rows are tried in order, and the first that fits a request does it.
struct Row {
    Verb verb;
    std::string_view does; ///< One short sentence for a person, without its full stop.

    /// The formats that it works on. For `put` and `dub`, those of the first argument.
    Kinds from{};
    Kinds with{}; ///< The formats that may stand beside them. A folder's other files are left out.
    Count count = Count::some;

    Kinds to{};              ///< Empty if the verb decides.
    Kinds base{};            ///< What `--base` may be. Empty if the job has none.
    bool shows_base = false; ///< Whether it takes a base without `-o` too, and then shows the result.

    /// The options without which this isn't the job. Giving one also rules out the rows that don't have it.
    std::vector<AnyOption> needs{};
    std::vector<AnyOption> options{};

    /// A further condition that the lists can't state.
    bool (*when)(const Job& job) = nullptr;

    /// For inputs that belong to no game, such as a recording: whether this job is meant although nothing in the
    /// request names its game.
    bool (*is_meant)(const Job& job) = nullptr;

    void (*run)(Job& job) = nullptr;
};

/// For `Row::is_meant`.
inline bool always(const Job& /*job*/) {
    return true;
}

/// For `Row::run`: a job whose result is a Take. The toolkit shows it, or writes it to `-o`.
template <Take (*Play)(Job&)> void played(Job& job) {
    job.report.take = Play(job);
}

} // namespace troupe

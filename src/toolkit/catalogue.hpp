#pragma once

#include "job/engine.hpp"

/// The engines, verbs and jobs that troupe has. The command line and its manual are made from these.
namespace troupe::toolkit {

/// The games' engines.
[[nodiscard]] std::span<const Engine* const> engines();

/// The formats and jobs that belong to no game, and then `engines()`.
[[nodiscard]] std::span<const Engine* const> all_engines();

/// The game's engine that owns a format, or null for one such as "audio" that belongs to none.
[[nodiscard]] const Engine* owner_of(std::string_view format);

[[nodiscard]] const Format& format_named(std::string_view name);

struct VerbSpec {
    Verb value;
    std::string_view name;
    std::string_view inputs; ///< As the usage line shows them.
    std::string_view output; ///< What `-o` names; empty if the verb writes nothing.
    std::string_view help;
    std::vector<AnyOption> options; ///< Those that all of its jobs take.
};

[[nodiscard]] std::span<const VerbSpec> verbs();
[[nodiscard]] const VerbSpec& spec_of(Verb verb);

/// A row with the engine that has it.
struct EngineRow {
    const Engine* engine = nullptr;
    const Row* row = nullptr;
};

[[nodiscard]] std::vector<EngineRow> rows_of(Verb verb);

/// All that a row takes beyond its verb's own: what it needs, its other options, and `--base`.
[[nodiscard]] std::vector<AnyOption> options_of(const Row& row);

/// All that any job of a verb takes. A name stands once for each row that has it.
[[nodiscard]] std::vector<AnyOption> options_of(Verb verb);

/// For a person: `HIP/HOP archive or JAW table`, and `.wav or a folder`.
[[nodiscard]] std::string formats_text(const Kinds& formats);
[[nodiscard]] std::string targets_text(const Kinds& targets);

} // namespace troupe::toolkit

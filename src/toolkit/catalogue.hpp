#pragma once

#include "job/engine.hpp"

/// The engines, verbs and options that troupe has. The command line and its manual are made from these.
namespace troupe::toolkit {

[[nodiscard]] std::span<const Engine* const> engines();

/// The engine that owns a format, or null for one such as "audio" that belongs to none.
[[nodiscard]] const Engine* owner_of(std::string_view format);

[[nodiscard]] bool offers(const Engine& engine, Verb verb);

struct VerbSpec {
    Verb value;
    std::string_view name;
    std::string_view inputs; ///< As the usage line shows them.
    std::string_view output; ///< What `-o` names; empty if the verb writes nothing.
    std::string_view help;
};

[[nodiscard]] std::span<const VerbSpec> verbs();

struct OfferedOption {
    OptionSpec spec;
    const Engine* engine = nullptr; ///< Null for a common one.
};

/// A verb's options, the common ones first. A name that several engines use stands once for each.
[[nodiscard]] std::vector<OfferedOption> options_of(Verb verb);

} // namespace troupe::toolkit

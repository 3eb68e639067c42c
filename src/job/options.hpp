#pragma once

#include "core/text/names.hpp"
#include "troupe/core/request.hpp"

namespace troupe {

/// An option as `--help` shows it. The command line is built from these.
struct OptionSpec {
    enum class Arity { flag, one, many, optional };

    std::string_view name;  ///< Without dashes.
    std::string_view value; ///< As `FILE`; empty for a flag.
    std::string_view help;
    std::vector<Verb> verbs;
    Arity arity = value.empty() ? Arity::flag : Arity::one;
};

/// A request's options, with types. A bad value is a UsageError that names the option.
class Options {
public:
    explicit Options(const Request& request) : values_(&request.options) {}

    [[nodiscard]] bool has(std::string_view name) const { return values_->find(name) != values_->end(); }
    [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
    [[nodiscard]] std::vector<std::string> all(std::string_view name) const;
    [[nodiscard]] std::optional<double> number(std::string_view name, double least, double most) const;
    [[nodiscard]] std::optional<std::int64_t> integer(std::string_view name, std::int64_t least,
                                                      std::int64_t most) const;

    /// The value of the row that the option names in a table of names.
    template <class Table> [[nodiscard]] auto choice(std::string_view name, const Table& table) const {
        std::optional<decltype(table.begin()->value)> chosen;
        if (const std::optional<std::string> given = text(name)) {
            const auto* row = find_named(table, *given);
            if (row == nullptr) {
                fail_usage("--{}: {}", name, no_such(name, *given, names_in(table)));
            }
            chosen = row->value;
        }
        return chosen;
    }

private:
    const decltype(Request::options)* values_;
};

} // namespace troupe

#include "arguments.hpp"

#include "help.hpp"
#include "system.hpp"
#include "toolkit/catalogue.hpp"
#include "troupe/toolkit/verbs.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <set>

namespace troupe::cli {
namespace {

/// What every command's parser has: inputs, and perhaps `-o`.
class Parser {
public:
    Parser(std::string_view command, bool has_output) : command_(command) {
        app.set_help_flag();
        app.allow_windows_style_options(false);
        app.allow_extras();
        app.add_option("inputs")->expected(0, CLI::detail::expected_max_vector_size)->allow_extra_args();
        if (has_output) {
            app.add_option("-o,--output");
        }
    }

    /// CLI11 compares each option with every other, so it is told only of those that the arguments may name.
    void add(const AnyOption& spec, std::span<const std::string> arguments) {
        const std::string name = fmt::format("--{}", spec.name);
        const auto may_name_it = [&](const std::string& argument) { return argument.starts_with(name); };
        if (!known_.insert(name).second || std::none_of(arguments.begin(), arguments.end(), may_name_it)) {
            return;
        }
        if (spec.arity == Arity::flag) {
            app.add_flag(name)->disable_flag_override();
        } else if (spec.arity == Arity::optional) {
            app.add_option(name)->expected(0, 1);
        } else {
            app.add_option(name)->take_all();
        }
    }

    void parse(std::span<const std::string> arguments) {
        try {
            app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
        } catch (const CLI::ParseError& error) {
            throw UsageError(error.what());
        }
        for (const std::string& extra : app.remaining()) {
            if (extra != "--") {
                fail_unknown_option(extra.substr(0, extra.find('=')));
            }
        }
    }

    [[nodiscard]] std::vector<std::string> values(const std::string& name) const {
        const CLI::Option* option = app.get_option_no_throw(name);
        return option != nullptr ? option->results() : std::vector<std::string>{};
    }

    [[nodiscard]] std::vector<std::string> inputs() const {
        std::vector<std::string> paths;
        for (const std::string& argument : values("inputs")) {
            const std::vector<std::string> matches = expand_wildcards(portable_path(argument));
            paths.insert(paths.end(), matches.begin(), matches.end());
        }
        return paths;
    }

    [[nodiscard]] std::string output() const {
        const std::vector<std::string> paths = values("--output");
        return paths.empty() ? "" : portable_path(paths.front());
    }

    CLI::App app;

private:
    [[noreturn]] void fail_unknown_option(const std::string& wrong) const {
        std::set<std::string> all = known_;
        for (const CLI::Option* option : app.get_options()) {
            all.insert(option->get_name());
        }
        const std::vector<std::string> names(all.begin(), all.end());
        fail_usage("{} has no option {}{}", command_, printable(wrong), did_you_mean(wrong, names));
    }

    std::string_view command_;
    std::set<std::string> known_;
};

bool takes_path(const AnyOption& spec) {
    return spec.unit == "FILE" || spec.unit == "DIR" || spec.unit == "PATH" || spec.unit == "FOLDER";
}

VerbCommand parse_verb(const toolkit::VerbSpec& verb, std::span<const std::string> arguments) {
    const std::vector<AnyOption> options = toolkit::options_of(verb.value);
    Parser parser(verb.name, !verb.output.empty());
    parser.app.add_flag("--json");
    for (const AnyOption& spec : options) {
        parser.add(spec, arguments);
    }
    parser.parse(arguments);

    VerbCommand command{{verb.value, parser.inputs(), parser.output()}, !parser.values("--json").empty()};
    for (const AnyOption& spec : options) {
        if (command.request.options.count(spec.name) > 0) {
            continue;
        }
        for (const std::string& value : parser.values(fmt::format("--{}", spec.name))) {
            const bool is_flag = spec.arity == Arity::flag;
            command.request.options.emplace(spec.name, takes_path(spec) ? portable_path(value) : is_flag ? "" : value);
        }
    }
    return command;
}

StudioCommand parse_studio(std::span<const std::string> arguments) {
    Parser parser("studio", true);
    parser.parse(arguments);
    return {parser.inputs(), parser.output()};
}

bool asks_for_help(const std::string& argument) {
    return argument == "--help" || argument == "-h" || argument == "/?";
}

} // namespace

Command parse_arguments(std::vector<std::string> arguments) {
    if (arguments.empty()) {
        fail_usage("a command is missing\n\n{}", trimmed(overview_help()));
    }
    if (arguments.front() == "--version") {
        return TextCommand{fmt::format("troupe {}\n", version())};
    }
    if (arguments.front() == "--manual") {
        return TextCommand{manual_page()};
    }
    if (arguments.front() == "help" || asks_for_help(arguments.front())) {
        if (arguments.size() == 1) {
            return TextCommand{overview_help()};
        }
        arguments = {arguments[1], "--help"};
    }

    const std::string& name = arguments.front();
    const toolkit::VerbSpec* verb = find_named(toolkit::verbs(), name);
    if (verb == nullptr && name != "studio" && name != "rhubarb") {
        std::vector<std::string> names = names_in(toolkit::verbs());
        names.insert(names.end(), {"studio", "rhubarb"});
        throw UsageError(no_such("command", name, names));
    }
    if (std::any_of(arguments.begin(), std::find(arguments.begin(), arguments.end(), "--"), asks_for_help)) {
        return TextCommand{command_help(lower_case(name))};
    }
    const std::span<const std::string> rest = std::span(arguments).subspan(1);
    return verb != nullptr ? Command(parse_verb(*verb, rest)) : parse_studio(rest);
}

} // namespace troupe::cli

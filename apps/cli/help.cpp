#include "help.hpp"

#include "core/text/unicode.hpp"
#include "toolkit/catalogue.hpp"
#include "troupe/toolkit/verbs.hpp"

#include <set>

namespace troupe::cli {
namespace {

constexpr std::string_view tagline = "lip-sync, cutscenes, bodies and faces for four classic game engines";
constexpr std::string_view exit_statuses = "0 if it worked, 1 if an input has an error, 2 if the command is wrong.";

struct HelpEntry {
    std::string term;
    std::string meaning;
};

struct HelpSection {
    std::string title;
    std::vector<HelpEntry> entries;
};

struct HelpPage {
    std::string name;
    std::string usage;
    std::string summary;
    std::vector<HelpSection> options;
    std::vector<HelpEntry> examples;
    std::vector<std::size_t> first_examples; ///< Each engine's first.
};

std::string games_by_engine(Verb verb) {
    std::vector<std::string> groups;
    for (const Engine* engine : toolkit::engines()) {
        if (std::any_of(engine->rows.begin(), engine->rows.end(), [&](const Row& row) { return row.verb == verb; })) {
            groups.push_back(joined(std::vector<std::string>(engine->games.begin(), engine->games.end()), ", "));
        }
    }
    return joined(groups, "; ");
}

HelpEntry option_entry(const AnyOption& spec, Verb verb) {
    const std::string unit = spec.arity == Arity::optional ? fmt::format("[{}]", spec.unit) : std::string(spec.unit);
    return {std::string(trimmed(fmt::format("--{} {}", spec.name, unit))),
            fmt::format("{}{}{}{}", spec.help, spec.name == option::game.name ? ": " + games_by_engine(verb) : "",
                        spec.usual.empty() ? "" : ". The default is ", spec.usual)};
}

/// One job. An option is explained at the first job that has it, and only named at the others.
HelpSection job_section(const toolkit::EngineRow& found, std::set<std::string_view>& explained) {
    const Row& row = *found.row;
    HelpSection section{fmt::format("{} ({})", row.does, found.engine->title)};
    const auto add = [&](std::string term, const std::string& meaning) {
        if (!meaning.empty()) {
            section.entries.push_back({std::move(term), meaning});
        }
    };
    add("Input", toolkit::formats_text(row.from));
    add(row.needs.empty() ? "Base, if any" : "Base", toolkit::formats_text(row.base));
    add("Output", toolkit::targets_text(row.to));
    std::vector<std::string> known;
    for (const AnyOption& spec : toolkit::options_of(row)) {
        if (explained.insert(spec.help).second) {
            section.entries.push_back(option_entry(spec, row.verb));
        } else {
            known.push_back(fmt::format("--{}", spec.name));
        }
    }
    add("Options as above", joined(known, ", "));
    return section;
}

HelpPage verb_page(const toolkit::VerbSpec& verb) {
    HelpPage page{
        std::string(verb.name),
        fmt::format("troupe {} {}{} [OPTIONS]", verb.name, verb.inputs, verb.output.empty() ? "" : " [-o OUT]"),
        std::string(verb.help),
        {{"Options for every job", {{"--json", "Print the result as one JSON document"}}}}};
    if (!verb.output.empty()) {
        std::vector<HelpEntry>& entries = page.options.front().entries;
        entries.insert(entries.begin(), {"-o, --output OUT", std::string(verb.output)});
    }
    for (const AnyOption& spec : verb.options) {
        page.options.front().entries.push_back(option_entry(spec, verb.value));
    }
    std::set<std::string_view> explained;
    for (const toolkit::EngineRow& found : toolkit::rows_of(verb.value)) {
        page.options.push_back(job_section(found, explained));
    }
    for (const Engine* engine : toolkit::all_engines()) {
        const std::size_t first = page.examples.size();
        for (const Example& example : engine->examples) {
            if (example.verb == verb.value) {
                page.examples.push_back(
                    {fmt::format("troupe {} {}", verb.name, example.arguments), std::string(example.purpose)});
            }
        }
        if (page.examples.size() > first) {
            page.first_examples.push_back(first);
        }
    }
    return page;
}

HelpPage rhubarb_page() {
    return {"rhubarb",
            "troupe rhubarb [OPTIONS] SOUND",
            "Make mouth shapes for an add-on that expects Rhubarb Lip Sync",
            {{"Options",
              {{"-o, --output FILE", "Write to this file, and not to the screen"},
               {"-f, --exportFormat NAME", "tsv, json, xml or dat. The default is tsv"},
               {"--extendedShapes LETTERS", "Which of the shapes G, H and X to use. The default is GHX"},
               {"--datFrameRate N", "Frames a second for dat, from 24 to 100. The default is 24"},
               {"--datUsePrestonBlair", "Write Preston Blair's names in dat, in place of the letters"},
               {"--machineReadable", "Print each step as a line of JSON, on standard error"},
               {"-q, --quiet", "Print only errors"},
               {"--consoleLevel LEVEL", "trace, debug, info, warn, error or fatal. The default is error"},
               {"--logFile FILE", "Write the steps to this file too"},
               {"--logLevel LEVEL", "The level for that file. The default is debug"},
               {"--version", "Print troupe's version"}}},
             {"Options that are accepted and change nothing",
              {{"-d, --dialogFile FILE", "troupe doesn't need the words"},
               {"-r, --recognizer NAME", "pocketSphinx or phonetic. troupe works in any language"},
               {"--threads N", "troupe needs only one"}}}},
            {{"troupe rhubarb -f json -o line.json line.wav", "Write mouth shapes as JSON"}},
            {0}};
}

std::vector<HelpPage> help_pages() {
    std::vector<HelpPage> pages;
    std::transform(toolkit::verbs().begin(), toolkit::verbs().end(), std::back_inserter(pages), verb_page);
    pages.push_back({"studio",
                     "troupe studio [FILE...] [-o PAGE.html]",
                     "See, hear and edit files in the browser",
                     {{"Options", {{"-o, --output PAGE.html", "Only write the page, with the files in it"}}}},
                     {{"troupe studio db06.HOP", "Open an archive in the studio"},
                      {"troupe studio demo.szs -o preview.html", "Make a preview to share"}},
                     {0}});
    pages.push_back(rhubarb_page());
    return pages;
}

/// Terms down the left, and their meanings wrapped beside them.
std::string two_columns(std::span<const HelpEntry> entries, std::size_t indent) {
    constexpr std::size_t page_width = 100;
    std::string text;
    for (const HelpEntry& entry : entries) {
        std::string line = "  " + entry.term;
        for (const std::string_view word : split(entry.meaning, ' ')) {
            const bool first = word.data() == entry.meaning.data();
            if (first ? line.size() + 2 > indent : display_width(line) + word.size() >= page_width) {
                text += std::exchange(line, "") + '\n';
            }
            line.resize(std::max(line.size() + 1, indent), ' ');
            line += word;
        }
        text += line + '\n';
    }
    return text;
}

std::string roff_text(std::string_view text) {
    std::string escaped = "\\&";
    for (std::size_t at = 0; at < text.size();) {
        const char32_t code = next_code_point(text, at).value_or(U'?');
        if (code == '-' || code == '\\') {
            escaped += code == '-' ? "\\-" : "\\e";
        } else if (code > 0x7F) {
            escaped += fmt::format("\\[u{:04X}]", static_cast<std::uint32_t>(code));
        } else {
            escaped += static_cast<char>(code);
        }
    }
    return escaped;
}

std::string roff_section(const HelpSection& section) {
    std::string text = fmt::format(".PP\n{}:\n", roff_text(section.title));
    for (const HelpEntry& entry : section.entries) {
        text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", roff_text(entry.term), roff_text(entry.meaning));
    }
    return text;
}

} // namespace

std::string overview_help() {
    std::vector<HelpEntry> commands;
    std::vector<HelpEntry> examples;
    for (const HelpPage& page : help_pages()) {
        commands.push_back({page.name, page.summary});
        // The engines take turns.
        examples.push_back(page.examples.at(page.first_examples.at(examples.size() % page.first_examples.size())));
    }
    return fmt::format(
        "troupe: {}\n\nUsage: troupe COMMAND FILE... [OPTIONS]\n\nCommands:\n{}\nExamples:\n{}\n"
        "`troupe COMMAND --help` lists a command's jobs, their options and more examples.\n"
        "If you are new, start with the five short guides in docs/guides, which come with troupe.\nExit status: {}\n",
        tagline, two_columns(commands, 12), two_columns(examples, 6), exit_statuses);
}

std::string command_help(std::string_view name) {
    const std::vector<HelpPage> pages = help_pages();
    const HelpPage& page = select_named(pages, name, "command");
    std::string text = fmt::format("{}.\n\nUsage: {}\n", page.summary, page.usage);
    for (const HelpSection& section : page.options) {
        text += fmt::format("\n{}:\n{}", section.title, two_columns(section.entries, 26));
    }
    return text + "\nExamples:\n" + two_columns(page.examples, 6);
}

std::string manual_page() {
    std::string text = fmt::format(".TH TROUPE 1 \"\" \"troupe {}\"\n.SH NAME\ntroupe \\- {}\n"
                                   ".SH SYNOPSIS\n.B troupe\nCOMMAND FILE... [OPTIONS]\n.SH COMMANDS\n",
                                   version(), roff_text(tagline));
    for (const HelpPage& page : help_pages()) {
        text += fmt::format(".SS {}\n{}.\n", roff_text(page.usage), roff_text(page.summary));
        for (const HelpSection& section : page.options) {
            text += roff_section(section);
        }
        text += roff_section({"Examples", page.examples});
    }
    return text +
           fmt::format(".SH EXIT STATUS\n{}\n.SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off.\n", exit_statuses);
}

} // namespace troupe::cli

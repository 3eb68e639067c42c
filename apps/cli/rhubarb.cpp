#include "rhubarb.hpp"

#include "core/paths.hpp"
#include "core/text/names.hpp"
#include "help.hpp"
#include "lipsync/cues/cue_files.hpp"
#include "system.hpp"
#include "terminal.hpp"
#include "transaction.hpp"
#include "troupe/toolkit/verbs.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

namespace troupe::cli {
namespace {

using lipsync::CueFormat;
using lipsync::json_string;

enum class LogLevel { trace, debug, info, warn, error, fatal };

constexpr auto log_levels = std::to_array<Named<LogLevel>>({
    {LogLevel::trace, "Trace"},
    {LogLevel::debug, "Debug"},
    {LogLevel::info, "Info"},
    {LogLevel::warn, "Warn"},
    {LogLevel::error, "Error"},
    {LogLevel::fatal, "Fatal"},
});

constexpr auto export_formats = std::to_array<Named<CueFormat>>(
    {{CueFormat::tsv, "tsv"}, {CueFormat::json, "json"}, {CueFormat::xml, "xml"}, {CueFormat::dat, "dat"}});

constexpr auto recognizers = std::to_array<Named<int>>({{0, "pocketSphinx"}, {1, "phonetic"}});

/// The arguments as they were typed.
struct RhubarbArguments {
    std::string input;
    std::string output;
    std::string format = "tsv";
    std::string recognizer = "pocketSphinx";
    std::string dialog;
    std::string extended{lipsync::extended_shapes};
    std::string frame_rate = "24";
    std::string threads = "1";
    std::string log_file;
    std::string log_level = "debug";
    std::string console_level = "error";
    bool preston_blair = false;
};

void parse_rhubarb_arguments(std::span<const std::string> words, RhubarbArguments& into) {
    CLI::App app;
    app.set_help_flag();
    app.allow_windows_style_options(false);
    app.add_option("inputFile", into.input)->required();
    app.add_option("-o,--output", into.output);
    app.add_option("-f,--exportFormat", into.format);
    app.add_option("-r,--recognizer", into.recognizer);
    app.add_option("-d,--dialogFile", into.dialog);
    app.add_option("--extendedShapes", into.extended);
    app.add_option("--datFrameRate", into.frame_rate);
    app.add_option("--threads", into.threads);
    app.add_option("--logFile", into.log_file);
    app.add_option("--logLevel", into.log_level);
    app.add_option("--consoleLevel", into.console_level);
    app.add_flag("--datUsePrestonBlair", into.preston_blair);
    app.add_flag("--machineReadable");
    app.add_flag("-q,--quiet");
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::ParseError& error) {
        fail_usage("{}. troupe rhubarb --help lists the options", error.what());
    }
}

bool has_word(std::span<const std::string> words, std::initializer_list<std::string_view> wanted) {
    return std::find_first_of(words.begin(), words.end(), wanted.begin(), wanted.end()) != words.end();
}

/// Tells of each step on standard error, and keeps the lines for the log file.
class StatusLines {
public:
    /// It looks at the words itself, so that even wrong arguments are reported in the form that was asked for.
    explicit StatusLines(std::span<const std::string> words)
        : for_machines_(has_word(words, {"--machineReadable"}) && !has_word(words, {"-q", "--quiet"})) {}

    LogLevel console_level = LogLevel::error;
    LogLevel log_level = LogLevel::debug;

    /// OpenToonz cuts these lines at ", " and ": ", so the spaces and the order of the keys matter.
    void tell(std::string_view type, const std::string& member, LogLevel level, const std::string& message) {
        const std::string_view level_name = name_of(log_levels, level);
        if (for_machines_) {
            err_.print(fmt::format("{{ \"type\": \"{}\", {}\"log\": {{ \"level\": \"{}\", \"message\": {} }} }}\n",
                                   type, member.empty() ? "" : member + ", ", level_name, json_string(message)));
        } else if (level >= console_level) {
            err_.print(fmt::format("[{}] {}\n", level_name, message));
        }
        if (level >= log_level) {
            log_ += fmt::format("[{}] {}\n", level_name, message);
        }
    }

    void progress(int percent) {
        tell("progress", fmt::format("\"value\": {}.{:02}", percent / 100, percent % 100), LogLevel::trace,
             fmt::format("Progress: {}%", percent));
    }

    void failure(const std::string& reason) {
        tell("failure", "\"reason\": " + json_string(reason), LogLevel::fatal, reason);
    }

    [[nodiscard]] Bytes log() const { return {log_.begin(), log_.end()}; }

private:
    Terminal err_{stderr};
    bool for_machines_;
    std::string log_;
};

void save_for_rhubarb(const RhubarbArguments& given, const std::string& path, Bytes bytes) {
    const Request request{.inputs = {portable_path(given.input), portable_path(given.dialog)},
                          .output = portable_path(path)};
    const Disk disk;
    Transaction transaction(request, disk);
    transaction.stage(File(request.output, std::move(bytes)));
    transaction.commit();
}

void write_shapes_as_rhubarb(const RhubarbArguments& given, StatusLines& status) {
    status.console_level = select_named(log_levels, given.console_level, "--consoleLevel").value;
    status.log_level = select_named(log_levels, given.log_level, "--logLevel").value;
    static_cast<void>(select_named(recognizers, given.recognizer, "--recognizer"));
    if (parse_integer(given.threads).value_or(0) < 1) {
        fail_usage("--threads must be 1 or more, but is {}", in_quotes(given.threads));
    }
    const std::optional<std::string> extended = lipsync::parse_extended_shapes(given.extended);
    if (!extended) {
        fail_usage("--extendedShapes may have only the letters G, H and X, but is {}", in_quotes(given.extended));
    }
    const lipsync::CueFile file{select_named(export_formats, given.format, "--exportFormat").value,
                                absolute_path(portable_path(given.input)), parse_number(given.frame_rate).value_or(0),
                                given.preston_blair};
    if (file.format == CueFormat::dat && (file.fps < 24 || file.fps > 100)) {
        fail_usage("--datFrameRate must be from 24 to 100, but is {}", in_quotes(given.frame_rate));
    }

    status.tell("start", "\"file\": " + json_string(given.input), LogLevel::info,
                fmt::format("troupe {} reads {}", version(), printable(given.input)));
    const Disk disk;
    if (!given.dialog.empty()) {
        static_cast<void>(disk.open(portable_path(given.dialog)));
    }
    status.progress(0);
    const File sound = disk.open(portable_path(given.input));
    Bytes bytes = write_cues(within(sound.path(), [&] { return lipsync::mouth_cues(sound, {*extended}); }), file);
    status.progress(100);
    if (given.output.empty()) {
        Terminal(stdout).print_file(File("-", std::move(bytes)));
    } else {
        save_for_rhubarb(given, given.output, std::move(bytes));
    }
}

} // namespace

int run_as_rhubarb(std::vector<std::string> arguments) {
    if (has_word(arguments, {"--version", "--help", "-h"})) {
        Terminal(stdout).print(has_word(arguments, {"--version"}) ? fmt::format("\ntroupe version {}\n\n", version())
                                                                  : command_help("rhubarb"));
        return 0;
    }
    RhubarbArguments given;
    StatusLines status(arguments);
    const auto succeeds = [&](const auto& work) {
        try {
            work();
            return true;
        } catch (const std::exception& error) {
            status.failure(error.what());
            return false;
        }
    };
    const bool written = succeeds([&] {
        parse_rhubarb_arguments(arguments, given);
        write_shapes_as_rhubarb(given, status);
    });
    const bool logged =
        given.log_file.empty() || succeeds([&] { save_for_rhubarb(given, given.log_file, status.log()); });
    if (!written || !logged) {
        return 1;
    }
    status.tell("success", "", LogLevel::info, "The mouth shapes are written.");
    return 0;
}

bool is_rhubarb_launcher(const char* program_name) {
    return program_name != nullptr && equal_ignoring_case(stem_of(portable_path(program_name)), "rhubarb");
}

} // namespace troupe::cli

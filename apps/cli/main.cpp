#include "arguments.hpp"
#include "core/text/text.hpp"
#include "disk.hpp"
#include "ffmpeg.hpp"
#include "interrupt.hpp"
#include "rhubarb.hpp"
#include "studio_page.hpp"
#include "system.hpp"
#include "terminal.hpp"
#include "transaction.hpp"
#include "troupe/toolkit/verbs.hpp"

#include <fmt/format.h>

namespace troupe::cli {
namespace {

enum ExitStatus { done = 0, bad_input = 1, wrong_usage = 2, interrupted_by_user = 130 };

struct Streams {
    Terminal out{stdout};
    Terminal err{stderr};
};

void show_result(const VerbCommand& command, const Result& result, Terminal& out, Terminal& err) {
    const bool findings_are_result = command.request.verb == Verb::check;
    for (const Finding& finding : result.findings) {
        if (!command.json || !findings_are_result) {
            (findings_are_result ? out : err).print(finding);
        }
    }
    if (command.json) {
        out.print(result.json.empty() && result.take ? take_json(*result.take) : result.json);
        return;
    }
    out.print(result.text);
    if (result.take && command.request.output.empty() && command.request.options.count("to") == 0) {
        out.print(take_timeline(*result.take, out.columns()));
    }
}

ExitStatus execute(VerbCommand command, Streams& streams) {
    if (finish_stopped_run(command.request)) {
        streams.err.print("An earlier run was stopped while it replaced its files. troupe has finished that first.\n");
    }
    for (const std::string& input :
         command.request.verb == Verb::check ? std::vector<std::string>{} : command.request.inputs) {
        if (const std::string notice = notice_path(input); status_of(notice).kind == FileKind::file) {
            streams.err.print(fmt::format(
                "An earlier run was stopped here, and left a mix of old and new files. See {}\n", printable(notice)));
        }
    }
    const Disk disk;
    Transaction transaction(command.request, disk);
    std::optional<File> piped;
    const bool has_place = (command.request.output != "-" && !command.request.output.empty()) ||
                           command.request.options.contains("report");
    command.request.on_file = [&](const File& output) {
        if (output.path() == "-" && !piped) {
            piped = output;
        } else if (!has_place) {
            throw UsageError("this makes several files, so name a file or folder with -o");
        } else {
            transaction.stage(output);
        }
    };
    command.request.working_folder = absolute_path(".");
    command.request.decode_audio = decode_with_ffmpeg;
    command.request.on_progress = [&](const Progress& progress) {
        stop_if_interrupted();
        streams.err.show(progress);
        return true;
    };

    const Result result = run(command.request, disk);
    const std::vector<Written> written = transaction.commit();
    streams.err.print("");
    if (piped) {
        streams.out.print_file(*piped);
        for (const Finding& finding : result.findings) {
            streams.err.print(finding);
        }
    } else {
        show_result(command, result, streams.out, streams.err);
    }
    (command.json || piped ? streams.err : streams.out).print(describe(written));
    return has_error(result.findings) ? bad_input : done;
}

ExitStatus execute(const StudioCommand& command, Streams& streams) {
    Bytes page = studio_page(command.files, Disk());
    if (command.output == "-") {
        streams.out.print_file(File("-", std::move(page)));
        return done;
    }
    const std::string path = command.output.empty() ? temporary_page_path() : command.output;
    const Request request{.inputs = command.files, .output = path};
    const Disk disk;
    Transaction transaction(request, disk);
    transaction.stage(File(path, std::move(page)));
    streams.out.print(describe(transaction.commit()));
    if (command.output.empty() && !open_in_browser(path)) {
        streams.err.print("No browser could be started, so open that page yourself.\n");
    }
    return done;
}

ExitStatus execute(const TextCommand& command, Streams& streams) {
    streams.out.print(command.text);
    return done;
}

ExitStatus run_program(std::vector<std::string> arguments) {
    Streams streams;
    try {
        return std::visit([&](const auto& command) { return execute(command, streams); },
                          parse_arguments(std::move(arguments)));
    } catch (const UsageError& error) {
        streams.err.print_error(error.what());
        return wrong_usage;
    } catch (const Cancelled&) {
        streams.err.print("Stopped. No file was changed.\n");
        return interrupted_by_user;
    } catch (const std::bad_alloc&) {
        streams.err.print_error("there isn't enough memory for this job");
        return bad_input;
    } catch (const std::exception& error) {
        streams.err.print_error(error.what());
        return bad_input;
    }
}

} // namespace
} // namespace troupe::cli

int main(int argc, char** argv) {
    using namespace troupe::cli;
    std::vector<std::string> arguments = start_program(argc, argv);
    if (is_rhubarb_launcher(argv[0])) {
        return run_as_rhubarb(std::move(arguments));
    }
    if (!arguments.empty() && arguments.front() == "rhubarb") {
        return run_as_rhubarb({arguments.begin() + 1, arguments.end()});
    }
    return run_program(std::move(arguments));
}

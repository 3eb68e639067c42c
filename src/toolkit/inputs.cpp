#include "toolkit/inputs.hpp"

#include "core/paths.hpp"
#include "core/text/lists.hpp"
#include "disc/output/game_output.hpp"
#include "disc/verbs/verbs.hpp"
#include "toolkit/catalogue.hpp"
#include "toolkit/identify.hpp"
#include "troupe/core/limits.hpp"

#include <set>

namespace troupe::toolkit {
namespace {

bool is_passed_over(std::string_view relative) {
    const std::string name = lower_case(name_of_file(relative));
    return relative.starts_with('.') || relative.find("/.") != std::string_view::npos || name.ends_with(".bak") ||
           name == "thumbs.db" || name == "desktop.ini";
}

/// A game's folder is full of other `.dat` and `.bin` files. So an extension alone counts only where the
/// content of some other file has shown what that extension means here.
std::vector<Input> inputs_below(const std::string& folder, const FileStore& files) {
    const std::vector<std::string> paths = files.list(folder, true);
    within(folder, [&] { check_limit(paths.size(), limits::members, "files in a folder"); });

    std::vector<Input> inputs;
    std::set<std::string> proven_extensions{"csv", "flac", "mp3", "ogg", "opus", "wav"};
    for (const std::string& path : paths) {
        const std::string relative = path.substr(join_path(folder, "").size());
        if (!is_passed_over(relative)) {
            inputs.push_back(identify_by_content(files.open(path)));
            inputs.back().in_folder = relative;
            if (!inputs.back().format.empty() && identify(File(path, Bytes{})).format == inputs.back().format) {
                proven_extensions.insert(extension_of(path));
            }
        }
    }
    for (Input& input : inputs) {
        if (input.format.empty() && proven_extensions.count(extension_of(input.path())) > 0) {
            input.format = identify(input).format;
        }
    }
    return inputs;
}

bool holds_game(const Input& input) {
    const Container* container = input.format.empty() ? nullptr : format_named(input.format).container;
    return container != nullptr && container->holds_game;
}

std::vector<Input> inputs_at(const Request& request, std::size_t argument, const FileStore& files) {
    const std::string& path = request.inputs[argument];
    const Verb verb = request.verb;
    if (files.is_folder(path)) {
        const bool is_game = verb == Verb::put && argument == 0;
        return is_game ? std::vector{Input{File(path, Bytes{}), disc::verbs::folder_format}}
                       : inputs_below(path, files);
    }
    const Input input = identify(files.open(path));
    const bool is_about_the_file = verb == Verb::info || (verb == Verb::put && argument == 0) ||
                                   verb == Verb::extract ||
                                   (verb == Verb::convert && disc::names_an_image(target_of(request, files)));
    if (!holds_game(input) || is_about_the_file) {
        return {input};
    }
    if (verb != Verb::check) {
        return inputs_below(path, files);
    }
    // The disc's own check reports the damage that keeps its files from being listed.
    std::vector<Input> inputs;
    static_cast<void>(error_of([&] { inputs = inputs_below(path, files); }));
    inputs.insert(inputs.begin(), input);
    return inputs;
}

} // namespace

std::vector<Input> gather_inputs(const Request& request, const FileStore& files) {
    std::vector<Input> inputs;
    for (std::size_t argument = 0; argument < request.inputs.size(); ++argument) {
        for (Input& input : inputs_at(request, argument, files)) {
            input.argument = argument;
            inputs.push_back(std::move(input));
        }
    }
    return inputs;
}

std::vector<File> companions_of(const Input& input, const FileStore& files) {
    const Engine* engine = owner_of(input.format);
    if (engine == nullptr || engine->companions == nullptr) {
        return {};
    }
    const Request request{.inputs = {input.path()}};
    Report report;
    Job job{.request = request, .files = files, .report = report, .identify = identify, .inputs = {input}};
    return engine->companions(job);
}

std::optional<Input> open_base(const Request& request, const FileStore& files) {
    const std::optional<std::string> path = Options(request).get(option::base);
    if (!path || files.is_folder(*path)) {
        return std::nullopt;
    }
    Input base = identify(files.open(*path));
    if (base.format.empty()) {
        fail_unknown(base);
    }
    return holds_game(base) ? std::nullopt : std::optional(base);
}

std::string target_of(const Request& request, const FileStore& files) {
    if (const std::optional<std::string> type = Options(request).get(option::to)) {
        const std::string name = lower_case(type->substr(type->starts_with('.') ? 1 : 0));
        // A format's name stands for its usual extension.
        const Kinds none;
        const Kinds& extensions = owner_of(name) != nullptr ? format_named(name).extensions : none;
        return extensions.empty() || lists(extensions, name) ? name : std::string(extensions.front());
    }
    return files.is_folder(request.output) ? "" : extension_of(request.output);
}

} // namespace troupe::toolkit

#include "toolkit/routing.hpp"

#include "core/bytes/bits.hpp"
#include "toolkit/catalogue.hpp"
#include "toolkit/inputs.hpp"

namespace troupe::toolkit {
namespace {

const Engine* engine_of_game(const Request& request) {
    const std::optional<std::string> given = Options(request).text("game");
    if (!given) {
        return nullptr;
    }
    std::vector<std::string> games;
    for (const Engine* engine : engines()) {
        if (std::count(engine->games.begin(), engine->games.end(), lower_case(*given)) > 0) {
            return engine;
        }
        games.insert(games.end(), engine->games.begin(), engine->games.end());
    }
    fail_usage("--game: {}", no_such("game", *given, games));
}

/// The engines that have an option; null among them if it is a common one.
std::vector<const Engine*> engines_with_option(Verb verb, std::string_view name) {
    std::vector<const Engine*> found;
    for (const OfferedOption& option : options_of(verb)) {
        if (option.spec.name == name) {
            found.push_back(option.engine);
        }
    }
    return found;
}

const Engine* engine_of_named_files(const Job& job) {
    // What goes into an archive may be of any kind.
    const bool only_first = job.request.verb == Verb::put || job.request.verb == Verb::dub;
    std::vector<const Input*> named;
    for (const Input& input : job.inputs) {
        if (input.in_folder.empty() && (input.argument == 0 || !only_first) && owner_of(input.format) != nullptr) {
            named.push_back(&input);
        }
    }
    if (job.base && owner_of(job.base->format) != nullptr) {
        named.push_back(&*job.base);
    }
    const Engine* engine = named.empty() ? nullptr : owner_of(named.front()->format);
    for (const Input* input : named) {
        if (owner_of(input->format) != engine) {
            fail_usage("{} is a file of {} and {} one of {}; they can't be used together", named.front()->path(),
                       engine->title, input->path(), owner_of(input->format)->title);
        }
    }
    return engine;
}

const Engine* engine_of_most(const std::vector<Input>& inputs, Verb verb) {
    const Engine* best = nullptr;
    std::ptrdiff_t most = 0;
    for (const Engine* engine : engines()) {
        const std::ptrdiff_t count = std::count_if(
            inputs.begin(), inputs.end(), [&](const Input& input) { return owner_of(input.format) == engine; });
        if (count > most && offers(*engine, verb)) {
            best = engine;
            most = count;
        }
    }
    return best;
}

const Engine* engine_of_folders(const Job& job) {
    const std::optional<std::string> base = job.options.text("base");
    return engine_of_most(base && !job.base ? gather_inputs({.inputs = {*base}}, job.files) : job.inputs,
                          job.request.verb);
}

const Engine* engine_of_target(std::string_view target) {
    for (const Engine* engine : engines()) {
        for (const Format& format : engine->formats) {
            const bool has_extension = std::count(format.extensions.begin(), format.extensions.end(), target) > 0;
            if (target != "json" && (format.name == target || has_extension)) {
                return engine;
            }
        }
    }
    return nullptr;
}

/// A folder's name says nothing of the engine. But the extras of an export name a schema like `troupe.oni-rig/1`.
const Engine* engine_of_export(const Job& job) {
    for (const Input& input : job.inputs_of({"gltf"})) {
        const Bytes content = input.read();
        for (const Engine* engine : engines()) {
            if (as_text(content).find(fmt::format("\"troupe.{}-", engine->name)) != std::string_view::npos) {
                return engine;
            }
        }
    }
    return nullptr;
}

void refuse_foreign_options(const Request& request, const Engine& engine) {
    for (const auto& [name, value] : request.options) {
        const std::vector<const Engine*> owners =
            name == "game" ? std::vector{engine_of_game(request)} : engines_with_option(request.verb, name);
        if (owners.front() != nullptr && std::count(owners.begin(), owners.end(), &engine) == 0) {
            fail_usage("--{} is for {}, but these files are of {}", name == "game" ? "game " + value : name,
                       owners.front()->title, engine.title);
        }
    }
}

} // namespace

void check_options(const Request& request) {
    std::vector<std::string> names;
    for (const OfferedOption& option : options_of(request.verb)) {
        names.push_back(fmt::format("--{}", option.spec.name));
    }
    for (const auto& option : request.options) {
        const std::string name = "--" + option.first;
        if (std::count(names.begin(), names.end(), name) == 0) {
            fail_usage("{} has no option {}{}", name_of(verbs(), request.verb), printable(name),
                       did_you_mean(name, names));
        }
    }
    static_cast<void>(engine_of_game(request));
}

const Engine* engine_by_options(const Request& request) {
    const Engine* engine = engine_of_game(request);
    for (const auto& option : request.options) {
        const std::vector<const Engine*> owners = engines_with_option(request.verb, option.first);
        engine = engine == nullptr && owners.size() == 1 ? owners.front() : engine;
    }
    return engine;
}

const Engine* choose_engine(const Job& job) {
    const Engine* engine = engine_of_named_files(job);
    engine = engine != nullptr ? engine : engine_by_options(job.request);
    engine = engine != nullptr ? engine : engine_of_target(job.target);
    // What else lies in a folder of recordings doesn't say which game they are for.
    engine = engine != nullptr || job.request.verb == Verb::lipsync ? engine : engine_of_folders(job);
    engine = engine != nullptr || !job.target.empty() ? engine : engine_of_export(job);
    if (engine != nullptr) {
        refuse_foreign_options(job.request, *engine);
    }
    return engine;
}

} // namespace troupe::toolkit

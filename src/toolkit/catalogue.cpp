#include "toolkit/catalogue.hpp"

#include "core/text/lists.hpp"
#include "evilengine/engine.hpp"
#include "jstudio/engine.hpp"
#include "oni/engine.hpp"
#include "sonic/engine.hpp"
#include "toolkit/reading_store.hpp"
#include "toolkit/rows/any_game.hpp"

#include <array>

namespace troupe::toolkit {
namespace {

/// `a, b or c`, with each once.
std::string either(const std::vector<std::string>& words) {
    std::vector<std::string> unique;
    for (const std::string& word : words) {
        if (!lists(unique, word)) {
            unique.push_back(word);
        }
    }
    if (unique.size() < 2) {
        return joined(unique, "");
    }
    return joined(std::span(unique).first(unique.size() - 1), ", ") + " or " + unique.back();
}

} // namespace

std::span<const Engine* const> all_engines() {
    static const std::array all{&any_game(), &evilengine::engine(), &jstudio::engine(), &oni::engine(),
                                &sonic::engine()};
    return all;
}

std::span<const Engine* const> engines() {
    return all_engines().subspan(1);
}

const Engine* owner_of(std::string_view format) {
    for (const Engine* engine : engines()) {
        if (find_named(engine->formats, format) != nullptr) {
            return engine;
        }
    }
    return nullptr;
}

const Format& format_named(std::string_view name) {
    const Engine* owner = owner_of(name);
    return select_named((owner != nullptr ? *owner : any_game()).formats, name, "format");
}

std::span<const VerbSpec> verbs() {
    using option::encoding, option::game, option::jobs, option::to;
    static const std::vector<VerbSpec> all{
        {Verb::info, "info", "FILE...", "", "Say what a file is and what it holds", {game, encoding}},
        {Verb::check,
         "check",
         "PATH...",
         "",
         "Find what would crash, hang or look wrong in the game",
         {game, jobs, encoding}},
        {Verb::play,
         "play",
         "FILE...",
         "A .csv, .svg or .json file to write. Without it, troupe shows a timeline",
         "Play a file as the game would, tick by tick",
         {game, to, encoding}},
        {Verb::convert,
         "convert",
         "FILE...",
         "The file or folder to write, or - for standard output",
         "Convert between game files, JSON, glTF and WAV",
         {game, to, jobs, encoding}},
        {Verb::extract,
         "extract",
         "ARCHIVE",
         "The folder to write",
         "Copy the files out of an archive",
         {game, encoding}},
        {Verb::put,
         "put",
         "ARCHIVE FILE...",
         "The archive to write. For a game: a folder, .zip, .iso or .xdelta",
         "Replace files in an archive or a game, or apply a patch",
         {game, encoding}},
        {Verb::lipsync,
         "lipsync",
         "AUDIO...",
         "The file to write. Without it, troupe shows how the mouth moves",
         "Make a mouth move with a voice",
         {game, to, jobs, encoding}},
        {Verb::dub,
         "dub",
         "GAME TAKES...",
         "The archive to write. For a game: a folder, .zip, .iso or .xdelta",
         "Replace voice lines and their lip-sync",
         {game, jobs, encoding}},
    };
    return all;
}

const VerbSpec& spec_of(Verb verb) {
    return verbs()[static_cast<std::size_t>(verb)];
}

std::vector<EngineRow> rows_of(Verb verb) {
    std::vector<EngineRow> found;
    for (const Engine* engine : all_engines()) {
        for (const Row& row : engine->rows) {
            if (row.verb == verb) {
                found.push_back({engine, &row});
            }
        }
    }
    return found;
}

std::vector<AnyOption> options_of(const Row& row) {
    std::vector<AnyOption> options = row.needs;
    if (!row.base.empty() && find_named(options, option::base.name) == nullptr) {
        options.emplace_back(option::base);
    }
    options.insert(options.end(), row.options.begin(), row.options.end());
    return options;
}

std::vector<AnyOption> options_of(Verb verb) {
    std::vector<AnyOption> options = spec_of(verb).options;
    for (const EngineRow& found : rows_of(verb)) {
        const std::vector<AnyOption> own = options_of(*found.row);
        options.insert(options.end(), own.begin(), own.end());
    }
    return options;
}

std::string formats_text(const Kinds& formats) {
    std::vector<std::string> titles;
    for (const std::string_view format : formats) {
        titles.emplace_back(format == a_folder ? "folder" : format_named(format).title);
    }
    return either(titles);
}

std::string targets_text(const Kinds& targets) {
    std::vector<std::string> words;
    for (const std::string_view target : targets) {
        if (target == "mod") {
            words.emplace_back("a mod (--to mod)");
        } else if (target == "script") {
            words.emplace_back("a folder (--to script)");
        } else if (target == "dolphin") {
            words.emplace_back("a Dolphin mod (--to dolphin)");
        } else if (target == "text" || target == "pages" || target == "font") {
            words.push_back(fmt::format("{} (--to {})", target == "text" ? ".csv" : ".png", target));
        } else if (target != anything) {
            words.push_back(target == a_folder ? "a folder" : fmt::format(".{}", target));
        }
    }
    return either(words);
}

} // namespace troupe::toolkit

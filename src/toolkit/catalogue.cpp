#include "toolkit/catalogue.hpp"

#include "evilengine/engine.hpp"
#include "jstudio/engine.hpp"
#include "oni/engine.hpp"
#include "sonic/engine.hpp"

namespace troupe::toolkit {
namespace {

const std::vector<OptionSpec>& common_options() {
    static const std::vector<OptionSpec> options{
        {"select",
         "NAME",
         "Pick a member, sound, object or animation, by name or eight-digit ID. May be repeated",
         {Verb::info, Verb::check, Verb::play, Verb::convert, Verb::extract, Verb::lipsync},
         OptionSpec::Arity::many},
        {"as", "NAME", "Name the input's place in the output", {Verb::convert, Verb::put, Verb::lipsync, Verb::dub}},
        {"base",
         "FILE",
         "Apply the input to this file, and keep all that it doesn't describe",
         {Verb::convert, Verb::lipsync}},
        {"to",
         "TYPE",
         "The output's type, where its extension doesn't tell it",
         {Verb::play, Verb::convert, Verb::lipsync}},
        {"game",
         "GAME",
         "The game, where the files don't tell it",
         {Verb::info, Verb::check, Verb::play, Verb::convert, Verb::extract, Verb::put, Verb::lipsync, Verb::dub}},
        {"tolerance", "ERROR", "How far a fitted curve may stray from an imported one", {Verb::convert}},
        {"style",
         "STYLE",
         "game (the default) follows loudness; natural moves like a real jaw",
         {Verb::lipsync, Verb::dub}},
        {"gain", "FACTOR", "Scale the mouth's opening; the default is 1", {Verb::lipsync, Verb::dub}},
        {"gate",
         "DB",
         "Shut the mouth below this level, such as -45, or off; the default follows the noise",
         {Verb::lipsync, Verb::dub}},
        {"jobs",
         "N",
         "Use this many threads; the default is one a core",
         {Verb::check, Verb::convert, Verb::lipsync, Verb::dub}},
    };
    return options;
}

} // namespace

std::span<const Engine* const> engines() {
    static const std::array all{&evilengine::engine(), &jstudio::engine(), &oni::engine(), &sonic::engine()};
    return all;
}

const Engine* owner_of(std::string_view format) {
    for (const Engine* engine : engines()) {
        if (find_named(engine->formats, format) != nullptr) {
            return engine;
        }
    }
    return nullptr;
}

std::span<const VerbSpec> verbs() {
    static constexpr auto all = std::to_array<VerbSpec>({
        {Verb::info, "info", "FILE...", "", "Say what a file is and what it holds"},
        {Verb::check, "check", "PATH...", "", "Find what would crash, hang or look wrong, in files or whole folders"},
        {Verb::play, "play", "FILE...", "A .csv, .svg or .json file, in place of the timeline",
         "Play a file as the engine would, tick by tick"},
        {Verb::convert, "convert", "FILE...", "The file or folder to write; - is standard output",
         "Convert between game files, JSON, glTF and WAV"},
        {Verb::extract, "extract", "ARCHIVE", "The folder to write", "Write out an archive's members, as stored"},
        {Verb::put, "put", "ARCHIVE FILE...", "The archive to write", "Replace or add members of an archive"},
        {Verb::lipsync, "lipsync", "AUDIO...", "A .jaw, .csv, .json, .glb or .svg file, or an archive",
         "Make mouth movement from a voice"},
        {Verb::dub, "dub", "ARCHIVE AUDIO...", "The archive or game folder to write",
         "Replace voice lines and their lip-sync"},
    });
    return all;
}

bool offers(const Engine& engine, Verb verb) {
    switch (verb) {
    case Verb::put:
        return engine.put != nullptr;
    case Verb::lipsync:
        return engine.lipsync != nullptr;
    case Verb::dub:
        return engine.dub != nullptr;
    default:
        return true;
    }
}

std::vector<OfferedOption> options_of(Verb verb) {
    std::vector<OfferedOption> offered;
    const auto offer = [&](const std::vector<OptionSpec>& specs, const Engine* engine) {
        for (const OptionSpec& spec : specs) {
            if (std::find(spec.verbs.begin(), spec.verbs.end(), verb) != spec.verbs.end()) {
                offered.push_back({spec, engine});
            }
        }
    };
    offer(common_options(), nullptr);
    for (const Engine* engine : engines()) {
        offer(engine->options, engine);
    }
    return offered;
}

} // namespace troupe::toolkit

#include "evilengine/engine.hpp"

#include "evilengine/hip/container.hpp"
#include "evilengine/sound/audio_memory.hpp"
#include "evilengine/titles.hpp"
#include "evilengine/verbs/verbs.hpp"

namespace troupe::evilengine {
namespace {

std::vector<std::string_view> game_names() {
    std::vector<std::string_view> names(game_titles.size());
    std::transform(game_titles.begin(), game_titles.end(), names.begin(), [](const auto& row) { return row.name; });
    std::stable_partition(names.begin(), names.end(), [](std::string_view name) { return name != "scooby"; });
    return names;
}

std::vector<Format> own_formats() {
    return {
        {"hip", "HIP/HOP archive", {"hip", "hop"}, is_archive, &hip_container},
        {"jaw", "JAW table", {"jaw", "jaw data"}, is_jaw},
    };
}

std::vector<Example> own_examples() {
    return {
        {Verb::info, "db06.HOP", "List an archive's assets, sounds and curves"},
        {Verb::info, "db06.HOP --select SBDB027 --json", "Give a program all the facts of one voice line"},
        {Verb::check, "db06.HOP db06.HIP boot.HIP", "Check archives that the game loads together"},
        {Verb::check, "game/files", "Check a whole game"},
        {Verb::play, "db06.HOP --select SBDB027", "Show how the mouth moves for one line"},
        {Verb::play, "KF05.jaw -o curves.svg", "Plot every curve of a table"},
        {Verb::convert, "game.rvz --to script -o scripts", "Write a script for each actor, with the old lines"},
        {Verb::convert, "game/files -o voices", "Export every sound as WAV, with a work list for dubbing"},
        {Verb::convert, "db06.HOP --select SBDB027 -o line.csv", "Export one curve; line.wav gives its sound"},
        {Verb::convert, "line.csv --as SBDB027 --base db06.HOP -o db06.HOP", "Put an edited curve back"},
        {Verb::info, "db06.HOP --speaker", "List a level's conversations, and who speaks each line"},
        {Verb::convert, "db06.HOP --select PSDB06011 --speaker -o line.glb", "See a line's speaker say it"},
        {Verb::convert, "boot.HIP --select spongebob_bind -o spongebob.glb", "Export a character with its clips"},
        {Verb::extract, "db06.HOP -o assets", "Copy out every asset"},
        {Verb::extract, "db06.HOP --select \"DB06.jaw data\" -o assets", "Copy out the JAW table"},
        {Verb::put, "db06.HOP new.jaw --as \"DB06.jaw data\" -o db06.HOP", "Replace an asset, keeping a backup"},
        {Verb::put, "db06.HIP hint_text --type TEXT -o out.HIP", "Add an asset"},
        {Verb::lipsync, "line.wav", "Show the curve for a recording"},
        {Verb::lipsync, "takes --game rotu --platform xbox -o level.jaw", "Make a table from a folder of recordings"},
        {Verb::lipsync, "db06.HOP -o fixed.HOP", "Remake an archive's curves from its own sounds"},
        {Verb::dub, "db06.HOP SBDB027.wav -o db06.HOP", "Replace one line, keeping a backup"},
        {Verb::dub, "game.rvz takes -o dub.xdelta", "Dub a disc, and make a patch to share"},
        {Verb::dub, "game.rvz takes --to dolphin -o dub", "Make a mod that Dolphin opens beside the disc"},
        {Verb::dub, "game/files takes --dry-run --report review.html", "Hear what a folder of takes would change"},
        {Verb::dub, "game/files takes --trim --fit --match-loudness -o mod",
         "Dub a whole game, writing the archives that change"},
    };
}

} // namespace

const Engine& engine() {
    static const Engine description{
        .name = "evilengine",
        .title = "Heavy Iron",
        .games = game_names(),
        .formats = own_formats(),
        .rows = verbs::rows(),
        .examples = own_examples(),
        .check_limits = check_limits,
    };
    return description;
}

} // namespace troupe::evilengine

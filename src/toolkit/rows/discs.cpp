#include "toolkit/rows/discs.hpp"

#include "disc/patch/patch.hpp"
#include "disc/verbs/verbs.hpp"
#include "job/extract.hpp"
#include "toolkit/catalogue.hpp"

namespace troupe::toolkit {
namespace {

using disc::verbs::disc_format, disc::verbs::folder_format, disc::verbs::patch_format;

Findings check_limits_of_each_game(std::span<const File> game, std::span<const File> changes) {
    Findings all;
    for (const Engine* engine : engines()) {
        if (engine->check_limits != nullptr) {
            const Findings findings = engine->check_limits(game, changes);
            all.insert(all.end(), findings.begin(), findings.end());
        }
    }
    return all;
}

std::vector<Format> disc_formats() {
    const Kinds images{"iso", "gcm", "xiso", "rvz", "wia", "gcz", "ciso"};
    return {
        {disc_format, "disc image", images, disc::is_disc, &disc::verbs::container},
        {patch_format, "patch", {"xdelta", "vcdiff"}, disc::is_patch},
        {folder_format, "game folder"},
    };
}

std::vector<Row> disc_rows() {
    return {
        {.verb = Verb::info,
         .does = "Name a disc's game, region and free space, or the game that a patch is for",
         .from = {disc_format, patch_format},
         .run = disc::verbs::info},
        {.verb = Verb::check,
         .does = "Check that a disc or a patch is whole",
         .from = {disc_format, patch_format},
         .run = disc::verbs::check},
        {.verb = Verb::convert,
         .does = "Make a plain image from a compressed one",
         .from = {disc_format},
         .count = Count::one,
         .to = {"iso", anything},
         .run = disc::verbs::convert},
        {.verb = Verb::extract,
         .does = "Copy out a disc's files",
         .from = {disc_format},
         .options = {option::select},
         .run = extract<disc::verbs::container>},
        {.verb = Verb::put,
         .does = "Replace a game's files, or apply a patch to its disc",
         .from = {disc_format, folder_format},
         .with = {anything},
         .to = {"iso", "xdelta", "zip", a_folder, "dolphin", anything},
         .options = {option::as, option::to, disc::verbs::skip_unmatched},
         .run = [](Job& job) { disc::verbs::put(job, check_limits_of_each_game); }},
    };
}

std::vector<Example> disc_examples() {
    return {
        {Verb::info, "game.rvz", "Name a disc's game, region and free space"},
        {Verb::convert, "game.rvz -o game.iso", "Make a plain disc image"},
        {Verb::extract, "game.rvz -o game", "Write out all the files of a disc"},
        {Verb::put, "game.rvz mod -o mod.xdelta", "Make a patch from a folder of changed files"},
        {Verb::put, "game.rvz dub.xdelta -o dubbed.iso", "Apply a patch"},
    };
}

} // namespace

Engine with_discs(Engine shared) {
    const auto append = [](auto& list, const auto& more) { list.insert(list.end(), more.begin(), more.end()); };
    append(shared.formats, disc_formats());
    append(shared.rows, disc_rows());
    append(shared.examples, disc_examples());
    return shared;
}

} // namespace troupe::toolkit

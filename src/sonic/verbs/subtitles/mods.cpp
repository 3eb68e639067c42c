#include "sonic/verbs/subtitles/mods.hpp"

#include "core/paths.hpp"
#include "sonic/game/folder.hpp"
#include "sonic/rules.hpp"
#include "sonic/subtitles/mod_text.hpp"

namespace troupe::sonic::verbs {
namespace {

std::string mod_folder_of(const FileStore& files, const File& list) {
    for (std::string folder = folder_of(list.path()); true; folder = folder_of(folder)) {
        if (AnyCaseFolder(files, folder, false).find("mod.ini")) {
            return folder;
        }
        if (folder == folder_of(folder)) {
            return folder_of(list.path());
        }
    }
}

std::string place_in_mod(const FileStore& files, const File& list) {
    return list.path().substr(join_path(mod_folder_of(files, list), "").size());
}

void describe_mod_texts(Job& job) {
    for (const Input& input : job.inputs) {
        const ModInHand mod = mod_around(job.files, input);
        const ModText text(mod.files, mod.ini);
        std::string summary = fmt::format("subtitles of a mod, for {}\n", counted(text.tables().size(), "event"));
        Json slots = Json::array();
        for (const Language language : text.languages_from_sheets()) {
            summary += fmt::format("  A translation takes the place of {}\n", title_of(language));
            slots.push_back(name_of(language_names, language));
        }
        job.describe(input, summary, {{"events", text.tables().size()}, {"slots", std::move(slots)}});
    }
}

void check_mod_texts(Job& job) {
    job.check_each(job.inputs, [&](const Input& input) {
        const ModInHand mod = mod_around(job.files, input);
        const std::string place = place_in_mod(job.files, input);
        const Ini stored = read_ini(mod.files, "mod.ini");
        const std::string named = path_inside("", without_escapes(stored.get("", "EXEData").value_or(""))).value_or("");
        if (comparable_path(named) != comparable_path(place) || stored.is_spaced("", "EXEData")) {
            job.add(rules::subtitle_ini.advising(fmt::format("Put the line EXEData={} into mod.ini.", ini_text(place)))
                        .in({input.path()}, "the Mod Loader won't read this file, since mod.ini doesn't name it"));
        }
        job.add_findings(check(ModText(mod.files, mod.ini)), input.path());
    });
}

} // namespace

ModInHand mod_in_folder(const FileStore& files, const std::string& path) {
    const auto folder = std::make_shared<const AnyCaseFolder>(files, path, true);
    const ModFiles find = [folder](const std::string& place) { return folder->find(place); };
    return {find, read_ini(find, "mod.ini")};
}

ModInHand mod_around(const FileStore& files, const File& list) {
    ModInHand mod = mod_in_folder(files, mod_folder_of(files, list));
    mod.ini.set("", "EXEData", ini_text(place_in_mod(files, list)));
    return mod;
}

std::vector<Row> mod_text_rows() {
    return {
        {.verb = Verb::info,
         .does = "Describe a mod's subtitles",
         .from = {mod_text_format},
         .run = describe_mod_texts},
        {.verb = Verb::check, .does = "Check a mod's subtitles", .from = {mod_text_format}, .run = check_mod_texts},
    };
}

} // namespace troupe::sonic::verbs

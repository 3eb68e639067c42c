#include "core/paths.hpp"
#include "core/text/unicode.hpp"
#include "dubbing/rules.hpp"
#include "sonic/documents.hpp"
#include "sonic/dub/loading.hpp"
#include "sonic/verbs/dub/plan.hpp"

#include <algorithm>

namespace troupe::sonic::verbs {
namespace {

bool is_mod_ini(const Input& input) {
    return !input.in_folder.empty() && equal_ignoring_case(name_of_file(input.in_folder), "mod.ini");
}

bool is_dub_output(const Job& job, const std::string& folder) {
    const std::string& output = job.request.output;
    const std::string own = resolved_path(job.request, folder);
    const std::string other = resolved_path(job.request, output);
    // Windows ignores case, but elsewhere `-o mydub` beside `MyDub` is a new folder.
    return !output.empty() && job.files.is_folder(output) && folded_case(own) == folded_case(other);
}

/// A mod that is still being made may lack its `mod.ini`.
bool is_voice_mod(std::span<const Input> files) {
    return std::any_of(files.begin(), files.end(), [](const Input& file) {
        return (is_mod_ini(file) && folder_of(file.in_folder).empty()) || slot_at(file.in_folder);
    });
}

/// A take that was dropped into the mod, or a voice whose name the game would never ask for.
bool is_stray_sound(const Input& file) {
    const std::string place = lower_case(file.in_folder);
    return file.format == "audio" && !slot_at(place) &&
           (!place.starts_with("system/") || slot_at(join_path(folder_of(place), "0000.wav")));
}

void warn_of_stray_sounds(Job& job, std::span<const Input> files) {
    const auto first = std::find_if(files.begin(), files.end(), is_stray_sound);
    if (first == files.end()) {
        return;
    }
    const auto others = std::count_if(first + 1, files.end(), is_stray_sound);
    job.add(dubbing::rules::left_out.advising("If it is a take, move it out of the mod, and give it as an argument.")
                .in({first->path()}, "a mod's voices have names like {}, so this sound is not used as one{}",
                    place_of({.id = 400}), others == 0 ? "" : fmt::format(". The mod has {} more like it", others)));
}

VoiceMod read_voice_mod(Job& job, const std::string& folder, std::span<const Input> files) {
    VoiceMod mod{.folder = folder, .is_output = is_dub_output(job, folder)};
    std::vector<std::string> places;
    for (const Input& file : files) {
        mod.files.emplace(file.in_folder, file);
        places.push_back(file.in_folder);
        if (equal_ignoring_case(file.in_folder, "mod.ini")) {
            mod.other_dll = other_dll_of(read_ini([&](const std::string&) { return file; }, file.in_folder));
        }
    }
    mod.voices = voices_among(places);
    if (mod.voices.empty()) {
        fail("{}: this mod has no voices, such as {}. If you keep takes in it, give their own folder", folder,
             place_of({.id = 400}));
    }
    warn_of_stray_sounds(job, files);
    return mod;
}

/// The voices of a mod that lies among the takes are no takes.
void add_takes_without_mods(Job& job, std::span<const Input> files, std::vector<Input>& takes) {
    std::vector<std::string> mods;
    for (const Input& file : files) {
        if (const std::string folder = folder_of(file.path()); is_mod_ini(file)) {
            mods.push_back(join_path(folder, ""));
            if (!is_dub_output(job, folder)) {
                job.add(dubbing::rules::left_out.advising("To give its voices moving mouths, name that folder itself.")
                            .in({folder}, "this folder is a mod, so its files are not used as takes"));
            }
        }
    }
    const std::size_t before = takes.size();
    std::copy_if(files.begin(), files.end(), std::back_inserter(takes), [&](const Input& file) {
        return std::none_of(mods.begin(), mods.end(),
                            [&](const std::string& mod) { return file.path().starts_with(mod); });
    });
    if (!mods.empty() && takes.size() == before) {
        fail("{}: this mod lies in a folder that has no takes. To give its voices moving mouths, name the mod's own "
             "folder",
             mods.front());
    }
}

} // namespace

DubInputs sort_dub_inputs(Job& job) {
    const std::vector<std::string>& arguments = job.request.inputs;
    DubInputs inputs;
    const bool names_program = std::any_of(job.inputs.begin(), job.inputs.end(), [](const Input& input) {
        return input.argument == 0 && input.format == program_format && input.in_folder.empty();
    });
    if (names_program || Game::is_at(job.files, arguments.front())) {
        inputs.game.emplace(job.files, arguments.front());
    }
    if (inputs.game && arguments.size() == 1) {
        if (inputs.game->program() != nullptr || names_program) {
            fail_usage("{} is the game, so the takes are missing: troupe dub GAME TAKES...", arguments.front());
        }
        inputs.game.reset(); // It has only voices, so it is a mod that lacks its mod.ini.
    }
    for (std::size_t argument = inputs.game ? 1 : 0; argument < arguments.size(); ++argument) {
        std::vector<Input> files;
        std::copy_if(job.inputs.begin(), job.inputs.end(), std::back_inserter(files),
                     [&](const Input& input) { return input.argument == argument; });
        const auto is_program = [](const Input& file) { return equal_ignoring_case(file.in_folder, "sonic.exe"); };
        if (std::any_of(files.begin(), files.end(), is_program)) {
            fail_usage("{} is the game, so give it first: troupe dub GAME TAKES...", arguments[argument]);
        }
        if (!is_voice_mod(files)) {
            add_takes_without_mods(job, files, inputs.takes);
        } else if (inputs.voice_mod) {
            fail_usage("{} and {} are both mods. Give one at a time", inputs.voice_mod->folder, arguments[argument]);
        } else {
            inputs.voice_mod = read_voice_mod(job, arguments[argument], files);
            std::copy_if(files.begin(), files.end(), std::back_inserter(inputs.takes),
                         [](const Input& file) { return extension_of(file.path()) == "csv"; });
        }
    }
    return inputs;
}

} // namespace troupe::sonic::verbs

#include "sonic/verbs/subtitles/inputs.hpp"

#include "core/paths.hpp"
#include "dubbing/sheets/jobs.hpp"
#include "sonic/documents.hpp"
#include "sonic/verbs/translation.hpp"

namespace troupe::sonic::verbs {
namespace {

std::optional<Language> language_of_sheet(const File& file) {
    sheets::Sheet sheet;
    // The job that uses the sheet reports what is wrong with it.
    static_cast<void>(error_of([&] { sheet = sheets::read_sheet(file); }));
    for (const sheets::SheetRow& row : sheet.rows) {
        const std::string_view archive = trimmed(row.archive);
        if (const auto* named = find_named(language_names, archive.substr(0, archive.find_first_of("/\\")))) {
            return named->value;
        }
    }
    return std::nullopt;
}

TranslationLanguages languages_of_job(const Job& job) {
    std::vector<File> files = sheets::sheets_of_option(job);
    const std::vector<Input> given = job.inputs_of({sheets::sheet_format, "csv"});
    files.insert(files.end(), given.begin(), given.end());
    const std::optional<Language> asked = job.options.get(option::subtitles);
    if (!asked && (job.target == "text" || job.target == "po") && job.request.output != "-") {
        if (const std::optional<File> earlier = job.files.find(job.request.output)) {
            files.push_back(*earlier);
        }
    }
    const std::optional<Language> known = files.empty() ? std::nullopt : language_of_sheet(files.front());
    return {known.value_or(asked.value_or(Language::english)), job.options.get(option::slot)};
}

bool is_in_mods_folder(const Input& input) {
    return ('/' + lower_case(input.in_folder)).find("/mods/") != std::string::npos;
}

const Executable& program_with_subtitles(const Game& game) {
    if (game.program() == nullptr) {
        fail("{}: troupe reads subtitles from the sonic.exe of the 2004 US release, and there is none here. The Mod "
             "Manager makes one from the Steam release, when it installs the Mod Loader",
             game.folder().empty() ? "." : game.folder());
    }
    return *game.program();
}

std::vector<Subtitle> subtitles_of_game(const Game& game) {
    const Executable& program = program_with_subtitles(game);
    return within(game.program_path(), [&] {
        std::vector<Subtitle> all = read_all_subtitles(program);
        if (all.empty()) {
            fail("it has no subtitles where the sonic.exe of the 2004 US release has them");
        }
        return all;
    });
}

} // namespace

const Input* program_among(std::span<const Input> inputs) {
    const auto rank = [](const Input& input) {
        return std::pair(!equal_ignoring_case(name_of_file(input.path()), "sonic.exe"), input.path().size());
    };
    const Input* best = nullptr;
    for (const Input& input : inputs) {
        if (input.format == program_format && extension_of(input.path()) != "dll" && !is_in_mods_folder(input) &&
            (best == nullptr || rank(input) < rank(*best))) {
            best = &input;
        }
    }
    return best;
}

const Input* mod_text_among(const Job& job, std::span<const Input> inputs, const Input* program) {
    const bool is_copy = !job.options.has(troupe::option::base) && program != nullptr &&
                         std::none_of(job.inputs.begin(), job.inputs.end(),
                                      [&](const Input& input) { return input.path() == program->path(); });
    const Input* found = nullptr;
    for (const Input& input : inputs) {
        if (input.format != mod_text_format ||
            (program != nullptr && input.argument == program->argument && (!is_copy || is_in_mods_folder(input)))) {
            continue;
        }
        if (found != nullptr) {
            fail_usage("{} and {} both have subtitles. Give only one of them", found->path(), input.path());
        }
        found = &input;
    }
    return found;
}

Translator translator_for(const Job& job, const Game* game, const ModInHand& mod) {
    if (game == nullptr) {
        return {{{}, std::nullopt, mod.files, mod.ini}, languages_of_job(job)};
    }
    const std::optional<File> font = game->find(font_place);
    return {{subtitles_of_game(*game), font ? font : game->find(name_of_file(font_place)), mod.files, mod.ini},
            languages_of_job(job)};
}

} // namespace troupe::sonic::verbs

#include "toolkit/rows/translating.hpp"

#include "core/paths.hpp"
#include "disc/output/game_output.hpp"
#include "dubbing/sheets/jobs.hpp"
#include "evilengine/verbs/translation.hpp"
#include "jstudio/verbs/translation.hpp"
#include "sonic/documents.hpp"
#include "sonic/engine.hpp"
#include "sonic/subtitles/mod_text.hpp"
#include "sonic/verbs/translation.hpp"
#include "toolkit/catalogue.hpp"
#include "toolkit/inputs.hpp"
#include "toolkit/routing.hpp"

namespace troupe::toolkit {
namespace {

namespace sheets = dubbing::sheets;
using sheets::sheet_format;

struct TextEngine {
    Kinds formats;
    std::unique_ptr<sheets::TextGame> (*open)(Job& job, std::span<const Input> inputs);
};

const std::vector<TextEngine>& text_engines() {
    static const std::vector<TextEngine> all{
        {{"hip"}, evilengine::verbs::open_texts},
        {{"bmg", "rarc", "yaz0"}, jstudio::verbs::open_texts},
        {{sonic::program_format, sonic::mod_text_format}, sonic::verbs::open_texts},
    };
    return all;
}

Kinds text_formats() {
    Kinds formats;
    for (const TextEngine& engine : text_engines()) {
        formats.insert(formats.end(), engine.formats.begin(), engine.formats.end());
    }
    return formats;
}

std::unique_ptr<sheets::TextGame> open_text_game(Job& job, std::span<const Input> inputs, const std::string& name) {
    const std::optional<std::string> game = job.options.get(option::game);
    std::vector<Input> chosen;
    const TextEngine* found = nullptr;
    for (const TextEngine& engine : text_engines()) {
        const auto is_own = [&](const Input& input) { return lists(engine.formats, input.format); };
        if (std::none_of(inputs.begin(), inputs.end(), is_own) ||
            (game && !lists(owner_of(engine.formats.front())->games, lower_case(*game)))) {
            continue;
        }
        if (found != nullptr) {
            fail_usage("{} holds files of several games, and a sheet can be for only one. Give --game", name);
        }
        found = &engine;
        std::copy_if(inputs.begin(), inputs.end(), std::back_inserter(chosen), is_own);
    }
    if (found == nullptr) {
        fail("{}: holds no file with a game's texts: no {}", name, formats_text(text_formats()));
    }
    if (found->open != sonic::verbs::open_texts &&
        (job.options.has(sonic::verbs::option::slot) || job.options.has(sonic::verbs::option::subtitles))) {
        fail_usage("--slot and --subtitles are only for Sonic Adventure, and {} is another game", name);
    }
    return found->open(job, chosen);
}

std::unique_ptr<sheets::TextGame> open_text_game(Job& job, const std::string& path) {
    return open_text_game(job, gather_inputs({.verb = Verb::convert, .inputs = {path}}, job.files), path);
}

std::unique_ptr<sheets::TextGame> with_texts(std::unique_ptr<sheets::TextGame> game, const std::string& name) {
    if (game->texts().empty()) {
        fail("{}: holds no texts", name);
    }
    return game;
}

std::unique_ptr<sheets::TextGame> game_of_inputs(Job& job) {
    return open_text_game(job, job.inputs, joined(job.request.inputs, ", "));
}

std::unique_ptr<sheets::TextGame> game_of_base(Job& job) {
    const std::string path = job.options.value(option::base);
    return with_texts(open_text_game(job, path), path);
}

template <class Work> auto with_output(const Job& job, const std::string& output, const Work& work) {
    Request request = job.request;
    request.output = output;
    Job own{request,          job.files,  job.report, job.identify, job.store,
            Options(request), job.inputs, job.base,   job.target};
    return work(own);
}

/// Runs a job that writes a game's files. A name without an extension is a folder there, even if the base is one file.
void writing_game(Job& job, void (*work)(Job& own)) {
    const std::string& output = job.request.output;
    if (lists({"csv", "tsv", "po", "png", "json", "text", "font"}, job.target)) {
        fail_usage("-o: the output is the game's files, so {} can't be its name. Give a folder, such as mod/",
                   in_quotes(output));
    }
    with_output(job, job.target.empty() && output != "-" && !output.ends_with('/') ? output + '/' : output, work);
}

/// A picture and a folder could also be meant for an Oni texture.
bool has_font_in_base(const Job& job) {
    const std::vector<std::string> paths =
        job.base ? std::vector<std::string>() : job.files.list(job.options.value(option::base), true);
    return job.base || std::any_of(paths.begin(), paths.end(), [](const std::string& path) {
               return lists({"font.hip", "font_foreign.szs", "fontdata1.bin"}, lower_case(name_of_file(path)));
           });
}

/// A table that is named counts too, so that a sheet whose header was lost gets a message which says so.
std::vector<File> sheets_among(const Job& job) {
    std::vector<File> files;
    std::copy_if(job.inputs.begin(), job.inputs.end(), std::back_inserter(files), [](const Input& input) {
        return input.format == sheet_format || (input.format == "csv" && input.in_folder.empty());
    });
    return files;
}

bool has_sheet(const Job& job) {
    return !sheets_among(job).empty() && job.target != "jaw";
}

void export_sheet(Job& job) {
    const std::optional<std::string> translated = job.options.get(sheets::option::translated);
    sheets::export_texts(job, *with_texts(game_of_inputs(job), job.request.inputs.front()),
                         translated ? open_text_game(job, *translated).get() : nullptr);
}

void put_sheets_in(Job& job) {
    const std::unique_ptr<sheets::TextGame> game = game_of_base(job);
    const bool has_room = !job.base || job.writes_folder() || disc::GameOutput::is_asked_for(job);
    const Findings findings = sheets::apply_sheets(job, *game, sheets_among(job), has_room);
    job.add_findings(findings, {});
    if (has_error(findings)) {
        job.report.text += "Nothing was written, because of the errors above.\n";
        return;
    }
    game->write(job);
    job.report.text += job.report.json.contains("outputs") ? "" : "No file changes, so nothing was written.\n";
}

void check_sheets(Job& job) {
    if (job.options.has(option::base)) {
        job.add_findings(sheets::apply_sheets(job, *game_of_base(job), sheets_among(job), true), {});
        return;
    }
    job.check_each(job.inputs, [&](const Input& input) {
        static_cast<void>(sheets::read_sheet(input));
        job.add({Severity::note,
                 "sheet.unchecked",
                 {input.path()},
                 "it can be read, but its texts weren't checked",
                 "Give the game with --base."});
    });
}

void describe_sheets(Job& job) {
    for (const Input& input : job.inputs) {
        const std::vector<sheets::SheetRow> rows = sheets::read_sheet(input).rows;
        const auto done =
            std::count_if(rows.begin(), rows.end(), [](const sheets::SheetRow& row) { return row.is_translated(); });
        job.describe(input, fmt::format("translation sheet, {}, {} translated", counted(rows.size(), "row"), done),
                     {{"rows", rows.size()}, {"translated", done}});
    }
}

void draw_translation(Job& job) {
    // A game starts from what its output's folder has already.
    const std::unique_ptr<sheets::TextGame> game =
        with_output(job, job.options.value(sheets::option::translated), game_of_base);
    job.add_findings(sheets::apply_sheets(job, *game, sheets_among(job), true), {});
    sheets::write_pages(job, *game);
}

void put_font_in(Job& job) {
    const std::unique_ptr<sheets::TextGame> game = open_text_game(job, job.options.value(option::base));
    const bool writes_one_file = job.base && job.base->format != sonic::program_format && !job.writes_folder();
    if (writes_one_file && !lower_case(name_of_file(job.base->path())).starts_with("font") && !game->texts().empty()) {
        fail_usage("--base: to write one file, give the font's own archive");
    }
    sheets::import_font(job, *game, job.inputs.front());
}

std::vector<Row> translating_rows() {
    using namespace sheets::option;
    using sonic::verbs::option::slot;
    using sonic::verbs::option::subtitles;
    const Kinds games = text_formats();
    Kinds beside{"stb", "demos", "jaw"};
    for (const Format& format : sonic::engine().formats) {
        beside.push_back(format.name);
    }
    Kinds bases = games;
    bases.push_back(a_folder);
    const Kinds mods{a_folder, "zip", "iso", "xdelta", "dolphin", anything};
    return {
        {.verb = Verb::info, .does = "Count a sheet's translations", .from = {sheet_format}, .run = describe_sheets},
        {.verb = Verb::check,
         .does = "Check a translation against its game",
         .from = {sheet_format},
         .base = bases,
         .options = {font, wrap, subtitles, slot},
         .run = check_sheets},
        {.verb = Verb::convert,
         .does = "Export a game's texts as a sheet to translate",
         .from = games,
         .with = beside,
         .to = {"text", "po"},
         .options = {sheets::option::select, translated, subtitles, slot},
         .run = export_sheet},
        {.verb = Verb::convert,
         .does = "Draw a text in the game's box and font",
         .from = games,
         .with = beside,
         .to = {"pages"},
         .options = {sheets::option::select, subtitles, slot},
         .run = [](Job& job) { sheets::write_pages(job, *game_of_inputs(job)); }},
        {.verb = Verb::convert,
         .does = "Export a game's font as a picture",
         .from = games,
         .with = beside,
         .to = {"font"},
         .options = {sheets::option::select},
         .run = [](Job& job) { sheets::export_font(job, *game_of_inputs(job)); }},
        {.verb = Verb::convert,
         .does = "Draw a translation in the game's box and font",
         .from = {sheet_format},
         .to = {"pages"},
         .base = bases,
         .needs = {base},
         .options = {sheets::option::select, font, wrap, translated, subtitles, slot},
         .run = draw_translation},
        {.verb = Verb::convert,
         .does = "Put a translation into its game",
         .from = {sheet_format, "csv"},
         .to = mods,
         .base = bases,
         .needs = {base},
         .options = {font, wrap, subtitles, slot},
         .when = has_sheet,
         .run = [](Job& job) { writing_game(job, put_sheets_in); }},
        {.verb = Verb::convert,
         .does = "Put a font's picture back into its game",
         .from = {"png"},
         .count = Count::one,
         .to = mods,
         .base = bases,
         .needs = {base},
         .options = {sheets::option::select, letter},
         .when = has_font_in_base,
         .run = [](Job& job) { writing_game(job, put_font_in); }},
    };
}

} // namespace

Engine with_translating(Engine shared) {
    shared.formats.push_back({sheet_format, "translation sheet", {"po"}, sheets::is_sheet});
    const std::vector<Row> rows = translating_rows();
    shared.rows.insert(shared.rows.end(), rows.begin(), rows.end());
    shared.examples.insert(
        shared.examples.end(),
        {
            {Verb::convert, "game.rvz --to text -o text.csv", "Export a game's texts, or renew the sheet"},
            {Verb::check, "text.csv --base game.rvz", "Check a translation"},
            {Verb::convert, "text.csv --base SADX --slot spanish -o MyMod",
             "Make a mod of Sonic Adventure's subtitles"},
            {Verb::convert, "text.csv --base game.rvz --font Sans.ttf -o es.xdelta", "Make a translation's patch"},
        });
    return shared;
}

} // namespace troupe::toolkit

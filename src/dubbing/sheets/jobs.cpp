#include "dubbing/sheets/jobs.hpp"

#include "core/paths.hpp"
#include "core/text/unicode.hpp"
#include "dubbing/letters/spelling.hpp"
#include "dubbing/sheets/listing.hpp"
#include "image/tga.hpp"

#include <unordered_map>

namespace troupe::dubbing::sheets {
namespace {

/// `--select` names texts by ID or name, and archives by their path or by a part of their name.
std::vector<bool> selected_texts(const Job& job, const TextGame& game) {
    const std::span<const GameText> texts = game.texts();
    const std::vector<std::string> words = job.options.all(option::select);
    std::vector<bool> selected(texts.size());
    for (std::size_t i = 0; words.empty() && i < texts.size(); ++i) {
        selected[i] = game.is_listed(texts[i]);
    }
    for (const std::string& word : words) {
        const auto is_named = [&](const GameText& text) {
            return equal_ignoring_case(text.id, word) || equal_ignoring_case(text.name, word) ||
                   equal_ignoring_case(text.archive + '/' + text.id, word);
        };
        const auto is_in_archive = [&](const GameText& text) {
            return game.is_listed(text) &&
                   (equal_ignoring_case(text.archive, word) ||
                    lower_case(name_of_file(text.archive)).find(lower_case(word)) != std::string::npos);
        };
        const bool names_text = std::any_of(texts.begin(), texts.end(), is_named);
        if (!names_text && std::none_of(texts.begin(), texts.end(), is_in_archive)) {
            fail("{}", no_such("text or archive", word, names_in(texts)));
        }
        for (std::size_t i = 0; i < texts.size(); ++i) {
            selected[i] = selected[i] || (names_text ? is_named(texts[i]) : is_in_archive(texts[i]));
        }
    }
    return selected;
}

std::size_t words_in(std::string_view text) {
    std::size_t words = 0;
    bool in_tag = false;
    bool in_word = false;
    for (const char c : text) {
        in_tag = in_tag || c == '{';
        const bool is_part = !in_tag && c != ' ' && c != '\n';
        words += is_part && !in_word ? 1 : 0;
        in_word = is_part;
        in_tag = in_tag && c != '}';
    }
    return words;
}

/// Identical texts count once, and those with nothing but tags not at all.
void report_progress(Job& job, std::span<const GameText> texts, const Matching& matching) {
    std::unordered_map<std::string_view, bool> wordings;
    std::size_t copies = 0;
    for (std::size_t i = 0; i < texts.size(); ++i) {
        const bool is_translated = matching.rows[i] != nullptr && matching.rows[i]->is_translated();
        wordings[texts[i].text] |= is_translated;
        copies += is_translated ? 1 : 0;
    }
    std::array<std::size_t, 2> count{};
    std::array<std::size_t, 2> words{};
    for (const auto& [wording, is_translated] : wordings) {
        const std::size_t own = words_in(wording);
        count.at(is_translated ? 1 : 0) += own > 0 || is_translated ? 1 : 0;
        words.at(is_translated ? 1 : 0) += own;
    }
    const std::size_t all_words = words[0] + words[1];
    job.report.text +=
        fmt::format("Translated: {} of {}, which is {}% of the words{}.\n", count[1],
                    counted(count[0] + count[1], "text"), 100 * words[1] / std::max<std::size_t>(all_words, 1),
                    copies > count[1] ? fmt::format(". They are in {} places", copies) : "");
    job.report.json["translation"] = {{"texts", count[0] + count[1]},
                                      {"translated", count[1]},
                                      {"words", all_words},
                                      {"translated_words", words[1]},
                                      {"places", copies}};
}

/// Gives the cell of one letter to another: `ñ=ü`, or with the cell's code, `ñ=0xFC`.
void assign_letter(letters::GameFont& font, const std::string& pair) {
    const letters::Symbols given = letters::symbols_of(with_joined_accents(pair));
    if (given.size() < 3 || given[1] != U'=') {
        fail_usage("--letter: expected NEW=OLD, such as ñ=ü, but found {}", in_quotes(pair));
    }
    const letters::Symbols old = given.substr(2);
    std::optional<std::int64_t> code = old.size() > 1 ? parse_integer(letters::text_of(old)) : std::nullopt;
    if (old.size() == 1) {
        code = letters::Alphabet(font.typeface, {}).code_of(old[0]).value_or(letters::western_code(old[0]).value_or(0));
    }
    const letters::Cell* cell =
        code && *code > ' ' && *code < 0x100 ? font.typeface.cell_of(static_cast<char32_t>(*code)) : nullptr;
    if (cell == nullptr || cell->code == '{') {
        fail_usage("--letter: the font has no cell that can be used for {}", in_quotes(letters::text_of(old)));
    }
    const char32_t letter = font.typeface.capitals_only ? letters::capital(given[0]) : given[0];
    std::erase_if(font.map.painted, [&](const auto& other) { return other.second.letter == letter; });
    font.map.painted[cell->code] = {letter, letters::Maker::artist};
}

} // namespace

std::vector<File> sheets_of_option(const Job& job) {
    std::vector<File> files;
    for (const std::string& path : job.options.all(option::text)) {
        files.push_back(job.files.open(path));
    }
    if (files.empty() && job.request.verb == Verb::dub && job.options.has(option::font)) {
        fail_usage("--font paints the letters of a translation, so give its sheet with --text");
    }
    return files;
}

void export_texts(Job& job, const TextGame& game, const TextGame* translated) {
    const std::string& output = job.request.output;
    const std::optional<File> earlier = output == "-" ? std::nullopt : job.files.find(output);
    Sheet sheet = new_sheet(job.target == "po" ? "x.po" : output);
    if (earlier && earlier->size() > 0 && is_sheet(*earlier)) {
        if (const std::string error = error_of([&] { sheet = read_sheet(*earlier); }); !error.empty()) {
            fail("{}\nIts translations would be lost, so nothing was written. Correct it, or write to another name.",
                 error);
        }
    }
    list_texts(sheet, game.described_texts(), selected_texts(job, game));
    if (translated != nullptr) {
        fill_translations(sheet, translated->texts());
    }
    Json rows = Json::array();
    std::size_t done = 0;
    for (const SheetRow& row : sheet.rows) {
        done += row.translation.empty() ? 0 : 1;
        rows.push_back({{"archive", row.archive},
                        {"id", row.id},
                        {"name", row.name},
                        {"speaker", row.speaker},
                        {"context", row.context},
                        {"text", row.text},
                        {"translation", row.translation}});
    }
    job.report.text += fmt::format("The sheet has {}{}.\n", counted(sheet.rows.size(), "text"),
                                   done > 0 ? " and " + counted(done, "translation") : "");
    job.report.json["texts"] = std::move(rows);
    job.write(write_sheet(sheet));
}

Findings apply_sheets(Job& job, TextGame& game, std::span<const File> files, bool may_paint) {
    std::vector<SheetRow> rows;
    for (const File& file : files) {
        std::vector<SheetRow> own = read_sheet(file).rows;
        if (own.empty()) {
            fail("{}: the sheet has no rows", file.path());
        }
        rows.insert(rows.end(), std::make_move_iterator(own.begin()), std::make_move_iterator(own.end()));
    }
    std::optional<letters::FontFile> font_file;
    if (const std::optional<std::string> path = job.options.get(option::font)) {
        font_file.emplace(job.files.open(*path));
    }
    Matching matching = match_rows(rows, game.texts());
    Findings findings = std::move(matching.findings);
    const Settings settings{font_file ? &*font_file : nullptr, may_paint, job.options.has(option::wrap)};
    // Every copy of a text has the same faults.
    std::set<std::string> seen;
    for (Finding& finding : game.translate(matching, settings)) {
        if (seen.insert(to_string(finding.place) + finding.message).second) {
            findings.push_back(std::move(finding));
        }
    }
    if (std::any_of(rows.begin(), rows.end(), [](const SheetRow& row) { return row.is_translated(); })) {
        const Findings more = game.font_findings();
        findings.insert(findings.end(), more.begin(), more.end());
    }
    std::stable_sort(findings.begin(), findings.end(), [](const Finding& a, const Finding& b) {
        return std::tuple(a.place.line == 0, a.place.file, a.place.line) <
               std::tuple(b.place.line == 0, b.place.file, b.place.line);
    });
    report_progress(job, game.texts(), matching);
    return findings;
}

void write_pages(Job& job, const TextGame& game) {
    const std::vector<bool> selected = selected_texts(job, game);
    const bool is_picture = extension_of(job.request.output) != "json";
    if (is_picture && (!job.options.has(option::select) && selected.size() > 1)) {
        fail_usage(
            "--to pages: name the text to draw with --select, or write a .json file with the lines of all texts");
    }
    Json texts = Json::array();
    letters::Pages all;
    std::set<std::string> drawn;
    for (std::size_t i = 0; i < selected.size(); ++i) {
        const GameText& text = game.texts()[i];
        if (selected[i] && drawn.insert(text.id + text.text).second) {
            const letters::Pages pages = game.pages(i);
            texts.push_back({{"archive", text.archive}, {"id", text.id}, {"name", text.name}});
            texts.back().update(letters::pages_json(pages));
            all = {pages.box, std::max(all.width, pages.width), std::max(all.height, pages.height), pages.paper,
                   std::move(all.screens)};
            all.screens.insert(all.screens.end(), pages.screens.begin(),
                               is_picture ? pages.screens.end() : pages.screens.begin());
        }
    }
    Json document = new_document("pages");
    document["texts"] = texts;
    job.report.json["pages"] = std::move(texts);
    job.report.json["has_font"] = game.font_findings().empty();
    job.write(is_picture ? image::write_png(letters::draw_pages(all)) : write_json(document));
}

void export_font(Job& job, TextGame& game) {
    const letters::GameFont& font = game.font(job.options.get(option::select).value_or(""));
    Json cells = Json::array();
    for (const letters::Cell& cell : font.typeface.cells) {
        const auto painted = font.map.painted.find(cell.code);
        const char32_t letter = painted != font.map.painted.end() ? painted->second.letter : cell.letter;
        cells.push_back({{"code", cell.code},
                         {"letter", letters::text_of({&letter, letter != 0 ? 1U : 0U})},
                         {"x", cell.area.x},
                         {"y", cell.area.y},
                         {"left", cell.left},
                         {"advance", cell.advance}});
    }
    const letters::Area size = font.typeface.cells.empty() ? letters::Area{} : font.typeface.cells.front().area;
    job.report.text +=
        fmt::format("The font has {} of {} × {} pixels.\n", counted(cells.size(), "cell"), size.width, size.height);
    job.report.json["font"] = {{"cell_width", size.width}, {"cell_height", size.height}, {"cells", std::move(cells)}};
    job.write(image::write_png(font.typeface.picture));
}

void import_font(Job& job, TextGame& game, const File& picture) {
    const std::string name = job.options.get(option::select).value_or("");
    letters::GameFont& font = game.font(name);
    const std::vector<std::uint8_t> codes =
        within(picture.path(), [&] { return letters::take_picture(font, image::read_picture(picture)); });
    for (const std::string& pair : job.options.all(option::letter)) {
        assign_letter(font, pair);
    }
    within(picture.path(), [&] { game.store_font(name, codes); });
    job.report.text += fmt::format("The picture changes {} of the font.\n", counted(codes.size(), "cell"));
    job.report.json["changed_cells"] = codes;
    game.write(job);
}

} // namespace troupe::dubbing::sheets

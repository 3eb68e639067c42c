#include "dubbing/sheets/listing.hpp"

#include "core/text/text.hpp"
#include "dubbing/sheets/matching.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

namespace troupe::dubbing::sheets {
namespace {

void add_sentence(std::string& text, std::string_view sentence, std::string_view separator = " ") {
    text += std::string(text.empty() ? "" : separator) + std::string(sentence);
}

bool has_work(const SheetRow& row) {
    return !row.translation.empty() || !row.notes.empty() ||
           std::any_of(row.others.begin(), row.others.end(), [](const std::string& cell) { return !cell.empty(); });
}

void take_work(SheetRow& row, SheetRow earlier) {
    if (has_work(row)) {
        if (!earlier.translation.empty() && earlier.translation != row.translation) {
            add_sentence(row.notes, "Another row had: " + earlier.translation, "\n");
        }
        if (!earlier.notes.empty() && earlier.notes != row.notes) {
            add_sentence(row.notes, earlier.notes, "\n");
        }
        return;
    }
    row.translation = std::move(earlier.translation);
    row.notes = std::move(earlier.notes);
    row.others = std::move(earlier.others);
    row.is_draft = earlier.is_draft;
    if (row.translation.empty() || earlier.text.empty() || is_same_wording(earlier.text, row.text)) {
        return;
    }
    if (is_same_wording(row.translation, row.text)) {
        row.text = std::move(earlier.text); // The game has the translation already.
    } else {
        add_sentence(row.notes, "The text was: " + earlier.text, "\n");
    }
}

} // namespace

void list_texts(Sheet& sheet, std::span<const GameText> texts, const std::vector<bool>& listed) {
    constexpr std::size_t no_row = SIZE_MAX;
    std::vector<SheetRow> earlier = std::exchange(sheet.rows, {});
    std::vector<std::size_t> row_of(texts.size(), no_row);
    std::vector<std::size_t> copies;
    std::map<std::pair<std::string_view, std::string_view>, std::size_t> by_id;
    std::map<std::string_view, std::size_t> by_wording;
    for (std::size_t i = 0; i < texts.size(); ++i) {
        if (!listed[i]) {
            continue;
        }
        const auto [row, is_new] =
            by_id.emplace(std::pair<std::string_view, std::string_view>(texts[i].id, texts[i].text), sheet.rows.size());
        row_of[i] = row->second;
        if (!is_new) {
            ++copies[row->second];
            continue;
        }
        sheet.rows.push_back({texts[i]});
        copies.push_back(0);
        if (const auto [twin, is_first] = by_wording.emplace(texts[i].text, i); !is_first && !texts[i].text.empty()) {
            add_sentence(sheet.rows.back().context,
                         fmt::format("The same text as {}: leave this empty, and it follows.", texts[twin->second].id));
        }
    }
    for (std::size_t i = 0; i < copies.size(); ++i) {
        if (copies[i] > 0) {
            add_sentence(sheet.rows[i].context, fmt::format("Also in {}.", counted(copies[i], "other archive")));
        }
    }

    const TextFinder finder(texts);
    for (SheetRow& old : earlier) {
        const TextFinder::Found found = finder.find(old);
        const std::size_t index = found.outcome == TextFinder::Outcome::found ? row_of[found.text] : no_row;
        // A row that gives one copy a translation of its own stays a row.
        const bool is_apart = index != no_row && sheet.rows[index].archive != texts[found.text].archive &&
                              has_work(old) && has_work(sheet.rows[index]);
        if (index != no_row && !is_apart) {
            take_work(sheet.rows[index], std::move(old));
        } else if (has_work(old) || found.outcome != TextFinder::Outcome::absent) {
            sheet.rows.push_back(std::move(old));
        }
    }
}

void fill_translations(Sheet& sheet, std::span<const GameText> translated) {
    const TextFinder finder(translated);
    const auto is_in_first = [&](const GameText& text) { return text.archive == translated.front().archive; };
    const bool is_one_file = !translated.empty() && std::all_of(translated.begin(), translated.end(), is_in_first) &&
                             std::all_of(sheet.rows.begin(), sheet.rows.end(), [&](const SheetRow& row) {
                                 return row.archive == sheet.rows.front().archive;
                             });
    for (SheetRow& row : sheet.rows) {
        const TextFinder::Found found = finder.find({{is_one_file ? translated.front().archive : row.archive, row.id}});
        if (found.outcome == TextFinder::Outcome::found && row.translation.empty() &&
            translated[found.text].text != row.text) {
            row.translation = translated[found.text].text;
        }
    }
}

} // namespace troupe::dubbing::sheets

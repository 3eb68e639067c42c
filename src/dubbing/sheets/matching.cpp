#include "dubbing/sheets/matching.hpp"

#include "core/paths.hpp"
#include "core/text/text.hpp"
#include "core/text/unicode.hpp"
#include "dubbing/letters/spelling.hpp"
#include "dubbing/sheets/rules.hpp"

#include <algorithm>
#include <unordered_map>

namespace troupe::dubbing::sheets {
namespace {

letters::Symbols wording_of(std::string_view text) {
    letters::Symbols wording;
    for (const char32_t letter : letters::symbols_of(folded_case(with_joined_accents(text)))) {
        wording += letters::plain_form(letter).value_or(letters::Symbols(1, letter));
    }
    std::erase_if(wording, [](char32_t letter) { return letter <= U' '; });
    return wording;
}

/// Without what people add so that a spreadsheet leaves an ID alone.
std::string comparable_id(std::string_view id) {
    std::string plain = upper_case(trimmed(id));
    std::erase_if(plain, [](char c) { return c == '\'' || c == '"' || c == '='; });
    return plain.starts_with("0X") ? plain.substr(2) : plain;
}

std::string comparable_name(std::string_view name) {
    return folded_case(trimmed(name));
}

/// As a spreadsheet shows a number, in any language: `1.23E+45`, `1,23E+45`, `12 345`, `inf` or `#NUM!`.
bool looks_like_number(std::string_view id) {
    return id.find_first_not_of("0123456789E+-., \u00A0\u202F") == std::string_view::npos || id.starts_with('#') ||
           id.starts_with("INF");
}

std::size_t common_ending(std::string_view a, std::string_view b) {
    return static_cast<std::size_t>(std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
}

/// What a spreadsheet saves for text that it ran as a formula: `#NAME?`, `#¿NOMBRE?`, `#ERROR!` or `Err:509`.
bool is_formula_error(std::string_view cell) {
    const bool is_one_word = cell.size() > 3 && cell.size() < 24 && cell.find_first_of(" \n") == std::string_view::npos;
    return is_one_word && ((cell.front() == '#' && (cell.back() == '?' || cell.back() == '!') && !is_digit(cell[1]) &&
                            upper_case(cell) == cell) ||
                           (cell.starts_with("Err:") && parse_integer(cell.substr(4))));
}

bool seems_to_have_lost_letters(const SheetRow& row) {
    const std::string& text = row.translation;
    const auto marks = static_cast<std::size_t>(std::count(text.begin(), text.end(), '?'));
    return marks >= 6 && text.find("?? ??") != std::string::npos && row.text.find("??") == std::string::npos;
}

class Matcher {
public:
    explicit Matcher(std::span<const GameText> texts) : texts_(texts), finder_(texts) {
        result_.rows.resize(texts.size());
    }

    void add(const SheetRow& row) {
        const TextFinder::Found found = finder_.find(row);
        if (found.outcome == TextFinder::Outcome::other_archive) {
            result_.elsewhere.push_back(&row);
        }
        if (row.is_translated()) {
            check_row(row, found);
        }
        if (found.outcome != TextFinder::Outcome::found) {
            return;
        }
        const GameText& text = texts_[found.text];
        offer(result_.rows[found.text], row);
        // If the game was translated in place, its copies of this text no longer have the row's wording.
        for (const std::string_view wording : {std::string_view(text.text), std::string_view(row.text)}) {
            if (!wording.empty()) {
                offer(copies_[{text.id, wording}], row);
                offer(twins_[wording], row);
            }
        }
    }

    Matching finish() {
        for (std::size_t i = 0; i < texts_.size(); ++i) {
            if (const auto copy = copies_.find({texts_[i].id, texts_[i].text}); copy != copies_.end()) {
                offer(result_.rows[i], *copy->second);
            }
            if (const auto twin = twins_.find(texts_[i].text); twin != twins_.end() && twin->second->is_translated()) {
                offer(result_.rows[i], *twin->second);
            }
        }
        std::vector<const SheetRow*> unused = result_.elsewhere;
        std::erase_if(unused, [](const SheetRow* row) { return !row->is_translated(); });
        if (!unused.empty()) {
            const bool is_any_used = std::any_of(result_.rows.begin(), result_.rows.end(),
                                                 [](const SheetRow* row) { return row != nullptr; });
            result_.findings.push_back(rules::other_archive.as(is_any_used ? Severity::warning : Severity::error)
                                           .in(unused.front()->place, "{} left out, because {} not given, such as {}",
                                               counted(unused.size(), "translation is", "translations are"),
                                               unused.size() == 1 ? "its archive is" : "their archives are",
                                               in_quotes(unused.front()->archive)));
        }
        return std::move(result_);
    }

private:
    /// The first translated row wins, and otherwise the first.
    static void offer(const SheetRow*& chosen, const SheetRow& row) {
        if (chosen == nullptr || (!chosen->is_translated() && row.is_translated())) {
            chosen = &row;
        }
    }

    void check_row(const SheetRow& row, TextFinder::Found found) {
        Findings& findings = result_.findings;
        if (is_formula_error(row.translation)) {
            findings.push_back(rules::formula.in(row.place,
                                                 "the spreadsheet took the translation for a formula, and saved {}",
                                                 in_quotes(row.translation)));
        } else if (seems_to_have_lost_letters(row)) {
            findings.push_back(rules::lost_letters.in(row.place, "the translation is mostly question marks"));
        }
        if (found.outcome == TextFinder::Outcome::damaged_id) {
            findings.push_back(rules::damaged_id.in(
                row.place,
                "the ID {} and the name {} don't lead to one text. A spreadsheet may have taken the ID for a number",
                in_quotes(row.id), in_quotes(row.name)));
        } else if (found.outcome == TextFinder::Outcome::absent) {
            findings.push_back(rules::no_such_text.in(row.place, "the game has no text {}{}, so this row is left out",
                                                      in_quotes(row.id),
                                                      row.archive.empty() ? "" : " in " + printable(row.archive)));
        } else if (found.outcome == TextFinder::Outcome::found) {
            check_against_text(row, found.text);
        }
    }

    void check_against_text(const SheetRow& row, std::size_t index) {
        const GameText& text = texts_[index];
        const SheetRow* other = result_.rows[index];
        if (other != nullptr && other->is_translated() && other->translation != row.translation) {
            result_.findings.push_back(
                rules::two_rows.in(row.place, "{} has another translation of this text", to_string(other->place)));
        }
        // A spreadsheet rewrites a text that is a number or a date.
        const bool is_comparable =
            !row.text.empty() && row.text.find_first_not_of("0123456789.,:/%-+ ") != std::string::npos;
        if (is_comparable && !is_same_wording(row.text, text.text) && !is_same_wording(row.translation, text.text)) {
            result_.findings.push_back(rules::other_text.in(row.place, "the game's text is {}, and not this row's {}",
                                                            in_quotes(text.text), in_quotes(row.text)));
        }
    }

    std::span<const GameText> texts_;
    TextFinder finder_;
    Matching result_;
    std::map<std::pair<std::string_view, std::string_view>, const SheetRow*> copies_; ///< By ID and wording.
    std::unordered_map<std::string_view, const SheetRow*> twins_;                     ///< By wording.
};

} // namespace

bool is_same_wording(std::string_view a, std::string_view b) {
    return a == b || wording_of(a) == wording_of(b);
}

TextFinder::TextFinder(std::span<const GameText> texts) : texts_(texts) {
    for (std::size_t i = 0; i < texts.size(); ++i) {
        const bool is_same_archive = i > 0 && texts[i].archive == texts[i - 1].archive;
        archives_.push_back(is_same_archive ? archives_.back() : comparable_path(texts[i].archive));
        if (!is_same_archive) {
            file_names_.insert(name_of_file(archives_.back()));
        }
        by_place_.emplace(std::pair(archives_.back(), texts[i].id), i);
        by_id_[texts[i].id].push_back(i);
        by_name_[comparable_name(texts[i].name)].push_back(i);
    }
}

std::optional<std::size_t> TextFinder::with_id(const SheetRow& row, const std::string& id) const {
    const std::string archive = comparable_path(trimmed(row.archive));
    if (const auto exact = by_place_.find({archive, id}); exact != by_place_.end()) {
        return exact->second;
    }
    const auto all = by_id_.find(id);
    if (all == by_id_.end()) {
        return std::nullopt;
    }
    // The sheet may come from a disc and the base be its folder, or one archive under another name.
    const std::string file_name = name_of_file(archive);
    std::optional<std::size_t> best;
    std::pair<bool, std::size_t> best_rank;
    for (const std::size_t i : all->second) {
        const std::size_t nearness = name_of_file(archives_[i]) == file_name ? common_ending(archives_[i], archive) : 0;
        const std::pair rank(nearness > 0, nearness + (texts_[i].text == row.text ? 1 : 0));
        if (rank > best_rank) {
            best = i;
            best_rank = rank;
        }
    }
    const Indices& copies = all->second;
    const auto is_like_first = [&](std::size_t i) { return texts_[i].text == texts_[copies.front()].text; };
    const bool fits_first = row.text.empty() ? archive.empty() : is_same_wording(row.text, texts_[copies.front()].text);
    return !best && fits_first && std::all_of(copies.begin(), copies.end(), is_like_first) ? copies.front() : best;
}

std::optional<std::size_t> TextFinder::with_name(const SheetRow& row) const {
    const auto named = by_name_.find(comparable_name(row.name));
    if (named == by_name_.end() || named->first.empty()) {
        return std::nullopt;
    }
    // Names are cut short, so several texts may share one. An ID that a spreadsheet changed was a number.
    std::map<std::string, std::size_t> candidates;
    for (const std::size_t i : named->second) {
        const GameText& text = texts_[i];
        if (looks_like_number(text.id) && (row.text.empty() || is_same_wording(row.text, text.text))) {
            if (const std::optional<std::size_t> own = with_id(row, text.id)) {
                candidates.emplace(text.id, *own);
            }
        }
    }
    if (candidates.size() > 1) {
        std::string id = comparable_id(row.id);
        std::replace(id.begin(), id.end(), ',', '.');
        const std::optional<double> value = parse_number(id);
        std::erase_if(candidates, [&](const auto& other) { return !value || parse_number(other.first) != value; });
    }
    return candidates.size() == 1 ? std::optional(candidates.begin()->second) : std::nullopt;
}

TextFinder::Found TextFinder::find(const SheetRow& row) const {
    const std::string id = comparable_id(row.id);
    const std::optional<std::size_t> direct = with_id(row, id);
    if (direct) {
        const GameText& text = texts_[*direct];
        const bool is_confirmed =
            row.name.empty() ? !looks_like_number(id) || row.text.empty()
                             : row.name == text.name || comparable_name(row.name) == comparable_name(text.name);
        // A number may have become another text's ID, and that text may have the same cut name.
        const bool is_doubtful = looks_like_number(id) && with_name(row).value_or(*direct) != *direct;
        if ((is_confirmed && !is_doubtful) ||
            (!row.text.empty() && is_same_wording(row.text, text.text) && !is_doubtful)) {
            return {Outcome::found, *direct};
        }
    }
    if (const std::optional<std::size_t> named = looks_like_number(id) ? with_name(row) : std::nullopt) {
        return {Outcome::found, *named};
    }
    if (!row.archive.empty() && !file_names_.contains(name_of_file(comparable_path(trimmed(row.archive))))) {
        return {Outcome::other_archive};
    }
    return {direct || looks_like_number(id) ? Outcome::damaged_id : Outcome::absent};
}

Matching match_rows(std::span<const SheetRow> rows, std::span<const GameText> texts) {
    Matcher matcher(texts);
    for (const SheetRow& row : rows) {
        matcher.add(row);
    }
    Matching matching = matcher.finish();
    const auto is_draft = [](const SheetRow& row) { return row.is_draft && !row.translation.empty(); };
    if (const auto first = std::find_if(rows.begin(), rows.end(), is_draft); first != rows.end()) {
        const auto drafts = static_cast<std::uint64_t>(std::count_if(rows.begin(), rows.end(), is_draft));
        matching.findings.push_back(rules::draft.in(first->place, "{} marked as fuzzy, and so left out",
                                                    counted(drafts, "translation is", "translations are")));
    }
    return matching;
}

} // namespace troupe::dubbing::sheets

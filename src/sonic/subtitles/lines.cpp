#include "sonic/subtitles/lines.hpp"

#include "core/text/unicode.hpp"
#include "dubbing/letters/spelling.hpp"
#include "sonic/rules.hpp"
#include "sonic/subtitles/box.hpp"
#include "sonic/subtitles/tables.hpp"

namespace troupe::sonic {

TranslatedLines lines_of_rows(std::span<const sheets::SheetRow* const> rows, Findings& findings) {
    constexpr std::size_t longest_translation = 1'000;
    TranslatedLines lines;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i] == nullptr || !rows[i]->is_translated()) {
            continue;
        }
        const std::string& typed = rows[i]->translation;
        TranslatedLine line{tidied_translation(typed), rows[i]->place};
        if (line.letters.size() > longest_translation) {
            findings.push_back(rules::subtitle_limit.in(line.place, "{} letters is past troupe's limit of {}",
                                                        line.letters.size(), longest_translation));
        } else if (!line.letters.empty()) {
            if (typed.find("\\n") != std::string::npos || typed.find("\\a") != std::string::npos) {
                findings.push_back(
                    rules::subtitle_escape.in(line.place, "the game would show \\n or \\a as it stands"));
            }
            lines.emplace(i, std::move(line));
        }
    }
    return lines;
}

letters::Symbols tidied_translation(std::string_view typed) {
    std::string text = with_joined_accents(typed);
    std::replace(text.begin(), text.end(), '\t', ' ');
    text = wording_of(text);
    std::vector<std::string> rows;
    for (const std::string_view row : split(text, '\n')) {
        if (!trimmed(row).empty()) {
            rows.emplace_back(trimmed(row));
        }
    }
    return letters::symbols_of(joined(rows, "\n"));
}

letters::Symbols with_openings_of(std::string_view entry, const letters::Symbols& codes) {
    const letters::Symbols model = letters::symbols_of(entry);
    const std::vector<std::u32string_view> model_rows = rows_in(model);
    letters::Symbols text;
    std::size_t number = 0;
    for (const std::u32string_view row : rows_in(codes)) {
        const std::u32string_view own = number < model_rows.size() ? model_rows[number] : U"";
        text.append(number++ > 0 ? 1 : 0, U'\n');
        text.append(own.begin(), std::find_if(own.begin(), own.end(), [](char32_t code) { return code >= U' '; }));
        text += row;
    }
    return text;
}

} // namespace troupe::sonic

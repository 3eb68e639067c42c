#include "dubbing/review/progress.hpp"

#include "core/text/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace troupe::dubbing {
namespace {

using TallyRows = std::vector<std::vector<std::string>>;

TallyRows tally_rows(std::string title, std::span<const Tally> tallies) {
    TallyRows rows{{std::move(title), "lines done", "of", "minutes done", "of"}};
    for (const Tally& tally : tallies) {
        rows.push_back({tally.name, std::to_string(tally.lines_done), std::to_string(tally.lines),
                        fmt::format("{:.1f}", tally.seconds_done / 60), fmt::format("{:.1f}", tally.seconds / 60)});
    }
    if (std::all_of(tallies.begin(), tallies.end(), [](const Tally& tally) { return tally.seconds == 0; })) {
        for (std::vector<std::string>& row : rows) {
            row.resize(3);
        }
    }
    return rows;
}

std::string tally_html(const TallyRows& rows) {
    std::string html = "<table>\n";
    for (const std::vector<std::string>& row : rows) {
        html += "<tr>";
        for (const std::string& cell : row) {
            html += (&row == rows.data() ? "<th>" : "<td>") + xml_text(cell);
        }
        html += '\n';
    }
    return html + "</table>\n";
}

Json tally_json(const Tally& tally) {
    return {{"lines_done", tally.lines_done},
            {"lines", tally.lines},
            {"seconds_done", tally.seconds_done},
            {"seconds", tally.seconds}};
}

Json tallies_json(std::span<const Tally> tallies) {
    Json list = Json::array();
    for (const Tally& tally : tallies) {
        list.push_back({{"name", tally.name}});
        list.back().update(tally_json(tally));
    }
    return list;
}

std::vector<Tally> named_tallies(const std::map<std::string, Tally>& by_name) {
    std::vector<Tally> tallies;
    for (const auto& [name, tally] : by_name) {
        tallies.push_back(tally);
        tallies.back().name = name;
    }
    return tallies;
}

} // namespace

DubProgress::DubProgress(const Script& script, const std::set<LineId>& done) {
    std::map<std::string, Tally> by_character;
    std::map<std::string, Tally> by_level;
    for (const Line& line : script.lines()) {
        if (line.kind == LineKind::effect) {
            continue;
        }
        for (Tally* tally : {&all, &by_character[role_of(line)], &by_level[script.conversation_of(line).level]}) {
            ++tally->lines;
            tally->seconds += line.seconds;
            tally->lines_done += done.count(line.id);
            tally->seconds_done += done.contains(line.id) ? line.seconds : 0;
        }
    }
    characters = named_tallies(by_character);
    levels = named_tallies(by_level);
}

std::string DubProgress::headline() const {
    const std::string minutes = fmt::format(", and {:.1f} of {:.1f} minutes", all.seconds_done / 60, all.seconds / 60);
    return fmt::format("Done so far: {} of {}{}.", all.lines_done, counted(all.lines, "line"),
                       all.seconds > 0 ? minutes : "");
}

std::string DubProgress::text() const {
    return all.lines == 0 ? ""
                          : fmt::format("{}\n{}\n{}", headline(), format_table(tally_rows("character", characters)),
                                        format_table(tally_rows("level", levels)));
}

std::string DubProgress::html() const {
    return fmt::format("<p>{}</p>\n<div class=\"tallies\">\n{}{}</div>\n", headline(),
                       tally_html(tally_rows("Character", characters)), tally_html(tally_rows("Level", levels)));
}

Json DubProgress::json() const {
    Json json = tally_json(all);
    json.update({{"characters", tallies_json(characters)}, {"levels", tallies_json(levels)}});
    return json;
}

} // namespace troupe::dubbing

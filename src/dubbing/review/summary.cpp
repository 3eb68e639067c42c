#include "dubbing/review/summary.hpp"

#include "core/text/unicode.hpp"
#include "dubbing/options.hpp"
#include "dubbing/rules.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::dubbing {
namespace {

/// A whole game has thousands, which only the JSON lists in full.
std::string name_list(std::vector<std::string> names) {
    constexpr std::size_t most_listed = 200;
    constexpr std::size_t width = 100;
    if (const std::size_t count = names.size(); count > most_listed) {
        names.resize(most_listed);
        names.push_back(fmt::format("and {} more (--json lists all)", count - most_listed));
    }
    std::string text;
    std::size_t column = 0;
    for (const std::string& name : names) {
        const std::string word = printable(name) + (&name == &names.back() ? "" : ",");
        const bool breaks = column == 0 || column + 1 + display_width(word) > width;
        text += breaks ? (text.empty() ? "  " : "\n  ") : " ";
        text += word;
        column = (breaks ? 2 : column + 1) + display_width(word);
    }
    return text + '\n';
}

} // namespace

std::string headed_list(std::string_view heading, const std::vector<std::string>& names) {
    return names.empty() ? "" : fmt::format("{}\n{}", heading, name_list(names));
}

void warn_of_skipped(Job& job, std::span<const Refused> refused) {
    Json& list = job.report.json["skipped"] = Json::array();
    for (const Refused& item : refused) {
        job.add(rules::skipped.in(item.place, "skipped: {}", item.cause));
        list.push_back({{"take", item.place.file}, {"cause", item.cause}});
    }
}

std::string take_cell(const UsedTake& take) {
    const std::string changes = take.changes();
    return take.recording.shown() + (changes.empty() ? "" : " (" + changes + ")");
}

Json take_json(const UsedTake& take) {
    const std::optional<Label>& label = take.recording.label;
    return {{"id", take.line.code},
            {"take", take.recording.file.path()},
            {"kind", to_string(take.line.kind)},
            {"character", take.line.character},
            {"label_start", label ? Json(label->start) : Json()},
            {"label_end", label && std::isfinite(label->end) ? Json(label->end) : Json()},
            {"trimmed_start", take.timing.trimmed_start},
            {"trimmed_end", take.timing.trimmed_end},
            {"speed", take.timing.speed},
            {"limit", take.line.limit ? Json(*take.line.limit) : Json()}};
}

std::string outcome_text(const Job& job, std::span<const UsedTake> takes) {
    const std::string_view unwritten =
        job.options.has(option::report) ? " No file of the game was written." : " Nothing was written.";
    const auto flagged =
        std::count_if(takes.begin(), takes.end(), [](const UsedTake& take) { return !take.findings.empty(); });
    return fmt::format("{}\n{}", job.options.has(option::dry_run) ? unwritten : "",
                       flagged == 0 ? "" : fmt::format("Listen to {}: see the warnings.\n", counted(flagged, "take")));
}

std::string report_unused(Job& job, const Choice& choice, const Script& script,
                          const std::function<std::string(LineId)>& name_of_line) {
    Json json{{"kept", Json::array()}, {"not_chosen", Json::array()}, {"side_files", choice.side_files}};
    std::vector<std::string> kept;
    for (const LineId line : choice.kept) {
        kept.push_back(name_of_line(line));
        json["kept"].push_back({{"name", kept.back()}, {"id", script.find(line)->code}});
    }
    std::vector<std::string> passed_over;
    for (const ChosenTake& take : choice.passed_over) {
        passed_over.push_back(take.recording.shown());
        json["not_chosen"].push_back({{"take", take.recording.file.path()}, {"name", name_of_line(take.line)}});
    }
    job.report.json.update(json);
    return (choice.refused.empty() ? "" : fmt::format("Skipped {}.\n", counted(choice.refused.size(), "take"))) +
           headed_list("Takes that were not chosen:", passed_over) +
           headed_list("The work list keeps the original of:", kept);
}

} // namespace troupe::dubbing

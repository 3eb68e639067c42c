#include "dubbing/script/handouts.hpp"

#include "core/paths.hpp"
#include "core/text/unicode.hpp"
#include "dubbing/script/page.hpp"
#include "dubbing/script/work_list.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace troupe::dubbing {
namespace {

/// All that one actor says.
struct Part {
    std::string character;
    std::vector<const Line*> lines;

    [[nodiscard]] double seconds() const {
        return std::accumulate(lines.begin(), lines.end(), 0.0,
                               [](double sum, const Line* line) { return sum + line->seconds; });
    }
};

/// `Mr. Krabs` is also `mrkrabs` and `mr_krabs`.
std::string bare_name(std::string_view name) {
    std::string bare = folded_case(name);
    std::erase_if(bare, [](char c) { return c == ' ' || c == '.' || c == '_' || c == '-'; });
    return bare;
}

/// The characters and levels that `--select` names. Where it names none of one kind, it takes in all of those.
class CastSelection {
public:
    CastSelection(const Job& job, const Script& script) {
        std::set<std::string> characters;
        std::set<std::string> levels;
        for (const Line& line : script.lines()) {
            if (line.kind != LineKind::effect) {
                characters.insert(role_of(line));
            }
        }
        for (const Conversation& conversation : script.conversations()) {
            levels.insert(conversation.level);
        }
        for (const std::string& word : job.options.all(option::select)) {
            if (!take_in(word, characters, characters_) && !take_in(word, levels, levels_)) {
                std::vector<std::string> known(characters.begin(), characters.end());
                known.insert(known.end(), levels.begin(), levels.end());
                fail("{}: {}", joined(job.request.inputs, ", "), no_such("character or level", word, known));
            }
        }
    }

    [[nodiscard]] bool has(const Line& line, const Conversation& conversation) const {
        return line.kind != LineKind::effect && (characters_.empty() || characters_.contains(role_of(line))) &&
               (levels_.empty() || levels_.contains(conversation.level));
    }

private:
    static bool take_in(const std::string& word, const std::set<std::string>& known, std::set<std::string>& chosen) {
        const auto is_it = [&](const std::string& name) { return bare_name(name) == bare_name(word); };
        std::copy_if(known.begin(), known.end(), std::inserter(chosen, chosen.end()), is_it);
        return std::any_of(known.begin(), known.end(), is_it);
    }

    std::set<std::string> characters_;
    std::set<std::string> levels_;
};

std::vector<Part> parts_in(const Job& job, const Script& script) {
    const CastSelection selection(job, script);
    std::set<std::size_t> chosen;
    for (const Conversation& conversation : script.conversations()) {
        std::copy_if(conversation.turns.begin(), conversation.turns.end(), std::inserter(chosen, chosen.end()),
                     [&](std::size_t turn) { return selection.has(script.lines()[turn], conversation); });
    }
    std::map<std::string, Part> by_name;
    for (const std::size_t position : chosen) {
        const Line& line = script.lines()[position];
        by_name.try_emplace(folded_case(role_of(line)), Part{role_of(line)}).first->second.lines.push_back(&line);
    }
    std::vector<Part> parts;
    parts.reserve(by_name.size());
    for (auto& entry : by_name) {
        parts.push_back(std::move(entry.second));
    }
    return parts;
}

Table part_table(const Script& script, const Part& part) {
    Table table{{"name", "id", "level", "conversation", "cue", "words", "seconds", "limit", "file", "take", "notes"}};
    for (const Line* line : part.lines) {
        const Conversation& conversation = script.conversation_of(*line);
        table.rows.push_back({.cells = {line->name, line->code, conversation.level, conversation.name, line->cue,
                                        line->words, line->seconds > 0 ? fmt::format("{:.2f}", line->seconds) : "",
                                        line->limit ? fmt::format("{:.2f}", *line->limit) : "", line->file, "", ""}});
        table.rows.back().cells.resize(table.header.size() + script.own_columns().size());
    }
    table.header.insert(table.header.end() - 1, script.own_columns().begin(), script.own_columns().end());
    if (std::any_of(part.lines.begin(), part.lines.end(),
                    [](const Line* line) { return !line->translation.empty(); })) {
        const auto after_words = static_cast<std::ptrdiff_t>(*table.column("words") + 1);
        table.header.insert(table.header.begin() + after_words, "translation");
        for (std::size_t i = 0; i < part.lines.size(); ++i) {
            table.rows[i].cells.insert(table.rows[i].cells.begin() + after_words, part.lines[i]->translation);
        }
    }
    return table;
}

std::string paragraph(std::string_view style, std::string_view text) {
    return text.empty() ? "" : fmt::format(R"(<p class="{}" dir="auto">{}</p>)", style, xml_text(text));
}

/// The words, with the translation and the notes that people have added to the spreadsheet.
std::string words_cell(const Line& line, const Table& table, const CsvRow& row) {
    const auto typed = [&](std::string_view column) {
        std::string text(trimmed(table.cell(row, column)));
        std::replace(text.begin(), text.end(), '\n', ' ');
        return text;
    };
    const std::string translation = typed("translation");
    const std::string_view no_words =
        line.kind == LineKind::cutscene
            ? "The take is the whole mix, with music and effects. The lips stay as they are, so keep the old timing."
        : line.seconds > 0 ? "The game shows no words for this line. Listen to the original."
                           : "";
    return paragraph("cue", line.cue) + paragraph("words", translation) +
           paragraph(translation.empty() && !line.words.empty() ? "words" : "cue",
                     line.words.empty() ? no_words : line.words) +
           paragraph("warning", typed("notes"));
}

Bytes part_page(const Script& script, const Part& part, const Table& table, const std::set<LineId>& playable) {
    std::string body = fmt::format("<p>{}{}. Save each take under its file name. More words in the name do no "
                                   "harm, as in <code>{} take 2.wav</code>.</p>\n",
                                   counted(part.lines.size(), "line"),
                                   part.seconds() > 0 ? fmt::format(", {} in all", as_minutes(part.seconds())) : "",
                                   xml_text(stem_of(part.lines.front()->file)));
    for (std::size_t i = 0; i < part.lines.size(); ++i) {
        const Line& line = *part.lines[i];
        if (i == 0 || part.lines[i - 1]->conversation != line.conversation) {
            const Conversation& conversation = script.conversation_of(line);
            body += fmt::format("{}<h2>{} <small>{}</small></h2>\n<table>\n<tr><th class=\"name\">File name<th>Cue and "
                                "words<th class=\"time\">Length<th class=\"sound\">Original\n",
                                i == 0 ? "" : "</table>\n", xml_text(conversation.level), xml_text(conversation.name));
        }
        body += fmt::format(
            "<tr><td><code>{}</code><td>{}<td>{}{}<td class=\"sound\">{}\n", xml_text(line.file),
            words_cell(line, table, table.rows[i]), line.seconds > 0 ? fmt::format("{:.1f} s", line.seconds) : "",
            line.limit ? paragraph("warning", fmt::format("at most {:.1f} s", *line.limit)) : "",
            playable.contains(line.id) ? html_player(join_path(originals_folder, line.file), line.name) : "");
    }
    return html_page(part.character, body + "</table>\n");
}

void write_part(Job& job, const Script& script, const Part& part, const std::string& name, const LineAudio& old_audio) {
    const std::string folder = join_path(job.request.output, name);
    std::set<LineId> playable;
    for (const Line* line : part.lines) {
        job.progress("Writing scripts", playable.size(), part.lines.size());
        if (const std::optional<audio::Pcm> sound = old_audio(*line)) {
            job.write(join_path(join_path(folder, originals_folder), line->file), audio::write_wav(*sound));
            playable.insert(line->id);
        }
    }
    const Table table = write_work_list(job, join_path(folder, name + ".csv"), part_table(script, part));
    job.write(join_path(folder, name + ".html"), part_page(script, part, table, playable));
}

} // namespace

void write_handouts(Job& job, const Script& script, const LineAudio& old_audio) {
    const std::vector<Part> parts = parts_in(job, script);
    if (parts.empty()) {
        fail("{}: holds no voice line{}", joined(job.request.inputs, ", "),
             job.options.has(option::select) ? " of those that --select names"
                                             : "; give the whole game, or all the archives of a level");
    }
    const bool only_lists = job.request.output == "-";
    std::vector<std::vector<std::string>> rows{{"character", "lines", "minutes", only_lists ? "" : "page"}};
    UniquePaths names;
    for (const Part& part : parts) {
        // A leading dot would hide the folder.
        const std::string name =
            names.claim(safe_file_name((part.character.starts_with('.') ? "_" : "") + part.character));
        const std::string page = only_lists ? "" : join_path(join_path(job.request.output, name), name + ".html");
        if (!only_lists) {
            write_part(job, script, part, name, old_audio);
        }
        rows.push_back({part.character, std::to_string(part.lines.size()),
                        part.seconds() > 0 ? fmt::format("{:.1f}", part.seconds() / 60) : "", page});
        job.report.json["characters"].push_back(
            {{"name", part.character}, {"lines", part.lines.size()}, {"seconds", part.seconds()}, {"folder", name}});
        for (const Line* line : part.lines) {
            job.report.json["lines"].push_back(script.json_of(*line));
        }
    }
    job.report.text += format_table(rows, 0) + (only_lists ? "To write the scripts, give -o a folder.\n" : "");
}

} // namespace troupe::dubbing

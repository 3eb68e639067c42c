#include "sonic/dub/script.hpp"

#include "job/job.hpp"
#include "sonic/dub/voice_list.hpp"
#include "sonic/subtitles/tables.hpp"

#include <algorithm>
#include <utility>

namespace troupe::sonic {
namespace {

void append_words(std::string& line, std::string words) {
    std::replace(words.begin(), words.end(), '\n', ' ');
    line += line.empty() || trimmed(words).empty() ? "" : " ";
    line += trimmed(words);
}

class VoiceScriptWriter {
public:
    explicit VoiceScriptWriter(const ScriptSources& sources) : sources_(sources) {}

    dubbing::Line line_of(std::uint16_t id) {
        const VoiceFacts& facts = voice_facts(id);
        dubbing::Line line{.id = id,
                           .code = std::to_string(id),
                           .name = voice_name(id),
                           .file = voice_name(id) + ".wav",
                           .kind = facts.speaker->is_effect ? dubbing::LineKind::effect : dubbing::LineKind::speech,
                           .character = std::string(facts.speaker->title)};
        if (sources_.game != nullptr) {
            add_stock_voice(line);
            add_subtitles(line, facts);
        }
        return line;
    }

private:
    /// One damaged voice matters only to those who use it. The same fault twice is in an archive that holds them all.
    void add_stock_voice(dubbing::Line& line) {
        const std::string error = error_of([&] {
            const StockVoice stock = sources_.game->voice(line.id, language_of(sources_.voices));
            line.source = stock.file ? stock.file->path() : "";
            line.seconds = stock.length.value_or(0) / 1000.0;
        });
        if (std::exchange(last_error_, error) == error && !error.empty()) {
            throw Error(error);
        }
    }

    void add_subtitles(dubbing::Line& line, const VoiceFacts& facts) {
        const Executable* program = sources_.game->program();
        const SubtitleTable* table = subtitle_table_of(facts.subtitle_event);
        if (program == nullptr || table == nullptr) {
            return;
        }
        const auto [known, is_new] = subtitles_.try_emplace(table->event);
        if (is_new) {
            known->second =
                within(sources_.game->program_path(), [&] { return read_subtitles(*program, *table, sources_.words); });
        }
        for (const std::size_t index : facts.subtitle_indices) {
            append_words(line.words, index < known->second.size() ? wording_of(known->second[index]) : "");
            const auto translated = sources_.translations.find(subtitle_id(table->event, index));
            append_words(line.translation, translated == sources_.translations.end() ? "" : translated->second);
        }
    }

    const ScriptSources& sources_;
    std::map<std::uint16_t, std::vector<std::string>> subtitles_;
    std::string last_error_;
};

bool is_all_digits(std::string_view text) {
    return !text.empty() && std::all_of(text.begin(), text.end(), is_digit);
}

} // namespace

dubbing::Script script_of(const ScriptSources& sources) {
    VoiceScriptWriter writer(sources);
    std::vector<dubbing::Line> lines;
    lines.reserve(voice_count);
    for (std::uint16_t id = 0; id < voice_count; ++id) {
        lines.push_back(writer.line_of(id));
    }
    dubbing::Script script({std::string(policy_column), std::string(mood_column)});
    for (const VoicedEvent& event : voiced_events()) {
        script.begin(event_name(event.event), std::string(story_of(event.event)));
        for (const std::uint16_t id : event.voices) {
            script.add(lines[id]);
        }
    }
    script.begin("", "Outside cutscenes");
    for (dubbing::Line& line : lines) {
        if (voice_facts(line.id).events.empty()) {
            script.add(std::move(line));
        }
    }
    return script;
}

std::optional<dubbing::LineId> voice_in_title(std::string_view word) {
    return word.size() == 4 || (word.size() == 3 && !word.starts_with('0')) ? voice_numbered(word) : std::nullopt;
}

std::optional<dubbing::LineId> voice_numbered(std::string_view number) {
    const std::int64_t id = is_all_digits(number) ? parse_integer(number).value_or(voice_count) : voice_count;
    return id < voice_count ? std::optional(static_cast<dubbing::LineId>(id)) : std::nullopt;
}

std::string no_such_voice(const std::string& title) {
    if (const std::optional<dubbing::LineId> id = voice_numbered(title)) {
        return fmt::format("{} could be the number of a take. If you mean the voice, write it as {}", in_quotes(title),
                           voice_name(*id));
    }
    return fmt::format("{} {}. The game's voices are 0000 to {}, and an actor's script lists them",
                       is_all_digits(title) ? "the game has no voice" : "there is no voice's number in",
                       in_quotes(title), voice_name(voice_count - 1));
}

} // namespace troupe::sonic

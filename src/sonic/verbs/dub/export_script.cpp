#include "dubbing/script/handouts.hpp"
#include "dubbing/sheets/options.hpp"
#include "sonic/dub/voice_list.hpp"
#include "sonic/rules.hpp"
#include "sonic/subtitles/tables.hpp"
#include "sonic/verbs/dub/options.hpp"
#include "sonic/verbs/dub/verbs.hpp"
#include "sonic/verbs/translation.hpp"

#include <algorithm>

namespace troupe::sonic::verbs {
namespace {

/// Adds what only this game has to the JSON of a script's lines.
void add_voice_facts(Json& lines) {
    for (Json& line : lines) {
        const dubbing::LineId id = voice_numbered(line["id"].get<std::string>()).value_or(0);
        const VoiceFacts& facts = voice_facts(id);
        line["speaker"] = facts.speaker->name;
        line["has_mouth"] = dubbed_face_of(id).has_value();
        line["subtitles"] = Json::array();
        for (const std::size_t index : facts.subtitle_indices) {
            line["subtitles"].push_back(subtitle_id(facts.subtitle_event, index));
        }
    }
}

} // namespace

dubbing::Script script_for(Job& job, const Game* game, VoiceLanguage voices) {
    const bool is_translated = job.options.has(dubbing::sheets::option::text);
    if (is_translated && game == nullptr) {
        fail_usage("--text: subtitles belong to the game, so give the game's folder as the first argument");
    }
    return script_of(
        {.game = game,
         .voices = voices,
         .words = job.options.get(option::subtitles).value_or(language_of(voices)),
         .translations = is_translated ? translated_subtitles(job, *game) : std::map<std::string, std::string>()});
}

void export_script(Job& job) {
    const std::vector<std::string>& inputs = job.request.inputs;
    if (inputs.size() > 1) {
        fail_usage("a script is made from one game, but {} are given", counted(inputs.size(), "input"));
    }
    const std::optional<Game> game = inputs.empty() ? std::nullopt : std::optional(Game(job.files, inputs.front()));
    const VoiceLanguage voices = job.options.get(option::cast).value_or(VoiceLanguage::english);
    const dubbing::Script script = script_for(job, game ? &*game : nullptr, voices);
    if (std::all_of(script.lines().begin(), script.lines().end(),
                    [](const dubbing::Line& line) { return line.words.empty(); })) {
        job.add(game ? rules::no_words.in({inputs.front()}, "no subtitles were found, so the scripts have no words")
                     : rules::no_words.as(Severity::note)
                           .in({"--game"}, "without the game, the scripts have no words and no old lines"));
    }

    std::vector<std::string> errors;
    dubbing::write_handouts(job, script, [&](const dubbing::Line& line) {
        std::optional<audio::Pcm> sound;
        std::string error = error_of([&] {
            if (const std::optional<File> file = game ? game->voice(line.id, language_of(voices)).file : std::nullopt) {
                sound = audio::read_audio(*file);
            }
        });
        if (!error.empty()) {
            errors.push_back(std::move(error));
        }
        return sound;
    });
    add_voice_facts(job.report.json["lines"]);
    for (const VoicedEvent& scene : voiced_events()) {
        job.report.json["scenes"].push_back({{"name", event_name(scene.event)}, {"voices", scene.voices}});
    }
    if (!errors.empty()) {
        job.add(rules::old_line_unread.in({inputs.front()}, "the scripts lack {} that can't be read. The first is {}",
                                          counted(errors.size(), "old line"), errors.front()));
    }
}

void list_game_lines(Job& job) {
    const auto folder =
        std::find_if(job.request.inputs.begin(), job.request.inputs.end(), [&](const std::string& path) {
            return job.files.is_folder(path) && Game::is_at(job.files, path);
        });
    if (folder == job.request.inputs.end()) {
        return;
    }
    const Game game(job.files, *folder);
    const VoiceLanguage voices = job.options.get(option::cast).value_or(VoiceLanguage::english);
    const dubbing::Script script = script_for(job, &game, voices);
    Json& lines = job.report.json["lines"] = Json::array();
    std::size_t sounds = 0;
    std::size_t texts = 0;
    for (const dubbing::Line& line : script.lines()) {
        lines.push_back(script.json_of(line));
        sounds += line.source.empty() ? 0U : 1U;
        texts += line.words.empty() ? 0U : 1U;
    }
    add_voice_facts(lines);
    job.report.text += fmt::format("\n{}: Sonic Adventure, with {} of its {} {} voices, and subtitles for {}\n",
                                   printable(*folder), sounds, lines.size(), title_of(language_of(voices)), texts);
}

} // namespace troupe::sonic::verbs

#include "core/text/unicode.hpp"
#include "dubbing/script/handouts.hpp"
#include "evilengine/character/conversations.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/verbs/dub/voices.hpp"
#include "evilengine/verbs/verbs.hpp"

namespace troupe::evilengine::verbs {
namespace {

/// Copies of one level, as in two folders, are read as one.
std::vector<Conversation> conversations_by_level(std::span<const LoadedArchive> loaded) {
    std::map<std::string, std::string_view> levels;
    for (const LoadedArchive& archive : loaded) {
        levels.try_emplace(level_of(archive.path), archive.path);
    }
    std::vector<Conversation> all;
    for (const auto& [level, path] : levels) {
        std::vector<Conversation> own = read_conversations(AssetPool(loaded_with(path, loaded)), level);
        std::move(own.begin(), own.end(), std::back_inserter(all));
    }
    return all;
}

class ScriptReader {
public:
    ScriptReader(const Voices& voices, std::span<const OpenArchive> companions)
        : voices_(voices), conversations_(conversations_by_level(as_loaded(voices.archives(), companions))) {
        for (const std::span<const OpenArchive> group : {voices.archives(), companions}) {
            for (const OpenArchive& archive : group) {
                for (const auto& curve : archive.curve_frames) {
                    spoken_.insert(curve.first);
                }
            }
        }
        for (const Voice& voice : voices.all()) {
            if (seems_spoken(*voice.sound) || turns_.contains(voice.line)) {
                spoken_.insert(voice.line);
            }
        }
    }

    /// Each level has its conversations, its other lines and its cutscenes. All sound effects follow at the end.
    dubbing::Script read() {
        std::map<std::string, std::vector<const Conversation*>> talks;
        std::map<std::string, std::map<std::pair<std::string, AssetId>, const Voice*>> by_name;
        for (const Conversation& conversation : conversations_) {
            talks[conversation.level].push_back(&conversation);
        }
        for (const Voice& voice : voices_.all()) {
            const std::string level = level_of(voices_.archives()[voice.archive].input.path());
            talks[level];
            by_name[level].emplace(std::pair(folded_case(voices_.names().label(voice.line)), voice.line), &voice);
        }
        const auto add_others = [&](const std::string& level, dubbing::LineKind kind) {
            script_.begin("", level);
            for (const auto& [name, voice] : by_name[level]) {
                if (kind_of(*voice) == kind && !turns_.contains(voice->line)) {
                    script_.add(line_of(*voice));
                }
            }
        };
        for (const auto& [level, conversations] : talks) {
            for (const Conversation* conversation : conversations) {
                add_conversation(*conversation);
            }
            add_others(level, dubbing::LineKind::speech);
            add_others(level, dubbing::LineKind::cutscene);
        }
        for (const auto& level : talks) {
            add_others(level.first, dubbing::LineKind::effect);
        }
        return std::move(script_);
    }

private:
    /// A sound is speech if the game has a curve or a text for it, or plays it as it does speech.
    [[nodiscard]] dubbing::LineKind kind_of(const Voice& voice) const {
        using enum dubbing::LineKind;
        return voice.track != nullptr ? cutscene : spoken_.contains(voice.line) ? speech : effect;
    }

    [[nodiscard]] dubbing::Line line_of(const Voice& voice) const {
        dubbing::Line line{.id = voice.line,
                           .code = format_id(voice.sound->id),
                           .name = voices_.names().label(voice.line),
                           .file = voices_.names().file_name(voice.line) + ".wav",
.source = voices_.archives()[voice.archive].input.path(),
                           .kind = kind_of(voice),
                           .seconds = voice.sound->seconds()};
        if (voice.track != nullptr) {
            line.limit = line.seconds = voice.track->limit;
        } else if (const auto said = turns_.find(voice.line); said != turns_.end()) {
            line.character = said->second.turn->speaker.name;
            line.words = said->second.turn->words;
        } else if (line.kind == dubbing::LineKind::speech) {
            line.character = guess_speaker(line.name).name;
        }
        return line;
    }

    void add_conversation(const Conversation& conversation) {
        script_.begin(conversation.name, conversation.level);
        for (const Turn& turn : conversation.turns) {
            if (voices_.has(turn.sound)) {
                dubbing::Line line = line_of(voices_.first_of(turn.sound));
                if (!line.limit) {
                    line.limit = turn.time_limit;
                }
                script_.add(std::move(line));
            }
        }
    }

    const Voices& voices_;
    std::vector<Conversation> conversations_;
    std::map<AssetId, Line> turns_ = lines_of(conversations_);
    std::set<AssetId> spoken_;
    dubbing::Script script_;
};

} // namespace

dubbing::Script script_of(const Voices& voices, std::span<const OpenArchive> companions) {
    return ScriptReader(voices, companions).read();
}

void export_script(Job& job) {
    std::vector<OpenArchive> archives = open_archives(job, job.inputs);
    std::vector<OpenArchive> companions = open_companions(job, archives);
    // A level's words and its sounds lie in different archives, and either may be the one that was named.
    const auto is_level = [](const OpenArchive& archive) { return !is_boot(archive.input.path()); };
    const auto boots = std::stable_partition(companions.begin(), companions.end(), is_level);
    std::move(companions.begin(), boots, std::back_inserter(archives));
    companions.erase(companions.begin(), boots);

    const Voices voices(archives);
    warn_of_doubts(job, voices);
    const dubbing::Script script = script_of(voices, companions);
    const auto has = [&](const auto& test) { return std::any_of(script.lines().begin(), script.lines().end(), test); };
    if (has([](const dubbing::Line& line) { return line.kind == dubbing::LineKind::speech; }) &&
        !has([](const dubbing::Line& line) { return !line.words.empty(); })) {
        job.add(rules::no_words.in({job.request.inputs.front()},
                                   "no text names these lines, so the script lacks their words and their order"));
    }
    dubbing::write_handouts(job, script, [&](const dubbing::Line& line) {
        const Voice& voice = voices.first_of(line.id);
        std::optional<audio::Pcm> pcm;
        if (const std::string error = error_of([&] { pcm = decode_sound(*voice.sound); }); !error.empty()) {
            job.add(rules::not_exported.in({archives[voice.archive].input.path(), line.name}, "{}", error));
        }
        return pcm;
    });
}

} // namespace troupe::evilengine::verbs

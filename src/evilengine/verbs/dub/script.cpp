#include "core/text/unicode.hpp"
#include "evilengine/character/conversations.hpp"
#include "evilengine/verbs/dub/voices.hpp"

namespace troupe::evilengine::verbs {
namespace {

/// Copies of one level, as in two folders, are read as one.
std::vector<Conversation> conversations_by_level(std::span<const LoadedArchive> loaded) {
    std::map<std::string, std::string_view> levels;
    for (const LoadedArchive& archive : loaded) {
        levels.try_emplace(level_of(archive.path), archive.path);
    }
    const LevelIndex index(loaded);
    std::vector<Conversation> all;
    for (const auto& [level, path] : levels) {
        std::vector<Conversation> own = read_conversations(AssetPool(index.loaded_with(path)), level);
        std::move(own.begin(), own.end(), std::back_inserter(all));
    }
    return all;
}

/// For each sound that a text names, the tightest of its limits.
std::map<AssetId, std::optional<float>> limits_in(std::span<const Conversation> conversations) {
    std::map<AssetId, std::optional<float>> limits;
    for (const Conversation& conversation : conversations) {
        for (const Turn& turn : conversation.turns) {
            std::optional<float>& limit = limits[turn.sound];
            limit = turn.time_limit && !(limit && limit < turn.time_limit) ? turn.time_limit : limit;
        }
    }
    return limits;
}

class ScriptReader {
public:
    ScriptReader(const Voices& voices, std::span<const OpenArchive> companions, const Translated& translated)
        : voices_(voices), translated_(translated),
          conversations_(conversations_by_level(as_loaded(voices.archives(), companions))) {
        std::vector<LoadedArchive> timed = as_loaded(voices.archives(), companions);
        bool has_other_texts = false;
        for (std::size_t i = 0; i < translated.archives.size(); ++i) {
            if (translated.archives[i]) {
                timed[i].archive = &*translated.archives[i];
                has_other_texts = true;
            }
        }
        limits_ = limits_in(has_other_texts ? conversations_by_level(timed) : conversations_);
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
            const auto limit = limits_.find(voice.line);
            line.limit = limit == limits_.end() ? std::nullopt : limit->second;
            const auto translation = translated_.words.find(lower_case(said->second.turn->name));
            line.translation = translation == translated_.words.end() ? "" : translation->second;
        } else if (line.kind == dubbing::LineKind::speech) {
            line.character = guess_speaker(line.name).name;
        }
        return line;
    }

    void add_conversation(const Conversation& conversation) {
        script_.begin(conversation.name, conversation.level);
        for (const Turn& turn : conversation.turns) {
            if (voices_.has(turn.sound)) {
                script_.add(line_of(voices_.first_of(turn.sound)));
            }
        }
    }

    const Voices& voices_;
    const Translated& translated_;
    std::vector<Conversation> conversations_;
    std::map<AssetId, Line> turns_ = lines_of(conversations_);
    std::map<AssetId, std::optional<float>> limits_;
    std::set<AssetId> spoken_;
    dubbing::Script script_;
};

} // namespace

dubbing::Script script_of(const Voices& voices, std::span<const OpenArchive> companions, const Translated& translated) {
    return ScriptReader(voices, companions, translated).read();
}

} // namespace troupe::evilengine::verbs

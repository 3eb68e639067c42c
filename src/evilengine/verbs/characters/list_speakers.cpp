#include "evilengine/verbs/characters/characters.hpp"
#include "evilengine/verbs/characters/levels.hpp"

namespace troupe::evilengine::verbs {
namespace {

constexpr auto state_use_names = std::to_array<Named<StateUse>>(
    {{StateUse::random, "random"}, {StateUse::asked, "asked"}, {StateUse::never, "never"}});

Json state_json(const TalkState& state) {
    Json clips = Json::array();
    for (const AssetId clip : state.clips) {
        clips.push_back(format_id(clip));
    }
    return {{"name", state.name},
            {"clips", std::move(clips)},
            {"follows_curve", state.follows_curve()},
            {"use", name_of(state_use_names, state.use)}};
}

/// What a character can do, as far as its small pieces tell. `problem` says why it can't be shown.
Json character_json(const AssetPool& pool, const std::string& level, AssetId id) {
    Json json{{"id", format_id(id)},     {"name", model_label(id)},   {"speaker", character_name(id)},
              {"states", Json::array()}, {"archives", Json::array()}, {"problem", ""}};
    json["problem"] = error_of([&] {
        const Character character(pool, level, id);
        json["name"] = character.label();
        json["archives"].push_back(character.place().file);
        for (const TalkState& state : character.talk_states()) {
            json["states"].push_back(state_json(state));
        }
        json["archives"].push_back(character.model_asset().from->path);
        if (json["states"].empty()) {
            fail("{} has no talk state", printable(character.label()));
        }
    });
    return json;
}

/// Among a few archives, any may be a mod's that holds a character. In a whole game, each level has its own.
AssetPool wardrobe_of(const Levels& levels, const LoadedArchive& level) {
    constexpr std::size_t few = 24;
    return levels.all().size() <= few ? levels.pool_for(level.path) : AssetPool(levels.loaded_with(level.path));
}

/// One level's part of the list.
class SpeakerList {
public:
    SpeakerList(const Job& job, const Levels& levels, const LoadedArchive& level)
        : levels_(levels), level_(level), pool_(wardrobe_of(levels, level)),
          only_(job.options.get(option::speaker).value_or("")), selected_(job.options.all(option::select)) {}

    void describe(Job& job) {
        const AssetPool own(levels_.loaded_with(level_.path));
        for (const Conversation& conversation : read_conversations(own, level_of(level_.path))) {
            for (const Turn& turn : conversation.turns) {
                add_line(&conversation, turn);
            }
        }
        for (const LoadedArchive* archive : own.archives()) {
            if (is_boot(archive->path) == is_boot(level_.path)) {
                add_lines_without_text(levels_.contents(*archive));
            }
        }
        for (const PooledAsset* info : pool_.of_type(model_info_type)) {
            if (Json json = character_json(pool_, level_.path, info->asset->id); !json["states"].empty()) {
                characters_.emplace(info->asset->id, std::move(json));
            }
        }
        Json characters = Json::array();
        std::vector<std::vector<std::string>> rows{{"character", "talk states", "note"}};
        for (const auto& [id, json] : characters_) {
            characters.push_back(json);
            std::vector<std::string> states;
            for (const Json& state : json["states"]) {
                states.push_back(state["name"]);
            }
            const std::string problem = json["problem"];
            rows.push_back({json["name"], joined(states, " "),
                            problem.empty() && ignores_curve(json) ? "ignores the curve" : problem});
        }
        std::sort(rows.begin() + 1, rows.end());
        const std::string text = fmt::format(
            "{} in the level {}\n{}{}", counted(lines_.size(), "line"), printable(level_of(level_.path)),
            lines_.empty() ? "" : '\n' + format_table(rows_), characters.empty() ? "" : '\n' + format_table(rows));
        job.describe(levels_.contents(level_).input, text,
                     {{"lines", std::move(lines_)}, {"characters", std::move(characters)}});
    }

private:
    static bool ignores_curve(const Json& character) {
        return !character["states"].empty() && character["states"][0]["follows_curve"] == false;
    }

    void add_lines_without_text(const OpenArchive& archive) {
        for (const Sound& sound : archive.sounds) {
            const std::string name = archive.sound_names.label(sound.id);
            const Speaker speaker = guess_speaker(name, {}, &pool_);
            if (!listed_.contains(sound.id) &&
                (archive.has_curve(sound.id) || (speaker.model != 0 && seems_spoken(sound)))) {
                add_line(nullptr, {sound.id, name, speaker});
            }
        }
    }

    [[nodiscard]] bool is_wanted(const Turn& turn) const {
        const auto names_it = [&](const std::string& word) {
            return id_for(word) == turn.sound || equal_ignoring_case(word, turn.name);
        };
        return (selected_.empty() || std::any_of(selected_.begin(), selected_.end(), names_it)) &&
               (only_.empty() || equal_ignoring_case(only_, turn.speaker.name) ||
                equal_ignoring_case(only_, turn.speaker.object) || id_for(only_) == turn.speaker.model ||
                asset_id(only_ + ".MINF") == turn.speaker.model);
    }

    void add_line(const Conversation* conversation, const Turn& turn) {
        listed_.insert(turn.sound);
        if (!is_wanted(turn)) {
            return;
        }
        const Speaker& speaker = turn.speaker;
        const bool is_known = speaker.model != 0;
        if (is_known && !characters_.contains(speaker.model)) {
            characters_.emplace(speaker.model, character_json(pool_, level_.path, speaker.model));
        }
        const bool is_ignored = is_known && ignores_curve(characters_.at(speaker.model));
        lines_.push_back({{"sound", format_id(turn.sound)},
                          {"name", turn.name},
                          {"text", conversation != nullptr ? Json(format_id(conversation->text)) : Json()},
                          {"conversation", conversation != nullptr ? conversation->name : ""},
                          {"speaker", speaker.name},
                          {"object", speaker.object},
                          {"character", is_known ? Json(format_id(speaker.model)) : Json()},
                          {"guessed", speaker.guessed},
                          {"ignores_curve", is_ignored},
                          {"problem", is_known && !speaker.guessed ? "" : why_no_speaker(pool_, level_, speaker)},
                          {"state", turn.state > 0 ? Json(fmt::format("Talk{:02}", turn.state)) : Json()},
                          {"words", turn.words}});
        const std::string name =
            speaker.name.empty() ? "unknown" : speaker.name + (speaker.guessed ? " (a guess)" : "");
        const bool begins = std::exchange(last_, conversation) != conversation;
        const std::string title = conversation != nullptr ? conversation->name : "no text";
        rows_.push_back(
            {begins ? title : "", turn.name, name + (is_ignored ? " (ignores the curve)" : ""), turn.words});
    }

    const Levels& levels_;
    const LoadedArchive& level_;
    AssetPool pool_;
    std::string only_;
    std::vector<std::string> selected_;
    std::set<AssetId> listed_;
    std::map<AssetId, Json> characters_;
    std::optional<const Conversation*> last_;
    Json lines_ = Json::array();
    std::vector<std::vector<std::string>> rows_{{"conversation", "line", "speaker", "words"}};
};

} // namespace

void list_speakers(Job& job) {
    const Levels levels(job);
    std::vector<Input> unused = job.inputs;
    std::erase_if(unused, [](const Input& input) { return is_binary_archive(input) || !input.in_folder.empty(); });
    job.leave_out(unused);
    std::set<std::string> seen;
    for (const LoadedArchive& archive : levels.all().first(levels.given().size())) {
        const bool is_named = levels.contents(archive).input.in_folder.empty();
        if (seen.insert(is_named ? level_of(archive.path) : load_group(archive.path)).second) {
            SpeakerList(job, levels, archive).describe(job);
        }
    }
}

} // namespace troupe::evilengine::verbs

#include "core/paths.hpp"
#include "evilengine/character/character_scene.hpp"
#include "evilengine/character/level_objects.hpp"
#include "evilengine/character/talking.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/verbs/characters/characters.hpp"
#include "evilengine/verbs/characters/levels.hpp"
#include "evilengine/verbs/curves.hpp"

namespace troupe::evilengine::verbs {
namespace {

/// The line that `--select` names, with all that the job's files say of it.
class ChosenLine {
public:
    ChosenLine(Job& job, const Levels& levels) : levels_(levels) {
        const std::vector<std::string> words = job.options.all(option::select);
        if (words.size() != 1) {
            fail_usage("--speaker needs one line: give --select once, with the name of its sound");
        }
        for (const Input& input : job.inputs) {
            if (!is_binary_archive(input) && (input.in_folder.empty() || input.format == "jaw")) {
                loose_.push_back(read_input_tables(job, input));
            }
        }
        if (std::count_if(loose_.begin(), loose_.end(),
                          [](const InputTables& each) { return each.input.format != "jaw"; }) > 1) {
            fail_usage("--speaker shows one line, so give at most one take or CSV curve");
        }
        find_sound(words.front());
    }

    AssetId sound = 0;
    std::string name;
    const LoadedArchive* level = nullptr;
    std::optional<Turn> turn;

    /// A take, CSV file or table that was given comes before the archives' own tables.
    [[nodiscard]] JawTable curve(const AssetPool& pool) const {
        std::vector<const JawTable*> tables;
        for (const InputTables& input : loose_) {
            if (input.input.format != "jaw") {
                return input.tables.front().table;
            }
            add_tables(tables, input.tables);
        }
        for (const LoadedArchive* archive : pool.archives()) {
            add_tables(tables, levels_.contents(*archive).tables);
        }
        for (const JawTable* table : tables) {
            if (const JawCurve* found = table->find(sound)) {
                return {table->format, {*found}};
            }
        }
        return {};
    }

    [[nodiscard]] double sound_seconds() const {
        const Sound* audio = levels_.contents(*level).sound(sound);
        return audio == nullptr || !loose_.empty() ? 0 : audio->seconds();
    }

private:
    static void add_tables(std::vector<const JawTable*>& tables, std::span<const TableAsset> assets) {
        for (const TableAsset& asset : assets) {
            tables.push_back(&asset.table);
        }
    }

    /// As a rule only the texts of the sound's own level need be read, and not even those of `boot.HIP`.
    void find_sound(const std::string& word) {
        AssetNames names;
        for (const LoadedArchive& archive : levels_.all()) {
            const OpenArchive& contents = levels_.contents(archive);
            names.add(contents.sound_names);
            for (const auto& entry : contents.curve_frames) {
                names.add(entry.first, "");
            }
            if (const std::optional<AssetId> id = contents.sound_names.find(word); id && level == nullptr) {
                level = &archive;
                sound = *id;
            }
        }
        std::vector<Conversation> conversations;
        if (level != nullptr) {
            std::vector<const LoadedArchive*> own = levels_.loaded_with(level->path);
            std::erase_if(own, [&](const LoadedArchive* each) { return each != level && is_boot(each->path); });
            conversations = read_conversations(AssetPool(std::move(own)), level_of(level->path));
        }
        if (!lines_of(conversations).contains(sound)) {
            conversations = read_conversations(levels_.all());
        }
        const std::map<AssetId, evilengine::Line> lines = lines_of(conversations);
        for (const auto& [id, line] : lines) {
            names.add(id, line.turn->name);
        }
        for (const InputTables& input : loose_) {
            for (const TableAsset& asset : input.tables) {
                for (const JawCurve& each : asset.table.curves) {
                    names.add(each.sound, "");
                }
            }
        }
        if (level == nullptr) {
            level = &levels_.all().front();
            sound = within(level->path, [&] { return names.select(word, "sound"); });
        }
        name = names.name(sound).empty() ? word : names.name(sound);
        if (const auto line = lines.find(sound); line != lines.end()) {
            turn = *line->second.turn;
            follow_text(line->second.conversation->archive);
        }
    }

    void follow_text(const std::string& archive) {
        if (levels_.contents(*level).sound(sound) == nullptr) {
            level = &*std::find_if(levels_.all().begin(), levels_.all().end(),
                                   [&](const LoadedArchive& each) { return each.path == archive; });
        }
    }

    const Levels& levels_;
    std::vector<InputTables> loose_;
};

Speaker chosen_speaker(Job& job, const Levels& levels, const AssetPool& pool, const ChosenLine& line) {
    if (const std::string word = job.options.get(option::speaker).value_or(""); !word.empty()) {
        const std::optional<Villager> villager = find_villager(pool, id_for(word));
        const AssetId model =
            villager && !levels.find_character(word) ? villager->model : levels.select_character(word);
        return {.name = std::string(character_name(model)), .model = model, .guessed = false};
    }
    Speaker speaker = line.turn ? line.turn->speaker : guess_speaker(line.name, {}, &pool);
    if (speaker.model == 0) {
        fail("{}: {}: {}. To pick a character yourself, give --speaker NAME", line.level->path, printable(line.name),
             why_no_speaker(pool, *line.level, speaker));
    }
    if (speaker.guessed) {
        job.add(rules::guessed_speaker.in({line.level->path, line.name}, "{} is only a guess, since {}",
                                          printable(speaker.name), why_no_speaker(pool, *line.level, speaker)));
    }
    return speaker;
}

TalkState chosen_state(const Job& job, const Character& character) {
    const std::vector<std::string> names = job.options.all(option::anim);
    if (names.size() > 1) {
        fail_usage("--anim is given {} times, but a line is spoken in one state", names.size());
    }
    const std::vector<TalkState> states = character.talk_states();
    if (states.empty()) {
        fail("{}: it has no talk state, so it can't speak", to_string(character.place()));
    }
    const TalkState* state = names.empty() ? states.data() : find_named(states, names.front());
    if (state == nullptr) {
        fail_state(character, names.front());
    }
    return *state;
}

} // namespace

void export_speaker(Job& job) {
    const Levels levels(job);
    const ChosenLine line(job, levels);
    const AssetPool pool = levels.pool_for(line.level->path);
    const Speaker speaker = chosen_speaker(job, levels, pool, line);
    const Character character(pool, line.level->path, speaker.model);
    const TalkState state = chosen_state(job, character);
    scene::Scene scene = to_scene(character);

    const JawTable table = line.curve(pool);
    const JawCurve curve = table.curves.empty() ? JawCurve{} : table.curves.front();
    const auto clip_at = [&](std::size_t place) {
        return read_pooled(character.piece(state.clips[place], animation_type, "clip"), read_animation);
    };
    const Animation closed = clip_at(0);
    const Animation open = state.follows_curve() ? clip_at(1) : closed;
    const double seconds =
        std::max(static_cast<double>(curve.openings.size()) / jaw_frames_per_second, line.sound_seconds());
    if (table.curves.empty() && seconds == 0) {
        fail("{}: the sound and the curve of {} are missing: {}", line.level->path, printable(line.name),
             advice_to_add(pool, line.level->path, ".HOP"));
    }
    if (!state.follows_curve()) {
        job.add(rules::ignores_curve.in(character.place(),
                                        "this character ignores the curve: {} is a single clip, so the "
                                        "mouth moves in the same way for every line",
                                        state.name));
    } else if (table.curves.empty()) {
        job.add(rules::no_curve.in({line.level->path, line.name}, "the line has no curve, so the mouth stays shut"));
    }
    scene.clips.push_back(to_clip(bake({closed, open, curve, table.format.variant}, seconds), bind_pose(scene)));
    scene.clips.back().name = state.name;
    scene.extras = {{"troupe_fps", jaw_frames_per_second}};

    job.report.text += fmt::format(
        "{} says {} in {}, {:.2f} s\n",
        printable(speaker.name.empty() ? character.label() : fmt::format("{} ({})", speaker.name, character.label())),
        printable(line.name), state.name, seconds);
    job.report.json["line"] = {{"sound", format_id(line.sound)},
                               {"name", line.name},
                               {"speaker", speaker.name},
                               {"character", format_id(speaker.model)},
                               {"guessed", speaker.guessed},
                               {"follows_curve", state.follows_curve()},
                               {"state", state.name},
                               {"seconds", seconds}};
    write_character(job,
                    job.writes_folder() ? join_path(job.request.output, safe_file_name(line.name) + '.' + job.target)
                                        : job.request.output,
                    scene);
}

} // namespace troupe::evilengine::verbs

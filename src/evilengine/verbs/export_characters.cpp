#include "core/paths.hpp"
#include "evilengine/character/character_scene.hpp"
#include "evilengine/character/level_objects.hpp"
#include "evilengine/character/talking.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/verbs/characters.hpp"
#include "evilengine/verbs/curves.hpp"
#include "evilengine/verbs/levels.hpp"
#include "scene/gltf/gltf.hpp"

namespace troupe::evilengine::verbs {
namespace {

void write_character(Job& job, const std::string& path, const scene::Scene& scene) {
    job.add_findings(scene.findings, {});
    job.write(path, scene::write_gltf(scene, scene::container_for(job.target).value(), scene::Pictures::compressed));
}

[[noreturn]] void fail_state(const Character& character, std::string_view state) {
    fail("{}: {}", to_string(character.place()), no_such("state", state, names_in(character.talk_states())));
}

/// All of its table's, or those of the states that `--anim` names. Each comes once.
std::vector<AssetId> chosen_clips(const Job& job, const Character& character, const AnimationTable& table) {
    std::vector<AssetId> clips = job.options.has(option::anim) ? std::vector<AssetId>() : table.clips;
    for (const std::string& name : job.options.all(option::anim)) {
        const auto state = table.states.find(id_for(name));
        if (state == table.states.end()) {
            fail_state(character, name);
        }
        clips.insert(clips.end(), state->second.begin(), state->second.end());
    }
    std::set<AssetId> seen{0};
    std::erase_if(clips, [&](AssetId clip) { return !seen.insert(clip).second; });
    return clips;
}

/// A clip that is missing or damaged is a finding. Returns the others' IDs and names.
Json add_clips(scene::Scene& scene, const Character& character, std::vector<AssetId> clips) {
    const std::size_t missing =
        std::erase_if(clips, [&](AssetId clip) { return character.pool().find(clip, animation_type) == nullptr; });
    if (missing > 0) {
        scene.findings.push_back(rules::no_clip.in(character.place(), "{} missing: {}",
                                                   counted(missing, "clip of it is", "clips of it are"),
                                                   character.advice_for(animation_type)));
    }
    AssetNames names;
    for (const AssetId clip : clips) {
        names.add(clip, character.piece(clip, animation_type, "clip").asset->name);
    }
    const std::vector<BonePose> rest = bind_pose(scene);
    Json list = Json::array();
    for (const AssetId id : clips) {
        const PooledAsset& asset = character.piece(id, animation_type, "clip");
        const std::string error = error_of([&] {
            scene::Clip clip = to_clip(read_animation(asset.asset->data.read()), rest);
            if (!clip.tracks.empty()) {
                clip.name = names.file_name(id);
                clip.extras = {{"id", format_id(id)}};
                list.push_back({{"id", format_id(id)}, {"name", clip.name}});
                scene.clips.push_back(std::move(clip));
            }
        });
        if (!error.empty()) {
            scene.findings.push_back(rules::bad_clip.in(asset.place(), "it can't be read: {}", error));
        }
    }
    return list;
}

void export_character(Job& job, const Character& character, const std::string& path) {
    scene::Scene scene = to_scene(character);
    scene.extras = {{"troupe_fps", 30}};
    AnimationTable table;
    if (const std::string error = error_of([&] { table = character.table(); }); !error.empty()) {
        scene.findings.push_back(rules::no_clip.in(character.place(), "{}", error));
    }
    Json clips = add_clips(scene, character, chosen_clips(job, character, table));
    const std::size_t bones = bind_pose(scene).size();
    job.report.text += fmt::format("{}: {}, {}, {}\n", printable(character.label()), counted(bones, "bone"),
                                   counted(scene.images.size(), "texture"), counted(clips.size(), "clip"));
    job.report.json["characters"].push_back({{"id", format_id(character.id())},
                                             {"name", character.label()},
                                             {"bones", bones},
                                             {"clips", std::move(clips)}});
    write_character(job, path, scene);
}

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
            if (input.input.format == "csv" || input.input.format == "audio") {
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

    /// In a whole game, only the texts of the sound's own level need be read.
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
            conversations =
                read_conversations(AssetPool(loaded_with(level->path, levels_.all())), level_of(level->path));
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

bool selects_character(const Job& job) {
    const std::vector<std::string> words = job.options.all(option::select);
    if (words.empty() || job.options.has(option::base)) {
        return false;
    }
    // A wrong name is best answered by the job that it seems meant for.
    const std::string word = lower_case(words.front());
    bool is_character = word.ends_with(".minf") || word.ends_with(".dff") || word.find("_bind") != std::string::npos;
    static_cast<void>(error_of([&] {
        Report unheard;
        Job trial{job.request, job.files, unheard, job.identify};
        trial.inputs = job.inputs;
        const Levels levels(trial);
        const auto has_curve = [&](const OpenArchive& archive) {
            return archive.has_curve(archive.sound_names.find(words.front()).value_or(id_for(words.front())));
        };
        is_character = std::none_of(levels.given().begin(), levels.given().end(), has_curve) &&
                       (is_character || levels.find_character(words.front()));
    }));
    return is_character;
}

void export_characters(Job& job) {
    const std::vector<std::string> words = job.options.all(option::select);
    const bool to_folder = job.writes_folder() || (words.size() > 1 && extension_of(job.request.output).empty());
    if (words.size() > 1 && !to_folder) {
        fail_usage("a glTF file holds one character; for several, give -o DIR --to glb");
    }
    const Levels levels(job);
    UniquePaths paths;
    for (const std::string& word : words) {
        const AssetId id = levels.select_character(word);
        const AssetPool pool = levels.pool_for(levels.holder_of(id));
        const Character character(pool, levels.holder_of(id), id);
        const std::string name = paths.claim(safe_file_name(character.label()) + '.' + job.target);
        export_character(job, character, to_folder ? join_path(job.request.output, name) : job.request.output);
    }
}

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

#include "core/paths.hpp"
#include "evilengine/character/character_scene.hpp"
#include "evilengine/rules.hpp"
#include "evilengine/verbs/characters/characters.hpp"
#include "evilengine/verbs/characters/levels.hpp"
#include "scene/gltf/gltf.hpp"

namespace troupe::evilengine::verbs {
namespace {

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

} // namespace

void write_character(Job& job, const std::string& path, const scene::Scene& scene) {
    job.add_findings(scene.findings, {});
    job.write(path, scene::write_gltf(scene, scene::container_for(job.target).value(), scene::Pictures::compressed));
}

void fail_state(const Character& character, std::string_view state) {
    fail("{}: {}", to_string(character.place()), no_such("state", state, names_in(character.talk_states())));
}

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
    const bool to_folder = words.size() > 1 ? job.may_write_folder() : job.writes_folder();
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

} // namespace troupe::evilengine::verbs

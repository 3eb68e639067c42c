#include "oni/verbs/import.hpp"

#include "core/paths.hpp"
#include "oni/body/body.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/linking.hpp"
#include "oni/motion/derived.hpp"
#include "oni/motion/motion_import.hpp"
#include "oni/motion/throws.hpp"
#include "oni/source/collada.hpp"
#include "oni/templates/fields_json.hpp"
#include "oni/verbs/choices.hpp"
#include "oni/verbs/outputs.hpp"
#include "oni/verbs/verbs.hpp"
#include "scene/gltf/gltf.hpp"

namespace troupe::oni::verbs {
namespace {

/// What `--like` copies: all that decides when a move plays, and none of what belongs to its frames.
constexpr auto like_fields = std::to_array<std::string_view>(
    {"type", "aiming_type", "from_state", "to_state", "variant", "end_variant", "first_level", "shortcuts", "flags",
     "used_bones", "replaced_bones", "direction", "hard_pause", "soft_pause", "atomic_start", "atomic_end", "end_blend",
     "max_blend", "throw"});

/// Blender adds the armature's name to an action's.
std::string clip_name(const Import& import, const scene::Clip& clip) {
    std::string name = without_copy_number(clip.name.substr(clip.name.find_last_of('|') + 1));
    for (const std::string& owner : import.rig.owner_names) {
        const std::string suffix = '_' + without_copy_number(owner);
        name.resize(name.size() - (name.ends_with(suffix) ? suffix.size() : 0));
    }
    return with_tag("TRAM", name.empty() ? name_from_path(import.input.path()) : name);
}

/// Reach and height are measured on the meshes: the file's own or, if it has none, those of a body that was given.
Body measuring_body(const Import& import) {
    if (triangle_count(import.imported.body) > 0) {
        return import.imported.body;
    }
    const std::vector<const Entry*> given = import.base.given({"TRBS", "TRCM"});
    const Entry* named = import.base.find(import.rig.notes.body);
    if (const Entry* body = named != nullptr ? named : given.empty() ? nullptr : given.front()) {
        return read_body(import.base.gather(std::array{body}, {"TRCM", "M3GM"}));
    }
    import.warn(rules::no_body, "", "the file has no meshes, so reach and height are measured on the bones alone");
    return import.imported.body;
}

void warn_if_coarse(const Import& import, const scene::Clip& clip, const std::string& name) {
    constexpr float blender_default = 1.0F / 24;
    const auto is_coarse = [&](const scene::Track& track) {
        return track.times.size() > 2 && std::abs(track.times[1] - track.times[0] - blender_default) < 1e-4F;
    };
    if (import.scene.generator.find("Blender") != std::string::npos &&
        std::any_of(clip.tracks.begin(), clip.tracks.end(), is_coarse)) {
        import.warn(rules::low_frame_rate, name,
                    "Blender saved only 24 poses a second, so the poses between them are guesses");
    }
}

/// One body's clip.
struct Move {
    const Import* import;
    const scene::Clip* clip;
    std::string name;
    const Move* partner = nullptr; ///< For a throw, the victim's side.

    [[nodiscard]] bool is_called(const std::string& text) const {
        const Json parts = clip->extras.contains("parts") ? clip->extras["parts"] : Json::array();
        return clip->name == text || equal_ignoring_case(name, with_tag("TRAM", text)) ||
               std::count(parts.begin(), parts.end(), Json(text)) > 0;
    }
};

/// The bodies and moves of one file.
class SceneImport {
public:
    SceneImport(Job& job, const Input& input, Library& base) : job_(job), input_(input), base_(base) {
        scene::Scene whole = input.format == collada_format ? read_collada(input) : scene::read_gltf(input, job.files);
        job.add_findings(whole.findings, input.path());
        std::vector<scene::Scene> parts = split_bodies(std::move(whole));
        const bool is_throw = parts.size() == 2 && is_victim(find_rig(parts[0])) != is_victim(find_rig(parts[1]));
        for (scene::Scene& part : parts) {
            drop_other_clips(part);
            join_part_actions(part);
            if (is_throw) {
                standpoints_.push_back(take_standpoint(part, part.clips.empty() ? scene::Clip() : part.clips.front()));
            }
            bodies_.push_back({job, input, base, std::move(part), parts.size() == 1});
            for (const scene::Clip& clip : bodies_.back().scene.clips) {
                moves_.push_back({&bodies_.back(), &clip, clip_name(bodies_.back(), clip)});
            }
        }
        if (is_throw) {
            pair_moves();
        }
    }

    std::vector<Asset> run() {
        if (takes_many(job_) && !job_.options.has(option::as)) {
            return everything();
        }
        const std::string tag = wanted_tag();
        return tag == "TRAM" ? one_move() : one_body(tag);
    }

private:
    void drop_other_clips(scene::Scene& scene) const {
        const Rig rig = find_rig(scene);
        std::erase_if(scene.clips, [&](const scene::Clip& clip) {
            const bool is_other = !moves_rig(scene, rig, clip);
            // The add-on adds actions of its own to any scene with a camera.
            if (is_other && !clip.name.starts_with("troupe view")) {
                job_.report.findings.push_back(rules::unused_keys.in(
                    {input_.path(), clip.name}, "this action is left out, because it moves no bone of the body"));
            }
            return is_other;
        });
    }

    /// The victim's clip has the thrower's name, and gets that of its own animation.
    void pair_moves() {
        for (Move& target : moves_) {
            const auto source = std::find_if(moves_.begin(), moves_.end(), [&](const Move& other) {
                return !is_victim(other.import->rig) && (other.name == target.name || moves_.size() == 2);
            });
            if (!is_victim(target.import->rig) || source == moves_.end()) {
                continue;
            }
            source->partner = &target;
            const Entry* old = base_entry(job_, base_, source->name);
            const Entry* found = old != nullptr ? find_target(base_, old->open(), base_.given({"TRAM"})) : nullptr;
            const std::string& noted = target.import->rig.notes.throw_target;
            target.name = !noted.empty()     ? with_tag("TRAM", noted)
                          : found != nullptr ? found->name
                                             : source->name + "_tgt";
        }
    }

    [[nodiscard]] const Move* find_move(const std::string& name) const {
        const auto found =
            std::find_if(moves_.begin(), moves_.end(), [&](const Move& move) { return move.is_called(name); });
        return found == moves_.end() ? nullptr : &*found;
    }

    [[nodiscard]] const Move& select_move(const std::string& name) const {
        const Move* move = find_move(name);
        if (move == nullptr) {
            throw Error(no_such("animation", name, names_in(moves_)));
        }
        return *move;
    }

    /// Returns whether the victim has moved.
    bool import_standpoint(const Move& move, Instance& tram) const {
        if (move.partner == nullptr) {
            return false;
        }
        const std::size_t thrower = move.import == &bodies_.front() ? 0 : 1;
        return place_victim(tram, standpoints_[thrower], standpoints_[1 - thrower]);
    }

    [[nodiscard]] Asset import_move(const Move& move, const std::string& name, const Entry* base) const {
        const Import& import = *move.import;
        Asset asset = start_move(job_, input_, base_, name, base);
        Instance& tram = asset.subject();
        warn_if_coarse(import, *move.clip, name);
        if (const auto bones = bones_with_unused_keys(import.scene, import.rig, *move.clip); !bones.empty()) {
            import.warn(rules::unused_keys, name,
                        "it moves or scales {}, and that is left out, because Oni can only turn bones",
                        joined(bones, ", "));
        }
        const LastKey last_key = input_.format == collada_format ? LastKey::travel : LastKey::guessed;
        const bool changed = within(printable(name), [&] {
            return import_motion(tram, import.scene, import.rig, *move.clip, job_.options.value(option::tolerance),
                                 last_key);
        });
        if (changed) {
            recompute_derived(tram, measuring_body(import));
        }
        const bool has_moved = import_standpoint(move, tram);
        const std::int64_t frames = integer_of(tram, "frames");
        job_.report.text += fmt::format("{}: {} frames, {}{}\n", printable(name), frames,
                                        base == nullptr ? "new"
                                        : changed       ? "changed"
                                                        : "same motion",
                                        has_moved ? ", with a new place for the victim" : "");
        job_.report.json["animations"].push_back(
            {{"name", name}, {"frames", frames}, {"changed", changed || has_moved}});
        return asset;
    }

    /// The move for a single output: the selected one, the output's or the base's namesake, or the only one.
    [[nodiscard]] const Move& choose_move(const std::string& wanted, const Entry* base) const {
        if (job_.options.has(option::select)) {
            const std::vector<std::string> names = job_.options.all(option::select);
            if (std::any_of(names.begin(), names.end(),
                            [&](const std::string& name) { return &select_move(name) != &select_move(names[0]); })) {
                fail_usage("the output is for one animation, but --select names several. Write them to a folder");
            }
            return select_move(names.front());
        }
        const Move* move = find_move(wanted);
        move = move == nullptr && base != nullptr ? find_move(base->name) : move;
        for (const Move& only : moves_) {
            move = move == nullptr && moves_.size() == (only.partner != nullptr ? 2 : 1) ? &only : move;
        }
        if (move == nullptr) {
            fail("{}; pick one with --select, or write them all to a folder",
                 no_such("animation", base != nullptr ? base->name : wanted, names_in(moves_)));
        }
        // An action with a TRAM's name is plainly another move. Any other may be a part of this one.
        for (const Move& other : moves_) {
            if (&other != move && &other != move->partner && !other.clip->name.starts_with("TRAM")) {
                other.import->warn(rules::unused_action, other.clip->name,
                                   "this action is left out, because the output is for one animation");
            }
        }
        return *move;
    }

    std::vector<Asset> one_move() {
        const std::string wanted = output_name(job_, "TRAM", "TRAM");
        const Entry* base = base_entry(job_, base_, wanted);
        const Move& move = choose_move(wanted, base);
        base = base != nullptr ? base : base_.find(move.name);
        std::vector<Asset> assets{
            import_move(move, output_name(job_, "TRAM", base != nullptr ? base->name : move.name), base)};
        if (const Move* target = move.partner) {
            add_if_changed(*target->import, assets, import_move(*target, target->name, base_.find(target->name)));
        }
        if (const std::size_t others = moves_.size() - (move.partner != nullptr ? 2 : 1); others > 0) {
            job_.report.text +=
                fmt::format("{} not used.\n", counted(others, "other action was", "other actions were"));
        }
        return assets;
    }

    std::vector<Asset> one_body(const std::string& tag) {
        const Entry* base = base_entry(job_, base_, output_name(job_, tag, tag));
        std::vector<std::string> wanted = job_.options.all(option::select);
        wanted.insert(wanted.end(), {output_name(job_, tag, ""), base != nullptr ? base->name : ""});
        const Import* chosen = nullptr;
        for (const std::string& name : wanted) {
            for (const Import& body : bodies_) {
                chosen =
                    chosen == nullptr && equal_ignoring_case(body_name_of(body), with_tag(tag, name)) ? &body : chosen;
            }
        }
        chosen = chosen != nullptr ? chosen : &bodies_.front();
        for (const Import& body : bodies_) {
            if (&body != chosen) {
                body.warn(rules::other_body, body_name_of(body),
                          "this body is left out, because the output is for one");
            }
        }
        return import_looks(*chosen, output_name(job_, tag, tag + body_name_of(*chosen).substr(tag.size())));
    }

    /// Of two with one name the first stays, and the second gets a warning if it differs.
    void add_once(std::vector<Asset>& assets, Asset asset) {
        const auto [entry, is_new] = added_.emplace(asset.name, assets.size());
        if (is_new) {
            assets.push_back(std::move(asset));
        } else if (asset.subject().tag == "TRAM" ? assets[entry->second].file != asset.file
                                                 : is_body_name(asset.name)) {
            bodies_.front().warn(rules::shadowed_name, asset.name,
                                 "the file has two with this name, and only the first is used");
        }
    }

    void add_looks(const Import& body, std::vector<Asset>& assets) {
        const std::string name = body_name_of(body);
        if (job_.options.has(option::base) && base_.find(name) == nullptr) {
            if (body.rig.notes.body.empty() || !base_.given({"TRBS", "TRCM"}).empty()) {
                body.warn(rules::new_body, name, "the mesh is left out, because the base has no body with this name");
            }
            return;
        }
        std::vector<Asset> changed;
        for (Asset& asset : import_looks(body, name)) {
            add_if_changed(body, changed, std::move(asset));
        }
        for (Asset& asset : changed) {
            add_once(assets, std::move(asset));
        }
    }

    /// A folder or a plug-in gets every clip, and the looks unless the base has them.
    std::vector<Asset> everything() {
        std::set<const Move*> selected;
        for (const std::string& name : job_.options.all(option::select)) {
            selected.insert({&select_move(name), select_move(name).partner});
        }
        std::vector<Asset> assets;
        for (const Import& body : bodies_) {
            if (selected.empty() && triangle_count(body.imported.body) > 0 && !is_victim(body.rig)) {
                add_looks(body, assets);
            }
        }
        for (const Move& move : moves_) {
            if (selected.empty() || selected.contains(&move)) {
                add_once(assets, import_move(move, move.name, base_.find(move.name)));
            }
        }
        return assets;
    }

    /// The tag of a single output: from its name, or else from the base, or else from what the file has.
    [[nodiscard]] std::string wanted_tag() const {
        const std::string base =
            job_.base && !base_.given().empty() && job_.base->format != level_format ? base_.given().front().name : "";
        for (const std::string& name :
             {job_.options.get(option::as).value_or(""), name_from_path(job_.request.output), base}) {
            if (name.starts_with("TRAM") || is_body_name(name)) {
                return name.substr(0, 4);
            }
        }
        const bool picks_clip = job_.options.has(option::select) || job_.options.has(option::like);
        if (name_of_file(job_.request.output).starts_with("ONCC") || (moves_.size() > 1 && !picks_clip)) {
            fail_usage("name the output TRAM….oni for one animation, or TRBS….oni for the body. To get everything, "
                       "write to a folder, or to a plug-in such as {}",
                       plug_in_example);
        }
        return moves_.empty() ? "TRBS" : "TRAM";
    }

    Job& job_;
    const Input& input_;
    Library& base_;
    std::deque<Import> bodies_;
    std::deque<Move> moves_;
    std::vector<Standpoint> standpoints_; ///< For each body, if they are the two of a throw.
    std::map<std::string, std::size_t> added_;
};

} // namespace

bool is_own_export(const Job& job) {
    const auto has_notes = [](const scene::Node& node) { return node.extras.contains("troupe"); };
    const std::vector<Input> scenes = job.inputs_of({"gltf"});
    return std::any_of(scenes.begin(), scenes.end(), [&](const Input& input) {
        const scene::Scene scene = scene::read_gltf(input, job.files);
        return std::any_of(scene.nodes.begin(), scene.nodes.end(), has_notes);
    });
}

const Entry* base_entry(const Job& job, Library& base, const std::string& name) {
    const bool is_single = job.base && job.base->format != level_format && !base.given().empty() && !takes_many(job);
    return is_single && name.starts_with(base.given().front().tag()) ? &base.given().front() : base.find(name);
}

Asset start_move(Job& job, const Input& input, Library& sources, const std::string& name, const Entry* base) {
    Asset asset{name, base != nullptr ? base->open().file : InstanceFile{.instances = {new_instance("TRAM", name)}}};
    Instance& tram = asset.subject();
    tram.name = job.options.has(option::as) ? name : tram.name;
    if (const std::optional<std::string> like = job.options.get(option::like);
        like && (base == nullptr || !takes_many(job))) {
        const Asset model = sources.open_file_or_name(*like, "TRAM");
        for (const std::string_view key : like_fields) {
            set_fields(tram, Json{{std::string(key), get_field(model.subject(), key)}});
        }
    } else if (base == nullptr) {
        job.report.findings.push_back(rules::no_type.in(
            {input.path(), name}, "it is new and has no type or states, so the game would never pick it"));
    }
    return asset;
}

std::vector<Asset> import_scene(Job& job, const Input& input, Library& base) {
    return SceneImport(job, input, base).run();
}

} // namespace troupe::oni::verbs

#include "oni/motion/retarget.hpp"

#include "oni/level/instances_json.hpp"
#include "oni/level/names.hpp"
#include "oni/templates/fields_json.hpp"
#include "oni/verbs/choices.hpp"
#include "oni/verbs/import.hpp"
#include "oni/verbs/outputs.hpp"
#include "oni/verbs/verbs.hpp"
#include "scene/gltf/container.hpp"
#include "scene/retarget/bvh.hpp"

namespace troupe::oni::verbs {
namespace {

std::string move_name(const Input& input, const scene::Clip& clip) {
    const std::string own = clip.name.substr(clip.name.find_last_of('|') + 1);
    std::string name = own.empty() || own == "mixamo.com" ? name_from_path(input.path()) : own;
    std::replace(name.begin(), name.end(), ' ', '_');
    return with_tag("TRAM", name);
}

std::vector<const scene::Clip*> chosen_clips(const Job& job, const Input& input, const scene::Scene& scene) {
    std::vector<const scene::Clip*> clips;
    for (const std::string& name : job.options.all(option::select)) {
        clips.push_back(&select_named(scene.clips, name, "clip"));
    }
    if (scene.clips.empty()) {
        fail("it has no animation");
    }
    const bool is_single = !takes_many(job) || job.options.has(option::as);
    for (const scene::Clip& clip : job.options.has(option::select) ? std::span<const scene::Clip>() : scene.clips) {
        if (!is_single || scene.clips.size() == 1 ||
            equal_ignoring_case(move_name(input, clip), output_name(job, "TRAM", ""))) {
            clips.push_back(&clip);
        }
    }
    if (is_single && clips.size() != 1) {
        fail_usage(
            "the output is for one animation. Pick one with --select, or write them all to a folder. The clips are: {}",
            printable(joined(names_in(scene.clips), ", ")));
    }
    return clips;
}

/// Matches the bones, and shows the match.
scene::Roles match_bones(Job& job, const Input& input, const scene::Scene& scene, const scene::Clip& clip) {
    scene::Roles given = input.format == "bvh"
                             ? scene::Roles()
                             : scene::vrm_roles(scene::open_gltf(input, job.files).json, scene.nodes.size());
    const bool is_vrm = given[scene::role::hips].has_value();
    const std::optional<std::string> map = job.options.get(option::bones);
    const scene::Roles mapped = map ? read_bone_map(job.files.open(*map), scene) : scene::Roles();
    std::transform(mapped.begin(), mapped.end(), given.begin(), given.begin(),
                   [](scene::Link own, scene::Link other) { return own ? own : other; });

    const scene::Humanoid match = scene::match_humanoid(scene, clip, given);
    require_match(match);
    const std::string found_by = is_vrm ? "the file's VRM roles" : match.matched_by;
    const std::string means = !map                                   ? found_by
                              : scene::missing_roles(mapped).empty() ? *map
                                                                     : fmt::format("{} and {}", *map, found_by);
    job.report.text += fmt::format("{}: bones matched by {}\n{}", printable(input.path()), printable(means),
                                   format_bone_map(scene, match.nodes));
    job.report.json["matched_by"] = means;
    for (std::size_t bone = 0; bone < match.nodes.size(); ++bone) {
        const scene::Link node = match.nodes.at(bone);
        job.report.json["bones"][bone_name(bone)] = node ? Json(scene.nodes[*node].name) : Json();
    }
    return match.nodes;
}

void retarget_file(Job& job, const Input& input, const Body& body, Library& base, Library& models,
                   std::vector<Asset>& assets) {
    const Options& options = job.options;
    const RetargetSettings settings{options.get(option::start), options.get(option::end), options.has(option::in_place),
                                    options.value(option::turn), options.value(option::tolerance)};
    const scene::Scene scene = input.format == "bvh" ? scene::read_bvh(input) : scene::read_gltf(input, job.files);
    job.add_findings(scene.findings, input.path());
    const std::vector<const scene::Clip*> clips = chosen_clips(job, input, scene);
    const scene::Roles nodes = match_bones(job, input, scene, *clips.front());
    for (const scene::Clip* clip : clips) {
        const std::string name = output_name(job, "TRAM", move_name(input, *clip));
        if (std::any_of(assets.begin(), assets.end(),
                        [&](const Asset& other) { return other.name == name || !takes_many(job); })) {
            fail_usage("two clips would become {}. Convert them one at a time, each with a name of its own",
                       printable(name));
        }
        Asset& asset = assets.emplace_back(
            start_move(job, input, models, name, options.has(option::base) ? base_entry(job, base, name) : nullptr));
        Instance& tram = asset.subject();
        job.add_findings(
            within(printable(name), [&] { return oni::retarget(tram, body, scene, *clip, nodes, settings); }),
            input.path(), clip->name);
        const std::int64_t frames = integer_of(tram, "frames");
        const std::size_t steps = get_field(tram, "footsteps").size();
        job.report.text +=
            fmt::format("{}: {}, {}\n", printable(name), counted(static_cast<std::uint64_t>(frames), "frame"),
                        counted(steps, "footstep"));
        job.report.json["animations"].push_back({{"name", name}, {"frames", frames}, {"footsteps", steps}});
    }
}

} // namespace

void retarget_clips(Job& job) {
    Library base = base_library(job);
    const NamedBody named(job, base, job.options.value(option::retarget));
    const Body body = load_body(named.library, named.entry);
    std::vector<Asset> assets;
    for (const Input& input : job.inputs_of({"gltf", "bvh"})) {
        within(input.path(),
               [&] { retarget_file(job, input, body, base, base.given().empty() ? named.library : base, assets); });
    }
    write_assets(job, std::move(assets), base);
}

} // namespace troupe::oni::verbs

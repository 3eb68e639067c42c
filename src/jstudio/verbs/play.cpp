#include "jstudio/player/performance.hpp"
#include "jstudio/stb/pointers.hpp"
#include "jstudio/verbs/stage/staged_scene.hpp"
#include "jstudio/verbs/verbs.hpp"

#include <set>

namespace troupe::jstudio::verbs {
namespace {

/// `--select` names either the scene in an archive, or objects of the scene.
void keep_selected(Take& take, const Job& job, const OpenScene& scene) {
    const auto object_of = [](const Channel& channel) { return channel.name.substr(0, channel.name.rfind('/')); };
    const std::vector<std::string> names = object_names(scene.stb);
    std::set<std::string> objects(names.begin(), names.end());
    objects.erase("");
    for (const Channel& channel : take.channels) {
        objects.insert(object_of(channel));
    }
    std::set<std::string> kept;
    for (const std::string& name : job.options.all(option::select)) {
        if (objects.contains(name)) {
            kept.insert(name);
        } else if (scene.member.empty() || !(name.ends_with(".stb") || parse_id(name))) {
            fail("{}", no_such("object", name, std::vector(objects.begin(), objects.end())));
        }
    }
    if (!kept.empty()) {
        std::erase_if(take.channels, [&](const Channel& channel) { return !kept.contains(object_of(channel)); });
        std::erase_if(take.cues, [&](const Cue& cue) { return !kept.contains(cue.target); });
    }
}

} // namespace

Take play(Job& job) {
    const std::vector<Input> inputs = job.inputs_of({"stb", "bmg", "rarc", "yaz0"});
    if (inputs.size() != 1) {
        fail_usage("play takes one cutscene, but has {}. Text goes after --messages", inputs.size());
    }
    const Input& input = inputs.front();
    const Settings settings(job);
    const OpenScene scene = open_scene(job, input);
    Setting setting = settings.of(input, scene);
    return within(input.path(), [&] {
        std::optional<pikmin2::GameFolder> game;
        std::optional<Package> package;
        std::optional<StagedScene> staged;
        if (const std::optional<std::string> path = job.options.get(option::stage)) {
            setting.hold = setting.hold.value_or(usual_hold);
            staged.emplace(job, game.emplace(job.files, *path), input.path(), package.emplace(package_of(input)),
                           scene.stb, setting);
            setting = staged->setting();
            job.add_findings(staged->staging().findings, input.path(), scene.member);
        }
        // A crowd's values may be too many to keep, so only those of the selected objects are.
        const std::vector<std::string> names = object_names(scene.stb);
        const std::vector<std::string> selected = job.options.all(option::select);
        const auto is_selected = [&](const std::string& name) {
            return std::count(selected.begin(), selected.end(), name) > 0;
        };
        const bool keeps_all = std::none_of(names.begin(), names.end(), is_selected);
        Playback playback = jstudio::play(scene.stb, setting,
                                          [&](std::size_t block) { return keeps_all || is_selected(names[block]); });
        job.add_findings(std::move(playback.findings), input.path(), scene.member);
        if (staged) {
            staged->add_channels(playback.take);
        }
        keep_selected(playback.take, job, scene);
        return std::move(playback.take);
    });
}

} // namespace troupe::jstudio::verbs

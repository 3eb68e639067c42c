#include "jstudio/documents.hpp"
#include "jstudio/player/origin.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/stb/properties.hpp"
#include "jstudio/verbs/inputs.hpp"
#include "jstudio/verbs/verbs.hpp"

namespace troupe::jstudio::verbs {
namespace {

void check_scene(Job& job, const Input& input, const OpenScene& scene, const Settings& settings) {
    const Setting setting = settings.of(input, scene);
    Findings findings = jstudio::check(scene.stb, setting);
    const auto is_demo = [](const Resource& resource) { return resource.name == "demo.stb"; };
    if (game_of(scene.stb, setting) == Game::pikmin2 && !scene.member.empty() &&
        std::none_of(scene.resources->begin(), scene.resources->end(), is_demo)) {
        findings.push_back(rules::scene_name.at("", "Pikmin 2 looks for demo.stb, which the archive lacks"));
    }
    job.add_findings(std::move(findings), input.path(), scene.member);
}

void check_package(Job& job, const Input& input, const Settings& settings) {
    const Package package = open_package(input);
    if (package.rarc) {
        job.add_findings(jstudio::check(*package.rarc), input.path());
    }
    for (const Package::Part& part : chosen_parts(job, package)) {
        job.check_file(input, [&] {
            if (part.format == "stb") {
                check_scene(job, input, open_scene(package, part), settings);
            } else {
                job.add_findings(jstudio::check(with_part(package, part, read_bmg)), input.path(), part.name);
            }
        });
    }
}

void check_listing(Job& job, const Input& input, const Settings& settings) {
    const Json json = read_json(input);
    const JsonView files = JsonView(json)["files"];
    Setting setting = settings.plain();
    setting.resources = resources_in(files);
    for (const JsonView file : files.items()) {
        if (const std::optional<JsonView> document = file.find("document")) {
            Findings findings = is_scene(*document) ? jstudio::check(stb_from_json(*document, setting), setting)
                                                    : jstudio::check(bmg_from_json(*document));
            const std::string pointer = findings.empty() ? "" : document->pointer();
            for (Finding& finding : findings) {
                finding.place.pointer.insert(0, pointer);
            }
            job.add_findings(std::move(findings), input.path());
        }
    }
}

} // namespace

void check(Job& job) {
    const Settings settings(job);
    job.check_each(job.inputs_of({"stb", "bmg", "rarc", "yaz0", "demos"}), [&](const Input& input) {
        if (input.format == "demos") {
            static_cast<void>(read_demos(input));
        } else if (!input.is_json) {
            check_package(job, input, settings);
        } else if (input.format == "stb") {
            check_scene(job, input, open_scene(job, input), settings);
        } else if (input.format == "bmg") {
            job.add_findings(jstudio::check(open_text(input)), input.path());
        } else {
            check_listing(job, input, settings);
        }
    });
}

} // namespace troupe::jstudio::verbs

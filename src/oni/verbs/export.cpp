#include "core/paths.hpp"
#include "oni/body/body.hpp"
#include "oni/level/names.hpp"
#include "oni/motion/throws.hpp"
#include "oni/rules.hpp"
#include "oni/templates/fields.hpp"
#include "oni/texture/texture.hpp"
#include "oni/verbs/choices.hpp"
#include "oni/verbs/outputs.hpp"
#include "oni/verbs/verbs.hpp"
#include "scene/gltf/gltf.hpp"

namespace troupe::oni::verbs {
namespace {

/// The links that a character is drawn and moved by, and that lead nowhere.
void warn_of_dangling(Job& job, const Character& character, const Library& library) {
    std::set<std::size_t> dangling;
    for (const Instance& instance : character.file.instances) {
        const bool is_used = instance.tag != "TRAM" && instance.tag != "TXMP";
        for (const LinkSite& site : is_used ? links_of(instance) : std::vector<LinkSite>()) {
            const std::optional<std::size_t> index = index_of(site.link, character.file.instances.size());
            const bool is_wanted = instance.tag == "ONCC" ? site.target == "TRMA" || site.target == "TRAC"
                                                          : site.target == "TXMP" || site.target.starts_with("TRA");
            const bool is_unasked = site.target == "TRAC" && job.options.has(option::no_animations);
            if (index && is_wanted && !is_unasked && character.file.instances[*index].is_placeholder() &&
                dangling.insert(*index).second) {
                const std::string& name = character.file.instances[*index].name;
                const auto reason = library.unreadable.find(name);
                job.report.findings.push_back(rules::dangling_link.in(
                    {job.request.inputs.front(), instance.name}, "{} is left out: {}", printable(name),
                    reason == library.unreadable.end() ? "it wasn't found" : reason->second));
            }
        }
    }
}

scene::Scene scene_of(Job& job, const Character& character, const Library& library) {
    warn_of_dangling(job, character, library);
    Findings findings;
    scene::Scene scene = to_scene(character, findings);
    job.add_findings(std::move(findings), job.request.inputs.front());
    job.report.text +=
        fmt::format("{}: {}, {}, {}, {}\n", printable(character.name), counted(character.body.bones.size(), "bone"),
                    counted(triangle_count(character.body), "triangle"), counted(scene.images.size(), "texture"),
                    counted(scene.clips.size(), "animation"));
    return scene;
}

void write_scene(Job& job, const scene::Scene& scene) {
    job.write(scene::write_gltf(scene, scene::container_for(job.target).value()));
    job.report.json.update(
        {{"name", scene.name}, {"textures", scene.images.size()}, {"animations", scene.clips.size()}});
}

std::size_t chosen_lod(const Job& job) {
    return job.options.get(option::lod).value_or(levels_of_detail - 1);
}

} // namespace

void export_gltf(Job& job) {
    if (job.options.has(option::offset)) {
        fail_usage("--offset changes a body's own file; write that first, and then export it");
    }
    Library library(job, job.inputs);
    const bool has_animations = !job.options.has(option::no_animations);
    write_scene(job,
                scene_of(job, load_character(library, library.selected(), chosen_lod(job), has_animations), library));
}

void export_throw(Job& job) {
    Library library(job, job.inputs);
    const std::vector<const Entry*> selected = library.selected();
    const Entry& thrower = choose_body(library, selected);
    const Entry& source = choose_animation(library, selected, true);
    const Asset move = source.open();
    const Entry& target = choose_target(library, thrower, move);
    const auto side = [&](Library& from, const Entry& body, const Entry& animation) {
        return scene_of(job, load_character(from, std::array{&body, &animation}, chosen_lod(job), true), from);
    };
    scene::Scene scene = side(library, thrower, source);
    const std::string text = job.options.value(option::victim);
    const std::optional<NamedBody> other =
        text.empty() ? std::nullopt : std::make_optional<NamedBody>(job, library, text);
    add_victim(scene, other ? side(other->library, other->entry, target) : side(library, thrower, target),
               throw_of(move.subject()).value());
    write_scene(job, scene);
}

void export_pictures(Job& job) {
    Library library(job, job.inputs);
    std::vector<const Entry*> entries = chosen_entries(job, library);
    std::erase_if(entries, [](const Entry* entry) { return entry->tag() != "TXMP"; });
    if (entries.empty()) {
        fail_usage("only a texture, a TXMP, can become a .png");
    }
    const bool is_folder = takes_many(job) || (extension_of(job.request.output).empty() && entries.size() > 1);
    if (entries.size() > 1 && !is_folder) {
        fail_usage("there are {} textures; pick one with --select, or write all with --to png -o FOLDER/",
                   entries.size());
    }
    const std::size_t level = job.options.value(option::mipmap);
    std::vector<std::string> names(entries.size());
    std::transform(entries.begin(), entries.end(), names.begin(), [](const Entry* entry) { return entry->name; });
    const std::vector<std::string> stems = escape_names(names);
    UniquePaths unique;
    auto stem = stems.begin();
    for (const Entry* entry : entries) {
        const std::string name = unique.claim(safe_file_name(*stem++ + ".png"));
        job.write(is_folder ? join_path(job.request.output, name) : job.request.output,
                  within(entry->path, [&] { return image::write_png(read_texture(entry->open().subject(), level)); }));
    }
}

} // namespace troupe::oni::verbs

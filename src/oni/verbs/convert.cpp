#include "core/paths.hpp"
#include "image/image.hpp"
#include "oni/body/body.hpp"
#include "oni/body/character.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/linking.hpp"
#include "oni/motion/derived.hpp"
#include "oni/templates/fields.hpp"
#include "oni/verbs/import.hpp"
#include "oni/verbs/offsets.hpp"
#include "oni/verbs/outputs.hpp"
#include "oni/verbs/verbs.hpp"
#include "scene/gltf/gltf.hpp"

namespace troupe::oni::verbs {
namespace {

/// A level's whole JSON form is about twelve times its size. Past this, JSON is only a listing.
constexpr std::uint64_t largest_level_as_json = 4U << 20U;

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
                job.warn("oni.dangling-link", {job.request.inputs.front(), instance.name},
                         fmt::format("{} is left out: {}", printable(name),
                                     reason == library.unreadable.end() ? "it wasn't found" : reason->second),
                         "Give the file or the level that has it as one more input.");
            }
        }
    }
}

/// What `--select` names or, without it, everything that was given. Of two with one name, the first counts.
std::vector<const Entry*> chosen_entries(Job& job, Library& library) {
    std::vector<const Entry*> entries = library.selected();
    if (!entries.empty()) {
        return entries;
    }
    for (const Entry& entry : library.given()) {
        if (const Entry* first = library.find(entry.name); first == &entry) {
            entries.push_back(&entry);
        } else {
            job.warn("oni.shadowed-name", {entry.path},
                     fmt::format("{} is left out, because {} has that name too", printable(entry.name),
                                 printable(first->path)),
                     "Give only the one that you want, or give it first.");
        }
    }
    return entries;
}

/// For `git diff`: every instance with a checksum of its contents.
Json level_listing(const Archive& level) {
    Json json = new_document(level_format);
    json["layout"] = std::string(name_of(layouts, level.layout));
    Json listing = Json::array();
    for (std::size_t i = 0; i < level.descriptors.size(); ++i) {
        Json entry{{"tag", level.descriptors[i].head.tag}, {"name", level.descriptors[i].head.name}};
        try {
            const Instance instance = level.load(i);
            std::uint32_t sum = checksum(instance.data);
            for (const auto& part : instance.parts) {
                sum = checksum(part.second, sum);
            }
            entry.update({{"bytes", stored_size(instance)}, {"checksum", format_id(sum)}});
        } catch (const Error& error) {
            entry["error"] = error.what();
        }
        listing.push_back(std::move(entry));
    }
    json["listing"] = std::move(listing);
    return json;
}

std::vector<Input> base_inputs(const Job& job) {
    std::vector<Input> inputs;
    if (job.base) {
        inputs.push_back(*job.base);
    } else if (const std::optional<std::string> folder = job.options.get(option::base)) {
        for (const std::string& path : job.files.list(*folder, true)) {
            if (const std::string type = extension_of(path);
                type == "oni" || type == "dat" || type == "xml" || type == "json") {
                inputs.push_back(job.open(path));
                inputs.back().in_folder = path;
            }
        }
    }
    return inputs;
}

Asset import_picture(const Job& job, const Input& input, Library& base) {
    const std::string stem = name_from_path(input.path());
    const std::string name = output_name(job, "TXMP", stem.starts_with("TXMP") ? stem : "TXMP" + stem);
    return within(input.path(), [&] {
        return import_texture(job, name, image::read_image(input.read()), base_entry(job, base, name));
    });
}

void apply_measure_option(const Job& job, std::span<Asset> assets, Library& library) {
    const std::optional<std::string> given = job.options.get(option::measure);
    if (!given) {
        return;
    }
    const Body body = within(*given, [&] { return read_body(library.open_file_or_name(*given, "TRBS").file); });
    for (Asset& asset : assets) {
        if (asset.subject().tag == "TRAM") {
            within(printable(asset.name), [&] { recompute_derived(asset.subject(), body); });
        }
    }
}

} // namespace

bool is_whole_level(const Job& job) {
    const Options& options = job.options;
    return job.inputs.size() == 1 && !options.has(option::select) && !options.has(option::trac) &&
           !options.has(option::measure) && !options.has(option::offset) && (job.target == "dat" || !takes_many(job));
}

void export_gltf(Job& job) {
    if (job.options.has(option::offset)) {
        fail_usage("--offset changes a body's own file; write that first, and then export it");
    }
    Library library(job, job.inputs);
    const std::size_t lod = job.options.get(option::lod).value_or(levels_of_detail - 1);
    const Character character =
        load_character(library, library.selected(), lod, !job.options.has(option::no_animations));
    warn_of_dangling(job, character, library);
    Findings findings;
    const scene::Scene scene = to_scene(character, findings);
    job.add_findings(std::move(findings), job.request.inputs.front());
    job.write(scene::write_gltf(scene, scene::container_for(job.target).value()));
    job.report.text +=
        fmt::format("{}: {}, {}, {}, {}\n", printable(character.name), counted(character.body.bones.size(), "bone"),
                    counted(triangle_count(character.body), "triangle"), counted(scene.images.size(), "texture"),
                    counted(scene.clips.size(), "animation"));
    job.report.json.update(
        {{"name", character.name}, {"textures", scene.images.size()}, {"animations", scene.clips.size()}});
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
    UniquePaths unique;
    for (const Entry* entry : entries) {
        const std::string name = unique.claim(safe_file_name(escape_name(entry->name) + ".png"));
        job.write(is_folder ? join_path(job.request.output, name) : job.request.output,
                  within(entry->path, [&] { return image::write_png(read_texture(entry->open().subject(), level)); }));
    }
}

void convert_level(Job& job) {
    const Input& input = job.inputs.front();
    if (job.target == "json" && !input.is_json) {
        // Git hands over a copy of the .dat alone.
        const Archive level(input, job.files);
        if (level.total_size() > largest_level_as_json || level.total_size() == input.size()) {
            job.write(write_json(level_listing(level)));
            if (job.request.output != "-") {
                job.warn("level.only-listed", {input.path()},
                         "its JSON is only a listing, because it is large or its .raw isn't beside it",
                         "Use --select for one instance, or --to json -o FOLDER/ for all, to edit them.");
            }
            return;
        }
    }
    InstanceFile level = read_document(input, job.files);
    if (job.target == "dat") {
        level.layout = job.options.get(option::layout).value_or(level.layout);
        level.level_id = level_id_of(job.request.output).value_or(level.level_id);
    }
    within(input.path(), [&] { write_document(job, job.request.output, level); });
}

void convert_assets(Job& job) {
    Library library(job, job.inputs);
    // Oni files beside a glTF input serve it as a base too.
    std::vector<Input> sources = base_inputs(job);
    sources.insert(sources.end(), job.inputs.begin(), job.inputs.end());
    Library base(job, sources, Collada::without_motion);

    std::vector<Asset> assets;
    std::size_t subjects = 0;
    for (const Input& input : job.inputs) {
        const bool is_wanted = input.in_folder.empty() || name_of_file(input.path()).starts_with("TXMP");
        if (is_wanted && input.format == "gltf") {
            const std::vector<Asset> imported = within(input.path(), [&] { return import_gltf(job, input, base); });
            assets.insert(assets.end(), imported.begin(), imported.end());
            ++subjects;
        } else if (is_wanted && input.format == "png") {
            assets.push_back(import_picture(job, input, base));
            ++subjects;
        }
    }
    const bool has_imports = subjects > 0;
    if (!has_imports || (takes_many(job) && !job.options.has(option::select))) {
        std::set<std::string> imported;
        for (const Asset& asset : assets) {
            imported.insert(asset.name);
        }
        for (const Entry* entry : chosen_entries(job, library)) {
            if (!imported.contains(entry->name)) {
                assets.push_back(entry->open());
                ++subjects;
            }
        }
    }
    if (subjects == 0) {
        fail("{}: there is nothing of Oni's to convert", job.request.inputs.front());
    }
    if (subjects > 1 && (!takes_many(job) || job.options.has(option::as))) {
        fail_usage("there are {} instances, but the output is for one; pick it with --select, or write to a folder or "
                   "to a plug-in such as level0_mymod.dat",
                   subjects);
    }
    if (!has_imports && job.options.has(option::as)) {
        assets[0].name = output_name(job, assets[0].subject().tag, "");
        assets[0].file = assets[0].renamed();
    }
    apply_offset_options(job, assets);
    apply_measure_option(job, assets, base);
    write_assets(job, std::move(assets), base);
}

} // namespace troupe::oni::verbs

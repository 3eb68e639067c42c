#include "core/paths.hpp"
#include "image/tga.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/names.hpp"
#include "oni/motion/derived.hpp"
#include "oni/rules.hpp"
#include "oni/source/xml_sources.hpp"
#include "oni/verbs/choices.hpp"
#include "oni/verbs/import.hpp"
#include "oni/verbs/offsets.hpp"
#include "oni/verbs/outputs.hpp"
#include "oni/verbs/verbs.hpp"

namespace troupe::oni::verbs {
namespace {

bool is_picture(const Input& input) {
    return input.format == "png" || input.format == "tga";
}

bool is_source(const Input& input) {
    return is_picture(input) || input.format == "gltf" || input.format == collada_format;
}

/// In a folder, only its name says that a source is meant to become an instance.
bool is_wanted_source(const Input& input) {
    const std::string name = name_of_file(input.path());
    return is_source(input) &&
           (input.in_folder.empty() ||
            (is_picture(input) ? name.starts_with("TXMP") : is_body_name(name) || name.starts_with("TRAM")));
}

/// The sources that the XML among the inputs brings in by itself.
std::set<std::string> referenced_sources(const Job& job) {
    std::set<std::string> paths;
    if (std::any_of(job.inputs.begin(), job.inputs.end(), is_source)) {
        for (const Input& xml : job.inputs_of({xml_format})) {
            for (std::string& path : within(xml.path(), [&] { return xml_references(xml, job.files); })) {
                paths.insert(std::move(path));
            }
        }
    }
    return paths;
}

std::vector<Asset> import_source(Job& job, const Input& input, Library& base) {
    const std::string stem = name_from_path(input.path());
    if (is_picture(input)) {
        const std::string name = output_name(job, "TXMP", with_tag("TXMP", stem));
        return {import_texture(job, name, image::read_picture(input), base_entry(job, base, name))};
    }
    // As in OniSplit, a body among a mod's sources leaves its textures to the TRMA there.
    if (input.format == collada_format && !input.in_folder.empty() && is_body_name(stem)) {
        Findings findings;
        Asset body{stem, read_collada_body(input, stem, findings)};
        job.add_findings(std::move(findings), input.path());
        return {std::move(body)};
    }
    return import_scene(job, input, base);
}

/// Returns how many sources were used. Of two assets with one name, the first stays.
std::size_t import_sources(Job& job, Library& base, std::vector<Asset>& assets) {
    const std::set<std::string> referenced = referenced_sources(job);
    std::set<std::string> names;
    std::size_t used = 0;
    for (const Input& input : job.inputs) {
        const bool is_in_folder = !input.in_folder.empty();
        if (!is_source(input) || referenced.contains(input.path()) ||
            (is_in_folder && job.options.has(option::select))) {
            continue;
        }
        if (!is_wanted_source(input)) {
            job.report.findings.push_back(rules::unused_file.in(
                {input.path()}, "it is left out, because its name doesn't say what it is, and no XML file names it"));
            continue;
        }
        ++used;
        for (Asset& asset : within(input.path(), [&] { return import_source(job, input, base); })) {
            if (names.insert(asset.name).second) {
                assets.push_back(std::move(asset));
            } else {
                job.report.findings.push_back(rules::shadowed_name.in(
                    {input.path()}, "its {} is left out, because an earlier file has that name too",
                    printable(asset.name)));
            }
        }
    }
    return used;
}

/// Adds the instances that weren't imported anew, and returns how many.
std::size_t add_instances(Job& job, std::vector<Asset>& assets) {
    std::vector<Input> documents = job.inputs;
    std::erase_if(documents, [&](const Input& input) {
        return is_source(input) && (input.in_folder.empty() || !job.options.has(option::select));
    });
    Library library(job, documents);
    std::set<std::string> imported;
    for (const Asset& asset : assets) {
        imported.insert(asset.name);
    }
    const std::size_t before = assets.size();
    for (const Entry* entry : chosen_entries(job, library)) {
        try {
            if (!imported.contains(entry->name)) {
                assets.push_back(entry->open());
            }
        } catch (const ForeignXml& error) {
            job.report.findings.push_back(rules::foreign_xml.in({entry->path}, "it is left out: {}",
                                                                cause_in(error.what(), job.open(entry->path))));
        }
    }
    return assets.size() - before;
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

bool has_sources(const Job& job) {
    return std::any_of(job.inputs.begin(), job.inputs.end(), is_wanted_source);
}

void convert_assets(Job& job) {
    Library base = base_library(job);
    std::vector<Asset> assets;
    const std::size_t imports = import_sources(job, base, assets);
    const bool takes_instances = imports == 0 || (takes_many(job) && !job.options.has(option::select));
    const std::size_t subjects = imports + (takes_instances ? add_instances(job, assets) : 0);
    if (subjects == 0) {
        fail("{}: there is nothing here that troupe can make into an Oni file", job.request.inputs.front());
    }
    if (subjects > 1 && (!takes_many(job) || job.options.has(option::as))) {
        fail_usage("there are {} instances, but the output is for one; pick it with --select, or write to a folder or "
                   "to a plug-in such as {}",
                   subjects, plug_in_example);
    }
    if (imports == 0 && job.options.has(option::as)) {
        assets[0].name = output_name(job, assets[0].subject().tag, "");
        assets[0].file = assets[0].renamed();
    }
    apply_offset_options(job, assets);
    apply_measure_option(job, assets, base);
    write_assets(job, std::move(assets), base);
}

} // namespace troupe::oni::verbs

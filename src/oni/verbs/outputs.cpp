#include "oni/verbs/outputs.hpp"

#include "core/paths.hpp"
#include "oni/level/container.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/linking.hpp"
#include "oni/templates/fields_json.hpp"

namespace troupe::oni::verbs {
namespace {

bool is_folder_output(const Job& job) {
    return job.target.empty() || job.writes_folder();
}

/// What `check` would say of an output is said at once, as warnings.
void warn_of_faults(Job& job, const Asset& asset, const std::string& path) {
    job.warn_of(oni::check(asset.file), path, job.target == "dat" ? asset.name : "");
}

void write_plug_in(Job& job, std::span<const Asset> assets) {
    std::vector<InstanceFile> files;
    for (const Asset& asset : assets) {
        files.push_back(asset.renamed());
        warn_of_faults(job, asset, job.request.output);
    }
    const Layout layout = job.options.get(option::layout).value_or(Layout::pc);
    write_document(job, job.request.output, pack_level(files, job.request.output, layout));
    job.report.text += fmt::format("Packed {} in the {} layout.\n", counted(files.size(), "named instance"),
                                   layout == Layout::pc ? "PC" : "Mac");
}

/// Writes a file that `-o` doesn't name. That never replaces one that it was made from.
void write_beside(Job& job, const Asset& asset, const std::string& path, Library& sources) {
    if (const std::optional<File> existing = job.files.find(path)) {
        if (existing->read() ==
            (job.target == "json" ? write_json(to_json(asset.file)) : write_instances(asset.file)[main_file])) {
            return;
        }
        const Entry* source = sources.find(asset.name);
        if (job.options.get(option::trac) == path || (source != nullptr && source->path == path)) {
            fail_usage("{} would be replaced too, although -o doesn't name it; write to another folder", path);
        }
    }
    write_document(job, path, asset.file);
}

void apply_trac_option(Job& job, std::vector<Asset>& assets, Library& sources) {
    const std::optional<std::string> given = job.options.get(option::trac);
    if (!given) {
        return;
    }
    std::vector<std::string> animations;
    for (const Asset& asset : assets) {
        if (asset.subject().tag == "TRAM") {
            animations.push_back(asset.name);
        }
    }
    Asset trac = sources.open_file_or_name(*given, "TRAC");
    const std::size_t added = add_to_collection(job, trac, animations);
    job.report.text += fmt::format("Added {} to {}.\n", counted(added, "animation"), printable(trac.name));
    std::erase_if(assets, [&](const Asset& asset) { return asset.name == trac.name; });
    assets.push_back(std::move(trac));
}

} // namespace

bool takes_many(const Job& job) {
    return job.target == "dat" || is_folder_output(job);
}

std::string output_name(const Job& job, std::string_view tag, const std::string& fallback) {
    if (const std::optional<std::string> given = job.options.get(option::as)) {
        return given->starts_with(tag) ? *given : std::string(tag) + *given;
    }
    std::string name = name_from_path(job.request.output);
    return !takes_many(job) && name.starts_with(tag) ? name : fallback;
}

void write_document(Job& job, const std::string& path, const InstanceFile& file) {
    if (job.target == "json") {
        job.write(path, write_json(to_json(file)));
        return;
    }
    FileSet bytes = write_instances(file);
    if (file.container == Container::level && path == "-") {
        fail_usage("a level is several files, so it can't go to standard output");
    }
    job.write(path, std::move(bytes[main_file]));
    for (const auto& [slot, extension] : {std::pair(raw_file, "raw"), std::pair(sep_file, "sep")}) {
        if (!bytes.at(slot).empty()) {
            job.write(with_extension(path, extension), std::move(bytes.at(slot)));
        }
    }
}

void write_assets(Job& job, std::vector<Asset> assets, Library& sources) {
    apply_trac_option(job, assets, sources);
    if (job.target == "dat") {
        // Under another level's name, the output is a plug-in for its base rather than a copy of it.
        const std::optional<std::uint32_t> id = level_id_of(job.request.output);
        const bool is_copy =
            job.base && job.base->format == level_format && (!id || id == level_id_of(job.base->path()));
        return is_copy ? write_level_with(job, *job.base, assets) : write_plug_in(job, assets);
    }
    const bool is_folder = is_folder_output(job);
    const std::string folder = is_folder ? job.request.output : folder_of(job.request.output);
    UniquePaths unique;
    for (const Asset& asset : assets) {
        const bool is_named = !is_folder && &asset == assets.data();
        const std::string name = safe_file_name(escape_name(asset.name) + (job.target == "json" ? ".json" : ".oni"));
        const std::string path = is_named ? job.request.output : join_path(folder, unique.claim(name));
        if (job.target != "json") {
            warn_of_faults(job, asset, path);
        }
        if (is_folder || is_named) {
            within(printable(asset.name), [&] { write_document(job, path, asset.file); });
        } else if (job.request.output != "-") {
            write_beside(job, asset, path, sources);
        }
    }
}

void write_level_with(Job& job, const Input& level, std::span<const Asset> assets) {
    const InstanceFile old = read_document(level, job.files);
    std::vector<InstanceFile> files;
    for (const Asset& asset : assets) {
        files.push_back(asset.renamed());
        warn_of_faults(job, asset, job.request.output);
    }
    InstanceFile result = within(level.path(), [&] { return level_with(old, files); });
    result.layout = job.options.get(option::layout).value_or(old.layout);
    result.level_id = level_id_of(job.request.output).value_or(old.level_id);
    within(level.path(), [&] { write_document(job, job.request.output, result); });
}

std::size_t add_to_collection(const Job& job, Asset& trac, std::span<const std::string> animations) {
    const std::int64_t weight = job.options.value(option::weight);
    Json entries = get_field(trac.subject(), "animations");
    const std::size_t before = entries.size();
    for (const std::string& name : animations) {
        const std::uint32_t link = link_to(trac.file, name);
        if (std::none_of(entries.begin(), entries.end(),
                         [&](const Json& entry) { return entry["animation"] == link; })) {
            entries.push_back({{"animation", link}, {"weight", weight}});
        }
    }
    set_fields(trac.subject(), Json{{"animations", entries}});
    return entries.size() - before;
}

} // namespace troupe::oni::verbs

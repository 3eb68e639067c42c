#include "oni/verbs/outputs.hpp"

#include "core/paths.hpp"
#include "oni/level/container.hpp"
#include "oni/level/instances_json.hpp"
#include "oni/level/linking.hpp"
#include "oni/rules.hpp"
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

/// The names of the instances in the plug-in that `-o` is about to replace.
std::map<std::string, std::function<InstanceFile()>> earlier_members(const Job& job) {
    std::map<std::string, std::function<InstanceFile()>> members;
    try {
        if (const std::optional<File> old = job.files.find(job.request.output)) {
            const auto level = std::make_shared<const Archive>(*old, job.files);
            for (std::size_t i = 0; i < level->descriptors.size(); ++i) {
                if (const Instance& head = level->descriptors[i].head; head.is_named() && !head.is_placeholder()) {
                    members[head.name] = [level, i] { return unpack(*level, i); };
                }
            }
        }
    } catch (const Error&) {
        members.clear(); // It is no level, and only its backup can keep it.
    }
    return members;
}

void warn_of_name(Job& job) {
    const std::string& path = job.request.output;
    if (job.target != "json" && level_id_of(path)) {
        job.warn_of(check_level_name(path, files_beside(path, job.files)), path);
    }
}

void write_plug_in(Job& job, std::span<const Asset> assets) {
    auto earlier = earlier_members(job);
    if (job.options.has(option::trac) && !earlier.empty()) {
        write_level_with(job, job.open(job.request.output), assets);
        return;
    }
    std::vector<InstanceFile> files;
    Layout layout = Layout::pc;
    for (const Asset& asset : assets) {
        files.push_back(asset.renamed());
        warn_of_faults(job, asset, job.request.output);
        earlier.erase(asset.name);
        layout = asset.subject().tag == "SNDD" ? asset.file.layout : layout;
    }
    layout = job.options.get(option::layout).value_or(layout);
    write_document(job, job.request.output, pack_level(files, job.request.output, layout));
    warn_of_name(job);
    if (!earlier.empty()) {
        job.report.findings.push_back(rules::dropped_names.in(
            {job.request.output}, "the file that was here had {} that the new one doesn't have, such as {}",
            counted(earlier.size(), "instance"), printable(earlier.begin()->first)));
    }
    job.report.text += fmt::format("Packed {} in the {} layout.\n", counted(files.size(), "named instance"),
                                   layout == Layout::pc ? "PC" : "Mac");
}

/// A `.raw` or `.sep` that is there already keeps the case of its extension.
std::string path_for(const Job& job, const std::string& dat, FileSlot slot) {
    const std::string upper = with_extension(dat, slot == raw_file ? "RAW" : "SEP");
    const std::string lower = with_extension(dat, slot == raw_file ? "raw" : "sep");
    return slot == main_file ? dat : !job.files.find(lower) && job.files.find(upper) ? upper : lower;
}

void refuse_standard_output(const std::string& path) {
    if (path == "-") {
        fail_usage("a level is several files, so it can't go to standard output");
    }
}

/// The level as files in the layout that is wanted. Only JSON, or a change of layout, needs all of it in memory.
Archive open_level(const Job& job, const Input& input) {
    const std::optional<Layout> wanted = job.options.get(option::layout);
    std::optional<Archive> stored = input.is_json ? std::nullopt : std::make_optional<Archive>(input, job.files);
    if (stored && stored->layout == wanted.value_or(stored->layout)) {
        return *std::move(stored);
    }
    InstanceFile level = stored ? stored->load_all(false) : read_document(input, job.files);
    require_layout(level, wanted.value_or(level.layout));
    level.layout = wanted.value_or(level.layout);
    FileSet bytes = write_instances(level);
    const auto file = [&](FileSlot slot) { return File(input.path(), std::move(bytes.at(slot))); };
    return {file(main_file), file(raw_file), file(sep_file)};
}

std::string file_name_for(const Job& job, const std::string& stem) {
    return safe_file_name(stem + (job.target == "json" ? ".json" : ".oni"));
}

/// The copy of a collection that an earlier run left where this one writes.
std::optional<InstanceFile> earlier_collection(const Job& job, const std::string& name) {
    if (job.target == "dat") {
        const auto members = earlier_members(job);
        return members.contains(name) ? std::optional(members.at(name)()) : std::nullopt;
    }
    const std::string folder = is_folder_output(job) ? job.request.output : folder_of(job.request.output);
    const std::optional<File> file = is_package_output(job) ? find_in_package(job, name)
                                     : job.request.output == "-"
                                         ? std::nullopt
                                         : job.files.find(join_path(folder, file_name_for(job, escape_name(name))));
    return file ? std::optional(read_document(job.identify(*file), job.files)) : std::nullopt;
}

/// Adds the entries of `other` that `trac` lacks, with their weights.
void merge_collections(InstanceFile& trac, const InstanceFile& other) {
    Json entries = get_field(trac.instances.front(), "animations");
    for (const Json& entry : get_field(other.instances.front(), "animations")) {
        const auto index = index_of(entry["animation"].get<std::uint32_t>(), other.instances.size());
        const std::uint32_t link =
            index && other.instances[*index].is_named() ? link_to(trac, other.instances[*index].name) : 0;
        if (link != 0 &&
            std::none_of(entries.begin(), entries.end(), [&](const Json& own) { return own["animation"] == link; })) {
            entries.push_back({{"animation", link}, {"weight", entry["weight"]}});
        }
    }
    set_fields(trac.instances.front(), Json{{"animations", entries}});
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
            fail_usage("{} would be replaced too, although -o doesn't name it. Write to another folder", path);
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
    if (std::optional<InstanceFile> earlier = earlier_collection(job, trac.name)) {
        merge_collections(*earlier, trac.file);
        trac.file = *std::move(earlier);
    }
    const std::size_t added = add_to_collection(job, trac, animations);
    job.report.text += fmt::format("Added {} to {}.\n", counted(added, "animation"), printable(trac.name));
    std::erase_if(assets, [&](const Asset& asset) { return asset.name == trac.name; });
    assets.push_back(std::move(trac));
}

} // namespace

bool takes_many(const Job& job) {
    return job.target == "dat" || is_folder_output(job) || is_package_output(job);
}

bool is_package_output(const Job& job) {
    return job.target == "mod" || job.target == "zip";
}

std::vector<std::string> stems_of(std::span<const Asset> assets) {
    std::vector<std::string> names(assets.size());
    std::transform(assets.begin(), assets.end(), names.begin(), [](const Asset& asset) { return asset.name; });
    return escape_names(names);
}

std::string output_name(const Job& job, std::string_view tag, const std::string& fallback) {
    if (const std::optional<std::string> given = job.options.get(option::as)) {
        return with_tag(tag, *given);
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
    if (file.container == Container::level) {
        refuse_standard_output(path);
    }
    for (const FileSlot slot : {main_file, raw_file, sep_file}) {
        if (!bytes.at(slot).empty()) {
            job.write(path_for(job, path, slot), std::move(bytes.at(slot)));
        }
    }
}

void write_assets(Job& job, std::vector<Asset> assets, Library& sources) {
    apply_trac_option(job, assets, sources);
    Json& written = job.report.json["written"] = Json::array();
    for (const Asset& asset : assets) {
        written.push_back(asset.name);
    }
    if (is_package_output(job)) {
        write_package(job, assets);
        return;
    }
    if (job.target == "dat") {
        // Under another level's name, the output is a plug-in for its base rather than a copy of it.
        const std::optional<std::uint32_t> id = level_id_of(job.request.output);
        const bool is_copy =
            job.base && job.base->format == level_format && (!id || id == level_id_of(job.base->path()));
        return is_copy ? write_level_with(job, *job.base, assets) : write_plug_in(job, assets);
    }
    const bool is_folder = is_folder_output(job);
    const std::string folder = is_folder ? job.request.output : folder_of(job.request.output);
    const std::vector<std::string> stems = stems_of(assets);
    UniquePaths unique;
    for (const Asset& asset : assets) {
        const bool is_named = !is_folder && &asset == assets.data();
        const std::string name = file_name_for(job, stems[static_cast<std::size_t>(&asset - assets.data())]);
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
    std::vector<InstanceFile> files;
    for (const Asset& asset : assets) {
        files.push_back(asset.renamed());
        warn_of_faults(job, asset, job.request.output);
    }
    const std::string& path = job.request.output;
    const LevelFiles patched = within(level.path(), [&] {
        const Archive old = open_level(job, level);
        return patch_level(old, files, level_id_of(path).value_or(old.level_id()));
    });
    if (job.target == "json") {
        write_document(job, path, read_instances(patched[main_file].value(), patched[raw_file], patched[sep_file]));
        return;
    }
    refuse_standard_output(path);
    for (const FileSlot slot : {main_file, raw_file, sep_file}) {
        if (const std::optional<File>& file = patched.at(slot)) {
            job.write(path_for(job, path, slot), *file);
        }
    }
    warn_of_name(job);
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

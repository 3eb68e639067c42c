#include "core/bytes/checksum.hpp"
#include "core/paths.hpp"
#include "jstudio/documents.hpp"
#include "jstudio/pikmin2/archive_check.hpp"
#include "jstudio/rules.hpp"
#include "jstudio/verbs/stage/staged_scene.hpp"
#include "jstudio/verbs/verbs.hpp"
#include "jstudio/verbs/writing/outputs.hpp"
#include "scene/gltf/gltf.hpp"

namespace troupe::jstudio::verbs {
namespace {

constexpr std::array<std::string_view, 4> archive_targets{"szs", "arc", "rarc", "yaz0"};

bool wants_archive(const Job& job) {
    return std::find(archive_targets.begin(), archive_targets.end(), job.target) != archive_targets.end();
}

Json part_json(Job& job, const Package& package, const Package::Part& part, const Json& files) {
    if (part.format == "stb") {
        return with_part(package, part, [&](const Bytes& bytes) { return jstudio::to_json(read_stb(bytes), files); });
    }
    const Bmg text = open_text(job, package, part);
    job.add_findings(check_encoding(text), job.inputs.front().path(), part.name);
    return within(printable(part.name), [&] { return to_json(text); });
}

/// The one scene or text of a package, or else a listing that holds them all.
Json package_json(Job& job, const Package& package) {
    const std::vector<Package::Part> parts = chosen_parts(job, package);
    if (parts.size() == 1) {
        return part_json(job, package, parts.front(), package.listing());
    }
    Json json = new_document("rarc");
    Json files = package.listing();
    if (!package.rarc) {
        files = Json::array({{{"name", ""}, {"size", package.bare.size()}, {"crc32", format_id(crc32(package.bare))}}});
    }
    for (const Package::Part& part : parts) {
        files[part.entry]["document"] = part_json(job, package, part, {});
    }
    json["files"] = std::move(files);
    return json;
}

/// Gathers the inputs into one package: the base, or a new one. Every output is then written from that.
class Assembly {
public:
    explicit Assembly(Job& job) : job_(job), settings_(job), source_(find_source()), package_(open()) {
        if (const std::optional<std::string> path = job.options.get(option::stage)) {
            game_.emplace(job.files, *path);
        } else if (job.options.has(option::only)) {
            fail_usage("--only picks parts of the game's stage, so give the game with --stage");
        }
    }

    /// Adds `--with` to the package, if that is an archive.
    void add_files() {
        std::map<std::size_t, std::string> sources;
        for (const std::string& path : job_.options.all(option::with)) {
            if (!package_.rarc) {
                fail_usage("--with adds to an archive or a glTF scene, but the output is neither");
            }
            sources[put_member(job_, package_, job_.open(path), std::nullopt)] = path;
        }
        if (!sources.empty()) {
            check_members(job_, package_, sources, settings_.plain());
        }
    }

    void apply() {
        if (original_ != &source_) {
            within(source_.path(), [&] { apply_source(); });
        }
    }

    void write_scene() {
        within(source_.path(), [&] { write_gltf(scene::container_for(job_.target).value()); });
    }

    void write_document() {
        if (!clips_.empty()) {
            fail_usage("{}: {} has a changed action, and its clip needs an archive: give the output the extension .szs",
                       source_.path(), printable(clips_.front().object));
        }
        within(source_.path(), [&] {
            if (job_.target == "json") {
                job_.write(
                    write_json(chosen_ ? part_json(job_, package_, *chosen_, files()) : package_json(job_, package_)));
            } else if (job_.target == "stb") {
                job_.write(write_stb(with_part(package_, part_to_write("stb"), read_stb)));
            } else {
                job_.write(write_bmg(with_part(package_, part_to_write("bmg"), read_bmg)));
            }
        });
    }

    void write_archive() {
        if (!job_.base && original_ == nullptr) {
            warn_of_lost_members(job_, package_);
        }
        write_package(job_, package_, original_);
    }

private:
    [[nodiscard]] const Input& find_source() const {
        const std::vector<Input>& inputs = job_.inputs;
        const auto is_source = [](const Input& input) { return input.format != "demos"; };
        const auto found = std::find_if(inputs.begin(), inputs.end(), is_source);
        if (std::count_if(inputs.begin(), inputs.end(), is_source) != 1) {
            fail_usage(
                "convert takes one cutscene, text, archive or glTF scene at a time; add other files with --with");
        }
        return *found;
    }

    Package open() {
        const bool is_wrapped = !source_.is_json && (source_.format == "rarc" || source_.format == "yaz0");
        const bool is_binary = !source_.is_json && source_.format != "gltf";
        if (!job_.base && !is_wrapped && (wants_archive(job_) || !is_binary)) {
            return wants_archive(job_) ? Package(new_rarc()) : Package(Bytes{});
        }
        original_ = job_.base ? &*job_.base : &source_;
        if (original_->is_json && original_->format == "stb") {
            const OpenScene scene = open_scene(job_, *std::exchange(original_, nullptr));
            listed_ = read_json(*job_.base).value("files", Json());
            return Package(write_stb(scene.stb));
        }
        return within(original_->path(), [&] { return open_package(*original_); });
    }

    [[nodiscard]] Json files() const { return package_.rarc ? package_.listing() : listed_; }

    [[nodiscard]] const std::string& scene_path() const { return job_.base ? job_.base->path() : source_.path(); }

    [[nodiscard]] Setting setting() const {
        const Json list = files();
        return settings_.of(job_.base ? *job_.base : source_,
                            {.resources = list.is_null() ? std::nullopt : std::optional(resources_in(JsonView(list)))});
    }

    /// The part that a document replaces. An archive that has none gets an empty one, last.
    Package::Part place_for(std::string_view format, const std::optional<std::string>& as) {
        const std::vector<Package::Part> parts = package_.parts();
        if (!package_.rarc) {
            if (job_.base && parts.front().format != format) {
                fail_usage("it can't be applied to {}, which is another kind of file", job_.base->path());
            }
            return {"", format};
        }
        const auto is_it = [&](const Package::Part& part) {
            return as ? equal_ignoring_case(name_of_file(part.name), name_of_file(*as)) || parse_id(*as)
                      : part.format == format;
        };
        if (std::any_of(parts.begin(), parts.end(), is_it)) {
            return pick_part(package_, format, as ? as : same_name_as_source(parts, format), "with --as");
        }
        if (job_.base && !as) {
            fail_usage("{} has no .{} to replace; name a new member with --as", job_.base->path(), format);
        }
        const std::string name = as.value_or(format == "stb" ? "demo.stb" : stem_of(source_.path()) + ".bmg");
        return {name, format, put_file(*package_.rarc, name, {})};
    }

    [[nodiscard]] std::optional<std::string> same_name_as_source(const std::vector<Package::Part>& parts,
                                                                 std::string_view format) const {
        const auto found = std::find_if(parts.begin(), parts.end(), [&](const Package::Part& part) {
            return part.format == format && equal_ignoring_case(stem_of(part.name), stem_of(source_.path()));
        });
        return found != parts.end() ? std::optional(found->name) : std::nullopt;
    }

    void store(const Package::Part& part, const Stb& stb) {
        Findings faults = jstudio::check(stb, setting());
        std::erase_if(faults, [](const Finding& finding) { return finding.severity != Severity::error; });
        job_.warn_of(std::move(faults), job_.request.output, part.name);
        package_.replace(part, write_stb(stb));
        chosen_ = part;
    }

    void store(const Package::Part& part, const Bmg& bmg) {
        job_.warn_of(jstudio::check(bmg), job_.request.output, part.name);
        package_.replace(part, write_bmg(bmg));
        chosen_ = part;
    }

    void apply_document(JsonView document, const std::optional<std::string>& as) {
        if (is_scene(document)) {
            const Package::Part part = place_for("stb", as);
            store(part, stb_from_json(document, setting()));
        } else {
            store(place_for("bmg", as), bmg_from_json(document, assumed_encoding(job_)));
        }
    }

    void apply_listing(JsonView listing) {
        listing.expect_schema("rarc");
        listing.allow_keys({"files"});
        if (!job_.base || !package_.rarc) {
            fail_usage("a listing has only checksums of the other files, so give its archive as --base");
        }
        for (const JsonView file : listing["files"].items()) {
            if (const std::optional<JsonView> document = file.find("document")) {
                apply_document(*document, file["name"].as<std::string>());
            }
        }
        chosen_.reset();
    }

    void apply_json() {
        const Json json = read_json(source_);
        const JsonView document(json);
        if (source_.format == "rarc") {
            apply_listing(document);
            return;
        }
        const std::optional<JsonView> listed = document.find("files");
        if (listed && !package_.rarc) {
            listed_ = listed->json();
        }
        apply_document(document, job_.options.get(option::as));
        if (listed && package_.rarc && !job_.base) {
            warn_of_left_out(resources_in(*listed));
        }
    }

    void warn_of_left_out(const std::vector<Resource>& listed) {
        const std::vector<Package::Part> parts = package_.parts();
        for (const Resource& resource : listed) {
            if (find_named(parts, resource.name) == nullptr) {
                job_.add_findings(
                    {rules::left_out.at("/files", "{} is not in the new archive", in_quotes(resource.name))},
                    source_.path());
            }
        }
    }

    /// Says what became of a glTF scene.
    void report_import(const Imported& imported) {
        Report& report = job_.report;
        if (!imported.changed.empty()) {
            report.text += fmt::format("fitted {} to {}\n", counted(imported.keys, "key"),
                                       printable(joined(imported.changed, ", ")));
        } else if (clips_.empty()) {
            report.text += "nothing has moved\n";
        }
        report.json["changed"] = imported.changed;
        report.json["keys"] = imported.keys;
        for (const auto& [object, name, entry, is_new] : clips_) {
            report.text += fmt::format("{} {} as entry {}, for {}\n", is_new ? "added" : "replaced", printable(name),
                                       entry, printable(object));
            report.json["clips"].push_back({{"object", object}, {"name", name}, {"entry", entry}, {"added", is_new}});
        }
    }

    void apply_gltf() {
        const Package::Part part = place_for("stb", job_.options.get(option::as) ? job_.options.get(option::as)
                                                                                 : job_.options.get(option::select));
        const bool is_new = package_.read(part).empty();
        const Stb base =
            is_new ? Stb{} : within(job_.base->path(), [&] { return with_part(package_, part, read_stb); });
        const double tolerance = job_.options.value(option::tolerance);
        const scene::Scene footage = scene::read_gltf(source_, job_.files);
        Setting placed = setting();
        if (game_ && !footage.extras.contains(extra::origin)) {
            placed.origin = site_for(job_, *game_, scene_path(), package_).origin;
        }
        Imported imported = from_scene(footage, is_new ? nullptr : &base, placed, tolerance);
        if (is_new && footage.extras.contains(extra::figures)) {
            fail_usage("it has the game's models, which only say how a scene has changed: give the scene that it was "
                       "exported from as --base");
        }
        clips_ = take_back_figures(imported, package_, footage, placed, tolerance);
        job_.add_findings(imported.findings, source_.path());
        report_import(imported);
        store(part, imported.stb);
        if (!clips_.empty()) {
            job_.warn_of(pikmin2::check_heap(package_), job_.request.output);
        }
    }

    void apply_binary() {
        const Package from = open_package(source_);
        const std::vector<Package::Part> parts = chosen_parts(job_, from);
        if (parts.empty()) {
            fail("it holds no cutscene or BMG text");
        }
        for (const Package::Part& part : parts) {
            const Package::Part place =
                place_for(part.format, parts.size() > 1 ? part.name : job_.options.get(option::as));
            if (part.format == "stb") {
                store(place, with_part(from, part, read_stb));
            } else {
                store(place, with_part(from, part, read_bmg));
            }
        }
    }

    void apply_source() {
        if (source_.format == "gltf") {
            apply_gltf();
        } else if (source_.is_json) {
            apply_json();
        } else {
            apply_binary();
        }
    }

    [[nodiscard]] Package::Part part_to_write(std::string_view format) const {
        if (chosen_ && chosen_->format == format) {
            return *chosen_;
        }
        return pick_part(package_, format, job_.options.get(option::select), "with --select");
    }

    void write_gltf(scene::Container container) {
        const Package::Part part = part_to_write("stb");
        const Stb stb = with_part(package_, part, read_stb);
        Exported exported;
        if (game_) {
            const StagedScene staged(job_, *game_, scene_path(), package_, stb, setting());
            exported = staged.to_gltf();
            job_.report.json["stage"] = staged.describe().json;
        } else {
            exported = to_scene(stb, setting());
        }
        job_.add_findings(exported.findings, source_.path(), part.name);
        for (const std::string& path : job_.options.all(option::with)) {
            add_stage(exported.scene, within(path, [&] { return scene::read_gltf(job_.files.open(path), job_.files); }),
                      stem_of(path));
        }
        job_.add_findings(exported.scene.findings, source_.path());
        job_.write(scene::write_gltf(exported.scene, container,
                                     game_ ? scene::Pictures::compressed : scene::Pictures::stored));
    }

    Job& job_;
    Settings settings_;
    const Input& source_;
    const Input* original_ = nullptr; ///< The file that the package was read from.
    Json listed_;                     ///< The files that a JSON scene lists, where there is no archive.
    Package package_;
    std::optional<Package::Part> chosen_; ///< The part that the source became.
    std::optional<pikmin2::GameFolder> game_;
    std::vector<WrittenClip> clips_;
};

} // namespace

bool writes_archive(const Job& job) {
    const bool is_archive =
        job.base && !job.base->is_json && (job.base->format == "rarc" || job.base->format == "yaz0");
    return wants_archive(job) || (is_archive && job.target == extension_of(job.base->path()));
}

void convert_to_scene(Job& job) {
    Assembly assembly(job);
    assembly.apply();
    assembly.write_scene();
}

void convert_to_document(Job& job) {
    Assembly assembly(job);
    assembly.add_files();
    assembly.apply();
    assembly.write_document();
}

void convert_to_archive(Job& job) {
    Assembly assembly(job);
    assembly.add_files();
    assembly.apply();
    assembly.write_archive();
}

} // namespace troupe::jstudio::verbs
